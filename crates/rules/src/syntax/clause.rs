//! One clause: its words, its citations and its statements.

use std::sync::Arc;

use super::cursor::Cursor;
use super::lexer::LogicalLine;
use super::tree::{Name, Statement};
use super::{Version, grammar};
use crate::error::{RuleError, Span};

#[derive(Clone, Debug)]
pub struct Clause {
    pub name: String,
    pub text: String,
    pub basis: Basis,
    pub cites: Vec<Citation>,
    pub notes: Vec<String>,
    pub reading: Option<Reading>,
    /// False for a rule that is recorded, but that the engine does not run.
    pub is_modelled: bool,
    /// False if all its statements come from another file.
    pub(crate) is_own: bool,
    pub(crate) statements: Vec<Arc<Statement>>,
    pub(crate) span: Span,
}

/// A name or an id, and where the file has it.
#[derive(Clone, Debug)]
pub struct Cited {
    pub id: String,
    pub(crate) span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Attested,
    Reported,
    Inferred,
    Supplied,
}

#[derive(Clone, Debug)]
pub struct Citation {
    pub record: Cited,
    pub pages: Option<String>,
    /// A few words that locate the passage.
    pub key_words: Option<String>,
}

/// The choice under which a clause holds.
#[derive(Clone, Debug)]
pub struct Reading {
    pub option: String,
    pub choice: String,
    pub(crate) span: Span,
}

impl Cited {
    pub fn error(&self, message: impl Into<String>) -> RuleError {
        self.span.error(message)
    }
}

impl Basis {
    pub const WORDS: [(&str, Self); 4] = [
        ("attested", Self::Attested),
        ("reported", Self::Reported),
        ("inferred", Self::Inferred),
        ("supplied", Self::Supplied),
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}

impl Clause {
    /// The first word of each statement, after any `for player N:`.
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        self.statements.iter().map(|statement| statement.keyword)
    }

    /// Its statements in the rule language.
    pub fn code(&self) -> Vec<&str> {
        self.statements.iter().map(|s| s.source.as_str()).collect()
    }
}

/// A clause as one file has it, before it is merged with any that is inherited.
#[derive(Clone)]
pub struct ClauseBlock {
    /// Its text is empty if it is left to an inherited clause.
    pub clause: Clause,
    /// It keeps the statements of the inherited clause of its name.
    pub is_as_before: bool,
    /// The clause that it is to stand before.
    pub before: Option<Cited>,
}

impl Cursor<'_> {
    pub fn cited(&mut self, what: &str) -> Result<Cited, RuleError> {
        let Name { text, span } = self.name(what)?;
        Ok(Cited { id: text, span })
    }

    /// `OPTION = CHOICE`.
    pub fn reading(&mut self) -> Result<Reading, RuleError> {
        let Cited { id: option, span } = self.cited("the name of an option")?;
        self.expect("=")?;
        let choice = self.name("one of its choices")?.text;
        Ok(Reading {
            option,
            choice,
            span,
        })
    }
}

pub fn clause(
    opening: &mut Cursor,
    span: &Span,
    lines: &[LogicalLine],
    version: Version,
) -> Result<ClauseBlock, RuleError> {
    let name = opening.name("a name")?.text;
    let before = opening.after("before", |rest| rest.cited("the name of a clause"))?;
    let (mut text, mut basis, mut reading) = (None, None, None);
    let (mut cites, mut notes, mut statements) = (Vec::new(), Vec::new(), Vec::new());
    let (mut is_as_before, mut is_modelled) = (false, true);
    for tokens in lines {
        let mut line = Cursor::new(tokens, version);
        let at = line.span();
        let mut is_repeated = false;
        if let Some(stated) = line.eat_one_of(&Basis::WORDS) {
            if stated != Basis::Supplied {
                cites.push(citation(&mut line)?);
            }
            is_repeated = basis.replace(stated).is_some_and(|other| other != stated);
        } else if line.eat("text") {
            is_repeated = text.replace(line.text()?).is_some();
        } else if line.eat("reading") {
            is_repeated = reading.replace(line.reading()?).is_some();
        } else if line.eat("note") {
            notes.push(line.text()?);
        } else if line.eat("as") {
            line.expect("before")?;
            is_as_before = true;
        } else if line.eat("not") {
            line.expect("modelled")?;
            is_modelled = false;
        } else {
            statements.push(Arc::new(grammar::statement(tokens, version)?));
            continue;
        }
        if is_repeated {
            return Err(at.error(
                "a clause has one text, one basis and at most one reading; split it in two",
            ));
        }
        line.finish()?;
    }
    let faulty = |what: &str| span.error(format!("clause `{name}` {what}"));
    if !is_modelled && (is_as_before || !statements.is_empty()) {
        return Err(faulty(
            "is `not modelled`, so it can have no statements; move them to another clause",
        ));
    }
    let text = text.unwrap_or_default();
    if text.is_empty() && !is_as_before {
        return Err(faulty(
            "has no `text`: add the rule in words, in quotation marks",
        ));
    }
    let clause = Clause {
        name: name.clone(),
        text,
        basis: basis.ok_or_else(|| {
            faulty("has no basis: add `attested`, `reported` or `inferred` with a record's id, or `supplied`")
        })?,
        cites,
        notes,
        reading,
        is_modelled,
        is_own: true,
        statements,
        span: span.clone(),
    };
    Ok(ClauseBlock {
        clause,
        is_as_before,
        before,
    })
}

fn citation(line: &mut Cursor) -> Result<Citation, RuleError> {
    Ok(Citation {
        record: line.cited("the id of the record that is cited")?,
        pages: line.after("pages", Cursor::text)?,
        key_words: line.after("at", Cursor::text)?,
    })
}
