//! The games that a find may be for, and the parallels of a record.

use actix_web::get;
use actix_web::web::Path;
use serde::Serialize;

use super::records::{Answer, address_images};
use quinal_archive::search::{self, Identification, Parallel};
use quinal_archive::views::{self, EvidenceView};
use quinal_model::Kind;
use quinal_web::answers::Json;
use quinal_web::{
    DEFAULT_PER_PAGE, FindRequest, Paging, Params, Shared, Urls, ids, read_searching,
};

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CandidateList {
    #[serde(flatten)]
    found: Identification,
    /// The address of the next page, or null on the last.
    next: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ParallelList {
    /// How many there are on all pages together, which is 100 at most. A record with no board has none.
    total: usize,
    /// The closest first. No find-spot gives more than three.
    items: Vec<Parallel>,
    /// The address of the next page, or null on the last.
    next: Option<String>,
}

/// The games that a find may be for, each with its reasons and its nearest parallels
///
/// `cell.ROW.COLUMN=marked` or `lost` describes one cell of
/// `board`. Any other filter of evidence, such as `type` or `without`, chooses the records that the
/// find is compared with.
#[cfg_attr(feature = "openapi", utoipa::path(
    tag = "evidence",
    params(
        ("board" = String, Query, description = "What survives: `3x10`, `at least 7x8`, `3 rows`, `2x6 holes with 2 stores`, a shape such as `spiral`, or a board's `description`. `shape` or `marks` can stand in for it.", example = "3x10"),
        ("shape" = Option<String>, Query, description = "A board's `shape`, such as `spiral`."),
        ("sites" = Option<String>, Query, description = "`squares`, `holes`, `points` or `lines`."),
        ("marks" = Option<String>, Query, description = "The numbers of the marked sites, such as `15,26-29`."),
        ("broken" = Option<Vec<String>>, Query, description = "An edge beyond which the board may have gone on: `top`, `bottom`, `left` or `right`."),
        ("near" = Option<String>, Query, description = "Where it was found: `LAT,LON`, or a place of Pleiades."),
        ("from" = Option<String>, Query, description = "Its earliest date, in any form that a list of evidence takes."),
        ("to" = Option<String>, Query, description = "Its latest date."),
        ("period" = Option<String>, Query, description = "A named period, whose years are its date."),
        ("without" = Option<Vec<String>>, Query, description = "`FILTER:VALUE` leaves those records out of the comparison."),
        ("radius_km" = Option<String>, Query, description = "The radius of `without=near:…`."),
        ("page" = Option<u32>, Query, minimum = 1, description = "Counting from 1."),
        ("per_page" = Option<u32>, Query, minimum = 1, maximum = 100, description = "10 by default."),
    ),
    responses((status = OK, description = "A page of candidates, the likeliest first.", body = CandidateList))
))]
#[get("/api/v1/identify")]
pub async fn identify(archive: Shared, urls: Urls, params: Params) -> Answer {
    let request = FindRequest::read(params)?;
    let json = read_searching(archive, move |snapshot| {
        let mut found = search::identify(snapshot, &request.inquiry()?)?;
        for parallel in found.items.iter_mut().flat_map(|one| &mut one.parallels) {
            address_images(&mut parallel.record, &urls);
        }
        let next = request.paging.next_query(found.total, &request.pairs);
        let next = next.map(|query| urls.api(&format!("/identify{query}")));
        Json::of(&CandidateList { found, next })
    });
    Ok(json.await?.into())
}

/// The records whose boards, places and dates are most like this one's
#[cfg_attr(feature = "openapi", utoipa::path(
    tag = "evidence",
    params(
        ("id" = String, Path, description = "The record's id, or DLP's number for it.", example = "DLP.Evidence.1470"),
        ("page" = Option<u32>, Query, minimum = 1, description = "Counting from 1."),
        ("per_page" = Option<u32>, Query, minimum = 1, maximum = 100, description = "20 by default."),
    ),
    responses((status = OK, description = "A page of parallels.", body = ParallelList))
))]
#[get("/api/v1/evidence/{id}/parallels")]
pub async fn parallels(
    archive: Shared,
    urls: Urls,
    id: Path<String>,
    mut params: Params,
) -> Answer {
    let id = ids::of_kind(Kind::Evidence, &id)?;
    let paging = Paging::read(&mut params, DEFAULT_PER_PAGE)?;
    params.finish()?;
    let json = read_searching(archive, move |snapshot| {
        let record: EvidenceView = views::get(snapshot, &id, None)?;
        let mut found = search::parallels(snapshot, &record, paging.offset(), paging.per_page)?;
        for parallel in &mut found.items {
            address_images(&mut parallel.record, &urls);
        }
        let next = paging.next_query(found.total, &[]);
        Json::of(&ParallelList {
            total: found.total,
            items: found.items,
            next: next.map(|query| urls.json_below(&id, &format!("/parallels{query}"))),
        })
    });
    Ok(json.await?.into())
}
