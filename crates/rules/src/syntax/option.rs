//! An option: competing readings of a rule, one of which is the default.

use std::fmt;

use super::Version;
use super::cursor::Cursor;
use super::lexer::LogicalLine;
use crate::error::{RuleError, Span};

/// In a clause's `reading`, this stands for every value that the option takes but does not list.
pub const ANY: &str = "any";
const NO_SITES: &str = "none";

#[derive(Clone, Debug)]
pub struct GameOption {
    pub name: String,
    pub question: String,
    pub choices: Vec<Choice>,
    /// An index into `choices`.
    pub default: usize,
    pub unlisted: Option<Unlisted>,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

/// The values that an option takes besides its choices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unlisted {
    /// Rows and columns, as in `7x8`.
    Sizes { least: [u16; 2], most: [u16; 2] },
    /// Site numbers in rising order, as in `1.11.21`, or `none`.
    Sites,
}

/// Reads a number only as it would be written, so that a value has one spelling.
fn number(text: &str) -> Option<u16> {
    let is_plain = !text.starts_with(['0', '+']);
    text.parse().ok().filter(|_| is_plain)
}

pub fn size(value: &str) -> Option<[u16; 2]> {
    let (rows, columns) = value.split_once('x')?;
    Some([number(rows)?, number(columns)?])
}

pub fn sites(value: &str) -> Option<Vec<u16>> {
    if value == NO_SITES {
        return Some(Vec::new());
    }
    let numbers: Vec<u16> = value.split('.').map(number).collect::<Option<_>>()?;
    numbers.is_sorted_by(|a, b| a < b).then_some(numbers)
}

impl Unlisted {
    /// The value that lists these sites, which are in rising order.
    pub fn listing(sites: impl IntoIterator<Item = u16>) -> String {
        let numbers: Vec<_> = sites.into_iter().map(|site| site.to_string()).collect();
        if numbers.is_empty() {
            NO_SITES.to_owned()
        } else {
            numbers.join(".")
        }
    }

    pub fn takes(self, value: &str) -> bool {
        match self {
            Self::Sizes { least, most } => size(value).is_some_and(|size| {
                (0..2).all(|side| (least[side]..=most[side]).contains(&size[side]))
            }),
            Self::Sites => sites(value).is_some(),
        }
    }

    /// The value that checks try in place of them all.
    pub(crate) fn least(self) -> String {
        match self {
            Self::Sizes { least, .. } => format!("{}x{}", least[0], least[1]),
            Self::Sites => NO_SITES.to_owned(),
        }
    }

    pub fn in_words(self) -> String {
        match self {
            Self::Sizes { least, most } => format!(
                "any size from {}x{} to {}x{}",
                least[0], least[1], most[0], most[1]
            ),
            Self::Sites => "any sites in rising order, such as 1.11.21, or none".to_owned(),
        }
    }
}

/// As a rule file has it.
impl fmt::Display for Unlisted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sizes { most, .. } => {
                write!(f, "any {} to {}x{}", self.least(), most[0], most[1])
            }
            Self::Sites => write!(f, "any sites"),
        }
    }
}

impl GameOption {
    pub fn default_value(&self) -> &str {
        &self.choices[self.default].value
    }

    /// Whether there is anything to choose.
    pub fn is_open(&self) -> bool {
        self.choices.len() > 1 || self.unlisted.is_some()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &str> {
        self.choices.iter().map(|choice| choice.value.as_str())
    }

    pub fn takes_unlisted(&self, value: &str) -> bool {
        self.unlisted.is_some_and(|unlisted| unlisted.takes(value))
    }
}

pub fn option(
    name: &str,
    question: String,
    span: &Span,
    lines: &[LogicalLine],
    version: Version,
) -> Result<GameOption, RuleError> {
    let mut choices: Vec<Choice> = Vec::new();
    let (mut default, mut unlisted) = (None, None);
    for tokens in lines {
        let mut line = Cursor::new(tokens, version);
        if line.sees(&[ANY]) {
            let at = line.span();
            if unlisted.replace(any(&mut line)?).is_some() {
                return Err(at.error("an option has only one `any`"));
            }
            continue;
        }
        let is_default = line.one_of(&[("choice", false), ("default", true)])?;
        let at = line.span();
        let value = line.name("a name or a number")?.text;
        if choices.iter().any(|choice| choice.value == value) {
            return Err(at.error(format!("`{value}` is listed twice")));
        }
        if is_default && default.replace(choices.len()).is_some() {
            return Err(at.error("an option has only one default"));
        }
        let label = if line.is_done() {
            value.clone()
        } else {
            line.text()?
        };
        line.finish()?;
        choices.push(Choice { value, label });
    }
    Ok(GameOption {
        name: name.to_owned(),
        question,
        choices,
        default: default.ok_or_else(|| span.error(format!("option `{name}` has no `default`")))?,
        unlisted,
    })
}

/// `any sites`, or `any 4x4 to 19x19`.
fn any(line: &mut Cursor) -> Result<Unlisted, RuleError> {
    line.require(Version::SECOND, "`any`")?;
    line.expect(ANY)?;
    let bound = |line: &mut Cursor| {
        let written = line.name("`sites`, or a size such as 4x4")?;
        size(&written.text).ok_or_else(|| written.span.error("expected a size such as 4x4"))
    };
    let unlisted = if line.eat("sites") {
        Unlisted::Sites
    } else {
        let least = bound(line)?;
        line.expect("to")?;
        let at = line.span();
        let most = bound(line)?;
        if least[0] > most[0] || least[1] > most[1] {
            return Err(at.error("the larger size comes second"));
        }
        Unlisted::Sizes { least, most }
    };
    line.finish()?;
    Ok(unlisted)
}
