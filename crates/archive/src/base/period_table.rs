//! The named periods, with every revision of each.

use std::collections::HashMap;

use serde::Serialize;

use super::Result;
use quinal_model::NamedPeriod;
use quinal_store::{Db, PeriodRow, StoreError};

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Period))]
pub struct PeriodView {
    pub id: String,
    pub revision: i32,
    #[serde(flatten)]
    pub period: NamedPeriod,
    /// Who gave this revision. Null for the corpus's table, which is model-compiled.
    pub curator: Option<String>,
    /// The curator's reason.
    pub reason: Option<String>,
    /// When this archive stored it.
    pub made: String,
}

pub struct PeriodTable {
    /// Those in force, the earliest first.
    pub current: Vec<PeriodView>,
    pub revisions: Vec<PeriodView>,
    /// By the key of each name, an index into `current`.
    by_key: HashMap<String, usize>,
}

fn view(row: &PeriodRow) -> Result<Option<PeriodView>> {
    let Some(body) = &row.body else {
        return Ok(None);
    };
    Ok(Some(PeriodView {
        id: row.id.clone(),
        revision: row.revision,
        period: serde_json::from_str(body).map_err(StoreError::from)?,
        curator: row.curator.clone(),
        reason: row.note.clone(),
        made: row.made.clone(),
    }))
}

impl PeriodTable {
    pub(super) fn load(db: &mut Db) -> Result<Self> {
        let (mut current, mut revisions) = (Vec::new(), Vec::new());
        for rows in db.period_rows()?.chunk_by(|a, b| a.id == b.id) {
            let curated = rows.iter().rfind(|row| row.curator.is_some());
            let in_force = curated.or(rows.last()).map(|row| row.revision);
            for row in rows {
                let revision = view(row)?;
                if Some(row.revision) == in_force {
                    current.extend(revision.clone());
                }
                revisions.extend(revision);
            }
        }
        current.sort_by_key(|one| (one.period.from, one.period.to));
        let mut by_key = HashMap::new();
        for (at, one) in current.iter().enumerate() {
            for name in one.period.names() {
                // A later corpus does not take a name from a curator's period.
                let holder = by_key.entry(NamedPeriod::key(name)).or_insert(at);
                if one.curator.is_some() {
                    *holder = at;
                }
            }
        }
        Ok(Self {
            current,
            revisions,
            by_key,
        })
    }

    pub fn called(&self, name: &str) -> Option<&PeriodView> {
        let at = self.by_key.get(&NamedPeriod::key(name))?;
        Some(&self.current[*at])
    }
}
