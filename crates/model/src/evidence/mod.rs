//! One piece of evidence for a game.

mod field;
mod no_board;
mod tags;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Board, DateRange, Id, Link, Location, StatedBoard, Warning, Years, text};

pub use field::{EvidenceField, FieldKind};
pub use no_board::NoBoard;
pub use tags::Tags;

pub const EVIDENCE_TYPES: [&str; 9] = [
    "Rules text",
    "Contemporary rule description",
    "Historical rule description",
    "Artistic depiction",
    "Artifact",
    "Contemporary text",
    "Historical text",
    "Archaeological context",
    "Ethnography",
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Evidence {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub game: Option<Link>,
    pub ruleset: Option<Link>,
    pub date: Option<DateRange>,
    pub location: Option<Location>,
    pub areas: Vec<String>,
    /// A museum's or an excavation's number for the object.
    pub inventory: Option<String>,
    /// The corpus's model-written paraphrase.
    pub summary: Option<String>,
    pub rules: Option<String>,
    pub content: Option<String>,
    /// Only a curator's or a spreadsheet's. See [`Self::shown_board`].
    pub board: Option<StatedBoard>,
    pub translations: Vec<Translation>,
    pub illustrations: Vec<Illustration>,
    pub confidence: Option<i32>,
    pub ages: Vec<String>,
    pub social_statuses: Vec<String>,
    pub genders: Vec<String>,
    pub spaces: Vec<String>,
    pub uncertainty: Vec<String>,
    /// What DLP notes that the record shows about play.
    pub features: Vec<String>,
    pub sources: Vec<Link>,
    /// The pages that are cited of each source. They are kept apart from `sources`, so that
    /// an import, which has no pages, does not displace them. They outrank the pages in `content`,
    /// and an empty text means that none is cited.
    pub source_pages: BTreeMap<Id, String>,
    pub compiler: Option<String>,
    pub added: Option<String>,
    /// The fields that a curator or a spreadsheet has supplied, corrected or emptied.
    pub curated: Vec<String>,
    pub warnings: Vec<Warning>,
}

/// The fields that are one line of text or a list of tags. The index, filters, facets, spreadsheets,
/// forms, pages, exports and the OpenAPI document's parameters all take them from this table.
pub const EVIDENCE_FIELDS: &[EvidenceField] = &[
    EvidenceField {
        name: "inventory",
        title: "Inventory number",
        kind: FieldKind::Line,
        other_headers: &[
            "inventory number",
            "inventory no",
            "museum number",
            "accession number",
            "object number",
        ],
        get: |evidence| evidence.inventory.as_slice(),
        set: |evidence, mut lines| evidence.inventory = lines.pop(),
    },
    EvidenceField {
        name: "ages",
        title: "Ages",
        kind: FieldKind::Tags {
            filter_title: "Age",
            is_caveat: false,
            usual: &["All", "Child", "Adolescent", "Adult", "Elder"],
        },
        other_headers: &["age"],
        get: |evidence| &evidence.ages,
        set: |evidence, tags| evidence.ages = tags,
    },
    EvidenceField {
        name: "social_statuses",
        title: "Social status",
        kind: FieldKind::Tags {
            filter_title: "Social status",
            is_caveat: false,
            usual: &[
                "All",
                "Non-Elite",
                "Elite",
                "Royalty",
                "Nobility",
                "Clergy",
                "Merchant",
                "Craftsperson",
                "Military",
                "Undifferentiated",
            ],
        },
        other_headers: &["social status"],
        get: |evidence| &evidence.social_statuses,
        set: |evidence, tags| evidence.social_statuses = tags,
    },
    EvidenceField {
        name: "genders",
        title: "Genders",
        kind: FieldKind::Tags {
            filter_title: "Gender",
            is_caveat: false,
            usual: &["All", "Female", "Male", "Other"],
        },
        other_headers: &["gender"],
        get: |evidence| &evidence.genders,
        set: |evidence, tags| evidence.genders = tags,
    },
    EvidenceField {
        name: "spaces",
        title: "Spaces",
        kind: FieldKind::Tags {
            filter_title: "Space",
            is_caveat: false,
            usual: &[
                "All",
                "Inside",
                "Outside",
                "Public",
                "Private",
                "Ritual",
                "Monumental",
                "Household",
                "Communal",
                "Administrative",
                "Military",
                "Transitional",
            ],
        },
        other_headers: &["space"],
        get: |evidence| &evidence.spaces,
        set: |evidence, tags| evidence.spaces = tags,
    },
    EvidenceField {
        name: "uncertainty",
        title: "Uncertainty",
        kind: FieldKind::Tags {
            filter_title: "Uncertainty",
            is_caveat: true,
            usual: &[
                "Incomplete",
                "Unknown provenience",
                "Ambiguous pattern",
                "Uncertain date",
                "Graffiti",
                "Written > 100 years after events",
                "Written > 500 years after events",
                "Written about a foreign culture",
                "Translated from another language",
                "Secondary text",
                "Game not named",
                "Unrepresentative depiction",
                "Insufficiently described rules",
                "Board not described",
                "Rules not described",
                "Rules learned second-hand",
                "Suspected copy of earlier work",
                "Suspected forgery",
            ],
        },
        other_headers: &[],
        get: |evidence| &evidence.uncertainty,
        set: |evidence, tags| evidence.uncertainty = tags,
    },
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Translation {
    /// The language that it is translated into, or null if that is not clear.
    pub language: Option<String>,
    pub translator: Option<String>,
    /// The record's own words of credit, as published.
    pub credit: Option<String>,
    /// The passage in its own language, if the record gives it.
    pub original: Option<String>,
    pub text: String,
    /// True if it was recognised in the record's `content`.
    pub derived: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Illustration {
    /// Its caption.
    pub description: String,
    /// The address of the original image, or null if the archive has none. Add `/thumbnail` or
    /// `/upright` for a JPEG.
    pub image: Option<String>,
    /// Its address elsewhere, such as a IIIF manifest or a museum's page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folio: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
    /// The terms of its use, in words or as a licence's address.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rights: Option<String>,
    /// True if it is a note, plate or figure recognised in the record's `content`.
    pub derived: bool,
    /// True if it is a curator's. One that is neither derived nor curated is model-written.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub curated: bool,
}

impl Illustration {
    pub fn image_path(digest: &str) -> String {
        format!("/images/{digest}")
    }

    /// The SHA-256 of its image, with which the image's address ends.
    pub fn digest(&self) -> Option<&str> {
        let last = self.image.as_deref()?.rsplit('/').next();
        last.filter(|last| text::is_digest(last))
    }

    pub fn web_address(&self) -> Option<&str> {
        self.link
            .as_deref()
            .filter(|link| text::is_web_address(link))
    }
}

/// Reads a type of evidence, in any letter case and either spelling of "artifact".
pub fn evidence_type(typed: &str) -> Result<String, String> {
    let wanted = text::name_key(typed).replace("artefact", "artifact");
    let known = EVIDENCE_TYPES
        .iter()
        .find(|known| known.eq_ignore_ascii_case(&wanted));
    known.map(|known| (*known).to_owned()).ok_or_else(|| {
        let typed = text::abridged(typed, 60);
        format!("“{typed}” is not one of {}", EVIDENCE_TYPES.join(", "))
    })
}

impl Evidence {
    /// Its game, unless that is unidentified.
    pub fn game_id(&self) -> Option<&Id> {
        let id = self.game.as_ref()?.id.as_ref();
        id.filter(|id| !id.is_unidentified_game())
    }

    pub fn years(&self) -> Years {
        self.date.as_ref().map(DateRange::years).unwrap_or_default()
    }

    /// The board that was stated, or else the one that its prose gives. That one is never stored,
    /// so a better grammar needs no new revisions.
    pub fn shown_board(&self) -> Option<Board> {
        match &self.board {
            Some(StatedBoard::Given(board)) => Some((**board).clone()),
            Some(StatedBoard::None) => None,
            None => Board::read(self.rules.as_deref(), self.content.as_deref()),
        }
    }

    pub fn warn(&mut self, field: &str, message: impl Into<String>) {
        self.warnings.push(Warning::new(field, message));
    }

    pub fn set_date(&mut self, published: &str) {
        let (date, doubts) = DateRange::read(published);
        self.date = date;
        doubts
            .into_iter()
            .for_each(|doubt| self.warn("date", doubt));
    }

    pub fn set_location(&mut self, published: &str) {
        let (location, doubts) = Location::read(published);
        self.location = Some(location);
        doubts
            .into_iter()
            .for_each(|doubt| self.warn("location", doubt));
    }

    /// Keeps coordinates as text, with a warning and no point.
    pub fn keep_unread_location(&mut self, words: &str, cause: &str) {
        let published = text::one_line(words);
        let message =
            format!("The coordinates “{published}” could not be read, and give no point: {cause}.");
        self.warn("location", message);
        self.location = Some(Location {
            published,
            points: Vec::new(),
        });
    }

    pub fn set_confidence(&mut self, published: &str) {
        self.confidence = published.trim_end_matches('%').parse().ok();
        if !self
            .confidence
            .is_some_and(|percent| (0..=100).contains(&percent))
        {
            self.warn(
                "confidence",
                format!("The confidence “{published}” is not a number from 0 to 100."),
            );
        }
    }
}
