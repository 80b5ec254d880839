//! Resolves `extends` and `include`: lays a file over what it takes from others.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use super::{Choices, Reconstruction, RuleFile};
use crate::error::RuleError;
use crate::syntax::option::ANY;
use crate::syntax::{
    self, Basis, Cited, Clause, ClauseBlock, Described, Document, GameOption, Reading,
};

const MAX_COMBINATIONS: usize = 1024;
const MAX_ANCESTORS: usize = 8;
const MAX_FILES: usize = 32;
const MAX_CLAUSES: usize = 200;

/// The files that others have been found to depend on, parsed. Those that are read with the same one
/// share their statements.
#[derive(Default)]
pub struct ParsedFiles(Mutex<HashMap<RuleFile, Document>>);

impl ParsedFiles {
    fn get(&self, file: &RuleFile) -> Result<Document, RuleError> {
        let mut parsed = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = parsed.get(file) {
            return Ok(known.clone());
        }
        let document = syntax::parse(&file.name, &file.text)?;
        parsed.insert(file.clone(), document.clone());
        Ok(document)
    }
}

/// Reads the files that one file depends on, each once.
struct Resolver<'a> {
    library: &'a [RuleFile],
    parsed: &'a ParsedFiles,
    /// The slugs of the files that are being read, the outermost first.
    open: Vec<String>,
    done: Vec<Rc<Reconstruction>>,
}

impl Resolver<'_> {
    fn read(&mut self, file: &RuleFile, own: Document) -> Result<Reconstruction, RuleError> {
        self.open.push(own.slug.clone());
        let mut whole = Reconstruction::from_header(file, &own);
        if let Some(slug) = &own.extends {
            let parent = self.dependency(slug, "extend")?;
            whole.proposer = whole.proposer.or_else(|| parent.proposer.clone());
            whole.options.clone_from(&parent.options);
            whole.take_from(&parent, &parent.clauses);
        }
        for include in &own.includes {
            let other = self.dependency(&include.from, "include from")?;
            for name in &include.clauses {
                let index = index_of(&other.clauses, name, "clause")?;
                whole.take_from(&other, &other.clauses[index..=index]);
            }
        }
        self.open.pop();
        whole.overlay(own)?;
        Ok(whole)
    }

    fn dependency(&mut self, slug: &Cited, verb: &str) -> Result<Rc<Reconstruction>, RuleError> {
        if self.open.contains(&slug.id) {
            return Err(slug.error(format!("`{}` would {verb} itself", slug.id)));
        } else if let Some(done) = self.done.iter().find(|done| done.slug == slug.id) {
            return Ok(Rc::clone(done));
        } else if self.open.len() > MAX_ANCESTORS {
            return Err(slug.error(format!(
                "`extends` and `include` may go {MAX_ANCESTORS} files deep"
            )));
        } else if self.open.len() + self.done.len() > MAX_FILES {
            return Err(slug.error(format!("a file may depend on {MAX_FILES} others")));
        }
        let library = self.library;
        let Some(file) = library.iter().find(|file| file.slug() == Some(&slug.id)) else {
            let slugs = library.iter().filter_map(RuleFile::slug);
            return Err(slug.span.unknown("reconstruction", &slug.id, slugs));
        };
        let read = Rc::new(self.read(file, self.parsed.get(file)?)?);
        self.done.push(Rc::clone(&read));
        Ok(read)
    }
}

impl Reconstruction {
    /// Reads `file`, looking in `library` for whatever it extends or includes from.
    pub fn read(file: &RuleFile, library: &[RuleFile]) -> Result<Self, RuleError> {
        Self::read_among(file, library, &ParsedFiles::default())
    }

    /// The same for one of many files, which often depend on the same few.
    pub fn read_among(
        file: &RuleFile,
        library: &[RuleFile],
        parsed: &ParsedFiles,
    ) -> Result<Self, RuleError> {
        let mut resolver = Resolver {
            library,
            parsed,
            open: Vec::new(),
            done: Vec::new(),
        };
        let whole = resolver.read(file, syntax::parse(&file.name, &file.text)?)?;
        whole.check_limits()?;
        Ok(whole)
    }

    fn from_header(file: &RuleFile, own: &Document) -> Self {
        Self {
            slug: own.slug.clone(),
            title: own.title.clone(),
            summary: own.summary.clone(),
            game: own.game.clone(),
            ruleset: own.ruleset.clone(),
            describes: own.describes.clone(),
            proposer: own.proposer.clone(),
            options: Vec::new(),
            clauses: Vec::new(),
            examples: Vec::new(),
            files: vec![file.clone()],
            version: own.version,
            start: own.start.clone(),
        }
    }

    /// Takes over some of another reconstruction's clauses. Each replaces any of the same name.
    fn take_from(&mut self, other: &Self, clauses: &[Clause]) {
        self.version = self.version.max(other.version);
        for file in &other.files {
            if !self.files.contains(file) {
                self.files.push(file.clone());
            }
        }
        for clause in clauses {
            let clause = inherited(clause, other.game.id == self.game.id);
            match self.clauses.iter_mut().find(|own| own.name == clause.name) {
                Some(namesake) => *namesake = clause,
                None => self.clauses.push(clause),
            }
        }
    }

