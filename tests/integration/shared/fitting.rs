//! The boards of DLP's records, and the games that are played on them.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{items, shared};
use crate::support::Archive;

#[test]
#[ignore = "needs ../shared"]
fn every_link_that_fits_opens_a_game_of_the_records_size() {
    let archive = Archive::whole();
    archive.run(&["import", &shared("dlp/database.zip")]);
    let server = archive.serve();
    let (mut fitted, mut sites_of) = (BTreeMap::new(), BTreeMap::new());
    for record in server.all("evidence") {
        let (id, board) = (record["id"].as_str().unwrap(), &record["board"]);
        for link in items(&record["reconstructions"]) {
            assert_eq!(link["fits"].is_null(), board.is_null(), "{id}");
            if link["fits"] != true {
                continue;
            }
            let mut route = format!("reconstructions/{}?", link["slug"].as_str().unwrap());
            for (name, value) in link["options"].as_object().unwrap() {
                route += &format!("options.{name}={}&", value.to_string().trim_matches('"'));
            }
            let sites = sites_of
                .entry(route)
                .or_insert_with_key(|route| server.api(route)["sites"].clone());
            if link["relation"] == "same_game"
                && board["certainty"] == "exact"
                && !board["features"].to_string().contains("further_parts")
                && let [size] = items(&board["sizes"])
            {
                let area = size[0].as_u64().unwrap() * size[1].as_u64().unwrap();
                assert_eq!(*sites, area, "{id} in {}", link["slug"]);
            }
            fitted.entry(id.to_owned()).or_insert(sites.clone());
        }
    }
    assert!(fitted.len() >= 500, "{}", fitted.len());
    for (number, sites) in [
        (2, json!(30)),
        (147, json!(56)),
        (521, Value::Null),
        (610, json!(61)),
        (778, json!(238)),
        (975, json!(22)),
        (1107, json!(49)),
    ] {
        let found = fitted.get(&format!("DLP.Evidence.{number}"));
        assert_eq!(*found.unwrap_or(&Value::Null), sites, "{number}");
    }
}
