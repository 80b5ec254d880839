//! Around the board: passages, drafts, the computer's levels and the gallery.

use crate::support::{Archive, Page, assert_has};

fn evidence(id: u32, field: &str, text: &str) -> String {
    format!(
        "Evidence for Cab e Quinal\n1 pieces of evidence found.\nId DLP.Evidence.{id}\nType Rules text\n{field} {text}\n"
    )
}

fn lit(page: &Page, clause: &str) -> Vec<String> {
    page.texts(&format!(".passage[data-clauses~='{clause}']"))
}

#[test]
fn rules_that_share_a_sentence_light_their_own_parts_of_it() {
    let archive = Archive::new();
    let server = archive.serve();
    assert_has(
        &server.page("/evidence/1470").text(".unimported"),
        &["quinal import database.zip"],
    );

    let text = "He heaps all thirty pieces in a corner; the guest is to roll first, and it goes with three dice.";
    archive.import("page.txt", evidence(1470, "Content", text));
    for path in ["/evidence/1470", "/play/cab-e-quinal"] {
        let page = server.page(path);
        assert_eq!(
            lit(&page, "setup"),
            ["He heaps all thirty pieces in a corner;"]
        );
        assert_eq!(lit(&page, "opener"), ["the guest is to roll first,"]);
        assert_eq!(lit(&page, "dice"), ["and it goes with three dice."]);
        assert!(
            page.texts("#clause-setup .caveat, #clause-block .caveat")
                .is_empty()
        );
    }
    let page = server.page("/evidence/1470");
    assert_has(&page.text("#clause-hit .caveat"), &["not in the text"]);
}

#[test]
fn a_record_lights_the_rules_that_it_repeats_from_another() {
    let archive = Archive::new();
    let text = "A made-up board has semi-circular sockets. The scribe then rests.";
    archive.import("page.txt", evidence(1471, "Rules", text));
    let page = archive.serve().page("/evidence/1471");
    assert_eq!(
        lit(&page, "board"),
        ["A made-up board has semi-circular sockets."]
    );
}

#[test]
fn a_paraphrase_is_lit_phrase_by_phrase_and_as_a_guess() {
    let archive = Archive::new();
    let page = archive.serve().page("/play/tables-rabbatuees");
    assert_has(&lit(&page, "setup").concat(), &["fifteen pieces"]);
    assert_has(&lit(&page, "bear_off").concat(), &["borne off"]);
    assert_ne!(lit(&page, "setup"), lit(&page, "bear_off"));
    assert_has(&page.text("#clause-setup .caveat"), &["guess"]);
}

#[test]
fn only_the_edited_clause_of_a_draft_loses_its_basis() {
    let archive = Archive::new();
    let server = archive.serve();
    let copy = server.page("/try?from=cab-e-quinal").raw_text("textarea");
    let send = |text: &str, action: &str| {
        let mut form = form_urlencoded::Serializer::new(String::new());
        server.post(
            "/try",
            form.extend_pairs([("text", text), ("action", action)])
                .finish(),
        )
    };
    let edited_clauses = |text: &str| {
        let game = server.page(send(text, "play").expect(303).header("location"));
        let bases = game.texts("#clause-setup > .meta > .basis, #clause-dice > .meta > .basis");
        (bases, game.texts(".clauses .edited").len())
    };
    assert_eq!(edited_clauses(&copy), (vec!["attested".into(); 2], 0));
    for (old, new) in [
        ("start 15 on 5", "start 15 on 2"),
        ("One side has fifteen", "One side has some"),
    ] {
        let text = copy.replace(old, new);
        assert_eq!(
            edited_clauses(&text),
            (vec!["edited".into(), "attested".into()], 1)
        );
        assert_has(
            &send(&text, "check").page().text(".finding"),
            &["`setup` differs"],
        );
    }
}

#[test]
fn the_computer_keeps_its_level_and_needs_none() {
    let archive = Archive::new();
    let server = archive.serve();
    for seats in ["computer=1", "computer=1&level=easy"] {
        let answer = server.post(
            &format!("/play/cab-e-quinal?{seats}"),
            "action=computer&seed=1",
        );
        let answer = answer.expect(303);
        assert_has(answer.header("location"), &[&format!("?{seats}&moves=t")]);
        assert_eq!(
            server.page(answer.header("location")).text("#status"),
            "Player 2 to throw."
        );
    }
    let refused = server.get("/play/cab-e-quinal?level=expert").expect(400);
    assert_has(&refused.body, &["novice, easy, medium, hard"]);
}

#[test]
fn the_gallery_is_paged_and_searched_by_name_family_place_and_period() {
    let archive = Archive::whole();
    let server = archive.serve();
    let games = |query: &str| {
        server
            .page(&format!("/play?{query}"))
            .attributes(".gallery > li > a", "href")
    };
    let has = |query: &str, slug: &str| games(query).contains(&format!("/play/{slug}"));
    let (first, second) = (games(""), games("page=2"));
    assert!(first.len() == 36 && second.iter().all(|game| !first.contains(game)));
    assert_eq!(games("q=RABBATUEES"), ["/play/tables-rabbatuees"]);
    assert_eq!(games("q=chess")[0], "/play/chess");
    assert!(has("family=hunt", "fox-and-geese") && !has("family=hunt", "oware"));
    assert!(
        has("place=france&family=tables", "tables-rabbatuees")
            && !has("place=france", "cab-e-quinal")
    );
    for period in ["13th+century", "1200-1300", "medieval"] {
        let query = format!("period={period}&q=cab");
        assert!(has(&query, "cab-e-quinal"), "{period}");
    }
    assert!(games("period=ancient&q=cab").is_empty());
    assert!(has("period=New+Kingdom", "58-holes") && !has("period=New+Kingdom", "cab-e-quinal"));
    assert!(has("place=europe&q=tables+rab", "tables-rabbatuees"));
    for query in ["family=cards", "period=soon"] {
        server.get(&format!("/play?{query}")).expect(400);
    }
}

#[test]
fn a_difference_leads_to_its_clause_under_the_same_options() {
    let archive = Archive::new();
    let server = archive.serve();
    let page = server.page("/differences?a=cab-e-quinal:hit_piece=start&b=los-doze-canes");
    assert_has(
        &page.text("#differing"),
        &["Only Los Doze Canes has this rule."],
    );
    for href in page.attributes("#differing a", "href") {
        let (address, clause) = href.split_once('#').unwrap();
        assert_eq!(
            server.page(address).attributes(".clauses > .lit", "id"),
            [clause]
        );
    }
}
