//! What the forms of one word have in common, in English, Latin and Arabic. These take and give
//! words that have been folded.

use rust_stemmers::{Algorithm, Stemmer};

/// The singular and plural endings of Latin, Greek and Italian nouns.
const CLASSICAL_ENDINGS: [&str; 8] = ["us", "um", "ae", "os", "oi", "i", "o", "a"];
const SHORTEST_CLASSICAL_STEM: usize = 4;
/// The English plural endings that the stemmer does not know, with their singulars.
const IRREGULAR_ENDINGS: [(&str, &str); 9] = [
    ("dices", "dex"),
    ("lves", "lf"),
    ("ives", "ife"),
    ("eaves", "eaf"),
    ("ldren", "ld"),
    ("eese", "oose"),
    ("eeth", "ooth"),
    ("xen", "x"),
    ("dice", "die"),
];
/// The consonants that the l of the Arabic article turns into, as in `ash-shatranj`.
const SUN_LETTERS: [&str; 9] = ["t", "th", "d", "dh", "r", "z", "s", "sh", "n"];

pub fn stem(spelling: &str) -> String {
    if spelling.len() < 3 || !spelling.as_bytes()[0].is_ascii_alphabetic() {
        return spelling.to_owned();
    }
    let mut stem = Stemmer::create(Algorithm::English)
        .stem(spelling)
        .into_owned();
    if stem.ends_with("men") {
        stem.replace_range(stem.len() - 2.., "an");
    }
    stem
}

pub fn classical_stem(spelling: &str) -> Option<&str> {
    if spelling.len() <= SHORTEST_CLASSICAL_STEM {
        return None;
    }
    let mut endings = CLASSICAL_ENDINGS.iter();
    let stem = endings.find_map(|ending| spelling.strip_suffix(ending))?;
    (stem.len() >= SHORTEST_CLASSICAL_STEM).then_some(stem)
}

pub fn irregular_singular(spelling: &str) -> Option<String> {
    // Every word is tried, and its last letters rule most out.
    if !matches!(
        spelling.as_bytes(),
        [.., b'e', b's' | b'n'] | [.., b'c' | b's', b'e'] | [.., b'h']
    ) {
        return None;
    }
    IRREGULAR_ENDINGS.iter().find_map(|(plural, singular)| {
        Some(format!("{}{singular}", spelling.strip_suffix(plural)?))
    })
}

/// The word with u for v and i for j, which Latin does not tell apart. `None` if it has neither,
/// or might then pass for another word: `vs` for us, `LVI` for lui, `djed` for died, `valve` for
/// value, or `leaving` for l'eau.
pub fn latin_spelling(spelling: &str) -> Option<String> {
    let has_v = spelling.len() >= 3 && spelling.contains('v');
    let has_j = spelling.contains('j') && (spelling.len() >= 5 || spelling == "ejus");
    if !has_v && !has_j {
        return None;
    }
    let is_numeral = spelling
        .trim_start_matches(['c', 'l', 'x'])
        .trim_matches('i')
        == "v";
    let is_english =
        spelling.ends_with("ing") || spelling.ends_with("ed") || spelling.starts_with("valve");
    (!is_numeral && !is_english).then(|| spelling.replace('v', "u").replace('j', "i"))
}

/// An Arabic word without its article, and any conjunction or preposition before that.
pub fn without_article(spelling: &str) -> Option<&str> {
    let word = spelling.strip_prefix(['و', 'ف']).unwrap_or(spelling);
    let noun = match word.strip_prefix("لل") {
        Some(noun) => noun,
        None => word
            .strip_prefix(['ب', 'ك'])
            .unwrap_or(word)
            .strip_prefix("ال")?,
    };
    (noun.chars().count() >= 2).then_some(noun)
}

/// What an Arabic word is if its first letter is a conjunction or a preposition. Many words merely
/// begin with those letters, so a short remainder is not trusted.
pub fn without_particle(spelling: &str) -> Option<&str> {
    let rest = spelling.strip_prefix(['و', 'ب', 'ل', 'ك'])?;
    // After the preposition, an l stands both for the article and for the noun's own first letter.
    let is_likely = spelling.starts_with('و') || spelling.starts_with("لل");
    (rest.chars().count() >= if is_likely { 3 } else { 4 }).then_some(rest)
}

/// Whether what stands before a hyphen is the Arabic article of what follows it.
pub fn is_romanised_article(before: &str, noun: &str) -> bool {
    let is_assimilated = before
        .strip_prefix(['a', 'e'])
        .is_some_and(|sound| SUN_LETTERS.contains(&sound) && noun.starts_with(sound));
    is_assimilated || matches!(before, "al" | "el" | "ul" | "bil" | "wal" | "lil")
}
