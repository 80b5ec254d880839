use super::*;

fn from_content(prose: &str) -> Option<Board> {
    Board::read(None, Some(prose))
}

fn from_rules(prose: &str) -> Board {
    Board::read(Some(prose), None).unwrap_or_else(|| panic!("no board in {prose}"))
}

fn typed(words: &str) -> Board {
    Board::described(words).unwrap()
}

#[test]
fn sizes_are_read_with_their_certainty() {
    use Certainty::{AtLeast, Exact, OneOf, Unknown};
    let cases: &[(&str, Certainty, &[Size])] = &[
        (
            "A slab incised with a grid of seven by eight squares.",
            Exact,
            &[[7, 8]],
        ),
        (
            "Sandstone, 45 x 30 cm, with a grid of 10 × 3 squares.",
            Exact,
            &[[3, 10]],
        ),
        (
            "Each square is 2 x 2 cm; the grid is 8 by 8.",
            Exact,
            &[[8, 8]],
        ),
        ("A grid with eight rows and nine columns.", Exact, &[[8, 9]]),
        ("Not an 8x8 board but a 7x8 grid.", Exact, &[[7, 8]]),
        ("Ten holes in each of three rows.", Exact, &[[3, 10]]),
        ("A well preserved 8X8 grid.", Exact, &[[8, 8]]),
        (
            "Broken in two, but with a complete 6x6 grid.",
            Exact,
            &[[6, 6]],
        ),
        ("A grid, 8x7 or larger.", AtLeast, &[[7, 8]]),
        ("A tile with at least 4 x 5 squares.", AtLeast, &[[4, 5]]),
        (
            "A tile on which 4 by 5 squares survive.",
            AtLeast,
            &[[4, 5]],
        ),
        (
            "A fragment of a step. It has 3x6 hollows.",
            AtLeast,
            &[[3, 6]],
        ),
        (
            "A slab with 3 rows of at least 8 holes.",
            AtLeast,
            &[[3, 8]],
        ),
        (
            "A grid of 9 by 10 or 9 by 9 squares.",
            OneOf,
            &[[9, 9], [9, 10]],
        ),
        ("A 6x5–7 grid.", OneOf, &[[5, 6], [6, 6], [6, 7]]),
        ("A 2x4, 7 or 9 board.", OneOf, &[[2, 4], [2, 7], [2, 9]]),
        ("From 4x6 to 4x8 holes.", OneOf, &[[4, 6], [4, 7], [4, 8]]),
        ("Four rows of 8 to 9 pits.", OneOf, &[[4, 8], [4, 9]]),
        ("Possibly a 7x8 grid.", Unknown, &[]),
        ("A boulder with four rows of cups.", Unknown, &[]),
    ];
    for (prose, certainty, sizes) in cases {
        let board = from_content(prose).unwrap_or_else(|| panic!("no board in {prose}"));
        assert_eq!(
            (board.certainty, &board.sizes[..]),
            (*certainty, *sizes),
            "{prose}"
        );
    }
}

#[test]
fn measurements_ornaments_and_names_are_no_board() {
    for prose in [
        "Limestone block, 45 x 30 x 12 cm.",
        "A board of 30 x 12 cm, and a board 12 x 8 inches.",
        "Board measuring 30 x 12, oak.",
        "A board of 7.5 x 10.",
        "Dug in a grid of 5 x 5 m squares.",
        "A pot with three concentric circles, decorated with a spiral.",
        "An inscription in three rows, beside a board with two lines of text.",
        "Two men sit at a square board with two rows of pawns.",
        "A Senet board from a tomb. Smith 1990: 3-10.",
        "Each arm has three rows of eight squares.",
    ] {
        assert_eq!(from_content(prose), None, "{prose}");
    }
}

