//! Generates an action's moves piece by piece. This serves pieces that can be blocked, conditions on
//! both ends of a move, and boards of several blocks.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::board_filters::{BoardFilter, Subject};
use super::checks::Check;
use super::conditions::{Term, conjuncts, size_of_terms};
use super::courses::{Courses, steps};
use super::filters::BitboardFilter;
use super::foresight::Foresight;
use super::listings::unfiltered;
use super::order::Order;
use super::patterns::{Batch, Pattern, Targets};
use super::planner::{Focus, Planner};
use super::reads::Reads;
use crate::engine::bitboard::{Bitboard, Block, BoardSet, PlaceSet};
use crate::engine::cells::Row;
use crate::engine::evaluate::View;
use crate::engine::{Manner, Move, Shift};
use crate::program::{Action, Part, Path, Place};

/// The most parts of conditions that are planned for one action's moves one by one.
const MOST_PLANNED_SINGLY: usize = 6_000;

pub struct WalkGenerator {
    /// The pieces that may move.
    load: Row,
    /// The sources, cut wherever they pass from one block to another.
    listed: Vec<Order>,
    /// The conditions that speak of neither end of the move.
    precondition: Check,
    sources: BoardFilter,
    /// Those conditions on the target that cost no more for a whole block than for one place.
    targets: BoardFilter,
    /// By source, in the order of the moves.
    walks: Vec<Vec<Walk>>,
}

/// The moves of one kind of piece from one source.
struct Walk {
    pattern: Pattern,
    /// Where the action moves several kinds, the pieces of this one.
    load: Option<Row>,
    can_be_blocked: bool,
    /// Whether two courses can stop on one site.
    has_repeats: bool,
    /// The other conditions, for each step that has any.
    checks: Box<[(usize, Check)]>,
}

/// An action's conditions that are planned anew for each of its moves.
#[derive(Default)]
struct MoveTerms<'e> {
    /// Those that are the same in every position.
    fixed: Vec<Term<'e>>,
    others: Vec<Term<'e>>,
    /// In place of the others, if they are too long to plan so often.
    shared: Option<Check>,
}

impl WalkGenerator {
    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.walks.iter().flatten().map(|walk| &walk.pattern)
    }

    /// Visits its moves in batches. `targets` is room to work in.
    #[inline(always)]
    pub fn each_batch<'a>(
        &'a self,
        view: &View,
        occupied: &BoardSet,
        targets: &mut BoardSet,
        mut visit: impl FnMut(Batch<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (cells, mut has_begun) = (&view.position.cells, false);
        for listed in &self.listed {
            let loaded = cells.occupied(self.load, listed.block) & listed.all;
            if loaded.is_empty() {
                continue;
            } else if !(has_begun || self.precondition.holds(view) && self.find(view, targets)) {
                break;
            }
            has_begun = true;
            let sources = self.sources.block(listed.block).apply(view, loaded);
            listed.try_each(sources, |from| {
                for walk in &self.walks[from.index()] {
                    let open = walk.open(view, from, occupied, targets);
                    if open != 0 {
                        visit(Batch {
                            pattern: &walk.pattern,
                            spends: view.facts.spends,
                            sources: Bitboard::of(from),
                            targets: Bitboard(open),
                        })?;
                    }
                }
                ControlFlow::Continue(())
            })?;
        }
        ControlFlow::Continue(())
    }

    /// Finds the places that may be targets, and says whether there are any.
    #[inline(always)]
    fn find(&self, view: &View, targets: &mut BoardSet) -> bool {
        let mut any = Bitboard::NONE;
        for (block, filter) in self.targets.blocks() {
            targets[block] = filter.apply_stored(&view.position.cells, Bitboard::ALL);
            any = any | targets[block];
        }
        !any.is_empty()
    }
}

