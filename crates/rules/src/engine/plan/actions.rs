//! Plans an action as [`BitboardMoveGenerator`]s.
//!
//! The action's possible moves are listed in order, and the list is cut wherever the source or the
//! target passes into another block. Each part gets a generator, so a small board needs only one.

use std::sync::Arc;

use super::bitboard_moves::{BitboardMoveGenerator, Link};
use super::board_filters::{BoardFilter, Subject};
use super::checks::Check;
use super::conditions::{Term, conjuncts};
use super::filters::BitboardFilter;
use super::listings::{Lookup, unfiltered};
use super::order::Order;
use super::patterns::{BySource, Pattern, Targets};
use super::planner::{Focus, Planner};
use super::reads::Reads;
use crate::engine::bitboard::{Bitboard, Block, PlaceSet};
use crate::engine::cells::Row;
use crate::engine::{Manner, Move, Shift};
use crate::program::{Action, ActionForm, Expr, Part, Path, Place, Places};

/// An action's possible moves, before any condition.
struct Outline<'e> {
    /// None for a choice, which has one move between no particular places.
    shift: Option<Shift>,
    /// The pieces or seeds that a source must have on it.
    load: Option<Row>,
    /// Each source and target, in order.
    ends: Vec<(Place, Place)>,
    /// The `where` of the sources, and that of the targets.
    filters: [&'e Expr; 2],
}

impl Outline<'_> {
    fn manner(&self) -> Option<Manner> {
        self.shift.map(|shift| shift.manner)
    }
}

/// An action's conditions, planned for the whole board.
struct Conditions {
    precondition: Check,
    sources: BoardFilter,
    targets: BoardFilter,
    has_one_target_each: bool,
    lasting: Bitboard,
}

impl<'a> Planner<'a> {
    /// Generators for the action's moves that meet all the terms, and leave nothing that is banned.
    /// None if they cannot be judged together.
    pub fn bitboard_generators(
        &self,
        action: &'a Action,
        terms: &[Term],
    ) -> Option<Vec<BitboardMoveGenerator>> {
        let terms: Vec<_> = terms.iter().copied().flat_map(conjuncts).collect();
        let ActionForm::Shift(path) = &action.form else {
            return self.parts(action, &self.outline(action)?, &terms);
        };
        let kinds = self.rules.kinds_meant(path.pieces.kind);
        // Moves are in the order of their sources before that of their kinds.
        if kinds.len() > 1 && self.movable(path)?.1.len() > 1 {
            return None;
        }
        let mut all = Vec::new();
        for planner in kinds.map(|kind| self.moving(path, kind)) {
            all.extend(planner.parts(action, &planner.path_outline(path)?, &terms)?);
        }
        Some(all)
    }

    fn parts(
        &self,
        action: &'a Action,
        outline: &Outline,
        terms: &[Term],
    ) -> Option<Vec<BitboardMoveGenerator>> {
        let ends = &outline.ends;
        let foresight = match outline.shift {
            Some(shift) if ends.len() > 1 && ends.iter().all(|other| other.0 == ends[0].0) => {
                let lands_on_sites = ends.iter().all(|ends| ends.1.is_site());
                self.foresight(action, shift.owner.into(), lands_on_sites)
            }
            _ if self.terms(action)[2].is_empty() => None,
            _ => return None,
        };
        if !self.can_judge_together(outline, terms) {
            return None;
        }
        let conditions = self.conditions(outline, terms)?;
        let model = Move {
            shift: outline.shift,
            ..self.view().choice(action)
        };
        let blocks = |&(from, to): &(Place, Place)| (Block::of(from), Block::of(to));
        let part = |ends| {
            let mut generator = self.generator(model, outline.load, ends, &conditions)?;
            generator.pattern.foresight.clone_from(&foresight);
            Some(generator)
        };
        let parts = ends.chunk_by(|a, b| blocks(a) == blocks(b));
        parts.map(part).collect()
    }

    fn can_judge_together(&self, outline: &Outline, terms: &[Term]) -> bool {
        // A generator's conditions see a forward sowing, whatever moves.
        let is_as_seen = outline.manner() != Some(Manner::Sow { is_backward: true });
        let could_tell = |condition| {
            let part = Part::Expr(condition);
            Reads::of(part).meets(Reads::DIRECTION)
                || part.any(&mut |part| matches!(part, Part::Expr(Expr::Can(_))))
        };
        let mut conditions = terms.iter().map(|term| term.0).chain(outline.filters);
        let [_, target_filter] = outline.filters;
        (is_as_seen || !conditions.any(could_tell))
            && !self.unknown(Part::Expr(target_filter)).meets(Reads::SOURCE)
    }

