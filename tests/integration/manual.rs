//! The front page and the served manual, which a newcomer meets first.

use std::collections::BTreeMap;

use crate::support::{Archive, DUMP, assert_has, project};

#[test]
fn every_link_and_anchor_of_the_manual_resolves_under_a_prefix() {
    let archive = Archive::new();
    let server = archive.serve_with(&["--base-url", "https://archive.example/q"]);
    let contents = server.page("/q/manual").attributes(".manual a", "href");
    let mut anchors = BTreeMap::new();
    let mut links = Vec::new();
    for file in project("docs").read_dir().unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let Some(name) = name.strip_suffix(".md") else {
            continue;
        };
        let address = format!("/q/manual/{name}");
        assert!(name == "README" || contents.contains(&address), "{name}");
        let page = server.page(&address);
        assert_eq!(page.texts("h1").len(), 1, "{name}");
        assert!(page.attributes("[style]", "style").is_empty(), "{name}");
        let own = page.attributes(".manual a:not([href^='http'])", "href");
        for link in own.into_iter().chain(page.attributes(".manual img", "src")) {
            let base = if link.starts_with('#') { &address } else { "" };
            links.push(format!("{base}{link}"));
        }
        anchors.insert(address, page.attributes("[id]", "id"));
    }
    for route in [
        "/",
        "/evidence",
        "/evidence/1470",
        "/attestations",
        "/bibliography",
        "/play",
        "/try?from=cab-e-quinal",
        "/curate",
    ] {
        let page = server.page(&format!("/q{route}"));
        let into_manual = page.attributes("main a[href^='/q/manual/']", "href");
        assert!(!into_manual.is_empty(), "{route}");
        links.extend(into_manual);
    }
    let is_broken = |link: &&String| match link.split_once('#') {
        Some((page, anchor)) => anchors
            .get(page)
            .is_none_or(|ids| !ids.iter().any(|id| id == anchor)),
        None => !link.starts_with("/q/") || server.get(link).status != 200,
    };
    let broken: Vec<_> = links.iter().filter(is_broken).collect();
    assert!(broken.is_empty(), "{broken:?}");

    let picture = "/q/manual/simulator.png";
    assert!(links.iter().any(|link| link == picture));
    assert_eq!(server.get(picture).header("content-type"), "image/png");
    server.get("/q/manual/nothing").expect(404);
}

#[test]
fn the_front_page_says_what_the_archive_holds() {
    let archive = Archive::new();
    let server = archive.serve();
    assert_has(
        &server.page("/").text(".starter"),
        &[
            "holds only the starter corpus.",
            "quinal import database.zip",
        ],
    );
    archive.import("finds.csv", "game,type,content\nSlabs,Artifact,A slab.\n");
    assert_has(&server.page("/").text(".starter"), &["curators have added"]);
    archive.import("dump.sql", DUMP);
    assert_eq!(server.page("/").text(".starter"), "");
}

#[test]
fn the_starter_corpus_answers_all_that_the_front_page_offers() {
    let archive = Archive::whole();
    let server = archive.serve();
    let home = server.page("/");
    let questions = home.attributes(".questions a", "href");
    assert!(questions.len() >= 4, "{questions:?}");
    assert!(
        !home.text("main").contains("Continents"),
        "it has few places"
    );
    for address in questions {
        let answers = server
            .page(&address)
            .texts(".hit, .results tbody tr, .cited li, .map");
        assert!(!answers.is_empty(), "{address}");
    }
    let shares = home.attributes(".breadth a", "href");
    assert!(shares.len() > 8, "{shares:?}");
    for (address, count) in shares.iter().zip(home.texts(".breadth li span")) {
        let total = &server.api(&address[1..])["total"];
        assert_eq!(total.to_string(), count, "{address}");
    }
    let featured = home.attributes(".gallery > li > a", "href");
    let sows = |address: &&String| {
        let rules = server.api(&address.replace("/play", "reconstructions"));
        rules["concepts"].to_string().contains("\"sowing\"")
    };
    assert!(featured.len() > 4);
    assert_eq!(featured.iter().filter(sows).count(), 1);
}
