//! Places along the straight ways across a board.

use smallvec::SmallVec;

use super::bitboard::BoardSet;
use super::evaluate::View;
use crate::program::{Expr, Headings, Paths, Place, Reach};

impl<'a> View<'a> {
    pub fn along_rays(
        &self,
        from: Place,
        headings: Headings,
        reach: &Reach,
    ) -> SmallVec<[Place; 24]> {
        let board = &self.rules.board;
        let mut found = SmallVec::new();
        for ray in board
            .rays_from(from)
            .iter()
            .filter(|ray| ray.heading.meets(headings))
        {
            let places = match reach {
                Reach::Exactly(distance) => {
                    let index = usize::try_from(self.number(distance).saturating_sub(1)).ok();
                    index
                        .and_then(|index| ray.places.get(index..=index))
                        .unwrap_or_default()
                }
                Reach::All => &ray.places,
                Reach::Open | Reach::Nearest => {
                    let is_empty = |place: &&Place| self.position.is_empty(**place);
                    let (open, rest) = ray
                        .places
                        .split_at(ray.places.iter().take_while(is_empty).count());
                    if matches!(reach, Reach::Open) {
                        open
                    } else {
                        rest.get(..1).unwrap_or_default()
                    }
                }
            };
            for place in places {
                // Only a ring can lead to one site in two directions.
                if !board.has_rings() || !found.contains(place) {
                    found.push(*place);
                }
            }
        }
        found
    }

    pub fn along_paths(&self, from: Place, paths: &Paths) -> SmallVec<[Place; 24]> {
        let (mut found, vectors) = (SmallVec::new(), &paths.vectors);
        for course in paths.courses_from(from) {
            let mut screens = 0;
            for (steps, &place) in (1..).zip(course) {
                if steps >= vectors.steps.len()
                    && screens == vectors.screens
                    && !found.contains(&place)
                {
                    found.push(place);
                }
                screens += u8::from(!self.position.is_empty(place));
                if screens > vectors.screens {
                    break;
                }
            }
        }
        found
    }

    /// In the order of their numbers. Empty if `member` itself does not fit.
    pub fn group(
        &self,
        member: Place,
        headings: Headings,
        condition: &Expr,
    ) -> SmallVec<[Place; 24]> {
        let (mut group, board) = (SmallVec::<[Place; 24]>::new(), &self.rules.board);
        if !member.is_site() || !self.holds_at(member, condition) {
            return group;
        }
        let mut tried = BoardSet::EMPTY;
        tried.insert(member);
        group.push(member);
        let mut done = 0;
        while let Some(&site) = group.get(done) {
            for ray in board
                .rays_from(site)
                .iter()
                .filter(|ray| ray.heading.meets(headings))
            {
                let neighbour = ray.places[0];
                if tried.insert(neighbour) && self.holds_at(neighbour, condition) {
                    group.push(neighbour);
                }
            }
            done += 1;
        }
        group.sort_unstable();
        group
    }

    /// The shortest ray from one site that reaches another, cut at that site: the places before
    /// it, and those after it.
    pub fn way(&self, from: Place, to: Place) -> Option<(&'a [Place], &'a [Place])> {
        let cut = self.rules.board.rays_from(from).iter().filter_map(|ray| {
            let index = ray.places.iter().position(|place| *place == to)?;
            Some((&ray.places[..index], &ray.places[index + 1..]))
        });
        cut.min_by_key(|(before, _)| before.len())
    }

    /// The most sites in a row, through `place`, that all fit.
    pub fn run_through(&self, place: Place, headings: Headings, condition: &Expr) -> usize {
        if !self.holds_at(place, condition) {
            return 0;
        }
        let rays = self.rules.board.rays_from(place);
        let fitting = |places: &[Place]| {
            places
                .iter()
                .take_while(|here| self.holds_at(**here, condition))
                .count()
        };
        let runs = rays
            .iter()
            .filter(|ray| ray.heading.meets(headings))
            .map(|ray| {
                let opposite = ray.opposite(rays);
                let ahead = fitting(&ray.places);
                // A ring that fits all the way round has been counted already.
                let is_whole_ring = ahead == ray.places.len()
                    && opposite.is_some_and(|o| o.places.first() == ray.places.last());
                match opposite {
                    Some(other) if !is_whole_ring => ahead + fitting(&other.places),
                    _ => ahead,
                }
            });
        1 + runs.max().unwrap_or(0)
    }
}
