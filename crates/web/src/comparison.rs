//! The parameters of a comparison of reconstructions, and the running of it.

use std::time::Duration;

use crate::blocking::{Shared, read, run};
use crate::error::WebError;
use crate::params::Params;
use crate::studies;
use quinal_archive::games::{self, Arm, Comparison, Experiment, Lineup, MAX_TURNS, Sweep};
use quinal_budget::Work;
use quinal_rules::Player;

pub const MAX_ARMS: usize = 4;
/// With a sweep. Each still has a letter.
const MAX_SWEPT_ARMS: usize = 26;
pub const MAX_GAMES: i32 = 1_000_000;
const DEFAULT_GAMES: i32 = 1_000;
/// How long one request plays a study on. It is less than another will queue for the slot.
const SLICE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct ComparisonRequest {
    pub arms: Vec<Arm>,
    pub sweep: Option<Sweep>,
    pub experiment: Experiment,
}

/// Where a study stands after a request has played it on.
pub enum Standing {
    Finished(Box<Comparison>, Lineup),
    UnderWay { played: u64, games: u64 },
}

fn read_players(params: &mut Params) -> Result<Vec<Player>, WebError> {
    let effort = params.number("effort", 1..=Player::MAX_EFFORT as i32)?;
    let effort = effort.map_or(Player::DEFAULT_EFFORT, |effort| effort as u32);
    let lists = params.all("players");
    let names = lists.iter().flat_map(|list| list.split(','));
    names
        .map(|name| Player::named(name.trim(), effort))
        .collect::<Result<_, _>>()
        .map_err(|cause| WebError::parameter("players", cause))
}

impl ComparisonRequest {
    pub fn read(params: &mut Params) -> Result<Self, WebError> {
        let arms = params.all("arm").into_iter().map(|arm| arm.parse::<Arm>());
        let arms = arms.collect::<Result<_, _>>();
        let sweep = params.one("sweep")?.map(|text| text.parse::<Sweep>());
        let games = params.number("games", 1..=MAX_GAMES)?;
        let max_turns = params.number("max_turns", 1..=MAX_TURNS as i32)?;
        let experiment = Experiment {
            games: games.unwrap_or(DEFAULT_GAMES) as u64,
            seed: params.number("seed", 0..=i32::MAX)?.unwrap_or(0) as u64,
            computers: params.players("computer")?,
            players: read_players(params)?,
            max_turns: max_turns.map(|turns| turns as usize),
            counts_sites: true,
            threads: 1,
        };
        if !experiment.players.is_empty() && !experiment.computers.is_empty() {
            return Err(WebError::parameter(
                "players",
                "give this or `computer`, and not both",
            ));
        }
        Ok(Self {
            arms: arms.map_err(|cause| WebError::parameter("arm", cause))?,
            sweep: sweep
                .transpose()
                .map_err(|cause| WebError::parameter("sweep", cause))?,
            experiment,
        })
    }

    /// The parameters that ask for this comparison again.
    pub fn pairs(&self) -> Vec<(&'static str, String)> {
        let experiment = &self.experiment;
        let mut pairs: Vec<_> = self
            .arms
            .iter()
            .map(|arm| ("arm", arm.to_string()))
            .collect();
        pairs.extend(self.sweep.iter().map(|sweep| ("sweep", sweep.to_string())));
        pairs.push(("games", experiment.games.to_string()));
        pairs.push(("seed", experiment.seed.to_string()));
        let computers = experiment.computers.iter();
        pairs.extend(computers.map(|seat| ("computer", seat.to_string())));
        if experiment
            .players
            .iter()
            .any(|player| *player != Player::Random)
        {
            let names: Vec<_> = experiment
                .players
                .iter()
                .map(|player| player.name())
                .collect();
            pairs.push(("players", names.join(",")));
        }
        pairs.extend(
            experiment
                .effort()
                .map(|effort| ("effort", effort.to_string())),
        );
        pairs.extend(
            experiment
                .max_turns
                .map(|turns| ("max_turns", turns.to_string())),
        );
        pairs
    }

    /// Reads the rules, so that the games can be played without holding a database connection.
    async fn lineup(&self, archive: Shared) -> Result<Lineup, WebError> {
        if !(1..=MAX_ARMS).contains(&self.arms.len()) {
            return Err(WebError::parameter(
                "arm",
                format!("give from 1 to {MAX_ARMS}, each as SLUG[:NAME=VALUE,…]"),
            ));
        }
        let (arms, sweep) = (self.arms.clone(), self.sweep.clone());
        read(archive, move |snapshot| {
            let ready = arms.iter().map(|arm| games::ready_arm(snapshot, arm));
            let ready = ready.collect::<Result<_, _>>();
            let lineup =
                Lineup::of(ready.map_err(|error| WebError::from(error).of_parameter("arm"))?);
            match sweep {
                Some(sweep) => lineup
                    .swept(snapshot, &sweep, MAX_SWEPT_ARMS)
                    .map_err(|error| WebError::from(error).of_parameter("sweep")),
                None => Ok(lineup),
            }
        })
        .await
    }

    /// The parameter that is at fault if the players do not fit the seats.
    fn seating_parameter(&self) -> &'static str {
        if self.experiment.players.is_empty() {
            "computer"
        } else {
            "players"
        }
    }

    /// Plays all the games now, unless they have lately been played by [`Self::advance`].
    pub async fn run(&self, archive: Shared) -> Result<Comparison, WebError> {
        let lineup = self.lineup(archive.clone()).await?;
        let (experiment, seating) = (self.experiment.clone(), self.seating_parameter());
        if let Some(comparison) = studies::finished(&experiment, &lineup) {
            return Ok(comparison);
        }
        run(Work::Comparison, archive, move |_| {
            experiment
                .run(&lineup, None)
                .map_err(|error| WebError::from(error).of_parameter(seating))
        })
        .await
    }

    /// Plays some more of the games. None are played between requests, so a study that nobody is
    /// waiting for costs nothing, and several take turns.
    pub async fn advance(&self, archive: Shared) -> Result<Standing, WebError> {
        let lineup = self.lineup(archive.clone()).await?;
        let (experiment, seating) = (self.experiment.clone(), self.seating_parameter());
        if let Some(comparison) = studies::finished(&experiment, &lineup) {
            return Ok(Standing::Finished(Box::new(comparison), lineup));
        }
        run(Work::Comparison, archive, move |_| {
            let (played, results) = studies::with(&experiment, &lineup, |study| {
                let played = experiment.advance(&lineup, study, SLICE);
                played.map(|()| (study.games_played(), experiment.results(&lineup, study)))
            })
            .map_err(|error| WebError::from(error).of_parameter(seating))?;
            let games = experiment.games * lineup.arms.len() as u64;
            Ok(match results {
                Some(comparison) => Standing::Finished(Box::new(comparison), lineup),
                None => Standing::UnderWay { played, games },
            })
        })
        .await
    }
}
