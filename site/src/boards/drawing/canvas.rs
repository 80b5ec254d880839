//! The sites and lines of a diagram, gathered into a few paths. Lengths are in sites.

use std::collections::BTreeMap;
use std::fmt::Write;

use quinal_rules::drawing::Tenths;

/// The width of a site in the SVG's own units.
pub const UNIT: f32 = 40.0;

pub type Point = (f32, f32);

/// How sure the record is of a part of its board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// Where the board may have gone on.
    Faint,
    Doubtful,
    Sure,
}

/// What a path draws, in the order in which they are painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// A pale band that leads the eye along a track.
    Guide,
    Cell,
    Line,
    Link,
    Hole,
    Point,
    /// The enlarged ends of links.
    Joined,
    Mark,
}

/// How a site is drawn, which is also how it is shaded when it is marked.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// With its width and height.
    Cell(f32, f32),
    /// With its radius.
    Hole(f32),
    Circle,
    Point,
}

pub const SQUARE: Form = Form::Cell(1.0, 1.0);
pub const HOLE: Form = Form::Hole(0.36);

#[derive(Clone, Copy)]
pub struct Site {
    pub at: Point,
    pub form: Form,
}

/// A site that has a number in the record's counting.
pub struct Numbered {
    pub number: u32,
    pub site: Site,
    /// Whether it is the other player's site of that number, which a mark on one side leaves plain.
    pub is_twin: bool,
}

pub struct Text {
    pub class: &'static str,
    pub x: Tenths,
    pub y: Tenths,
    pub size: Tenths,
    pub words: String,
}

#[derive(Default)]
pub struct Canvas {
    paths: BTreeMap<(Layer, Ink), String>,
    /// The corners of all that has been drawn.
    bounds: Option<(Point, Point)>,
    pub numbered: Vec<Numbered>,
    pub texts: Vec<Text>,
    /// Each sign's place and path.
    pub signs: Vec<(Tenths, Tenths, String)>,
    /// What the diagram assumes, for its caption.
    pub notes: Vec<&'static str>,
}

impl Ink {
    pub fn sure_if(is_sure: bool) -> Self {
        if is_sure { Self::Sure } else { Self::Doubtful }
    }
}

/// A length in the SVG's units.
pub fn scaled(length: f32) -> Tenths {
    Tenths((length * UNIT * 10.0).round() / 10.0)
}

pub fn polar(radius: f32, turns: f32) -> Point {
    let (sine, cosine) = (turns * std::f32::consts::TAU).sin_cos();
    (radius * sine, -radius * cosine)
}

impl Canvas {
    pub fn cover(&mut self, (x, y): Point, reach: Point) {
        let (low, high) = self.bounds.get_or_insert(((x, y), (x, y)));
        *low = (low.0.min(x - reach.0), low.1.min(y - reach.1));
        *high = (high.0.max(x + reach.0), high.1.max(y + reach.1));
    }

    pub fn bounds(&self) -> (Point, Point) {
        self.bounds.unwrap_or_default()
    }

    pub fn polyline(&mut self, layer: Layer, ink: Ink, points: impl IntoIterator<Item = Point>) {
        let mut command = 'M';
        for (x, y) in points {
            self.cover((x, y), (0.0, 0.0));
            let path = self.paths.entry((layer, ink)).or_default();
            let _ = write!(path, "{command}{} {}", scaled(x), scaled(y));
            command = 'L';
        }
    }

    pub fn line(&mut self, ink: Ink, from: Point, to: Point) {
        self.polyline(Layer::Line, ink, [from, to]);
    }

    pub fn rectangle(&mut self, layer: Layer, ink: Ink, (x, y): Point, (width, height): Point) {
        self.cover((x, y), (width / 2.0, height / 2.0));
        let (left, top) = (scaled(x - width / 2.0), scaled(y - height / 2.0));
        let (width, height) = (scaled(width), scaled(height));
        let path = self.paths.entry((layer, ink)).or_default();
        let _ = match ink {
            Ink::Sure => write!(path, "M{left} {top}h{width}v{height}h-{width}z"),
            // Each edge runs right or down, so that the dashes of two neighbours fall together.
            _ => write!(
                path,
                "M{left} {top}h{width}v{height}M{left} {top}v{height}h{width}"
            ),
        };
    }

    pub fn ellipse(&mut self, layer: Layer, ink: Ink, (x, y): Point, radii: Point) {
        self.cover((x, y), radii);
        let (left, y, across, down) = (
            scaled(x - radii.0),
            scaled(y),
            scaled(radii.0),
            scaled(radii.1),
        );
        let (half, width) = (format!("a{across} {down} 0 1 0"), Tenths(across.0 * 2.0));
        let path = self.paths.entry((layer, ink)).or_default();
        let _ = write!(path, "M{left} {y}{half} {width} 0{half} -{width} 0");
    }

    pub fn site(&mut self, form: Form, ink: Ink, at: Point) -> Site {
        match form {
            Form::Cell(width, height) => self.rectangle(Layer::Cell, ink, at, (width, height)),
            Form::Hole(radius) => self.ellipse(Layer::Hole, ink, at, (radius, radius)),
            Form::Circle => self.ellipse(Layer::Cell, ink, at, (0.4, 0.4)),
            Form::Point => self.ellipse(Layer::Point, ink, at, (0.09, 0.09)),
        }
        Site { at, form }
    }

    pub fn number(&mut self, number: u32, site: Site) {
        self.numbered.push(Numbered {
            number,
            site,
            is_twin: false,
        });
    }

    pub fn text(&mut self, class: &'static str, (x, y): Point, size: f32, words: impl ToString) {
        self.texts.push(Text {
            class,
            x: scaled(x),
            y: scaled(y),
            size: scaled(size),
            words: words.to_string(),
        });
    }

    pub fn note(&mut self, note: &'static str) {
        quinal_model::text::push_new(&mut self.notes, note);
    }

    pub fn has_doubt(&self) -> bool {
        self.paths.keys().any(|(_, ink)| *ink != Ink::Sure)
    }

    /// Each path with its classes.
    pub fn paths(&self) -> impl Iterator<Item = (&'static str, &'static str, &str)> {
        self.paths.iter().map(|((layer, ink), path)| {
            let layer = match layer {
                Layer::Guide => "guide",
                Layer::Cell => "cells",
                Layer::Line => "lines",
                Layer::Link => "links",
                Layer::Hole | Layer::Joined => "holes",
                Layer::Point => "points",
                Layer::Mark => "marks",
            };
            let ink = match ink {
                Ink::Faint => "faint",
                Ink::Doubtful => "doubtful",
                Ink::Sure => "sure",
            };
            (layer, ink, path.as_str())
        })
    }
}
