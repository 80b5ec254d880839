//! A read transaction with its caches, and the lookups that every use case needs.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use once_cell::sync::OnceCell;
use serde::Serialize;

use super::name_cache::NameCache;
use super::recent::Recent;
use super::{Archive, ArchiveError, Catalog, GameName, PeriodTable, Result, lock, missing};
use quinal_model::{Id, Kind, Link, Origin, OriginKind, Record, Years, merge};
use quinal_store::{Db, StoreError, Stored, Version};

/// One unchanging view of the archive.
pub struct Snapshot<'a, 'db> {
    pub(crate) archive: &'a Archive,
    pub(crate) db: &'a mut Db<'db>,
    pub(crate) caches: Arc<Caches>,
    /// Whether the records that it reads are kept for other readers. An export reads each only once.
    pub keeps_records: bool,
}

/// What all the snapshots of one version of the database share. Each is loaded on first use.
pub struct Caches {
    pub version: Version,
    last_loaded: Arc<LastLoaded>,
    catalog: OnceCell<Arc<Catalog>>,
    names: OnceCell<Arc<NameCache>>,
    periods: OnceCell<PeriodTable>,
    /// The names and aliases of games, those with the most evidence first.
    pub suggestions: OnceCell<Vec<GameName>>,
    /// By game, the earliest and the latest year of its evidence.
    year_extremes: Mutex<HashMap<Id, Years>>,
    pub recent: Recent,
}

/// The last catalog and names that any version of one database loaded. The next reuse what has not
/// changed.
#[derive(Default)]
struct LastLoaded {
    catalog: Mutex<Option<Arc<Catalog>>>,
    names: Mutex<Option<Arc<NameCache>>>,
}

/// A reference to another record.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Named {
    pub id: Id,
    pub name: String,
}

impl Caches {
    pub(super) fn new(version: Version, earlier: Option<&Self>) -> Self {
        let earlier = earlier.filter(|earlier| earlier.version.identity == version.identity);
        Self {
            version,
            last_loaded: earlier.map_or_else(Arc::default, |earlier| earlier.last_loaded.clone()),
            catalog: OnceCell::new(),
            names: OnceCell::new(),
            periods: OnceCell::new(),
            suggestions: OnceCell::new(),
            year_extremes: Mutex::default(),
            recent: Recent::default(),
        }
    }

    /// Empty caches that start from this catalog, and go their own way from there.
    pub(super) fn branch(&self) -> Self {
        let last_loaded = LastLoaded {
            catalog: Mutex::new(lock(&self.last_loaded.catalog).clone()),
            names: Mutex::default(),
        };
        Self {
            last_loaded: last_loaded.into(),
            ..Self::new(self.version.clone(), None)
        }
    }
}

impl Snapshot<'_, '_> {
    pub(crate) fn catalog(&mut self) -> Result<Arc<Catalog>> {
        let load = || -> Result<_> {
            let mut last = lock(&self.caches.last_loaded.catalog);
            let catalog = Arc::new(Catalog::load(self.db, last.as_deref())?);
            *last = Some(catalog.clone());
            Ok(catalog)
        };
        self.caches.catalog.get_or_try_init(load).cloned()
    }

    pub(crate) fn names(&mut self) -> Result<&Arc<NameCache>> {
        self.caches.names.get_or_try_init(|| {
            let mut last = lock(&self.caches.last_loaded.names);
            let names = NameCache::load(self.db, last.as_ref())?;
            *last = Some(names.clone());
            Ok(names)
        })
    }

    pub(crate) fn periods(&mut self) -> Result<&PeriodTable> {
        self.caches
            .periods
            .get_or_try_init(|| PeriodTable::load(self.db))
    }

    pub(crate) fn year_extremes(&mut self, game: &Id) -> Result<Years> {
        if let Some(known) = lock(&self.caches.year_extremes).get(game) {
            return Ok(*known);
        }
        let years = self.db.year_extremes(game)?;
        lock(&self.caches.year_extremes).insert(game.clone(), years);
        Ok(years)
    }

    /// The record as it stands, for one that readers may soon ask for again.
    pub(crate) fn live(&mut self, id: &Id) -> Result<Option<Arc<Stored>>> {
        quinal_budget::check()?;
        if let Some(stored) = self.caches.recent.get(id, None) {
            return Ok(Some(stored));
        }
        let stored = self.db.live(id)?;
        if let Some(stored) = stored.as_ref().filter(|_| self.keeps_records) {
            self.caches.recent.keep(id, None, stored.bytes, stored);
        }
        Ok(stored.map(Arc::new))
    }

    /// Something that is worked out from a record, and kept for other readers until the next write.
    /// `make` also says roughly how many bytes of text it holds.
    pub fn cached<T: Any + Clone + Send + Sync, E>(
        &mut self,
        id: &Id,
        revision: Option<i32>,
        make: impl FnOnce(&mut Self) -> Result<(T, usize), E>,
    ) -> Result<T, E> {
        if let Some(known) = self.caches.recent.get(id, revision) {
            return Ok(T::clone(&known));
        }
        let (value, text_bytes) = make(self)?;
        if self.keeps_records {
            self.caches.recent.keep(id, revision, text_bytes, &value);
        }
        Ok(value)
    }

