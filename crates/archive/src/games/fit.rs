//! Whether a reconstruction can be played on the board that a record describes, and under which options.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::{GameBoard, Options, Playable, Relation, site_numbers};
use quinal_model::{
    Board, BoardShape, Certainty, Feature, Id, MarkPlace, Match, PlacedMark, number_list,
};
use quinal_rules::{Basis, Shape, SiteStyle, Unlisted};

/// The options through which a game takes a record's size and marks.
const SIZE_OPTION: &str = "board";
const MARKS_OPTION: &str = "marks";

/// The nearest that a reconstruction comes to a record's board.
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
        let conflicts = is_plain_rectangle(board)
            && game
                .size()
                .is_some_and(|size| board.has_size(size) == Match::No);
        Self {
            options: game.options.clone(),
            game,
            differences: Vec::from_iter(conflicts.then_some(Difference::Shape)),
            has_extras: false,
        }
    }

    fn adapted(game: Arc<GameBoard>, board: &Board, takes_marks: bool) -> Self {
        let (mut options, mut differences) = (game.options.clone(), Vec::new());
        let mut has_extras = false;
        if has_shape(&game, board) {
            let diagonals = [
                Feature::Diagonals,
                Feature::LongDiagonals,
                Feature::AllDiagonals,
            ];
            let wants_diagonals = diagonals.iter().any(|feature| board.has(*feature));
            if wants_diagonals && !game.has_diagonals() {
                differences.push(Difference::Diagonals);
            }
            if !board.links.is_empty() && !has_links(&game, board) {
                differences.push(Difference::Links);
            }
            has_extras = game.has_diagonals()
                && !wants_diagonals
                && board.links.is_empty()
                && matches!(
                    board.shape,
                    BoardShape::Grid | BoardShape::Merels | BoardShape::FiftyEightHoles
                );
            match marked_sites(&game, board) {
                Some(wanted) if wanted == game.marks => {}
                Some(wanted) if takes_marks => {
                    let listing = Unlisted::listing(wanted.into_iter().map(|site| site as u16));
                    options.push((MARKS_OPTION.to_owned(), listing));
                }
                Some(wanted) if wanted.is_empty() => has_extras = true,
                _ => differences.push(Difference::Marks),
            }
        } else {
            differences.push(Difference::Shape);
        }
        Self {
            options,
            game,
            differences,
            has_extras,
        }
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
                "The game’s board has {}. The record’s: {}.",
                self.game.in_words(),
                board.description
            ),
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
                "The record does not give the board’s full size. This one has {played}."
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

fn is_plain_rectangle(board: &Board) -> bool {
    board.shape.is_rectangular() && !board.has(Feature::FurtherParts)
}

/// The two belong to the same game, so a shape that cannot be measured is taken to be that game's.
fn has_shape(game: &GameBoard, board: &Board) -> bool {
    if let Some(size) = game.size() {
        return board.has_size(size) > Match::No && !board.has(Feature::FurtherParts);
    }
    if is_plain_rectangle(board) || board.site_count.is_some_and(|c| !c.allows(game.sites)) {
        return false;
    }
    let style = match game.board.shape {
        Shape::Plan(style, _) => Some(style),
        _ => None,
    };
    let [rows, columns] = game.extent;
    let is_of_squares = style == Some(SiteStyle::Squares) && game.board.rings.is_none();
    match board.shape {
        BoardShape::Unknown => true,
        BoardShape::Spiral => style == Some(SiteStyle::Coil),
        BoardShape::FiftyEightHoles => style == Some(SiteStyle::Holes),
        BoardShape::TwentySquares if board.has(Feature::Doubled) => rows == 3 && game.sites > 20,
        BoardShape::TwentySquares => {
            let length = if board.has(Feature::Bridged) { 8 } else { 12 };
            game.sites == 20 && game.extent == [3, length]
        }
        BoardShape::Merels => board.rings.is_none_or(|rings| game.sites / 8 == rings),
        BoardShape::Cross => {
            let is_arm = |[width, length]: &[u32; 2]| rows == width + 2 * length;
            let has_corner = game.cells.contains_key(&[0, 0]);
            rows == columns
                && !has_corner
                && (board.arms.is_empty() || board.arms.iter().any(is_arm))
        }
        BoardShape::SquareTrack => {
            // A loop stands out one square from its corner, and leaves a gap along the edge.
            let is_looped = !game.cells.contains_key(&[0, columns / 2]);
            let side = if is_looped {
                rows.saturating_sub(2)
            } else {
                rows
            };
            let mut lengths = board.side_length.iter().chain(&board.track_length);
            is_of_squares
                && rows == columns
                && is_looped == board.has(Feature::Looped)
                && !board.has(Feature::FurtherParts)
                && lengths.all(|length| *length == side)
        }
        BoardShape::Grid | BoardShape::Rows | BoardShape::Tables => {
            let mut areas = board.sizes.iter().map(|[short, long]| short * long);
            board.sizes.is_empty() || areas.any(|area| area < game.sites)
        }
        _ => !is_of_squares && style != Some(SiteStyle::Coil),
    }
}

