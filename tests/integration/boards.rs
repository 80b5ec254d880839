//! A record's board is read, drawn, corrected, imported and exported.

use serde_json::{Value, json};

use crate::support::{Archive, Curator, Server, assert_fields, assert_has};

const FINDS: &str = "key,game,date,lat,lon,content,rules
a,Madeup,150,34.9,33.0,\"A slab with a grid of seven by eight squares, the centre marked with a cross.\",
b,Madeup,250,41.9,12.5,A tile with an 8x7 grid.,
c,Madeup,260,41.9,12.5,It has 3x9 hollows.,\"A 3x10 grid, with a rosette on square 26.\"
d,Madeup,,,,\"A gaming board, 30 x 12 cm.\",
";

fn import_keyed(archive: &Archive, sheet: &str) -> String {
    archive.write("finds.csv", sheet);
    archive.run(&[
        "import",
        archive.path("finds.csv").to_str().unwrap(),
        "--map",
        "key=key",
    ])
}

/// The record whose content has this word.
fn find(server: &Server, word: &str) -> Value {
    let found = server.all(&format!("evidence?q={word}+Madeup&spelling=exact"));
    assert_eq!(found.len(), 1, "{word}");
    found[0].clone()
}

fn id(record: &Value) -> &str {
    record["id"].as_str().unwrap()
}

#[test]
fn a_board_is_read_from_prose_and_leads_its_page() {
    let archive = Archive::new();
    import_keyed(&archive, FINDS);
    let server = archive.serve();
    let slab = find(&server, "slab");
    assert_fields(
        &slab["board"],
        json!({"shape": "grid", "certainty": "exact", "sizes": [[7, 8]], "marks": [], "derived": true}),
    );
    let caption = server
        .page(&format!("/evidence/{}", id(&slab)))
        .text("#board figcaption");
    assert_has(
        &caption,
        &[
            "7×8 grid",
            "the centre (cross)",
            "not a picture of the object",
        ],
    );

    let disputed = find(&server, "hollows");
    let page = server.page(&format!("/evidence/{}", id(&disputed)));
    assert_has(&page.text("#board .warning"), &["3×10", "3×9"]);
    let file = server
        .get(&format!("/evidence/{}/board.svg", id(&disputed)))
        .expect(200);
    assert_eq!(file.header("content-type"), "image/svg+xml");
    let drawing = file.page();
    let sites = drawing.attributes(".holes.sure", "d").concat();
    assert_eq!(sites.matches('M').count(), 30);
    assert_eq!(
        drawing.attributes(".emblem", "transform"),
        ["translate(200 80)"]
    );

    let measured = find(&server, "cm");
    assert_eq!(measured["board"], Value::Null);
    server
        .get(&format!("/evidence/{}/board.svg", id(&measured)))
        .expect(404);
    assert_has(
        &server.page("/coverage/boards").text("#unread tbody"),
        &["not its sites or its size"],
    );
}

#[test]
fn the_gallery_and_a_games_range_count_its_boards() {
    let archive = Archive::new();
    import_keyed(&archive, FINDS);
    let server = archive.serve();
    let game = id(&find(&server, "slab")["game"]).to_owned();
    let gallery = server.page(&format!("/evidence?game={game}&view=gallery"));
    assert_eq!(gallery.attributes(".board-gallery img", "src").len(), 3);
    assert_has(&gallery.text("main"), &["leaves out 1 result"]);

    let page = server.page(&format!("/games/{game}"));
    let commonest = page
        .texts(".board-range li:first-child p")
        .join(" | ")
        .replace('\u{a0}', " ");
    assert_has(
        &commonest,
        &[
            "7×8 grid 2 records",
            "Cyprus 1 · Italy 1",
            "101–200",
            "201–300",
        ],
    );
    let link = &page.attributes(".board-range a", "href")[0];
    assert_eq!(
        server
            .page(link)
            .attributes(".board-gallery img", "src")
            .len(),
        2
    );
}

