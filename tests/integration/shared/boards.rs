//! The boards that are read from DLP's dump.

use serde_json::{Value, json};

use super::{items, oracle, shared};
use crate::support::assert_fields;
use quinal_model::Board;

fn board_of(record: &Value) -> Option<Board> {
    Board::read(record["rules"].as_str(), record["content"].as_str())
}

#[test]
#[ignore = "needs ../shared"]
fn nearly_every_record_that_describes_a_board_gets_one() {
    let labels = std::fs::read_to_string(shared("oracle/what-records-give.json")).unwrap();
    let labels: Value = serde_json::from_str(&labels).unwrap();
    let (mut read, mut unexpected) = (0, Vec::new());
    for record in oracle() {
        let Some(board) = board_of(&record) else {
            continue;
        };
        let gives = |what: &str| items(&labels[what]).contains(&record["n"]);
        read += usize::from(gives("board"));
        if !["board", "rules", "start"].into_iter().any(gives) {
            unexpected.push(record["n"].clone());
        }
        // A game's page draws each board from its description alone.
        let again = Board::described(&board.description).unwrap();
        assert_eq!(
            (again.description, again.sizes),
            (board.description, board.sizes)
        );
    }
    assert!(read >= 790, "{read}");
    // These two do describe boards: four rows of holes, and a ring of them.
    assert_eq!(unexpected, [1167, 1180]);
}

#[test]
#[ignore = "needs ../shared"]
fn boards_that_differ_from_their_games_usual_one_are_read() {
    let records = oracle();
    for (number, expected) in [
        (2, json!({"sizes": [[3, 10]], "marks": [1, 11, 21, 26, 30]})),
        (
            147,
            json!({"shape": "grid", "certainty": "exact", "sizes": [[7, 8]]}),
        ),
        (
            521,
            json!({"shape": "twenty_squares", "certainty": "exact", "sizes": [], "features": ["doubled"]}),
        ),
        (
            610,
            json!({"site_count": {"count": 61, "at_least": false}, "marks": [1, 6, 8, 10, 15, 20, 25]}),
        ),
        (
            628,
            json!({"certainty": "one_of", "sizes": [[8, 9], [9, 9], [9, 10]]}),
        ),
        (635, json!({"certainty": "at_least", "sizes": [[5, 8]]})),
        (778, json!({"sizes": [[14, 17]]})),
        (975, json!({"sizes": [[2, 11]]})),
        (
            1107,
            json!({"sizes": [[7, 7]], "placed_marks": [{"place": "centre", "sign": "circle"}]}),
        ),
    ] {
        let record = records.iter().find(|record| record["n"] == number).unwrap();
        assert_fields(&json!(board_of(record)), expected);
    }
}
