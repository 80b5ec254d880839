//! What is found out once about a position, for all of its moves.

use std::cell::Cell;

use super::exposure::Doubt;
use crate::engine::Position;
use crate::engine::bitboard::{Bitboard, BoardSet};
use crate::program::Place;

pub struct Survey {
    pub occupied: BoardSet,
    /// Whether any site holds more than one piece.
    pub has_stacks: bool,
    /// The moves that could expose one of the mover's royal pieces.
    pub doubt: Doubt,
    /// The last source that [`Self::returns_from`] was asked about, and the answer.
    returns: Cell<Option<(Place, Bitboard)>>,
}

impl Survey {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let (layout, cells) = (position.layout, &position.cells);
        let (mut occupied, mut stacks) = (BoardSet::EMPTY, Bitboard::NONE);
        for block in layout.blocks() {
            let (mut once, mut twice) = (Bitboard::NONE, Bitboard::NONE);
            for player in layout.players() {
                let row = layout.pieces(player, None);
                let own = cells.occupied(row, block);
                twice = twice | cells.stacked(row, block) | once & own;
                once = once | own;
            }
            occupied[block] = once;
            stacks = stacks | twice & block.sites();
        }
        Self {
            occupied,
            has_stacks: !stacks.is_empty(),
            doubt: Doubt::default(),
            returns: Cell::new(None),
        }
    }

    /// See [`Position::returns_from`]. A survey is asked about one player only.
    pub fn returns_from(&self, position: &Position, player: usize, from: Place) -> Bitboard {
        let known = self.returns.get().filter(|(source, _)| *source == from);
        let (_, targets) = known.unwrap_or_else(|| (from, position.returns_from(player, from)));
        self.returns.set(Some((from, targets)));
        targets
    }
}
