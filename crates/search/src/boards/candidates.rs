//! Ranks the games that a find may be for.

use std::ops::Range;

use super::BoardIndex;
use super::closeness::Setting;
use super::parallels::{Neighbour, Scored};
use crate::{RowSet, SearchError};
use quinal_model::{Agreement, Find, Id, Likeness};

/// A game with less than this share of the first one's score is no candidate.
const LEAST_SHARE: f32 = 0.02;
const PARALLELS: usize = 3;

/// The candidates for one find, the best first.
pub struct Ranking<'a> {
    index: &'a BoardIndex,
    setting: Setting,
    /// By group.
    likenesses: Vec<Option<Likeness>>,
    /// Every record whose board is like the find's, by game and then by find-spot.
    records: Vec<Scored<'a>>,
    /// Each game's score, and its part of `records`.
    games: Vec<(f32, Range<usize>)>,
}

/// What speaks for one game.
pub struct Candidate<'a> {
    pub game: Id,
    pub records: usize,
    /// For each find-spot, how its closest board agrees with the find. Records that have no place
    /// count as one.
    pub spots: Vec<Agreement>,
    /// At how many of them a board shares marks with the find.
    pub marked_spots: usize,
    /// How many of the records are objects or pictures, and how many carry a doubt.
    pub objects: usize,
    pub doubted: usize,
    pub nearest_km: Option<f32>,
    /// The fewest years between the find and any of them.
    pub nearest_years: Option<i32>,
    /// How near in place and time the nearest of the close boards is, up to 1. Those that lack a place or a
    /// date which the find has do not count.
    pub closeness: f32,
    /// The best record of each of its best find-spots.
    pub parallels: Vec<Neighbour<'a>>,
}

fn by_spot<'r, 'a>(records: &'r [Scored<'a>]) -> impl Iterator<Item = &'r [Scored<'a>]> {
    records.chunk_by(|a, b| a.entry.spot == b.entry.spot)
}

/// The best record of each find-spot, the best first.
fn best_of_spots<'a>(records: &[Scored<'a>]) -> Vec<Scored<'a>> {
    let mut best: Vec<_> = by_spot(records)
        .filter_map(|of_spot| of_spot.iter().copied().min_by(Scored::order))
        .collect();
    best.sort_unstable_by(Scored::order);
    best
}

impl BoardIndex {
    /// With `among`, only those records count.
    pub fn rank(&self, find: &Find, among: Option<&RowSet>) -> Ranking<'_> {
        let setting = Setting::of(find);
        let (mut likenesses, mut records) = (vec![None; self.groups.len()], Vec::new());
        for (at, group, likeness) in self.alike(find) {
            likenesses[at as usize] = Some(likeness);
            for entry in &group.records {
                if entry.game.is_some() && among.is_none_or(|rows| rows.has(entry.row)) {
                    let trust = f32::from(entry.trust) / 100.0;
                    let score = likeness.weight * trust * setting.closeness(self, entry);
                    records.push(Scored {
                        score,
                        group: at,
                        entry,
                    });
                }
            }
        }
        // Each key is worked out once, since reading an entry for each comparison is slow.
        let key = |number: Option<u32>| u64::from(number.unwrap_or(u32::MAX));
        records.sort_by_cached_key(|one| key(one.entry.game) << 32 | key(one.entry.spot));
        let (mut games, mut start) = (Vec::new(), 0);
        for of_game in records.chunk_by(|a, b| a.entry.game == b.entry.game) {
            // The second find-spot counts a half, the third a third, and so on. Otherwise many
            // poor parallels would outweigh a good one.
            let spots = best_of_spots(of_game).into_iter().enumerate();
            let score: f32 = spots
                .map(|(before, one)| one.score / (before + 1) as f32)
                .sum();
            games.push((score, start..start + of_game.len()));
            start += of_game.len();
        }
        games.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = games.first().map_or(0.0, |(score, _)| score * LEAST_SHARE);
        games.retain(|(score, _)| *score >= least);
        Ranking {
            index: self,
            setting,
            likenesses,
            records,
            games,
        }
    }
}

impl<'a> Ranking<'a> {
    /// They only put the games in order, and are no probabilities.
    pub fn scores(&self) -> Vec<f32> {
        self.games.iter().map(|(score, _)| *score).collect()
    }

    /// The candidate at this place in the order, if there are so many.
    pub fn candidate(&self, at: usize) -> Result<Option<Candidate<'a>>, SearchError> {
        let Some((_, range)) = self.games.get(at) else {
            return Ok(None);
        };
        let (index, records) = (self.index, &self.records[range.clone()]);
        let Some(game) = records[0].entry.game.and_then(|label| index.game(label)) else {
            return Ok(None);
        };
        let likeness = |one: &Scored| self.likenesses[one.group as usize];
        let agreement = |one: &Scored| likeness(one).map(|likeness| likeness.agreement);
        let shares_marks = |one: &Scored| likeness(one).is_some_and(Likeness::shares_marks);
        let close = records
            .iter()
            .filter(|one| agreement(one).is_some_and(Agreement::is_close));
        let close = close.filter(|one| self.setting.is_known_of(one.entry));
        let entries = records.iter().map(|one| one.entry);
        let best = best_of_spots(records);
        Ok(Some(Candidate {
            game,
            records: records.len(),
            spots: by_spot(records)
                .filter_map(|of_spot| of_spot.iter().filter_map(agreement).min())
                .collect(),
            marked_spots: by_spot(records)
                .filter(|of_spot| of_spot.iter().any(shares_marks))
                .count(),
            objects: entries.clone().filter(|entry| entry.is_object).count(),
            doubted: entries.clone().filter(|entry| entry.trust < 100).count(),
            nearest_km: best
                .iter()
                .filter_map(|one| self.setting.km_to(index, one.entry))
                .reduce(f32::min),
            nearest_years: entries
                .filter_map(|entry| self.setting.years_to(entry))
                .min(),
            closeness: close
                .map(|one| self.setting.closeness(index, one.entry))
                .fold(0.0, f32::max),
            parallels: best
                .iter()
                .take(PARALLELS)
                .map(|one| index.neighbour(one))
                .collect::<Result<_, _>>()?,
        }))
    }
}
