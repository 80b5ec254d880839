//! Distances and rectangles, in degrees.

use geo::{Distance, Haversine};

use crate::place::Point;

impl Point {
    pub fn is_within(self, km: f64, other: Self) -> bool {
        // Most points are ruled out by their latitude, which takes no trigonometry.
        let north_south_km =
            (self.lat - other.lat).abs().to_radians() * Haversine.radius() / 1000.0;
        north_south_km <= km * 1.001 && self.km_to(other) <= km
    }

    /// The distance along a great circle.
    pub fn km_to(self, other: Self) -> f64 {
        let [from, to] = [self, other].map(|point| geo::Point::new(point.lon, point.lat));
        Haversine.distance(from, to) / 1000.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub south: f64,
    pub west: f64,
    pub north: f64,
    pub east: f64,
}

impl Bounds {
    pub fn at(Point { lat, lon }: Point) -> Self {
        Self {
            south: lat,
            west: lon,
            north: lat,
            east: lon,
        }
    }

    pub fn with(self, other: Self) -> Self {
        Self {
            south: self.south.min(other.south),
            west: self.west.min(other.west),
            north: self.north.max(other.north),
            east: self.east.max(other.east),
        }
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(Self::at).reduce(Self::with)
    }

    pub fn centre(self) -> Point {
        Point {
            lat: self.south.midpoint(self.north),
            lon: self.west.midpoint(self.east),
        }
    }

    pub fn meets(self, other: Self) -> bool {
        self.south <= other.north
            && other.south <= self.north
            && self.west <= other.east
            && other.west <= self.east
    }

    pub fn contains(self, point: Point) -> bool {
        (self.south..=self.north).contains(&point.lat)
            && (self.west..=self.east).contains(&point.lon)
    }

    pub fn corners(self) -> [Point; 2] {
        [
            Point {
                lat: self.south,
                lon: self.west,
            },
            Point {
                lat: self.north,
                lon: self.east,
            },
        ]
    }
}

/// A ring that crosses the antimeridian, made to run on past 180 degrees instead of jumping.
pub fn unwrapped(ring: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let mut last = ring.first().map_or(0.0, |corner| corner[0]);
    let follow = |&[lon, lat]: &[f64; 2]| {
        last = lon + 360.0 * ((last - lon) / 360.0).round();
        [last, lat]
    };
    ring.iter().map(follow).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_degree_of_the_equator_is_111_km() {
        let km = Point {
            lat: 0.0,
            lon: 179.5,
        }
        .km_to(Point {
            lat: 0.0,
            lon: -179.5,
        });
        assert!((km - 111.195).abs() < 0.01, "{km}");
    }
}
