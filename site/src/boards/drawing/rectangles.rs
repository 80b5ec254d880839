//! Grids of squares or of lines, rows of holes, and rows in groups of six.

use super::canvas::{Canvas, Form, HOLE, Ink, Layer, Point, SQUARE, Site};
use super::{figures, marks};
use quinal_model::{Board, BoardShape, Certainty, Count, Feature, MarkPlace, Sites};

/// How many sites are drawn of a row whose length is unknown.
const SOME: u32 = 5;

/// What is known of a rectangle's sites.
struct Extent<'a> {
    board: &'a Board,
    /// The rows and columns that are drawn before any that fade away.
    size: [u32; 2],
    /// Whether there may have been more rows, and more columns.
    is_open: [bool; 2],
}

impl<'a> Extent<'a> {
    fn of(board: &'a Board) -> Self {
        let most = |side: usize| board.sizes.iter().map(|size| size[side]).max();
        let is_fixed = |count: Option<Count>| count.is_some_and(|count| !count.at_least);
        let (size, is_open) = match most(0).zip(most(1)) {
            Some((rows, columns)) if board.certainty == Certainty::AtLeast => {
                let fixed = board.rows.or(board.columns).map(|side| side.count);
                let has_fixed_rows = fixed == Some(rows);
                (
                    [rows, columns],
                    [!has_fixed_rows, has_fixed_rows || fixed.is_none()],
                )
            }
            Some((rows, columns)) => ([rows, columns], [false; 2]),
            None if board.sites == Some(Sites::Lines) && board.rows.is_none() => {
                let lines = board.columns.map_or(SOME, |lines| lines.count);
                ([2, lines], [false, !is_fixed(board.columns)])
            }
            None => {
                let rows = board
                    .rows
                    .map_or(1, |rows| rows.count)
                    .max(board.preserved.len() as u32);
                let numbered = match board.marks.iter().chain(&board.possible_marks).max() {
                    // Records count along three rows as on a whole Senet board.
                    Some(..=30) if rows == 3 => Some(10),
                    last => last.map(|last| last.div_ceil(rows).min(100)),
                };
                let is_tables = board.shape == BoardShape::Tables;
                let columns = board
                    .columns
                    .map(|columns| columns.count)
                    .or(is_tables.then_some(12));
                let seen = board.preserved.iter().copied().max().max(numbered);
                let is_long_known = is_fixed(board.columns) || is_tables;
                (
                    [rows, columns.or(seen).unwrap_or(SOME)],
                    [!is_fixed(board.rows), !is_long_known],
                )
            }
        };
        Self {
            board,
            size,
            is_open,
        }
    }

    /// The rows and columns in all.
    fn whole(&self) -> [u32; 2] {
        [0, 1].map(|side| self.size[side] + 2 * u32::from(self.is_open[side]))
    }

    fn ink(&self, row: u32, column: u32) -> Option<Ink> {
        let board = self.board;
        let beyond = (row + 1)
            .saturating_sub(self.size[0])
            .max((column + 1).saturating_sub(self.size[1]));
        let is_in = |size: &[u32; 2]| row < size[0] && column < size[1];
        Some(match (beyond, board.certainty) {
            (2.., _) => Ink::Faint,
            (1, _) => Ink::Doubtful,
            (_, Certainty::OneOf) if !board.sizes.iter().any(is_in) => return None,
            (_, Certainty::Unknown) if board.preserved.is_empty() => {
                Ink::sure_if(board.columns.is_some())
            }
            (_, Certainty::Unknown) => Ink::sure_if(
                board
                    .preserved
                    .get(row as usize)
                    .is_some_and(|length| column < *length),
            ),
            _ => Ink::sure_if(board.sizes.iter().all(is_in)),
        })
    }
}

