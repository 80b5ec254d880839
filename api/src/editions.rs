//! Editions, and what changed between them.

use actix_web::get;
use actix_web::web::Json;
use serde::Serialize;

use quinal_archive::editions::{self, Edition, EditionChanges};
use quinal_web::{Params, Shared, WebError, read};

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Editions {
    /// The oldest first.
    items: Vec<Edition>,
}

/// The editions: named moments of the archive, which never change
#[cfg_attr(feature = "openapi", utoipa::path(tag = "editions", responses((status = OK, description = "The editions.", body = Editions))))]
#[get("/api/v1/editions")]
pub async fn list_editions(archive: Shared, params: Params) -> Result<Json<Editions>, WebError> {
    params.finish()?;
    let items = read(archive, |snapshot| Ok(editions::all(snapshot)?)).await?;
    Ok(Json(Editions { items }))
}

/// The records that differ between two editions
#[cfg_attr(feature = "openapi", utoipa::path(
    tag = "editions",
    params(
        ("from" = String, Query, description = "The name of the earlier edition."),
        ("to" = Option<String>, Query, description = "That of the later. By default, the archive as it stands."),
        ("page" = Option<u32>, Query, minimum = 1, maximum = 2_147_483_647, description = "Which 100 of the records. 1 by default."),
    ),
    responses((status = OK, description = "The changes.", body = EditionChanges))
))]
#[get("/api/v1/changes")]
pub async fn edition_changes(
    archive: Shared,
    params: Params,
) -> Result<Json<EditionChanges>, WebError> {
    quinal_web::editions::changes(archive, params)
        .await
        .map(|(changes, _)| Json(changes))
}
