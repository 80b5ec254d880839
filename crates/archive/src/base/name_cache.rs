//! A cache of the names of everything but evidence, and of the keys that sources are cited by.
//! Nearly every answer needs some, so it lasts until one of those records changes.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::{Named, Result};
use quinal_model::{CiteKey, Claim, Id, Kind, Names, merge};
use quinal_store::{Db, StoreError};

pub struct NameCache {
    /// The last change to any of its records.
    change: i64,
    names: HashMap<Id, String>,
    /// The names of the areas, sorted.
    pub areas: Arc<[String]>,
    /// Made on first use, because it means parsing every source's entry.
    bibliography: OnceCell<Arc<Bibliography>>,
    /// The bibliography of an earlier cache, whose keys are reused for unchanged sources.
    earlier_bibliography: Option<Arc<Bibliography>>,
    sources_in_order: OnceCell<Vec<(String, Id)>>,
    /// For finding a game by a name or an alias.
    pub game_names: OnceCell<Names>,
}

/// The keys that sources are cited by.
pub struct Bibliography {
    /// Sorted by year, and then by id.
    pub keys: Vec<CiteKey>,
    /// For each source, its entry and the index of its key.
    sources: HashMap<Id, (String, usize)>,
}

/// One name or alias of a game.
pub struct GameName {
    pub name: String,
    /// The name without case or accents.
    pub folded: String,
    pub game: Named,
}

impl NameCache {
    /// Returns `earlier` itself if none of its records has changed.
    pub(super) fn load(db: &mut Db, earlier: Option<&Arc<Self>>) -> Result<Arc<Self>> {
        let change = db.last_change_to_named()?;
        if let Some(earlier) = earlier
            && earlier.change == change
        {
            return Ok(earlier.clone());
        }
        let names: HashMap<_, _> = db.names()?.into_iter().collect();
        let areas = names.iter().filter(|(id, _)| id.kind() == Kind::Area);
        let mut areas: Vec<_> = areas.map(|(_, name)| name.clone()).collect();
        areas.sort_by_cached_key(|name| (quinal_model::text::sort_key(name), name.clone()));
        Ok(Arc::new(Self {
            change,
            names,
            areas: areas.into(),
            bibliography: OnceCell::new(),
            earlier_bibliography: earlier.and_then(|earlier| earlier.bibliography.get().cloned()),
            sources_in_order: OnceCell::new(),
            game_names: OnceCell::new(),
        }))
    }

    pub(super) fn name(&self, id: &Id) -> Option<&String> {
        self.names.get(id)
    }

    /// Each source's id, written out and as it is, in the alphabetical order of the entries.
    pub fn sources_in_order(&self) -> &[(String, Id)] {
        self.sources_in_order.get_or_init(|| {
            let sources = self.names.keys().filter(|id| id.kind() == Kind::Source);
            let mut ids: Vec<_> = sources.collect();
            ids.sort_by_cached_key(|id| (quinal_model::text::sort_key(&self.names[*id]), *id));
            let written = |id: &Id| (id.to_string(), id.clone());
            ids.into_iter().map(written).collect()
        })
    }

    pub fn bibliography(&self) -> &Bibliography {
        let make = || Bibliography::new(&self.names, self.earlier_bibliography.as_deref());
        self.bibliography.get_or_init(|| Arc::new(make()))
    }
}

impl Bibliography {
    fn new(names: &HashMap<Id, String>, earlier: Option<&Self>) -> Self {
        let mut keys = Vec::new();
        for (id, entry) in names.iter().filter(|(id, _)| id.kind() == Kind::Source) {
            let unchanged = earlier.and_then(|earlier| earlier.key_if_unchanged(id, entry));
            keys.push(unchanged.unwrap_or_else(|| CiteKey::new(id.clone(), entry)));
        }
        keys.sort_by(|a, b| (a.digits(), &a.id).cmp(&(b.digits(), &b.id)));
        let source =
            |(index, key): (usize, &CiteKey)| (key.id.clone(), (names[&key.id].clone(), index));
        Self {
            sources: keys.iter().enumerate().map(source).collect(),
            keys,
        }
    }

    pub fn key(&self, source: &Id) -> Option<&CiteKey> {
        let (_, index) = self.sources.get(source)?;
        Some(&self.keys[*index])
    }

    fn key_if_unchanged(&self, source: &Id, entry: &str) -> Option<CiteKey> {
        let (known, index) = self.sources.get(source)?;
        (known == entry).then(|| self.keys[*index].clone())
    }
}

/// The names of all the records of a kind that have a lasting id. A provisional entry gets one
/// when a curator edits it.
pub fn names_of(db: &mut Db, kind: Kind) -> Result<Names> {
    let mut by_subject: BTreeMap<Id, Vec<Claim>> = BTreeMap::new();
    for (subject, claim) in db.claims_of_kind(kind)? {
        by_subject.entry(subject).or_default().push(claim);
    }
    let mut names = Names::default();
    for (id, claims) in &by_subject {
        let merged = merge(kind, claims).map_err(StoreError::from)?;
        if merged.withdrawn_by.is_some()
            || id.is_provisional() && !claims.iter().any(Claim::is_edit)
        {
            continue;
        }
        names.add(id, &merged.record);
        for claim in claims {
            names.add_as_aliases(id, &claim.record);
        }
    }
    Ok(names)
}
