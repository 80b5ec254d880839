//! Adding, correcting and withdrawing records.

use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::{Path, Payload};
use actix_web::{HttpRequest, HttpResponse, delete, patch, post};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::records::{self, Answer};
use quinal_archive::curation::{Edit, Saved};
use quinal_model::{Id, Kind, text};
use quinal_web::{Params, Shared, Urls, WebError, access, bodies, ids, revisions_seen, work_on};

#[cfg(feature = "openapi")]
use quinal_archive::{
    curation::{EvidenceEdit, GameEdit, SourceEdit},
    views::{EvidenceView, GameView, ReconstructionView, SourceView},
};

#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams))]
#[cfg_attr(feature = "openapi", into_params(parameter_in = Query))]
pub struct ReasonParam {
    /// Shown in the record's history. A withdrawal needs it.
    reason: Option<String>,
}

#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams))]
#[cfg_attr(feature = "openapi", into_params(parameter_in = Header))]
pub struct IfMatchParam {
    /// The record's `ETag`, or its revision in quotation marks. 428 without it, and 412 if it is stale.
    #[cfg_attr(feature = "openapi", param(rename = "If-Match", value_type = String))]
    revisions: Option<Vec<i32>>,
}

#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams))]
#[cfg_attr(feature = "openapi", into_params(parameter_in = Header))]
pub struct IdempotencyParam {
    /// Any text of your own. The same request with the same key is carried out only once.
    #[cfg_attr(feature = "openapi", param(rename = "Idempotency-Key", value_type = Option<String>))]
    key: Option<HeaderValue>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
struct RuleText {
    /// The whole rule file.
    text: String,
}

/// Authenticates a write, and reads its reason, `If-Match` and body. A new record needs no
/// `If-Match`.
pub async fn read_edit(
    archive: &Shared,
    request: &HttpRequest,
    payload: Payload,
    is_new: bool,
) -> Result<(Edit, Value), WebError> {
    let curator = access::bearer(archive, request).await?;
    let mut params = Params::parse(request.query_string());
    let why = ReasonParam {
        reason: params.one("reason")?,
    };
    params.finish()?;
    let body = bodies::json(request, payload).await?;
    let seen = IfMatchParam {
        revisions: if is_new {
            None
        } else {
            revisions_seen(request)?
        },
    };
    let once = IdempotencyParam {
        key: request.headers().get("idempotency-key").cloned(),
    };
    let key = once.key.map(|key| {
        let (method, address) = (request.method(), request.uri());
        let whole = format!(" {curator:?} {method} {address} {body}");
        text::digest(&[key.as_bytes(), whole.as_bytes()].concat())
    });
    Ok((
        Edit {
            key,
            curator,
            note: why.reason,
            seen: seen.revisions,
        },
        body,
    ))
}

pub fn read_object<T: DeserializeOwned>(body: Value) -> Result<T, WebError> {
    if !body.is_object() {
        return Err(WebError::parameter("body", "it must be a JSON object"));
    }
    serde_path_to_error::deserialize(body).map_err(|error| WebError::parameter("body", error))
}

/// If the record cannot be sent, the answer must not read as a refusal of the write.
pub async fn send_saved(archive: Shared, urls: Urls, Saved { id, revision }: Saved) -> Answer {
    let saved = format!("{id} was saved as revision {revision}, but cannot be shown");
    let sent = records::send(archive, urls, id, Some(revision), Vec::new()).await;
    sent.map_err(|cause| {
        WebError::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            format!("{saved}: {cause}"),
        )
    })
}

async fn add(archive: Shared, request: HttpRequest, payload: Payload, kind: Kind) -> Answer {
    let (edit, body) = read_edit(&archive, &request, payload, true).await?;
    let added = work_on(archive.clone(), move |archive| -> Result<_, WebError> {
        Ok(match kind {
            Kind::Reconstruction => {
                archive.save_rules(None, &read_object::<RuleText>(body)?.text, &edit)?
            }
            _ => archive.create(kind, &body, &edit)?,
        })
    })
    .await?;
    let urls = Urls::of(&request);
    let address = urls
        .json(&added.id)
        .try_into()
        .map_err(WebError::internal)?;
    let mut response = send_saved(archive, urls, added).await?;
    *response.status_mut() = StatusCode::CREATED;
    response.headers_mut().insert(header::LOCATION, address);
    Ok(response)
}

async fn edit(
    archive: Shared,
    request: HttpRequest,
    payload: Payload,
    id: Result<Id, WebError>,
) -> Answer {
    let (edit, body) = read_edit(&archive, &request, payload, false).await?;
    let id = id?;
    let edited = work_on(archive.clone(), move |archive| -> Result<_, WebError> {
        Ok(match id.kind() {
            Kind::Reconstruction => {
                archive.save_rules(Some(&id), &read_object::<RuleText>(body)?.text, &edit)?
            }
            _ => archive.amend(&id, &body, &edit)?,
        })
    })
    .await?;
    send_saved(archive, Urls::of(&request), edited).await
}

