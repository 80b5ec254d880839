//! A game as someone plays it: its steps, undo and redo, the computer's turns, what a click does,
//! and all of that in words.
//!
//! The caller supplies the dice, the clock and any addresses, and turns steps into text and back.

mod action;
mod computer;
mod controls;
mod game_session;
mod last_turn;
mod log;
pub mod narration;
mod review;
mod setting_out;

pub use action::Action;
pub use computer::{Computer, Level};
pub use controls::{Click, controls, leaves, moves_between, on_offer, source};
pub use game_session::{GameSession, MAX_STEPS, RecordedStep};
pub use last_turn::{LastTurn, Motion};
pub use log::log;
pub use review::for_reference;
pub use setting_out::is_setting_out;
