//! The filters `board`, `shape` and `marks`.

use crate::base::Result;
use quinal_model::{Board, BoardShape, Feature, Match, parse_marks, parse_size, text};
use quinal_search::{Query, RowSet, Searcher};

/// One value of a filter.
enum Test {
    Size([u32; 2]),
    Shape(BoardShape),
    /// All of them must be marked.
    Marks(Vec<u32>),
}

impl Test {
    fn of(filter: &str, value: &str) -> Option<Self> {
        match filter {
            "board" => parse_size(value).ok().map(Self::Size),
            "shape" => value.parse().ok().map(Self::Shape),
            _ => parse_marks(value).ok().map(|(sites, _)| Self::Marks(sites)),
        }
    }

    fn on(&self, board: &Board) -> Match {
        // However broken, such a board had no more than its twenty squares.
        let has_twenty = board.shape == BoardShape::TwentySquares && !board.has(Feature::Doubled);
        let has_mark = |site: &u32| match board.has_mark(*site) {
            Match::Possibly if has_twenty && *site > 20 => Match::No,
            answer => answer,
        };
        match self {
            Self::Size(size) => board.has_size(*size),
            Self::Shape(shape) => board.has_shape(*shape),
            Self::Marks(sites) => sites.iter().map(has_mark).min().unwrap_or(Match::No),
        }
    }
}

/// Takes these filters out of a query, and gives the records that pass them, if it had any.
pub(in crate::search) fn take(searcher: &Searcher, query: &mut Query) -> Result<Option<RowSet>> {
    let taken = query
        .filters
        .extract_if(.., |(name, _)| ["board", "shape", "marks"].contains(name));
    let filters: Vec<Vec<_>> = taken
        .map(|(name, values)| {
            values
                .iter()
                .filter_map(|value| Test::of(name, value))
                .collect()
        })
        .collect();
    if filters.is_empty() {
        return Ok(None);
    }
    let least = if query.admits_possible_boards {
        Match::Possibly
    } else {
        Match::Certainly
    };
    let passes = |board: &Board| {
        filters
            .iter()
            .all(|tests| tests.iter().any(|test| test.on(board) >= least))
    };
    Ok(Some(
        quinal_budget::unmetered(|| searcher.boards())?.rows_where(&passes),
    ))
}

pub fn shape_title(shape: BoardShape) -> &'static str {
    match shape {
        BoardShape::Grid => "Grid",
        BoardShape::Rows => "Rows of holes",
        BoardShape::Tables => "Rows in groups of six",
        BoardShape::TwentySquares => "20 Squares",
        BoardShape::FiftyEightHoles => "58 Holes",
        BoardShape::Spiral => "Spiral",
        BoardShape::SquareTrack => "Square track",
        BoardShape::Cross => "Cross",
        BoardShape::Liubo => "Liubo",
        BoardShape::Merels => "Concentric squares",
        BoardShape::Circle => "Circle",
        BoardShape::Semicircle => "Semicircle",
        BoardShape::Triangle => "Triangle",
        BoardShape::Hexagon => "Hexagon",
        BoardShape::Star => "Star",
        BoardShape::Track => "Single track",
        BoardShape::Unknown => "Unknown",
    }
}

/// A shape by its name in JSON or by its title.
pub fn shape_called(typed: &str) -> std::result::Result<BoardShape, String> {
    let key = text::name_key(typed);
    let is_title = |shape: &BoardShape| text::name_key(shape_title(*shape)) == key;
    BoardShape::ALL
        .into_iter()
        .find(is_title)
        .map_or_else(|| typed.parse(), Ok)
}