impl Walk {
    /// The steps on which a move may end.
    #[inline(always)]
    fn open(&self, view: &View, from: Place, occupied: &BoardSet, targets: &BoardSet) -> u64 {
        let Targets::Courses(courses) = &self.pattern.targets else {
            unreachable!("a walk has courses");
        };
        let is_absent = |row| view.position.cells.count(row, from.index()) == 0;
        if self.load.is_some_and(is_absent) {
            return 0;
        }
        let mut open = courses.matching(|place| targets.contains(place));
        open &= if self.can_be_blocked {
            courses.open(courses.matching(|place| occupied.contains(place)))
        } else {
            courses.stops[0]
        };
        if open != 0 && (self.has_repeats || !self.checks.is_empty()) {
            open = self.sift(view, courses, open);
        }
        open
    }

    #[inline(never)]
    fn sift(&self, view: &View, courses: &Courses, mut open: u64) -> u64 {
        let mut view = view.making(&self.pattern.model);
        for (step, check) in &self.checks {
            // The targets' own `where` calls the target `here`.
            (view.facts.target, view.facts.here) = (courses.places[*step], courses.places[*step]);
            if open >> step & 1 != 0 && !check.holds(&view) {
                open &= !(1 << step);
            }
        }
        if self.has_repeats {
            for step in steps(open) {
                let same = courses.matching(|place| place == courses.places[step]);
                open &= !(same & u64::MAX << step << 1);
            }
        }
        open
    }
}

