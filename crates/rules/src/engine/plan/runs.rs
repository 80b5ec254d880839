//! Whether there is a straight run of some length through a place, as in a mill.

use smallvec::SmallVec;

use super::board_filters::{BoardFilter, Subject};
use super::checks::Check;
use super::planner::{Focus, Planner};
use crate::engine::bitboard::{Bitboard, Block, PlaceSet};
use crate::engine::evaluate::View;
use crate::program::{Expr, Headings, Place, Spot};

/// Every run of one length through one place.
struct Runs {
    /// The places that they cover, by block.
    covered: SmallVec<[(Block, Bitboard); 1]>,
    /// Each run in turn, as a bitboard for each of those blocks.
    runs: Vec<Bitboard>,
}

impl Planner<'_> {
    /// A check that `least` sites in a row through a spot all fit if that `is_wanted`, and otherwise
    /// that none do.
    pub fn run_through(
        &self,
        (spot, headings, condition): &(Spot, Headings, Expr),
        least: i64,
        is_wanted: bool,
    ) -> Option<Check> {
        let (focus, length) = (Focus::of(spot)?, usize::try_from(least).ok()?);
        if length < 2 {
            return None;
        }
        let find = |view: &View| self.runs(focus.place(view), *headings, length);
        let table = self.table(focus, find, |found| {
            size_of::<Runs>() + size_of_val(&found.runs[..])
        })?;
        let sites = self.rules.board.sites().collect();
        let filter = self.filter((condition, true), &Subject::new(Focus::Here, &sites));
        if self.layout.blocks().len() == 1 && filter.is_stored() {
            let filter = filter.block(Block::FIRST).clone();
            let table: Vec<_> = table.into_iter().map(|found| found.runs).collect();
            return Some(Check::closure(move |view| {
                let unfit = !filter.apply_stored(&view.position.cells, Bitboard::ALL);
                let mut runs = table[focus.place(view).index()].iter();
                runs.any(|run| !run.meets(unfit)) == is_wanted
            }));
        }
        Some(Check::closure(move |view| {
            let Runs { covered, runs } = &table[focus.place(view).index()];
            (!runs.is_empty() && any_fits(view, &filter, covered, runs)) == is_wanted
        }))
    }

    fn runs(&self, place: Place, headings: Headings, length: usize) -> Runs {
        let rays = self.rules.board.rays_from(place);
        let (mut runs, mut covered) = (Vec::new(), Vec::new());
        for ray in rays.iter().filter(|ray| ray.heading.meets(headings)) {
            let opposite = ray.opposite(rays).map_or(&[][..], |other| &other.places);
            for ahead in 0..length.min(ray.places.len() + 1) {
                let Some(behind) = opposite.get(..length - 1 - ahead) else {
                    continue;
                };
                let places = [&[place], &ray.places[..ahead], behind].concat();
                // On a ring, the two ways may overlap.
                if let Some(run) = PlaceSet::distinct(&places)
                    && !runs.contains(&run)
                {
                    runs.push(run);
                    covered.extend(places);
                }
            }
        }
        let covered: SmallVec<_> = PlaceSet::from_iter(covered).blocks().collect();
        let mut bitboards = Vec::new();
        for run in runs {
            bitboards.extend(
                covered
                    .iter()
                    .map(|(block, _): &(Block, _)| run.block(*block)),
            );
        }
        Runs {
            covered,
            runs: bitboards,
        }
    }
}

/// Whether some run has no unfit place in any block.
fn any_fits(
    view: &View,
    filter: &BoardFilter,
    covered: &[(Block, Bitboard)],
    runs: &[Bitboard],
) -> bool {
    let view = &view.inside();
    let unfit_in = |&(block, places): &(Block, Bitboard)| !filter.block(block).apply(view, places);
    let unfit: SmallVec<[Bitboard; 4]> = covered.iter().map(unfit_in).collect();
    let fits = |run: &[Bitboard]| {
        run.iter()
            .zip(&unfit)
            .all(|(part, unfit)| !part.meets(*unfit))
    };
    runs.chunks(unfit.len()).any(fits)
}
