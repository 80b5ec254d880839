//! The computer as an opponent.

use crate::engine::{Dice, Game, Player, Seat};
use crate::error::PlayError;

/// How many turns for each player the computer may play in a row, where throws give it more.
const TURNS_PER_PLAYER: usize = 8;

pub struct Computer<'a> {
    /// One for each player.
    pub seats: &'a [Seat],
    pub level: Level,
    /// Each time that this is false, the search makes the best move that it has found so far.
    pub may_think: &'a dyn Fn() -> bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// It looks one reply ahead, and does not search.
    Novice,
    Easy,
    Medium,
    Hard,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Novice, Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Novice => "novice",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }

    fn player(self) -> Player {
        let effort = match self {
            Self::Novice => return Player::Greedy,
            Self::Easy => Player::DEFAULT_EFFORT / 10,
            Self::Medium => Player::DEFAULT_EFFORT,
            Self::Hard => Player::DEFAULT_EFFORT * 30,
        };
        Player::Search { effort }
    }
}

impl Computer<'_> {
    /// Plays the rest of this turn, whoever's it is.
    pub(super) fn play_turn(&self, game: &mut Game, dice: &mut Dice) -> Result<(), PlayError> {
        game.play_turn(self.level.player(), dice, self.may_think)
    }

    /// Plays the turns of its own seats, until someone else is to move.
    pub(super) fn play_own_turns(
        &self,
        game: &mut Game,
        dice: &mut Dice,
        has_time: impl Fn() -> bool,
    ) -> Result<(), PlayError> {
        // With every seat its own, it plays one turn at a time, so that it can be watched.
        let has_every_seat = self.seats.iter().all(|seat| *seat == Seat::Computer);
        let most_turns = if has_every_seat {
            1
        } else {
            TURNS_PER_PLAYER * self.seats.len()
        };
        for _ in 0..most_turns {
            let is_its_turn = self.seats[game.position().to_move()] == Seat::Computer;
            if game.outcome().is_some() || !is_its_turn || !has_time() {
                break;
            }
            self.play_turn(game, dice)?;
        }
        Ok(())
    }
}
