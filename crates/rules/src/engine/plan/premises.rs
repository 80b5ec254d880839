//! From a condition on the position after a move, derives one on the position before it, without
//! which the first cannot be met.

use super::conditions::{Logic, Term};
use super::footprint::Footprint;
use super::planner::Planner;
use super::reads::Reads;
use crate::program::{Expr, Operator, Owner, Part, Pieces, Places, Spot};

#[derive(Clone, Copy)]
pub struct Premises<'a> {
    /// It knows the kinds of the moving piece, and stands for whoever judges the condition.
    planner: Planner<'a>,
    mover: usize,
    footprint: &'a Footprint,
    /// What is known of `here`.
    here: Here,
}

#[derive(Clone, Copy, PartialEq)]
enum Here {
    AnyPlace,
    Site,
    /// A site that is not the target.
    Elsewhere,
}

impl<'a> Premises<'a> {
    pub fn new(planner: Planner<'a>, footprint: &'a Footprint) -> Self {
        Self {
            planner,
            mover: planner.player,
            footprint,
            here: Here::AnyPlace,
        }
    }

    /// A condition that holds before a move onto a site, if `term` is met after it.
    pub fn of(&self, term: Term) -> Expr {
        let (operator, terms) = match Logic::of(term) {
            Logic::All(terms) => (Operator::And, terms),
            Logic::Any(terms) => (Operator::Or, terms),
            Logic::Simple(term) => return self.of_simple(term).unwrap_or(Expr::ALWAYS),
        };
        let premises = terms.into_iter().map(|term| self.of(term));
        let joined = premises.reduce(|left, right| Expr::binary(operator, left, right));
        joined.unwrap_or(Expr::ALWAYS)
    }

    fn of_simple(&self, (condition, wanted): Term) -> Option<Expr> {
        let same = || Some(as_wanted(condition.clone(), wanted));
        if is_steady(Part::Expr(condition)) {
            return same();
        } else if let Expr::Opponent(inner) = condition {
            return Some(match self.opponent().of((inner, wanted)) {
                Expr::Constant(known) => Expr::Constant(known),
                premise => Expr::Opponent(Box::new(premise)),
            });
        }
        let (number, bounds) = self.planner.comparison(condition, wanted)?;
        if self.keeps(number) {
            return same();
        }
        let (least, reaches) = bounds.threshold()?;
        let at_least = |number, least: i64| {
            let least = Expr::Constant(least.try_into().ok()?);
            Some(Expr::binary(Operator::AtLeast, number, least))
        };
        let bound = match number {
            Expr::SiteNumber(spot) if matches!(**spot, Spot::Takeoff) => {
                Expr::SiteNumber(Box::new(Spot::Source))
            }
            Expr::Size(places) => Expr::Size(Box::new(self.places(places, reaches)?)),
            Expr::Count(pieces) if least == 1 => return self.presence(pieces, reaches),
            _ => return None,
        };
        Some(as_wanted(at_least(bound, least)?, reaches))
    }

    fn opponent(&self) -> Self {
        Self {
            planner: self.planner.opponent(),
            ..*self
        }
    }

    /// Whether a number is a counter that the move leaves alone.
    fn keeps(&self, number: &Expr) -> bool {
        match number {
            Expr::Opponent(inner) => self.opponent().keeps(inner),
            &Expr::Counter(counter) => {
                let counter = (self.planner.player, counter);
                !self.footprint.counters.contains(&counter)
            }
            _ => false,
        }
    }

    /// Places before the move that include all of `places` after it if `is_outer`, and otherwise
    /// are all among them.
    fn places(&self, places: &Places, is_outer: bool) -> Option<Places> {
        let fitting = |condition, here| {
            let premise = Self { here, ..*self }.of((condition, is_outer));
            as_wanted(premise, is_outer)
        };
        match places {
            _ if is_steady(Part::Places(places)) => Some(places.clone()),
            Places::Where(parts) => {
                let here = match &parts.0 {
                    Places::Rays(rays) if matches!(rays.0, Spot::Target) => Here::Elsewhere,
                    Places::Rays(_) | Places::Group(_) => Here::Site,
                    _ => Here::AnyPlace,
                };
                let parts = (self.places(&parts.0, is_outer)?, fitting(&parts.1, here));
                Some(Places::Where(Box::new(parts)))
            }
            Places::Group(parts) if is_steady(Part::Spot(&parts.0)) => {
                let parts = (parts.0.clone(), parts.1, fitting(&parts.2, Here::Site));
                Some(Places::Group(Box::new(parts)))
            }
            _ => None,
        }
    }

    /// The premise for there being some of these pieces if that `is_wanted`, and otherwise none.
    fn presence(&self, pieces: &Pieces, is_wanted: bool) -> Option<Expr> {
        let spot = match &pieces.places {
            Places::One(Spot::Target | Spot::Landing) => Spot::Target,
            Places::One(Spot::Here) if self.here != Here::AnyPlace => Spot::Here,
            _ => return None,
        };
        let may_turn = |kind| self.footprint.may_promote(kind);
        if self.planner.player != self.mover
            || pieces.owner == Owner::Nobody
            || pieces.kind.is_some_and(may_turn)
        {
            return None;
        }
        let is_at = |end| Expr::Within(Box::new((spot.clone(), Places::One(end))));
        let moved_kind = self.planner.facts.kinds.1;
        let arrives = match spot {
            _ if pieces.owner == Owner::Enemy => Expr::Constant(0),
            _ if pieces.kind.is_some_and(|kind| kind != moved_kind) => Expr::Constant(0),
            Spot::Here if self.here == Here::Elsewhere => Expr::Constant(0),
            Spot::Here => is_at(Spot::Target),
            _ => Expr::ALWAYS,
        };
        let count = Expr::Count(Box::new(Pieces {
            places: Places::One(spot.clone()),
            ..pieces.clone()
        }));
        let is_there = Expr::binary(Operator::Greater, count, Expr::Constant(0));
        if is_wanted {
            return Some(Expr::binary(Operator::Or, is_there, arrives));
        } else if pieces.owner != Owner::Own {
            return None;
        }
        let leaves = if self.footprint.only_enters {
            Expr::Constant(0)
        } else {
            is_at(Spot::Source)
        };
        let stays = Expr::binary(Operator::And, is_there, leaves.negated());
        Some(Expr::binary(Operator::Or, stays, arrives).negated())
    }
}

fn as_wanted(condition: Expr, wanted: bool) -> Expr {
    if wanted {
        condition
    } else {
        condition.negated()
    }
}

fn is_steady(part: Part) -> bool {
    !Reads::of(part).meets(Reads::STATE | Reads::TURN | Reads::INTERVAL)
}

/// Whether a number or a condition is nought in any position that has not occurred before.
pub fn needs_repetition(expr: &Expr) -> bool {
    match expr {
        Expr::Occurrences => true,
        Expr::Opponent(inner) => needs_repetition(inner),
        Expr::Binary(operator, operands) => {
            needs_repetition(&operands.0)
                && match (operator, &operands.1) {
                    (Operator::Greater, Expr::Constant(0..)) => true,
                    (Operator::AtLeast, Expr::Constant(1..)) => true,
                    (Operator::Add | Operator::Greatest | Operator::Or, other) => {
                        needs_repetition(other)
                    }
                    _ => false,
                }
        }
        _ => false,
    }
}
