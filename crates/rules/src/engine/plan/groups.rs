//! Whether a group has a member with something beside it, such as a stone with an empty neighbour.
//! The search stops at the first.

use smallvec::SmallVec;

use super::board_filters::{BoardFilter, Subject};
use super::checks::Check;
use super::listings::{Lookup, unfiltered};
use super::planner::{Focus, Planner};
use super::reads::Reads;
use crate::engine::bitboard::{Bitboard, Block, BoardSet};
use crate::engine::evaluate::View;
use crate::program::{Expr, Headings, Owner, Part, Place, Spot};

struct GroupSearch {
    start: Focus,
    members: BoardFilter,
    sought: BoardFilter,
    /// By place, its neighbours, and where what is sought may lie.
    around: Vec<[Box<[Place]>; 2]>,
}

/// The places that pass a filter, worked out for each block when it is first needed.
struct Passing<'a> {
    filter: &'a BoardFilter,
    /// A bit for each block that has been worked out.
    known: u64,
    places: BoardSet,
}

impl<'a> Passing<'a> {
    fn new(filter: &'a BoardFilter) -> Self {
        Self {
            filter,
            known: 0,
            places: BoardSet::EMPTY,
        }
    }

    #[inline(always)]
    fn contains(&mut self, view: &View, place: Place) -> bool {
        if self.known >> Block::of(place).0 & 1 == 0 {
            self.work_out(view, Block::of(place));
        }
        self.places.contains(place)
    }

    #[inline(never)]
    fn work_out(&mut self, view: &View, block: Block) {
        self.places[block] = self.filter.block(block).apply(view, Bitboard::ALL);
        self.known |= 1 << block.0;
    }
}

impl GroupSearch {
    fn succeeds(&self, view: &View) -> bool {
        let (mut untried, mut sought) = (Passing::new(&self.members), Passing::new(&self.sought));
        let mut open = SmallVec::<[Place; 64]>::new();
        let mut next: &[Place] = &[self.start.place(view)];
        loop {
            for &site in next {
                if untried.contains(view, site) {
                    let [_, beside] = &self.around[site.index()];
                    if beside.iter().any(|place| sought.contains(view, *place)) {
                        return true;
                    }
                    untried.places.remove(site);
                    open.push(site);
                }
            }
            let Some(member) = open.pop() else {
                return false;
            };
            next = &self.around[member.index()][0];
        }
    }
}

impl Planner<'_> {
    /// A check that some member of a group meets a condition if that `is_wanted`, and otherwise that
    /// none does.
    pub fn group_search(
        &self,
        (start, headings, membership): &(Spot, Headings, Expr),
        condition: &Expr,
        is_wanted: bool,
    ) -> Option<Check> {
        let (board, start) = (&self.rules.board, Focus::of(start)?);
        let (sites, places) = (board.sites().collect(), board.places().collect());
        let wholesale = |condition, domain| {
            let is_apart = !Reads::of(Part::Expr(condition)).meets(Reads::OUTER);
            let filter = self.filter((condition, true), &Subject::new(Focus::Here, domain));
            (is_apart && filter.is_wholesale()).then(|| filter.within(domain))
        };
        let (number, bounds) = self.comparison(condition, true)?;
        let (listed, sought) = match (number, bounds.threshold()?) {
            (Expr::Size(beside), (1, true)) => {
                let (listed, fits) = unfiltered(beside);
                (listed, wholesale(fits, &places)?)
            }
            (Expr::Count(pieces), (1, true)) if pieces.owner != Owner::Nobody => {
                (&pieces.places, self.at_least(pieces, 1, true)?)
            }
            _ => return None,
        };
        let Lookup::By(Focus::Here, beside) = self.listing(listed)? else {
            return None;
        };
        let around = board.places().zip(beside).map(|(place, beside)| {
            let rays = board.rays_from(place).iter();
            let joined = rays.filter(|ray| ray.heading.meets(*headings));
            [joined.map(|ray| ray.places[0]).collect(), beside.into()]
        });
        let search = GroupSearch {
            start,
            members: wholesale(membership, &sites)?,
            sought,
            around: around.collect(),
        };
        Some(Check::closure(move |view| {
            search.succeeds(view) == is_wanted
        }))
    }
}
