//! `quinal edition`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Subcommand;

use super::{Folders, failed};
use quinal_archive::editions;

#[derive(Subcommand)]
pub enum Command {
    /// Freeze the archive as it stands. An edition cannot be changed or removed.
    Create {
        /// Letters, digits, dots, hyphens and underscores, such as 2027.1.
        name: String,
    },
    /// List the editions, the oldest first.
    List,
    /// Write an edition as a zip for a repository such as Zenodo.
    Deposit { name: String, file: PathBuf },
}

pub(super) fn run(folders: &Folders, command: &Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Create { name } => {
            let edition = folders.open()?.create_edition(name)?;
            writeln!(
                out,
                "Made the edition {name} at {}. Add edition={name} to an address to read it.",
                edition.made
            )?;
        }
        Command::List => {
            let (archive, _scratch) = folders.open_to_read(folders.corpus()?)?;
            let all = archive.read(editions::all)?;
            if all.is_empty() {
                eprintln!("The archive has no edition.");
            }
            for edition in all {
                writeln!(out, "{}\t{}", edition.name, edition.made)?;
            }
        }
        Command::Deposit { name, file } => {
            deposit(folders, name, file).map_err(failed(format!(
                "cannot write the deposit {}",
                file.display()
            )))?;
            writeln!(out, "Wrote the edition {name} to {}.", file.display())?;
        }
    }
    Ok(())
}

fn deposit(folders: &Folders, name: &str, target: &Path) -> Result<()> {
    ensure!(!target.exists(), "something has that name already");
    let archive = folders.open_as_of(Some(name))?;
    let target = std::path::absolute(target)?;
    let scratch = tempfile::tempdir_in(target.parent().unwrap_or(&target))?;
    let draft = scratch.path().join("deposit");
    let file = File::create(&draft)?;
    quinal_export::write_deposit(&archive, &file, scratch.path())?;
    file.sync_all()?;
    Ok(fs::rename(draft, target)?)
}
