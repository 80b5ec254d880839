//! `quinal publish`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::import::progress_bar;
use super::{Folders, failed};
use crate::publish::{self, Destination};
use quinal_archive::Archive;
use quinal_web::Urls;

#[derive(clap::Args)]
pub struct Arguments {
    /// A new or empty folder, or one that this command wrote before.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The archive as it stood at this edition. By default, as it stands.
    #[arg(long, value_name = "NAME")]
    edition: Option<String>,
    /// Where the copy will be hosted, if its citations are to give their addresses.
    #[arg(long, value_name = "URL")]
    base_url: Option<Urls>,
    /// The engine that plays the games in the browser. Without it, the pages show each start.
    #[arg(long, value_name = "FILE.wasm")]
    engine: Option<PathBuf>,
}

pub(super) fn run(folders: &Folders, arguments: Arguments, out: &mut impl Write) -> Result<()> {
    let name = arguments.folder.display();
    let write = || -> Result<_> {
        let engine = arguments
            .engine
            .as_deref()
            .map(publish::read_engine)
            .transpose()?;
        let mut destination = Destination::prepare(&arguments.folder)?;
        let data = folders.data.display();
        ensure!(
            !destination.holds(&folders.data)?,
            "the archive in {data} would be published with it"
        );
        // A mistyped folder must not cost the last good copy.
        ensure!(
            Archive::exists(&folders.data) || !destination.is_replacing(),
            "there is no archive in {data}, so the copy is left as it is"
        );
        let archive = folders.open_as_of(arguments.edition.as_deref())?;
        let bar = progress_bar("Writing", 0);
        let progress = |written: usize, known: usize| {
            bar.set_length(known as u64);
            bar.set_position(written as u64);
        };
        publish::write(
            archive,
            arguments.base_url.clone(),
            engine,
            &mut destination,
            &progress,
        )?;
        destination.finish()
    };
    let files = write().map_err(failed(format!("cannot publish to {name}")))?;
    Ok(writeln!(out, "Published {files} files to {name}.")?)
}
