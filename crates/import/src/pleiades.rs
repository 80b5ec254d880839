//! Pleiades' CSV dumps of places and of names. Their columns are found by name.

use csv::{ReaderBuilder, StringRecord};

use crate::batch::Batch;
use crate::error::Fault;
use quinal_model::{OriginKind, Place, Point, name_words, text};

/// How far down the header is looked for, below titles and remarks.
const HEADER_LINES: usize = 10;
const HEADER_BYTES: usize = 4096;

struct Header {
    /// How many lines are above it.
    skipped: usize,
    separator: char,
    columns: Vec<String>,
}

impl Header {
    fn find(text: &str) -> Option<Self> {
        for (skipped, line) in text.split('\n').take(HEADER_LINES).enumerate() {
            for separator in [',', ';', '\t'] {
                let header = Self {
                    skipped,
                    separator,
                    columns: line.split(separator).map(name_words).collect(),
                };
                // A table of finds may have borrowed these columns, but it names games too.
                if (header.has(&["pid", "nametransliterated"])
                    || header.has(&["id", "title", "reprlat", "reprlong"]))
                    && !header.has(&["game"])
                {
                    return Some(header);
                }
            }
        }
        None
    }

    fn has(&self, names: &[&str]) -> bool {
        let has = |name: &&str| self.columns.iter().any(|column| column == name);
        names.iter().all(has)
    }

    fn cell<'a>(&self, row: &'a StringRecord, name: &str) -> &'a str {
        let at = self.columns.iter().position(|column| column == name);
        at.and_then(|at| row.get(at)).unwrap_or_default().trim()
    }
}

pub fn is_pleiades(head: &str) -> bool {
    let top = &head[..head.floor_char_boundary(HEADER_BYTES)];
    Header::find(&text::unix_lines(top)).is_some()
}

/// `csv` has Unix line ends.
pub fn read(csv: &str, label: &str) -> Result<Batch, Fault> {
    let header = Header::find(csv).ok_or_else(|| Fault::at(1, "it has no header of Pleiades'"))?;
    let has_names = header.has(&["nametransliterated"]);
    if !has_names && header.has(&["pid"]) {
        return Err(Fault::whole(
            "this is Pleiades' file of locations; import pleiades-places and pleiades-names",
        ));
    }
    let table = csv.splitn(header.skipped + 1, '\n').last();
    let mut reader = ReaderBuilder::new()
        .delimiter(header.separator as u8)
        .flexible(true)
        .from_reader(table.unwrap_or_default().as_bytes());
    let width = header.columns.iter().rposition(|name| !name.is_empty());
    let (mut batch, mut errata) = (Batch::new(OriginKind::Sheet, label), 0);
    for row in reader.records() {
        quinal_budget::check().map_err(Fault::whole)?;
        let row = row.map_err(Fault::whole)?;
        let line = header.skipped + row.position().map_or(0, |at| at.line() as usize);
        if row.iter().all(|cell| cell.trim().is_empty()) {
            continue;
        }
        if Some(row.len()) <= width
            || row
                .iter()
                .skip(header.columns.len())
                .any(|cell| !cell.is_empty())
        {
            let cause = "this row's cells do not fit the header; the file may be cut short";
            return Err(Fault::at(line, cause));
        }
        let path = header.cell(&row, if has_names { "pid" } else { "path" });
        if path.starts_with("/errata/") {
            errata += 1;
            continue;
        }
        let read = if has_names {
            names(&header, &row).map(|names| batch.gazetteer.names.extend(names))
        } else {
            place(&header, &row).map(|place| batch.gazetteer.places.push(place))
        };
        read.map_err(|cause| Fault::at(line, cause))?;
    }
    if batch.is_empty() {
        return Err(Fault::whole("it has no row below its header"));
    }
    if errata > 0 {
        batch
            .notes
            .push(format!("rows of Pleiades' errata were left out: {errata}"));
    }
    Ok(batch)
}

fn id(cell: &str) -> Result<i64, String> {
    let number = cell
        .trim_start_matches("/places/")
        .trim_end_matches(".0")
        .parse();
    number.map_err(|_| format!("“{}” is not the id of a place", text::abridged(cell, 60)))
}

fn names(header: &Header, row: &StringRecord) -> Result<Vec<(i64, String)>, String> {
    let place = id(header.cell(row, "pid"))?;
    let cells = ["nametransliterated", "nameattested"].map(|name| header.cell(row, name));
    let names = cells.into_iter().flat_map(|cell| text::list(cell, ','));
    let names = names.filter(|name| !name_words(name).is_empty());
    Ok(names.map(|name| (place, name)).collect())
}

fn place(header: &Header, row: &StringRecord) -> Result<Place, String> {
    let point = match ["reprlat", "reprlong"].map(|name| header.cell(row, name)) {
        ["", ""] => None,
        [lat, lon] => {
            let degrees = |cell: &str| cell.replace(',', ".").parse().ok();
            let point = degrees(lat).zip(degrees(lon));
            let point = point.and_then(|(lat, lon)| Point::on_earth(lat, lon));
            Some(point.ok_or_else(|| {
                let [lat, lon] = [lat, lon].map(|cell| text::abridged(cell, 30));
                format!("“{lat}” and “{lon}” are not a latitude and a longitude")
            })?)
        }
    };
    let title = text::clean(header.cell(row, "title")).unwrap_or_default();
    Ok(Place {
        id: id(header.cell(row, "id"))?,
        title: text::one_line(&title),
        point,
        is_precise: !header
            .cell(row, "locationprecision")
            .eq_ignore_ascii_case("rough"),
    })
}
