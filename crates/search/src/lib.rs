//! The full-text index. It is derived from the store, and can be deleted at any time.

mod analysis;
mod boards;
mod breakdown;
mod columns;
mod forms;
mod groups;
mod highlights;
mod index;
mod interpretation;
mod matches;
mod narrowing;
mod negation;
mod prefilter;
mod query;
mod schema;
mod segmentation;
mod small_words;
mod snippet;
mod spelling;
mod statistics;
mod syntax;
mod thesaurus;
mod tokenizer;
mod vocabulary;
mod words;

pub use analysis::stems;
pub use boards::{Candidate, MOST_PARALLELS, Neighbour};
pub use breakdown::Breakdown;
pub use columns::Plot;
pub use groups::Group;
pub use index::{Checkpoint, Index, Searcher};
pub use interpretation::{Closeness, Interpretation};
pub use matches::{Matches, Sort};
pub use narrowing::RowSet;
pub use query::{Period, Query, Region};
pub use schema::{BoardFacts, Document, Text, Whereabouts};
pub use small_words::small_words;
pub use snippet::{Highlighter, Snippet};
pub use thesaurus::Thesaurus;

pub type SearchError = tantivy::TantivyError;
