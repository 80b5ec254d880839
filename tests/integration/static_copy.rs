//! `quinal publish`. The copy's scripts and its engine are tried in `tests/browser`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use scraper::{Html, Selector};
use serde_json::{Value, json};

use crate::support::{Archive, Curator, DUMP, KML, assert_has, png};

const SLAB: &str = "evidence/DLP.Evidence.9001";

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in folder.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            let inner = files_in(&entry.path()).into_iter();
            files.extend(inner.map(|(path, bytes)| (format!("{name}/{path}"), bytes)));
        } else {
            files.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    files
}

fn attributes(page: &Html, selector: &str, name: &str) -> Vec<String> {
    let selector = Selector::parse(selector).unwrap();
    let values = page
        .select(&selector)
        .filter_map(|element| element.attr(name));
    values.map(str::to_owned).collect()
}

/// Fails unless each link and its anchor is in the copy, and nothing is loaded from another host.
fn check_links(files: &BTreeMap<String, Vec<u8>>) {
    let (mut anchors, mut links) = (BTreeMap::new(), BTreeSet::new());
    for (path, bytes) in files.iter().filter(|(path, _)| path.ends_with(".html")) {
        let page = Html::parse_document(str::from_utf8(bytes).unwrap());
        anchors.insert(PathBuf::from(path), attributes(&page, "[id]", "id"));
        assert!(
            attributes(&page, "form[method=post]", "action").is_empty(),
            "{path}"
        );
        let own = [
            ("a:not([href^=http])", "href"),
            ("link:not([rel^=schema])", "href"),
            ("[src]", "src"),
            ("form", "action"),
        ];
        for link in own
            .into_iter()
            .flat_map(|(selector, name)| attributes(&page, selector, name))
        {
            assert!(
                !link.starts_with('/') && !link.contains(['?', ':']),
                "{link} on {path}"
            );
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let mut target = PathBuf::from(path);
            if !file.is_empty() {
                target.pop();
            }
            for part in file.split_terminator('/') {
                match part {
                    ".." => assert!(target.pop(), "{link} leaves the copy from {path}"),
                    _ => target.push(part),
                }
            }
            assert!(
                files.contains_key(target.to_str().unwrap()),
                "{link} on {path}"
            );
            links.insert((target, anchor.to_owned(), path));
        }
    }
    for (target, anchor, path) in links.iter().filter(|(_, anchor, _)| !anchor.is_empty()) {
        assert!(
            anchors.get(target).is_some_and(|ids| ids.contains(anchor)),
            "{target:?}#{anchor} on {path}"
        );
    }
}

#[test]
fn a_copy_has_every_record_and_every_link_of_it_resolves() {
    let archive = Archive::with_dump();
    archive.import("Testland.kml", KML);
    archive.import(
        "finds.csv",
        "game,content,board\nKnuckles,<script>One</script>,3x17\nSlabs,Two,3x17\n",
    );
    let server = archive.serve_with(&["--base-url", "https://archive.example/q"]);
    let curator = Curator::new(&server, archive.token("editor"));
    let provisional = server.ids("games?q=knuckles").remove(0);
    curator
        .patch("games/9101", json!({"aliases": ["Knuckles"]}))
        .expect(200);
    let image = curator.add_image(&png(20, 10));
    curator
        .patch(
            SLAB,
            json!({"content": "Basalt.", "illustrations": [{"image": image}]}),
        )
        .expect(200);
    curator.withdraw("evidence/9004?reason=Twice").expect(204);
    archive.run(&["edition", "create", "first"]);
    let publish = |folder| {
        archive.run(&[
            "publish",
            folder,
            "--edition",
            "first",
            "--base-url",
            "https://archive.example/q",
        ]);
        files_in(&archive.path(folder))
    };
    let files = publish("copy");
    check_links(&files);

    let text = |path: &str| String::from_utf8_lossy(files.get(path).expect(path)).into_owned();
    for (id, mut record) in server.contents() {
        let kind = ["evidence", "games", "rulesets", "sources", "areas"];
        let kind = kind
            .into_iter()
            .find(|kind| files.contains_key(&format!("api/v1/{kind}/{id}.json")))
            .expect(&id);
        let own: Value = serde_json::from_str(&text(&format!("api/v1/{kind}/{id}.json"))).unwrap();
        assert_eq!(
            (&own["id"], &own["name"], &own["date"]),
            (&record["id"].take(), &record["name"], &record["date"])
        );
        for cited in [
            format!("{kind}/{id}/index.html"),
            format!("api/v1/{kind}/{id}.bib"),
        ] {
            assert!(kind == "areas" || text(&cited).contains(&id), "{cited}");
        }
    }
    assert_eq!(
        text(&format!("api/v1/{SLAB}.ris")),
        server.get(&format!("/api/v1/{SLAB}?format=ris")).body
    );
    assert_has(
        &text(&format!("{SLAB}/index.html")),
        &[
            "Basalt.",
            "edition first",
            "archive.example/q/evidence/DLP.Evidence.9001?revision=2",
        ],
    );
    assert_has(
        &text(&format!("{SLAB}/revision-1/index.html")),
        &["limestone", "superseded"],
    );
    assert_has(
        &text("evidence/DLP.Evidence.9004/index.html"),
        &["withdrawn: Twice"],
    );
    assert_has(
        &text("evidence/DLP.Evidence.9004/revision-1/index.html"),
        &["Cite this record"],
    );
    assert_has(
        &text(&format!("games/{provisional}/index.html")),
        &["url=../../games/DLP.Games.9101/index.html"],
    );
    assert_has(
        &text("play/cab-e-quinal/index.html"),
        &["15 on point 5", "attested", "no engine"],
    );
    for path in [
        "map/index.html",
        "map.svg",
        "manual/searching/index.html",
        "play/cab-e-quinal/diagram.svg",
    ] {
        assert!(
            files
                .keys()
                .any(|file| file.starts_with(path.trim_end_matches("svg"))),
            "{path}"
        );
    }
    assert!(files[image.trim_start_matches("/q/")] == png(20, 10));
    for (path, bytes) in &files {
        let text = String::from_utf8_lossy(bytes);
        assert!(
            !text.contains(&curator.token) && !text.contains("DLP.Games.9104"),
            "{path}"
        );
        assert!(
            !path.ends_with(".html") || !text.contains("<script>"),
            "{path}"
        );
    }

    curator
        .patch(SLAB, json!({"content": "Later."}))
        .expect(200);
    archive.run(&["edition", "create", "second"]);
    for (path, bytes) in publish("again") {
        assert!(files.get(&path) == Some(&bytes), "{path}");
    }
}

