//! The sources of all the evidence that a search finds.

use std::collections::HashMap;

use serde::Serialize;

use super::{Matches, Query};
use crate::base::{Result, Snapshot};
use crate::views::{self, SourceView};
use quinal_model::Id;

pub struct Bibliography {
    /// Each source once, in alphabetical order, with how many of the results list it.
    pub sources: Vec<(Id, usize)>,
    /// How many of the results list no source.
    pub unsourced: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct BibliographyEntry {
    #[serde(flatten)]
    pub source: SourceView,
    /// How many of the results list it.
    pub records: usize,
}

impl Bibliography {
    pub fn of(snapshot: &mut Snapshot, found: &Matches) -> Result<Self> {
        let (counts, unsourced) = found.sources();
        let counts: HashMap<_, _> = counts.into_iter().collect();
        let listed = |(written, id): &(String, Id)| {
            let count = counts.get(written.as_str())?;
            Some((id.clone(), *count))
        };
        let all = snapshot.names()?.sources_in_order();
        Ok(Self {
            sources: all.iter().filter_map(listed).collect(),
            unsourced,
        })
    }

    /// The entries on the page that a query asks for.
    pub fn page(&self, snapshot: &mut Snapshot, query: &Query) -> Result<Vec<BibliographyEntry>> {
        let mut entries = Vec::new();
        for (id, records) in self.sources.iter().skip(query.offset).take(query.limit) {
            entries.push(BibliographyEntry {
                source: views::get(snapshot, id, None)?,
                records: *records,
            });
        }
        Ok(entries)
    }
}
