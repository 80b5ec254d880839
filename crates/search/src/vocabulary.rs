//! The spellings that the index holds, read on demand and cached.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use tantivy::schema::{Field, IndexRecordOption};

use super::analysis::SPELLING;
use super::{SearchError, Text};

/// The indexed spellings, by the prefix that they have been asked for under.
#[derive(Default)]
pub struct Vocabulary(Mutex<HashMap<String, Arc<[Spelling]>>>);

pub struct Spelling {
    pub text: String,
    pub length: usize,
    pub letters: u32,
    /// How many records have it, in the field where it is commonest.
    pub records: u32,
}

/// A bit for each letter. One edit changes two at most, which rules most words out cheaply.
pub fn letter_set(spelling: &str) -> u32 {
    spelling
        .chars()
        .fold(0, |set, letter| set | 1 << (letter as u32 % 32))
}

impl Vocabulary {
    /// The spellings in `fields` whose terms begin with `prefix`.
    pub fn spellings(
        &self,
        index: &tantivy::Searcher,
        fields: impl Iterator<Item = Field>,
        prefix: &str,
    ) -> Result<Arc<[Spelling]>, SearchError> {
        let held = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(spellings) = held().get(prefix) {
            return Ok(spellings.clone());
        }
        // In a fixed order, so that a query adds up its scores alike for every page.
        let mut counts: BTreeMap<String, [u32; Text::ALL.len()]> = BTreeMap::new();
        for (number, field) in fields.enumerate() {
            for segment in index.segment_readers() {
                let inverted = segment.inverted_index(field)?;
                let mut terms = inverted.terms().range().ge(prefix).into_stream()?;
                while terms.advance() && terms.key().starts_with(prefix.as_bytes()) {
                    // A deleted record's words stay in its segment, and must not count.
                    let records = match segment.alive_bitset() {
                        None => terms.value().doc_freq,
                        Some(alive) => inverted
                            .read_postings_from_terminfo(terms.value(), IndexRecordOption::Basic)?
                            .doc_freq_given_deletes(alive),
                    };
                    if records > 0 {
                        let text = String::from_utf8_lossy(&terms.key()[SPELLING.len_utf8()..]);
                        counts.entry(text.into_owned()).or_default()[number] += records;
                    }
                }
            }
        }
        let spelling = |(text, counts): (String, [u32; Text::ALL.len()])| Spelling {
            length: text.chars().count(),
            letters: letter_set(&text),
            records: counts.into_iter().max().unwrap_or_default(),
            text,
        };
        let spellings: Arc<[_]> = counts.into_iter().map(spelling).collect();
        // An empty list is not cached, or visitors could make the cache grow without end.
        if !spellings.is_empty() {
            held().insert(prefix.to_owned(), spellings.clone());
        }
        Ok(spellings)
    }
}
