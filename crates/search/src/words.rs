//! Turns the typed part of a query into Tantivy's queries.

use tantivy::query::{
    BooleanQuery, BoostQuery, ConstScoreQuery, DisjunctionMaxQuery, EmptyQuery, Occur, PhraseQuery,
    TermQuery,
};
use tantivy::schema::IndexRecordOption;
use tantivy::{Score, Term};

use super::analysis::{self, SPELLING, Word};
use super::highlights::Sought;
use super::negation::Excludable;
use super::schema::Text;
use super::syntax::{self, Atom, Condition, Phrase};
use super::thesaurus::Entry;
use super::{Closeness, Interpretation, SearchError, Searcher, small_words};
use quinal_model::{Id, Kind, text};

pub type Part = Box<dyn tantivy::query::Query>;

/// More than any sum of word scores, so that a record precedes those that mention its number.
const ID_SCORE: Score = 10_000.0;
/// So many conditions are also searched for under other spellings and related words.
const MOST_WIDENED: usize = 12;
/// The longest phrase that is looked up in the thesaurus.
const LONGEST_ENTRY: usize = 4;

#[derive(Default)]
pub struct TextQuery {
    /// The conditions that are not set aside.
    clauses: Vec<Clause>,
    /// What only raises a record's score.
    preferred: Vec<Part>,
    pub interpretation: Interpretation,
    /// What to highlight.
    pub sought: Vec<Sought>,
}

/// The ways to meet one condition.
struct Clause {
    is_negated: bool,
    ways: Vec<(Closeness, Part)>,
}

impl TextQuery {
    /// Whether any condition can be met in this way.
    pub fn has(&self, closeness: Closeness) -> bool {
        let mut ways = self.clauses.iter().flat_map(|clause| &clause.ways);
        ways.any(|(own, _)| *own == closeness)
    }

    /// What a record must match to be at least this close.
    pub fn required(&self, loosest: Closeness) -> Vec<(Occur, Part)> {
        let part = |clause: &Clause| -> (Occur, Part) {
            let ways = clause.ways.iter().filter(|(own, _)| *own <= loosest);
            let ways = any(ways.map(|(_, part)| part.box_clone()).collect());
            if clause.is_negated {
                (Occur::MustNot, Box::new(Excludable(ways)))
            } else {
                (Occur::Must, ways)
            }
        };
        self.clauses.iter().map(part).collect()
    }

    pub fn preferred(&self) -> impl Iterator<Item = (Occur, Part)> {
        let parts = self.preferred.iter();
        parts.map(|part| (Occur::Should, part.box_clone()))
    }
}

/// Joins parts into one query. A union is costly to set up, so fewer than two parts get none.
fn joined(mut parts: Vec<Part>, join: fn(Vec<Part>) -> Part) -> Part {
    match parts.len() {
        0 => Box::new(EmptyQuery),
        1 => parts.remove(0),
        _ => join(parts),
    }
}

fn any(parts: Vec<Part>) -> Part {
    joined(parts, |parts| Box::new(BooleanQuery::union(parts)))
}

/// The ways to match some words, each a run of terms.
fn runs(words: &[Word]) -> Vec<Vec<String>> {
    if let [word] = words {
        return word.forms().into_iter().map(|form| vec![form]).collect();
    }
    let run = |form: fn(&Word) -> Option<&String>| -> Vec<String> {
        let terms = words.iter().map(|word| form(word).unwrap_or(&word.stem));
        terms.cloned().collect()
    };
    let mut all = vec![run(|_| None)];
    text::push_new(&mut all, run(|word| word.transliterated.as_ref()));
    text::push_new(&mut all, run(|word| word.normalised.as_ref()));
    let (mut joined, mut at) = (Vec::new(), 0);
    while let Some(word) = words.get(at) {
        let (stem, parts) = word
            .joined
            .clone()
            .unwrap_or_else(|| (word.stem.clone(), 1));
        joined.push(stem);
        at += parts;
    }
    text::push_new(&mut all, joined);
    if words.iter().any(|word| word.is_article) {
        let mut nouns = words.to_vec();
        nouns.retain(|word| !word.is_article);
        nouns.iter_mut().for_each(|noun| noun.joined = None);
        for run in runs(&nouns) {
            text::push_new(&mut all, run);
        }
    }
    all
}

