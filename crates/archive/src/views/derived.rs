//! What is worked out for an evidence record from the rest of the archive, and never stored.

use crate::areas;
use crate::base::{Result, Snapshot};
use quinal_model::{
    Bounds, Citation, Evidence, FindSpot, Id, Kind, ModernPlace, Point, Span, Years,
    lacks_provenience,
};

/// The citations in a record's content.
pub fn citations(snapshot: &mut Snapshot, evidence: &Evidence) -> Result<Vec<Citation>> {
    let bibliography = snapshot.names()?.bibliography();
    let own: Vec<_> = evidence
        .sources
        .iter()
        .filter_map(|link| bibliography.key(link.id.as_ref()?))
        .collect();
    Ok(quinal_model::citations(
        evidence.content.as_deref().unwrap_or_default(),
        &own,
        &bibliography.keys,
    ))
}

/// The years that a record covers. A missing end is inferred from all the evidence for its game.
pub fn span(snapshot: &mut Snapshot, evidence: &Evidence) -> Result<Option<Span>> {
    let years = evidence.years();
    let is_open_ended = years.earliest.is_some() != years.latest.is_some();
    let extremes = match evidence.game_id() {
        Some(game) if is_open_ended => snapshot.year_extremes(game)?,
        _ => Years::default(),
    };
    Ok(Span::of(years, extremes))
}

/// The modern countries and continents of a record's points and areas.
pub fn modern_place(snapshot: &mut Snapshot, evidence: &Evidence) -> Result<Option<ModernPlace>> {
    let points = evidence.location.iter().flat_map(|place| &place.points);
    let mut places: Vec<_> = points.copied().filter_map(ModernPlace::of_point).collect();
    for name in &evidence.areas {
        places.extend(
            match areas::shape(snapshot, &Id::from_name(Kind::Area, name))? {
                Some(shape) => shape.modern_place(),
                None => ModernPlace::of_name(name),
            },
        );
    }
    Ok(places.into_iter().reduce(ModernPlace::with))
}

/// A record's modern countries, and then those of its areas that have other names.
pub fn place_names(evidence: &Evidence, modern: Option<&ModernPlace>) -> Vec<String> {
    let countries = modern.iter().flat_map(|place| &place.countries);
    let mut names: Vec<_> = countries.map(|name| (*name).to_owned()).collect();
    for area in &evidence.areas {
        quinal_model::text::push_new(&mut names, area.clone());
    }
    names
}

/// Where a record's board is from: its first point, or else a circle round its areas.
pub fn find_spot(
    snapshot: &mut Snapshot,
    points: &[Point],
    areas: &[String],
    uncertainty: &[String],
) -> Result<Option<FindSpot>> {
    if let Some(point) = points.first().filter(|_| !lacks_provenience(uncertainty)) {
        return Ok(Some(FindSpot::at(*point)));
    }
    let mut bounds = Vec::new();
    for name in areas {
        let shape = areas::shape(snapshot, &Id::from_name(Kind::Area, name))?;
        bounds.extend(shape.map(|shape| shape.bounds));
    }
    Ok(bounds
        .into_iter()
        .reduce(Bounds::with)
        .map(FindSpot::around))
}
