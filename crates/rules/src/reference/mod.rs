//! The reference interpreter, which defines what rules mean.
//!
//! It is written to be read, and takes no shortcut for speed. It shares only the compiled
//! [`Program`] with the engine, and the tests hold the engine to it. A new part of the language is
//! added here first.
//!
//! Read `state` first, then this file and `turns` for the course of a game, `moves` and `effects`
//! for what players do, and `numbers` and `places` for what conditions say.

mod effects;
mod moves;
mod numbers;
mod places;
mod state;
mod tracing;
mod turns;

use crate::program::{Event, Place, Program};
use crate::setup::{Setup, Value};
pub use moves::{Motion, Move};
pub(crate) use state::SeedMove;
use state::State;
pub(crate) use tracing::trace_seeds;
pub use turns::Outcome;

/// The rules let one throw go on for too many moves.
#[derive(Debug, PartialEq, Eq)]
pub struct Runaway;

struct Interpreter<'a> {
    program: &'a Program,
    /// What `restart` goes back to.
    start: State,
}

/// A state as one player's statements see it.
#[derive(Clone, Copy)]
struct View<'a> {
    interpreter: &'a Interpreter<'a>,
    state: &'a State,
    player: usize,
    facts: Facts,
}

/// What a statement can ask about the move in question. The compiler sees to it that a statement
/// asks only for facts that are set when it runs.
#[derive(Clone, Copy, Default)]
struct Facts {
    spends: Value,
    value: u8,
    source: Place,
    target: Place,
    /// The moving piece's kind before the move.
    kind: u8,
    /// Its kind after the move.
    becomes: u8,
    here: Place,
    outer: Place,
    is_backward: bool,
    is_endless: bool,
}

impl Interpreter<'_> {
    fn view<'a>(&'a self, state: &'a State, player: usize, facts: Facts) -> View<'a> {
        View {
            interpreter: self,
            state,
            player,
            facts,
        }
    }

    /// The view of a statement that concerns no move.
    fn overview<'a>(&'a self, state: &'a State, player: usize) -> View<'a> {
        self.view(state, player, Facts::default())
    }
}

/// A game from its start. It waits for a move if there are legal moves, and otherwise for a throw.
pub struct Game<'a> {
    interpreter: Interpreter<'a>,
    state: State,
    moves: Vec<Move>,
    outcome: Option<Outcome>,
}

impl<'a> Game<'a> {
    pub fn new(program: &'a Program) -> Result<Self, Runaway> {
        let mut state = State::set_out(program);
        let mut interpreter = Interpreter {
            program,
            start: state.clone(),
        };
        for player in 0..program.players() {
            interpreter.fire(Event::Start, &mut state, player);
        }
        interpreter.fire_whenever(&mut state);
        if program.remembers_positions {
            state.remember(program.previous_player(program.first));
        }
        interpreter.start = state.clone();

        let outcome = interpreter.outcome(&state);
        let mut game = Self {
            interpreter,
            state,
            moves: Vec::new(),
            outcome,
        };
        game.begin_turn_without_lots()?;
        Ok(game)
    }

    pub fn setup(&self) -> Setup {
        self.state.setup(self.interpreter.program)
    }

    pub fn legal_moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// A throw must be due.
    pub fn throw(&mut self, faces: &[u8]) -> Result<(), Runaway> {
        self.interpreter.throw(&mut self.state, faces);
        self.play_on()
    }

    /// The move must be legal.
    pub fn play(&mut self, played: Move) -> Result<(), Runaway> {
        self.interpreter.make(&mut self.state, played);
        self.play_on()
    }

    fn play_on(&mut self) -> Result<(), Runaway> {
        (self.moves, self.outcome) = self.interpreter.play_on(&mut self.state)?;
        self.begin_turn_without_lots()
    }

    /// Without lots, a turn begins by itself with a throw of no dice. If the player then has no
    /// move, that throw is left for them to make: it is how they pass.
    fn begin_turn_without_lots(&mut self) -> Result<(), Runaway> {
        let is_throw_due = self.moves.is_empty() && self.outcome.is_none();
        if is_throw_due && self.interpreter.program.dice.is_empty() {
            let mut begun = self.state.clone();
            self.interpreter.throw(&mut begun, &[]);
            let (moves, _) = self.interpreter.play_on(&mut begun)?;
            if !moves.is_empty() && begun.mover == self.state.mover {
                (self.state, self.moves) = (begun, moves);
            }
        }
        Ok(())
    }
}
