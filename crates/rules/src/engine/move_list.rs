//! The moves that are open, kept in batches so that one can be picked without listing the rest.

use std::collections::HashSet;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::Move;
use super::bitboard::Bitboard;
use super::plan::{Batch, MoveGroup, Pattern};
use crate::setup::Value;

/// Up to this many moves, comparing each with each is quicker than hashing them.
const MOST_COMPARED: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct MoveList<'a> {
    listed: Vec<Move>,
    /// These come after those that are listed.
    batches: Vec<QueuedBatch<'a>>,
    len: usize,
}

/// A batch, and how many moves come before it. Its fields are laid flat, since copying the padding
/// of a batch that was just made stalls the processor.
#[derive(Clone, Copy, Debug)]
struct QueuedBatch<'a> {
    pattern: &'a Pattern,
    spends: Value,
    sources: Bitboard,
    targets: Bitboard,
    before: u32,
}

impl<'a> QueuedBatch<'a> {
    #[inline(always)]
    fn batch(&self) -> Batch<'a> {
        Batch {
            pattern: self.pattern,
            spends: self.spends,
            sources: self.sources,
            targets: self.targets,
        }
    }
}

impl<'a> MoveList<'a> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn has_several_groups(&self) -> bool {
        self.listed.len() + self.batches.len() > 1
    }

    pub fn clear(&mut self) {
        self.listed.clear();
        self.batches.clear();
        self.len = 0;
    }

    /// As a visitor that never stops.
    #[inline(always)]
    pub fn push(&mut self, group: MoveGroup<'a>) -> ControlFlow<()> {
        match group {
            MoveGroup::One(played) => {
                self.list_batches();
                self.listed.push(played);
                self.len += 1;
            }
            MoveGroup::Many(batch) => {
                let len = batch.len();
                let Batch {
                    pattern,
                    spends,
                    sources,
                    targets,
                } = batch;
                self.batches.push(QueuedBatch {
                    pattern,
                    spends,
                    sources,
                    targets,
                    before: self.len as u32,
                });
                self.len += len;
            }
        }
        ControlFlow::Continue(())
    }

    fn list_batches(&mut self) {
        for entry in self.batches.drain(..) {
            list(entry.batch(), &mut self.listed);
        }
    }

    /// The `nth` move. There must be so many.
    #[inline(always)]
    pub fn nth(&self, nth: usize) -> Move {
        if let Some(played) = self.listed.get(nth) {
            return *played;
        }
        let entry = match &self.batches[..] {
            [only] => only,
            // Counted and not searched, since no processor can foresee where a search would stop.
            all => {
                &all[all
                    .iter()
                    .filter(|entry| entry.before as usize <= nth)
                    .count()
                    - 1]
            }
        };
        entry.batch().nth(nth - entry.before as usize)
    }

    pub fn batches(&self) -> impl Iterator<Item = Batch<'a>> {
        self.batches.iter().map(QueuedBatch::batch)
    }

    pub fn groups(&self) -> impl Iterator<Item = MoveGroup<'a>> {
        let listed = self.listed.iter().copied().map(MoveGroup::One);
        listed.chain(self.batches().map(MoveGroup::Many))
    }

    pub fn to_vec(&self) -> Vec<Move> {
        let mut moves = self.listed.clone();
        self.batches().for_each(|batch| list(batch, &mut moves));
        moves
    }

    pub fn retain(&mut self, keeps: impl FnMut(&Move) -> bool) {
        self.list_batches();
        self.listed.retain(keeps);
        self.len = self.listed.len();
    }

    /// Keeps the first of moves that differ only in the clause that offers them.
    pub fn drop_repeats(&mut self) {
        let bare = |played: &Move| Move {
            clause: 0,
            ..*played
        };
        if self.len > MOST_COMPARED {
            let mut seen = HashSet::new();
            return self.retain(|played| seen.insert(bare(played)));
        }
        let mut seen = SmallVec::<[Move; 32]>::new();
        self.retain(|played| {
            let is_new = !seen.contains(&bare(played));
            if is_new {
                seen.push(bare(played));
            }
            is_new
        });
    }
}

fn list(batch: Batch, moves: &mut Vec<Move>) {
    let _ = batch.try_each(|played| {
        moves.push(played);
        ControlFlow::Continue(())
    });
}
