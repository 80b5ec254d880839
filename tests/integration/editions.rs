//! Editions: what was read when one was made is what it gives ever after.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::support::{Archive, Curator, DUMP, KML, Server, assert_has, png};

const SLAB: &str = "evidence/DLP.Evidence.9001";

const READS: [&str; 38] = [
    "/",
    "/evidence",
    "/evidence?q=slab&view=table",
    "/evidence/DLP.Evidence.9001",
    "/evidence/DLP.Evidence.9004",
    "/evidence/DLP.Evidence.1470",
    "/games/DLP.Games.9101",
    "/sources/DLP.Sources.9301",
    "/history/DLP.Evidence.9001",
    "/play/cab-e-quinal",
    "/play/los-doze-canes",
    "/map",
    "/map.svg",
    "/periods",
    "/attestations",
    "/details.php?keyword=Knuckles",
    "/api/v1/search?q=stone",
    "/api/v1/search?q=dice OR slab OR board",
    "/api/v1/search?q=limestome",
    "/api/v1/search?q=wager",
    "/api/v1/evidence?area=Testland",
    "/api/v1/evidence?near=Slabopolis&radius_km=5000",
    "/api/v1/evidence?period=Slab Age",
    "/api/v1/evidence?format=csv",
    "/api/v1/evidence?format=geojson",
    "/api/v1/evidence/DLP.Evidence.9001?format=ris",
    "/api/v1/evidence/DLP.Evidence.9001?revision=2",
    "/api/v1/bibliography?format=bibtex",
    "/api/v1/games",
    "/api/v1/games/DLP.Games.9101",
    "/api/v1/sources",
    "/api/v1/areas/Testland",
    "/api/v1/reconstructions/cab-e-quinal",
    "/api/v1/history/DLP.Evidence.9001",
    "/api/v1/timeline",
    "/api/v1/coverage",
    "/api/v1/periods",
    "/api/v1/suggestions?q=k",
];

fn in_edition(path: &str, name: &str) -> String {
    format!(
        "{path}{}edition={name}",
        if path.contains('?') { '&' } else { '?' }
    )
}

/// Each read's status and body. Of a page that is only its words, since its links name the edition.
fn answers(server: &Server, edition: Option<&str>) -> BTreeMap<&'static str, (u16, String)> {
    let answer = |path: &'static str| {
        let response = server.get(&edition.map_or(path.to_owned(), |name| in_edition(path, name)));
        let body = if response.body.starts_with("<!doctype") {
            let page = response.page();
            page.text("main").replace(&page.text("#cite-search"), "")
        } else {
            response.body
        };
        let body = body.replace(&format!("&edition={}", edition.unwrap_or_default()), "");
        (path, (response.status, body.replace(&server.address, "")))
    };
    READS.map(answer).into()
}

#[test]
fn an_edition_answers_as_the_archive_did_whatever_follows() {
    let archive = Archive::with_dump();
    archive.import(
        "finds.csv",
        "game,content\nKnuckles,A stone slab for a stake\n",
    );
    let (server, token) = (archive.serve(), archive.token("editor"));
    let curator = Curator::new(&server, token);
    let rules = "corpus/reconstructions/cab-e-quinal.rules";
    let steps: [&dyn Fn(); 6] = [
        &|| {
            curator
                .patch(
                    SLAB,
                    json!({"content": "A basalt board.", "game": {"id": "DLP.Games.625"}}),
                )
                .expect(200);
            curator
                .patch("games/DLP.Games.9101", json!({"name": "Flagstones"}))
                .expect(200);
            let route = "evidence/DLP.Evidence.9004?reason=Twice";
            curator.withdraw(route).expect(204);
        },
        &|| {
            archive.import("Testland.kml", KML);
            let places = "id,path,title,reprLat,reprLong,locationPrecision\n11,/places/11,Slabopolis,30,31,precise\n";
            archive.import("places.csv", places);
            curator.add(
                "periods",
                json!({"name": "Slab Age", "from": -3000, "to": 100, "source": "A book."}),
            );
        },
        // The provisional game is merged, and an old file becomes the latest again.
        &|| {
            curator
                .patch("games/DLP.Games.9101", json!({"aliases": ["Knuckles"]}))
                .expect(200);
            archive.import("dump.sql", DUMP);
            curator.revert("DLP.Evidence.9004", 1).expect(200);
        },
        &|| {
            let text = std::fs::read_to_string(archive.path(rules)).unwrap();
            archive.write(rules, text.replacen("title \"", "title \"New ", 1));
            std::fs::remove_file(archive.path("corpus/reconstructions/los-doze-canes.rules"))
                .unwrap();
            archive.run(&["verify"]);
        },
        &|| {
            archive.import(
                "newer.sql",
                DUMP.replace("'Slabs', 9201, 1", "'Slabs', 9201, 0"),
            );
        },
        &|| {
            archive.import(
                "newest.sql",
                DUMP.replace("Mar 05", "Mar 06")
                    .replace("limestone", "slate"),
            );
        },
    ];
    let mut expected = Vec::new();
    for (number, step) in steps.iter().enumerate() {
        archive.run(&["edition", "create", &format!("e{number}")]);
        let before = answers(&server, None);
        step();
        assert_ne!(
            answers(&server, None),
            before,
            "step {number} changed nothing"
        );
        expected.push(before);
    }
    let check = |server: &Server| {
        for (number, expected) in expected.iter().enumerate() {
            for (path, answer) in answers(server, Some(&format!("e{number}"))) {
                assert_eq!(answer, expected[path], "{path} in e{number}");
            }
        }
    };
    check(&server);

    // Another archive, whose corpus has another thesaurus.
    let backup = archive.path("backup.zip").display().to_string();
    archive.run(&["backup", &backup]);
    let restored = Archive::new();
    restored.write("corpus/thesaurus/words.toml", "wager = [\"stake\"]");
    restored.run(&["restore", &backup]);
    let server = restored.serve();
    assert_eq!(
        server.api("search?q=wager")["related_words"],
        json!(["stake"])
    );
    check(&server);
}

