//! Record ids: DLP's own (`DLP.Evidence.1470`) and the archive's (`Quinal.Games.…`).

use std::fmt;

use serde::{Deserialize, Serialize};

use super::text;

const NAME_KEY_LENGTH: usize = 12;
/// It must not be as long as a name's key, which would make it provisional.
const UNIDENTIFIED_KEY: &str = "unidentified-game";

/// A kind of record. Each may refer only to the kinds before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Area,
    Source,
    Game,
    Ruleset,
    Evidence,
    Reconstruction,
}

impl Kind {
    pub const ALL: [Self; 6] = [
        Self::Area,
        Self::Source,
        Self::Game,
        Self::Ruleset,
        Self::Evidence,
        Self::Reconstruction,
    ];

    /// Its name, its name as a collection, and its part of an id.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Area => ("area", "areas", "Areas"),
            Self::Source => ("source", "sources", "Sources"),
            Self::Game => ("game", "games", "Games"),
            Self::Ruleset => ("ruleset", "rulesets", "GameRulesets"),
            Self::Evidence => ("evidence", "evidence", "Evidence"),
            Self::Reconstruction => ("reconstruction", "reconstructions", "Reconstructions"),
        }
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// Whether a curator can edit records of this kind. The others come only from imports.
    pub fn is_editable(self) -> bool {
        !matches!(self, Self::Area | Self::Ruleset)
    }

    pub fn plural(self) -> &'static str {
        self.words().1
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Id {
    kind: Kind,
    key: Key,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Key {
    Dlp(u32),
    Own(String),
}

impl Id {
    pub fn dlp(kind: Kind, number: u32) -> Self {
        Self {
            kind,
            key: Key::Dlp(number),
        }
    }

    /// The id of something known by name alone. It depends on nothing but the name, so that
    /// every archive gives the same one whatever the order of its imports.
    pub fn from_name(kind: Kind, name: &str) -> Self {
        let digest = text::digest(text::name_key(name).as_bytes());
        Self {
            kind,
            key: Key::Own(digest[..NAME_KEY_LENGTH].to_owned()),
        }
    }

    /// The id of a record that a curator adds. It is random, so that archives can exchange records.
    pub fn added(kind: Kind, random: u64) -> Self {
        Self {
            kind,
            key: Key::Own(format!("c{:010x}", random >> 24)),
        }
    }

    /// The built-in entry to which a find belongs until its game is known.
    pub fn unidentified_game() -> Self {
        Self {
            kind: Kind::Game,
            key: Key::Own(UNIDENTIFIED_KEY.to_owned()),
        }
    }

    pub fn is_unidentified_game(&self) -> bool {
        self.kind == Kind::Game && self.own_key() == Some(UNIDENTIFIED_KEY)
    }

    /// An area by its id or by its name.
    pub fn area(id_or_name: &str) -> Self {
        Self::parse_as(Kind::Area, id_or_name)
            .unwrap_or_else(|| Self::from_name(Kind::Area, id_or_name))
    }

    pub fn reconstruction(slug: &str) -> Self {
        Self {
            kind: Kind::Reconstruction,
            key: Key::Own(slug.to_owned()),
        }
    }

    /// Reads an id in any letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let mut parts = text.trim().splitn(3, '.');
        let (issuer, table, key) = (parts.next()?, parts.next()?, parts.next()?);
        let kind = Kind::ALL
            .into_iter()
            .find(|kind| kind.words().2.eq_ignore_ascii_case(table))?;
        let is_slug =
            !key.is_empty() && key.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
        if issuer.eq_ignore_ascii_case("dlp") {
            return Some(Self::dlp(kind, key.parse().ok()?));
        }
        (is_slug && issuer.eq_ignore_ascii_case("quinal")).then(|| Self {
            kind,
            key: Key::Own(key.to_ascii_lowercase()),
        })
    }

    /// Reads an id of this kind, or DLP's bare number for one.
    pub fn parse_as(kind: Kind, text: &str) -> Option<Self> {
        let bare = text
            .trim()
            .parse()
            .ok()
            .map(|number| Self::dlp(kind, number));
        bare.or_else(|| Self::parse(text).filter(|id| id.kind == kind))
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn dlp_number(&self) -> Option<u32> {
        match self.key {
            Key::Dlp(number) => Some(number),
            Key::Own(_) => None,
        }
    }

    /// The last part of one of the archive's own ids: for a reconstruction, its slug.
    pub fn own_key(&self) -> Option<&str> {
        match &self.key {
            Key::Dlp(_) => None,
            Key::Own(key) => Some(key),
        }
    }

    /// Whether it is a game or a source that is known by name alone, until its DLP id is known.
    pub fn is_provisional(&self) -> bool {
        matches!(self.kind, Kind::Game | Kind::Source)
            && self
                .own_key()
                .is_some_and(|key| key.len() == NAME_KEY_LENGTH)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = self.kind.words().2;
        match &self.key {
            Key::Dlp(number) => write!(f, "DLP.{table}.{number}"),
            Key::Own(key) => write!(f, "Quinal.{table}.{key}"),
        }
    }
}

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text}` is not a record id"))
    }
}

impl Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Id {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        use utoipa::openapi::schema::{ObjectBuilder, Type};

        ObjectBuilder::new()
            .schema_type(Type::String)
            .description(Some(
                "DLP's id where it has one. The archive's own begin `Quinal.`.",
            ))
            .examples(["DLP.Evidence.1470"])
            .into()
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Id {}
