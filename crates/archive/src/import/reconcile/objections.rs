//! What an import is told about its files: conflicts with edits, and links that lead nowhere.

use super::Reconciler;
use crate::base::Result;
use crate::import::resolve::Ambiguity;
use crate::views::plain;
use quinal_model::{Claim, Id, Kind, Merged, OriginKind, text};
use quinal_store::Db;

impl Reconciler {
    /// Reports where a file of this import says something that a curator has overruled.
    pub(super) fn report_conflicts(&mut self, id: &Id, merged: &Merged) {
        let references = self.read.get(id).into_iter().flatten();
        for read in references.filter(|read| read.origin.kind != OriginKind::Curator) {
            let (file, conflicts) = (&read.origin.label, &mut self.summary.conflicts);
            if let Some(curator) = &merged.withdrawn_by {
                conflicts.push((
                    id.clone(),
                    format!("{file} has this record, but {curator} has withdrawn it"),
                ));
                continue;
            }
            for conflict in merged
                .conflicts
                .iter()
                .filter(|conflict| conflict.origin_id == read.origin_id)
            {
                let value = text::abridged(&plain(&conflict.imported, &mut Id::to_string), 80);
                conflicts.push((
                    id.clone(),
                    format!(
                        "{}: {file} has “{value}”, but the edit by {} is kept",
                        conflict.field, conflict.curator
                    ),
                ));
            }
        }
    }

    /// Refuses an ambiguous name if this import has it. One from an earlier import must not block this.
    pub(super) fn refuse_if_new(
        &self,
        db: &mut Db,
        id: &Id,
        origin_id: i32,
        ambiguity: Ambiguity,
    ) -> Result<()> {
        let Some(read) = self
            .read
            .get(id)
            .into_iter()
            .flatten()
            .find(|read| read.origin_id == origin_id)
        else {
            return Ok(());
        };
        let mut candidates = Vec::new();
        for game in &ambiguity.candidates {
            let name = db
                .claims_about(game)?
                .iter()
                .rev()
                .find_map(|c| c.record.name().map(str::to_owned));
            candidates.push(format!("\n  {game}  {}", name.unwrap_or_default()));
        }
        let cause = format!(
            "the name “{}” fits {} games. Put one of these ids in its place:{}",
            ambiguity.name,
            candidates.len(),
            candidates.concat()
        );
        Err(read.fault(cause))
    }

    /// Refuses an unknown id in a spreadsheet. DLP's own files may have them, since they can be
    /// imported in any order.
    pub(super) fn check_links(&self, db: &mut Db, id: &Id, claim: &Claim) -> Result<()> {
        let mut references = self.read.get(id).into_iter().flatten();
        let Some(read) = references.find(|read| {
            read.origin_id == claim.origin_id && read.origin.kind == OriginKind::Sheet
        }) else {
            return Ok(());
        };
        for target in claim
            .record
            .links()
            .iter()
            .filter_map(|link| link.id.as_ref())
        {
            let is_known = target.is_unidentified_game()
                || db.is_claimed(target)?
                || db.head(target)?.is_some()
                || db.count_referrers(target, Kind::Evidence)? > 0;
            if !is_known && target.kind() != Kind::Ruleset {
                return Err(read.fault(format!(
                    "the archive has no {} {target}; check the id, or import the file that has it",
                    target.kind().name()
                )));
            }
        }
        Ok(())
    }
}
