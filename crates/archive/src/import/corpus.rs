//! Opening an archive, which first brings it up to the corpus.

use std::path::Path;
use std::time::SystemTime;
use std::{env, fs, io};

use super::{apply, digest};
use crate::base::{Archive, Result};
use quinal_import::corpus::Corpus;
use quinal_model::OriginKind;

/// A file that records which corpus files were last found to match the database, so that a command
/// need not parse them again. Like the index, it can be deleted.
const STAMP: &str = "corpus.stamp";

impl Archive {
    /// Makes the folder if need be, and brings its database up to the corpus.
    pub fn open(folder: &Path, corpus: Corpus) -> Result<Self> {
        Self::open_with(folder, corpus, adopt)
    }
}

/// A corpus replaces the one before it whole, so that a correction can also remove a value.
fn adopt(archive: &Archive) -> Result<()> {
    let corpus = &archive.corpus;
    let previous = archive
        .store
        .read(|db| db.latest_origin(OriginKind::Corpus))?;
    let adopted_claims = previous.as_ref().map(|(_, claims)| claims);
    // Another build may read the same files differently, and a restore may replace the database.
    let (build, files) = (build_time().ok(), corpus.digest());
    let stamp = |claims: &String| format!("{build:?} {files} {claims}\n");
    let stamp_path = archive.folder.join(STAMP);
    if let Some(claims) = adopted_claims
        && fs::read_to_string(&stamp_path).is_ok_and(|known| known == stamp(claims))
    {
        return Ok(());
    }

    let batch = corpus.read()?;
    let claims = digest(&batch);
    if adopted_claims != Some(&claims) {
        archive.store.write_in_bulk(|db| {
            let orphaned = match previous {
                Some((origin, _)) => db.drop_claims_of(origin)?,
                None => Vec::new(),
            };
            apply(db, &[batch], orphaned, &|| {})
        })?;
    }
    archive.adopt_periods()?;
    // An archive on a full disk must still open.
    if let Err(error) = fs::write(&stamp_path, stamp(&claims)) {
        tracing::warn!("the next command will read the corpus again: {error}");
    }
    Ok(())
}

fn build_time() -> io::Result<SystemTime> {
    env::current_exe()?.metadata()?.modified()
}
