//! A record of any kind. Every field is optional: the same types hold what one file says of a
//! record and what the archive makes of all that is said.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Area, Evidence, Game, Id, Kind, Link, Ruleset, Warning};
use quinal_rules::{Cited, Reconstruction, RuleFile};

pub type Fields = Map<String, Value>;

/// The fields that describe a record's other fields. They are worked out when its claims are merged.
pub const WARNINGS: &str = "warnings";
pub const CURATED: &str = "curated";

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Record {
    Area(Area),
    Source(Source),
    Game(Box<Game>),
    Ruleset(Box<Ruleset>),
    Evidence(Box<Evidence>),
    Reconstruction(StoredRules),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    pub text: Option<String>,
    /// As published, which is not always an address.
    pub url: Option<String>,
    /// The fields that a curator or a spreadsheet has supplied, corrected or emptied.
    pub curated: Vec<String>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StoredRules {
    pub title: Option<String>,
    pub summary: Option<String>,
    pub game: Option<Id>,
    pub ruleset: Option<Id>,
    pub describes: Vec<Id>,
    /// Its own rule file, then each that it extends, so that a revision is complete in itself.
    pub files: Vec<RuleFile>,
    /// The fields that a curator or a spreadsheet has supplied, corrected or emptied.
    pub curated: Vec<String>,
}

impl StoredRules {
    pub const FIELDS: [&str; 6] = ["title", "summary", "game", "ruleset", "describes", "files"];

    pub fn of(source: &Reconstruction) -> Result<Self, String> {
        let id = |cited: &Cited| Id::try_from(cited.id.clone()).map_err(|error| error.to_string());
        Ok(Self {
            title: Some(source.title.clone()),
            summary: Some(source.summary.clone()),
            game: Some(id(&source.game)?),
            ruleset: source.ruleset.as_ref().map(id).transpose()?,
            describes: source
                .describes
                .iter()
                .map(|each| id(&each.record))
                .collect::<Result<_, _>>()?,
            files: source.files.clone(),
            curated: Vec::new(),
        })
    }
}

impl Source {
    /// The URL, if it is one that a page may link to.
    pub fn web_address(&self) -> Option<&str> {
        self.url
            .as_deref()
            .filter(|url| super::text::is_web_address(url))
    }
}

impl Record {
    fn read<'de, D: serde::Deserializer<'de>>(kind: Kind, from: D) -> Result<Self, D::Error> {
        Ok(match kind {
            Kind::Area => Self::Area(Deserialize::deserialize(from)?),
            Kind::Source => Self::Source(Deserialize::deserialize(from)?),
            Kind::Game => Self::Game(Deserialize::deserialize(from)?),
            Kind::Ruleset => Self::Ruleset(Deserialize::deserialize(from)?),
            Kind::Evidence => Self::Evidence(Deserialize::deserialize(from)?),
            Kind::Reconstruction => Self::Reconstruction(Deserialize::deserialize(from)?),
        })
    }

    pub fn from_json(kind: Kind, json: &str) -> serde_json::Result<Self> {
        Self::read(kind, &mut serde_json::Deserializer::from_str(json))
    }

    pub fn from_value(kind: Kind, json: Value) -> serde_json::Result<Self> {
        Self::read(kind, json)
    }

    /// The fields that have a value.
    pub fn fields(&self) -> Fields {
        let Ok(Value::Object(mut fields)) = serde_json::to_value(self) else {
            unreachable!("every record is a struct of plain data");
        };
        fields.retain(|_, value| match value {
            Value::Null => false,
            Value::Array(items) => !items.is_empty(),
            Value::Object(members) => !members.is_empty(),
            _ => true,
        });
        fields.sort_keys();
        fields
    }

    /// The fields that have a value, without `warnings` and `curated`.
    pub fn values(&self) -> Fields {
        let mut fields = self.fields();
        fields.retain(|name, _| name != WARNINGS && name != CURATED);
        fields
    }

    /// Its JSON, which is the same text for equal records.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.fields()).expect("JSON serialises")
    }

    /// What it is listed and linked under. Evidence has no name of its own.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Area(area) => area.name.as_deref(),
            Self::Source(source) => source.text.as_deref(),
            Self::Game(game) => game.name.as_deref(),
            Self::Ruleset(ruleset) => ruleset.name.as_deref(),
            Self::Evidence(_) => None,
            Self::Reconstruction(rules) => rules.title.as_deref(),
        }
    }

    pub fn is_unpublished_game(&self) -> bool {
        matches!(self, Self::Game(game) if game.public == Some(false))
    }

    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Source(source) => &source.warnings,
            Self::Game(game) => &game.warnings,
            Self::Ruleset(ruleset) => &ruleset.warnings,
            Self::Evidence(evidence) => &evidence.warnings,
            Self::Area(_) | Self::Reconstruction(_) => &[],
        }
    }

    pub fn curated(&self) -> &[String] {
        match self {
            Self::Source(source) => &source.curated,
            Self::Game(game) => &game.curated,
            Self::Evidence(evidence) => &evidence.curated,
            Self::Reconstruction(rules) => &rules.curated,
            Self::Area(_) | Self::Ruleset(_) => &[],
        }
    }

    /// The references that can be made by name.
    pub fn links(&self) -> Vec<&Link> {
        match self {
            Self::Game(game) => game.sources.iter().collect(),
            Self::Ruleset(ruleset) => ruleset.named_game.iter().collect(),
            Self::Evidence(e) => e.game.iter().chain(&e.ruleset).chain(&e.sources).collect(),
            _ => Vec::new(),
        }
    }

    /// Drops the ids of its links that have a name, so that those names are looked up again.
    pub fn unresolve(&mut self) {
        let links: Vec<_> = match self {
            Self::Game(game) => game.sources.iter_mut().collect(),
            Self::Evidence(e) => e.game.iter_mut().chain(&mut e.sources).collect(),
            _ => Vec::new(),
        };
        for link in links {
            if link.name.is_some() {
                link.id = None;
            }
        }
    }

    /// Every record that this one belongs to or cites.
    pub fn targets(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = self
            .links()
            .iter()
            .filter_map(|link| link.id.clone())
            .collect();
        match self {
            Self::Evidence(e) => {
                ids.extend(e.areas.iter().map(|name| Id::from_name(Kind::Area, name)))
            }
            Self::Ruleset(ruleset) => ids.extend(ruleset.game.clone()),
            Self::Reconstruction(rules) => {
                ids.extend(
                    rules
                        .game
                        .iter()
                        .chain(&rules.ruleset)
                        .chain(&rules.describes)
                        .cloned(),
                );
            }
            _ => {}
        }
        ids.sort();
        ids.dedup();
        ids
    }
}
