//! The plan of one player's statements.

use std::sync::{Arc, OnceLock};

use super::checks::Check;
use super::effects::CompiledEffect;
use super::foresight::Exposures;
use super::generators::MoveGenerators;
use super::monotonicity::Monotonicity;
use super::planner::Planner;
use super::reads::Reads;
use super::sowing_tables::SowingTable;
use super::threats::Threats;
use crate::engine::values::HeldValues;
use crate::program::{
    Effect, Event, Expr, MAX_NUMBER, Operator, Part, Place, Places, Quantity, Side, Test, Trigger,
};
use crate::setup::Value;

/// The most rolls whose values are remembered.
const MAX_REMEMBERED: usize = 4096;

pub struct SidePlan {
    /// By the number that is spent: for the first move of a throw, and if `asks_played` for the others.
    pub(super) generators: Vec<[OnceLock<Box<MoveGenerators>>; 2]>,
    /// Whether an action's conditions ask how many moves have been made.
    pub(super) asks_played: bool,
    pub(super) monotonicity: OnceLock<Option<Monotonicity>>,
    pub(super) threats: OnceLock<Arc<Threats>>,
    pub(super) exposures: OnceLock<Exposures>,
    pub(super) may_repeat_moves: bool,
    /// By [`slot`].
    triggers: [Vec<Arc<CompiledTrigger>>; SLOTS],
    /// By action name, those that follow a choice or a pick, and those that follow another move.
    triggers_by_action: Vec<[Vec<Arc<CompiledTrigger>>; 2]>,
    /// Nothing happens as a turn begins, and no `throw` says what it is worth.
    pub has_plain_turns: bool,
    pub is_out: Check,
    pub skips_hole: Check,
    pub(super) first_values: OnceLock<Option<Vec<(Value, u8)>>>,
    /// By source, with the track and against it. Empty if every seed is dropped by itself.
    pub(super) sowing_tables: Vec<[OnceLock<SowingTable>; 2]>,
    /// By place, the next hole of a sowing with the track, and of one against it.
    pub next_holes: Vec<[Option<Place>; 2]>,
    /// By roll, the values that it gives a player who holds no values. Empty if they depend on
    /// more than the faces.
    pub gifts: Vec<OnceLock<HeldValues>>,
}

pub struct CompiledTrigger {
    /// An index into the side's triggers.
    pub trigger: usize,
    pub clause: u8,
    event: Event,
    /// False only if running the trigger would do nothing.
    pub is_due: Check,
    /// By effect. None for one that is interpreted.
    pub effects: Vec<Option<CompiledEffect>>,
}

const SLOTS: usize = 9;

/// The triggers of a move and of its action share one, since they run in one order.
#[inline]
fn slot(event: Event) -> usize {
    match event {
        Event::Move | Event::Action(_) => 0,
        Event::Start => 1,
        Event::Throw => 2,
        Event::Lifting => 3,
        Event::Seed => 4,
        Event::Sowing => 5,
        Event::Stuck => 6,
        Event::Play => 7,
        Event::Whenever => 8,
    }
}

impl SidePlan {
    /// The triggers of an action, and if it `moves` anything those of every move.
    #[inline]
    pub fn triggers_after(&self, action: u8, moves: bool) -> &[Arc<CompiledTrigger>] {
        &self.triggers_by_action[usize::from(action)][usize::from(moves)]
    }

    /// The triggers for an event other than a move.
    #[inline]
    pub fn triggers(&self, event: Event) -> &[Arc<CompiledTrigger>] {
        &self.triggers[slot(event)]
    }
}

