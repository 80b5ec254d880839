//! Curators' edits. Each is a claim like a file's, which outranks every file's.

mod dates;
mod evidence;
mod games;
mod patch;
mod reconstructions;
mod reverting;
mod sources;

use std::rc::Rc;

use serde_json::Value;

pub use evidence::EvidenceEdit;
pub use games::{GameEdit, SourceEdit};

use crate::base::{Archive, ArchiveError, Result, Snapshot, invalid, missing};
use crate::import::reconcile::Reconciler;
use crate::periods::PeriodView;
use patch::patched;
use quinal_model::{Amendment, Fields, Id, Kind, Origin, OriginKind, Record, text};
use quinal_store::{Db, StoreError};

const MAX_NOTE_CHARACTERS: usize = 2_000;

#[derive(Clone)]
pub struct Edit {
    pub curator: String,
    /// The reason for the edit. A withdrawal needs one.
    pub note: Option<String>,
    /// The revisions that the curator may have seen, one of which must be the latest.
    /// `None` accepts any.
    pub seen: Option<Vec<i32>>,
    /// A digest that is the same whenever this request is sent again, as by a double click. The
    /// edit is then made once, and each sending is told that it was saved.
    pub key: Option<String>,
}

impl Edit {
    fn reason(&self) -> Result<Option<String>> {
        match self.note.as_deref().and_then(text::clean) {
            Some(note) if note.chars().count() > MAX_NOTE_CHARACTERS => Err(invalid(
                "reason",
                format!("it may have {MAX_NOTE_CHARACTERS} characters at most"),
            )),
            note => Ok(note),
        }
    }
}

/// A record as an edit has left it.
pub struct Saved {
    pub id: Id,
    pub revision: i32,
}

/// What an edit says of one record.
struct Correction {
    id: Id,
    record: Record,
    amendment: Amendment,
}

impl Correction {
    /// A correction of only the fields that differ, so that imports can still correct the rest.
    fn between(id: &Id, before: &Fields, after: Fields) -> Result<Self> {
        let cleared = before.keys().filter(|field| !after.contains_key(*field));
        let amendment = Amendment {
            cleared: cleared.cloned().collect(),
            ..Amendment::default()
        };
        let mut changed = after.clone();
        changed.retain(|field, value| before.get(field) != Some(value));
        // No file states a provisional entry's name, so the first edit has to.
        if id.is_provisional() && !(changed.is_empty() && amendment.cleared.is_empty()) {
            changed.extend(
                after
                    .into_iter()
                    .filter(|(field, _)| field == "name" || field == "text"),
            );
        }
        let mut record =
            Record::from_value(id.kind(), Value::Object(changed)).map_err(StoreError::from)?;
        record.unresolve();
        Ok(Self {
            id: id.clone(),
            record,
            amendment,
        })
    }

    fn is_empty(&self) -> bool {
        let Amendment {
            cleared,
            released,
            withdraws,
        } = &self.amendment;
        self.record.values().is_empty() && cleared.is_empty() && released.is_empty() && !withdraws
    }
}

impl Archive {
    /// Adds evidence, a game or a source, from the members of its JSON.
    pub fn create(&self, kind: Kind, members: &Value, edit: &Edit) -> Result<Saved> {
        let id = Id::added(kind, getrandom::u64().map_err(std::io::Error::other)?);
        self.curate(edit, |snapshot| {
            if snapshot.db.head(&id)?.is_some() {
                return Err(ArchiveError::Refused(
                    "the new id is taken; send the record again".to_owned(),
                ));
            }
            patched(snapshot, &id, None, members)
        })
    }

    /// Applies a JSON merge patch.
    pub fn amend(&self, id: &Id, patch: &Value, edit: &Edit) -> Result<Saved> {
        self.curate(edit, |snapshot| {
            let stored = snapshot.stored(id, None)?;
            check_seen(snapshot, id, edit)?;
            patched(snapshot, id, Some(&stored), patch)
        })
    }

    /// Adds a named period from the members of its JSON or, given an `id`, patches one.
    pub fn edit_period(&self, id: Option<&str>, patch: &Value, edit: &Edit) -> Result<PeriodView> {
        self.save_period(
            id,
            patch,
            edit.seen.as_deref(),
            (&edit.curator, edit.reason()?),
        )
    }

