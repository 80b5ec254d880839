//! The players that can take a seat.

use super::evaluation::Evaluation;
use super::search::search;
use crate::engine::{Dice, Game, Seat};
use crate::error::PlayError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Gives each legal move the same chance.
    Random,
    /// Looks through its own turn and, in a game without lots, one reply.
    Greedy,
    /// Monte Carlo tree search, with `effort` playouts for each move.
    Search { effort: u32 },
}

impl Player {
    pub const DEFAULT_EFFORT: u32 = 1_000;
    pub const MAX_EFFORT: u32 = 1_000_000;

    pub fn named(name: &str, effort: u32) -> Result<Self, String> {
        Self::all(effort)
            .into_iter()
            .find(|player| player.name() == name)
            .ok_or_else(|| format!("a player is random, greedy or search, not “{name}”"))
    }

    pub fn all(effort: u32) -> [Self; 3] {
        [Self::Random, Self::Greedy, Self::Search { effort }]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search { .. } => "search",
        }
    }
}

impl From<Seat> for Player {
    fn from(seat: Seat) -> Self {
        match seat {
            Seat::Random => Self::Random,
            Seat::Computer => Self::Greedy,
        }
    }
}

impl Game<'_> {
    /// Throws if a throw is due, then moves until the next throw, or until another player must act.
    ///
    /// Once `has_time` is false, a search makes the best move that it has found so far. Until then
    /// its moves depend only on the position, the effort and the dice.
    pub fn play_turn(
        &mut self,
        player: Player,
        dice: &mut Dice,
        has_time: &dyn Fn() -> bool,
    ) -> Result<(), PlayError> {
        let effort = match player {
            Player::Random => return self.finish_turn(Seat::Random, dice),
            Player::Greedy => return self.finish_turn(Seat::Computer, dice),
            Player::Search { effort } => effort,
        };
        let evaluation = Evaluation::new(self.rules)?;
        let (mover, mut turns) = (self.position().to_move(), self.turns().len());
        if self.throw_is_due() {
            self.cast(dice)?;
            turns += 1;
        }
        while !self.legal_moves().is_empty()
            && self.position().to_move() == mover
            && self.turns().len() == turns
        {
            let (position, moves) = (self.position(), self.legal_moves());
            let played = search(&evaluation, position, moves, effort, dice, has_time)?;
            self.play(played)?;
        }
        Ok(())
    }
}
