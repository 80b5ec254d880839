//! Places by their names in Pleiades.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::base::{ArchiveError, Candidate, Result, Snapshot};
use quinal_model::{ModernPlace, Place, Point, name_words, text};

const SITE: &str = "pleiades.stoa.org/places/";
const PREFIX: &str = "pleiades:";
/// Namesakes as near as this are one place, such as a town and its harbour. Pleiades' rough points
/// may be out by nearly as much.
const SAME_PLACE_KM: f64 = 25.0;
const MAX_NAMESAKES: i64 = 200;
const MAX_SUGGESTIONS: usize = 10;

/// A place of Pleiades (Ancient World Mapping Center and Institute for the Study of the Ancient
/// World, CC BY 3.0).
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Place))]
pub struct PlaceView {
    /// What to pass to `near`, such as `pleiades:707549`.
    pub id: String,
    /// The name that it was found by.
    pub name: String,
    /// Pleiades' title for it.
    pub title: String,
    pub point: Point,
    /// False if Pleiades calls the point rough.
    pub precise: bool,
    /// Its modern country, derived from its point.
    pub country: Option<&'static str>,
    /// Its page at Pleiades.
    pub url: String,
}

impl PlaceView {
    /// `None` if Pleiades does not know where it is.
    fn new(place: Place, name: String) -> Option<Self> {
        let point = place.point?;
        Some(Self {
            id: format!("{PREFIX}{}", place.id),
            name,
            title: place.title,
            point,
            precise: place.is_precise,
            country: ModernPlace::of_point(point)
                .and_then(|today| today.countries.first().copied()),
            url: format!("https://{SITE}{}", place.id),
        })
    }

    fn candidate(self) -> Candidate {
        let Point { lat, lon } = self.point;
        let country = self.country.unwrap_or("at sea");
        Candidate {
            label: format!("{}, {country}, at {lat:.2}, {lon:.2}", self.title),
            value: self.id,
            url: Some(self.url),
        }
    }
}

/// The number in `pleiades:707549`, in `Kourion (pleiades:707549)` or in a place's address.
fn number_in(typed: &str) -> Option<i64> {
    let typed = typed.to_lowercase();
    let (_, rest) = typed
        .split_once(PREFIX)
        .or_else(|| typed.split_once(SITE))?;
    rest.trim_end_matches([')', '/']).trim().parse().ok()
}

/// The places that have this name, each with its own spelling of it.
fn namesakes(snapshot: &mut Snapshot, typed: &str) -> Result<Vec<(Place, String)>> {
    if let Some(number) = number_in(typed) {
        let named = snapshot
            .db
            .place(number)?
            .map(|place| (place.clone(), place.title));
        return Ok(Vec::from_iter(named));
    }
    let (key, mut found) = (name_words(typed), Vec::new());
    for (name, id) in snapshot.db.place_names(&key, &key, MAX_NAMESAKES)? {
        found.extend(snapshot.db.place(id)?.map(|place| (place, name)));
    }
    Ok(found)
}

/// The best of each group of near namesakes: one whose title has the name, or else a precise one.
fn distinct(mut namesakes: Vec<(Place, String)>) -> Vec<PlaceView> {
    namesakes.sort_by_cached_key(|(place, name)| {
        (
            !place.title.contains(name.as_str()),
            !place.is_precise,
            place.id,
        )
    });
    let mut places: Vec<PlaceView> = Vec::new();
    for (place, name) in namesakes {
        if let Some(place) = PlaceView::new(place, name)
            && !places
                .iter()
                .any(|other| other.point.is_within(SAME_PLACE_KM, place.point))
        {
            places.push(place);
        }
    }
    places
}

/// How many distant places have this name.
pub(crate) fn count_called(snapshot: &mut Snapshot, name: &str) -> Result<usize> {
    Ok(distinct(namesakes(snapshot, name)?).len())
}

/// The one place that `near` names.
pub fn place_called(snapshot: &mut Snapshot, typed: &str) -> Result<PlaceView> {
    let namesakes = namesakes(snapshot, typed)?;
    let is_known = !namesakes.is_empty();
    let mut places = distinct(namesakes);
    let cause = match places.len() {
        1 => return Ok(places.remove(0)),
        2.. => "is the name of several places",
        _ if is_known => {
            "is in Pleiades, which does not know where it lay; give a latitude and a longitude"
        }
        _ if snapshot.db.has_places()? => {
            places = suggestions(snapshot, typed)?;
            "is no place in Pleiades, nor a latitude and a longitude such as 34.66,32.89"
        }
        _ => {
            "cannot be looked up, since this archive has not imported the places of the Pleiades \
             gazetteer. Download its CSV dumps of places and names from \
             https://pleiades.stoa.org/downloads, and run `quinal import pleiades-places.csv.gz \
             pleiades-names.csv.gz`, or upload them as a curator. Until then, give a latitude and \
             a longitude, such as 34.66,32.89"
        }
    };
    let candidates = places.into_iter().map(PlaceView::candidate).collect();
    Err(ArchiveError::unresolved("near", typed, cause, candidates))
}

/// The places with a name that begins with what has been typed, the shortest names first.
pub fn suggestions(snapshot: &mut Snapshot, typed: &str) -> Result<Vec<PlaceView>> {
    let key = name_words(typed);
    if key.is_empty() {
        return Ok(Vec::new());
    }
    let last = format!("{key}{}", char::MAX);
    let mut names = snapshot.db.place_names(&key, &last, MAX_NAMESAKES)?;
    names.sort_by_cached_key(|(name, _)| text::fold(name).len());
    let (mut seen, mut places) = (BTreeSet::new(), Vec::new());
    for (name, id) in names {
        if seen.insert(id) && places.len() < MAX_SUGGESTIONS {
            places.extend(
                snapshot
                    .db
                    .place(id)?
                    .and_then(|place| PlaceView::new(place, name)),
            );
        }
    }
    Ok(places)
}
