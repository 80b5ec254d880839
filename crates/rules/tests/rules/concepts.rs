//! The concepts that are derived from the corpus's rules, and the glossary of the language.

use std::collections::BTreeSet;

use quinal_rules::{CONCEPTS, GLOSSARY};

use super::corpus::{CORPUS, usual};

#[test]
fn concepts_are_read_from_the_rules() {
    let concepts = |slug: &str| -> BTreeSet<_> {
        usual(slug)
            .concepts()
            .iter()
            .map(|concept| concept.name)
            .collect()
    };
    for (slug, has, lacks) in [
        (
            "cab-e-quinal",
            &[
                "shared track",
                "three dice",
                "hitting",
                "blocking",
                "bearing off",
            ][..],
            &["opposed tracks", "special doubles", "pinning"][..],
        ),
        (
            "cab-e-quinal-two-dice",
            &["two dice", "added value"],
            &["three dice"],
        ),
        (
            "backgammon",
            &["opposed tracks", "special doubles", "whole throw"],
            &["shared track", "limit on piles"],
        ),
        ("plakoto", &["pinning"], &["hitting"]),
        ("fevga", &["merging tracks", "points"], &["hitting"]),
        (
            "royal-game-of-ur",
            &[
                "merging tracks",
                "two-sided lots",
                "extra throw",
                "entering",
            ],
            &["tables board"],
        ),
        (
            "tables-rabbatuees",
            &["separate tracks", "unstacking", "chosen value"],
            &["hitting"],
        ),
        (
            "oware",
            &["sowing", "two rows of holes", "majority"],
            &["relay sowing"],
        ),
        (
            "alquerque",
            &["capture by leaping", "stepping", "no chance"],
            &["sliding"],
        ),
        (
            "tablut",
            &["enclosure", "sliding", "unequal forces"],
            &["capture by leaping"],
        ),
        (
            "nine-mens-morris",
            &["rows", "placing", "blockade"],
            &["entering"],
        ),
    ] {
        let found = concepts(slug);
        assert!(
            has.iter().all(|name| found.contains(name))
                && !lacks.iter().any(|name| found.contains(name)),
            "{slug}: {found:?}"
        );
    }
    let all: BTreeSet<_> = CORPUS
        .iter()
        .flat_map(|source| concepts(&source.slug))
        .collect();
    let unseen: Vec<_> = CONCEPTS
        .iter()
        .map(|concept| concept.name)
        .filter(|name| !all.contains(name))
        .collect();
    assert!(unseen.is_empty(), "{unseen:?}");
}

#[test]
fn every_word_of_the_glossary_is_in_the_manual_and_in_use() {
    let manual = include_str!("../../../../docs/statements.md");
    // Every other stretch between backticks is code.
    let code = manual.split('`').skip(1).step_by(2);
    let documented: BTreeSet<_> = code
        .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .collect();
    let is_used = |word: &&str| {
        documented.contains(word)
            && CORPUS
                .iter()
                .any(|source| source.vocabulary().contains(word))
    };
    let words = GLOSSARY
        .iter()
        .flat_map(|(_, entries)| entries.iter().map(|(word, _)| *word));
    assert_eq!(
        words.filter(|word| !is_used(word)).collect::<Vec<_>>(),
        [""; 0]
    );
}
