//! A condition on a place, judged for all the places of a bitboard at once.

use std::sync::Arc;

use super::checks::Check;
use super::dilation::Dilation;
use super::planner::Focus;
use crate::engine::bitboard::{Bitboard, Block};
use crate::engine::cells::{Cells, Row};
use crate::engine::evaluate::View;
use crate::program::Place;

/// Keeps those places of one block that are `allowed` and that pass every stage.
#[derive(Clone)]
pub struct BitboardFilter {
    pub allowed: Bitboard,
    /// The commonest stages, kept apart so that they need no branch.
    masks: Vec<Stage<StoredMask>>,
    stages: Vec<Stage<ComputedMask>>,
}

#[derive(Clone)]
struct Stage<M> {
    /// Places that pass whatever the mask says.
    exempt: Bitboard,
    mask: M,
}

/// A bitboard that the position keeps in one of its words, or with `flip` its complement.
#[derive(Clone)]
struct StoredMask {
    word: usize,
    flip: Bitboard,
}

#[derive(Clone)]
#[repr(u8)]
pub enum ComputedMask {
    /// The places that hold `least` or more, or with `flip` the others.
    AtLeast {
        row: Row,
        words: usize,
        least: u8,
        flip: Bitboard,
    },
    /// The place of a focus if that is in the block, or with `flip` the others.
    Only {
        focus: Focus,
        block: Block,
        flip: Bitboard,
    },
    /// The places that a dilation finds, or with its flip the others.
    Near(Dilation, Bitboard),
    /// The places for which a check holds, tried one by one.
    Each(Block, Binding, Check),
    /// All places if the check holds, and otherwise those that pass one of the filters.
    Any(Check, Vec<BitboardFilter>),
}

/// What a place that is being filtered stands for in the condition.
#[derive(Clone)]
pub struct Binding {
    pub focus: Focus,
    /// Where the places are sources and each has one target: that target, by source.
    pub targets: Option<Arc<[Place]>>,
}

impl Binding {
    #[inline]
    pub fn view<'a>(&self, view: &View<'a>, place: Place) -> View<'a> {
        let view = self.focus.on(*view, place);
        match &self.targets {
            Some(targets) => Focus::Target.on(view, targets[place.index()]),
            None => view,
        }
    }
}

impl BitboardFilter {
    /// A filter that passes the same places in every position.
    pub fn fixed(allowed: Bitboard) -> Self {
        Self {
            allowed,
            masks: Vec::new(),
            stages: Vec::new(),
        }
    }

    pub fn stored(word: usize, flip: Bitboard) -> Self {
        let stage = Stage {
            exempt: Bitboard::NONE,
            mask: StoredMask { word, flip },
        };
        Self {
            masks: vec![stage],
            ..Self::fixed(Bitboard::ALL)
        }
    }

    pub fn computed(mask: ComputedMask) -> Self {
        let stage = Stage {
            exempt: Bitboard::NONE,
            mask,
        };
        Self {
            stages: vec![stage],
            ..Self::fixed(Bitboard::ALL)
        }
    }

    pub fn is_fixed(&self) -> bool {
        self.masks.is_empty() && self.stages.is_empty()
    }

    /// Whether it reads nothing but bitboards that the position keeps.
    pub fn is_stored(&self) -> bool {
        self.stages.is_empty()
    }

    /// Whether it costs no more for a whole block than for one place.
    pub fn is_wholesale(&self) -> bool {
        self.stages.iter().all(|stage| match &stage.mask {
            ComputedMask::Each(..) => false,
            ComputedMask::Any(_, filters) => filters.iter().all(Self::is_wholesale),
            _ => true,
        })
    }

    pub fn all(filters: Vec<Self>) -> Self {
        let mut all = Self::fixed(Bitboard::ALL);
        for filter in filters {
            all.allowed = all.allowed & filter.allowed;
            all.masks.extend(filter.masks);
            all.stages.extend(filter.stages);
        }
        all
    }

