//! The evidence as a harvester lists it: by game and by the time of its last change.

use diesel::dsl::min;
use diesel::prelude::*;
use diesel::sql_types::{Bool, Integer, Nullable, Text};

use super::schema::revisions;
use super::{Db, Result, id};
use quinal_model::Id;

/// A record shows the names of what it links to, so a change to one of those is a change to it. A
/// retired record has no links, and keeps the game of its last revision with a body.
const HEADERS: &str = "
    SELECT * FROM (
        SELECT r.id, r.retired,
            (SELECT body ->> '$.game.id' FROM revisions
             WHERE record_id = r.id AND number = r.revision - r.retired) AS game,
            (SELECT max(made) FROM records AS t
             JOIN revisions AS v ON v.record_id = t.id AND v.number = t.revision
             WHERE t.id IN (SELECT target_id FROM links WHERE record_id = r.id UNION ALL SELECT r.id)
            ) AS changed
        FROM records AS r
        WHERE r.id BETWEEN ?1 AND ?2 AND +r.kind = 'evidence' AND (?3 IS NULL OR r.retired
            OR EXISTS (SELECT 1 FROM links WHERE record_id = r.id AND target_id = ?3))
    )
    WHERE (?3 IS NULL OR game = ?3) AND (?4 IS NULL OR changed >= ?4) AND (?5 IS NULL OR changed <= ?5)
    ORDER BY id LIMIT ?6";

/// Which records are wanted. The times are in UTC, to the second, and both are included.
#[derive(Clone, Default)]
pub struct Selection {
    pub game: Option<Id>,
    pub from: Option<String>,
    pub until: Option<String>,
}

pub struct Header {
    pub id: Id,
    pub game: Option<Id>,
    pub changed: String,
    pub is_retired: bool,
}

#[derive(QueryableByName)]
struct HeaderRow {
    #[diesel(sql_type = Text)]
    id: String,
    #[diesel(sql_type = Bool)]
    retired: bool,
    #[diesel(sql_type = Nullable<Text>)]
    game: Option<String>,
    #[diesel(sql_type = Text)]
    changed: String,
}

impl Db<'_> {
    /// At most `limit` records from `first` on, in the order of their ids as text.
    pub fn headers(
        &mut self,
        selection: &Selection,
        first: Option<&Id>,
        limit: i32,
    ) -> Result<Vec<Header>> {
        let first = first.map(Id::to_string).unwrap_or_default();
        self.headers_between(selection, &first, &char::MAX.to_string(), limit)
    }

    pub fn header(&mut self, record: &Id) -> Result<Option<Header>> {
        let id = record.to_string();
        Ok(self
            .headers_between(&Selection::default(), &id, &id, 1)?
            .pop())
    }

    /// When the archive made its first revision.
    pub fn first_made(&mut self) -> Result<Option<String>> {
        let made = revisions::table.select(min(revisions::made));
        Ok(made.get_result(self.0)?)
    }

    fn headers_between(
        &mut self,
        selection: &Selection,
        first: &str,
        last: &str,
        limit: i32,
    ) -> Result<Vec<Header>> {
        let rows = diesel::sql_query(HEADERS)
            .bind::<Text, _>(first)
            .bind::<Text, _>(last)
            .bind::<Nullable<Text>, _>(selection.game.as_ref().map(Id::to_string))
            .bind::<Nullable<Text>, _>(&selection.from)
            .bind::<Nullable<Text>, _>(&selection.until)
            .bind::<Integer, _>(limit);
        let header = |row: HeaderRow| {
            Ok(Header {
                id: id(row.id)?,
                game: row.game.map(id).transpose()?,
                changed: row.changed,
                is_retired: row.retired,
            })
        };
        rows.load(self.0)?.into_iter().map(header).collect()
    }
}
