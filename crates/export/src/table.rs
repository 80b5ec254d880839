//! CSV, a row for each record.

use std::sync::LazyLock;

use super::ExportedRecord;
use quinal_model::text::one_line;
use quinal_model::{Board, EvidenceField};

enum Cell {
    Text(String),
    Number(Option<String>),
}

fn text(value: Option<impl ToString>) -> Cell {
    Cell::Text(value.map(|value| value.to_string()).unwrap_or_default())
}

fn number(value: Option<impl ToString>) -> Cell {
    Cell::Number(value.map(|value| value.to_string()))
}

fn list(values: &[String]) -> Cell {
    Cell::Text(values.join("; "))
}

/// A header, and how to make a record's cell under it.
type Column = (
    &'static str,
    Box<dyn Fn(&ExportedRecord) -> Cell + Send + Sync>,
);

fn column(
    header: &'static str,
    cell: impl Fn(&ExportedRecord) -> Cell + Send + Sync + 'static,
) -> Column {
    (header, Box::new(cell))
}

static COLUMNS: LazyLock<Vec<Column>> = LazyLock::new(|| {
    let mut columns = vec![
        column("id", |e| text(Some(&e.record.id))),
        column("revision", |e| number(Some(e.record.revision))),
        column("type", |e| text(e.record.kind.as_ref())),
        column("game_id", |e| {
            text(e.record.game.as_ref().map(|game| &game.id))
        }),
        column("game", |e| {
            text(e.record.game.as_ref().map(|game| &game.name))
        }),
        column("earliest", |e| number(e.record.date.years.earliest)),
        column("latest", |e| number(e.record.date.years.latest)),
        column("date", |e| text(e.record.date.text.as_ref())),
        column("lat", |e| {
            number(e.record.points.first().map(|point| point.lat))
        }),
        column("lon", |e| {
            number(e.record.points.first().map(|point| point.lon))
        }),
        column("location", |e| text(e.record.location.as_ref())),
        column("areas", |e| list(&e.record.areas)),
        column("rules", |e| text(e.record.rules.as_ref())),
        column("content", |e| text(e.record.content.as_ref())),
        column("model_written_summary", |e| text(e.record.summary.as_ref())),
        column("confidence", |e| number(e.record.confidence)),
    ];
    for field in EvidenceField::tags() {
        columns.push(column(field.name, |e| list(e.record.tags.get(field))));
    }
    columns.extend([
        column("sources", |e| {
            let sources: Vec<_> = e.sources().map(|source| one_line(&source)).collect();
            Cell::Text(sources.join("\n"))
        }),
        column("warnings", |e| Cell::Text(e.record.warnings.join("\n"))),
        column("url", |e| text(e.url.as_ref())),
        column("source_ids", |e| {
            let ids = e.record.sources.iter().map(|source| source.id.to_string());
            list(&Vec::from_iter(ids))
        }),
    ]);
    for field in EvidenceField::lines() {
        columns.push(column(field.name, |e| text(e.record.line(field))));
    }
    columns.push(column("curated", |e| list(&e.record.curated)));
    for (at, (name, _)) in Board::default().cells().into_iter().enumerate() {
        columns.push(column(name, move |e| {
            text(
                e.record
                    .board
                    .as_ref()
                    .map(|board| board.cells()[at].1.clone()),
            )
        }));
    }
    columns.push(column("board_json", |e| {
        text(
            e.record
                .board
                .as_ref()
                .and_then(|board| serde_json::to_string(board).ok()),
        )
    }));
    columns
});

fn line(cells: impl IntoIterator<Item = String>) -> String {
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any write");
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
}

pub fn column_names() -> impl Iterator<Item = &'static str> {
    COLUMNS.iter().map(|(name, _)| *name)
}

/// The first line. Without its byte-order mark, Excel would not read the file as UTF-8.
pub fn header() -> String {
    let names = line(column_names().map(str::to_owned));
    format!("\u{feff}{names}")
}

pub fn row(entry: &ExportedRecord) -> String {
    line(COLUMNS.iter().map(|(_, cell)| match cell(entry) {
        // A spreadsheet would run it as a formula. An apostrophe is guarded too, so that
        // dropping the first always gives the text back.
        Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@', '\'']) => {
            format!("'{text}")
        }
        Cell::Text(text) => text,
        Cell::Number(number) => number.unwrap_or_default(),
    }))
}
