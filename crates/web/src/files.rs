//! Answers that are files.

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

/// The media type of one of the program's own files, by its name.
pub fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
