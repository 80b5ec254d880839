//! How far a search, and each of its matches, departs from what was typed.

/// How a record matches the words, from the best way to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    Exact,
    /// Only with a word that the thesaurus relates to one of them.
    Related,
    /// Only under another spelling of one of them.
    Respelled,
}

/// The words that a search did without, and those that it added.
#[derive(Default)]
pub struct Interpretation {
    pub set_aside: Vec<String>,
    pub related_words: Vec<String>,
    pub other_spellings: Vec<String>,
}
