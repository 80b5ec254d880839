//! Finds all that meets some criteria.

use super::indexing::searcher;
use super::named::{PeriodUse, resolve_periods};
use super::places::{self, Where};
use super::values::check_values;
use super::{Matches, Query, Scope};
use crate::base::{ArchiveError, Result, Snapshot};
use quinal_search::{RowSet, Searcher};

#[derive(Clone, Debug)]
pub struct Criteria {
    pub scope: Scope,
    pub query: Query,
    /// Named periods. Their years narrow the query's period, if it has one.
    pub periods: Vec<(PeriodUse, String)>,
    pub places: Vec<Where>,
    /// Whatever one of these finds is left out.
    pub without: Vec<Criteria>,
}

impl Criteria {
    pub fn new(scope: Scope, query: Query) -> Self {
        Self {
            scope,
            query,
            periods: Vec::new(),
            places: Vec::new(),
            without: Vec::new(),
        }
    }
}

/// The whole result, whatever page the criteria ask for.
pub fn matches(snapshot: &mut Snapshot, criteria: &Criteria) -> Result<Matches> {
    let mut searcher = searcher(snapshot)?;
    searcher.thesaurus = snapshot.archive.thesaurus()?;
    matches_in(snapshot, &searcher, criteria)
}

pub(super) fn matches_in(
    snapshot: &mut Snapshot,
    searcher: &Searcher,
    criteria: &Criteria,
) -> Result<Matches> {
    for (name, values) in &criteria.query.filters {
        let mut filters = criteria.scope.filters().iter();
        if let Some(filter) = filters.find(|filter| filter.name == *name) {
            check_values(snapshot, searcher, criteria.scope, filter, values)?;
        }
    }
    let mut query = criteria.query.clone();
    query.filters.push(("kind", criteria.scope.kinds()));

    let (years, places) = resolve_periods(snapshot, criteria)?;
    query.period = years;
    let mut narrowing = places::narrowing(snapshot, searcher, &places)?;
    let of_boards = super::boards::filters::take(searcher, &mut query)?;
    narrowing.rows.extend(of_boards.map(|rows| (rows, true)));
    if !criteria.without.is_empty() {
        let mut excluded = RowSet::default();
        for exclusion in &criteria.without {
            quinal_budget::check()?;
            let found = matches_in(snapshot, searcher, exclusion);
            excluded.add(&found.map_err(ArchiveError::in_exclusion)?);
        }
        narrowing.rows.push((excluded, false));
    }
    let search = |query: &Query| -> Result<_> {
        let mut matches = searcher.search(query, &narrowing.regions)?;
        for (rows, is_wanted) in &narrowing.rows {
            matches.retain(rows, *is_wanted);
        }
        Ok(matches)
    };
    let mut matches = search(&query)?;
    // A period has dropped the undated records before the rows could be compared with them.
    if query.period.take().is_some() && !narrowing.rows.is_empty() {
        query.filters.push(("dated", vec![false.to_string()]));
        matches.undated = search(&query)?.undated;
    }
    Ok(matches)
}
