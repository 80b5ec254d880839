//! A stored rule file that does not parse, or does not compile, spoils its own page and no other.

use diesel::connection::SimpleConnection;
use diesel::{Connection, SqliteConnection};
use serde_json::json;

use crate::support::{Archive, Curator, Server, assert_has, project};

const PARENT: &str = "cab-e-quinal";
/// It extends `PARENT`, and the home page draws it.
const CHILD: &str = "cab-e-quinal-two-dice";

/// A change to a file's text, and words of the error that it causes.
struct Damage {
    from: &'static str,
    to: &'static str,
    cause: &'static str,
}

const NO_PARSE: Damage = Damage {
    from: "reconstruction cab-e-quinal",
    to: "recnostruction cab-e-quinal",
    cause: "recnostruction",
};
const NO_COMPILE: Damage = Damage {
    from: "throw gives dice",
    to: "throw gives nonesuch",
    cause: "nonesuch",
};

fn id(slug: &str) -> String {
    quinal_model::Id::reconstruction(slug).to_string()
}

/// An archive in which the stored files of these reconstructions have been damaged.
fn damaged(slugs: &[&str], Damage { from, to, .. }: &Damage) -> (Archive, String) {
    let archive = Archive::new();
    let token = archive.token("editor");
    let database = archive.path("data/archive.sqlite");
    let mut connection = SqliteConnection::establish(database.to_str().unwrap()).unwrap();
    for slug in slugs {
        let id = id(slug);
        let update = format!(
            "UPDATE revisions SET body = replace(body, '{from}', '{to}') WHERE record_id = '{id}'"
        );
        connection.batch_execute(&update).unwrap();
    }
    (archive, token)
}

fn sound_text(slug: &str) -> String {
    std::fs::read_to_string(project(&format!("corpus/reconstructions/{slug}.rules"))).unwrap()
}

#[track_caller]
fn assert_broken(server: &Server, slug: &str, damage: &Damage) {
    let parts = [&*id(slug), &format!("{slug}.rules:"), damage.cause];
    let answer = server
        .get(&format!("/api/v1/reconstructions/{slug}"))
        .expect(500);
    assert_has(answer.json()["detail"].as_str().unwrap(), &parts);
    let page = server.get(&format!("/play/{slug}")).expect(500).page();
    assert_has(&page.text("main"), &parts);
}

fn spoils_only_its_own_page_until_it_is_repaired(slug: &str, relative: &str, damage: &Damage) {
    let (archive, token) = damaged(&[slug], damage);
    assert_has(
        &archive.fail(&["verify"]),
        &["rules", &id(slug), damage.cause],
    );
    assert_has(&archive.fail(&["rules", "explain", slug]), &[damage.cause]);
    assert_has(&archive.run(&["search", "quinal"]), &[&id(slug)]);
    assert_has(
        &archive.run(&["export", "--format", "jsonl"]),
        &["DLP.Evidence.1470"],
    );
    archive.run(&["backup", "backup.zip"]);
    archive.run(&["--data", "copy", "restore", "backup.zip"]);

    let server = archive.serve();
    assert_broken(&server, slug, damage);
    for path in [
        "/health",
        "/",
        "/play",
        &format!("/play/{relative}"),
        "/search?q=quinal",
        "/evidence",
        "/evidence/DLP.Evidence.1470",
        "/evidence/DLP.Evidence.1471",
        "/games/DLP.Games.625",
        "/rulesets/DLP.GameRulesets.732",
        "/concepts",
        "/language",
        "/coverage",
        "/compare",
        "/try",
        "/differences",
        "/sitemap.xml",
        "/api/v1/search?q=quinal",
        "/api/v1/evidence?format=csv",
        "/api/v1/evidence/DLP.Evidence.1470",
        "/api/v1/games",
        "/api/v1/rulesets",
        "/api/v1/concepts",
        "/api/v1/coverage",
        &format!("/api/v1/reconstructions/{relative}"),
        &format!("/history/{}", id(slug)),
    ] {
        assert_eq!(server.get(path).status, 200, "{path}");
    }
    assert_eq!(server.all("reconstructions").len(), 4);
    let is_featured = || {
        let links = server.page("/").attributes("main a", "href");
        links.contains(&format!("/play/{slug}"))
    };
    assert!(!is_featured());

    // The form shows the broken text, for the curator to correct.
    let curator = Curator::new(&server, token);
    let browser = curator.sign_in();
    let address = format!("/curate/edit/{}", id(slug));
    let form = browser.page(&address);
    assert_has(&form.text("textarea"), &[damage.to]);
    let typed = [("text", &*sound_text(slug))];
    browser
        .submit(&address, &form.form(&address), &typed)
        .expect(303);
    assert_eq!(
        server.api(&format!("reconstructions/{slug}"))["revision"],
        2
    );
    assert_eq!(is_featured(), slug == CHILD);
    archive.run(&["verify"]);
}

#[test]
fn a_file_that_does_not_parse_spoils_only_its_own_page() {
    spoils_only_its_own_page_until_it_is_repaired(PARENT, CHILD, &NO_PARSE);
    spoils_only_its_own_page_until_it_is_repaired(CHILD, PARENT, &NO_PARSE);
}

#[test]
fn a_file_that_does_not_compile_spoils_only_its_own_page() {
    spoils_only_its_own_page_until_it_is_repaired(PARENT, CHILD, &NO_COMPILE);
    spoils_only_its_own_page_until_it_is_repaired(CHILD, PARENT, &NO_COMPILE);
}

#[test]
fn a_list_says_which_file_cannot_be_read() {
    let (archive, _) = damaged(&[PARENT], &NO_PARSE);
    let server = archive.serve();
    let evidence = server.api("evidence/DLP.Evidence.1470");
    let related = evidence["reconstructions"].as_array().unwrap().clone();
    for links in [server.all("reconstructions"), related] {
        let faulty: Vec<_> = links
            .iter()
            .filter(|link| link["fault"].is_string())
            .collect();
        assert_eq!(faulty.len(), 1);
        assert_eq!(faulty[0]["slug"], PARENT);
    }
}

#[test]
fn two_broken_files_do_not_block_each_others_repair() {
    for damage in [NO_PARSE, NO_COMPILE] {
        let (archive, token) = damaged(&[PARENT, CHILD], &damage);
        let server = archive.serve();
        let curator = Curator::new(&server, token);
        for slug in [PARENT, CHILD] {
            assert_broken(&server, slug, &damage);
            let route = format!("reconstructions/{slug}");
            let error = server.get(&format!("/api/v1/{route}"));
            let body = json!({"text": sound_text(slug)});
            curator
                .send("PATCH", &route, Some(error.header("etag")), &body)
                .expect(200);
        }
        archive.run(&["verify"]);
    }
}

#[test]
fn a_broken_file_can_be_withdrawn_once_nothing_extends_it() {
    for damage in [NO_PARSE, NO_COMPILE] {
        let (archive, token) = damaged(&[PARENT, CHILD], &damage);
        let server = archive.serve();
        let curator = Curator::new(&server, token);
        let withdraw = |slug: &str| {
            let route = format!("reconstructions/{slug}?reason=Broken");
            curator.withdraw(&route)
        };
        withdraw(PARENT).expect(409);
        withdraw(CHILD).expect(204);
        withdraw(PARENT).expect(204);
        server.get(&format!("/play/{PARENT}")).expect(410);
        archive.run(&["verify"]);
    }
}
