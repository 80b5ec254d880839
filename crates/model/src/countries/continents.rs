//! The parts of countries that lie in another continent than the rest.

use geo::{Contains, LineString};

use super::Country;
use crate::place::Point;

/// A rectangle, or any ring, of longitudes and latitudes that holds the part.
enum Part {
    /// West, south, east and north.
    Within([f64; 4]),
    Ring(&'static [[f64; 2]]),
}

#[rustfmt::skip]
const PARTS: [(&str, &str, Part); 16] = [
    ("Chile", "Oceania", Part::Within([-111.0, -29.0, -104.0, -25.0])),
    // Sinai, beyond the canal and the Gulf of Suez.
    ("Egypt", "Asia", Part::Ring(&[
        [32.32, 32.0], [32.32, 30.5], [32.58, 29.95], [32.5, 29.6], [32.9, 28.9], [33.4, 28.2],
        [34.1, 27.55], [36.0, 27.55], [36.0, 32.0],
    ])),
    ("France", "Africa", Part::Within([39.0, -24.0, 57.0, -10.0])),
    ("France", "North America", Part::Within([-64.0, 13.0, -60.0, 19.0])),
    ("France", "South America", Part::Within([-56.0, 1.0, -50.0, 7.0])),
    ("Indonesia", "Oceania", Part::Ring(&[
        [129.5, 2.0], [129.5, -2.2], [133.5, -4.8], [133.5, -10.0], [142.0, -10.0], [142.0, 2.0],
    ])),
    // West of the river Ural.
    ("Kazakhstan", "Europe", Part::Within([46.0, 46.0, 51.6, 52.0])),
    ("Netherlands", "North America", Part::Within([-70.0, 11.0, -62.0, 19.0])),
    ("Norway", "Antarctica", Part::Within([2.0, -56.0, 5.0, -53.0])),
    ("Portugal", "Africa", Part::Within([-18.0, 29.0, -15.0, 34.0])),
    // Beyond the Urals, and beyond the antimeridian.
    ("Russia", "Asia", Part::Ring(&[
        [59.0, 50.0], [59.0, 54.5], [60.0, 56.8], [59.0, 61.0], [59.5, 64.5], [66.0, 67.7],
        [66.0, 69.5], [64.0, 72.0], [72.0, 76.0], [72.0, 83.0], [181.0, 83.0], [181.0, 41.0],
        [59.0, 41.0],
    ])),
    ("Russia", "Asia", Part::Within([-180.0, 60.0, -168.0, 73.0])),
    // The Canaries, Ceuta and Melilla.
    ("Spain", "Africa", Part::Within([-19.0, 27.0, -2.0, 35.95])),
    // Thrace, up to the Dardanelles and the Bosporus.
    ("Turkey", "Europe", Part::Ring(&[
        [25.0, 40.0], [26.2, 40.02], [26.38, 40.12], [26.39, 40.21], [26.72, 40.39], [27.5, 40.75],
        [28.99, 40.95], [29.0, 41.03], [29.06, 41.07], [29.08, 41.16], [29.15, 41.24], [29.15, 43.0],
        [25.0, 43.0],
    ])),
    ("United States", "Oceania", Part::Within([-179.0, 18.0, -154.0, 29.0])),
    // Socotra.
    ("Yemen", "Africa", Part::Within([51.5, 11.5, 55.0, 13.2])),
];

pub(super) fn continent_at(country: &Country, point: Point) -> &'static str {
    let holds = |part: &Part| match *part {
        Part::Within([west, south, east, north]) => {
            (west..=east).contains(&point.lon) && (south..=north).contains(&point.lat)
        }
        Part::Ring(corners) => geo::Polygon::new(LineString::from(corners.to_vec()), Vec::new())
            .contains(&geo::Point::new(point.lon, point.lat)),
    };
    PARTS
        .iter()
        .find(|(name, _, part)| *name == country.name && holds(part))
        .map_or(country.continent, |(_, continent, _)| continent)
}
