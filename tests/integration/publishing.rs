//! Results that can be published: titles, tables, first attestations and bibliographies.

use serde_json::{Value, json};

use crate::support::{Archive, Server, assert_fields, assert_has};

const FINDS: &str = "\
inventory,game,type,earliest,latest,area,source,content
a,Slabs,Artifact,-1500,-500,Westland,\"Zed, A. 1900. Boards. Nowhere: Press.\",Slabs board from <Hill>. Zed 1900: 4.
b,Slabs,Artifact,-1500,-900,,\"Zed, A. 1900. Boards. Nowhere: Press.\",Slabs board.
c,Slabs,Ethnography,-1200,-1100,Eastland,\"Åby, B. and C. Other. 1950a. 'Dice.' Journal 3(1): 1-9.\",Told.
d,Slabs,Artifact,,,,,Slabs board.
e,Pebbles,Rules text,,1600,Ærland,A Codex.,Told.
f,Pebbles,Artifact,1700,,,,Pebbles board.
g,Twigs,Artifact,,,,,Twigs board.
";
const OURS: &str = "has=curation";

fn archive() -> Archive {
    let archive = Archive::new();
    archive.import("finds.csv", FINDS);
    archive
}

/// Each group's name, its earliest record's inventory number, and its count of undated records.
fn firsts(server: &Server, query: &str) -> Value {
    let groups = server.all(&format!("attestations?{OURS}&{query}"));
    let brief = |one: &Value| json!([one["name"], one["earliest"]["inventory"], one["undated"]]);
    groups.iter().map(brief).collect()
}

#[test]
fn a_record_has_one_title_wherever_it_is_shown() {
    let archive = archive();
    let server = archive.serve();
    let title = "Slabs board from <Hill> (Westland)";
    let record = &server.api("evidence?q=Hill")["items"][0];
    assert_eq!(record["title"], title);
    assert_fields(
        &server.api("search?q=Hill")["items"][0],
        json!({"title": "Slabs", "full_title": title}),
    );
    assert_eq!(server.page("/evidence?q=Hill").text("a.hit"), title);
    let page = server.page(&format!("/evidence/{}", record["id"].as_str().unwrap()));
    assert_eq!(page.text("h1"), title);
    assert!(page.text("head title").starts_with(title));
    assert_has(&page.text(".cite"), &["Evidence for Slabs ("]);
}

#[test]
fn a_table_is_sorted_both_ways_over_all_its_pages() {
    let archive = archive();
    let server = archive.serve();
    // Follows a heading, and gives its column on every page with the address of the first.
    let click = |address: &str, column: usize| {
        let heading = format!(".results thead th:nth-child({column}) a");
        let first = server.page(address).attributes(&heading, "href").remove(0);
        let (mut cells, mut next) = (Vec::new(), Some(first.clone()));
        while let Some(address) = next {
            let page = server.page(&address);
            cells.extend(page.texts(&format!(".results tbody td:nth-child({column})")));
            next = page.attributes("[rel=next]", "href").pop();
        }
        (cells, first)
    };
    let table = format!("/evidence?{OURS}&view=table&per_page=3");
    for (column, expected) in [
        (3, &["Pebbles", "Slabs", "Twigs"][..]),
        (4, &["Artifact", "Ethnography", "Rules text"]),
        (6, &["Ærland", "Eastland", "Westland"]),
    ] {
        let (mut up, sorted) = click(&table, column);
        let (mut down, _) = click(&sorted, column);
        for cells in [&mut up, &mut down] {
            assert_eq!(cells.len(), 7);
            cells.dedup();
            cells.pop_if(|last| last.is_empty());
        }
        down.reverse();
        assert_eq!(up, expected);
        assert_eq!(down, expected);
    }
    let mut ids = server.ids("evidence?sort=-id");
    ids.reverse();
    assert_eq!(ids, server.ids("evidence?sort=id"));

    let page = server.page(&format!("/evidence?{OURS}&view=table"));
    assert_has(
        &page.text(".results"),
        &["Zed 1900: 4", "Åby and Other 1950a"],
    );
    let filters = page.attributes(".facets a, .chosen a", "href");
    assert!(filters.len() > 3 && filters.iter().all(|link| link.contains("view=table")));
    assert!(
        page.form("/evidence")
            .contains(&("view".into(), "table".into()))
    );
    for link in page.attributes(".views a, footer a[href*=v1]", "href") {
        assert!(link.contains(OURS), "{link}");
        server.get(&link).expect(200);
    }
    let everything = server.page("/search?q=Twigs&kind=game");
    let views = everything.attributes(".views a", "href");
    assert!(views.contains(&"/evidence?q=Twigs&view=table".to_owned()));
    server.get("/evidence?view=shelf").expect(400);
    server.get("/api/v1/games?sort=place").expect(400);
}

