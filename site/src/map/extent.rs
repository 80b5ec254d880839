//! The part of the world that some places cover.

use super::viewport::beside;
use quinal_model::{Bounds, Point};

/// Gathers places, to find the narrowest rectangle around them whichever way round the Earth it goes.
pub struct Extent {
    /// The bounds of what lies in each degree of longitude, from the antimeridian eastwards.
    columns: Vec<Option<Bounds>>,
}

impl Default for Extent {
    fn default() -> Self {
        Self {
            columns: vec![None; 360],
        }
    }
}

impl Extent {
    pub fn add(&mut self, point: Point) {
        let lon = beside(point.lon, 0.0);
        let own = Bounds::at(Point { lon, ..point });
        let column = &mut self.columns[((lon + 180.0) as usize).min(359)];
        *column = Some(column.map_or(own, |others| others.with(own)));
    }

    pub fn add_rectangle(&mut self, bounds: Bounds) {
        for step in 0..=((bounds.east - bounds.west).ceil() as u32).min(360) {
            let lon = (bounds.west + f64::from(step)).min(bounds.east);
            for lat in [bounds.south, bounds.north] {
                self.add(Point { lat, lon });
            }
        }
    }

    /// Its east is past 180 degrees if it crosses the antimeridian.
    pub fn bounds(self) -> Option<Bounds> {
        let used: Vec<_> = self.columns.into_iter().flatten().collect();
        let plain = used.iter().copied().reduce(Bounds::with)?;
        let across_antimeridian = used.windows(2).map(|gap| Bounds {
            west: gap[1].west,
            east: gap[0].east + 360.0,
            ..plain
        });
        let wide = |bounds: &Bounds| bounds.east - bounds.west;
        std::iter::once(plain)
            .chain(across_antimeridian)
            .min_by(|a, b| wide(a).total_cmp(&wide(b)))
    }
}

#[cfg(test)]
mod tests {
    use super::super::viewport::{Canvas, Viewport};
    use super::*;

    fn fitted(canvas: Canvas, points: &[(f64, f64)]) -> Viewport {
        let mut extent = Extent::default();
        for &(lat, lon) in points {
            extent.add(Point { lat, lon });
        }
        Viewport::fitting(canvas, extent.bounds())
    }

    #[test]
    fn a_fitted_map_shows_all_its_points() {
        let lats = [-55.0, -31.3, 0.0, 20.0, 61.4, 88.0];
        for (south, north) in lats.into_iter().flat_map(|a| lats.map(|b| (a, b))) {
            for east in [-180.0, -76.3, -60.0, 32.9, 179.0, 180.0] {
                let points = [(south, -76.3), (north, east)];
                for canvas in [Canvas::PAGE, Canvas::handheld(320.0)] {
                    let view = fitted(canvas, &points);
                    let is_shown = |&(lat, lon): &(f64, f64)| view.shows(Point { lat, lon });
                    assert!(points.iter().all(is_shown), "{points:?}");
                }
            }
        }
    }

    #[test]
    fn a_fitted_map_goes_the_short_way_round() {
        let view = fitted(Canvas::PAGE, &[(-17.0, 178.0), (-14.0, -172.0)]);
        assert!((view.centre.lon + 177.0).abs() < 1e-9, "{view}");
        assert!(view.breadth < 12.0, "{view}");
    }
}