impl<'a> Planner<'a> {
    /// A generator for the action's moves that meet all the terms. None if they have to be found by
    /// the interpreter.
    pub fn walk_generator(
        &self,
        action: &'a Action,
        path: &'a Path,
        terms: &[Term<'a>],
    ) -> Option<WalkGenerator> {
        let (owner, listed, source_filter) = self.movable(path)?;
        let (reach, target_filter) = unfiltered(&path.targets);
        let all_courses = self.courses(reach, &listed)?;
        // A walk drops its own repeats, as rides round a ring do. Others are left to the interpreter.
        let is_distinct = |parts: &[(Place, Courses)]| {
            let places: Vec<_> = parts
                .iter()
                .flat_map(|part| &part.1.places)
                .copied()
                .collect();
            parts.len() == 1 && parts[0].1.can_be_blocked() || PlaceSet::distinct(&places).is_some()
        };
        if !all_courses.chunk_by(|a, b| a.0 == b.0).all(is_distinct) {
            return None;
        }
        let from: PlaceSet = listed.iter().copied().collect();
        let reached = all_courses.iter().flat_map(|(_, courses)| &courses.places);
        let to: PlaceSet = reached.copied().collect();
        let lands_on_sites = !to.block(Block::FIRST).meets(!Block::FIRST.sites());

        let kinds = self.rules.kinds_meant(path.pieces.kind);
        let planner = match kinds.len() {
            1 => self.moving(path, kinds.start),
            _ => *self,
        };
        let (mut neither, mut by_move) = (Vec::new(), MoveTerms::default());
        let mut sources =
            vec![self.filter((source_filter, true), &Subject::new(Focus::Here, &from))];
        let mut targets = Vec::new();
        let on_here = conjuncts((target_filter, true)).into_iter();
        let on_target = terms.iter().copied().flat_map(conjuncts);
        let all = on_here
            .map(|term| (term, Focus::Here))
            .chain(on_target.map(|term| (term, Focus::Target)));
        for (term, focus) in all {
            let unknown = planner.unknown(Part::Expr(term.0));
            let of_move = Reads::SOURCE | Reads::KIND | focus.reads();
            if !unknown.meets(of_move) {
                neither.push(term);
            } else if unknown.is_within(of_move) {
                by_move.fixed.push(term);
            } else if !unknown.meets(of_move - Reads::SOURCE) {
                sources.push(planner.filter(term, &Subject::new(Focus::Source, &from)));
            } else if !unknown.meets(of_move - focus.reads())
                && let filter = planner.filter(term, &Subject::new(focus, &to))
                && filter.is_stored()
            {
                targets.push(filter);
            } else {
                by_move.others.push(term);
            }
        }

        let moves = all_courses.iter().map(|(_, courses)| courses.places.len());
        let moves = moves.sum::<usize>() * kinds.len();
        // Time is charged as if it were memory, so that planning always ends soon.
        let effort = moves * size_of_terms(&by_move.fixed) / 64;
        if !self.affords(effort + self.rules.board.places().count() * size_of::<Vec<Walk>>()) {
            return None;
        } else if moves * size_of_terms(&by_move.others) > MOST_PLANNED_SINGLY {
            by_move.shared = Some(planner.check_all(by_move.others.drain(..)));
        }
        let mut walks: Vec<Vec<_>> = self.rules.board.places().map(|_| Vec::new()).collect();
        for kind in kinds.clone() {
            let planner = self.moving(path, kind);
            let foresight = planner.foresight(action, owner, lands_on_sites);
            let load = (kinds.len() > 1).then(|| self.layout.pieces(owner, Some(kind)));
            for &(source, ref courses) in &all_courses {
                let model = Move {
                    shift: Some(Shift {
                        kinds: planner.facts.kinds,
                        ..Shift::in_place(Manner::Piece, source, owner)
                    }),
                    ..self.view().choice(action)
                };
                if !self.affords(size_of::<Walk>() + 64 + size_of_val(&courses.places[..])) {
                    return None;
                }
                let walk = planner.walk(model, courses.clone(), &by_move, foresight.clone());
                let own = &mut walks[source.index()];
                own.reserve_exact(walk.iter().len());
                own.extend(walk.map(|walk| Walk { load, ..walk }));
            }
        }
        let mut listed = listed;
        listed.retain(|source| !walks[source.index()].is_empty());
        Some(WalkGenerator {
            load: self.layout.pieces(owner, path.pieces.kind),
            listed: Order::by_block(&listed).collect(),
            precondition: planner.check_all(neither),
            sources: self.combine(sources, BitboardFilter::all),
            targets: self.combine(targets, BitboardFilter::all).within(&to),
            walks,
        })
    }

    /// None if the terms allow none of the moves.
    fn walk(
        &self,
        model: Move,
        mut courses: Courses,
        terms: &MoveTerms,
        foresight: Option<Arc<Foresight>>,
    ) -> Option<Walk> {
        let (mut view, mut checks) = (self.view().making(&model), Vec::new());
        let source = view.facts.source;
        for step in steps(courses.all_stops()) {
            (view.facts.target, view.facts.here) = (courses.places[step], courses.places[step]);
            let is_met = |&(condition, wanted): &Term| view.holds(condition) == wanted;
            let mut is_possible = terms.fixed.iter().all(is_met);
            if is_possible {
                let planner = self.knowing(Reads::SOURCE | Reads::TARGET, view.facts);
                let plan = || planner.check_all(terms.others.iter().copied());
                let check = terms.shared.clone().unwrap_or_else(plan);
                match check.verdict() {
                    Some(holds) => is_possible = holds,
                    None => checks.push((step, check)),
                }
            }
            if !is_possible {
                courses.stops = courses.stops.map(|stops| stops & !(1 << step));
            }
        }
        self.affords(checks.len() * (size_of::<Check>() + 32 * size_of_terms(&terms.others)));
        let stops: Vec<_> = steps(courses.all_stops())
            .map(|step| courses.places[step])
            .collect();
        (!stops.is_empty()).then(|| Walk {
            load: None,
            can_be_blocked: courses.can_be_blocked(),
            has_repeats: PlaceSet::distinct(&stops).is_none(),
            checks: checks.into(),
            pattern: Pattern {
                model,
                sources: Order::new(Block::of(source), &[source]),
                targets: Targets::Courses(courses),
                target_block: Block::FIRST,
                lasting: Bitboard::NONE,
                foresight,
            },
        })
    }
}
