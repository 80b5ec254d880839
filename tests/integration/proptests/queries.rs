//! Seeded property tests of which records a query finds, against a plain reading of the manual.

use std::sync::LazyLock;

use proptest::prelude::*;

use super::seeded;
use quinal_model::{Id, Kind};
use quinal_search::{Checkpoint, Closeness, Document, Index, Query, Searcher, Text};

/// No two share a stem or are spelled alike, and no record has the last.
const WORDS: [&str; 6] = ["tomb", "senet", "board", "lid", "ivory", "papyrus"];
/// The name and the content of each record, numbered from 1.
const RECORDS: [(&str, &str); 8] = [
    ("senet", "tomb"),
    ("senet", "ivory board tomb"),
    ("board", "senet board lid"),
    ("ivory board", "lid"),
    ("lid", "board ivory"),
    ("tomb", "tomb lid senet"),
    ("ivory", "senet tomb board ivory lid"),
    ("mehen", "棋 3 x 10"),
];
const ANY_TEXT: &str = "(OR|NOT|AND|game:|rules:|DLP.Evidence.|[0-9]{1,12}|tomb|senet|senat|of|which|al-|ال|เก|\u{200c}|[\\[\\]{}]|[-\"“”'’():*~. ]|棋|e\u{301}|\\PC){0,12}";

static SEARCHER: LazyLock<Searcher> = LazyLock::new(|| {
    let index = Index::in_memory();
    let writer = index.writer(RECORDS.len()).unwrap();
    for (number, (name, content)) in (1..).zip(RECORDS) {
        let mut document = Document::new(Id::dlp(Kind::Evidence, number));
        document.add(Text::Names, [&name.to_owned()]);
        document.add(Text::Content, [&content.to_owned()]);
        writer.replace(&document.id, Some(&document)).unwrap();
    }
    let checkpoint = Checkpoint {
        database: String::new(),
        change: 1,
    };
    writer.commit(&checkpoint).unwrap();
    index.searcher().unwrap()
});

#[derive(Clone, Debug)]
enum Term {
    Record(u32),
    /// A word or a phrase, after a field's prefix or none.
    Words(&'static str, Vec<&'static str>),
}

/// Terms joined by `OR`, perhaps after `NOT`.
#[derive(Clone, Debug)]
struct Condition {
    is_negated: bool,
    terms: Vec<Term>,
}

impl Term {
    fn typed(&self) -> String {
        match self {
            Self::Record(number) => Id::dlp(Kind::Evidence, *number).to_string(),
            Self::Words(prefix, words) if words.len() == 1 => format!("{prefix}{}", words[0]),
            Self::Words(prefix, words) => format!("{prefix}\"{}\"", words.join(" ")),
        }
    }

    fn holds_for(&self, number: u32) -> bool {
        let (prefix, words) = match self {
            Self::Record(wanted) => return *wanted == number,
            Self::Words(prefix, words) => (*prefix, words),
        };
        let has_words =
            |text: &str| format!(" {text} ").contains(&format!(" {} ", words.join(" ")));
        let (name, content) = RECORDS[number as usize - 1];
        match prefix {
            "name:" => has_words(name),
            "content:" => has_words(content),
            _ => has_words(name) || has_words(content),
        }
    }
}

impl Condition {
    fn typed(&self) -> String {
        let terms: Vec<_> = self.terms.iter().map(Term::typed).collect();
        let not = if self.is_negated { "NOT " } else { "" };
        format!("{not}{}", terms.join(" OR "))
    }

    fn holds_for(&self, number: u32) -> bool {
        self.terms.iter().any(|term| term.holds_for(number)) != self.is_negated
    }
}

fn condition() -> impl Strategy<Value = Condition> {
    let prefix = prop::sample::select(&["", "", "name:", "content:"][..]);
    let words = prop::collection::vec(prop::sample::select(&WORDS[..]), 1..3);
    let term = prop_oneof![
        1 => (1..10_u32).prop_map(Term::Record),
        6 => (prefix, words).prop_map(|(prefix, words)| Term::Words(prefix, words)),
    ];
    (prop::bool::weighted(0.3), prop::collection::vec(term, 1..4))
        .prop_map(|(is_negated, terms)| Condition { is_negated, terms })
}

/// The numbers of the records that are found, each with whether it is under another spelling.
fn found(words: &str, exact_spelling: bool) -> Vec<(u32, bool)> {
    let query = Query {
        words: words.to_owned(),
        exact_spelling,
        filters: vec![("kind", vec!["evidence".to_owned()])],
        ..Query::default()
    };
    let page = SEARCHER.search(&query, &[]).unwrap().page(0, 100).unwrap();
    let mut found: Vec<_> = page
        .iter()
        .map(|(id, closeness)| (id.dlp_number().unwrap(), *closeness != Closeness::Exact))
        .collect();
    found.sort();
    found
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_query_finds_the_records_that_meet_all_its_conditions(conditions in prop::collection::vec(condition(), 1..4)) {
        let typed: Vec<_> = conditions.iter().map(Condition::typed).collect();
        let meets_all = |number: &u32| conditions.iter().all(|one| one.holds_for(*number));
        let numbers = (1..=RECORDS.len() as u32).filter(meets_all);
        let expected: Vec<_> = numbers.map(|number| (number, false)).collect();
        prop_assert_eq!(found(&typed.join(" "), false), expected, "{}", typed.join(" "));
    }

    #[test]
    fn any_text_is_searched_for_and_other_spellings_only_add_marked_results(words in ANY_TEXT) {
        let mut unmarked = found(&words, false);
        unmarked.retain(|(_, is_approximate)| !is_approximate);
        prop_assert_eq!(unmarked, found(&words, true));
    }
}
