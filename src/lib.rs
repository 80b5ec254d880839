//! Quinal: search the sources for historical board games, and play the games that they describe.
//!
//! The supported interfaces are the command line and the HTTP API. This crate only wires up the
//! internal ones, which `docs/architecture.md` explains.

mod cli;
mod publish;
mod server;

pub use cli::run;
