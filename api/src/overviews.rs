//! A whole result at a glance: where and when its records are.

use std::collections::BTreeMap;

use actix_web::get;
use actix_web::web::Json;
use serde::Serialize;

use quinal_archive::search::{self, Matches, Scope};
use quinal_model::{Kind, Point, Span, text};
use quinal_web::{Listing, Params, Shared, WebError, read_searching};

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct MapData {
    /// Each distinct point once.
    points: Vec<CountedPoint>,
    /// How many records DLP places in each named area. `/areas/{id}` has the outlines.
    areas: BTreeMap<String, u64>,
    /// How many records have neither.
    unlocated: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CountedPoint {
    #[serde(flatten)]
    point: Point,
    count: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Timeline {
    /// Each distinct range once, the earliest first.
    ranges: Vec<CountedSpan>,
    undated: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CountedSpan {
    #[serde(flatten)]
    span: Span,
    count: u64,
}

async fn overview<T: Send + 'static>(
    archive: Shared,
    params: Params,
    draw: fn(&Matches) -> T,
) -> Result<Json<T>, WebError> {
    let criteria = Listing::read(Scope::Only(Kind::Evidence), params)?.criteria()?;
    read_searching(archive, move |snapshot| {
        Ok(Json(draw(&search::matches(snapshot, &criteria)?)))
    })
    .await
}

fn places(matches: &Matches) -> MapData {
    let (mut points, mut own, mut unlocated) = (Vec::with_capacity(matches.total()), Vec::new(), 0);
    for plot in matches.plots() {
        for point in plot.points() {
            text::push_new(&mut own, point);
        }
        if own.is_empty() && plot.areas().next().is_none() {
            unlocated += 1;
        }
        points.append(&mut own);
    }
    points.sort_unstable_by_key(|point| (point.lat.to_bits(), point.lon.to_bits()));
    let counted = |same: &[Point]| CountedPoint {
        point: same[0],
        count: same.len() as u64,
    };
    let areas = matches.areas().into_iter().filter(|(_, count)| *count > 0);
    MapData {
        points: points.chunk_by(|a, b| a == b).map(counted).collect(),
        areas: areas
            .map(|(name, count)| (name.to_owned(), count))
            .collect(),
        unlocated,
    }
}

fn ranges(matches: &Matches) -> Timeline {
    let spans = matches.spans();
    let ranges: Vec<_> = spans
        .counted()
        .map(|(span, count)| CountedSpan { span, count })
        .collect();
    Timeline {
        undated: matches.total() as u64 - ranges.iter().map(|range| range.count).sum::<u64>(),
        ranges,
    }
}

/// The places of all the evidence that a search finds
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", responses((status = OK, description = "The places.", body = MapData))))]
#[get("/api/v1/map")]
pub async fn map(archive: Shared, params: Params) -> Result<Json<MapData>, WebError> {
    overview(archive, params, places).await
}

/// The date ranges of all the evidence that a search finds
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", responses((status = OK, description = "The ranges.", body = Timeline))))]
#[get("/api/v1/timeline")]
pub async fn timeline(archive: Shared, params: Params) -> Result<Json<Timeline>, WebError> {
    overview(archive, params, ranges).await
}
