//! The revisions of named periods.

use diesel::prelude::*;

use super::schema::periods;
use super::{Db, Result};

#[derive(Clone, Queryable, Insertable)]
#[diesel(table_name = periods)]
pub struct PeriodRow {
    pub id: String,
    pub revision: i32,
    pub body: Option<String>,
    pub curator: Option<String>,
    pub note: Option<String>,
    pub made: String,
    pub change: i64,
}

impl Db<'_> {
    /// In order of id, and then of revision.
    pub fn period_rows(&mut self) -> Result<Vec<PeriodRow>> {
        let in_order = periods::table.order((periods::id, periods::revision));
        Ok(in_order.load(self.0)?)
    }

    pub fn put_period(&mut self, row: &PeriodRow) -> Result<()> {
        diesel::insert_into(periods::table)
            .values(row)
            .execute(self.0)?;
        Ok(())
    }
}
