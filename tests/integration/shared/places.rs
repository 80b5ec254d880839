//! Countries, Pleiades' places and named periods, on DLP's records.

use super::{items, oracle, shared};
use crate::support::Archive;

#[test]
#[ignore = "needs ../shared"]
fn every_record_is_on_a_continent_and_pleiades_names_its_sites() {
    let archive = Archive::new();
    archive.run(&["import", &shared("dlp/database.zip"), &shared("gazetteer")]);
    let server = archive.serve();
    let records = server.all("evidence?per_page=100");
    assert!(records.len() >= oracle().len());
    for record in &records {
        let place = &record["modern_place"];
        assert!(!items(&place["continents"]).is_empty(), "{}", record["id"]);
        let has_country = !items(&place["countries"]).is_empty();
        assert!(
            has_country || items(&record["points"]).is_empty(),
            "{}",
            record["id"]
        );
    }
    for (name, id) in [
        ("Kourion", 707_549),
        ("Palmyra", 668_331),
        ("Ephesus", 599_612),
        ("Sabratha", 344_282),
        ("Cilurnum", 89_144),
        ("Timgad", 334_636),
    ] {
        let list = server.api(&format!("evidence?near={name}"));
        assert_eq!(
            list["meanings"]["places"][0]["id"],
            format!("pleiades:{id}")
        );
    }
    server.get("/api/v1/evidence?near=Aphrodisias").expect(400);
    assert_eq!(
        server.api("evidence?near=Kourion&country=Cyprus")["total"],
        133
    );
}
