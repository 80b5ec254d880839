//! Judges `forbid … leaving` and `oblige leaving` for a batch of moves from one source, making as few
//! of the moves as it can.

use std::sync::Arc;

use super::board_filters::{BoardFilter, Subject};
use super::checks::Check;
use super::conditions::{Term, conjuncts};
use super::exposure::Exposure;
use super::footprint::Footprint;
use super::patterns::Batch;
use super::planner::{Focus, Planner};
use super::premises::{Premises, needs_repetition};
use super::reads::Reads;
use super::survey::Survey;
use crate::engine::bitboard::{Bitboard, Block};
use crate::engine::evaluate::View;
use crate::program::{Action, Ban, Expr, Part, Test};

/// What is known in advance of an action's moves of one kind of piece.
pub struct Foresight {
    /// Whether no ban holds, for the position after a move.
    may_leave: Check,
    bans: Vec<Forecast>,
    /// Whether only the moves in a survey's doubt can be banned.
    is_surveyed: bool,
    /// For the goals' being missed. None if only a search can tell how good a move is.
    misses: Option<Vec<Forecast>>,
}

/// Tells of most moves that a condition will not hold after them.
struct Forecast {
    /// What must be true beforehand: of the source or of neither end, and of the target.
    source: Check,
    targets: Option<BoardFilter>,
    needs_repetition: bool,
    exposure: Option<Arc<Exposure>>,
    captures: bool,
}

/// The exposures that a side's conditions ask about.
pub struct Exposures {
    by_ban: Vec<Option<Arc<Exposure>>>,
    by_goal: Vec<Option<Arc<Exposure>>>,
}

impl std::fmt::Debug for Foresight {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Foresight").finish_non_exhaustive()
    }
}

impl Foresight {
    /// The moves that no ban forbids.
    #[inline(always)]
    pub fn allowed<'a>(&self, view: &View, survey: &Survey, batch: Batch<'a>) -> Batch<'a> {
        let doubt = survey.doubt;
        let doubtful = if self.bans.is_empty() {
            return batch;
        } else if !self.is_surveyed || batch.sources.meets(doubt.sources) {
            batch.targets
        } else if doubt.targets.is_empty() {
            return batch;
        } else {
            batch.landing(|_, places| places & doubt.targets)
        };
        batch.to(batch.targets & !self.banned(view, survey, batch.to(doubtful)))
    }

    #[inline(never)]
    fn banned(&self, view: &View, survey: &Survey, batch: Batch) -> Bitboard {
        let (mut banned, mut unsure) = (Bitboard::NONE, Bitboard::NONE);
        for ban in &self.bans {
            let [certain, possible] = ban.judge(view, survey, batch.to(batch.targets & !banned));
            (banned, unsure) = (banned | certain, unsure | possible);
        }
        for (bit, played) in batch.to(unsure & !banned).by_target() {
            let view = view.making(&played);
            if !view.after(&played, |view| self.may_leave.holds(view)) {
                banned = banned | bit;
            }
        }
        banned
    }

    /// Leaves out the moves that are sure to end the play with every goal met. The mover must hold
    /// no other value.
    pub fn risky<'a>(&self, view: &View, survey: &Survey, batch: Batch<'a>) -> Batch<'a> {
        let Some(misses) = &self.misses else {
            return batch;
        };
        let verdicts = misses.iter().map(|miss| miss.judge(view, survey, batch));
        batch.to(verdicts.fold(Bitboard::NONE, |all, [certain, possible]| {
            all | certain | possible
        }))
    }
}

impl Forecast {
    /// The moves after which the condition is sure to hold, and the others after which it may.
    fn judge(&self, view: &View, survey: &Survey, batch: Batch) -> [Bitboard; 2] {
        let Some((_, first)) = batch.by_target().next() else {
            return [Bitboard::NONE; 2];
        };
        let view = view.making(&first);
        if !self.source.holds(&view) {
            return [Bitboard::NONE; 2];
        }
        let mut suspects = batch.targets;
        if self.needs_repetition && !survey.has_stacks {
            let returns = survey.returns_from(view.position, view.player, view.facts.source);
            let may_return = |block: Block| returns | survey.occupied[block];
            suspects = batch.landing(|block, places| places & may_return(block));
        }
        if let Some(targets) = &self.targets {
            let fitting = |block, places| targets.block(block).apply(&view, places);
            suspects = batch.to(suspects).landing(fitting);
        }
        let Some(exposure) = self.exposure.as_ref().filter(|_| !survey.has_stacks) else {
            return [Bitboard::NONE, suspects];
        };
        let (mut certain, mut possible) = (Bitboard::NONE, Bitboard::NONE);
        for (bit, played) in batch.to(suspects).by_target() {
            let after = |shift| exposure.after(&view, survey, shift, self.captures);
            match played.shift.and_then(after) {
                Some(false) => {}
                Some(true) if exposure.is_whole => certain = certain | bit,
                _ => possible = possible | bit,
            }
        }
        [certain, possible]
    }
}

