//! The JSON API's shapes and errors.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Archive, assert_fields, assert_has, project};

const PLAYS: &str = "/api/v1/reconstructions/cab-e-quinal/plays";

#[test]
fn a_new_archive_holds_the_corpus_and_no_published_text() {
    let archive = Archive::new();
    let server = archive.serve();
    assert_fields(
        &server.api("evidence/DLP.Evidence.1470"),
        json!({
            "revision": 1, "type": "Rules text", "game": {"id": "DLP.Games.625", "name": "Cab e Quinal"},
            "date": {"earliest": 1283, "latest": 1283, "text": "1283-01-01 - 1283-12-31"},
            "points": [], "areas": ["Alfonso X"], "rules": null, "content": null, "translations": [], "confidence": 100,
            "tags": {"ages": ["Adult"], "social_statuses": ["Elite", "Nobility"], "genders": ["Male"], "spaces": [], "uncertainty": []},
            "reconstructions": [{"slug": "cab-e-quinal", "relation": "describes", "options": {}, "fits": null}, {"slug": "cab-e-quinal-two-dice", "relation": "same_game", "options": {}, "fits": null}],
            "warnings": [],
        }),
    );
}

#[test]
fn every_reconstruction_has_its_pages_and_its_citations_lead_somewhere() {
    let archive = Archive::whole();
    let server = archive.serve();
    for listed in server.all("reconstructions") {
        let slug = listed["slug"].as_str().unwrap();
        let thrown = server
            .post(&format!("/play/{slug}"), "action=hint&seed=1")
            .expect(303);
        assert!(
            !server
                .page(thrown.header("location"))
                .texts(".log li")
                .is_empty(),
            "{slug}"
        );
        let reconstruction = server.api(&format!(
            "reconstructions/{}",
            listed["slug"].as_str().unwrap()
        ));
        server.page(&format!(
            "/games/{}",
            listed["game"]["id"].as_str().unwrap()
        ));
        for id in reconstruction["describes"].as_array().unwrap() {
            let page = server.page(&format!("/evidence/{}", id.as_str().unwrap()));
            assert_eq!(page.texts("#game svg.board").len(), 1, "{id}");
        }
        for clause in reconstruction["clauses"].as_array().unwrap() {
            let cites = clause["cites"].as_array().unwrap();
            assert_eq!(cites.is_empty(), clause["basis"] == "supplied");
            for id in cites {
                server.api(&format!("history/{}", id.as_str().unwrap()));
            }
        }
    }
}

#[test]
fn plays_are_given_for_a_position_a_roll_and_options() {
    let archive = Archive::new();
    let server = archive.serve();
    let start = json!({"to_move": 1, "players": [{"sites": {"5": 15}, "reserve": 0, "off": 0}, {"sites": {"6": 15}, "reserve": 0, "off": 0}]});
    assert_eq!(server.api("reconstructions/cab-e-quinal")["start"], start);
    let blocked = server
        .post(PLAYS, json!({"position": start, "roll": [1, 1, 1]}))
        .expect(200)
        .json();
    assert_eq!(
        blocked,
        json!({"plays": [{"moves": [], "position": {"to_move": 2, "players": start["players"]}, "result": null}]})
    );

    let last =
        json!({"to_move": 2, "players": [{"sites": {"1": 15}}, {"sites": {"22": 1}, "off": 14}]});
    let request = json!({"position": last, "roll": [3, 3], "options": {"third_die": 3}});
    let won = server
        .post(
            "/api/v1/reconstructions/cab-e-quinal-two-dice/plays",
            request,
        )
        .expect(200)
        .json();
    assert_fields(
        &won["plays"][0],
        json!({
            "moves": [{"action": "advance", "from": "22", "to": "off", "value": 3, "hit": false}],
            "result": {"winners": [2], "clause": "win"},
        }),
    );
}

