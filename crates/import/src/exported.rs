//! What the readers of our own CSV and JSON Lines exports share. A value comes back as it was
//! published, with the warnings that it had.

use std::collections::BTreeMap;

use crate::batch::Entry;
use quinal_model::{
    Board, DateRange, Evidence, Game, Id, Kind, Link, Location, Record, Ruleset, Source,
    StatedBoard, Years, text,
};

/// Whether a warning of the export says that the value was kept as text. Such a value stays so,
/// since it may be readable only because the header that it stood under is gone.
fn was_unread(value: &str, warnings: &[String]) -> bool {
    let sign = format!("“{value}” could not be read");
    warnings.iter().any(|warning| warning.contains(&sign))
}

pub fn set_date(
    evidence: &mut Evidence,
    words: Option<&str>,
    bounds: Years,
    warnings: &[String],
) -> Result<(), String> {
    let Some(words) = words else {
        return evidence.set_typed_date(None, bounds);
    };
    if bounds == Years::default() && was_unread(words, warnings) {
        evidence.date = Some(DateRange::unread(words));
        return Ok(());
    }
    let (as_dlp_writes_it, _) = DateRange::read(words);
    let gives_bounds = as_dlp_writes_it.is_some_and(|date| date.years() == bounds);
    if gives_bounds && DateRange::is_well_formed(words) {
        evidence.set_date(words);
        return Ok(());
    }
    match evidence.set_typed_date(Some(words), bounds) {
        Err(_) if gives_bounds => {
            evidence.set_date(words);
            Ok(())
        }
        // An earlier release may have read the words otherwise, and its exports must still import.
        Err(cause) if bounds != Years::default() => {
            evidence.set_typed_date(None, bounds)?;
            if let Some(date) = &mut evidence.date {
                date.published = words.to_owned();
            }
            evidence.warn(
                "date",
                format!("The date is in doubt: {cause}. Filters use those years."),
            );
            Ok(())
        }
        result => result,
    }
}

pub fn set_location(evidence: &mut Evidence, published: &str, warnings: &[String]) {
    if was_unread(published, warnings) {
        evidence.location = Some(Location {
            published: published.to_owned(),
            points: Vec::new(),
        });
        return;
    }
    let (_, doubts) = Location::read(published);
    match Location::typed(published) {
        Ok(location) if !doubts.is_empty() => evidence.location = Some(location),
        _ => evidence.set_location(published),
    }
}

/// What an export states of a board. One that was read from the prose is read from it again.
pub fn board(board: Option<Board>, curated: &[String]) -> Result<Option<StatedBoard>, String> {
    match board {
        Some(board) if board.derived => Ok(None),
        Some(board) => match board.checked() {
            Ok(board) => Ok(Some(StatedBoard::Given(board.into()))),
            Err((member, cause)) => Err(format!("board.{member}: {cause}")),
        },
        None if curated.iter().any(|field| field == "board") => Ok(Some(StatedBoard::None)),
        None => Ok(None),
    }
}

/// Gives a record one of the export's warnings. The export does not say which field it is about,
/// so that is told from its words.
pub fn carry_warning(evidence: &mut Evidence, message: &str) {
    let signs = [
        ("coordinates", "location"),
        ("location", "location"),
        ("confidence", "confidence"),
        ("the game", "game"),
        ("date", "date"),
        ("year", "date"),
    ];
    let field = signs.iter().find(|(sign, _)| message.contains(sign));
    evidence.warn(field.map_or("", |(_, field)| field), message);
}

/// The names of the records that the evidence links to, for an archive that lacks them.
#[derive(Default)]
pub struct Linked(BTreeMap<Id, Entry>);

impl Linked {
    pub fn link(&mut self, id: Id, name: Option<&str>, game: Option<&Id>, line: usize) -> Link {
        // A record that has not been imported goes by its id.
        let Some(name) = name
            .and_then(text::clean)
            .filter(|name| *name != id.to_string() && !id.is_unidentified_game())
        else {
            return Link::to(id);
        };
        if id.is_provisional() {
            return Link::named(name);
        }
        let name = Some(name);
        // A record that is not DLP's can only have had its name from a curator.
        let curated = |field: &str| match id.own_key() {
            Some(_) => vec![field.to_owned()],
            None => Vec::new(),
        };
        let record = match id.kind() {
            Kind::Game => Record::Game(
                Game {
                    name,
                    curated: curated("name"),
                    ..Game::default()
                }
                .into(),
            ),
            Kind::Ruleset => Record::Ruleset(
                Ruleset {
                    name,
                    game: game.cloned(),
                    ..Ruleset::default()
                }
                .into(),
            ),
            _ => Record::Source(Source {
                text: name,
                curated: curated("text"),
                ..Source::default()
            }),
        };
        self.0.entry(id.clone()).or_insert(Entry {
            id: id.clone(),
            record,
            line,
        });
        Link::to(id)
    }

    pub fn entries(self) -> impl Iterator<Item = Entry> {
        self.0.into_values()
    }
}

/// Reads a full id of this kind.
pub fn id(kind: Kind, written: &str) -> Result<Id, String> {
    Id::parse(written)
        .filter(|id| id.kind() == kind)
        .ok_or_else(|| {
            format!(
                "“{}” is not an id such as {}",
                text::abridged(written, 60),
                Id::dlp(kind, 1)
            )
        })
}
