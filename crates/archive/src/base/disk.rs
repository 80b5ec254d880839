//! Locks, and files that survive a crash.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Opens a file to take a lock on. The system releases the lock when the file is closed, even by a
/// crash.
pub fn lock_file(folder: &Path, name: &str) -> io::Result<File> {
    std::fs::create_dir_all(folder)?;
    File::options()
        .create(true)
        .append(true)
        .open(folder.join(name))
}

/// Gives a temporary file its name. Once this returns, the file is whole even if the power fails.
pub fn persist(file: tempfile::NamedTempFile, path: &Path) -> io::Result<()> {
    file.as_file().sync_all()?;
    file.persist(path)?;
    sync_folder(parent(path))
}

pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

pub fn parent(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    std::fs::create_dir_all(parent(path))?;
    let mut file = tempfile::NamedTempFile::new_in(parent(path))?;
    file.write_all(bytes)?;
    persist(file, path)
}
