//! What people type. Whatever is not a phrase, `OR`, `NOT` or a known prefix is plain words.
//!
//! Tantivy's query parser is not used: it misreads `Murray 1951: 34`, and can be made to abort.

use std::sync::LazyLock;

use regex::Regex;

use super::analysis::{self, Word};
use super::schema::Text;
use super::segmentation::is_hidden_break;
use quinal_model::text::{self, pattern};
use quinal_model::{Id, cited_pages};

const PREFIXES: [(&str, Text); 8] = [
    ("game", Text::Names),
    ("name", Text::Names),
    ("rules", Text::Rules),
    ("content", Text::Content),
    ("source", Text::Sources),
    ("area", Text::Areas),
    ("tag", Text::Tags),
    ("type", Text::Tags),
];

static PIECE: LazyLock<Regex> = LazyLock::new(|| {
    let prefixes = PREFIXES.map(|(name, _)| name).join("|");
    pattern(&format!(
        r#"(?:\b(?i:({prefixes})):)?(?:["“”„]([^"“”]*)["“”]|([0-9]+\s*[xX×]\s*[0-9]+|([12][0-9]{{3}})[a-z]?\s*:\s*(?:pp?\.\s*)?([0-9]+(?:[-–][0-9]+)?)\b|[^\s"“”,;:]+))"#
    ))
});

/// One part of a query. One of its alternatives must match or, if it is negated, none may.
pub struct Condition {
    pub is_negated: bool,
    pub alternatives: Vec<Atom>,
}

pub enum Atom {
    Id(Id),
    Words(Phrase),
}

/// A word, or several that must stand side by side.
pub struct Phrase {
    pub field: Option<Text>,
    pub text: String,
    pub words: Vec<Word>,
    pub is_quoted: bool,
}

impl Phrase {
    fn new(field: Option<Text>, text: String, is_quoted: bool) -> Self {
        Self {
            field,
            words: analysis::words(&text),
            text,
            is_quoted,
        }
    }
}

impl Condition {
    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        self.alternatives.iter().filter_map(|atom| match atom {
            Atom::Words(phrase) => Some(phrase),
            Atom::Id(_) => None,
        })
    }

    /// Its word, as written and as analysed, if it is one word with no operator, prefix or quotation marks.
    pub fn plain_word(&self) -> Option<(&str, &Word)> {
        let [Atom::Words(phrase)] = &self.alternatives[..] else {
            return None;
        };
        match &phrase.words[..] {
            [word] if !self.is_negated && !phrase.is_quoted && phrase.field.is_none() => {
                Some((&phrase.text[word.range.clone()], word))
            }
            _ => None,
        }
    }
}

pub fn parse(typed: &str) -> Vec<Condition> {
    let typed = text::clean(typed).unwrap_or_default();
    let pieces: Vec<_> = PIECE.captures_iter(&typed).collect();
    let mut clauses: Vec<Condition> = Vec::new();
    let (mut is_negated, mut is_alternative) = (false, false);
    for (index, piece) in pieces.iter().enumerate() {
        // An operator with nothing to act on is a word.
        let has_operand = index + 1 < pieces.len();
        match &piece[0] {
            "NOT" if has_operand => is_negated = true,
            "OR" if has_operand && !clauses.is_empty() => is_alternative = true,
            "AND" if has_operand && !clauses.is_empty() => {}
            _ => {
                let text = piece
                    .get(2)
                    .or(piece.get(3))
                    .map_or("", |text| text.as_str());
                let prefix = piece.get(1).map(|prefix| prefix.as_str().to_lowercase());
                let field = PREFIXES
                    .iter()
                    .find(|(name, _)| Some(*name) == prefix.as_deref())
                    .map(|(_, field)| *field);
                let phrase = |text| Phrase::new(field, text, piece.get(2).is_some());
                let atom = match (Id::parse(text), phrase(text.to_owned())) {
                    (Some(id), _) => Atom::Id(id),
                    (None, phrase) if phrase.words.is_empty() => continue,
                    (None, phrase) => Atom::Words(phrase),
                };
                let mut alternatives = vec![atom];
                if matches!(alternatives[0], Atom::Words(_)) && text.contains(is_hidden_break) {
                    alternatives.push(Atom::Words(phrase(text.replace(is_hidden_break, " "))));
                }
                if let (Some(year), Some(pages)) = (piece.get(4), piece.get(5)) {
                    let cited = |page| {
                        let text = format!("{} {page}", year.as_str());
                        Atom::Words(Phrase::new(Some(Text::Pages), text, true))
                    };
                    alternatives.extend(cited_pages(pages.as_str()).map(cited));
                }
                match clauses.last_mut() {
                    Some(last) if is_alternative && !is_negated => {
                        last.alternatives.extend(alternatives)
                    }
                    _ => clauses.push(Condition {
                        is_negated,
                        alternatives,
                    }),
                }
                (is_negated, is_alternative) = (false, false);
            }
        }
    }
    clauses
}
