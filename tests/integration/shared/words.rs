//! Words as sources write them, and questions as historians ask them.

use serde_json::Value;

use super::{items, shared};
use crate::forgiving::archive_of;
use crate::support::{Archive, encoded};

#[test]
#[ignore = "needs ../shared"]
fn every_listed_form_of_a_word_is_found_and_no_other_word() {
    let lines = std::fs::read_to_string(shared("inputs/search.jsonl")).unwrap();
    let cases: Vec<Value> = lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(!cases.is_empty());
    let texts: Vec<_> = cases
        .iter()
        .map(|case| case["text"].as_str().unwrap())
        .collect();
    let archive = archive_of(&texts);
    let server = archive.serve();
    for (number, case) in (1..).zip(&cases) {
        let finds = |key: &str| {
            let words = encoded(case[key].as_str().unwrap());
            server
                .numbers(&format!("{words}&spelling=exact"))
                .contains(&number)
        };
        assert_eq!(finds("q"), case["finds"], "{case}");
        assert!(finds("text"), "{case}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn plain_questions_are_answered_from_the_dump() {
    let archive = Archive::whole();
    archive.run(&["import", &shared("dlp/database.zip")]);
    let server = archive.serve();
    let gambling = server.numbers(&encoded("which sources speak of gambling?"));
    assert_eq!(gambling[0], 672);
    for number in [99, 634, 670, 759, 778, 786, 827, 1175, 1240, 1387] {
        assert!(gambling.contains(&number), "{number}");
    }
    assert!(items(&server.api("evidence?q=stakes")["other_spellings"]).is_empty());
    let children = server.numbers(&encoded("what games were played by children"));
    for number in server.numbers("ages=Child") {
        assert!(children.contains(&number), "{number}");
    }
}
