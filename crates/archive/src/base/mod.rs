//! What every use case stands on: the open folder, a snapshot of it, and the caches.

mod archive;
mod catalog;
pub mod disk;
mod error;
mod game_board;
mod name_cache;
mod period_table;
mod playable;
mod recent;
mod snapshot;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use archive::{Archive, DATABASE, EDITIONS, IN_USE, OpenIndex};
pub use catalog::{Catalog, CatalogEntry, Relation};
pub use error::{ArchiveError, Candidate, Result, invalid, missing};
pub(crate) use game_board::{GameBoard, site_numbers};
pub use name_cache::{GameName, names_of};
pub use period_table::{PeriodTable, PeriodView};
pub use playable::{Options, Playable, Prepared, deadline_in};
pub use snapshot::{Named, Snapshot};

/// The time in UTC, to the second.
pub fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

/// Locks a cache. A panic cannot leave one half changed, so poisoning is ignored.
pub fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}
