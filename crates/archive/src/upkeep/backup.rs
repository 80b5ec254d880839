//! A backup is a zip of the database at one moment, and of the original images that it names.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::base::{Archive, ArchiveError, DATABASE, IN_USE, Result, disk, now};
use crate::images;
use crate::search::indexing;
use quinal_import::deposit;
use quinal_store::{Store, StoreError};

/// What a backup holds.
pub struct Contents {
    pub revisions: i64,
    pub images: usize,
    /// The images that it should hold, and does not.
    pub faults: Vec<String>,
}

fn open(backup: &Path) -> Result<ZipArchive<BufReader<File>>> {
    match ZipArchive::new(BufReader::new(File::open(backup)?)) {
        Ok(zip) if zip.index_for_name(deposit::CHECKSUMS).is_some() => Err(ArchiveError::Refused(
            "it is an edition’s deposit, and no backup; `quinal import` reads it".to_owned(),
        )),
        Ok(zip) if zip.index_for_name(DATABASE).is_some() => Ok(zip),
        _ => Err(ArchiveError::Refused(
            "it is not a backup of an archive, or is cut short".to_owned(),
        )),
    }
}

impl Archive {
    /// Writes a backup. An earlier one in that place is replaced once the new one is whole.
    pub fn back_up(&self, target: &Path) -> Result<Contents> {
        if target.metadata().is_ok_and(|about| about.len() > 0) && open(target).is_err() {
            return Err(ArchiveError::Refused(
                "something other than a backup has that name".to_owned(),
            ));
        }
        let scratch = tempfile::tempdir_in(disk::parent(target))?;
        let copy = scratch.path().join(DATABASE);
        self.store.copy_to(&copy)?;
        let (revisions, images) = Store::open(&copy)?
            .read(|db| Ok::<_, StoreError>((db.count_revisions()?, db.images()?)))?;

        let mut zip = ZipWriter::new(NamedTempFile::new_in(scratch.path())?);
        let options = SimpleFileOptions::default().large_file(true);
        zip.start_file(DATABASE, options).map_err(io::Error::from)?;
        io::copy(&mut File::open(&copy)?, &mut zip)?;
        let mut faults = Vec::new();
        for image in &images {
            match images::original(&self.folder, &image.digest) {
                Ok(bytes) => {
                    let name = format!("{}/{}", images::FOLDER, image.digest);
                    zip.start_file(name, options.compression_method(CompressionMethod::Stored))
                        .map_err(io::Error::from)?;
                    zip.write_all(&bytes)?;
                }
                Err(fault) => faults.push(fault),
            }
        }
        disk::persist(zip.finish().map_err(io::Error::from)?, target)?;
        Ok(Contents {
            revisions,
            images: images.len() - faults.len(),
            faults,
        })
    }

    /// Restores a backup. The folder changes only once all of it has been unpacked and checked. If
    /// the old database held imports, edits or tokens, this also returns where that has been put.
    pub fn restore(
        folder: &Path,
        backup: &Path,
        is_forced: bool,
    ) -> Result<(Contents, Option<PathBuf>)> {
        let mut zip = open(backup)?;
        let in_use = disk::lock_file(folder, IN_USE)?;
        in_use.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                ArchiveError::Refused("the archive is in use; stop its server first".to_owned())
            }
            TryLockError::Error(error) => error.into(),
        })?;
        // A database that cannot be read may still be worth saving.
        let is_owned = Self::exists(folder)
            && Store::open(&folder.join(DATABASE))
                .and_then(|store| store.read(|db| db.has_owners_data()))
                .unwrap_or(true);
        if is_owned && !is_forced {
            return Err(ArchiveError::Refused(
                "the archive holds imports, edits, editions or tokens; add --force to replace it"
                    .to_owned(),
            ));
        }
        let staging = tempfile::tempdir_in(folder)?;
        let contents = unpack(&mut zip, staging.path())?;

        fs::create_dir_all(folder.join(images::FOLDER))?;
        for image in staging.path().join(images::FOLDER).read_dir()? {
            let image = image?;
            fs::rename(
                image.path(),
                folder.join(images::FOLDER).join(image.file_name()),
            )?;
        }
        disk::sync_folder(&folder.join(images::FOLDER))?;
        // The old index might pass for the restored database's, whose changes will be numbered again.
        indexing::remove(folder)?;
        let aside = tempfile::Builder::new()
            .prefix(&format!("replaced-{}-", &now()[..10]))
            .disable_cleanup(is_owned)
            .tempdir_in(folder)?;
        for name in ["", "-wal", "-shm"].map(|ending| format!("{DATABASE}{ending}")) {
            if folder.join(&name).exists() {
                fs::rename(folder.join(&name), aside.path().join(&name))?;
            }
        }
        fs::rename(staging.path().join(DATABASE), folder.join(DATABASE))?;
        disk::sync_folder(folder)?;
        Ok((contents, is_owned.then(|| aside.path().to_owned())))
    }
}

/// Unpacks and checks a backup. It takes only the files that the database names, so that a name in
/// the zip cannot lead out of the folder.
fn unpack(zip: &mut ZipArchive<BufReader<File>>, staging: &Path) -> Result<Contents> {
    let damaged = |cause: String| ArchiveError::Refused(format!("the backup is damaged: {cause}"));
    let mut extract = |name: &str| -> Result<bool> {
        let Some(index) = zip.index_for_name(name) else {
            return Ok(false);
        };
        let member = zip
            .by_index(index)
            .map_err(|error| damaged(error.to_string()))?;
        let (size, mut file) = (member.size(), File::create(staging.join(name))?);
        io::copy(&mut member.take(size + 1), &mut file).map_err(
            |error| match ArchiveError::from(error) {
                error if error.is_disk_failure() => error,
                error => damaged(error.to_string()),
            },
        )?;
        file.sync_all()?;
        Ok(true)
    };
    extract(DATABASE)?;
    let (faults, revisions, images) = Store::open(&staging.join(DATABASE))?.write(|db| {
        db.drop_sessions_expired_by(i64::MAX)?;
        Ok::<_, StoreError>((db.faults()?, db.count_revisions()?, db.images()?))
    })?;
    if let Some(fault) = faults.into_iter().next() {
        return Err(damaged(fault));
    }
    if revisions == 0 {
        return Err(damaged("it has no records".to_owned()));
    }
    fs::create_dir(staging.join(images::FOLDER))?;
    let mut faults = Vec::new();
    for digest in images.iter().map(|image| &image.digest) {
        if quinal_model::text::is_digest(digest)
            && extract(&format!("{}/{digest}", images::FOLDER))?
        {
            images::original(staging, digest).map_err(damaged)?;
        } else {
            faults.push(format!("the backup lacks the image {digest}"));
        }
    }
    Ok(Contents {
        revisions,
        images: images.len() - faults.len(),
        faults,
    })
}
