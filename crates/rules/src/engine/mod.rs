//! Plays compiled rules. A play is a throw, then a move for each value that can be spent.

mod attacks;
mod bitboard;
mod cells;
mod computer;
mod deadline;
mod dice;
mod effects;
mod ending;
mod evaluate;
mod game;
mod game_loop;
mod history;
mod lines;
mod locate;
mod move_list;
mod moves;
mod obligations;
mod packing;
mod perft;
mod plan;
mod plays;
mod position;
mod refusal;
mod rules;
mod setup;
mod simulate;
mod sowing;
mod step;
mod throws;
mod turns;
mod values;

pub use computer::{Player, Seat};
pub use deadline::Deadline;
pub use dice::Dice;
pub use ending::Outcome;
pub use game::{Game, Turn};
pub use game_loop::TURN_LIMIT;
pub use moves::{Made, Manner, Move, Shift};
pub use packing::Unpacker;
pub use plays::Play;
pub use position::Position;
pub use refusal::Refusal;
pub use rules::Rules;
pub use step::Step;

pub use simulate::{Progress, Series, Simulation, Sums, Tally};
