//! Plans numbers as closures and conditions as checks. What has no shortcut is interpreted.

use super::bounds::Bounds;
use super::checks::{Check, Predicate, Query};
use super::listings::unfiltered;
use super::planner::{Focus, Planner};
use super::reads::Reads;
use crate::engine::evaluate::View;
use crate::program::{Expr, Operator, Part, Places, Quantity, Spot};

/// What is done with a number once it is found. It is built into the same closure, to spare a call.
pub trait Finish<T>: Fn(i32) -> T + Send + Sync + 'static {}

impl<T, F: Fn(i32) -> T + Send + Sync + 'static> Finish<T> for F {}

/// A condition, and how it is wanted to come out.
pub type Term<'e> = (&'e Expr, bool);

/// The terms that must all come out as wanted for `term` to.
pub fn conjuncts(term: Term) -> Vec<Term> {
    match term {
        (Expr::Not(inner), wanted) => conjuncts((inner, !wanted)),
        (Expr::Binary(Operator::And, operands), true)
        | (Expr::Binary(Operator::Or, operands), false) => {
            let operands = [&operands.0, &operands.1].into_iter();
            operands
                .flat_map(|operand| conjuncts((operand, term.1)))
                .collect()
        }
        _ => vec![term],
    }
}

/// How many parts some terms have.
pub fn size_of_terms(terms: &[Term]) -> usize {
    let mut size = 0;
    for (condition, _) in terms {
        Part::Expr(condition).any(&mut |_| {
            size += 1;
            false
        });
    }
    size
}

