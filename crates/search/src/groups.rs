//! The matches that share a value of a facet, and the earliest of them.

use super::columns::{Columns, Row};
use super::{Matches, SearchError, schema};
use quinal_model::Id;

#[derive(Clone, Copy, Default)]
pub struct Group {
    pub dated: usize,
    pub undated: usize,
    /// The match whose range begins first, and of several the one whose range ends first.
    pub earliest: Option<Dated>,
    /// The match whose range ends first.
    pub first_certain: Option<Dated>,
}

/// A match, with the ends of its range as they are recorded.
#[derive(Clone, Copy)]
pub struct Dated {
    /// The year that it is sorted by: its earliest, or else its latest.
    pub year: i32,
    /// `i32::MAX` if it has none.
    pub latest: i32,
    row: Row,
}

impl Dated {
    fn of(columns: &Columns, row: Row) -> Option<Self> {
        let year = columns.years.first(row)? as i32;
        let span = schema::unpacked(columns.spans.first(row)?)?;
        // Where an end is inferred, the year is the other one.
        let is_inferred = span.inferred && span.first == Some(year);
        let latest = span.last.filter(|_| !is_inferred).unwrap_or(i32::MAX);
        Some(Self { year, latest, row })
    }

    /// Takes the place of `best` if it comes first by `key`, or ties with it and has the lower id.
    fn contend(self, best: &mut Option<Self>, columns: &Columns, key: fn(Self) -> (i32, i32)) {
        let id = |one: Self| columns.orders.of(one.row);
        let precedes = |other| {
            let by_key = key(self).cmp(&key(other));
            by_key.then_with(|| id(self).cmp(id(other))).is_lt()
        };
        if best.is_none_or(precedes) {
            *best = Some(self);
        }
    }
}

impl Group {
    fn add(&mut self, columns: &Columns, dated: Option<Dated>) {
        let Some(one) = dated else {
            self.undated += 1;
            return;
        };
        self.dated += 1;
        one.contend(&mut self.earliest, columns, |one| (one.year, one.latest));
        if one.latest < i32::MAX {
            let key = |one: Dated| (one.latest, one.year);
            one.contend(&mut self.first_certain, columns, key);
        }
    }
}

impl Matches {
    /// A group for each value of a facet that some match has, and how many matches have none.
    pub fn groups(&self, facet: &str) -> (Vec<(&str, Group)>, usize) {
        let (labels, own) = (&self.columns.facets, self.labels_of(facet));
        let values = labels.all[own.clone()]
            .iter()
            .map(|label| &label[facet.len() + 1..]);
        let mut groups: Vec<_> = values.map(|value| (value, Group::default())).collect();
        let (first, mut ungrouped) = (own.start, 0);
        for one in &self.all {
            let (dated, mut is_grouped) = (Dated::of(&self.columns, one.row), false);
            let places = labels.places.of(one.row).iter().map(|at| *at as usize);
            for at in places.filter(|at| own.contains(at)) {
                groups[at - first].1.add(&self.columns, dated);
                is_grouped = true;
            }
            ungrouped += usize::from(!is_grouped);
        }
        groups.retain(|(_, group)| group.dated + group.undated > 0);
        (groups, ungrouped)
    }

    /// The id of a match that [`Self::groups`] gave.
    pub fn id_of(&self, one: Dated) -> Result<Id, SearchError> {
        self.columns.id(one.row)
    }

    /// Each source that some match lists, with how many do, and how many matches list none.
    pub fn sources(&self) -> (Vec<(&str, usize)>, usize) {
        let column = &self.columns.sources;
        let mut sources: Vec<_> = column.all.iter().map(|id| (id.as_str(), 0)).collect();
        let mut unsourced = 0;
        for one in &self.all {
            let own = column.places.of(one.row);
            unsourced += usize::from(own.is_empty());
            for at in own {
                sources[*at as usize].1 += 1;
            }
        }
        sources.retain(|(_, count)| *count > 0);
        (sources, unsourced)
    }
}
