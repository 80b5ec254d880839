//! A row's board, from its words or from its rows and columns.

use super::{Result, Row};
use crate::exported;
use quinal_model::{Board, Evidence, Match, StatedBoard, TypedBoard, text};

/// What people write in a cell that they cannot fill.
const BLANKS: [&str; 6] = ["n/a", "na", "unknown", "?", "-", "–"];

/// The cell, with a whole number that a program has written as `8.0` made plain.
fn plain_number(cell: &str) -> String {
    match cell.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && !cell.starts_with('+') => number.to_string(),
        _ => cell.to_owned(),
    }
}

impl Row<'_> {
    pub(super) fn board(&self, evidence: &Evidence) -> Result<Option<StatedBoard>> {
        let parse =
            |json: &str| serde_json::from_str::<Board>(json).map_err(|cause| cause.to_string());
        let exported = self.read("board_json", parse)?;
        let original = exported.as_ref().map(Board::cells).unwrap_or_default();
        // Of an export's cells, only those that someone has changed say anything new.
        let given = |field: &str| {
            let cell = self.cell(field).filter(|cell| {
                !original
                    .iter()
                    .any(|(name, held)| *name == field && held == cell)
            })?;
            let is_blank =
                field != "board_certainty" && BLANKS.contains(&text::name_key(cell).as_str());
            (!is_blank).then_some(cell)
        };
        let is_none = |cell: &str| cell.eq_ignore_ascii_case("none");
        if given("board").is_some_and(is_none) {
            return Ok(Some(StatedBoard::None));
        }
        let is_resized = given("board_rows").or(given("board_columns")).is_some();
        let side = |field| {
            if self.is_export && is_resized {
                self.cell(field)
            } else {
                given(field)
            }
        };
        let [rows, columns, marks] = [
            side("board_rows"),
            side("board_columns"),
            given("board_marks"),
        ]
        .map(|cell| cell.map(plain_number));
        let size = self.size(rows.as_deref(), columns.as_deref())?;
        let mut typed = TypedBoard {
            description: given("board"),
            shape: given("board_shape"),
            certainty: given("board_certainty"),
            marks: marks
                .as_deref()
                .map(|marks| if is_none(marks) { "" } else { marks }),
        };
        if let Some((words, sized)) = &size {
            let worded = typed.description.map(Board::described).transpose();
            match worded.map_err(|cause| self.fault("board", cause))? {
                Some(worded) if worded.is_like(sized) == Match::No => {
                    return Err(self.fault(
                        "board",
                        format!("it does not agree with the rows and columns, {words}"),
                    ));
                }
                Some(worded) if !worded.sizes.is_empty() => {}
                worded => {
                    let shape = worded
                        .map(|worded| worded.shape)
                        .filter(|shape| shape.is_rectangular());
                    typed.shape = typed.shape.or(shape.map(|shape| shape.name()));
                    typed.description = Some(words);
                }
            }
        }
        let has_layout = typed.description.or(typed.shape).is_some();
        if !has_layout && typed.marks.is_none() && (typed.certainty.is_none() || exported.is_none())
        {
            return exported::board(exported, &evidence.curated)
                .map_err(|cause| self.fault("board_json", cause));
        }
        let before = match exported {
            Some(board) => board,
            None if has_layout => Board::default(),
            None => evidence
                .shown_board()
                .ok_or_else(|| self.fault("board_marks", "marks need a board in their row"))?,
        };
        let board = typed.applied_to(before).map_err(|(member, cause)| {
            let field = match member {
                "shape" => "board_shape",
                "certainty" => "board_certainty",
                "marks" | "signs" => "board_marks",
                "sizes" if typed.certainty.is_some() => "board_certainty",
                "sizes" if typed.shape.is_some() => "board_shape",
                _ => "board",
            };
            self.fault(field, cause)
        })?;
        Ok(Some(StatedBoard::Given(board.into())))
    }

    /// The words for a board of these rows and columns, and that board.
    fn size(&self, rows: Option<&str>, columns: Option<&str>) -> Result<Option<(String, Board)>> {
        for (field, cell) in [("board_rows", rows), ("board_columns", columns)] {
            // A side is sound if it makes a size with another that is.
            let is_sound = |cell: &str| {
                let is_numeric = cell.ends_with(|c: char| c.is_ascii_digit() || c == '+')
                    || !cell.contains(' ')
                    || cell.ends_with("or more");
                is_numeric
                    && Board::described(&format!("{cell} x 1"))
                        .is_ok_and(|board| board.sizes.first().is_some_and(|size| size[0] == 1))
            };
            if let Some(cell) = cell.filter(|cell| !is_sound(cell)) {
                let cause = format!(
                    "“{}” is not a number of sites from 1 to 100, such as 8, 8-10, 8 or 9, or at least 8",
                    text::abridged(cell, 40)
                );
                return Err(self.fault(field, cause));
            }
        }
        let words = match (rows, columns) {
            (Some(rows), Some(columns)) => format!("{rows} x {columns}"),
            (Some(rows), None) => format!("{rows} rows"),
            (None, Some(columns)) => format!("rows of {columns}"),
            (None, None) => return Ok(None),
        };
        let field = if rows.is_some() {
            "board_rows"
        } else {
            "board_columns"
        };
        let board = Board::described(&words).map_err(|cause| self.fault(field, cause))?;
        Ok(Some((words, board)))
    }
}
