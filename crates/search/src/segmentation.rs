//! Where the words of a text stand, by ICU4X's properties of characters and its dictionaries.
//!
//! Unicode's own rules would part `lu[d]ere` and keep `BM38429` whole, so they are used only
//! for the scripts that have no spaces.

use std::ops::Range;
use std::sync::LazyLock;

use icu_properties::props::{
    BinaryProperty, EnumeratedProperty, GeneralCategory, IndicSyllabicCategory,
    LogicalOrderException, Script,
};
use icu_segmenter::{WordSegmenter, WordSegmenterBorrowed};

use quinal_model::text;

/// The dictionaries are larger than ICU4X's neural models, but quick even in a debug build.
static SEGMENTER: LazyLock<WordSegmenterBorrowed<'static>> =
    LazyLock::new(|| WordSegmenter::new_dictionary(Default::default()));

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Letter,
    Digit,
    /// A letter of a script without spaces. Each is a term with its marks, and a word is a phrase
    /// of them, so that it is found even where a dictionary would divide the text otherwise.
    Unspaced,
    Mark,
    Invisible,
    Apostrophe,
    /// What editors put round letters that they restore, expand or delete.
    Bracket,
    Gap,
}

pub fn class(character: char) -> Class {
    match character {
        'a'..='z' | 'A'..='Z' => Class::Letter,
        '0'..='9' => Class::Digit,
        '\'' | '`' => Class::Apostrophe,
        '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | '˹' | '˺' | '⌜'..='⌟' => {
            Class::Bracket
        }
        '\0'..='\x7f' => Class::Gap,
        '×' | 'ー' | 'ｰ' => Class::Unspaced,
        // Half-width voicing.
        '\u{ff9e}' | '\u{ff9f}' => Class::Mark,
        _ => class_by_properties(character),
    }
}

fn class_by_properties(character: char) -> Class {
    use GeneralCategory as Category;
    match Category::for_char(character) {
        Category::NonspacingMark | Category::SpacingMark | Category::EnclosingMark => Class::Mark,
        Category::Format => Class::Invisible,
        Category::DecimalNumber => Class::Digit,
        _ if character.is_alphanumeric() => match Script::for_char(character) {
            Script::Han | Script::Hiragana | Script::Katakana | Script::Hangul => Class::Unspaced,
            Script::Thai | Script::Lao | Script::Khmer | Script::Myanmar => Class::Unspaced,
            _ => Class::Letter,
        },
        _ if text::is_like_apostrophe(character) => Class::Apostrophe,
        Category::OpenPunctuation
        | Category::ClosePunctuation
        | Category::InitialPunctuation
        | Category::FinalPunctuation => Class::Bracket,
        _ => Class::Gap,
    }
}

pub fn is_bracket(character: char) -> bool {
    class(character) == Class::Bracket
}

/// Whether a word goes on past this character, if more of it follows.
pub fn is_silent(character: char) -> bool {
    matches!(
        class(character),
        Class::Invisible | Class::Apostrophe | Class::Bracket
    )
}

/// The zero-width space and non-joiner, for which some write a space and some nothing.
pub fn is_hidden_break(character: char) -> bool {
    matches!(character, '\u{200b}' | '\u{200c}')
}

/// Whether two letters make one syllable, as a Thai vowel does with its consonant.
fn is_one_syllable(first: char, second: char) -> bool {
    LogicalOrderException::for_char(first)
        || IndicSyllabicCategory::for_char(second) == IndicSyllabicCategory::VowelDependent
            && !LogicalOrderException::for_char(second)
}

/// Where a word stands.
pub struct Segment {
    pub range: Range<usize>,
    /// That of its first character.
    pub class: Class,
    /// Whether it is all ASCII letters or digits, as most words are. These need little analysis.
    pub is_plain: bool,
}

/// The words of a text. Letters and digits part where
/// they meet, so `BM38429` is `BM 38429` and `3x10` is `3 × 10`.
pub fn segments(text: &str) -> impl Iterator<Item = Segment> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let segment = plain_segment(text.as_bytes(), end).or_else(|| segment(text, end))?;
        end = segment.range.end;
        Some(segment)
    })
}

/// The next word, in the usual case that it is ASCII letters between spaces or commas.
fn plain_segment(text: &[u8], mut start: usize) -> Option<Segment> {
    while start < text.len() && matches!(text[start], b' ' | b',' | b'.') {
        start += 1;
    }
    let mut end = start;
    while end < text.len() && text[end].is_ascii_alphabetic() {
        end += 1;
    }
    let is_whole = end == text.len() || matches!(text[end], b' ' | b',' | b'.' | b'\n');
    (start < end && is_whole).then_some(Segment {
        range: start..end,
        class: Class::Letter,
        is_plain: true,
    })
}

fn segment(text: &str, offset: usize) -> Option<Segment> {
    let mut characters = text[offset..].char_indices();
    let (start, mut last, kind) = characters.find_map(|(at, first)| match class(first) {
        kind @ (Class::Letter | Class::Digit | Class::Unspaced) => Some((at, first, kind)),
        _ => None,
    })?;
    let mut end = start + last.len_utf8();
    for (at, next) in characters {
        match (kind, class(next)) {
            (_, Class::Invisible) | (Class::Letter, Class::Apostrophe | Class::Bracket) => continue,
            (Class::Letter, Class::Letter) | (Class::Digit, Class::Digit) | (_, Class::Mark) => {}
            (Class::Unspaced, Class::Unspaced) if is_one_syllable(last, next) => {}
            _ => break,
        }
        (last, end) = (next, at + next.len_utf8());
    }
    let range = offset + start..offset + end;
    Some(Segment {
        is_plain: text[range.clone()]
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric()),
        range,
        class: kind,
    })
}

/// Divides a stretch of a script without spaces into the words of its language.
pub fn dictionary_words(stretch: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    let ends = SEGMENTER.segment_str(stretch).skip(1);
    ends.map(move |end| &stretch[std::mem::replace(&mut start, end)..end])
}
