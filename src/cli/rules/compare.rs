//! `quinal rules compare`.

use std::io::Write;

use anyhow::Result;

use super::Subject;
use super::simulate::Run;
use crate::cli::failed;
use quinal_archive::Archive;
use quinal_archive::games::{Arm, Comparison, Lineup, ReadyArm, Sweep};
use quinal_export::{ResultsTable, comparison_csv};

#[derive(clap::Args)]
pub struct Arguments {
    /// What to play, as SLUG[:NAME=VALUE,...]. A name is an option, or `first` for the player who
    /// begins. A rule file's path may stand for the slug.
    #[arg(required = true, value_name = "ARM")]
    arms: Vec<Arm>,
    /// Play each arm with each of these values. `board=attested` takes the sizes that the game's
    /// evidence has.
    #[arg(long, value_name = "NAME=A,B,C")]
    sweep: Option<Sweep>,
    #[command(flatten)]
    run: Run,
    /// Print the results as CSV.
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Which figures the CSV has: outcomes (the default), summary or sites.
    #[arg(long, requires = "csv")]
    table: Option<ResultsTable>,
}

pub fn run(archive: &Archive, arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let ready = |arm: &Arm| {
        let subject = Subject {
            slug: arm.slug.clone(),
            options: arm.options.clone(),
        };
        Ok(ReadyArm::new(subject.prepare(archive)?, arm.first)?)
    };
    let mut lineup = Lineup::of(arguments.arms.iter().map(ready).collect::<Result<_>>()?);
    if let Some(sweep) = &arguments.sweep {
        lineup = archive
            .read(|snapshot| lineup.swept(snapshot, sweep, usize::MAX))
            .map_err(failed("--sweep"))?;
    }
    // Only the JSON and one table show the use of sites, and counting it takes time.
    let counts_sites = arguments.run.json || arguments.table == Some(ResultsTable::Sites);
    let comparison = arguments.run.play(&lineup, counts_sites)?;
    if arguments.csv {
        write_left_out(&comparison, &mut std::io::stderr())?;
        let table = arguments.table.unwrap_or_default();
        Ok(out.write_all(&comparison_csv(&comparison, table)?)?)
    } else if arguments.run.json {
        Ok(writeln!(out, "{}", serde_json::to_string(&comparison)?)?)
    } else {
        write_report(&comparison, out)
    }
}

fn write_report(comparison: &Comparison, out: &mut impl Write) -> Result<()> {
    writeln!(out, "{}\n", comparison.finding)?;
    let (games, settings) = (comparison.games, comparison.settings());
    writeln!(out, "{games} games each, with 95% intervals; {settings}")?;
    write_left_out(comparison, out)?;
    for arm in &comparison.arms {
        writeln!(
            out,
            "\n{}: {} turns on average, and {} in the median game",
            arm.arm,
            arm.mean_turns_in_words(),
            arm.median_turns
        )?;
        for (label, share, gain) in arm.outcomes() {
            let gain = gain.map(|gain| format!("  {} points on the first", gain.in_points()));
            writeln!(
                out,
                "{label:14}{:>9}  {}{}",
                share.count,
                share.interval.in_percent(),
                gain.unwrap_or_default()
            )?;
        }
        if let Some(lead) = arm.first_player_advantage {
            writeln!(out, "First player's advantage {} points", lead.in_points())?;
        }
    }
    Ok(())
}

fn write_left_out(comparison: &Comparison, out: &mut impl Write) -> Result<()> {
    for left in &comparison.left_out {
        let records: Vec<_> = left.records.iter().map(ToString::to_string).collect();
        let (size, records) = (&left.size, records.join(", "));
        writeln!(out, "{size} ({records}) is left out, since {}", left.reason)?;
    }
    Ok(())
}
