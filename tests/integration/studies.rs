//! Citing games, comparing readings, drafts, concepts and coverage.

use serde_json::{Value, json};

use crate::support::{Archive, Server, assert_fields, assert_has, encoded};

fn board(server: &Server, address: &str) -> String {
    server
        .page(address)
        .attributes("svg.board", "aria-label")
        .remove(0)
}

fn path(address: &str) -> &str {
    &address[address.find("/play/").unwrap()..]
}

/// Links in print depend on these two never changing.
#[test]
fn the_hash_of_some_rules_and_the_packing_of_a_game_are_fixed() {
    let archive = Archive::whole();
    let server = archive.serve();
    let draft = "reconstruction x\ntitle \"T\"\nsummary \"S\"\ngame DLP.Games.625\noption n \"?\"\ndefault 1\nchoice 2\n\
                 clause all\ntext \"T\"\nsupplied\nplayers 2\nboard tables with points\nfirst player 1\nstart n on 1\n\
                 action go:   from board to off # a comment\nwin if own on board = 0";
    archive.write("x.rules", draft);
    let report: Value = serde_json::from_str(
        &archive.run(&["rules", "compare", "x.rules", "--games", "1", "--json"]),
    )
    .unwrap();
    assert_eq!(report["arms"][0]["rules"], "8013225a8051f2b7");
    // 6 and 1 are throw number 5 × 6 + 0. Then come the first and the last move in the order of their notation.
    assert_eq!(
        board(&server, "/play/backgammon?game=U02"),
        board(&server, "/play/backgammon?moves=t6.1_1-2.1_17-23.6")
    );
}

#[test]
fn a_whole_game_has_a_permanent_link_that_can_be_stepped_through() {
    let archive = Archive::whole();
    let server = archive.serve();
    let finished = server
        .post("/play/backgammon?options.opening=contest", "action=finish")
        .expect(303);
    let page = server.page(finished.header("location"));
    let links = page.attributes("#cite a", "href");
    let (position, game) = (path(&links[0]), path(&links[1]));
    assert_has(
        game,
        &["revision=1&rules=", "options.opening=contest", "game="],
    );
    let last = page.attributes("svg.board", "aria-label").remove(0);
    assert_eq!(
        [board(&server, position), board(&server, game)],
        [last.as_str(); 2]
    );
    assert_eq!(
        board(&server, &format!("{game}&at=0")),
        board(&server, "/play/backgammon")
    );
    // Another archive may have given these rules another number.
    assert_eq!(
        board(&server, &game.replace("revision=1", "revision=7")),
        last
    );
    assert_has(
        &server
            .get("/play/backgammon?rules=0123456789abcdef")
            .expect(404)
            .body,
        &["never held"],
    );
    assert_has(
        &server.get("/play/backgammon?game=zzz").expect(400).body,
        &["does not fit these rules"],
    );

    let diagram = server.get(&links[2]).expect(200);
    assert_eq!(diagram.header("content-type"), "image/svg+xml");
    let mut reader = quick_xml::Reader::from_str(&diagram.body);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert_has(&diagram.body, &["xmlns=", "<style>", &last]);
}

#[test]
fn a_cited_game_replays_after_its_reconstruction_is_edited() {
    let archive = Archive::new();
    let link = {
        let server = archive.serve();
        let page = server.page("/play/cab-e-quinal?moves=t2.3.4_5-7.2");
        path(&page.attributes("#cite a", "href")[1]).to_owned()
    };
    let file = "corpus/reconstructions/cab-e-quinal.rules";
    let rules = std::fs::read_to_string(archive.path(file)).unwrap();
    archive.write(file, rules.replace("start 15 on 5", "start 15 on 1"));
    let server = archive.serve();
    assert_has(&board(&server, "/play/cab-e-quinal"), &["15 on point 1."]);
    assert_has(&board(&server, &link), &["14 on point 5, 1 on point 7"]);
    assert_eq!(
        board(&server, &link.replace("revision=1&", "")),
        board(&server, &link)
    );
}

