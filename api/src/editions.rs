//! Editions, their deposits, and what changed between them.

use actix_web::http::header;
use actix_web::web::{Json, Path};
use actix_web::{HttpResponse, get};
use serde::Serialize;
use utoipa::ToSchema;

use super::records::Answer;
use quinal_archive::editions::{self, Edition, EditionChanges};
use quinal_budget::Work;
use quinal_web::{Params, Shared, WebError, file_body, read, run};

#[derive(Serialize, ToSchema)]
pub struct Editions {
    /// The oldest first.
    items: Vec<Edition>,
}

/// The editions: named moments of the archive, which never change
#[utoipa::path(tag = "editions", responses((status = OK, description = "The editions.", body = Editions)))]
#[get("/api/v1/editions")]
pub async fn list_editions(archive: Shared, params: Params) -> Result<Json<Editions>, WebError> {
    params.finish()?;
    let items = read(archive, |snapshot| Ok(editions::all(snapshot)?)).await?;
    Ok(Json(Editions { items }))
}

/// An edition as a zip, for a repository such as Zenodo
#[utoipa::path(
    tag = "editions",
    responses((status = OK, description = "The deposit.", body = String, content_type = "application/zip"))
)]
#[get("/api/v1/editions/{name}/deposit")]
pub async fn deposit(archive: Shared, name: Path<String>, params: Params) -> Answer {
    params.finish()?;
    let (file, name) = run(Work::Read, archive, move |archive| {
        let archive = archive.at_edition(&name)?;
        let write = |file: &_, scratch: &_| quinal_export::write_deposit(&archive, file, scratch);
        Ok((archive.kept_deposit(write)?, name))
    })
    .await?;
    let disposition = format!("attachment; filename=\"quinal-{name}.zip\"");
    Ok(HttpResponse::Ok()
        .content_type("application/zip")
        .insert_header((header::CONTENT_DISPOSITION, disposition))
        .body(file_body(file)?))
}

/// The records that differ between two editions
#[utoipa::path(
    tag = "editions",
    params(
        ("from" = String, Query, description = "The name of the earlier edition."),
        ("to" = Option<String>, Query, description = "That of the later. By default, the archive as it stands."),
        ("page" = Option<u32>, Query, minimum = 1, maximum = 2_147_483_647, description = "Which 100 of the records. 1 by default."),
    ),
    responses((status = OK, description = "The changes.", body = EditionChanges))
)]
#[get("/api/v1/changes")]
pub async fn edition_changes(
    archive: Shared,
    params: Params,
) -> Result<Json<EditionChanges>, WebError> {
    quinal_web::editions::changes(archive, params)
        .await
        .map(|(changes, _)| Json(changes))
}
