//! The records that have a board, grouped by distinct board. There are far fewer of those than of
//! records, so a question about boards is put once to each.

mod candidates;
mod closeness;
mod parallels;
mod spots;

use std::sync::{Arc, OnceLock};

use tantivy::SegmentReader;

use super::columns::{Columns, Row, RowValues, TextColumn};
use super::schema::{self, BOARD, FIND_SPOT, TRUST};
use super::{RowSet, SearchError};
use quinal_model::{Board, Find, FindSpot, Id, Likeness, Point, is_object};
use spots::{Position, Spots};

pub use candidates::Candidate;
pub use parallels::{MOST_PARALLELS, Neighbour};

/// It is built on first use, once for each searcher.
pub(crate) type LazyBoards = OnceLock<Result<BoardIndex, SearchError>>;

pub struct BoardIndex {
    columns: Arc<Columns>,
    /// Each group's board as the index holds it. They are sorted.
    keys: Vec<String>,
    groups: Vec<Group>,
    spots: Vec<Position>,
}

struct Group {
    board: Board,
    records: Vec<Entry>,
    /// The groups whose boards are most like this one's, the closest first.
    nearest: OnceLock<Vec<(u32, f32)>>,
}

#[derive(Clone, Copy)]
struct Entry {
    row: Row,
    /// Its place in the order of ids, which settles ties however the index was built.
    rank: u32,
    spot: Option<u32>,
    /// Its game, as an index into the facets' labels. An unidentified find has none.
    game: Option<u32>,
    /// The first and last of the years that are known.
    years: Option<[i16; 2]>,
    trust: u8,
    is_object: bool,
}

/// Years as an entry holds them. A missing end is taken to be the other.
fn known_years(first: Option<i32>, last: Option<i32>) -> Option<[i16; 2]> {
    let (first, last) = (first.or(last)?, last.or(first)?);
    Some(
        [first.min(last), first.max(last)]
            .map(|year| year.clamp(i16::MIN.into(), i16::MAX.into()) as i16),
    )
}

impl BoardIndex {
    pub(crate) fn build(
        segments: &[SegmentReader],
        columns: Arc<Columns>,
    ) -> Result<Self, SearchError> {
        let of = |segment: usize| segments[segment].fast_fields();
        let boards = TextColumn::open(segments, BOARD)?;
        let places = RowValues::unpack(
            segments,
            |at| of(at).column_opt::<f64>(FIND_SPOT),
            |_, number| number,
        )?;
        let trust = RowValues::unpack(
            segments,
            |at| of(at).column_opt::<u64>(TRUST),
            |_, trust| trust as u8,
        )?;
        let mut groups = Vec::with_capacity(boards.all.len());
        for key in &boards.all {
            groups.push(Group {
                board: serde_json::from_str(key)?,
                records: Vec::new(),
                nearest: OnceLock::new(),
            });
        }
        let (mut rows, mut first_row) = (Vec::new(), 0);
        for segment in segments {
            let live = segment.doc_ids_alive().map(|doc| first_row + doc);
            rows.extend(live.filter_map(|row| Some((row, boards.places.first(row)?))));
            first_row += segment.max_doc();
        }
        rows.sort_unstable_by(|a, b| columns.orders.of(a.0).cmp(columns.orders.of(b.0)));

        let unidentified = format!("game={}", Id::unidentified_game());
        let labels = columns.facets.all.iter();
        let is_game: Vec<_> = labels
            .map(|label| label.starts_with("game=") && *label != unidentified)
            .collect();
        let are_objects: Vec<_> = columns
            .kinds
            .all
            .iter()
            .map(|kind| is_object(kind))
            .collect();
        let mut spots = Spots::default();
        for (rank, (row, group)) in (0..).zip(rows) {
            let span = columns.spans.first(row).and_then(schema::unpacked);
            let spot = match *places.of(row) {
                [lat, lon, radius_km] => Some(spots.number(FindSpot {
                    centre: Point { lat, lon },
                    radius_km,
                })),
                _ => None,
            };
            let mut labels = columns.facets.places.of(row).iter().copied();
            let kind = columns.kinds.places.first(row);
            groups[group as usize].records.push(Entry {
                row,
                rank,
                spot,
                game: labels.find(|label| is_game[*label as usize]),
                years: span.and_then(|span| match (span.inferred, columns.years.first(row)) {
                    // Only the end that is recorded is evidence.
                    (true, Some(year)) => known_years(Some(year as i32), None),
                    _ => known_years(span.first, span.last),
                }),
                trust: trust.first(row).unwrap_or(100),
                is_object: kind.is_some_and(|kind| are_objects[kind as usize]),
            });
        }
        for group in &mut groups {
            group.records.shrink_to_fit();
        }
        Ok(Self {
            columns,
            keys: boards.all,
            groups,
            spots: spots.positions,
        })
    }

    /// The records whose boards pass a test.
    pub fn rows_where(&self, passes: &dyn Fn(&Board) -> bool) -> RowSet {
        let mut rows = RowSet::default();
        for group in self.groups.iter().filter(|group| passes(&group.board)) {
            group
                .records
                .iter()
                .for_each(|entry| rows.insert(entry.row));
        }
        rows
    }

    /// Each group whose board is at all like the find's.
    fn alike(&self, find: &Find) -> impl Iterator<Item = (u32, &Group, Likeness)> {
        let groups = (0..)
            .zip(&self.groups)
            .filter(|(_, group)| !group.records.is_empty());
        groups.filter_map(move |(at, group)| Some((at, group, Likeness::of(find, &group.board)?)))
    }

    fn game(&self, label: u32) -> Option<Id> {
        Id::parse(self.columns.facets.all[label as usize].strip_prefix("game=")?)
    }
}
