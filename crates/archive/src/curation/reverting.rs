//! Going back to an earlier revision.

use serde_json::json;

use super::games::check_name;
use super::{Correction, Edit, Saved, check_seen};
use crate::base::{Archive, ArchiveError, Result, Snapshot, invalid};
use quinal_model::{Id, Kind, Record, merge};
use quinal_store::StoreError;

impl Archive {
    /// Adds a revision that is like an earlier one. This also brings a withdrawn record back.
    pub fn revert(&self, id: &Id, revision: i32, edit: &Edit) -> Result<Saved> {
        let note = edit
            .note
            .iter()
            .map(|note| format!(": {note}"))
            .collect::<String>();
        let edit = &Edit {
            note: Some(format!("back to revision {revision}{note}")),
            ..edit.clone()
        };
        let present_and_wanted = |snapshot: &mut Snapshot| -> Result<_> {
            let present = match snapshot.stored(id, None) {
                Err(ArchiveError::Withdrawn { .. }) => None,
                stored => Some(stored?.record.clone()),
            };
            check_seen(snapshot, id, edit)?;
            let Some(wanted) = snapshot.db.revision(id, revision)? else {
                return Err(invalid(
                    "revision",
                    format!("{id} has no revision {revision} to go back to"),
                ));
            };
            check_targets(snapshot, &wanted.record)?;
            if matches!(id.kind(), Kind::Game | Kind::Source) {
                let held = present.as_ref().and_then(Record::name);
                check_name(snapshot, id, held, wanted.record.name())?;
            }
            Ok((present, wanted.record))
        };
        if id.kind() == Kind::Reconstruction {
            return self
                .check_and_save_rules(Some(id), edit, |snapshot| {
                    present_and_wanted(snapshot)?;
                    let slug = id.own_key().unwrap_or_default();
                    let (_, text) = crate::games::rule_text(snapshot, slug, Some(revision))?;
                    Ok(text)
                })
                .or_else(|refusal| self.unless_saved_before(edit, refusal));
        }
        self.curate(edit, |snapshot| match present_and_wanted(snapshot)? {
            (_, Record::Area(_) | Record::Ruleset(_)) => Err(invalid(
                "id",
                "areas and DLP’s rulesets come only from imports",
            )),
            (present, wanted) => Ok(vec![reversion(snapshot, id, present.as_ref(), &wanted)?]),
        })
    }
}

/// Refuses a revision that belongs to or cites a game or a source that is no longer there.
fn check_targets(snapshot: &mut Snapshot, wanted: &Record) -> Result<()> {
    let mut withdrawn = Vec::new();
    for target in wanted.targets() {
        if !matches!(target.kind(), Kind::Game | Kind::Source) {
            continue;
        }
        match snapshot.stored(&target, None) {
            Err(ArchiveError::Withdrawn { .. }) => {
                withdrawn.push(format!("the {} {target}", target.kind().name()));
            }
            Err(ArchiveError::Withheld(_)) => {
                return Err(ArchiveError::Refused(format!(
                    "that revision belongs to {target}, which DLP does not publish"
                )));
            }
            Err(error @ ArchiveError::Store(_)) => return Err(error),
            _ => {}
        }
    }
    if withdrawn.is_empty() {
        return Ok(());
    }
    Err(ArchiveError::Refused(format!(
        "that revision depends on what has since been withdrawn; first bring back {}, by reverting in its history",
        withdrawn.join(" and ")
    )))
}

/// The correction that makes a record like `wanted`. A field whose wanted value is the imports' own
/// is handed back to them.
fn reversion(
    snapshot: &mut Snapshot,
    id: &Id,
    present: Option<&Record>,
    wanted: &Record,
) -> Result<Correction> {
    let mut claims = snapshot.db.claims_about(id)?;
    let held = |claims: &[_]| {
        merge(id.kind(), claims)
            .map(|merged| merged.record.values())
            .map_err(StoreError::from)
    };
    let before = present.map_or_else(|| held(&claims), |record| Ok(record.values()))?;
    claims.retain(|claim| !claim.is_edit());
    let (imported, after) = (held(&claims)?, wanted.values());
    let Correction {
        id,
        record,
        mut amendment,
    } = Correction::between(id, &before, after.clone())?;
    let mut values = record.values();
    for field in values.keys().chain(&amendment.cleared) {
        let is_derived = ["translations", "illustrations"].contains(&field.as_str())
            && !wanted.curated().contains(field);
        if is_derived || imported.get(field) == after.get(field) {
            amendment.released.push(field.clone());
        }
    }
    values.retain(|field, _| !amendment.released.contains(field));
    amendment
        .cleared
        .retain(|field| !amendment.released.contains(field));
    let record = Record::from_value(id.kind(), json!(values)).map_err(StoreError::from)?;
    Ok(Correction {
        id,
        record,
        amendment,
    })
}
