//! Editions, and what has changed since one.

use diesel::dsl::count_star;
use diesel::prelude::*;
use diesel::sql_types::{Bool, Integer, Text};

use super::schema::{editions, periods, place_names, places};
use super::{Db, Result, id};
use quinal_model::Id;

#[derive(Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = editions)]
pub struct EditionRow {
    pub number: i32,
    pub name: String,
    pub made: String,
    pub change: i64,
    pub thesaurus: String,
    pub reasons: String,
}

/// The revisions that a record had at two moments.
pub struct Span {
    pub id: Id,
    /// `None` if it was not live then.
    pub before: Option<i32>,
    pub after: i32,
    pub is_live: bool,
}

#[derive(QueryableByName)]
struct SpanRow {
    #[diesel(sql_type = Text)]
    record: String,
    #[diesel(sql_type = Integer)]
    earlier: i32,
    #[diesel(sql_type = Integer)]
    later: i32,
    #[diesel(sql_type = Bool)]
    was_live: bool,
    #[diesel(sql_type = Bool)]
    is_live: bool,
}

const SPANS: &str = "
    SELECT record, earlier, later, a.body IS NOT NULL AS was_live, b.body IS NOT NULL AS is_live
    FROM (SELECT record_id AS record, min(number) - 1 AS earlier, max(number) AS later
          FROM revisions WHERE since > 0 AND since >= ? GROUP BY +record_id)
    LEFT JOIN revisions AS a ON a.record_id = record AND a.number = earlier
    JOIN revisions AS b ON b.record_id = record AND b.number = later
    WHERE a.body IS NOT b.body";

/// The value of `since` for a row that is written now.
#[diesel::dsl::auto_type]
pub(super) fn since() -> _ {
    editions::table
        .select(count_star())
        .single_value()
        .assume_not_null()
}

impl Db<'_> {
    /// The oldest first.
    pub fn editions(&mut self) -> Result<Vec<EditionRow>> {
        Ok(editions::table.order(editions::number).load(self.0)?)
    }

    pub fn latest_edition(&mut self) -> Result<Option<EditionRow>> {
        let newest_first = editions::table.order(editions::number.desc());
        Ok(newest_first.first(self.0).optional()?)
    }

    /// The name may be in any letter case.
    pub fn edition(&mut self, name: &str) -> Result<Option<EditionRow>> {
        let called = editions::table.filter(editions::name.eq(name));
        Ok(called.first(self.0).optional()?)
    }

    pub fn put_edition(&mut self, edition: &EditionRow) -> Result<()> {
        diesel::insert_into(editions::table)
            .values(edition)
            .execute(self.0)?;
        Ok(())
    }

    /// The records that differ from those of an edition, in order.
    pub fn changed_since_edition(&mut self, number: i32) -> Result<Vec<Span>> {
        let rows = diesel::sql_query(SPANS).bind::<Integer, _>(number);
        let mut spans = Vec::new();
        for row in rows.load::<SpanRow>(self.0)? {
            spans.push(Span {
                id: id(row.record)?,
                before: row.was_live.then_some(row.earlier),
                after: row.later,
                is_live: row.is_live,
            });
        }
        spans.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(spans)
    }

    /// The ids of the periods that were revised after a change.
    pub fn periods_changed(&mut self, change: i64) -> Result<Vec<String>> {
        let revised = periods::table.filter(periods::change.gt(change));
        let ids = revised.select(periods::id).distinct().order(periods::id);
        Ok(ids.load(self.0)?)
    }

    /// How many places and names the gazetteer gained or revised after a change.
    pub fn count_gazetteer_changes(&mut self, change: i64) -> Result<i64> {
        let places = places::table.filter(places::change.gt(change));
        let names = place_names::table.filter(place_names::change.gt(change));
        Ok(places.count().get_result::<i64>(self.0)? + names.count().get_result::<i64>(self.0)?)
    }
}
