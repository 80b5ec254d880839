//! The use cases, and the only door to the store and the index.
//!
//! [`Archive`] is an open data folder, and its methods write to it. Whatever only reads is a
//! function that takes a [`Snapshot`], which [`Archive::read`] supplies.
//!
//! A module uses only those before it in this order: `base`; `access`, `areas`, `gazetteer`,
//! `harvest`, `images`, `periods` and `games`; `views`; `search`; `import`; `curation`, `editions` and
//! `upkeep`.

pub mod access;
pub mod areas;
mod base;

pub mod curation;
pub mod editions;
pub mod games;
pub mod gazetteer;
pub mod harvest;
pub mod images;
pub mod import;
pub mod periods;
pub mod search;
mod upkeep;
pub mod views;

pub use base::{Archive, ArchiveError, Candidate, Snapshot};
