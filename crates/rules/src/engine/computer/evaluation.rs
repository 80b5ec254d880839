//! What a position is worth to each player, as the search judges it.

use super::playout::Playout;
use super::{PIECE, SEED};
use crate::engine::{Dice, Outcome, Position, Rules};
use crate::error::PlayError;
use crate::program::MAX_PLAYERS;

/// By player, from 0 for a loss to 1 for a win.
pub type Rewards = [f32; MAX_PLAYERS];

/// No game that goes on is worth less than this, or more than 1 less this.
pub const UNDECIDED: f32 = 0.05;
/// The lead that is worth half way from a draw to the most that a lead can be worth.
const CLEAR_LEAD: i32 = 2 * PIECE;
/// The kinds of piece are weighed on so many random games, of at most so many steps.
const SAMPLE_GAMES: u64 = 3;
const SAMPLE_STEPS: usize = 150;

/// The greedy player's judgement, with two things added that it overlooks: how freely each kind of
/// piece moves, and the seeds that a player has left to sow.
pub struct Evaluation<'a> {
    pub(super) rules: &'a Rules,
    /// By kind, how much more than an ordinary piece it is worth.
    premiums: Vec<i32>,
}

impl<'a> Evaluation<'a> {
    pub fn new(rules: &'a Rules) -> Result<Self, PlayError> {
        let kinds = 0..rules.kinds.len() as u8;
        let mut premiums: Vec<_> = kinds.map(|kind| rules.premium(kind)).collect();
        if premiums.len() > 1 && rules.dice.is_empty() {
            let samples = mobility(rules)?;
            let all_moves: f32 = samples.iter().map(|(moves, _)| moves).sum();
            let all_pieces: f32 = samples.iter().map(|(_, pieces)| pieces).sum();
            for (premium, (moves, pieces)) in premiums.iter_mut().zip(samples) {
                if all_moves == 0.0 {
                    *premium = 0;
                } else if pieces > 0.0 {
                    // A piece that cannot move keeps a third of the usual worth.
                    let freedom = (moves / pieces) / (all_moves / all_pieces);
                    *premium = ((freedom.min(6.0) - 1.0) * PIECE as f32 / 1.5) as i32;
                }
            }
        }
        Ok(Self { rules, premiums })
    }

    /// By player, how far they are ahead of their enemies. Only `searcher` minds the risk of a hit.
    pub(super) fn leads(&self, position: &Position, searcher: usize) -> [i32; MAX_PLAYERS] {
        let (rules, players) = (self.rules, 0..self.rules.players());
        let mut assets = [0; MAX_PLAYERS];
        for player in players.clone() {
            let minds_risk = rules.can_hit && player == searcher;
            let premium = |kind| self.premiums[usize::from(kind)];
            assets[player] = rules.assets(position, player, minds_risk, &premium);
            if rules.has_seeds {
                let holes = rules.track(player).iter().filter(|place| place.is_site());
                let seeds = holes.map(|hole| i32::from(position.seeds(player, *hole)));
                assets[player] += seeds.sum::<i32>() * SEED / 2;
            }
        }
        let mut leads = [0; MAX_PLAYERS];
        for player in players.clone() {
            let (mut sums, mut counts) = ([0, 0], [0, 0]);
            for other in players.clone() {
                let side = usize::from(rules.are_enemies(player, other));
                sums[side] += assets[other];
                counts[side] += 1;
            }
            leads[player] = sums[0] / counts[0] - sums[1] / counts[1].max(1);
        }
        leads
    }

    pub(super) fn of_outcome(&self, outcome: &Outcome) -> Rewards {
        let is_drawn = outcome.winners.is_empty() && self.rules.players() > 1;
        let mut rewards = [if is_drawn { 0.5 } else { 0.0 }; MAX_PLAYERS];
        for winner in &outcome.winners {
            rewards[*winner] = 1.0;
        }
        rewards
    }
}

/// What a lead is worth, in a search that began with the lead `at_root`. Most of a large lead is
/// taken for granted, so that one more piece still matters.
pub fn reward(lead: i32, at_root: i32) -> f32 {
    let lead = (lead - at_root + at_root.clamp(-CLEAR_LEAD / 2, CLEAR_LEAD / 2)) as f32;
    0.5 + (0.5 - UNDECIDED) * lead / (lead.abs() + CLEAR_LEAD as f32)
}

/// By kind, how many moves were open to how many pieces on the board, in a fixed sample of play.
fn mobility(rules: &Rules) -> Result<Vec<(f32, f32)>, PlayError> {
    let mut samples = vec![(0.0, 0.0); rules.kinds.len()];
    for stream in 0..SAMPLE_GAMES {
        let mut dice = Dice::new(0, stream);
        let mut game = Playout::new(rules, rules.start().clone())?;
        for _ in 0..SAMPLE_STEPS {
            if game.outcome.is_some() {
                break;
            }
            let (position, mover) = (&game.position, game.position.to_move());
            for played in game.moves.to_vec() {
                if let Some(shift) = played.shift
                    && shift.from.is_site()
                    && shift.to != shift.from
                    && !played.is_for_another()
                {
                    samples[usize::from(shift.kinds.0)].0 += 1.0;
                }
            }
            position.each_site_of(mover, |site| {
                for (kind, (_, pieces)) in (0..).zip(&mut samples) {
                    *pieces += f32::from(position.count_of(mover, kind, site));
                }
            });
            game.follow(game.random_edge(rules, &mut dice))?;
        }
    }
    Ok(samples)
}
