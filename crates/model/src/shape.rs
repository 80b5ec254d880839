//! An area's outline, prepared for asking what lies in it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use geo::indexed::IntervalTreeMultiPolygon;
use geo::orient::Direction;
use geo::{
    Area, BooleanOps, Contains, Coord, LineString, MapCoordsInPlace, MultiPolygon, Orient, Rect,
    Translate, unary_union,
};

use crate::countries::ModernPlace;
use crate::geometry::{Bounds, unwrapped};
use crate::place::{Point, Polygon};

/// Neighbours are drawn by hand, and may share this fraction without really overlapping.
const SLIVER: f64 = 0.05;
/// A longitude names the same meridian with each of these added.
const LAPS: [f64; 3] = [0.0, 360.0, -360.0];
/// Boolean operations round each corner, by less than this many degrees.
const ROUNDING: f64 = 1e-6;

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

pub struct Shape {
    /// As published, except that a ring runs on past the antimeridian instead of jumping.
    pub polygons: Vec<Polygon>,
    pub bounds: Bounds,
    /// Tells this shape from all others, as a key of `comparisons`.
    serial: u64,
    surface: OnceLock<MultiPolygon>,
    index: OnceLock<IntervalTreeMultiPolygon<f64>>,
    modern_place: OnceLock<Option<ModernPlace>>,
    /// The answers of [`Self::is_in`]. Each search by area asks for all of them, and intersecting
    /// two coastlines takes milliseconds.
    comparisons: Mutex<HashMap<u64, Option<bool>>>,
}

impl Shape {
    /// `None` if the polygons have no corner.
    pub fn new(polygons: &[Polygon]) -> Option<Self> {
        let polygons: Vec<Polygon> = polygons.iter().map(unwrapped_polygon).collect();
        let corners = polygons.iter().flatten().flatten();
        Some(Self {
            bounds: Bounds::around(corners.map(|&[lon, lat]| Point { lat, lon }))?,
            polygons,
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            surface: OnceLock::new(),
            index: OnceLock::new(),
            modern_place: OnceLock::new(),
            comparisons: Mutex::default(),
        })
    }

    /// The ground that it covers, as valid polygons. Published rings may be open, cross
    /// themselves or wind either way, and published polygons may overlap.
    fn surface(&self) -> &MultiPolygon {
        self.surface.get_or_init(|| {
            let mut parts: Vec<_> = self.polygons.iter().map(repaired).collect();
            match parts.len() {
                1 => parts.remove(0),
                _ => unary_union(&parts),
            }
        })
    }

    pub fn contains(&self, Point { lat, lon }: Point) -> bool {
        let index = || {
            self.index
                .get_or_init(|| IntervalTreeMultiPolygon::new(self.surface()))
        };
        LAPS.into_iter().any(|lap| {
            let lon = lon + lap;
            self.bounds.contains(Point { lat, lon }) && index().contains(&Coord { x: lon, y: lat })
        })
    }

    /// True if most of this lies in `other`, false if the two barely touch, and `None` if they
    /// overlap, so that a place somewhere in this may or may not be in `other`.
    pub fn is_in(&self, other: &Self) -> Option<bool> {
        if self.laps_to_meet(other).next().is_none() {
            return Some(false);
        }
        let mut known = self
            .comparisons
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        *known
            .entry(other.serial)
            .or_insert_with(|| self.compare(other))
    }

    fn compare(&self, other: &Self) -> Option<bool> {
        let shared_at = |lap| {
            let moved = self.surface().translate(lap, 0.0);
            moved.intersection(other.surface()).unsigned_area()
        };
        let shared: f64 = self.laps_to_meet(other).map(shared_at).sum();
        let own = self.surface().unsigned_area();
        if shared > own / 2.0 {
            Some(true)
        } else if shared < SLIVER * own.min(other.surface().unsigned_area()) {
            Some(false)
        } else {
            None
        }
    }

    pub fn modern_place(&self) -> Option<ModernPlace> {
        let locate = || ModernPlace::of_outline(&self.polygons);
        self.modern_place.get_or_init(locate).clone()
    }

    pub fn passes_antimeridian(&self) -> bool {
        self.bounds.west < -180.0 || self.bounds.east > 180.0
    }

    /// Its polygons as RFC 7946 has them: cut at the antimeridian, with closed rings that have the
    /// ground on their left. The published corners are kept, unless their rings cross or overlap.
    pub fn to_geojson(&self) -> Vec<Polygon> {
        let published: MultiPolygon = self.polygons.iter().map(closed).collect();
        let surface = self.surface();
        let polygons = if self.passes_antimeridian() {
            &cut_at_antimeridian(surface)
        } else if count_parts(&published) == count_parts(surface) {
            &published
        } else {
            surface
        };
        let rings = |polygon: &geo::Polygon| {
            let corners = |ring: &LineString| ring.coords().map(|at| [at.x, at.y]).collect();
            let polygon = polygon.orient(Direction::Default);
            let holes = polygon.interiors().iter().map(corners);
            [corners(polygon.exterior())]
                .into_iter()
                .chain(holes)
                .collect()
        };
        polygons.iter().map(rings).collect()
    }

