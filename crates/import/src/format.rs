//! Recognises the format of one file from its content, and reads it.

use std::io::Read;

use crate::batch::Batch;
use crate::encoding::{self, Encoding};
use crate::error::Fault;
use crate::sheet::{self, Mapping};
use crate::text_file::TextFile;
use crate::{dump, kml, lines, pleiades, portal};
use quinal_model::{OriginKind, text};

const HEAD_BYTES: u64 = 64 * 1024;

/// A member of a folder or a zip has no `mapping`, since spreadsheets are imported only by name.
/// A member such as a `.txt` may be anything, so it is passed over with a note where a file that
/// was asked for by name would be refused.
pub fn read(
    stream: impl Read,
    label: &str,
    mapping: Option<&Mapping>,
    stated: Option<Encoding>,
) -> Result<Batch, Fault> {
    let (stream, stated) = encoding::ascii_compatible(stream, stated).map_err(Fault::unreadable)?;
    let (head, stream) = encoding::peek(stream, HEAD_BYTES).map_err(Fault::unreadable)?;
    let head_encoding = stated.unwrap_or_else(|| Encoding::guess(&head));
    let head = head_encoding.decode_lossily(&head);
    if dump::is_dump(&head) {
        return dump::read(stream, label, stated);
    }
    let file = || TextFile::read_ascii_compatible(stream, stated);
    let name = label.to_lowercase();

    if mapping.is_some() && lines::is_lines(&head) {
        file()?.parse(|text| lines::read(text, label))
    } else if kml::is_kml(&head) {
        file()?.parse(|text| kml::read(text, label))
    } else if head.trim_start().starts_with('<') {
        Err(Fault::at(
            1,
            "this is HTML or XML; save a portal page as plain text to import it",
        ))
    } else if pleiades::is_pleiades(&head) {
        file()?.parse(|text| pleiades::read(text, label))
    } else if let Some(mapping) = mapping
        && is_sheet(&head, &name, mapping)
    {
        file()?.parse(|text| sheet::read_delimited(text, mapping)?.batch(label, mapping))
    } else if portal::is_page(&head) {
        file()?.parse(|text| portal::read(text, label))
    } else if mapping.is_none() && !name.contains(".sql") && !name.ends_with(".kml") {
        let mut batch = Batch::new(OriginKind::Page, label);
        batch
            .notes
            .push("passed over: it is not a saved portal page".to_owned());
        Ok(batch)
    } else if head.trim().is_empty() {
        Err(Fault::at(1, "the file is empty"))
    } else {
        Err(Fault::at(
            1,
            "the format is not recognised; expected DLP's MySQL dump (.sql, .sql.gz or \
             database.zip), a KML area, a portal page saved as text, a spreadsheet (CSV, TSV, \
             XLSX, XLS or ODS) with a header, JSON Lines, or Pleiades' CSV of places or names",
        ))
    }
}

/// A portal page has the names of fields too, so it takes three of them in one row to outweigh
/// the signs of a page.
fn is_sheet(head: &str, name: &str, mapping: &Mapping) -> bool {
    let (known_names, cells) = sheet::header_strength(&text::unix_lines(head), mapping);
    let is_called_so = name.ends_with(".csv") || name.ends_with(".tsv");
    match (known_names, cells) {
        (_, ..=1) => false,
        (3.., _) => true,
        _ => (is_called_so || known_names == 2) && !portal::is_page(head),
    }
}
