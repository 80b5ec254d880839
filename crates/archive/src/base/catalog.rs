//! The archive's reconstructions. Each rule file is parsed when it is first needed, and one that
//! is broken fails only those who ask for its rules.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use serde::Serialize;

use super::{ArchiveError, Playable, Result};
use quinal_model::{Id, Kind, Record, StoredRules, text};
use quinal_rules::{ParsedFiles, Reconstruction, RuleFile};
use quinal_store::{Db, Stored};

/// The latest revision of every live reconstruction.
pub struct Catalog {
    /// Sorted by id.
    pub entries: Vec<Arc<CatalogEntry>>,
    /// For each evidence record, game and ruleset, the entries that describe or belong to it.
    linked: HashMap<Id, Vec<Arc<CatalogEntry>>>,
    playables: OnceLock<Vec<Arc<Playable>>>,
}

/// One revision of a reconstruction, as it is stored.
pub struct CatalogEntry {
    pub id: Id,
    pub revision: i32,
    pub stored: Arc<StoredRules>,
    /// Shared with the entries that were loaded together with it.
    dependencies: Arc<ParsedFiles>,
    /// The parsed files, or why they do not parse.
    parsed: OnceLock<Result<Arc<Playable>, String>>,
}

/// Whether the rules and the start come from this record (`describes`) or merely belong to its game
/// (`same_game`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Describes,
    SameGame,
}

impl Catalog {
    /// Shares the entries of `earlier` that have not changed, with whatever they have compiled.
    pub(super) fn load(db: &mut Db, earlier: Option<&Self>) -> Result<Self> {
        let (mut entries, dependencies) = (Vec::new(), Arc::<ParsedFiles>::default());
        for id in db.live_ids(Kind::Reconstruction)? {
            if let Some(known) = earlier.and_then(|earlier| earlier.entry(&id))
                && db
                    .head(&id)?
                    .is_some_and(|head| head.revision == known.revision)
            {
                entries.push(known.clone());
            } else if let Some(stored) = db.live(&id)? {
                entries.push(CatalogEntry::among(stored, dependencies.clone())?);
            }
        }
        let mut linked: HashMap<Id, Vec<_>> = HashMap::new();
        for entry in &entries {
            let rules = &entry.stored;
            let mut targets = Vec::new();
            for target in rules
                .describes
                .iter()
                .chain(&rules.game)
                .chain(&rules.ruleset)
            {
                text::push_new(&mut targets, target);
            }
            for target in targets {
                linked
                    .entry(target.clone())
                    .or_default()
                    .push(entry.clone());
            }
        }
        Ok(Self {
            entries,
            linked,
            playables: OnceLock::new(),
        })
    }

    pub fn entry(&self, id: &Id) -> Option<&Arc<CatalogEntry>> {
        let index = self
            .entries
            .binary_search_by(|entry| entry.id.cmp(id))
            .ok()?;
        Some(&self.entries[index])
    }

    /// The reconstructions that an evidence record describes, or that belong to a game or a ruleset.
    pub fn linked_to(&self, record: &Id) -> &[Arc<CatalogEntry>] {
        self.linked.get(record).map_or(&[], Vec::as_slice)
    }

    /// The reconstructions that an evidence record describes, and then the others of its game.
    pub fn related(&self, evidence: &Id, game: Option<&Id>) -> Vec<(Relation, &CatalogEntry)> {
        let mut related = Vec::new();
        for entry in self.linked_to(evidence) {
            related.push((Relation::Describes, &**entry));
        }
        for entry in game.into_iter().flat_map(|game| self.linked_to(game)) {
            if !entry.stored.describes.contains(evidence) {
                related.push((Relation::SameGame, &**entry));
            }
        }
        related
    }

    /// Every reconstruction that is not broken. The first call compiles them all.
    pub fn playables(&self) -> &[Arc<Playable>] {
        let compile = || {
            self.entries
                .iter()
                .filter_map(|entry| entry.playable())
                .collect()
        };
        quinal_budget::unmetered(|| self.playables.get_or_init(compile))
    }

    /// Each reconstruction's own file, broken or not.
    pub fn rule_files(&self) -> Vec<RuleFile> {
        self.entries
            .iter()
            .filter_map(|entry| entry.own_file().cloned())
            .collect()
    }

    /// The reconstructions that depend on this one's file, however remotely.
    pub fn dependents(&self, id: &Id) -> impl Iterator<Item = &Arc<CatalogEntry>> {
        let name = self
            .entry(id)
            .and_then(|entry| entry.own_file())
            .map(|file| &file.name);
        // A broken copy of the file may not state its slug, but it still has the file's name.
        let is_copy =
            move |file: &RuleFile| Some(&file.name) == name || file.slug() == id.own_key();
        self.entries
            .iter()
            .filter(move |entry| entry.stored.files.iter().skip(1).any(is_copy))
    }
}

impl CatalogEntry {
    pub fn new(stored: Stored) -> Result<Arc<Self>> {
        Self::among(stored, Arc::default())
    }

    fn among(
        Stored {
            id,
            revision,
            record,
            ..
        }: Stored,
        dependencies: Arc<ParsedFiles>,
    ) -> Result<Arc<Self>> {
        let Record::Reconstruction(stored) = record else {
            return Err(ArchiveError::NotFound(format!(
                "{id} is another kind of record"
            )));
        };
        Ok(Arc::new(Self {
            id,
            revision,
            stored: Arc::new(stored),
            dependencies,
            parsed: OnceLock::new(),
        }))
    }

    pub fn slug(&self) -> &str {
        self.id.own_key().unwrap_or_default()
    }

    pub fn own_file(&self) -> Option<&RuleFile> {
        self.stored.files.first()
    }

    /// Parses its files, and does not compile them.
    pub fn parsed(&self) -> Result<&Arc<Playable>> {
        let parse = || {
            let (own, others) = self.stored.files.split_first().ok_or("it is missing")?;
            let source = Reconstruction::read_among(own, others, &self.dependencies)
                .map_err(|error| error.to_string())?;
            let playable =
                Playable::new(self.id.clone(), self.revision, self.stored.clone(), source);
            Ok(Arc::new(playable))
        };
        self.parsed
            .get_or_init(parse)
            .as_ref()
            .map_err(|cause| ArchiveError::BrokenRules {
                id: self.id.clone(),
                revision: self.revision,
                cause: cause.clone(),
            })
    }

    /// Its rules, if they parse, and compile under the default options.
    pub fn playable(&self) -> Option<Arc<Playable>> {
        let playable = self.parsed().ok()?;
        playable.overview().map(|_| playable.clone())
    }

    /// Fails unless it parses, and compiles under the defaults and under each other choice alone.
    pub fn check(&self) -> Result<()> {
        let playable = self.parsed()?;
        playable.prepare(&[])?;
        for option in &playable.source.options {
            for choice in &option.choices {
                playable.prepare(&[(option.name.clone(), choice.value.clone())])?;
            }
        }
        Ok(())
    }
}
