//! Whether two statements of one action could offer the same move.

use std::collections::HashMap;

use super::courses::{Courses, steps};
use super::patterns::{Pattern, Targets};

/// Each pattern comes with the index of its statement.
pub fn may_overlap(patterns: &[(usize, &Pattern)]) -> bool {
    let mut alike = HashMap::<_, Vec<_>>::new();
    for &(statement, pattern) in patterns {
        let kinds = pattern.model.shift.map(|shift| shift.kinds);
        let same = alike.entry((pattern.model.action, kinds)).or_default();
        same.push((statement, pattern));
    }
    alike.values().any(|same| {
        same.iter().any(|(statement, _)| *statement != same[0].0) && courses_may_overlap(same)
    })
}

fn courses_may_overlap(patterns: &[(usize, &Pattern)]) -> bool {
    let mut by_ends = HashMap::<_, Vec<_>>::new();
    for &(statement, pattern) in patterns {
        let Targets::Courses(courses) = &pattern.targets else {
            return true;
        };
        for step in steps(courses.all_stops()) {
            let ends = (pattern.model.shift, courses.places[step]);
            let earlier = by_ends.entry(ends).or_default();
            let is_apart = |&(other, stop): &(usize, Stop)| {
                other == statement || exclude_each_other(stop, (courses, step))
            };
            if !earlier.iter().all(is_apart) {
                return true;
            }
            earlier.push((statement, (courses, step)));
        }
    }
    false
}

type Stop<'a> = (&'a Courses, usize);

fn exclude_each_other((one, step): Stop, (other, other_step): Stop) -> bool {
    let both_stop = |nth: usize| one.stops[nth] >> step & other.stops[nth] >> other_step & 1 != 0;
    !both_stop(0) && !both_stop(1)
        || one.screens != other.screens && one.passed(step) == other.passed(other_step)
}
