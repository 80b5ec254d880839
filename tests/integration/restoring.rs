//! Records that are gone: those that can be brought back, and those that may not even be read.

use serde_json::json;

use crate::support::{Archive, Curator, DUMP, assert_fields, assert_has};

fn withdraw(curator: &Curator, route: &str) {
    let route = format!("{route}?reason=A mistake");
    curator.withdraw(&route).expect(204);
}

#[test]
fn a_withdrawn_page_leads_back_by_way_of_what_the_record_needs() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let game = curator.add("games", json!({"name": "Knucklebones"}));
    let source = curator.add("sources", json!({"text": "Made, U. 2001. Finds."}));
    let record = json!({"game": {"id": game}, "type": "Artifact", "content": "A bone.", "sources": [{"id": source}]});
    let id = curator.add("evidence", record.clone());
    for route in [
        format!("evidence/{id}"),
        format!("games/{game}"),
        format!("sources/{source}"),
    ] {
        withdraw(&curator, &route);
    }
    assert_has(
        &curator.revert(&id, 1).expect(409).body,
        &["first bring back", &game, &source],
    );
    assert_has(
        &curator
            .send("POST", "evidence", None, &record)
            .expect(422)
            .body,
        &["has been withdrawn"],
    );

    let gone = server.get(&format!("/evidence/{id}")).expect(410);
    assert!(!gone.headers.contains_key("location"));
    assert_eq!(gone.header("cache-control"), "no-cache");
    let history = gone.page().attributes("main .button", "href").remove(0);
    assert_has(
        &server.page(&history).text("main"),
        &["Sign in as a curator to bring the record back"],
    );
    let browser = curator.sign_in();
    let restore = |history: &str| {
        let page = browser.page(history);
        let revision = page.attributes("button[name=revert]", "value").remove(0);
        browser.submit(
            history,
            &page.form(history),
            &[("revert", &revision), ("reason", "Sound")],
        )
    };
    let refused = restore(&history).expect(409).page();
    assert!(
        refused
            .form(&history)
            .contains(&("reason".to_owned(), "Sound".to_owned()))
    );
    let needed = refused.attributes("main a[target]", "href");
    assert_eq!(
        needed,
        [format!("/history/{source}"), format!("/history/{game}")]
    );
    for history in needed.iter().chain([&history]) {
        restore(history).expect(303);
    }
    assert_eq!(
        server.api(&format!("evidence/{id}"))["game"]["name"],
        "Knucklebones"
    );
    assert_eq!(server.ids("evidence?q=knucklebones"), [id]);
}

#[test]
fn a_provisional_game_comes_back_with_its_only_record() {
    let archive = Archive::new();
    archive.import("finds.csv", "game,content\nUnheard Of,A quartzite lid\n");
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let id = server.ids("evidence?q=quartzite").remove(0);
    let game = server.api(&format!("evidence/{id}"))["game"]["id"].clone();
    let game = format!("games/{}", game.as_str().unwrap());
    withdraw(&curator, &format!("evidence/{id}"));
    assert_has(
        &server.get(&format!("/{game}")).expect(410).body,
        &["has been retired"],
    );
    curator.revert(&id, 1).expect(200);
    assert_fields(
        &server.api(&game),
        json!({"name": "Unheard Of", "evidence_count": 1}),
    );
}

#[test]
fn a_game_does_not_come_back_under_a_name_that_another_has_taken() {
    let archive = Archive::new();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let first = curator.add("games", json!({"name": "Knucklebones"}));
    withdraw(&curator, &format!("games/{first}"));
    let second = curator.add("games", json!({"name": "Knucklebones"}));
    assert_has(&curator.revert(&first, 1).expect(422).body, &[&second]);
}

#[test]
fn a_game_that_dlp_ceases_to_publish_cannot_be_read_in_any_way() {
    let archive = Archive::new();
    archive.import("finds.csv", "game,content\nSlabs,A limestone lid\n");
    let server = archive.serve();
    let own = server.ids("evidence?q=limestone").remove(0);
    let provisional = server.api(&format!("evidence/{own}"))["game"]["id"].clone();
    archive.import("dump.sql", DUMP);
    let curator = Curator::new(&server, archive.token("first"));
    let browser = curator.sign_in();
    let misspelt = || server.get("/api/v1/search?q=limestome").expect(200).body;
    assert_has(&misspelt(), &["limestone"]);
    withdraw(&curator, "evidence/DLP.Evidence.9004");
    archive.import(
        "newer.sql",
        DUMP.replace("'Slabs', 9201, 1", "'Slabs', 9201, 0"),
    );

    let tells_nothing = |body: &str| {
        for secret in [
            "Slabs",
            "Stone Race",
            "limestone",
            "Plain Rules",
            "Move a stone",
        ] {
            assert!(!body.contains(secret), "{body}");
        }
    };
    for (kind, id) in [
        ("games", "DLP.Games.9101"),
        ("games", provisional.as_str().unwrap()),
        ("rulesets", "DLP.GameRulesets.9201"),
        ("evidence", "DLP.Evidence.9001"),
        ("evidence", "DLP.Evidence.9004"),
        ("evidence", &own),
    ] {
        let mut paths = vec![
            format!("/api/v1/history/{id}/revisions/1"),
            format!("/api/v1/history/{id}/revisions/2"),
        ];
        for root in ["", "/api/v1"] {
            paths.extend(["", "?revision=1"].map(|query| format!("{root}/{kind}/{id}{query}")));
            paths.push(format!("{root}/history/{id}"));
        }
        if kind == "evidence" {
            let formats = ["csv", "bibtex", "ris", "tei", "jsonl", "geojson"];
            paths.extend(
                formats.map(|format| format!("/api/v1/evidence/{id}?revision=1&format={format}")),
            );
            paths.push(format!("/api/v1/evidence/{id}/manifest?revision=1"));
            paths.push(format!("/evidence/{id}/illustrations/1?revision=1"));
        }
        for path in paths {
            let body = server.get(&path).expect(410).body;
            assert_has(&body, &["DLP does not publish"]);
            tells_nothing(&body);
        }
        tells_nothing(&curator.revert(id, 1).expect(410).body);
    }
    let stale_form = [("seen", "1"), ("origin", "Here")];
    let form = browser.page("/curate/new/games").form("/curate/new/games");
    tells_nothing(
        &browser
            .submit("/curate/edit/DLP.Games.9101", &form, &stale_form)
            .expect(410)
            .body,
    );
    tells_nothing(
        &browser
            .page("/curate/new/evidence")
            .attributes("option", "value")
            .concat(),
    );
    for path in [
        "/",
        "/api/v1/suggestions?q=s",
        "/api/v1/evidence?format=csv",
        "/api/v1/games",
        "/sources/9301",
    ] {
        tells_nothing(&server.get(path).expect(200).body);
    }
    assert!(
        !server
            .get("/details.php?keyword=Slabs")
            .header("location")
            .contains("9101")
    );

    tells_nothing(&misspelt());

    archive.import("newest.sql", DUMP.replace("Mar 05", "Mar 06"));
    assert_eq!(server.api("games/9101?revision=1")["name"], "Slabs");
}
