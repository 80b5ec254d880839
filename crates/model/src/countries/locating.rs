//! Finds the country of a point. Every record is located as it is indexed, so the borders are
//! sorted into strips of longitude, and a point is tested against its own strip alone.

use std::sync::LazyLock;

use super::{Country, countries};
use crate::geometry::Bounds;
use crate::place::{Point, Polygon};

const STRIPS: i32 = 720;
const KM_PER_DEGREE: f64 = 111.2;
/// Coasts are simplified, so a point this near to one is taken to be ashore.
const COAST_KM: f64 = 30.0;
/// Natural Earth lacks many atolls of these countries at any scale, so their islets reach further.
const ATOLL_COUNTRIES: [&str; 5] = [
    "French Polynesia",
    "Kiribati",
    "Marshall Islands",
    "Micronesia",
    "Tuvalu",
];
const ATOLL_KM: f64 = 200.0;
/// An outline is sampled on about this many rows and columns.
const SAMPLES_ACROSS: f64 = 16.0;

/// A straight piece of a border or a coast. An islet is one of no length.
struct Edge {
    /// An index into [`countries`].
    country: u16,
    ends: [[f32; 2]; 2],
}

/// Each strip has its edges in the order of their countries.
static EDGES: LazyLock<Vec<Vec<Edge>>> = LazyLock::new(|| {
    let mut strips: Vec<Vec<Edge>> = (0..STRIPS).map(|_| Vec::new()).collect();
    for (country, Country { rings, islets, .. }) in (0..).zip(countries()) {
        let sides = rings.iter().flat_map(|ring| ring.windows(2));
        let sides = sides.map(|side| (side[0], side[1]));
        for (a, b) in sides.chain(islets.iter().map(|islet| (*islet, *islet))) {
            let ends = [[a[0] as f32, a[1] as f32], [b[0] as f32, b[1] as f32]];
            let (west, east) = (ends[0][0].min(ends[1][0]), ends[0][0].max(ends[1][0]));
            for strip in strips_between(west.into(), east.into()) {
                strips[strip].push(Edge { country, ends });
            }
        }
    }
    strips
});

fn strips_between(west: f64, east: f64) -> impl Iterator<Item = usize> {
    let strip = |lon: f64| (lon / 360.0 * f64::from(STRIPS)).floor() as i32;
    (strip(west)..=strip(east)).map(|strip| strip.rem_euclid(STRIPS) as usize)
}

impl Edge {
    /// Its ends, in degrees east and north of the point.
    fn seen_from(&self, point: Point) -> [[f64; 2]; 2] {
        self.ends.map(|[lon, lat]| {
            let east = f64::from(lon) - point.lon;
            let east = match east {
                ..-180.0 => east + 360.0,
                180.0.. => east - 360.0,
                _ => east,
            };
            [east, f64::from(lat) - point.lat]
        })
    }

    fn passes_north_of(&self, point: Point) -> bool {
        let [[ax, ay], [bx, by]] = self.seen_from(point);
        (ax > 0.0) != (bx > 0.0) && ay + (by - ay) * ax / (ax - bx) > 0.0
    }

    /// The distance in degrees of latitude. A degree of longitude is `narrowing` of one.
    fn distance(&self, point: Point, narrowing: f64) -> f64 {
        let [[ax, ay], [bx, by]] = self.seen_from(point);
        let (ax, dx, dy) = (ax * narrowing, (bx - ax) * narrowing, by - ay);
        let along = -(ax * dx + ay * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
        let along = along.clamp(0.0, 1.0);
        (ax + along * dx).hypot(ay + along * dy)
    }
}

pub(super) fn country_at(point: Point) -> Option<&'static Country> {
    let ashore = surrounding(point).or_else(|| nearest_coast(point));
    ashore
        .map(|country| &countries()[usize::from(country)])
        .or_else(|| nearest_atoll(point))
}

