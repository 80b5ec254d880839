//! The five questions of the manual, on DLP's dump. The right answers are worked out from MariaDB's
//! reading of it.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{items, oracle, shared, sorted};
use crate::support::{Archive, Server, one_line};

const KOURION: [f64; 2] = [34.664, 32.888];
const SENET: u64 = 3;

fn number(record: &Value) -> u32 {
    record["n"].as_u64().unwrap() as u32
}

fn numbers<'a>(records: impl IntoIterator<Item = &'a Value>) -> Vec<u32> {
    let numbers: BTreeSet<_> = records.into_iter().map(number).collect();
    numbers.into_iter().collect()
}

fn has_point(record: &Value, test: impl Fn([f64; 2]) -> bool) -> bool {
    let mut points = items(&record["points"]).iter();
    points.any(|point| test([0, 1].map(|axis| point[axis].as_f64().unwrap())))
}

fn km_between(a: [f64; 2], b: [f64; 2]) -> f64 {
    let ([lat_a, lon_a], [lat_b, lon_b]) = (a.map(f64::to_radians), b.map(f64::to_radians));
    let cosine = lat_a.sin() * lat_b.sin() + lat_a.cos() * lat_b.cos() * (lon_a - lon_b).cos();
    6371.0 * cosine.min(1.0).acos()
}

/// A record that lacks its latest year is taken to end in `latest`.
fn overlaps(record: &Value, [from, to]: [i64; 2], latest: i64) -> bool {
    let last = record["latest"].as_i64().unwrap_or(latest);
    let first = record["earliest"].as_i64();
    first.is_some_and(|first| first <= to && last >= from)
}

/// A game whose records all lie well inside Africa must be there with the earliest of them, and
/// one whose records all lie far from it must not.
fn sowing_games_in_africa(server: &Server, records: &[Value]) {
    let is_inside = |[lat, lon]: [f64; 2]| (-35.0..15.0).contains(&lat) && lon.abs() < 40.0;
    let is_far = |[_, lon]: [f64; 2]| lon.abs() > 60.0;
    let groups = server.all("attestations?by=game&concept=sowing&continent=Africa");
    let (mut inside, mut far) = (0, 0);
    for game in server.ids("games?concept=sowing&per_page=100") {
        let is_own = |record: &&Value| format!("DLP.Games.{}", record["game"]) == game;
        let own: Vec<_> = records.iter().filter(is_own).collect();
        let group = groups.iter().find(|group| group["value"] == game);
        if own.is_empty() {
            continue;
        }
        if own.iter().all(|record| has_point(record, is_inside)) {
            let (group, years) = (group.unwrap(), own.iter().map(|one| &one["earliest"]));
            let earliest = years.clone().filter_map(Value::as_i64).min();
            let undated = years.filter(|year| year.is_null()).count();
            assert_eq!(group["earliest"]["date"]["earliest"].as_i64(), earliest);
            assert_eq!(group["undated"], undated, "{game}");
            inside += 1;
        } else if own.iter().all(|record| has_point(record, is_far)) {
            assert!(group.is_none(), "{game}");
            far += 1;
        }
    }
    assert!(inside > 10 && far > 3, "{inside} and {far}");
}

fn boards_near_kourion(server: &Server, records: &[Value]) {
    let doubts = ["Game not named", "Ambiguous pattern"];
    let is_wanted = |record: &&Value| {
        let mut flags = items(&record["tags"]["uncertainty"]).iter();
        record["type"] == "Artifact"
            && has_point(record, |point| km_between(point, KOURION) <= 50.0)
            && !flags.any(|flag| doubts.iter().any(|doubt| flag == doubt))
    };
    let without = doubts.map(|doubt| format!("&without=uncertainty:{doubt}"));
    let query = format!(
        "near=Kourion&radius_km=50&type=Artifact{}",
        without.concat()
    );
    let expected = numbers(records.iter().filter(is_wanted));
    assert!(expected.len() > 100);
    assert_eq!(server.numbers(&query), expected);
}

