//! The command line.

mod edition;
mod export;
mod import;
mod publish;
mod rules;
mod search;
mod serve;
mod token;
mod upkeep;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser, Subcommand};
use tracing_subscriber::EnvFilter;

use quinal_archive::Archive;
use quinal_import::corpus::Corpus;

/// Search the sources for historical board games, and play the games that they describe.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    folders: Folders,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Args)]
struct Folders {
    /// The archive's folder. A new one starts with the corpus.
    #[arg(
        long,
        global = true,
        env = "QUINAL_DATA",
        default_value = "quinal-data",
        value_name = "DIR"
    )]
    data: PathBuf,
    /// A folder of records and reconstructions to use in place of the embedded corpus.
    #[arg(long, global = true, env = "QUINAL_CORPUS", value_name = "DIR")]
    corpus: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the pages and the API.
    Serve(serve::Arguments),
    /// Import DLP's dump, KML areas, saved portal pages, spreadsheets, JSON Lines or an edition's deposit.
    Import(import::Arguments),
    /// Write evidence records in a format for other programs.
    Export(export::Arguments),
    /// Search the archive.
    Search(search::Arguments),
    /// Check and run reconstructions.
    #[command(subcommand)]
    Rules(rules::Command),
    /// Create, list and revoke the tokens with which curators write.
    #[command(subcommand)]
    Token(token::Command),
    /// Freeze the archive under a name, by which it can be cited for ever.
    #[command(subcommand)]
    Edition(edition::Command),
    /// Write a static copy of the site, which any file server can host.
    Publish(publish::Arguments),
    /// Write the whole archive, with its history and images, to one file. It may be serving.
    Backup { file: PathBuf },
    /// Put a backup in the archive's place.
    Restore {
        file: PathBuf,
        /// Even if the archive holds imports, edits or tokens. Its database is then put aside.
        #[arg(long)]
        force: bool,
    },
    /// Check the database, the index and the images.
    Verify {
        /// Make the index again from the database first.
        #[arg(long)]
        rebuild_index: bool,
    },
    /// Print a script that completes these commands in a shell.
    Completions { shell: clap_complete::Shell },
}

/// Runs the `quinal` command on this process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let filter = EnvFilter::try_from_env("QUINAL_LOG")
        .unwrap_or_else(|_| EnvFilter::new("error,quinal=info"));
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_ansi(io::stderr().is_terminal())
        .with_writer(io::stderr)
        .init();

    let (folders, out) = (&arguments.folders, &mut io::stdout());
    let outcome = match arguments.command {
        Command::Serve(arguments) => serve::run(folders, arguments, out),
        Command::Token(command) => token::run(folders, &command, out),
        Command::Edition(command) => edition::run(folders, &command, out),
        Command::Publish(arguments) => publish::run(folders, arguments, out),
        Command::Backup { file } => upkeep::back_up(folders, &file, out),
        Command::Restore { file, force } => upkeep::restore(folders, &file, force, out),
        Command::Verify { rebuild_index } => upkeep::verify(folders, rebuild_index, out),
        Command::Completions { shell } => completions(shell, out),
        Command::Import(arguments) => import::run(folders, &arguments, out),
        Command::Export(arguments) => export::run(folders, &arguments, out),
        Command::Search(arguments) => search::run(folders, &arguments, out),
        Command::Rules(command) => rules::run(folders, &command, out),
    };
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Puts what was being done before the cause, on one line.
fn failed<E: std::fmt::Display>(doing: impl std::fmt::Display) -> impl FnOnce(E) -> anyhow::Error {
    move |cause| anyhow::anyhow!("{doing}: {cause}")
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

impl Folders {
    fn open(&self) -> Result<Archive> {
        open_at(&self.data, self.corpus()?)
    }

    fn corpus(&self) -> Result<Corpus> {
        Ok(match &self.corpus {
            Some(folder) => Corpus::of_folder(folder).map_err(cannot_open(&self.data))?,
            None => Corpus::of_files(quinal_corpus::files()),
        })
    }

    /// The archive as it stands, or as it stood at an edition.
    fn open_as_of(&self, edition: Option<&str>) -> Result<Arc<Archive>> {
        let Some(name) = edition else {
            return Ok(self.open()?.into());
        };
        // A mistyped folder must not become an archive.
        ensure!(
            Archive::exists(&self.data),
            "there is no archive in {}, and so no edition “{name}”",
            self.data.display()
        );
        Ok(self.open()?.at_edition(name)?)
    }

    /// For a command that changes nothing: if there is no archive, it gets one that goes away
    /// with the second value.
    fn open_to_read(&self, corpus: Corpus) -> Result<(Archive, Option<tempfile::TempDir>)> {
        let scratch = (!Archive::exists(&self.data))
            .then(tempfile::tempdir)
            .transpose()?;
        let data = scratch.as_ref().map_or(&*self.data, |folder| folder.path());
        Ok((open_at(data, corpus)?, scratch))
    }
}

fn open_at(data: &Path, corpus: Corpus) -> Result<Archive> {
    Archive::open(data, corpus).map_err(cannot_open(data))
}

fn cannot_open<E: std::fmt::Display>(data: &Path) -> impl FnOnce(E) -> anyhow::Error {
    failed(format!("cannot open the archive in {}", data.display()))
}

fn completions(shell: clap_complete::Shell, out: &mut impl Write) -> Result<()> {
    // The generator panics if it cannot write, as it cannot to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "quinal", &mut script);
    Ok(out.write_all(&script)?)
}
