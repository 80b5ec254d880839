//! Reconstructions: finding, checking, playing and comparing them.

mod arm;
mod attested;
mod citations;
mod comparison;
mod coverage;
mod drafts;
mod edits;
mod experiment;
mod finder;
mod finding;
mod fit;
mod intervals;
mod lineup;
mod locator;
mod lookup;
mod passages;
mod sentences;
mod similarity;
mod stems;

pub use crate::base::{Playable, Prepared};
pub use arm::{Arm, ReadyArm, ready_arm};
pub use attested::LeftOut;
pub use citations::check_citations;
pub use comparison::{Comparison, Results, Share};
pub use coverage::{Coverage, LeftRecord, coverage};
pub use drafts::{DRAFT, check_draft, draft, rule_files};
pub use edits::edited_clauses;
pub use experiment::{Experiment, MAX_TURNS, Study};
pub use finder::{ERAS, Provenance, Wanted, WantedPeriod, provenance};
pub use fit::Fit;
pub(crate) use fit::fit;
pub use intervals::Interval;
pub use lineup::{Lineup, Sweep};
pub use locator::locate;
pub(crate) use lookup::entry;
pub use lookup::{
    every_version, example_slug, playable, playable_with_hash, playables, playables_of, rule_text,
};
pub use passages::{CitedText, Passage, PassageClause, TextField, cited_texts};
pub use similarity::{Difference, Similar, differences, similar, with_concept};
