//! The parameters that narrow a list of evidence by time and place, and that qualify its other filters.

use crate::error::WebError;
use crate::params::Params;
use quinal_archive::search::{Period, PeriodUse, Where};
use quinal_model::{Bounds, Point, parse_period};

/// Half the Earth's circumference, rounded up.
const MAX_RADIUS_KM: f64 = 20_100.0;
/// The radius around a place that is named without one.
const DEFAULT_RADIUS_KM: &str = "50";

/// Each parameter's name, its title on the pages, and its description in the OpenAPI document.
pub const REFINEMENTS: [(&str, &str, &str); 10] = [
    (
        "period",
        "Period",
        "A name from `/periods`, such as `New Kingdom`. It applies that period's years and its region.",
    ),
    (
        "from",
        "From",
        "The first year, included: `-1500`, `1500 BC`, `13th century`, `1280s`, or the name of a period.",
    ),
    ("to", "To", "The last year, included, in the same forms."),
    (
        "dating",
        "Dating",
        "`possibly` (the default) if a record's range need only overlap the period, `certainly` if it must lie within it.",
    ),
    (
        "area",
        "Inside",
        "The name of an area, a modern country or a continent. Repeat it to accept any of several.",
    ),
    (
        "outside_area",
        "Outside",
        "The name of an area, a modern country or a continent. Repeat it to leave out several.",
    ),
    (
        "near",
        "Near",
        "`LAT,LON`, with `radius_km`; or a place of Pleiades, by its name or as `pleiades:707549`.",
    ),
    (
        "radius_km",
        "Radius in km",
        "The greatest distance of one of a record's points from `near`. 50 by default, if that is a named place.",
    ),
    (
        "within",
        "Within",
        "`SOUTH,WEST,NORTH,EAST`: a rectangle that holds one of a record's points.",
    ),
    (
        "board_match",
        "Board matches",
        "`certainly` (the default), or `possibly` to add the boards that may have the size, shape or marks, such as fragments.",
    ),
];

/// The parameters that only qualify others, each with those. They apply to `without` too.
pub const MODIFIERS: [(&str, &[&str]); 3] = [
    ("board_match", &["board", "shape", "marks"]),
    ("dating", &["period", "from", "to"]),
    ("radius_km", &["near"]),
];

