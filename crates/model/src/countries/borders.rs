//! Natural Earth's countries, which are embedded as TopoJSON and decoded on first use.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::names;
use crate::geometry::unwrapped;

/// A longitude and a latitude.
type Corner = [f64; 2];

pub struct Country {
    pub name: &'static str,
    /// That of its main part.
    pub continent: &'static str,
    /// Its outer rings and their holes. One that crosses the antimeridian runs on past 180 degrees,
    /// and Antarctica's go round the pole without closing.
    pub rings: Vec<Vec<Corner>>,
    /// The islands that are too small for a ring.
    pub islets: Vec<Corner>,
}

#[derive(Deserialize)]
struct Topology {
    objects: Objects,
    /// Each a first corner and then steps from it.
    arcs: Vec<Vec<[i32; 2]>>,
    transform: Transform,
}

#[derive(Deserialize)]
struct Objects {
    countries: Collection,
}

#[derive(Deserialize)]
struct Collection {
    geometries: Vec<Geometry>,
}

/// A ring is a list of arcs by index, in which `!index` is that arc backwards.
#[derive(Deserialize)]
#[serde(tag = "type")]
enum Geometry {
    Polygon {
        arcs: Vec<Vec<isize>>,
        properties: Properties,
    },
    MultiPolygon {
        arcs: Vec<Vec<Vec<isize>>>,
        properties: Properties,
    },
}

#[derive(Deserialize)]
struct Properties {
    name: String,
}

#[derive(Deserialize)]
struct Transform {
    scale: [f64; 2],
    translate: [f64; 2],
}

impl Topology {
    fn ring(&self, arcs: &[isize]) -> Vec<Corner> {
        let Transform { scale, translate } = self.transform;
        let mut corners = Vec::new();
        for &index in arcs {
            let (start, mut x, mut y) = (corners.len(), 0, 0);
            for [east, north] in &self.arcs[index.max(!index).unsigned_abs()] {
                (x, y) = (x + east, y + north);
                corners.push([
                    f64::from(x) * scale[0] + translate[0],
                    f64::from(y) * scale[1] + translate[1],
                ]);
            }
            if index < 0 {
                corners[start..].reverse();
            }
        }
        unwrapped(&corners)
    }
}

/// The country that Natural Earth has under this name. Several of its units may be one country.
fn country<'a>(all: &'a mut BTreeMap<&'static str, Country>, name: &str) -> &'a mut Country {
    let names::Entry { name, continent } = names::find(name).expect("a listed country");
    all.entry(name).or_insert(Country {
        name,
        continent,
        rings: Vec::new(),
        islets: Vec::new(),
    })
}

static COUNTRIES: LazyLock<Vec<Country>> = LazyLock::new(|| {
    let topology: Topology = serde_json::from_str(include_str!("../../borders/countries-50m.json"))
        .expect("sound borders");
    let islets: BTreeMap<String, Vec<Corner>> =
        serde_json::from_str(include_str!("../../borders/islets.json")).expect("sound islets");
    let mut all = BTreeMap::new();
    for geometry in &topology.objects.countries.geometries {
        let (properties, rings) = match geometry {
            Geometry::Polygon { arcs, properties } => (properties, arcs.clone()),
            Geometry::MultiPolygon { arcs, properties } => (properties, arcs.concat()),
        };
        let rings = rings.iter().map(|arcs| topology.ring(arcs));
        country(&mut all, &properties.name).rings.extend(rings);
    }
    for (name, points) in islets {
        country(&mut all, &name).islets.extend(points);
    }
    all.into_values().collect()
});

/// Every country, in order of name.
pub fn countries() -> &'static [Country] {
    &COUNTRIES
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_listed_country_has_land_and_every_ring_closes() {
        let countries = super::countries();
        assert_eq!(countries.len(), super::names::country_names().count());
        for country in countries.iter().filter(|one| one.name != "Antarctica") {
            for ring in &country.rings {
                let (first, last) = (ring[0], ring[ring.len() - 1]);
                let gap = (first[0] - last[0]).abs() + (first[1] - last[1]).abs();
                assert!(gap < 0.01, "{}", country.name);
            }
        }
    }
}
