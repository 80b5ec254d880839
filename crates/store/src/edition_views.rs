//! A connection shows an edition through views that hide the tables of the same names, so every
//! query serves for editions and for the present alike.

use diesel::connection::SimpleConnection;
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::Text;

/// The tables whose rows can change. Each has a table of its past rows.
pub(super) const CHANGING: [&str; 4] = ["origins", "claims", "records", "links"];
/// Those whose rows are only added, with a count of editions or with the change counter.
pub(super) const GROWING: [&str; 2] = ["revisions", "images"];
pub(super) const COUNTED: [&str; 3] = ["places", "place_names", "periods"];

/// Makes a connection show an edition from now on.
pub(super) fn show(connection: &mut SqliteConnection, number: i32) -> QueryResult<()> {
    let change = format!("(SELECT change FROM main.editions WHERE number = {number})");
    let mut views = format!(
        "CREATE TEMP VIEW archive AS SELECT identity, {change} AS change FROM main.archive;
         CREATE TEMP VIEW editions AS SELECT * FROM main.editions WHERE number <= {number};"
    );
    for table in CHANGING {
        let columns = format!("(SELECT group_concat(name) FROM pragma_table_info('{table}'))");
        let columns: String = diesel::select(sql::<Text>(&columns)).get_result(connection)?;
        views += &format!(
            "CREATE TEMP VIEW {table} AS SELECT * FROM main.{table} WHERE since < {number}
             UNION ALL SELECT {columns} FROM past_{table} WHERE since < {number} AND until >= {number};"
        );
    }
    for table in GROWING {
        views += &format!(
            "CREATE TEMP VIEW {table} AS SELECT * FROM main.{table} WHERE since < {number};"
        );
    }
    for table in COUNTED {
        views += &format!(
            "CREATE TEMP VIEW {table} AS SELECT * FROM main.{table} WHERE change <= {change};"
        );
    }
    connection.batch_execute(&views)
}
