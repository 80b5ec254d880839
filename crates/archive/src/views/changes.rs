use std::collections::BTreeSet;

use serde::Serialize;

use super::history::{RevisionView, revisions};
use super::wording::{self, Event, plain};
use crate::base::{ArchiveError, Result, Snapshot};
use quinal_model::{Fields, Id, Origin};

/// What one revision changed.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Changes {
    pub id: Id,
    pub revision: i32,
    /// When it was made, in UTC.
    pub made: String,
    pub origin: Origin,
    /// True if it withdrew, retired or merged the record.
    pub is_removal: bool,
    #[serde(skip)]
    pub is_withdrawal: bool,
    /// What it did, in a sentence.
    pub summary: String,
    pub changes: Vec<Change>,
    /// Each of `changes` in words, in the same order.
    pub descriptions: Vec<String>,
}

/// One field as text, before and after. Null is empty.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Change {
    pub field: String,
    pub before: Option<String>,
    pub after: Option<String>,
    /// Whether its description quotes all that was changed.
    #[serde(skip)]
    pub is_quoted: bool,
}

/// A record's values before a revision and after it.
struct Step {
    event: Event,
    before: Fields,
    after: Fields,
}

impl Step {
    fn of(snapshot: &mut Snapshot, id: &Id, past: &RevisionView) -> Result<Self> {
        let mut values = |number| -> Result<_> {
            let stored = snapshot.db.revision(id, number)?;
            Ok(stored.map(|stored| stored.record.values()))
        };
        let (after, previous) = (values(past.revision)?, values(past.revision - 1)?);
        let was_gone = previous.is_none();
        // A removal has no values, and always follows a revision that has.
        let before = match previous {
            None => values(past.revision - 2)?.unwrap_or_default(),
            Some(previous) => previous,
        };
        let event = match &after {
            Some(_) if past.revision == 1 => Event::Added,
            Some(_) if was_gone => Event::Restored,
            Some(_) => Event::Changed,
            None if snapshot.is_withdrawal(id, &past.origin)? => Event::Withdrawn,
            None => Event::Retired(snapshot.db.head(id)?.and_then(|head| head.successor)),
        };
        let after = after.unwrap_or_else(|| before.clone());
        Ok(Self {
            event,
            before,
            after,
        })
    }

    fn changed_fields(&self) -> Vec<&str> {
        let fields: BTreeSet<_> = self.before.keys().chain(self.after.keys()).collect();
        let changed = fields
            .into_iter()
            .filter(|field| self.before.get(*field) != self.after.get(*field));
        changed.map(String::as_str).collect()
    }
}

/// What one of a record's revisions did, in a sentence.
pub fn summary(snapshot: &mut Snapshot, id: &Id, past: &RevisionView) -> Result<String> {
    let step = Step::of(snapshot, id, past)?;
    Ok(wording::summary(&step.event, &step.changed_fields()))
}

/// The same for all that lies between two revisions, neither of which removed the record.
pub fn summary_between(
    snapshot: &mut Snapshot,
    id: &Id,
    earlier: i32,
    later: i32,
) -> Result<String> {
    let step = Step {
        event: Event::Changed,
        before: snapshot.stored(id, Some(earlier))?.record.values(),
        after: snapshot.stored(id, Some(later))?.record.values(),
    };
    Ok(wording::summary(&step.event, &step.changed_fields()))
}

pub fn changes(snapshot: &mut Snapshot, id: &Id, revision: i32) -> Result<Changes> {
    let past = revisions(snapshot, id)?
        .revisions
        .into_iter()
        .find(|past| past.revision == revision);
    let past =
        past.ok_or_else(|| ArchiveError::NotFound(format!("{id} has no revision {revision}")))?;
    let step = Step::of(snapshot, id, &past)?;
    let mut name = |id: &Id| match snapshot.db.name(id) {
        Ok(Some(name)) => format!("{name} ({id})"),
        _ => id.to_string(),
    };
    let (fields, mut changes, mut descriptions) = (step.changed_fields(), Vec::new(), Vec::new());
    for field in &fields {
        let (before, after) = (step.before.get(*field), step.after.get(*field));
        let (description, is_quoted) = wording::change(field, before, after, &mut name);
        changes.push(Change {
            field: (*field).to_owned(),
            before: before.map(|value| plain(value, &mut name)),
            after: after.map(|value| plain(value, &mut name)),
            is_quoted,
        });
        descriptions.push(description);
    }
    Ok(Changes {
        id: id.clone(),
        revision,
        made: past.made,
        origin: past.origin,
        is_removal: matches!(step.event, Event::Withdrawn | Event::Retired(_)),
        is_withdrawal: matches!(step.event, Event::Withdrawn),
        summary: wording::summary(&step.event, &fields),
        changes,
        descriptions,
    })
}
