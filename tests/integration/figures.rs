//! Maps and timelines as files for print, and the view that a map's page keeps.

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::support::{Archive, Page, Server, assert_has, encoded};

const FINDS: &str = "game,type,latitude,longitude,date,content
Senet,Artifact,34.66,32.89,100 BC - 100 AD,quartz Cyprus
Senet,Ethnography,35.17,33.90,1 BC,quartz Cyprus
Mehen,Artifact,-17.7,178.1,1 AD,quartz Pacific
Mehen,Artifact,-13.8,-172.1,1900,quartz Pacific
Mehen,Artifact,-16.8,179.99,1900,quartz Pacific Taveuni
Mehen,Artifact,-16.8,-179.99,1900,quartz Pacific Taveuni
Mehen,Artifact,,,,quartz Cyprus
";

fn archive() -> Archive {
    let archive = Archive::new();
    archive.import("finds.csv", FINDS);
    archive
}

/// Checks that the answer is well-formed SVG that refers to nothing outside itself.
fn figure(server: &Server, address: &str) -> Page {
    let answer = server.get(address).expect(200);
    assert_eq!(answer.header("content-type"), "image/svg+xml");
    let mut reader = Reader::from_str(&answer.body);
    while reader.read_event().unwrap() != Event::Eof {}
    let page = answer.page();
    assert!(page.texts("a, [href], image, script, style").is_empty());
    assert_eq!(page.attributes("svg", "viewBox").len(), 1);
    page
}

fn numbers(text: &str) -> Vec<f64> {
    let parts = text.split(|sign: char| !sign.is_ascii_digit() && sign != '.');
    parts.filter_map(|part| part.parse().ok()).collect()
}

fn marks(figure: &Page) -> Vec<Vec<f64>> {
    let places = figure.attributes(".mark > g", "transform");
    places.iter().map(|place| numbers(place)).collect()
}

#[test]
fn a_map_has_a_title_a_legend_its_counts_and_credit() {
    let archive = archive();
    let server = archive.serve();
    let map = figure(&server, "/map.svg?q=quartz Cyprus&without=type:Rules text");
    assert_eq!(
        map.text(".title"),
        "Map of the evidence for board games matching “quartz Cyprus”, leaving out records of the type Rules text"
    );
    assert_eq!(map.texts(".legend"), ["Artifact", "Ethnography"]);
    assert_has(
        &map.text(".note"),
        &[
            "3 records. 1 could not be placed.",
            "Data: Curators of the archive.",
            "Natural Earth",
        ],
    );
    assert!(map.texts(".country").contains(&"Cyprus".to_owned()));

    let dlps = figure(
        &server,
        "/map.svg?game=DLP.Games.888&from=13th century&dating=certainly",
    );
    assert_eq!(
        dlps.text(".title"),
        "Map of the evidence for Tables Rabbatuées, certainly dated 1201 CE or later"
    );
    assert_has(&dlps.text(".note"), &["Data: Digital Ludeme Project."]);

    let elsewhere = figure(
        &server,
        "/map.svg?q=quartz Cyprus&view=28,31,20&colour=date",
    );
    assert!(elsewhere.texts(".water").contains(&"Nile".to_owned()));
    assert_eq!(elsewhere.texts(".legend"), ["Modern border"]);
    assert_has(&elsewhere.text(".note"), &["Outside the frame: 2."]);
}

#[test]
fn a_title_gives_the_years_of_a_named_period() {
    let archive = Archive::whole();
    let server = archive.serve();
    let periods = server.all("periods");
    let period = periods
        .iter()
        .find(|one| one["name"] == "New Kingdom")
        .unwrap();
    let (from, to) = (
        -period["from"].as_i64().unwrap(),
        -period["to"].as_i64().unwrap(),
    );
    for (query, words) in [
        (
            "period=New Kingdom",
            format!("possibly dated to “New Kingdom” ({from}–{to} BCE, "),
        ),
        (
            "from=New Kingdom&to=1 BC",
            format!("start of “New Kingdom” ({from} BCE) and 1 BCE or earlier"),
        ),
        (
            "without=to:New Kingdom",
            format!("leaving out records possibly dated up to the end of “New Kingdom” ({to} BCE)"),
        ),
    ] {
        let timeline = figure(&server, &format!("/timeline.svg?{query}"));
        assert_has(&timeline.text("svg > title"), &[&words]);
    }
}