#[test]
fn a_bad_request_gets_a_problem_that_names_the_parameter() {
    let archive = Archive::new();
    let server = archive.serve();
    let get = |route: &str| server.get(&format!("/api/v1/{route}"));
    let play = |body| server.post(PLAYS, body);
    let from = |first| {
        play(
            json!({"roll": [1, 2, 3], "position": {"to_move": 1, "players": [first, {"sites": {"6": 15}}]}}),
        )
    };
    for (response, parameter, cause) in [
        (get("evidence?per_page=101"), "per_page", "from 1 to 100"),
        (get("evidence?page=0"), "page", "“0”"),
        (get("evidence?page=20000"), "page", "200000 records deep"),
        (get("evidence?from=0"), "from", "no year 0"),
        (get("evidence?from=1500&to=1200"), "from", "later than"),
        (
            get("evidence?to=1200&dating=surely"),
            "dating",
            "possibly or certainly",
        ),
        (get("evidence?area=Atlantis"), "area", "Atlantis"),
        (
            get("evidence?outside_area=Alfonso X"),
            "outside_area",
            "no outline",
        ),
        (get("evidence?near=91,0&radius_km=1"), "near", "latitude"),
        (get("evidence?near=1,2"), "radius_km", "needs it"),
        (
            get("evidence?near=1,2&radius_km=NaN"),
            "radius_km",
            "distance",
        ),
        (get("evidence?format=pdf"), "format", "bibtex"),
        (get("games?from=1200"), "from", "no such parameter"),
        (get("evidence?sort=size"), "sort", "relevance"),
        (get("evidence?type=Gossip"), "type", "Gossip"),
        (get("evidence?game=DLP.Sources.1"), "game", "DLP.Games.1"),
        (get("evidence?playable=maybe"), "playable", "true or false"),
        (get("evidence?colour=red"), "colour", "no such parameter"),
        (get("evidence?q=a&q=b"), "q", "only once"),
        (get(&format!("search?q={}", "a".repeat(2001))), "q", "2000"),
        (
            get("evidence/DLP.Evidence.1470?revision=x"),
            "revision",
            "“x”",
        ),
        (
            get("reconstructions/cab-e-quinal?options.hit_piece=lost"),
            "options.hit_piece",
            "reenter, start",
        ),
        (play(json!({"roll": [1, 2]})), "roll", "3 dice"),
        (play(json!({})), "roll", "3 dice"),
        (play(json!({"roll": [1, 2, 7]})), "roll", "no face 7"),
        (play(json!({"roll": [1, 2, -1]})), "roll[2]", "-1"),
        (
            play(json!({"roll": [1, 2, 3], "options": {"speed": 1}})),
            "options.speed",
            "hit_piece",
        ),
        (server.post(PLAYS, "{"), "body", "EOF"),
        (
            from(json!({"sites": {"5": 16}})),
            "position",
            "16 pieces, not 15",
        ),
        (from(json!({"sites": {"25": 15}})), "position", "no site 25"),
        (
            from(json!({"sites": {"6": 15}})),
            "position",
            "closed to the other side",
        ),
        (from(json!({"off": 15})), "position", "already over"),
    ] {
        assert_eq!(response.header("content-type"), "application/problem+json");
        let problem = response.expect(400).json();
        assert_eq!(problem["parameter"], parameter);
        assert_has(problem["detail"].as_str().unwrap(), &[parameter, cause]);
    }
    for route in [
        "evidence/DLP.Evidence.1",
        "evidence/DLP.Games.625",
        "games/625?revision=9",
        "reconstructions/none",
        "nothing",
    ] {
        assert_eq!(
            get(route).expect(404).header("content-type"),
            "application/problem+json"
        );
    }
}

#[test]
fn the_openapi_document_is_whole_and_true() {
    let archive = Archive::new();
    let server = archive.serve();
    let served = server.get("/api/openapi.json").expect(200);
    let spec = served.json();
    for reference in served.body.split("\"#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(
            spec["components"]["schemas"][name].is_object(),
            "{name} is not defined"
        );
    }
    let manual = std::fs::read_to_string(project("docs/api.md")).unwrap();
    for (path, route) in spec["paths"].as_object().unwrap() {
        assert_has(
            &manual,
            &[&format!("{}`", path.strip_prefix("/api/v1").unwrap())],
        );
        if !path.contains('{') && route.get("get").is_some() {
            let mut parameters = route["get"]["parameters"].as_array().into_iter().flatten();
            let needs_more = parameters.any(|parameter| parameter["required"] == true);
            server.get(path).expect(if needs_more { 400 } else { 200 });
        }
    }
    let bundle = server.get("/api/docs/swagger-ui-bundle.js").expect(200);
    assert_has(bundle.header("content-type"), &["text/javascript"]);
    assert_has(&server.get("/api/docs/").expect(200).body, &["swagger-ui"]);
    server.get("/api/docs/..%2Fpackage.json").expect(404);
    let swagger = server.get("/api/docs/swagger-initializer.js").expect(200);
    assert_has(
        &swagger.body,
        &["../openapi.json", "\"validatorUrl\": \"none\""],
    );
}

