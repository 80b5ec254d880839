//! One edition as a database of its own, and the way back into an archive.

use std::path::Path;

use diesel::connection::SimpleConnection;
use diesel::prelude::*;
use diesel::sql_types::Text;

use super::edition_views::{CHANGING, COUNTED, GROWING};
use super::{Result, Store, begin_reading, begin_writing, transact};
use quinal_model::Id;

/// Drops all that the remaining records do not need, and whatever would differ between two extracts.
/// Of an unpublished game only that fact remains, or a later corpus would bring it back.
const TIDY: &str = r#"
    DELETE FROM other.links WHERE record_id NOT IN (SELECT id FROM other.records);
    DELETE FROM other.revisions WHERE record_id NOT IN (SELECT id FROM other.records);
    DELETE FROM other.claims WHERE record_id NOT IN (SELECT id FROM other.records)
        AND NOT (kind = 'game' AND body ->> '$.public' IS 0);
    UPDATE other.claims SET body = '{"public":false}'
        WHERE record_id NOT IN (SELECT id FROM other.records);
    DELETE FROM other.origins WHERE id NOT IN
        (SELECT origin_id FROM other.claims UNION SELECT origin_id FROM other.revisions);
    DELETE FROM other.outlines WHERE digest NOT IN
        (SELECT atom FROM other.claims, json_tree(body) WHERE kind = 'area' AND type = 'text');
    DELETE FROM other.images WHERE '/images/' || digest NOT IN
        (SELECT atom FROM other.records AS r
         JOIN other.revisions ON record_id = r.id AND number = r.revision, json_tree(body)
         WHERE key = 'image' AND type = 'text');
    INSERT INTO other.editions SELECT 1, name, made, change, thesaurus, reasons
        FROM editions ORDER BY number DESC LIMIT 1;
    UPDATE other.archive SET identity = 'deposit', change = (SELECT change FROM other.editions);
    UPDATE other.__diesel_schema_migrations SET run_on = (SELECT made FROM other.editions);"#;

fn tables() -> impl Iterator<Item = &'static str> {
    let versioned = CHANGING.into_iter().chain(GROWING).chain(COUNTED);
    versioned.chain(["outlines"])
}

impl Store {
    /// A connection on which the database in `path` is `other`. It is not one of the pool's.
    fn beside(&self, path: &Path) -> Result<SqliteConnection> {
        let mut connection = self.connect()?;
        // Whole tables are copied, in no particular order.
        connection.batch_execute("PRAGMA foreign_keys = OFF")?;
        diesel::sql_query("ATTACH ? AS other")
            .bind::<Text, _>(path.to_string_lossy())
            .execute(&mut connection)?;
        Ok(connection)
    }

    /// Writes the edition that this store shows to a new file, as the only edition of an archive
    /// with no tokens. Nothing remains there of the `withheld` records. `scratch` is another new file.
    pub fn extract(&self, withheld: &[Id], scratch: &Path, target: &Path) -> Result<()> {
        let extract = Store::open(scratch)?;
        let mut connection = self.beside(scratch)?;
        transact(
            &mut connection,
            begin_reading,
            "COMMIT",
            |db| -> Result<_> {
                for table in tables() {
                    db.0.batch_execute(&format!(
                        "INSERT INTO other.{table} SELECT * FROM {table} ORDER BY 1, 2"
                    ))?;
                }
                for table in CHANGING.into_iter().chain(GROWING) {
                    db.0.batch_execute(&format!(
                        "UPDATE other.{table} SET since = 0 WHERE since > 0"
                    ))?;
                }
                for id in withheld {
                    diesel::sql_query("DELETE FROM other.records WHERE id = ?")
                        .bind::<Text, _>(id.to_string())
                        .execute(db.0)?;
                }
                Ok(db.0.batch_execute(TIDY)?)
            },
        )?;
        // A copy has none of the deleted rows' bytes.
        extract.copy_to(target)
    }

    /// Puts an extract of this format in place of the corpus's records, and keeps the tokens. It
    /// answers false, and changes nothing, if the archive holds anything else.
    pub fn adopt_extract(&self, extract: &Path, is_kept: bool) -> Result<bool> {
        let end = if is_kept { "COMMIT" } else { "ROLLBACK" };
        transact(&mut self.beside(extract)?, begin_writing, end, |db| {
            if db.has_additions()? {
                return Ok(false);
            }
            for table in tables().chain(["editions"]) {
                db.0.batch_execute(&format!(
                    "DELETE FROM main.{table}; INSERT INTO main.{table} SELECT * FROM other.{table};"
                ))?;
            }
            // A new identity ends the old index, and the caches of any server.
            db.0.batch_execute(
                "UPDATE main.archive
                 SET identity = lower(hex(randomblob(16))), change = (SELECT change FROM other.archive)",
            )?;
            Ok(true)
        })
    }
}
