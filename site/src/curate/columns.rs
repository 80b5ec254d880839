//! How the sample values of a spreadsheet's columns are read, for its preview.

use crate::prose;
use quinal_import::Batch;
use quinal_import::sheet::Column;
use quinal_model::{EVIDENCE_FIELDS, Evidence, Record, Years, text};

const NO_YEARS: &str = "kept as text, with no years";
const NO_POINT: &str = "kept as text, with no point";

pub struct PreviewedColumn {
    pub column: Column,
    pub samples: Vec<Sample>,
}

pub struct Sample {
    pub cell: String,
    /// What its row gets from it, if that is other than the cell's own text.
    pub reading: Option<String>,
}

impl Sample {
    pub fn is_unread(&self) -> bool {
        matches!(self.reading.as_deref(), Some(NO_YEARS | NO_POINT))
    }
}

/// `batch` is absent if the rows could not be read.
pub fn previewed(columns: Vec<Column>, batch: Option<&Batch>) -> Vec<PreviewedColumn> {
    let evidence_of = |row: usize| {
        batch?.entries.iter().find_map(|entry| match &entry.record {
            Record::Evidence(evidence) if entry.line == row => Some(&**evidence),
            _ => None,
        })
    };
    let preview = |column: Column| {
        let sample = |(row, cell): &(usize, String)| {
            let read = column
                .field
                .and_then(|field| reading(field, evidence_of(*row)?));
            Sample {
                reading: read.filter(|reading| reading != cell),
                cell: cell.clone(),
            }
        };
        PreviewedColumn {
            samples: column.samples.iter().map(sample).collect(),
            column,
        }
    };
    let shown = columns
        .into_iter()
        .filter(|column| !column.name.is_empty() && column.is_mappable());
    shown.map(preview).collect()
}

fn reading(field: &str, evidence: &Evidence) -> Option<String> {
    let list = |items: &[String]| text::abridged(&items.join(" · "), 60);
    Some(match (field, &evidence.location) {
        ("date" | "earliest" | "latest" | "era", _) => {
            if evidence.date.is_some() && evidence.years() == Years::default() {
                NO_YEARS.to_owned()
            } else {
                evidence.years().to_string()
            }
        }
        ("location" | "lat" | "lon", Some(place)) if !place.points.is_empty() => {
            list(&Vec::from_iter(place.points.iter().map(prose::point)))
        }
        ("location" | "lat" | "lon", Some(_)) => NO_POINT.to_owned(),
        ("location", None) if !evidence.areas.is_empty() => {
            format!("the area {}", list(&evidence.areas))
        }
        ("location" | "lat" | "lon", None) => "no point".to_owned(),
        ("areas", _) => list(&evidence.areas),
        (field, _) if field.starts_with("board") => match evidence.shown_board() {
            Some(board) => board.in_words(),
            None => "no board".to_owned(),
        },
        ("type", _) => evidence.kind.clone()?,
        ("confidence", _) => evidence.confidence?.to_string(),
        _ => {
            let field = EVIDENCE_FIELDS.iter().find(|listed| listed.name == field)?;
            list((field.get)(evidence))
        }
    })
}
