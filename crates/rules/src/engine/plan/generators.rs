//! The move generators for one player and one number, and the moves that they give.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::bitboard_moves::BitboardMoveGenerator;
use super::checks::Check;
use super::conditions::Term;
use super::exposure::{Doubt, Exposure};
use super::listings::unfiltered;
use super::move_group::MoveGroup;
use super::patterns::{Batch, Pattern};
use super::planner::Planner;
use super::reads::Reads;
use super::repeats::may_overlap;
use super::survey::Survey;
use super::walks::WalkGenerator;
use crate::engine::bitboard::BoardSet;
use crate::engine::evaluate::{Facts, View};
use crate::engine::{Move, Position, Rules};
use crate::program::{Action, ActionForm, Part, Places};
use crate::setup::Value;

/// A player's actions, as planned for one number.
pub struct MoveGenerators {
    /// The first ones, for as long as they need no survey. Most games have no others.
    plain: Vec<BitboardMoveGenerator>,
    others: Vec<MoveGenerator>,
    /// The mover's royal pieces, which a move may not expose.
    guarded: Vec<Arc<Exposure>>,
    /// Whether one move could come up twice.
    may_repeat: bool,
    /// Whether, with no other value in hand, its moves are just the legal ones.
    pub are_all_legal: bool,
}

/// Gives the moves of one action, or on a large board a part of them.
struct MoveGenerator {
    /// An index into the side's actions.
    action: usize,
    name: u8,
    method: Method,
}

#[repr(u8)]
enum Method {
    Together(Box<BitboardMoveGenerator>),
    Walked(WalkGenerator),
    /// Each move is found by the interpreter and judged by these checks. See [`Planner::terms`].
    Singly {
        early: Check,
        late: Check,
        leaving: Check,
    },
    Interpreted,
}

impl MoveGenerators {
    /// Visits the moves of the action of one name, or of all.
    #[inline(always)]
    pub fn each_group<'a>(
        &'a self,
        view: &View,
        name: Option<u8>,
        mut visit: impl FnMut(MoveGroup<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for generator in &self.plain {
            if name.is_none_or(|name| name == generator.pattern.model.action) {
                generator.each_batch(
                    view,
                    #[inline(always)]
                    |batch| visit(MoveGroup::Many(batch)),
                )?;
            }
        }
        if self.others.is_empty() {
            return ControlFlow::Continue(());
        }
        self.each_other_group(view, name, &mut visit)
    }

    #[inline(never)]
    fn each_other_group<'a>(
        &'a self,
        view: &View,
        name: Option<u8>,
        visit: &mut dyn FnMut(MoveGroup<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (mut survey, mut room) = (Survey::of(view.position), BoardSet::EMPTY);
        for exposure in &self.guarded {
            exposure.add_doubt(view.position, &mut survey);
        }
        if survey.has_stacks {
            survey.doubt = Doubt::ALL;
        }
        for generator in &self.others {
            if name.is_some_and(|name| name != generator.name) {
                continue;
            }
            let mut visit_allowed = |batch: Batch<'a>| {
                let batch = match &batch.pattern.foresight {
                    Some(_) if batch.sources.is_empty() => return ControlFlow::Continue(()),
                    Some(foresight) => foresight.allowed(view, &survey, batch),
                    None => batch,
                };
                visit(MoveGroup::Many(batch))
            };
            match &generator.method {
                Method::Together(generator) => generator.each_batch(view, visit_allowed),
                Method::Walked(generator) => {
                    generator.each_batch(view, &survey.occupied, &mut room, &mut visit_allowed)
                }
                _ => generator.each_move(view, &mut |played| visit(MoveGroup::One(played))),
            }?;
        }
        ControlFlow::Continue(())
    }
}

impl MoveGenerator {
    /// None if its moves are not known in advance.
    fn patterns(&self) -> Option<Vec<(usize, &Pattern)>> {
        match &self.method {
            Method::Together(generator) => Some(vec![(self.action, &generator.pattern)]),
            Method::Walked(walks) => Some(walks.patterns().map(|one| (self.action, one)).collect()),
            Method::Singly { .. } | Method::Interpreted => None,
        }
    }

    #[inline(never)]
    fn each_move(
        &self,
        view: &View,
        visit: &mut dyn FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let action = &view.rules.sides[view.player].actions[self.action];
        let Method::Singly {
            early,
            late,
            leaving,
        } = &self.method
        else {
            return view.each_move(action, visit);
        };
        if !early.holds(view) {
            return ControlFlow::Continue(());
        }
        view.each_described(action, &mut |view, played| {
            let may_leave = || {
                leaving
                    .verdict()
                    .unwrap_or_else(|| view.after(&played, |view| leaving.holds(view)))
            };
            if late.holds(view) && may_leave() {
                visit(played)
            } else {
                ControlFlow::Continue(())
            }
        })
    }
}

impl Rules {
    /// Visits the moves that the mover's values can buy now, whether or not they would leave a
    /// legal turn.
    #[inline(always)]
    pub(in crate::engine) fn each_group<'a>(
        &'a self,
        position: &Position,
        mut visit: impl FnMut(MoveGroup<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (player, values) = (position.to_move(), position.values());
        if !values.are_plain() {
            return self.each_group_of_any_values(position, &mut visit);
        }
        let spendable = values
            .distinct_numbers()
            .map(|number| (Value::Fixed(number), number));
        self.each_group_for(position, player, spendable, visit)
    }

    #[inline(never)]
    fn each_group_of_any_values<'a>(
        &'a self,
        position: &Position,
        visit: &mut dyn FnMut(MoveGroup<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.each_group_for(
            position,
            position.to_move(),
            position.values().spendable(),
            visit,
        )
    }