    /// The record as it stands, or as it stood at `revision`. The error says why there is none.
    pub(crate) fn stored(&mut self, id: &Id, revision: Option<i32>) -> Result<Arc<Stored>> {
        if revision.is_none()
            && let Some(stored) = self.live(id)?
        {
            return Ok(stored);
        }
        let head = self.db.head(id)?.ok_or_else(|| missing(id))?;
        self.check_published(id)?;
        let number = revision.unwrap_or(head.revision);
        if let Some(stored) = self.db.revision(id, number)? {
            return Ok(Arc::new(stored));
        }
        if !(1..=head.revision).contains(&number) {
            return Err(ArchiveError::NotFound(format!(
                "{id} has no revision {number}; its latest is {}",
                head.revision
            )));
        }
        if let Some(successor) = head.successor {
            return Err(ArchiveError::Moved(successor));
        }
        let origin = self.db.history(id)?.swap_remove(number as usize - 1).origin;
        if !self.is_withdrawal(id, &origin)? {
            return Err(ArchiveError::Retired(id.clone()));
        }
        let reason = origin.note.unwrap_or_default();
        Err(ArchiveError::Withdrawn {
            id: id.clone(),
            revision: head.revision,
            reason: reason.trim_end_matches('.').to_owned(),
        })
    }

    /// Whether an edit withdrew this record. One can also retire a provisional entry, by taking away
    /// the last link to it.
    pub(crate) fn is_withdrawal(&mut self, id: &Id, origin: &Origin) -> Result<bool> {
        let mut claims = self.db.claims_about(id)?.into_iter();
        Ok(claims.any(|claim| claim.amendment.withdraws && claim.origin == *origin))
    }

    /// Refuses a game that DLP has ceased to publish, with its rulesets and its evidence. They are
    /// retired, but their revisions are kept, so whatever reads a record's past asks this first.
    pub(crate) fn check_published(&mut self, id: &Id) -> Result<()> {
        let Some(head) = self.db.head(id)?.filter(|head| head.retired) else {
            return Ok(());
        };
        let games = match id.kind() {
            Kind::Game => vec![id.clone()],
            Kind::Ruleset | Kind::Evidence => {
                let mut targets = self.claimed(id)?.targets();
                let last = self.db.revision(id, head.revision - 1)?;
                targets.extend(last.iter().flat_map(|last| last.record.targets()));
                targets.retain(|target| target.kind() == Kind::Game);
                targets
            }
            Kind::Area | Kind::Source | Kind::Reconstruction => Vec::new(),
        };
        for game in games {
            let successor = self.db.head(&game)?.and_then(|head| head.successor);
            if self
                .claimed(&successor.unwrap_or(game))?
                .is_unpublished_game()
            {
                return Err(ArchiveError::Withheld(id.clone()));
            }
        }
        Ok(())
    }

    /// What a record's claims say, whether or not it is live.
    fn claimed(&mut self, id: &Id) -> Result<Record> {
        let merged = merge(id.kind(), &self.db.claims_about(id)?);
        Ok(merged.map_err(StoreError::from)?.record)
    }

    pub fn has_imported(&mut self, kind: OriginKind) -> Result<bool> {
        Ok(self.db.latest_origin(kind)?.is_some())
    }

    pub fn ids(&mut self, kind: Kind) -> Result<Vec<Id>> {
        Ok(self.db.live_ids(kind)?)
    }

    /// The records that are not live: those whose past may be read, and those that are withheld.
    pub fn retired(&mut self) -> Result<(Vec<Id>, Vec<Id>)> {
        let (mut readable, mut withheld) = (Vec::new(), Vec::new());
        for id in self.db.retired_ids()? {
            match self.check_published(&id) {
                Ok(()) => readable.push(id),
                Err(ArchiveError::Withheld(_)) => withheld.push(id),
                Err(other) => return Err(other),
            }
        }
        Ok((readable, withheld))
    }

    /// The number of a record's latest revision.
    pub fn revision(&mut self, id: &Id) -> Result<i32> {
        Ok(self.db.head(id)?.ok_or_else(|| missing(id))?.revision)
    }

    /// Two snapshots of one archive have the same count if nothing was written between them.
    pub fn changes(&self) -> i64 {
        self.caches.version.change
    }

    pub fn count(&mut self, kind: Kind) -> Result<i64> {
        Ok(self.db.count_live(kind)?)
    }

    /// The name of a live record. Evidence has none.
    pub(crate) fn name(&mut self, id: &Id) -> Result<Option<String>> {
        Ok(self.names()?.name(id).cloned())
    }

    /// An id with its record's name. A record that has not been imported goes by its id.
    pub fn named(&mut self, id: &Id) -> Result<Named> {
        let name = self.name(id)?.unwrap_or_else(|| id.to_string());
        Ok(Named {
            id: id.clone(),
            name,
        })
    }

    pub(crate) fn all_named<'i>(
        &mut self,
        ids: impl IntoIterator<Item = &'i Id>,
    ) -> Result<Vec<Named>> {
        ids.into_iter().map(|id| self.named(id)).collect()
    }

    /// The record that a link leads to, if the link has an id.
    pub(crate) fn linked(&mut self, link: &Link) -> Result<Option<Named>> {
        match (&link.id, &link.name) {
            // An old revision may link to a provisional entry that has since been retired.
            (Some(id), Some(name)) => Ok(Some(Named {
                id: id.clone(),
                name: name.clone(),
            })),
            (Some(id), None) => self.named(id).map(Some),
            (None, _) => Ok(None),
        }
    }
}
