//! Searching, filtering, sorting and paging.

use serde_json::json;

use crate::support::{Archive, DUMP, assert_has, encoded};

#[test]
fn words_are_all_required_whatever_their_case_accent_or_number() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    for (words, expected) in [
        ("limestone tombs", &[9001][..]),
        ("KOLNS", &[9001]),
        ("Ko\u{308}ln's", &[9001]),
        ("\"limestone step\"", &[9004]),
        ("\"step limestone\"", &[]),
        ("stone race graffiti", &[9004]),
        ("Sample 1900: 4", &[9001]),
        ("dlp.evidence.9002", &[9002]),
        ("DLP.Games.9101 slab limestone step", &[9004]),
        ("tomb", &[9003, 9001]),
        ("(((\"", &[]),
        ("limestone AND - slab tomb", &[9001]),
    ] {
        assert_eq!(server.numbers(&encoded(words)), expected, "{words}");
    }
    assert_eq!(
        server.ids("search?q=cab e quinal&kind=game"),
        ["DLP.Games.625"]
    );
    assert_eq!(
        server.ids("games?q=pebbles"),
        ["DLP.Games.9103", "DLP.Games.9101"]
    );
}

#[test]
fn a_snippet_marks_the_words_and_escapes_the_rest() {
    let archive = Archive::with_dump();
    let snippet = &archive.serve().api("evidence?q=slabs tomb limestone")["items"][0]["snippet"];
    assert_eq!(snippet["field"], "content");
    let html = snippet["html"].as_str().unwrap();
    assert_has(
        html,
        &[
            "<mark>limestone</mark> <mark>slab</mark>",
            "<mark>tomb</mark>",
        ],
    );
    assert!(
        !html
            .replace("<mark>", "")
            .replace("</mark>", "")
            .contains('<'),
        "{html}"
    );
}

#[test]
fn filters_narrow_and_facets_count() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    for (query, expected) in [
        ("game=DLP.Games.9101&q=", &[9001, 9004][..]),
        ("game=9102&game=9103", &[9002, 9003]),
        ("type=artifact&ages=Adult", &[9001]),
        ("source=DLP.Sources.9301", &[9001, 9002]),
        ("ruleset=DLP.GameRulesets.9201", &[9001]),
        ("playable=true", &[1464, 1470, 1471]),
        ("dated=false", &[9004]),
        ("type=Historical text", &[]),
    ] {
        assert_eq!(server.numbers(query), expected, "{query}");
    }
    let list = server.api("evidence?type=Artifact&per_page=1");
    assert_eq!((&list["total"], &list["undated"]), (&json!(3), &json!(1)));
    assert_eq!(
        list["facets"]["game"][0],
        json!({"value": "DLP.Games.9101", "label": "Slabs", "count": 2})
    );
}

#[test]
fn every_order_pages_through_each_record_once() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    for (sort, expected) in [
        ("id", [1464, 1470, 1471, 9001, 9002, 9003, 9004]),
        ("date", [9001, 9003, 1464, 1470, 1471, 9002, 9004]),
        ("-date", [9002, 1464, 1470, 1471, 9003, 9001, 9004]),
        ("name", [1470, 1471, 1464, 9003, 9002, 9001, 9004]),
    ] {
        assert_eq!(
            server.numbers(&format!("sort={sort}&per_page=2")),
            expected,
            "{sort}"
        );
    }
    let beyond = server.api("evidence?page=2000&per_page=100");
    assert_eq!(
        (&beyond["items"], &beyond["next"], &beyond["total"]),
        (&json!([]), &json!(null), &json!(7))
    );
}

#[test]
fn renaming_a_game_renames_it_for_its_evidence() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    assert_has(
        &archive.import("renamed.sql", DUMP.replace("'Slabs'", "'Flagstones'")),
        &["evidence: 0 new, 0 changed"],
    );
    assert_eq!(server.numbers("q=flagstones&sort=id"), [9001, 9004]);
}

