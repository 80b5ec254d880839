//! `quinal export`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::{failed, name_and_value};
use quinal_archive::Archive;
use quinal_archive::search::{self, Scope};
use quinal_export::Export;
use quinal_export::Format;
use quinal_model::Kind;
use quinal_web::{Listing, Params, WebError};

#[derive(clap::Args)]
pub struct Arguments {
    /// bibtex, ris, csl, jsonld, tei, geojson, csv or jsonl.
    #[arg(long)]
    format: Format,
    /// Standard output by default.
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Any parameter of the API's list of evidence, such as q=senet or to=-1500. All evidence by default.
    #[arg(long = "filter", value_name = "NAME=VALUE", value_parser = name_and_value)]
    filters: Vec<(String, String)>,
    /// Where this archive is served, if the records are to give their addresses.
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// The archive as it stood at this edition.
    #[arg(long, value_name = "NAME")]
    edition: Option<String>,
}

pub(super) fn run(
    folders: &super::Folders,
    arguments: &Arguments,
    out: &mut impl Write,
) -> Result<()> {
    let edition = arguments
        .edition
        .clone()
        .map(|name| ("edition".to_owned(), name));
    let mut params = Params::of(arguments.filters.iter().cloned().chain(edition));
    let edition = params.one("edition")?;
    let criteria = Listing::read(Scope::Only(Kind::Evidence), params)?.criteria()?;
    let archive = folders.open_as_of(edition.as_deref())?;
    let matches = archive.read(|snapshot| search::matches(snapshot, &criteria));
    // In this form, an error names the filter that is at fault.
    let matches = matches.map_err(WebError::from)?;
    let export = Export::of_list(arguments.format, arguments.base_url.clone(), matches);
    match &arguments.output {
        None => write(&archive, export, out),
        Some(path) => {
            let mut file = std::fs::File::create(path)
                .map_err(failed(format!("cannot write {}", path.display())))?;
            write(&archive, export, &mut file)
                .map_err(failed(format!("{} is incomplete", path.display())))
        }
    }
}

fn write(archive: &Archive, mut export: Export, out: &mut impl Write) -> Result<()> {
    archive.read(|snapshot| {
        while let Some(piece) = export.next_piece(snapshot)? {
            out.write_all(piece.as_bytes())?;
        }
        Ok(out.flush()?)
    })
}
