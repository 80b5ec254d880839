//! Boards that a summary of rules gives only by a name or an outline.

use super::patterns::{circle, counted, twenty_squares_board};
use super::{Passage, rectangles, sizes};
use crate::board::{Board, BoardShape, Certainty, Count, Feature, Sites};

/// A board that a summary of rules calls by the name of a game that has only one.
pub fn named(passage: &Passage) -> Option<Board> {
    let sentence = passage.sentence;
    let rectangle = |shape, size, sites, feature: Option<Feature>| Board {
        sizes: vec![size],
        sites: Some(sites),
        features: Vec::from_iter(feature),
        ..Board::of(shape, Certainty::Exact)
    };
    let mut boards = sentence
        .onwards()
        .filter(|cursor| cursor.word() == "board" || cursor.word().is_empty());
    boards.find_map(|cursor| {
        let number = |back: usize| cursor.number_behind(back);
        if cursor.follows(&["not", "like", "unlike", "similar"], 5) {
            return None;
        }
        Some(match cursor.behind(1) {
            "liubo" => Board::of(BoardShape::Liubo, Certainty::Exact),
            "squares" if number(2) == Some(20) => {
                twenty_squares_board(sentence, sentence.has(&["ur"]))
            }
            "ur" => twenty_squares_board(sentence, true),
            "holes" if number(2) == Some(58) => Board {
                sites: Some(Sites::Holes),
                ..counted(BoardShape::FiftyEightHoles, cursor)
            },
            "morris" => {
                let men = (2..=5)
                    .find_map(number)
                    .filter(|men| [9, 12].contains(men))?;
                let mut board = Board::of(BoardShape::Merels, Certainty::Exact);
                (board.rings, board.sites) = (Some(3), Some(Sites::Points));
                board.add_if(men == 12, Feature::Diagonals);
                board
            }
            "alquerque" => rectangle(
                BoardShape::Grid,
                [5, 5],
                Sites::Points,
                Some(Feature::Diagonals),
            ),
            "backgammon" => rectangle(
                BoardShape::Tables,
                [2, 12],
                Sites::Points,
                Some(Feature::Divided),
            ),
            "xiangqi" => rectangle(
                BoardShape::Grid,
                [9, 10],
                Sites::Points,
                Some(Feature::FurtherParts),
            ),
            "pachisi" => Board {
                arms: vec![[3, 8]],
                ..Board::of(BoardShape::Cross, Certainty::Exact)
            },
            _ => return None,
        })
    })
}

/// A board of which a summary of rules gives no more than the outline, or the number of its sites.
pub fn outline(passage: &Passage) -> Option<Board> {
    let Passage {
        sentence,
        description,
        ..
    } = *passage;
    let found = sentence.onwards().find_map(|mut cursor| {
        let word = cursor.word();
        let is_denied = cursor.follows(&["not", "no"], 2);
        cursor.at += 1;
        cursor.take_phrase(&["-", "shaped"]);
        let is_board =
            cursor.is(&["board"]) || word == "grid" || word == "single" && cursor.is(&["track"]);
        let shape = match word {
            _ if !is_board || is_denied => return None,
            "square" | "rectangular" | "grid" => BoardShape::Grid,
            "circular" | "round" => BoardShape::Circle,
            "semicircular" => BoardShape::Semicircle,
            "triangular" => BoardShape::Triangle,
            "hexagonal" => BoardShape::Hexagon,
            "star" => BoardShape::Star,
            "single" if cursor.is(&["track"]) => BoardShape::Track,
            _ => return None,
        };
        Some((word, shape, cursor.ahead(1)))
    });
    let mut board = match found {
        Some((word, BoardShape::Grid, _)) => {
            let mut board = Board::of(BoardShape::Grid, Certainty::Unknown);
            board.add_if(word == "square" || sentence.has(&["nxn"]), Feature::Square);
            return Some(rectangles::described(board, passage));
        }
        Some((_, shape, rest)) if rest.is(&["of"]) => return Some(counted(shape, rest)),
        Some((_, BoardShape::Circle, _)) => return Some(circle(description)),
        Some((_, shape, _)) => return Some(Board::of(shape, Certainty::Unknown)),
        None => Board::default(),
    };
    let mut cursor = sentence;
    cursor.skip(&["a", "board", "with", "of"]);
    let (count, sites): (Count, _) = sizes::site_count(&mut cursor)?;
    if sentence.has(&["divided"]) && sentence.has(&["half"]) {
        return Some(rectangles::described(board, passage));
    }
    (board.site_count, board.sites) = (Some(count), sites);
    cursor.is_at_pause().then_some(board)
}
