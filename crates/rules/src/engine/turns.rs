//! What follows by itself after a throw or a move, until someone must decide or throw.

use super::evaluate::View;
use super::move_list::MoveList;
use super::{Move, Outcome, Position, Rules};
use crate::error::PlayError;
use crate::program::Event;

/// Where play has come to rest.
pub(super) struct Pause {
    /// Empty when a throw is due or the game is over.
    pub moves: Vec<Move>,
    pub outcome: Option<Outcome>,
}

/// Where play has come to rest, for a caller who keeps the list of moves.
pub(super) struct Halt {
    pub outcome: Option<Box<Outcome>>,
    /// Whether the player who was to move was left with values that they could not spend.
    pub was_stuck: bool,
}

impl Rules {
    /// Plays on from a throw or a move for as long as nobody has a choice.
    pub(super) fn play_on(&self, position: &mut Position) -> Result<Pause, PlayError> {
        let mut moves = MoveList::default();
        let halt = self.advance(position, true, &mut moves)?;
        let outcome = halt.outcome.map(|outcome| *outcome);
        Ok(Pause {
            moves: moves.to_vec(),
            outcome: outcome.or_else(|| self.stoppage(position)),
        })
    }

    /// Plays on, and puts the moves that are then open in `moves`. `has_changed` is as for
    /// [`Self::is_over`]. Where that closes a play, the caller must look for a [`Self::stoppage`].
    #[inline(always)]
    pub(super) fn advance<'a>(
        &'a self,
        position: &mut Position,
        has_changed: bool,
        moves: &mut MoveList<'a>,
    ) -> Result<Halt, PlayError> {
        let (mut is_over, mut was_stuck) = (self.is_over(position, has_changed), false);
        if is_over || position.throw_is_due() {
            moves.clear();
        } else {
            self.find_legal_moves(position, moves)?;
            if moves.is_empty() {
                (was_stuck, is_over) = (true, self.pass_on(position, moves)?);
            }
            if !moves.is_empty() {
                return Ok(Halt {
                    outcome: None,
                    was_stuck,
                });
            }
        }
        let mut outcome = None;
        if is_over {
            outcome = self.verdict(position).map(Box::new);
            position.begin_turn(self.next_player(position.turn.thrower.into()));
        } else if position.turn.banked && !position.values().is_empty() {
            position.mover = position.turn.thrower;
        } else {
            let has_changed = self.close_play(position);
            if self.is_decided(position, has_changed) {
                outcome = self.verdict(position).map(Box::new);
            }
        }
        Ok(Halt { outcome, was_stuck })
    }

    /// For a mover who is stuck: runs the triggers, which may hand the values to someone who can
    /// spend them. True if that ends the game.
    #[inline(never)]
    fn pass_on<'a>(
        &'a self,
        position: &mut Position,
        moves: &mut MoveList<'a>,
    ) -> Result<bool, PlayError> {
        // Values that nobody can spend go round the table once at most.
        for passes in 0.. {
            let mover = position.mover;
            if mover == position.turn.thrower {
                let has_changed = self.fire(Event::Stuck, position, mover.into())
                    | self.run_whenever_triggers(position);
                if self.is_over(position, has_changed) {
                    return Ok(true);
                }
            }
            if position.mover == mover || position.throw_is_due() || passes == self.players() {
                break;
            }
            self.find_legal_moves(position, moves)?;
            if !moves.is_empty() {
                break;
            }
        }
        Ok(false)
    }

    /// Drops what is left of the throw, and finds who throws next. Returns whether any trigger ran.
    #[inline(always)]
    fn close_play(&self, position: &mut Position) -> bool {
        let thrower = usize::from(position.turn.thrower);
        let has_changed =
            self.fire(Event::Play, position, thrower) | self.run_whenever_triggers(position);
        if self.remembers_positions {
            self.remember(position, thrower);
        }
        let owed = position
            .turn
            .again
            .saturating_add(position.turn.banked.into());
        let next = if owed > 0 {
            thrower
        } else {
            self.next_thrower(position, thrower)
        };
        position.begin_turn(next);
        position.turn.again = owed.saturating_sub(1);
        has_changed
    }

    /// Who throws next. It passes over those who are out, and counts off the turns that others miss.
    #[inline(always)]
    fn next_thrower(&self, position: &mut Position, thrower: usize) -> usize {
        let neighbour = self.next_player(thrower);
        if position.skips[neighbour] == 0
            && !(self.plan.has_out && self.is_out(position, neighbour))
        {
            return neighbour;
        }
        self.later_thrower(position, thrower).unwrap_or(neighbour)
    }

    #[inline(never)]
    fn later_thrower(&self, position: &mut Position, thrower: usize) -> Option<usize> {
        let is_in = |player: &usize| !self.is_out(position, *player);
        let seats = (1..=self.players()).map(|later| (thrower + later) % self.players());
        let seats: smallvec::SmallVec<[usize; 8]> = seats.filter(is_in).collect();
        seats.iter().copied().cycle().find(|&player| {
            let misses = position.skips[player] > 0;
            position.skips[player] -= u8::from(misses);
            !misses
        })
    }

    #[inline]
    pub(super) fn is_out(&self, position: &Position, player: usize) -> bool {
        self.plan.sides[player]
            .is_out
            .holds_in(position, || View::new(self, position, player))
    }
}
