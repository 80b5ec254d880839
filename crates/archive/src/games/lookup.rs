//! Finding reconstructions. Asking for a broken one is an error, and lists leave it out.

use std::sync::Arc;

use crate::base::{ArchiveError, CatalogEntry, Playable, Result, Snapshot};
use quinal_model::Id;

const USUAL_EXAMPLE: &str = "cab-e-quinal";

/// Every reconstruction that can be played.
pub fn playables(snapshot: &mut Snapshot) -> Result<Vec<Arc<Playable>>> {
    Ok(snapshot.catalog()?.playables().to_vec())
}

/// The playable reconstructions that an evidence record describes, or of a game or a ruleset.
pub fn playables_of(snapshot: &mut Snapshot, record: &Id) -> Result<Vec<Arc<Playable>>> {
    let catalog = snapshot.catalog()?;
    let entries = catalog.linked_to(record).iter();
    Ok(entries.filter_map(|entry| entry.playable()).collect())
}

/// The slug that a page starts from when none is chosen. If the usual one is broken or withdrawn, it
/// is the first that can be played.
pub fn example_slug(snapshot: &mut Snapshot) -> Result<String> {
    let catalog = snapshot.catalog()?;
    let usual = catalog.entry(&Id::reconstruction(USUAL_EXAMPLE));
    let mut candidates = usual.into_iter().chain(&catalog.entries);
    match candidates.find(|entry| entry.playable().is_some()) {
        Some(entry) => Ok(entry.slug().to_owned()),
        None => Err(ArchiveError::NotFound(
            "the archive has no reconstruction that can be played".to_owned(),
        )),
    }
}

/// A reconstruction as it stands, or as it stood at `revision`.
pub fn playable(
    snapshot: &mut Snapshot,
    slug: &str,
    revision: Option<i32>,
) -> Result<Arc<Playable>> {
    entry(snapshot, slug, revision)?.parsed().cloned()
}

/// The number of a revision and the text of its rule file, which may be broken.
pub fn rule_text(
    snapshot: &mut Snapshot,
    slug: &str,
    revision: Option<i32>,
) -> Result<(i32, String)> {
    let entry = entry(snapshot, slug, revision)?;
    let text = entry.own_file().map(|file| file.text.clone());
    Ok((entry.revision, text.unwrap_or_default()))
}

/// A revision whose rules have this hash: the one that is named if it does, or else the latest that
/// does. Another archive may number its revisions differently, and a new one has an earlier release's
/// rules only in its corpus.
pub fn playable_with_hash(
    snapshot: &mut Snapshot,
    slug: &str,
    revision: Option<i32>,
    hash: &str,
) -> Result<Arc<Playable>> {
    let head = snapshot.db.head(&Id::reconstruction(slug))?;
    let latest = head.map_or(0, |head| head.revision);
    // The hash of a revision that does not parse is unknown, so it may be the one that is wanted.
    let mut first_broken = None;
    for number in revision.into_iter().chain((1..=latest).rev()) {
        match playable(snapshot, slug, Some(number)) {
            Ok(playable) if playable.hash == hash => return Ok(playable),
            Ok(_)
            | Err(
                ArchiveError::NotFound(_)
                | ArchiveError::Retired(_)
                | ArchiveError::Withdrawn { .. },
            ) => {}
            Err(broken @ ArchiveError::BrokenRules { .. }) => {
                first_broken = first_broken.or(Some(broken))
            }
            Err(error) => return Err(error),
        }
    }
    let superseded = snapshot.archive.corpus.superseded(slug).into_iter();
    let mut superseded =
        superseded.map(|source| Playable::superseded(source, revision.unwrap_or(1)));
    if let Some(playable) = superseded.find(|playable| playable.hash == hash) {
        return Ok(playable);
    }
    Err(first_broken.unwrap_or_else(|| {
        ArchiveError::NotFound(format!(
            "this archive has never held “{slug}” with the rules {hash}"
        ))
    }))
}

/// All the rules that a permanent link may name for a reconstruction: its revisions that parse, the
/// latest first, and then those of earlier releases.
pub fn every_version(snapshot: &mut Snapshot, slug: &str) -> Result<Vec<Arc<Playable>>> {
    let (id, mut versions) = (Id::reconstruction(slug), Vec::new());
    for number in (1..=snapshot.revision(&id)?).rev() {
        if let Some(stored) = snapshot.db.revision(&id, number)? {
            versions.extend(CatalogEntry::new(stored)?.parsed().ok().cloned());
        }
    }
    for source in snapshot.archive.corpus.superseded(slug) {
        let old = Playable::superseded(source, 1);
        if versions.iter().all(|known| known.hash != old.hash) {
            versions.push(old);
        }
    }
    Ok(versions)
}

pub(crate) fn entry(
    snapshot: &mut Snapshot,
    slug: &str,
    revision: Option<i32>,
) -> Result<Arc<CatalogEntry>> {
    let id = Id::reconstruction(slug);
    if let Some(latest) = snapshot.catalog()?.entry(&id)
        && revision.is_none_or(|number| number == latest.revision)
    {
        return Ok(latest.clone());
    }
    if snapshot.db.head(&id)?.is_none() {
        return Err(ArchiveError::NotFound(format!(
            "there is no reconstruction “{slug}”"
        )));
    }
    CatalogEntry::new(Arc::unwrap_or_clone(snapshot.stored(&id, revision)?))
}
