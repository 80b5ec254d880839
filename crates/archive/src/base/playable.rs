//! A reconstruction that has been parsed, and one that has been compiled.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use super::game_board::GameBoards;
use super::{ArchiveError, Result, lock};
use quinal_model::{Id, StoredRules, text};
use quinal_rules::drawing::describe;
use quinal_rules::{
    CONCEPTS, Choices, Clause, Deadline, Family, OptionError, Place, PlayError, Position,
    Reconstruction, RuleError, Rules, Setup,
};
use quinal_table::Rulebook;

const HASH_LENGTH: usize = 16;
/// The revision of rules that are not in the archive.
const UNSAVED: i32 = 0;

/// The names and values of some options.
pub type Options = Vec<(String, String)>;

/// One revision of a reconstruction, parsed.
pub struct Playable {
    pub id: Id,
    pub revision: i32,
    pub stored: Arc<StoredRules>,
    pub source: Reconstruction,
    /// A hash of all that decides how it plays. A change of wording leaves it the same.
    pub hash: String,
    /// Whether these are an earlier release's rules, which only the corpus still has.
    pub is_superseded: bool,
    pub(crate) boards: GameBoards,
    /// Each record that it describes, with the options under which it does.
    described: Vec<(Id, Options)>,
    overview: OnceLock<Option<Overview>>,
    /// Its rules under the default options and under those of each record, which most pages want.
    usual: Vec<(Choices, Mutex<Option<Compilation>>)>,
}

/// What lists and searches need of the rules under the default options. They want it of every game,
/// and it is far smaller than the compiled rules.
pub struct Overview {
    pub concepts: Vec<&'static str>,
    /// For each of [`CONCEPTS`], whether it is among those. Every move ranks all the games by these.
    pub has_concepts: Vec<bool>,
    pub family: Family,
    /// The start, in words.
    pub start: String,
}

type Compilation = Result<Compiled, RuleError>;

#[derive(Clone)]
struct Compiled {
    rules: Arc<Rules>,
    explanation: Arc<OnceLock<Explanation>>,
}

/// What is said about some compiled rules.
pub struct Explanation {
    pub concepts: Vec<&'static str>,
    /// By clause, its statements in English.
    pub english: Vec<Vec<String>>,
    /// By clause, the sites that it names.
    pub sites: Vec<BTreeSet<Place>>,
}

/// A reconstruction compiled under a choice of options.
pub struct Prepared {
    pub playable: Arc<Playable>,
    pub choices: Choices,
    pub rules: Arc<Rules>,
    explanation: Arc<OnceLock<Explanation>>,
}

/// A deadline that passes after `time`, or sooner if the budget runs out.
pub fn deadline_in(time: Duration) -> Deadline {
    let started = Instant::now();
    Deadline::new(move || quinal_budget::check().is_err() || started.elapsed() > time)
}

/// The options that differ from their default.
pub(super) fn changed(source: &Reconstruction, choices: &Choices) -> Options {
    let changed = choices.changed(&source.options);
    changed
        .map(|(name, value)| (name.to_owned(), value.to_owned()))
        .collect()
}

impl Playable {
    /// Rules that are not in the archive.
    pub fn unsaved(source: Reconstruction) -> Arc<Self> {
        Arc::new(Self::without_record(source, UNSAVED))
    }

    /// An earlier release's rules, under the number that a link gives them.
    pub(crate) fn superseded(source: Reconstruction, revision: i32) -> Arc<Self> {
        Arc::new(Self {
            is_superseded: true,
            ..Self::without_record(source, revision)
        })
    }

    fn without_record(source: Reconstruction, revision: i32) -> Self {
        let id = Id::reconstruction(&source.slug);
        let stored = Arc::new(StoredRules::of(&source).unwrap_or_default());
        Self::new(id, revision, stored, source)
    }

    pub(super) fn new(
        id: Id,
        revision: i32,
        stored: Arc<StoredRules>,
        source: Reconstruction,
    ) -> Self {
        let (mut described, mut usual) = (Vec::new(), Vec::from_iter(source.choose([])));
        for each in &source.describes {
            let given = each.readings.iter().map(|r| (&*r.option, &*r.choice));
            if let (Some(id), Ok(choices)) = (Id::parse(&each.record.id), source.choose(given)) {
                described.push((id, changed(&source, &choices)));
                text::push_new(&mut usual, choices);
            }
        }
        Self {
            usual: (usual.into_iter())
                .map(|choices| (choices, Mutex::default()))
                .collect(),
            described,
            boards: GameBoards::default(),
            hash: text::digest(source.essence().as_bytes())[..HASH_LENGTH].to_owned(),
            id,
            revision,
            stored,
            source,
            is_superseded: false,
            overview: OnceLock::new(),
        }
    }

