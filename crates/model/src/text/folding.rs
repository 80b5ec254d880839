//! Keys under which the ways of writing a word are equal. ICU4X decomposes and classifies the
//! characters. Only letters that Unicode does not relate to any other are listed here.

use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_properties::props::{EnumeratedProperty, GeneralCategory, GeneralCategoryGroup, Script};

const NFKD: DecomposingNormalizerBorrowed = DecomposingNormalizerBorrowed::new_nfkd();

pub fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '’' | '‘' | 'ʼ' | 'ʿ' | 'ʾ' | '`')
}

/// An apostrophe or a sign that is written like one, such as the ʻokina, Egyptian aleph and ayin,
/// and Hebrew geresh. People leave these out when they type.
pub fn is_like_apostrophe(character: char) -> bool {
    is_apostrophe(character)
        || matches!(
            character,
            '´' | '‛' | '′' | '΄' | '᾽' | '᾿' | '῾' | '׳' | '״'
                | 'ʹ'..='ˑ' | 'ˤ' | 'Ꜣ'..='ꜥ' | 'Ȝ' | 'ȝ' | 'Ꞌ' | 'ꞌ' | 'ʔ' | 'ʕ'
        )
}

/// Lower case, without marks or apostrophes, and with Latin letters such as þ spelled out.
/// Imported names are joined by this, so its results must never change.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return fold_ascii(text);
    }
    let mut folded = String::with_capacity(text.len());
    for character in NFKD.normalize(text).chars().flat_map(char::to_lowercase) {
        if let Some(letters) = spelled_out(character) {
            folded.push_str(letters);
        } else if !is_mark(character) && !is_apostrophe(character) {
            folded.push(character);
        }
    }
    folded
}

/// A word as search compares it. Unlike [`fold`], this keeps the marks that tell words apart,
/// drops invisible characters, and knows more letters.
pub fn search_key(text: &str) -> String {
    if text.is_ascii() {
        return fold_ascii(text);
    }
    // These go first, since some decompose to a space and an accent.
    let text = text.replace(is_like_apostrophe, "");
    let mut key = String::with_capacity(text.len());
    for character in NFKD.normalize(&text).chars().flat_map(char::to_lowercase) {
        if character.is_ascii() {
            key.push(character);
        } else if let Some(letters) = spelled_out(character) {
            key.push_str(letters);
        } else {
            key.extend(plain_character(character));
        }
    }
    key
}

fn fold_ascii(text: &str) -> String {
    let mut folded = text.to_ascii_lowercase();
    if folded.contains('\'') || folded.contains('`') {
        folded.retain(|character| !is_apostrophe(character));
    }
    folded
}

fn is_mark(character: char) -> bool {
    !character.is_ascii()
        && GeneralCategoryGroup::Mark.contains(GeneralCategory::for_char(character))
}

fn spelled_out(letter: char) -> Option<&'static str> {
    Some(match letter {
        'þ' => "th",
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ð' | 'đ' => "d",
        'ø' => "o",
        'ł' => "l",
        'ı' => "i",
        'ς' => "σ",
        _ => return None,
    })
}

/// What search takes a decomposed, lower-case character for. `None` if it is ignored.
fn plain_character(character: char) -> Option<char> {
    match GeneralCategory::for_char(character) {
        GeneralCategory::Format => None,
        GeneralCategory::DecimalNumber => ascii_digit(character),
        category if GeneralCategoryGroup::Mark.contains(category) => {
            (!is_optional_mark(character)).then_some(character)
        }
        // Arabic's stretching stroke, the dot of ŀ, and the clicks that some names begin with.
        _ if matches!(character, 'ـ' | '·' | 'ǀ'..='ǃ') || is_like_apostrophe(character) => {
            None
        }
        _ => Some(usual_letter(character)),
    }
}

/// Accents, and the vowel points of scripts that are mostly written without them. The vowel signs
/// of Indic scripts and Thai, and the voicing of kana, make another word.
fn is_optional_mark(mark: char) -> bool {
    match Script::for_char(mark) {
        Script::Inherited => !matches!(mark, '\u{3099}' | '\u{309a}'),
        Script::Arabic | Script::Hebrew | Script::Syriac | Script::Cyrillic | Script::Coptic => {
            true
        }
        _ => false,
    }
}

/// Unicode keeps each script's digits in order from 0 to 9.
fn ascii_digit(digit: char) -> Option<char> {
    let is_digit =
        |other: &char| GeneralCategory::for_char(*other) == GeneralCategory::DecimalNumber;
    let before = ('\0'..digit).rev().take_while(is_digit).count();
    char::from_digit(before as u32 % 10, 10)
}

fn usual_letter(letter: char) -> char {
    match letter {
        'ɑ' => 'a',
        'ɓ' | 'ƀ' => 'b',
        'ɗ' | 'ɖ' => 'd',
        'ə' | 'ǝ' | 'ɛ' => 'e',
        'ƒ' => 'f',
        'ǥ' | 'ɠ' | 'ɡ' | 'ɣ' => 'g',
        'ħ' | 'ɦ' => 'h',
        'ɨ' | 'ɩ' | 'ɪ' | 'ꞽ' => 'i',
        'ȷ' => 'j',
        'ƙ' => 'k',
        'ƚ' | 'ɫ' | 'ɬ' => 'l',
        'ŋ' | 'ɲ' => 'n',
        'ɔ' | 'ɵ' => 'o',
        'ŧ' | 'ƭ' | 'ʈ' => 't',
        'ʉ' | 'ʊ' => 'u',
        'ʋ' => 'v',
        'ƿ' => 'w',
        'ƴ' => 'y',
        'ƶ' => 'z',
        // The forms that Arabic, Persian and Urdu writers use for one another.
        'ٱ' => 'ا',
        'ى' | 'ی' | 'ے' => 'ي',
        'ک' | 'ڪ' => 'ك',
        'ة' | 'ۃ' | 'ە' | 'ہ' | 'ھ' => 'ه',
        // Hebrew's final letters.
        'ך' => 'כ',
        'ם' => 'מ',
        'ן' => 'נ',
        'ף' => 'פ',
        'ץ' => 'צ',
        _ => letter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_that_joins_imports_is_the_first_releases() {
        for (name, key) in [
            ("Þórr’s Straße", "thorrs strasse"),
            ("Nine Men's `Morris", "nine mens morris"),
            ("Ħal Kōnaneʻ", "ħal konaneʻ"),
            ("ΠΕΣΣΌΣ ﬁ", "πεσσοσ fi"),
            ("खेल すごろく", "खल すころく"),
            ("Brett\u{ad}spiel", "brett\u{ad}spiel"),
        ] {
            assert_eq!(fold(name), key);
        }
    }
}
