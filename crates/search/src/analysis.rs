//! Text to terms, in the same way for records, queries and snippets.
//!
//! Tantivy's own tokenizer splits a word at a combining accent and drops long runs of Chinese.
//! Here a word is indexed under several terms at one position, any of which finds it.

use std::ops::Range;

use icu_normalizer::DecomposingNormalizerBorrowed;

use super::forms::{self, stem};
use super::segmentation::{self, Class, Segment};
use quinal_model::text;

/// Marks the term that is a word's own spelling, as against a stem.
pub const SPELLING: char = '=';
/// Marks the spelling of a word that has a capital, by which names are told from other words.
pub const CAPITALISED: char = '^';
/// Marks the stem of a classical noun.
pub const CLASSICAL: char = '~';
/// Marks a whole word of a script without spaces.
const WHOLE: char = '#';

/// Shorter words are never offered as other spellings, so only their stems are indexed.
const SHORTEST_SPELLING: usize = 4;
/// The dictionary is given no more letters at once, which bounds its work.
const LONGEST_STRETCH: usize = 500;
const DIAERESIS: char = '\u{308}';

#[derive(Clone)]
pub struct Word {
    pub range: Range<usize>,
    /// The word without case, accents or brackets.
    pub spelling: String,
    pub stem: String,
    /// The stem with `ä` as `ae`, and so on, if that differs.
    pub transliterated: Option<String>,
    /// The stem with Latin's v as u, or without the Arabic article, if that differs.
    pub normalised: Option<String>,
    /// For the first part of `28.427`, `B.M.` or `Hesy-Re`: the stem of the whole, and how many parts it has.
    pub joined: Option<(String, usize)>,
    /// Whether it is the `al` of `al-qirq`, in any of its forms.
    pub is_article: bool,
    classical: Option<String>,
    class: Class,
    is_plain: bool,
}

impl Word {
    fn new(
        text: &str,
        Segment {
            range,
            class,
            is_plain,
        }: Segment,
    ) -> Self {
        let written = &text[range.clone()];
        let spelling = match written {
            _ if is_plain => written.to_ascii_lowercase(),
            "×" => "x".to_owned(),
            _ => text::search_key(&written.replace(segmentation::is_bracket, "")),
        };
        let latin = forms::latin_spelling(&spelling);
        let mut word = Self {
            range,
            stem: stem(&spelling),
            transliterated: None,
            normalised: latin.as_deref().map(stem),
            joined: None,
            is_article: false,
            // Kept apart from English stems, or China would find chin.
            classical: forms::classical_stem(latin.as_ref().unwrap_or(&spelling))
                .map(|stem| marked(CLASSICAL, stem)),
            class,
            is_plain,
            spelling,
        };
        if class == Class::Letter && !is_plain {
            let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(written);
            if decomposed.contains(DIAERESIS) {
                let letters = decomposed.replace(segmentation::is_bracket, "");
                let transliterated = text::search_key(&letters.replace(DIAERESIS, "e"));
                word.transliterated = Some(stem(&transliterated));
            }
            // The article's alif has no hamza.
            if let Some(noun) = forms::without_article(&word.spelling)
                && !written.starts_with(['أ', 'إ', 'آ'])
            {
                word.normalised = Some(noun.to_owned());
            }
        }
        word
    }

    /// The stems that the word shares with its other forms.
    pub fn forms(&self) -> Vec<String> {
        let singular = forms::irregular_singular(&self.spelling).map(|singular| stem(&singular));
        // With room for the terms that are added to these.
        let mut forms = Vec::with_capacity(4);
        forms.push(self.stem.clone());
        for form in [
            &self.transliterated,
            &self.normalised,
            &self.classical,
            &singular,
        ] {
            if let Some(form) = form
                && !forms.contains(form)
            {
                forms.push(form.clone());
            }
        }
        forms
    }

    /// Every term that the word is indexed under. `text` is what it was read from.
    pub fn terms(&self, text: &str) -> Vec<String> {
        let (written, mut terms) = (&text[self.range.clone()], self.forms());
        if let Some((whole, _)) = &self.joined {
            text::push_new(&mut terms, whole.clone());
        }
        if self.class != Class::Letter {
            return terms;
        }
        if !self.is_plain {
            terms.extend(forms::without_particle(&self.spelling).map(str::to_owned));
            for reading in other_readings(written) {
                terms.extend(words(&reading).iter().flat_map(Self::forms));
            }
            terms.sort();
            terms.dedup();
        }
        if self.spelling.len() >= SHORTEST_SPELLING {
            terms.push(marked(SPELLING, &self.spelling));
            if self.spelling != written && written.contains(char::is_uppercase) {
                terms.push(marked(CAPITALISED, &self.spelling));
            }
        }
        terms
    }
}

