//! A board with each site shaded by how often it was occupied.

use std::f64::consts::{FRAC_PI_2, TAU};

use askama::Template;

use super::charts::{Chart, WIDTH, letter, tenths};
use quinal_archive::games::{Comparison, Interval, Lineup, Results};
use quinal_rules::{Board, Place, Shape, SiteStyle};
use quinal_web::WebError;

type Point = (f64, f64);

const MOST_SIDE: f64 = 440.0;
const MOST_CELL: f64 = 64.0;
/// The radius of the smallest site that has room for its figure.
const LEAST_LABELLED: f64 = 10.0;
/// From the least occupied to the most. They grow steadily darker, so they also print in grey.
const SHADES: [[f64; 3]; 4] = [
    [255.0, 248.0, 226.0],
    [243.0, 196.0, 110.0],
    [205.0, 98.0, 48.0],
    [104.0, 22.0, 22.0],
];
const KEY_STEPS: u32 = 20;

#[derive(Template)]
#[template(path = "parts/heat_map.html")]
struct HeatMap {
    /// The points of each line of the board.
    lines: Vec<String>,
    sites: Vec<Site>,
    radius: f64,
    /// Of a site's corners, which makes it a square or a circle.
    rounding: f64,
    font_size: Option<f64>,
    key: Vec<(f64, String)>,
    key_top: f64,
    /// The shares at the ends of the key.
    ends: [String; 2],
}

struct Site {
    x: f64,
    y: f64,
    fill: String,
    is_dark: bool,
    percent: String,
    title: String,
}

/// The middle of each site, across and down, with neighbours about 1 apart.
fn middles(board: &Board) -> Vec<Point> {
    match &board.shape {
        Shape::Plan(_, points) => points.iter().map(|&(x, y)| (x.into(), y.into())).collect(),
        Shape::Tables(_) => {
            let point = |nth: u8| {
                let (column, row) = if nth < 12 {
                    (nth, 1.5)
                } else {
                    (23 - nth, 0.0)
                };
                (f64::from(column) + f64::from(column / 6) / 2.0, row)
            };
            (0..24).map(point).collect()
        }
        // The first part is at the bottom, and a gap follows each.
        Shape::Rim { parts, each, .. } => {
            let span = f64::from(*each) + 1.0;
            let round = f64::from(*parts) * span;
            let point = |part: u8, nth: u8| {
                let along = (f64::from(part) - 0.5) * span + f64::from(nth) + 1.0;
                let (sin, cos) = (TAU * along / round - FRAC_PI_2).sin_cos();
                (cos * round / TAU, -sin * round / TAU)
            };
            let of_part = |part| (0..*each).map(move |nth| point(part, nth));
            (0..*parts).flat_map(of_part).collect()
        }
    }
}

fn closest_gap(points: &[Point]) -> f64 {
    let mut closest: f64 = 1.0;
    for (nth, (x, y)) in points.iter().enumerate() {
        for other in &points[..nth] {
            if (other.0 - x).abs() < closest && (other.1 - y).abs() < closest {
                closest = closest.min((other.0 - x).hypot(other.1 - y));
            }
        }
    }
    closest
}

/// `heat` is from 0 to 1.
fn shade(heat: f64) -> String {
    let along = heat * (SHADES.len() - 1) as f64;
    let step = (along as usize).min(SHADES.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (SHADES[step][channel], SHADES[step + 1][channel]);
        (from + (to - from) * (along - step as f64)) as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl HeatMap {
    /// `least` and `most` are the shares that get the lightest shade and the darkest.
    fn new(board: &Board, arm: &Results, least: f64, most: f64) -> Self {
        let points = middles(board);
        let bound = |pick: fn(f64, f64) -> f64| {
            let corner = points.iter().copied();
            let corner = corner.reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)));
            corner.unwrap_or_default()
        };
        let (low, high) = (bound(f64::min), bound(f64::max));
        let (across, down) = (high.0 - low.0 + 1.0, high.1 - low.1 + 1.0);
        let cell = MOST_CELL.min(MOST_SIDE / across.max(down));
        let placed = |(x, y): Point| {
            let x = WIDTH / 2.0 + (x - (low.0 + high.0) / 2.0) * cell;
            (tenths(x), tenths(4.0 + (y - low.1 + 0.5) * cell))
        };
        let is_grid =
            matches!(board.shape, Shape::Plan(SiteStyle::Squares, _)) && board.rings.is_none();
        let radius = tenths(
            cell * if is_grid {
                0.5
            } else {
                0.44 * closest_gap(&points).max(0.3)
            },
        );
        let site = |(point, (number, share)): (&Point, (_, &Interval))| {
            let ((x, y), heat) = (placed(*point), (share.estimate - least) / (most - least));
            Site {
                x,
                y,
                fill: shade(heat),
                is_dark: heat > 0.66,
                percent: format!("{:.0}", 100.0 * share.estimate),
                title: format!("Site {number}: {}", share.in_percent()),
            }
        };
        let line = |sites: &[Place]| {
            let numbers = sites.iter().filter_map(|site| site.site_number());
            let corners = numbers.map(|number| placed(points[usize::from(number) - 1]));
            corners.map(|(x, y)| format!("{x},{y} ")).collect()
        };
        let swatch = |step: u32| {
            let heat = f64::from(step) / f64::from(KEY_STEPS - 1);
            (140.0 + 10.0 * f64::from(step), shade(heat))
        };
        Self {
            lines: board.lines.iter().map(|each| line(&each.sites)).collect(),
            sites: points
                .iter()
                .zip(&arm.site_use_intervals)
                .map(site)
                .collect(),
            radius,
            rounding: if is_grid { 0.0 } else { radius },
            font_size: (radius >= LEAST_LABELLED).then(|| tenths(radius.min(19.0))),
            key: (0..KEY_STEPS).map(swatch).collect(),
            key_top: (down * cell).round() + 16.0,
            ends: [least, most].map(|share| format!("{:.0}%", 100.0 * share)),
        }
    }
}

/// One for each arm, all with the same scale.
pub fn heat_maps(comparison: &Comparison, lineup: &Lineup) -> Result<Vec<Chart>, WebError> {
    let shares = comparison.arms.iter().flat_map(|arm| arm.site_use.values());
    // The scale is never narrow, so that slight differences get only slightly different shades.
    let most = (10.0 * shares.clone().copied().fold(0.1, f64::max)).ceil() / 10.0;
    let least = ((10.0 * shares.copied().fold(1.0, f64::min)).floor() / 10.0)
        .min(most - 0.3)
        .max(0.0);
    let mut charts = Vec::new();
    for (nth, (arm, ready)) in comparison.arms.iter().zip(&lineup.arms).enumerate() {
        let map = HeatMap::new(&ready.prepared.rules.board, arm, least, most);
        charts.push(Chart {
            name: format!("sites-{}", letter(nth).to_ascii_lowercase()),
            title: format!("The sites used in {}", letter(nth)),
            caption: "The percentage of positions in which each site was occupied.".to_owned(),
            height: map.key_top + 24.0,
            body: map.render()?,
        });
    }
    Ok(charts)
}
