//! A reconstruction with its settings, as a comparison plays it.

use std::str::FromStr;

use super::playable;
use crate::base::{Prepared, Result, Snapshot};
use quinal_rules::{PlayError, Position};

/// The setting of an arm that names the player who begins. It is written like an option.
const FIRST: &str = "first";

/// One side of a comparison: a reconstruction with its settings, written `SLUG[:NAME=VALUE,…]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arm {
    pub slug: String,
    pub options: Vec<(String, String)>,
    /// The player who begins, counting from 1, if not the rules' own.
    pub first: Option<usize>,
}

/// An arm with its rules compiled and its starting position made.
pub struct ReadyArm {
    pub arm: Arm,
    pub prepared: Prepared,
    pub(super) start: Position,
}

impl Arm {
    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name == FIRST {
            let unreadable = |_| format!("`{FIRST}` is a player's number, not “{value}”");
            self.first = Some(value.parse().map_err(unreadable)?);
        } else {
            self.options.push((name.to_owned(), value.to_owned()));
        }
        Ok(())
    }
}

impl FromStr for Arm {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (slug, settings) = text.split_once(':').unwrap_or((text, ""));
        let mut arm = Self {
            slug: slug.trim().to_owned(),
            ..Self::default()
        };
        for setting in settings.split_terminator(',') {
            match setting.split_once('=') {
                Some((name, value)) => arm.set(name.trim(), value.trim())?,
                None => return Err(format!("“{setting}” should look like NAME=VALUE")),
            }
        }
        Ok(arm)
    }
}

impl std::fmt::Display for Arm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let options = self
            .options
            .iter()
            .map(|(name, value)| format!("{name}={value}"));
        let settings: Vec<_> = options
            .chain(self.first.map(|player| format!("{FIRST}={player}")))
            .collect();
        let colon = if settings.is_empty() { "" } else { ":" };
        write!(f, "{}{colon}{}", self.slug, settings.join(","))
    }
}

pub fn ready_arm(snapshot: &mut Snapshot, arm: &Arm) -> Result<ReadyArm> {
    let prepared = playable(snapshot, &arm.slug, None)?.prepare(&arm.options)?;
    ReadyArm::new(prepared, arm.first)
}

impl Prepared {
    /// The arm that plays these rules. It states only the settings that differ from the defaults.
    pub fn arm(&self, first: Option<usize>) -> Arm {
        Arm {
            slug: self.playable.source.slug.clone(),
            options: self.options(),
            first: first.filter(|first| *first != self.rules.start().to_move() + 1),
        }
    }
}

impl ReadyArm {
    pub fn new(prepared: Prepared, first: Option<usize>) -> Result<Self> {
        let mut setup = prepared.rules.setup(prepared.rules.start());
        let players = prepared.rules.players();
        if first.is_some_and(|first| !(1..=players).contains(&first)) {
            return Err(
                PlayError::Position(format!("`{FIRST}` must be from 1 to {players}")).into(),
            );
        }
        setup.to_move = first.unwrap_or(setup.to_move);
        Ok(Self {
            arm: prepared.arm(first),
            start: prepared.rules.position(&setup)?,
            prepared,
        })
    }

    /// Counting from 1.
    pub fn first_player(&self) -> usize {
        self.start.to_move() + 1
    }

    /// The same arm with another value for an option, or for the player who begins.
    pub(super) fn with(&self, name: &str, value: &str) -> Result<Self> {
        let mut arm = self.arm.clone();
        arm.set(name, value).map_err(PlayError::Position)?;
        Self::new(self.prepared.playable.prepare(&arm.options)?, arm.first)
    }

    /// Every setting, with those that are the default.
    pub(super) fn settings(&self) -> Vec<String> {
        let options = self.prepared.choices.iter();
        options
            .map(|(name, value)| format!("{name}={value}"))
            .chain([format!("{FIRST}={}", self.first_player())])
            .collect()
    }
}
