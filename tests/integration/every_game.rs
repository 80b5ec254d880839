//! Each tool of the simulator, on every reconstruction of the corpus.

use crate::support::Archive;

#[test]
fn every_reconstruction_is_played_cited_compared_and_traced_to_its_passages() {
    let archive = Archive::whole();
    let server = archive.serve();
    let mut faults = Vec::new();
    for link in server.all("reconstructions?per_page=100") {
        let slug = link["slug"].as_str().unwrap();
        let played = server
            .post(&format!("/play/{slug}"), "action=turn&seed=1")
            .expect(303);
        let page = server.page(played.header("location"));
        let mut require = |holds: bool, what: &str| {
            if !holds {
                faults.push(format!("{slug}: {what}"));
            }
        };
        require(!page.texts(".log li").is_empty(), "the turn is not logged");

        let board = page.attributes("svg.board", "aria-label");
        let cited = server.page(&page.attributes("#cite a[download]", "href")[0]);
        require(
            cited.attributes("svg", "aria-label") == board,
            "another position is cited",
        );

        let clauses = page.attributes(".choose", "data-clause");
        let passages = page.attributes(".passage", "data-clauses").join(" ");
        let is_traced = passages
            .split_whitespace()
            .all(|name| clauses.iter().any(|clause| clause == name));
        require(is_traced, "a passage leads to no rule");
        let cited = ".clauses > li:has(> .meta > .basis ~ a)";
        for id in page.attributes(cited, "id") {
            let name = id.trim_start_matches("clause-");
            let is_lit = passages.split_whitespace().any(|lit| lit == name);
            require(
                is_lit
                    || page
                        .text(&format!("#{id} .caveat"))
                        .contains("not in the text"),
                "a rule neither leads to its passage nor says that it is missing",
            );
        }

        let arm = &server.api(&format!("comparison?arm={slug}&games=1"))["arms"][0];
        require(arm["lengths"][0]["games"] == 1, "no game was simulated");
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn every_record_that_needs_options_opens_a_game_that_links_back_to_it() {
    let archive = Archive::whole();
    let server = archive.serve();
    let mut records = server.all("evidence?per_page=100");
    records.retain(|record| {
        let options = record["reconstructions"][0]["options"].as_object();
        options.is_some_and(|options| !options.is_empty())
    });
    assert!(!records.is_empty());
    for record in records {
        let id = record["id"].as_str().unwrap().to_owned();
        let page = server.page(&format!("/evidence/{id}"));
        let game = server.page(&page.attributes(".summons a", "href")[0]);
        assert!(game.texts(".described").contains(&id), "{id}");
        assert_eq!(
            game.attributes("svg.board", "aria-label"),
            page.attributes("svg.board", "aria-label"),
            "{id}"
        );
    }
}
