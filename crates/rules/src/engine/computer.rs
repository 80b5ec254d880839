//! Players that know no game. This file has the greedy one, which judges a position by what the
//! compiled rules show to matter. The search builds on that judgement.

mod evaluation;
mod occupancy;
mod player;
mod playout;
mod search;

use std::cmp::Reverse;

use super::plays::{MAX_LIST_BYTES, too_many_moves};
use super::{Dice, Move, Position, Rules};
use crate::error::PlayError;
use crate::program::Place;
pub(super) use evaluation::Evaluation;
pub use player::Player;
pub(super) use search::search;

/// How many lines of play are followed at once.
const BEAM: usize = 6;
/// In a game without lots, how many of the best plays are tried against the opponent's best reply.
const ANSWERED: usize = 10;
const WIN: i32 = 1_000_000;
/// Worth, in hundredths of a step along the track.
const STEP: i32 = 100;
const PIECE: i32 = 3_000;
const SEED: i32 = 1_000;
/// The share of a lone piece's progress, in hundredths, that one enemy within reach puts at risk.
const RISK: i32 = 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// Gives each legal move the same chance.
    Random,
    Computer,
}

impl Seat {
    /// By player. `computers` count from 1, and the others play at random.
    pub fn all(players: usize, computers: &[usize]) -> Vec<Self> {
        let seat = |player| {
            if computers.contains(&player) {
                Self::Computer
            } else {
                Self::Random
            }
        };
        (1..=players).map(seat).collect()
    }
}

/// Some moves, where they lead, and what that is worth to their player.
struct Variation {
    moves: Vec<Move>,
    position: Position,
    next: Vec<Move>,
    is_over: bool,
    worth: i32,
}

impl Rules {
    /// The moves that the computer would make with the values in hand.
    pub(super) fn best_play(
        &self,
        position: &Position,
        moves: &[Move],
        dice: &mut Dice,
    ) -> Result<Vec<Move>, PlayError> {
        let player = position.to_move();
        let mut plays = self.good_plays(position, moves, dice)?;
        if self.dice.is_empty() {
            for play in plays
                .iter_mut()
                .filter(|play| !play.is_over && play.position.to_move() != player)
            {
                let mut begun = self.thrown(&play.position, &[]);
                let replies = self.play_on(&mut begun)?.moves;
                if let Some(reply) = self.good_plays(&begun, &replies, dice)?.first() {
                    play.worth = if reply.is_over {
                        -reply.worth
                    } else {
                        self.standing(&reply.position, player)
                    };
                }
            }
            plays.sort_by_key(|play| Reverse(play.worth));
        }
        Ok(plays
            .into_iter()
            .next()
            .map(|play| play.moves)
            .unwrap_or_default())
    }

    /// The best few whole plays, in order, found by following the most promising few moves at each step.
    fn good_plays(
        &self,
        position: &Position,
        moves: &[Move],
        dice: &mut Dice,
    ) -> Result<Vec<Variation>, PlayError> {
        let player = position.to_move();
        let mut open = vec![Variation {
            moves: Vec::new(),
            position: position.clone(),
            next: moves.to_vec(),
            is_over: false,
            worth: 0,
        }];
        let (mut done, room) = (Vec::new(), MAX_LIST_BYTES / position.bytes());
        while !open.is_empty() {
            if open
                .iter()
                .map(|variation| variation.next.len())
                .sum::<usize>()
                > room
            {
                return Err(too_many_moves(room));
            }
            let mut further = Vec::<Variation>::new();
            for variation in &open {
                for played in &variation.next {
                    let position = self.moved(&variation.position, played).0;
                    // A little noise settles ties, so that it does not shuffle to and fro.
                    let worth = self.standing(&position, player) + dice.below(8) as i32;
                    let moves = [&variation.moves[..], &[*played]].concat();
                    further.push(Variation {
                        moves,
                        position,
                        next: Vec::new(),
                        is_over: false,
                        worth,
                    });
                }
            }
            further.sort_by_key(|variation| Reverse(variation.worth));
            let mut kept = Vec::<Variation>::new();
            for mut variation in further {
                let goes_on = !variation.position.throw_is_due() && !self.dice.is_empty();
                if goes_on
                    && (kept.len() >= BEAM
                        || kept
                            .iter()
                            .any(|other| other.position == variation.position))
                {
                    continue;
                }
                let pause = self.play_on(&mut variation.position)?;
                if let Some(outcome) = pause.outcome {
                    let sign = if outcome.winners.contains(&player) {
                        1
                    } else {
                        -i32::from(!outcome.winners.is_empty())
                    };
                    (variation.is_over, variation.worth) = (true, sign * WIN);
                } else if variation.position.to_move() == player
                    && !pause.moves.is_empty()
                    && !self.are_drawn_by_lot(&pause.moves)
                {
                    if kept.len() < 2 * BEAM {
                        variation.next = pause.moves;
                        kept.push(variation);
                    }
                    continue;
                } else if variation.position.to_move() == player {
                    variation.worth += 2 * STEP;
                }
                done.push(variation);
            }
            open = kept;
            done.sort_by_key(|variation| Reverse(variation.worth));
            done.truncate(ANSWERED);
        }
        Ok(done)
    }

