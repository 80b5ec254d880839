//! The part of the world that a map shows, in an equirectangular projection.

use std::fmt;
use std::ops::RangeInclusive;

use crate::prose;
use quinal_model::{Bounds, Point};

/// The widths, in pixels, for which a map may be drawn.
pub const WIDTHS: RangeInclusive<i32> = 240..=960;
const KM_PER_DEGREE: f64 = 111.195;
const NARROWEST: f64 = 0.05;
/// A fitted map is no narrower, because the coasts have no more detail.
const NARROWEST_FITTED: f64 = 4.0;
/// A single site needs more around it, to show where it is.
const AROUND_ONE_SITE: f64 = 16.0;
/// What a fitted map leaves free at each edge, as a share of its width.
const PADDING: f64 = 0.07;

/// What a map is drawn on, in pixels.
#[derive(Clone, Copy)]
pub struct Canvas {
    pub width: f64,
    pub height: f64,
    /// The least radius of a mark's target, which no other mark may enter.
    pub target: f64,
    /// Whether lines are drawn finely enough for print.
    pub is_fine: bool,
}

impl Canvas {
    pub const PAGE: Self = Self {
        width: 960.0,
        height: 540.0,
        target: 0.0,
        is_fine: false,
    };
    pub const PRINT: Self = Self {
        is_fine: true,
        ..Self::PAGE
    };

    /// For a small screen, or one that is worked by touch.
    pub fn handheld(width: f64) -> Self {
        Self {
            width,
            height: (width * 9.0 / 16.0).round().max(width.min(340.0)),
            target: 16.0,
            is_fine: false,
        }
    }

    pub fn contains(self, (x, y): (f64, f64)) -> bool {
        (0.0..self.width).contains(&x) && (0.0..self.height).contains(&y)
    }
}

#[derive(Clone, Copy)]
pub struct Viewport {
    pub canvas: Canvas,
    pub centre: Point,
    /// In degrees of longitude.
    pub breadth: f64,
    /// Pixels to a degree of longitude, and to one of latitude.
    pub scale: (f64, f64),
}

pub struct ScaleBar {
    pub pixels: f64,
    metres: u32,
}

/// The same meridian, within half a turn of `other`.
pub fn beside(lon: f64, other: f64) -> f64 {
    if lon - other >= 180.0 {
        lon - 360.0
    } else if lon - other < -180.0 {
        lon + 360.0
    } else {
        lon
    }
}

/// The latitude at which shapes are true: that of the centre, or 35 degrees in a wide view.
fn standard_parallel(lat: f64, breadth: f64) -> f64 {
    if breadth > 150.0 {
        35.0
    } else {
        lat.round().clamp(-65.0, 65.0)
    }
}

impl Viewport {
    pub fn new(canvas: Canvas, [lat, lon, breadth]: [f64; 3]) -> Self {
        let (lat, breadth) = (lat.clamp(-80.0, 80.0), breadth.clamp(NARROWEST, 360.0));
        let across = canvas.width / breadth;
        let parallel = standard_parallel(lat, breadth);
        Self {
            canvas,
            centre: Point {
                lat,
                lon: beside(lon % 360.0, 0.0),
            },
            breadth,
            scale: (across, across / parallel.to_radians().cos()),
        }
    }

    pub fn fitting(canvas: Canvas, bounds: Option<Bounds>) -> Self {
        let world = |lon| Self::new(canvas, [8.0, lon, 360.0]);
        let Some(bounds) = bounds else {
            return world(0.0);
        };
        let (centre, wide) = (bounds.centre(), bounds.east - bounds.west);
        let is_one_site = wide.max(bounds.north - bounds.south) < 0.1;
        let mut breadth = if is_one_site {
            AROUND_ONE_SITE
        } else {
            NARROWEST_FITTED
        };
        let padding = PADDING * canvas.width;
        // The height of a degree depends on the breadth, so each breadth is tried in turn.
        while breadth < 300.0 {
            let view = Self::new(canvas, [centre.lat, centre.lon, breadth]);
            let reach = (bounds.north - view.centre.lat).max(view.centre.lat - bounds.south);
            if wide * view.scale.0 <= canvas.width - 2.0 * padding
                && reach * view.scale.1 <= canvas.height / 2.0 - padding
            {
                return view;
            }
            breadth *= 1.04;
        }
        world(if wide < 180.0 { centre.lon } else { 0.0 })
    }

    /// The point with the longitude under which this view shows it, which may be past 180 degrees.
    pub fn unwrapped(self, point: Point) -> Point {
        Point {
            lon: beside(point.lon, self.centre.lon),
            ..point
        }
    }

    pub fn project(self, Point { lat, lon }: Point) -> (f64, f64) {
        (
            self.canvas.width / 2.0 + (lon - self.centre.lon) * self.scale.0,
            self.canvas.height / 2.0 - (lat - self.centre.lat) * self.scale.1,
        )
    }

    pub fn shows(self, point: Point) -> bool {
        self.canvas.contains(self.project(self.unwrapped(point)))
    }

    /// The turns, in degrees of longitude, by which a rectangle comes into view.
    pub fn laps(self, bounds: Bounds) -> impl Iterator<Item = f64> {
        let [(left, bottom), (right, top)] = bounds.corners().map(|corner| self.project(corner));
        [0.0, 360.0, -360.0].into_iter().filter(move |lap| {
            let shift = lap * self.scale.0;
            (right + shift >= 0.0 && left + shift <= self.canvas.width)
                && (bottom >= 0.0 && top <= self.canvas.height)
        })
    }

    /// As web maps count it, and Natural Earth with them: the world is 256 pixels wide at 0, and
    /// twice as wide at each next level.
    pub fn zoom(self) -> f64 {
        (360.0 * self.scale.1 / 256.0).log2()
    }

    /// Moved by fractions of its breadth, and zoomed by a factor.
    pub fn changed(self, east: f64, north: f64, zoom: f64) -> Self {
        let lat = self.centre.lat + north * self.canvas.width / self.scale.1;
        let lon = self.centre.lon + east * self.breadth;
        Self::new(self.canvas, [lat, lon, self.breadth / zoom])
    }

    /// The longest round distance that takes at most a fifth of the width.
    pub fn scale_bar(self) -> ScaleBar {
        let pixels_per_km = self.scale.1 / KM_PER_DEGREE;
        let most = self.canvas.width / 5.0 / pixels_per_km;
        let power = 10_f64.powf(most.log10().floor());
        let round = [5.0, 2.0].into_iter().find(|digit| digit * power <= most);
        let km = round.unwrap_or(1.0) * power;
        ScaleBar {
            pixels: km * pixels_per_km,
            metres: (km * 1000.0).round() as u32,
        }
    }

    /// Where the scale holds from east to west, as in "54° N".
    pub fn true_latitude(self) -> String {
        match standard_parallel(self.centre.lat, self.breadth) {
            lat if self.breadth > 150.0 => format!("{lat}° N and S"),
            lat if lat > 0.0 => format!("{lat}° N"),
            lat if lat < 0.0 => format!("{}° S", -lat),
            _ => "the equator".to_owned(),
        }
    }
}

impl ScaleBar {
    pub fn label(&self) -> String {
        match self.metres {
            ..1000 => format!("{} m", self.metres),
            _ => format!("{} km", prose::number(self.metres / 1000)),
        }
    }
}

impl fmt::Display for Viewport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Point { lat, lon } = self.centre;
        write!(f, "{lat:.3},{lon:.3},{:.3}", self.breadth)
    }
}
