//! Editions: named moments of the archive, which can be read as the present can.

mod changes;
pub mod deposit;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::base::{Archive, ArchiveError, Result, Snapshot, invalid, lock, now};
pub use changes::{Changed, EditionChanges};
use quinal_model::text;
use quinal_store::EditionRow;

const MAX_NAME_LENGTH: usize = 64;
/// Each holds an index and caches of its own.
const MOST_OPEN: usize = 4;

/// The archive as it stood at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Edition {
    /// The value for the parameter `edition`.
    pub name: String,
    /// When it was made, in UTC.
    pub made: String,
}

impl Edition {
    fn of(row: &EditionRow) -> Self {
        Self {
            name: row.name.clone(),
            made: row.made.clone(),
        }
    }

    /// The day on which it was made.
    pub fn day(&self) -> &str {
        self.made.split('T').next().unwrap_or_default()
    }
}

/// A name goes into addresses and the names of files as it is.
fn check_name(name: &str) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    if name.len() > MAX_NAME_LENGTH
        || !name.starts_with(|c: char| c.is_ascii_alphanumeric())
        || !name.chars().all(is_plain)
    {
        let cause = format!(
            "“{}” is not a name such as 2027.1: it may have {MAX_NAME_LENGTH} of the letters A to Z, digits, dots, hyphens and underscores, and begins with a letter or a digit",
            text::abridged(name, 80)
        );
        return Err(invalid("name", cause));
    }
    Ok(())
}

/// The oldest first. The snapshot of an edition does not know the later ones.
pub fn all(snapshot: &mut Snapshot) -> Result<Vec<Edition>> {
    Ok(snapshot.db.editions()?.iter().map(Edition::of).collect())
}

/// The latest edition, and whether it gives the same answers as the snapshot.
pub fn latest(snapshot: &mut Snapshot) -> Result<Option<(Edition, bool)>> {
    let Some(row) = snapshot.db.latest_edition()? else {
        return Ok(None);
    };
    let is_current =
        row.change == snapshot.changes() && row.thesaurus == *snapshot.archive.thesaurus_json()?;
    Ok(Some((Edition::of(&row), is_current)))
}

fn called(snapshot: &mut Snapshot, name: &str) -> Result<EditionRow> {
    if let Some(row) = snapshot.db.edition(name)? {
        return Ok(row);
    }
    let names: Vec<_> = all(snapshot)?.into_iter().map(|one| one.name).collect();
    let known = if names.is_empty() {
        "it has none".to_owned()
    } else {
        format!("it has {}", text::abridged(&names.join(", "), 400))
    };
    Err(ArchiveError::NotFound(format!(
        "the archive has no edition “{}”; {known}",
        text::abridged(name, 80)
    )))
}

impl Archive {
    /// Freezes the archive as it stands. This adds one row, whatever the archive's size.
    pub fn create_edition(&self, name: &str) -> Result<Edition> {
        check_name(name)?;
        let reasons: BTreeMap<_, _> = self.reasons()?.into_iter().collect();
        self.store.write(|db| {
            if let Some(held) = db.edition(name)? {
                return Err(ArchiveError::Refused(format!(
                    "the edition {} was made on {}, and an edition never changes; choose another name",
                    held.name,
                    Edition::of(&held).day()
                )));
            }
            let row = EditionRow {
                number: db.latest_edition()?.map_or(1, |last| last.number + 1),
                name: name.to_owned(),
                made: now(),
                change: db.version()?.change,
                thesaurus: self.thesaurus_json()?.clone(),
                reasons: serde_json::json!(reasons).to_string(),
            };
            db.put_edition(&row)?;
            Ok(Edition::of(&row))
        })
    }

    /// The archive as it stood at an edition, whose name may be in any letter case.
    pub fn at_edition(&self, name: &str) -> Result<Arc<Self>> {
        let row = self.read(|snapshot| called(snapshot, name))?;
        let mut open = lock(&self.open_editions);
        let is_it = |other: &Arc<Self>| other.edition() == Some(Edition::of(&row));
        let edition = match open.iter().position(is_it) {
            Some(at) => open.remove(at),
            None => Arc::new(self.at(row)),
        };
        if open.len() == MOST_OPEN {
            open.remove(0);
        }
        open.push(edition.clone());
        Ok(edition)
    }

    /// The edition that this shows, or `None` for the present.
    pub fn edition(&self) -> Option<Edition> {
        self.edition.as_ref().map(Edition::of)
    }
}
