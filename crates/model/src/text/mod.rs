//! Tidying and comparing text.

mod folding;

use std::borrow::Cow;

use icu_normalizer::ComposingNormalizerBorrowed;
use sha2::{Digest, Sha256};

pub use folding::{fold, is_apostrophe, is_like_apostrophe, search_key};

const NFC: ComposingNormalizerBorrowed = ComposingNormalizerBorrowed::new_nfc();

/// The same words with Unix line ends, composed accents and no white space at either end.
/// `None` if there are none.
pub fn clean(text: &str) -> Option<String> {
    let text = unix_lines(text.trim());
    if text.is_empty() {
        None
    } else if text.is_ascii() {
        Some(text)
    } else {
        Some(NFC.normalize(&text).into_owned())
    }
}

pub fn unix_lines(text: &str) -> String {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

/// The text with U+FFFD for each character that HTML or XML cannot hold, even escaped.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_forbidden = |character: char| match character {
        '\t' | '\n' | '\r' => false,
        '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    };
    if text.contains(is_forbidden) {
        return text.replace(is_forbidden, "\u{fffd}").into();
    }
    text.into()
}

/// False only if [`printable`] would leave this UTF-8 as it is. Every page is tested, so the loops
/// have no branches, which lets the compiler test many bytes at once.
pub fn may_be_unprintable(bytes: &[u8]) -> bool {
    let has_ascii_control = bytes.iter().fold(false, |found, &byte| {
        found | (byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r') | (byte == 0x7f)
    });
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    pairs.fold(has_ascii_control, |found, (&first, &second)| {
        found | (first == 0xc2) & (second < 0xa0) | (first == 0xbf) & (second >= 0xbe)
    })
}

/// The values inside some JSON, counted by the sign that ends each.
pub fn count_json_values(json: &[u8]) -> usize {
    let (mut bytes, mut is_in_string, mut count) = (json.iter(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            b',' | b']' | b'}' if !is_in_string => count += 1,
            _ => {}
        }
    }
    count
}

/// Compiles a regular expression that is part of the program, and so cannot be invalid.
pub fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("a valid pattern")
}

pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        line.push_str(if line.is_empty() { "" } else { " " });
        line.push_str(word);
    }
    line
}

/// A key that is equal for two spellings that differ only in case, spacing or the shape of an apostrophe.
/// Ids are made from it, so its results must never change.
pub fn name_key(name: &str) -> String {
    let straight = |character| {
        if is_apostrophe(character) {
            '\''
        } else {
            character
        }
    };
    if name.is_ascii() {
        return one_line(name).to_ascii_lowercase().replace('`', "'");
    }
    let lower = one_line(name).to_lowercase();
    NFC.normalize(&lower).chars().map(straight).collect()
}

/// A key that puts names in the order that a reader expects: without regard to case, accents or
/// punctuation, and with numbers by their size.
pub fn sort_key(name: &str) -> String {
    let spaced = |character: char| {
        if character.is_alphanumeric() {
            character
        } else {
            ' '
        }
    };
    let letters: Vec<_> = search_key(name).chars().map(spaced).collect();
    let mut key = String::new();
    for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits: String = run.iter().skip_while(|digit| **digit == '0').collect();
            key.push_str(&format!("{}{digits}", digits.len().min(9)));
        } else {
            key.extend(run);
        }
    }
    one_line(&key)
}

/// The items of a list, each on one line and each once.
pub fn list(text: &str, separator: char) -> Vec<String> {
    let mut items = Vec::new();
    for item in text.split(separator).filter_map(clean) {
        push_new(&mut items, one_line(&item));
    }
    items
}

pub fn push_new<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let mut capitalised = String::with_capacity(text.len());
    capitalised.extend(characters.next().into_iter().flat_map(char::to_uppercase));
    capitalised + characters.as_str()
}

/// At most `limit` characters on one line, cut after a word where there is one.
pub fn abridged(text: &str, limit: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(limit) else {
        return one_line(text);
    };
    let end = text[..end].rfind(char::is_whitespace).unwrap_or(end);
    format!("{}…", one_line(&text[..end]))
}

/// SHA-256, in hexadecimal.
pub fn digest(bytes: &[u8]) -> String {
    hexadecimal(&Sha256::digest(bytes))
}

fn hexadecimal(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 0xf]);
    digits
        .filter_map(|digit| char::from_digit(digit.into(), 16))
        .collect()
}

/// Passes bytes on to a writer, and takes their [`digest`].
pub struct Digesting<W> {
    writer: W,
    hasher: Sha256,
    pub bytes: usize,
}

impl<W> Digesting<W> {
    pub fn new(writer: W) -> Self {
        Self {
            writer,
            hasher: Sha256::new(),
            bytes: 0,
        }
    }

    pub fn finish(self) -> String {
        hexadecimal(&self.hasher.finalize())
    }
}

impl<W: std::io::Write> std::io::Write for Digesting<W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let written = self.writer.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        self.bytes += written;
        Ok(written)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.writer.flush()
    }
}

pub fn is_digest(text: &str) -> bool {
    text.len() == 64
        && text
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// Whether it is an HTTP or HTTPS address, to which a page may link.
pub fn is_web_address(text: &str) -> bool {
    (text.starts_with("http://") || text.starts_with("https://"))
        && !text.contains(char::is_control)
}

pub fn web_address(typed: &str) -> Result<String, String> {
    if is_web_address(typed) {
        return Ok(typed.to_owned());
    }
    Err(format!(
        "“{}” is not an address that begins http:// or https://",
        abridged(typed, 60)
    ))
}
