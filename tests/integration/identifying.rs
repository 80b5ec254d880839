//! Searching by board, parallels, identifying a find, and finds with no game.

use serde_json::{Value, json};

use crate::support::{Archive, Curator, Server, assert_has, assert_same_contents};

const UNIDENTIFIED: &str = "Quinal.Games.unidentified-game";
const FINDS: &str = "game,date,lat,lon,type,content,board,board_marks
Racing,1400 BC,25.7,32.6,Artifact,alpha,3x10,\"15, 26-29\"
Racing,1300 BC,29.9,31.2,Artifact,beta,3x10,26
Racing,1800 BC,34.7,32.9,Artifact,gamma,3 rows,
Soldiers,200,55.0,-2.3,Artifact,delta,8x8,
Soldiers,250,51.3,1.3,Artifact,epsilon,8x8 or 8x9,
Kings,900,33.3,44.4,Rules text,zeta,8x8,
Coil,2700 BC,26.2,31.9,Artifact,eta,spiral,
Coil,,,,Artifact,lambda,spiral,
Racing,1300 BC,29.9,31.2,Artifact,theta,,
";

fn archive() -> Archive {
    let archive = Archive::new();
    archive.import("finds.csv", FINDS);
    archive
}

fn members(items: &Value, pointer: &str) -> Vec<String> {
    let member = |item: &Value| item.pointer(pointer).unwrap().as_str().unwrap().to_owned();
    items.as_array().unwrap().iter().map(member).collect()
}

fn found(server: &Server, query: &str) -> String {
    let list = server.api(&format!("evidence?to=1000&{query}"));
    let mut words = members(&list["items"], "/content");
    words.sort();
    words.join(" ")
}

fn id_of(server: &Server, word: &str) -> String {
    server
        .ids(&format!("evidence?q={word}&spelling=exact"))
        .remove(0)
}

#[test]
fn boards_are_filtered_certainly_or_possibly() {
    let archive = archive();
    let server = archive.serve();
    for (query, expected) in [
        ("board=3x10", "alpha beta"),
        ("board=10+%C3%97+3", "alpha beta"),
        ("board=3 by 10&board_match=possibly", "alpha beta gamma"),
        ("board=8x8", "delta zeta"),
        ("board=8x8&board_match=possibly", "delta epsilon zeta"),
        ("board=8x8&board=3x10&near=30,31&radius_km=100", "beta"),
        ("shape=Spiral", "eta"),
        ("shape=grid&without=board:8x8", "alpha beta epsilon gamma"),
        (
            "shape=grid&without=board:8x8&board_match=possibly",
            "alpha beta gamma",
        ),
        ("marks=26", "alpha beta"),
        ("marks=15,26-28", "alpha"),
        ("marks=30&marks=15", "alpha"),
        ("marks=26&without=marks:15", "beta"),
    ] {
        assert_eq!(found(&server, query), expected, "{query}");
    }
    let shapes = &server.api("evidence?to=1000")["facets"]["shape"];
    assert_eq!(
        shapes[0],
        json!({"value": "grid", "label": "Grid", "count": 6})
    );
    assert_eq!(
        members(
            &server.api("attestations?board=8x8&to=1000")["items"],
            "/name"
        ),
        ["Soldiers", "Kings"]
    );
    let form = server
        .page("/evidence?board=10x3&shape=grid&marks=26&board_match=possibly")
        .form("/evidence");
    for (name, value) in [
        ("board", "3x10"),
        ("shape", "grid"),
        ("marks", "26"),
        ("board_match", "possibly"),
    ] {
        let sent: Vec<_> = form
            .iter()
            .filter(|(other, _)| other == name)
            .map(|(_, sent)| sent)
            .collect();
        assert_eq!(sent, [value]);
    }
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    let archive = archive();
    let server = archive.serve();
    for (route, parameter, cause) in [
        ("evidence?board=3x", "board", "such as 3x10"),
        ("evidence?board=3x10x2", "board", "such as 3x10"),
        ("evidence?shape=blob", "shape", "spiral"),
        ("evidence?marks=29-26", "marks", "range"),
        ("evidence?marks=26:nfr", "marks", "sign"),
        (
            "evidence?board=3x10&board_match=maybe",
            "board_match",
            "possibly",
        ),
        ("identify?near=1,2", "board", "3x10"),
        ("identify?board=large", "board", "could not be read"),
        ("identify?board=3x10&shape=spiral", "shape", "3×10"),
        ("identify?board=3x10&marks=31", "marks", "30 sites"),
        ("identify?board=3x10&cell.4.1=marked", "cell.4.1", "3 rows"),
        ("identify?board=3x10&broken=middle", "broken", "left"),
        ("identify?shape=spiral&broken=left", "board", "size"),
        ("identify?board=3x10&near=95,0", "near", "latitude"),
        ("identify?board=3x10&colour=red", "colour", "no such"),
    ] {
        let problem = server.get(&format!("/api/v1/{route}")).expect(400).json();
        assert_eq!(problem["parameter"], parameter, "{route}");
        assert_has(problem["detail"].as_str().unwrap(), &[cause]);
    }
    let page = server
        .get("/identify?board=%3Cb%3E&from=100")
        .expect(400)
        .page();
    assert_has(&page.text("[role=alert]"), &["<b>"]);
    assert_eq!(page.attributes("[name=from]", "value"), ["100"]);
}

