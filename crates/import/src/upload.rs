//! A spreadsheet, JSON Lines or one of Pleiades' files that a curator has uploaded.

use std::io::{Cursor, Read};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use crate::batch::Batch;
use crate::encoding::Encoding;
use crate::error::{Fault, ImportError};
use crate::files::{GZIP_MAGIC, ZIP_MAGIC, base_name};
use crate::sheet::{self, Column, Mapping};
use crate::text_file::TextFile;
use crate::{dump, lines, pleiades};
use quinal_model::text;

pub const MAX_BYTES: usize = 32 << 20;
const MAX_GUNZIPPED_MIB: u64 = 60;

/// Reads an upload. Its columns are given even if its rows cannot be read, so that they can be
/// mapped again. Without an `encoding` or a byte-order mark, the encoding of a text is guessed.
pub fn read(
    bytes: &[u8],
    name: &str,
    mapping: &Mapping,
    encoding: Option<Encoding>,
) -> (Vec<Column>, Result<Batch, ImportError>) {
    let label = text::abridged(base_name(name), 200);
    let mut columns = Vec::new();
    let batch = batch(bytes, &label, mapping, encoding, &mut columns);
    (columns, batch.map_err(|fault| fault.in_file(&label)))
}

fn batch(
    bytes: &[u8],
    label: &str,
    mapping: &Mapping,
    encoding: Option<Encoding>,
    columns: &mut Vec<Column>,
) -> Result<Batch, Fault> {
    let unsuitable = || {
        Fault::whole(
            "it is not a CSV, TSV, XLSX, XLS, ODS or JSON Lines file; DLP’s own files are imported from the command line",
        )
    };
    let mut read_table = |table: sheet::Table| {
        let as_asked = |_| {
            let asked = mapping.columns.iter();
            asked
                .map(|(field, name)| Column::mapped(name, field))
                .collect()
        };
        *columns = table.columns(mapping).unwrap_or_else(as_asked);
        table.batch(label, mapping)
    };
    let is_zip = bytes.starts_with(ZIP_MAGIC);
    // A zip that cannot be opened may be a workbook that is cut short.
    if is_zip && ZipArchive::new(Cursor::new(bytes)).is_ok_and(|zip| !sheet::is_workbook(&zip)) {
        return Err(unsuitable());
    }
    if is_zip || bytes.starts_with(sheet::COMPOUND_FILE_MAGIC) {
        return read_table(sheet::read_workbook(&mut { bytes }, mapping)?);
    }
    let file = if bytes.starts_with(GZIP_MAGIC) {
        gunzipped(bytes, encoding)
    } else {
        TextFile::read(bytes, encoding)
    };
    file?.parse(|text| {
        if lines::is_lines(text) {
            lines::read(text, label)
        } else if text.contains('\0') || dump::is_dump(text) {
            Err(unsuitable())
        } else if pleiades::is_pleiades(text) {
            pleiades::read(text, label)
        } else {
            read_table(sheet::read_delimited(text, mapping)?)
        }
    })
}

fn gunzipped(bytes: &[u8], encoding: Option<Encoding>) -> Result<TextFile, Fault> {
    let mut stream = MultiGzDecoder::new(bytes).take(MAX_GUNZIPPED_MIB << 20);
    let file = TextFile::read(&mut stream, encoding);
    if stream.limit() == 0 {
        return Err(Fault::whole(format!(
            "it expands to more than {MAX_GUNZIPPED_MIB} MiB; import it from the command line"
        )));
    }
    file
}
