//! The archive's side of a deposit: an edition's database and images, and importing them again.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use super::{Edition, check_name};
use crate::base::{Archive, ArchiveError, Result, disk};
use crate::images::{self, Image};
use crate::import::ImportMode;
use quinal_budget::{Overrun, unmetered};
use quinal_import::deposit::Deposit;
use quinal_model::Kind;
use quinal_store::{Store, StoreError};

const KEPT: &str = "deposit.zip";

/// What a deposit brought.
pub struct Deposited {
    pub edition: Edition,
    pub counts: Vec<(Kind, i64)>,
    /// False if the archive had that edition already.
    pub is_new: bool,
}

impl Archive {
    /// Writes the edition that this shows as a database of its own, and gives the images that it names.
    pub fn extract(&self, target: &Path) -> Result<Vec<Image>> {
        let (_, withheld) = self.read(|snapshot| snapshot.retired())?;
        let scratch = tempfile::tempdir_in(disk::parent(target))?;
        let draft = scratch.path().join("draft");
        self.store.extract(&withheld, &draft, target)?;
        Ok(Store::open(&draft)?.read(|db| db.images())?)
    }

    pub fn original_image(&self, image: &Image) -> Result<Vec<u8>> {
        Ok(images::original(&self.folder, &image.digest).map_err(io::Error::other)?)
    }

    /// Opens this edition's deposit. The first to ask has `write` make it, given a folder to work in.
    pub fn kept_deposit(&self, write: impl FnOnce(&File, &Path) -> Result<()>) -> Result<File> {
        let folder = self.derived_folder();
        let (path, lock) = (folder.join(KEPT), disk::lock_file(&folder, "deposit.lock")?);
        if !path.exists() {
            lock.try_lock().map_err(|error| match error {
                TryLockError::WouldBlock => ArchiveError::from(Overrun::Busy),
                TryLockError::Error(error) => error.into(),
            })?;
            let file = NamedTempFile::new_in(&folder)?;
            unmetered(|| write(file.as_file(), &folder))?;
            disk::persist(file, &path)?;
        }
        Ok(File::open(path)?)
    }

    /// Gives a new archive the records, the history and the edition of a deposit.
    pub fn import_deposit(&self, deposit: &Deposit, mode: ImportMode) -> Result<Deposited> {
        let damaged = |cause| ArchiveError::Refused(format!("the deposit is damaged: {cause}"));
        let extract = Store::open(&deposit.database())?;
        let (faults, editions, images) =
            extract.read(|db| Ok::<_, StoreError>((db.faults()?, db.editions()?, db.images()?)))?;
        if let Some(fault) = faults.into_iter().next() {
            return Err(damaged(fault));
        }
        let [row] = &editions[..] else {
            return Err(damaged("it does not hold one edition".to_owned()));
        };
        check_name(&row.name)?;
        let edition = Edition::of(row);
        let (held, is_in_use) = self
            .store
            .read(|db| Ok::<_, StoreError>((db.edition(&row.name)?, db.has_additions()?)))?;
        let is_new = held.is_none_or(|held| Edition::of(&held) != edition);
        if is_new {
            // The files come first, so that the database never names a missing one.
            for image in &images {
                let missing = || damaged(format!("it lacks the image {}", image.digest));
                let file = deposit.file_with(&image.digest).ok_or_else(missing)?;
                if mode == ImportMode::Keep && !is_in_use {
                    let path =
                        images::path(&self.folder, &image.digest, images::Rendition::Original);
                    disk::write(&path, &fs::read(file)?)?;
                }
            }
            let is_kept = mode == ImportMode::Keep;
            if !self.store.adopt_extract(&deposit.database(), is_kept)? {
                return Err(ArchiveError::Refused(
                    "a deposit brings its own history, so it needs an archive with no imports, edits or editions; name a new folder with --data, or import only the deposit’s evidence.jsonl".to_owned(),
                ));
            }
        }
        let mut counts = Vec::new();
        for kind in Kind::ALL {
            counts.push((kind, extract.read(|db| db.count_live(kind))?));
        }
        Ok(Deposited {
            edition,
            counts,
            is_new,
        })
    }
}
