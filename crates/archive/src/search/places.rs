//! Filtering by place.

use std::sync::Arc;

use crate::base::{ArchiveError, Result, Snapshot};
use crate::{areas, gazetteer};
use quinal_model::{Bounds, Id, Kind, Point, Shape, continent_called, country_called};
use quinal_search::{Query, Region, RowSet, Searcher};

#[derive(Clone, Debug)]
pub enum Where {
    /// In any of these areas. A name that is no area's may be a modern country's or a continent's.
    Inside(Vec<String>),
    /// The same, for a period's region, in which a modern name prevails over an area's.
    Region(Vec<String>),
    Outside(String),
    Near {
        centre: Point,
        km: f64,
    },
    /// Near a place of the gazetteer.
    NearPlace {
        name: String,
        km: f64,
    },
    Within(Bounds),
}

/// An area that a filter names.
struct NamedArea {
    shape: Option<Arc<Shape>>,
    /// Whether each area of the index is in it. One that overlaps it, or has no outline, is neither.
    others: Vec<Option<bool>>,
}

fn region(has_point: impl Fn(Point) -> bool + 'static, has_area: Vec<bool>) -> Region {
    Region {
        has_point: Box::new(has_point),
        has_area,
        is_excluded: false,
    }
}

fn within_any(areas: Vec<NamedArea>) -> Region {
    let is_in = |at: usize| areas.iter().any(|area| area.others[at] == Some(true));
    let has_area = (0..areas.first().map_or(0, |area| area.others.len()))
        .map(is_in)
        .collect();
    let shapes: Vec<_> = areas.into_iter().filter_map(|area| area.shape).collect();
    region(
        move |point| shapes.iter().any(|shape| shape.contains(point)),
        has_area,
    )
}

/// What the matches of a search are tested against, one by one.
pub(super) struct Narrowing {
    pub regions: Vec<Region>,
    /// Each with whether a match must be among them, or must not.
    pub rows: Vec<(RowSet, bool)>,
}

pub(super) fn narrowing(
    snapshot: &mut Snapshot,
    searcher: &Searcher,
    places: &[Where],
) -> Result<Narrowing> {
    let (mut regions, mut rows) = (Vec::new(), Vec::new());
    let circle = |centre: Point, km| region(move |point| centre.is_within(km, point), Vec::new());
    for place in places {
        match place {
            &Where::Near { centre, km } => regions.push(circle(centre, km)),
            Where::NearPlace { name, km } => {
                regions.push(circle(gazetteer::place_called(snapshot, name)?.point, *km));
            }
            &Where::Within(bounds) => {
                // A rectangle may run on past the antimeridian.
                let holds = move |Point { lat, lon }| {
                    let laps = [lon, lon + 360.0, lon - 360.0];
                    laps.into_iter()
                        .any(|lon| bounds.contains(Point { lat, lon }))
                };
                regions.push(region(holds, Vec::new()));
            }
            Where::Inside(names) | Where::Region(names) => {
                let (mut areas, mut inside) = (Vec::new(), None);
                for name in names {
                    let area = match (modern(name), place) {
                        (Some(_), Where::Region(_)) => None,
                        _ => Some(named_area(snapshot, searcher, "area", name)),
                    };
                    match (area, modern(name)) {
                        (None | Some(Err(ArchiveError::NoOutline { .. })), Some(value)) => {
                            add_rows(inside.get_or_insert_default(), searcher, value)?;
                        }
                        (area, _) => areas.extend(area.transpose()?),
                    }
                }
                match inside {
                    None => regions.push(within_any(areas)),
                    Some(mut inside) => {
                        if !areas.is_empty() {
                            inside.add(&searcher.search(&Query::default(), &[within_any(areas)])?);
                        }
                        rows.push((inside, true));
                    }
                }
            }
            // Nothing of the record may be inside, and something must surely be outside.
            Where::Outside(name) => {
                let area = named_area(snapshot, searcher, "outside_area", name);
                if let (Err(ArchiveError::NoOutline { .. }), Some(value)) = (&area, modern(name)) {
                    let (mut located, mut inside) = (RowSet::default(), RowSet::default());
                    add_rows(&mut located, searcher, ("tagged", value.0))?;
                    add_rows(&mut inside, searcher, value)?;
                    rows.extend([(located, true), (inside, false)]);
                    continue;
                }
                let area = area?;
                let is_out = area.others.iter().map(|is_in| *is_in == Some(false));
                regions.push(region(|_| true, is_out.collect()));
                regions.push(Region {
                    is_excluded: true,
                    ..within_any(vec![area])
                });
            }
        }
    }
    Ok(Narrowing { regions, rows })
}

/// The filter and the value for a country or a continent.
fn modern(name: &str) -> Option<(&'static str, &'static str)> {
    match continent_called(name) {
        Some(continent) => Some(("continent", continent)),
        None => Some(("country", country_called(name)?)),
    }
}

fn add_rows(
    rows: &mut RowSet,
    searcher: &Searcher,
    (filter, value): (&'static str, &str),
) -> Result<()> {
    let query = Query {
        filters: vec![(filter, vec![value.to_owned()])],
        ..Query::default()
    };
    rows.add(&searcher.search(&query, &[])?);
    Ok(())
}

fn named_area(
    snapshot: &mut Snapshot,
    searcher: &Searcher,
    filter: &'static str,
    name: &str,
) -> Result<NamedArea> {
    let id = Id::area(name);
    let (shape, mut others) = (areas::shape(snapshot, &id)?, Vec::new());
    for other in searcher
        .areas()
        .iter()
        .map(|name| Id::from_name(Kind::Area, name))
    {
        others.push(match &shape {
            _ if other == id => Some(true),
            Some(shape) => areas::shape(snapshot, &other)?.and_then(|other| other.is_in(shape)),
            None => None,
        });
    }
    // An area without an outline can match only the records that name it.
    if shape.is_none() && !(filter == "area" && others.contains(&Some(true))) {
        return Err(ArchiveError::NoOutline {
            filter,
            name: name.to_owned(),
        });
    }
    Ok(NamedArea { shape, others })
}
