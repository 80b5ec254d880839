//! Spreadsheets of evidence: CSV, TSV and workbooks, with a row for each record.

mod columns;
mod delimited;
mod rows;
mod table;
mod workbook;

use std::collections::HashMap;

use serde::Serialize;

pub use columns::{Column, FIELDS, IGNORED, Mapping};
pub(super) use delimited::{header_strength, read as read_delimited};
pub(super) use table::Table;
pub(super) use workbook::{COMPOUND_FILE_MAGIC, is_workbook, read as read_workbook};

use crate::batch::{Batch, Entry};
use crate::error::Fault;
use crate::exported::Linked;
use quinal_model::{Id, OriginKind, Point, Record, UNIDENTIFIED_GAME, number_list, text};

/// How many faults are listed, and how many repeated rows.
const ROWS_LISTED: usize = 20;
const ROWS_PREVIEWED: usize = 10;

/// How one row was understood.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RowPreview {
    pub row: usize,
    pub id: Id,
    pub game: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub date: String,
    pub points: Vec<Point>,
    /// The beginning of its content.
    pub content: Option<String>,
}

/// Remarks on rows, of which only the first are kept.
#[derive(Default)]
struct Remarks {
    first: Vec<String>,
    more: usize,
}

impl Remarks {
    fn push(&mut self, remark: String) {
        if self.first.len() < ROWS_LISTED {
            self.first.push(remark);
        } else {
            self.more += 1;
        }
    }

    fn lines(mut self) -> Vec<String> {
        if self.more > 0 {
            self.first.push(format!("… and {} more rows", self.more));
        }
        self.first
    }
}

impl Table {
    pub(super) fn columns(&self, mapping: &Mapping) -> Result<Vec<Column>, Fault> {
        let from_header = &self.rows[self.header(mapping).0..];
        let (header, body) = from_header
            .split_first()
            .ok_or_else(|| Fault::whole("the spreadsheet is empty"))?;
        let names: Vec<_> = header.cells().collect();
        let mut columns = mapping.columns(&names).map_err(Fault::whole)?;
        columns::take_samples(&mut columns, body);
        Ok(columns)
    }

    pub(super) fn batch(&self, label: &str, mapping: &Mapping) -> Result<Batch, Fault> {
        let columns = self.columns(mapping)?;
        mapping.check_names_a_game(&columns).map_err(Fault::whole)?;
        let header = self.header(mapping).0;
        let mut batch = Batch::new(OriginKind::Sheet, label);
        batch.notes = [self.notes.clone(), columns::described(&columns)].concat();
        let mut linked = Linked::default();
        let (mut faults, mut repeats) = (Remarks::default(), Remarks::default());
        let mut seen: HashMap<Id, usize> = HashMap::new();
        // Printed lists repeat their header on each page.
        for row in self.rows[header + 1..]
            .iter()
            .filter(|row| row.cells().ne(self.rows[header].cells()))
        {
            quinal_budget::check().map_err(Fault::whole)?;
            let number = row.number;
            match rows::Row::new(row, &columns, mapping).entry(&mut linked) {
                Err(fault) => faults.push(fault),
                Ok(entry) => match seen.get(&entry.id).map(|at| &batch.entries[*at]) {
                    Some(first) if first.record == entry.record => repeats.push(format!(
                        "row {number} repeats row {}, and counts once",
                        first.line
                    )),
                    Some(first) => faults.push(format!(
                        "row {number}: it differs from row {}, but has the same id or key",
                        first.line
                    )),
                    None => {
                        seen.insert(entry.id.clone(), batch.entries.len());
                        batch.entries.push(entry);
                    }
                },
            }
        }
        batch.notes.extend(repeats.lines());
        batch.notes.extend(without_game(&batch.entries));
        let faults = faults.lines();
        if !faults.is_empty() {
            return Err(Fault::whole(faults.join("\n")));
        }
        if batch.entries.is_empty() {
            return Err(Fault::whole("the spreadsheet has no row below its header"));
        }
        batch.entries.extend(linked.entries());
        Ok(batch)
    }
}

/// A note of the new rows that name no game, since an empty cell may have meant "as above".
fn without_game(entries: &[Entry]) -> Option<String> {
    let is_new_find = |entry: &&Entry| {
        matches!(&entry.record, Record::Evidence(evidence)
            if evidence.game.is_none() && evidence.curated.iter().any(|field| field == "game"))
    };
    let rows: Vec<_> = entries
        .iter()
        .filter(is_new_find)
        .map(|entry| entry.line as u32)
        .collect();
    let listed = text::abridged(&number_list(&rows), 200);
    (!rows.is_empty()).then(|| format!("rows with no game are under “{UNIDENTIFIED_GAME}”, until a file or an edit gives one: {listed}"))
}

/// The first rows of a spreadsheet's batch.
pub fn preview(batch: &Batch) -> Vec<RowPreview> {
    if batch.origin.kind != OriginKind::Sheet {
        return Vec::new();
    }
    let name_of = |id: &Id| {
        let entry = batch.entries.iter().rfind(|entry| entry.id == *id);
        entry
            .and_then(|entry| entry.record.name())
            .map_or_else(|| id.to_string(), str::to_owned)
    };
    let row = |Entry { id, record, line }: &Entry| {
        let Record::Evidence(evidence) = record else {
            return None;
        };
        let game = evidence.game.as_ref();
        Some(RowPreview {
            row: *line,
            id: id.clone(),
            game: game.and_then(|game| game.name.clone().or(game.id.as_ref().map(name_of))),
            kind: evidence.kind.clone(),
            date: evidence.years().to_string(),
            points: evidence
                .location
                .iter()
                .flat_map(|place| place.points.clone())
                .collect(),
            content: evidence
                .content
                .as_deref()
                .map(|content| text::abridged(content, 80)),
        })
    };
    batch
        .entries
        .iter()
        .filter_map(row)
        .take(ROWS_PREVIEWED)
        .collect()
}