#[test]
fn each_shape_is_described_in_words_that_read_back() {
    for (prose, description) in [
        (
            "Two rows of six cups, with a larger cup at each end.",
            "2×6 holes with 2 stores",
        ),
        (
            "Three rows of twelve circles, in groups of six.",
            "3×12 board, divided in half",
        ),
        (
            "A 5x5 lattice with diagonals, and a triangle on one side.",
            "5×5 grid with diagonals, with further parts",
        ),
        (
            "A 3x4 block whose middle row is extended by eight squares.",
            "20 Squares board",
        ),
        (
            "A block of 3x4 squares joined by a bridge to one of 2x3.",
            "20 Squares board as at Ur",
        ),
        (
            "Sixty-one holes in an arc round two rows of ten holes.",
            "58 Holes board of 61 holes",
        ),
        (
            "Forty-two hollows in a spiral on a boulder.",
            "Spiral of 42 sites",
        ),
        (
            "A cruciform track with 2x7 squares in each arm.",
            "Cross, 2×7 in each arm",
        ),
        (
            "A square circuit with loops and crossed tracks, nine cells per side, seven per track.",
            "Square track with a cross and loops, 9 per side, 7 per track",
        ),
        (
            "Three nested squares, joined by lines at the sides and corners.",
            "3 concentric squares joined at the sides and corners",
        ),
        (
            "A wheel with six spokes, cut in a step.",
            "Circular board with 6 radii",
        ),
        ("Fourteen pits set in a ring.", "Circular board of 14 sites"),
        (
            "A slab with five parallel lines, each ending in a hole.",
            "5 parallel lines",
        ),
        (
            "A tile with at least two rows of squares.",
            "At least 2 rows",
        ),
        ("A grid of 6 by at least 4 squares.", "6 × at least 4 grid"),
    ] {
        let board = from_content(prose).unwrap_or_else(|| panic!("no board in {prose}"));
        assert_eq!(board.description, description);
        let again = typed(description);
        assert_eq!(
            (again.shape, again.description),
            (board.shape, board.description)
        );
    }
}

#[test]
fn marks_are_read_with_their_signs() {
    for (prose, marks) in [
        ("squares 26 to 30 bear signs", "Marked: 26–30."),
        (
            "with a rosette in square 15 and a cross on square 26",
            "Marked: 15 (rosette), 26 (cross).",
        ),
        ("the 15th and 26th squares are marked", "Marked: 15, 26."),
        (
            "marks in cells 26 and 27, 7 pieces for each player",
            "Marked: 26, 27.",
        ),
        (
            "marked as follows: 26: nfr (good), 27: water",
            "Marked: 26 (nfr), 27 (water).",
        ),
        ("a mark in square 9 or 12", "Perhaps marked: 9, 12."),
        (
            "holes 3 and 9, 4 and 7 are joined, 20 is marked",
            "Marked: 20. Joined by a line: 3 to 9, 4 to 7.",
        ),
        (
            "the centre marked with a cross",
            "Marked: the centre (cross).",
        ),
        (
            "the fifth square of the middle row marked",
            "Marked: site 5 of row 2.",
        ),
        (
            "some squares marked",
            "Marked: sites that cannot be placed from the description.",
        ),
        ("square 26 is not marked", ""),
        ("with no marks in squares 26-30", ""),
        ("squares 26-30 unmarked", ""),
        ("found with two dice marked with dots", ""),
    ] {
        let board = from_rules(&format!("A grid of 3x10, {prose}."));
        assert_eq!(board.marks_in_words(), marks, "{prose}");
    }
}

#[test]
fn the_rules_give_the_board_and_the_content_may_cast_doubt() {
    let read = |rules, content| Board::read(Some(rules), Some(content)).unwrap();
    let disputed = read(
        "A 3x10 grid.",
        "It has 3x9 hollows; hole 14 is marked with a dot.",
    );
    assert_eq!(
        (disputed.size(), disputed.sites),
        (Some([3, 10]), Some(Sites::Holes))
    );
    assert_eq!(
        (disputed.marks, disputed.possible_marks),
        (vec![], vec![14])
    );
    assert_eq!(disputed.doubts.len(), 2);
    assert!(disputed.doubts[0].contains("3×9"));

    let fragment = read(
        "A board of three rows.",
        "Broken: rows of hollows. Three rows of 8, 7 and 5 hollows.",
    );
    assert_eq!(
        (fragment.certainty, fragment.rows),
        (Certainty::Unknown, Some(Count::exact(3)))
    );
    assert_eq!(
        (fragment.preserved, fragment.doubts),
        (vec![8, 7, 5], vec![])
    );
    assert!(
        read("An 11x11 grid.", "Broken, with 11x4 squares left.")
            .doubts
            .is_empty()
    );
}