    /// None if a source has several targets and some term speaks of both.
    fn conditions(&self, outline: &Outline, terms: &[Term]) -> Option<Conditions> {
        // The terms that speak of these ends of the move, and of no other.
        let about = |ends: Reads| {
            terms.iter().copied().filter(move |(condition, _)| {
                let unknown = self.unknown(Part::Expr(condition));
                [Reads::SOURCE, Reads::TARGET]
                    .iter()
                    .all(|end| unknown.meets(*end) == ends.meets(*end))
            })
        };
        let one_end = |focus: Focus, domain: &PlaceSet, filter| {
            let filter = self.filter((filter, true), &Subject::new(Focus::Here, domain));
            let terms = self.filter_all(about(focus.reads()), &Subject::new(focus, domain));
            self.combine([filter, terms], BitboardFilter::all)
                .within(domain)
        };
        let from: PlaceSet = outline.ends.iter().map(|ends| ends.0).collect();
        let to: PlaceSet = outline.ends.iter().map(|ends| ends.1).collect();
        let [source_filter, target_filter] = outline.filters;
        let mut conditions = Conditions {
            precondition: self.check_all(about(Reads::NOTHING)),
            sources: one_end(Focus::Source, &from, source_filter),
            targets: one_end(Focus::Target, &to, target_filter),
            has_one_target_each: outline.ends.windows(2).all(|pair| pair[0].0 != pair[1].0),
            lasting: Bitboard::NONE,
        };

        let on_both: Vec<_> = about(Reads::SOURCE | Reads::TARGET).collect();
        if conditions.has_one_target_each {
            let moves = Subject::moves(&from, self.target_by_source(&outline.ends));
            let both = self.filter_all(on_both, &moves);
            conditions.sources = self.combine([conditions.sources, both], BitboardFilter::all);
            conditions.lasting = self.lasting_sources(outline, terms, &moves);
        } else if !on_both.is_empty() {
            return None;
        }
        Some(conditions)
    }

    fn target_by_source(&self, ends: &[(Place, Place)]) -> Arc<[Place]> {
        let mut targets: Vec<_> = self.rules.board.places().collect();
        for &(from, to) in ends {
            targets[from.index()] = to;
        }
        targets.into()
    }

    /// See [`Pattern::lasting`].
    fn lasting_sources(&self, outline: &Outline, terms: &[Term], moves: &Subject) -> Bitboard {
        let is_unfiltered = outline
            .filters
            .iter()
            .all(|filter| matches!(filter, Expr::Constant(1)));
        match self.rules.monotonicity(self.player) {
            Some(monotonicity) if is_unfiltered && outline.manner() == Some(Manner::Piece) => {
                let mut planner = *self;
                planner.has_moved = None;
                let each = terms
                    .iter()
                    .map(|term| monotonicity.lasting(&planner, *term, moves));
                each.fold(Bitboard::ALL, |all, lasting| all & lasting)
            }
            _ => Bitboard::NONE,
        }
    }

    /// The generator for some moves whose sources are in one block, and whose targets are in one.
    fn generator(
        &self,
        model: Move,
        load: Option<Row>,
        ends: &[(Place, Place)],
        conditions: &Conditions,
    ) -> Option<BitboardMoveGenerator> {
        let (source_block, target_block) = (Block::of(ends[0].0), Block::of(ends[0].1));
        let mut sources: Vec<_> = ends.iter().map(|ends| ends.0).collect();
        sources.dedup();
        let targets_of = |source: Place| {
            let leaving = ends.iter().filter(move |ends| ends.0 == source);
            leaving.map(|ends| ends.1)
        };
        if !self.affords(size_of::<BitboardMoveGenerator>() + sources.len() * size_of::<Order>()) {
            return None;
        }

        let possible = ends.iter().filter(|ends| conditions.targets.allows(ends.1));
        let source_filter = conditions
            .sources
            .block(source_block)
            .clone()
            .within(possible.map(|ends| ends.0).collect());
        let target_filter = conditions
            .targets
            .block(target_block)
            .clone()
            .within(ends.iter().map(|ends| ends.1).collect());
        let several = || {
            let order = |source| Order::new(target_block, &targets_of(source).collect::<Vec<_>>());
            Targets::Several(BySource::new(&sources, order))
        };
        let (targets, link) = if conditions.has_one_target_each {
            let target = |source| targets_of(source).next().unwrap_or_default();
            let link = if target_filter.is_fixed() {
                Link::Needless
            } else {
                Link::shifts(
                    ends.iter()
                        .copied()
                        .filter(|ends| source_filter.allowed.contains(ends.0)),
                )
            };
            (Targets::One(BySource::new(&sources, target)), link)
        } else if self.layout.blocks().len() == 1
            && let Some(routes) = self.routes(ends)
        {
            // A larger board has too many generators to give each such tables.
            (Targets::Few(routes), Link::Needless)
        } else {
            (several(), Link::Needless)
        };
        Some(BitboardMoveGenerator {
            pattern: Pattern {
                model,
                sources: Order::new(source_block, &sources),
                targets,
                target_block,
                foresight: None,
                lasting: conditions.lasting,
            },
            load: load.map(|row| row.block(source_block)),
            precondition: conditions.precondition.clone(),
            sources: source_filter,
            targets: target_filter,
            link,
        })
    }

