//! Studies: players, caps, sweeps, findings, downloads, and those too long for one request.

use serde_json::{Value, json};

use crate::support::{Archive, Server, assert_fields, assert_has};

fn timeless(mut comparison: Value) -> Value {
    assert!(comparison["seconds"].take().is_f64());
    comparison
}

fn compare(archive: &Archive, arguments: &str) -> Value {
    let command = format!("rules compare {arguments} --json");
    let printed = archive.run(&command.split(' ').collect::<Vec<_>>());
    timeless(serde_json::from_str(&printed).unwrap())
}

fn each(comparison: &Value, list: &str, field: &str) -> Value {
    let items = comparison[list].as_array().unwrap().iter();
    items.map(|item| item[field].clone()).collect()
}

fn finding(server: &Server, query: &str) -> String {
    let comparison = server.api(&format!("comparison?{query}"));
    comparison["finding"].as_str().unwrap().to_owned()
}

/// Two take turns to fill a board from its first square, and whoever fills the last wins.
fn with_filling_game(header: &str) -> Archive {
    let archive = Archive::new();
    archive.add_rules(
        "fill",
        &format!("option board \"Size?\"\n{header}"),
        "players 2\nboard of squares\ngrid board_columns by board_rows\nstart 40 on reserve\n\
         action place: from reserve to board where (pieces on here = 0)\n\
         lose if on_turn and blocked",
    );
    archive
}

const THREE_SIZES: &str = "default 2x2\nchoice 3x3\nchoice 4x3";

#[test]
fn a_sweep_with_a_search_and_a_cap_is_the_same_everywhere() {
    let archive = with_filling_game(THREE_SIZES);
    let server = archive.serve();
    let query =
        "arm=fill&sweep=board=2x2,3x3,4x3&games=12&players=search,greedy&effort=5&max_turns=10";
    let flags = "--games 12 --players search,greedy --effort 5 --max-turns 10";
    let swept = timeless(server.api(&format!("comparison?{query}")));
    assert_eq!(
        swept,
        compare(
            &archive,
            &format!("fill --sweep board=2x2,3x3,4x3 {flags} --threads 2")
        )
    );
    assert_eq!(
        swept,
        compare(
            &archive,
            &format!("fill fill:board=3x3 fill:board=4x3 {flags}")
        )
    );
    assert_fields(
        &swept,
        json!({"players": ["search", "greedy"], "effort": 5, "max_turns": 10}),
    );
    assert_eq!(
        each(&swept, "arms", "label"),
        json!(["board=2x2", "board=3x3", "board=4x3"])
    );
    assert_eq!(each(&swept, "arms", "mean_turns"), json!([4.0, 9.0, 10.0]));
    let leads = each(&swept, "arms", "first_player_advantage");
    assert_eq!(
        [0, 1, 2].map(|arm| leads[arm]["estimate"].as_f64().unwrap()),
        [-1.0, 1.0, 0.0]
    );
    assert_eq!(swept["arms"][2]["unfinished"]["count"], 12);
    // The five positions on four squares have 0, 1, 2, 3 and 4 pieces.
    let used = &swept["arms"][0]["site_use"];
    let pieces: f64 = ["1", "2", "3", "4"]
        .iter()
        .map(|site| used[site].as_f64().unwrap())
        .sum();
    assert!((pieces - 2.0).abs() < 1e-9 && used.as_object().unwrap().len() == 4);

    let page = server.page(&format!("/compare?{query}&run=1"));
    assert_eq!(page.text(".conclusion"), swept["finding"].as_str().unwrap());
    assert_eq!(page.texts(".site").len(), 4 + 9 + 12);
    let command = page.text("#results pre");
    let printed = archive.run(&command.split(' ').skip(1).collect::<Vec<_>>());
    assert_eq!(printed.lines().next(), swept["finding"].as_str());

    let links = page.attributes("figcaption a", "href");
    assert_eq!(links.len(), 6);
    for link in links {
        let file = server.get(&link).expect(200);
        assert_eq!(file.header("content-type"), "image/svg+xml");
        let mut reader = quick_xml::Reader::from_str(&file.body);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        assert_has(
            &file.body,
            &["xmlns=", "12 games each", "C: fill:board=4x3"],
        );
        assert!(!file.body.contains("NaN"), "{link}");
    }
    assert_has(
        &server
            .get(&format!("/compare/pie.svg?{query}"))
            .expect(404)
            .body,
        &["sites-c"],
    );

    let table = |name| {
        server
            .get(&format!(
                "/api/v1/comparison?{query}&format=csv&table={name}"
            ))
            .expect(200)
            .body
    };
    assert_eq!(table("sites").lines().count(), 1 + 4 + 9 + 12);
    assert_has(
        &table("summary"),
        &[",Mean turns,9.00000,9.00000,9.00000,search greedy,5,10"],
    );
    let command =
        format!("rules compare fill --sweep board=2x2,3x3,4x3 {flags} --csv --table sites");
    assert_eq!(
        archive.run(&command.split(' ').collect::<Vec<_>>()),
        table("sites")
    );
}

#[test]
fn greedy_is_the_computer_and_the_old_table_keeps_its_columns() {
    let archive = Archive::new();
    assert_eq!(
        compare(&archive, "los-doze-canes --games 5 --players random,greedy"),
        compare(&archive, "los-doze-canes --games 5 --computer 2")
    );
    let csv = archive.run(&[
        "rules",
        "compare",
        "los-doze-canes",
        "--games",
        "1",
        "--csv",
    ]);
    assert!(
        csv.starts_with("arm,rules,seed,computer,games,measure,turns,count,share,low,high,gain\n")
    );
}

