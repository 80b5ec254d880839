//! Keeps the index in step with the database's change counter.
//!
//! Whichever process finds the index behind brings it up to date, under a lock file. So it
//! recovers from a crash, from deletion and from another process's import in the same way.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::thread;

use super::documents::document;
use super::outdated::outdated_since;
use crate::base::disk::lock_file;
use crate::base::{Archive, ArchiveError, EDITIONS, OpenIndex, Result, Snapshot, lock};
use quinal_budget::unmetered;
use quinal_model::Kind;
use quinal_search::{Checkpoint, Index, Query, Searcher};

const FOLDER: &str = "index";
const LOCK: &str = "index.lock";
/// The change that an empty index has reached: one before any of a database's.
const NO_CHANGE: i64 = -1;

/// Removes the index, and those of the editions.
pub fn remove(data: &Path) -> std::io::Result<()> {
    Index::remove(&data.join(EDITIONS))?;
    Index::remove(&data.join(FOLDER))
}

/// The lock on the index. While it is held, no one else writes the index.
pub struct IndexLock<'a> {
    archive: &'a Archive,
    _file: File,
}

impl IndexLock<'_> {
    /// Returns once the index holds every change made so far.
    pub fn catch_up(self) -> Result<()> {
        unmetered(|| self.archive.read(update_index))?;
        Ok(())
    }

    /// Like [`Self::catch_up`], while another thread copies an import from SQLite's log.
    pub fn catch_up_with_import(self) -> Result<()> {
        let store = &self.archive.store;
        thread::scope(|scope| {
            // If this fails, the import is still safe in the log.
            scope.spawn(|| store.checkpoint());
            self.catch_up()
        })
    }
}

impl Archive {
    /// An import locks the index before it writes, or a reader might be left to index all it adds.
    pub fn lock_index(&self) -> Result<IndexLock<'_>> {
        let file = lock_file(&self.derived_folder(), LOCK)?;
        quinal_budget::wait_for(|| -> Result<_> {
            match file.try_lock() {
                Ok(()) => Ok(Some(())),
                Err(TryLockError::WouldBlock) => Ok(None),
                Err(TryLockError::Error(error)) => Err(error.into()),
            }
        })?;
        Ok(IndexLock {
            archive: self,
            _file: file,
        })
    }

    /// Catches the index up after a write. A failure is only logged, because the write is stored
    /// and the next search tries again.
    pub(crate) fn index_what_was_written(&self) {
        if let Err(error) = self.lock_index().and_then(IndexLock::catch_up) {
            tracing::warn!("a write is stored, but not yet searchable: {error}");
        }
    }

    /// How many records the index should hold, and what is wrong with it.
    pub(crate) fn check_index(&self, rebuilds: bool) -> Result<(usize, Option<&'static str>)> {
        let _lock = self.lock_index()?;
        if rebuilds {
            remove(&self.folder)?;
        }
        self.read(|snapshot| {
            let mut live = BTreeSet::new();
            for kind in Kind::ALL {
                live.extend(snapshot.db.live_ids(kind)?);
            }
            if Index::is_damaged(&self.folder.join(FOLDER)) {
                return Ok((live.len(), Some("its files are damaged")));
            }
            let everything = update_index_folder(snapshot)?.search(&Query::default(), &[])?;
            let mut indexed = everything.into_ids().collect::<Result<Vec<_>, _>>()?;
            indexed.sort();
            if !live.iter().eq(&indexed) {
                return Ok((live.len(), Some("it does not hold the database’s records")));
            }
            Ok((live.len(), None))
        })
    }
}