    pub fn withdraw(&self, id: &Id, edit: &Edit) -> Result<Saved> {
        self.curate(edit, |snapshot| {
            snapshot.stored(id, None)?;
            check_seen(snapshot, id, edit)?;
            if edit.note.as_deref().and_then(text::clean).is_none() {
                return Err(invalid(
                    "reason",
                    "a withdrawal needs one, which readers are shown",
                ));
            }
            check_unused(snapshot, id)?;
            let mut correction = Correction::between(id, &Fields::new(), Fields::new())?;
            correction.amendment.withdraws = true;
            Ok(vec![correction])
        })
    }

    /// Stores the corrections that `decide` returns, the first of which is about the record that was
    /// asked for. `decide` runs under the write lock, so it must be quick.
    fn curate(
        &self,
        edit: &Edit,
        decide: impl FnOnce(&mut Snapshot) -> Result<Vec<Correction>>,
    ) -> Result<Saved> {
        let origin = Rc::new(Origin {
            note: edit.reason()?,
            ..Origin::new(OriginKind::Curator, &edit.curator)
        });
        let saved = self.store.write(|db| -> Result<_> {
            if let Some(saved) = saved_before(db, edit)? {
                return Ok(saved);
            }
            let corrections = decide(&mut self.snapshot(db)?)?;
            let id = corrections[0].id.clone();
            if id.is_unidentified_game() {
                return Err(ArchiveError::Refused(format!(
                    "{id} is built in, and cannot be changed; give each of its finds a game instead"
                )));
            }
            let head = db.head(&id)?;
            if !corrections.iter().all(Correction::is_empty)
                || head.is_some_and(|head| head.retired)
            {
                let origin_id = db.put_edit(&origin, edit.key.as_deref())?;
                // A translator's full name is taken from the entries that a record cites.
                let mut citing = Vec::new();
                for source in corrections
                    .iter()
                    .filter(|one| one.id.kind() == Kind::Source)
                {
                    citing.extend(db.referrers(&source.id, Kind::Evidence)?);
                }
                let mut reconciler = Reconciler::new(db, citing)?;
                for Correction {
                    id,
                    record,
                    amendment,
                } in &corrections
                {
                    db.put_claim(id, origin_id, record, Some(amendment))?;
                    reconciler.add(id, origin_id, &origin, 1);
                }
                reconciler.run(db, &|| {})?;
            }
            saved(db, id)
        })?;
        tracing::info!(
            "{} is at revision {} after an edit by {}",
            saved.id,
            saved.revision,
            edit.curator
        );
        self.index_what_was_written();
        Ok(saved)
    }

    /// For an edit that is checked outside the write lock, and so can be refused because its own
    /// first sending has changed the record.
    fn unless_saved_before(&self, edit: &Edit, refusal: ArchiveError) -> Result<Saved> {
        self.read(|snapshot| saved_before(snapshot.db, edit))?
            .ok_or(refusal)
    }
}

fn saved(db: &mut Db, id: Id) -> Result<Saved> {
    let revision = db.head(&id)?.ok_or_else(|| missing(&id))?.revision;
    Ok(Saved { id, revision })
}

/// The record of an edit that has been sent and saved already.
fn saved_before(db: &mut Db, edit: &Edit) -> Result<Option<Saved>> {
    let Some(key) = &edit.key else {
        return Ok(None);
    };
    db.record_edited(key)?.map(|id| saved(db, id)).transpose()
}

/// Refuses an edit by a curator who has not seen the latest revision.
fn check_seen(snapshot: &mut Snapshot, id: &Id, edit: &Edit) -> Result<()> {
    let revision = snapshot.db.head(id)?.ok_or_else(|| missing(id))?.revision;
    match &edit.seen {
        Some(seen) if !seen.contains(&revision) => Err(ArchiveError::Stale {
            id: id.clone(),
            revision,
        }),
        _ => Ok(()),
    }
}

/// Refuses to withdraw a record that others depend on. Evidence can go although rules cite it,
/// since its page then says why.
fn check_unused(snapshot: &mut Snapshot, id: &Id) -> Result<()> {
    let mut users = Vec::new();
    match id.kind() {
        Kind::Evidence => {}
        Kind::Reconstruction => {
            let catalog = snapshot.catalog()?;
            users.extend(catalog.dependents(id).map(|entry| entry.id.clone()));
        }
        own => {
            for kind in Kind::ALL.into_iter().filter(|kind| *kind > own) {
                users.extend(snapshot.db.referrers(id, kind)?);
            }
        }
    }
    if let Some(first) = users.first() {
        return Err(ArchiveError::Refused(format!(
            "{id} cannot be withdrawn while other records depend on it: {} in all, such as {first}",
            users.len()
        )));
    }
    Ok(())
}
