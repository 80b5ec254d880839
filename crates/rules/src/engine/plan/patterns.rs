//! The moves that a generator could give, in order, and the batch of them that a position allows.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::bits::nth_bit;
use super::courses::{Courses, steps};
use super::foresight::Foresight;
use super::order::Order;
use super::routes::Routes;
use crate::engine::bitboard::{Bitboard, Block};
use crate::engine::{Move, Shift};
use crate::program::Place;
use crate::setup::Value;

/// Moves of one action for one number, from places of one block. Unless they follow courses, they
/// lead to places of one block.
#[derive(Debug)]
pub struct Pattern {
    /// What its moves have in common: any one of them.
    pub model: Move,
    pub sources: Order,
    pub targets: Targets,
    pub target_block: Block,
    /// Where there is one source, and it matters what the moves leave.
    pub foresight: Option<Arc<Foresight>>,
    /// The sources whose move, once legal, stays so all through the throw while a piece is there.
    pub lasting: Bitboard,
}

#[derive(Debug)]
#[repr(u8)]
pub enum Targets {
    One(BySource<Place>),
    Several(BySource<Order>),
    /// Several from each source, but no more than 64 moves in all. A batch has a bit for each of
    /// these in place of each target.
    Few(Routes),
    /// From one source, to any blocks. A batch has a bit for each step in place of each target.
    Courses(Courses),
}

/// An entry for each place from the lowest source to the highest.
#[derive(Debug)]
pub struct BySource<T> {
    lowest: usize,
    entries: Vec<T>,
}

/// Those of a pattern's moves that go from one set of places to another.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    pub pattern: &'a Pattern,
    pub spends: Value,
    pub sources: Bitboard,
    /// Not used where each source has one target, since the sources then say everything.
    pub targets: Bitboard,
}

impl<T> BySource<T> {
    pub fn new(sources: &[Place], entry: impl Fn(Place) -> T) -> Self {
        let indices = || sources.iter().map(|source| source.index());
        let (lowest, highest) = (indices().min().unwrap_or(0), indices().max().unwrap_or(0));
        Self {
            lowest,
            entries: (lowest..=highest)
                .map(Place::from_index)
                .map(entry)
                .collect(),
        }
    }

    #[inline]
    pub fn get(&self, source: Place) -> &T {
        &self.entries[source.index() - self.lowest]
    }
}

impl Batch<'_> {
    #[inline]
    fn move_between(&self, from: Place, to: Place) -> Move {
        let model = self.pattern.model;
        Move {
            shift: model.shift.map(|shift| Shift { from, to, ..shift }),
            spends: self.spends,
            ..model
        }
    }

    /// How many moves there are from each source, in no particular order.
    #[inline]
    fn counts(&self, targets: &BySource<Order>) -> impl Iterator<Item = usize> {
        let sources = self.sources.places(self.pattern.sources.block);
        sources.map(move |from| (targets.get(from).all & self.targets).count())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        match &self.pattern.targets {
            Targets::One(_) => self.sources.is_empty(),
            Targets::Few(_) | Targets::Courses(_) => self.targets.is_empty(),
            Targets::Several(targets) => self.counts(targets).all(|count| count == 0),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        let moves = match &self.pattern.targets {
            Targets::One(_) => self.sources,
            Targets::Several(targets) => return self.counts(targets).sum(),
            Targets::Few(_) | Targets::Courses(_) => self.targets,
        };
        moves.count()
    }

    /// Finds one move without listing the others. There must be so many.
    #[inline(always)]
    pub fn nth(&self, mut nth: usize) -> Move {
        let sources = &self.pattern.sources;
        let (from, to) = match &self.pattern.targets {
            Targets::One(targets) => {
                let from = sources.nth(self.sources, nth);
                (from, *targets.get(from))
            }
            Targets::Few(routes) => routes.ends[nth_bit(self.targets.0, nth)],
            Targets::Courses(courses) => {
                (self.source(), courses.places[nth_bit(self.targets.0, nth)])
            }
            Targets::Several(targets) => {
                let has_it = |from: Place| {
                    let count = (targets.get(from).all & self.targets).count();
                    if nth < count {
                        return ControlFlow::Break(from);
                    }
                    nth -= count;
                    ControlFlow::Continue(())
                };
                let found = sources.try_each(self.sources, has_it).break_value();
                let from = found.expect("there are so many moves");
                (from, targets.get(from).nth(self.targets, nth))
            }
        };
        self.move_between(from, to)
    }

    #[inline]
    pub fn try_each(&self, mut visit: impl FnMut(Move) -> ControlFlow<()>) -> ControlFlow<()> {
        let sources = &self.pattern.sources;
        let mut visit = |from, to| visit(self.move_between(from, to));
        match &self.pattern.targets {
            Targets::One(targets) => {
                sources.try_each(self.sources, |from| visit(from, *targets.get(from)))
            }
            Targets::Several(targets) => sources.try_each(self.sources, |from| {
                targets
                    .get(from)
                    .try_each(self.targets, |to| visit(from, to))
            }),
            Targets::Courses(courses) => steps(self.targets.0)
                .try_for_each(|step| visit(self.source(), courses.places[step])),
            Targets::Few(routes) => steps(self.targets.0).try_for_each(|route| {
                let (from, to) = routes.ends[route];
                visit(from, to)
            }),
        }
    }
}

/// For a batch from one source, in which each bit of `targets` is one move.
impl Batch<'_> {
    #[inline]
    fn source(&self) -> Place {
        let block = self.pattern.sources.block;
        block.place(self.sources.0.trailing_zeros() as usize)
    }

    #[inline]
    pub fn to(self, targets: Bitboard) -> Self {
        Self { targets, ..self }
    }

    #[inline]
    fn target(&self, bit: usize) -> Place {
        match &self.pattern.targets {
            Targets::Courses(courses) => courses.places[bit],
            Targets::Few(routes) => routes.ends[bit].1,
            Targets::One(_) | Targets::Several(_) => self.pattern.target_block.place(bit),
        }
    }

    /// Each move with its bit, in no particular order.
    #[inline]
    pub fn by_target(self) -> impl Iterator<Item = (Bitboard, Move)> {
        let played = move |bit| self.move_between(self.source(), self.target(bit));
        steps(self.targets.0).map(move |bit| (Bitboard(1 << bit), played(bit)))
    }

    /// The bits of the moves whose targets a filter keeps.
    #[inline]
    pub fn landing(&self, filter: impl Fn(Block, Bitboard) -> Bitboard) -> Bitboard {
        if let Targets::Several(_) = self.pattern.targets {
            return filter(self.pattern.target_block, self.targets);
        }
        let fits = |place| !filter(Block::of(place), Bitboard::of(place)).is_empty();
        let bits = steps(self.targets.0).map(|bit| u64::from(fits(self.target(bit))) << bit);
        Bitboard(bits.sum())
    }
}