    /// `None` if it does not compile under the default options.
    pub fn overview(&self) -> Option<&Overview> {
        let make = || {
            let rules = self.source.compile(&self.choose(&[]).ok()?).ok()?;
            let concepts: Vec<_> = rules
                .concepts()
                .iter()
                .map(|concept| concept.name)
                .collect();
            Some(Overview {
                has_concepts: CONCEPTS
                    .iter()
                    .map(|concept| concepts.contains(&concept.name))
                    .collect(),
                concepts,
                family: Family::of(&rules),
                start: describe(&rules, rules.start()),
            })
        };
        self.overview.get_or_init(make).as_ref()
    }

    pub fn concepts(&self) -> &[&'static str] {
        self.overview().map_or(&[], |overview| &overview.concepts)
    }

    pub fn has_concepts(&self) -> &[bool] {
        self.overview()
            .map_or(&[], |overview| &overview.has_concepts)
    }

    /// Compiles it with these options in place of the defaults.
    pub fn prepare(self: &Arc<Self>, options: &[(String, String)]) -> Result<Prepared> {
        let choices = self.choose(options)?;
        let compile = || {
            // Requests share these rules, and each is stopped by the budget of its own thread.
            let deadline = Deadline::new(|| quinal_budget::check().is_err());
            Ok(Compiled {
                rules: Arc::new(self.source.compile(&choices)?.until(&deadline)),
                explanation: Arc::default(),
            })
        };
        let compiled = match self.usual.iter().find(|(usual, _)| *usual == choices) {
            Some((_, cached)) => lock(cached).get_or_insert_with(compile).clone(),
            None => compile(),
        };
        match compiled {
            Ok(Compiled { rules, explanation }) => Ok(Prepared {
                playable: self.clone(),
                choices,
                rules,
                explanation,
            }),
            Err(mistake) if self.revision == UNSAVED => Err(mistake.into()),
            // Checks cannot try every unlisted value, so the file is not at fault for one.
            Err(mistake) => Err(match choices.unlisted().last() {
                Some((option, value)) => OptionError::unplayable(option, value, &mistake).into(),
                None => ArchiveError::BrokenRules {
                    id: self.id.clone(),
                    revision: self.revision,
                    cause: mistake.to_string(),
                },
            }),
        }
    }

    /// Frees its compiled rules, which are compiled again when they are next wanted.
    pub fn forget_compiled(&self) {
        for (_, cached) in &self.usual {
            *lock(cached) = None;
        }
    }

    /// Each record that it describes, with the options under which it does, less any defaults. A
    /// record that gives several starts may come more than once.
    pub fn described(&self) -> impl Iterator<Item = (Id, Options)> {
        self.described.iter().cloned()
    }

    /// The records that it describes under exactly these options.
    pub fn described_under(&self, chosen: &[(String, String)]) -> Vec<Id> {
        let mut ids = Vec::new();
        for (id, _) in self
            .described
            .iter()
            .filter(|(_, options)| options == chosen)
        {
            text::push_new(&mut ids, id.clone());
        }
        ids
    }

    /// The options under which it first describes a record. They are none for any other record.
    pub fn options_for(&self, record: &Id) -> Options {
        let found = self.described.iter().find(|(id, _)| id == record);
        found.map_or_else(Vec::new, |(_, options)| options.clone())
    }

    /// The clauses that hold under these options, and not under the defaults.
    pub fn clauses_added_by(&self, options: &Options) -> Vec<&Clause> {
        let (Ok(usual), Ok(chosen)) = (self.choose(&[]), self.choose(options)) else {
            return Vec::new();
        };
        let all = self.source.clauses.iter();
        all.filter(|clause| clause.holds_under(&chosen) && !clause.holds_under(&usual))
            .collect()
    }

    fn choose(&self, options: &[(String, String)]) -> Result<Choices, OptionError> {
        let given = options.iter().map(|(name, value)| (&**name, &**value));
        self.source.choose(given)
    }

    pub fn is_curated(&self) -> bool {
        !self.stored.curated.is_empty()
    }
}

impl Prepared {
    pub fn rulebook(&self) -> Rulebook<'_> {
        Rulebook {
            source: &self.playable.source,
            choices: &self.choices,
            rules: &self.rules,
            revision: self.playable.revision,
            hash: &self.playable.hash,
            is_curated: self.playable.is_curated(),
        }
    }

    pub fn explanation(&self) -> &Explanation {
        self.explanation.get_or_init(|| {
            let concepts = self.rules.concepts().into_iter();
            Explanation {
                concepts: concepts.map(|concept| concept.name).collect(),
                english: self.rules.in_english(),
                sites: self.rules.sites_by_clause(),
            }
        })
    }

    /// The options that differ from their default.
    pub fn options(&self) -> Options {
        changed(&self.playable.source, &self.choices)
    }

    pub fn described(&self) -> Vec<Id> {
        self.playable.described_under(&self.options())
    }

    /// The clauses that hold under its choices.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        let all = self.playable.source.clauses.iter();
        all.filter(|clause| clause.holds_under(&self.choices))
    }

    /// The position that `setup` describes, or else the start.
    pub fn position(&self, setup: Option<&Setup>) -> Result<Position, PlayError> {
        match setup {
            Some(setup) => self.rules.position(setup),
            None => Ok(self.rules.start().clone()),
        }
    }
}