#[test]
fn a_comparison_is_the_same_from_the_api_the_page_and_the_command_line() {
    let archive = Archive::new();
    let server = archive.serve();
    let query = "arm=los-doze-canes&arm=los-doze-canes:table=2,first=2&games=60&seed=3&computer=1";
    let mut from_api = server.api(&format!("comparison?{query}"));
    let command = [
        "rules",
        "compare",
        "los-doze-canes",
        "los-doze-canes:first=2,table=2",
        "--games",
        "60",
        "--seed",
        "3",
        "--computer",
        "1",
    ];
    let mut from_shell: Value =
        serde_json::from_str(&archive.run(&[&command[..], &["--json", "--threads", "2"]].concat()))
            .unwrap();
    assert!(from_api["seconds"].take().is_f64() && from_shell["seconds"].take().is_f64());
    assert_eq!(from_api, from_shell);

    let second = &from_api["arms"][1];
    let [wins, gain] = [&second["wins"][0], &second["gains"][0]]
        .map(|share| ["low", "estimate", "high"].map(|end| share[end].as_f64().unwrap()));
    assert!(wins.is_sorted() && gain.is_sorted() && wins[0] < wins[2]);
    let lengths = second["lengths"]
        .as_array()
        .unwrap()
        .iter()
        .map(|length| length["games"].as_u64().unwrap());
    assert_eq!(lengths.sum::<u64>(), 60);

    let csv = server
        .get(&format!("/api/v1/comparison?{query}&format=csv"))
        .expect(200)
        .body;
    assert_eq!(csv, archive.run(&[&command[..], &["--csv"]].concat()));
    let row = csv::Reader::from_reader(csv.as_bytes())
        .into_records()
        .flatten()
        .filter(|row| &row[5] == "Player 1 wins")
        .nth(1)
        .unwrap();
    assert_eq!(
        (&row[0], &row[7]),
        (
            "los-doze-canes:table=2,first=2",
            second["wins"][0]["count"].to_string().as_str()
        )
    );

    let page = server.page(&format!("/compare?{query}&run=1"));
    assert_has(
        &page.texts(".results")[1],
        &[&format!(
            "{:.1}% ({:.1} to {:.1})",
            100.0 * wins[1],
            100.0 * wins[0],
            100.0 * wins[2]
        )],
    );
    // Outcomes, lengths, the first player's advantage, and a heat map for each arm.
    assert_eq!(page.texts("svg.chart").len(), 5);
}

#[test]
fn a_comparison_that_is_too_large_or_badly_put_is_refused_with_the_cause() {
    let archive = Archive::whole();
    let server = archive.serve();
    let too_long = server
        .get("/api/v1/comparison?arm=shatranj&games=1000000")
        .expect(422);
    assert_has(&too_long.body, &["15 seconds", "quinal rules compare"]);
    for (query, parameter) in [
        ("", "arm"),
        ("arm=oware:loops=3", "arm"),
        ("arm=oware:first=3", "arm"),
        ("arm=oware:loops", "arm"),
        ("arm=oware&games=0", "games"),
        ("arm=oware&computer=3", "computer"),
        ("arm=oware&format=xml", "format"),
    ] {
        assert_eq!(
            server
                .get(&format!("/api/v1/comparison?{query}"))
                .expect(400)
                .json()["parameter"],
            parameter,
            "{query}"
        );
    }
}

#[test]
fn a_draft_is_checked_played_and_downloaded_and_never_stored() {
    let archive = Archive::new();
    let server = archive.serve();
    let before = server.api("reconstructions")["total"].clone();
    let copy = server
        .page("/try?from=cab-e-quinal-two-dice")
        .raw_text("textarea");
    let submit = |text: &str, action: &str| {
        server.post(
            "/try",
            format!(
                "action={action}&{}",
                encoded(text).replacen("q=", "text=", 1)
            ),
        )
    };

    let wrong = copy.replace("start 14 on 5", "start 14 on 55");
    let line = 1 + wrong
        .lines()
        .position(|line| line.contains("on 55"))
        .unwrap();
    let refused = submit(&wrong, "play").expect(200).page();
    assert_has(
        &refused.text(".finding"),
        &[&format!("Line {line}, column 29"), "no site 55"],
    );
    assert_eq!(refused.raw_text("textarea"), wrong);

    let edited = copy
        .replace("start 14 on 5", "start 14 on 2")
        .replace("Cab e Quinal with", "<b>Mine</b> with");
    let played = submit(&edited, "play").expect(303);
    let page = server.page(played.header("location"));
    assert_has(
        &page.attributes("svg.board", "aria-label")[0],
        &["14 on point 2"],
    );
    assert_has(
        &page.text("main"),
        &["<b>Mine</b>", "not part of the archive"],
    );
    let ended = server
        .post(played.header("location"), "action=finish")
        .expect(303);
    assert!(
        !server
            .page(ended.header("location"))
            .text(".result")
            .is_empty()
    );

    let file = submit(&edited, "download").expect(200);
    assert_eq!(
        (file.header("content-disposition"), &file.body),
        (
            "attachment; filename=\"my-cab-e-quinal-two-dice.rules\"",
            &edited
        )
    );
    assert_eq!(server.api("reconstructions")["total"], before);
    server.get("/try/play?draft=AAAA").expect(400);
}

