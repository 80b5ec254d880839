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
        let mentions = |text: &Option<String>, words: &[&str]| {
            let all = text
                .iter()
                .flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
            all.into_iter()
                .any(|word| words.iter().any(|sought| word.eq_ignore_ascii_case(sought)))
        };
        let (rules, content) = (&evidence.rules, &evidence.content);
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
        } else if rules.is_none() && content.is_none() {
            Self::NoText
        } else if mentions(rules, &parts) || mentions(content, &parts) {
            Self::NotDescribed
        } else if mentions(rules, &["board", "boards"]) || mentions(content, &["board", "boards"]) {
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
            Self::NotMentioned => "It has no English word for a board.",
        }
    }
}
