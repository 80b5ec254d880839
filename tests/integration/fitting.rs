//! Playing on the board that a record describes.

use serde_json::{Value, json};

use crate::support::{Archive, Curator, Server, assert_fields, assert_has};

fn link(server: &Server, id: &str, slug: &str) -> Value {
    let record = server.api(&format!("evidence/{id}"));
    let mut links = record["reconstructions"].as_array().unwrap().iter();
    links.find(|link| link["slug"] == slug).unwrap().clone()
}

fn add(curator: &Curator, game: u32, rules: &str) -> String {
    let game = json!({"id": format!("DLP.Games.{game}")});
    curator.add(
        "evidence",
        json!({"type": "Artifact", "game": game, "content": rules}),
    )
}

#[test]
fn a_game_takes_the_size_and_marks_of_a_find_or_says_how_its_board_differs() {
    let archive = Archive::whole();
    let token = archive.token("Curator");
    let server = archive.serve();
    let curator = Curator::new(&server, token);
    const ROMAN: &str = "ludus-latrunculorum";
    #[rustfmt::skip]
    let cases = [
        (4, "A grid of 10x7 squares.", ROMAN, json!({"board": "7x10"}), json!(true)),
        (4, "A grid of 8x8 squares.", ROMAN, json!({}), json!(true)),
        (4, "A grid of 7x8 or 8x8 squares.", ROMAN, json!({}), json!(true)),
        (4, "A grid of at least 5x6 squares.", ROMAN, json!({"board": "5x6"}), json!(true)),
        (4, "A grid of at least 2x3 squares.", ROMAN, json!({}), json!(true)),
        (4, "A grid of 2x3 squares.", ROMAN, json!({}), json!(false)),
        (4, "A grid of 7x7 squares, the centre marked.", ROMAN, json!({"board": "7x7"}), json!(false)),
        (4, "A grid of 7x8 squares.", "ludus-latrunculorum-falkener", json!({}), json!(false)),
        (4, "A spiral of hollows.", ROMAN, json!({}), json!(false)),
        (4, "Played by soldiers.", ROMAN, json!({}), Value::Null),
        (3, "A 3x10 grid, squares 2 and 29 marked.", "senet", json!({"marks": "2.29"}), json!(true)),
        (3, "A 3x10 grid, squares 26-29 marked.", "senet-bell", json!({}), json!(true)),
        (3, "A 3x10 grid.", "senet", json!({"marks": "none"}), json!(true)),
        (3, "A 3x11 grid.", "senet", json!({}), json!(false)),
        (115, "A 2x11 grid.", "pente-grammai", json!({"board": "2x11"}), json!(true)),
        (14, "A 13x13 grid, the centre marked.", "hnefatafl-other-boards", json!({"board": "13x13", "marks": 85}), json!(true)),
        (31, "A 9x13 grid.", "konane", json!({"board": "9x13"}), json!(true)),
    ];
    for (game, rules, slug, options, fits) in cases {
        let found = link(&server, &add(&curator, game, rules), slug);
        assert_eq!(
            [&found["options"], &found["fits"]],
            [&options, &fits],
            "{rules}"
        );
        assert_eq!(found.get("differences").is_some(), fits == false, "{rules}");
    }

    let page = |game, rules| server.page(&format!("/evidence/{}", add(&curator, game, rules)));
    let fitting = page(4, "A grid of at least 5x6 squares.");
    assert_has(
        &fitting.text("#play-on-board"),
        &["Play on this board", "only a minimum", "5×6", "same share"],
    );
    let href = &fitting.attributes("#play-on-board a", "href")[0];
    assert_eq!(href, "/play/ludus-latrunculorum?options.board=5x6");
    assert_has(&server.page(href).text("main"), &["same share"]);
    let relatives = page(4, "A grid of 7x8 squares.").text("#same-game");
    assert_has(&relatives, &["agrees with the record", "has 12×12 squares"]);

    let other = page(3, "A 3x11 grid.").text("#play-on-board");
    assert_has(&other, &["No reconstruction is played", "3×10", "3×11"]);
    let unmarked = page(4, "A grid of 7x7 squares, the centre marked.").text("#play-on-board");
    assert_has(
        &unmarked,
        &["a board of this size", "lacks the record’s marks"],
    );

    let sized = server.api("reconstructions/ludus-latrunculorum?options.board=19x19");
    assert_eq!(sized["sites"], 361);
    for (query, cause) in [
        ("ludus-latrunculorum?options.board=20x20", "4x4 to 19x19"),
        ("senet?options.marks=31", "no site 31"),
    ] {
        let refusal = server.get(&format!("/api/v1/reconstructions/{query}"));
        assert_has(&refusal.expect(400).json().to_string(), &[cause]);
    }
}

#[test]
fn a_record_that_its_own_game_contradicts_says_so() {
    let archive = Archive::new();
    let token = archive.token("Curator");
    let server = archive.serve();
    let curator = Curator::new(&server, token);
    let id = server.api("reconstructions/cab-e-quinal")["describes"][0].clone();
    let id = id.as_str().unwrap();
    for (rules, fits) in [("A 2x12 board.", true), ("A 2x10 board.", false)] {
        curator
            .patch(&format!("evidence/{id}"), json!({"rules": rules}))
            .expect(200);
        assert_fields(&link(&server, id, "cab-e-quinal"), json!({"fits": fits}));
        let notices = server
            .page(&format!("/evidence/{id}"))
            .texts("#other-board");
        assert_eq!(notices.len(), usize::from(!fits), "{rules}");
    }
}
