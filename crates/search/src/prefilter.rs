//! A quick scan for the words that might have one of some terms, so that only those are analysed.
//! It gives false positives, but misses none.

use super::analysis::{CLASSICAL, SPELLING};
use super::segmentation::{Class, class};
use quinal_model::text;

pub struct Prefilter {
    /// The bytes that such a word may begin with.
    initials: [bool; 256],
    /// For each term, as much of it as any of its words surely begins with.
    beginnings: Vec<Vec<u8>>,
}

fn plain(letter: u8) -> u8 {
    match letter.to_ascii_lowercase() {
        b'j' => b'i',
        b'v' => b'u',
        letter => letter,
    }
}

impl Prefilter {
    pub fn of<'a>(terms: impl IntoIterator<Item = &'a String>) -> Self {
        let mut beginnings: Vec<Vec<u8>> = Vec::new();
        let mut initials = [false; 256];
        for term in terms {
            let term = term.trim_start_matches([SPELLING, CLASSICAL]);
            // A stem's last letters may not be its word's, as in `happi` or `index`.
            let sure = term.len().saturating_sub(2).max(2);
            let beginning: Vec<_> = term.bytes().take(sure).map(plain).collect();
            for byte in b'0'..=b'z' {
                initials[usize::from(byte)] |= beginning.first() == Some(&plain(byte));
            }
            text::push_new(&mut beginnings, beginning);
        }
        initials[0xc0..].fill(true);
        Self {
            initials,
            beginnings,
        }
    }

    /// Where the first such word from `start` on begins.
    pub fn find(&self, text: &str, mut start: usize) -> Option<usize> {
        let bytes = text.as_bytes();
        while !self.beginnings.is_empty() {
            let at = start
                + bytes[start..]
                    .iter()
                    .position(|byte| self.initials[usize::from(*byte)])?;
            let follows_letter = at > 0 && bytes[at - 1].is_ascii_alphabetic();
            let is_start = match text[at..].chars().next().map(class) {
                Some(Class::Letter) => !follows_letter,
                other => matches!(other, Some(Class::Digit | Class::Unspaced)),
            };
            let mut beginnings = self.beginnings.iter();
            if is_start && beginnings.any(|beginning| may_begin(&bytes[at..], beginning)) {
                return Some(at);
            }
            start = at + 1;
        }
        None
    }
}

fn may_begin(written: &[u8], beginning: &[u8]) -> bool {
    let shared = written
        .iter()
        .zip(beginning)
        .take_while(|(a, b)| plain(**a) == **b)
        .count();
    match written[shared..] {
        _ if shared == beginning.len() => true,
        // A letter that folds to another.
        [0x80..=0xff, ..] => true,
        // A sign that a term leaves out, as in `B.M.` or `l[udus]`.
        [sign, ..] if sign.is_ascii_punctuation() => shared > 0,
        // `men`, `geese`, `teeth` and `dying` part from their terms early.
        [b'e' | b'E', b'n' | b'N' | b'e' | b'E', ..] | [b'y' | b'Y', b'i' | b'I', ..] => {
            shared == 1
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{CAPITALISED, words};

    #[test]
    fn no_word_is_ruled_out_from_a_term_that_it_has() {
        let text = "Men GEESE teeth dying oxen dice indices leaves knives children Jactus happiness \
                    sensibility Þórr Äpfel Köln Αστράγαλοι 3×10 B.M. 2.8 ox-head l'Egypte d’or 棋 \
                    LVDVS uictor t[ab]ula a⟨l⟩ea l{l}udus lu/dit ꜥnḫ B\u{ad}rett بالنرد ١٢ เกม";
        for run in text.split(' ') {
            let terms = words(run).into_iter().flat_map(|word| word.terms(run));
            for term in terms.filter(|term| !term.starts_with(CAPITALISED)) {
                assert!(Prefilter::of([&term]).find(run, 0).is_some(), "{term}");
            }
        }
        assert_eq!(
            Prefilter::of([&"tomb".to_owned()]).find("a stone table", 0),
            None
        );
    }
}
