//! Opens files, folders, zips and gzips.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

use crate::batch::Batch;
use crate::encoding::{self, Encoding};
use crate::error::{Fault, ImportError};
use crate::format;
use crate::sheet::{self, Mapping};
use quinal_model::OriginKind;

pub(super) const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const EMPTY_ZIP_MAGIC: &[u8] = b"PK\x05\x06";
pub(super) const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];
/// The limit for all that one zip or gzip file holds.
pub(super) const MAX_EXPANDED_GIB: u64 = 8;
const MAX_MEMBERS: usize = 100_000;
/// What is read from a folder or a zip. DLP's download also holds pictures, Ludii's files
/// and tables that are not evidence, so a spreadsheet has to be asked for by name.
const MEMBER_ENDINGS: [&str; 6] = [".sql", ".sql.gz", ".kml", ".kmz", ".txt", ".zip"];

const PLEIADES_FILES: [&str; 2] = ["pleiades-places", "pleiades-names"];

type Progress<'a> = &'a dyn Fn(u64);

/// How many bytes [`read_path`] will report, near enough for a progress bar.
pub fn size_of(path: &Path) -> u64 {
    let files = if path.is_dir() {
        members(path).unwrap_or_default()
    } else {
        vec![path.to_owned()]
    };
    files
        .iter()
        .filter_map(|file| file.metadata().ok())
        .map(|about| about.len())
        .sum()
}

/// Reads a file or a folder. `encoding` is that of every text with no byte-order mark. Without one,
/// the encoding of each is guessed.
pub fn read_path(
    path: &Path,
    mapping: &Mapping,
    encoding: Option<Encoding>,
    progress: Progress,
) -> Result<Vec<Batch>, ImportError> {
    if !path.is_dir() {
        return read_file(path, Some(mapping), encoding, progress);
    }
    let folder = path.display().to_string();
    let mut batches = Vec::new();
    for file in members(path).map_err(|error| Fault::whole(error).in_file(&folder))? {
        batches.extend(read_file(&file, None, encoding, progress)?);
    }
    or_nothing_found(batches, &folder)
}

fn or_nothing_found(batches: Vec<Batch>, container: &str) -> Result<Vec<Batch>, ImportError> {
    if batches.iter().all(Batch::is_empty) {
        return Err(
            Fault::whole("it holds no DLP dump, KML area or saved portal page; a spreadsheet is imported by its own name, and so is an edition’s deposit").in_file(container),
        );
    }
    Ok(batches)
}

fn is_wanted(name: &str) -> bool {
    let is_hidden =
        name.split(['/', '\\']).any(|part| part == "__MACOSX") || base_name(name).starts_with('.');
    let name = base_name(name).to_lowercase();
    let is_pleiades =
        name.contains(".csv") && PLEIADES_FILES.iter().any(|start| name.starts_with(start));
    !is_hidden && (is_pleiades || MEMBER_ENDINGS.iter().any(|ending| name.ends_with(ending)))
}

pub(super) fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

