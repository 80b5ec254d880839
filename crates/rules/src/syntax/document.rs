//! Groups one file's lines into its header, options, clauses and examples.

use super::Version;
use super::clause::{Cited, ClauseBlock, Reading, clause};
use super::cursor::Cursor;
use super::example::{Example, example};
use super::lexer::{LogicalLine, logical_lines};
use super::option::{GameOption, option};
use crate::error::{RuleError, Span};

/// One file, before `extends` and `include` are resolved.
#[derive(Clone)]
pub struct Document {
    pub start: Span,
    pub version: Version,
    pub slug: String,
    pub title: String,
    pub summary: String,
    pub game: Cited,
    pub ruleset: Option<Cited>,
    pub describes: Vec<Described>,
    pub proposer: Option<String>,
    pub extends: Option<Cited>,
    pub includes: Vec<Include>,
    /// Inherited clauses that do not hold here.
    pub drops: Vec<Cited>,
    /// Inherited options that have one answer here.
    pub settles: Vec<Reading>,
    pub options: Vec<GameOption>,
    pub clauses: Vec<ClauseBlock>,
    pub examples: Vec<Example>,
}

/// An evidence record that gives these rules, and the choices under which they are its own.
#[derive(Clone, Debug)]
pub struct Described {
    pub record: Cited,
    pub readings: Vec<Reading>,
}

/// Clauses that are taken from another file, without the rest of it.
#[derive(Clone)]
pub struct Include {
    pub clauses: Vec<Cited>,
    pub from: Cited,
}

const HEADER_WORDS: [&str; 11] = [
    "language",
    "include",
    "title",
    "summary",
    "game",
    "ruleset",
    "describes",
    "proposed",
    "extends",
    "drop",
    "settle",
];
const BLOCK_WORDS: [&str; 3] = ["option", "clause", "example"];

/// The slug that a file opens with, found without reading the rest.
pub fn slug_of(text: &str) -> Option<&str> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    let code = lines.map(|line| line.split('#').next().unwrap_or_default());
    let mut words = code.flat_map(str::split_whitespace);
    words
        .next()
        .filter(|word| *word == "reconstruction")
        .and(words.next())
}

pub fn parse(file: &str, text: &str) -> Result<Document, RuleError> {
    let lines = logical_lines(file, text)?;
    let opens_block = |line: &LogicalLine| Cursor::new(line, Version::FIRST).sees(&BLOCK_WORDS);
    let mut blocks = lines.chunk_by(|_, next| !opens_block(next));
    let Some([first, header_lines @ ..]) = blocks.next() else {
        let message = "the file is empty; it should open with `reconstruction SLUG`";
        return Err(Span::start_of(file).error(message));
    };
    let version = version(header_lines)?;
    let mut document = header(first, header_lines, version)?;
    for block in blocks {
        let (mut opening, lines) = (Cursor::new(&block[0], version), &block[1..]);
        let span = opening.span();
        let twice = |name: &str| span.error(format!("`{name}` is defined twice in this file"));
        if opening.eat("example") {
            document
                .examples
                .push(example(opening.text()?, span, lines, version)?);
        } else if opening.eat("option") {
            let name = opening.name("a name")?.text;
            if document.options.iter().any(|option| option.name == name) {
                return Err(twice(&name));
            }
            document
                .options
                .push(option(&name, opening.text()?, span, lines, version)?);
        } else {
            opening.expect("clause")?;
            let block = clause(&mut opening, span, lines, version)?;
            let name = &block.clause.name;
            if document
                .clauses
                .iter()
                .any(|other| other.clause.name == *name)
            {
                return Err(twice(name));
            }
            document.clauses.push(block);
        }
        opening.finish()?;
    }
    Ok(document)
}

/// Read before the rest of the header, whose words depend on it.
fn version(header: &[LogicalLine]) -> Result<Version, RuleError> {
    let mut stated = None;
    for tokens in header {
        let mut line = Cursor::new(tokens, Version::FIRST);
        let span = line.span();
        if !line.eat("language") {
            continue;
        }
        let number = line.literal()?;
        let version = Version::numbered(number.value).ok_or_else(|| {
            number.span.error(format!(
                "this Quinal reads versions 1 to {} of the language, not {}",
                Version::LATEST,
                number.value
            ))
        })?;
        line.finish()?;
        if stated.replace(version).is_some() {
            return Err(span.error("`language` is given twice"));
        }
    }
    Ok(stated.unwrap_or(Version::FIRST))
}

fn header(
    first: &LogicalLine,
    lines: &[LogicalLine],
    version: Version,
) -> Result<Document, RuleError> {
    let mut opening = Cursor::new(first, version);
    let start = opening.span();
    opening.expect("reconstruction")?;
    let slug = opening.cited("a slug")?;
    if slug
        .id
        .contains(|c: char| !matches!(c, 'a'..='z' | '0'..='9' | '-'))
    {
        return Err(slug.error("a slug has only lower-case letters, digits and hyphens"));
    }
    opening.finish()?;

    let (mut title, mut summary, mut game) = (None, None, None);
    let (mut ruleset, mut extends, mut proposer) = (None, None, None);
    let (mut describes, mut includes) = (Vec::new(), Vec::new());
    let (mut drops, mut settles) = (Vec::new(), Vec::new());
    for tokens in lines {
        let mut line = Cursor::new(tokens, version);
        let span = line.span();
        let word = line.keyword("header line", &HEADER_WORDS)?;
        let mut is_repeated = false;
        match word {
            "language" => continue,
            "game" => is_repeated = game.replace(line.cited("an id")?).is_some(),
            "ruleset" => is_repeated = ruleset.replace(line.cited("an id")?).is_some(),
            "extends" => is_repeated = extends.replace(line.cited("a slug")?).is_some(),
            "title" => is_repeated = title.replace(line.text()?).is_some(),
            "summary" => is_repeated = summary.replace(line.text()?).is_some(),
            "proposed" => {
                line.expect("by")?;
                is_repeated = proposer.replace(line.text()?).is_some();
            }
            "describes" => {
                let record = line.cited("an id")?;
                let readings = line.after("with", |rest| rest.separated(",", Cursor::reading))?;
                describes.push(Described {
                    record,
                    readings: readings.unwrap_or_default(),
                });
            }
            "settle" => settles.push(line.reading()?),
            "include" => {
                let clauses = clause_names(&mut line)?;
                line.expect("from")?;
                includes.push(Include {
                    clauses,
                    from: line.cited("a slug")?,
                });
            }
            _ => drops.extend(clause_names(&mut line)?),
        }
        if is_repeated {
            return Err(span.error(format!("`{word}` is given twice")));
        }
        line.finish()?;
    }

    let missing = |word: &str| start.error(format!("the header has no `{word}` line"));
    Ok(Document {
        start: start.clone(),
        version,
        slug: slug.id,
        title: title.ok_or_else(|| missing("title"))?,
        summary: summary.ok_or_else(|| missing("summary"))?,
        game: game.ok_or_else(|| missing("game"))?,
        ruleset,
        describes,
        proposer,
        extends,
        includes,
        drops,
        settles,
        options: Vec::new(),
        clauses: Vec::new(),
        examples: Vec::new(),
    })
}

fn clause_names(line: &mut Cursor) -> Result<Vec<Cited>, RuleError> {
    line.separated(",", |rest| rest.cited("the name of a clause"))
}