    /// The shifts in longitude that make its bounds meet those of `other`.
    fn laps_to_meet(&self, other: &Self) -> impl Iterator<Item = f64> {
        LAPS.into_iter().filter(|lap| {
            let moved = Bounds {
                west: self.bounds.west + lap,
                east: self.bounds.east + lap,
                ..self.bounds
            };
            moved.meets(other.bounds)
        })
    }
}

/// Its rings unwrapped, with the holes on the same side of the antimeridian as the outer ring.
fn unwrapped_polygon(polygon: &Polygon) -> Polygon {
    let mut rings: Polygon = polygon.iter().map(|ring| unwrapped(ring)).collect();
    let middle = |ring: &[[f64; 2]]| {
        let bounds = Bounds::around(ring.iter().map(|&[lon, lat]| Point { lat, lon }));
        bounds.map_or(0.0, |bounds| bounds.centre().lon)
    };
    if let Some((outer, holes)) = rings.split_first_mut() {
        let outer_middle = middle(outer);
        for hole in holes {
            let lap = 360.0 * ((outer_middle - middle(hole)) / 360.0).round();
            for [lon, _] in hole {
                *lon += lap;
            }
        }
    }
    rings
}

fn closed(polygon: &Polygon) -> geo::Polygon {
    let mut rings = polygon.iter().cloned().map(LineString::from);
    let outer = rings.next().unwrap_or_else(LineString::empty);
    geo::Polygon::new(outer, rings.collect())
}

/// What an odd number of the polygon's rings enclose. Any Boolean operation gives valid polygons.
fn repaired(polygon: &Polygon) -> MultiPolygon {
    closed(polygon).union(&MultiPolygon::empty())
}

/// The numbers of polygons and of holes. Repairing rings that cross or overlap changes them.
fn count_parts(polygons: &MultiPolygon) -> (usize, usize) {
    let holes = polygons.iter().map(|polygon| polygon.interiors().len());
    (polygons.0.len(), holes.sum())
}

/// The same ground, with every longitude from -180 to 180.
fn cut_at_antimeridian(surface: &MultiPolygon) -> MultiPolygon {
    let world = Rect::new((-180.0, -90.0), (180.0, 90.0)).to_polygon();
    let parts = LAPS.map(|lap| surface.translate(lap, 0.0).intersection(&world));
    // Polygons that were published on either side may now overlap.
    let mut cut = unary_union(&Vec::from(parts));
    cut.map_coords_in_place(|Coord { x, y }| {
        let is_on_edge = x.abs() > 180.0 - ROUNDING;
        let x = if is_on_edge { 180_f64.copysign(x) } else { x };
        Coord { x, y }
    });
    cut
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ring(west: f64, south: f64, east: f64, north: f64) -> Vec<[f64; 2]> {
        vec![[west, south], [east, south], [east, north], [west, north]]
    }

    fn strip(west: f64, east: f64) -> Shape {
        Shape::new(&[vec![ring(west, 0.0, east, 10.0)]]).unwrap()
    }

    fn holds<const N: usize>(shape: &Shape, longitudes: [f64; N]) -> [bool; N] {
        longitudes.map(|lon| shape.contains(Point { lat: 5.0, lon }))
    }

    #[test]
    fn an_area_and_its_hole_may_cross_the_antimeridian() {
        let rings = vec![
            ring(170.0, 0.0, -170.0, 10.0),
            ring(-178.0, 4.0, 178.0, 6.0),
        ];
        let shape = Shape::new(&[rings]).unwrap();
        assert_eq!(
            holds(&shape, [175.0, -175.0, 179.0, -179.0, 0.0, -160.0]),
            [true, true, false, false, false, false]
        );
        assert_eq!(strip(-176.0, -172.0).is_in(&shape), Some(true));
        assert_eq!(shape.is_in(&strip(-176.0, -172.0)), None);
    }

    #[test]
    fn an_area_is_in_another_if_most_of_it_is() {
        let others = [
            (3.0, 50.0),
            (7.0, 50.0),
            (4.5, 4.55),
            (9.9, 50.0),
            (11.0, 50.0),
        ];
        let shape = strip(0.0, 10.0);
        assert_eq!(
            others.map(|(west, east)| shape.is_in(&strip(west, east))),
            [Some(true), None, None, Some(false), Some(false)]
        );
    }

    #[test]
    fn small_islands_far_apart_are_in_the_sea_around_them() {
        let islands = [1.0, 9.0].map(|at| vec![ring(at, at, at + 0.001, at + 0.001)]);
        let islands = Shape::new(&islands).unwrap();
        assert_eq!(islands.is_in(&strip(0.0, 10.0)), Some(true));
    }

    #[test]
    fn invalid_polygons_keep_their_ground() {
        let bow_tie = vec![[0.0, 0.0], [10.0, 10.0], [10.0, 0.0], [0.0, 10.0]];
        let line = vec![[20.0, 0.0], [21.0, 1.0]];
        let overlapping = [ring(30.0, 0.0, 40.0, 10.0), ring(45.0, 0.0, 35.0, 10.0)];
        let rings = [vec![], line, bow_tie].into_iter().chain(overlapping);
        let shape = Shape::new(&rings.map(|ring| vec![ring]).collect::<Vec<_>>()).unwrap();
        assert_eq!(
            holds(&shape, [1.0, 9.0, 20.5, 37.0, 44.0]),
            [true, true, false, true, true]
        );
        assert_eq!(shape.is_in(&strip(-1.0, 50.0)), Some(true));
    }
}
