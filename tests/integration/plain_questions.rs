//! Questions in a historian's words: small words, the thesaurus, and words that are not respelled.

use serde_json::{Value, json};

use crate::forgiving::archive_of;
use crate::support::{Archive, Server, assert_has, encoded, project};

const THESAURUS: &str = "corpus/thesaurus/games.toml";

fn with_thesaurus(contents: &[&str]) -> Archive {
    let archive = archive_of(contents);
    archive.write(THESAURUS, std::fs::read(project(THESAURUS)).unwrap());
    archive
}

/// The records of [`archive_of`] that some words find, the best first.
fn found(server: &Server, words: &str) -> Vec<u32> {
    let mut numbers = server.numbers(&encoded(words));
    numbers.retain(|number| *number < 1000);
    numbers
}

fn list(server: &Server, words: &str) -> Value {
    server.api(&format!("evidence?{}", encoded(words)))
}

#[test]
fn small_words_are_set_aside_and_named() {
    let archive = archive_of(&[
        "Two antler dice.",
        "Goose, goose: a game.",
        "A long print that is entitled the Game of the Goose, in colours.",
        "Go, at court.",
        "Temple roof, Seti I.",
        "Temple roof, Seti II.",
        "Dice made of antler.",
    ]);
    let server = archive.serve();
    for (words, expected) in [
        ("dice made of antler", &[7, 1][..]),
        ("Which sources speak of antlers?", &[1, 7]),
        ("WHERE WAS ANTLER USED", &[1, 7]),
        ("\"dice made of antler\"", &[7]),
        ("antler \"of\"", &[7]),
        ("antler NOT of", &[1]),
        ("made antler", &[7]),
        ("was it in colours or at court?", &[4, 3]),
        ("colours or court", &[]),
        ("Game of the Goose", &[3, 2]),
        ("who played the game of the goose?", &[2, 3]),
        ("where was Go played?", &[4]),
        ("the roof of Seti I", &[5]),
        ("where can I find Seti", &[5, 6]),
        ("antler without dice", &[]),
        ("that is", &[3]),
    ] {
        assert_eq!(found(&server, words), expected, "{words}");
    }
    let question = "Which sources speak of antlers?";
    assert_eq!(
        list(&server, question)["set_aside"],
        json!(["Which", "sources", "speak", "of"])
    );
    assert_has(
        &server
            .page(&format!("/evidence?{}", encoded(question)))
            .text(".interpretation"),
        &["Set aside", "Which, sources, speak, of"],
    );
    assert_eq!(
        list(&server, "What is the evidence for games?")["total"],
        server.api("evidence")["total"]
    );
}

#[test]
fn a_related_word_is_marked_lit_and_ranked_below_the_word_itself() {
    let archive = with_thesaurus(&[
        "Wagers, wagers, wagers.",
        "In a long account of the town and its customs, a wager and then gambling are named once.",
        "For sport they played, and never for money.",
        "Money was paid for it.",
        "Gamblnig.",
    ]);
    let server = archive.serve();
    let gambling = list(&server, "gambling");
    let items = gambling["items"].as_array().unwrap().iter();
    let marks: Vec<_> = items
        .map(|item| json!([item["id"], item["approximate"], item["related"]]))
        .collect();
    assert_eq!(marks[0], json!(["DLP.Evidence.2", false, false]));
    assert!(marks[1..3].contains(&json!(["DLP.Evidence.1", true, true])));
    assert!(marks[1..3].contains(&json!(["DLP.Evidence.3", true, true])));
    assert_eq!(marks[3..], [json!(["DLP.Evidence.5", true, false])]);
    assert_eq!(gambling["related_words"], json!(["wager", "for money"]));
    let page = server.page("/evidence?q=gambling&sort=id");
    assert_eq!(
        page.texts("mark"),
        [
            "Wagers", "wagers", "wagers", "gambling", "for", "money", "Gamblnig"
        ]
    );
    assert_eq!(
        page.texts(".approximate"),
        [
            "by a related word",
            "by a related word",
            "under another spelling"
        ]
    );
    assert_has(
        &page.text(".interpretation"),
        &["wager, for money", "model-written"],
    );
    assert_has(
        &archive.run(&["search", "gambling"]),
        &["by a related word"],
    );
    assert_eq!(server.numbers("q=gambling&spelling=exact"), [2]);
    for (words, expected) in [
        ("\"gambling\"", &[2][..]),
        ("wager NOT gambling NOT money", &[1]),
        ("rules:gambling", &[]),
    ] {
        assert_eq!(found(&server, words), expected, "{words}");
    }
}

#[test]
fn a_phrase_of_the_thesaurus_needs_no_quotation_marks() {
    let archive = with_thesaurus(&[
        "Four casting sticks.",
        "A stick, and a casting.",
        "An astragalus.",
    ]);
    let server = archive.serve();
    assert_eq!(found(&server, "four throwing sticks"), [1]);
    assert_eq!(found(&server, "knuckle bones"), [3]);
    assert_eq!(found(&server, "knuckle-bone"), [3]);
}

#[test]
fn a_snippet_shows_the_first_place_that_has_every_word_and_lights_a_phrase_only_whole() {
    let filler = "and so forth ".repeat(40);
    let content = format!(
        "An ebony lid {filler} a box of ebony, ebony box, by a comb {filler} ebony box comb"
    );
    let archive = archive_of(&[&content]);
    let page = archive
        .serve()
        .page(&format!("/evidence?{}", encoded("comb comb \"ebony box\"")));
    assert_eq!(page.texts("mark"), ["ebony", "box", "comb"]);
    assert_has(&page.text(".snippet"), &["a box of ebony"]);
}

#[test]
fn a_mistake_in_a_thesaurus_is_refused_with_its_place() {
    let archive = Archive::new();
    archive.write("corpus/thesaurus/own.toml", "tomb = \"grave\"");
    assert_has(
        &archive.fail(&["search", "tomb"]),
        &["own.toml", "tomb: expected a list"],
    );
}

#[test]
fn a_word_that_the_archive_has_is_respelled_only_as_a_slip_or_a_transliteration() {
    let mut contents = vec![
        "the plates",
        "the places",
        "the planes",
        "the printing",
        "the painting",
        "at Kawthar",
        "at Kauthar",
        "a kind of manqala",
        "a kind of mankala",
        "the frmae",
        "the tournamnet",
        "the tournament",
        "Chaturaji",
        "or caturaji",
        "Wales",
        "the wages",
    ];
    contents.extend(["the frame, painting"; 4]);
    let archive = archive_of(&contents);
    let server = archive.serve();
    for (word, others) in [
        ("plates", &[][..]),
        ("printing", &[]),
        ("kawthar", &["kauthar"]),
        ("chaturaji", &["caturaji"]),
        ("Wales", &[]),
        ("manqala", &["mankala"]),
        ("frame", &["frmae"]),
        ("frmae", &["frame"]),
        ("tournament", &["tournamnet"]),
        ("plabes", &["places", "planes", "plates"]),
    ] {
        assert_eq!(
            list(&server, word)["other_spellings"],
            json!(others),
            "{word}"
        );
    }
}