#[test]
fn a_curator_corrects_and_removes_a_board_and_exports_keep_that() {
    let archive = Archive::new();
    import_keyed(&archive, FINDS);
    let token = archive.token("editor");
    let server = archive.serve();
    let curator = Curator::new(&server, token);
    let route = |word| format!("evidence/{}", id(&find(&server, word)));
    let board = |word| find(&server, word)["board"].clone();

    for (patch, member) in [
        (json!({"sizes": [[0, 8]]}), "board.sizes"),
        (json!({"marks": [57]}), "board.marks"),
        (json!({"certainty": "one_of"}), "board.sizes"),
        (json!({"description": "rather large"}), "board.description"),
    ] {
        let refusal = curator
            .patch(&route("tile"), json!({"board": patch}))
            .expect(422);
        assert_eq!(refusal.json()["parameter"], member);
    }
    curator
        .patch(
            &route("tile"),
            json!({"board": {"sizes": [[9, 8], [8, 8]]}}),
        )
        .expect(200);
    assert_fields(
        &board("tile"),
        json!({"certainty": "one_of", "sizes": [[8, 8], [8, 9]], "derived": false}),
    );
    curator
        .patch(&route("tile"), json!({"board": {"shape": "spiral"}}))
        .expect(200);
    assert_fields(&board("tile"), json!({"shape": "spiral", "sizes": []}));
    curator.revert(id(&find(&server, "tile")), 1).expect(200);
    assert_fields(&board("tile"), json!({"sizes": [[7, 8]], "derived": true}));
    curator
        .patch(&route("slab"), json!({"board": null}))
        .expect(200);
    assert_eq!(board("slab"), Value::Null);

    let (browser, address) = (
        curator.sign_in(),
        format!("/curate/edit/{}", id(&find(&server, "hollows"))),
    );
    let submit = |marks: &str| {
        let form = browser.page(&address).form(&address);
        browser.submit(
            &address,
            &form,
            &[
                ("board.description", "at least 3 by 11"),
                ("board.marks", marks),
            ],
        )
    };
    assert_has(
        &submit("the last").expect(422).page().text("#cause"),
        &["not a site’s number"],
    );
    submit("26: rosette; 30: <b>").expect(303);
    let signs = json!([{"site": 26, "sign": "rosette"}, {"site": 30, "sign": "<b>"}]);
    assert_fields(
        &board("hollows"),
        json!({"certainty": "at_least", "sizes": [[3, 11]], "signs": signs, "derived": false}),
    );
    let drawing = server
        .get(&format!("/{}/board.svg", route("hollows")))
        .page();
    assert_eq!(drawing.texts(".name"), ["<b>"]);

    let before = server.contents();
    for format in ["csv", "jsonl"] {
        let export = server
            .get(&format!("/api/v1/evidence?format={format}"))
            .expect(200)
            .body;
        let name = format!("export.{format}");
        archive.import(&name, &export);
        assert_eq!(server.contents(), before, "{format}");
        let other = Archive::new();
        other.import(&name, &export);
        let other = other.serve();
        for word in ["slab", "tile", "hollows", "cm"] {
            assert_eq!(find(&other, word)["board"], board(word), "{format} {word}");
        }
    }
    for format in ["ris", "tei", "bibtex", "csl", "jsonld", "geojson"] {
        let export = server
            .get(&format!("/api/v1/{}?format={format}", route("tile")))
            .expect(200);
        assert_has(&export.body, &["7×8 grid"]);
    }
}

#[test]
fn only_a_changed_cell_of_an_export_corrects_the_board() {
    let archive = Archive::new();
    import_keyed(&archive, FINDS);
    let server = archive.serve();
    let export = |word| {
        server
            .get(&format!(
                "/api/v1/evidence/{}?format=csv",
                id(&find(&server, word))
            ))
            .body
    };
    archive.import(
        "words.csv",
        export("tile").replace("an 8x7 grid", "a 9x9 grid"),
    );
    assert_fields(
        &find(&server, "tile")["board"],
        json!({"sizes": [[9, 9]], "derived": true}),
    );
    archive.import(
        "cells.csv",
        export("hollows").replace("exact,3,10,26", "exact,3,12,26"),
    );
    assert_fields(
        &find(&server, "hollows")["board"],
        json!({"sizes": [[3, 12]], "marks": [26], "derived": false}),
    );
}

