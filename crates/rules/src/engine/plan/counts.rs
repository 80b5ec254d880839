//! Counts of pieces and seeds, read straight from a position's cells.

use std::ops::ControlFlow;

use super::bounds::Bounds;
use super::checks::{Check, Predicate, Query};
use super::conditions::Finish;
use super::listings::Lookup;
use super::planner::{Focus, Planner};
use super::reads::Reads;
use crate::engine::bitboard::{Bitboard, Block, PlaceSet};
use crate::engine::cells::{Probe, Row, Selection};
use crate::engine::position::Position;
use crate::program::{Expr, Owner, Part, Pieces, Place, Places, Spot};

/// A row of cells that a count takes in.
#[derive(Clone, Copy)]
pub struct Counted {
    pub row: Row,
    /// True if its pieces off the board do not count. See [`crate::engine::evaluate::View::owners`].
    pub is_private: bool,
}

impl Counted {
    /// The places of a block on which its pieces count.
    pub fn visible(self, block: Block) -> Bitboard {
        if self.is_private {
            block.sites()
        } else {
            Bitboard::ALL
        }
    }

    #[inline]
    fn on(self, position: &Position, place: Place) -> i32 {
        let count = position.cells.count(self.row, place.index());
        i32::from(count) * i32::from(!self.is_private | place.is_site())
    }
}