impl<'a> Planner<'a> {
    fn exposures(&self) -> &'a Exposures {
        let (rules, side) = (self.rules, &self.rules.sides[self.player]);
        let exposure = |term| rules.planner(self.player).exposure(term).map(Arc::new);
        let of_ban = |ban: &'a Ban| {
            if ban.on_result {
                exposure((&ban.condition, true))
            } else {
                None
            }
        };
        let of_goal = |goal: &'a Test| exposure((&goal.condition, false));
        rules.plan.sides[self.player]
            .exposures
            .get_or_init(|| Exposures {
                by_ban: side.bans.iter().map(of_ban).collect(),
                by_goal: side.goals.iter().map(of_goal).collect(),
            })
    }

    /// The exposures of the player's own royal pieces that a ban asks about.
    pub fn guarded(&self) -> Vec<Arc<Exposure>> {
        let all = self.exposures().by_ban.iter().flatten();
        all.filter(|exposure| exposure.defender == self.player)
            .cloned()
            .collect()
    }

    /// For an action's moves of one of `owner`'s pieces, whose kinds the planner knows. None if
    /// nothing depends on what they leave. `lands_on_sites` is false if one could end off the board.
    pub fn foresight(
        &self,
        action: &'a Action,
        owner: usize,
        lands_on_sites: bool,
    ) -> Option<Arc<Foresight>> {
        let (side, exposures) = (&self.rules.sides[self.player], self.exposures());
        let on_result = || {
            action
                .late_bans
                .iter()
                .filter(|ban| side.bans[**ban].on_result)
        };
        if on_result().next().is_none() && side.goals.is_empty() {
            return None;
        }
        let footprint =
            Footprint::of(self, action).filter(|_| owner == self.player && lands_on_sites);
        let footprint = footprint.as_ref();

        let ban = |&ban: &usize| {
            self.forecast(
                (&side.bans[ban].condition, true),
                &exposures.by_ban[ban],
                footprint,
            )
        };
        let bans: Vec<_> = on_result().map(ban).collect();
        let is_surveyed = bans.iter().all(|ban| {
            ban.exposure.as_ref().is_some_and(|exposure| {
                exposure.defender == self.player && exposure.kind != self.facts.kinds.0
            })
        });
        let miss = |(goal, exposure): (&Test, _)| {
            self.forecast((&goal.condition, false), exposure, footprint)
        };
        let ends_play = footprint.is_some_and(|footprint| !footprint.changes_turn);
        let misses = side.goals.iter().zip(&exposures.by_goal).map(miss);
        let [_, _, leaving] = self.terms(action);
        Some(Arc::new(Foresight {
            may_leave: self.after_move().check_all(leaving),
            bans,
            is_surveyed,
            misses: (ends_play && side.maximand.is_none()).then(|| misses.collect()),
        }))
    }

    fn forecast(
        &self,
        term: Term,
        exposure: &Option<Arc<Exposure>>,
        footprint: Option<&Footprint>,
    ) -> Forecast {
        let premise = footprint.map_or(Expr::ALWAYS, |footprint| {
            Premises::new(*self, footprint).of(term)
        });
        let (on_target, others): (Vec<_>, Vec<_>) = conjuncts((&premise, true))
            .into_iter()
            .partition(|term| self.unknown(Part::Expr(term.0)).meets(Reads::TARGET));
        let places = self.rules.board.places().collect();
        let repeats = |(condition, wanted): Term| wanted && needs_repetition(condition);
        let can_judge = |exposure: &Arc<Exposure>| {
            footprint.is_some_and(|known| exposure.can_judge(self.player, self.facts.kinds, known))
        };
        Forecast {
            source: self.check_all(others),
            targets: (!on_target.is_empty())
                .then(|| self.filter_all(on_target, &Subject::new(Focus::Target, &places))),
            needs_repetition: footprint.is_some()
                && self.rules.plan.remembers_outlines
                && conjuncts(term).into_iter().any(repeats),
            exposure: exposure.clone().filter(can_judge),
            captures: footprint.is_some_and(|footprint| footprint.captures),
        }
    }
}
