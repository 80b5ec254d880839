//! A reconstruction, as an evidence record links to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{OptionValue, Relation};
use crate::base::{CatalogEntry, Playable};
use crate::games::{self, Fit};
use quinal_model::{Board, Id};

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RelatedReconstruction {
    pub slug: String,
    pub relation: Relation,
    /// The options under which it shows this record's position, or comes nearest to its board.
    /// Empty for the defaults.
    pub options: BTreeMap<String, OptionValue>,
    /// True if the game is then played on a board that agrees with all that the record says of its
    /// own, and false if the two differ. Null if the record gives no board, or there is a `fault`.
    pub fits: Option<bool>,
    /// Present only if `fits` is false, and says how the boards differ.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<String>,
    /// Who put its rules forward, if they are a modern proposal that the record does not attest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposed_by: Option<String>,
    /// Present only if its rule file cannot be read, and says why. `proposed_by` is then unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub fit: Option<(Arc<Playable>, Fit)>,
}

impl RelatedReconstruction {
    pub(super) fn new(
        record: &Id,
        board: Option<&Board>,
        relation: Relation,
        entry: &CatalogEntry,
    ) -> Self {
        let mut related = Self {
            slug: entry.slug().to_owned(),
            title: entry.stored.title.clone().unwrap_or_default(),
            relation,
            options: BTreeMap::new(),
            fits: None,
            differences: Vec::new(),
            proposed_by: None,
            fault: None,
            fit: None,
        };
        let playable = match entry.parsed() {
            Ok(playable) => playable,
            Err(fault) => {
                related.fault = Some(fault.to_string());
                return related;
            }
        };
        related.proposed_by.clone_from(&playable.source.proposer);
        let mut options = playable.options_for(record);
        if let Some(board) = board
            && let Some(fit) = games::fit(playable, record, relation, board)
        {
            options.clone_from(&fit.options);
            related.fits = Some(fit.holds());
            related.differences = fit.differences(board);
            related.fit = Some((playable.clone(), fit));
        }
        for (name, value) in options {
            related.options.insert(name, OptionValue::new(&value));
        }
        related
    }
}
