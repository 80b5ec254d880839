//! Backing up, restoring and verifying, and folders of other versions.

use diesel::Connection;
use diesel::connection::SimpleConnection;
use serde_json::json;

use crate::support::{Archive, Curator, assert_has, assert_same_contents, png, project};

const SLAB: &str = "evidence/DLP.Evidence.9001";

fn execute(archive: &Archive, statements: &str) {
    std::fs::create_dir_all(archive.path("data")).unwrap();
    diesel::SqliteConnection::establish(archive.path("data/archive.sqlite").to_str().unwrap())
        .unwrap()
        .batch_execute(statements)
        .unwrap();
}

#[test]
fn a_backup_made_while_serving_restores_every_revision_and_image() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let image = curator.add_image(&png(20, 10));
    curator
        .patch(SLAB, json!({"illustrations": [{"image": image}]}))
        .expect(200);
    curator
        .patch(SLAB, json!({"content": "A basalt slab."}))
        .expect(200);
    let backup = archive.path("backup.zip");
    let backup = backup.to_str().unwrap();
    assert_has(&archive.run(&["backup", backup]), &["1 images"]);
    assert_has(
        &archive.fail(&["backup", "dump.sql"]),
        &["other than a backup"],
    );
    assert_has(&archive.fail(&["restore", "--force", backup]), &["in use"]);

    // Having been opened does not make a folder its owner's.
    let elsewhere = Archive::new();
    assert_has(&elsewhere.fail(&["verify"]), &["there is none"]);
    elsewhere.run(&["search", "dice"]);
    elsewhere.run(&["restore", backup]);
    let copy = elsewhere.serve_with(&["--read-only"]);
    assert_same_contents(&copy.contents(), &server.contents());
    for route in [
        "history/DLP.Evidence.9001",
        &format!("{SLAB}?revision=1"),
        &format!("{SLAB}?revision=2"),
    ] {
        assert_eq!(copy.api(route), server.api(route));
    }
    assert!(copy.get(&image).bytes == png(20, 10));
    copy.get(&format!("{image}/thumbnail")).expect(200);
    assert_eq!(copy.numbers("q=basalt"), [9001]);
    Curator::new(&copy, curator.token.clone())
        .patch(SLAB, json!({"confidence": 1}))
        .expect(403);
}

#[test]
fn a_restore_replaces_an_owners_data_only_when_told_to_and_from_a_sound_backup() {
    let archive = Archive::new();
    archive.run(&["backup", "early.zip"]);
    archive.import("dump.sql", crate::support::DUMP);
    assert_has(&archive.fail(&["restore", "early.zip"]), &["--force"]);
    let mut bytes = std::fs::read(archive.path("early.zip")).unwrap();
    archive.write("cut.zip", &bytes[..bytes.len() / 2]);
    bytes[900] ^= 0xff;
    archive.write("damaged.zip", bytes);
    assert_has(
        &archive.fail(&["restore", "--force", "cut.zip"]),
        &["cut short"],
    );
    assert_has(
        &archive.fail(&["restore", "--force", "damaged.zip"]),
        &["damaged"],
    );
    assert_eq!(archive.serve().numbers("q=graffiti"), [9004]);

    assert_has(
        &archive.run(&["restore", "--force", "early.zip"]),
        &["replaced-"],
    );
    assert_eq!(archive.serve().numbers("q=graffiti"), [0; 0]);
}

#[test]
fn verify_names_what_is_damaged_and_rebuilds_the_index() {
    let archive = Archive::with_dump();
    let image = Curator::new(&archive.serve(), archive.token("first")).add_image(&png(5, 5));
    assert_has(
        &archive.run(&["verify"]),
        &["database: ok", "images: ok", "index: ok"],
    );
    archive.write("data/index/meta.json", "rubbish");
    assert_has(&archive.fail(&["verify"]), &["index", "--rebuild-index"]);
    archive.run(&["verify", "--rebuild-index"]);
    archive.write(&format!("data{image}"), "rubbish");
    assert_has(
        &archive.fail(&["verify"]),
        &[&image["/images/".len()..], "damaged"],
    );
    execute(
        &archive,
        "UPDATE revisions SET body = '{' WHERE record_id = 'DLP.Evidence.9002'",
    );
    assert_has(
        &archive.fail(&["verify"]),
        &["database", "DLP.Evidence.9002"],
    );
}

#[test]
fn a_folder_from_a_newer_version_is_refused_untouched() {
    let archive = Archive::with_dump();
    archive.run(&["backup", "backup.zip"]);
    execute(&archive, "PRAGMA user_version = 999");
    let stored = || {
        ["data/archive.sqlite", "data/index/meta.json"]
            .map(|name| std::fs::read(archive.path(name)).unwrap())
    };
    let before = stored();
    for command in [
        &["serve", "--bind=127.0.0.1:0"][..],
        &["import", "dump.sql"],
        &["verify", "--rebuild-index"],
        &["token", "create", "first"],
    ] {
        assert_has(&archive.fail(command), &["newer Quinal"]);
    }
    archive.fail(&["restore", "backup.zip"]);
    assert!(stored() == before);
}

/// Each fixture is a backup that a release made, and none is ever changed.
#[test]
fn every_format_opens_whole() {
    let entries = std::fs::read_dir(project("migrations")).unwrap();
    let formats = entries
        .filter(|entry| entry.as_ref().unwrap().path().is_dir())
        .count();
    for format in 1..=formats {
        let archive = Archive::whole();
        let fixture = project(&format!("tests/fixtures/formats/{format}.zip"));
        archive.run(&["restore", fixture.to_str().unwrap()]);
        archive.run(&["verify"]);
        assert_has(&archive.run(&["token", "list"]), &["fixture"]);
        let server = archive.serve();
        let slab = server.api(SLAB);
        assert_eq!(slab["content"], "A basalt slab.");
        assert_eq!(slab["translations"][0]["original"], "Tabula");
        server
            .get(slab["illustrations"][0]["image"].as_str().unwrap())
            .expect(200);
        assert_has(
            &server.api(&format!("{SLAB}?revision=1")).to_string(),
            &["limestone"],
        );
        assert_has(
            &server
                .get("/api/v1/evidence/DLP.Evidence.9004")
                .expect(410)
                .body,
            &["Entered twice"],
        );
        assert_eq!(server.api("evidence?q=obsidian")["total"], 2);
        assert_eq!(server.numbers("area=Testland&sort=id"), [9002, 9003]);
        server.page("/play/my-dogs");
        assert_eq!(server.api("periods/roman-britain")["from"], 43);
        if format >= 2 {
            assert_eq!(server.ids("places?q=slabopolis"), ["pleiades:11"]);
            assert_eq!(server.api("periods/slab-age")["to"], -1800);
            assert_eq!(server.api("periods/slab-age/history")["total"], 2);
        }
        if format >= 3 {
            assert_eq!(server.api("games/9101?edition=first")["name"], "Slabs");
            assert_eq!(server.api("games/9101")["name"], "Flagstones");
        }
        archive.run(&["edition", "create", "upgraded"]);
        assert_eq!(server.api(&format!("{SLAB}?edition=upgraded")), slab);
    }
}
