//! Proves that all of a throw can be played, without trying any move.
//!
//! Some moves stay legal whatever else the player does with the throw. If each value has a piece of
//! its own that can make such a move, none will be lost.

use super::patterns::Batch;
use crate::engine::Position;
use crate::engine::bitboard::{Bitboard, Block};
use crate::engine::move_list::MoveList;
use crate::setup::Value;

/// With more values in hand than this, no proof is tried.
const MOST_VALUES: usize = 8;

pub struct FullPlayProof<'a> {
    position: &'a Position,
    /// For each value in hand, the places from which it is sure to be playable.
    sure: [Bitboard; MOST_VALUES],
}

impl<'a> FullPlayProof<'a> {
    /// None unless all the values are plain numbers that may be spent in any order.
    #[inline]
    pub fn new(position: &'a Position) -> Option<Self> {
        let values = position.values();
        (values.len() <= MOST_VALUES && values.are_plain()).then_some(Self {
            position,
            sure: [Bitboard::NONE; MOST_VALUES],
        })
    }

    #[inline]
    fn sure(&self) -> impl Iterator<Item = Bitboard> + Clone {
        self.sure[..self.position.values().len()].iter().copied()
    }

    /// Takes account of some moves that are legal now.
    #[inline]
    pub fn note(&mut self, batch: &Batch) {
        let lasting = batch.sources & batch.pattern.lasting;
        for (sure, number) in self.sure.iter_mut().zip(self.position.values().numbers()) {
            *sure = *sure | lasting & Bitboard::all_if(number == batch.spends.most());
        }
    }

    /// Whether these moves give every value so many sure sources that any first move leaves enough
    /// for the rest. What has been noted plays no part.
    #[inline(always)]
    pub fn is_ample(&self, moves: &MoveList) -> bool {
        let values = self.position.values();
        values.distinct_numbers().all(|number| {
            let own = moves
                .batches()
                .filter(|batch| batch.spends.most() == number);
            let mut sure = own.fold(0, |all, batch| {
                all | (batch.sources & batch.pattern.lasting).0
            });
            // Taking so many away is quicker than counting them all.
            for _ in 1..values.len() {
                sure &= sure.wrapping_sub(1);
            }
            sure != 0
        })
    }

    /// Whether every value can be given a piece of its own.
    pub fn covers_all(&self) -> bool {
        self.spare_pieces(self.sure()) >= 0
    }

    /// The sources from which `spent` can be played with the others all still sure.
    pub fn safe_sources(&self, spent: Value) -> Bitboard {
        let nth = self
            .position
            .values()
            .numbers()
            .position(|number| number == spent.most());
        let others = self
            .sure()
            .enumerate()
            .filter(|(other, _)| Some(*other) != nth)
            .map(|(_, sure)| sure);
        match self.spare_pieces(others.clone()) {
            ..0 => Bitboard::NONE,
            0 => !others.fold(Bitboard::NONE, |all, sources| all | sources),
            1.. => Bitboard::ALL,
        }
    }

    /// How many pieces could be taken away with one still left for each of the sets of sources.
    fn spare_pieces(&self, sources: impl Iterator<Item = Bitboard>) -> i32 {
        let on = |place| i32::from(self.position.count(self.position.to_move(), place));
        let (mut pieces, mut len) = ([0; MOST_VALUES], 0);
        for set in sources {
            pieces[len] = set.places(Block::FIRST).map(on).sum();
            len += 1;
        }
        // The values with the fewest pieces choose first.
        let pieces = &pieces[..len];
        let spare = |own: &i32| own - pieces.iter().filter(|other| *other <= own).count() as i32;
        pieces.iter().map(spare).min().unwrap_or(i32::MAX)
    }
}
