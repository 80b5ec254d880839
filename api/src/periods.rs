//! Named periods, and the places of the gazetteer.

use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentType, ETag};
use actix_web::web::{Path, Payload};
use actix_web::{HttpRequest, HttpResponse, get, patch, post};

use super::edits::read_edit;
use super::lookups::{self, whole};
use super::records::Answer;
use quinal_archive::gazetteer::{self, PlaceView};
use quinal_archive::periods::{self, PeriodView};
use quinal_web::{Params, Shared, Urls, WebError, read, tagged, work_on};

#[cfg(feature = "openapi")]
use {
    super::edits::{IfMatchParam, ReasonParam},
    super::lookups::Whole,
    quinal_model::NamedPeriod,
};

fn send(status: StatusCode, period: &PeriodView) -> Answer {
    let (tag, json) = tagged(period.revision, period)?;
    Ok(HttpResponse::build(status)
        .content_type(ContentType::json())
        .insert_header(ETag(tag))
        .body(json))
}

/// The named periods that `period`, `from` and `to` take, the earliest first
#[cfg_attr(feature = "openapi", utoipa::path(tag = "search", responses((status = OK, description = "The periods.", body = inline(Whole<PeriodView>)))))]
#[get("/api/v1/periods")]
pub async fn list_periods(archive: Shared, params: Params) -> lookups::Answer<PeriodView> {
    params.finish()?;
    read(archive, |snapshot| whole(periods::all(snapshot)?)).await
}

/// A named period
#[cfg_attr(feature = "openapi", utoipa::path(tag = "search", responses((status = OK, description = "The period.", body = PeriodView))))]
#[get("/api/v1/periods/{id}")]
pub async fn get_period(archive: Shared, id: Path<String>, params: Params) -> Answer {
    params.finish()?;
    let period = read(archive, move |snapshot| Ok(periods::get(snapshot, &id)?));
    send(StatusCode::OK, &period.await?)
}

/// Every revision of a named period, the first first
#[cfg_attr(feature = "openapi", utoipa::path(tag = "search", responses((status = OK, description = "The revisions.", body = inline(Whole<PeriodView>)))))]
#[get("/api/v1/periods/{id}/history")]
pub async fn period_history(
    archive: Shared,
    id: Path<String>,
    params: Params,
) -> lookups::Answer<PeriodView> {
    params.finish()?;
    read(archive, move |snapshot| {
        let revisions = periods::history(snapshot, &id)?;
        if revisions.is_empty() {
            periods::get(snapshot, &id)?;
        }
        whole(revisions)
    })
    .await
}

/// Add a named period
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam), request_body = NamedPeriod, responses((status = CREATED, description = "The period.", body = PeriodView))))]
#[post("/api/v1/periods")]
pub async fn add_period(
    archive: Shared,
    request: HttpRequest,
    urls: Urls,
    payload: Payload,
) -> Answer {
    let (edit, body) = read_edit(&archive, &request, payload, true).await?;
    let period = work_on(archive, move |archive| {
        archive.edit_period(None, &body, &edit)
    })
    .await?;
    let address = urls.api(&format!("/periods/{}", period.id));
    let mut response = send(StatusCode::CREATED, &period)?;
    let address = address.try_into().map_err(WebError::internal)?;
    response.headers_mut().insert(header::LOCATION, address);
    Ok(response)
}

/// Correct a named period, with a JSON merge patch
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), request_body = Object, responses((status = OK, description = "The period.", body = PeriodView))))]
#[patch("/api/v1/periods/{id}")]
pub async fn edit_period(
    archive: Shared,
    request: HttpRequest,
    id: Path<String>,
    payload: Payload,
) -> Answer {
    let (edit, body) = read_edit(&archive, &request, payload, false).await?;
    let period = work_on(archive, move |archive| {
        archive.edit_period(Some(&id), &body, &edit)
    });
    send(StatusCode::OK, &period.await?)
}

/// Up to ten places of Pleiades with a name that begins as `q` does
#[cfg_attr(feature = "openapi", utoipa::path(tag = "search", params(("q" = Option<String>, Query)), responses((status = OK, description = "The places. There are none until Pleiades is imported.", body = inline(Whole<PlaceView>)))))]
#[get("/api/v1/places")]
pub async fn list_places(archive: Shared, mut params: Params) -> lookups::Answer<PlaceView> {
    let typed = params.one("q")?.unwrap_or_default();
    params.finish()?;
    read(archive, move |snapshot| {
        whole(gazetteer::suggestions(snapshot, &typed)?)
    })
    .await
}
