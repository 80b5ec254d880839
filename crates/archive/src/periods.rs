//! Named periods: the corpus's, and those that curators add or correct. Nothing is overwritten.

use std::collections::BTreeMap;

use serde_json::{Value, json};

pub use crate::base::PeriodView;
use crate::base::{Archive, ArchiveError, Candidate, Result, Snapshot, invalid, now};
use quinal_model::{Id, Kind, ModernPlace, NamedPeriod, text};
use quinal_store::{Db, PeriodRow};

const MAX_CANDIDATES: usize = 12;

/// The earliest first.
pub fn all(snapshot: &mut Snapshot) -> Result<Vec<PeriodView>> {
    Ok(snapshot.periods()?.current.clone())
}

pub fn get(snapshot: &mut Snapshot, id: &str) -> Result<PeriodView> {
    let found = snapshot.periods()?.current.iter().find(|one| one.id == id);
    found.cloned().ok_or_else(|| {
        let id = text::abridged(id, 60);
        ArchiveError::NotFound(format!("the archive has no period {id}"))
    })
}

/// Every revision of a period, the first first.
pub fn history(snapshot: &mut Snapshot, id: &str) -> Result<Vec<PeriodView>> {
    let revisions = snapshot.periods()?.revisions.iter();
    Ok(revisions.filter(|one| one.id == id).cloned().collect())
}

/// The period that a filter names. The refusal offers those with a name that holds what was typed.
pub fn period_called(
    snapshot: &mut Snapshot,
    filter: &'static str,
    typed: &str,
) -> Result<PeriodView> {
    let table = snapshot.periods()?;
    if let Some(period) = table.called(typed) {
        return Ok(period.clone());
    }
    let key = NamedPeriod::key(typed);
    let is_alike = |one: &&PeriodView| {
        let mut names = one.period.names();
        key.len() > 2 && names.any(|name| NamedPeriod::key(name).contains(&key))
    };
    let candidate = |PeriodView { period, .. }: &PeriodView| Candidate {
        value: period.name.clone(),
        label: format!("{}, {}", period.name, period.years()),
        url: None,
    };
    let alike = table.current.iter().filter(is_alike);
    Err(ArchiveError::unresolved(
        filter,
        typed,
        "is not a year or a period, such as 1283, -1500, 1500 BC, 13th century or a name that \
         /periods lists; there is no year 0",
        alike.take(MAX_CANDIDATES).map(candidate).collect(),
    ))
}

/// Adds a revision to those in `rows`, which are all that are stored.
fn append(
    db: &mut Db,
    rows: &[PeriodRow],
    id: &str,
    body: Option<String>,
    (curator, note): (Option<String>, Option<String>),
) -> Result<()> {
    let change = db.version()?.change + 1;
    db.put_period(&PeriodRow {
        id: id.to_owned(),
        revision: rows.iter().filter(|row| row.id == id).count() as i32 + 1,
        body,
        curator,
        note,
        made: now(),
        change,
    })?;
    Ok(db.set_change(change)?)
}

/// The bodies that the corpus gives, or has dropped, since it was last adopted.
fn corpus_changes(rows: &[PeriodRow], periods: &[NamedPeriod]) -> BTreeMap<String, Option<String>> {
    let own = rows.iter().filter(|row| row.curator.is_none());
    let held: BTreeMap<_, _> = own.map(|row| (&row.id, &row.body)).collect();
    let mut changes: BTreeMap<_, _> = held.keys().map(|id| ((*id).clone(), None)).collect();
    changes.extend(
        periods
            .iter()
            .map(|one| (one.slug(), Some(json!(one).to_string()))),
    );
    changes.retain(|id, body| held.get(id) != Some(&&*body));
    changes
}

/// Refuses a name that another period has, and a region that no filter would find.
fn check(snapshot: &mut Snapshot, id: &str, period: &NamedPeriod) -> Result<()> {
    for name in period.names() {
        if let Some(other) = snapshot
            .periods()?
            .called(name)
            .filter(|other| other.id != id)
        {
            return Err(ArchiveError::Refused(format!(
                "“{name}” is a name of the period {} already; correct that one, or choose another name",
                other.period.name
            )));
        }
    }
    for name in &period.region {
        if ModernPlace::of_name(name).is_none()
            && snapshot.name(&Id::from_name(Kind::Area, name))?.is_none()
        {
            let name = text::abridged(name, 60);
            let cause = format!("“{name}” is no modern country, continent or area of this archive");
            return Err(invalid("region", cause));
        }
    }
    Ok(())
}

impl Archive {
    pub(crate) fn adopt_periods(&self) -> Result<()> {
        let periods = self.corpus.periods()?;
        // Opening an archive must not wait for another process's write if nothing has changed.
        if corpus_changes(&self.store.read(|db| db.period_rows())?, &periods).is_empty() {
            return Ok(());
        }
        self.store.write(|db| {
            let rows = db.period_rows()?;
            for (id, body) in corpus_changes(&rows, &periods) {
                append(db, &rows, &id, body, (None, None))?;
            }
            Ok(())
        })
    }

    /// Adds a period from the members of its JSON or, given an `id`, applies a merge patch to one.
    /// `seen` is as in an edit of a record.
    pub(crate) fn save_period(
        &self,
        id: Option<&str>,
        patch: &Value,
        seen: Option<&[i32]>,
        (curator, note): (&str, Option<String>),
    ) -> Result<PeriodView> {
        let id = self.store.write(|db| -> Result<_> {
            let snapshot = &mut self.snapshot(db)?;
            let before = id.map(|id| get(snapshot, id)).transpose()?;
            let mut members = before.as_ref().map_or(json!({}), |one| json!(one.period));
            json_patch::merge(&mut members, patch);
            let period =
                NamedPeriod::read(members).map_err(|(field, cause)| invalid(field, cause))?;
            // The same request may come twice, as by a double click.
            let held = before.as_ref().or(snapshot.periods()?.called(&period.name));
            if let Some(held) = held.filter(|held| held.period == period) {
                return Ok(held.id.clone());
            }
            let rows = snapshot.db.period_rows()?;
            let id = match before {
                Some(before) if seen.is_some_and(|seen| !seen.contains(&before.revision)) => {
                    return Err(ArchiveError::StalePeriod(
                        before.period.name,
                        before.revision,
                    ));
                }
                Some(before) => before.id,
                // A period that has been renamed keeps its id.
                None if rows.iter().any(|row| row.id == period.slug()) => {
                    format!("{}-{}", period.slug(), rows.len())
                }
                None => period.slug(),
            };
            check(snapshot, &id, &period)?;
            let body = Some(json!(period).to_string());
            append(
                snapshot.db,
                &rows,
                &id,
                body,
                (Some(curator.to_owned()), note),
            )?;
            Ok(id)
        })?;
        self.read(|snapshot| get(snapshot, &id))
    }
}