#[test]
fn first_attestations_count_the_undated_records_beside_them() {
    let archive = archive();
    let server = archive.serve();
    let [slabs, pebbles, twigs] = [
        json!(["Slabs", "b", 1]),
        json!(["Pebbles", "e", 0]),
        json!(["Twigs", null, 1]),
    ];
    assert_eq!(
        firsts(&server, "by=game&per_page=2"),
        json!([slabs, pebbles, twigs])
    );
    assert_eq!(
        firsts(&server, "sort=-date"),
        json!([pebbles, slabs, twigs])
    );
    assert_eq!(
        firsts(&server, "sort=-name&per_page=2"),
        json!([twigs, slabs, pebbles])
    );
    assert_eq!(
        firsts(&server, "from=1650"),
        json!([["Pebbles", "f", 0], ["Slabs", null, 1], twigs])
    );
    assert_eq!(
        firsts(&server, "type=Ethnography"),
        json!([["Slabs", "c", 0]])
    );
    let certain = |query: &str| {
        let groups = server.all(&format!("attestations?{OURS}&{query}"));
        groups[0]["certain_by"]["year"].clone()
    };
    assert_eq!(
        [certain(""), certain("from=1650")],
        [json!(-1100), json!(null)]
    );

    let page = server.page(&format!("/attestations?{OURS}&to=-1000"));
    assert_eq!(
        page.texts(".firsts tbody th"),
        ["Slabs", "Pebbles", "Twigs"]
    );
    let counts = ".firsts td:is(:nth-last-child(1), :nth-last-child(2)) a";
    assert_eq!(page.texts(counts), ["3", "1", "1", "1"]);
    for (link, count) in page
        .attributes(counts, "href")
        .iter()
        .zip(page.texts(counts))
    {
        assert_eq!(server.page(link).texts("a.hit").len().to_string(), count);
    }
    for query in ["by=colour", "sort=place", "view=table"] {
        server
            .get(&format!("/api/v1/attestations?{query}"))
            .expect(400);
    }
}

#[test]
fn a_record_is_attested_in_each_of_its_countries() {
    let archive = Archive::new();
    let finds = "inventory,game,type,earliest,latest,coordinates,content\n\
                 a,Slabs,Artifact,100,200,\"26, 32; 35, 33\",A slab.\n\
                 b,Twigs,Artifact,50,60,\"26, 32\",A twig.\n\
                 c,Twigs,Artifact,,,\"35, 33\",A twig.\n\
                 d,Twigs,Artifact,1,2,,A twig.\n";
    archive.import("finds.csv", finds);
    let server = archive.serve();
    assert_eq!(
        firsts(&server, "by=country"),
        json!([["Egypt", "b", 0], ["Cyprus", "a", 1]])
    );
    let list = server.api(&format!("attestations?{OURS}&by=country"));
    assert_eq!(list["ungrouped"], 1);
    let page = server.page(&format!("/attestations?{OURS}&by=country"));
    assert_has(&page.text(".firsts"), &["Twigs: artifact (Egypt)"]);
    assert!(
        page.form("/attestations")
            .contains(&("by".into(), "country".into()))
    );
}

#[test]
fn a_bibliography_has_each_source_of_the_whole_result_once() {
    let archive = archive();
    let server = archive.serve();
    let route = format!("bibliography?{OURS}&per_page=1");
    let entries = server.all(&route);
    let brief = |one: &Value| json!([one["year"], one["records"]]);
    assert_eq!(
        Value::from_iter(entries.iter().map(brief)),
        json!([[null, 1], ["1950a", 1], ["1900", 2]])
    );
    assert_eq!(server.api(&route)["unsourced"], 3);

    let items = server.api(&format!("{route}&format=csl"));
    assert_fields(
        &items[0],
        json!({"type": "document", "title": "A Codex", "author": null}),
    );
    assert_fields(
        &items[1],
        json!({
            "type": "article-journal",
            "author": [{"family": "Åby", "given": "B."}, {"family": "Other", "given": "C."}],
            "issued": {"date-parts": [[1950]]},
            "container-title": "Journal",
            "page": "1-9",
        }),
    );
    assert_fields(&items[2], json!({"type": "book", "publisher": "Press"}));
    assert_eq!(server.api("bibliography?q=xyzzy&format=csl"), json!([]));
    server.get("/api/v1/bibliography?format=tei").expect(400);

    let page = server.page(&format!("/bibliography?{OURS}&type=Artifact"));
    assert_eq!(
        page.texts(".cited li"),
        ["Zed, A. 1900. Boards. Nowhere: Press. 2 records"]
    );
    let downloads = page.attributes(".toolbar a[href*=format]", "href");
    assert_eq!(downloads.len(), 3);
    for link in downloads {
        let file = server.get(&link).expect(200).body;
        assert!(file.contains("Zed") && !file.contains("Other"), "{file}");
    }
}
