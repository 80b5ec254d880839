//! Tests a claim: plays readings many times over, and sets the results side by side.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::{Comparison, Lineup, ReadyArm};
use quinal_budget::Work;
use quinal_rules::{PlayError, Player, Progress, Seat, Series, Simulation, Tally};

/// The greatest cap on a game's turns.
pub const MAX_TURNS: u32 = 1_000_000;
/// How long to play before judging whether the rest would fit the budget.
const TRIAL_TIME: Duration = Duration::from_millis(400);

#[derive(Clone, Debug)]
pub struct Experiment {
    pub games: u64,
    pub seed: u64,
    /// The seats that the greedy player takes, counting from 1, if `players` is empty.
    pub computers: Vec<usize>,
    /// One for each seat, or none.
    pub players: Vec<Player>,
    pub max_turns: Option<usize>,
    pub counts_sites: bool,
    pub threads: usize,
}

/// How far an experiment has got, when it is played a little at a time.
#[derive(Default)]
pub struct Study {
    /// For each arm that has been begun.
    arms: Vec<Progress>,
    took: Duration,
}

impl Study {
    pub fn games_played(&self) -> u64 {
        self.arms.iter().map(|arm| arm.tally.games()).sum()
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        let entries = |arm: &Progress| arm.tally.lengths.len() + arm.tally.occupied.len();
        64 * self.arms.iter().map(entries).sum::<usize>()
    }
}

impl Experiment {
    /// Who takes each of so many seats.
    pub fn seated(&self, seats: usize) -> Vec<Player> {
        let mut players = self.players.clone();
        if players.is_empty() {
            players.extend(
                Seat::all(seats, &self.computers)
                    .into_iter()
                    .map(Player::from),
            );
        }
        players.resize(seats, Player::Random);
        players
    }

    /// None unless a player searches.
    pub fn effort(&self) -> Option<u32> {
        self.players.iter().find_map(|player| match player {
            Player::Search { effort } => Some(*effort),
            _ => None,
        })
    }

    fn check_seats(&self, lineup: &Lineup) -> Result<(), PlayError> {
        let (named, seats) = (self.players.len(), lineup.seats());
        if named > 0 && named != seats {
            return Err(PlayError::Position(format!(
                "name one player for each seat: the game has {seats}, and the list has {named}"
            )));
        }
        for arm in &lineup.arms {
            let seats = 1..=arm.prepared.rules.players();
            if let Some(player) = self.computers.iter().find(|seat| !seats.contains(*seat)) {
                return Err(PlayError::Position(format!(
                    "{} has no player {player} for the computer to be",
                    arm.arm
                )));
            }
        }
        Ok(())
    }

    fn simulation<'a>(
        &self,
        arm: &'a ReadyArm,
        players: &'a [Player],
    ) -> Result<Simulation<'a>, PlayError> {
        let series = Series {
            start: &arm.start,
            players,
            games: self.games,
            seed: self.seed,
            max_turns: self.max_turns,
            counts_sites: self.counts_sites,
        };
        Simulation::new(&arm.prepared.rules, series)
    }

    /// Plays the games of each arm. Every arm gets the same seeds. Under a budget, it gives up as
    /// soon as it is plain that they would not fit. `report` is told how many games are done.
    pub fn run(
        &self,
        lineup: &Lineup,
        report: Option<&(dyn Fn(u64) + Sync)>,
    ) -> Result<Comparison, PlayError> {
        self.check_seats(lineup)?;
        let (started, budget) = (Instant::now(), quinal_budget::time_left());
        let (players, arms) = (self.seated(lineup.seats()), lineup.arms.len() as u64);
        let (reached, mut tallies) = (AtomicU64::new(0), Vec::new());
        for (nth, arm) in (0..).zip(&lineup.arms) {
            let fits = |done: u64| {
                let done = nth * self.games + done;
                if done > reached.load(Ordering::Relaxed) {
                    reached.store(done, Ordering::Relaxed);
                    if let Some(report) = report {
                        report(done);
                    }
                }
                budget.is_none_or(|budget| {
                    let (elapsed, all) = (started.elapsed(), (self.games * arms) as f64);
                    elapsed < TRIAL_TIME || elapsed.mul_f64(all / (done + 1) as f64) < budget
                })
            };
            let Some(tally) = simulate(&self.simulation(arm, &players)?, self.threads, fits)?
            else {
                let rate = reached.into_inner() as f64 / started.elapsed().as_secs_f64();
                let fitting = (0.7 * rate * budget.unwrap_or_default().as_secs_f64()) as u64 / arms;
                return Err(too_long(fitting));
            };
            tallies.push(tally);
        }
        Ok(Comparison::new(
            self,
            lineup,
            tallies.iter(),
            started.elapsed(),
        ))
    }

    /// Plays on for about `time`, and for at least a turn. A study that has been finished has the
    /// results that [`Self::run`] would give.
    pub fn advance(
        &self,
        lineup: &Lineup,
        study: &mut Study,
        time: Duration,
    ) -> Result<(), PlayError> {
        self.check_seats(lineup)?;
        let (started, took, has_begun) = (Instant::now(), study.took, Cell::new(false));
        let goes_on = || !has_begun.replace(true) || started.elapsed() < time;
        let players = self.seated(lineup.seats());
        let finished = (study.games_played() / self.games) as usize;
        for (nth, arm) in lineup.arms.iter().enumerate().skip(finished) {
            let simulation = self.simulation(arm, &players)?;
            if nth == study.arms.len() {
                study.arms.push(simulation.beginning());
            }
            simulation.advance(&mut study.arms[nth], &goes_on)?;
            study.took = took + started.elapsed();
            if study.arms[nth].tally.games() < self.games {
                break;
            }
        }
        Ok(())
    }

    /// None until the study is finished.
    pub fn results(&self, lineup: &Lineup, study: &Study) -> Option<Comparison> {
        let is_finished = study.games_played() == self.games * lineup.arms.len() as u64;
        let tallies = study.arms.iter().map(|arm| &arm.tally);
        is_finished.then(|| Comparison::new(self, lineup, tallies, study.took))
    }
}

/// `fitting` is how many games of each arm there would be time for, which is 0 if none has ended.
fn too_long(fitting: u64) -> PlayError {
    let advice = match fitting {
        0 => "ask for fewer games, turns or playouts".to_owned(),
        _ => format!("about {fitting} games each would fit"),
    };
    PlayError::Runaway(format!(
        "that would take more than {} seconds here; {advice}, and neither the page /compare nor `quinal rules compare` has that limit",
        Work::Comparison.time().as_secs()
    ))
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