    pub fn any(filters: Vec<Self>) -> Self {
        let (fixed, mut open): (Vec<_>, Vec<_>) = filters.into_iter().partition(Self::is_fixed);
        let mut any = match open.len() {
            0 => Self::fixed(Bitboard::NONE),
            1 => open.remove(0),
            _ => Self::computed(ComputedMask::any(open)),
        };
        for passing in fixed {
            any.allowed = any.allowed | passing.allowed;
            let masks = any.masks.iter_mut().map(|stage| &mut stage.exempt);
            for exempt in masks.chain(any.stages.iter_mut().map(|stage| &mut stage.exempt)) {
                *exempt = *exempt | passing.allowed;
            }
        }
        any
    }

    /// The filter for `domain` alone, without the stages that all of its places are exempt from.
    pub fn within(mut self, domain: Bitboard) -> Self {
        self.allowed = self.allowed & domain;
        self.masks.retain(|stage| self.allowed.meets(!stage.exempt));
        self.stages
            .retain(|stage| self.allowed.meets(!stage.exempt));
        self
    }

    /// The places that pass in every position.
    pub fn certain(&self) -> Bitboard {
        let masks = self.masks.iter().map(|stage| stage.exempt);
        masks
            .chain(self.stages.iter().map(|stage| stage.exempt))
            .fold(self.allowed, |certain, exempt| certain & exempt)
    }

    /// All that there is to applying a filter that [`Self::is_stored`].
    #[inline(always)]
    pub fn apply_stored(&self, cells: &Cells, places: Bitboard) -> Bitboard {
        let mut places = places & self.allowed;
        for Stage { exempt, mask } in &self.masks {
            places = places & ((Bitboard(cells.word(mask.word)) ^ mask.flip) | *exempt);
        }
        places
    }

    #[inline(always)]
    pub fn apply(&self, view: &View, places: Bitboard) -> Bitboard {
        let cells = &view.position.cells;
        let mut places = self.apply_stored(cells, places);
        for stage in &self.stages {
            let asked = places & !stage.exempt;
            let passing = match stage.mask {
                _ if asked.is_empty() => continue,
                ComputedMask::Any(ref whole, _) if whole.holds(view) => continue,
                ComputedMask::Any(_, ref filters) if filters.is_empty() => Bitboard::NONE,
                ref mask => mask.passing(view, asked),
            };
            places = places & (passing | stage.exempt);
        }
        places
    }
}

#[inline(never)]
fn check_each(
    view: &View,
    block: Block,
    places: Bitboard,
    binding: &Binding,
    check: &Check,
) -> Bitboard {
    places.filter(block, |place| check.holds(&binding.view(view, place)))
}

#[inline(never)]
fn pass_any(view: &View, places: Bitboard, filters: &[BitboardFilter]) -> Bitboard {
    let pass =
        |passed: Bitboard, filter: &BitboardFilter| passed | filter.apply(view, places & !passed);
    filters.iter().fold(Bitboard::NONE, pass)
}

impl ComputedMask {
    /// Those of some places that pass, and perhaps others. The check of an `Any` has failed.
    #[inline(never)]
    fn passing(&self, view: &View, places: Bitboard) -> Bitboard {
        match *self {
            Self::AtLeast {
                row,
                words,
                least,
                flip,
            } => view.position.cells.at_least(row, words, least) ^ flip,
            Self::Only { focus, block, flip } => {
                let place = focus.place(view);
                (Bitboard::of(place) & Bitboard::all_if(Block::of(place) == block)) ^ flip
            }
            Self::Near(ref dilation, flip) => dilation.find(&view.position.cells, flip),
            Self::Each(block, ref binding, ref check) => {
                check_each(view, block, places, binding, check)
            }
            Self::Any(_, ref filters) => pass_any(view, places, filters),
        }
    }

    /// Checks that pass all places or none are the cheapest, so they are gathered and asked first.
    fn any(filters: Vec<BitboardFilter>) -> Self {
        let (mut wholes, mut others) = (Vec::new(), Vec::new());
        for mut filter in filters {
            let is_one_stage = filter.allowed == Bitboard::ALL && filter.masks.is_empty();
            match &mut filter.stages[..] {
                [
                    Stage {
                        exempt: Bitboard::NONE,
                        mask: Self::Any(whole, inner),
                    },
                ] if is_one_stage => {
                    wholes.push(std::mem::take(whole));
                    others.append(inner);
                }
                _ => others.push(filter),
            }
        }
        Self::Any(Check::any(wholes), others)
    }
}
