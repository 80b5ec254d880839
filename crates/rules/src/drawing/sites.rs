//! The squares, points and holes of a board that is laid out site by site.

use std::collections::BTreeSet;
use std::f32::consts::{FRAC_PI_2, TAU};

use super::scene::{Figure, Point, Slot, Tenths, circle, rectangle};
use crate::program::{Board, Emblem, Place, Rings, SiteStyle};

/// Where sites are nearer together than this, pieces fill them and numbers are small.
pub const FINE_PITCH: f32 = 72.0;
/// Sites nearer together than this leave no room for numbers that can be read in print.
pub const DENSE_PITCH: f32 = 46.0;

/// How a site differs from the others of its board.
#[derive(Clone, Copy, Default)]
pub struct Form {
    /// For a large site, how much further it reaches on each side, where neighbours are 1 apart.
    pub growth: Option<f32>,
    is_store: bool,
    is_square: bool,
    is_dark: bool,
    has_sign: bool,
}

/// A board's sites, in the units of the picture.
pub struct Sites<'a> {
    pub style: SiteStyle,
    pub places: &'a [Point],
    pub forms: &'a [Form],
    /// The distance between the nearest two.
    pub pitch: f32,
    pub middle: Point,
    /// With their middle.
    pub rings: Option<(Rings, Point)>,
}

/// The form of each site, from the board's marks.
pub fn forms(board: &Board, style: SiteStyle, points: &[Point]) -> Vec<Form> {
    let mut forms = vec![Form::default(); points.len()];
    let mut first_dark = None;
    for mark in &board.marks {
        for number in mark.sites.iter().filter_map(|site| site.site_number()) {
            let index = usize::from(number) - 1;
            let form = &mut forms[index];
            match mark.emblem {
                Emblem::Store => (form.growth, form.is_store) = (Some(0.0), true),
                Emblem::Large => form.growth = Some(0.0),
                Emblem::Square => form.is_square = true,
                Emblem::Chequer => first_dark = first_dark.or(Some(index)),
                _ => form.has_sign = true,
            }
        }
    }
    let is_odd = |index: usize| match ring_and_sector(board.rings, index) {
        Some((ring, sector)) => (ring + sector) % 2 == 1,
        None => {
            let Point(across, down) = points[index] - points[0];
            (across.round() + down.round()).rem_euclid(2.0) > 0.5
        }
    };
    for index in 0..forms.len() {
        forms[index].is_dark = first_dark.is_some_and(|dark| is_odd(dark) == is_odd(index));
        if forms[index].growth.is_some() {
            forms[index].growth = Some(room_to_grow(style, points, &forms, index));
        }
    }
    forms
}

fn ring_and_sector(rings: Option<Rings>, index: usize) -> Option<(u16, u16)> {
    rings?.locate(Place::site(index as u16 + 1))
}

/// How far a site can grow before it meets another. Two large ones share the room between them.
fn room_to_grow(style: SiteStyle, points: &[Point], forms: &[Form], index: usize) -> f32 {
    let is_squares = style == SiteStyle::Squares;
    let room = |other: usize| {
        let way = points[other] - points[index];
        let distance = if is_squares {
            way.0.abs().max(way.1.abs())
        } else {
            way.length()
        };
        let share = if forms[other].growth.is_some() {
            0.5
        } else {
            1.0
        };
        (distance - 1.0) * share
    };
    let others = (0..points.len()).filter(|other| *other != index);
    let most = if is_squares { 1.0 } else { 0.15 };
    others.map(room).fold(most, f32::min).max(0.0)
}

fn square(middle: Point, half: f32) -> String {
    rectangle(middle - Point(half, half), 2.0 * half, 2.0 * half)
}

/// A circle that is drawn out by `stretch`, upwards and downwards.
fn trough(middle: Point, radius: f32, stretch: f32) -> String {
    let (start, r) = (middle - Point(radius, stretch), Tenths(radius));
    let (across, down) = (Tenths(2.0 * radius), Tenths(2.0 * stretch));
    format!("M{start}v{down}a{r} {r} 0 0 0 {across} 0v-{down}a{r} {r} 0 0 0-{across} 0Z")
}