impl Planner<'_> {
    pub fn side(&self) -> SidePlan {
        let side = &self.rules.sides[self.player];
        let any = |tests: &[Test]| {
            Check::any(tests.iter().map(|test| self.check((&test.condition, true))))
        };
        let mut triggers: [Vec<Arc<CompiledTrigger>>; SLOTS] = Default::default();
        for (index, trigger) in side.triggers.iter().enumerate() {
            triggers[slot(trigger.event)].push(Arc::new(CompiledTrigger {
                trigger: index,
                clause: trigger.origin.clause as u8,
                event: trigger.event,
                effects: trigger
                    .effects
                    .iter()
                    .map(|effect| self.compiled_effect(effect))
                    .collect(),
                is_due: Check::all([
                    self.check((&trigger.condition, true)),
                    self.has_work(trigger),
                ]),
            }));
        }
        let triggers_by_action = (0..self.rules.action_names.len()).map(|name| {
            [false, true].map(|moves| {
                let follows = |compiled: &CompiledTrigger| match compiled.event {
                    Event::Action(action) => usize::from(action) == name,
                    _ => moves,
                };
                let all = triggers[slot(Event::Move)].iter();
                all.filter(|compiled| follows(compiled)).cloned().collect()
            })
        });
        let triggers_by_action = triggers_by_action.collect();
        let mut is_played = |part: Part| matches!(part, Part::Expr(Expr::Known(Quantity::Played)));
        let next_holes =
            |hole| [1, -1].map(|way| side.track.at(side.track.step_of(hole, 0)? + way));
        let rolls = self.rules.roll_count();
        let remembers_rolls = rolls <= MAX_REMEMBERED && self.gives_by_faces() && self.affords(0);
        let mut sowing_tables = Vec::new();
        if self.sows_without_triggers() {
            sowing_tables.resize_with(self.rules.board.places().count(), Default::default);
        }
        SidePlan {
            sowing_tables,
            first_values: OnceLock::new(),
            has_plain_turns: side.conversions.is_empty() && self.throws_without_triggers(),
            generators: (0..=MAX_NUMBER).map(|_| Default::default()).collect(),
            asks_played: side
                .actions
                .iter()
                .map(|action| &action.guard)
                .chain(side.bans.iter().map(|ban| &ban.condition))
                .any(|condition| Part::Expr(condition).any(&mut is_played)),
            triggers_by_action,
            monotonicity: OnceLock::new(),
            threats: OnceLock::new(),
            exposures: OnceLock::new(),
            may_repeat_moves: side.may_repeat_moves(),
            triggers,
            is_out: any(&side.out),
            skips_hole: any(&side.skips),
            next_holes: self.rules.board.places().map(next_holes).collect(),
            gifts: vec![OnceLock::new(); if remembers_rolls { rolls } else { 0 }],
        }
    }

    /// A trigger that only acts on some pieces or places has nothing to do unless there are some.
    fn has_work(&self, trigger: &Trigger) -> Check {
        let has_work = |effect: &Effect| {
            let amount = match effect {
                _ if !self.affords(0) => return None,
                Effect::Send { pieces, .. }
                | Effect::Turn { pieces, .. }
                | Effect::Claim { pieces, .. } => Expr::Count(Box::new(pieces.clone())),
                Effect::Each {
                    places, condition, ..
                } => {
                    let fitting = Places::Where(Box::new((places.clone(), condition.clone())));
                    Expr::Size(Box::new(fitting))
                }
                _ => return None,
            };
            let has_some = Expr::binary(Operator::Greater, amount, Expr::Constant(0));
            Some(self.check((&has_some, true)))
        };
        let checks: Option<Vec<_>> = trigger.effects.iter().map(has_work).collect();
        checks.map_or(Check::constant(true), Check::any)
    }

    /// Whether no trigger can run on a throw.
    pub fn throws_without_triggers(&self) -> bool {
        let has = |side: &Side, event| side.triggers_on(event).next().is_some();
        let sides = &self.rules.sides;
        !has(&sides[self.player], Event::Throw)
            && !sides.iter().any(|side| has(side, Event::Whenever))
            && self.affords(0)
    }

    /// Whether the values of a throw depend on its faces alone.
    pub fn gives_by_faces(&self) -> bool {
        self.rules.sides[self.player]
            .conversions
            .iter()
            .all(|conversion| {
                let gifts = conversion.stages.iter().flatten().map(Part::Gift);
                let mut parts = gifts.chain(conversion.condition.iter().map(Part::Expr));
                parts.all(|part| self.unknown(part).is_within(Reads::FACES))
            })
    }
}
