//! Tests a claim: plays readings many times over, and sets the results side by side.

use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::{Comparison, Results, playable};
use crate::base::{Prepared, Result, Snapshot};
use quinal_budget::Work;
use quinal_rules::{PlayError, Player, Position, Seat, Series, Simulation, Tally};

/// The setting of an arm that names the player who begins. It is written like an option.
const FIRST: &str = "first";
/// How long to play before judging whether the rest would fit the budget.
const TRIAL_TIME: Duration = Duration::from_millis(400);

/// One side of a comparison: a reconstruction with its settings, written `SLUG[:NAME=VALUE,…]`.
#[derive(Clone, Debug, Default)]
pub struct Arm {
    pub slug: String,
    pub options: Vec<(String, String)>,
    /// The player who begins, counting from 1, if not the rules' own.
    pub first: Option<usize>,
}

pub struct Experiment {
    pub games: u64,
    pub seed: u64,
    /// The players whose seats the computer takes, counting from 1. The others play at random.
    pub computers: Vec<usize>,
    pub threads: usize,
}

/// An arm with its rules compiled and its starting position made.
pub struct ReadyArm {
    pub arm: Arm,
    pub prepared: Prepared,
    start: Position,
}

impl FromStr for Arm {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (slug, settings) = text.split_once(':').unwrap_or((text, ""));
        let mut arm = Self {
            slug: slug.trim().to_owned(),
            ..Self::default()
        };
        for setting in settings.split_terminator(',') {
            match setting
                .split_once('=')
                .map(|(name, value)| (name.trim(), value.trim()))
            {
                Some((FIRST, player)) => {
                    arm.first =
                        Some(player.parse().map_err(|_| {
                            format!("`{FIRST}` is a player's number, not “{player}”")
                        })?);
                }
                Some((name, value)) => arm.options.push((name.to_owned(), value.to_owned())),
                None => return Err(format!("“{setting}” should look like NAME=VALUE")),
            }
        }
        Ok(arm)
    }
}

impl std::fmt::Display for Arm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let options = self
            .options
            .iter()
            .map(|(name, value)| format!("{name}={value}"));
        let settings: Vec<_> = options
            .chain(self.first.map(|player| format!("{FIRST}={player}")))
            .collect();
        let colon = if settings.is_empty() { "" } else { ":" };
        write!(f, "{}{colon}{}", self.slug, settings.join(","))
    }
}

pub fn ready_arm(snapshot: &mut Snapshot, arm: &Arm) -> Result<ReadyArm> {
    let prepared = playable(snapshot, &arm.slug, None)?.prepare(&arm.options)?;
    ReadyArm::new(prepared, arm.first)
}

impl Prepared {
    /// The arm that plays these rules. It states only the settings that differ from the defaults.
    pub fn arm(&self, first: Option<usize>) -> Arm {
        Arm {
            slug: self.playable.source.slug.clone(),
            options: self.options(),
            first: first.filter(|first| *first != self.rules.start().to_move() + 1),
        }
    }
}

impl ReadyArm {
    pub fn new(prepared: Prepared, first: Option<usize>) -> Result<Self> {
        let mut setup = prepared.rules.setup(prepared.rules.start());
        let players = prepared.rules.players();
        if first.is_some_and(|first| !(1..=players).contains(&first)) {
            return Err(
                PlayError::Position(format!("`{FIRST}` must be from 1 to {players}")).into(),
            );
        }
        setup.to_move = first.unwrap_or(setup.to_move);
        Ok(Self {
            arm: prepared.arm(first),
            start: prepared.rules.position(&setup)?,
            prepared,
        })
    }
}

impl Experiment {
    /// Plays the games of each arm. Every arm gets the same seeds. Under a budget, it gives up as
    /// soon as it is plain that they would not fit.
    pub fn run(&self, arms: &[ReadyArm]) -> Result<Comparison, PlayError> {
        let (started, budget) = (Instant::now(), quinal_budget::time_left());
        let mut results = Vec::new();
        for (nth, arm) in (0..).zip(arms) {
            let rules = &arm.prepared.rules;
            if let Some(player) = self
                .computers
                .iter()
                .find(|player| !(1..=rules.players()).contains(*player))
            {
                return Err(PlayError::Position(format!(
                    "{} has no player {player} for the computer to be",
                    arm.arm
                )));
            }
            let seats = Seat::all(rules.players(), &self.computers);
            let players: Vec<_> = seats.into_iter().map(Player::from).collect();
            let series = Series {
                players: &players,
                ..Series::random(&arm.start, self.games, self.seed)
            };
            let all = self.games * arms.len() as u64;
            let reached = AtomicU64::new(0);
            let fits = |done: u64| {
                let Some(budget) = budget else {
                    return true;
                };
                let (done, elapsed) = (nth * self.games + done, started.elapsed());
                reached.store(done, Ordering::Relaxed);
                elapsed < TRIAL_TIME || elapsed.mul_f64(all as f64 / (done + 1) as f64) < budget
            };
            let tally = simulate(&Simulation::new(rules, series)?, self.threads, fits)?.ok_or_else(|| {
                let budget = budget.unwrap_or_default();
                let rate = reached.into_inner() as f64 / started.elapsed().as_secs_f64();
                let fitting = (0.7 * rate * budget.as_secs_f64()) as usize / arms.len();
                PlayError::Runaway(format!(
                    "that would take more than {} seconds here; about {fitting} games each would fit, and `quinal rules compare` has no limit",
                    Work::Comparison.time().as_secs()
                ))
            })?;
            results.push(Results::new(arm.arm.to_string(), &arm.prepared, &tally));
        }
        Ok(Comparison::new(self, results, started.elapsed()))
    }
}

/// Shares the games among so many threads. None if `goes_on` stopped them.
fn simulate(
    simulation: &Simulation,
    threads: usize,
    goes_on: impl Fn(u64) -> bool + Sync,
) -> Result<Option<Tally>, PlayError> {
    std::thread::scope(|scope| {
        let work = || simulation.work(&goes_on);
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let Some(mut tally) = work()? else {
            return Ok(None);
        };
        for other in others {
            match other
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?
            {
                Some(more) => tally.add(more),
                None => return Ok(None),
            }
        }
        Ok(Some(tally))
    })
}
