//! An import: one transaction that stores each file's claims and reconciles the records they touch.

mod corpus;
mod gazetteer;
pub(crate) mod reconcile;
pub(crate) mod resolve;
mod uploads;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::areas;
use crate::base::{Archive, Result};
use crate::search::indexing::IndexLock;
use crate::views::{Counts, ImportReport};
use quinal_import::{Batch, sheet};
use quinal_model::{Id, Kind, text};
use quinal_store::Db;
use reconcile::Reconciler;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportMode {
    Keep,
    DryRun,
}

#[derive(Debug, Default)]
pub struct Summary {
    pub counts: BTreeMap<Kind, Counts>,
    /// The same for Pleiades' places and names.
    pub gazetteer: BTreeMap<&'static str, Counts>,
    /// The warnings of the records that were read, as the import leaves them.
    pub warnings: Vec<(Id, String)>,
    /// What the files say that a curator's edit overrules.
    pub conflicts: Vec<(Id, String)>,
    pub notes: Vec<String>,
}

/// A digest of what a file says, which does not depend on how it is packed or encoded.
fn digest(batch: &Batch) -> String {
    let of_entry = |id: &Id, json: String| text::digest(format!("{id}{json}").as_bytes());
    let mut parts: Vec<_> = batch
        .entries
        .iter()
        .map(|entry| of_entry(&entry.id, entry.record.to_json()))
        .collect();
    parts.sort();
    parts.extend(batch.origin.dated.clone());
    text::digest(parts.concat().as_bytes())
}

impl Archive {
    /// Imports files, calling `progress` once for each of their records. The index catches up later.
    pub fn import(
        &self,
        batches: &[Batch],
        mode: ImportMode,
        progress: &dyn Fn(),
    ) -> Result<Summary> {
        let work = |db: &mut Db| apply(db, batches, Vec::new(), progress);
        match mode {
            ImportMode::Keep => self.store.write_in_bulk(work),
            ImportMode::DryRun => self.store.rehearse(work),
        }
    }

    /// Like [`Self::import`], for a caller that will then wait for the index. While the records are
    /// stored, another thread works out what the index needs to know of rules and outlines.
    pub fn import_for_indexing(&self, batches: &[Batch], progress: &dyn Fn()) -> Result<Summary> {
        let is_stored = AtomicBool::new(false);
        let has_time = || !is_stored.load(Ordering::Relaxed);
        let prepare = || -> Result<()> {
            let catalog = self.read(|snapshot| snapshot.catalog())?;
            for entry in catalog.entries.iter().take_while(|_| has_time()) {
                entry.playable();
            }
            let outlines = batches.iter().flat_map(|batch| &batch.outlines);
            for outline in outlines.take_while(|_| has_time()) {
                areas::prepare(self, outline)?;
            }
            Ok(())
        };
        thread::scope(|scope| {
            // Indexing would meet any error again, and reports it.
            scope.spawn(prepare);
            let summary = self.import(batches, ImportMode::Keep, progress);
            is_stored.store(true, Ordering::Relaxed);
            summary
        })
    }

    /// Imports a curator's upload. Unlike [`Self::import`], it returns once the records are searchable.
    pub fn import_upload(
        &self,
        mut batch: Batch,
        curator: &str,
        mode: ImportMode,
    ) -> Result<ImportReport> {
        batch.origin.note = Some(format!("uploaded by {curator}"));
        let preview = sheet::preview(&batch);
        let index = match mode {
            ImportMode::Keep => Some(self.lock_index()?),
            ImportMode::DryRun => None,
        };
        let summary = self.import(&[batch], mode, &|| {})?;
        if let Some(Err(error)) = index.map(IndexLock::catch_up_with_import) {
            tracing::error!("an upload is stored, but not yet searchable: {error}");
        }
        let lines = |all: Vec<(Id, String)>| {
            all.iter()
                .map(|(id, message)| format!("{id}: {message}"))
                .collect()
        };
        Ok(ImportReport {
            dry_run: mode == ImportMode::DryRun,
            preview,
            counts: summary
                .counts
                .into_iter()
                .map(|(kind, counts)| (kind.plural(), counts))
                .chain(summary.gazetteer)
                .collect(),
            notes: summary.notes,
            warnings: lines(summary.warnings),
            conflicts: lines(summary.conflicts),
        })
    }
}

/// Stores the batches' claims and reconciles their records, and those that have lost a claim.
fn apply(
    db: &mut Db,
    batches: &[Batch],
    orphaned: Vec<Id>,
    progress: &dyn Fn(),
) -> Result<Summary> {
    let gazetteer = gazetteer::store(db, batches)?;
    let mut reconciler = Reconciler::new(db, orphaned)?;
    let mut notes = Vec::new();
    for batch in batches {
        notes.extend(
            batch
                .notes
                .iter()
                .map(|note| format!("{}: {note}", batch.origin.label)),
        );
        if batch.entries.is_empty() {
            continue;
        }
        let origin_id = db.put_origin(&batch.origin, &digest(batch))?;
        for outline in &batch.outlines {
            db.put_outline(outline)?;
        }
        let origin = Rc::new(batch.origin.clone());
        for entry in &batch.entries {
            db.put_claim(&entry.id, origin_id, &entry.record, None)?;
            reconciler.add(&entry.id, origin_id, &origin, entry.line);
        }
    }
    let mut summary = reconciler.run(db, progress)?;
    summary.notes.splice(0..0, notes);
    if gazetteer.contains_key("names") && !db.has_places()? {
        let note = "these names will be found once Pleiades' file of places is imported too";
        summary.notes.push(note.to_owned());
    }
    summary.gazetteer = gazetteer;
    Ok(summary)
}
