//! A correction leaves what was typed, what is derived from it follows, and the history says so.

use serde_json::json;

use crate::support::{Archive, Curator, assert_fields, assert_has, encoded};

const EDIT: &str = "/curate/edit/DLP.Evidence.9001";
const SLAB: &str = "evidence/DLP.Evidence.9001";
const SAMPLE: &str = "Sample, A. 1900. Boards, Dice and Stones. Nowhere: Test Press.";

#[test]
fn corrected_pages_outrank_those_of_the_content_everywhere() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let browser = curator.sign_in();
    let save = |typed: &[(&str, &str)]| {
        browser
            .submit(EDIT, &browser.page(EDIT).form(EDIT), typed)
            .expect(303)
    };
    let assert_pages = |pages: Option<&str>| {
        assert_eq!(server.api(SLAB)["sources"][0]["pages"], json!(pages));
        let mut citing = server.all("sources/DLP.Sources.9301/citations");
        citing.retain(|one| one["evidence"] == "DLP.Evidence.9001");
        assert_eq!(
            Vec::from_iter(citing.iter().map(|one| &one["pages"])),
            [&json!(pages)]
        );
    };
    let finds = |words: &str| server.numbers(&encoded(words)).contains(&9001);

    // Pages that were left alone follow the content, although their list has changed.
    save(&[
        ("content", "A slab. Sample 1900: 7."),
        ("sources[1].pages", "2"),
    ]);
    assert_pages(Some("7"));
    save(&[("sources[0].pages", "40–42, pl. 3")]);
    assert_pages(Some("40–42, pl. 3"));
    assert!(finds("Sample 1900: 41"));
    save(&[("sources[0].pages", "")]);
    assert_pages(None);
    assert!(!finds("Sample 1900: 41"));
    save(&[
        ("sources[0].pages", "8"),
        ("sources[2].text", SAMPLE),
        ("sources[2].pages", "90"),
    ]);
    assert_pages(Some("8, 90"));

    for (source, pages) in [
        (json!({"id": "DLP.Sources.9301", "pages": null}), None),
        (json!({"text": SAMPLE, "pages": "5"}), Some("5")),
        (json!({"id": "DLP.Sources.9301"}), Some("7")),
    ] {
        curator
            .patch(SLAB, json!({"sources": [source]}))
            .expect(200);
        assert_pages(pages);
    }
}

#[test]
fn a_sources_entry_is_left_as_it_was_typed() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let browser = curator.sign_in();
    let opened_earlier = browser.page(EDIT).form(EDIT);
    let entry = || server.api(SLAB)["sources"][0].clone();

    let accented = SAMPLE.replace("Sample", "Sämple");
    browser
        .submit(EDIT, &opened_earlier, &[("sources[0].text", &accented)])
        .expect(303);
    assert_eq!(
        entry(),
        json!({"id": "DLP.Sources.9301", "text": accented, "pages": "4"})
    );
    assert_eq!(
        server.api("sources/DLP.Sources.9301")["author"],
        "Sämple, A."
    );
    browser
        .submit(EDIT, &opened_earlier, &[("sources[1].pages", "2")])
        .expect(303);
    assert_eq!(
        entry(),
        json!({"id": "DLP.Sources.9301", "text": accented, "pages": "4"})
    );

    let lowered = accented.replace("Dice", "dice");
    let source = json!({"id": "DLP.Sources.9301", "text": lowered});
    curator
        .patch(SLAB, json!({"sources": [source]}))
        .expect(200);
    assert_eq!(entry()["text"], lowered);

    // Another entry is another source, and a provisional one can be corrected in turn.
    for typed in ["Novel, c. 1999. A Book.", "Novel, C. 1999. A Book."] {
        let typed = [("sources[0].text", typed), ("sources[0].pages", "6")];
        browser
            .submit(EDIT, &browser.page(EDIT).form(EDIT), &typed)
            .expect(303);
        assert_fields(&entry(), json!({"text": typed[0].1, "pages": "6"}));
    }
    assert_eq!(server.api("sources/DLP.Sources.9301")["text"], lowered);
    let route = format!("sources/{}", entry()["id"].as_str().unwrap());
    curator
        .patch(&route, json!({"text": "Newer, C. 1998. A Book."}))
        .expect(200);
    assert_fields(
        &entry(),
        json!({"text": "Newer, C. 1998. A Book.", "pages": "6"}),
    );
    assert_eq!(server.numbers(&encoded("Newer 1998: 6")), [9001]);
}