#[test]
fn a_spreadsheet_gives_a_board_in_columns_or_is_refused() {
    let archive = Archive::new();
    let header = "Game,Description,Board,Rows,Columns,Certainty,Marks\n";
    let rows = "Madeup,alpha,10 × 3,,,,15; 26-28: dot\nMadeup,bravo,,8,at least 5,,\n\
        Madeup,charlie,,4.0,4.0,at least,\nMadeup,delta,,3,,,\nMadeup,echo with a 6x6 grid,n/a,,,,\n";
    archive.import("boards.csv", format!("{header}{rows}"));
    archive.import(
        "objects.csv",
        "Game,Description,Shape,Marks\nMadeup,foxtrot,oval,a maker's stamp\n",
    );
    let server = archive.serve();
    for (word, board) in [
        (
            "alpha",
            json!({"sizes": [[3, 10]], "marks": [15, 26, 27, 28], "derived": false}),
        ),
        ("bravo", json!({"certainty": "at_least", "sizes": [[5, 8]]})),
        (
            "charlie",
            json!({"certainty": "at_least", "sizes": [[4, 4]]}),
        ),
        (
            "delta",
            json!({"certainty": "unknown", "rows": {"count": 3, "at_least": false}}),
        ),
        ("echo", json!({"sizes": [[6, 6]], "derived": true})),
    ] {
        assert_fields(&find(&server, word)["board"], board);
    }
    assert_eq!(find(&server, "foxtrot")["board"], Value::Null);
    for (cells, column, cause) in [
        ("30 x 12 cm,,,,", "Board", "could not be read"),
        (",3,many,,", "Columns", "not a number"),
        (",2.5,8,,", "Rows", "not a number"),
        ("7x8,8,8,,", "Board", "does not agree"),
        ("3x10,,,fairly,", "Certainty", "not one of"),
        ("3x10,,,,31", "Marks", "no site 31"),
        (",,,,4", "Marks", "need a board"),
    ] {
        let refusal = archive.refuse("bad.csv", format!("{header}Madeup,golf,{cells}\n"));
        assert_has(&refusal, &[&format!("row 2, column “{column}”"), cause]);
    }
}

#[test]
fn each_shape_is_drawn_with_the_sites_that_are_sure() {
    // Each board, the class of its sites, how many are sure, and whether any is dashed.
    let boards = [
        ("at least 4x5", "cells", 20, true),
        ("7x8 or 6x9", "cells", 48, true),
        ("5x5 with diagonals", "points", 25, false),
        ("2x6 holes with 2 stores", "holes", 14, false),
        ("3x12 divided in half", "cells", 36, false),
        ("20 Squares", "cells", 20, false),
        ("doubled 20 Squares", "cells", 31, false),
        ("20 Squares board as at Ur", "cells", 20, false),
        ("58 Holes board of 61 holes", "holes", 61, false),
        ("58 Holes", "holes", 0, true),
        ("spiral of at least 17 holes", "holes", 17, true),
        ("square track with loops and 9 per side", "cells", 44, false),
        ("Nine Men's Morris", "points", 24, false),
        ("circular board of 12 holes", "holes", 12, false),
    ];
    let rows = boards
        .iter()
        .enumerate()
        .map(|(at, (words, ..))| format!("Madeup,find{at},{words}\n"));
    let archive = Archive::new();
    archive.import(
        "shapes.csv",
        format!("game,content,board\n{}", String::from_iter(rows)),
    );
    let server = archive.serve();
    for record in server.all("evidence?has=board") {
        let at: usize = record["content"].as_str().unwrap()["find".len()..]
            .parse()
            .unwrap();
        let (words, class, sure, is_dashed) = boards[at];
        let drawing = server
            .get(&format!("/evidence/{}/board.svg", id(&record)))
            .expect(200)
            .page();
        let sites = drawing.attributes(&format!(".{class}.sure"), "d").concat();
        let has_dashes = !drawing.attributes(".doubtful", "d").is_empty();
        assert_eq!(
            (sites.matches('M').count(), has_dashes),
            (sure, is_dashed),
            "{words}"
        );
    }
    assert_eq!(server.ids("evidence?has=board").len(), boards.len());
}