async fn withdraw(
    archive: Shared,
    request: HttpRequest,
    payload: Payload,
    id: Result<Id, WebError>,
) -> Answer {
    let (mut edit, body) = read_edit(&archive, &request, payload, false).await?;
    let id = id?;
    edit.note = edit.note.or(body["reason"].as_str().map(str::to_owned));
    work_on(archive, move |archive| archive.withdraw(&id, &edit)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Add an evidence record
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IdempotencyParam), request_body = EvidenceEdit, responses((status = CREATED, description = "The new record.", body = EvidenceView))))]
#[post("/api/v1/evidence")]
pub async fn add_evidence(archive: Shared, request: HttpRequest, payload: Payload) -> Answer {
    add(archive, request, payload, Kind::Evidence).await
}

/// Correct an evidence record with a JSON merge patch
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), request_body = EvidenceEdit, responses((status = OK, description = "The record as it now stands.", body = EvidenceView))))]
#[patch("/api/v1/evidence/{id}")]
pub async fn edit_evidence(
    archive: Shared,
    request: HttpRequest,
    id: Path<String>,
    payload: Payload,
) -> Answer {
    edit(archive, request, payload, ids::of_kind(Kind::Evidence, &id)).await
}

/// Withdraw an evidence record
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), responses((status = NO_CONTENT, description = "It now answers 410."))))]
#[delete("/api/v1/evidence/{id}")]
pub async fn withdraw_evidence(
    archive: Shared,
    request: HttpRequest,
    id: Path<String>,
    payload: Payload,
) -> Answer {
    withdraw(archive, request, payload, ids::of_kind(Kind::Evidence, &id)).await
}

/// Add a game
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IdempotencyParam), request_body = GameEdit, responses((status = CREATED, description = "The new record.", body = GameView))))]
#[post("/api/v1/games")]
pub async fn add_game(archive: Shared, request: HttpRequest, payload: Payload) -> Answer {
    add(archive, request, payload, Kind::Game).await
}

/// Correct a game with a JSON merge patch
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), request_body = GameEdit, responses((status = OK, description = "The record as it now stands.", body = GameView))))]
#[patch("/api/v1/games/{id}")]
pub async fn edit_game(
    archive: Shared,
    request: HttpRequest,
    id: Path<String>,
    payload: Payload,
) -> Answer {
    edit(archive, request, payload, ids::of_kind(Kind::Game, &id)).await
}

/// Withdraw a game
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), responses((status = NO_CONTENT, description = "It now answers 410."))))]
#[delete("/api/v1/games/{id}")]
pub async fn withdraw_game(
    archive: Shared,
    request: HttpRequest,
    id: Path<String>,
    payload: Payload,
) -> Answer {
    withdraw(archive, request, payload, ids::of_kind(Kind::Game, &id)).await
}

/// Add a source
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IdempotencyParam), request_body = SourceEdit, responses((status = CREATED, description = "The new record.", body = SourceView))))]
#[post("/api/v1/sources")]
pub async fn add_source(archive: Shared, request: HttpRequest, payload: Payload) -> Answer {
    add(archive, request, payload, Kind::Source).await
}

/// Correct a source with a JSON merge patch
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), request_body = SourceEdit, responses((status = OK, description = "The record as it now stands.", body = SourceView))))]
#[patch("/api/v1/sources/{id}")]
pub async fn edit_source(
    archive: Shared,
    request: HttpRequest,
    id: Path<String>,
    payload: Payload,
) -> Answer {
    edit(archive, request, payload, ids::of_kind(Kind::Source, &id)).await
}

/// Withdraw a source
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), responses((status = NO_CONTENT, description = "It now answers 410."))))]
#[delete("/api/v1/sources/{id}")]
pub async fn withdraw_source(
    archive: Shared,
    request: HttpRequest,
    id: Path<String>,
    payload: Payload,
) -> Answer {
    withdraw(archive, request, payload, ids::of_kind(Kind::Source, &id)).await
}

/// Add a reconstruction
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IdempotencyParam), request_body = RuleText, responses((status = CREATED, description = "The new record.", body = ReconstructionView))))]
#[post("/api/v1/reconstructions")]
pub async fn add_reconstruction(archive: Shared, request: HttpRequest, payload: Payload) -> Answer {
    add(archive, request, payload, Kind::Reconstruction).await
}

/// Replace a reconstruction's file, once it and all that extend it pass their checks
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), request_body = RuleText, responses((status = OK, description = "The record as it now stands.", body = ReconstructionView))))]
#[patch("/api/v1/reconstructions/{slug}")]
pub async fn edit_reconstruction(
    archive: Shared,
    request: HttpRequest,
    slug: Path<String>,
    payload: Payload,
) -> Answer {
    edit(archive, request, payload, Ok(Id::reconstruction(&slug))).await
}

/// Withdraw a reconstruction
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), params(ReasonParam, IfMatchParam), responses((status = NO_CONTENT, description = "It now answers 410."))))]
#[delete("/api/v1/reconstructions/{slug}")]
pub async fn withdraw_reconstruction(
    archive: Shared,
    request: HttpRequest,
    slug: Path<String>,
    payload: Payload,
) -> Answer {
    withdraw(archive, request, payload, Ok(Id::reconstruction(&slug))).await
}
