//! Sends an export as it is written.

use actix_web::HttpResponse;
use actix_web::http::header;
use actix_web::web::Bytes;
use futures_util::{StreamExt, stream};

use quinal_export::{BIBLIOGRAPHY_FORMATS, Export, Format};
use quinal_web::{Params, Shared, WebError, read};

pub fn format(params: &mut Params) -> Result<Option<Format>, WebError> {
    let name = params.one("format")?.filter(|name| name != "json");
    name.map(|name| {
        name.parse()
            .map_err(|cause| WebError::parameter("format", cause))
    })
    .transpose()
}

/// Like [`format`], where only the formats of references will do.
pub fn reference_format(params: &mut Params) -> Result<Option<Format>, WebError> {
    let Some(typed) = params.one("format")?.filter(|name| name != "json") else {
        return Ok(None);
    };
    match typed.parse() {
        Ok(format) if BIBLIOGRAPHY_FORMATS.contains(&format) => Ok(Some(format)),
        _ => {
            let names = BIBLIOGRAPHY_FORMATS.map(|format| format.about().name);
            let cause = format!("“{typed}” is not one of {}", names.join(", "));
            Err(WebError::parameter("format", cause))
        }
    }
}

async fn next(
    archive: Shared,
    mut export: Export,
) -> Result<Option<(Bytes, (Shared, Export))>, WebError> {
    let again = archive.clone();
    read(archive, move |snapshot| {
        Ok(export
            .next_piece(snapshot)?
            .map(|piece| (piece.into(), (again, export))))
    })
    .await
}

/// The first piece is written before the answer begins, so that a missing record still gets its
/// status. `name` is an id or a fixed word.
pub async fn send(archive: Shared, export: Export, name: &str) -> Result<HttpResponse, WebError> {
    let about = export.format.about();
    let mut response = HttpResponse::Ok();
    response
        .content_type(format!("{}; charset=utf-8", about.media_type))
        .insert_header((
            header::CONTENT_DISPOSITION,
            format!("attachment; filename=\"{name}.{}\"", about.extension),
        ));
    Ok(match next(archive, export).await? {
        Some((first, state)) if !state.1.is_finished() => {
            let rest = stream::try_unfold(state, |(archive, export)| next(archive, export));
            response.streaming(stream::once(async { Ok(first) }).chain(rest))
        }
        whole => response.body(whole.map(|(piece, _)| piece).unwrap_or_default()),
    })
}