impl Sites<'_> {
    /// The frame, which reaches `border` past the squares, and then the squares.
    pub fn squares(&self, border: f32) -> Vec<Figure> {
        let mut figures = Vec::new();
        if let Some((rings, hub)) = self.rings {
            let [inner, outer] = [0, rings.count - 1].map(|ring| rings.radius(ring) * self.pitch);
            let half = self.pitch / 2.0;
            figures.push(Figure::new("frame", circle(hub, outer + half + border)));
            figures.push(Figure::new(
                "field",
                circle(hub, inner - half - border - 4.0),
            ));
        }
        if self.rings.is_none() {
            let gaps = self.enclosed_gaps().into_iter();
            figures.extend(gaps.map(|at| Figure::new("field", square(at, self.pitch * 0.52))));
        }
        let indices = 0..self.places.len();
        for index in indices.clone() {
            if self.on_ring(index, 0.0, 0.0).is_none() {
                figures.push(Figure::new("frame", self.outline(index, border)));
            }
        }
        figures.extend(indices.map(|index| {
            let class = match self.forms[index] {
                Form { is_dark: true, .. } => "square dark",
                Form {
                    growth: Some(_), ..
                } => "square large",
                _ => "square",
            };
            Figure::new(class, self.outline(index, 0.0))
        }));
        figures
    }

    /// Where a grid has no square but has some on all four sides, as in the middle of a cross.
    fn enclosed_gaps(&self) -> Vec<Point> {
        let origin = self.places[0];
        let cell = |at: &Point| {
            let Point(across, down) = (*at - origin) * (1.0 / self.pitch);
            (down.round() as i32, across.round() as i32)
        };
        let by_row: BTreeSet<_> = self.places.iter().map(cell).collect();
        let by_column: BTreeSet<_> = by_row.iter().map(|&(row, column)| (column, row)).collect();
        let mut gaps = Vec::new();
        for (&(row, left), &(next_row, right)) in by_row.iter().zip(by_row.iter().skip(1)) {
            for column in (left + 1..right).filter(|_| row == next_row) {
                let mut above = by_column.range((column, i32::MIN)..(column, row));
                let mut below = by_column.range((column, row)..(column, i32::MAX));
                if above.next().is_some() && below.next().is_some() {
                    gaps.push(origin + Point(column as f32, row as f32) * self.pitch);
                }
            }
        }
        gaps
    }

    /// A point of a ring's square, so many squares outward and clockwise from its middle, and how
    /// far that is from the middle of the rings.
    fn on_ring(&self, index: usize, outward: f32, clockwise: f32) -> Option<(Point, Tenths)> {
        let (rings, hub) = self.rings?;
        let (ring, sector) = ring_and_sector(Some(rings), index)?;
        let turns = (f32::from(sector) + 0.5 + clockwise) / f32::from(rings.sectors);
        let radius = (rings.radius(ring) + outward) * self.pitch;
        Some((
            hub + Point::towards(FRAC_PI_2 - turns * TAU) * radius,
            Tenths(radius),
        ))
    }

    /// A square's edge, moved out by `extra`.
    fn outline(&self, index: usize, extra: f32) -> String {
        let half = 0.5 + extra / self.pitch;
        let corners = [(half, -half), (half, half), (-half, half), (-half, -half)];
        match corners.map(|(outward, clockwise)| self.on_ring(index, outward, clockwise)) {
            [
                Some((a, outer)),
                Some((b, _)),
                Some((c, inner)),
                Some((d, _)),
            ] => {
                format!("M{a}A{outer} {outer} 0 0 1 {b}L{c}A{inner} {inner} 0 0 0 {d}Z")
            }
            _ => {
                let growth = self.forms[index].growth.unwrap_or_default();
                square(self.places[index], (half + growth) * self.pitch)
            }
        }
    }

    pub fn slots(&self) -> Vec<Slot> {
        (0..self.places.len())
            .map(|index| self.slot(index))
            .collect()
    }

    /// A site's shape, with its radius when it is of the usual size and when it is large.
    fn shape(&self, index: usize, usual: f32, large: f32) -> String {
        let (at, form) = (self.places[index], self.forms[index]);
        let radius = self.pitch * form.growth.map_or(usual, |growth| large + growth);
        // A store that has the end of the board to itself lies across the rows.
        let mut others = self.places.iter().filter(|other| **other != at);
        if form.is_store && others.all(|other| (other.0 - at.0).abs() > 0.95 * self.pitch) {
            let to_edge = self.middle.1 - (at.1 - self.middle.1).abs();
            trough(
                at,
                radius,
                (to_edge - 0.4 * self.pitch - radius).clamp(0.0, self.pitch),
            )
        } else if form.is_square {
            square(at, radius * 0.92)
        } else {
            circle(at, radius)
        }
    }

    fn slot(&self, index: usize) -> Slot {
        let (at, pitch) = (self.places[index], self.pitch);
        let is_fine = pitch < FINE_PITCH;
        let sized = |share: f32| Slot {
            carved_radius: pitch * 0.45,
            ..Slot::single(at, pitch * share)
        };
        let figure =
            |class, usual, large| Some(Figure::new(class, self.shape(index, usual, large)));
        match self.style {
            SiteStyle::Squares => {
                let half = pitch * (0.5 + self.forms[index].growth.unwrap_or_default());
                let inset = if is_fine {
                    Point(10.0, 7.5)
                } else {
                    Point(12.0, 10.0)
                };
                let corner = at - Point(half, half) + inset;
                let caption_at = self
                    .on_ring(index, 0.32, -0.34)
                    .map_or(corner, |(at, _)| at);
                Slot {
                    area: self.outline(index, -2.0),
                    caption_at,
                    caption_aside: Some(caption_at),
                    ..sized(if is_fine { 0.36 } else { 0.3 })
                }
            }
            SiteStyle::Coil => sized(0.36),
            SiteStyle::Circles => Slot {
                figure: figure("circle", 0.36, 0.46),
                caption_at: if self.forms[index].has_sign {
                    at + Point(0.4, -0.4) * pitch
                } else {
                    at
                },
                ..sized(0.36)
            },
            SiteStyle::Points => {
                // Lines leave a point in the eight usual directions, so its number goes between two.
                let askew = Point::towards(TAU / 16.0);
                let slot = sized(if is_fine { 0.44 } else { 0.36 });
                let near = if is_fine {
                    Point(0.36 * pitch, -7.0)
                } else {
                    askew * 24.0
                };
                Slot {
                    figure: figure("hole", 0.06, 0.15),
                    caption_at: at + near,
                    caption_aside: if is_fine {
                        (pitch >= DENSE_PITCH).then(|| at + Point(0.42, -0.42) * pitch)
                    } else {
                        Some(at + askew * (slot.radius + 9.0))
                    },
                    ..slot
                }
            }
            SiteStyle::Holes => {
                let outward = if (at.0 - self.middle.0).abs() < 1.0 {
                    Point(0.0, -1.0)
                } else {
                    Point((at.0 - self.middle.0).signum(), 0.0)
                };
                // In a row of holes there is no room beside one, so its number goes above or askew.
                let reach = pitch * 0.36 + 12.0;
                let [beside, above, askew] =
                    [outward, Point(0.0, -1.0), Point(0.7, -0.7)].map(|way| at + way * reach);
                let is_clear = |spot: &Point| {
                    let mut others = self.places.iter().filter(|other| **other != at);
                    others.all(|other| (*other - *spot).length() > reach + 2.0)
                };
                Slot {
                    figure: figure("hole", 0.16, 0.3),
                    caption_at: [beside, above].into_iter().find(is_clear).unwrap_or(askew),
                    ..sized(0.36)
                }
            }
            SiteStyle::Pits => {
                let class = if self.forms[index].is_store {
                    "pit store"
                } else {
                    "pit"
                };
                let beside = match self.forms[index].growth {
                    Some(growth) => Point(0.0, -0.36 - growth),
                    None => Point(-0.45, -0.45),
                };
                Slot {
                    figure: figure(class, 0.43, 0.5),
                    area: circle(at, pitch * 0.43),
                    caption_at: at + beside * pitch,
                    ..sized(0.43)
                }
            }
        }
    }
}
