//! The lists that can be searched, and the filters of each.

use std::sync::LazyLock;

use super::shape_called;
use quinal_model::{
    BoardShape, CONTINENTS, EVIDENCE_FIELDS, EVIDENCE_TYPES, FieldKind, Kind, categories,
    category_called, continent_called, country_called, country_names,
};
use quinal_rules::CONCEPTS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everything,
    Only(Kind),
}

pub struct Filter {
    pub name: &'static str,
    pub title: &'static str,
    pub values: FilterValues,
    /// Whether results are counted by it.
    pub is_facet: bool,
}

/// What a filter accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FilterValues {
    Ids(Kind),
    /// A fixed list. Any other value is accepted only if some record has it.
    Known(&'static [&'static str]),
    Flag,
    Tags,
    /// A board's rows and columns.
    Size,
    /// The numbers of some sites.
    Sites,
}

const fn facet(name: &'static str, title: &'static str, values: FilterValues) -> Filter {
    Filter {
        name,
        title,
        values,
        is_facet: true,
    }
}

const fn link(name: &'static str, title: &'static str, kind: Kind) -> Filter {
    Filter {
        name,
        title,
        values: FilterValues::Ids(kind),
        is_facet: false,
    }
}

const PERIODS: [&str; 3] = ["Ancient", "Medieval", "Modern"];
const RULESET_TYPES: [&str; 6] = [
    "Described",
    "Observed",
    "Scholarly",
    "Suggested",
    "Reconstructed",
    "Incomplete",
];

const PLAYABLE: Filter = facet("playable", "Playable", FilterValues::Flag);

const EVERYTHING: [Filter; 1] = [facet(
    "kind",
    "Kind",
    FilterValues::Known(&["evidence", "game", "reconstruction", "ruleset", "source"]),
)];
static EVIDENCE: LazyLock<Vec<Filter>> = LazyLock::new(|| {
    let mut filters = vec![
        facet("type", "Type", FilterValues::Known(&EVIDENCE_TYPES)),
        facet("game", "Game", FilterValues::Ids(Kind::Game)),
        CATEGORY,
        facet("continent", "Continent", FilterValues::Tags),
        facet("country", "Modern country", FilterValues::Tags),
        facet("shape", "Shape of board", FilterValues::Tags),
        Filter {
            name: "board",
            title: "Size of board",
            values: FilterValues::Size,
            is_facet: false,
        },
        Filter {
            name: "marks",
            title: "Marked sites",
            values: FilterValues::Sites,
            is_facet: false,
        },
        facet("board_description", "Board", FilterValues::Tags),
        PLAYABLE,
        facet("dated", "Dated", FilterValues::Flag),
        facet(
            "has",
            "Has",
            FilterValues::Known(&[
                "board",
                "translation",
                "illustration",
                "image",
                "uncertainty",
                "warning",
                "curation",
            ]),
        ),
        Filter {
            name: "named_area",
            title: "Recorded as in",
            values: FilterValues::Tags,
            is_facet: false,
        },
    ];
    for field in EVIDENCE_FIELDS {
        if let FieldKind::Tags { filter_title, .. } = field.kind {
            filters.push(facet(field.name, filter_title, FilterValues::Tags));
        }
    }
    filters.push(CONCEPT);
    filters.push(link("source", "Source", Kind::Source));
    filters.push(link("ruleset", "Ruleset", Kind::Ruleset));
    filters
});
const CATEGORY: Filter = facet("category", "Category", FilterValues::Tags);
const CONCEPT: Filter = facet("concept", "Concept in its rules", FilterValues::Tags);
const GAMES: [Filter; 6] = [
    facet("period", "Period", FilterValues::Tags),
    facet("region", "Region", FilterValues::Tags),
    CATEGORY,
    PLAYABLE,
    CONCEPT,
    link("source", "Source", Kind::Source),
];
const RULESETS: [Filter; 3] = [
    facet("type", "Type", FilterValues::Tags),
    PLAYABLE,
    link("game", "Game", Kind::Game),
];

const RECONSTRUCTIONS: [Filter; 2] = [CONCEPT, link("game", "Game", Kind::Game)];

impl Filter {
    /// The name that the index has for a value that goes by several.
    pub fn usual_name(&self, value: &str) -> Option<&'static str> {
        match self.name {
            "category" => category_called(value),
            "continent" => continent_called(value),
            "shape" => shape_called(value).ok().map(BoardShape::name),
            "country" => country_called(value),
            _ => None,
        }
    }

    /// The values that it accepts even if no record has them yet.
    pub(super) fn usual_values(&self) -> Vec<&'static str> {
        let field = EVIDENCE_FIELDS.iter().find(|field| field.name == self.name);
        match (self.values, field.map(|field| field.kind), self.name) {
            (FilterValues::Known(known), ..) => known.to_vec(),
            (FilterValues::Flag, ..) => vec!["true", "false"],
            (_, Some(FieldKind::Tags { usual, .. }), _) => usual.to_vec(),
            (.., "concept") => CONCEPTS.iter().map(|concept| concept.name).collect(),
            (.., "category") => categories().collect(),
            (.., "shape") => BoardShape::ALL.map(BoardShape::name).to_vec(),
            (.., "continent") => CONTINENTS.to_vec(),
            (.., "country") => country_names().collect(),
            (.., "period") => PERIODS.to_vec(),
            (.., "type") => RULESET_TYPES.to_vec(),
            _ => Vec::new(),
        }
    }
}

impl Scope {
    pub fn filters(self) -> &'static [Filter] {
        match self {
            Self::Everything => &EVERYTHING,
            Self::Only(Kind::Evidence) => &EVIDENCE,
            Self::Only(Kind::Game) => &GAMES,
            Self::Only(Kind::Ruleset) => &RULESETS,
            Self::Only(Kind::Reconstruction) => &RECONSTRUCTIONS,
            Self::Only(_) => &[],
        }
    }

    /// The names of the kinds of record that it covers.
    pub(super) fn kinds(self) -> Vec<String> {
        let within = |kind: &Kind| {
            self == Self::Only(*kind) || (self == Self::Everything && *kind != Kind::Area)
        };
        Kind::ALL
            .into_iter()
            .filter(within)
            .map(|kind| kind.name().to_owned())
            .collect()
    }
}
