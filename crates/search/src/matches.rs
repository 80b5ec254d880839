//! All that a query has found: its pages, its facets and its dates.

use std::cmp::Ordering;
use std::sync::Arc;

use tantivy::Score;

use super::columns::{Columns, Row, TextColumn};
use super::{Closeness, Highlighter, Interpretation, Plot, SearchError, schema};
use quinal_model::{Id, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sort {
    #[default]
    Relevance,
    Id,
    IdDescending,
    Name,
    NameDescending,
    Type,
    TypeDescending,
    Place,
    PlaceDescending,
    Oldest,
    Newest,
}

#[derive(Clone, Copy)]
pub(super) struct Match {
    pub row: Row,
    pub score: Score,
    pub closeness: Closeness,
}

type Ranked = ((i64, u64), Match);

pub struct Matches {
    pub(super) columns: Arc<Columns>,
    pub(super) all: Vec<Match>,
    pub(super) sort: Sort,
    /// How many matches have no date or, if a period is asked for, were left out for that reason.
    pub undated: usize,
    pub interpretation: Interpretation,
    pub highlighter: Highlighter,
}

/// The dates of all the matches, packed and in order.
pub struct Spans(Vec<u64>);

impl Spans {
    /// Each distinct span, the earliest first, with how many matches have it.
    pub fn counted(&self) -> impl Iterator<Item = (Span, u64)> {
        let runs = self.0.chunk_by(|a, b| a == b);
        runs.filter_map(|same| Some((schema::unpacked(same[0])?, same.len() as u64)))
    }
}

/// A match's sort key, with the beginning of its id.
fn rank(columns: &Columns, sort: Sort, one: &Match) -> (i64, u64) {
    // A record that has no value comes last, in either direction.
    let by_text = |column: &TextColumn, sign: i64| {
        let place = column.places.first(one.row);
        place.map_or(i64::MAX, |place| sign * i64::from(place))
    };
    let order = columns.orders.first(one.row).unwrap_or_default();
    let key = match sort {
        // The bits of scores, which are never negative, sort as they do. The last few depend on the
        // order in which a segment added the parts up.
        Sort::Relevance => (one.closeness as i64) << 32 | i64::from(!one.score.to_bits() >> 8),
        Sort::Id => 0,
        Sort::IdDescending => -(order as i64),
        Sort::Name => by_text(&columns.names, 1),
        Sort::NameDescending => by_text(&columns.names, -1),
        Sort::Type => by_text(&columns.kinds, 1),
        Sort::TypeDescending => by_text(&columns.kinds, -1),
        Sort::Place => by_text(&columns.place_names, 1),
        Sort::PlaceDescending => by_text(&columns.place_names, -1),
        Sort::Oldest => columns.years.first(one.row).unwrap_or(i64::MAX),
        Sort::Newest => columns.years.first(one.row).map_or(i64::MAX, |year| -year),
    };
    (key, order)
}

/// Ties go by the whole id, so that paging is the same however the index was built.
fn compare(columns: &Columns, sort: Sort, a: &Ranked, b: &Ranked) -> Ordering {
    let id = |(_, one): &Ranked| columns.orders.of(one.row);
    a.0.cmp(&b.0).then_with(|| match sort {
        Sort::IdDescending => id(b).cmp(id(a)),
        _ => id(a).cmp(id(b)),
    })
}

impl Matches {
    fn ranked(&self) -> Vec<Ranked> {
        let all = self.all.iter();
        all.map(|one| (rank(&self.columns, self.sort, one), *one))
            .collect()
    }

    pub fn total(&self) -> usize {
        self.all.len()
    }

    /// The ids on one page, each with how it matches. No page costs more than the first.
    pub fn page(&self, offset: usize, limit: usize) -> Result<Vec<(Id, Closeness)>, SearchError> {
        if offset >= self.all.len() {
            return Ok(Vec::new());
        }
        let order = |a: &Ranked, b: &Ranked| compare(&self.columns, self.sort, a, b);
        let mut ranks = self.ranked();
        ranks.select_nth_unstable_by(offset, order);
        let mut page = &mut ranks[offset..];
        if limit < page.len() {
            page = page.select_nth_unstable_by(limit, order).0;
        }
        page.sort_unstable_by(order);
        let page = page.iter().map(|(_, one)| one);
        page.map(|one| Ok((self.columns.id(one.row)?, one.closeness)))
            .collect()
    }

    /// All the ids in order. Each is read only when it is asked for.
    pub fn into_ids(self) -> impl Iterator<Item = Result<Id, SearchError>> + Send + use<> {
        let mut ranks = self.ranked();
        ranks.sort_unstable_by(|a, b| compare(&self.columns, self.sort, a, b));
        let rows: Vec<_> = ranks.iter().map(|(_, one)| one.row).collect();
        let columns = self.columns;
        rows.into_iter().map(move |row| columns.id(row))
    }

    /// Each filter and value that any match has, in order, with how many have it.
    pub fn facets(&self) -> impl Iterator<Item = (&str, &str, u64)> {
        let labels = &self.columns.facets;
        let mut counts = vec![0_u32; labels.all.len()];
        for one in &self.all {
            for at in labels.places.of(one.row) {
                counts[*at as usize] += 1;
            }
        }
        let had = labels
            .all
            .iter()
            .zip(counts)
            .filter(|(_, count)| *count > 0);
        had.filter_map(|(pair, count)| {
            let (filter, value) = pair.split_once('=')?;
            Some((filter, value, count.into()))
        })
    }

    pub fn spans(&self) -> Spans {
        let mut packed = Vec::with_capacity(self.all.len());
        packed.extend(
            self.all
                .iter()
                .filter_map(|one| self.columns.spans.first(one.row)),
        );
        packed.sort_unstable();
        Spans(packed)
    }

    pub fn plots(&self) -> impl Iterator<Item = Plot<'_>> {
        self.all.iter().map(|one| Plot {
            columns: &self.columns,
            row: one.row,
        })
    }

    /// Every area of the index, with how many matches are placed in it.
    pub fn areas(&self) -> Vec<(&str, u64)> {
        let names = self.columns.areas.all.iter();
        let mut areas: Vec<_> = names.map(|name| (name.as_str(), 0)).collect();
        for at in self.plots().flat_map(Plot::areas) {
            areas[at].1 += 1;
        }
        areas
    }
}
