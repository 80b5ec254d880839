//! A game that is only supposed, and keeps no record.

use crate::engine::dice::Faces;
use crate::engine::effects::EventContext;
use crate::engine::game_loop::{GameLoop, Recorder};
use crate::engine::{Dice, Move, Position, Rules};
use crate::error::PlayError;

pub type Playout<'a> = GameLoop<'a, Unrecorded>;

#[derive(Clone, Default)]
pub struct Unrecorded;

/// A step that is copied without allocating.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    /// In a game without lots, a throw of no dice passes the turn.
    Throw(Faces),
    Move(Move),
}

impl Recorder for Unrecorded {
    fn begin_turn(&mut self, _: &Position, _: Option<&[u8]>) {}

    fn add_move(&mut self, _: Move, _: EventContext) {}

    fn set_stuck(&mut self, _: bool) {}

    fn turns(&self) -> usize {
        0
    }

    fn last_mover(&self) -> Option<u8> {
        None
    }
}

impl Playout<'_> {
    /// The engine's steps are inlined, so all of a search goes through this one copy of them.
    #[inline(never)]
    pub(super) fn follow(&mut self, edge: Edge) -> Result<(), PlayError> {
        match edge {
            Edge::Throw(faces) => self.throw(faces),
            Edge::Move(played) => self.play(played),
        }
    }

    /// The game must not be over.
    pub(super) fn random_edge(&self, rules: &Rules, dice: &mut Dice) -> Edge {
        if self.throw_is_due() {
            Edge::Throw(rules.faces_of(dice.roll_number(rules)))
        } else {
            Edge::Move(self.moves.nth(dice.below(self.moves.len() as u32) as usize))
        }
    }
}
