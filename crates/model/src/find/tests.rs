use super::*;
use crate::{Match, TypedBoard};

fn board(description: &str, marks: Option<&str>) -> Board {
    let typed = TypedBoard {
        description: Some(description),
        marks,
        ..TypedBoard::default()
    };
    typed.applied_to(Board::default()).unwrap()
}

/// `x` is marked and `#` is lost.
fn slab(rows: &[&str], broken: &[&str]) -> Find {
    let cell = |sign| match sign {
        'x' => Cell::Marked,
        '#' => Cell::Lost,
        _ => Cell::Plain,
    };
    let slab = Slab {
        cells: rows
            .iter()
            .map(|row| row.chars().map(cell).collect())
            .collect(),
        broken: EDGES.map(|edge| broken.contains(&edge)),
    };
    let find = slab.applied_to(board("2x2", None)).unwrap();
    Find {
        board: find.board.checked().unwrap(),
        ..find
    }
}

fn reasons(find: &Find, other: &Board) -> Vec<String> {
    Likeness::of(find, other)
        .unwrap()
        .reasons(&find.board, other)
}

#[test]
fn boards_are_ranked_by_how_well_they_agree() {
    let find = Find::of(board("7x8", None));
    let others = ["8x7", "7x8 or 7x9", "at least 6x7", "8x8", "9x9"];
    let weights = others.map(|other| Likeness::of(&find, &board(other, None)).unwrap().weight);
    assert!(weights.is_sorted_by(|a, b| a > b), "{weights:?}");
    for other in ["3x10", "at least 2x2", "at least 9x9", "spiral"] {
        assert!(
            Likeness::of(&find, &board(other, None)).is_none(),
            "{other}"
        );
    }
}

#[test]
fn a_marked_fragment_is_found_on_the_whole_however_it_lies() {
    let whole = board("3x10", Some("16, 26-29"));
    for (rows, edge) in [
        (&[".....", ".....", "xxxx."][..], "left"),
        (&[".xxxx", ".....", "....."], "right"),
        (&["...", "x..", "x..", "x..", "x.."], "bottom"),
    ] {
        assert_eq!(
            reasons(&slab(rows, &[edge]), &whole),
            [
                "It may have had the same size: 3×10 grid.",
                "Its marks agree."
            ]
        );
    }
    // These marks reach the end of the board, unless that is broken off too.
    let rows = [".....", ".....", ".xxxx"];
    let whole = board("3x10", Some("26-29"));
    assert_eq!(
        reasons(&slab(&rows, &["left"]), &whole)[1],
        "It has 3 of the 4 marks."
    );
    assert_eq!(
        reasons(&slab(&rows, &["left", "right"]), &whole)[1],
        "Its marks agree."
    );
}

#[test]
fn only_a_broken_edge_lets_a_board_go_on() {
    let has = |find: &Find, size| find.board.has_size(size) > Match::No;
    let end = slab(&["....", "....", "...."], &["right"]);
    assert!(has(&end, [3, 10]) && !has(&end, [4, 10]) && !has(&end, [3, 3]));
    let corner = slab(&["....", "....", "####"], &["right"]);
    assert_eq!(corner.board.sizes, [[2, 4]]);
    assert!(has(&corner, [8, 8]));
    assert_eq!(slab(&["..#", "..."], &[]).board.size(), Some([2, 3]));
}

#[test]
fn sizes_are_read_as_people_type_them() {
    for typed in ["3 by 10", "3*10", "3 × 10", "3X10", "3х10"] {
        assert_eq!(with_plain_sizes(typed), "3x10");
    }
}
