//! A game with the record of its steps, which can be undone and redone.

use super::action::Action;
use super::computer::Computer;
use crate::engine::{Dice, Game, Position, Rules, Step};
use crate::error::PlayError;

/// The most steps that [`GameSession::after`] keeps, so that a game still fits in an address.
pub const MAX_STEPS: usize = 6_000;
/// How many of its latest turns a longer game keeps.
const TURNS_KEPT: usize = 20;

pub struct RecordedStep {
    pub step: Step,
    /// The step's packed form. It is kept because it can be worked out only from the game as it
    /// stood before the step.
    pub packed: String,
}

pub struct GameSession<'a> {
    rules: &'a Rules,
    opening: Position,
    steps: Vec<RecordedStep>,
    /// How many of the steps have been made in `game`. The others have been undone.
    at: usize,
    game: Game<'a>,
}

impl<'a> GameSession<'a> {
    pub fn new(rules: &'a Rules, opening: Position) -> Result<Self, PlayError> {
        Ok(Self {
            rules,
            game: Game::new(rules, opening.clone())?,
            opening,
            steps: Vec::new(),
            at: 0,
        })
    }

    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The position before the first step.
    pub fn opening(&self) -> &Position {
        &self.opening
    }

    /// Every step, with any that have been undone.
    pub fn steps(&self) -> &[RecordedStep] {
        &self.steps
    }

    /// How many of the steps are made.
    pub fn at(&self) -> usize {
        self.at
    }

    /// The game as it stands after those steps.
    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// The position to cite or to go on from. In a game without lots a turn begins by itself, and
    /// this is the position from before it began, unless a move has been made in it.
    pub fn resting_position(&self) -> &Position {
        match self.game.turns().last() {
            Some(turn) if turn.faces.is_none() && turn.moves.is_empty() => &turn.before,
            _ => self.game.position(),
        }
    }

    /// Where undoing leads: to before the latest step that was not the computer's, so that it does
    /// not have to be undone step by step. If it made them all, one step back.
    pub fn undone(&self, is_computer: impl Fn(usize) -> bool) -> Option<usize> {
        let mut end = self.at;
        for turn in self.game.turns().iter().rev() {
            let steps = usize::from(turn.faces.is_some()) + turn.moves.len();
            if steps > 0 && !is_computer(turn.before.to_move()) {
                return Some(end - 1);
            }
            end -= steps;
        }
        self.at.checked_sub(1)
    }

    /// Makes a step, in place of any that have been undone.
    pub fn push(&mut self, step: Step) -> Result<(), PlayError> {
        let packed = self.game.pack(&step);
        self.game.apply(&step)?;
        self.steps.truncate(self.at);
        self.steps.push(RecordedStep { step, packed });
        self.at += 1;
        Ok(())
    }

    /// Undoes or redoes steps until `at` of them are made, or all of them if there are fewer.
    pub fn go_to(&mut self, at: usize) -> Result<(), PlayError> {
        if at < self.at {
            self.game = Game::new(self.rules, self.opening.clone())?;
            self.at = 0;
        }
        while self.at < at.min(self.steps.len()) {
            self.game.apply(&self.steps[self.at].step)?;
            self.at += 1;
        }
        Ok(())
    }

    /// The session that an action leads to. Steps that had been undone are dropped.
    ///
    /// The computer stops playing once `has_time` is false.
    pub fn after(
        self,
        action: Action,
        computer: &Computer,
        dice: &mut Dice,
        has_time: impl Fn() -> bool,
    ) -> Result<Self, PlayError> {
        let mut game = self.game;
        action.apply(self.rules, &mut game, computer, dice, has_time)?;
        if game.steps().len() > MAX_STEPS {
            game.forget_all_but(TURNS_KEPT);
        }
        Self::of_game(self.rules, &game)
    }

    /// The same game with the record of its latest turns alone, for a shorter address.
    pub fn latest_turns(mut self) -> Result<Self, PlayError> {
        self.game.forget_all_but(TURNS_KEPT);
        Self::of_game(self.rules, &self.game)
    }

    fn of_game(rules: &'a Rules, game: &Game) -> Result<Self, PlayError> {
        let mut session = Self::new(rules, game.opening().clone())?;
        for step in game.steps() {
            session.push(step)?;
        }
        Ok(session)
    }
}
