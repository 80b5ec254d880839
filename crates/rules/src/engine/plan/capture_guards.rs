//! How a move's conditions come out if it is made onto an enemy, with none of the mover's own
//! pieces there.

use super::conditions::{Logic, Term};
use super::planner::{Focus, Planner};
use super::reads::Reads;
use crate::engine::evaluate::View;
use crate::program::{Expr, Owner, Part};

pub enum Guard<'e> {
    Known(bool),
    /// It depends on the position.
    Unknown,
    /// It depends on the ends of the move alone.
    ByEnds(Term<'e>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Guard<'_> {
    /// Whether it fails for every move.
    pub fn always_fails(&self) -> bool {
        match self {
            Self::Known(holds) => !holds,
            Self::Unknown | Self::ByEnds(_) => false,
            Self::All(guards) => guards.iter().any(Self::always_fails),
            Self::Any(guards) => guards.iter().all(Self::always_fails),
        }
    }

    /// For the view's move, whose target is also `here`. None if it depends on the position.
    pub fn verdict(&self, view: &View) -> Option<bool> {
        let (guards, decisive) = match self {
            Self::Known(holds) => return Some(*holds),
            Self::Unknown => return None,
            Self::ByEnds((condition, wanted)) => return Some(view.holds(condition) == *wanted),
            Self::All(guards) => (guards, false),
            Self::Any(guards) => (guards, true),
        };
        let mut verdict = Some(!decisive);
        for guard in guards {
            match guard.verdict(view) {
                Some(holds) if holds == decisive => return Some(decisive),
                Some(_) => {}
                None => verdict = None,
            }
        }
        verdict
    }
}

impl Planner<'_> {
    pub fn on_capture<'e>(&self, term: Term<'e>) -> Guard<'e> {
        let unknown = self.unknown(Part::Expr(term.0));
        if unknown == Reads::NOTHING {
            return Guard::Known(self.view().holds(term.0) == term.1);
        } else if unknown.is_within(Reads::SOURCE | Reads::TARGET | Reads::HERE) {
            return Guard::ByEnds(term);
        }
        let each = |terms: Vec<_>| terms.into_iter().map(|one| self.on_capture(one)).collect();
        match Logic::of(term) {
            Logic::All(terms) => Guard::All(each(terms)),
            Logic::Any(terms) => Guard::Any(each(terms)),
            Logic::Simple(term) => self
                .count_on_target(term)
                .map_or(Guard::Unknown, Guard::Known),
        }
    }

    fn count_on_target(&self, (condition, wanted): Term) -> Option<bool> {
        let (Expr::Count(pieces), bounds) = self.comparison(condition, wanted)? else {
            return None;
        };
        let possible = match (Focus::of_places(&pieces.places)?, pieces.owner, pieces.kind) {
            (Focus::Source, ..) => return None,
            (_, Owner::Own, _) => 0..=0,
            (_, Owner::Enemy | Owner::Anyone, None) => 1..=i32::MAX.into(),
            _ => return None,
        };
        bounds.among(possible).err()
    }
}