#[test]
fn games_are_found_by_concept_and_set_beside_their_kin() {
    let archive = Archive::whole();
    let server = archive.serve();
    let pinning = ["mahbouseh", "plakoto"];
    let slugs = |list: Vec<Value>| -> Vec<_> {
        list.iter()
            .map(|item| item["slug"].as_str().unwrap().to_owned())
            .collect()
    };
    let filtered = slugs(server.all("reconstructions?concept=pinning"));
    assert!(
        pinning
            .iter()
            .all(|slug| filtered.contains(&(*slug).to_owned()))
            && !filtered.contains(&"backgammon".to_owned())
    );
    assert!(
        server
            .ids("games?concept=pinning")
            .contains(&"DLP.Games.155".to_owned())
    );
    assert_eq!(
        server
            .page("/play?concept=pinning&concept=tables+board")
            .attributes(".gallery > li > a", "href"),
        pinning.map(|slug| format!("/play/{slug}"))
    );
    server.get("/play?concept=pining").expect(400);

    let nearest = &server.api("reconstructions/plakoto")["similar"][0];
    assert_eq!(
        (&nearest["slug"], &nearest["shares"][0]),
        (&json!("mahbouseh"), &json!("pinning"))
    );
    assert_has(
        &server.page("/games/155").text(".similar li"),
        &["Mahbouseh", "Also has pinning"],
    );

    let clauses =
        server.api("differences?a=cab-e-quinal&b=cab-e-quinal-two-dice")["clauses"].take();
    let differing = clauses
        .as_array()
        .unwrap()
        .iter()
        .filter(|pair| pair["same"] == false);
    assert_eq!(
        differing
            .map(|pair| pair["a"]["clause"].clone())
            .collect::<Vec<_>>(),
        ["setup", "dice", "values"]
    );
}

#[test]
fn coverage_counts_the_two_kinds_of_link_apart_and_weighs_what_is_missing() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let (coverage, evidence) = (server.api("coverage"), server.all("evidence"));
    let with = |relation: Value| {
        evidence
            .iter()
            .filter(|record| record["reconstructions"][0]["relation"] == relation)
            .count()
    };
    assert_fields(
        &coverage,
        json!({"evidence": evidence.len(), "describes": with(json!("describes")), "same_game": with(json!("same_game"))}),
    );
    let missing: Vec<_> = coverage["missing"]
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["evidence"].as_u64().unwrap())
        .collect();
    assert!(!missing.is_empty() && missing.iter().rev().is_sorted());
    assert_has(
        &server.page("/coverage").text("#missing tbody tr"),
        &[coverage["missing"][0]["game"]["name"].as_str().unwrap()],
    );
}

#[test]
fn a_modern_proposal_says_so_wherever_it_is_shown() {
    let archive = Archive::whole();
    let server = archive.serve();
    for path in [
        "/play/royal-game-of-ur",
        "/embed/royal-game-of-ur",
        "/games/50",
        "/rulesets/77",
        "/evidence/557",
        "/play?concept=merging+tracks",
    ] {
        assert_has(
            &server.page(path).text("main"),
            &["modern proposal by Irving Finkel", "does not attest"],
        );
    }
    assert_fields(
        &server.api("evidence/557")["reconstructions"][0],
        json!({"relation": "same_game", "proposed_by": "Irving Finkel"}),
    );
}
