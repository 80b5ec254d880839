//! Places names on a map. A name that finds no free room is left out.

use super::basemap::{BASEMAP, Line, Name};
use super::viewport::Viewport;
use crate::lettering;
use quinal_model::Point;

pub const SIZE: f64 = 12.0;
/// How far from its river a name stands, and how far the river may wind beside it, in pixels.
const BANK: f64 = 9.0;
/// A river is named only this many levels of zoom after it appears.
const RIVER_DELAY: f64 = 0.7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    Area,
    Country,
    Water,
}

pub struct Label {
    pub text: String,
    pub feature: Feature,
    /// Its middle.
    pub at: (f64, f64),
    /// Clockwise, in degrees.
    pub angle: f64,
}

/// A rectangle in pixels: its middle, and half its width and height.
#[derive(Clone, Copy)]
pub struct Room {
    pub at: (f64, f64),
    pub reach: (f64, f64),
}

impl Room {
    fn meets(self, other: Self) -> bool {
        (self.at.0 - other.at.0).abs() < self.reach.0 + other.reach.0
            && (self.at.1 - other.at.1).abs() < self.reach.1 + other.reach.1
    }
}

pub struct Labels {
    viewport: Viewport,
    taken: Vec<Room>,
    pub placed: Vec<Label>,
}

impl Labels {
    pub fn avoiding(taken: Vec<Room>, viewport: Viewport) -> Self {
        Self {
            viewport,
            taken,
            placed: Vec::new(),
        }
    }

    /// Names a feature at the first of these points that has room.
    pub fn add(&mut self, text: &str, feature: Feature, points: impl Iterator<Item = Point>) {
        let viewport = self.viewport;
        let level = |point| (viewport.project(viewport.unwrapped(point)), 0.0);
        self.place(text, feature, points.map(level));
    }

    pub fn add_basemap(&mut self) {
        self.add_names(&BASEMAP.countries, Feature::Country);
        self.add_names(&BASEMAP.seas, Feature::Water);
        let zoom = self.viewport.zoom() - RIVER_DELAY;
        for river in &BASEMAP.rivers {
            if river.zoom <= zoom && !river.name.is_empty() {
                self.add_river(river);
            }
        }
    }

    fn add_names(&mut self, names: &[Name], feature: Feature) {
        let (zoom, scale) = (self.viewport.zoom(), self.viewport.scale.0);
        for name in names.iter().filter(|name| name.zoom <= zoom) {
            // A name must lie mostly inside what it names, except at a country's usual place.
            let least = lettering::width(&name.name, SIZE) / 5.0;
            let is_usual = |rank| rank == 0 && feature == Feature::Country;
            let anchors = name.anchors.iter().enumerate();
            let roomy =
                anchors.filter(|(rank, [.., inside])| is_usual(*rank) || inside * scale > least);
            let points = roomy.map(|(_, &[lon, lat, _])| Point { lat, lon });
            self.add(&name.name, feature, points);
        }
    }

    /// Names a river along a straight stretch, as near the middle of the map as there is one.
    fn add_river(&mut self, river: &Line) {
        let viewport = self.viewport;
        let Some(lap) = viewport.laps(river.bounds).next() else {
            return;
        };
        let project = |&[lon, lat]: &[f64; 2]| {
            let lon = lon + lap;
            viewport.project(Point { lat, lon })
        };
        let course: Vec<_> = river.corners.iter().map(project).collect();
        let length = lettering::width(&river.name, SIZE);
        let mut places: Vec<_> = (0..course.len())
            .filter_map(|start| beside_stretch(&course[start..], length))
            .collect();
        let canvas = viewport.canvas;
        let off_centre =
            |(x, y): (f64, f64)| (x - canvas.width / 2.0).hypot(y - canvas.height / 2.0);
        places.sort_by_key(|(at, _)| off_centre(*at) as i64);
        self.place(&river.name, Feature::Water, places.into_iter());
    }

    fn place(
        &mut self,
        text: &str,
        feature: Feature,
        places: impl Iterator<Item = ((f64, f64), f64)>,
    ) {
        let is_this = |label: &Label| label.feature == feature && label.text == text;
        if self.placed.iter().any(is_this) {
            return;
        }
        let canvas = self.viewport.canvas;
        let (long, tall) = (lettering::width(text, SIZE) / 2.0 + 3.0, SIZE * 0.75);
        for (at, angle) in places {
            let (sin, cos) = (angle.sin().abs(), angle.cos().abs());
            let reach = (long * cos + tall * sin, long * sin + tall * cos);
            let room = Room { at, reach };
            if canvas.contains((at.0 - reach.0, at.1 - reach.1))
                && canvas.contains((at.0 + reach.0, at.1 + reach.1))
                && !self.taken.iter().any(|other| other.meets(room))
            {
                self.taken.push(room);
                self.placed.push(Label {
                    text: text.to_owned(),
                    feature,
                    at,
                    angle: angle.to_degrees(),
                });
                return;
            }
        }
    }
}

/// The place and the angle, in radians, of a name above the first `length` pixels of a river.
/// `None` if they wind too much.
fn beside_stretch(course: &[(f64, f64)], length: f64) -> Option<((f64, f64), f64)> {
    let start = course[0];
    let offset = |at: &(f64, f64)| (at.0 - start.0, at.1 - start.1);
    let is_far = |(x, y): (f64, f64)| x * x + y * y >= length * length;
    let end = course.iter().map(offset).position(is_far)?;
    let (east, south) = offset(&course[end]);
    // Text is never upside down.
    let angle = (south / east).atan();
    let (sin, cos) = angle.sin_cos();
    let above = course[..end]
        .iter()
        .map(offset)
        .map(|(x, y)| x * sin - y * cos);
    let (lowest, highest) = above.fold((0.0_f64, 0.0_f64), |(low, high), one| {
        (low.min(one), high.max(one))
    });
    if highest - lowest > BANK {
        return None;
    }
    let lift = highest + BANK - 1.0;
    let at = (
        start.0 + east / 2.0 + lift * sin,
        start.1 + south / 2.0 - lift * cos,
    );
    Some((at, angle))
}
