//! The embedded style sheets, scripts and icon.

use actix_web::{HttpResponse, web};
use include_dir::{Dir, include_dir};

use crate::reply::Page;

use quinal_web::WebError;
use quinal_web::routing::redirect;

pub static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The styles of a board, for a diagram that is saved as a file of its own.
pub const BOARD_CSS: &str = include_str!("../assets/board.css");

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/assets/{name}", web::get().to(asset))
        .service(redirect("/favicon.ico", "/assets/icon.svg"));
}

async fn asset(name: web::Path<String>) -> Page {
    let file = ASSETS
        .get_file(name.as_str())
        .ok_or_else(|| WebError::not_found("there is no such file"))?;
    let media_type = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    Ok(HttpResponse::Ok()
        .content_type(media_type)
        .body(file.contents()))
}
