//! `quinal rules simulate`.

use std::io::Write;

use anyhow::{Error, Result};

use super::Subject;
use crate::cli::import::progress_bar;
use quinal_archive::Archive;
use quinal_archive::games::{Comparison, Experiment, Lineup, MAX_TURNS, ReadyArm};
use quinal_rules::Player;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    run: Run,
}

/// How games are to be played.
#[derive(clap::Args)]
pub struct Run {
    /// How many games to play.
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The same seed gives the same games.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// This changes the speed, and never the result.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// Who takes each seat: random, greedy or search.
    #[arg(
        long,
        value_name = "P,P",
        value_delimiter = ',',
        conflicts_with = "computers"
    )]
    players: Vec<String>,
    /// How many playouts the search makes for each move.
    #[arg(
        long,
        value_name = "N",
        default_value_t = Player::DEFAULT_EFFORT,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(Player::MAX_EFFORT))
    )]
    effort: u32,
    /// Stop a game after so many turns, and count it as unfinished.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_TURNS)))]
    max_turns: Option<u32>,
    /// A player whose seat the greedy player takes. The others play at random.
    #[arg(long = "computer", value_name = "PLAYER", value_delimiter = ',')]
    computers: Vec<usize>,
    /// Print the result as JSON.
    #[arg(long)]
    pub json: bool,
}

impl Run {
    /// Plays the games, under a progress bar.
    pub fn play(&self, lineup: &Lineup, counts_sites: bool) -> Result<Comparison> {
        let names = self.players.iter();
        let players = names.map(|name| Player::named(name.trim(), self.effort));
        let experiment = Experiment {
            games: self.games,
            seed: self.seed,
            computers: self.computers.clone(),
            players: players.collect::<Result<_, _>>().map_err(Error::msg)?,
            max_turns: self.max_turns.map(|turns| turns as usize),
            counts_sites,
            threads: self.threads.into(),
        };
        let bar = progress_bar(
            "Playing",
            self.games.saturating_mul(lineup.arms.len() as u64),
        );
        bar.tick();
        let report = |done| bar.set_position(done);
        if bar.is_hidden() {
            Ok(experiment.run(lineup, None)?)
        } else {
            Ok(experiment.run(lineup, Some(&report))?)
        }
    }
}

pub fn run(archive: &Archive, arguments: &Arguments, out: &mut impl Write) -> Result<()> {
    let arm = ReadyArm::new(arguments.subject.prepare(archive)?, None)?;
    let comparison = arguments.run.play(&Lineup::of(vec![arm]), false)?;
    let (games, seconds, results) = (comparison.games, comparison.seconds, &comparison.arms[0]);
    if arguments.run.json {
        let wins: Vec<_> = results.wins.iter().map(|share| share.count).collect();
        let report = serde_json::json!({
            "games": games, "wins": wins, "draws": results.draws.count, "unfinished": results.unfinished.count,
            "mean_turns": results.mean_turns, "seconds": seconds,
        });
        return Ok(writeln!(out, "{report}")?);
    }
    let manner = if comparison.computer.is_empty() {
        "random "
    } else {
        ""
    };
    writeln!(
        out,
        "{games} {manner}games of {} in {seconds:.2} s, {:.1} turns on average",
        results.arm, results.mean_turns
    )?;
    for (label, share, _) in results.outcomes() {
        writeln!(
            out,
            "{label:14}{:>9} {:6.1}%",
            share.count,
            100.0 * share.interval.estimate
        )?;
    }
    Ok(())
}
