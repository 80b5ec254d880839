//! Rough stems of English words, by which two wordings of one rule are recognised.

use std::collections::BTreeSet;

use quinal_model::text;

const STEM_LETTERS: usize = 5;
/// Words that any rule may have.
const COMMON: &str = "a after again all also an and another any are as at be been before both but by \
    can cannot do does each either for from game has have he her here his if in into is it its just \
    may more must no not of on once one only or other own play played player players rule rules s \
    same she side sides so some such than that the their them then there these they this those to \
    until was were what when where which while who whose will with would";
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen";

pub fn stems(prose: &str) -> BTreeSet<String> {
    let words = prose.split(|letter: char| !letter.is_alphanumeric());
    words.filter_map(|word| stem(&text::fold(word))).collect()
}

fn stem(word: &str) -> Option<String> {
    let spelled = word
        .parse()
        .ok()
        .and_then(|nth| NUMBERS.split(' ').nth(nth));
    let word = spelled.unwrap_or(word);
    if word.is_empty() || COMMON.split(' ').any(|common| common == word) {
        return None;
    }
    // Cutting these short would make fourteen and fourth the same.
    if NUMBERS.split(' ').any(|number| number == word) {
        return Some(word.to_owned());
    }
    let mut endings = ["ing", "ed", "es", "s", "e", "n"].into_iter();
    let root = endings.find_map(|ending| word.strip_suffix(ending).filter(|root| root.len() > 2));
    Some(root.unwrap_or(word).chars().take(STEM_LETTERS).collect())
}
