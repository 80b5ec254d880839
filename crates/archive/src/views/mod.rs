//! Records as readers get them, with their links followed. The API sends these as JSON and the
//! pages are drawn from them. Comments on their fields become the OpenAPI document's text.

mod changes;
mod citing;
pub(crate) mod derived;
mod evidence;
mod game;
mod history;
mod hit;
mod reconstruction;
mod related;
mod report;
mod source;
mod wording;

pub use crate::base::{Named, Relation};

pub use changes::{Change, Changes, changes, summary, summary_between};
pub use citing::Citing;
pub use evidence::{CitationView, EvidenceView};
pub use game::{GameView, RulesetView};
pub use history::{History, history, revisions};
pub use hit::{Hit, PlainHit};
pub use quinal_table::{ClauseView, OptionValue, OptionView};
pub use reconstruction::{
    ReconstructionLink, ReconstructionView, reconstruction, reconstruction_alone,
};
pub use related::RelatedReconstruction;
pub use report::{Counts, ImportReport};
pub use source::{AreaView, SourceView};
pub use wording::{field_title, plain};

use crate::base::{ArchiveError, Result, Snapshot};
use quinal_model::{Id, Warning};
pub use quinal_store::Stored;

/// A form in which a stored record is shown.
pub trait View: Sized {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self>;
}

/// The record as it stands, or as it stood at `revision`.
pub fn get<V: View>(snapshot: &mut Snapshot, id: &Id, revision: Option<i32>) -> Result<V> {
    let (_, view) = get_numbered(snapshot, id, revision)?;
    Ok(view)
}

/// Like [`get`], with the number of the revision.
pub fn get_numbered<V: View>(
    snapshot: &mut Snapshot,
    id: &Id,
    revision: Option<i32>,
) -> Result<(i32, V)> {
    let stored = snapshot.stored(id, revision)?;
    Ok((stored.revision, V::of(snapshot, &stored)?))
}

fn wrong_kind(id: &Id) -> ArchiveError {
    ArchiveError::NotFound(format!("{id} is another kind of record"))
}

fn messages(warnings: Vec<Warning>) -> Vec<String> {
    warnings
        .into_iter()
        .map(|warning| warning.message)
        .collect()
}
