//! Who may write.

use serde_json::json;

use crate::support::{Archive, Browser, Curator, assert_has};

const RECORD: &str = "evidence/DLP.Evidence.9001";

#[test]
fn without_a_token_no_route_writes() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let before = server.contents();
    let document = server.get("/api/openapi.json").json();
    let mut tried = 0;
    for (path, methods) in document["paths"].as_object().unwrap() {
        let writes = methods.as_object().unwrap().iter();
        for (method, _) in writes.filter(|(_, about)| about.get("security").is_some()) {
            let path = path
                .replace("{id}", "9001")
                .replace("{slug}", "cab-e-quinal");
            let answer = server.send(&method.to_uppercase(), &path, &[("If-Match", "*")], b"{}");
            assert_eq!(answer.expect(401).header("www-authenticate"), "Bearer");
            tried += 1;
        }
    }
    assert_eq!(tried, 17);
    for action in [
        "/curate/new/games",
        "/curate/edit/DLP.Games.9101",
        "/history/DLP.Evidence.9001",
    ] {
        let typed = [("name", "Mine"), ("reason", "Mine"), ("seen", "1")];
        Browser::stranger(&server)
            .submit(action, &[], &typed)
            .expect(401);
    }
    assert_eq!(server.contents(), before);
}

#[test]
fn a_token_is_named_stored_hashed_and_revocable_while_serving() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    assert_has(&archive.fail(&["token", "create", "first"]), &["first"]);
    curator.patch(RECORD, json!({"confidence": 1})).expect(200);
    let browser = curator.sign_in();
    let session = browser.cookie.split_once('=').unwrap().1;
    for name in ["data/archive.sqlite", "data/archive.sqlite-wal"] {
        let stored = std::fs::read(archive.path(name)).unwrap();
        let stored = String::from_utf8_lossy(&stored);
        assert!(!stored.contains(&curator.token) && !stored.contains(session));
    }
    assert_has(&archive.run(&["token", "list"]), &["first", "in force"]);

    archive.run(&["token", "revoke", "first"]);
    curator.patch(RECORD, json!({"confidence": 2})).expect(401);
    server
        .get_with("/curate/new/games", "Cookie", &browser.cookie)
        .expect(303);
    assert_has(&archive.run(&["token", "list"]), &["first", "revoked"]);
    assert_has(&archive.fail(&["token", "revoke", "second"]), &["second"]);
}

#[test]
fn guessing_is_slowed_without_locking_out_a_working_curator() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let working = Curator::new(&server, archive.token("working"));
    let untried = Curator::new(&server, archive.token("untried"));
    working.patch(RECORD, json!({"confidence": 1})).expect(200);
    let guesser = Curator::new(&server, "guess".to_owned());
    for _ in 0..5 {
        guesser.patch(RECORD, json!({})).expect(401);
        Browser::stranger(&server)
            .submit("/curate", &[], &[("token", "guess")])
            .expect(401);
    }
    let refusal = guesser.patch(RECORD, json!({})).expect(429);
    assert!(refusal.header("retry-after").parse::<u32>().unwrap() <= 61);
    untried.patch(RECORD, json!({})).expect(429);
    working.patch(RECORD, json!({"confidence": 2})).expect(200);
}

#[test]
fn a_cookie_alone_writes_nothing() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let signed_in = Browser::stranger(&server).submit(
        "/curate",
        &[],
        &[("token", &curator.token), ("next", "//example.org")],
    );
    assert_has(
        signed_in.header("set-cookie"),
        &["HttpOnly", "SameSite=Lax"],
    );
    assert_eq!(signed_in.header("location"), "/curate");

    let (browser, action) = (curator.sign_in(), "/curate/new/games");
    let form = browser.page(action).form(action);
    let another = curator.sign_in().page(action).form(action);
    browser
        .submit(action, &form, &[("name", "Forged"), ("csrf", "")])
        .expect(403);
    browser
        .submit(action, &another, &[("name", "Forged")])
        .expect(403);
    let cookie = ("Cookie", browser.cookie.as_str());
    server
        .send("POST", "/api/v1/games", &[cookie], br#"{"name":"Forged"}"#)
        .expect(401);
    let sign_in = format!("token={}", curator.token);
    for elsewhere in [
        ("Origin", "https://example.org"),
        ("Sec-Fetch-Site", "cross-site"),
    ] {
        server
            .send("POST", "/curate", &[elsewhere], sign_in.as_bytes())
            .expect(403);
    }
    assert_eq!(server.api("games?q=forged")["total"], 0);

    browser.submit("/curate/sign-out", &form, &[]).expect(303);
    browser
        .submit(action, &form, &[("name", "Late")])
        .expect(401);
}
