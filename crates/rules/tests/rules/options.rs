//! Options that take values which they do not list.

use quinal_rules::{Choices, Reconstruction, Rules};

use super::{assert_refused, file, targets};

const FILE: &str = r#"reconstruction test
language 2
title "T"
summary "S"
game DLP.Games.0
option board "Size?"
  default 3x3
  any 2x3 to 5x6
option marks "Marks?"
  default plain
  any sites
clause all
  text "All."
  supplied
  players 2
  first player 1
  board of squares
  grid board_columns by board_rows
  start 1 on 1
  action go: from board to open from source
  win if blocked
clause walls
  text "Marked squares are closed."
  supplied
  reading marks = any
  mark marks with ring
  forbid if target in marks
"#;

fn source() -> Reconstruction {
    Reconstruction::read(&file(FILE), &[]).unwrap()
}

fn under(options: &[(&str, &str)]) -> Result<Rules, String> {
    let source = source();
    let choices = source.choose(options.iter().copied());
    let choices = choices.map_err(|error| error.to_string())?;
    source.compile(&choices).map_err(|error| error.message)
}

#[test]
fn a_board_takes_any_size_within_its_bounds() {
    for (size, sites) in [("2x3", 6), ("4x3", 12), ("5x6", 30)] {
        let source = source();
        let (board, _) = source
            .board(&source.choose([("board", size)]).unwrap())
            .unwrap();
        assert_eq!(board.site_count(), sites);
    }
    for size in ["1x3", "6x5", "2x2", "04x4", "4x+4", "4x", "4x4x4", "any"] {
        let error = under(&[("board", size)]).unwrap_err();
        assert!(error.contains("any size from 2x3 to 5x6"), "{error}");
    }
}

#[test]
fn listed_sites_are_places_and_can_be_marked() {
    let reached = |marks| targets(&under(&[("marks", marks)]).unwrap(), "1~1:1~9:1", 1);
    assert_eq!(reached("plain"), [2, 3, 4, 7]);
    assert_eq!(reached("none"), [2, 3, 4, 7]);
    assert_eq!(reached("3"), [2, 4, 7]);
    assert_eq!(reached("2.7"), [3, 4]);
    for marks in ["7.2", "2.2", "0", "2,7", ""] {
        let error = under(&[("marks", marks)]).unwrap_err();
        assert!(error.contains("in rising order"), "{error}");
    }
    let error = under(&[("marks", "2.10")]).unwrap_err();
    assert_eq!(error, "the board has no site 10");
}

#[test]
fn checks_try_the_least_unlisted_value() {
    let source = source();
    let tried = Choices::each_alone(&source.options);
    let unlisted: Vec<_> = tried.iter().flat_map(Choices::unlisted).collect();
    assert_eq!(unlisted, [("board", "2x3"), ("marks", "none")]);
}

#[test]
fn the_bounds_are_hashed_and_copied() {
    let source = source();
    let wider = Reconstruction::read(&file(&FILE.replace("5x6", "6x6")), &[]).unwrap();
    assert_ne!(source.essence(), wider.essence());
    let copy = Reconstruction::read(&file(&source.copy("copy")), &[]).unwrap();
    assert_eq!(source.essence(), copy.essence());
}

#[test]
fn mistakes_are_named() {
    for (right, wrong, cause) in [
        ("language 2", "", "`any` needs `language 2`"),
        ("2x3 to 5x6", "5x6 to 2x3", "the larger size comes second"),
        ("2x3 to", "small to", "a size such as 4x4"),
        ("any sites", "any sites\nany sites", "only one `any`"),
        ("any sites", "", "`any`"),
    ] {
        assert_refused(&FILE.replace(right, wrong), cause);
    }
}
