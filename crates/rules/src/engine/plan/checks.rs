//! A condition compiled to a flat list of predicates, each of which says which one comes next.

use std::borrow::Borrow;
use std::sync::Arc;

use super::bounds::Bounds;
use super::planner::Focus;
use crate::engine::Position;
use crate::engine::bitboard::{Bitboard, Block};
use crate::engine::cells::{Probe, Row};
use crate::engine::evaluate::View;

pub type Query<T> = Box<dyn Fn(&View) -> T + Send + Sync>;

/// Where a check goes when it has failed, and when it has passed.
const VERDICTS: [usize; 2] = [usize::MAX - 1, usize::MAX];

/// Cheap to clone, since the generators of one action share their checks.
#[derive(Clone)]
pub struct Check {
    /// The first step, if it is a probe that can decide, as most are: a probe whose failing gives a
    /// verdict, and that verdict. `first` is then the step after it.
    gate: Option<(Probe, bool)>,
    /// An index into `steps`, or a verdict.
    first: usize,
    steps: Arc<[Branch]>,
}

#[derive(Clone)]
struct Branch {
    test: Predicate,
    /// Where to go if it fails, and where if it passes.
    next: [usize; 2],
}

#[derive(Clone)]
#[repr(u8)]
pub enum Predicate {
    Probe(Probe),
    /// Whether a bitboard of the position has the place of a focus. `word` is the bitboard for the
    /// first block. With `sites_only`, a place off the board counts as not marked.
    Marked {
        focus: Focus,
        word: usize,
        sites_only: bool,
        is_wanted: bool,
    },
    /// Whether a row has anything on some places of the first block, which are by the place of a focus.
    Meets {
        focus: Focus,
        row: Row,
        places: Arc<[Bitboard]>,
        is_wanted: bool,
    },
    /// The answer for each place of a focus.
    Among(Focus, Arc<[bool]>),
    /// Bounds on the number of moves made with this throw.
    Played(Bounds),
    Closure(Arc<dyn Fn(&View) -> bool + Send + Sync>),
}

impl Default for Check {
    fn default() -> Self {
        Self::constant(false)
    }
}

impl From<Predicate> for Check {
    fn from(test: Predicate) -> Self {
        Self::of_steps(vec![Branch {
            test,
            next: VERDICTS,
        }])
    }
}

impl Predicate {
    #[inline(always)]
    fn passes<'a, V: Borrow<View<'a>>>(&self, position: &Position, view: impl Fn() -> V) -> bool {
        match self {
            Self::Probe(probe) => position.cells.pass(probe),

            Self::Marked {
                focus,
                word,
                sites_only,
                is_wanted,
            } => {
                let place = focus.place(view().borrow());
                let marks = Bitboard(position.cells.word(Row(*word).block(Block::of(place)).0));
                (marks.contains(place) & (place.is_site() | !sites_only)) == *is_wanted
            }
            Self::Meets {
                focus,
                row,
                places,
                is_wanted,
            } => {
                let places = places[focus.place(view().borrow()).index()];
                position.cells.occupied(*row, Block::FIRST).meets(places) == *is_wanted
            }
            Self::Among(focus, answers) => answers[focus.place(view().borrow()).index()],
            Self::Played(bounds) => bounds.admit(position.turn.played.into()),
            Self::Closure(holds) => holds(view().borrow()),
        }
    }
}

impl Check {
    pub fn constant(holds: bool) -> Self {
        Self {
            gate: None,
            first: VERDICTS[usize::from(holds)],
            steps: Arc::default(),
        }
    }

    /// There must be a step.
    fn of_steps(steps: Vec<Branch>) -> Self {
        let Branch { test, next } = &steps[0];
        let (gate, first) = match (test, next.iter().position(|next| VERDICTS.contains(next))) {
            (Predicate::Probe(probe), Some(deciding)) => {
                let verdict = next[deciding] == VERDICTS[1];
                (
                    Some((probe.or_opposite(deciding == 0), verdict)),
                    next[1 - deciding],
                )
            }
            _ => (None, 0),
        };
        Self {
            gate,
            first,
            steps: steps.into(),
        }
    }

    pub fn closure(holds: impl Fn(&View) -> bool + Send + Sync + 'static) -> Self {
        Predicate::Closure(Arc::new(holds)).into()
    }

    /// How it comes out, if that is the same in every position.
    #[inline]
    pub fn verdict(&self) -> Option<bool> {
        self.steps.is_empty().then_some(self.first == VERDICTS[1])
    }

    #[inline(always)]
    pub fn holds(&self, view: &View) -> bool {
        self.holds_in(view.position, || view)
    }

    /// Most tests need no more than the position, so the view is made only if it is asked for.
    #[inline(always)]
    pub fn holds_in<'a, V: Borrow<View<'a>>>(
        &self,
        position: &Position,
        view: impl Fn() -> V,
    ) -> bool {
        if let Some((probe, verdict)) = &self.gate
            && !position.cells.pass(probe)
        {
            return *verdict;
        }
        let mut at = self.first;
        while let Some(step) = self.steps.get(at) {
            let passes = match &step.test {
                Predicate::Probe(probe) => position.cells.pass(probe),
                test => {
                    // Keeps the commonest test out of the table of jumps.
                    std::hint::cold_path();
                    test.passes(position, &view)
                }
            };
            // A branch lets the processor run ahead. Indexing by the result would make it wait.
            at = if passes {
                step.next[1]
            } else {
                std::hint::cold_path();
                step.next[0]
            };
        }
        at == VERDICTS[1]
    }

    /// Whether both are one and the same probe.
    pub fn repeats(&self, other: &Self) -> bool {
        match (&self.steps[..], &other.steps[..]) {
            ([one], [other]) => {
                matches!((&one.test, &other.test), (Predicate::Probe(a), Predicate::Probe(b)) if a == b)
            }
            _ => false,
        }
    }

    pub fn all(checks: impl IntoIterator<Item = Self>) -> Self {
        Self::chained(checks, true)
    }

    pub fn any(checks: impl IntoIterator<Item = Self>) -> Self {
        Self::chained(checks, false)
    }

    /// Joins checks so that each leads to the next if it comes out as `goes_on`, and otherwise decides.
    fn chained(checks: impl IntoIterator<Item = Self>, goes_on: bool) -> Self {
        let (mut steps, mut newest) = (Vec::<Branch>::new(), 0);
        for check in checks {
            match check.verdict() {
                Some(holds) if holds == goes_on => continue,
                Some(_) => return check,
                None => {}
            }
            let start = steps.len();
            for next in steps[newest..].iter_mut().flat_map(|step| &mut step.next) {
                if *next == VERDICTS[usize::from(goes_on)] {
                    *next = start;
                }
            }
            let moved = |next| {
                if VERDICTS.contains(&next) {
                    next
                } else {
                    next + start
                }
            };
            steps.extend(check.steps.iter().map(|step| Branch {
                next: step.next.map(moved),
                test: step.test.clone(),
            }));
            newest = start;
        }
        if steps.is_empty() {
            Self::constant(goes_on)
        } else {
            Self::of_steps(steps)
        }
    }
}