    /// For an action that moves no piece. None if the possible moves depend on the position.
    fn outline<'e>(&self, action: &'e Action) -> Option<Outline<'e>> {
        let (places, manner, load) = match action.form {
            ActionForm::Choice => {
                return Some(Outline {
                    shift: None,
                    load: None,
                    ends: vec![Default::default()],
                    filters: [&Expr::ALWAYS; 2],
                });
            }
            ActionForm::Shift(_)
            | ActionForm::Sow {
                handful: Some(_), ..
            } => return None,
            ActionForm::Pick(ref places) => (places, Manner::Pick, None),
            ActionForm::Sow {
                ref holes,
                is_backward,
                handful: None,
            } => (
                holes,
                Manner::Sow { is_backward },
                Some(self.layout.holes()),
            ),
        };
        let (sources, filter) = self.sources(places)?;
        let sites = sources.into_iter().filter(|place| place.is_site());
        Some(Outline {
            shift: Some(Shift::in_place(manner, Place::default(), self.player)),
            load,
            ends: sites.map(|site| (site, site)).collect(),
            filters: [filter, &Expr::ALWAYS],
        })
    }

    /// Whose pieces a path moves, the places that they could leave, and the condition of the `where`
    /// on those. None if that depends on the position, or if there are several owners.
    pub fn movable<'e>(&self, path: &'e Path) -> Option<(usize, Vec<Place>, &'e Expr)> {
        let owners = |place| self.view().owners(&path.pieces, place);
        let owner = only(owners(Place::site(1)))?;
        let (mut sources, filter) = self.sources(&path.pieces.places)?;
        sources.retain(|place| owners(*place).next().is_some());
        Some((owner, sources, filter))
    }

    /// For the kind of piece that the planner knows.
    fn path_outline<'e>(&self, path: &'e Path) -> Option<Outline<'e>> {
        let ((owner, sources, source_filter), kinds) = (self.movable(path)?, self.facts.kinds);
        let (targets, target_filter) = unfiltered(&path.targets);
        if !self.unknown(Part::Places(targets)).is_within(Reads::SOURCE) {
            return None;
        }
        let mut ends = Vec::new();
        for source in sources {
            let view = Focus::Source.on(self.view(), source);
            let reached = view.places(targets);
            if PlaceSet::distinct(&reached).is_none() || !self.affords(8 * reached.len()) {
                return None;
            }
            ends.extend(reached.iter().map(|target| (source, *target)));
        }
        Some(Outline {
            shift: Some(Shift {
                kinds,
                ..Shift::in_place(Manner::Piece, Place::default(), owner)
            }),
            load: Some(self.layout.pieces(owner, Some(kinds.0))),
            ends,
            filters: [source_filter, target_filter],
        })
    }

    /// A fixed list of distinct places, and the condition of its `where`.
    fn sources<'e>(&self, places: &'e Places) -> Option<(Vec<Place>, &'e Expr)> {
        let (places, filter) = unfiltered(places);
        match self.listing(places)? {
            Lookup::Fixed(sources) if PlaceSet::distinct(&sources).is_some() => {
                Some((sources, filter))
            }
            _ => None,
        }
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    match (items.next(), items.next()) {
        (Some(item), None) => Some(item),
        _ => None,
    }
}
