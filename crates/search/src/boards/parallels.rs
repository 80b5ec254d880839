//! The records that are most like one find.

use super::closeness::Setting;
use super::{BoardIndex, Entry};
use crate::{SearchError, schema};
use quinal_model::{Board, Find, Id, Span};

pub const MOST_PARALLELS: usize = 100;
/// So that one site with many boards does not fill the list.
const MOST_OF_ONE_SPOT: usize = 3;
/// How many distinct boards parallels are taken from.
const MOST_BOARDS: usize = 128;

/// A parallel, as far as the index knows it.
pub struct Neighbour<'a> {
    pub id: Id,
    /// Without its signs and doubts.
    pub board: &'a Board,
    /// `None` for an unidentified find.
    pub game: Option<Id>,
    pub span: Option<Span>,
    /// The first of its modern countries, if it has a find-spot.
    pub country: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(super) struct Scored<'a> {
    pub score: f32,
    pub group: u32,
    pub entry: &'a Entry,
}

impl Scored<'_> {
    pub fn order(&self, other: &Self) -> std::cmp::Ordering {
        other
            .score
            .total_cmp(&self.score)
            .then_with(|| self.entry.rank.cmp(&other.entry.rank))
    }
}

/// Adds a record to the best so far, which are in order.
fn admit<'a>(best: &mut Vec<Scored<'a>>, one: Scored<'a>, count: usize) {
    let at = best.partition_point(|other| other.order(&one).is_lt());
    best.insert(at, one);
    let mut of_its_spot = (0..best.len())
        .filter(|at| one.entry.spot.is_some() && best[*at].entry.spot == one.entry.spot);
    if let Some(surplus) = of_its_spot.nth(MOST_OF_ONE_SPOT) {
        best.remove(surplus);
    }
    best.truncate(count);
}

impl BoardIndex {
    fn nearest_boards(&self, board: &Board) -> Vec<(u32, f32)> {
        let find = Find::of(board.clone());
        let mut alike: Vec<_> = self
            .alike(&find)
            .map(|(at, _, likeness)| (at, likeness.weight))
            .collect();
        let records = |at: u32| self.groups[at as usize].records.len();
        alike.sort_by(|a, b| {
            b.1.total_cmp(&a.1)
                .then_with(|| records(b.0).cmp(&records(a.0)))
        });
        alike.truncate(MOST_BOARDS);
        alike.shrink_to_fit();
        alike
    }

    /// The `count` records most like the record `own`, which `find` describes.
    pub fn parallels(
        &self,
        find: &Find,
        own: &Id,
        count: usize,
    ) -> Result<Vec<Neighbour<'_>>, SearchError> {
        let unlisted;
        let nearest = match self.keys.binary_search(&schema::board_key(&find.board)) {
            Ok(at) => self.groups[at]
                .nearest
                .get_or_init(|| self.nearest_boards(&self.groups[at].board)),
            // It is an earlier revision's, or has yet to be indexed.
            Err(_) => {
                unlisted = self.nearest_boards(&find.board);
                &unlisted
            }
        };
        let (setting, own) = (Setting::of(find), schema::id_order(own));
        let mut best: Vec<Scored> = Vec::with_capacity(count + 1);
        for &(group, weight) in nearest {
            let last = |best: &[Scored]| {
                best.last()
                    .filter(|_| best.len() == count)
                    .map(|last| last.score)
            };
            if last(&best).is_some_and(|score| score > weight) {
                break;
            }
            for entry in &self.groups[group as usize].records {
                let one = Scored {
                    score: weight * setting.closeness(self, entry),
                    group,
                    entry,
                };
                let is_better =
                    best.len() < count || best.last().is_some_and(|last| one.order(last).is_lt());
                if is_better && self.columns.orders.of(entry.row) != own {
                    admit(&mut best, one, count);
                }
            }
        }
        best.iter().map(|one| self.neighbour(one)).collect()
    }

    pub(super) fn neighbour(&self, one: &Scored) -> Result<Neighbour<'_>, SearchError> {
        let (row, facets) = (one.entry.row, &self.columns.facets);
        let mut labels = facets
            .places
            .of(row)
            .iter()
            .map(|at| &facets.all[*at as usize]);
        Ok(Neighbour {
            id: self.columns.id(row)?,
            board: &self.groups[one.group as usize].board,
            game: one.entry.game.and_then(|label| self.game(label)),
            span: self.columns.spans.first(row).and_then(schema::unpacked),
            country: one
                .entry
                .spot
                .and(labels.find_map(|label| label.strip_prefix("country="))),
        })
    }
}
