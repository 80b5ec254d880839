//! Copying the database, and looking for damage in it.

use std::path::Path;

use diesel::prelude::*;
use diesel::sql_types::Text;

use super::schema::{origins, periods, revisions};
use super::{Db, Result, Store, id};
use quinal_model::{OriginKind, Record, text};

/// Queries that give a sentence for each fault that they find.
const CHECKS: [&str; 6] = [
    "SELECT integrity_check AS fault FROM pragma_integrity_check WHERE fault != 'ok' LIMIT 20",
    "SELECT 'a row of ' || \"table\" || ' refers to a missing row of ' || parent AS fault
     FROM pragma_foreign_key_check LIMIT 20",
    "SELECT id || ' lacks some of its revisions' AS fault FROM records
     WHERE revision != (SELECT count(*) FROM revisions WHERE record_id = id) LIMIT 20",
    "SELECT 'what a file says of ' || subject || ' cannot be read' AS fault FROM claims
     WHERE NOT json_valid(body) LIMIT 20",
    "SELECT 'the period ' || id || ' cannot be read' AS fault FROM periods
     WHERE body IS NOT NULL AND NOT json_valid(body) LIMIT 20",
    "SELECT 'the edition ' || name || ' cannot be read' AS fault FROM editions
     WHERE NOT (json_valid(thesaurus) AND json_valid(reasons))
        OR number NOT BETWEEN 1 AND (SELECT count(*) FROM editions) LIMIT 20",
];

#[derive(QueryableByName)]
struct FaultRow {
    #[diesel(sql_type = Text)]
    fault: String,
}

impl Store {
    /// Copies one moment's state to a single new file. Others may go on writing meanwhile.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        self.with_connection(|connection| {
            diesel::sql_query("VACUUM INTO ?")
                .bind::<Text, _>(path.to_string_lossy())
                .execute(connection)?;
            Ok(())
        })
    }
}

impl Db<'_> {
    pub fn faults(&mut self) -> Result<Vec<String>> {
        let mut faults = Vec::new();
        for check in CHECKS {
            let found = diesel::sql_query(check).load::<FaultRow>(self.0)?;
            faults.extend(found.iter().map(|found| text::one_line(&found.fault)));
        }
        let columns = (revisions::record_id, revisions::number, revisions::body);
        let rows = revisions::table.select(columns);
        for row in rows.load_iter::<(String, i32, Option<String>), _>(self.0)? {
            let (record, number, body) = row?;
            let record = id(record)?;
            if let Some(Err(cause)) = body.map(|body| Record::from_json(record.kind(), &body)) {
                faults.push(format!(
                    "revision {number} of {record} cannot be read: {cause}"
                ));
            }
        }
        Ok(faults)
    }

    pub fn count_revisions(&mut self) -> Result<i64> {
        Ok(revisions::table.count().get_result(self.0)?)
    }

    /// Whether it holds anything that a new archive would not.
    pub fn has_owners_data(&mut self) -> Result<bool> {
        Ok(self.has_additions()? || !self.tokens()?.is_empty())
    }

    /// The same, apart from tokens.
    pub fn has_additions(&mut self) -> Result<bool> {
        let added = origins::table.filter(origins::kind.ne(OriginKind::Corpus.name()));
        let curated = periods::table.filter(periods::curator.is_not_null());
        Ok(added.count().get_result::<i64>(self.0)? > 0
            || curated.count().get_result::<i64>(self.0)? > 0
            || self.latest_edition()?.is_some()
            || !self.images()?.is_empty()
            || !self.place_names("", &char::MAX.to_string(), 1)?.is_empty())
    }
}