pub fn marked(mark: char, word: &str) -> String {
    let mut term = String::with_capacity(word.len() + 1);
    term.push(mark);
    term.push_str(word);
    term
}

/// What else a word with signs inside it may be: the pieces of `Sant'Agnese` or `rows(sic)`, and
/// `lud{d}ere` without the letter that its editor deletes.
fn other_readings(written: &str) -> Vec<String> {
    let is_break = |sign| segmentation::is_bracket(sign) || segmentation::is_hidden_break(sign);
    let is_piece = |shortest| move |piece: &&str| (shortest..written.len()).contains(&piece.len());
    let elided = written.split(text::is_apostrophe).filter(is_piece(4));
    let pieces = written.split(is_break).filter(is_piece(3));
    let mut readings: Vec<_> = elided.chain(pieces).map(str::to_owned).collect();
    if written.contains(['{', '}']) {
        let kept = written.split_inclusive(['{', '}']);
        let kept = kept.filter(|piece| !piece.ends_with('}'));
        readings.push(kept.collect());
    }
    readings
}

pub fn words(text: &str) -> Vec<Word> {
    let all = segmentation::segments(text).map(|segment| Word::new(text, segment));
    let mut words: Vec<_> = all.filter(|word| !word.spelling.is_empty()).collect();
    let is_joined = |a: &Word, b: &Word| {
        let between = &text[a.range.end..b.range.start];
        between != " "
            && match (
                a.class,
                b.class,
                between.trim_matches(segmentation::is_silent),
            ) {
                (Class::Digit, Class::Digit, _) => between == ".",
                (Class::Letter, Class::Letter, ".") => {
                    a.spelling.len() == 1 && b.spelling.len() == 1
                }
                // Hyphens, and the signs for the end of an inscription's line.
                (Class::Letter, Class::Letter, "-" | "‐" | "‑" | "־" | "/" | "|") => true,
                _ => false,
            }
    };
    for parts in words
        .chunk_by_mut(is_joined)
        .filter(|parts| parts.len() > 1)
    {
        let whole: String = parts.iter().map(|part| part.spelling.as_str()).collect();
        let latin = forms::latin_spelling(&whole);
        parts[0].joined = Some((stem(&latin.unwrap_or(whole)), parts.len()));
        for at in 1..parts.len() {
            if forms::is_romanised_article(&parts[at - 1].spelling, &parts[at].spelling) {
                parts[at - 1].is_article = true;
                parts[at - 1].normalised = Some("al".to_owned());
            }
        }
    }
    words
}

/// Each word of a text as it is written, with each stem that finds it.
pub fn stems(text: &str) -> Vec<(String, String)> {
    let mut found = Vec::new();
    let mut add = |word: &Word, text: &str| {
        if word.class == Class::Letter {
            let written = &text[word.range.clone()];
            found.extend(word.forms().into_iter().map(|form| (written.into(), form)));
        }
    };
    for word in words(text) {
        add(&word, text);
        if !word.is_plain {
            for reading in other_readings(&text[word.range]) {
                for piece in words(&reading) {
                    add(&piece, &reading);
                }
            }
        }
    }
    found
}

/// The terms for the dictionary's words in the scripts without spaces. By these a record that has
/// a word ranks above one that has only its letters, inside other words.
pub fn whole_words(text: &str, words: &[Word]) -> Vec<String> {
    let mut terms = Vec::new();
    if text.is_ascii() {
        return terms;
    }
    let stretches = words.chunk_by(|a, b| a.class == b.class && a.range.end == b.range.start);
    let unspaced = stretches.filter(|stretch| stretch[0].class == Class::Unspaced);
    for letters in unspaced.flat_map(|stretch| stretch.chunks(LONGEST_STRETCH)) {
        let stretch = &text[letters[0].range.start..letters[letters.len() - 1].range.end];
        let found = segmentation::dictionary_words(stretch);
        terms.extend(found.map(|word| marked(WHOLE, &text::search_key(word))));
    }
    terms
}
