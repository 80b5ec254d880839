//! A board with where and when it was found, and how like one board is to another.

mod likeness;
mod marks;
mod slab;
#[cfg(test)]
mod tests;

use crate::{Board, Bounds, Evidence, Point, Years, text};

pub use likeness::{Agreement, Likeness};
pub use slab::{Cell, EDGES, Slab};

/// The types of evidence that show a board, where the others tell of one.
const OBJECT_TYPES: [&str; 3] = ["Artifact", "Artistic depiction", "Archaeological context"];
const DOUBTS: [&str; 4] = [
    "Game not named",
    "Ambiguous pattern",
    "Unrepresentative depiction",
    "Suspected forgery",
];

/// What is compared with the archive's boards.
#[derive(Clone, Debug, Default)]
pub struct Find {
    pub board: Board,
    /// Whether a fragment's first row, and its first column, are known to be at the board's edge.
    pub at_edge: [bool; 2],
    pub spot: Option<FindSpot>,
    /// An end that is missing is open.
    pub years: Years,
}

/// A point, or a circle round an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FindSpot {
    pub centre: Point,
    pub radius_km: f64,
}

impl Find {
    /// A board of which nothing else is known.
    pub fn of(board: Board) -> Self {
        Self {
            board,
            ..Self::default()
        }
    }
}

impl FindSpot {
    pub fn at(centre: Point) -> Self {
        Self {
            centre,
            radius_km: 0.0,
        }
    }

    pub fn around(bounds: Bounds) -> Self {
        let centre = bounds.centre();
        Self {
            centre,
            radius_km: centre.km_to(bounds.corners()[0]),
        }
    }
}

/// Whether evidence of this type is an object or a picture, whose game is a scholar's judgement.
pub fn is_object(kind: &str) -> bool {
    OBJECT_TYPES.contains(&kind)
}

/// Whether a tag of uncertainty bears on which game a board is for.
pub fn doubts_its_game(tag: &str) -> bool {
    DOUBTS.contains(&tag)
}

/// The coordinates of an object with such tags may be only those of its museum.
pub fn lacks_provenience(uncertainty: &[String]) -> bool {
    uncertainty.iter().any(|tag| tag == "Unknown provenience")
}

impl Evidence {
    /// How much its assignment to a game counts, as a percentage.
    pub fn trust(&self) -> u8 {
        let confidence = self.confidence.unwrap_or(100).clamp(1, 100) as u8;
        let is_doubted = self.uncertainty.iter().any(|tag| doubts_its_game(tag));
        if is_doubted {
            confidence.div_ceil(2)
        } else {
            confidence
        }
    }
}

impl Board {
    /// The board without what no search or comparison reads, so that more boards are equal.
    pub fn essentials(mut self) -> Self {
        (self.signs, self.links, self.doubts) = Default::default();
        (self.derived, self.paired_marks) = Default::default();
        for mark in &mut self.placed_marks {
            mark.sign = None;
        }
        self
    }
}

/// Puts `x` for the other ways of typing "by" between two numbers, as in `3 by 10` or `3*10`.
pub fn with_plain_sizes(typed: &str) -> String {
    static BY: std::sync::LazyLock<regex::Regex> =
        std::sync::LazyLock::new(|| text::pattern(r"(?i)([0-9])\s*(?:by|[xх×✕✖*])\s*([0-9])"));
    BY.replace_all(typed, "${1}x$2").into_owned()
}
