use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::{Result, Snapshot, missing};
use quinal_model::{Id, Origin};

/// How a record came to be as it is.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct History {
    pub id: Id,
    /// The oldest first.
    pub revisions: Vec<RevisionView>,
    /// Where each field of the present revision comes from.
    pub fields: BTreeMap<String, Origin>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Revision))]
pub struct RevisionView {
    pub revision: i32,
    /// When it was made, in UTC.
    pub made: String,
    /// The import or the edit that brought it about.
    pub origin: Origin,
}

pub fn history(snapshot: &mut Snapshot, id: &Id) -> Result<History> {
    let mut history = revisions(snapshot, id)?;
    for (field, origin) in snapshot.db.field_origins(id)? {
        history.fields.insert(field, snapshot.db.origin(origin)?);
    }
    Ok(history)
}

/// Like [`history`], but leaves `fields` empty.
pub fn revisions(snapshot: &mut Snapshot, id: &Id) -> Result<History> {
    snapshot.cached(id, None, |snapshot| {
        let history = read_revisions(snapshot, id)?;
        let origins = history.revisions.iter().map(|past| &past.origin);
        let text_bytes = origins
            .map(|origin| origin.label.len() + origin.note.as_ref().map_or(0, String::len))
            .sum();
        Ok((history, text_bytes))
    })
}

fn read_revisions(snapshot: &mut Snapshot, id: &Id) -> Result<History> {
    snapshot.check_published(id)?;
    let revisions = snapshot.db.history(id)?;
    if revisions.is_empty() {
        return Err(missing(id));
    }
    let view = |past: quinal_store::Revision| RevisionView {
        revision: past.number,
        made: past.made,
        origin: past.origin,
    };
    Ok(History {
        id: id.clone(),
        revisions: revisions.into_iter().map(view).collect(),
        fields: BTreeMap::new(),
    })
}
