//! Search that forgives how a word is written, and the rest of the query language.

use serde_json::json;

use crate::support::printing::{Layout, page, record};
use crate::support::{Archive, assert_has, encoded};

/// Each is the content of one record, numbered from 1.
pub fn archive_of(contents: &[&str]) -> Archive {
    let records: Vec<_> = (1..)
        .zip(contents)
        .map(|(number, content)| record(number, &[("Type", "Artifact"), ("Content", content)]))
        .collect();
    let archive = Archive::with_dump();
    archive.import(
        "page.txt",
        page(Layout::FieldToALine, "Evidence for Slabs", &records),
    );
    archive
}

#[test]
fn a_word_is_found_exactly_however_either_side_writes_it() {
    let pairs = [
        ("Müller", "Mueller"),
        ("Götz", "Gotz"),
        ("Þórr", "Thorr"),
        ("Straße", "strasse"),
        ("Cæsar", "Caesar"),
        ("πεσσός", "ΠΕΣΣΟΣ"),
        ("고누", "\u{1100}\u{1169}\u{1102}\u{116e}"),
        ("Qal’at", "Qalat"),
        ("Iuppiter", "Juppiter"),
        ("calculi", "calculus"),
        ("stelae", "stela"),
        ("oarsmen", "oarsman"),
        ("wolves", "wolf"),
        ("geese", "goose"),
        ("codices", "codex"),
        ("Q.Z. 77", "QZ 77"),
        ("7x9", "7 × 9"),
        ("XY40123", "XY 40123"),
        ("55.123", "55123"),
        ("Amen-Ra", "Amenra"),
    ];
    let contents: Vec<_> = pairs
        .iter()
        .flat_map(|(a, b)| [*a, *b])
        .chain(["Sant’Egidio", "古代六博棋局"])
        .collect();
    let archive = archive_of(&contents);
    let server = archive.serve();
    let exactly = |words| {
        server.numbers(&format!(
            "{}&spelling=exact&sort=id&game=9101",
            encoded(words)
        ))
    };
    for (first, (a, b)) in (1..).step_by(2).zip(pairs) {
        assert_eq!(
            [exactly(a), exactly(b)],
            [[first, first + 1]; 2],
            "{a} and {b}"
        );
    }
    assert_eq!(exactly("Egidio"), [contents.len() as u32 - 1]);
    assert_eq!(
        (exactly("六博"), exactly("博六")),
        (vec![contents.len() as u32], vec![])
    );
}

#[test]
fn a_misspelling_on_either_side_is_found_marked_and_ranked_last() {
    let archive = archive_of(&[
        "Wintrebottom Wintrebottom Wintrebottom",
        "A long account of the many things that Winterbottom dug up.",
    ]);
    let server = archive.serve();
    let list = server.api("evidence?q=Winterbottom");
    let marks: Vec<_> = list["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|item| (item["id"].clone(), item["approximate"].clone()))
        .collect();
    assert_eq!(
        marks,
        [
            (json!("DLP.Evidence.2"), json!(false)),
            (json!("DLP.Evidence.1"), json!(true))
        ]
    );
    assert_eq!(list["other_spellings"], json!(["wintrebottom"]));
    assert_has(
        list["items"][1]["snippet"]["html"].as_str().unwrap(),
        &["<mark>Wintrebottom</mark>"],
    );
    assert_eq!(
        server
            .page("/evidence?q=Winterbottom&sort=name")
            .texts(".approximate")
            .len(),
        1
    );
    for (query, expected) in [
        ("q=Vinterbottom", [2]),
        ("q=Winterbottom&spelling=exact", [2]),
        ("q=%22Winterbottom%22", [2]),
        ("q=limestoen step", [9004]),
    ] {
        assert_eq!(server.numbers(query), expected, "{query}");
    }
}

#[test]
fn operators_and_prefixes_work_and_anything_else_is_words() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    for (words, expected) in [
        ("wooden OR graffiti", &[9003, 9004][..]),
        ("limestone NOT tomb", &[9004]),
        ("type:artifact NOT \"second tomb\" NOT step", &[9001]),
        ("rules:square", &[9001]),
        ("content:square", &[]),
        ("game:\"stone race\"", &[9001, 9004]),
        ("source:nowhere", &[9001, 9002]),
        ("area:testland", &[9002, 9003]),
        ("limestone:step", &[9004]),
        ("limestone -step", &[9004]),
        ("wooden or graffiti", &[]),
        ("OR NOT", &[]),
        ("9002", &[9002]),
    ] {
        assert_eq!(
            server.numbers(&format!("{}&sort=id", encoded(words))),
            expected,
            "{words}"
        );
    }
    for strange in [
        "(".repeat(1000),
        "\"".repeat(999),
        "NOT ".repeat(400),
        "a OR ".repeat(399),
        "game: \0 ×\u{301} ʼ".to_owned(),
    ] {
        server.api(&format!("evidence?{}", encoded(&strange)));
    }
}

#[test]
fn names_are_suggested_and_a_shared_one_leads_to_its_games() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let suggested = |typed: &str| {
        server
            .all(&format!("suggestions?q={typed}"))
            .iter()
            .map(|one| one["name"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        suggested("RAB"),
        ["Tables Rabbatuées", "Tables Rabbatuees", "Dames Rabattuées"]
    );
    assert_eq!(suggested("sto"), ["Stone Race"]);
    assert_eq!(
        server.ids("names/seeds"),
        ["DLP.Games.9103", "DLP.Games.9102"]
    );
    let link = server
        .page("/search?q=Seeds")
        .attributes(".notice a", "href")
        .remove(0);
    assert_eq!(
        server.page(&link).texts("a.hit"),
        ["Pebbles", "Seeds (North)"]
    );
}

#[test]
fn facets_say_how_many_records_carry_a_tag_at_all() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    assert_eq!(
        server.api("evidence?type=Artifact")["tagged"],
        json!({"board_description": 0, "shape": 0, "category": 0, "concept": 0, "continent": 0, "country": 0, "ages": 1, "genders": 0, "social_statuses": 0, "spaces": 0, "uncertainty": 0})
    );
    assert_has(
        &server.page("/evidence?type=Artifact").text(".facets"),
        &["Age on 1 of 3"],
    );
    assert_eq!(server.numbers("has=warning"), [1471, 9002, 9003]);
}

#[test]
fn a_slip_in_the_first_letter_is_found_past_a_more_distant_word() {
    let archive = archive_of(&["Karnak", "Carnie"]);
    assert_eq!(archive.serve().numbers("q=Carnak"), [1]);
}
