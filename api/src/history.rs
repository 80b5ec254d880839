//! A record's revisions, and reverting to one.

use actix_web::web::{Json, Path, Payload};
use actix_web::{HttpRequest, get, post};
use serde::Deserialize;

use super::edits::{read_edit, read_object, send_saved};
use super::records::Answer;
use quinal_archive::views::{self, Changes, History};
use quinal_web::{Params, Shared, Urls, WebError, ids, read, work_on};

#[cfg(feature = "openapi")]
use super::edits::{IfMatchParam, ReasonParam};

#[derive(Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
struct Reversion {
    /// The one to go back to.
    #[cfg_attr(feature = "openapi", schema(minimum = 1))]
    revision: i32,
}

/// The revisions of a record of any kind, and where each of its fields comes from
#[cfg_attr(feature = "openapi", utoipa::path(tag = "history", responses((status = OK, description = "The history.", body = History))))]
#[get("/api/v1/history/{id}")]
pub async fn history(
    archive: Shared,
    id: Path<String>,
    params: Params,
) -> Result<Json<History>, WebError> {
    let id = ids::of_any_kind(&id)?;
    params.finish()?;
    read(archive, move |snapshot| {
        Ok(Json(views::history(snapshot, &id)?))
    })
    .await
}

/// What one revision changed, field by field
#[cfg_attr(feature = "openapi", utoipa::path(tag = "history", params(("id" = String, Path), ("revision" = i32, Path, minimum = 1)), responses((status = OK, description = "The changes.", body = Changes))))]
#[get("/api/v1/history/{id}/revisions/{revision}")]
pub async fn changes(
    archive: Shared,
    request: HttpRequest,
    params: Params,
) -> Result<Json<Changes>, WebError> {
    let (id, revision) = (
        ids::of_any_kind(request.match_info().query("id"))?,
        request.match_info().query("revision"),
    );
    let revision = revision
        .parse()
        .map_err(|_| WebError::not_found(format!("{id} has no revision “{revision}”")))?;
    params.finish()?;
    read(archive, move |snapshot| {
        Ok(Json(views::changes(snapshot, &id, revision)?))
    })
    .await
}

/// Add a revision that is like an earlier one, or bring a withdrawn record back
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), request_body = Reversion, responses((status = OK, description = "The record as it now stands.", body = Object))))]
#[post("/api/v1/history/{id}/revert")]
pub async fn revert(
    archive: Shared,
    request: HttpRequest,
    id: Path<String>,
    payload: Payload,
) -> Answer {
    let (edit, body) = read_edit(&archive, &request, payload, false).await?;
    let (id, Reversion { revision }) = (ids::of_any_kind(&id)?, read_object(body)?);
    let reverted = work_on(archive.clone(), move |archive| {
        archive.revert(&id, revision, &edit)
    })
    .await?;
    send_saved(archive, Urls::of(&request), reverted).await
}
