//! The parameters of a game's address: its rules, the position that it opens on, and its steps.

use crate::error::TableError;
use quinal_query::{BadParameter, Query};
use quinal_rules::drawing::Location;
use quinal_rules::session::Level;
use quinal_rules::{Place, Rules, Setup};

pub const BETWEEN_STEPS: &str = "_";

#[derive(Clone, Default)]
pub struct GameParams {
    pub options: Vec<(String, String)>,
    pub revision: Option<i32>,
    /// The hash of the rules, which pins them in a permanent link.
    pub hash: Option<String>,
    /// A visitor's own rules, compressed.
    pub draft: Option<String>,
    pub position: Option<Setup>,
    /// The first steps, at about one character each.
    pub packed: String,
    /// The steps in readable notation, which follow the packed ones.
    pub steps: String,
    /// How many of the steps to show as made. The others can be redone.
    pub at: Option<usize>,
    /// The players whose seats the computer takes, counting from 1.
    pub computers: Vec<usize>,
    /// How well it plays them. Without a level it does not search, as in the first release.
    pub level: Option<Level>,
    /// The place whose piece has been picked up, and where it is to go.
    pub from: Option<String>,
    pub to: Option<String>,
    /// The kind of that piece, where the reserve keeps kinds.
    pub kind: Option<String>,
    pub clause: Option<String>,
}

impl GameParams {
    pub fn read(mut params: Query) -> Result<Self, TableError> {
        let game = Self {
            options: params.options(),
            revision: params.revision()?,
            hash: params.one("rules")?,
            draft: params.one("draft")?,
            position: params
                .one("position")?
                .map(|text| text.parse())
                .transpose()?,
            packed: params.one("game")?.unwrap_or_default(),
            steps: params.one("moves")?.unwrap_or_default(),
            at: params.number("at", 0..=i32::MAX)?.map(|at| at as usize),
            computers: params.players("computer")?,
            level: params.one("level")?.map(level).transpose()?,
            from: params.one("from")?,
            to: params.one("to")?,
            kind: params.one("kind")?,
            clause: params.one("clause")?,
        };
        params.finish()?;
        Ok(game)
    }

    /// The piece that is picked up, if any, and where it is asked to go.
    pub fn attempt(
        &self,
        rules: &Rules,
    ) -> Result<Option<(Location, Option<Place>)>, BadParameter> {
        let from = place(rules, "from", self.from.as_deref())?;
        let to = place(rules, "to", self.to.as_deref())?;
        let mut kind = None;
        if let Some(name) = &self.kind {
            let found = (0..).zip(&rules.kinds).find(|(_, kind)| kind.name == *name);
            kind = found.map(|(index, _)| index);
            if kind.is_none() || from != Some(Place::RESERVE) || !rules.reserve_keeps_kinds {
                let cause = format!("“{name}” is not a kind that is picked up from the reserve");
                return Err(BadParameter::new("kind", cause));
            }
        }
        Ok(from.map(|place| (Location { place, kind }, to)))
    }

    /// `player` counts from 0.
    pub fn is_computer(&self, player: usize) -> bool {
        self.computers.contains(&(player + 1))
    }
}

fn level(name: String) -> Result<Level, BadParameter> {
    let found = Level::ALL.into_iter().find(|level| level.name() == name);
    found.ok_or_else(|| {
        let names = Level::ALL.map(Level::name).join(", ");
        BadParameter::new(
            "level",
            format!("there is no level “{name}”; the values are {names}"),
        )
    })
}

/// The place that a parameter names, if it is given.
fn place(
    rules: &Rules,
    parameter: &str,
    name: Option<&str>,
) -> Result<Option<Place>, BadParameter> {
    let Some(name) = name else {
        return Ok(None);
    };
    match rules.board.place(name) {
        Some(place) => Ok(Some(place)),
        None => Err(BadParameter::new(
            parameter,
            format!("the board has no place “{name}”"),
        )),
    }
}
