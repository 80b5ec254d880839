//! The counts that a series of games leaves. All are whole numbers, so their order does not matter.

use std::collections::BTreeMap;

use crate::engine::Outcome;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// By player.
    pub wins: Vec<u64>,
    pub draws: u64,
    /// Games stopped by the turn limit.
    pub unfinished: u64,
    /// How many games each set of players won, with a bit for each player.
    pub winners: Vec<u64>,
    /// How many games lasted each number of turns. A turn lasts until another player throws.
    pub lengths: BTreeMap<usize, u64>,
    /// Over the games, how many positions each had.
    pub positions: Sums,
    /// By site, in how many of a game's positions it was occupied. Empty unless sites are counted.
    pub occupied: Vec<Sums>,
}

/// Sums over games of some count, from which its spread follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    pub counts: u128,
    pub squares: u128,
    /// Of the count times the number of the game's positions.
    pub products: u128,
}

impl Sums {
    fn of(count: u32, positions: u32) -> Self {
        let count = u128::from(count);
        Self {
            counts: count,
            squares: count * count,
            products: count * u128::from(positions),
        }
    }

    fn add(&mut self, other: Self) {
        self.counts += other.counts;
        self.squares += other.squares;
        self.products += other.products;
    }
}

impl Tally {
    pub(super) fn new(players: usize, sites: usize) -> Self {
        Self {
            wins: vec![0; players],
            draws: 0,
            unfinished: 0,
            winners: vec![0; 1 << players],
            lengths: BTreeMap::new(),
            positions: Sums::default(),
            occupied: vec![Sums::default(); sites],
        }
    }

    pub fn games(&self) -> u64 {
        self.winners.iter().sum()
    }

    pub fn mean_turns(&self) -> f64 {
        let turns: u64 = self
            .lengths
            .iter()
            .map(|(turns, games)| *turns as u64 * games)
            .sum();
        turns as f64 / self.games().max(1) as f64
    }

    pub(super) fn count(&mut self, outcome: Option<&Outcome>, turns: usize) {
        *self.lengths.entry(turns).or_default() += 1;
        let mut winners = 0;
        match outcome {
            None => self.unfinished += 1,
            Some(outcome) if outcome.winners.is_empty() => self.draws += 1,
            Some(outcome) => {
                for &player in &outcome.winners {
                    self.wins[player] += 1;
                    winners |= 1 << player;
                }
            }
        }
        self.winners[winners] += 1;
    }

    pub(super) fn count_sites(&mut self, positions: u32, occupied: &[u32]) {
        self.positions.add(Sums::of(positions, positions));
        for (sums, count) in self.occupied.iter_mut().zip(occupied) {
            sums.add(Sums::of(*count, positions));
        }
    }

    pub fn add(&mut self, other: Self) {
        let own = self.wins.iter_mut().chain(&mut self.winners);
        for (own, more) in own.zip(other.wins.iter().chain(&other.winners)) {
            *own += more;
        }
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        for (turns, games) in other.lengths {
            *self.lengths.entry(turns).or_default() += games;
        }
        self.positions.add(other.positions);
        for (own, more) in self.occupied.iter_mut().zip(other.occupied) {
            own.add(more);
        }
    }
}
