//! `quinal import`.

use std::io::Write;
use std::path::PathBuf;
use std::thread;

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tempfile::TempDir;

use super::name_and_value;
use quinal_archive::Archive;
use quinal_archive::editions::deposit::Deposited;
use quinal_archive::import::{ImportMode, Summary};
use quinal_archive::views::Counts;
use quinal_import::corpus::Corpus;
use quinal_import::deposit::Deposit;
use quinal_import::sheet::{self, Mapping};
use quinal_import::{self, Batch};

/// How many warnings are printed. Every one is also on its record's page.
const WARNINGS_SHOWN: usize = 50;
const DRY_RUN: &str = "This was a dry run. Nothing was changed.";

#[derive(clap::Args)]
pub struct Arguments {
    /// Files or folders. Each file's format is recognised from its content.
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Report what would change, and change nothing.
    #[arg(long)]
    dry_run: bool,
    /// Let a dump override a newer dump or a portal page.
    #[arg(long)]
    force: bool,
    /// The column of a spreadsheet that gives a field, where its name does not say so.
    #[arg(long = "map", value_name = "FIELD=COLUMN", value_parser = name_and_value)]
    columns: Vec<(String, String)>,
    /// A value for the rows of a spreadsheet that give none, such as type=Artifact.
    #[arg(long = "set", value_name = "FIELD=VALUE", value_parser = name_and_value)]
    values: Vec<(String, String)>,
    /// The worksheet of a workbook. By default, the one with the best header.
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The encoding of text that is not Unicode, such as windows-1251 or macintosh. By default it is
    /// guessed.
    #[arg(long, value_name = "NAME")]
    encoding: Option<quinal_import::Encoding>,
}

pub(super) fn run(
    folders: &super::Folders,
    arguments: &Arguments,
    out: &mut impl Write,
) -> Result<()> {
    let unchanged = |cause: anyhow::Error| anyhow!("{cause}\nNothing was imported.");
    for path in &arguments.paths {
        if let Some(deposit) = Deposit::read(path).map_err(|cause| unchanged(cause.into()))? {
            return import_deposit(folders, arguments, &deposit, out).map_err(unchanged);
        }
    }
    let corpus = folders.corpus()?;
    let batches = thread::scope(|scope| {
        // A new archive needs the corpus, but none is made until the files have proved sound.
        if !Archive::exists(&folders.data) {
            scope.spawn(|| corpus.read_ahead());
        }
        read(arguments).map_err(unchanged)
    })?;

    let (archive, mode, _scratch) = open(folders, corpus, arguments)?;
    let bar = progress_bar(
        "Storing",
        batches.iter().map(|batch| batch.entries.len() as u64).sum(),
    );
    let index = match mode {
        ImportMode::Keep => Some(archive.lock_index()?),
        ImportMode::DryRun => None,
    };
    let progress = || bar.inc(1);
    let summary = match mode {
        ImportMode::Keep => archive.import_for_indexing(&batches, &progress),
        ImportMode::DryRun => archive.import(&batches, mode, &progress),
    };
    let summary = summary.map_err(|error| unchanged(error.into()))?;
    let previewed: Vec<_> = match mode {
        ImportMode::DryRun => batches.iter().flat_map(sheet::preview).collect(),
        ImportMode::Keep => Vec::new(),
    };
    drop(batches);
    if let Some(index) = index {
        bar.set_message("Indexing");
        index.catch_up_with_import().map_err(super::failed(
            "the import is stored, but not yet searchable",
        ))?;
    }
    drop(bar);
    for row in previewed {
        let points = row
            .points
            .iter()
            .map(|point| format!("{:.4}, {:.4}", point.lat, point.lon));
        let cells: Vec<_> = row
            .game
            .into_iter()
            .chain(row.kind)
            .chain([row.date])
            .chain(points)
            .chain(row.content)
            .collect();
        writeln!(out, "row {}: {} | {}", row.row, row.id, cells.join(" | "))?;
    }
    report(&summary, mode, out)
}