#[test]
fn the_scale_bar_measures_the_distance_between_two_finds() {
    let archive = archive();
    let map = figure(&archive.serve(), "/map.svg?q=quartz Cyprus");
    let (marks, scale) = (marks(&map), map.text(".scale"));
    let apart = (marks[0][0] - marks[1][0]).hypot(marks[0][1] - marks[1][1]);
    let bar = numbers(&map.attributes(".scale-bar", "d")[0])[3];
    // 108.2 km along a great circle.
    let km = apart / bar * numbers(&scale)[0];
    assert!((km - 108.2).abs() < 0.5, "{km}");
    assert_has(&scale, &["at 35° N"]);
}

#[test]
fn a_map_of_the_pacific_spans_the_antimeridian() {
    let archive = archive();
    let server = archive.serve();
    let map = figure(&server, "/map.svg?q=quartz Pacific");
    assert_eq!(marks(&map).len(), 3);
    assert_has(&map.text(".country"), &["Fiji"]);
    assert_has(&map.text(".scale"), &["200 km", "16° S"]);
    // A mark that stands for both sides leads to both.
    let page = server.page("/map?q=quartz Pacific");
    let astride = &page.attributes("a.mark", "href")[0];
    assert_eq!(server.api(&astride[1..])["total"], 2);
}

#[test]
fn a_timeline_has_both_eras_and_no_year_0() {
    let archive = archive();
    let server = archive.serve();
    let timeline = figure(&server, "/timeline.svg?q=quartz Cyprus");
    assert_eq!(
        timeline.texts(".axis text"),
        [
            "100 BCE", "80 BCE", "60 BCE", "40 BCE", "20 BCE", "1 CE", "20 CE", "40 CE", "60 CE",
            "80 CE", "100 CE"
        ]
    );
    let number = |selector, name, at: usize| numbers(&timeline.attributes(selector, name)[at])[0];
    let tick = |at| number(".axis text", "x", at);
    // 199 years lie between the ends, and the first record's bar covers 200.
    let year = (tick(10) - tick(0)) / 199.0;
    assert!((tick(5) - tick(0) - 100.0 * year).abs() < 0.2);
    assert!((number(".ranges rect", "width", 0) - 200.0 * year).abs() < 0.2);
    assert_has(
        &timeline.text(".note"),
        &["3 records. 1 could not be dated."],
    );
    assert_has(&timeline.text(".legend"), &["Earliest to latest"]);

    let in_period = figure(&server, "/timeline.svg?q=quartz&to=1 BC");
    assert_has(&in_period.text(".note"), &["1 record with no date"]);
}

#[test]
fn any_search_gives_a_figure_or_a_refusal() {
    let archive = archive();
    let server = archive.serve();
    let markup = "</text><script>&amp;]]>";
    for route in ["/map.svg", "/timeline.svg"] {
        let empty = figure(&server, &format!("{route}?q=zzz{}", encoded(markup)));
        assert_has(&empty.text(".title"), &[markup]);
        assert_has(&empty.text(".note"), &["No records."]);
        let long = figure(&server, &format!("{route}?q={}", "w".repeat(500)));
        assert!(long.texts(".title").iter().all(|line| line.len() < 90));
        let undated = figure(&server, &format!("{route}?q=quartz&dated=false"));
        assert_has(&undated.text(".note"), &["1 record. 1 could not be"]);
        let refusal = server.get(&format!("{route}?typo=1")).expect(400);
        assert_has(&refusal.body, &["no such parameter"]);
    }
}

#[test]
fn the_pages_link_to_their_figures_and_a_map_keeps_its_view() {
    let archive = archive();
    let server = archive.serve();
    let figures = |page: &Page| page.attributes("a[download][href*='.svg']", "href");
    assert_eq!(
        figures(&server.page("/evidence?q=quartz")),
        ["/timeline.svg?q=quartz", "/map.svg?q=quartz"]
    );
    let page = server.page("/map?type=Artifact&view=35,33,5&colour=date");
    let kept = "colour=date&view=35.000,33.000,5.000";
    assert_eq!(figures(&page)[0], format!("/map.svg?type=Artifact&{kept}"));
    assert_eq!(
        page.attributes(".chosen a", "href"),
        [format!("/map?{kept}")]
    );
    let view = ("view".to_owned(), "35.000,33.000,5.000".to_owned());
    assert!(page.form("/map").contains(&view));
    // A map that nobody has moved is fitted to each new result.
    let fitted = server.page("/map?type=Artifact").form("/map");
    assert!(fitted.iter().all(|(name, _)| name != "view"));
}
