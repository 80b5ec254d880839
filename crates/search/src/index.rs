//! The index's folder: opening it, writing to it, and knowing how far it has got.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tantivy::indexer::NoMergePolicy;
use tantivy::{IndexWriter, ReloadPolicy, Term};

use super::boards::{BoardIndex, LazyBoards};
use super::columns::Columns;
use super::schema::{self, FORMAT, Fields, Lengths};
use super::tokenizer::{ANALYZER, Words};
use super::vocabulary::Vocabulary;
use super::{Document, SearchError, Thesaurus};
use quinal_model::Id;

const WRITER_BYTES: usize = 40_000_000;
/// After so many documents, the index is merged into one segment, which is the quickest to search.
const MANY: usize = 10_000;

/// The state of the database that an index reflects. It is committed with the documents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub database: String,
    pub change: i64,
}

/// An open index. The caller keeps other processes out of its folder meanwhile.
pub struct Index {
    inner: tantivy::Index,
    fields: Fields,
}

pub struct Writer {
    inner: IndexWriter,
    is_bulk: bool,
    /// Whether the index began with documents that may have to be removed.
    had_documents: bool,
    fields: Fields,
}

/// One unchanging view of the index, which outlives even the deletion of its files.
#[derive(Clone)]
pub struct Searcher {
    pub(super) inner: tantivy::Searcher,
    pub(super) fields: Fields,
    pub(super) columns: Arc<Columns>,
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) boards: Arc<LazyBoards>,
    pub(super) lengths: Arc<OnceLock<Result<Lengths, SearchError>>>,
    /// Empty until the caller gives one. It is no part of the index.
    pub thesaurus: Arc<Thesaurus>,
}

impl Searcher {
    pub fn boards(&self) -> Result<&BoardIndex, SearchError> {
        let build = || BoardIndex::build(self.inner.segment_readers(), self.columns.clone());
        self.boards
            .get_or_init(build)
            .as_ref()
            .map_err(Clone::clone)
    }
}

impl Index {
    fn new(inner: tantivy::Index) -> Self {
        inner.tokenizers().register(ANALYZER, Words::default());
        Self {
            inner,
            fields: schema::schema().1,
        }
    }

    /// Opens a folder's index. `None` if it has no sound one of this format.
    pub fn open(folder: &Path) -> Option<(Self, Checkpoint)> {
        let inner = tantivy::Index::open_in_dir(folder).ok()?;
        let checkpoint = checkpoint_of(&inner)?;
        if has_truncated_file(folder) {
            return None;
        }
        let damaged_files = inner.validate_checksum().ok()?;
        if !damaged_files.is_empty() || reader_of(&inner).is_err() {
            return None;
        }
        Some((Self::new(inner), checkpoint))
    }

    /// How far the folder's index has got. This alone needs no lock.
    pub fn checkpoint(folder: &Path) -> Option<Checkpoint> {
        checkpoint_of(&tantivy::Index::open_in_dir(folder).ok()?)
    }

    /// Whether the index's files are damaged. One that is only missing, unfinished or of another
    /// format does not count.
    pub fn is_damaged(folder: &Path) -> bool {
        if !folder.join("meta.json").exists() {
            return false;
        }
        match tantivy::Index::open_in_dir(folder) {
            Ok(index) => checkpoint_of(&index).is_some() && Self::open(folder).is_none(),
            Err(_) => true,
        }
    }

    pub fn remove(folder: &Path) -> std::io::Result<()> {
        if folder.exists() {
            std::fs::remove_dir_all(folder)?;
        }
        Ok(())
    }

    pub fn in_memory() -> Self {
        Self::new(tantivy::Index::create_in_ram(schema::schema().0))
    }

    /// An empty index, in place of whatever the folder held.
    pub fn create(folder: &Path) -> Result<Self, SearchError> {
        Self::remove(folder)?;
        std::fs::create_dir_all(folder)?;
        Ok(Self::new(tantivy::Index::create_in_dir(
            folder,
            schema::schema().0,
        )?))
    }

