//! Whether a reconstruction can be played on the board that a record describes, and under which options.

mod geometry;

use std::sync::Arc;

use crate::base::{GameBoard, Options, Playable, Relation};
use geometry::{has_links, has_shape, is_plain_rectangle, marked_sites};
use quinal_model::{Board, BoardShape, Certainty, Feature, Id, Match, number_list};
use quinal_rules::{Basis, Shape, SiteStyle, Unlisted};

/// The options through which a game takes a record's size and marks.
const SIZE_OPTION: &str = "board";
const MARKS_OPTION: &str = "marks";
const DIAGONALS: [Feature; 3] = [
    Feature::Diagonals,
    Feature::LongDiagonals,
    Feature::AllDiagonals,
];

/// The nearest that a reconstruction comes to a record's board.
#[derive(Clone)]
pub struct Fit {
    pub options: Options,
    game: Arc<GameBoard>,
    differences: Vec<Difference>,
    /// Whether the game's board has signs or lines of which the record says nothing.
    has_extras: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Difference {
    Shape,
    FurtherParts,
    Division,
    Diagonals,
    Links,
    Marks,
}

/// None if the game has no board, as when its file is broken.
pub fn fit(playable: &Playable, record: &Id, relation: Relation, board: &Board) -> Option<Fit> {
    let (source, boards) = (&playable.source, &playable.boards);
    if relation == Relation::Describes {
        let game = boards.under(source, playable.options_for(record))?;
        return Some(Fit::described(game, board));
    }
    let takes = |name: &str, value: &str| {
        let mut options = source.options.iter();
        options.any(|option| option.name == name && option.takes_unlisted(value))
    };
    let sizes = board.sizes.iter();
    let resized = sizes
        .map(|[rows, columns]| format!("{rows}x{columns}"))
        .filter(|size| takes(SIZE_OPTION, size))
        .filter_map(|size| boards.under(source, vec![(SIZE_OPTION.to_owned(), size)]));
    let takes_marks = takes(MARKS_OPTION, &Unlisted::listing([]));
    (boards.listed(source).iter().cloned())
        .chain(resized)
        .map(|game| Fit::adapted(game, board, takes_marks))
        .min_by_key(|fit| fit.distance(board))
}

impl Fit {
    /// The file was written from this record, so only a plain conflict of size counts against it.
    fn described(game: Arc<GameBoard>, board: &Board) -> Self {
        // A record may count the squares of a grid that is played on its crossings.
        let is_on_points = matches!(game.board.shape, Shape::Plan(SiteStyle::Points, _));
        let conflicts = is_plain_rectangle(board)
            && game.size().is_some_and(|size| {
                let squares = size.map(|side| side - u32::from(is_on_points));
                board.has_size(size).max(board.has_size(squares)) == Match::No
            });
        Self {
            options: game.options.clone(),
            game,
            differences: Vec::from_iter(conflicts.then_some(Difference::Shape)),
            has_extras: false,
        }
    }

    fn adapted(game: Arc<GameBoard>, board: &Board, takes_marks: bool) -> Self {
        let mut fit = Self {
            options: game.options.clone(),
            game: game.clone(),
            differences: Vec::new(),
            has_extras: false,
        };
        if !has_shape(&game, board) {
            fit.differences.push(Difference::Shape);
            return fit;
        }
        let wants_diagonals = DIAGONALS.iter().any(|feature| board.has(*feature));
        let wants_links = !board.links.is_empty();
        for (difference, is_there) in [
            (
                Difference::FurtherParts,
                board.has(Feature::FurtherParts) && !board.shape.is_rectangular(),
            ),
            (
                Difference::Division,
                board.has(Feature::Divided) && !game.is_divided,
            ),
            (
                Difference::Diagonals,
                wants_diagonals && !game.has_diagonals,
            ),
            (Difference::Links, wants_links && !has_links(&game, board)),
        ] {
            if is_there {
                fit.differences.push(difference);
            }
        }
        // On other shapes, slanting lines are part of the shape itself.
        let may_lack_them = matches!(
            board.shape,
            BoardShape::Grid | BoardShape::Merels | BoardShape::FiftyEightHoles
        );
        fit.has_extras = may_lack_them && game.has_diagonals && !wants_diagonals && !wants_links;
        match marked_sites(&game, board) {
            Some(wanted) if wanted == game.marks => {}
            Some(wanted) if takes_marks => {
                let listing = Unlisted::listing(wanted.into_iter().map(|site| site as u16));
                fit.options.push((MARKS_OPTION.to_owned(), listing));
            }
            Some(wanted) if wanted.is_empty() => fit.has_extras = true,
            _ => fit.differences.push(Difference::Marks),
        }
        fit
    }

    /// Whether the game is played on a board that agrees with all that the record says.
    pub fn holds(&self) -> bool {
        self.differences.is_empty()
    }

    /// Whether it has at least the record's shape and size.
    pub fn has_size(&self) -> bool {
        !self.differences.contains(&Difference::Shape)
    }

    /// Orders fits, the nearest first.
    pub fn distance(&self, board: &Board) -> impl Ord + use<> {
        let is_stated = (self.game.size()).is_some_and(|size| board.sizes.contains(&size));
        (
            !self.has_size(),
            self.differences.len(),
            !is_stated,
            self.has_extras,
        )
    }

    /// How the two boards differ, a sentence for each way.
    pub fn differences(&self, board: &Board) -> Vec<String> {
        let sentence = |difference: &Difference| match difference {
            Difference::Shape => format!(
                "The record’s board: {}. The game’s has {}.",
                board.description,
                self.game.in_words()
            ),
            Difference::FurtherParts => {
                "The game’s board lacks some further parts of the record’s.".to_owned()
            }
            Difference::Division => "The game’s rows are not divided in half.".to_owned(),
            Difference::Diagonals => "The game’s board lacks the record’s diagonals.".to_owned(),
            Difference::Links => {
                "The game’s board lacks the lines that join the record’s sites.".to_owned()
            }
            Difference::Marks if self.game.marks.is_empty() => {
                "The game’s board lacks the record’s marks.".to_owned()
            }
            Difference::Marks => format!(
                "The game’s board does not have the record’s marks. It marks {} {}.",
                self.game.board.noun(),
                number_list(&Vec::from_iter(self.game.marks.iter().copied()))
            ),
        };
        self.differences.iter().map(sentence).collect()
    }

    /// What the record does not give, and had to be supplied to play on its board.
    pub fn supplied(&self, playable: &Playable, board: &Board) -> Vec<String> {
        let mut sentences = Vec::new();
        let played = self.game.in_words();
        sentences.extend(match board.certainty {
            Certainty::Exact => None,
            Certainty::AtLeast => Some(format!(
                "The record gives only a minimum, so the board may have been larger. This one has {played}."
            )),
            Certainty::OneOf => Some(format!(
                "The record allows several sizes. This one has {played}."
            )),
            Certainty::Unknown => Some(format!(
                "No full size was read from the record. This one has {played}."
            )),
        });
        if self.has_extras {
            sentences.push(
                "The game’s board has marks or lines that the record does not mention.".to_owned(),
            );
        }
        let clauses = playable.clauses_added_by(&self.options).into_iter();
        let unsourced = clauses.filter(|c| matches!(c.basis, Basis::Supplied | Basis::Inferred));
        sentences.extend(unsourced.map(|clause| clause.text.clone()));
        sentences
    }
}
