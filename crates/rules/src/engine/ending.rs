//! Whether a game is over, who has won, and for how much.

use smallvec::SmallVec;

use super::evaluate::View;
use super::plan::Check;
use super::{Position, Rules};
use crate::program::{Ending, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// Counting from 0. Empty for a draw, or for a game that one player has lost alone.
    pub winners: Vec<usize>,
    /// What the win is worth, if the rules say.
    pub points: Option<i32>,
    /// The clause that ended the game, as an index into the reconstruction's clauses.
    pub clause: usize,
}

impl Rules {
    pub fn outcome(&self, position: &Position) -> Option<Outcome> {
        if self.is_over(position, true) {
            self.verdict(position)
        } else {
            None
        }
    }

    /// Whether any ending holds. `has_changed` may be false if the game was not over before the last
    /// step, and that step did nothing that an ending could notice.
    #[inline(always)]
    pub(super) fn is_over(&self, position: &Position, has_changed: bool) -> bool {
        self.is_decided(position, has_changed) || self.has_stopped(position)
    }

    /// The same, leaving out stoppages: the endings that need the player on turn to have no move.
    #[inline(always)]
    pub(super) fn is_decided(&self, position: &Position, has_changed: bool) -> bool {
        let endings = &self.plan.endings;
        has_changed && self.any_holds(&endings.steady, position)
            || endings
                .other
                .as_ref()
                .is_some_and(|other| self.any_holds(other, position))
    }

    /// The outcome, if a stoppage has ended the game.
    #[inline(always)]
    pub(super) fn stoppage(&self, position: &Position) -> Option<Outcome> {
        if self.has_stopped(position) {
            self.verdict(position)
        } else {
            None
        }
    }

    #[inline(always)]
    fn has_stopped(&self, position: &Position) -> bool {
        let stoppages = &self.plan.endings.stoppages;
        stoppages.verdict() != Some(false)
            && position.is_between_plays()
            && self.any_holds(stoppages, position)
    }

    #[inline(always)]
    fn any_holds(&self, endings: &Check, position: &Position) -> bool {
        endings.holds_in(position, || View::new(self, position, 0))
    }

    /// The outcome by the first ending that holds for any player.
    pub(super) fn verdict(&self, position: &Position) -> Option<Outcome> {
        let view = |player| View::new(self, position, player);
        let reached = |player: usize| {
            let mut checks = self.plan.endings.each[player].iter();
            let nth = checks.position(|check| check.holds(&view(player)))?;
            Some(&self.sides[player].endings[nth])
        };
        let players = 0..self.players();
        let all: SmallVec<[_; 8]> = players.clone().map(reached).collect();
        let reached = |player: usize| all[player];
        let (judge, first) = players
            .clone()
            .filter_map(|player| Some((player, reached(player)?)))
            .min_by_key(|(_, ending)| ending.origin)?;
        let is_first = |ending: &&Ending| ending.origin == first.origin;
        let team_of = |player| {
            players
                .clone()
                .filter(move |other| !self.are_enemies(player, *other))
        };
        let holds_for = |player: &usize| {
            team_of(*player).any(|member| reached(member).filter(is_first).is_some())
        };
        let winners: Vec<_> = match first.verdict {
            Verdict::Draw => Vec::new(),
            Verdict::Win => players.clone().filter(holds_for).collect(),
            Verdict::Lose => players
                .clone()
                .filter(|player| !holds_for(player))
                .collect(),
            Verdict::Most(_) => {
                let score = |player: usize| match &self.sides[player]
                    .endings
                    .iter()
                    .find(is_first)?
                    .verdict
                {
                    Verdict::Most(score) => Some(view(player).number(score)),
                    _ => None,
                };
                let scores: Vec<_> = players.clone().map(score).collect();
                let best = scores.iter().copied().max().flatten();
                let leaders: Vec<_> = players
                    .clone()
                    .filter(|&player| scores[player] == best)
                    .collect();
                if leaders
                    .iter()
                    .any(|other| self.are_enemies(leaders[0], *other))
                {
                    Vec::new()
                } else {
                    team_of(leaders[0]).collect()
                }
            }
        };
        let points = if winners.is_empty() {
            None
        } else {
            first.points.as_ref()
        };
        Some(Outcome {
            points: points.map(|points| view(judge).number(points)),
            winners,
            clause: first.origin.clause,
        })
    }
}