    pub fn writer(&self, documents: usize) -> Result<Writer, SearchError> {
        let (inner, is_bulk) = (
            self.inner.writer_with_num_threads(1, WRITER_BYTES)?,
            documents >= MANY,
        );
        if is_bulk {
            inner.set_merge_policy(Box::new(NoMergePolicy));
        }
        Ok(Writer {
            inner,
            is_bulk,
            had_documents: !self.inner.searchable_segment_ids()?.is_empty(),
            fields: self.fields,
        })
    }

    pub fn searcher(&self) -> Result<Searcher, SearchError> {
        let inner = reader_of(&self.inner)?.searcher();
        Ok(Searcher {
            columns: Columns::open(inner.segment_readers())?.into(),
            vocabulary: Arc::default(),
            boards: Arc::default(),
            lengths: Arc::default(),
            thesaurus: Arc::default(),
            inner,
            fields: self.fields,
        })
    }
}

fn reader_of(index: &tantivy::Index) -> Result<tantivy::IndexReader, SearchError> {
    index
        .reader_builder()
        .reload_policy(ReloadPolicy::Manual)
        .try_into()
}

/// Tantivy panics on a segment's file that is shorter than its footer.
fn has_truncated_file(folder: &Path) -> bool {
    const FOOTER_BYTES: u64 = 8;
    let files = folder.read_dir().into_iter().flatten().flatten();
    files
        .filter_map(|file| file.metadata().ok())
        .any(|about| (1..FOOTER_BYTES).contains(&about.len()))
}

fn checkpoint_of(index: &tantivy::Index) -> Option<Checkpoint> {
    let (format, checkpoint): (u32, Checkpoint) =
        serde_json::from_str(&index.load_metas().ok()?.payload?).ok()?;
    (format == FORMAT).then_some(checkpoint)
}

impl Writer {
    /// Replaces a record's document, at most once for each writer. Without a new one, the record is
    /// only removed.
    pub fn replace(&self, id: &Id, document: Option<&Document>) -> Result<(), SearchError> {
        if self.had_documents {
            let term = Term::from_field_text(self.fields.id, &id.to_string());
            self.inner.delete_term(term);
        }
        if let Some(document) = document {
            self.inner.add_document(self.fields.document(document))?;
        }
        Ok(())
    }

    pub fn commit(mut self, checkpoint: &Checkpoint) -> Result<(), SearchError> {
        if self.is_bulk {
            // The old checkpoint stands meanwhile, so that no reader opens the unmerged segments.
            self.commit_with(&self.inner.index().load_metas()?.payload.unwrap_or_default())?;
            let segments = self.inner.index().searchable_segment_ids()?;
            if segments.len() > 1 {
                self.inner.merge(&segments).wait()?;
            }
        }
        self.commit_with(&serde_json::to_string(&(FORMAT, checkpoint))?)?;
        self.inner.wait_merging_threads()
    }

    fn commit_with(&mut self, payload: &str) -> Result<(), SearchError> {
        let mut commit = self.inner.prepare_commit()?;
        commit.set_payload(payload);
        commit.commit()?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Query;
    use quinal_model::Kind;

    #[test]
    fn a_bulk_write_leaves_one_segment_with_its_checkpoint() {
        let folder = tempfile::tempdir().unwrap();
        let index = Index::create(folder.path()).unwrap();
        for (change, promised) in [(1, 1), (2, 1), (3, MANY)] {
            let (writer, id) = (
                index.writer(promised).unwrap(),
                Id::added(Kind::Game, change << 30),
            );
            writer
                .replace(&id, Some(&Document::new(id.clone())))
                .unwrap();
            let checkpoint = Checkpoint {
                database: String::new(),
                change: change as i64,
            };
            writer.commit(&checkpoint).unwrap();
            assert_eq!(Index::checkpoint(folder.path()), Some(checkpoint));
        }
        let searcher = index.searcher().unwrap();
        assert_eq!(searcher.inner.segment_readers().len(), 1);
        assert_eq!(searcher.search(&Query::default(), &[]).unwrap().total(), 3);
    }
}