#[test]
fn place_and_date_decide_between_games_of_one_board() {
    let archive = archive();
    let server = archive.serve();
    for (query, first, decided, verdict) in [
        (
            "board=8x8",
            Some("Soldiers"),
            false,
            "A place and a date may tell",
        ),
        (
            "board=8x8&near=54,-1&from=100&to=400",
            Some("Soldiers"),
            true,
            "point to Soldiers",
        ),
        (
            "board=8x8&near=35,40&from=10th century",
            Some("Kings"),
            true,
            "single find-spot",
        ),
        (
            "board=8x8&near=35,40&without=type:Rules text",
            Some("Soldiers"),
            false,
            "near this place",
        ),
        ("shape=spiral", Some("Coil"), true, "point to Coil"),
        (
            "shape=spiral&near=-12,-77",
            Some("Coil"),
            false,
            "near this place",
        ),
        ("board=3x11", Some("Racing"), false, "none of its boards"),
        ("board=37x53", None, false, "Nothing in the archive is like"),
    ] {
        let answer = server.api(&format!("identify?{query}"));
        assert_eq!(
            answer["items"][0]["game"]["name"].as_str(),
            first,
            "{query}"
        );
        assert_eq!(answer["decided"], decided, "{query}");
        assert_has(answer["verdict"].as_str().unwrap(), &[verdict]);
    }
    let end =
        "board=3x5&broken=right&cell.1.2=marked&cell.1.3=marked&cell.1.4=marked&cell.1.5=marked";
    let first = &server.api(&format!("identify?{end}"))["items"][0];
    assert_eq!(first["parallels"][0]["content"], "alpha");
    assert_eq!(
        first["parallels"][0]["reasons"][1],
        "It has the same marks, and 1 more."
    );
    assert_has(
        &first["reasons"].to_string(),
        &["3 find-spots", "judged from the shape"],
    );
    let page = server.page(&format!("/identify?{end}"));
    assert_eq!(page.texts(".candidate h3")[0], "1 Racing");
    assert_eq!(page.texts(".candidate:first-of-type .own .marked").len(), 4);
    server
        .get(&page.attributes(".candidate img", "src")[0])
        .expect(200);
}

#[test]
fn a_site_counts_once_and_a_doubted_record_for_less() {
    let archive = Archive::new();
    let mut sheet = "game,lat,lon,content,board,uncertainty\n".to_owned();
    for number in 0..12 {
        sheet += &format!(
            "Crowd,{},10,graffito {number},6x7,\n",
            39.99 + f64::from(number) / 500.0
        );
    }
    sheet += "Pair,10,10,one,6x7,\nPair,20,20,two,6x7,\nDoubted,0,50,three,6x7,Game not named\nDoubted,5,60,four,6x7,Game not named\n";
    archive.import("finds.csv", sheet);
    let server = archive.serve();
    let answer = server.api("identify?board=6x7");
    assert_eq!(
        members(&answer["items"], "/game/name"),
        ["Pair", "Crowd", "Doubted"]
    );
    assert_eq!(
        [
            &answer["items"][1]["find_spots"],
            &answer["items"][1]["records"]
        ],
        [1, 12]
    );
    let route = format!("evidence/{}/parallels?per_page=2", id_of(&server, "four"));
    assert_eq!(server.all(&route).len(), 3 + 3);
}

