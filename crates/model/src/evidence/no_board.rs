//! Why a record has no board.

use super::Evidence;
use crate::StatedBoard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoBoard {
    Removed,
    NoText,
    NotDescribed,
    OnlyNamed,
    NotMentioned,
}

impl NoBoard {
    /// For a record whose [`Evidence::shown_board`] is `None`.
    pub fn of(evidence: &Evidence) -> Self {
        let mentions = |sought: &[&str]| {
            let texts = evidence.rules.iter().chain(&evidence.content);
            let mut words = texts.flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
            words.any(|word| sought.contains(&word))
        };
        // With a capital, these are parts of names such as 58 Holes.
        let parts = [
            "grid",
            "squares",
            "holes",
            "depressions",
            "intersections",
            "rows",
        ];
        if evidence.board == Some(StatedBoard::None) {
            Self::Removed
        } else if evidence.rules.is_none() && evidence.content.is_none() {
            Self::NoText
        } else if mentions(&parts) {
            Self::NotDescribed
        } else if mentions(&["board", "boards", "Board"]) {
            Self::OnlyNamed
        } else {
            Self::NotMentioned
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Removed => "A curator has removed its board.",
            Self::NoText => "Its text has not been imported.",
            Self::NotDescribed => "It speaks of sites or rows, but no shape or size could be read.",
            Self::OnlyNamed => "It mentions a board, but not its sites or its size.",
            Self::NotMentioned => "It does not mention a board in English.",
        }
    }
}