#[test]
fn every_link_and_form_stays_in_the_edition_or_leaves_it_on_purpose() {
    let archive = Archive::with_dump();
    archive.import(
        "finds.csv",
        "game,content,board\nSlabs,One,3x17\nSlabs,Two,3x17\n",
    );
    let server = archive.serve_with(&["--base-url", "https://archive.example/q"]);
    let curator = Curator::new(&server, archive.token("editor"));
    let image = curator.add_image(&png(4, 3));
    curator
        .patch(SLAB, json!({"illustrations": [{"image": image}]}))
        .expect(200);
    archive.run(&["edition", "create", "2027.1"]);

    let starts = [
        "/",
        "/evidence?per_page=2&from=100&without=type:Artifact",
        "/evidence?per_page=2",
        "/evidence/9001",
        "/evidence/1470",
        "/games/9101",
        "/identify?board=3x17",
        "/compare?arm=cab-e-quinal&games=2&run=1",
        "/differences?a=cab-e-quinal&b=los-doze-canes",
        "/play/cab-e-quinal?moves=t6.3.1",
    ];
    let mut waiting = starts
        .map(|path| in_edition(&format!("/q{path}"), "2027.1"))
        .to_vec();
    waiting.reverse();
    let (mut seen, mut pages) = (BTreeSet::new(), 0);
    while let Some(address) = waiting.pop() {
        let response = server.get(&address);
        assert!(response.status < 400, "{address}: {}", response.body);
        if !response.body.starts_with("<!doctype") {
            continue;
        }
        pages += 1;
        let page = response.page();
        assert_has(&page.text("#edition"), &["edition 2027.1"]);
        let present = &page.attributes("#edition a", "href")[0];
        assert!(!present.contains("edition="), "{present}");
        let forms = page.attributes("form:not([method=post]):not(#editions + form)", "action");
        let fields = page.attributes("form:not([method=post]) [name=edition]", "value");
        assert_eq!(fields, vec!["2027.1"; forms.len()], "{address}");

        let mut links = page.attributes(":is(main, header) a[href^='/']", "href");
        links.extend(page.attributes("main img", "src"));
        links.extend(page.attributes("footer a[href*='/v1/']", "href"));
        for link in links {
            let (path, query) = link
                .split('#')
                .next()
                .unwrap()
                .split_once('?')
                .unwrap_or((&link, ""));
            let is_outside = ["/q/curate", "/q/images/"]
                .iter()
                .any(|start| path.starts_with(start))
                || query.contains("rules=");
            let names: Vec<_> = query
                .split('&')
                .filter(|pair| pair.starts_with("edition="))
                .collect();
            assert_eq!(
                names,
                &["edition=2027.1"][usize::from(is_outside)..],
                "{link} on {address}"
            );
            // One of each form of address is followed.
            let form = path
                .split('/')
                .filter(|part| !part.contains(['.', '-']) && part.len() < 20);
            let form = (Vec::from_iter(form).join("/"), path.ends_with(".svg"));
            if !is_outside && seen.insert(form) {
                waiting.insert(0, link);
            }
        }
    }
    assert!(pages > 30, "{pages}");

    let thrown = server
        .post("/q/play/cab-e-quinal?edition=2027.1", "action=throw")
        .expect(303);
    assert_has(thrown.header("location"), &["edition=2027.1"]);
    let list = server.api("evidence?per_page=1&edition=2027.1");
    assert_has(
        list["next"].as_str().unwrap(),
        &["page=2", "edition=2027.1"],
    );
}

