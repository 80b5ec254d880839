//! How near a record is to a find in place and in time.

use super::spots::Position;
use super::{BoardIndex, Entry};
use quinal_model::Find;

/// A record counts half at this distance, and at this many years.
const HALF_KM: f32 = 500.0;
const HALF_YEARS: f32 = 300.0;
/// What a record counts however far away it is, and if it has no place or no date.
const REMOTE: f32 = 0.01;
const UNKNOWN: f32 = 0.15;

/// Where and when a find was made.
pub(super) struct Setting {
    pub position: Option<Position>,
    /// The first and last year, unless both are open.
    pub years: Option<[i32; 2]>,
}

impl Setting {
    pub fn of(find: &Find) -> Self {
        let (first, last) = (find.years.earliest, find.years.latest);
        Self {
            position: find.spot.map(Position::of),
            years: first
                .or(last)
                .map(|_| [first.unwrap_or(i32::MIN), last.unwrap_or(i32::MAX)]),
        }
    }

    /// The years between the two ranges, which is 0 if they overlap.
    pub fn years_to(&self, entry: &Entry) -> Option<i32> {
        let ([first, last], [its_first, its_last]) = (self.years?, entry.years?.map(i32::from));
        Some(
            first
                .saturating_sub(its_last)
                .max(its_first.saturating_sub(last))
                .max(0),
        )
    }

    /// Whether a record has a place if the find has, and a date if the find has.
    pub fn is_known_of(&self, entry: &Entry) -> bool {
        (self.position.is_none() || entry.spot.is_some())
            && (self.years.is_none() || entry.years.is_some())
    }

    /// At most 1. A place or a date that the find lacks makes no difference.
    pub fn closeness(&self, index: &BoardIndex, entry: &Entry) -> f32 {
        let falling = |square: f32, half: f32| (half * half / (half * half + square)).max(REMOTE);
        let in_place = match (self.position, index.position(entry)) {
            (None, _) => 1.0,
            (_, None) => UNKNOWN,
            (Some(own), Some(its)) => {
                // A record of a wide area may be from anywhere in it.
                let spread = (own.radius_km + its.radius_km) / 2.0;
                falling(own.square_km_to(its) + spread * spread, HALF_KM)
            }
        };
        let in_time = match (self.years, self.years_to(entry)) {
            (None, _) => 1.0,
            (_, None) => UNKNOWN,
            (_, Some(years)) => falling((years as f32).powi(2), HALF_YEARS),
        };
        in_place * in_time
    }

    /// The distance to a record that has coordinates.
    pub fn km_to(&self, index: &BoardIndex, entry: &Entry) -> Option<f32> {
        let its = index.position(entry).filter(|its| its.radius_km == 0.0)?;
        Some(self.position?.km_to(its))
    }
}

impl BoardIndex {
    fn position(&self, entry: &Entry) -> Option<Position> {
        Some(self.spots[entry.spot? as usize])
    }
}
