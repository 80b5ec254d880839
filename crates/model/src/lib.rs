//! What the archive holds, and how the accounts of one record combine. No I/O.

mod authors;
mod bibliography;
mod board;
mod category;
mod citation;
mod coordinates;
mod countries;
mod date;
mod dating;
mod evidence;
mod find;
mod game;
mod gazetteer;
mod geometry;
mod id;
mod link;
mod merge;
mod names;
mod origin;
mod period;
mod place;
mod prose;
mod record;
mod shape;
mod sizes;
pub mod text;
mod title;
mod warning;

pub use authors::Author;
pub use bibliography::{Form, Parts};
pub use board::{
    Board, BoardShape, Certainty, Count, Feature, MarkPlace, Match, PlacedMark, Sites, Size,
    StatedBoard, TypedBoard, number_list, parse_marks, parse_size,
};
pub use category::{categories, category_called, with_parent_categories};
pub use citation::{Citation, CiteKey, citations, cited_pages, page_ranges};
pub use coordinates::Axis;
pub use countries::{
    CONTINENTS, Country, ModernPlace, continent_called, countries, country_called, country_names,
};
pub use date::{DateNotation, DateRange, Span, Years, parse_period};
pub use evidence::{
    EVIDENCE_FIELDS, EVIDENCE_TYPES, Evidence, EvidenceField, FieldKind, Illustration, NoBoard,
    Tags, Translation, evidence_type,
};
pub use find::{
    Agreement, Cell, EDGES, Find, FindSpot, Likeness, Slab, doubts_its_game, is_object,
    lacks_provenience, with_plain_sizes,
};
pub use game::{Game, Ruleset, UNIDENTIFIED_GAME, means_no_game};
pub use gazetteer::{Gazetteer, Place, name_words};
pub use geometry::{Bounds, unwrapped};
pub use id::{Id, Kind};
pub use link::Link;
pub use merge::{Amendment, Claim, Merged, merge};
pub use names::{Fit, Names};
pub use origin::{Origin, OriginKind};
pub use period::NamedPeriod;
pub use place::{Area, Location, Outline, Point, Polygon};
pub use prose::recognise_in_content;
pub use record::{Fields, Record, Source, StoredRules};
pub use shape::Shape;
pub use warning::Warning;
