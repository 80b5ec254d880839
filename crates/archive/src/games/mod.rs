//! Reconstructions: finding, checking, playing and comparing them.

mod arm;
mod attested;
mod citations;
mod comparison;
mod coverage;
mod drafts;
mod experiment;
mod finding;
mod fit;
mod intervals;
mod lineup;
mod lookup;
mod passages;
mod similarity;

pub use crate::base::{Playable, Prepared};
pub use arm::{Arm, ReadyArm, ready_arm};
pub use attested::LeftOut;
pub use citations::check_citations;
pub use comparison::{Comparison, Results, Share};
pub use coverage::{Coverage, LeftRecord, coverage};
pub use drafts::{DRAFT, check_draft, draft, rule_files};
pub use experiment::{Experiment, MAX_TURNS, Study};
pub use fit::Fit;
pub(crate) use fit::fit;
pub use intervals::Interval;
pub use lineup::{Lineup, Sweep};
pub(crate) use lookup::entry;
pub use lookup::{example_slug, playable, playable_with_hash, playables, playables_of, rule_text};
pub use passages::{CitedText, Passage, TextField, cited_texts, cited_texts_of};
pub use similarity::{Difference, Similar, differences, similar, with_concept};
