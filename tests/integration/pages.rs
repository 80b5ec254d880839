//! The pages of records and lists.

use std::collections::BTreeSet;

use crate::support::{Archive, DUMP, GAME_PAGE, assert_has};

#[test]
fn a_search_leads_to_a_record_with_its_source_date_position_and_game() {
    let archive = Archive::new();
    let server = archive.serve();
    let results = server.page("/search?q=cab+e+quinal");
    assert!(
        results
            .attributes("a.hit", "href")
            .contains(&"/evidence/DLP.Evidence.1470".to_owned())
    );
    let record = server.page("/evidence/DLP.Evidence.1470");
    assert_has(
        &record.text("main"),
        &[
            "1283 CE",
            "Golladay",
            "Cited at 77",
            "model-written paraphrase",
        ],
    );
    assert_eq!(
        record.attributes("svg.board", "aria-label"),
        ["Player 1: 15 on point 5. Player 2: 15 on point 6."]
    );
    assert_eq!(
        record.attributes(".summons a", "href"),
        ["/play/cab-e-quinal"]
    );
    assert!(
        server
            .page("/play/cab-e-quinal")
            .attributes(".heading a", "href")
            .contains(&"/evidence/DLP.Evidence.1470".to_owned())
    );
}

#[test]
fn every_link_leads_somewhere() {
    let archive = Archive::with_dump();
    archive.import("game.txt", GAME_PAGE);
    let server = archive.serve();
    let (mut seen, mut waiting) = (BTreeSet::new(), vec!["/".to_owned()]);
    while let Some(path) = waiting.pop() {
        // A busy machine would run out of time for so many.
        let response = server.get(&path.replace("games=1000", "games=2"));
        assert!(
            [200, 303].contains(&response.status),
            "{path}: {}",
            response.status
        );
        let is_page =
            response.status == 200 && response.header("content-type").starts_with("text/html");
        // Filters combine without end, so their pages are fetched and not followed.
        if is_page && !path.contains('?') && !path.starts_with("/api") {
            let page = server.page(&path);
            assert_eq!(page.texts("h1").len(), 1, "{path}");
            let links = page
                .attributes("[href^='/']", "href")
                .into_iter()
                .chain(page.attributes("script", "src"));
            waiting.extend(links.filter(|link| seen.insert(link.clone())));
        }
    }
    assert!(
        seen.contains("/rulesets/DLP.GameRulesets.9201")
            && seen.contains("/play/tables-rabbatuees")
    );
}

#[test]
fn imported_and_typed_text_stays_text() {
    let archive = Archive::new();
    archive.import("dump.sql", DUMP.replace("'Slabs'", "'<i>Slabs\"</i>'"));
    let server = archive.serve();
    assert_has(
        &server.page("/evidence/DLP.Evidence.9001").text("main"),
        &["<<tomb>> <script>alert(1)</script>", "<i>Slabs\"</i>"],
    );
    for path in [
        "/evidence/DLP.Evidence.9001",
        "/games/9101",
        "/sources/9302",
        "/evidence?q=script",
        "/search?q=%22%3E%3Ci%3E",
    ] {
        assert!(
            server
                .page(path)
                .texts("script:not([src]), i, [href^='javascript']")
                .is_empty(),
            "{path}"
        );
    }
    assert!(
        !server
            .get("/%3Ci%3E?%3Ci%3E=1")
            .expect(404)
            .body
            .contains("<i>")
    );
    assert!(
        !server
            .get("/evidence?%3Ci%3E=1")
            .expect(400)
            .body
            .contains("<i>")
    );
}

#[test]
fn a_record_shows_its_warnings_and_an_old_revision_says_so() {
    let archive = Archive::with_dump();
    archive.import("game.txt", GAME_PAGE);
    let server = archive.serve();
    assert_has(
        &server.page("/evidence/DLP.Evidence.9003").text(".warning"),
        &["ends before it begins"],
    );
    assert_has(
        &server
            .page("/games/DLP.Games.9102?revision=1")
            .text(".notice"),
        &["superseded"],
    );
    let game = server.page("/games/DLP.Games.9102");
    assert_eq!(game.text(".notice"), "");
    assert_has(
        &game.text("main"),
        &[
            "Husks, Pips",
            "Medieval, Modern",
            "Sow the seeds.",
            "Sample 1900: 7-8.",
            "Testland",
            "DLP.Evidence.9002",
        ],
    );
}

#[test]
fn ids_and_the_portals_addresses_lead_to_the_record() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    for (path, destination) in [
        ("/search?q=DLP.Evidence.1470", "/evidence/DLP.Evidence.1470"),
        (
            "/evidence?q=+dlp.gamerulesets.733+",
            "/rulesets/DLP.GameRulesets.733",
        ),
        (
            "/search?q=https%3A%2F%2Fludii.games%2Fdetails.php%3Fkeyword%3DCab%2520e%2520Quinal",
            "/games/DLP.Games.625",
        ),
        ("/data.php?gameId=625", "/games/DLP.Games.625#evidence"),
        ("/identifier.php?Id=DLP.Sources.1", "/sources/DLP.Sources.1"),
        (
            "/details.php?keyword=Tables+Rabbatuees",
            "/games/DLP.Games.888",
        ),
        ("/details.php?keyword=Stone+Race", "/games/DLP.Games.9101"),
        ("/details.php?keyword=Seeds", "/names/Seeds"),
    ] {
        assert_eq!(server.get(path).expect(303).header("location"), destination);
    }
    server.get("/data.php").expect(400);
}

#[test]
fn a_facet_narrows_the_list_and_paging_keeps_the_query() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let first = server.page("/evidence?q=limestone&per_page=1");
    assert_has(&first.text(".toolbar"), &["1–1 of 2 results"]);
    assert_eq!(
        first.attributes("[rel=next]", "href"),
        ["/evidence?q=limestone&per_page=1&page=2"]
    );
    let adult = first
        .attributes(".facets a[href*='ages=Adult']", "href")
        .remove(0);
    assert_eq!(
        server.page(&adult).attributes("a.hit", "href"),
        ["/evidence/DLP.Evidence.9001"]
    );
}