impl Planner<'_> {
    /// The rows that hold these pieces. For seeds, the stores are left out.
    pub fn counted(&self, pieces: &Pieces) -> Vec<Counted> {
        if pieces.owner == Owner::Nobody {
            return vec![Counted {
                row: self.layout.holes(),
                is_private: false,
            }];
        }
        let owners = |place| self.view().owners(pieces, place);
        let counted = |owner| Counted {
            row: self.layout.pieces(owner, pieces.kind),
            is_private: owners(Place::OFF).all(|other| other != owner),
        };
        owners(Place::site(1)).map(counted).collect()
    }

    pub fn count<T: 'static>(&self, pieces: &Pieces, finish: impl Finish<T>) -> Option<Query<T>> {
        if let Some(selections) = self.selections(pieces) {
            return Some(match <[_; 1]>::try_from(selections) {
                Ok([only]) => Box::new(move |view| finish(view.position.cells.sum(&only).into())),
                Err(several) => Box::new(move |view| {
                    let sums = several.iter().map(|one| view.position.cells.sum(one));
                    finish(sums.map(i32::from).sum())
                }),
            });
        }
        let (places, player) = (&pieces.places, self.player);
        if pieces.owner == Owner::Nobody {
            let seeds = move |position: &Position, place| position.seeds(player, place).into();
            return self.sum(places, seeds, finish);
        }
        match self.counted(pieces)[..] {
            [only] => self.sum(
                places,
                move |position, place| only.on(position, place),
                finish,
            ),
            ref several => {
                let several = several.to_vec();
                let on = move |position: &Position, place| {
                    several.iter().map(|one| one.on(position, place)).sum()
                };
                self.sum(places, on, finish)
            }
        }
    }

    /// A count on places that lie around `first of …`, such as the attackers of a king. The spot is
    /// found by a query, and the count is then planned as if that were `here`.
    pub fn count_around<T: 'static>(
        &self,
        pieces: &Pieces,
        finish: impl Finish<T>,
    ) -> Option<Query<T>> {
        // Any other use of `here` or `outer` would be given the wrong place.
        if Reads::of(Part::Pieces(pieces)).meets(Reads::HERE | Reads::OUTER) {
            return None;
        }
        let mut around = pieces.clone();
        let centre = match &mut around.places {
            Places::One(spot) => spot,
            Places::Rays(parts) => &mut parts.0,
            Places::Paths(paths) => &mut paths.from,
            _ => return None,
        };
        let Spot::First(candidates) = std::mem::replace(centre, Spot::Here) else {
            return None;
        };

        let query = self.query(&candidates)?;
        let count = self.number(&Expr::Count(Box::new(around)), std::convert::identity);
        Some(Box::new(move |view| {
            finish(
                query
                    .first(view)
                    .map_or(0, |centre| count(&Focus::Here.on(*view, centre))),
            )
        }))
    }

    fn sum<T: 'static>(
        &self,
        places: &Places,
        on: impl Fn(&Position, Place) -> i32 + Send + Sync + 'static,
        finish: impl Finish<T>,
    ) -> Option<Query<T>> {
        if let Some(focus) = Focus::of_places(places) {
            return Some(Box::new(move |view| {
                finish(on(view.position, focus.place(view)))
            }));
        }
        let query = self.query(places)?;
        Some(Box::new(move |view| {
            let mut sum = 0;
            query.for_each(view, |block, found| {
                sum += found
                    .places(block)
                    .map(|place| on(view.position, place))
                    .sum::<i32>();
            });
            finish(sum)
        }))
    }

    /// The cells that are meant, for each owner, if the places are listed and none of them twice.
    fn selections(&self, pieces: &Pieces) -> Option<Vec<Selection>> {
        let Places::Listed(places) = &pieces.places else {
            return None;
        };
        let select = |counted: Counted| self.selection(pieces, counted.row, places);
        PlaceSet::distinct(places)?;
        Some(self.counted(pieces).into_iter().map(select).collect())
    }

    fn selection(&self, pieces: &Pieces, row: Row, places: &[Place]) -> Selection {
        let mut selection = Selection::default();
        for &place in places {
            let (row, index) = match pieces.owner {
                Owner::Nobody => self.layout.seeds(self.player, place),
                _ => (row, place.index()),
            };
            selection.add(row, index);
        }
        selection
    }

    pub fn counter_within(&self, counter: u8, bounds: Bounds) -> Check {
        let cell = self.layout.counter(self.player, counter.into());
        match bounds.among(i16::MIN.into()..=i16::MAX.into()) {
            Ok(range) => {
                Predicate::Probe(Probe::signed(cell, range).or_opposite(bounds.is_inside)).into()
            }
            Err(holds) => Check::constant(holds),
        }
    }

    /// A check that a count is within bounds, if there is a quicker way than to work the count out.
    pub fn count_within(&self, pieces: &Pieces, bounds: Bounds) -> Option<Check> {
        let [counted] = self.counted(pieces)[..] else {
            return None;
        };
        if let Some(focus) = Focus::of_places(&pieces.places) {
            // The place could be a store, which is not in the row of the holes.
            if pieces.owner == Owner::Nobody {
                return None;
            }
            return marked(focus, counted, bounds);
        }
        let Some(Lookup::Fixed(mut places)) = self.listing(&pieces.places) else {
            return self.presence(pieces, counted, bounds);
        };
        PlaceSet::distinct(&places)?;
        places.retain(|place| !counted.is_private || place.is_site());
        if let Some(check) = self.probe(pieces, counted.row, &places, bounds) {
            return Some(check);
        } else if pieces.kind.is_some() || self.rules.changes_owners {
            return None;
        }
        // A player's pieces are conserved, so the count on all other places tells as much.
        let owner = self.view().owners(pieces, Place::site(1)).next()?;
        let (total, listed) = (self.rules.start.total(owner), PlaceSet::from_iter(places));
        let others: Vec<_> = self
            .rules
            .board
            .places()
            .filter(|place| !listed.contains(*place))
            .collect();
        self.probe(pieces, counted.row, &others, bounds.of_rest(total.into()))
    }

    fn probe(&self, pieces: &Pieces, row: Row, places: &[Place], bounds: Bounds) -> Option<Check> {
        let range = match bounds.among(0..=if places.is_empty() { 0 } else { u8::MAX.into() }) {
            Ok(range) => range,
            Err(holds) => return Some(Check::constant(holds)),
        };
        let has_store = pieces.owner == Owner::Nobody && places.contains(&Place::STORE);
        if !has_store && matches!((*range.start(), *range.end()), (0, 0) | (1, 255)) {
            let wants_some = (*range.start() == 1) == bounds.is_inside;
            let places: PlaceSet = places.iter().copied().collect();
            let probes = places.blocks().map(|(block, places)| {
                Predicate::Probe(Probe::occupying(row, block, places).or_opposite(wants_some))
                    .into()
            });
            return Some(if wants_some {
                Check::any(probes)
            } else {
                Check::all(probes)
            });
        }
        let probe = Probe::summing(&self.selection(pieces, row, places), range)?;
        Some(Predicate::Probe(probe.or_opposite(bounds.is_inside)).into())
    }

    /// The check for bounds that ask only whether there are any such pieces.
    fn presence(&self, pieces: &Pieces, counted: Counted, bounds: Bounds) -> Option<Check> {
        let (1, is_wanted) = bounds.threshold()? else {
            return None;
        };
        let query = self.query(&pieces.places)?;
        if pieces.owner == Owner::Nobody && query.may_have(Place::STORE) {
            return None;
        }

        if self.layout.blocks().len() == 1
            && let Some(Lookup::By(focus, lists)) = self.listing(&pieces.places)
        {
            let visible = |list: &Vec<Place>| {
                Bitboard::from_iter(list.iter().copied()) & counted.visible(Block::FIRST)
            };
            let places = lists.iter().map(visible).collect();
            return Some(
                Predicate::Meets {
                    focus,
                    row: counted.row,
                    places,
                    is_wanted,
                }
                .into(),
            );
        }
        let listed = query.lists_any(is_wanted);
        let asked = Check::closure(move |view| {
            let found = query.try_each(view, |listed, found| {
                let occupied = view.position.cells.occupied(counted.row, listed.block)
                    & counted.visible(listed.block);
                if occupied.meets(found) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            found.is_break() == is_wanted
        });
        Some(if is_wanted {
            Check::all([listed, asked])
        } else {
            Check::any([listed, asked])
        })
    }
}

/// The check on one place, for bounds that a row's bitboards can judge.
fn marked(focus: Focus, counted: Counted, bounds: Bounds) -> Option<Check> {
    let reaches = |least: i64, is_wanted| {
        let word = counted.row.marks(least.try_into().ok()?)?;
        Some(
            Predicate::Marked {
                focus,
                word,
                sites_only: counted.is_private,
                is_wanted,
            }
            .into(),
        )
    };
    if let Some((least, is_wanted)) = bounds.threshold() {
        return reaches(least, is_wanted);
    }
    let ends = [
        reaches(bounds.low, bounds.is_inside)?,
        reaches(bounds.high + 1, !bounds.is_inside)?,
    ];
    Some(if bounds.is_inside {
        Check::all(ends)
    } else {
        Check::any(ends)
    })
}
