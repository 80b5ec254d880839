//! What a player can ask for besides a move: all that needs chance, or the computer.

use super::computer::Computer;
use super::setting_out;
use crate::engine::{Dice, Game, Rules, Seat};
use crate::error::PlayError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Draw the lot that is due, or throw the dice or, in a game without dice, pass.
    Throw,
    /// Throw these faces.
    SetDice(Vec<u8>),
    /// Play the rest of this turn as such a seat would.
    FinishTurn(Seat),
    /// Play the turns of the seats that the computer has taken, until someone else is to move.
    ComputerTurns,
    /// Make every player's moves at random until one of them can move a piece on the board, or sow.
    FinishSetUp,
    /// Play to the end, at random for every seat that is not the computer's. It does not search.
    FinishGame,
}

impl Action {
    pub(super) fn apply(
        self,
        rules: &Rules,
        game: &mut Game,
        computer: &Computer,
        dice: &mut Dice,
        has_time: impl Fn() -> bool,
    ) -> Result<(), PlayError> {
        match self {
            Self::Throw => game.cast(dice),
            Self::SetDice(faces) => game.throw(faces),
            Self::FinishTurn(Seat::Computer) => computer.play_turn(game, dice),
            Self::FinishTurn(seat) => game.finish_turn(seat, dice),
            Self::ComputerTurns => computer.play_own_turns(game, dice, has_time),
            Self::FinishSetUp => setting_out::finish(rules, game, dice),
            Self::FinishGame => game.finish(computer.seats, dice, has_time),
        }
    }
}