#[test]
fn a_board_certainly_or_possibly_has_a_size() {
    use Match::{Certainly, No, Possibly};
    for (words, answers) in [
        ("10x3", [Certainly, No, No]),
        ("3x10 or 7x8", [Possibly, Possibly, No]),
        ("at least 4x8", [No, Possibly, Possibly]),
        ("8 x at least 8", [No, No, Possibly]),
        ("3 rows", [Possibly, No, No]),
        ("square board", [No, No, Possibly]),
        ("56 sites", [No, Possibly, No]),
        ("spiral", [No, No, No]),
    ] {
        let board = typed(words);
        assert_eq!(
            [[3, 10], [8, 7], [8, 8]].map(|size| board.has_size(size)),
            answers,
            "{words}"
        );
    }
}

#[test]
fn boards_are_alike_if_some_size_suits_both() {
    use Match::{Certainly, No, Possibly};
    for (one, other, answer) in [
        ("3x10", "3x10 holes", Certainly),
        ("3x10", "3 rows", Possibly),
        ("3 rows", "at least 4x4", No),
        ("3 rows", "rows of 10", Possibly),
        ("at least 5x5", "at least 2x20", Possibly),
        ("20 Squares", "20 Squares", Certainly),
        ("20 Squares", "doubled 20 Squares", No),
        ("58 Holes", "58 Holes board of 61 holes", Possibly),
        (
            "58 Holes board of 59 holes",
            "58 Holes board of 61 holes",
            No,
        ),
        ("spiral", "3x10", No),
    ] {
        let (one, other) = (typed(one), typed(other));
        assert_eq!(
            (one.is_like(&other), other.is_like(&one)),
            (answer, answer),
            "{one:?}"
        );
    }
}

#[test]
fn a_typed_board_is_understood_whole_or_refused() {
    let apply = |description, marks| {
        let cells = TypedBoard {
            description: Some(description),
            marks,
            ..TypedBoard::default()
        };
        cells.applied_to(Board::default())
    };
    let board = apply("10 × 3", Some("15 (frog); 26–28")).unwrap();
    assert_eq!(board.in_words(), "3×10 grid. Marked: 15 (frog), 26–28.");
    for (description, marks, member) in [
        ("wooden", None, "description"),
        ("30 x 12 cm", None, "description"),
        ("3x", None, "description"),
        ("3x10 and 4x4", None, "description"),
        ("about 3x10", None, "description"),
        ("3x500", None, "description"),
        ("spiral with 5 coils", None, "description"),
        ("3x10", Some("31"), "marks"),
        ("3x10", Some("30-26"), "marks"),
        ("3x10", Some("the last"), "marks"),
    ] {
        assert_eq!(
            apply(description, marks).unwrap_err().0,
            member,
            "{description}"
        );
    }
}

#[test]
fn any_run_of_the_grammars_words_gives_a_sound_board_or_none() {
    let words: Vec<_> = "3 10 0 99999999999 x × - , . ( ) or and to of in at least board grid rows lines squares holes marked marks with \
        é “ centre third each side divided half broken spiral arc cross concentric square track per : joined"
        .split_whitespace()
        .collect();
    let mut seed = 1_usize;
    for _ in 0..3_000 {
        let mut next = || {
            seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
            words[(seed >> 16) % words.len()]
        };
        let [rules, content] =
            [(); 2].map(|()| (0..14).map(|_| next()).collect::<Vec<_>>().join(" "));
        if let Some(board) = Board::read(Some(&rules), Some(&content)) {
            let is_sound =
                |[rows, columns]: &Size| 1 <= *rows && rows <= columns && *columns <= MAX_SIDE;
            assert!(board.sizes.iter().all(is_sound), "{rules} / {content}");
            assert!(
                board.sizes.is_empty() || board.certainty != Certainty::Unknown,
                "{rules} / {content}"
            );
        }
    }
}