#[test]
fn a_record_lists_its_parallels_and_follows_a_correction() {
    let archive = archive();
    let server = archive.serve();
    let (beta, delta) = (id_of(&server, "beta"), id_of(&server, "delta"));
    let parallels = |id: &str| server.api(&format!("evidence/{id}/parallels"))["items"].clone();
    let of_beta = parallels(&beta);
    assert_eq!(members(&of_beta, "/content")[..2], ["alpha", "gamma"]);
    assert_eq!(
        of_beta[0]["reasons"],
        json!([
            "It has the same size: 3×10 grid.",
            "It has the same marks, and 4 more.",
            "It is from about 490 km away.",
            "It is earlier, by about 100 years or more."
        ])
    );
    let alpha = format!("/evidence/{}", id_of(&server, "alpha"));
    assert_eq!(
        server
            .page(&format!("/evidence/{beta}"))
            .attributes("#parallels li a", "href")[0],
        alpha
    );
    let page = server.page(&format!("/evidence/{beta}/parallels"));
    server.page(&page.attributes("main a[href^='/identify']", "href")[0]);
    assert_eq!(parallels(&id_of(&server, "theta")), json!([]));
    server.get("/api/v1/evidence/77777/parallels").expect(404);

    let curator = Curator::new(&server, archive.token("first"));
    curator
        .patch(
            &format!("evidence/{delta}"),
            json!({"board": {"description": "spiral"}}),
        )
        .expect(200);
    assert_eq!(members(&parallels(&delta), "/content"), ["lambda", "eta"]);
    assert!(!members(&parallels(&id_of(&server, "zeta")), "/id").contains(&delta));
}

#[test]
fn a_find_with_no_game_is_unidentified_until_it_is_given_one() {
    let archive = archive();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let find = json!({"type": "Artifact", "content": "iota", "date": {"earliest": -3000}, "board": {"description": "17x23"}});
    let route = format!("evidence/{}", curator.add("evidence", find));
    let game = || server.api(&route)["game"].clone();
    assert_eq!(
        game(),
        json!({"id": UNIDENTIFIED, "name": "Unidentified game"})
    );
    server.page(&format!("/games/{UNIDENTIFIED}"));
    assert_eq!(server.api("identify?board=17x23")["total"], 0);
    let firsts = server.api("attestations?board=17x23");
    assert_eq!([&firsts["total"], &firsts["ungrouped"]], [0, 1]);
    assert!(
        !server.api("coverage")["missing"]
            .to_string()
            .contains(UNIDENTIFIED)
    );
    curator
        .patch(&format!("games/{UNIDENTIFIED}"), json!({"name": "Senet"}))
        .expect(409);

    let browser = curator.sign_in();
    let action = "/curate/new/evidence";
    let typed = [
        ("type", "Artifact"),
        ("content", "kappa"),
        ("date.text", "1200"),
    ];
    browser
        .submit(action, &browser.page(action).form(action), &typed)
        .expect(303);
    assert_eq!(
        server.ids(&format!("evidence?game={UNIDENTIFIED}")).len(),
        2
    );
    // Another unidentified find says nothing of this one's date.
    assert_eq!(server.api(&route)["date"]["inferred"], Value::Null);

    curator
        .patch(&route, json!({"game": {"name": "Kings"}}))
        .expect(200);
    let id = game()["id"].clone();
    curator
        .patch(&route, json!({"game": {"id": id, "name": null}}))
        .expect(200);
    assert_eq!(
        server.api("identify?board=17x23")["items"][0]["game"]["name"],
        "Kings"
    );
    curator.patch(&route, json!({"game": null})).expect(200);
    assert_eq!(game()["id"], UNIDENTIFIED);
}

#[test]
fn rows_with_no_game_are_unidentified_and_survive_an_export() {
    let archive = Archive::new();
    let import = |name: &str, sheet: &str| {
        archive.write(name, sheet);
        archive.run(&["import", name, "--map", "key=find"])
    };
    import("named.csv", "find,game,content\n1,Kings,alpha\n");
    let report = import(
        "blank.csv",
        "find,game,content\n1,,alpha\n2,,beta\n3,unknown,gamma\n",
    );
    assert_has(&report, &["Unidentified game", ": 2, 3"]);
    import("trench.csv", "find,trench,board,content\n4,B,7x8,delta\n");
    for (sheet, cause) in [
        (
            "game,content\nKings,one\n,Checked in May\n",
            "a heading or a note",
        ),
        (
            "id,content\nDLP.Evidence.77777,one\n",
            "no record DLP.Evidence.77777",
        ),
    ] {
        assert_has(&archive.refuse("bad.csv", sheet), &[cause]);
    }
    let server = archive.serve();
    let unidentified = Value::from(server.all(&format!("evidence?game={UNIDENTIFIED}")));
    let mut words = members(&unidentified, "/content");
    words.sort();
    assert_eq!(words, ["beta", "delta", "gamma"]);
    for format in ["csv", "jsonl"] {
        let copy = Archive::new();
        let export = server.get(&format!("/api/v1/evidence?format={format}"));
        copy.import(&format!("export.{format}"), export.bytes);
        let games = |server: &Server| {
            let records = server.contents().into_iter();
            records
                .map(|(id, record)| (id, record["game"].clone()))
                .collect()
        };
        assert_same_contents(&games(&copy.serve()), &games(&server));
    }
}
