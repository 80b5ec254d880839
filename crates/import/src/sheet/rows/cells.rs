//! A row's cells, by the fields that they give.

use std::sync::LazyLock;

use regex::Regex;

use super::Result;
use crate::sheet::columns::is_export;
use crate::sheet::table::TableRow;
use crate::sheet::{Column, Mapping};
use quinal_model::Evidence;
use quinal_model::text::{self, pattern};

/// The fields that are read from a cell's value, which its format may round or shorten.
const READ_BY_VALUE: [&str; 9] = [
    "board_rows",
    "board_columns",
    "date",
    "earliest",
    "latest",
    "lat",
    "lon",
    "confidence",
    "game_id",
];

/// What a formula shows when it fails, in English and in other languages: `#N/A`, `#REF!`, `#WERT!`.
static FORMULA_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:#N/[AD]|#NV|#GETTING_DATA|#[¡¿]?[A-ZА-Я/0]{3,12}[!?]|Err:[0-9]{3})$")
});
static TAG_JOINT: LazyLock<Regex> = LazyLock::new(|| pattern(r"[/&+]|\sand\s"));

pub struct Row<'a> {
    pub(super) number: usize,
    pub(super) cells: Vec<&'a str>,
    pub(super) columns: &'a [Column],
    /// Whether the sheet is one of our own exports.
    pub(super) is_export: bool,
    /// The columns that are read, with their cells. A wide sheet has few of them.
    given: Vec<(&'a Column, &'a str)>,
    mapping: &'a Mapping,
    /// The cells that are read as empty because they hold a formula's error.
    errors: Vec<(&'a Column, &'a str)>,
}

impl<'a> Row<'a> {
    pub fn new(row: &'a TableRow, columns: &'a [Column], mapping: &'a Mapping) -> Self {
        let mut cells: Vec<_> = row.cells().collect();
        cells.resize(cells.len().max(columns.len()), "");
        let field = |at: usize| columns.get(at).and_then(|column| column.field);
        for (merged, value) in &row.values {
            let first = field(*merged.start()).unwrap_or_default();
            if READ_BY_VALUE.contains(&first) {
                cells[*merged.start()] = value;
            }
            // One date across the columns of both ends is both of them.
            if first == "earliest"
                && let Some(latest) = (0..columns.len()).find(|at| field(*at) == Some("latest"))
                && merged.contains(&latest)
            {
                cells[latest] = value;
            }
        }
        let is_export = is_export(columns);
        let mut errors = Vec::new();
        for (column, cell) in columns.iter().zip(&mut cells) {
            if column.field.is_some() && FORMULA_ERROR.is_match(cell) && !is_export {
                errors.push((column, std::mem::take(cell)));
            }
        }
        let given = columns.iter().zip(cells.iter().copied());
        Self {
            number: row.number,
            given: given.filter(|(column, _)| column.field.is_some()).collect(),
            cells,
            columns,
            is_export,
            mapping,
            errors,
        }
    }

    pub(super) fn warn_of_errors(&self, evidence: &mut Evidence) {
        for (Column { name, field, .. }, error) in &self.errors {
            let field = match field.unwrap_or_default() {
                "earliest" | "latest" | "era" => "date",
                "lat" | "lon" => "location",
                field if field.starts_with("board_") => "board",
                field => field,
            };
            let message = format!(
                "The column “{name}” has the spreadsheet error {error}, which gives no value."
            );
            evidence.warn(field, message);
        }
    }

    /// The tags in a field's cells, with those that are `usual` spelled in the usual way.
    pub(super) fn tags(&self, field: &str, usual: &[&str]) -> Vec<String> {
        let as_usual = |tag: &str| {
            let known = usual
                .iter()
                .find(|known| known.eq_ignore_ascii_case(tag.trim()));
            known.map(|known| (*known).to_owned())
        };
        let mut tags = Vec::new();
        for (_, cell) in self.cells_of(field) {
            for item in text::list(&cell.replace([',', '|', '\n'], ";"), ';') {
                // `Female/Male` is two tags, but `n/a` and `Lost and found` are not.
                let item = item.strip_prefix("and ").unwrap_or(&item);
                let several: Option<Vec<_>> = TAG_JOINT.split(item).map(as_usual).collect();
                for tag in several.unwrap_or_else(|| vec![item.to_owned()]) {
                    text::push_new(&mut tags, tag);
                }
            }
        }
        tags
    }

    /// The filled cells of a field, each with its column's name.
    pub(super) fn cells_of(&self, field: &str) -> Vec<(&str, &str)> {
        let all = self.given.iter();
        let given = all.filter(|(column, cell)| column.field == Some(field) && !cell.is_empty());
        let cells: Vec<_> = given
            .map(|(column, cell)| (column.name.as_str(), self.unguarded(cell)))
            .collect();
        match self.mapping.value(field) {
            Some(value) if cells.is_empty() => vec![("", value)],
            _ => cells,
        }
    }

    /// The cell without the apostrophe that our exports put before what could be taken for a
    /// formula.
    fn unguarded<'c>(&self, cell: &'c str) -> &'c str {
        match cell.strip_prefix('\'') {
            Some(rest) if self.is_export && rest.starts_with(['=', '+', '-', '@', '\'']) => rest,
            _ => cell,
        }
    }

    pub(super) fn cell(&self, field: &str) -> Option<&str> {
        self.cells_of(field).first().map(|(_, cell)| *cell)
    }

    pub(super) fn text(&self, field: &str) -> Option<String> {
        self.cell(field).map(str::to_owned)
    }

    pub(super) fn list(&self, field: &str, separator: char) -> Vec<String> {
        let cells: Vec<_> = self
            .cells_of(field)
            .into_iter()
            .map(|(_, cell)| cell)
            .collect();
        text::list(&cells.join(&separator.to_string()), separator)
    }

    /// The warnings that one of our exports gives with the record.
    pub(super) fn warnings(&self) -> Vec<String> {
        let lines = self.cell("warnings").unwrap_or_default().lines();
        lines.map(str::to_owned).collect()
    }

    pub(super) fn fault(&self, field: &str, cause: impl std::fmt::Display) -> String {
        let error = self
            .errors
            .iter()
            .find(|(column, _)| column.field == Some(field));
        let cause = match error {
            Some((_, error)) => format!("it has the spreadsheet error {error}"),
            None => cause.to_string(),
        };
        match self
            .columns
            .iter()
            .find(|column| column.field == Some(field))
        {
            Some(column) => format!("row {}, column “{}”: {cause}", self.number, column.name),
            None => format!("row {}, {field}: {cause}", self.number),
        }
    }

    pub(super) fn read<T>(
        &self,
        field: &str,
        read: impl FnOnce(&str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.cell(field)
            .map(read)
            .transpose()
            .map_err(|cause| self.fault(field, cause))
    }
}
