//! The order in which a statement lists some places, which decides the order of moves.

use std::ops::ControlFlow;

use super::bits::nth_bit;
use crate::engine::bitboard::{Bitboard, Block};
use crate::program::Place;

/// A list of distinct places of one block, held as bitboards.
#[derive(Clone, Debug)]
pub struct Order {
    pub block: Block,
    pub all: Bitboard,
    runs: Box<[Run]>,
}

/// Places that are listed one after another with their numbers all rising or all falling.
#[derive(Clone, Copy, Debug)]
struct Run {
    places: Bitboard,
    falls: bool,
}

impl Order {
    pub fn new(block: Block, places: &[Place]) -> Self {
        let (mut runs, mut rest) = (Vec::new(), places);
        while !rest.is_empty() {
            let falls = rest.get(1).is_some_and(|second| *second < rest[0]);
            let goes_on = |pair: &&[Place]| (pair[1] < pair[0]) == falls;
            let (run, later) = rest.split_at(1 + rest.windows(2).take_while(goes_on).count());
            runs.push(Run {
                places: run.iter().copied().collect(),
                falls,
            });
            rest = later;
        }
        Self {
            block,
            all: places.iter().copied().collect(),
            runs: runs.into(),
        }
    }

    /// A list of distinct places, cut wherever it passes from one block to another.
    pub fn by_block(places: &[Place]) -> impl Iterator<Item = Self> {
        let parts = places.chunk_by(|a, b| Block::of(*a) == Block::of(*b));
        parts.map(|part| Self::new(Block::of(part[0]), part))
    }

    /// Visits those of its places that are `among` these.
    #[inline]
    pub fn try_each<B>(
        &self,
        among: Bitboard,
        mut visit: impl FnMut(Place) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for run in &self.runs {
            let mut left = run.places & among;
            while let Some(place) = run.first(left, self.block) {
                left = left & !Bitboard::of(place);
                visit(place)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The `nth` of its places that are `among` these. There must be so many.
    #[inline(always)]
    pub fn nth(&self, among: Bitboard, mut nth: usize) -> Place {
        if let [Run { falls: false, .. }] = self.runs[..] {
            return self.block.place(nth_bit((self.all & among).0, nth));
        }
        for run in &self.runs {
            let found = run.places & among;
            let count = found.count();
            if nth < count {
                let from_lowest = if run.falls { count - 1 - nth } else { nth };
                return self.block.place(nth_bit(found.0, from_lowest));
            }
            nth -= count;
        }
        unreachable!("there are too few places")
    }

    /// Its places up to the first that is not `among` these.
    #[inline]
    pub fn prefix(&self, among: Bitboard) -> Bitboard {
        let mut taken = Bitboard::NONE;
        for run in &self.runs {
            let Bitboard(failing) = run.places & !among;
            if failing != 0 {
                let before = if run.falls {
                    !(u64::MAX >> failing.leading_zeros())
                } else {
                    (1 << failing.trailing_zeros()) - 1
                };
                return taken | (run.places & Bitboard(before));
            }
            taken = taken | run.places;
        }
        taken
    }
}

impl Run {
    #[inline]
    fn first(&self, places: Bitboard, block: Block) -> Option<Place> {
        if self.falls {
            places.highest(block)
        } else {
            places.places(block).next()
        }
    }
}
