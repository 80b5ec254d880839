//! The evidence as a harvester lists it, the retired records included.

use crate::base::{Result, Snapshot};
use quinal_model::Id;
pub use quinal_store::{Header, Selection};

pub use crate::base::now;

/// At most `limit` records from `first` on, in an order that no write changes.
pub fn headers(
    snapshot: &mut Snapshot,
    selection: &Selection,
    first: Option<&Id>,
    limit: i32,
) -> Result<Vec<Header>> {
    Ok(snapshot.db.headers(selection, first, limit)?)
}

pub fn header(snapshot: &mut Snapshot, id: &Id) -> Result<Option<Header>> {
    Ok(snapshot.db.header(id)?)
}

/// No record was last changed before this.
pub fn earliest(snapshot: &mut Snapshot) -> Result<String> {
    Ok(snapshot.db.first_made()?.unwrap_or_else(now))
}