    #[inline(always)]
    #[allow(
        clippy::redundant_closure,
        reason = "the closure is sure to be inlined"
    )]
    fn each_group_for<'a>(
        &'a self,
        position: &Position,
        player: usize,
        spendable: impl Iterator<Item = (Value, u8)>,
        mut visit: impl FnMut(MoveGroup<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut view = View::new(self, position, player);
        for (spends, value) in spendable {
            (view.facts.spends, view.facts.value) = (spends, value);
            self.generators(&view).each_group(
                &view,
                None,
                #[inline(always)]
                |group| visit(group),
            )?;
        }
        ControlFlow::Continue(())
    }

    pub(in crate::engine) fn can_move(&self, position: &Position) -> bool {
        self.each_group(position, MoveGroup::stop_if_any).is_break()
    }

    pub(super) fn can_spend(
        &self,
        position: &Position,
        player: usize,
        spendable: &[(Value, u8)],
    ) -> bool {
        self.each_group_for(
            position,
            player,
            spendable.iter().copied(),
            MoveGroup::stop_if_any,
        )
        .is_break()
    }

    /// Whether [`Self::each_group`] could give one move twice.
    #[inline(always)]
    pub(in crate::engine) fn may_repeat_moves(&self, position: &Position) -> bool {
        self.plan.sides[position.to_move()].may_repeat_moves && self.generators_may_repeat(position)
    }

    #[inline(never)]
    fn generators_may_repeat(&self, position: &Position) -> bool {
        let mut view = View::new(self, position, position.to_move());
        position.values().spendable().any(|(_, number)| {
            view.facts.value = number;
            self.generators(&view).may_repeat
        })
    }

    /// Whether the value that is being spent could buy `player` the action of this name.
    pub(super) fn can_buy(&self, asker: &View, player: usize, name: u8) -> bool {
        let Facts { spends, value, .. } = asker.facts;
        let mut view = View::new(self, asker.position, player);
        (view.facts.spends, view.facts.value) = (spends, value);
        let generators = self.generators(&view);
        let found = generators.each_group(&view, Some(name), MoveGroup::stop_if_any);
        found.is_break()
    }
}

impl<'a> Planner<'a> {
    pub fn generators(&self) -> MoveGenerators {
        let (side, mut all) = (&self.rules.sides[self.player], Vec::new());
        for (index, action) in side.actions.iter().enumerate() {
            all.extend(
                self.methods(action)
                    .into_iter()
                    .map(|method| MoveGenerator {
                        action: index,
                        name: action.name,
                        method,
                    }),
            );
        }
        let patterns: Option<Vec<_>> = all.iter().map(MoveGenerator::patterns).collect();
        let may_repeat = patterns.is_none_or(|patterns| may_overlap(&patterns.concat()));
        let (mut plain, mut others) = (Vec::new(), Vec::new());
        for generator in all {
            match generator.method {
                Method::Together(only) if others.is_empty() && only.pattern.foresight.is_none() => {
                    plain.push(*only);
                }
                _ => others.push(generator),
            }
        }
        MoveGenerators {
            plain,
            others,
            guarded: self.guarded(),
            may_repeat,
            are_all_legal: !(may_repeat && side.may_repeat_moves() || side.has_goals()),
        }
    }

    /// An action's conditions in three groups: those that are the same for all its moves, those
    /// that are judged for each move, and those that are judged on the position after it.
    pub fn terms(&self, action: &'a Action) -> [Vec<Term<'a>>; 3] {
        let bans = |indices: &'a [usize], on_result| {
            let bans = indices
                .iter()
                .map(|&ban| &self.rules.sides[self.player].bans[ban]);
            bans.filter(move |ban| ban.on_result == on_result)
                .map(|ban| (&ban.condition, false))
        };
        [
            bans(&action.early_bans, false)
                .chain([(&action.early_guard, true)])
                .collect(),
            [(&action.late_guard, true)]
                .into_iter()
                .chain(bans(&action.late_bans, false))
                .collect(),
            bans(&action.late_bans, true).collect(),
        ]
    }

    /// None if the moves have to be found by the interpreter.
    fn in_batches(&self, action: &'a Action, terms: &[Term<'a>]) -> Option<Vec<Method>> {
        if !self.knows(Reads::LEG) {
            return None;
        }
        let planner = self.knowing(Reads::DIRECTION, self.facts);
        let together = || {
            let all = planner.bitboard_generators(action, terms)?.into_iter();
            let useful = all.filter(|generator| !generator.has_no_moves());
            Some(useful.map(Box::new).map(Method::Together).collect())
        };
        let ActionForm::Shift(path) = &action.form else {
            return together();
        };
        let walked = || {
            Some(vec![Method::Walked(
                planner.walk_generator(action, path, terms)?,
            )])
        };
        // Such moves cross between blocks so often that they would need very many bitboards.
        let (reach, _) = unfiltered(&path.targets);
        let is_scattered = self.layout.blocks().len() > 1
            && !matches!(reach, Places::One(_))
            && self.unknown(Part::Places(reach)).meets(Reads::SOURCE);
        if is_scattered {
            walked().or_else(together)
        } else {
            together().or_else(walked)
        }
    }

    fn methods(&self, action: &'a Action) -> Vec<Method> {
        let terms = self.terms(action);
        if !terms
            .iter()
            .flatten()
            .all(|term| self.affords_part(Part::Expr(term.0)))
        {
            return vec![Method::Interpreted];
        }
        let [early, late, leaving] = terms;
        if let Some(methods) = self.in_batches(action, &[&early[..], &late].concat()) {
            return methods;
        }
        vec![Method::Singly {
            early: self.check_all(early),
            late: self.check_all(late),
            leaving: self.after_move().check_all(leaving),
        }]
    }
}
