//! All SQL. SQLite is the truth; everything else in a data folder can be made again from it.

mod claims;
mod deposits;
mod edition_views;
mod editions;
mod harvest;
mod images;
mod origins;
mod periods;
mod places;
mod records;
mod revisions;
mod schema;
mod tokens;
mod upkeep;

use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use diesel::connection::SimpleConnection;
use diesel::dsl::sql;
use diesel::migration::MigrationSource;
use diesel::prelude::*;
use diesel::sql_types::Integer;
use diesel::sqlite::Sqlite;
use diesel_migrations::MigrationHarness;
use quinal_migrations::MIGRATIONS;

pub use editions::{EditionRow, Span};
pub use harvest::{Header, Selection};
pub use images::Image;
pub use periods::PeriodRow;
use quinal_budget::Overrun;
use quinal_model::Id;
pub use records::Stored;
pub use revisions::{Revision, Stamp};
use schema::archive;
pub use tokens::Token;

/// SQLite itself waits only for what is brief, such as another process's recovery of the log.
const WAIT: &str = "PRAGMA busy_timeout = 600000;";
const SETTINGS: &str = "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL;";
const BULK: &str = "PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 0;";
/// Each keeps a cache of pages, so those of a burst of requests are closed.
const MAX_IDLE_CONNECTIONS: usize = 24;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("the database cannot be opened: {0}")]
    Connection(#[from] ConnectionError),
    #[error("the database failed: {0}")]
    Query(#[from] diesel::result::Error),
    #[error("the database cannot be prepared: {0}")]
    Migration(Box<dyn std::error::Error + Send + Sync>),
    #[error("the database was written by a newer Quinal; upgrade to open it")]
    TooNew,
    #[error("the database holds a damaged value: {0}")]
    Damaged(String),
    #[error(transparent)]
    Overrun(#[from] Overrun),
}

impl StoreError {
    /// This goes by SQLite's message, because Diesel does not pass on its code. An exceeded quota is
    /// reported as an I/O error.
    pub fn is_disk_failure(&self) -> bool {
        let message = self.to_string();
        message.contains("disk is full") || message.contains("disk I/O error")
    }
}

impl From<serde_json::Error> for StoreError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

type Result<T, E = StoreError> = std::result::Result<T, E>;

/// Identifies one state of one database.
#[derive(Clone, Debug, PartialEq, Eq, Queryable)]
pub struct Version {
    pub identity: String,
    pub change: i64,
}

pub struct Store {
    path: String,
    /// The number of the edition that it shows. It then takes no write.
    edition: Option<i32>,
    idle: Mutex<Vec<SqliteConnection>>,
}

/// A connection inside a transaction.
pub struct Db<'a>(&'a mut SqliteConnection);

impl Store {
    /// Opens and migrates a database. The caller keeps other processes from opening it meanwhile.
    pub fn open(path: &Path) -> Result<Self> {
        let store = Self {
            path: path.to_string_lossy().into_owned(),
            edition: None,
            idle: Mutex::default(),
        };
        store.with_connection(|connection| {
            let known = MigrationSource::<Sqlite>::migrations(&MIGRATIONS)
                .map_err(StoreError::Migration)?;
            let applied = connection
                .applied_migrations()
                .map_err(StoreError::Migration)?;
            let format = sql::<Integer>("(SELECT user_version FROM pragma_user_version)");
            let format: i32 = diesel::select(format).get_result(connection)?;
            if format as usize > known.len()
                || !applied
                    .iter()
                    .all(|version| known.iter().any(|m| m.name().version() == *version))
            {
                return Err(StoreError::TooNew);
            }
            connection.batch_execute("PRAGMA journal_mode = WAL")?;
            connection
                .run_pending_migrations(MIGRATIONS)
                .map_err(StoreError::Migration)?;
            Ok(())
        })?;
        Ok(store)
    }

    /// The same database as it stood at an edition.
    pub fn at_edition(&self, number: i32) -> Self {
        Self {
            path: self.path.clone(),
            edition: Some(number),
            idle: Mutex::default(),
        }
    }

    fn with_connection<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce(&mut SqliteConnection) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut connection = self.take_connection()?;
        let result = work(&mut connection);
        self.give_back(connection);
        result
    }

    fn take_connection(&self) -> Result<SqliteConnection> {
        let spare = self.idle().pop();
        spare.map_or_else(|| self.connect(), Ok)
    }

    fn give_back(&self, connection: SqliteConnection) {
        let mut idle = self.idle();
        if idle.len() < MAX_IDLE_CONNECTIONS {
            idle.push(connection);
        }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<SqliteConnection>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn connect(&self) -> Result<SqliteConnection> {
        let mut connection = SqliteConnection::establish(&self.path)?;
        connection.batch_execute(WAIT)?;
        connection.batch_execute(SETTINGS)?;
        if let Some(number) = self.edition {
            edition_views::show(&mut connection, number)?;
        }
        Ok(connection)
    }

    /// Runs `work` on one unchanging view of the database.
    pub fn read<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        self.transaction(begin_reading, "COMMIT", work)
    }

    /// Keeps all that `work` writes, or none of it if it fails.
    pub fn write<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        self.transaction(begin_writing, "COMMIT", work)
    }

    /// Like [`Self::write`], for many records. It has a larger cache, and leaves its pages in the log
    /// until [`Self::checkpoint`], the next write or the closing of the database.
    pub fn write_in_bulk<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut connection = self.connect()?;
        connection.batch_execute(BULK).map_err(StoreError::from)?;
        transact(&mut connection, begin_writing, "COMMIT", work)
    }

    /// Copies the log into the database, without waiting for any reader or writer.
    pub fn checkpoint(&self) -> Result<()> {
        self.with_connection(|connection| Ok(connection.batch_execute("PRAGMA wal_checkpoint")?))
    }

    /// Like [`Self::write`], but keeps nothing.
    pub fn rehearse<T, E: From<StoreError>>(
        &self,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        self.transaction(begin_writing, "ROLLBACK", work)
    }

    fn transaction<T, E: From<StoreError>>(
        &self,
        begin: fn(&mut SqliteConnection) -> Result<()>,
        end: &str,
        work: impl FnOnce(&mut Db) -> Result<T, E>,
    ) -> Result<T, E> {
        self.with_connection(|connection| transact(connection, begin, end, work))
    }
}

