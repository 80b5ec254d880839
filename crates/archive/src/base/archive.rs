//! An open data folder.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use once_cell::sync::OnceCell;

use super::disk::lock_file;
use super::snapshot::Caches;
use super::{ArchiveError, Result, Snapshot, lock};
use quinal_import::corpus::Corpus;
use quinal_model::{Id, Shape};
use quinal_search::{Searcher, Thesaurus};
use quinal_store::{Db, EditionRow, Store, StoreError, Version};

pub const DATABASE: &str = "archive.sqlite";
/// A lock file that every process with the archive open shares. A restore takes it alone.
pub const IN_USE: &str = "use.lock";

/// It has a folder for each edition that has been used, with what can be made again from the database.
pub const EDITIONS: &str = "editions";

/// One data folder, as it stands or as it stood at an edition. Several processes may have the same one open.
pub struct Archive {
    pub(crate) folder: PathBuf,
    pub(crate) store: Store,
    /// Kept for what the database does not hold: superseded rules, and the reasons for gaps.
    pub(crate) corpus: Arc<Corpus>,
    /// The edition that it shows. It then takes no write.
    pub(crate) edition: Option<EditionRow>,
    /// The editions that were read lately, the latest last.
    pub(crate) open_editions: Mutex<Vec<Arc<Archive>>>,
    thesaurus_json: OnceCell<String>,
    thesaurus: OnceCell<Arc<Thesaurus>>,
    in_use: Arc<File>,
    /// The caches of the version of the database that was last read.
    caches: Mutex<Option<Arc<Caches>>>,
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
    /// The state of the database that it holds.
    pub version: Version,
}

impl Archive {
    /// Makes the folder if need be and migrates its database. `prepare` then runs while no other
    /// process can be opening the folder.
    pub(crate) fn open_with(
        folder: &Path,
        corpus: Corpus,
        prepare: impl FnOnce(&Self) -> Result<()>,
    ) -> Result<Self> {
        let in_use = lock_file(folder, IN_USE)?;
        in_use.lock_shared()?;
        let opening = lock_file(folder, "open.lock")?;
        opening.lock()?;
        let store = Store::open(&folder.join(DATABASE))?;
        let archive = Self::new(folder, store, corpus.into(), in_use.into());
        prepare(&archive)?;
        Ok(archive)
    }

    fn new(folder: &Path, store: Store, corpus: Arc<Corpus>, in_use: Arc<File>) -> Self {
        Self {
            folder: folder.to_owned(),
            store,
            corpus,
            edition: None,
            open_editions: Mutex::default(),
            thesaurus_json: OnceCell::new(),
            thesaurus: OnceCell::new(),
            in_use,
            caches: Mutex::default(),
            index: Mutex::default(),
            indexed_records: AtomicUsize::new(0),
            shapes: Mutex::default(),
        }
    }

    /// The same folder as it stood at an edition. It shares the rules that have been compiled.
    pub(crate) fn at(&self, edition: EditionRow) -> Self {
        let store = self.store.at_edition(edition.number);
        let present = lock(&self.caches).clone();
        Self {
            caches: Mutex::new(present.map(|present| Arc::new(present.branch()))),
            thesaurus_json: OnceCell::with_value(edition.thesaurus.clone()),
            edition: Some(edition),
            ..Self::new(
                &self.folder,
                store,
                self.corpus.clone(),
                self.in_use.clone(),
            )
        }
    }

    /// The folder of the files that can be made again from its database, such as the index.
    pub(crate) fn derived_folder(&self) -> PathBuf {
        match &self.edition {
            Some(edition) => self.folder.join(EDITIONS).join(edition.number.to_string()),
            None => self.folder.clone(),
        }
    }

    pub fn exists(folder: &Path) -> bool {
        folder.join(DATABASE).exists()
    }

    /// The thesaurus of the corpus or of the edition, in the form in which an edition keeps it.
    pub(crate) fn thesaurus_json(&self) -> Result<&String> {
        let read = || Ok(serde_json::json!(self.corpus.thesaurus()?).to_string());
        self.thesaurus_json.get_or_try_init(read)
    }

    pub(crate) fn thesaurus(&self) -> Result<Arc<Thesaurus>> {
        let read = || {
            let groups = serde_json::from_str(self.thesaurus_json()?).map_err(StoreError::from)?;
            Ok(Arc::new(Thesaurus::new(groups)))
        };
        self.thesaurus.get_or_try_init(read).cloned()
    }

    /// By evidence record or game, why it has no reconstruction.
    pub(crate) fn reasons(&self) -> Result<HashMap<Id, String>> {
        Ok(match &self.edition {
            Some(edition) => serde_json::from_str(&edition.reasons).map_err(StoreError::from)?,
            None => self.corpus.reasons()?,
        })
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
            earlier => Arc::new(Caches::new(version, earlier.as_deref())),
        };
        *last = Some(caches.clone());
        Ok(Snapshot {
            archive: self,
            db,
            caches,
            keeps_records: true,
        })
    }
}
