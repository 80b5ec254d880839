//! The results of many games, side by side.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::finding::finding;
use super::intervals::{Interval, Sample, Z};
use super::{Experiment, LeftOut, Lineup, ReadyArm};
use quinal_rules::{Player, Tally};

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Comparison {
    /// What the games show, in one sentence. Its wording may change.
    pub finding: String,
    /// For each arm.
    pub games: u64,
    pub seed: u64,
    /// The players whose seats the computer took. The others played at random.
    pub computer: Vec<usize>,
    /// By seat: `random`, `greedy` or `search`. More may be added.
    pub players: Vec<String>,
    /// The playouts for each move. Null unless a player is `search`.
    pub effort: Option<u32>,
    /// Null if the turns were not capped.
    pub max_turns: Option<usize>,
    pub arms: Vec<Results>,
    /// The sizes in the evidence that `board=attested` did not play.
    pub left_out: Vec<LeftOut>,
    pub seconds: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Results {
    /// The reconstruction, and whatever differs from its defaults.
    pub arm: String,
    /// What sets it apart from the other arms, such as `board=7x8`.
    pub label: String,
    pub title: String,
    /// The hash of the rules that were played.
    pub rules: String,
    /// By seat. A team's win counts for each of its players.
    pub wins: Vec<Share>,
    /// In a game for one player, the games that were lost.
    pub draws: Share,
    /// Games stopped by the turn limit.
    pub unfinished: Share,
    /// By seat, its share of wins less its share in the first arm. Empty for the first arm, and
    /// where the two have different numbers of players.
    pub gains: Vec<Interval>,
    /// The player who begins.
    pub first_player: usize,
    /// That player's share of wins, less the mean share of their opponents. Null if they have none.
    pub first_player_advantage: Option<Interval>,
    /// An unfinished game counts with the turns that it had.
    pub mean_turns: f64,
    /// Null for a single game.
    pub mean_turns_interval: Option<Interval>,
    pub median_turns: usize,
    /// Each length that occurred.
    pub lengths: Vec<Length>,
    /// For each site, by its number, the share of positions in which it held a piece or a seed. A
    /// game's positions are its start, and the position after each throw or turn has been played.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, f64>))]
    pub site_use: BTreeMap<u16, f64>,
    /// The same shares, with intervals that take the games as independent, and not the positions.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, Interval>))]
    pub site_use_intervals: BTreeMap<u16, Interval>,
}

/// A share of the games, with Wilson's 95% interval.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Share {
    pub count: u64,
    #[serde(flatten)]
    pub interval: Interval,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Length {
    pub turns: usize,
    pub games: u64,
}

impl Share {
    fn new(count: u64, games: u64) -> Self {
        Self {
            count,
            interval: Interval::wilson(count as f64 / games as f64, games as f64, Z),
        }
    }
}

fn first_player_advantage(arm: &ReadyArm, tally: &Tally) -> Option<Interval> {
    let (rules, first) = (&arm.prepared.rules, arm.first_player() - 1);
    let enemies = (0..rules.players()).filter(|other| rules.are_enemies(first, *other));
    let enemies: usize = enemies.map(|enemy| 1 << enemy).sum();
    if enemies == 0 {
        return None;
    }
    let lead = |(winners, games): (usize, &u64)| {
        let theirs = f64::from((winners & enemies).count_ones()) / f64::from(enemies.count_ones());
        ((winners >> first & 1) as f64 - theirs, *games as f64)
    };
    let leads: Vec<_> = tally.winners.iter().enumerate().map(lead).collect();
    Some(Interval::of_lead(&leads))
}

impl Results {
    fn new(arm: &ReadyArm, label: String, tally: &Tally) -> Self {
        let games = tally.games();
        let mut passed = 0;
        let median = tally.lengths.iter().find(|(_, count)| {
            passed += *count;
            2 * passed >= games
        });
        let occupied = tally.occupied.iter();
        let shares = occupied.map(|sums| Interval::of_positions(*sums, tally.positions, games));
        let sites: BTreeMap<_, _> = (1..).zip(shares).collect();
        let mut results = Self {
            arm: arm.arm.to_string(),
            label,
            title: arm.prepared.playable.source.title.clone(),
            rules: arm.prepared.playable.hash.clone(),
            wins: tally
                .wins
                .iter()
                .map(|wins| Share::new(*wins, games))
                .collect(),
            draws: Share::new(tally.draws, games),
            unfinished: Share::new(tally.unfinished, games),
            gains: Vec::new(),
            first_player: arm.first_player(),
            first_player_advantage: first_player_advantage(arm, tally),
            mean_turns: tally.mean_turns(),
            mean_turns_interval: None,
            median_turns: median.map_or(0, |(turns, _)| *turns),
            lengths: tally
                .lengths
                .iter()
                .map(|(&turns, &games)| Length { turns, games })
                .collect(),
            site_use: sites
                .iter()
                .map(|(site, share)| (*site, share.estimate))
                .collect(),
            site_use_intervals: sites,
        };
        results.mean_turns_interval = results.turns().interval();
        results
    }

    pub(super) fn turns(&self) -> Sample {
        let pair = |length: &Length| (length.turns as f64, length.games as f64);
        Sample::of(&self.lengths.iter().map(pair).collect::<Vec<_>>())
    }

    /// "61.2 (59.8 to 62.6)".
    pub fn mean_turns_in_words(&self) -> String {
        match self.mean_turns_interval {
            Some(Interval { low, high, .. }) => {
                format!("{:.1} ({low:.1} to {high:.1})", self.mean_turns)
            }
            None => format!("{:.1}", self.mean_turns),
        }
    }

    /// Each way that a game can turn out, with any gain over the first arm.
    pub fn outcomes(&self) -> Vec<(String, Share, Option<Interval>)> {
        let wins = self.wins.iter().enumerate().map(|(seat, share)| {
            (
                format!("Player {} wins", seat + 1),
                *share,
                self.gains.get(seat).copied(),
            )
        });
        let not_won = if self.wins.len() == 1 {
            "Lost"
        } else {
            "Drawn"
        };
        let others = [(not_won, self.draws), ("Unfinished", self.unfinished)];
        wins.chain(others.map(|(label, share)| (label.to_owned(), share, None)))
            .collect()
    }
}

impl Comparison {
    pub(super) fn new<'t>(
        experiment: &Experiment,
        lineup: &Lineup,
        tallies: impl Iterator<Item = &'t Tally>,
        took: Duration,
    ) -> Self {
        let counted = lineup.arms.iter().zip(tallies);
        let mut arms: Vec<_> = counted
            .map(|(arm, tally)| Results::new(arm, lineup.label(arm), tally))
            .collect();
        if let Some((first, others)) = arms.split_first_mut() {
            for arm in others
                .iter_mut()
                .filter(|arm| arm.wins.len() == first.wins.len())
            {
                let pairs = arm.wins.iter().zip(&first.wins);
                arm.gains = pairs
                    .map(|(own, base)| own.interval.less(base.interval))
                    .collect();
            }
        }
        let players = experiment.seated(lineup.seats());
        let is_computer = |seat: &usize| players[seat - 1] != Player::Random;
        let mut comparison = Self {
            finding: String::new(),
            games: experiment.games,
            seed: experiment.seed,
            computer: (1..=players.len()).filter(is_computer).collect(),
            players: players
                .iter()
                .map(|player| player.name().to_owned())
                .collect(),
            effort: experiment.effort(),
            max_turns: experiment.max_turns,
            arms,
            left_out: lineup.left_out.clone(),
            seconds: took.as_secs_f64(),
        };
        comparison.finding = finding(&comparison);
        comparison
    }

    /// "seed 7, search against greedy, 200 playouts a move, at most 300 turns".
    pub fn settings(&self) -> String {
        let mut parts = vec![format!("seed {}", self.seed)];
        parts.push(if self.computer.is_empty() {
            "random play".to_owned()
        } else {
            self.players.join(" against ")
        });
        parts.extend(
            self.effort
                .map(|effort| format!("{effort} playouts a move")),
        );
        parts.extend(self.max_turns.map(|turns| format!("at most {turns} turns")));
        parts.join(", ")
    }
}
