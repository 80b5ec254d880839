//! Searching and listing records, and keeping the index in step with the database.

mod attestations;
mod bibliography;
mod boards;
mod citing;
mod documents;
mod filters;
mod find;
mod full_text;
mod game_names;
pub(crate) mod indexing;
mod matching;
mod named;
mod outdated;
mod places;
mod question;
mod values;

pub use attestations::{Attestation, Attestations, Grouping, attestations};
pub use bibliography::{Bibliography, BibliographyEntry};
pub use boards::{
    CandidateGame, Identification, Inquiry, Parallel, Parallels, Thumbnail, identify, parallels,
    shape_called, shape_title, thumbnails,
};
pub use citing::citing;
pub use filters::{Filter, FilterValues, Scope};
pub use find::{Facet, Found, Item, find, value_label};
pub use full_text::{WordsByStem, full_text, small_words};
pub use game_names::{Suggestion, game_called, namesake_games, namesakes, suggestions};
pub use matching::{Criteria, matches};
pub use named::{Meanings, PeriodUse, meanings};
pub use places::Where;
pub use question::{Reading, readings};
pub use quinal_search::{Breakdown, Matches, Period, Plot, Query, SearchError, Snippet, Sort};
