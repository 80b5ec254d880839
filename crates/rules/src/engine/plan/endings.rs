//! Plans the test of whether any ending holds for anyone, split by when each can change.

use std::collections::HashMap;

use super::checks::Check;
use super::conditions::conjuncts;
use super::planner::Planner;
use super::reads::Reads;
use crate::engine::position::Layout;
use crate::engine::{Rules, Shift};
use crate::program::{Ending, Expr, Part, Places, Quantity};

#[derive(Default)]
pub struct Endings {
    /// Those that ask only about pieces, seeds, counters and phases.
    pub steady: Check,
    /// Those that hold only between plays, and only if the player on turn has no move.
    pub stoppages: Check,
    /// The others, which are checked at every step.
    pub other: Option<Check>,
    /// By player, one for each of the side's endings.
    pub each: Vec<Vec<Check>>,
    /// By place. The steady endings cannot tell apart two places of one zone.
    zones: Vec<usize>,
}

impl Endings {
    pub fn new(planners: &[Planner]) -> Self {
        let rules = planners[0].rules;
        let checks = |planner: &Planner| {
            let endings = rules.sides[planner.player].endings.iter();
            endings
                .map(|ending| planner.check((&ending.condition, true)))
                .collect()
        };
        let each: Vec<Vec<_>> = planners.iter().map(checks).collect();
        let any = |class: EndingClass| {
            let (mut checks, mut has_stalemate) = (Vec::<Check>::new(), false);
            for (side, own) in rules.sides.iter().zip(&each) {
                for (Ending { condition, .. }, check) in side.endings.iter().zip(own) {
                    if EndingClass::of(rules, condition) != class {
                        continue;
                    }
                    // What is the same for every player is checked once.
                    let is_stalemate = matches!(condition, Expr::Known(Quantity::Stalemate));
                    if !(is_stalemate && has_stalemate
                        || checks.iter().any(|other| other.repeats(check)))
                    {
                        checks.push(check.clone());
                    }
                    has_stalemate |= is_stalemate;
                }
            }
            Check::any(checks)
        };
        let zones = if planners[0].affords(0) {
            zones(rules)
        } else {
            None
        };
        Self {
            steady: any(EndingClass::Steady),
            stoppages: any(EndingClass::Stoppage),
            other: Some(any(EndingClass::Other)).filter(|other| other.verdict() != Some(false)),
            each,
            zones: zones.unwrap_or_else(|| (0..rules.board.places().count()).collect()),
        }
    }

    /// Whether a piece's move could by itself make a steady ending hold.
    #[inline]
    pub fn may_notice(&self, shift: &Shift, layout: Layout) -> bool {
        let kind_after = layout.kind_on(shift.to, shift.kinds.1);
        (self.zones[shift.from.index()] != self.zones[shift.to.index()])
            | (shift.kinds.0 != kind_after)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum EndingClass {
    Steady,
    Stoppage,
    Other,
}

impl EndingClass {
    fn of(rules: &Rules, condition: &Expr) -> Self {
        let terms = conjuncts((condition, true));
        let needs = |wanted| {
            terms
                .iter()
                .any(|term| matches!(term, (Expr::Known(quantity), true) if *quantity == wanted))
        };
        // A player who is out counts as blocked, whatever they could move.
        let all_stay_in = rules.sides.iter().all(|side| side.out.is_empty());
        if !Reads::of(Part::Expr(condition)).meets(Reads::INTERVAL) {
            Self::Steady
        } else if all_stay_in
            && (needs(Quantity::Stalemate) || needs(Quantity::OnTurn) && needs(Quantity::Blocked))
        {
            Self::Stoppage
        } else {
            Self::Other
        }
    }
}

fn conditions(rules: &Rules, player: usize, class: EndingClass) -> impl Iterator<Item = &Expr> {
    let all = rules.sides[player]
        .endings
        .iter()
        .map(|ending| &ending.condition);
    all.filter(move |condition| EndingClass::of(rules, condition) == class)
}

/// Numbers the places so that two share a number if every count of the steady endings has both or
/// neither. None unless those endings see the pieces only by counting them on listed places.
fn zones(rules: &Rules) -> Option<Vec<usize>> {
    let mut zones = vec![0; rules.board.places().count()];
    let mut needs_more_than_zones = |part: Part| match part {
        Part::Expr(Expr::Count(_) | Expr::Counter(_) | Expr::Phase(_)) => false,
        Part::Pieces(pieces) => {
            let Places::Listed(listed) = &pieces.places else {
                return true;
            };
            let (mut times_listed, mut finer) = (vec![0; zones.len()], HashMap::new());
            for place in listed {
                times_listed[place.index()] += 1;
            }
            for (zone, times) in zones.iter_mut().zip(times_listed) {
                let fresh = finer.len();
                *zone = *finer.entry((*zone, times)).or_insert(fresh);
            }
            false
        }
        _ => Reads::by_itself(part).meets(Reads::STATE),
    };
    let mut steady =
        (0..rules.players()).flat_map(|player| conditions(rules, player, EndingClass::Steady));
    let is_plain = !steady.any(|condition| Part::Expr(condition).any(&mut needs_more_than_zones));
    is_plain.then_some(zones)
}
