//! The places that a statement means in a position, found with bitboards.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::board_filters::{BoardFilter, Subject};
use super::checks::{Check, Predicate};
use super::listings::{Lookup, unfiltered};
use super::order::Order;
use super::planner::{Focus, Planner};
use super::reads::Reads;
use crate::engine::bitboard::{Bitboard, Block, PlaceSet};
use crate::engine::evaluate::View;
use crate::program::{Part, Place, Places};

/// Some listed places, as far as they pass a `where` or a `while`.
pub struct PlaceQuery {
    /// The list, cut wherever it passes from one block to another.
    listing: Lookup<SmallVec<[Order; 1]>>,
    filter: BoardFilter,
    /// True for `while`: the first place that fails ends the list.
    stops: bool,
}

impl PlaceQuery {
    /// A check that any place is listed at all if that `is_wanted`, and otherwise that none is. It
    /// costs less than the query.
    pub fn lists_any(&self, is_wanted: bool) -> Check {
        match &self.listing {
            Lookup::Fixed(_) => Check::constant(is_wanted),
            Lookup::By(focus, table) => {
                let fits = table.iter().map(|listed| listed.is_empty() != is_wanted);
                Predicate::Among(*focus, fits.collect()).into()
            }
        }
    }

    pub fn may_have(&self, place: Place) -> bool {
        self.filter.allows(place)
    }

    /// Visits each part of the list, with those of its places that are found.
    #[inline(always)]
    pub fn try_each<B>(
        &self,
        view: &View,
        mut visit: impl FnMut(&Order, Bitboard) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for listed in self.listing.get(view) {
            let passing = self.filter.block(listed.block).apply(view, listed.all);
            if self.stops && passing != listed.all {
                return visit(listed, listed.prefix(passing));
            }
            visit(listed, passing)?;
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub fn for_each(&self, view: &View, mut visit: impl FnMut(Block, Bitboard)) {
        let _ = self.try_each::<()>(view, |listed, found| {
            visit(listed.block, found);
            ControlFlow::Continue(())
        });
    }

    /// All that is found, for a caller who will then change the position.
    #[inline(always)]
    pub fn find(&self, view: &View) -> SmallVec<[(Block, Bitboard); 2]> {
        let mut all = SmallVec::new();
        self.for_each(view, |block, found| all.push((block, found)));
        all
    }

    pub fn first(&self, view: &View) -> Option<Place> {
        self.try_each(view, |listed, found| {
            listed.try_each(found, ControlFlow::Break)
        })
        .break_value()
    }
}

impl Planner<'_> {
    /// None if the list depends on the position or could have a place twice, or if the condition
    /// speaks of the place of an enclosing one.
    pub fn query(&self, places: &Places) -> Option<PlaceQuery> {
        let (listed, condition) = match places {
            Places::While(parts) => (&parts.0, &parts.1),
            _ => unfiltered(places),
        };
        if Reads::of(Part::Expr(condition)).meets(Reads::OUTER) {
            return None;
        }
        let listing = self.listing(listed)?;
        let domain: PlaceSet = match &listing {
            Lookup::Fixed(places) => places.iter().copied().collect(),
            Lookup::By(_, table) => table.iter().flatten().copied().collect(),
        };
        let filter = self
            .filter((condition, true), &Subject::new(Focus::Here, &domain))
            .within(&domain);
        let stops = matches!(places, Places::While(_));
        let listing = listing.try_map(|places| {
            let can_be_reached = |place: &&Place| !stops || filter.allows(**place);
            let reached = &places[..places.iter().take_while(can_be_reached).count()];
            PlaceSet::distinct(reached)?;
            Some(Order::by_block(reached).collect())
        })?;
        Some(PlaceQuery {
            listing,
            filter,
            stops,
        })
    }
}
