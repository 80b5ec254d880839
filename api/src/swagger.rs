//! Swagger UI, in which the API can be tried.

use std::io::{Cursor, Read};

use actix_web::http::header;
use actix_web::{HttpResponse, web};
use utoipa_swagger_ui_vendored::SWAGGER_UI_VENDORED;
use zip::ZipArchive;
use zip::result::{ZipError, ZipResult};

use crate::records::Answer;
use quinal_web::{Shared, WebError};

/// Swagger UI styles its elements inline and embeds its icons.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:";
/// Takes the place of Swagger's own. The validator is another host's service, so it is switched off.
const INITIALIZER: &str = r##"SwaggerUIBundle({
  "dom_id": "#swagger-ui",
  "url": "../openapi.json",
  "deepLinking": true,
  "validatorUrl": "none"
});
"##;

pub async fn file(archive: Shared, name: web::Path<String>) -> Answer {
    let name = match name.into_inner() {
        name if name.is_empty() => "index.html".to_owned(),
        name => name,
    };
    let media_type = quinal_web::media_type(&name);
    let bytes = quinal_web::read(archive, move |_| match name.as_str() {
        "swagger-initializer.js" => Ok(INITIALIZER.into()),
        name => unpacked(name).map_err(|error| match error {
            ZipError::FileNotFound => WebError::not_found("there is no such file"),
            other => WebError::internal(other),
        }),
    });
    Ok(HttpResponse::Ok()
        .content_type(media_type)
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
        .body(bytes.await?))
}

/// A file from the `dist` folder of Swagger UI's release.
fn unpacked(name: &str) -> ZipResult<Vec<u8>> {
    let mut release = ZipArchive::new(Cursor::new(SWAGGER_UI_VENDORED))?;
    let root = release.root_dir(|_| true)?.unwrap_or_default();
    let mut bytes = Vec::new();
    release
        .by_name(&format!("{}/dist/{name}", root.display()))?
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}