fn roman_britain(server: &Server, records: &[Value]) {
    let is_british = |[lat, lon]: [f64; 2]| (50.0..59.5).contains(&lat) && lon.abs() < 6.0;
    let is_wanted =
        |record: &&Value| has_point(record, is_british) && overlaps(record, [43, 410], i64::MAX);
    let expected = numbers(records.iter().filter(is_wanted));
    assert!(expected.len() > 10);
    assert_eq!(server.numbers("period=Roman Britain"), expected);
    let table = server.page("/evidence?period=Roman Britain&view=table");
    assert_eq!(
        table.texts(".results tbody td:first-child"),
        Vec::from_iter(expected.iter().map(u32::to_string))
    );
    let figure = server.get("/map.svg?period=Roman Britain").expect(200);
    assert!(figure.header("content-type").starts_with("image/svg+xml"));
}

fn sources_on_gambling(server: &Server, records: &[Value]) {
    let speaks_of_it = |record: &&Value| {
        let content = record["content"].as_str().unwrap().to_lowercase();
        let mut words = content.split(|c: char| !c.is_alphabetic());
        words.any(|word| ["gambling", "gamblers", "wager", "stakes", "bets"].contains(&word))
    };
    let (found, certain) = (
        server.numbers("q=gambling"),
        numbers(records.iter().filter(speaks_of_it)),
    );
    assert!(certain.len() > 4 && certain.iter().all(|one| found.contains(one)));
    let found = records.iter().filter(|one| found.contains(&number(one)));
    let expected = sorted(found.flat_map(|record| items(&record["sources"])));
    let ris = server
        .get("/api/v1/bibliography?q=gambling&format=ris")
        .body;
    let notes = ris.lines().filter(|line| line.starts_with("N1  - "));
    let mut entries: Vec<_> = notes
        .map(|note| one_line(note.split_once(": ").unwrap().1))
        .collect();
    entries.sort();
    assert_eq!(entries, expected);
}

fn senet_in_two_kingdoms(server: &Server, records: &[Value]) {
    let senet = records.iter().filter(|record| record["game"] == SENET);
    let ends = senet.clone().filter_map(|one| one["latest"].as_i64());
    let latest = ends.max().unwrap();
    let is_in_egypt = |record: &&Value| {
        record["areas"][0] == "Ancient Egypt"
            || has_point(record, |[lat, lon]| {
                (22.0..31.6).contains(&lat) && lon < 34.0
            })
    };
    for (name, years) in [
        ("New Kingdom", [-1550, -1069]),
        ("Middle Kingdom", [-2055, -1650]),
    ] {
        let then = senet.clone().filter(|one| overlaps(one, years, latest));
        let query = format!("game=DLP.Games.{SENET}&per_page=100");
        assert_eq!(
            server.numbers(&format!("{query}&from={name}&to={name}")),
            numbers(then.clone())
        );
        let expected = numbers(then.filter(is_in_egypt));
        assert!(expected.len() > 5);
        assert_eq!(server.numbers(&format!("{query}&period={name}")), expected);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_five_questions_of_the_manual_are_answered() {
    let archive = Archive::whole();
    archive.run(&[
        "import",
        &shared("dlp/database.zip"),
        &shared("gazetteer/pleiades-places.csv.gz"),
        &shared("gazetteer/pleiades-names.csv.gz"),
    ]);
    let (server, records) = (archive.serve(), oracle());
    sowing_games_in_africa(&server, &records);
    boards_near_kourion(&server, &records);
    roman_britain(&server, &records);
    sources_on_gambling(&server, &records);
    senet_in_two_kingdoms(&server, &records);

    let manual = server.page("/manual/questions").raw_text("pre");
    assert!(manual.lines().count() >= 5);
    for address in manual.lines() {
        let page = server.page(address);
        let answers = page.texts(".hit, .results tbody tr, .cited li");
        assert!(answers.len() > 5, "{address}");
        server.api(&address[1..].replace("&view=table", ""));
    }
}
