//! `quinal rules`.

mod check;
mod compare;
mod explain;
mod simulate;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{failed, name_and_value};
use quinal_archive::Archive;
use quinal_archive::games::{self, Playable, Prepared};
use quinal_rules::{Reconstruction, RuleFile};

const EXTENSION: &str = "rules";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Compile rule files, follow their citations, run their examples and play trial games.
    Check {
        /// The archive's own reconstructions by default.
        #[arg(value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Print a reconstruction in plain English, as the engine will run it.
    Explain(Subject),
    /// Count the sequences of whole turns from the start of a game without lots.
    Perft {
        #[command(flatten)]
        subject: Subject,
        /// How many turns deep.
        depth: u8,
    },
    /// Play readings many times over, and set the results side by side.
    Compare(compare::Arguments),
    /// Play games and count the results.
    Simulate(simulate::Arguments),
}

/// One reconstruction under one choice of options.
#[derive(clap::Args)]
pub struct Subject {
    /// A reconstruction in the archive, or the path of a rule file.
    slug: String,
    /// A value for one of the reconstruction's options.
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
}

pub(super) fn run(folders: &super::Folders, command: &Command, out: &mut impl Write) -> Result<()> {
    let (archive, _scratch) = folders.open_to_read(folders.corpus()?)?;
    match command {
        Command::Check { files } => check::run(&archive, files, out),
        Command::Explain(subject) => explain::run(&archive, subject, out),
        Command::Perft { subject, depth } => {
            let count = subject
                .prepare(&archive)?
                .rules
                .perft(*depth)
                .map_err(failed(&subject.slug))?;
            Ok(writeln!(out, "{} to depth {depth}: {count}", subject.slug)?)
        }
        Command::Compare(arguments) => compare::run(&archive, arguments, out),
        Command::Simulate(arguments) => simulate::run(&archive, arguments, out),
    }
}

fn read_file(path: &Path) -> Result<RuleFile> {
    Ok(RuleFile {
        name: path.display().to_string(),
        text: quinal_import::read_text(path)?,
    })
}

/// What files may extend: each other, then their neighbours, then the archive's reconstructions.
fn library(archive: &Archive, paths: &[PathBuf]) -> Result<Vec<RuleFile>> {
    let mut library = paths
        .iter()
        .map(|path| read_file(path))
        .collect::<Result<Vec<_>>>()?;
    let mut folders: Vec<_> = paths.iter().map(|path| path.with_file_name(".")).collect();
    folders.dedup();
    let entries = folders
        .iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    let mut neighbours: Vec<_> = entries.map(|entry| entry.path()).collect();
    neighbours.retain(|path| {
        path.extension()
            .is_some_and(|extension| extension == EXTENSION)
    });
    neighbours.sort();
    library.extend(neighbours.iter().flat_map(|path| read_file(path)));
    library.extend(archive.read(games::rule_files)?);
    Ok(library)
}

impl Subject {
    fn prepare(&self, archive: &Archive) -> Result<Prepared> {
        let playable = if self.slug.contains(['.', '/', '\\']) {
            let library = library(archive, &[PathBuf::from(&self.slug)])?;
            Playable::unsaved(Reconstruction::read(&library[0], &library)?)
        } else {
            archive.read(|snapshot| games::playable(snapshot, &self.slug, None))?
        };
        playable.prepare(&self.options).map_err(failed(&self.slug))
    }
}
