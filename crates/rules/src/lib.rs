//! All that a game needs: the rule language, its compiler, the engine and its reference interpreter,
//! the game in progress, and the drawing of a board. Internal to Quinal, with no stable interface.
//!
//! A text file is read into a [`Reconstruction`], compiled under a set of [`Choices`] into
//! [`Rules`], and played. Nothing here does I/O, reads a clock, starts a thread or knows a game by
//! name.

mod check;
mod compile;
mod concepts;
pub mod drawing;
mod engine;
mod english;
mod error;
mod family;
mod focus;
mod glossary;
mod program;
mod reconstruction;
pub mod reference;
pub mod session;
mod setup;
mod syntax;

pub use check::Findings;
pub use concepts::{CONCEPTS, Concept};
pub use engine::{
    Deadline, Dice, Game, Made, Manner, Move, Outcome, Play, Player, Position, Progress, Refusal,
    Rules, Seat, Series, Shift, Simulation, Step, Sums, Tally, Turn, Unpacker,
};
pub use error::{PlayError, RuleError};
pub use family::Family;
pub use glossary::GLOSSARY;
pub use program::{Board, DieForm, Emblem, Look, Place, PointStyle, Program, Shape, SiteStyle};
pub use reconstruction::{Choices, OptionError, ParsedFiles, Reconstruction, RuleFile};
pub use setup::{Setup, Value};
pub use syntax::{
    Basis, Cited, Clause, Described, GameOption, KEYWORDS, MAX_FILE_BYTES, Unlisted, Version,
    is_reserved,
};
