//! The folder of a static copy. The new copy is written beside it, and takes its place only when whole.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

/// It marks a folder as a copy, and lists the files that were written there.
const MANIFEST: &str = ".quinal-copy";

pub struct Destination {
    folder: PathBuf,
    /// It holds `new`, and the lock that keeps a second run out. The next run clears it after a crash.
    workspace: PathBuf,
    new: PathBuf,
    _lock: File,
    written: Vec<String>,
}

fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

fn check_ours(folder: &Path) -> Result<()> {
    let mut entries = match folder.read_dir() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        entries => entries?,
    };
    ensure!(
        entries.next().is_none() || folder.join(MANIFEST).is_file(),
        "the folder is not empty, and `quinal publish` did not make it; name a new one"
    );
    Ok(())
}

impl Destination {
    pub fn prepare(folder: &Path) -> Result<Self> {
        check_ours(folder)?;
        // A link to the folder must go on leading to it.
        let folder = resolved(folder)?;
        let Some(name) = folder.file_name() else {
            bail!("that is no name for a folder");
        };
        let workspace = folder.with_file_name(format!(".{}.quinal-publishing", name.display()));
        fs::create_dir_all(&workspace).map_err(|cause| {
            anyhow!("the new copy is first written beside the folder, and cannot be: {cause}")
        })?;
        let lock = File::create(workspace.join("lock"))?;
        lock.try_lock()
            .map_err(|_| anyhow!("another `quinal publish` is writing it"))?;
        let (new, old) = (workspace.join("new"), workspace.join("old"));
        if old.exists() && !folder.exists() {
            fs::rename(&old, &folder)?;
        }
        for left in [&new, &old].into_iter().filter(|left| left.exists()) {
            fs::remove_dir_all(left)?;
        }
        Ok(Self {
            folder,
            workspace,
            new,
            _lock: lock,
            written: Vec::new(),
        })
    }

    /// Whether the folder holds an earlier copy.
    pub fn is_replacing(&self) -> bool {
        self.folder.join(MANIFEST).exists()
    }

    pub fn holds(&self, path: &Path) -> io::Result<bool> {
        Ok(resolved(path)?.starts_with(&self.folder))
    }

    pub fn create(&mut self, path: &str) -> io::Result<File> {
        let file = self.new.join(path);
        self.written.push(path.to_owned());
        // Most files go into a folder that is there already.
        File::create(&file).or_else(|_| {
            fs::create_dir_all(file.parent().unwrap_or(&self.new))?;
            File::create(&file)
        })
    }

    /// Puts the new copy in place, and says how many files it has.
    pub fn finish(mut self) -> Result<usize> {
        self.written.sort();
        let manifest: String = self
            .written
            .iter()
            .map(|path| format!("{path}\n"))
            .collect();
        fs::write(self.new.join(MANIFEST), manifest)?;
        check_ours(&self.folder)?;
        if !self.folder.exists() {
            fs::rename(&self.new, &self.folder)?;
            return Ok(self.written.len());
        }
        let earlier = if self.is_replacing() {
            fs::read_to_string(self.folder.join(MANIFEST))?
        } else {
            String::new()
        };
        let earlier = earlier.lines().chain([MANIFEST]).map(Path::new).collect();
        self.carry_over(Path::new(""), &earlier)?;
        if exchange(&self.new, &self.folder).is_err() {
            fs::rename(&self.folder, self.workspace.join("old")).map_err(|cause| {
                let advice = "if it is a mount point, name a new one inside it";
                anyhow!("the folder cannot be replaced; {advice} ({cause})")
            })?;
            fs::rename(&self.new, &self.folder)?;
        }
        Ok(self.written.len())
    }

    /// Gives the new copy whatever someone added to the old, such as `.git` or `CNAME`.
    fn carry_over(&self, within: &Path, ours: &HashSet<&Path>) -> Result<()> {
        let mut entries = self.folder.join(within).read_dir()?.peekable();
        if entries.peek().is_none() {
            fs::create_dir_all(self.new.join(within))?;
        }
        for entry in entries {
            let entry = entry?;
            let path = within.join(entry.file_name());
            if entry.file_type()?.is_dir() {
                self.carry_over(&path, ours)?;
            } else if !ours.contains(&*path) {
                fs::create_dir_all(self.new.join(within))?;
                fs::hard_link(entry.path(), self.new.join(&path)).map_err(|cause| {
                    anyhow!(
                        "{} was added to the copy, and cannot be kept: {cause}",
                        path.display()
                    )
                })?;
            }
        }
        if self.new.join(within).exists() {
            fs::set_permissions(
                self.new.join(within),
                self.folder.join(within).metadata()?.permissions(),
            )?;
        }
        Ok(())
    }
}

impl Drop for Destination {
    fn drop(&mut self) {
        // If the earlier copy has been moved aside and not replaced, the next run puts it back.
        if self.folder.exists() || !self.workspace.join("old").exists() {
            let _ = fs::remove_dir_all(&self.workspace);
        }
    }
}

/// Swaps two folders in one step, so that a reader always finds one of them.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
