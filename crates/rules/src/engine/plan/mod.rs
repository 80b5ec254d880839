//! A faster way to run compiled rules, with the same results as interpreting them.
//!
//! Whatever depends on no position is worked out once, by the interpreter, into tables and sets of
//! places. The rest becomes closures. Actions are planned for each number when it is first spent.

mod actions;
mod bitboard_moves;
mod bits;
mod board_filters;
mod bounds;
mod capture_guards;
mod checks;
mod conditions;
mod counts;
mod courses;
mod dilation;
mod effects;
mod endings;
mod exposure;
mod filters;
mod first_values;
mod footprint;
mod foresight;
mod full_play;
mod generators;
mod groups;
mod listings;
mod monotonicity;
mod move_group;
mod order;
mod patterns;
mod place_queries;
mod planner;
mod possible_values;
mod premises;
mod reads;
mod repeats;
mod routes;
mod runs;
mod side;
mod sowing_tables;
mod survey;
mod threats;
mod walks;

pub(super) use checks::Check;
pub(super) use effects::CompiledEffect;
pub(super) use full_play::FullPlayProof;
pub(super) use move_group::MoveGroup;
pub(super) use patterns::{Batch, Pattern};
pub(super) use side::{CompiledTrigger, SidePlan};
pub(super) use survey::Survey;

use std::sync::OnceLock;

use super::Position;
use super::dice::Faces;
use super::evaluate::View;
use crate::engine::Rules;
use crate::program::{Event, Expr, Part};
use endings::Endings;
use generators::MoveGenerators;
use monotonicity::Monotonicity;
use planner::{Allowance, Planner};

/// Roughly how many bytes a plan may take, so that no file can exhaust memory.
pub(super) const USUAL_ALLOWANCE: isize = 16 << 20;

#[derive(Default)]
pub struct Plan {
    pub(super) sides: Vec<SidePlan>,
    pub(super) endings: Endings,
    /// Whether anyone has a `whenever`.
    pub(super) has_whenever: bool,
    /// Whether anyone can be `out`.
    pub(super) has_out: bool,
    /// Whether a ban asks about repetition, so that a history must keep more than hashes.
    pub(super) remembers_outlines: bool,
    /// The faces of each roll.
    pub(super) faces: OnceLock<Vec<Faces>>,
    blank: Position,
    allowance: Allowance,
}

impl std::fmt::Debug for Plan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Plan").finish_non_exhaustive()
    }
}

impl Plan {
    /// `allowance` is in bytes. With none, everything is interpreted.
    pub(crate) fn new(rules: &Rules, allowance: isize) -> Self {
        let (mut blank, allowance) = (Position::empty(rules, 0), Allowance::new(allowance));
        blank.turn.played = 1;
        let first = Planner::new(rules, &blank, &allowance, 0);
        let planners = std::iter::successors(Some(first), |planner| Some(planner.opponent()));
        let planners: Vec<_> = planners.take(rules.players()).collect();
        Self {
            sides: planners.iter().map(Planner::side).collect(),
            endings: Endings::new(&planners),
            has_whenever: rules
                .sides
                .iter()
                .any(|side| side.triggers_on(Event::Whenever).next().is_some()),
            remembers_outlines: rules.sides.iter().flat_map(|side| &side.bans).any(|ban| {
                Part::Expr(&ban.condition)
                    .any(&mut |part| matches!(part, Part::Expr(Expr::Occurrences)))
            }),
            has_out: rules.sides.iter().any(|side| !side.out.is_empty()),
            faces: OnceLock::new(),
            blank,
            allowance,
        }
    }
}

impl Rules {
    fn planner(&self, player: usize) -> Planner<'_> {
        Planner::new(self, &self.plan.blank, &self.plan.allowance, player)
    }

    /// For the view's player and value.
    #[inline(always)]
    pub(super) fn generators(&self, view: &View) -> &MoveGenerators {
        let (player, number) = (view.player, view.facts.value);
        let side = &self.plan.sides[player];
        let is_later = side.asks_played & (view.position.turn.played > 0);
        let generators = &side.generators[usize::from(number)][usize::from(is_later)];
        generators.get().map_or_else(
            || self.plan_generators(player, number, is_later),
            Box::as_ref,
        )
    }

    #[cold]
    fn plan_generators(&self, player: usize, number: u8, is_later: bool) -> &MoveGenerators {
        let (side, mut planner) = (
            &self.plan.sides[player],
            self.planner(player).with_value(number),
        );
        planner.has_moved = side.asks_played.then_some(is_later);
        let generators = &side.generators[usize::from(number)][usize::from(is_later)];
        generators.get_or_init(|| Box::new(planner.generators()))
    }

    /// Whether a [`FullPlayProof`] can prove that a player meets every obligation.
    #[inline]
    pub(super) fn has_lasting_moves(&self, player: usize) -> bool {
        self.monotonicity(player).is_some()
    }

    #[inline]
    fn monotonicity(&self, player: usize) -> Option<&Monotonicity> {
        let monotonicity = &self.plan.sides[player].monotonicity;
        monotonicity
            .get_or_init(|| Monotonicity::of(&self.planner(player)))
            .as_ref()
    }
}