#[test]
fn a_search_is_cited_only_by_an_edition_that_gives_its_results() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let offer = |path: &str| {
        let page = server.page(path);
        (
            page.text("#cite-search"),
            page.text(".cite"),
            page.attributes("#cite-search a", "href"),
        )
    };
    let (words, citation, _) = offer("/evidence?q=limestone");
    assert_has(&words, &["Cite this search", "quinal edition create"]);
    assert_eq!(citation, "");

    archive.run(&["edition", "create", "first"]);
    let address = format!("{}/evidence?q=limestone&edition=first", server.address);
    let (_, citation, _) = offer("/evidence?q=limestone");
    assert_has(
        &citation,
        &["edition first", "limestone", "2 records.", &address],
    );
    assert_has(
        &offer("/map?q=limestone").1,
        &["/map?q=limestone", "edition=first"],
    );

    archive.import("finds.csv", "game,content\nSlabs,A limestone lid\n");
    let (words, none, links) = offer("/evidence?q=limestone");
    assert_has(&words, &["has changed since"]);
    assert_eq!((&*none, &links[0]), ("", &address));
    archive.run(&["edition", "create", "second"]);
    assert_eq!(offer("/evidence?q=limestone&edition=FIRST").1, citation);
    assert_eq!(
        archive
            .run(&["search", "limestone", "--edition", "first"])
            .lines()
            .count(),
        2
    );
    let export = [
        "export",
        "--format",
        "jsonl",
        "--filter",
        "q=limestone",
        "--edition",
        "first",
    ];
    assert_eq!(archive.run(&export).lines().count(), 2);
}

#[test]
fn the_changes_between_editions_are_listed() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("editor"));
    archive.run(&["edition", "create", "a"]);
    let added = curator.add("sources", json!({"text": "Made, U. 2001. <Finds>."}));
    curator
        .patch(SLAB, json!({"content": "Basalt."}))
        .expect(200);
    curator.patch(SLAB, json!({"confidence": 5})).expect(200);
    curator.withdraw("evidence/9004?reason=Twice").expect(204);
    // What was undone is no change.
    curator
        .patch("evidence/9002", json!({"content": "A slip."}))
        .expect(200);
    curator.revert("DLP.Evidence.9002", 1).expect(200);
    curator.add(
        "periods",
        json!({"name": "Slab Age", "from": -3000, "to": 100, "source": "A book."}),
    );
    archive.run(&["edition", "create", "b"]);
    curator
        .patch("games/9101", json!({"origin": "Here"}))
        .expect(200);

    let changes = server.api("changes?from=a&to=b");
    let items = changes["items"].as_array().unwrap().iter();
    let items: Vec<_> = items
        .map(|item| json!([item["id"], item["before"], item["after"], item["summary"]]))
        .collect();
    let expected = [
        json!([added, null, 1, "Added the record."]),
        json!([
            "DLP.Evidence.9001",
            1,
            3,
            "Changed the confidence and the content."
        ]),
        json!(["DLP.Evidence.9004", 1, null, "Withdrew the record."]),
    ];
    assert_eq!(items, expected);
    curator
        .patch("games/9101", json!({"name": "Flagstones"}))
        .expect(200);
    assert_eq!(changes["periods"], json!(["slab-age"]));
    assert_eq!(server.api("changes?from=b&to=a"), changes);
    assert_eq!(server.api("changes?from=a&edition=b"), changes);
    assert_eq!(
        server.api("changes?from=b")["items"][0]["id"],
        "DLP.Games.9101"
    );

    let links = server
        .page("/editions")
        .attributes("#editions a[href^='/changes']", "href");
    assert_eq!(links, ["/changes?from=b", "/changes?from=a&to=b"]);
    let page = server.page(&links[1]);
    assert_has(
        &page.text("main"),
        &["1 record added, 1 changed and 1 removed", "<Finds>"],
    );
    for link in page.attributes("#changes a", "href") {
        server.page(&link);
    }
}

#[test]
fn an_edition_needs_a_plain_new_name_and_takes_no_write() {
    let archive = Archive::with_dump();
    let size = || {
        archive
            .path("data/archive.sqlite")
            .metadata()
            .unwrap()
            .len()
    };
    let before = size();
    archive.run(&["edition", "create", "First"]);
    assert!(size() - before < 20_000);
    assert_has(
        &archive.fail(&["edition", "create", "first"]),
        &["First was made on"],
    );
    for name in ["", "a b", "../up", ".", "é", "a&b", &"x".repeat(65)] {
        assert_has(
            &archive.fail(&["edition", "create", name]),
            &["is not a name"],
        );
    }
    assert!(archive.run(&["edition", "list"]).starts_with("First\t20"));

    let server = archive.serve();
    let unknown = server
        .get("/api/v1/evidence?edition=second")
        .expect(404)
        .json();
    assert_eq!(unknown["parameter"], "edition");
    assert_has(
        &server
            .get("/manual?edition=%3Ci%3E")
            .expect(404)
            .page()
            .text(".lead"),
        &["“<i>”", "First"],
    );
    server
        .get("/evidence?edition=First&edition=First")
        .expect(400);
    assert_eq!(server.api("evidence?edition="), server.api("evidence"));
    let curator = Curator::new(&server, archive.token("editor"));
    let refused = curator.send(
        "PATCH",
        &format!("{SLAB}?edition=First"),
        Some("*"),
        &json!({"confidence": 1}),
    );
    assert_has(&refused.expect(400).body, &["never changes"]);
    assert_eq!(server.api(SLAB)["revision"], 1);
}
