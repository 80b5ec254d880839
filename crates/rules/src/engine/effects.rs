//! Triggers, and what they bring about.

use smallvec::SmallVec;

use super::evaluate::{Facts, View};
use super::plan::{CompiledEffect, CompiledTrigger};
use super::{Position, Rules};
use crate::program::{Effect, Event, Expr, Owner, Pieces, Place};
use crate::setup::Value;

/// An event, and what its triggers have done so far.
pub(super) struct EventContext {
    pub player: usize,
    pub facts: Facts,
    /// The hole that a sowing has reached.
    pub cursor: Place,
    pub has_lifted: bool,
    /// Whether another player's piece was sent anywhere, or seeds to a store.
    pub hit: bool,
    /// Whether the endings must be checked again. It may be true when nothing has changed.
    pub has_changed: bool,
    /// The clauses whose triggers ran.
    pub causes: SmallVec<[u8; 8]>,
}

/// Some of one player's pieces of one kind on one place.
pub(super) struct Group {
    owner: usize,
    kind: u8,
    pub place: Place,
    pub count: u8,
}

impl EventContext {
    pub fn new(player: usize, facts: Facts) -> Self {
        Self {
            player,
            facts,
            cursor: facts.source,
            has_lifted: false,
            hit: false,
            has_changed: false,
            causes: SmallVec::new(),
        }
    }
}

impl Rules {
    /// Runs each of a player's triggers for an event that has no move. Returns whether any was due.
    #[inline(always)]
    pub(super) fn fire(&self, event: Event, position: &mut Position, player: usize) -> bool {
        let mut has_run = false;
        for compiled in self.plan.sides[player].triggers(event) {
            let view = || View::new(self, position, player);
            if compiled.is_due.holds_in(position, view) {
                self.run_without_move(compiled, position, player);
                has_run = true;
            }
        }
        has_run
    }

    #[inline(never)]
    fn run_without_move(&self, compiled: &CompiledTrigger, position: &mut Position, player: usize) {
        let mut context = EventContext::new(player, Facts::default());
        self.run_effects(compiled, position, &mut context);
    }

    #[inline(always)]
    pub(super) fn fire_on(
        &self,
        event: Event,
        position: &mut Position,
        context: &mut EventContext,
    ) -> bool {
        let mut has_run = false;
        for compiled in self.plan.sides[context.player].triggers(event) {
            has_run |= self.run(compiled, position, context);
        }
        has_run
    }

    /// Runs every `whenever` once, in order, so that none can loop. Returns whether any was due.
    #[inline(always)]
    pub(super) fn run_whenever_triggers(&self, position: &mut Position) -> bool {
        self.plan.has_whenever && self.fire_whenever(position)
    }

    #[inline(never)]
    fn fire_whenever(&self, position: &mut Position) -> bool {
        let fire = |has_run, player| has_run | self.fire(Event::Whenever, position, player);
        (0..self.players()).fold(false, fire)
    }

    /// Runs a trigger if it is due, and returns whether it was.
    #[inline(always)]
    pub(super) fn run(
        &self,
        compiled: &CompiledTrigger,
        position: &mut Position,
        context: &mut EventContext,
    ) -> bool {
        let is_due = compiled
            .is_due
            .holds_in(position, || View::of(self, position, context));
        if is_due {
            self.run_effects(compiled, position, context);
        }
        is_due
    }

    fn run_effects(
        &self,
        compiled: &CompiledTrigger,
        position: &mut Position,
        context: &mut EventContext,
    ) {
        let (player, mut has_acted) = (context.player, false);
        let effect = |nth: usize| &self.sides[player].triggers[compiled.trigger].effects[nth];
        context.has_changed = true;
        for (nth, compiled_effect) in compiled.effects.iter().enumerate() {
            has_acted |= match compiled_effect {
                Some(CompiledEffect::Whole(apply)) => apply(self, position, context),
                Some(CompiledEffect::Each(condition)) => {
                    let fits = |view: &View| condition.holds(view);
                    self.apply_at_each(effect(nth), &fits, position, player, context)
                }
                None => self.apply_effect(effect(nth), position, player, context),
            };
        }
        if has_acted && !context.causes.contains(&compiled.clause) {
            context.causes.push(compiled.clause);
        }
    }

    /// Brings about an `at each`, whose condition `fits` stands for.
    #[inline(never)]
    fn apply_at_each(
        &self,
        each: &Effect,
        fits: &dyn Fn(&View) -> bool,
        position: &mut Position,
        player: usize,
        context: &mut EventContext,
    ) -> bool {
        let Effect::Each { places, effect, .. } = each else {
            unreachable!("only `at each` has a condition for each place");
        };
        let mut view = View::new(self, position, player);
        view.facts = context.facts;
        let places: SmallVec<[Place; 24]> = view.places(places).iter().copied().collect();
        let (before, mut has_acted) = (context.facts, false);
        for here in places {
            (context.facts.outer, context.facts.here) = (before.here, here);
            if fits(&View {
                player,
                ..View::of(self, position, context)
            }) {
                has_acted |= self.apply_effect(effect, position, player, context);
            }
        }
        (context.facts.outer, context.facts.here) = (before.outer, before.here);
        has_acted
    }

