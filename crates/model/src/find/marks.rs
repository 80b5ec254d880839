//! Compares the marks of two boards. A slab has no right way up, so rectangles are compared in every
//! position, and a fragment at every place on the whole that its edges allow.

use super::Find;
use crate::{Board, Certainty, Feature, MarkPlace, PlacedMark, Size};

/// More marks than this are a decoration, and are not laid over one another.
const MOST_MARKS: usize = 40;

/// A row and a column, counted from 0.
type Square = [u32; 2];

#[derive(Clone, Copy, Debug)]
pub(super) enum Marks {
    Neither,
    OnlyFind,
    OnlyOther,
    /// Both have marks, but they are not given in ways that can be compared.
    Both,
    Compared {
        shared: usize,
        /// The find's that the other lacks, and the other's that the find lacks.
        missing: usize,
        extra: usize,
    },
}

/// A rectangle with its marked sites, which are sorted.
struct Pattern {
    size: Size,
    marked: Vec<Square>,
}

impl Pattern {
    /// `None` unless it has one size, and some marks that can be placed on it.
    fn of(board: &Board) -> Option<Self> {
        let [size @ [rows, columns]] = board.sizes[..] else {
            return None;
        };
        let (bottom, right) = (rows - 1, columns - 1);
        let is_whole = board.certainty == Certainty::Exact;
        let mut marked = Vec::new();
        // Along the first row, back along the second, and so on, as on a Senet board.
        for site in board.marks.iter().filter(|_| is_whole) {
            let (row, along) = ((site - 1) / columns, (site - 1) % columns);
            marked.push([row, if row % 2 == 0 { along } else { right - along }]);
        }
        for mark in &board.placed_marks {
            let along = mark.positions.iter().map(|position| position - 1);
            match (mark.place, mark.row) {
                (MarkPlace::Row, Some(row)) => marked.extend(along.map(|column| [row - 1, column])),
                _ if !is_whole => {}
                (MarkPlace::Lines, _) => {
                    marked.extend(along.flat_map(|line| [[0, line], [bottom, line]]))
                }
                (MarkPlace::Centre, _) => marked.push([rows / 2, columns / 2]),
                (MarkPlace::Corners, _) => {
                    marked.extend([[0, 0], [0, right], [bottom, 0], [bottom, right]])
                }
                (MarkPlace::SideMiddles, _) => {
                    let (row, column) = (rows / 2, columns / 2);
                    marked.extend([[0, column], [bottom, column], [row, 0], [row, right]]);
                }
                _ => {}
            }
        }
        marked.retain(|[row, column]| *row < rows && *column < columns);
        marked.sort_unstable();
        marked.dedup();
        (1..=MOST_MARKS)
            .contains(&marked.len())
            .then_some(Self { size, marked })
    }

    /// One of its eight turns and reflections.
    fn turned(&self, way: u8) -> Self {
        let [rows, columns] = self.size;
        let swap = |[row, column]: Square| {
            if way & 4 == 0 {
                [row, column]
            } else {
                [column, row]
            }
        };
        let turn = |&[row, column]: &Square| {
            swap([
                if way & 1 == 0 { row } else { rows - 1 - row },
                if way & 2 == 0 {
                    column
                } else {
                    columns - 1 - column
                },
            ])
        };
        let mut marked: Vec<_> = self.marked.iter().map(turn).collect();
        marked.sort_unstable();
        Self {
            size: swap(self.size),
            marked,
        }
    }

    /// Where it fits best on `whole`: how many marks then coincide, and how many of the whole's it
    /// covers. `None` if it fits nowhere.
    fn laid_on(&self, whole: &Self, at_edge: [bool; 2]) -> Option<(usize, usize)> {
        let (mut best, [rows, columns]) = (None::<(usize, usize)>, self.size);
        for whole in (0..8).map(|way| whole.turned(way)) {
            let places = |side: usize| {
                let count = (whole.size[side] + 1).saturating_sub(self.size[side]);
                0..if at_edge[side] { count.min(1) } else { count }
            };
            for (top, left) in places(0).flat_map(|top| places(1).map(move |left| (top, left))) {
                let (mut shared, mut covered) = (0, 0);
                for [row, column] in &whole.marked {
                    if (top..top + rows).contains(row) && (left..left + columns).contains(column) {
                        covered += 1;
                        shared += usize::from(
                            self.marked
                                .binary_search(&[row - top, column - left])
                                .is_ok(),
                        );
                    }
                }
                if best
                    .is_none_or(|(most, least)| shared > most || shared == most && covered < least)
                {
                    best = Some((shared, covered));
                }
            }
        }
        best
    }
}

