//! A game as a page shows it: its address, its board with all that is needed to play on it, and its
//! rules. Internal to Quinal, with no stable interface.
//!
//! The server and the engine of a static copy both play through this, so it does no I/O and builds
//! for WebAssembly.

mod address;
mod citation;
mod clauses;
mod error;
mod forms;
mod opponent;
mod panel;
mod params;
mod replay;
mod rulebook;
pub mod standalone;
mod table;
mod views;

pub use address::{Address, Pages, Permanent, option_pairs};
pub use clauses::{Clauses, EDITED, Marks};
pub use error::TableError;
pub use forms::SetupForm;
pub use panel::{Panel, Room};
pub use params::GameParams;
pub use rulebook::Rulebook;
pub use table::{Host, Outcome, Table};
pub use views::{ClauseView, OptionValue, OptionView};