/// The game's sites that a record's number stands for. A race is counted along its track, on the
/// first player's side or on every side.
fn sites_numbered(game: &GameBoard, number: u32, is_paired: bool) -> Option<Vec<u32>> {
    let tracks = game.tracks.iter().filter(|track| !track.is_empty());
    let tracks: Vec<_> = tracks
        .take(if is_paired { usize::MAX } else { 1 })
        .collect();
    if tracks.is_empty() {
        return (number <= game.sites).then(|| vec![number]);
    }
    let step = number.checked_sub(1)? as usize;
    tracks
        .iter()
        .map(|track| track.get(step).copied())
        .collect()
}

fn sites_placed(game: &GameBoard, mark: &PlacedMark) -> Option<Vec<u32>> {
    let [rows, columns] = game.extent;
    let (bottom, right) = (rows.checked_sub(1)?, columns.checked_sub(1)?);
    let middle = (bottom % 2 == 0 && right % 2 == 0).then_some([bottom / 2, right / 2]);
    let cells = match mark.place {
        MarkPlace::Centre => vec![middle?],
        MarkPlace::Corners => vec![[0, 0], [0, right], [bottom, 0], [bottom, right]],
        MarkPlace::SideMiddles => {
            let [row, column] = middle?;
            vec![[0, column], [row, 0], [row, right], [bottom, column]]
        }
        MarkPlace::OuterRows => (0..columns)
            .flat_map(|at| [[0, at], [bottom, at]])
            .collect(),
        MarkPlace::Row => {
            let row = mark.row?.checked_sub(1)?;
            let cell = |position: &u32| Some([row, position.checked_sub(1)?]);
            mark.positions.iter().map(cell).collect::<Option<_>>()?
        }
        MarkPlace::Lines => {
            let bold = game.board.lines.iter().filter(|line| line.is_bold);
            let drawn = bold.filter_map(|line| site_numbers(&line.sites).min());
            return drawn.eq(mark.positions.iter().copied()).then(Vec::new);
        }
        _ => return None,
    };
    cells
        .iter()
        .map(|cell| game.cells.get(cell).copied())
        .collect()
}

/// The record's marks as the game's sites. None if any of them has no place there.
fn marked_sites(game: &GameBoard, board: &Board) -> Option<BTreeSet<u32>> {
    let mut sites = BTreeSet::new();
    for number in &board.marks {
        let is_paired =
            board.shape == BoardShape::FiftyEightHoles || board.paired_marks.contains(number);
        sites.extend(sites_numbered(game, *number, is_paired)?);
    }
    for mark in &board.placed_marks {
        sites.extend(sites_placed(game, mark)?);
    }
    Some(sites)
}

/// Whether the game joins just the sites that the record does, on every side.
fn has_links(game: &GameBoard, board: &Board) -> bool {
    let mut wanted = BTreeSet::new();
    for ends in &board.links {
        let [Some(from), Some(to)] = ends.map(|end| sites_numbered(game, end, true)) else {
            return false;
        };
        let pairs = from.into_iter().zip(to);
        wanted.extend(pairs.map(|(one, other)| BTreeSet::from([one, other])));
    }
    let lines = game.board.lines.iter();
    wanted
        == lines
            .map(|line| site_numbers(&line.sites).collect())
            .collect()
}
