//! A reconstruction as its author wrote it: cited clauses and options, with `extends` and
//! `include` resolved.

mod choices;
mod flatten;
mod lineage;

use serde::{Deserialize, Serialize};

use crate::error::Span;
use crate::syntax::{self, Cited, Clause, Described, Example, GameOption, Version};
pub use choices::{Choices, OptionError};
pub use lineage::ParsedFiles;

/// The text of a rule file, with the name that errors call it by.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RuleFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Reconstruction {
    pub slug: String,
    pub title: String,
    pub summary: String,
    pub game: Cited,
    pub ruleset: Option<Cited>,
    /// The evidence records that give these rules.
    pub describes: Vec<Described>,
    /// Who put these rules forward, where the game's own are lost.
    pub proposer: Option<String>,
    pub options: Vec<GameOption>,
    pub clauses: Vec<Clause>,
    /// Its own file's. They are not inherited.
    pub examples: Vec<Example>,
    /// Its own file, then each that it extends or includes from, however indirectly.
    pub files: Vec<RuleFile>,
    /// The latest version of the language among those files.
    pub(crate) version: Version,
    pub(crate) start: Span,
}

impl RuleFile {
    pub fn slug(&self) -> Option<&str> {
        syntax::slug_of(&self.text)
    }
}

impl Reconstruction {
    /// The rules that it records, and that the engine does not run.
    pub fn unmodelled(&self) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().filter(|clause| !clause.is_modelled)
    }

    /// The defaults, with `given` in their place.
    pub fn choose<'a>(
        &self,
        given: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Choices, OptionError> {
        Choices::new(&self.options, given)
    }
}