#[test]
fn a_value_that_can_never_match_is_refused_with_the_real_ones() {
    let archive = Archive::with_dump();
    archive.import("own.csv", "game,genders,content\nSlabs,Mixed,A lid\n");
    let server = archive.serve();
    for (query, real) in [
        ("evidence?genders=Woman", "All, Female, Male, Mixed, Other"),
        ("evidence?genders=Male&genders=Woman", "Female"),
        ("evidence?uncertainty=none", "Game not named"),
        ("evidence?type=Rumour", "Artifact"),
        ("evidence?named_area=Atlantis", "Farland, Testland"),
        ("evidence?game=DLP.Games.77777", "/games"),
        ("evidence?within=91,0,92,1", "south"),
        ("games?category=Luck", "Race"),
        ("games?concept=luck", "two dice"),
        ("rulesets?type=Artifact", "Described"),
        ("games?sort=date", "relevance, id or name"),
        ("sources?sort=-date", "relevance, id or name"),
    ] {
        for root in ["/api/v1", ""] {
            assert_has(
                &server.get(&format!("{root}/{query}")).expect(400).body,
                &[real],
            );
        }
    }
    for (query, total) in [
        ("genders=mixed", 1),
        ("genders=Other", 0),
        ("game=9103&ages=Child", 0),
    ] {
        assert_eq!(
            server.api(&format!("evidence?{query}"))["total"],
            total,
            "{query}"
        );
    }
}

#[test]
fn filters_have_a_limit_below_which_a_page_is_small() {
    let archive = Archive::new();
    let rows: String = (0..101)
        .map(|n| format!("Game {n},A find,{}\n", 1000 + n))
        .collect();
    archive.import("finds.csv", format!("game,content,date\n{rows}"));
    let server = archive.serve();
    let games = server.ids("games?q=name:game&spelling=exact");
    let query = |games: &[String]| format!("/evidence?game={}", games.join("&game="));
    assert!(server.get(&query(&games[..100])).expect(200).bytes.len() < 1 << 20);
    assert_has(
        &server.get(&query(&games)).expect(400).body,
        &["100 values"],
    );
    server.get(&query(&vec![games[0].clone(); 200])).expect(200);
    let areas = format!("/evidence?{}", "area=Testland&".repeat(101));
    assert_has(&server.get(&areas).expect(400).body, &["100 values"]);
}

#[test]
fn names_sort_as_a_reader_expects() {
    let names = [
        "9 Holes",
        "20 Squares",
        "Al-Qirq",
        "ʻAla",
        "Alea",
        "Échecs",
        "Edris",
        "Ħal",
        "Hus",
        "ǁHusa",
        "Łaska",
        "Ludii 2",
        "ludii 10",
        "Øre",
        "Þraut",
        "Zamma",
    ];
    let archive = Archive::new();
    let rows: String = names
        .iter()
        .rev()
        .map(|name| format!("{name},A find\n"))
        .collect();
    archive.import("finds.csv", format!("game,content\n{rows}"));
    let games = archive.serve().all("games?per_page=3");
    let sorted = games.iter().map(|game| game["name"].as_str().unwrap());
    assert_eq!(
        Vec::from_iter(sorted.filter(|name| names.contains(name))),
        names
    );
}

#[test]
fn ids_that_begin_alike_keep_their_order_when_one_is_changed() {
    let archive = Archive::new();
    let row = |n: u32, content: &str| format!("Quinal.Evidence.abcdef{n:06},Slabs,{content}\n");
    let rows: String = (0..9).map(|n| row(n, "A find")).collect();
    archive.import("finds.csv", format!("id,game,content\n{rows}"));
    let server = archive.serve();
    let page = |number| {
        server.api(&format!(
            "evidence?has=curation&sort=name&per_page=5&page={number}"
        ))["items"]
            .take()
    };
    let first = page(1);
    archive.import("finds.csv", format!("id,game,content\n{}", row(0, "A lid")));
    let second = page(2);
    let both = [first, second]
        .map(|items| items.as_array().unwrap().clone())
        .concat();
    let ids: Vec<_> = both
        .iter()
        .map(|item| item["id"].as_str().unwrap())
        .collect();
    assert!(ids.len() == 9 && ids.is_sorted_by(|a, b| a < b), "{ids:?}");
}
