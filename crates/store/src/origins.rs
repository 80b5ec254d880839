//! The files that have been imported, and curators' edits.

use diesel::dsl::{max, sql};
use diesel::prelude::*;
use diesel::sql_types::BigInt;

use super::editions::since;
use super::schema::{claims, origins};
use super::{Db, Result, StoreError, id};
use quinal_model::{Id, Origin, OriginKind};

#[derive(Queryable, Selectable)]
#[diesel(table_name = origins)]
pub(super) struct OriginRow {
    pub id: i32,
    kind: String,
    label: String,
    dated: Option<String>,
    forced: bool,
    note: Option<String>,
}

impl OriginRow {
    pub fn into_origin(self) -> Result<Origin> {
        let kind = OriginKind::ALL
            .into_iter()
            .find(|kind| kind.name() == self.kind);
        Ok(Origin {
            kind: kind
                .ok_or_else(|| StoreError::Damaged(format!("origin kind `{}`", self.kind)))?,
            label: self.label,
            dated: self.dated,
            forced: self.forced,
            note: self.note,
        })
    }
}

impl Db<'_> {
    /// Makes this the latest import, and gives its id. `digest` stands for all that it says.
    pub fn put_origin(&mut self, origin: &Origin, digest: &str) -> Result<i32> {
        let last: Option<i32> = origins::table
            .select(max(origins::sequence))
            .first(self.0)?;
        let latest = (
            origins::sequence.eq(last.unwrap_or(0) + 1),
            origins::since.eq(since()),
        );
        Ok(diesel::insert_into(origins::table)
            .values((
                origins::kind.eq(origin.kind.name()),
                origins::digest.eq(digest),
                origins::forced.eq(origin.forced),
                origins::label.eq(&origin.label),
                origins::dated.eq(&origin.dated),
                origins::note.eq(&origin.note),
                latest,
            ))
            .on_conflict((origins::kind, origins::digest, origins::forced))
            .do_update()
            .set(latest)
            .returning(origins::id)
            .get_result(self.0)?)
    }

    /// Adds the origin of an edit, and gives its id. No two edits share one, however alike they are,
    /// so `key` must be one that [`Self::record_edited`] does not know.
    pub fn put_edit(&mut self, origin: &Origin, key: Option<&str>) -> Result<i32> {
        let last: Option<i32> = origins::table.select(max(origins::id)).first(self.0)?;
        let unique = format!("after {}", last.unwrap_or(0));
        self.put_origin(origin, key.unwrap_or(&unique))
    }

    /// The record of the first claim of the edit that was stored under this key, if there is one.
    pub fn record_edited(&mut self, key: &str) -> Result<Option<Id>> {
        let origin: Option<i32> = origins::table
            .filter(origins::kind.eq(OriginKind::Curator.name()))
            .filter(origins::digest.eq(key))
            .select(origins::id)
            .first(self.0)
            .optional()?;
        let Some(origin) = origin else {
            return Ok(None);
        };
        let subject = claims::table
            .filter(claims::origin_id.eq(origin))
            .order(sql::<BigInt>("rowid"))
            .select(claims::subject)
            .first(self.0)?;
        id(subject).map(Some)
    }

    /// The id and the digest of the latest origin of a kind.
    pub fn latest_origin(&mut self, kind: OriginKind) -> Result<Option<(i32, String)>> {
        Ok(origins::table
            .filter(origins::kind.eq(kind.name()))
            .order(origins::sequence.desc())
            .select((origins::id, origins::digest))
            .first(self.0)
            .optional()?)
    }

    pub fn origin(&mut self, id: i32) -> Result<Origin> {
        origins::table
            .find(id)
            .select(OriginRow::as_select())
            .first(self.0)?
            .into_origin()
    }
}
