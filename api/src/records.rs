//! Single records.

use actix_web::http::header::{ContentType, ETag, EntityTag};
use actix_web::web::Path;
use actix_web::{HttpResponse, get};
use serde::Serialize;

use super::exports;
use quinal_archive::views::{
    self, AreaView, EvidenceView, GameView, RulesetView, SourceView, View,
};
use quinal_archive::{Snapshot, games};
use quinal_export::{Export, Format};
use quinal_model::{Id, Kind};
use quinal_web::{Params, Shared, Urls, WebError, ids, read, tagged};

#[cfg(feature = "openapi")]
use quinal_archive::views::ReconstructionView;

pub type Answer = Result<HttpResponse, WebError>;

#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams))]
#[cfg_attr(feature = "openapi", into_params(parameter_in = Query))]
pub struct RevisionParam {
    /// An earlier revision. The latest by default.
    #[cfg_attr(feature = "openapi", param(minimum = 1))]
    pub revision: Option<i32>,
}

impl RevisionParam {
    pub fn read(mut params: Params) -> Result<Self, WebError> {
        let revision = params.revision()?;
        params.finish()?;
        Ok(Self { revision })
    }
}

/// Turns the routes of a record's images, which is what the archive stores, into addresses.
pub fn address_images(record: &mut EvidenceView, urls: &Urls) {
    for illustration in &mut record.illustrations {
        if let Some(image) = &mut illustration.image {
            *image = urls.present().to(image);
        }
    }
}

/// Sends a record of any kind as it stands, or as it stood at `revision`.
pub async fn send(
    archive: Shared,
    urls: Urls,
    id: Id,
    revision: Option<i32>,
    options: Vec<(String, String)>,
) -> Answer {
    fn view<V: View + Serialize>(
        snapshot: &mut Snapshot,
        id: &Id,
        revision: Option<i32>,
    ) -> Result<(EntityTag, Vec<u8>), WebError> {
        let (revision, view) = views::get_numbered::<V>(snapshot, id, revision)?;
        tagged(revision, &view)
    }
    let (tag, json) = read(archive, move |snapshot| match id.kind() {
        Kind::Evidence => {
            let (revision, mut record) =
                views::get_numbered::<EvidenceView>(snapshot, &id, revision)?;
            address_images(&mut record, &urls);
            tagged(revision, &record)
        }
        Kind::Game => view::<GameView>(snapshot, &id, revision),
        Kind::Ruleset => view::<RulesetView>(snapshot, &id, revision),
        Kind::Source => view::<SourceView>(snapshot, &id, revision),
        Kind::Area => {
            let outlined =
                views::get::<AreaView>(snapshot, &id, revision)?.with_geometry(snapshot)?;
            tagged(outlined.revision, &outlined)
        }
        Kind::Reconstruction => {
            let prepared = games::playable(snapshot, id.own_key().unwrap_or_default(), revision)?
                .prepare(&options)?;
            tagged(
                prepared.playable.revision,
                &views::reconstruction(snapshot, &prepared)?,
            )
        }
    })
    .await?;
    Ok(HttpResponse::Ok()
        .content_type(ContentType::json())
        .insert_header(ETag(tag))
        .body(json))
}

/// Sends a record or, given a `format`, its reference.
async fn citable(archive: Shared, urls: Urls, id: Id, mut params: Params) -> Answer {
    let format = exports::reference_format(&mut params)?;
    record_as(archive, urls, id, params, format).await
}

async fn record_as(
    archive: Shared,
    urls: Urls,
    id: Id,
    params: Params,
    format: Option<Format>,
) -> Answer {
    let revision = RevisionParam::read(params)?.revision;
    let Some(format) = format else {
        return send(archive, urls, id, revision, Vec::new()).await;
    };
    let export = Export::of_record(format, urls.base(), id.clone(), revision);
    exports::send(archive, export, &id.to_string()).await
}

/// One evidence record
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", params(RevisionParam), responses((status = OK, description = "The record.", body = EvidenceView))))]
#[get("/api/v1/evidence/{id}")]
pub async fn evidence(archive: Shared, urls: Urls, id: Path<String>, mut params: Params) -> Answer {
    let id = ids::of_kind(Kind::Evidence, &id)?;
    let format = exports::format(&mut params)?;
    record_as(archive, urls, id, params, format).await
}

/// One game
#[cfg_attr(feature = "openapi", utoipa::path(tag = "games", params(RevisionParam), responses((status = OK, description = "The game.", body = GameView))))]
#[get("/api/v1/games/{id}")]
pub async fn game(archive: Shared, urls: Urls, id: Path<String>, params: Params) -> Answer {
    citable(archive, urls, ids::of_kind(Kind::Game, &id)?, params).await
}

/// One of DLP's rulesets
#[cfg_attr(feature = "openapi", utoipa::path(tag = "games", params(RevisionParam), responses((status = OK, description = "The ruleset.", body = RulesetView))))]
#[get("/api/v1/rulesets/{id}")]
pub async fn ruleset(archive: Shared, urls: Urls, id: Path<String>, params: Params) -> Answer {
    citable(archive, urls, ids::of_kind(Kind::Ruleset, &id)?, params).await
}

/// One source
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", params(RevisionParam), responses((status = OK, description = "The source.", body = SourceView))))]
#[get("/api/v1/sources/{id}")]
pub async fn source(archive: Shared, urls: Urls, id: Path<String>, params: Params) -> Answer {
    citable(archive, urls, ids::of_kind(Kind::Source, &id)?, params).await
}

/// One area with its outline, by id or by name
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", params(RevisionParam), responses((status = OK, description = "The area.", body = AreaView))))]
#[get("/api/v1/areas/{id}")]
pub async fn area(archive: Shared, urls: Urls, id: Path<String>, params: Params) -> Answer {
    record_as(archive, urls, Id::area(&id), params, None).await
}

/// One reconstruction, with its starting position and its cited clauses
///
/// Add `options.NAME=VALUE` to see it under another reading.
#[cfg_attr(feature = "openapi", utoipa::path(tag = "reconstructions", params(RevisionParam), responses((status = OK, description = "The reconstruction.", body = ReconstructionView))))]
#[get("/api/v1/reconstructions/{slug}")]
pub async fn reconstruction(
    archive: Shared,
    urls: Urls,
    slug: Path<String>,
    mut params: Params,
) -> Answer {
    let options = params.options();
    if options.is_empty() {
        return citable(archive, urls, Id::reconstruction(&slug), params).await;
    }
    send(
        archive,
        urls,
        Id::reconstruction(&slug),
        RevisionParam::read(params)?.revision,
        options,
    )
    .await
}
