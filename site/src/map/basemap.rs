//! What lies under the evidence: Natural Earth's coasts, borders, rivers, lakes and names.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

use super::path::{self, Path};
use super::viewport::Viewport;

use quinal_model::{Bounds, countries, country_called, unwrapped};

/// Antarctica has no evidence, and its ring goes round the pole.
const SOUTHERN_LIMIT: f64 = -60.0;

pub struct Basemap {
    pub coasts: Vec<Line>,
    pub borders: Vec<Line>,
    pub rivers: Vec<Line>,
    pub lakes: Vec<Line>,
    pub countries: Vec<Name>,
    pub seas: Vec<Name>,
}

pub struct Line {
    /// Empty if it has none.
    pub name: String,
    /// The least at which it is drawn.
    pub zoom: f64,
    pub corners: Vec<[f64; 2]>,
    pub bounds: Bounds,
}

#[derive(Deserialize)]
pub struct Name {
    pub name: String,
    pub zoom: f64,
    /// Where it may stand, the best first: a longitude, a latitude, and the degrees from there to
    /// the edge of what it names.
    pub anchors: Vec<[f64; 3]>,
}

/// `site/basemap/features.json`. Each list has its most prominent features first.
#[derive(Deserialize)]
struct Features {
    /// Of the lines' steps, in degrees.
    unit: f64,
    rivers: Vec<PackedLine>,
    lakes: Vec<PackedLine>,
    countries: Vec<Name>,
    seas: Vec<Name>,
}

#[derive(Deserialize)]
struct PackedLine {
    name: String,
    zoom: f64,
    /// East and north in turn: the first corner, and then the step to each next one.
    steps: Vec<i32>,
}

impl Line {
    fn new(name: String, zoom: f64, corners: &[[f64; 2]]) -> Option<Self> {
        let corners = unwrapped(corners);
        let bounds = path::bounds(&corners).filter(|bounds| bounds.north > SOUTHERN_LIMIT)?;
        Some(Self {
            name,
            zoom,
            corners,
            bounds,
        })
    }
}

pub static BASEMAP: LazyLock<Basemap> = LazyLock::new(|| {
    let mut features: Features =
        serde_json::from_str(include_str!("../../basemap/features.json")).expect("sound features");
    let unpack = |line: PackedLine| {
        let (steps, _) = line.steps.as_chunks();
        let corners = steps.iter().scan([0, 0], |at, [east, north]| {
            *at = [at[0] + east, at[1] + north];
            Some(at.map(|units| f64::from(units) * features.unit))
        });
        Line::new(line.name, line.zoom, &corners.collect::<Vec<_>>())
    };
    // The map calls a country what the filters call it.
    for country in &mut features.countries {
        if let Some(name) = country_called(&country.name) {
            country.name = name.to_owned();
        }
    }
    let (coasts, borders) = coasts_and_borders();
    Basemap {
        coasts,
        borders,
        rivers: features.rivers.into_iter().filter_map(unpack).collect(),
        lakes: features.lakes.into_iter().filter_map(unpack).collect(),
        countries: features.countries,
        seas: features.seas,
    }
});

/// A corner in ten-thousandths of a degree, by which neighbours' corners are matched.
type Key = [i32; 2];
const KEYS_PER_DEGREE: f64 = 10_000.0;

fn key([lon, lat]: [f64; 2]) -> Key {
    let [lon, lat, turn] = [lon, lat, 360.0].map(|at| (at * KEYS_PER_DEGREE).round() as i32);
    [(lon + turn / 2).rem_euclid(turn) - turn / 2, lat]
}

/// An edge of a country is a border if another has it backwards, and a coast if none has.
fn coasts_and_borders() -> (Vec<Line>, Vec<Line>) {
    let mut edges = Vec::new();
    for (country, rings) in countries().iter().map(|one| &one.rings).enumerate() {
        let pairs = rings.iter().flat_map(|ring| ring.windows(2));
        edges.extend(pairs.map(|pair| ((key(pair[0]), key(pair[1])), country)));
    }
    edges.retain(|((from, to), _)| from != to);
    let owners: HashMap<_, _> = edges.iter().copied().collect();
    let (mut coasts, mut borders) = (Vec::new(), Vec::new());
    for ((from, to), country) in edges {
        match owners.get(&(to, from)) {
            None => coasts.push((from, to)),
            Some(neighbour) if country < *neighbour => borders.push((from, to)),
            Some(_) => {}
        }
    }
    (joined(&coasts), joined(&borders))
}

/// The edges, joined end to end.
fn joined(edges: &[(Key, Key)]) -> Vec<Line> {
    let mut onward: BTreeMap<Key, Vec<Key>> = BTreeMap::new();
    for (from, to) in edges {
        onward.entry(*from).or_default().push(*to);
    }
    let mut lines = Vec::new();
    for (start, _) in edges {
        let next = |at: &Key| onward.get_mut(at)?.pop();
        let corners: Vec<_> = std::iter::successors(Some(*start), next)
            .map(|at| at.map(|keys| f64::from(keys) / KEYS_PER_DEGREE))
            .collect();
        if corners.len() > 1 {
            lines.extend(Line::new(String::new(), 0.0, &corners));
        }
    }
    lines
}

/// The path data of those lines that show in this view.
pub fn layer(lines: &[Line], viewport: Viewport) -> String {
    let (mut path, zoom) = (Path::new(viewport), viewport.zoom());
    for line in lines.iter().filter(|line| line.zoom <= zoom) {
        let Bounds {
            south,
            west,
            north,
            east,
        } = line.bounds;
        if (east - west).max(north - south) * viewport.scale.0 > 0.5 {
            path.add(&line.corners, line.bounds);
        }
    }
    path.data
}

#[cfg(test)]
mod tests {
    use super::*;
    use quinal_model::Point;

    #[test]
    fn every_coast_closes() {
        assert!(BASEMAP.coasts.len() > 1000);
        for Line { corners, .. } in &BASEMAP.coasts {
            let (first, last) = (corners[0], corners[corners.len() - 1]);
            let gap = (first[0] - last[0]).abs() + (first[1] - last[1]).abs();
            assert!(gap < 0.01, "{first:?} {last:?}");
        }
    }

    #[test]
    fn the_pyrenees_are_a_border_and_the_nile_passes_luxor() {
        let passes = |lines: &[Line], lat, lon| {
            let mut corners = lines.iter().flat_map(|line| &line.corners);
            let place = Point { lat, lon };
            corners.any(|&[lon, lat]| place.is_within(30.0, Point { lat, lon }))
        };
        assert!(passes(&BASEMAP.borders, 42.7, 0.0));
        assert!(!passes(&BASEMAP.coasts, 42.7, 0.0));
        assert!(passes(&BASEMAP.rivers, 25.7, 32.6));
    }

    #[test]
    fn every_country_is_named_as_the_filters_know_it() {
        let names = BASEMAP.countries.iter().map(|country| &country.name);
        let unknown: Vec<_> = names
            .filter(|name| country_called(name).is_none())
            .collect();
        assert!(unknown.is_empty(), "{unknown:?}");
    }
}
