//! What each origin says of each record.

use diesel::prelude::*;

use super::editions::since;
use super::origins::OriginRow;
use super::schema::{claims, origins, outlines};
use super::{Db, Result, id, ids};
use quinal_model::{Amendment, Claim, Id, Kind, Outline, Record};

#[derive(Queryable, Selectable)]
#[diesel(table_name = claims)]
struct ClaimRow {
    body: String,
    amendment: Option<String>,
}

fn claim(kind: Kind, row: &ClaimRow, origin: OriginRow) -> Result<Claim> {
    quinal_budget::check()?;
    let amendment = row.amendment.as_deref().map(serde_json::from_str);
    Ok(Claim {
        origin_id: origin.id,
        origin: origin.into_origin()?,
        record: Record::from_json(kind, &row.body)?,
        amendment: amendment.transpose()?.unwrap_or_default(),
    })
}

impl Db<'_> {
    pub fn put_claim(
        &mut self,
        subject: &Id,
        origin_id: i32,
        record: &Record,
        amendment: Option<&Amendment>,
    ) -> Result<()> {
        quinal_budget::check()?;
        let by_name =
            subject.is_provisional() || record.links().iter().any(|link| link.id.is_none());
        let text = subject.to_string();
        let amendment = amendment.map(serde_json::to_string).transpose()?;
        let body = record.to_json();
        // Diesel would prepare an upsert afresh for each claim, which takes longer than running it.
        let row = claims::table.find((&text, origin_id));
        let held: Option<(String, String, Option<String>)> = row
            .select((claims::record_id, claims::body, claims::amendment))
            .first(self.0)
            .optional()?;
        let values = (
            claims::record_id.eq(&text),
            claims::by_name.eq(by_name),
            claims::body.eq(&body),
            claims::amendment.eq(&amendment),
            claims::since.eq(since()),
        );
        match held {
            // A file that is imported again must not leave a copy of its claims for each edition.
            Some(held) if (&held.0, &held.1, &held.2) == (&text, &body, &amendment) => {}
            Some(_) => {
                diesel::update(row).set(values).execute(self.0)?;
            }
            None => {
                let identity = (
                    claims::subject.eq(&text),
                    claims::origin_id.eq(origin_id),
                    claims::kind.eq(subject.kind().name()),
                );
                diesel::insert_into(claims::table)
                    .values((identity, values))
                    .execute(self.0)?;
            }
        }
        Ok(())
    }

    /// Deletes an origin's claims, and returns the records that they were about.
    pub fn drop_claims_of(&mut self, origin_id: i32) -> Result<Vec<Id>> {
        let of_origin = claims::table.filter(claims::origin_id.eq(origin_id));
        ids(diesel::delete(of_origin)
            .returning(claims::record_id)
            .load(self.0)?)
    }

    /// A record's claims, in the order of their import.
    pub fn claims_about(&mut self, record: &Id) -> Result<Vec<Claim>> {
        let rows: Vec<(ClaimRow, OriginRow)> = claims::table
            .inner_join(origins::table)
            .filter(claims::record_id.eq(record.to_string()))
            .order(origins::sequence)
            .select((ClaimRow::as_select(), OriginRow::as_select()))
            .load(self.0)?;
        rows.into_iter()
            .map(|(body, origin)| claim(record.kind(), &body, origin))
            .collect()
    }

    pub fn is_claimed(&mut self, record: &Id) -> Result<bool> {
        let about = claims::table.filter(claims::record_id.eq(record.to_string()));
        Ok(diesel::select(diesel::dsl::exists(about)).get_result(self.0)?)
    }

    /// The claims about all the records of a kind, each with its subject. They are sorted by subject
    /// and then in the order of their import.
    pub fn claims_of_kind(&mut self, kind: Kind) -> Result<Vec<(Id, Claim)>> {
        let rows: Vec<(String, ClaimRow, OriginRow)> = claims::table
            .inner_join(origins::table)
            .filter(claims::kind.eq(kind.name()))
            .order((claims::subject, origins::sequence))
            .select((
                claims::subject,
                ClaimRow::as_select(),
                OriginRow::as_select(),
            ))
            .load(self.0)?;
        rows.into_iter()
            .map(|(subject, body, origin)| Ok((id(subject)?, claim(kind, &body, origin)?)))
            .collect()
    }

    /// The records with a claim whose meaning depends on what some name refers to.
    pub fn claimed_by_name(&mut self, kind: Kind) -> Result<Vec<Id>> {
        let named = claims::table
            .filter(claims::kind.eq(kind.name()))
            .filter(claims::by_name);
        ids(named.select(claims::record_id).distinct().load(self.0)?)
    }

    /// Makes the claims that came under `subject` count towards `record`.
    pub fn assign_claims(&mut self, subject: &Id, record: &Id) -> Result<()> {
        diesel::update(claims::table.filter(claims::subject.eq(subject.to_string())))
            .filter(claims::record_id.ne(record.to_string()))
            .set((
                claims::record_id.eq(record.to_string()),
                claims::since.eq(since()),
            ))
            .execute(self.0)?;
        Ok(())
    }

    pub fn put_outline(&mut self, outline: &Outline) -> Result<()> {
        diesel::insert_or_ignore_into(outlines::table)
            .values((
                outlines::digest.eq(&outline.digest),
                outlines::coordinates.eq(&outline.coordinates),
            ))
            .execute(self.0)?;
        Ok(())
    }

    pub fn outline(&mut self, digest: &str) -> Result<String> {
        Ok(outlines::table
            .find(digest)
            .select(outlines::coordinates)
            .first(self.0)?)
    }
}
