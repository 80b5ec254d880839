//! Curating by the API, and what imports then do.

use serde_json::json;

use crate::support::{Archive, Curator, DUMP, assert_fields, assert_has, project};

const SLAB: &str = "evidence/DLP.Evidence.9001";

#[test]
fn a_new_record_is_searchable_at_once_and_is_not_credited_to_dlp() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let source = curator.add("sources", json!({"text": "Made, U. 2001. Test Finds."}));
    let game = curator.add(
        "games",
        json!({"name": "Knucklebones", "aliases": ["Hucklebones"]}),
    );
    let record = json!({
        "game": {"id": game}, "type": "Artifact", "content": "An obsidian counter.",
        "date": {"text": "c. 1400 BC"}, "location": "34,5; 32,25",
        "sources": [{"id": source, "pages": "12"}],
        "translations": [{"original": "Alea iacta", "language": "en-GB", "translator": "A tester", "text": "A thrown die"}],
    });
    let added = curator.send("POST", "evidence", None, &record).expect(201);
    let id = added.json()["id"].as_str().unwrap().to_owned();
    assert!(id.starts_with("Quinal.Evidence."));
    assert_eq!(server.get(added.header("location")).json(), added.json());
    assert_fields(
        &added.json(),
        json!({"revision": 1, "points": [{"lat": 34.5, "lon": 32.25}]}),
    );
    assert_fields(
        &added.json()["date"],
        json!({"earliest": -1400, "latest": -1400}),
    );
    for query in [
        "q=obsidian",
        "q=hucklebones",
        "q=iacta",
        "near=34.5,32.25&radius_km=1",
    ] {
        assert_eq!(
            server.ids(&format!("evidence?{query}")),
            [id.as_str()],
            "{query}"
        );
    }
    assert_has(
        &server.page(&format!("/evidence/{id}")).text("main"),
        &["Alea iacta", "A thrown die", "A tester", "en-GB"],
    );
    let reference = server
        .get(&format!("/api/v1/evidence/{id}?format=bibtex"))
        .body;
    assert!(!reference.contains("Ludeme"), "{reference}");
    assert_has(
        &server.page(&format!("/sources/{source}")).text("main"),
        &["12", "Knucklebones"],
    );
}

#[test]
fn a_fault_names_its_member_and_changes_nothing() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let before = server.contents();
    for (patch, member) in [
        (json!({"type": "Rumour"}), "type"),
        (json!({"game": {"id": "DLP.Games.1"}}), "game.id"),
        (json!({"content": null}), "content"),
        (json!({"confidence": 101}), "confidence"),
        (json!({"confidence": "high"}), "confidence"),
        (json!({"date": {"text": "1550-1069"}}), "date"),
        (json!({"date": {"earliest": 0}}), "date"),
        (json!({"date": {"latest": i32::MIN}}), "date"),
        (json!({"points": [{"lat": 91, "lon": 0}]}), "points"),
        (
            json!({"sources": [{"id": "DLP.Sources.77777"}]}),
            "sources[0].id",
        ),
        (json!({"id": "DLP.Evidence.1"}), "id"),
        (json!({"contnet": "x"}), "contnet"),
        (json!([]), "body"),
    ] {
        assert_eq!(
            curator.patch(SLAB, patch).expect(422).json()["parameter"],
            member
        );
    }
    let lacking = json!({"content": "x"});
    assert_eq!(
        curator
            .send("POST", "evidence", None, &lacking)
            .expect(422)
            .json()["parameter"],
        "type"
    );
    curator
        .send("POST", "games", None, &json!({"name": "slabs"}))
        .expect(422);
    curator.upload("evidence", b"{not json").expect(400);
    assert_eq!(server.contents(), before);
}

#[test]
fn an_edit_needs_the_revision_that_was_read() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let read = server.get(&format!("/api/v1/{SLAB}"));
    let edit = |seen, confidence: i32| {
        curator.send("PATCH", SLAB, seen, &json!({"confidence": confidence}))
    };
    edit(None, 1).expect(428);
    let statuses = std::thread::scope(|scope| {
        let tag = read.header("etag");
        let rivals =
            [1, 2, 3, 4].map(|confidence| scope.spawn(move || edit(Some(tag), confidence).status));
        let mut statuses = rivals.map(|rival| rival.join().unwrap());
        statuses.sort();
        statuses
    });
    assert_eq!(statuses, [200, 412, 412, 412]);
    let whole = server.api(SLAB);
    assert_eq!(curator.patch(SLAB, whole.clone()).expect(200).json(), whole);
    assert_eq!(whole["revision"], 2);
}

