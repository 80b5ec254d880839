//! A deposit of an edition, as a zip or unpacked. This only finds its files and checks them.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use crate::error::{Fault, ImportError};
use crate::files::MAX_EXPANDED_GIB;
use quinal_model::text::{self, Digesting};

/// The edition with its history, from which the other files of records were written.
pub const DATABASE: &str = "archive.sqlite";
/// In the form of `sha256sum`.
pub const CHECKSUMS: &str = "SHA256SUMS";
pub const DESCRIPTOR: &str = "datapackage.json";
const MAX_CHECKSUMS_BYTES: u64 = 16 << 20;

/// A deposit whose files all have their checksums. It holds a copy of each, under its digest.
pub struct Deposit {
    folder: TempDir,
}

enum Source {
    Folder(PathBuf),
    /// With the folder in which it has the files, as it does once it has been packed again.
    Zip(ZipArchive<BufReader<File>>, String),
}

impl Source {
    fn find(path: &Path) -> Option<Self> {
        // Any two will do, so that the lack of the third is named.
        let is_deposit = |has: &dyn Fn(&str) -> bool| {
            [DATABASE, CHECKSUMS, DESCRIPTOR]
                .into_iter()
                .filter(|name| has(name))
                .count()
                >= 2
        };
        // Opening a pipe would take away its first bytes.
        if !path.is_file() {
            return is_deposit(&|name| path.join(name).exists())
                .then(|| Self::Folder(path.to_owned()));
        }
        let zip = ZipArchive::new(BufReader::new(File::open(path).ok()?)).ok()?;
        let names = zip.file_names().flatten();
        let folder = names
            .map(|name| name[..name.rfind('/').map_or(0, |slash| slash + 1)].to_owned())
            .find(|folder| {
                is_deposit(&|name| zip.index_for_name(&format!("{folder}{name}")).is_some())
            })?;
        Some(Self::Zip(zip, folder))
    }

    fn open(&mut self, name: &str) -> io::Result<Box<dyn Read + '_>> {
        if name
            .split(['/', '\\'])
            .any(|part| part.is_empty() || part == "..")
        {
            return Err(io::Error::other("its name leads out of the deposit"));
        }
        Ok(match self {
            Self::Folder(folder) => Box::new(File::open(folder.join(name))?),
            Self::Zip(zip, folder) => Box::new(zip.by_name(&format!("{folder}{name}"))?),
        })
    }
}

impl Deposit {
    /// `None` if the path is something else than a deposit.
    pub fn read(path: &Path) -> Result<Option<Self>, ImportError> {
        let Some(mut source) = Source::find(path) else {
            return Ok(None);
        };
        let fault = |cause| Fault::whole(cause).in_file(&path.display().to_string());
        Self::unpack(&mut source).map(Some).map_err(fault)
    }

    fn unpack(source: &mut Source) -> Result<Self, String> {
        let unreadable =
            |name: &str, cause| format!("the deposit’s {name} cannot be read: {cause}");
        let checksums = source.open(CHECKSUMS);
        let checksums = checksums
            .and_then(|file| io::read_to_string(file.take(MAX_CHECKSUMS_BYTES)))
            .map_err(|cause| unreadable(CHECKSUMS, cause))?;
        let folder = tempfile::tempdir().map_err(|cause| cause.to_string())?;
        let (mut database, mut room) = (None, MAX_EXPANDED_GIB << 30);
        for (number, line) in (1..).zip(checksums.lines()) {
            let entry = line.split_once("  ");
            let Some((digest, name)) = entry.filter(|(digest, _)| text::is_digest(digest)) else {
                return Err(format!(
                    "line {number} of {CHECKSUMS} is no checksum and name"
                ));
            };
            let mut copy = || -> io::Result<_> {
                let mut copy = Digesting::new(File::create(folder.path().join(digest))?);
                room -= io::copy(&mut source.open(name)?.take(room), &mut copy)?;
                Ok(copy.finish())
            };
            let actual = copy().map_err(|cause| unreadable(name, cause))?;
            if room == 0 {
                return Err(format!("it expands to more than {MAX_EXPANDED_GIB} GiB"));
            }
            if actual != digest {
                return Err(format!(
                    "the deposit’s {name} does not have its checksum, so it has been changed or damaged"
                ));
            }
            if name == DATABASE {
                database = Some(actual);
            }
        }
        let database = database.ok_or(format!("{CHECKSUMS} has no checksum of {DATABASE}"))?;
        fs::rename(folder.path().join(database), folder.path().join(DATABASE))
            .map_err(|cause| unreadable(DATABASE, cause))?;
        Ok(Self { folder })
    }

    /// The copy of its database, which may be migrated.
    pub fn database(&self) -> PathBuf {
        self.folder.path().join(DATABASE)
    }

    /// The copy of the file that has this SHA-256.
    pub fn file_with(&self, digest: &str) -> Option<PathBuf> {
        let path = self.folder.path().join(digest);
        (text::is_digest(digest) && path.exists()).then_some(path)
    }
}
