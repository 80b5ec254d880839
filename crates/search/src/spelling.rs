//! Finds the indexed words that may be misspellings of a typed word, or that it may be one of.
//!
//! There is no dictionary. A word that the archive lacks is taken for a slip. One that it has is
//! taken to be meant, and is joined only to what looks like a slip or another transliteration.

use tantivy::Term;
use tantivy::query::Bm25StatisticsProvider;

use super::analysis::{self, CAPITALISED, SPELLING, Word, marked};
use super::forms::stem;
use super::vocabulary::{Spelling, letter_set};
use super::{SearchError, Searcher, Text};

/// Shorter words are too often one letter from another word.
const SHORTEST: usize = 5;
/// From this length, few words are one edit from another.
const LONG: usize = 8;
/// From this length, few are two edits from another.
const VERY_LONG: usize = 10;
/// Two words that are both in more records than this are taken to be two words.
const RARE: u64 = 6;
/// A word is in at least so many times the square of the records that have a slip of it.
const COMMONER: u64 = 4;
const MOST: usize = 8;
/// The fields to take spellings from. That of cited pages only repeats names in the content.
const SPELLED: [Text; 6] = [
    Text::Content,
    Text::Rules,
    Text::Names,
    Text::Sources,
    Text::Areas,
    Text::Tags,
];

/// An indexed word that is near the typed one.
struct Near {
    edits: usize,
    spelling: String,
    /// About how many records have it.
    records: u64,
}

fn undoubled(spelling: &str) -> Vec<char> {
    let mut letters: Vec<char> = spelling.chars().collect();
    letters.dedup();
    letters
}

/// Whether two spellings differ only in how they write the sound of k, as mancala and manqala do.
fn differ_in_k(a: &str, b: &str) -> bool {
    let is_k = |letter| matches!(letter, b'c' | b'k' | b'q');
    let mut pairs = a.bytes().zip(b.bytes());
    a.len() == b.len() && pairs.all(|(a, b)| a == b || is_k(a) && is_k(b))
}

/// A name without the differences between systems of transliteration, as in Chaturanga and caturanga.
fn skeleton(spelling: &str) -> Vec<char> {
    let sound = |(at, letter): (usize, char)| match letter {
        'h' if at > 0 => None,
        'c' | 'g' | 'q' => Some('k'),
        'j' | 'y' => Some('i'),
        'o' | 'v' | 'w' => Some('u'),
        'z' => Some('s'),
        _ => Some(letter),
    };
    let mut sounds: Vec<_> = spelling.char_indices().filter_map(sound).collect();
    sounds.dedup();
    sounds
}

/// Whether two spellings that are one edit apart have two letters changed over.
fn is_swap(a: &str, b: &str) -> bool {
    strsim::hamming(a, b) == Ok(2)
}

impl Searcher {
    /// `is_listed` says that the thesaurus has the word, which is then no slip even if no record does.
    pub(super) fn near_spellings(
        &self,
        word: &Word,
        is_listed: bool,
    ) -> Result<Vec<String>, SearchError> {
        let letters = word.spelling.chars().count();
        let initial = word.spelling.chars().next().unwrap_or_default();
        if letters < SHORTEST || !initial.is_alphabetic() {
            return Ok(Vec::new());
        }
        let forms = word.forms();
        let uses = self.uses(&forms)?;
        let is_known = uses > 0 || is_listed;
        let two_edits_from = if is_known { VERY_LONG } else { LONG };
        // A slip in the first letter is rare, and looking for one means reading every word.
        let mut near = self.spellings_near(word, &format!("{SPELLING}{initial}"), 2)?;
        near.retain(|other| {
            other.edits == 1
                || letters >= two_edits_from
                || undoubled(&other.spelling) == undoubled(&word.spelling)
        });
        if !is_known && near.is_empty() {
            near = self.spellings_near(word, &SPELLING.to_string(), 1)?;
        }
        let is_name = uses > 0 && !near.is_empty() && self.is_name(&word.spelling)?;
        let mut spellings = Vec::new();
        for other in near {
            let is_plausible = !is_known
                || differ_in_k(&word.spelling, &other.spelling)
                || is_name && self.is_variant(&word.spelling, uses, &other)?
                || self.is_slip(&word.spelling, uses, &other)?;
            if is_plausible
                && !forms_of(&other.spelling)
                    .iter()
                    .any(|form| forms.contains(form))
            {
                spellings.push(other.spelling);
            }
            if spellings.len() == MOST {
                break;
            }
        }
        Ok(spellings)
    }