pub fn draw(canvas: &mut Canvas, board: &Board) {
    let is_uncounted = board.sizes.is_empty() && board.rows.is_none() && board.columns.is_none();
    if is_uncounted && board.shape == BoardShape::Grid {
        return figures::bare(canvas, board);
    }
    let extent = Extent::of(board);
    let [rows, columns] = extent.whole();
    let are_lines = board.sites == Some(Sites::Lines) && rows == 2;
    let form = match (board.shape, board.sites) {
        _ if are_lines => Form::Hole(0.17),
        (_, Some(Sites::Holes)) => HOLE,
        (_, Some(Sites::Squares)) => SQUARE,
        (BoardShape::Grid, Some(Sites::Points)) => Form::Point,
        (BoardShape::Grid, _) => SQUARE,
        _ => Form::Circle,
    };
    if board.sites.is_none() {
        canvas.note("The form of the sites is not taken from the record.");
    }
    let is_halved = board.has(Feature::Divided) && !extent.is_open[1] && columns.is_multiple_of(2);
    let row_gap = match board.shape {
        _ if are_lines => 3.0,
        BoardShape::Tables => 1.6,
        _ => 1.0,
    };
    let at = |row: u32, column: u32| {
        let gap = if is_halved && column >= columns / 2 {
            1.0
        } else {
            0.0
        };
        (column as f32 + gap, row as f32 * row_gap)
    };
    // Along the first row, back along the second, and so on, as on a Senet board.
    let length = extent.size[1];
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let Some(ink) = extent.ink(row, column) else {
            continue;
        };
        let site = canvas.site(form, ink, at(row, column));
        if column < length && row < extent.size[0] {
            let along = if row.is_multiple_of(2) {
                column + 1
            } else {
                length - column
            };
            canvas.number(row * length + along, site);
        }
        let mut join = |other_row: u32, other_column: u32| {
            if other_row < rows
                && other_column < columns
                && let Some(other) = extent.ink(other_row, other_column)
            {
                canvas.line(ink.min(other), site.at, at(other_row, other_column));
            }
        };
        if are_lines || form == Form::Point {
            join(row + 1, column);
        }
        if form == Form::Point {
            join(row, column + 1);
            let has_all = board.has(Feature::AllDiagonals)
                || board.has(Feature::Diagonals) && (row + column).is_multiple_of(2);
            if has_all || board.has(Feature::LongDiagonals) && row == column {
                join(row + 1, column + 1);
            }
            if column > 0
                && (has_all || board.has(Feature::LongDiagonals) && row + column + 1 == columns)
            {
                join(row + 1, column - 1);
            }
        }
    }
    let (right, bottom) = at(extent.size[0] - 1, length - 1);
    if is_halved {
        canvas.line(Ink::Sure, (right / 2.0, -0.5), (right / 2.0, bottom + 0.5));
    }
    stores(canvas, board, at(rows - 1, columns - 1));
    notes(canvas, board);
    marks::placed(canvas, board, |mark| {
        let [rows, columns] = extent.size;
        let (last_row, last_column) = (rows - 1, columns - 1);
        let positions = mark.positions.iter().map(|position| position - 1);
        let cells: Vec<_> = match mark.place {
            MarkPlace::OuterRows => (0..columns)
                .flat_map(|column| [(0, column), (last_row, column)])
                .collect(),
            MarkPlace::Row => positions
                .map(|column| (mark.row.unwrap_or(1) - 1, column))
                .collect(),
            MarkPlace::Lines if are_lines => {
                let middle = |line: u32| Site {
                    at: (line as f32, row_gap / 2.0),
                    form,
                };
                return positions
                    .filter(|line| *line < columns)
                    .map(middle)
                    .collect();
            }
            _ if board.size().is_none() => Vec::new(),
            MarkPlace::Centre if rows.is_multiple_of(2) || columns.is_multiple_of(2) => {
                // The centre of such a board is no site, but lies between some.
                return vec![Site {
                    at: (right / 2.0, bottom / 2.0),
                    form: Form::Point,
                }];
            }
            MarkPlace::Centre => vec![(rows / 2, columns / 2)],
            MarkPlace::Corners => vec![
                (0, 0),
                (0, last_column),
                (last_row, 0),
                (last_row, last_column),
            ],
            MarkPlace::SideMiddles if rows % 2 == 1 && columns % 2 == 1 => {
                vec![
                    (0, columns / 2),
                    (last_row, columns / 2),
                    (rows / 2, 0),
                    (rows / 2, last_column),
                ]
            }
            _ => Vec::new(),
        };
        let on_board = cells
            .into_iter()
            .filter(|(row, column)| *row < rows && *column < columns);
        on_board
            .map(|(row, column)| Site {
                at: at(row, column),
                form,
            })
            .collect()
    });
}

fn stores(canvas: &mut Canvas, board: &Board, (right, bottom): Point) {
    match board.stores {
        None => {}
        Some(2) => {
            for x in [-1.2, right + 1.2] {
                canvas.ellipse(
                    Layer::Hole,
                    Ink::Sure,
                    (x, bottom / 2.0),
                    (0.55, bottom / 2.0 + 0.36),
                );
            }
        }
        Some(count) => {
            canvas.note("The stores are drawn apart, and not in their places.");
            for store in 0..count {
                let x = right / 2.0 + 1.5 * (store as f32 - (count - 1) as f32 / 2.0);
                canvas.ellipse(Layer::Hole, Ink::Doubtful, (x, bottom + 1.3), (0.6, 0.45));
            }
        }
    }
}

fn notes(canvas: &mut Canvas, board: &Board) {
    if !board.preserved.is_empty() {
        canvas.note("The sites that survive are drawn from the left, wherever they really lie.");
    }
    if board.has(Feature::Diagonals) && board.size() != Some([3, 3]) {
        canvas.note("The diagonals are drawn in their usual pattern.");
    }
    if board.marks.is_empty() && board.possible_marks.is_empty() {
        return;
    }
    canvas.note(match board.size() {
        Some([3, 10]) => "The sites are counted in an S from the top left, as on a Senet board.",
        Some(_) => {
            "The sites are counted in an S from the top left, which the record may not mean."
        }
        None => {
            "To place the marks, the rows are given a length and counted in an S from the top left."
        }
    });
}