/// A searcher that holds the snapshot's changes, unless someone else is indexing them.
pub(super) fn searcher(snapshot: &mut Snapshot) -> Result<Searcher> {
    let version = &snapshot.caches.version;
    let open = lock(&snapshot.archive.index).clone();
    let open = open.filter(|open| open.version.identity == version.identity);
    if let Some(open) = &open
        && open.version.change >= version.change
    {
        return Ok(open.searcher.clone());
    }
    let file = lock_file(&snapshot.archive.derived_folder(), LOCK)?;
    match (file.try_lock(), open) {
        (Ok(()), _) => {}
        (Err(TryLockError::Error(error)), _) => return Err(error.into()),
        (Err(TryLockError::WouldBlock), Some(open)) => return Ok(last_committed(snapshot, open)),
        (Err(TryLockError::WouldBlock), None) => unmetered(|| file.lock())?,
    }
    // The index may have just been brought past this snapshot, so take a new one.
    unmetered(|| snapshot.archive.read(update_index))
}

/// The index's last commit. A reader makes do with it, since the lock may be held for long.
fn last_committed(snapshot: &Snapshot, earlier: OpenIndex) -> Searcher {
    let archive = snapshot.archive;
    let folder = archive.derived_folder().join(FOLDER);
    let mut held = lock(&archive.index);
    let open = held.get_or_insert(earlier);
    if let Some(checkpoint) = Index::checkpoint(&folder)
        && checkpoint.database == snapshot.caches.version.identity
        && checkpoint.change > open.version.change
        && let Some((index, checkpoint)) = Index::open(&folder)
        && let Ok(searcher) = index.searcher()
    {
        archive
            .indexed_records
            .store(searcher.records(), Ordering::Relaxed);
        (open.searcher, open.version.change) = (searcher, checkpoint.change);
    }
    open.searcher.clone()
}

/// Brings the index up to the snapshot. The caller locked the index before taking the snapshot.
fn update_index(snapshot: &mut Snapshot) -> Result<Searcher> {
    let archive = snapshot.archive;
    let version = snapshot.caches.version.clone();
    if let Some(open) = &*lock(&archive.index)
        && open.version == version
    {
        return Ok(open.searcher.clone());
    }
    let searcher = match update_index_folder(snapshot) {
        // Most likely the disk is full, and what was stored must still be found.
        Err(error @ (ArchiveError::Search(_) | ArchiveError::Io(_))) => {
            tracing::warn!("the index is kept in memory for now: {error}");
            fill(snapshot, &Index::in_memory(), NO_CHANGE)?
        }
        searcher => searcher?,
    };
    archive
        .indexed_records
        .store(searcher.records(), Ordering::Relaxed);
    *lock(&archive.index) = Some(OpenIndex {
        searcher: searcher.clone(),
        version,
    });
    Ok(searcher)
}

fn update_index_folder(snapshot: &mut Snapshot) -> Result<Searcher> {
    let folder = snapshot.archive.derived_folder().join(FOLDER);
    let version = &snapshot.caches.version;
    if let Some((index, checkpoint)) = Index::open(&folder)
        && checkpoint.database == version.identity
        && checkpoint.change <= version.change
    {
        return fill(snapshot, &index, checkpoint.change);
    }
    fill(snapshot, &Index::create(&folder)?, NO_CHANGE)
}

/// Adds to `index` the changes after `indexed`, which is the last that it holds.
fn fill(snapshot: &mut Snapshot, index: &Index, indexed: i64) -> Result<Searcher> {
    let version = snapshot.caches.version.clone();
    if indexed < version.change {
        let outdated = match indexed {
            NO_CHANGE => snapshot.db.changed_since(NO_CHANGE)?.into_iter().collect(),
            _ => outdated_since(snapshot, indexed)?,
        };
        let writer = index.writer(outdated.len())?;
        for id in outdated {
            match snapshot.db.live(&id)? {
                Some(stored) => writer.replace(&id, Some(&document(snapshot, &stored)?))?,
                None => writer.replace(&id, None)?,
            }
        }
        writer.commit(&Checkpoint {
            database: version.identity,
            change: version.change,
        })?;
    }
    Ok(index.searcher()?)
}