#[test]
fn the_finding_claims_no_more_than_the_games_show() {
    let archive = with_filling_game("default 2x2\nchoice 3x3\nchoice 4x3\nchoice 1x4");
    let server = archive.serve();
    for (query, expected) in [
        (
            "sweep=board=2x2,1x4&games=200",
            "No difference was found in outcome or length between the two arms, though with 200 games each",
        ),
        ("sweep=board=2x2,3x3&games=2", "No difference was found"),
        (
            "sweep=board=2x2,3x3&games=20",
            "The outcomes differ between the two arms: player 1 won 0.0% of the games under board=2x2 against 100.0% under board=3x3, and a game lasted 4.0 turns",
        ),
        (
            "sweep=board=2x2,1x4,4x3&games=20",
            "The only difference found between the 3 arms is in length, allowing for the many comparisons",
        ),
        ("games=20", "Player 1, who begins, won less often"),
        ("games=2", "No difference was found in 2 games"),
        (
            "games=20&max_turns=3",
            "No difference was found, since no game was finished",
        ),
    ] {
        let found = finding(&server, &format!("arm=fill&{query}"));
        assert!(found.starts_with(expected), "{query}: {found}");
    }
}

#[test]
fn a_study_that_is_badly_put_is_refused_with_the_cause() {
    let archive = with_filling_game(THREE_SIZES);
    let server = archive.serve();
    for (query, parameter, cause) in [
        ("players=search", "players", "one player for each seat"),
        (
            "players=clever,random",
            "players",
            "random, greedy or search",
        ),
        ("players=greedy,random&computer=1", "players", "not both"),
        ("effort=0", "effort", "from 1 to"),
        ("max_turns=0", "max_turns", "from 1 to"),
        ("sweep=board", "sweep", "NAME=A,B,C"),
        ("sweep=board=2x2,2x2", "sweep", "twice"),
        ("sweep=board=2x2,5x5", "sweep", "5x5"),
        ("sweep=colour=red", "sweep", "no option `colour`"),
        ("sweep=first=1,3", "sweep", "from 1 to 2"),
        ("sweep=board=attested", "sweep", "no board whose size"),
        (
            "format=csv&table=pie",
            "table",
            "outcomes, summary or sites",
        ),
        ("table=sites", "table", "format=csv"),
    ] {
        let problem = server
            .get(&format!("/api/v1/comparison?arm=fill&{query}"))
            .expect(400)
            .json();
        assert_eq!(problem["parameter"], parameter, "{query}");
        assert_has(problem["detail"].as_str().unwrap(), &[cause]);
    }
    let refusal = archive.fail(&[
        "rules",
        "simulate",
        "fill",
        "--games",
        "1",
        "--players",
        "search",
    ]);
    assert_has(&refusal, &["one player for each seat"]);
}

#[test]
fn a_long_study_goes_on_from_where_the_last_request_left_it() {
    let archive = Archive::new();
    let server = archive.serve();
    let query = "arm=cab-e-quinal&games=1000000&computer=1,2";
    let played = || {
        let page = server
            .get(&format!("/compare?{query}&run=1"))
            .expect(202)
            .page();
        assert_has(&page.text("#results"), &["of 1,000,000 games", "Cancel"]);
        page.attributes("progress", "value")[0]
            .parse::<u64>()
            .unwrap()
    };
    assert!(played() < played());
    let chart = server
        .get(&format!("/compare/outcomes.svg?{query}"))
        .expect(303);
    assert_has(chart.header("location"), &["/compare?", "run=1"]);
}

#[test]
fn the_attested_boards_are_those_whose_size_is_certain() {
    let archive = with_filling_game(THREE_SIZES);
    let rows = [
        "3x4 board.",
        "2x2 board.",
        "2x2 board.",
        "5x5 board.",
        "At least 3x3 board.",
        "2x2 or 2x3 board.",
    ];
    let rows: Vec<_> = (1..)
        .zip(rows)
        .map(|(key, rules)| format!("{key},DLP.Games.625,Artifact,{rules}\n"))
        .collect();
    archive.import(
        "finds.csv",
        format!("key,game,type,rules\n{}", rows.concat()),
    );
    let study = compare(&archive, "fill --sweep board=attested --games 3");
    assert_eq!(
        each(&study, "arms", "label"),
        json!(["board=2x2", "board=4x3"])
    );
    let left_out = |size: &str| {
        let mut all = study["left_out"].as_array().unwrap().iter();
        all.find(|left| left["size"] == size).unwrap().to_string()
    };
    assert_has(&left_out("2x3"), &["one of the sizes"]);
    assert_has(&left_out("3x3"), &["only the least"]);
    assert_has(&left_out("5x5"), &["does not take it"]);

    let more = compare(&archive, "fill --sweep board=attested,2x2,3x3 --games 3");
    assert_eq!(
        each(&more, "arms", "label"),
        json!(["board=2x2", "board=4x3", "board=3x3"])
    );
    assert!(!each(&more, "left_out", "size").to_string().contains("3x3"));

    let server = archive.serve();
    let page = server.page("/compare?arm=fill&sweep=board=attested&games=3&run=1");
    assert_has(
        &page.text(".left-out"),
        &["5x5, since the reconstruction does not take it"],
    );
}