    /// How far `player` is ahead of the enemies, on average.
    fn standing(&self, position: &Position, player: usize) -> i32 {
        let enemies = (0..self.players()).filter(|other| self.are_enemies(player, *other));
        let count = enemies.clone().count().max(1) as i32;
        let premium = |kind| self.premium(kind);
        let rivals: i32 = enemies
            .map(|other| self.assets(position, other, false, &premium))
            .sum();
        self.assets(position, player, self.can_hit, &premium) - rivals / count
    }

    /// How much more than an ordinary piece one of this kind is taken to be worth.
    fn premium(&self, kind: u8) -> i32 {
        if kind > 0 && self.dice.is_empty() {
            PIECE / 2
        } else {
            0
        }
    }

    fn assets(
        &self,
        position: &Position,
        player: usize,
        minds_risk: bool,
        premium: &impl Fn(u8) -> i32,
    ) -> i32 {
        let track = &self.sides[player].track;
        let mut worth = i32::from(position.seeds(player, Place::STORE)) * SEED;
        if self.has_seeds {
            return worth;
        }
        worth -= i32::from(position.count(player, Place::DEAD)) * (PIECE + track.exit() * STEP);
        if self.changes_owners {
            worth += i32::from(position.total(player)) * PIECE;
        }
        worth += i32::from(position.count(player, Place::OFF)) * (track.exit() + 3) * STEP;
        position.each_site_of(player, |site| {
            for kind in self.kinds_meant(None) {
                let pieces = i32::from(position.count_of(player, kind, site));
                if pieces == 0 {
                    continue;
                }
                let step = if track.is_loop {
                    0
                } else {
                    track.step_of(site, kind).unwrap_or(0)
                };
                worth += pieces * (step * STEP + premium(kind));
                if minds_risk {
                    let threats = self.threats(position, player, site);
                    worth += match position.count(player, site) {
                        1 => -(step + 4) * RISK * threats.min(3),
                        _ => STEP * threats.min(2),
                    };
                }
            }
        });
        worth
    }

    /// From how many places an enemy piece could come to `site`, counting near ones twice.
    fn threats(&self, position: &Position, player: usize, site: Place) -> i32 {
        let faces = self
            .dice
            .iter()
            .filter_map(|die| die.faces.iter().max())
            .map(|face| i32::from(*face));
        let (near, far) = (faces.clone().max().unwrap_or(0), faces.sum::<i32>());
        let from_side = |enemy: usize| {
            let track = &self.sides[enemy].track;
            let Some(step) = track.step_of(site, 0) else {
                return 0;
            };
            let holds = |distance: &i32| {
                let place = track
                    .at(step - distance)
                    .or((step == *distance).then_some(Place::RESERVE));
                place.is_some_and(|place| position.count(enemy, place) > 0)
            };
            (1..=far)
                .filter(holds)
                .map(|distance| 1 + i32::from(distance <= near))
                .sum()
        };
        (0..self.players())
            .filter(|other| self.are_enemies(player, *other))
            .map(from_side)
            .sum()
    }
}
