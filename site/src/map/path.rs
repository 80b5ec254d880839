//! SVG path data for lines on the Earth, with no more detail than can be seen.

use std::fmt::Write;

use super::viewport::Viewport;
use quinal_model::{Bounds, Point};

/// How far outside the canvas, in pixels, lies the margin onto which the rest of a line is pressed.
const MARGIN: f64 = 9.0;

/// Longitudes and latitudes.
pub type Corners = [[f64; 2]];

pub fn bounds(corners: &Corners) -> Option<Bounds> {
    Bounds::around(corners.iter().map(|&[lon, lat]| Point { lat, lon }))
}

pub struct Path {
    viewport: Viewport,
    pub data: String,
    /// The corners of the line in hand, in tenths of a pixel.
    corners: Vec<(i32, i32)>,
}

impl Path {
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            data: String::new(),
            corners: Vec::new(),
        }
    }

    /// Adds a ring, which as published may lack its last side.
    pub fn add_ring(&mut self, ring: &Corners, bounds: Bounds) {
        if ring.first() == ring.last() {
            self.add(ring, bounds);
        } else {
            self.add(&[ring, &ring[..1]].concat(), bounds);
        }
    }

    /// Adds a line, wherever its `bounds` are in view.
    pub fn add(&mut self, line: &Corners, bounds: Bounds) {
        let viewport = self.viewport;
        for lap in viewport.laps(bounds) {
            let project = |&[lon, lat]: &[f64; 2]| {
                let lon = lon + lap;
                viewport.project(Point { lat, lon })
            };
            self.corners.clear();
            let mut previous = None;
            for at in line.iter().map(project) {
                if let Some(from) = previous {
                    self.cross_margin(from, at);
                }
                self.step(at, previous.is_none());
                previous = Some(at);
            }
            if let Some(end) = previous {
                self.step(end, true);
            }
            self.write();
        }
    }

    /// Adds the points at which a stretch crosses the lines of the margin, so that pressing its end
    /// onto the margin does not bend what is in view.
    fn cross_margin(&mut self, from: (f64, f64), to: (f64, f64)) {
        let canvas = self.viewport.canvas;
        let mut shares = Vec::new();
        for (from, to, size) in [(from.0, to.0, canvas.width), (from.1, to.1, canvas.height)] {
            for edge in [-MARGIN, size + MARGIN] {
                if (from < edge) != (to < edge) {
                    shares.push((edge - from) / (to - from));
                }
            }
        }
        shares.sort_unstable_by(f64::total_cmp);
        for share in shares {
            let between = |from: f64, to: f64| from + share * (to - from);
            self.step((between(from.0, to.0), between(from.1, to.1)), true);
        }
    }

    /// Goes on to a point, unless it is too near the last to matter and is not `needed`.
    fn step(&mut self, (x, y): (f64, f64), needed: bool) {
        let canvas = self.viewport.canvas;
        let least = if canvas.is_fine { 9 } else { 20 };
        let snap = |at: f64, size: f64| {
            let from_margin = (at + MARGIN).clamp(0.0, size + 2.0 * MARGIN);
            let tenths = (from_margin * 10.0) as i32;
            let snapped = if canvas.is_fine {
                tenths
            } else {
                (tenths + 5) / 10 * 10
            };
            snapped - 10 * MARGIN as i32
        };
        let (x, y) = (snap(x, canvas.width), snap(y, canvas.height));
        let least = if needed { 1 } else { least };
        match &mut self.corners[..] {
            [.., last] if (last.0 - x).abs() + (last.1 - y).abs() < least => {}
            [.., a, b] if (a.0 == b.0 && b.0 == x) || (a.1 == b.1 && b.1 == y) => *b = (x, y),
            _ => self.corners.push((x, y)),
        }
    }

    fn write(&mut self) {
        let Some(&first) = self.corners.first() else {
            return;
        };
        self.data.push('M');
        write_pair(&mut self.data, first);
        self.data.push('l');
        // An islet is left as a dot.
        if self.corners.len() == 1 {
            write_pair(&mut self.data, (0, 0));
        }
        for pair in self.corners.windows(2) {
            let step = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            write_pair(&mut self.data, step);
        }
    }
}

fn write_pair(data: &mut String, (x, y): (i32, i32)) {
    for tenths in [x, y] {
        if tenths < 0 {
            data.push('-');
        } else if !data.ends_with(['M', 'l']) {
            data.push(' ');
        }
        let _ = match (tenths.abs() / 10, tenths.abs() % 10) {
            (whole, 0) => write!(data, "{whole}"),
            (0, tenth) => write!(data, ".{tenth}"),
            (whole, tenth) => write!(data, "{whole}.{tenth}"),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::super::viewport::Canvas;
    use super::*;

    #[test]
    fn a_line_that_leaves_the_view_keeps_its_slope() {
        let mut path = Path::new(Viewport::new(Canvas::PAGE, [0.0, 0.0, 9.6]));
        let line = [[0.0, 0.0], [60.0, 20.0]];
        path.add(&line, bounds(&line).unwrap());
        assert_eq!(path.data, "M480 270l489-163 0-116");
    }
}
