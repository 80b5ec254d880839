//! Reading records as they stand, and the links between them.

use std::collections::BTreeMap;

use diesel::connection::DefaultLoadingMode;
use diesel::dsl::{count_star, max, min};
use diesel::prelude::*;

use super::schema::{links, records, revisions};
use super::{Db, Result, id, ids};
use quinal_model::{Id, Kind, Record, Years};

/// A record's present state.
pub struct Head {
    pub revision: i32,
    pub retired: bool,
    /// The record that a retired one was merged into.
    pub successor: Option<Id>,
}

/// One revision of a record.
#[derive(Clone)]
pub struct Stored {
    pub id: Id,
    pub revision: i32,
    pub record: Record,
    /// The length of its JSON.
    pub bytes: usize,
}

/// Every record that is read comes through here, so no loop over records can outrun its budget.
fn stored(record: &Id, revision: i32, body: Option<String>) -> Result<Option<Stored>> {
    quinal_budget::check()?;
    body.map(|body| {
        Ok(Stored {
            id: record.clone(),
            revision,
            bytes: body.len(),
            record: Record::from_json(record.kind(), &body)?,
        })
    })
    .transpose()
}

/// Joins a record to its latest revision.
#[diesel::dsl::auto_type]
fn present() -> _ {
    revisions::record_id
        .eq(records::id)
        .and(revisions::number.eq(records::revision))
}

/// As a join, this would read every record of an edition.
#[diesel::dsl::auto_type]
fn links_to(target: String) -> _ {
    records::id.eq_any(
        links::table
            .filter(links::target_id.eq(target))
            .select(links::record_id),
    )
}

/// The kinds of record that have a name, which are all but evidence.
fn named_kinds() -> impl Iterator<Item = &'static str> {
    Kind::ALL
        .into_iter()
        .filter(|kind| *kind != Kind::Evidence)
        .map(Kind::name)
}

impl Db<'_> {
    pub fn head(&mut self, record: &Id) -> Result<Option<Head>> {
        let row: Option<(i32, bool, Option<String>)> = records::table
            .find(record.to_string())
            .select((records::revision, records::retired, records::successor))
            .first(self.0)
            .optional()?;
        row.map(|(revision, retired, successor)| {
            Ok(Head {
                revision,
                retired,
                successor: successor.map(id).transpose()?,
            })
        })
        .transpose()
    }

    /// One revision. `None` if there is no such revision, or if it is the one that retired the record.
    pub fn revision(&mut self, record: &Id, revision: i32) -> Result<Option<Stored>> {
        stored(record, revision, self.body(record, revision)?)
    }

    pub(super) fn body(&mut self, record: &Id, revision: i32) -> Result<Option<String>> {
        let row = revisions::table
            .find((record.to_string(), revision))
            .select(revisions::body);
        Ok(row.first::<Option<String>>(self.0).optional()?.flatten())
    }

    /// The latest revision of a record, unless it is unknown or retired.
    pub fn live(&mut self, record: &Id) -> Result<Option<Stored>> {
        let row: Option<(i32, Option<String>)> = records::table
            .inner_join(revisions::table.on(present()))
            .filter(records::id.eq(record.to_string()))
            .select((records::revision, revisions::body))
            .get_result(self.0)
            .optional()?;
        match row {
            Some((revision, body)) => stored(record, revision, body),
            None => Ok(None),
        }
    }

    pub fn name(&mut self, record: &Id) -> Result<Option<String>> {
        let row = records::table
            .find(record.to_string())
            .select(records::name);
        Ok(row.first::<Option<String>>(self.0).optional()?.flatten())
    }

    /// The id of each field's origin.
    pub fn field_origins(&mut self, record: &Id) -> Result<BTreeMap<String, i32>> {
        let json: String = records::table
            .find(record.to_string())
            .select(records::field_origins)
            .first(self.0)?;
        Ok(serde_json::from_str(&json)?)
    }

    pub fn live_ids(&mut self, kind: Kind) -> Result<Vec<Id>> {
        let live = records::table
            .filter(records::kind.eq(kind.name()))
            .filter(records::retired.eq(false));
        ids(live.select(records::id).load(self.0)?)
    }

    pub fn retired_ids(&mut self) -> Result<Vec<Id>> {
        let retired = records::table.filter(records::retired);
        ids(retired.select(records::id).load(self.0)?)
    }

    pub fn names(&mut self) -> Result<Vec<(Id, String)>> {
        let rows: Vec<(String, String)> = records::table
            .filter(records::kind.eq_any(named_kinds()))
            .filter(records::name.is_not_null())
            .select((records::id, records::name.assume_not_null()))
            .load(self.0)?;
        rows.into_iter()
            .map(|(key, name)| Ok((id(key)?, name)))
            .collect()
    }

    pub fn last_change_to_named(&mut self) -> Result<i64> {
        let named = records::table.filter(records::kind.eq_any(named_kinds()));
        let last: Option<i64> = named.select(max(records::change)).get_result(self.0)?;
        Ok(last.unwrap_or_default())
    }

    pub fn count_live(&mut self, kind: Kind) -> Result<i64> {
        let live = records::table
            .filter(records::kind.eq(kind.name()))
            .filter(records::retired.eq(false));
        Ok(live.select(count_star()).first(self.0)?)
    }

    pub fn changed_since(&mut self, change: i64) -> Result<Vec<Id>> {
        ids(records::table
            .filter(records::change.gt(change))
            .select(records::id)
            .load(self.0)?)
    }

    /// The evidence whose present revision, as JSON, passes a test. All of it is read, once.
    pub fn evidence_where(&mut self, passes: &dyn Fn(&str) -> bool) -> Result<Vec<Id>> {
        let rows = records::table
            .inner_join(revisions::table.on(present()))
            .filter(records::kind.eq(Kind::Evidence.name()))
            .select((records::id, revisions::body))
            .load_iter::<(String, Option<String>), DefaultLoadingMode>(self.0)?;
        let mut passed = Vec::new();
        for row in rows {
            let (record, body) = row?;
            if body.is_some_and(|body| passes(&body)) {
                passed.push(record);
            }
        }
        ids(passed)
    }

    /// The earliest and the latest year of all the evidence for a game.
    pub fn year_extremes(&mut self, game: &Id) -> Result<Years> {
        let (earliest, latest) = records::table
            .filter(links_to(game.to_string()))
            .select((min(records::earliest), max(records::latest)))
            .first(self.0)?;
        Ok(Years { earliest, latest })
    }

    /// The evidence for a game that has one end of its date and not the other.
    pub fn open_ended(&mut self, game: &Id) -> Result<Vec<Id>> {
        let open = records::table
            .filter(links_to(game.to_string()))
            .filter(records::earliest.is_null().ne(records::latest.is_null()));
        ids(open.select(records::id).load(self.0)?)
    }

    /// The records of a kind that belong to or cite `target`.
    pub fn referrers(&mut self, target: &Id, kind: Kind) -> Result<Vec<Id>> {
        let to_target = links::table.filter(links::target_id.eq(target.to_string()));
        ids(to_target
            .filter(links::kind.eq(kind.name()))
            .select(links::record_id)
            .load(self.0)?)
    }

    pub fn count_referrers(&mut self, target: &Id, kind: Kind) -> Result<i64> {
        let to_target = links::table.filter(links::target_id.eq(target.to_string()));
        Ok(to_target
            .filter(links::kind.eq(kind.name()))
            .select(count_star())
            .first(self.0)?)
    }
}