#[test]
fn other_sites_may_read_and_ask_for_plays_but_not_write() {
    const ORIGIN: (&str, &str) = ("Origin", "https://example.org");
    let archive = Archive::new();
    let server = archive.serve();
    let no_image = format!("/images/{}", "0".repeat(64));
    for path in ["/api/v1/games", "/api/v1/nothing", &no_image] {
        for headers in [&[ORIGIN][..], &[]] {
            let response = server.send("GET", path, headers, b"");
            assert_eq!(response.header("access-control-allow-origin"), "*");
            assert_eq!(response.header("access-control-expose-headers"), "etag");
        }
    }
    let page = server.send("GET", "/games", &[ORIGIN], b"");
    assert!(!page.headers.contains_key("access-control-allow-origin"));

    let preflight = |path, method, header| {
        let asked = [
            ORIGIN,
            ("Access-Control-Request-Method", method),
            ("Access-Control-Request-Headers", header),
        ];
        server.send("OPTIONS", path, &asked, b"")
    };
    for (path, methods) in [
        ("/api/v1/games", &["GET", "HEAD"][..]),
        (&no_image, &["GET", "HEAD"]),
        (PLAYS, &["POST"]),
    ] {
        let allowed = preflight(path, methods[0], "content-type").expect(200);
        let listed = |name| allowed.header(name).split(", ").collect::<BTreeSet<_>>();
        assert_eq!(allowed.header("access-control-allow-origin"), "*");
        assert_eq!(
            listed("access-control-allow-methods"),
            methods.iter().copied().collect()
        );
        assert_eq!(
            listed("access-control-allow-headers"),
            ["content-type", "if-none-match"].into()
        );
        assert!(
            !allowed
                .headers
                .contains_key("access-control-allow-credentials")
        );
    }
    preflight("/api/v1/games", "POST", "content-type").expect(400);
    preflight("/api/v1/games", "GET", "authorization").expect(400);
}

/// The parts of an OpenAPI document that another lacks, each with its place. Prose may change, and
/// lists may grow or be reordered.
fn lost_parts(released: &Value, current: &Value, place: &str) -> Vec<String> {
    let mut lost = Vec::new();
    match (released, current) {
        (Value::Object(members), Value::Object(_)) => {
            for (name, member) in members {
                // A record's own field of such a name is a schema, and so is not skipped.
                let is_prose =
                    ["description", "summary"].contains(&name.as_str()) && member.is_string();
                if !is_prose {
                    lost.extend(lost_parts(
                        member,
                        &current[name],
                        &format!("{place}/{name}"),
                    ));
                }
            }
        }
        (Value::Array(items), Value::Array(others)) => {
            for item in items {
                if !others
                    .iter()
                    .any(|other| lost_parts(item, other, place).is_empty())
                {
                    lost.push(format!("{place}: {item}"));
                }
            }
        }
        _ if released != current => lost.push(format!("{place}: {released}")),
        _ => {}
    }
    lost
}

#[test]
fn the_openapi_document_keeps_all_that_was_released() {
    let released: Value =
        serde_json::from_str(include_str!("../fixtures/release-1/openapi.json")).unwrap();
    let archive = Archive::new();
    let current = archive.serve().get("/api/openapi.json").json();
    for part in ["paths", "components"] {
        let lost = lost_parts(&released[part], &current[part], part);
        assert!(lost.is_empty(), "{lost:#?}");
    }

    let mut shrunk = current["components"]["schemas"]["Problem"].clone();
    shrunk["required"] = json!(["type", "title", "status"]);
    assert_eq!(
        lost_parts(&released["components"]["schemas"]["Problem"], &shrunk, ""),
        ["/required: \"detail\""]
    );
}
