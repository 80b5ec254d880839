//! An open data folder.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use once_cell::sync::OnceCell;

use super::disk::lock_file;
use super::name_cache::NameCache;
use super::snapshot::Caches;
use super::{ArchiveError, Catalog, Result, Snapshot, lock};
use quinal_import::corpus::Corpus;
use quinal_model::Shape;
use quinal_search::{Searcher, Thesaurus};
use quinal_store::{Db, Store};

pub const DATABASE: &str = "archive.sqlite";
/// A lock file that every process with the archive open shares. A restore takes it alone.
pub const IN_USE: &str = "use.lock";

/// One data folder. Several processes may have the same one open.
pub struct Archive {
    pub(crate) folder: PathBuf,
    pub(crate) store: Store,
    /// Kept for what the database does not hold: superseded rules, and the reasons for gaps.
    pub(crate) corpus: Corpus,
    thesaurus: OnceCell<Arc<Thesaurus>>,
    _in_use: File,
    /// The caches of the version of the database that was last read.
    caches: Mutex<Option<Arc<Caches>>>,
    /// The last catalog and names that were loaded. The next reuse what has not changed.
    pub(super) last_catalog: Mutex<Option<Arc<Catalog>>>,
    pub(super) last_names: Mutex<Option<Arc<NameCache>>>,
    pub(crate) index: Mutex<Option<OpenIndex>>,
    /// How many records `index` holds. Async code reads this, since it must not wait for the lock.
    pub(crate) indexed_records: AtomicUsize,
    /// Areas' shapes, by the digest of their outline.
    pub(crate) shapes: Mutex<HashMap<String, Arc<Shape>>>,
}

/// The search index as this process last opened it.
#[derive(Clone)]
pub struct OpenIndex {
    pub searcher: Searcher,
    /// The last change to the database that it holds.
    pub change: i64,
}

impl Archive {
    /// Makes the folder if need be and migrates its database. `prepare` then runs while no other
    /// process can be opening the folder.
    pub(crate) fn open_with(
        folder: &Path,
        corpus: Corpus,
        prepare: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Self> {
        std::fs::create_dir_all(folder)?;
        let in_use = lock_file(folder, IN_USE)?;
        in_use.lock_shared()?;
        let opening = lock_file(folder, "open.lock")?;
        opening.lock()?;
        let archive = Self {
            folder: folder.to_owned(),
            store: Store::open(&folder.join(DATABASE))?,
            corpus,
            thesaurus: OnceCell::new(),
            _in_use: in_use,
            caches: Mutex::default(),
            last_catalog: Mutex::default(),
            last_names: Mutex::default(),
            index: Mutex::default(),
            indexed_records: AtomicUsize::new(0),
            shapes: Mutex::default(),
        };
        prepare(&archive)?;
        Ok(archive)
    }

    pub fn exists(folder: &Path) -> bool {
        folder.join(DATABASE).exists()
    }

    /// The corpus's thesaurus, which is read when it is first needed.
    pub(crate) fn thesaurus(&self) -> Result<Arc<Thesaurus>> {
        let read = || Ok(Arc::new(Thesaurus::new(self.corpus.thesaurus()?)));
        self.thesaurus.get_or_try_init(read).cloned()
    }

    pub fn indexed_records(&self) -> usize {
        self.indexed_records.load(Ordering::Relaxed)
    }

    /// Runs `work` in one read transaction.
    pub fn read<T, E>(&self, work: impl FnOnce(&mut Snapshot) -> Result<T, E>) -> Result<T, E>
    where
        E: From<ArchiveError>,
    {
        self.store
            .read(|db| -> Result<_> { Ok(work(&mut self.snapshot(db)?)) })?
    }

    /// The transaction must not have written anything yet, since other readers share the caches.
    pub(crate) fn snapshot<'a, 'db>(&'a self, db: &'a mut Db<'db>) -> Result<Snapshot<'a, 'db>> {
        let version = db.version()?;
        let mut last = lock(&self.caches);
        let caches = match &*last {
            Some(caches) if caches.version == version => caches.clone(),
            _ => Arc::new(Caches::new(version)),
        };
        *last = Some(caches.clone());
        Ok(Snapshot {
            archive: self,
            db,
            caches,
        })
    }
}
