//! Games and their rulesets.

use serde::{Deserialize, Serialize};

use super::{Id, Link, Location, Warning, Years, text};

/// The name of the entry for finds whose game is not known.
pub const UNIDENTIFIED_GAME: &str = "Unidentified game";

/// Whether this is what people write in place of a game that they do not know.
pub fn means_no_game(name: &str) -> bool {
    let key = text::name_key(name);
    let word = key.strip_suffix(" game").unwrap_or(&key);
    ["unidentified", "unknown", "n/a", "?", "-", "–"].contains(&word)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    pub name: Option<String>,
    pub native_name: Option<String>,
    pub aliases: Vec<String>,
    pub periods: Vec<String>,
    pub regions: Vec<String>,
    pub categories: Vec<String>,
    /// The corpus's model-written paraphrase.
    pub summary: Option<String>,
    pub description: Option<String>,
    /// The main ruleset's text, from a portal page, which prints it without the ruleset's id.
    pub rules: Option<String>,
    pub rules_reference: Option<String>,
    pub main_ruleset: Option<Id>,
    pub origin: Option<String>,
    pub origin_point: Option<Location>,
    pub evidence_range: Option<Years>,
    pub reference: Option<String>,
    pub author: Option<String>,
    pub publisher: Option<String>,
    pub created: Option<String>,
    pub credit: Option<String>,
    /// Whether DLP publishes the game. If it does not, no other field is kept.
    pub public: Option<bool>,
    pub dlp_game: Option<bool>,
    pub proprietary: Option<bool>,
    pub bgg_id: Option<u32>,
    pub see_also: Vec<Id>,
    pub sources: Vec<Link>,
    pub portal_ludeme_file: Option<String>,
    pub portal_evidence_count: Option<u32>,
    pub portal_similar_games: Vec<String>,
    /// Text of a portal page that belongs to none of the other fields.
    pub portal_notes: Option<String>,
    /// The fields that a curator or a spreadsheet has supplied, corrected or emptied.
    pub curated: Vec<String>,
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ruleset {
    pub game: Option<Id>,
    /// The game as a portal page names it. It gives `game`, and stays only if that is provisional.
    pub named_game: Option<Link>,
    pub name: Option<String>,
    pub native_name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// The corpus's model-written paraphrase.
    pub summary: Option<String>,
    /// DLP's own one-line summary.
    pub synopsis: Option<String>,
    pub description: Option<String>,
    pub rules: Option<String>,
    pub reference: Option<String>,
    pub periods: Vec<String>,
    pub regions: Vec<String>,
    pub origin: Option<String>,
    pub origin_point: Option<Location>,
    pub evidence_range: Option<Years>,
    pub author: Option<String>,
    pub publisher: Option<String>,
    pub created: Option<String>,
    pub warnings: Vec<Warning>,
}

impl Game {
    /// Its name, then its native name and its aliases.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.name
            .iter()
            .chain(&self.native_name)
            .chain(&self.aliases)
    }
}