fn is_marked(board: &Board) -> bool {
    !board.marks.is_empty() || !board.placed_marks.is_empty()
}

impl Marks {
    pub(super) fn of(find: &Find, other: &Board) -> Self {
        match (is_marked(&find.board), is_marked(other)) {
            (false, false) => Self::Neither,
            (true, false) => Self::OnlyFind,
            (false, true) => Self::OnlyOther,
            (true, true) => Self::compared(&find.board, find.at_edge, other).unwrap_or(Self::Both),
        }
    }

    fn compared(find: &Board, at_edge: [bool; 2], other: &Board) -> Option<Self> {
        let is_fragment = |board: &Board| board.certainty == Certainty::AtLeast;
        let by_place = || {
            let (own, its) = (Pattern::of(find)?, Pattern::of(other)?);
            if own.size == its.size || is_fragment(find) {
                let (shared, covered) = own.laid_on(&its, at_edge)?;
                Some((shared, own.marked.len(), covered))
            } else if is_fragment(other) {
                let (shared, covered) = its.laid_on(&own, [false; 2])?;
                Some((shared, covered, its.marked.len()))
            } else {
                None
            }
        };
        let by_name = || {
            let is_shared = |site: &&u32| other.marks.contains(site);
            let numbered = find.marks.iter().filter(is_shared).count();
            let placed = find.placed_marks.iter().filter(|mark| {
                let is_same = |its: &PlacedMark| {
                    (its.place, its.row, &its.positions) == (mark.place, mark.row, &mark.positions)
                };
                mark.place != MarkPlace::Unknown && other.placed_marks.iter().any(is_same)
            });
            let shared = numbered + placed.count();
            let [own, its] =
                [find, other].map(|board| board.marks.len() + board.placed_marks.len());
            let are_numbered = !find.marks.is_empty() && !other.marks.is_empty();
            (shared > 0 || are_numbered).then_some((shared, own, its))
        };
        let (shared, own, its) = by_place().or_else(by_name)?;
        let mut extra = its.saturating_sub(shared);
        // They may be on a part of the find that is lost.
        if find.has(Feature::Broken) && !is_fragment(find) && shared == own {
            extra = 0;
        }
        Some(Self::Compared {
            shared,
            missing: own - shared,
            extra,
        })
    }

    pub(super) fn weight(self) -> f32 {
        match self {
            Self::Neither => 1.0,
            Self::OnlyOther => 0.7,
            Self::Both => 0.5,
            Self::OnlyFind => 0.3,
            Self::Compared {
                shared,
                missing,
                extra,
            } => 0.3 + 0.7 * shared as f32 / (shared + missing + extra).max(1) as f32,
        }
    }

    pub(super) fn in_words(self) -> Option<String> {
        let words = match self {
            Self::Neither => return None,
            Self::OnlyFind => "It is not said to have marks.",
            Self::OnlyOther => "It also has marks.",
            Self::Both => "It has marks too.",
            Self::Compared { shared: 0, .. } => "Its marks are on other sites.",
            Self::Compared {
                missing: 0,
                extra: 0,
                ..
            } => "Its marks agree.",
            Self::Compared {
                missing: 0, extra, ..
            } => {
                return Some(format!("It has the same marks, and {extra} more."));
            }
            Self::Compared {
                shared, missing, ..
            } => {
                return Some(format!(
                    "It has {shared} of the {} marks.",
                    shared + missing
                ));
            }
        };
        Some(words.to_owned())
    }
}