/// The stems of all that is asked for, in order.
fn in_order(conditions: &[Condition]) -> Vec<String> {
    let wanted = conditions.iter().filter(|condition| !condition.is_negated);
    let phrases = wanted.filter_map(|condition| condition.phrases().next());
    let words = phrases.flat_map(|phrase| &phrase.words);
    words.map(|word| word.stem.clone()).collect()
}

impl Searcher {
    pub(super) fn text_query(&self, typed: &str, is_exact: bool) -> Result<TextQuery, SearchError> {
        let (conditions, aside) = small_words::read(syntax::parse(typed));
        let mut query = TextQuery::default();
        for (at, condition) in conditions.iter().enumerate() {
            if aside[at] {
                let written = condition.plain_word().map_or("", |(written, _)| written);
                text::push_new(&mut query.interpretation.set_aside, written.to_owned());
                continue;
            }
            let mut ways = self.exact_ways(condition, &mut query)?;
            // A number by itself may be an evidence record's.
            if let Ok(number) = typed.trim().parse() {
                let record = self.record(&Id::dlp(Kind::Evidence, number));
                ways.push((Closeness::Exact, record));
            }
            // Only what was typed is excluded, or `gambling NOT stakes` could find nothing.
            if !is_exact && !condition.is_negated && query.clauses.len() < MOST_WIDENED {
                let related = self.related_to_phrase(&conditions, at);
                for phrase in condition.phrases().filter(|phrase| !phrase.is_quoted) {
                    ways.extend(self.looser_ways(phrase, &related, &mut query)?);
                }
            }
            query.clauses.push(Clause {
                is_negated: condition.is_negated,
                ways,
            });
        }
        if conditions.is_empty() && !typed.trim().is_empty() {
            query.clauses.push(Clause {
                is_negated: false,
                ways: Vec::new(),
            });
        }
        // The words side by side count for more, small ones included, so a name finds its game first.
        let is_wanted = |at: &usize| !aside[*at] && !conditions[*at].is_negated;
        let wanted: Vec<_> = (0..conditions.len()).filter(is_wanted).collect();
        if let (Some(&first), Some(&last), 2..) = (wanted.first(), wanted.last(), conditions.len())
        {
            let mut runs = vec![in_order(&conditions)];
            text::push_new(&mut runs, in_order(&conditions[first..=last]));
            runs.retain(|run| run.len() > 1);
            query.preferred.extend(self.in_fields(None, &runs)?);
        }
        Ok(query)
    }

    fn exact_ways(
        &self,
        condition: &Condition,
        query: &mut TextQuery,
    ) -> Result<Vec<(Closeness, Part)>, SearchError> {
        let mut parts = Vec::new();
        for atom in &condition.alternatives {
            match atom {
                Atom::Id(id) => {
                    parts.push(self.record(id));
                    parts.push(self.filter(id.kind().name(), &[id.to_string()]));
                }
                Atom::Words(phrase) => {
                    let runs = runs(&phrase.words);
                    parts.extend(self.in_fields(phrase.field, &runs)?);
                    if condition.is_negated {
                        continue;
                    }
                    let clause = query.clauses.len();
                    query.sought.extend(runs.into_iter().map(|terms| Sought {
                        terms,
                        clause,
                        closeness: Closeness::Exact,
                    }));
                    let whole = analysis::whole_words(&phrase.text, &phrase.words);
                    for term in whole.into_iter().take(MOST_WIDENED) {
                        let parts = self.in_fields(phrase.field, &[vec![term]])?;
                        query.preferred.extend(parts);
                    }
                }
            }
        }
        Ok(parts
            .into_iter()
            .map(|part| (Closeness::Exact, part))
            .collect())
    }