fn members(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            files.extend(members(&entry.path())?);
        } else if is_wanted(&entry.path().to_string_lossy()) {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// A member of a folder or a zip has no `mapping`.
fn read_file(
    path: &Path,
    mapping: Option<&Mapping>,
    stated: Option<Encoding>,
    progress: Progress,
) -> Result<Vec<Batch>, ImportError> {
    let name = path.display().to_string();
    let failed = |error| Fault::whole(error).in_file(&name);
    let mut file = Counted {
        file: File::open(path).map_err(failed)?,
        progress,
    };
    let (head, stream) = encoding::peek(&mut file, 4).map_err(failed)?;
    if head == ZIP_MAGIC || head == EMPTY_ZIP_MAGIC {
        drop(stream);
        return read_zip(file, &name, mapping, stated);
    }
    if let Some(mapping) = mapping
        && head == sheet::COMPOUND_FILE_MAGIC
    {
        drop(stream);
        return read_workbook(file, &name, mapping);
    }
    let batch = read_stream(
        stream,
        base_name(&name),
        mapping,
        stated,
        &expansion_limit(),
    );
    Ok(vec![batch.map_err(|fault| fault.in_file(&name))?])
}

fn read_workbook(
    mut file: impl Read + Seek,
    name: &str,
    mapping: &Mapping,
) -> Result<Vec<Batch>, ImportError> {
    let mut read = || {
        file.rewind().map_err(Fault::whole)?;
        sheet::read_workbook(&mut file, mapping)?.batch(base_name(name), mapping)
    };
    Ok(vec![read().map_err(|fault| fault.in_file(name))?])
}

fn read_zip(
    file: impl Read + Seek,
    name: &str,
    mapping: Option<&Mapping>,
    stated: Option<Encoding>,
) -> Result<Vec<Batch>, ImportError> {
    let damaged = |error| {
        Fault::whole(format!("the zip file is cut short or damaged ({error})")).in_file(name)
    };
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    if let Some(mapping) = mapping
        && sheet::is_workbook(&zip)
    {
        return read_workbook(zip.into_inner(), name, mapping);
    }
    let room = expansion_limit();
    if zip.len() > MAX_MEMBERS
        || zip
            .decompressed_size()
            .is_some_and(|size| size > room.get().into())
    {
        let cause =
            format!("a zip may hold {MAX_MEMBERS} files and {MAX_EXPANDED_GIB} GiB at most");
        return Err(Fault::whole(cause).in_file(name));
    }
    let mut areas = Batch::new(OriginKind::Dump, base_name(name));
    let mut batches = Vec::new();
    for index in 0..zip.len() {
        let member = zip
            .by_index_raw(index)
            .and_then(|m| Ok(m.name()?.into_owned()))
            .map_err(damaged)?;
        if !is_wanted(&member) {
            continue;
        }
        // A KMZ calls its area `doc.kml`, so the area takes the name of the KMZ.
        let label = match base_name(&member) {
            label if label.eq_ignore_ascii_case("doc.kml") => base_name(name),
            label => label,
        };
        let stream = zip.by_index(index).map_err(damaged)?;
        let mut batch = read_stream(stream, label, None, stated, &room)
            .map_err(|fault| fault.in_file(&format!("{name}, {member}")))?;
        if batch.outlines.is_empty() {
            batch.origin.label = format!("{} in {}", batch.origin.label, base_name(name));
            batches.push(batch);
        } else {
            areas.entries.extend(batch.entries);
            areas.outlines.extend(batch.outlines);
        }
    }
    // The areas are as old as the dump that they were packed with.
    areas.origin.dated = batches.iter().find_map(|batch| batch.origin.dated.clone());
    batches.push(areas);
    or_nothing_found(batches, name)
}

/// Reads one file, which may be gzipped. `room` is how many more bytes may be unpacked.
fn read_stream(
    stream: impl Read,
    label: &str,
    mapping: Option<&Mapping>,
    stated: Option<Encoding>,
    room: &Cell<u64>,
) -> Result<Batch, Fault> {
    let (magic, stream) = encoding::peek(stream, 2).map_err(Fault::unreadable)?;
    let stream: Box<dyn Read> = if magic == GZIP_MAGIC {
        Box::new(Expanding {
            stream: MultiGzDecoder::new(stream),
            room,
        })
    } else if mapping.is_none() {
        Box::new(Expanding { stream, room })
    } else {
        Box::new(stream)
    };
    format::read(stream, label, mapping, stated)
}

fn expansion_limit() -> Cell<u64> {
    Cell::new(MAX_EXPANDED_GIB << 30)
}

/// Counts the bytes that are unpacked, since a zip can understate its sizes and a gzip states none.
struct Expanding<'a, R> {
    stream: R,
    room: &'a Cell<u64>,
}

impl<R: Read> Read for Expanding<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.stream.read(buffer)?;
        let left = self.room.get().checked_sub(bytes as u64);
        let refusal =
            || io::Error::other(format!("it expands to more than {MAX_EXPANDED_GIB} GiB"));
        self.room.set(left.ok_or_else(refusal)?);
        Ok(bytes)
    }
}

/// Reports the bytes that are read, for a progress bar.
struct Counted<'a> {
    file: File,
    progress: Progress<'a>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file
            .read(buffer)
            .inspect(|bytes| (self.progress)(*bytes as u64))
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
