//! Filters by a game's category, by the concepts of its rules and by modern borders, and `without`.

use serde_json::json;

use crate::support::{Archive, Curator, Server, assert_has};

const FINDS: &str = "\
inventory,game,type,date,latitude,longitude,area,uncertainty
kourion,Slabs,Artifact,2000 BC,34.665,32.886,,Game not named
enkomi,Slabs,Artifact,1200 BC,35.166,33.87,,
giza,Slabs,Artifact,1400 BC,29.98,31.13,,Graffiti
oasis,Slabs,Ethnography,,,,Oasis,
ghana,Slabs,Ethnography,1900,,,Ghana,
adrift,Slabs,Artifact,,30,-40,,
";
const OASIS: &str = "<kml><Polygon><coordinates>28,25 29,25 29,26</coordinates></Polygon></kml>";

pub fn archive() -> Archive {
    let archive = Archive::new();
    archive.import("finds.csv", FINDS);
    archive.import("Oasis.kml", OASIS);
    archive
}

/// The inventory numbers of the finds that a query string gives.
#[track_caller]
pub fn finds(server: &Server, query: &str) -> String {
    let items = server.all(&format!("evidence?{query}"));
    let mut names: Vec<_> = items
        .iter()
        .filter_map(|item| item["inventory"].as_str())
        .collect();
    names.sort_unstable();
    names.join(" ")
}

#[test]
fn a_record_is_in_the_country_of_its_points_or_its_areas() {
    let archive = archive();
    let server = archive.serve();
    for (query, expected) in [
        ("country=cyprus", "enkomi kourion"),
        ("country=Egypt&country=Ghana", "ghana giza oasis"),
        ("country=UK", ""),
        ("continent=africa", "ghana giza oasis"),
        ("area=Africa", "ghana giza oasis"),
        ("area=Oasis&area=Cyprus", "enkomi kourion oasis"),
        ("outside_area=Africa", "enkomi kourion"),
    ] {
        assert_eq!(finds(&server, query), expected, "{query}");
    }
    let list = server.api("evidence?continent=Africa&from=1000");
    assert_eq!((&list["total"], &list["undated"]), (&json!(1), &json!(1)));
    assert_eq!(list["facets"]["country"][0]["value"], "Ghana");
    let record = &server.api("evidence?q=kourion")["items"][0];
    assert_eq!(
        record["modern_place"],
        json!({"countries": ["Cyprus"], "continents": ["Asia"], "derived": true})
    );
    let page = server.page(&format!("/evidence/{}", record["id"].as_str().unwrap()));
    assert_has(&page.text(".facts"), &["Cyprus, Asia", "Derived"]);
    assert!(server.api("evidence?q=adrift")["items"][0]["modern_place"].is_null());
    let refusal = server.get("/api/v1/evidence?country=Atlantis").expect(400);
    assert_has(&refusal.body, &["Atlantis", "Afghanistan"]);
}

#[test]
fn evidence_follows_its_games_categories() {
    let archive = archive();
    let (token, server) = (archive.token("editor"), archive.serve());
    assert_eq!(finds(&server, "category=sow"), "");
    let game = &server.api("evidence?q=giza")["items"][0]["game"]["id"];
    let route = format!("games/{}", game.as_str().unwrap());
    Curator::new(&server, token)
        .patch(&route, json!({"categories": ["Two rows"]}))
        .expect(200);
    for category in ["TWO+ROWS", "sow", "Mancala"] {
        let query = format!("category={category}&country=Cyprus");
        assert_eq!(finds(&server, &query), "enkomi kourion");
        let games = server.ids(&format!("games?category={category}"));
        assert_eq!(games, [game.as_str().unwrap()]);
    }
}

#[test]
fn evidence_follows_the_concepts_of_its_games_rules() {
    let archive = archive();
    let (token, server) = (archive.token("editor"), archive.serve());
    assert_eq!(server.numbers("concept=three dice"), [1470, 1471]);
    let withdrawal = "reconstructions/los-doze-canes?reason=Mistaken";
    let canes = server.api("reconstructions/los-doze-canes");
    let of_canes = format!("game={}", canes["game"]["id"].as_str().unwrap());
    let with_board = format!("{of_canes}&concept=tables board");
    assert_eq!(server.numbers(&with_board), server.numbers(&of_canes));
    Curator::new(&server, token)
        .try_send("DELETE", withdrawal, Some("*"), b"")
        .unwrap()
        .expect(204);
    assert!(server.numbers(&with_board).is_empty() && !server.numbers(&of_canes).is_empty());
}

#[test]
fn any_filter_can_be_left_out() {
    let archive = archive();
    let server = archive.serve();
    for (query, expected) in [
        ("without=uncertainty:game not named", "adrift enkomi giza"),
        ("without=country:Cyprus&without=has:uncertainty", "adrift"),
        ("without=to:1300 BC", "adrift enkomi"),
        ("without=area:Asia", "adrift giza"),
        ("without=near:34.6,32.9&radius_km=50", "adrift enkomi giza"),
        (
            "without=within:29,31,31,32&without=q:adrift",
            "enkomi kourion",
        ),
    ] {
        let query = format!("type=Artifact&{query}");
        assert_eq!(finds(&server, &query), expected, "{query}");
    }
    let list = server.api("evidence?from=1000&without=country:Egypt");
    assert_eq!(list["undated"], 1);
    let map = server.api("map?q=slabs&without=type:Artifact");
    assert_eq!(map["points"], json!([]));
    for bad in ["type", "type:", "sort:id", "type:Rumour", "from:soon"] {
        let refusal = server.get(&format!("/api/v1/evidence?without={bad}"));
        assert_eq!(refusal.expect(400).json()["parameter"], "without");
    }
}

#[test]
fn a_click_leaves_a_value_out_and_another_brings_it_back() {
    let archive = archive();
    let server = archive.serve();
    let page = server.page("/evidence?country=Cyprus");
    let without = page.attributes("a.exclude[aria-label$='Game not named']", "href");
    let page = server.page(&without[0]);
    assert_has(&page.text(".toolbar"), &["1 result"]);
    assert_has(
        &page.text(".chosen"),
        &["Without uncertainty: Game not named"],
    );
    let undo = page.attributes(".chosen a", "href").pop().unwrap();
    assert_eq!(undo, "/evidence?country=Cyprus");
    // The radius goes with the last filter that needs it.
    let page = server.page("/evidence?without=near:34.6,32.9&radius_km=50");
    assert_eq!(page.attributes(".chosen a", "href"), ["/evidence"]);
}