/// A term as a conjunction, a disjunction or neither, with any `not` pushed inwards.
pub enum Logic<'e> {
    All(Vec<Term<'e>>),
    Any(Vec<Term<'e>>),
    Simple(Term<'e>),
}

impl<'e> Logic<'e> {
    pub fn of(term: Term<'e>) -> Self {
        let (all, none) = (conjuncts(term), conjuncts((term.0, !term.1)));
        match (all.len(), none.len()) {
            (1, 1) => Self::Simple(all[0]),
            (_, 1) => Self::All(all),
            _ => Self::Any(
                none.into_iter()
                    .map(|(expr, wanted)| (expr, !wanted))
                    .collect(),
            ),
        }
    }
}

impl Planner<'_> {
    pub fn check(&self, term: Term) -> Check {
        let (condition, wanted) = term;
        if !self.affords(0) {
            let holds = self.interpreted(condition, move |found| (found != 0) == wanted);
            return Predicate::Closure(holds.into()).into();
        }
        match Logic::of(term) {
            Logic::All(terms) => self.check_all(terms),
            Logic::Any(terms) => Check::any(terms.into_iter().map(|term| self.check(term))),
            Logic::Simple(term) => self.simple_check(term),
        }
    }

    pub fn check_all<'e>(&self, terms: impl IntoIterator<Item = Term<'e>>) -> Check {
        Check::all(terms.into_iter().map(|term| self.check(term)))
    }

    fn simple_check(&self, (condition, wanted): Term) -> Check {
        let unknown = self.unknown(Part::Expr(condition));
        if unknown == Reads::NOTHING {
            return Check::constant(self.view().holds(condition) == wanted);
        } else if let Some(focus) = Focus::alone_in(unknown)
            && let Some(answers) =
                self.table(focus, |view| view.holds(condition) == wanted, size_of_val)
        {
            return Predicate::Among(focus, answers.into()).into();
        } else if let Expr::Opponent(inner) = condition {
            return self.opponent().check((inner, wanted));
        }
        let comparison = self.comparison(condition, wanted);
        let (number, bounds) = comparison.unwrap_or((condition, Bounds::at_least(1, wanted)));
        let shortcut = match number {
            Expr::Known(Quantity::Played) => {
                let possible = match self.has_moved {
                    Some(false) => 0..=0,
                    Some(true) => 1..=u8::MAX.into(),
                    None => 0..=u8::MAX.into(),
                };
                let verdict = bounds.among(possible).err();
                Some(verdict.map_or_else(|| Predicate::Played(bounds).into(), Check::constant))
            }
            Expr::Counter(counter) => Some(self.counter_within(*counter, bounds)),
            Expr::Count(pieces) => self.count_within(pieces, bounds),
            Expr::Size(places) => match (unfiltered(places), bounds.threshold()) {
                ((Places::Group(group), sought), Some((1, is_wanted))) => {
                    self.group_search(group, sought, is_wanted)
                }
                _ => None,
            },
            Expr::RunThrough(parts) => bounds
                .threshold()
                .and_then(|(least, is_wanted)| self.run_through(parts, least, is_wanted)),
            _ => None,
        };
        shortcut.unwrap_or_else(|| {
            Predicate::Closure(self.number(number, move |found| bounds.admit(found)).into()).into()
        })
    }

    pub fn number<T: 'static>(&self, expr: &Expr, finish: impl Finish<T> + Copy) -> Query<T> {
        let planned = self
            .tabulated(expr, finish)
            .or_else(|| self.direct(expr, finish));
        planned.unwrap_or_else(|| self.interpreted(expr, finish))
    }

    fn tabulated<T: 'static>(&self, expr: &Expr, finish: impl Finish<T>) -> Option<Query<T>> {
        let unknown = self.unknown(Part::Expr(expr));
        if unknown == Reads::NOTHING {
            let number = self.view().number(expr);
            return Some(Box::new(move |_| finish(number)));
        }
        let focus = Focus::alone_in(unknown)?;
        let table = self.table(focus, |view| view.number(expr), size_of_val)?;
        Some(Box::new(move |view| {
            finish(table[focus.place(view).index()])
        }))
    }

    fn direct<T: 'static>(&self, expr: &Expr, finish: impl Finish<T> + Copy) -> Option<Query<T>> {
        let player = self.player;
        Some(match *expr {
            Expr::Known(Quantity::OnTurn) => {
                Box::new(move |view| finish(view.position.is_on_turn(player).into()))
            }
            Expr::Known(Quantity::Blocked) => {
                Box::new(move |view| finish(view.rules.is_blocked(view.position, player).into()))
            }
            Expr::Known(Quantity::Stalemate) => {
                Box::new(move |view| finish(view.rules.is_stalemate(view.position).into()))
            }
            Expr::Known(quantity) => {
                Box::new(move |view| finish(View { player, ..*view }.quantity(quantity)))
            }
            Expr::Counter(counter) => {
                let cell = self.layout.counter(player, counter.into());
                Box::new(move |view| finish(view.position.cells.signed(cell).into()))
            }
            Expr::Phase(phase) => {
                Box::new(move |view| finish((view.position.phases[player] == phase).into()))
            }
            // On a track in legs, or in a sowing game, the move that is being judged can affect the answer.
            Expr::Can(name) if self.knows(Reads::LEG) && !self.rules.has_seeds => {
                Box::new(move |view| finish(view.rules.can_buy(view, player, name).into()))
            }
            Expr::Count(ref pieces) => self
                .count(pieces, finish)
                .or_else(|| self.count_around(pieces, finish))?,
            Expr::Size(ref places) => {
                let query = self.query(places)?;
                Box::new(move |view| {
                    let mut size = 0;
                    query.for_each(view, |_, found| size += found.count());
                    finish(size as i32)
                })
            }
            Expr::Within(ref parts) => {
                let (one, other) = (Focus::of(&parts.0)?, Focus::of_places(&parts.1)?);
                Box::new(move |view| finish((one.place(view) == other.place(view)).into()))
            }
            Expr::Flagged(flag, ref spot) => {
                let focus = Focus::of(spot)?;
                Box::new(move |view| {
                    finish(
                        view.position
                            .has_flag(player, flag.into(), focus.place(view))
                            .into(),
                    )
                })
            }
            Expr::Attacked(ref spot) => {
                let Spot::First(candidates) = &**spot else {
                    return None;
                };
                let query = self.query(candidates)?;
                Box::new(move |view| {
                    let is_attacked = |site| View { player, ..*view }.is_attacked(site);
                    finish(query.first(view).is_some_and(is_attacked).into())
                })
            }
            Expr::Opponent(ref inner) => self.opponent().number(inner, finish),
            Expr::Binary(operator, ref operands)
                if !matches!(operator, Operator::And | Operator::Or) =>
            {
                let [left, right] = [&operands.0, &operands.1]
                    .map(|operand| self.number(operand, std::convert::identity));
                Box::new(move |view| finish(operator.apply(left(view), right(view))))
            }
            _ => return None,
        })
    }

    fn interpreted<T: 'static>(&self, expr: &Expr, finish: impl Finish<T>) -> Query<T> {
        let (expr, player) = (expr.clone(), self.player);
        let kinds = self.knows(Reads::KIND).then_some(self.facts.kinds);
        Box::new(move |view| {
            let mut view = View { player, ..*view };
            view.facts.kinds = kinds.unwrap_or(view.facts.kinds);
            finish(view.number(&expr))
        })
    }
}