    /// Interprets an effect as `player` would bring it about. Returns true if it changed the board or
    /// the turn. A change to a counter or an unseen flag alone returns false.
    fn apply_effect(
        &self,
        effect: &Effect,
        position: &mut Position,
        player: usize,
        context: &mut EventContext,
    ) -> bool {
        let view = View {
            player,
            ..View::of(self, position, context)
        };
        match effect {
            Effect::Opponent(inner) => {
                return self.apply_effect(inner, position, self.next_player(player), context);
            }
            Effect::Each { condition, .. } => {
                let fits = |view: &View| view.holds(condition);
                return self.apply_at_each(effect, &fits, position, player, context);
            }
            Effect::Send { pieces, most, to } => {
                let Some(to) = view.spot(to) else {
                    return false;
                };
                let groups = view.groups(pieces, most.as_ref());
                for group in &groups {
                    if pieces.owner == Owner::Nobody {
                        position.move_seeds(player, group.place, to, group.count);
                        context.hit |= to == Place::STORE;
                    } else {
                        position.remove(group.owner, group.kind, group.place, group.count);
                        position.add(group.owner, group.kind, to, group.count);
                        context.hit |= group.owner != context.player;
                    }
                }
                return !groups.is_empty();
            }
            Effect::Turn { pieces, most, into } => {
                let groups = view.groups(pieces, most.as_ref());
                for group in &groups {
                    position.remove(group.owner, group.kind, group.place, group.count);
                    position.add(group.owner, *into, group.place, group.count);
                }
                return groups.iter().any(|group| group.kind != *into);
            }
            Effect::Claim { pieces, most, to } => {
                let destination = to.as_ref().and_then(|to| view.spot(to));
                if to.is_some() && destination.is_none() {
                    return false;
                }
                let groups = view.groups(pieces, most.as_ref());
                for group in &groups {
                    position.remove(group.owner, group.kind, group.place, group.count);
                    position.add(
                        player,
                        group.kind,
                        destination.unwrap_or(group.place),
                        group.count,
                    );
                    context.hit |= group.owner != context.player;
                }
                return !groups.is_empty();
            }
            Effect::Flag {
                places,
                flag,
                is_set,
            } => {
                let (flag, mut has_changed) = (usize::from(*flag), false);
                let places: SmallVec<[Place; 24]> = view.places(places).iter().copied().collect();
                for site in places.into_iter().filter(|place| place.is_site()) {
                    has_changed |= position.has_flag(player, flag, site) != *is_set;
                    position.set_flag(player, flag, site, *is_set);
                }
                return has_changed && self.flags[flag].sign.is_some();
            }
            Effect::Lift(hole) => view
                .spot(hole)
                .into_iter()
                .for_each(|hole| context.lift(position, hole)),
            Effect::SowOn(hole) => {
                context.cursor = view
                    .spot(hole)
                    .filter(|hole| hole.is_site())
                    .unwrap_or(context.cursor);
            }
            Effect::Reverse => context.facts.is_backward ^= true,
            Effect::Phase(phase) => position.phases[player] = *phase,
            Effect::Set(counter, number)
            | Effect::Add(counter, number)
            | Effect::Take(counter, number) => {
                let (counter, number) = (usize::from(*counter), view.number(number));
                let old = i32::from(position.counter(player, counter));
                let new = match effect {
                    Effect::Add(..) => old.saturating_add(number),
                    Effect::Take(..) => old.saturating_sub(number),
                    _ => number,
                };
                position.set_counter(player, counter, new);
                return false;
            }
            Effect::Give(gifts) => {
                let mut values = *position.values();
                values.add(view.gifts(gifts));
                position.turn.values = values;
            }
            Effect::MoveAgain => position.turn.values.add([Value::Fixed(0)]),
            Effect::ThrowAgain => position.turn.again = position.turn.again.saturating_add(1),
            Effect::Bank => position.turn.banked = !position.values().is_full(),
            Effect::PassValues => position.mover = self.next_player(position.to_move()) as u8,
            Effect::PassTurn => {
                position.mover = self.next_player(position.turn.thrower.into()) as u8;
                position.turn.thrower = position.mover;
                position.turn.again = 0;
            }
            Effect::DropValues => position.turn.values.clear(),
            Effect::MissTurn => position.skips[player] = position.skips[player].saturating_add(1),
            Effect::Restart => {
                position.restart(&self.start);
                position.turn.values.clear();
            }
        }
        true
    }
}

impl View<'_> {
    /// The pieces or seeds that an effect is to move: all, or the first `most`.
    pub fn groups(&self, pieces: &Pieces, most: Option<&Expr>) -> SmallVec<[Group; 2]> {
        let mut groups = SmallVec::<[Group; 2]>::new();
        let mut left = most.map_or(usize::MAX, |most| self.number(most).max(0) as usize);
        for &place in self.places(&pieces.places).iter() {
            // A track that crosses itself lists a place twice.
            if groups.iter().any(|group| group.place == place) {
                continue;
            }
            let mut take = |owner, kind, there: u8| {
                let count = left.min(there.into()) as u8;
                left -= usize::from(count);
                groups.extend((count > 0).then_some(Group {
                    owner,
                    kind,
                    place,
                    count,
                }));
            };
            if pieces.owner == Owner::Nobody {
                take(self.player, 0, self.position.seeds(self.player, place));
            }
            for owner in self.owners(pieces, place) {
                for kind in self.rules.kinds_meant(pieces.kind) {
                    take(owner, kind, self.position.count_of(owner, kind, place));
                }
            }
        }
        groups
    }
}