/// The parameters as they were typed, so that a form or a link can give them back.
#[derive(Clone, Default)]
pub struct Refinements(pub Vec<(&'static str, String)>);

/// Exactly `N` finite numbers with commas between.
pub fn numbers<const N: usize>(text: &str) -> Option<[f64; N]> {
    let parsed = text.split(',').map(|part| {
        part.trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    });
    parsed.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn is_certainly(text: &str) -> Option<bool> {
    match text {
        "possibly" => Some(false),
        "certainly" => Some(true),
        _ => None,
    }
}

impl Refinements {
    pub fn read(params: &mut Params) -> Result<Self, WebError> {
        let mut given = Vec::new();
        for (name, ..) in REFINEMENTS {
            let values = if name.ends_with("area") {
                params.all(name)
            } else {
                params.one(name)?.into_iter().collect()
            };
            given.extend(values.into_iter().map(|value| (name, value)));
        }
        let mut refinements = Self(given);
        if refinements.is_named("near") && refinements.get("radius_km").is_empty() {
            refinements.set("radius_km", DEFAULT_RADIUS_KM);
        }
        refinements.period()?;
        refinements.places()?;
        refinements.admits_possible_boards()?;
        Ok(refinements)
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &String> {
        self.0
            .iter()
            .filter(move |(other, _)| *other == name)
            .map(|(_, value)| value)
    }

    pub fn get<'a>(&'a self, name: &'a str) -> &'a str {
        self.all(name).next().map_or("", String::as_str)
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(other, _)| *other != name);
    }

    /// Makes this a parameter's only value.
    pub fn set(&mut self, name: &'static str, value: &str) {
        self.remove(name);
        self.0.push((name, value.to_owned()));
    }

    /// Whether a parameter gives a period or a place by its name, which the archive must look up.
    pub fn is_named(&self, name: &str) -> bool {
        let value = self.get(name);
        // Every search asks this, mostly of no value, and the grammar of dates is slow to refuse one.
        if !value.contains(char::is_alphabetic) {
            return false;
        }
        // A number may have a letter, as `1e-7` does.
        let is_plain = match name {
            "near" => numbers::<2>(value).is_some(),
            _ => parse_period(value).is_some(),
        };
        !is_plain
    }

    pub(crate) fn named_periods(&self) -> Vec<(PeriodUse, String)> {
        let named = PeriodUse::ALL
            .into_iter()
            .filter(|how| self.is_named(how.parameter()));
        named
            .map(|how| (how, self.get(how.parameter()).to_owned()))
            .collect()
    }

    fn parse<T>(
        &self,
        name: &str,
        wanted: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, WebError> {
        let parsed = |text: &String| {
            read(text).ok_or_else(|| WebError::parameter(name, format!("“{text}” is not {wanted}")))
        };
        self.all(name).next().map(parsed).transpose()
    }

    /// The years that are given as dates. Those of named periods are not among them.
    pub fn period(&self) -> Result<Option<Period>, WebError> {
        let years = self.years()?;
        Ok((years.from.is_some() || years.to.is_some()).then_some(years))
    }

    /// The same, with both ends open if no date is given.
    pub(crate) fn years(&self) -> Result<Period, WebError> {
        let wanted =
            "a year or a period, such as 1283, -1500, 1500 BC or 13th century; there is no year 0";
        let dated = |name| {
            if self.is_named(name) {
                return Ok(None);
            }
            self.parse(name, wanted, parse_period)
        };
        let whole = dated("period")?;
        let from = [dated("from")?, whole]
            .into_iter()
            .flatten()
            .map(|(first, _)| first)
            .max();
        let to = [dated("to")?, whole]
            .into_iter()
            .flatten()
            .map(|(_, last)| last)
            .min();
        let certainly = self.parse("dating", "possibly or certainly", is_certainly)?;
        if from.zip(to).is_some_and(|(from, to)| from > to) {
            return Err(WebError::parameter(
                "from",
                "it is later than `to`; a year BCE needs its era or a minus sign",
            ));
        }
        Ok(Period {
            from,
            to,
            certainly: certainly == Some(true),
        })
    }

    pub(crate) fn admits_possible_boards(&self) -> Result<bool, WebError> {
        let certainly = self.parse("board_match", "possibly or certainly", is_certainly)?;
        Ok(certainly == Some(false))
    }

    pub fn places(&self) -> Result<Vec<Where>, WebError> {
        let inside: Vec<_> = self.all("area").cloned().collect();
        let mut places: Vec<_> = self
            .all("outside_area")
            .cloned()
            .map(Where::Outside)
            .collect();
        if !inside.is_empty() {
            places.push(Where::Inside(inside));
        }
        let km = self.parse("radius_km", "a distance from 0 to 20100", |text| {
            numbers(text)
                .map(|[km]| km)
                .filter(|km| (0.0..=MAX_RADIUS_KM).contains(km))
        })?;
        if let (true, Some(km)) = (self.is_named("near"), km) {
            let name = self.get("near").to_owned();
            places.push(Where::NearPlace { name, km });
        } else if let Some(centre) = self.parse(
            "near",
            "a latitude and a longitude, such as 34.66,32.89",
            |text| numbers(text).and_then(|[lat, lon]| Point::on_earth(lat, lon)),
        )? {
            let km = km.ok_or_else(|| WebError::parameter("radius_km", "`near` needs it"))?;
            places.push(Where::Near { centre, km });
        }
        places.extend(self.parse(
            "within",
            "south, west, north and east, in that order",
            |text| {
                let [south, west, north, east] = numbers(text)?;
                let meets_the_earth = south <= 90.0 && north >= -90.0;
                (south <= north && west <= east && meets_the_earth).then_some(Where::Within(
                    Bounds {
                        south,
                        west,
                        north,
                        east,
                    },
                ))
            },
        )?);
        Ok(places)
    }
}