fn open(
    folders: &super::Folders,
    corpus: Corpus,
    arguments: &Arguments,
) -> Result<(Archive, ImportMode, Option<TempDir>)> {
    if arguments.dry_run {
        let (archive, scratch) = folders.open_to_read(corpus)?;
        return Ok((archive, ImportMode::DryRun, scratch));
    }
    Ok((
        super::open_at(&folders.data, corpus)?,
        ImportMode::Keep,
        None,
    ))
}

fn import_deposit(
    folders: &super::Folders,
    arguments: &Arguments,
    deposit: &Deposit,
    out: &mut impl Write,
) -> Result<()> {
    ensure!(
        arguments.paths.len() == 1,
        "a deposit is imported by itself, before any other file"
    );
    let (archive, mode, _scratch) = open(folders, folders.corpus()?, arguments)?;
    let Deposited {
        edition,
        counts,
        is_new,
    } = archive.import_deposit(deposit, mode)?;
    let verb = if is_new { "now has" } else { "already has" };
    for (kind, count) in counts.into_iter().rev() {
        writeln!(out, "{}: {count}", kind.plural())?;
    }
    match mode {
        ImportMode::Keep => writeln!(out, "The archive {verb} the edition {}.", edition.name)?,
        ImportMode::DryRun => writeln!(out, "{DRY_RUN}")?,
    }
    Ok(())
}

/// A bar on standard error, which is drawn only if that is a terminal.
pub(super) fn progress_bar(stage: &'static str, length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg:9} {bar:40} {percent:>3}%").expect("a valid template");
    ProgressBar::new(length)
        .with_style(style)
        .with_message(stage)
        .with_finish(ProgressFinish::AndClear)
}

fn read(arguments: &Arguments) -> Result<Vec<Batch>> {
    let bar = progress_bar(
        "Reading",
        arguments
            .paths
            .iter()
            .map(|path| quinal_import::size_of(path))
            .sum(),
    );
    let mapping = Mapping {
        columns: arguments.columns.clone(),
        values: arguments.values.clone(),
        sheet: arguments.sheet.clone(),
    };
    let mut batches = Vec::new();
    for path in &arguments.paths {
        batches.extend(quinal_import::read_path(
            path,
            &mapping,
            arguments.encoding,
            &|bytes| bar.inc(bytes),
        )?);
    }
    for batch in &mut batches {
        batch.origin.forced = arguments.force;
    }
    Ok(batches)
}

fn report(summary: &Summary, mode: ImportMode, out: &mut impl Write) -> Result<()> {
    for note in &summary.notes {
        writeln!(out, "note: {note}")?;
    }
    for (id, warning) in summary.warnings.iter().take(WARNINGS_SHOWN) {
        writeln!(out, "warning: {id}: {warning}")?;
    }
    if summary.warnings.len() > WARNINGS_SHOWN {
        writeln!(
            out,
            "… and {} more, each on its record's page",
            summary.warnings.len() - WARNINGS_SHOWN
        )?;
    }
    for (id, conflict) in &summary.conflicts {
        writeln!(out, "conflict: {id}: {conflict}")?;
    }
    let records = summary
        .counts
        .iter()
        .map(|(kind, counts)| (kind.plural(), counts));
    let gazetteer = summary
        .gazetteer
        .iter()
        .map(|(name, counts)| (*name, counts));
    for (
        name,
        Counts {
            new,
            changed,
            unchanged,
        },
    ) in gazetteer.chain(records).rev()
    {
        let label = format!("{name}:");
        writeln!(
            out,
            "{label:9} {new} new, {changed} changed, {unchanged} unchanged"
        )?;
    }
    writeln!(out, "warnings: {}", summary.warnings.len())?;
    if !summary.conflicts.is_empty() {
        writeln!(out, "conflicts: {}", summary.conflicts.len())?;
    }
    if mode == ImportMode::DryRun {
        writeln!(out, "{DRY_RUN}")?;
    }
    Ok(())
}
