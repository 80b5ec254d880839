//! Narrows the matches of one search by those of others, which the same searcher made.

use super::Matches;
use super::columns::Row;
use super::schema;

/// Whether any of some searches has found each row of the index.
#[derive(Default)]
pub struct RowSet(Vec<bool>);

impl RowSet {
    pub(super) fn insert(&mut self, row: Row) {
        if self.0.len() <= row as usize {
            self.0.resize(row as usize + 1, false);
        }
        self.0[row as usize] = true;
    }

    pub(super) fn has(&self, row: Row) -> bool {
        self.0.get(row as usize) == Some(&true)
    }

    pub fn add(&mut self, matches: &Matches) {
        // Matches are in the order of the index.
        let rows = matches.all.last().map_or(0, |last| last.row as usize + 1);
        self.0.resize(self.0.len().max(rows), false);
        for one in &matches.all {
            self.0[one.row as usize] = true;
        }
    }
}

impl Matches {
    /// Keeps the matches that are among the rows or, if `is_wanted` is false, those that are not.
    /// `undated` then counts those that are kept and have no date.
    pub fn retain(&mut self, rows: &RowSet, is_wanted: bool) {
        self.all.retain(|one| rows.has(one.row) == is_wanted);
        let spans = self.all.iter().map(|one| self.columns.spans.first(one.row));
        self.undated = spans
            .filter(|span| span.map(schema::unpacked) == Some(None))
            .count();
    }
}