#[test]
fn history_shows_who_changed_what_and_goes_back() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let original = server.contents();
    let patch =
        json!({"content": "A basalt slab.", "rules": null, "date": {"text": "13th century"}});
    curator
        .send(
            "PATCH",
            &format!("{SLAB}?reason=Seen again"),
            Some("\"1\""),
            &patch,
        )
        .expect(200);
    let changes = server.api("history/DLP.Evidence.9001/revisions/2");
    assert_fields(
        &changes["origin"],
        json!({"label": "first", "note": "Seen again"}),
    );
    let rules =
        json!({"field": "rules", "before": "Spaces on each side are square.", "after": null});
    assert!(changes["changes"].as_array().unwrap().contains(&rules));
    let page = server.page("/history/DLP.Evidence.9001");
    assert_has(&page.text("ins"), &["basalt"]);
    assert_has(&page.text("del"), &["limestone"]);
    assert_eq!(server.numbers("q=limestone"), [9004]);

    assert_eq!(
        curator.revert("DLP.Evidence.9001", 1).expect(200).json()["revision"],
        3
    );
    assert_eq!(server.contents(), original);
    assert_eq!(
        server.api(&format!("{SLAB}?revision=2"))["content"],
        "A basalt slab."
    );
    // What was reverted follows the imports again.
    archive.import("later.sql", DUMP.replace("limestone slab", "marble slab"));
    assert_eq!(server.numbers("q=marble"), [9001]);
}

#[test]
fn a_withdrawn_record_says_why_and_can_come_back() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    assert_eq!(
        curator.withdraw(SLAB).expect(422).json()["parameter"],
        "reason"
    );
    curator
        .withdraw("games/DLP.Games.9101?reason=Unused")
        .expect(409);
    curator
        .withdraw(&format!("{SLAB}?reason=A modern forgery"))
        .expect(204);
    assert_has(
        &archive.import("dump.sql", DUMP),
        &["conflict: DLP.Evidence.9001", "withdrawn"],
    );
    for path in [format!("/{SLAB}"), format!("/api/v1/{SLAB}")] {
        assert_has(&server.get(&path).expect(410).body, &["A modern forgery"]);
    }
    assert_eq!(server.numbers("q=limestone"), [9004]);
    assert_eq!(server.api(&format!("{SLAB}?revision=1"))["confidence"], 100);
    curator.revert("DLP.Evidence.9001", 1).expect(200);
    assert_eq!(server.numbers("q=limestone&sort=id"), [9001, 9004]);
}

#[test]
fn an_import_reports_a_conflict_and_neither_overwrites_nor_blanks() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    curator
        .patch(
            SLAB,
            json!({"content": "A basalt slab.", "inventory": "T 1", "tags": {"ages": []}}),
        )
        .expect(200);
    let later = DUMP
        .replace("limestone slab", "marble slab")
        .replace("are square", "are round");
    archive.write("later.sql", later);
    let report = archive.run(&["import", "--force", "later.sql"]);
    assert_has(
        &report,
        &[
            "conflict: DLP.Evidence.9001: content",
            "marble",
            "the edit by first is kept",
        ],
    );
    archive.import("few.csv", "id,confidence\nDLP.Evidence.9001,50\n");
    let record = server.api(SLAB);
    assert_fields(
        &record,
        json!({"content": "A basalt slab.", "inventory": "T 1", "rules": "Spaces on each side are round.", "confidence": 50}),
    );
    assert_eq!(record["tags"]["ages"], json!([]));
    assert_eq!(record["date"]["earliest"], -1500);
}

#[test]
fn renaming_a_game_or_a_source_updates_search_for_its_evidence() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    curator
        .patch("games/DLP.Games.9101", json!({"name": "Flagstones"}))
        .expect(200);
    assert_eq!(server.numbers("q=flagstones&sort=id"), [9001, 9004]);
    assert_eq!(server.numbers("q=game:slabs"), [0; 0]);
    curator
        .patch(
            "sources/DLP.Sources.9302",
            json!({"text": "Zeddicus, B. 1950. A Note."}),
        )
        .expect(200);
    assert_eq!(server.numbers("q=zeddicus"), [9001]);
}

#[test]
fn a_reconstruction_is_checked_before_it_is_saved_and_outlasts_a_restart() {
    let archive = Archive::new();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let route = "reconstructions/los-doze-canes";
    let text =
        std::fs::read_to_string(project("corpus/reconstructions/los-doze-canes.rules")).unwrap();
    let before = server.api(route);
    let broken = curator
        .patch(route, json!({"text": format!("{text}\nnonsense")}))
        .expect(422);
    assert_has(&broken.body, &["los-doze-canes.rules:", "nonsense"]);
    let miscited = text.replace("DLP.Evidence.", "DLP.Evidence.777");
    assert_has(
        &curator
            .patch(route, json!({"text": miscited}))
            .expect(422)
            .body,
        &["leads nowhere"],
    );
    curator
        .send("POST", "reconstructions", None, &json!({"text": text}))
        .expect(409);
    assert_eq!(server.api(route), before);

    let copy = text.replacen("reconstruction los-doze-canes", "reconstruction my-dogs", 1);
    curator
        .send("POST", "reconstructions", None, &json!({"text": copy}))
        .expect(201);
    assert_eq!(
        server.api("reconstructions/my-dogs")["start"],
        before["start"]
    );
    server.page("/play/my-dogs");
    curator
        .patch(route, json!({"text": format!("# A remark.\n{text}")}))
        .expect(200);
    drop(server);
    let server = archive.serve();
    assert_eq!(server.api(route)["revision"], 2);
    assert_eq!(
        server.api(&format!("{route}?revision=1"))["start"],
        before["start"]
    );
}
