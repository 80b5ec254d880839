//! The sites that a piece passes on its ways from one source, and on which of them it may stop.

use super::planner::{Focus, Planner};
use super::reads::Reads;
use crate::program::{Part, Place, Places, Reach, Spot};

/// Up to 64 steps, course after course, in the order of the moves. Each mask has a bit for each step.
#[derive(Clone, Debug, Default)]
pub struct Courses {
    pub places: Vec<Place>,
    /// The last step of each course.
    lasts: u64,
    /// Where the piece may stop if the site is empty, and where if it is occupied.
    pub stops: [u64; 2],
    /// How many of the sites before a stop must be occupied.
    pub screens: u8,
}

const MOST_STEPS: usize = u64::BITS as usize;

/// The numbers of a mask's steps, from the first.
#[inline]
pub fn steps(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let step = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        step
    })
}

impl Courses {
    /// Adds a course with no stop on its first `passed` sites. There must be room.
    fn add(&mut self, course: &[Place], passed: usize, stops: [bool; 2]) {
        for (nth, &place) in course.iter().enumerate() {
            let bit = 1 << self.places.len();
            self.places.push(place);
            for (mask, may_stop) in self.stops.iter_mut().zip(stops) {
                if may_stop && nth >= passed {
                    *mask |= bit;
                }
            }
            if nth + 1 == course.len() {
                self.lasts |= bit;
            }
        }
    }

    pub fn all_stops(&self) -> u64 {
        self.stops[0] | self.stops[1]
    }

    /// Whether it matters which sites are occupied.
    pub fn can_be_blocked(&self) -> bool {
        self.lasts.count_ones() as usize != self.places.len()
            || self.stops[0] != self.stops[1]
            || self.screens > 0
    }

    /// The sites that come before a step on its course.
    pub fn passed(&self, step: usize) -> &[Place] {
        let earlier_lasts = self.lasts & ((1 << step) - 1);
        let first = (u64::BITS - earlier_lasts.leading_zeros()) as usize;
        &self.places[first..step]
    }

    /// The steps whose places fit.
    #[inline(always)]
    pub fn matching(&self, fits: impl Fn(Place) -> bool) -> u64 {
        let places = self.places.iter();
        places.rfold(0, |mask, place| mask * 2 + u64::from(fits(*place)))
    }

    /// The steps on which the piece may stop, given those that are occupied.
    #[inline(always)]
    pub fn open(&self, occupied: u64) -> u64 {
        // A carry runs along each course at once, up to its first occupied site or its end.
        let clear = !occupied & !self.lasts;
        let reach = |firsts: u64| clear.wrapping_add(firsts) ^ clear;
        let mut reached = reach(self.lasts << 1 | 1);
        for _ in 0..self.screens {
            reached = reach((reached & occupied & !self.lasts) << 1);
        }
        reached & (self.stops[0] & !occupied | self.stops[1] & occupied)
    }
}

impl Planner<'_> {
    /// The courses by which `places` lie from each of some sources, in as many parts as they need.
    /// None if they depend on more than which sites are occupied.
    pub fn courses(&self, places: &Places, sources: &[Place]) -> Option<Vec<(Place, Courses)>> {
        let is_fixed = self.unknown(Part::Places(places)).is_within(Reads::SOURCE);
        let mut all = Vec::<(Place, Courses)>::new();
        for &source in sources {
            let mut add = |course: &[Place], passed, stops, screens| {
                if course.len() > MOST_STEPS || !self.affords(4 * size_of_val(course)) {
                    return None;
                }
                let has_room = |(from, last): &(Place, Courses)| {
                    *from == source && last.places.len() + course.len() <= MOST_STEPS
                };
                if !all.last().is_some_and(has_room) {
                    all.push((
                        source,
                        Courses {
                            screens,
                            ..Courses::default()
                        },
                    ));
                }
                all.last_mut()?.1.add(course, passed, stops);
                Some(())
            };
            match places {
                _ if is_fixed => {
                    let view = Focus::Source.on(self.view(), source);
                    for place in view.places(places).iter() {
                        add(&[*place], 0, [true, true], 0)?;
                    }
                }
                Places::Rays(parts) if matches!(parts.0, Spot::Source) => {
                    let stops = match parts.2 {
                        Reach::Open => [true, false],
                        Reach::Nearest => [false, true],
                        Reach::All | Reach::Exactly(_) => return None,
                    };
                    let rays = self.rules.board.rays_from(source).iter();
                    for ray in rays.filter(|ray| ray.heading.meets(parts.1)) {
                        add(&ray.places, 0, stops, 0)?;
                    }
                }
                Places::Paths(paths) if matches!(paths.from, Spot::Source) => {
                    let (passed, screens) = (paths.vectors.steps.len() - 1, paths.vectors.screens);
                    for course in paths.courses_from(source) {
                        add(course, passed, [true, true], screens)?;
                    }
                }
                _ => return None,
            }
        }
        Some(all)
    }
}