    /// Whether another word may be the same name as the typed one.
    fn is_variant(&self, name: &str, uses: u64, other: &Near) -> Result<bool, SearchError> {
        Ok(skeleton(name) == skeleton(&other.spelling)
            || uses.min(other.records) <= RARE && self.is_name(&other.spelling)?)
    }

    /// Whether one of two words that the archive has looks like a slip for the other.
    fn is_slip(&self, typed: &str, uses: u64, other: &Near) -> Result<bool, SearchError> {
        if uses.min(other.records) > RARE {
            return Ok(false);
        }
        let spelling = other.spelling.as_str();
        let is_doubling = undoubled(spelling) == undoubled(typed);
        let is_typical = is_doubling || other.edits == 1 && is_swap(typed, spelling);
        let is_long = typed.chars().count().max(spelling.chars().count()) >= LONG;
        // Another letter in one place makes many a real word, as cheating does of creating.
        let is_shortened = other.edits == 1 && typed.chars().count() != spelling.chars().count();
        let is_very_long = other.edits == 1 && typed.chars().count() >= VERY_LONG;
        if !(is_typical || is_long && is_shortened || is_very_long) {
            return Ok(false);
        }
        // A rare form of a common word, such as `stating`, is no slip.
        let other_uses = self.uses(&forms_of(spelling))?;
        let (rarer, commoner) = (uses.min(other_uses), uses.max(other_uses));
        let is_outnumbered = commoner >= COMMONER * rarer.max(1).pow(2);
        Ok(rarer <= RARE && (is_typical && is_long || is_outnumbered))
    }

    /// How many records have a word, in the form and the field where it is commonest.
    fn uses(&self, forms: &[String]) -> Result<u64, SearchError> {
        let mut uses = 0;
        for text in SPELLED {
            for form in forms {
                uses = uses.max(self.records_with(text, form)?);
            }
        }
        Ok(uses)
    }

    /// Whether running text mostly has a word in this form and with a capital, or else only names
    /// and titles have it.
    fn is_name(&self, spelling: &str) -> Result<bool, SearchError> {
        let in_prose = |term: String| -> Result<u64, SearchError> {
            Ok(self.records_with(Text::Content, &term)? + self.records_with(Text::Rules, &term)?)
        };
        match in_prose(stem(spelling))? {
            0 => Ok(self.uses(&[marked(CAPITALISED, spelling)])? > 0),
            all => Ok(2 * in_prose(marked(CAPITALISED, spelling))? >= all),
        }
    }

    fn records_with(&self, text: Text, term: &str) -> Result<u64, SearchError> {
        let field = self.fields.texts[text as usize];
        self.doc_freq(&Term::from_field_text(field, term))
    }

    /// The spellings within `edits` of a word, the nearest first.
    fn spellings_near(
        &self,
        word: &Word,
        prefix: &str,
        edits: usize,
    ) -> Result<Vec<Near>, SearchError> {
        let (length, letters) = (word.spelling.chars().count(), letter_set(&word.spelling));
        let is_possible = |other: &&Spelling| {
            let differing = (other.letters ^ letters).count_ones() as usize;
            // A short word is two edits away only by doubling letters.
            let edits = if length < LONG && differing > 0 {
                1
            } else {
                edits
            };
            other.length.abs_diff(length) <= edits && differing <= 2 * edits
        };
        let near = |other: &Spelling| {
            let distance = strsim::osa_distance(&word.spelling, &other.text);
            (1..=edits).contains(&distance).then(|| Near {
                edits: distance,
                spelling: other.text.clone(),
                records: other.records.into(),
            })
        };
        let fields = SPELLED.map(|text| self.fields.texts[text as usize]);
        let all = self
            .vocabulary
            .spellings(&self.inner, fields.into_iter(), prefix)?;
        let mut near: Vec<_> = all.iter().filter(is_possible).filter_map(near).collect();
        near.sort_by_key(|other| other.edits);
        Ok(near)
    }
}

fn forms_of(spelling: &str) -> Vec<String> {
    analysis::words(spelling)
        .iter()
        .flat_map(Word::forms)
        .collect()
}
