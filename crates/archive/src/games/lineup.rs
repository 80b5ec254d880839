//! The arms of a comparison, with one for each value of a sweep.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use super::ReadyArm;
use super::attested::{self, LeftOut};
use crate::base::{Result, Snapshot};
use quinal_rules::PlayError;

/// A setting and the values to try it with, written `NAME=A,B,C`.
#[derive(Clone, Debug)]
pub struct Sweep {
    name: String,
    values: Vec<String>,
}

pub struct Lineup {
    pub arms: Vec<ReadyArm>,
    pub left_out: Vec<LeftOut>,
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, list) = text.split_once('=').unwrap_or_default();
        let values: Vec<_> = list
            .split(',')
            .map(|value| value.trim().to_owned())
            .collect();
        if name.trim().is_empty() || values.iter().any(String::is_empty) {
            return Err(format!("“{text}” should look like NAME=A,B,C"));
        }
        let mut seen = HashSet::new();
        if let Some(value) = values.iter().find(|value| !seen.insert(*value)) {
            return Err(format!("“{value}” is given twice"));
        }
        Ok(Self {
            name: name.trim().to_owned(),
            values,
        })
    }
}

impl fmt::Display for Sweep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.values.join(","))
    }
}

impl Lineup {
    pub fn of(arms: Vec<ReadyArm>) -> Self {
        Self {
            arms,
            left_out: Vec::new(),
        }
    }

    /// Each arm under each of the sweep's values, if that makes no more than `most`.
    pub fn swept(self, snapshot: &mut Snapshot, sweep: &Sweep, most: usize) -> Result<Self> {
        let mut swept = Self::of(Vec::new());
        for base in &self.arms {
            let first = swept.arms.len();
            for value in &sweep.values {
                let arms = if (sweep.name.as_str(), value.as_str()) == attested::SETTING {
                    attested::arms(snapshot, base, &mut swept.left_out)?
                } else {
                    vec![base.with(&sweep.name, value)?]
                };
                for arm in arms {
                    // A size may be both attested and named.
                    if swept.arms[first..].iter().all(|other| other.arm != arm.arm) {
                        swept.arms.push(arm);
                    }
                }
                if swept.arms.len() > most {
                    let cause = format!("a study may have {most} arms here, and this makes more");
                    return Err(PlayError::Position(cause).into());
                }
            }
            if sweep.name == attested::SETTING.0 {
                swept
                    .left_out
                    .retain(|left| !sweep.values.contains(&left.size));
            }
        }
        Ok(swept)
    }

    /// The most players in any arm.
    pub fn seats(&self) -> usize {
        let players = self.arms.iter().map(|arm| arm.prepared.rules.players());
        players.max().unwrap_or(0)
    }

    /// The settings in which the arms differ, or the whole arm if they are of different games.
    pub(super) fn label(&self, arm: &ReadyArm) -> String {
        let all: Vec<_> = self.arms.iter().map(ReadyArm::settings).collect();
        let mut own = arm.settings();
        own.retain(|setting| all.iter().any(|other| !other.contains(setting)));
        if own.is_empty() || self.arms.iter().any(|other| other.arm.slug != arm.arm.slug) {
            arm.arm.to_string()
        } else {
            own.join(",")
        }
    }
}