#[test]
fn a_dates_words_years_and_warnings_follow_one_another() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    for (patch, text, years, warnings) in [
        (
            json!({"text": "c. 1283"}),
            "c. 1283",
            json!([1283, 1283]),
            1,
        ),
        (json!({"text": "1283"}), "1283", json!([1283, 1283]), 0),
        (
            json!({"text": "about 1283"}),
            "about 1283",
            json!([1283, 1283]),
            1,
        ),
        (
            json!({"latest": 1284}),
            "1283–1284 CE",
            json!([1283, 1284]),
            0,
        ),
        (
            json!({"text": "Reign of Alfonso"}),
            "Reign of Alfonso",
            json!([1283, 1284]),
            0,
        ),
        (
            json!({"earliest": 1252}),
            "Reign of Alfonso",
            json!([1252, 1284]),
            0,
        ),
        (
            json!({"text": "Year 31 of Alfonso", "earliest": 1252}),
            "Year 31 of Alfonso",
            json!([1252, 1284]),
            0,
        ),
        (
            json!({"text": "late 13th century", "latest": 1299}),
            "late 13th century",
            json!([1252, 1299]),
            0,
        ),
        (
            json!({"text": "Late 13th century"}),
            "Late 13th century",
            json!([1252, 1299]),
            0,
        ),
        (
            json!({"text": "1550-1292 BC"}),
            "1550-1292 BC",
            json!([-1550, -1292]),
            0,
        ),
        (
            json!({"text": "18th Dynasty"}),
            "18th Dynasty",
            json!([-1550, -1292]),
            0,
        ),
        (
            json!({"text": "unknown"}),
            "unknown",
            json!([null, null]),
            0,
        ),
    ] {
        let record = curator
            .patch(SLAB, json!({"date": patch}))
            .expect(200)
            .json();
        assert_eq!(
            record["date"],
            json!({"text": text, "earliest": years[0], "latest": years[1]})
        );
        assert_eq!(
            record["warnings"].as_array().unwrap().len(),
            warnings,
            "{text}"
        );
    }
}

#[test]
fn a_form_marks_a_refused_date_and_offers_to_keep_its_years() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let browser = Curator::new(&server, archive.token("first")).sign_in();
    let typed = [("date.text", "Year 5 of Nobody"), ("reason", "Reworded")];
    let refused = browser
        .submit(EDIT, &browser.page(EDIT).form(EDIT), &typed)
        .expect(422)
        .page();
    assert_has(&refused.text("#dating .cause"), &["Year 5 of Nobody"]);
    assert_eq!(
        refused.attributes("[role=alert] a", "href"),
        ["#box-date.text"]
    );
    browser.submit(EDIT, &refused.form(EDIT), &[]).expect(422);
    browser
        .submit(EDIT, &refused.form(EDIT), &[("keep_years", "on")])
        .expect(303);
    assert_eq!(
        server.api(SLAB)["date"],
        json!({"text": "Year 5 of Nobody", "earliest": -1500, "latest": -44})
    );
    assert_has(
        &server.page("/history/DLP.Evidence.9001").text(".changes"),
        &["Reworded"],
    );
}

#[test]
fn history_says_in_words_what_changed() {
    let archive = Archive::with_dump();
    let server = archive.serve();
    let curator = Curator::new(&server, archive.token("first"));
    let patch = json!({
        "confidence": 60, "content": "A basalt slab.", "inventory": "T 1", "rules": null,
        "tags": {"ages": ["Adult", "Child"]}, "sources": [{"id": "DLP.Sources.9301", "pages": "5"}],
    });
    curator.patch(SLAB, patch).expect(200);
    let sentences = [
        "Added “Child” to the ages.",
        "Changed the confidence from “100” to “60”.",
        "Changed the content.",
        "Set the inventory number to “T 1”.",
        "Removed the rules.",
        &format!("Set the pages cited of “{SAMPLE} (DLP.Sources.9301)” to “5”."),
        "Removed “Other, B. 1950. A Note. (DLP.Sources.9302)” from the sources.",
    ];
    let changes = server.api("history/DLP.Evidence.9001/revisions/2");
    assert_eq!(changes["descriptions"], json!(sentences));
    assert_has(
        &server.page("/history/DLP.Evidence.9001").text(".changes"),
        &sentences,
    );

    curator
        .withdraw(&format!("{SLAB}?reason=Forged"))
        .expect(204);
    curator.revert("DLP.Evidence.9001", 2).expect(200);
    assert_has(
        &server.page("/history/DLP.Evidence.9001").text("aside"),
        &[
            "Added the record.",
            "Changed the ages, the confidence,",
            "Withdrew the record.",
            "Brought the record back.",
        ],
    );
}