fn transact<T, E: From<StoreError>>(
    connection: &mut SqliteConnection,
    begin: fn(&mut SqliteConnection) -> Result<()>,
    end: &str,
    work: impl FnOnce(&mut Db) -> Result<T, E>,
) -> Result<T, E> {
    begin(connection)?;
    let result = work(&mut Db(connection)).and_then(|value| {
        connection.batch_execute(end).map_err(StoreError::from)?;
        Ok(value)
    });
    if result.is_err() {
        // This fails only if SQLite has rolled back already, as it does on a full disk.
        let _ = connection.batch_execute("ROLLBACK");
    }
    result
}

fn begin_reading(connection: &mut SqliteConnection) -> Result<()> {
    Ok(connection.batch_execute("BEGIN")?)
}

/// Waits for the write lock, which an import holds throughout, for as long as the budget allows.
fn begin_writing(connection: &mut SqliteConnection) -> Result<()> {
    quinal_budget::wait_for(|| {
        let attempt = connection.batch_execute("PRAGMA busy_timeout = 0; BEGIN IMMEDIATE");
        connection.batch_execute(WAIT)?;
        match attempt {
            Ok(()) => Ok(Some(())),
            Err(error) if error.to_string().contains("database is locked") => Ok(None),
            Err(error) => Err(error.into()),
        }
    })
}

impl Db<'_> {
    pub fn version(&mut self) -> Result<Version> {
        Ok(archive::table.first(self.0)?)
    }

    pub fn set_change(&mut self, change: i64) -> Result<()> {
        diesel::update(archive::table)
            .set(archive::change.eq(change))
            .execute(self.0)?;
        Ok(())
    }
}

fn id(text: String) -> Result<Id> {
    Id::try_from(text).map_err(StoreError::Damaged)
}

fn ids(texts: Vec<String>) -> Result<Vec<Id>> {
    let mut ids = texts.into_iter().map(id).collect::<Result<Vec<_>>>()?;
    ids.sort();
    Ok(ids)
}
