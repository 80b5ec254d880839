//! Changing a record, which always adds a revision.

use diesel::prelude::*;

use super::editions::since;
use super::origins::OriginRow;
use super::schema::{links, origins, records, revisions};
use super::{Db, Result};
use quinal_model::{Id, Merged, Origin, Record, Years};

/// What a revision is marked with.
pub struct Stamp<'a> {
    pub origin_id: i32,
    pub made: &'a str,
    pub change: i64,
}

pub struct Revision {
    pub number: i32,
    pub origin: Origin,
    pub made: String,
}

/// A record with the JSON that is stored for it.
struct Content<'a> {
    record: &'a Record,
    body: String,
    field_origins: String,
}

impl Db<'_> {
    /// Adds a revision if the record differs from its last, and gives that revision's number.
    pub fn save(&mut self, id: &Id, merged: &Merged, stamp: &Stamp) -> Result<Option<i32>> {
        let last = self.head(id)?.map_or(0, |head| head.revision);
        let content = Content {
            record: &merged.record,
            body: merged.record.to_json(),
            field_origins: serde_json::to_string(&merged.origins)?,
        };
        if self.body(id, last)?.as_ref() != Some(&content.body) {
            self.add_revision(id, last + 1, Some(&content), None, stamp)?;
            return Ok(Some(last + 1));
        }
        // Another file may now stand behind a value that has not changed.
        if self.field_origins(id)? != merged.origins {
            diesel::update(records::table.find(id.to_string()))
                .set((
                    records::field_origins.eq(&content.field_origins),
                    records::since.eq(since()),
                ))
                .execute(self.0)?;
        }
        Ok(None)
    }

    /// Leaves a redirect to `successor`, or else a tombstone. Says whether the record was live.
    pub fn retire(&mut self, id: &Id, successor: Option<&Id>, stamp: &Stamp) -> Result<bool> {
        let head = match self.head(id)? {
            Some(head) if !head.retired => head,
            _ => return Ok(false),
        };
        self.add_revision(id, head.revision + 1, None, successor, stamp)?;
        Ok(true)
    }

    fn add_revision(
        &mut self,
        id: &Id,
        number: i32,
        content: Option<&Content>,
        successor: Option<&Id>,
        stamp: &Stamp,
    ) -> Result<()> {
        let (key, kind) = (id.to_string(), id.kind().name());
        let record = content.map(|content| content.record);
        let years = match record {
            // A date that ends before it begins has a slip in it, which must not spread to others.
            Some(Record::Evidence(evidence)) if !evidence.years().is_backwards() => {
                evidence.years()
            }
            _ => Years::default(),
        };
        let head = (
            records::earliest.eq(years.earliest),
            records::latest.eq(years.latest),
            records::name.eq(record.and_then(Record::name)),
            records::revision.eq(number),
            records::retired.eq(record.is_none()),
            records::successor.eq(successor.map(Id::to_string)),
            records::field_origins.eq(content.map_or("{}", |content| &content.field_origins)),
            records::change.eq(stamp.change),
            records::since.eq(since()),
        );
        if number == 1 {
            let identity = (records::id.eq(&key), records::kind.eq(kind));
            diesel::insert_into(records::table)
                .values((identity, head))
                .execute(self.0)?;
        } else {
            diesel::update(records::table.find(&key))
                .set(head)
                .execute(self.0)?;
            diesel::delete(links::table.filter(links::record_id.eq(&key))).execute(self.0)?;
        }
        diesel::insert_into(revisions::table)
            .values((
                revisions::record_id.eq(&key),
                revisions::number.eq(number),
                revisions::body.eq(content.map(|content| &content.body)),
                revisions::origin_id.eq(stamp.origin_id),
                revisions::made.eq(stamp.made),
                revisions::since.eq(since()),
            ))
            .execute(self.0)?;
        for target in record.map(Record::targets).unwrap_or_default() {
            diesel::insert_into(links::table)
                .values((
                    links::record_id.eq(&key),
                    links::kind.eq(kind),
                    links::target_id.eq(target.to_string()),
                    links::since.eq(since()),
                ))
                .execute(self.0)?;
        }
        Ok(())
    }

    /// A record's revisions, the oldest first.
    pub fn history(&mut self, id: &Id) -> Result<Vec<Revision>> {
        let rows: Vec<(i32, String, OriginRow)> = revisions::table
            .inner_join(origins::table)
            .filter(revisions::record_id.eq(id.to_string()))
            .order(revisions::number)
            .select((revisions::number, revisions::made, OriginRow::as_select()))
            .load(self.0)?;
        rows.into_iter()
            .map(|(number, made, origin)| {
                Ok(Revision {
                    number,
                    made,
                    origin: origin.into_origin()?,
                })
            })
            .collect()
    }
}
