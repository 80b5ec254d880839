//! A cursor over words, with which the grammar's rules are written.

use super::tokens::{Token, Value, site_noun};
use crate::board::Sites;

/// A place in some tokens, which are a sentence or a few.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub tokens: &'a [Token<'a>],
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> Self {
        Self { tokens, at: 0 }
    }

    /// Most sentences have no cue, and are passed over without trying any rule.
    pub fn has_cue(self) -> bool {
        self.tokens.iter().any(|token| token.is_cue)
    }

    /// A cursor at each token from here on.
    pub fn onwards(self) -> impl Iterator<Item = Self> {
        (self.at..self.tokens.len()).map(move |at| Self { at, ..self })
    }

    pub fn ahead(self, count: usize) -> Self {
        Self {
            at: self.at + count,
            ..self
        }
    }

    /// The next word, which is empty at the end.
    pub fn word(self) -> &'a str {
        self.tokens.get(self.at).map_or("", |token| token.word)
    }

    /// The word this many tokens back, which is empty before the start.
    pub fn behind(self, count: usize) -> &'a str {
        let at = self.at.checked_sub(count);
        at.map_or("", |at| Self { at, ..self }.word())
    }

    /// Whether one of the last few words is among these.
    pub fn follows(self, words: &[&str], within: usize) -> bool {
        (1..=within).any(|count| words.contains(&self.behind(count)))
    }

    pub fn is(self, words: &[&str]) -> bool {
        words.contains(&self.word())
    }

    pub fn is_at_pause(self) -> bool {
        self.is(&["", ".", ",", ";", ":", "(", ")"])
    }

    /// A cursor at the first of these words from here on.
    pub fn find(self, words: &[&str]) -> Option<Self> {
        self.onwards().find(|cursor| cursor.is(words))
    }

    pub fn has(self, words: &[&str]) -> bool {
        self.find(words).is_some()
    }

    /// Whether one of the `firsts` comes just before one of the `seconds`, from here on.
    pub fn has_pair(self, firsts: &[&str], seconds: &[&str]) -> bool {
        self.onwards()
            .any(|cursor| cursor.is(firsts) && cursor.ahead(1).is(seconds))
    }

    /// Passes the next word if it is one of these.
    pub fn take(&mut self, words: &[&str]) -> bool {
        let is_there = self.is(words);
        self.at += usize::from(is_there);
        is_there
    }

    /// Passes these words if they all come next, in this order.
    pub fn take_phrase(&mut self, words: &[&str]) -> bool {
        let is_there = (0..)
            .zip(words)
            .all(|(count, word)| self.ahead(count).word() == *word);
        if is_there {
            self.at += words.len();
        }
        is_there
    }

    /// Passes a few words, as long as they are among these. The limit keeps reading linear.
    pub fn skip(&mut self, words: &[&str]) {
        for _ in 0..6 {
            if !self.take(words) {
                break;
            }
        }
    }

    /// Applies a rule, and stays in place if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = rule(&mut trial)?;
        *self = trial;
        Some(found)
    }

    /// Passes one of these words, as a step of a rule that fails without it.
    pub fn expect(&mut self, words: &[&str]) -> Option<&'a str> {
        let word = self.word();
        self.take(words).then_some(word)
    }

    pub fn peek_number(self) -> Option<u32> {
        match self.tokens.get(self.at)?.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn number_behind(self, count: usize) -> Option<u32> {
        let at = self.at.checked_sub(count)?;
        Self { at, ..self }.peek_number()
    }

    pub fn number(&mut self) -> Option<u32> {
        let number = self.peek_number()?;
        self.at += 1;
        Some(number)
    }

    pub fn ordinal(&mut self) -> Option<u32> {
        let Value::Ordinal(number) = self.tokens.get(self.at)?.value else {
            return None;
        };
        self.at += 1;
        Some(number)
    }

    /// Passes a word for sites and any adjectives before it. Gives how the sites are made, if it says.
    pub fn sites(&mut self) -> Option<Option<Sites>> {
        self.attempt(|cursor| {
            cursor.skip(&ADJECTIVES);
            let sites = site_noun(cursor.word())?;
            cursor.at += 1;
            Some(sites)
        })
    }
}

/// What may stand between a number and the sites or rows that it counts.
pub const ADJECTIVES: [&str; 26] = [
    "incised",
    "drilled",
    "carved",
    "scratched",
    "painted",
    "inlaid",
    "pecked",
    "engraved",
    "shallow",
    "deep",
    "small",
    "large",
    "round",
    "circular",
    "playing",
    "game",
    "gaming",
    "equal",
    "parallel",
    "complete",
    "checkered",
    "chequered",
    "straight",
    "irregular",
    "ivory",
    "hemispherical",
];
