//! Named periods: searching by them, comparing them and curating them.

use serde_json::json;

use crate::families::{self, finds};
use crate::support::{Archive, Curator, assert_fields, assert_has, project};
use quinal_model::ModernPlace;

const TABLE: &str = "corpus/periods/periods.toml";

fn archive() -> Archive {
    let archive = families::archive();
    archive.write(TABLE, std::fs::read(project(TABLE)).unwrap());
    archive
}

#[test]
fn a_period_applies_its_years_and_its_region() {
    let archive = archive();
    let server = archive.serve();
    for (query, expected) in [
        ("period=the new kingdom", "giza"),
        ("period=New Kingdom&dated=false", "oasis"),
        ("period=New Kingdom&from=1300 BC", ""),
        ("period=Late Bronze Age", "enkomi giza"),
        ("period=14th century BC", "giza"),
        ("from=New Kingdom&to=New Kingdom", "enkomi giza"),
        ("from=Middle Kingdom&to=18th dynasty", "giza kourion"),
        (
            "type=Artifact&without=period:New Kingdom",
            "adrift enkomi kourion",
        ),
    ] {
        assert_eq!(finds(&server, query), expected, "{query}");
    }
    let list = server.api("evidence?period=New Kingdom");
    assert_eq!(list["undated"], 1);
    let meant = json!({"from": -1550, "to": -1069, "region": ["Egypt"]});
    assert_fields(&list["meanings"]["periods"][0], meant);
    let page = server.page("/evidence?period=New Kingdom");
    assert_has(
        &page.text(".meaning"),
        &["1550–1069 BCE, in Egypt", "Model-compiled after Shaw"],
    );
    let undated = page.attributes(".undated a", "href").remove(0);
    assert_eq!(finds(&server, undated.split_once('?').unwrap().1), "oasis");
    let firsts = server.api("attestations?by=country&period=New Kingdom");
    assert_fields(&firsts["items"][0], json!({"name": "Egypt", "undated": 1}));

    let vague = server
        .get("/api/v1/evidence?period=Kingdom")
        .expect(400)
        .json();
    assert_eq!(vague["candidates"][0]["value"], "Old Kingdom");
    let backwards = server.get("/api/v1/evidence?from=New Kingdom&to=Old Kingdom");
    assert_has(&backwards.expect(400).body, &["leaves no years"]);
    // Every region is one that a filter knows.
    for period in server.all("periods") {
        for name in period["region"].as_array().unwrap() {
            assert!(
                ModernPlace::of_name(name.as_str().unwrap()).is_some(),
                "{name}"
            );
        }
    }
}

#[test]
fn a_period_in_a_query_is_offered_or_applied_and_can_be_undone() {
    let archive = archive();
    let server = archive.serve();
    let list = server.api("evidence?q=slabs New Kingdom");
    assert_eq!(list["total"], 0);
    assert_eq!(
        list["offers"],
        json!(["/api/v1/evidence?q=slabs&period=New%20Kingdom"])
    );
    let page = server.page("/search?q=slabs New Kingdom");
    assert_has(&page.text(".chosen"), &["Period: New Kingdom"]);
    assert_has(&page.text(".toolbar"), &["1 result"]);
    let undone = server.page(&page.attributes(".offers a", "href")[0]);
    assert_has(&undone.text("main"), &["Nothing was found", "1 record"]);
}

#[test]
fn one_search_is_counted_in_several_periods() {
    let archive = archive();
    let server = archive.serve();
    let page = server.page("/periods/comparison?q=slabs&period=New Kingdom&with=Bronze Age");
    let rows = page.texts(".compared tr");
    assert!(
        rows.contains(&"All13".to_owned()) && rows.contains(&"Cyprus02".to_owned()),
        "{rows:?}"
    );
}

#[test]
fn a_curators_period_outranks_the_corpus_and_nothing_is_lost() {
    let archive = archive();
    let (token, server) = (archive.token("editor"), archive.serve());
    let curator = Curator::new(&server, token);
    let own = json!({"name": "Slab Age", "from": -2100, "to": -1900, "region": ["Cyprus"], "source": "S."});
    assert_eq!(server.post("/api/v1/periods", &own).status, 401);
    assert_eq!(curator.add("periods", own), "slab-age");
    assert_eq!(finds(&server, "period=slab age"), "kourion");
    for (patch, status) in [
        (json!({"other_names": ["New Kingdom"]}), 409),
        (json!({"region": ["Atlantis"]}), 422),
        (json!({"from": 2100}), 422),
        (json!({"source": null}), 422),
        (json!({"form": 1}), 422),
    ] {
        curator.patch("periods/slab-age", patch).expect(status);
    }
    let route = "periods/new-kingdom";
    curator.patch(route, json!({"from": -1300})).expect(200);
    curator
        .send("PATCH", route, Some("\"1\""), &json!({"to": -1070}))
        .expect(412);
    assert_eq!(finds(&server, "period=New Kingdom"), "");

    let (browser, action) = (curator.sign_in(), "/curate/periods/new-kingdom");
    let form = browser.page(action).form(action);
    browser
        .submit(action, &form, &[("from", "1539 BC")])
        .expect(303);
    let stale = browser.submit(action, &form, &[("source", "Typed late")]);
    assert_has(&stale.expect(412).body, &["Typed late"]);

    let table = std::fs::read_to_string(project(TABLE)).unwrap();
    archive.write(
        TABLE,
        table
            .replace("-1550", "-1551")
            .replace("Edo Period", "Yedo Period"),
    );
    archive.run(&["verify"]);
    assert_eq!(server.api(route)["from"], -1539);
    assert_eq!(server.api("periods/eighteenth-dynasty")["from"], -1551);
    server.get("/api/v1/periods/edo-period").expect(404);
    let history = server.all("periods/new-kingdom/history");
    let years: Vec<_> = history.iter().map(|revision| &revision["from"]).collect();
    assert_eq!(json!(years), json!([-1550, -1300, -1539, -1551]));
}