    /// Applies what the file itself says to what it has taken from others.
    fn overlay(&mut self, own: Document) -> Result<(), RuleError> {
        for name in &own.drops {
            self.clauses
                .remove(index_of(&self.clauses, name, "earlier clause")?);
        }
        for settled in &own.settles {
            settle(settled, &mut self.options, &mut self.clauses)?;
        }
        for option in own.options {
            match self
                .options
                .iter_mut()
                .find(|other| other.name == option.name)
            {
                Some(namesake) => *namesake = option,
                None => self.options.push(option),
            }
        }
        for block in own.clauses {
            place(block, &mut self.clauses)?;
        }
        for reading in self.clauses.iter().flat_map(|clause| &clause.reading) {
            let option = &self.options[option_of(reading, &self.options)?];
            if reading.choice != ANY || option.unlisted.is_none() {
                choice_of(reading, option)?;
            }
        }
        for reading in self.describes.iter().flat_map(|each| &each.readings) {
            let option = &self.options[option_of(reading, &self.options)?];
            if !option.takes_unlisted(&reading.choice) {
                choice_of(reading, option)?;
            }
        }
        if let (Some(_), Some(Described { record, .. })) = (&self.proposer, self.describes.first())
        {
            return Err(
                record.error("no record gives the rules of a modern proposal; remove `describes`")
            );
        }
        self.examples = own.examples;
        Ok(())
    }

    fn check_limits(&self) -> Result<(), RuleError> {
        let excess = if Choices::count(&self.options) > MAX_COMBINATIONS {
            format!("the options make more than {MAX_COMBINATIONS} combinations")
        } else if self.clauses.len() > MAX_CLAUSES {
            format!("a reconstruction may have {MAX_CLAUSES} clauses")
        } else {
            return Ok(());
        };
        Err(self.start.error(excess))
    }
}

/// What the sources say of one game is only an analogy for another.
fn inherited(clause: &Clause, is_same_game: bool) -> Clause {
    let mut clause = clause.clone();
    clause.is_own = false;
    if !is_same_game {
        clause.notes.clear();
        if clause.basis != Basis::Supplied {
            clause.basis = Basis::Inferred;
        }
    }
    clause
}

fn index_of(clauses: &[Clause], name: &Cited, what: &str) -> Result<usize, RuleError> {
    let names = clauses.iter().map(|clause| clause.name.as_str());
    let index = names.clone().position(|other| other == name.id);
    index.ok_or_else(|| name.span.unknown(what, &name.id, names))
}

/// The index of a reading's option.
fn option_of(reading: &Reading, options: &[GameOption]) -> Result<usize, RuleError> {
    let names = options.iter().map(|option| option.name.as_str());
    let index = names.clone().position(|name| name == reading.option);
    index.ok_or_else(|| reading.span.unknown("option", &reading.option, names))
}

/// The index of a reading's choice.
fn choice_of(reading: &Reading, option: &GameOption) -> Result<usize, RuleError> {
    let Reading { choice, span, .. } = reading;
    let index = option.values().position(|value| value == choice);
    index.ok_or_else(|| span.unknown("choice", choice, option.values()))
}

/// Leaves an option one choice, and only the clauses that hold under it.
fn settle(
    settled: &Reading,
    options: &mut [GameOption],
    clauses: &mut Vec<Clause>,
) -> Result<(), RuleError> {
    let option = &mut options[option_of(settled, options)?];
    let choice = choice_of(settled, option)?;
    option.unlisted = None;
    (option.choices, option.default) = (vec![option.choices[choice].clone()], 0);
    clauses.retain_mut(|clause| {
        let reading = clause
            .reading
            .take_if(|reading| reading.option == settled.option);
        reading.is_none_or(|reading| reading.choice == settled.choice)
    });
    Ok(())
}

/// A namesake is replaced where it stands, since the order of clauses carries meaning.
fn place(block: ClauseBlock, clauses: &mut Vec<Clause>) -> Result<(), RuleError> {
    let mut clause = block.clause;

    let mut index = clauses.len();
    match clauses.iter().position(|other| other.name == clause.name) {
        Some(found) => {
            let namesake = clauses.remove(found);
            index = found;
            if block.is_as_before {
                clause.is_own = !clause.statements.is_empty();
                clause.is_modelled = namesake.is_modelled;
                clause.statements.splice(..0, namesake.statements);
                clause.reading = clause.reading.or(namesake.reading);
                if clause.text.is_empty() {
                    clause.text = namesake.text;
                }
            }
        }
        None if block.is_as_before => {
            let names = clauses.iter().map(|other| other.name.as_str());
            return Err(clause.span.unknown("earlier clause", &clause.name, names));
        }
        None => {}
    }
    if let Some(later) = &block.before {
        index = index_of(clauses, later, "earlier clause")?;
    }
    clauses.insert(index, clause);
    Ok(())
}
