//! One move, or a batch of them.

use std::ops::ControlFlow;

use super::patterns::Batch;
use crate::engine::Move;
use crate::engine::bitboard::Bitboard;
use crate::setup::Value;

/// What a generator gives at a time. A batch may be empty.
#[derive(Clone, Copy, Debug)]
pub enum MoveGroup<'a> {
    One(Move),
    Many(Batch<'a>),
}

impl MoveGroup<'_> {
    pub fn spends(&self) -> Value {
        match self {
            Self::One(played) => played.spends,
            Self::Many(batch) => batch.spends,
        }
    }

    #[inline]
    pub fn try_each(&self, mut visit: impl FnMut(Move) -> ControlFlow<()>) -> ControlFlow<()> {
        match self {
            Self::One(played) => visit(*played),
            Self::Many(batch) => batch.try_each(visit),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Many(batch) if batch.is_empty())
    }

    /// Leaves out the moves from some sources, as far as a batch can tell them apart.
    #[inline]
    pub fn without(self, sources: Bitboard) -> Self {
        match self {
            Self::Many(mut batch) => {
                batch.sources = batch.sources & !sources;
                Self::Many(batch.to(batch.targets & Bitboard::all_if(!batch.sources.is_empty())))
            }
            Self::One(_) => self,
        }
    }

    #[inline(always)]
    pub(super) fn stop_if_any(self) -> ControlFlow<()> {
        if self.is_empty() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }
}
