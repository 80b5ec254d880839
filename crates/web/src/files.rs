//! Answers that are files on the disk.

use std::fs::File;
use std::io::{self, Read};

use actix_web::body::{MessageBody, SizedStream};
use actix_web::web::{self, Bytes};
use futures_util::stream;

use crate::error::WebError;

const PIECE_BYTES: u64 = 256 * 1024;

/// A body that is read a piece at a time.
pub fn file_body(file: File) -> Result<impl MessageBody, WebError> {
    let length = file.metadata().map_err(WebError::internal)?.len();
    Ok(SizedStream::new(
        length,
        stream::try_unfold(file, next_piece),
    ))
}

async fn next_piece(file: File) -> io::Result<Option<(Bytes, File)>> {
    let read = move || {
        let mut piece = Vec::new();
        (&file).take(PIECE_BYTES).read_to_end(&mut piece)?;
        if piece.is_empty() {
            return Ok(None);
        }
        Ok(Some((piece.into(), file)))
    };
    web::block(read).await.map_err(io::Error::other)?
}