/// A country surrounds a point if the way north from it crosses an odd number of its edges.
fn surrounding(point: Point) -> Option<u16> {
    let strip = &EDGES[strips_between(point.lon, point.lon).next()?];
    let surrounds = |edges: &&[Edge]| {
        let crossed = edges.iter().filter(|edge| edge.passes_north_of(point));
        crossed.count() % 2 == 1
    };
    let mut by_country = strip.chunk_by(|a, b| a.country == b.country);
    by_country.find(surrounds).map(|edges| edges[0].country)
}

fn nearest_coast(point: Point) -> Option<u16> {
    let reach = COAST_KM / KM_PER_DEGREE;
    let narrowing = point.lat.to_radians().cos().max(0.1);
    let across = reach / narrowing;
    let (south, north) = ((point.lat - reach) as f32, (point.lat + reach) as f32);
    strips_between(point.lon - across, point.lon + across)
        .flat_map(|strip| &EDGES[strip])
        .filter(|Edge { ends: [a, b], .. }| a[1].max(b[1]) >= south && a[1].min(b[1]) <= north)
        .map(|edge| (edge.country, edge.distance(point, narrowing)))
        .filter(|(_, distance)| *distance <= reach)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(country, _)| country)
}

fn nearest_atoll(point: Point) -> Option<&'static Country> {
    static ATOLLS: LazyLock<Vec<(&Country, Point)>> = LazyLock::new(|| {
        let mut atolls = Vec::new();
        for country in countries() {
            if ATOLL_COUNTRIES.contains(&country.name) {
                let islets = country.islets.iter();
                atolls.extend(islets.map(|&[lon, lat]| (country, Point { lat, lon })));
            }
        }
        atolls
    });
    ATOLLS
        .iter()
        .filter(|(_, atoll)| point.is_within(ATOLL_KM, *atoll))
        .min_by(|a, b| point.km_to(a.1).total_cmp(&point.km_to(b.1)))
        .map(|(country, _)| *country)
}

/// Points that are spread evenly over some polygons, each with the surface that it stands for.
/// Intersecting the polygons with borders would be exact, but takes far longer.
pub(super) fn samples(polygons: &[Polygon]) -> Vec<(Point, f64)> {
    // The more polygons there are, the fewer samples each needs.
    let across = (SAMPLES_ACROSS / (polygons.len() as f64).powf(0.25)).ceil();
    let mut samples = Vec::new();
    for polygon in polygons {
        let corners = polygon.iter().flatten();
        let Some(bounds) = Bounds::around(corners.map(|&[lon, lat]| Point { lat, lon })) else {
            continue;
        };
        let height = (bounds.north - bounds.south) / across;
        for row in 0..across as u32 {
            let lat = bounds.south + (f64::from(row) + 0.5) * height;
            for [west, east] in crossings(polygon, lat).as_chunks().0 {
                let columns = (across * (east - west) / (bounds.east - bounds.west)).ceil();
                let width = (east - west) / columns;
                for column in 0..columns as u32 {
                    let lon = west + (f64::from(column) + 0.5) * width;
                    let lon = (lon + 180.0).rem_euclid(360.0) - 180.0;
                    samples.push((Point { lat, lon }, width * height * lat.to_radians().cos()));
                }
            }
        }
    }
    samples
}

/// The longitudes at which a polygon's rings cross a parallel, from west to east.
fn crossings(polygon: &Polygon, lat: f64) -> Vec<f64> {
    let mut longitudes = Vec::new();
    for ring in polygon {
        let Some(mut a) = ring.last() else {
            continue;
        };
        for b in ring {
            if (a[1] > lat) != (b[1] > lat) {
                longitudes.push(a[0] + (b[0] - a[0]) * (lat - a[1]) / (b[1] - a[1]));
            }
            a = b;
        }
    }
    longitudes.sort_by(f64::total_cmp);
    longitudes
}
