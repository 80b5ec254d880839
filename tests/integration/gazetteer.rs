//! Places by name. The gazetteer's rows are made up.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::families::{archive, finds};
use crate::support::{Archive, Curator, assert_has};

const PLACES: &str = "\
authors,reprLong,id,path,title,description,reprLat,locationPrecision
\"A, B\",32.88,11,/places/11,Kourion/Curi(um),\"Two\nlines\",34.66,precise
A,32.9,12,/places/12,Kourion (harbour),,34.6,rough
A,33.87,21,/places/21,Twinton,,35.16,precise
A,31.13,22,/places/22,Twinton (in Egypt),,29.98,precise
A,,31,/places/31,Lostopolis,,,unlocated
A,1,99-copy,/errata/99-copy,Kourion,,1,precise
";
const NAMES: &str = "\
id,pid,title,nameAttested,nameTransliterated,reprLat,reprLong
a,/places/11,Episkopi,Κούριον,\"Episkopí, Bishopton\",34.66,32.88
";

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_place_goes_by_any_of_its_names_in_either_order_of_import() {
    let archive = archive();
    let server = archive.serve();
    for root in ["", "/api/v1"] {
        let refusal = server.get(&format!("{root}/evidence?near=Kourion"));
        assert_has(
            &refusal.expect(400).body,
            &["quinal import pleiades-places"],
        );
    }
    assert_has(&archive.import("names.csv", NAMES), &["names:    3 new"]);
    let report = archive.import("places.csv.gz", gzipped(PLACES));
    assert_has(&report, &["places:   5 new", "errata"]);
    for name in [
        "kourion",
        "Curi",
        "Curium",
        "episkopi",
        "Bishopton",
        "%CE%9A%CE%BF%CF%85%CF%81%CE%B9%CE%BF%CE%BD",
        "pleiades:11",
    ] {
        assert_eq!(finds(&server, &format!("near={name}")), "kourion", "{name}");
    }
    assert_eq!(
        finds(&server, "near=Kourion&radius_km=150"),
        "enkomi kourion"
    );
    assert_eq!(
        finds(&server, "country=Cyprus&without=near:Kourion"),
        "enkomi"
    );
    let list = server.api("evidence?near=Kourion");
    assert_eq!(list["meanings"]["places"][0]["id"], "pleiades:11");
    let page = server.page("/evidence?near=Kourion");
    assert_eq!(
        page.attributes(".meaning a", "href"),
        ["https://pleiades.stoa.org/places/11"]
    );
    assert_has(
        &page.text(".criteria"),
        &["Within 50 km of: Kourion", "CC BY"],
    );
    assert_eq!(server.ids("places?q=bish"), ["pleiades:11"]);
    let unlocated = server.get("/api/v1/evidence?near=Lostopolis").expect(400);
    assert_has(&unlocated.body, &["does not know where"]);

    let moved = PLACES
        .replace("33.87,21", "32.88,21")
        .replace("35.16", "34.66");
    assert_has(
        &archive.import("later.csv", moved),
        &["0 new, 1 changed, 4 unchanged"],
    );
    assert_eq!(finds(&server, "near=pleiades:21"), "kourion");
}

#[test]
fn a_name_of_several_places_lists_them() {
    let archive = archive();
    archive.import("places.csv", PLACES);
    let server = archive.serve();
    let problem = server
        .get("/api/v1/evidence?near=Twinton")
        .expect(400)
        .json();
    assert_eq!(problem["candidates"][1]["value"], "pleiades:22");
    assert_has(&problem["detail"].to_string(), &["pleiades:21", "Egypt"]);
    for (query, expected) in [
        ("near=twinton", "giza"),
        ("country=Egypt&without=near:Twinton", "oasis"),
    ] {
        let page = server.get(&format!("/evidence?{query}")).expect(400).page();
        let links = page.attributes(".candidates a[rel]", "href");
        assert_eq!(
            finds(&server, links[1].split_once('?').unwrap().1),
            expected
        );
    }
}

#[test]
fn an_uploaded_gazetteer_survives_a_backup() {
    let archive = archive();
    let (token, server) = (archive.token("editor"), archive.serve());
    let curator = Curator::new(&server, token);
    let report = curator
        .upload("imports", &gzipped(PLACES))
        .expect(200)
        .json();
    assert_eq!(report["counts"]["places"]["new"], 5);
    curator.upload("imports", NAMES.as_bytes()).expect(200);
    archive.run(&["backup", "backup.zip"]);
    let restored = Archive::new();
    restored.run(&["restore", archive.path("backup.zip").to_str().unwrap()]);
    assert_eq!(finds(&restored.serve(), "near=Episkopi"), "kourion");
}

#[test]
fn a_damaged_gazetteer_is_refused_with_its_line() {
    let archive = Archive::new();
    for (text, cause) in [
        (PLACES.replace("34.6,", "134.6,"), "line 4: “134.6”"),
        (PLACES.replace(",21,", ",x,"), "line 5: “x”"),
        (
            PLACES[..PLACES.find("Lostopolis").unwrap()].to_owned(),
            "cut short",
        ),
        (
            NAMES.replace("nameTransliterated", "geometry"),
            "file of locations",
        ),
    ] {
        assert_has(&archive.refuse("bad.csv", text), &[cause]);
    }
}

#[test]
fn a_place_in_a_query_is_offered_as_a_filter() {
    let archive = archive();
    archive.import("places.csv", PLACES);
    let server = archive.serve();
    for (query, offer) in [
        ("slabs near Kourion", "q=slabs&near=Kourion&radius_km=50"),
        (
            "What was found within 20 km of Kourion%3F",
            "near=Kourion&radius_km=20",
        ),
        ("slabs before 1500 BC", "q=slabs&to=1501%20BCE"),
        ("slabs after the 1st century BC", "q=slabs&from=1"),
        ("mancala in Africa", "continent=Africa&concept=sowing"),
        ("slabs from the UK", "q=slabs&country=United%20Kingdom"),
    ] {
        let list = server.api(&format!("search?q={query}"));
        assert_eq!(list["offers"][0], format!("/api/v1/evidence?{offer}"));
    }
    assert_eq!(server.api("evidence?q=slabs")["offers"].to_string(), "[]");
}
