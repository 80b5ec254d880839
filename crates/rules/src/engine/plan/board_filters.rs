//! Plans a condition on a place as a [`BitboardFilter`] for each block of the board.

use std::sync::Arc;

use super::bounds::Bounds;
use super::conditions::{Logic, Term};
use super::dilation::Dilation;
use super::filters::{Binding, BitboardFilter, ComputedMask};
use super::listings::{Lookup, unfiltered};
use super::planner::{Focus, Planner};
use super::reads::Reads;
use crate::engine::bitboard::{Bitboard, Block, PlaceSet};
use crate::engine::cells::{MAX_THRESHOLD, count_words};
use crate::program::{Expr, Owner, Part, Pieces, Place};

pub struct BoardFilter(Vec<BitboardFilter>);

/// The places that a filter is planned for, and what they stand for.
pub struct Subject<'a> {
    binding: Binding,
    /// The filter is never applied to any other place.
    domain: &'a PlaceSet,
}

impl BoardFilter {
    #[inline]
    pub fn block(&self, block: Block) -> &BitboardFilter {
        &self.0[block.0]
    }

    #[inline]
    pub fn blocks(&self) -> impl Iterator<Item = (Block, &BitboardFilter)> {
        self.0
            .iter()
            .enumerate()
            .map(|(nth, filter)| (Block(nth), filter))
    }

    pub fn is_stored(&self) -> bool {
        self.0.iter().all(BitboardFilter::is_stored)
    }

    pub fn is_wholesale(&self) -> bool {
        self.0.iter().all(BitboardFilter::is_wholesale)
    }

    /// Whether the place could pass in some position.
    pub fn allows(&self, place: Place) -> bool {
        self.block(Block::of(place)).allowed.contains(place)
    }

    pub fn within(self, domain: &PlaceSet) -> Self {
        let blocks = (0..).map(Block).zip(self.0);
        Self(
            blocks
                .map(|(block, filter)| filter.within(domain.block(block)))
                .collect(),
        )
    }
}

impl<'a> Subject<'a> {
    pub fn new(focus: Focus, domain: &'a PlaceSet) -> Self {
        Self {
            binding: Binding {
                focus,
                targets: None,
            },
            domain,
        }
    }

    /// Sources, each of which has one target. `targets` is by source.
    pub fn moves(sources: &'a PlaceSet, targets: Arc<[Place]>) -> Self {
        Self {
            binding: Binding {
                focus: Focus::Source,
                targets: Some(targets),
            },
            domain: sources,
        }
    }

    fn reads(&self) -> Reads {
        match self.binding.targets {
            Some(_) => self.binding.focus.reads() | Reads::TARGET,
            None => self.binding.focus.reads(),
        }
    }
}