    /// What the thesaurus has for a phrase that was typed without quotation marks, if the condition
    /// at `at` is one of its words. Each of those words is then met by any of these.
    fn related_to_phrase(&self, conditions: &[Condition], at: usize) -> Vec<&Entry> {
        for length in (2..=LONGEST_ENTRY).rev() {
            let near =
                &conditions[at.saturating_sub(length - 1)..conditions.len().min(at + length)];
            for window in near.windows(length) {
                let words = window.iter().map(Condition::plain_word);
                let stems: Option<Vec<_>> = words.map(|word| Some(word?.1.stem.as_str())).collect();
                let related = self.thesaurus.related(&stems.unwrap_or_default());
                if !related.is_empty() {
                    return related;
                }
            }
        }
        Vec::new()
    }

    /// The related words and other spellings that the index has. `in_context` are those related to
    /// a longer phrase that this is part of, which then stand in place of its own.
    fn looser_ways(
        &self,
        phrase: &Phrase,
        in_context: &[&Entry],
        query: &mut TextQuery,
    ) -> Result<Vec<(Closeness, Part)>, SearchError> {
        let words: Vec<_> = phrase
            .words
            .iter()
            .filter(|word| !word.is_article)
            .collect();
        let stems: Vec<_> = words.iter().map(|word| word.stem.as_str()).collect();
        let own = self.thesaurus.related(&stems);
        let related = if in_context.is_empty() {
            &own
        } else {
            in_context
        };
        let mut others: Vec<_> = related
            .iter()
            .map(|entry| (Closeness::Related, entry.text.clone(), entry.stems.clone()))
            .collect();
        if let [word] = words[..] {
            let mut spellings = self.near_spellings(word, !own.is_empty())?;
            spellings.retain(|spelling| related.iter().all(|entry| entry.text != *spelling));
            for spelling in spellings {
                let term = analysis::marked(SPELLING, &spelling);
                others.push((Closeness::Respelled, spelling, vec![term]));
            }
        }
        let mut ways = Vec::new();
        for (closeness, text, terms) in others {
            let parts = self.in_fields(phrase.field, std::slice::from_ref(&terms))?;
            if parts.is_empty() {
                continue;
            }
            ways.extend(parts.into_iter().map(|part| (closeness, part)));
            let told = match closeness {
                Closeness::Related => &mut query.interpretation.related_words,
                _ => &mut query.interpretation.other_spellings,
            };
            text::push_new(told, text);
            query.sought.push(Sought {
                terms,
                clause: query.clauses.len(),
                closeness,
            });
        }
        Ok(ways)
    }

    fn record(&self, id: &Id) -> Part {
        let itself = TermQuery::new(
            Term::from_field_text(self.fields.id, &id.to_string()),
            IndexRecordOption::Basic,
        );
        Box::new(ConstScoreQuery::new(Box::new(itself), ID_SCORE))
    }

    /// A part for each field that has all the terms of any of the runs.
    fn in_fields(
        &self,
        only: Option<Text>,
        runs: &[Vec<String>],
    ) -> Result<Vec<Part>, SearchError> {
        let mut parts: Vec<Part> = Vec::new();
        for text in Text::ALL
            .into_iter()
            .filter(|text| only.is_none_or(|only| only == *text))
        {
            let mut forms = Vec::new();
            for run in runs {
                forms.extend(self.in_field(text, run)?);
            }
            if !forms.is_empty() {
                let best = joined(forms, |forms| Box::new(DisjunctionMaxQuery::new(forms)));
                parts.push(Box::new(BoostQuery::new(best, text.weight())));
            }
        }
        Ok(parts)
    }

    fn in_field(&self, text: Text, run: &[String]) -> Result<Option<Part>, SearchError> {
        let mut terms = Vec::new();
        for term in run {
            let term = Term::from_field_text(self.fields.texts[text as usize], term);
            if !self.has(&term)? {
                return Ok(None);
            }
            terms.push(term);
        }
        Ok(Some(match terms.len() {
            1 => Box::new(TermQuery::new(
                terms.remove(0),
                IndexRecordOption::WithFreqs,
            )),
            _ => Box::new(PhraseQuery::new(terms)),
        }))
    }
}
