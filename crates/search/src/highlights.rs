//! Finds a query's words and phrases in a text. Stemming is slow, so only the words that might
//! match are analysed, and each once for all the texts.

use std::collections::HashMap;
use std::ops::Range;

use super::prefilter::Prefilter;
use super::{Closeness, analysis, segmentation};
use quinal_model::text;

/// A longer phrase is looked for in pieces. This and the next bound the work at each word.
const LONGEST_PHRASE: usize = 16;
const MOST_WITH_ONE_BEGINNING: usize = 16;
/// A text is read no further once so many words are lit.
const MOST_HIGHLIGHTS: usize = 5000;

/// A run of terms that meets one of a query's clauses.
pub struct Sought {
    pub terms: Vec<String>,
    pub clause: usize,
    pub closeness: Closeness,
}

pub struct Highlight {
    pub range: Range<usize>,
    pub clause: usize,
}

/// Something sought, with its terms as numbers.
struct Pattern {
    terms: Vec<usize>,
    clause: usize,
    closeness: Closeness,
}

/// A word, with those of its terms that are sought.
struct Token {
    /// Within its run.
    range: Range<usize>,
    /// Each term's number, and how many words it covers: two for `Hesy-Re` as one word.
    terms: Vec<(usize, usize)>,
}

pub struct Finder {
    numbers: HashMap<String, usize>,
    /// By the number of their first term.
    patterns: Vec<Vec<Pattern>>,
    prefilter: Prefilter,
    tokens: Vec<Token>,
    /// For each run of text without spaces that has been analysed, where its tokens are.
    analysed: HashMap<String, Range<usize>>,
}

/// The words from some place in a text on, as far as they have been read.
#[derive(Default)]
struct Ahead {
    /// Each word's run's place in the text, and its token's number.
    words: Vec<(usize, usize)>,
    end: usize,
}

impl Finder {
    pub fn new(sought: &[Sought]) -> Self {
        let (mut numbers, mut firsts) = (HashMap::new(), Vec::new());
        let mut patterns: Vec<Vec<Pattern>> = Vec::new();
        for one in sought {
            for piece in one.terms.chunks(LONGEST_PHRASE) {
                let number = |term: &String| {
                    let next = numbers.len();
                    *numbers.entry(term.clone()).or_insert(next)
                };
                let terms: Vec<_> = piece.iter().map(number).collect();
                patterns.resize_with(numbers.len(), Vec::new);
                let alike = &mut patterns[terms[0]];
                let is_same =
                    |other: &Pattern| other.terms == terms && other.closeness <= one.closeness;
                if alike.len() == MOST_WITH_ONE_BEGINNING || alike.iter().any(is_same) {
                    continue;
                }
                firsts.push(&piece[0]);
                alike.push(Pattern {
                    terms,
                    clause: one.clause,
                    closeness: one.closeness,
                });
            }
        }
        Self {
            numbers,
            patterns,
            prefilter: Prefilter::of(firsts),
            tokens: Vec::new(),
            analysed: HashMap::new(),
        }
    }

    /// The numbers of the clauses that have words to show.
    pub fn clauses(&self) -> Vec<usize> {
        let mut clauses = Vec::new();
        for pattern in self.patterns.iter().flatten() {
            text::push_new(&mut clauses, pattern.clause);
        }
        clauses
    }

    /// Adds the matches that begin in the first run of text from `start` on that may have any.
    /// Gives the end of that run, or `None` if there is nothing more to find.
    pub fn find(
        &mut self,
        text: &str,
        start: usize,
        loosest: Closeness,
        found: &mut Vec<Highlight>,
    ) -> Option<usize> {
        let at = self.prefilter.find(text, start)?;
        let space = text.as_bytes()[..at]
            .iter()
            .rposition(u8::is_ascii_whitespace);
        let mut ahead = Ahead {
            end: space.map_or(0, |space| space + 1),
            ..Ahead::default()
        };
        self.read_run(text, &mut ahead);
        let end = ahead.end;
        for first in 0..ahead.words.len() {
            if found.len() >= MOST_HIGHLIGHTS {
                return None;
            }
            let token = ahead.words[first].1;
            // By number, since reading on adds to the tokens.
            for own in 0..self.tokens[token].terms.len() {
                let (term, _) = self.tokens[token].terms[own];
                for number in 0..self.patterns[term].len() {
                    let Pattern {
                        clause, closeness, ..
                    } = self.patterns[term][number];
                    if closeness <= loosest
                        && let Some(after) = self.matched(text, &mut ahead, first, (term, number))
                    {
                        found.extend(ahead.words[first..after].iter().map(|&(run, token)| {
                            let range = &self.tokens[token].range;
                            Highlight {
                                range: with_brackets(text, run + range.start..run + range.end),
                                clause,
                            }
                        }));
                    }
                }
            }
        }
        Some(end)
    }

    /// The word after a pattern's last, if it matches from the word `at` on.
    fn matched(
        &mut self,
        text: &str,
        ahead: &mut Ahead,
        mut at: usize,
        (first, number): (usize, usize),
    ) -> Option<usize> {
        for place in 0..self.patterns[first][number].terms.len() {
            while at >= ahead.words.len() && ahead.end < text.len() {
                self.read_run(text, ahead);
            }
            let wanted = self.patterns[first][number].terms[place];
            let terms = &self.tokens[ahead.words.get(at)?.1].terms;
            at += terms.iter().find(|(term, _)| *term == wanted)?.1;
        }
        Some(at)
    }

    fn read_run(&mut self, text: &str, ahead: &mut Ahead) {
        let start = text.len() - text[ahead.end..].trim_ascii_start().len();
        let space = text.as_bytes()[start..]
            .iter()
            .position(u8::is_ascii_whitespace);
        ahead.end = space.map_or(text.len(), |space| start + space);
        // Without its closing punctuation, a run is more often found in the cache.
        let run = text[start..ahead.end].trim_end_matches(|c: char| c.is_ascii_punctuation());
        let tokens = match self.analysed.get(run) {
            Some(tokens) => tokens.clone(),
            None => self.analyse(run),
        };
        ahead.words.extend(tokens.map(|token| (start, token)));
    }

    fn analyse(&mut self, run: &str) -> Range<usize> {
        let first = self.tokens.len();
        for word in analysis::words(run) {
            let covered = |term: &String| match &word.joined {
                Some((whole, parts)) if whole == term => *parts,
                _ => 1,
            };
            let sought = |term: &String| Some((*self.numbers.get(term)?, covered(term)));
            let terms = word.terms(run).iter().filter_map(sought).collect();
            self.tokens.push(Token {
                range: word.range,
                terms,
            });
        }
        self.analysed
            .insert(run.to_owned(), first..self.tokens.len());
        first..self.tokens.len()
    }
}

/// A word with the brackets at its ends, if it has any inside: all of `[ta]bul(a)`.
fn with_brackets(text: &str, word: Range<usize>) -> Range<usize> {
    if !text[word.clone()].contains(segmentation::is_bracket) {
        return word;
    }
    let before = text[..word.start].trim_end_matches(segmentation::is_bracket);
    let after = text[word.end..].trim_start_matches(segmentation::is_bracket);
    before.len()..text.len() - after.len()
}
