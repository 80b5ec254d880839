//! Single moves: which the actions allow, and the position after one.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::effects::EventContext;
use super::evaluate::{Facts, View};
use super::{Position, Rules};
use crate::program::{Action, ActionForm, Expr, Path, Place, Places};
use crate::setup::Value;

/// One value spent on one action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Move {
    /// None for a choice that concerns no place.
    pub shift: Option<Shift>,
    /// The number that was played; 0 in a game without lots.
    pub value: u8,
    /// The clause that offers it, as an index into the reconstruction's clauses.
    pub clause: u8,
    /// The value that it uses up.
    pub spends: Value,
    /// An index into the action names.
    pub action: u8,
    pub(super) player: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shift {
    pub manner: Manner,
    pub from: Place,
    /// The same as `from`, unless a piece is moved.
    pub to: Place,
    /// Whose piece it is, counting from 0.
    pub owner: u8,
    /// Its kind before the move and after it.
    pub kinds: (u8, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Manner {
    Piece,
    Sow {
        is_backward: bool,
    },
    /// The place is only pointed at.
    Pick,
}

/// A move, and what came of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Made {
    pub played: Move,
    /// Where the piece or the last seed came down.
    pub ends_on: Place,
    /// It took another player's piece, or seeds.
    pub hit: bool,
    /// A sowing was cut short because it would never end.
    pub is_endless: bool,
    /// The clauses that it set off, as indices into the reconstruction's clauses.
    pub causes: SmallVec<[u8; 8]>,
}

pub(super) type Visit<'v> = dyn FnMut(Move) -> ControlFlow<()> + 'v;
/// Takes a move that an action describes, before anything has judged it.
pub(super) type Consider<'v, 'a> = dyn FnMut(&View<'a>, Move) -> ControlFlow<()> + 'v;

impl Made {
    pub(super) fn new(played: Move, context: EventContext) -> Self {
        Self {
            played,
            ends_on: context.facts.target,
            hit: context.hit,
            is_endless: context.facts.is_endless,
            causes: context.causes,
        }
    }
}

impl Shift {
    /// A shift that moves no piece: a sowing or a pick.
    pub(super) fn in_place(manner: Manner, place: Place, owner: usize) -> Self {
        Self {
            manner,
            from: place,
            to: place,
            owner: owner as u8,
            kinds: (0, 0),
        }
    }
}

impl Move {
    /// Whether the player chose its value, and no die did.
    pub fn is_free(&self) -> bool {
        matches!(self.spends, Value::UpTo { .. })
    }

    /// Whether it moves another player's piece.
    pub fn is_for_another(&self) -> bool {
        self.shift.is_some_and(|shift| shift.owner != self.player)
    }

    fn facts(&self) -> Facts {
        let facts = Facts {
            spends: self.spends,
            value: self.value,
            ..Facts::default()
        };
        self.shift.map_or(facts, |shift| Facts {
            source: shift.from,
            target: shift.to,
            kinds: shift.kinds,
            is_backward: shift.manner == Manner::Sow { is_backward: true },
            ..facts
        })
    }
}

impl Rules {
    pub fn action_name(&self, played: &Move) -> &str {
        &self.action_names[usize::from(played.action)]
    }

    /// Whether nobody chooses among these moves: one of them is drawn by lot.
    pub fn are_drawn_by_lot(&self, moves: &[Move]) -> bool {
        !moves.is_empty()
            && moves
                .iter()
                .all(|played| self.by_lot.contains(&played.action))
    }

    /// Whether a move sows other seeds than those of its own hole.
    pub fn sows_handful(&self, played: &Move) -> bool {
        let side = &self.sides[usize::from(played.player)];
        side.handful(played.action, played.facts().is_backward)
            .is_some()
    }

    /// Each of the mover's actions, with each number that it could be bought with.
    pub(super) fn each_action<'a>(
        &'a self,
        position: &'a Position,
        mut visit: impl FnMut(View<'a>, &'a Action) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut view = View::new(self, position, position.to_move());
        for pair in position.values().spendable() {
            (view.facts.spends, view.facts.value) = pair;
            for action in &self.sides[view.player].actions {
                visit(view, action)?;
            }
        }
        ControlFlow::Continue(())
    }

    pub(super) fn kinds_meant(&self, kind: Option<u8>) -> std::ops::Range<u8> {
        kind.map_or(0..self.kinds.len() as u8, |kind| kind..kind + 1)
    }

    /// The position after a move, with the play not yet closed.
    pub(super) fn moved(&self, position: &Position, played: &Move) -> (Position, Made) {
        let mut next = position.clone();
        let made = Made::new(*played, self.make(&mut next, played));
        (next, made)
    }

    #[inline(always)]
    pub(super) fn make(&self, position: &mut Position, played: &Move) -> EventContext {
        position.turn.values.spend(played.spends, played.value);
        position.turn.played = position.turn.played.saturating_add(1);
        let mut context = EventContext::new(played.player.into(), played.facts());
        let moving = played
            .shift
            .as_ref()
            .filter(|shift| shift.manner != Manner::Pick);
        if let Some(shift) = moving {
            if shift.manner == Manner::Piece {
                position.shift(shift);
                context.has_changed = self.plan.endings.may_notice(shift, position.layout);
            } else {
                self.sow(played.action, position, &mut context);
                context.has_changed = true;
            }
            if self.remembers_last_move && !played.is_for_another() {
                position.turn.last = Some((shift.from, context.facts.target));
            }
        }
        let side = &self.plan.sides[context.player];
        for compiled in side.triggers_after(played.action, moving.is_some()) {
            self.run(compiled, position, &mut context);
        }
        context.has_changed |= self.run_whenever_triggers(position);
        context
    }
}

impl<'a> View<'a> {
    /// Whether the value in hand could buy the action of this name.
    pub fn can(&self, name: u8) -> bool {
        let stop = &mut |_| ControlFlow::Break(());
        let mut actions = self.rules.sides[self.player].actions.iter();
        actions.any(|action| action.name == name && self.each_move(action, stop).is_break())
    }

    /// Visits each of an action's moves that its guard and the bans allow.
    pub fn each_move(self, action: &'a Action, visit: &mut Visit) -> ControlFlow<()> {
        let bans = &self.rules.sides[self.player].bans;
        let is_barred = |&ban: &usize| self.holds(&bans[ban].condition);
        if action.early_bans.iter().any(is_barred) || !self.holds(&action.early_guard) {
            return ControlFlow::Continue(());
        }
        self.each_described(action, &mut |view, played| {
            if view.holds(&action.late_guard) && view.ban_on(&action.late_bans, &played).is_none() {
                visit(played)
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    /// The first of some of the side's bans that forbids a move.
    pub fn ban_on(&self, bans: &[usize], played: &Move) -> Option<usize> {
        let forbids = |condition: &Expr, on_result: bool| {
            if on_result {
                !self.position.turn.is_supposed && self.after(played, |view| view.holds(condition))
            } else {
                self.holds(condition)
            }
        };
        let all = &self.rules.sides[self.player].bans;
        bans.iter()
            .copied()
            .find(|&ban| forbids(&all[ban].condition, all[ban].on_result))
    }

    /// The view of a move that spends the value in hand.
    #[inline]
    pub fn making(mut self, played: &Move) -> Self {
        if let Some(shift) = played.shift {
            let facts = &mut self.facts;
            (facts.source, facts.target, facts.kinds) = (shift.from, shift.to, shift.kinds);
        }
        self
    }

    /// Judges the position that a move would leave.
    pub fn after(&self, played: &Move, judge: impl FnOnce(&View) -> bool) -> bool {
        let position = &mut self.position.clone();
        let made = self.rules.make(position, played).facts;
        let facts = Facts {
            target: made.target,
            is_endless: made.is_endless,
            ..self.facts
        };
        judge(&View {
            position,
            facts,
            ..*self
        })
    }

    /// The move that spends the value in hand on an action, with no place yet.
    pub fn choice(&self, action: &Action) -> Move {
        Move {
            shift: None,
            value: self.facts.value,
            clause: action.origin.clause as u8,
            spends: self.facts.spends,
            action: action.name,
            player: self.player as u8,
        }
    }

    /// Visits each move that an action describes, whatever its guard and the bans say.
    pub fn each_described(
        mut self,
        action: &'a Action,
        consider: &mut Consider<'_, 'a>,
    ) -> ControlFlow<()> {
        let choice = self.choice(action);
        let (places, manner, handful) = match &action.form {
            ActionForm::Choice => return consider(&self, choice),
            ActionForm::Shift(path) => {
                let sources = self.places(&path.pieces.places);
                let mut occupied = sources
                    .iter()
                    .filter(|from| !self.position.is_empty(**from));
                return occupied
                    .try_for_each(|from| self.each_shift_from(*from, path, choice, consider));
            }
            &ActionForm::Sow {
                ref holes,
                is_backward,
                ref handful,
            } => (holes, Manner::Sow { is_backward }, handful.as_ref()),
            ActionForm::Pick(places) => (places, Manner::Pick, None),
        };
        for &from in self.places(places).iter().filter(|place| place.is_site()) {
            let played = Move {
                shift: Some(Shift::in_place(manner, from, self.player)),
                ..choice
            };
            self.facts = played.facts();
            let is_possible = match handful {
                Some(handful) => !self
                    .groups(&handful.seeds, handful.most.as_ref())
                    .is_empty(),
                None => manner == Manner::Pick || self.position.seeds(self.player, from) > 0,
            };
            if is_possible {
                consider(&self, played)?;
            }
        }
        ControlFlow::Continue(())
    }

    #[inline]
    pub fn each_shift_from(
        mut self,
        from: Place,
        path: &'a Path,
        choice: Move,
        consider: &mut Consider<'_, 'a>,
    ) -> ControlFlow<()> {
        self.facts.source = from;
        for owner in self.owners(&path.pieces, from) {
            if self.position.count(owner, from) == 0 {
                continue;
            }
            for kind in self.rules.kinds_meant(path.pieces.kind) {
                if self.position.count_of(owner, kind, from) == 0 {
                    continue;
                }
                self.facts.kinds.0 = kind;
                self.facts.kinds.1 = self.becomes(path).unwrap_or(kind);
                for &to in self.places(&path.targets).iter() {
                    self.facts.target = to;
                    let shift = Shift {
                        manner: Manner::Piece,
                        from,
                        to,
                        owner: owner as u8,
                        kinds: self.facts.kinds,
                    };
                    consider(
                        &self,
                        Move {
                            shift: Some(shift),
                            ..choice
                        },
                    )?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The kind that the action names, or else that of the leg of the track that it leads to.
    fn becomes(&self, path: &Path) -> Option<u8> {
        let track = self.track();
        match &path.targets {
            Places::One(spot) if path.becomes.is_none() && !track.kinds.is_empty() => {
                Some(track.kinds[track.index(self.step(spot)?)?])
            }
            _ => path.becomes,
        }
    }
}
