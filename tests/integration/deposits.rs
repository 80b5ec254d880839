//! An edition's deposit, and the archive that it makes. Outside validators read it in `tests/clients`.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::support::{Archive, Curator, DUMP, KML, assert_has, png};

const SLAB: &str = "evidence/DLP.Evidence.9001";

fn unzipped(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let member = |index| {
        let (mut file, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len())
        .map(member)
        .collect()
}

fn zipped(files: &BTreeMap<String, Vec<u8>>, folder: &str) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(format!("{folder}{name}"), SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn deposit(archive: &Archive, name: &str) -> Vec<u8> {
    archive.run(&["edition", "deposit", "first", name]);
    std::fs::read(archive.path(name)).unwrap()
}

#[test]
fn a_deposit_makes_the_same_archive_again() {
    let archive = Archive::with_dump();
    archive.import("Testland.kml", KML);
    archive.import("finds.csv", "game,content\nKnuckles,A lid\n");
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("editor"));
    let image = curator.add_image(&png(20, 10));
    curator
        .patch(
            SLAB,
            json!({"illustrations": [{"image": image}], "confidence": null}),
        )
        .expect(200);
    let withdrawn = "reconstructions/los-doze-canes";
    curator
        .withdraw(&format!("{withdrawn}?reason=Wrong"))
        .expect(204);
    archive.run(&["edition", "create", "first"]);
    let (bytes, contents) = (deposit(&archive, "a.zip"), server.contents());
    let history = server.api("history/DLP.Evidence.9001");

    curator.patch(SLAB, json!({"content": "Later.", "illustrations": [{"image": curator.add_image(&png(3, 3))}]})).expect(200);
    archive.import(
        "Testland.kml",
        KML.replacen(",", ".5,", 1).replace("..", "."),
    );
    archive.run(&["edition", "create", "second"]);
    assert!(deposit(&archive, "b.zip") == bytes);
    assert!(server.get("/editions/first/deposit.zip").expect(200).bytes == bytes);
    assert_has(
        &archive.fail(&["edition", "deposit", "first", "a.zip"]),
        &["has that name"],
    );
    let files = unzipped(&bytes);
    assert!(files[&format!("{}.png", &image[1..])] == png(20, 10));
    assert!(
        files.contains_key("rules/cab-e-quinal.rules")
            && !files.contains_key("rules/los-doze-canes.rules")
    );

    // The new archive is being served, and has been searched.
    let other = Archive::new();
    let copy = other.serve();
    let (before, token) = (copy.contents(), other.token("keeper"));
    other.write("deposit.zip", &bytes);
    assert_has(
        &other.run(&["import", "--dry-run", "deposit.zip"]),
        &["dry run"],
    );
    assert_eq!(copy.contents(), before);
    assert_has(
        &other.run(&["import", "deposit.zip"]),
        &["now has the edition first"],
    );
    assert_eq!(copy.contents(), contents);
    assert_eq!(copy.api("history/DLP.Evidence.9001"), history);
    copy.get(&format!("/api/v1/{withdrawn}")).expect(410);
    copy.get(&format!("{image}/thumbnail")).expect(200);
    other.run(&["verify"]);
    let again = unzipped(&deposit(&other, "again.zip"));
    assert!(again["evidence.jsonl"] == files["evidence.jsonl"]);

    Curator::new(&copy, curator.token.clone())
        .patch(SLAB, json!({"confidence": 1}))
        .expect(401);
    Curator::new(&copy, token)
        .patch(SLAB, json!({"content": "Elsewhere."}))
        .expect(200);
    assert_has(&other.run(&["import", "deposit.zip"]), &["already has"]);
    assert_eq!(
        copy.numbers("q=limestone&edition=first&sort=id"),
        [9001, 9004]
    );
    assert_eq!(copy.numbers("q=elsewhere"), [9001]);
}

#[test]
fn a_deposit_holds_no_token_and_nothing_of_an_unpublished_game() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("editor"));
    archive.token("bystander");
    curator
        .patch(
            SLAB,
            json!({"illustrations": [{"image": curator.add_image(&png(5, 5))}]}),
        )
        .expect(200);
    archive.import(
        "newer.sql",
        DUMP.replace("'Slabs', 9201, 1", "'Slabs', 9201, 0"),
    );
    archive.run(&["edition", "create", "first"]);
    for (name, bytes) in unzipped(&deposit(&archive, "deposit.zip")) {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!name.starts_with("images/"));
        for secret in ["Slabs", "limestone", "Plain Rules", "bystander"] {
            assert!(!text.contains(secret), "{secret} is in {name}");
        }
    }

    // Neither a file nor a later corpus brings the game back.
    let other = Archive::new();
    other.import(
        "deposit.zip",
        std::fs::read(archive.path("deposit.zip")).unwrap(),
    );
    other.write(
        "corpus/games/more.toml",
        "[\"DLP.Games.9101\"]\nname = \"Slabs\"",
    );
    assert_eq!(other.run(&["search", "Slabs"]), "");
    assert_has(
        &other.fail(&["restore", "--force", "deposit.zip"]),
        &["quinal import"],
    );
    assert_has(
        &other.fail(&["backup", "deposit.zip"]),
        &["other than a backup"],
    );
}

#[test]
fn a_deposit_is_read_however_it_is_packed_and_refused_if_it_is_damaged() {
    let archive = Archive::with_dump();
    archive.run(&["edition", "create", "first"]);
    let bytes = deposit(&archive, "deposit.zip");
    let files = unzipped(&bytes);

    let other = Archive::new();
    let mut changed = files.clone();
    changed.get_mut("evidence.csv").unwrap().push(b'x');
    assert_has(
        &other.refuse("changed.zip", zipped(&changed, "")),
        &["evidence.csv", "checksum"],
    );
    changed.remove("evidence.csv");
    assert_has(
        &other.refuse("lacking.zip", zipped(&changed, "")),
        &["evidence.csv cannot be read"],
    );
    assert_has(
        &other.refuse("short.zip", &bytes[..bytes.len() / 2]),
        &["cut short"],
    );
    assert_has(
        &other.import("again.zip", zipped(&files, "quinal-first/")),
        &["now has"],
    );

    let other = Archive::new();
    files
        .iter()
        .for_each(|(name, bytes)| other.write(&format!("unpacked/{name}"), bytes));
    assert_has(&other.run(&["import", "unpacked"]), &["now has"]);

    let other = Archive::new();
    other.import("finds.csv", "game,content\nKnuckles,A lid\n");
    assert_has(
        &other.refuse("deposit.zip", &bytes),
        &["no imports, edits or editions", "evidence.jsonl"],
    );
    other.import("evidence.jsonl", &files["evidence.jsonl"]);
    assert_has(
        &other.run(&["search", "limestone OR lid"]),
        &["DLP.Evidence.9001", "Knuckles"],
    );
}
