//! Finding reconstructions by name, family, place and period.

use crate::base::{Playable, Result, Snapshot};
use quinal_model::{Game, Id, ModernPlace, Record, Years, text};
use quinal_rules::Family;

/// The years that these names stand for, where DLP has not put a game in a period.
pub const ERAS: [(&str, i32, i32); 3] = [
    ("Ancient", i32::MIN, 499),
    ("Medieval", 500, 1499),
    ("Modern", 1500, i32::MAX),
];

#[derive(Default)]
pub struct Wanted {
    /// Words that each begin a word of its title, or of a name, family or category of its game.
    pub name: Option<String>,
    /// Words that each begin a word of an origin, a region, an area or a modern country.
    pub place: Option<String>,
    pub period: Option<WantedPeriod>,
}

pub struct WantedPeriod {
    /// One of [`ERAS`], if it was asked for by that name.
    pub era: Option<&'static str>,
    pub first: i32,
    pub last: i32,
}

/// Where and when a reconstruction's game is known.
pub struct Provenance {
    pub place: Option<String>,
    /// The span of the game's evidence in this archive.
    pub years: Years,
}

impl Wanted {
    pub fn admits(
        &self,
        snapshot: &mut Snapshot,
        playable: &Playable,
        family: Family,
    ) -> Result<bool> {
        if self.name.is_none() && self.place.is_none() && self.period.is_none() {
            return Ok(true);
        }
        let game = game_of(snapshot, playable)?;
        if let Some(name) = &self.name {
            let names = game.names().chain(&game.categories).map(String::as_str);
            let own = [playable.source.title.as_str(), family.other_names()];
            if !has_words(names.chain(own), name) {
                return Ok(false);
            }
        }
        if let Some(period) = &self.period {
            let is_within = match period.era {
                Some(era) if !game.periods.is_empty() => game.periods.iter().any(|own| own == era),
                _ => period.overlaps(years_of(snapshot, playable)?),
            };
            if !is_within {
                return Ok(false);
            }
        }
        let Some(place) = &self.place else {
            return Ok(true);
        };
        let places = places_of(snapshot, playable, game)?;
        Ok(has_words(places.iter().map(String::as_str), place))
    }
}

impl WantedPeriod {
    fn overlaps(&self, Years { earliest, latest }: Years) -> bool {
        let ends = earliest.or(latest).zip(latest.or(earliest));
        ends.is_some_and(|(a, b)| a.min(b) <= self.last && self.first <= a.max(b))
    }
}

pub fn provenance(snapshot: &mut Snapshot, playable: &Playable) -> Result<Provenance> {
    let game = game_of(snapshot, playable)?;
    Ok(Provenance {
        place: game.origin.or(game.regions.into_iter().next()),
        years: years_of(snapshot, playable)?,
    })
}

fn record(snapshot: &mut Snapshot, id: Option<&Id>) -> Result<Option<Record>> {
    let stored = id.map(|id| snapshot.db.live(id)).transpose()?;
    Ok(stored.flatten().map(|stored| stored.record))
}

fn game_of(snapshot: &mut Snapshot, playable: &Playable) -> Result<Game> {
    Ok(match record(snapshot, playable.stored.game.as_ref())? {
        Some(Record::Game(game)) => *game,
        _ => Game::default(),
    })
}

fn years_of(snapshot: &mut Snapshot, playable: &Playable) -> Result<Years> {
    match &playable.stored.game {
        Some(game) => snapshot.year_extremes(game),
        None => Ok(Years::default()),
    }
}

/// Those of its game and its ruleset, and of the records that it describes, with the modern
/// countries and continents of their points.
fn places_of(snapshot: &mut Snapshot, playable: &Playable, game: Game) -> Result<Vec<String>> {
    let mut places = game.regions;
    places.extend(game.origin);
    let mut locations = Vec::from_iter(game.origin_point);
    let stored = &playable.stored;
    for id in stored.ruleset.iter().chain(&stored.describes) {
        match record(snapshot, Some(id))? {
            Some(Record::Ruleset(ruleset)) => {
                places.extend(ruleset.origin.into_iter().chain(ruleset.regions));
            }
            Some(Record::Evidence(evidence)) => {
                places.extend(evidence.areas);
                locations.extend(evidence.location);
            }
            _ => {}
        }
    }
    let points = locations.into_iter().flat_map(|location| location.points);
    let mut modern: Vec<_> = points.filter_map(ModernPlace::of_point).collect();
    modern.extend(places.iter().filter_map(|name| ModernPlace::of_name(name)));
    for place in modern {
        let names = place.countries.into_iter().chain(place.continents);
        places.extend(names.map(str::to_owned));
    }
    Ok(places)
}

/// Whether each word that was typed begins a word of one of the names, whatever its case and accents.
fn has_words<'a>(names: impl Iterator<Item = &'a str>, typed: &str) -> bool {
    let words = |prose: &str| -> Vec<String> {
        let folded = text::fold(prose);
        let words = folded.split(|letter: char| !letter.is_alphanumeric());
        words
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    };
    let own: Vec<_> = names.flat_map(words).collect();
    let is_there = |wanted: &String| own.iter().any(|word| word.starts_with(wanted));
    let wanted = words(typed);
    !wanted.is_empty() && wanted.iter().all(is_there)
}
