//! An empty board as shapes, and where pieces stand on it.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

/// Every picture is this wide.
pub const WIDTH: f32 = 704.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Point(pub f32, pub f32);

/// An empty board.
pub struct Scene {
    /// A CSS class.
    pub style: &'static str,
    pub height: f32,
    pub backdrop: Vec<Figure>,
    pub signs: Vec<Sign>,
    /// One for each site, in order.
    pub slots: Vec<Slot>,
}

/// An SVG path, with its CSS classes.
pub struct Figure {
    pub class: String,
    pub path: String,
}

/// A mark on a site: a drawing 100 units wide about its middle, or some letters.
pub struct Sign {
    pub at: Point,
    pub size: f32,
    pub path: String,
    pub letters: String,
}

/// The room on the board for one site or tray.
pub struct Slot {
    /// The site itself, if it is more than a part of the backdrop.
    pub figure: Option<Figure>,
    /// The SVG path of what can be clicked.
    pub area: String,
    pub caption_at: Point,
    /// Where the caption goes instead, and over any piece, if one would hide it.
    pub caption_aside: Option<Point>,
    /// The middle of the first piece.
    pub first: Point,
    /// The unit vector along which a row of pieces grows.
    pub onward: Point,
    /// How many pieces are drawn before a number stands in for the rest.
    pub room: u8,
    pub radius: f32,
    /// The radius of a piece with a likeness or a letter, which needs all the room that there is.
    pub carved_radius: f32,
}

impl Figure {
    pub fn new(class: &str, path: String) -> Self {
        Self {
            class: class.to_owned(),
            path,
        }
    }
}

impl Slot {
    /// A slot with room for one piece.
    pub fn single(at: Point, radius: f32) -> Self {
        Self {
            figure: None,
            area: circle(at, radius + 3.0),
            caption_at: at,
            caption_aside: None,
            first: at,
            onward: Point(1.0, 0.0),
            room: 1,
            radius,
            carved_radius: radius,
        }
    }
}

impl Point {
    /// The point at distance 1 from the origin, anticlockwise from the right as it is drawn.
    pub fn towards(radians: f32) -> Self {
        Self(radians.cos(), -radians.sin())
    }

    pub fn length(self) -> f32 {
        self.0.hypot(self.1)
    }

    /// The vector turned by a right angle.
    pub fn across(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn x(self) -> Tenths {
        Tenths(self.0)
    }

    pub fn y(self) -> Tenths {
        Tenths(self.1)
    }
}

/// A length, written no more exactly than can be seen.
#[derive(Clone, Copy)]
pub struct Tenths(pub f32);

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A board has hundreds of these, and integers are far quicker to write.
        let tenths = (self.0 * 10.0).round() as i64;
        if tenths < 0 {
            f.write_char('-')?;
        }
        let (whole, tenth) = (tenths.unsigned_abs() / 10, tenths.unsigned_abs() % 10);
        whole.fmt(f)?;
        if tenth != 0 {
            f.write_char('.')?;
            f.write_char(char::from(b'0' + tenth as u8))?;
        }
        Ok(())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.x(), self.y())
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

pub fn line(points: impl IntoIterator<Item = Point>) -> String {
    let points: Vec<_> = points.into_iter().map(|point| point.to_string()).collect();
    format!("M{}", points.join("L"))
}

pub fn polygon(corners: impl IntoIterator<Item = Point>) -> String {
    line(corners) + "Z"
}

pub fn rectangle(corner: Point, width: f32, height: f32) -> String {
    format!(
        "M{corner}h{}v{}H{}Z",
        Tenths(width),
        Tenths(height),
        corner.x()
    )
}

pub fn circle(middle: Point, radius: f32) -> String {
    let (left, r, across) = (
        middle - Point(radius, 0.0),
        Tenths(radius),
        Tenths(2.0 * radius),
    );
    format!("M{left}a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0Z")
}
