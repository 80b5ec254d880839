//! Generates an action's moves all at once, as a bitboard of sources and a bitboard of targets.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::checks::Check;
use super::filters::BitboardFilter;
use super::patterns::{Batch, Pattern, Targets};
use crate::engine::bitboard::{Bitboard, Block};
use crate::engine::cells::Row;
use crate::engine::evaluate::View;
use crate::program::Place;

/// Finds which of a pattern's moves a position allows.
pub struct BitboardMoveGenerator {
    pub pattern: Pattern,
    /// The pieces or seeds that a source must have on it, from the block of the sources on.
    pub load: Option<Row>,
    /// The conditions that speak of neither end of the move.
    pub precondition: Check,
    pub sources: BitboardFilter,
    pub targets: BitboardFilter,
    pub link: Link,
}

/// How the sources are matched with the targets that pass.
#[repr(u8)]
pub enum Link {
    /// The batch does so by itself.
    Needless,
    /// Each source has one target, so shifting the targets gives the sources. Most actions need
    /// only one pair of shifts.
    Shifts(Vec<[BitShift; 2]>),
}

/// Leads back from targets to the sources that are equally far from theirs, or from one place off
/// the board to all its sources.
#[derive(Clone, Copy, Default)]
pub struct BitShift {
    distance: u32,
    mask: u64,
    /// Multiplies the one bit of a place off the board into all its sources. Otherwise it is 1.
    factor: u64,
}

impl BitboardMoveGenerator {
    /// Whether it gives no move in any position.
    pub fn has_no_moves(&self) -> bool {
        self.sources.allowed.is_empty() || self.precondition.verdict() == Some(false)
    }

    /// Visits its moves, as a batch that may be empty.
    #[inline(always)]
    pub fn each_batch<'a>(
        &'a self,
        view: &View,
        visit: impl FnOnce(Batch<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let cells = &view.position.cells;
        let loaded = self
            .load
            .map_or(Bitboard::ALL, |row| cells.occupied(row, Block::FIRST));
        let mut sources = loaded & self.sources.allowed;
        if sources.is_empty() || !self.precondition.holds(view) {
            return ControlFlow::Continue(());
        }
        let targets = self.targets.apply(view, Bitboard::ALL);
        if let Link::Shifts(shifts) = &self.link {
            let mut leading = 0;
            for pair in shifts {
                for shift in pair {
                    leading |= (targets.0.rotate_right(shift.distance) & shift.mask) * shift.factor;
                }
            }
            sources = sources & Bitboard(leading);
        }
        let sources = self.sources.apply(view, sources);
        visit(Batch {
            pattern: &self.pattern,
            spends: view.facts.spends,
            sources,
            targets: match &self.pattern.targets {
                Targets::Few(routes) => Bitboard(routes.open(sources, targets)),
                _ => targets,
            },
        })
    }
}

impl Link {
    /// For these pairs of a source and its one target.
    pub fn shifts(ends: impl Iterator<Item = (Place, Place)>) -> Self {
        let (mut onto_sites, mut off_board) = (BTreeMap::new(), BTreeMap::new());
        for (source, target) in ends {
            let (groups, distance) = if target.is_site() {
                (
                    &mut onto_sites,
                    target.index().wrapping_sub(source.index()) % Block::SIZE,
                )
            } else {
                (&mut off_board, target.index())
            };
            *groups.entry(distance as u32).or_default() |= Bitboard::of(source).0;
        }
        let onto_sites = onto_sites.into_iter().map(|(distance, mask)| BitShift {
            distance,
            mask,
            factor: 1,
        });
        let off_board = off_board.into_iter().map(|(distance, factor)| BitShift {
            distance,
            mask: 1,
            factor,
        });
        let shifts: Vec<_> = onto_sites.chain(off_board).collect();
        let padded = |some: &[BitShift]| {
            std::array::from_fn(|nth| some.get(nth).copied().unwrap_or_default())
        };
        Self::Shifts(shifts.chunks(2).map(padded).collect())
    }
}
