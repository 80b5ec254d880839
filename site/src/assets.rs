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
    Ok(HttpResponse::Ok()
        .content_type(quinal_web::media_type(&name))
        .body(file.contents()))
}
