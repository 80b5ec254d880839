//! Modern countries and continents, and which of them a point or an area lies in.

mod borders;
mod continents;
mod locating;
mod names;

use serde::Serialize;

use crate::place::{Point, Polygon};
use crate::text;

pub use borders::{Country, countries};
pub use names::{CONTINENTS, continent_called, country_called, country_names};

/// An area is in each country or continent that holds this share of its land, provided that those
/// hold most of it. So Korea is in two countries, and the Sahara in none.
const LEAST_SHARE: f64 = 0.2;

/// Where a record lies by modern borders, which are Natural Earth's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ModernPlace {
    /// Empty if its only place is an area that spreads over many.
    pub countries: Vec<&'static str>,
    pub continents: Vec<&'static str>,
    /// Always true: it is worked out from the record's points and areas, and no source says it.
    pub derived: bool,
}

impl ModernPlace {
    fn new(countries: Vec<&'static str>, continents: Vec<&'static str>) -> Self {
        Self {
            countries,
            continents,
            derived: true,
        }
    }

    /// `None` on the open sea.
    pub fn of_point(point: Point) -> Option<Self> {
        let country = locating::country_at(point)?;
        let continent = continents::continent_at(country, point);
        Some(Self::new(vec![country.name], vec![continent]))
    }

    /// For an area whose outline is unknown, but which has the name of a country or a continent.
    pub fn of_name(name: &str) -> Option<Self> {
        match names::find(name) {
            Some(country) => Some(Self::new(vec![country.name], vec![country.continent])),
            None => Some(Self::new(Vec::new(), vec![continent_called(name)?])),
        }
    }

    /// The polygons must not jump at the antimeridian.
    pub fn of_outline(polygons: &[Polygon]) -> Option<Self> {
        let (mut countries, mut continents) = (Vec::new(), Vec::new());
        for (point, surface) in locating::samples(polygons) {
            if let Some(country) = locating::country_at(point) {
                countries.push((country.name, surface));
                continents.push((continents::continent_at(country, point), surface));
            }
        }
        let continents = main_shares(continents);
        (!continents.is_empty()).then(|| Self::new(main_shares(countries), continents))
    }

    /// The countries and continents of both.
    pub fn with(mut self, other: Self) -> Self {
        for country in other.countries {
            text::push_new(&mut self.countries, country);
        }
        for continent in other.continents {
            text::push_new(&mut self.continents, continent);
        }
        self
    }
}

/// The names that hold a large share of the surface, the largest first.
fn main_shares(mut surfaces: Vec<(&'static str, f64)>) -> Vec<&'static str> {
    let sum = |surfaces: &[(&str, f64)]| surfaces.iter().map(|(_, surface)| surface).sum::<f64>();
    let whole = sum(&surfaces);
    surfaces.sort_by_key(|(name, _)| *name);
    let mut shares: Vec<_> = surfaces
        .chunk_by(|a, b| a.0 == b.0)
        .map(|same| (same[0].0, sum(same) / whole))
        .filter(|(_, share)| *share >= LEAST_SHARE)
        .collect();
    if sum(&shares) <= 0.5 {
        return Vec::new();
    }
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares.into_iter().map(|(name, _)| name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_words(place: Option<ModernPlace>) -> String {
        place.map_or("nowhere".to_owned(), |place| {
            [place.countries, place.continents].concat().join(", ")
        })
    }

    #[test]
    fn a_point_has_a_country_and_a_continent_unless_it_is_on_the_open_sea() {
        for (name, lat, lon, expected) in [
            ("Kourion", 34.665, 32.886, "Cyprus, Asia"),
            ("Enkomi", 35.166, 33.87, "Cyprus, Asia"),
            ("Delos", 37.399, 25.266, "Greece, Europe"),
            ("Lampedusa", 35.51, 12.6, "Italy, Europe"),
            ("Maseru", -29.35, 27.6, "Lesotho, Africa"),
            ("Hagia Sophia", 41.0086, 28.98, "Turkey, Europe"),
            ("Chalcedon", 40.99, 29.03, "Turkey, Asia"),
            ("Gallipoli", 40.41, 26.67, "Turkey, Europe"),
            ("Troy", 39.957, 26.239, "Turkey, Asia"),
            ("Giza", 29.98, 31.13, "Egypt, Africa"),
            ("Berenike", 23.91, 35.47, "Egypt, Africa"),
            ("Serabit el-Khadim", 29.04, 33.46, "Egypt, Asia"),
            ("Novgorod", 58.52, 31.27, "Russia, Europe"),
            ("Perm", 58.0, 56.3, "Russia, Europe"),
            ("Tobolsk", 58.2, 68.25, "Russia, Asia"),
            ("Chukotka", 66.0, -174.0, "Russia, Asia"),
            ("Réunion", -21.1, 55.5, "France, Africa"),
            ("Cayenne", 4.92, -52.31, "France, South America"),
            ("Martinique", 14.6, -61.07, "France, North America"),
            ("Tenerife", 28.3, -16.5, "Spain, Africa"),
            ("Honolulu", 21.3, -157.85, "United States, Oceania"),
            ("Rapa Nui", -27.12, -109.35, "Chile, Oceania"),
            ("Taveuni", -16.85, 180.0, "Fiji, Oceania"),
            ("Funafuti", -8.52, 179.2, "Tuvalu, Oceania"),
            ("Ujae", 8.932, 165.76, "Marshall Islands, Oceania"),
            ("Vostok", -78.46, 106.84, "Antarctica, Antarctica"),
            ("Atlantic", 30.0, -40.0, "nowhere"),
            ("Gulf of Guinea", 0.0, 0.0, "nowhere"),
            ("Pacific", 0.0, -140.0, "nowhere"),
            ("Ionian Sea", 35.5, 18.5, "nowhere"),
            ("Southern Ocean", -58.0, 180.0, "nowhere"),
            ("North Pole", 90.0, 0.0, "nowhere"),
        ] {
            let place = ModernPlace::of_point(Point { lat, lon });
            assert_eq!(in_words(place), expected, "{name}");
        }
    }

    #[test]
    fn an_area_is_in_the_countries_that_hold_much_of_it() {
        for ([west, south, east, north], expected) in [
            ([25.5, 22.5, 32.0, 30.0], "Egypt, Africa"),
            ([26.0, 19.0, 30.0, 24.0], "Sudan, Egypt, Africa"),
            ([-12.0, 8.0, 32.0, 30.0], "Africa"),
            ([23.4, 37.3, 23.55, 37.36], "Greece, Europe"),
            ([-41.0, 29.0, -40.0, 30.0], "nowhere"),
        ] {
            let ring = vec![[west, south], [east, south], [east, north], [west, north]];
            assert_eq!(in_words(ModernPlace::of_outline(&[vec![ring]])), expected);
        }
    }

    #[test]
    fn a_country_goes_by_its_usual_names() {
        for (typed, name) in [
            ("U.K.", "United Kingdom"),
            ("turkiye", "Turkey"),
            ("The Gambia", "Gambia"),
            ("Cote d'Ivoire", "Côte d’Ivoire"),
            ("Bosnia & Herzegovina", "Bosnia and Herzegovina"),
        ] {
            assert_eq!(country_called(typed), Some(name));
        }
        assert_eq!(country_called("Atlantis"), None);
    }
}
