//! Tests on DLP's real data, which is read in place from `../shared`. Run them with
//! `cargo test -- --ignored`.

mod boards;
mod corpus;
mod dump;
mod fitting;
mod five_questions;
mod inputs;
mod places;
mod portal;
mod questions;
mod words;

use std::fs::File;

use icu_normalizer::ComposingNormalizerBorrowed;
use serde_json::Value;

use crate::support::{one_line, project};

fn shared(path: &str) -> String {
    project("../shared").join(path).to_str().unwrap().to_owned()
}

/// The dump's records as MariaDB reads them.
fn oracle() -> Vec<Value> {
    let file = File::open(shared("oracle/evidence.json.gz")).unwrap();
    let records: Vec<Value> =
        serde_json::from_reader(std::io::BufReader::new(flate2::read::GzDecoder::new(file)))
            .unwrap();
    assert_eq!(records.len(), 1266);
    records
}

/// Text as the archive stores it, with null as empty.
fn tidy(text: &Value) -> String {
    let text = text
        .as_str()
        .unwrap_or_default()
        .trim()
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    ComposingNormalizerBorrowed::new_nfc()
        .normalize(&text)
        .into_owned()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

fn sorted<'a>(texts: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
    let mut texts: Vec<_> = texts
        .into_iter()
        .map(|text| one_line(&tidy(text)))
        .collect();
    texts.sort();
    texts.dedup();
    texts
}

/// Checks all that both a dump and a portal page can give.
#[track_caller]
fn assert_agrees(record: &Value, truth: &Value) {
    let id = &record["id"];
    for (ours, theirs) in [("type", "type"), ("rules", "rules"), ("content", "content")] {
        assert_eq!(tidy(&record[ours]), tidy(&truth[theirs]), "{ours} of {id}");
    }
    assert_eq!(
        tidy(&record["game"]["name"]),
        tidy(&truth["game_name"]),
        "{id}"
    );
    assert_eq!(
        [&record["date"]["earliest"], &record["date"]["latest"]],
        [&truth["earliest"], &truth["latest"]],
        "{id}"
    );
    assert_eq!(
        [&record["areas"], &record["confidence"]],
        [&truth["areas"], &truth["confidence"]],
        "{id}"
    );
    assert_eq!(
        items(&record["points"]).len(),
        items(&truth["points"]).len(),
        "{id}"
    );
    for (ours, theirs) in items(&record["points"]).iter().zip(items(&truth["points"])) {
        let apart = |a: &Value, b: &Value| (a.as_f64().unwrap() - b.as_f64().unwrap()).abs();
        assert!(
            apart(&ours["lat"], &theirs[0]) + apart(&ours["lon"], &theirs[1]) < 1e-9,
            "{id}"
        );
    }
    for tag in ["ages", "social_statuses", "genders", "spaces"] {
        assert_eq!(
            sorted(items(&record["tags"][tag])),
            sorted(items(&truth["tags"][tag])),
            "{tag} of {id}"
        );
    }
    let sources = items(&record["sources"])
        .iter()
        .map(|source| &source["text"]);
    assert_eq!(sorted(sources), sorted(items(&truth["sources"])), "{id}");
}