#[test]
fn a_copy_replaces_only_a_copy_and_only_when_it_is_whole() {
    let archive = Archive::with_dump();
    archive.write("mine/notes.txt", "Mine");
    assert_has(&archive.fail(&["publish", "mine"]), &["did not make it"]);
    archive.fail(&["publish", "mine/notes.txt"]);
    assert_has(&archive.fail(&["publish", "data"]), &["did not make it"]);
    assert_eq!(files_in(&archive.path("mine")).len(), 1);

    archive.run(&["publish", "copy"]);
    archive.write("copy/CNAME", "archive.example");
    archive.write("copy/.git/HEAD", "main");
    let earlier = files_in(&archive.path("copy"));
    assert!(earlier.contains_key("games/DLP.Games.9101/index.html"));
    archive.import(
        "newer.sql",
        DUMP.replace("'Slabs', 9201, 1", "'Slabs', 9201, 0"),
    );

    let mut run = archive
        .command(&["publish", "copy"])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !archive
        .path(".copy.quinal-publishing/new/index.html")
        .exists()
    {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    run.kill().unwrap();
    run.wait().unwrap();
    for (engine, cause) in [
        (&b"text"[..], "not WebAssembly"),
        (b"\0asm\x01\0\0\0\0\x09\x06quinal0", "cut short"),
        (b"\0asm\x01\0\0\0\0\x08\x06quinal0", "another version"),
    ] {
        archive.write("engine.wasm", engine);
        assert_has(
            &archive.fail(&["publish", "copy", "--engine", "engine.wasm"]),
            &[cause],
        );
    }
    assert_has(
        &archive.fail(&["publish", "copy", "--edition", "none"]),
        &["no edition"],
    );
    assert_has(
        &archive.fail(&["publish", "copy", "--data", "mistyped"]),
        &["no archive"],
    );
    assert_has(
        &archive.fail(&["publish", "copy", "--data", "copy/data"]),
        &["published with it"],
    );
    assert!(files_in(&archive.path("copy")) == earlier);

    archive.run(&["publish", "copy"]);
    assert!(!archive.path(".copy.quinal-publishing").exists());
    let later = files_in(&archive.path("copy"));
    assert_eq!(
        (&later["CNAME"], &later[".git/HEAD"]),
        (&earlier["CNAME"], &earlier[".git/HEAD"])
    );
    for (path, bytes) in later {
        let text = String::from_utf8_lossy(&bytes);
        let is_told = ["Stone Race", "A limestone", "DLP.Games.9101"]
            .iter()
            .any(|secret| text.contains(secret));
        assert!(path.starts_with("manual/") || !is_told, "{path}");
    }
}

#[test]
#[ignore = "slow"]
fn a_copy_has_what_the_server_would_refuse_for_its_size() {
    let archive = Archive::new();
    // Four bytes each, so that few records pass the limit on an answer.
    let text = "🎲".repeat(180_000);
    let rows: String = (0..8)
        .map(|number| format!("Slabs,{number} {text},{text},{text}\n"))
        .collect();
    archive.import(
        "long.csv",
        format!("game,content,rules,translation\n{rows}"),
    );
    archive.serve().get("/api/v1/evidence").expect(422);

    archive.run(&["publish", "copy"]);
    let list = archive.path("copy/api/v1/evidence.json");
    assert!(list.metadata().unwrap().len() > 16 << 20);
}