impl Planner<'_> {
    pub fn filter(&self, term: Term, subject: &Subject) -> BoardFilter {
        let (condition, wanted) = term;
        let unknown = self.unknown(Part::Expr(condition));
        if unknown.is_within(subject.reads()) {
            let fits = |place| subject.binding.view(&self.view(), place).holds(condition) == wanted;
            return self.by_block(|block| {
                BitboardFilter::fixed(subject.domain.block(block).filter(block, fits))
            });
        } else if !unknown.meets(subject.reads()) {
            let check = self.check(term);
            return self.by_block(|_| match check.verdict() {
                Some(holds) => BitboardFilter::fixed(Bitboard::all_if(holds)),
                None => BitboardFilter::computed(ComputedMask::Any(check.clone(), Vec::new())),
            });
        }
        match Logic::of(term) {
            Logic::All(terms) => self.filter_all(terms, subject),
            Logic::Any(terms) => {
                let filters = terms.into_iter().map(|term| self.filter(term, subject));
                self.combine(filters, BitboardFilter::any)
            }
            Logic::Simple((Expr::Opponent(inner), wanted)) => {
                self.opponent().filter((inner, wanted), subject)
            }
            Logic::Simple(term) => self.simple_filter(term, subject).unwrap_or_else(|| {
                let check = self.check(term);
                self.by_block(|block| {
                    BitboardFilter::computed(ComputedMask::Each(
                        block,
                        subject.binding.clone(),
                        check.clone(),
                    ))
                })
            }),
        }
    }

    pub fn filter_all<'e>(
        &self,
        terms: impl IntoIterator<Item = Term<'e>>,
        subject: &Subject,
    ) -> BoardFilter {
        let filters = terms.into_iter().map(|term| self.filter(term, subject));
        self.combine(filters, BitboardFilter::all)
    }

    /// Joins filters block by block.
    pub fn combine(
        &self,
        filters: impl IntoIterator<Item = BoardFilter>,
        join: fn(Vec<BitboardFilter>) -> BitboardFilter,
    ) -> BoardFilter {
        let mut filters: Vec<_> = filters
            .into_iter()
            .map(|filter| filter.0.into_iter())
            .collect();
        self.by_block(|_| join(filters.iter_mut().filter_map(Iterator::next).collect()))
    }

    fn by_block(&self, filter: impl FnMut(Block) -> BitboardFilter) -> BoardFilter {
        // Once the allowance is spent, later statements are interpreted.
        self.affords(self.layout.blocks().len() * 128);
        BoardFilter(self.layout.blocks().map(filter).collect())
    }

    /// None if the places have to be tried one by one.
    fn simple_filter(&self, term: Term, subject: &Subject) -> Option<BoardFilter> {
        let (focus, flip) = (subject.binding.focus, Bitboard::all_if(!term.1));
        match term.0 {
            Expr::Flagged(flag, spot) if Focus::of(spot) == Some(focus) => {
                let word = |block| self.layout.flags(self.player, (*flag).into(), block);
                Some(self.by_block(|block| BitboardFilter::stored(word(block), flip)))
            }
            Expr::Within(parts) if Focus::of(&parts.0) == Some(focus) => {
                let other = Focus::of_places(&parts.1)?;
                let only = |block| ComputedMask::Only {
                    focus: other,
                    block,
                    flip,
                };
                let is_apart = !subject.reads().meets(other.reads());
                is_apart.then(|| self.by_block(|block| BitboardFilter::computed(only(block))))
            }
            _ => self
                .count_filter(term, subject)
                .or_else(|| self.nearby_filter(term, subject)),
        }
    }

    /// The filter for whether there is anything on a list that depends on the filtered place.
    fn nearby_filter(&self, (condition, wanted): Term, subject: &Subject) -> Option<BoardFilter> {
        let (number, bounds) = self.comparison(condition, wanted)?;
        let (1, is_wanted) = bounds.threshold()? else {
            return None;
        };
        let (listed, fitting) = match number {
            // On a small board few places are asked about.
            _ if self.layout.blocks().len() == 1 => return None,
            Expr::Count(pieces) if pieces.owner != Owner::Nobody => {
                (&pieces.places, self.at_least(pieces, 1, true)?)
            }
            Expr::Size(places) => {
                let (listed, condition) = unfiltered(places);
                let all = self.rules.board.places().collect();
                (
                    listed,
                    self.filter((condition, true), &Subject::new(Focus::Here, &all)),
                )
            }
            _ => return None,
        };
        let Lookup::By(focus, lists) = self.listing(listed).filter(|_| fitting.is_stored())? else {
            return None;
        };
        if focus != subject.binding.focus {
            return None;
        }
        let near = |block| {
            let dilation = Dilation::new(block, &lists, &fitting)?;
            let mask = ComputedMask::Near(dilation, Bitboard::all_if(!is_wanted));
            Some(BitboardFilter::computed(mask))
        };
        self.layout
            .blocks()
            .map(near)
            .collect::<Option<_>>()
            .map(BoardFilter)
    }

    /// The filter for a comparison of what stands on the filtered place itself.
    fn count_filter(&self, (condition, wanted): Term, subject: &Subject) -> Option<BoardFilter> {
        let (Expr::Count(pieces), bounds) = self.comparison(condition, wanted)? else {
            return None;
        };
        // The stores are not in the row of the holes.
        let has_store = pieces.owner == Owner::Nobody && subject.domain.contains(Place::STORE);
        if Focus::of_places(&pieces.places) != Some(subject.binding.focus) || has_store {
            return None;
        } else if let Some((least, is_wanted)) = bounds.threshold() {
            return self.at_least(pieces, least, is_wanted);
        }
        let Bounds {
            low,
            high,
            is_inside,
        } = bounds;
        let ends = [
            self.at_least(pieces, low, is_inside)?,
            self.at_least(pieces, high + 1, !is_inside)?,
        ];
        Some(self.combine(
            ends,
            if is_inside {
                BitboardFilter::all
            } else {
                BitboardFilter::any
            },
        ))
    }

    /// The places that hold `least` or more if that `is_wanted`, and otherwise the others.
    pub fn at_least(&self, pieces: &Pieces, least: i64, is_wanted: bool) -> Option<BoardFilter> {
        let (least, rows) = (u8::try_from(least).ok()?, self.counted(pieces));
        if !(1..=MAX_THRESHOLD).contains(&least) || least > 1 && rows.len() > 1 {
            return None;
        }
        let flip = Bitboard::all_if(!is_wanted);
        Some(self.by_block(|block| {
            let by_owner = rows.iter().map(|counted| {
                let (row, visible) = (counted.row.block(block), counted.visible(block));
                let holding = match row.marks(least) {
                    Some(word) => BitboardFilter::stored(word, flip),
                    None => {
                        let words = count_words(self.layout.row_words(), block);
                        BitboardFilter::computed(ComputedMask::AtLeast {
                            row,
                            words,
                            least,
                            flip,
                        })
                    }
                };
                if is_wanted {
                    BitboardFilter::all(vec![holding, BitboardFilter::fixed(visible)])
                } else {
                    BitboardFilter::any(vec![holding, BitboardFilter::fixed(!visible)])
                }
            });
            if is_wanted {
                BitboardFilter::any(by_owner.collect())
            } else {
                BitboardFilter::all(by_owner.collect())
            }
        }))
    }
}
