//! Boards that a rule file lays out site by site.

use std::f32::consts::TAU;

use super::emblems::sign;
use super::scene::{Figure, Point, Scene, WIDTH, circle, line, polygon, rectangle};
use super::sites::{self, DENSE_PITCH, FINE_PITCH, Sites};
use crate::program::{Board, Emblem, Place, Rings, SiteStyle};

const MAX_CELL: f32 = 96.0;
const MAX_HEIGHT: f32 = 720.0;

pub fn scene(board: &Board, style: SiteStyle, points: &[(f32, f32)], track: &[Place]) -> Scene {
    let points: Vec<_> = points
        .iter()
        .map(|&(across, down)| Point(across, down))
        .collect();
    let index = |site: &Place| usize::from(site.site_number().unwrap_or(1)) - 1;
    let mut extremes = points.clone();
    for ring in board.lines.iter().filter(|line| line.is_round) {
        let on_it: Vec<_> = ring.sites.iter().map(|site| points[index(site)]).collect();
        let hub = middle_of(&on_it);
        let reach = Point(1.0, 1.0) * (on_it[0] - hub).length();
        extremes.extend([hub - reach, hub + reach]);
    }
    let hub = Point(Rings::MIDDLE.0, Rings::MIDDLE.1);
    if let Some(rings) = board.rings {
        let reach = Point(1.0, 1.0) * rings.radius(rings.count - 1);
        extremes.extend([hub - reach, hub + reach]);
    }
    let forms = sites::forms(board, style, &points);
    if style == SiteStyle::Squares {
        for (&point, form) in points.iter().zip(&forms) {
            let reach = Point(1.0, 1.0) * form.growth.unwrap_or_default();
            extremes.extend([point - reach, point + reach]);
        }
    }
    let bound = |pick: fn(f32, f32) -> f32| {
        let corner = extremes
            .iter()
            .copied()
            .reduce(|a, b| Point(pick(a.0, b.0), pick(a.1, b.1)));
        corner.unwrap_or_default()
    };
    let (least, most) = (bound(f32::min), bound(f32::max));
    let margin = match style {
        SiteStyle::Squares => 0.66,
        SiteStyle::Holes => 1.3,
        SiteStyle::Coil => 0.75,
        _ => 0.85,
    };
    let size = most - least + Point(2.0 * margin, 2.0 * margin);
    let cell = MAX_CELL.min(WIDTH / size.0).min(MAX_HEIGHT / size.1);
    let middle = Point(WIDTH / 2.0, size.1 * cell / 2.0);
    let in_picture = |point: Point| middle + (point - (least + most) * 0.5) * cell;
    let places: Vec<_> = points.iter().copied().map(in_picture).collect();
    let at = |site: &Place| places[index(site)];

    let gaps = points
        .iter()
        .enumerate()
        .flat_map(|(nth, a)| points[..nth].iter().map(|b| (*a - *b).length()));
    let closest = if style == SiteStyle::Squares {
        1.0
    } else {
        gaps.fold(1.0, f32::min)
    };

    let sites = Sites {
        style,
        places: &places,
        forms: &forms,
        pitch: cell * closest,
        middle,
        rings: board.rings.map(|rings| (rings, in_picture(hub))),
    };

    let mut backdrop = match style {
        SiteStyle::Squares => sites.squares((margin - 0.5) * cell - 4.0),
        SiteStyle::Coil => coil(&places, cell),
        SiteStyle::Holes => vec![Figure::new(
            "slab",
            rounded_hull(&places, margin * cell - 4.0),
        )],
        _ => vec![Figure::new(
            "slab",
            rectangle(
                middle - size * (cell / 2.0) + Point(4.0, 4.0),
                size.0 * cell - 8.0,
                size.1 * cell - 8.0,
            ),
        )],
    };
    for drawn in &board.lines {
        let class = if drawn.is_bold { "cut bold" } else { "cut" };
        let ends: Vec<_> = drawn.sites.iter().map(at).collect();
        let hub = middle_of(&ends);
        let path = match ends[..] {
            _ if drawn.is_round => circle(hub, (ends[0] - hub).length()),
            // Between holes, a line bows so as to miss those that it does not join.
            [from, to] if style == SiteStyle::Holes => {
                let side = (to - from).across() * (cell * 0.9 / (to - from).length());
                let bows = [hub + side, hub - side];
                let inner = bows
                    .into_iter()
                    .min_by(|a, b| (a.0 - middle.0).abs().total_cmp(&(b.0 - middle.0).abs()));
                format!("M{from}Q{} {to}", inner.unwrap_or(hub))
            }
            _ => line(ends),
        };
        backdrop.push(Figure::new(class, path));
    }
    if !matches!(style, SiteStyle::Points | SiteStyle::Coil) {
        backdrop.extend(track_arrow(&track.iter().map(at).collect::<Vec<_>>(), cell));
    }
    let signs = board.marks.iter().flat_map(|mark| {
        let size = match (style, &mark.emblem) {
            (SiteStyle::Squares, _) | (SiteStyle::Circles, Emblem::Text(_)) => cell * 0.8,
            _ => cell * 1.05,
        };
        mark.sites
            .iter()
            .filter_map(move |site| sign(&mark.emblem, at(site), size))
    });
    Scene {
        style: match style {
            SiteStyle::Holes => "plan crowded",
            _ if sites.pitch < DENSE_PITCH => "plan fine dense",
            _ if sites.pitch < FINE_PITCH => "plan fine",
            _ => "plan",
        },
        height: size.1 * cell,
        backdrop,
        signs: signs.collect(),
        slots: sites.slots(),
    }
}

fn middle_of(points: &[Point]) -> Point {
    points
        .iter()
        .fold(Point::default(), |sum, point| sum + *point)
        * (1.0 / points.len() as f32)
}

/// A snake, cut into a segment for each site, with its head in the middle.
fn coil(places: &[Point], cell: f32) -> Vec<Figure> {
    let cuts = places.windows(2).map(|pair| {
        let (middle, way) = ((pair[0] + pair[1]) * 0.5, pair[1] - pair[0]);
        let side = way.across() * (cell * 0.52 / way.length());
        line([middle - side, middle + side])
    });
    let discs = |radius| {
        places
            .iter()
            .map(move |&place| circle(place, cell * radius))
    };
    let joints = |radius: f32| {
        places.windows(2).map(move |pair| {
            let way = pair[1] - pair[0];
            let side = way.across() * (cell * radius / way.length());
            polygon([
                pair[0] + side,
                pair[1] + side,
                pair[1] - side,
                pair[0] - side,
            ])
        })
    };
    let body = |class, radius| {
        discs(radius)
            .chain(joints(radius))
            .map(move |path| Figure::new(class, path))
    };
    let head = places.last().copied().unwrap_or_default();
    let beneath = Figure::new("hole", circle(head, cell * 1.6));
    std::iter::once(beneath)
        .chain(body("hole", 0.62))
        .chain(body("field", 0.52))
        .chain([Figure::new("cut", cuts.collect())])
        .collect()
}

/// A line along the mover's track, with an arrowhead at its end.
fn track_arrow(steps: &[Point], cell: f32) -> Option<Figure> {
    let &[.., before, last] = steps else {
        return None;
    };
    let onward = (last - before) * (cell * 0.16 / (last - before).length().max(1.0));
    let tip = last + onward * 2.4;
    let head = line([
        tip - onward + onward.across(),
        tip,
        tip - onward - onward.across(),
    ]);
    Some(Figure::new(
        "course",
        line(steps.iter().copied().chain([tip])) + &head,
    ))
}

/// The outline that keeps `margin` clear of every point.
fn rounded_hull(points: &[Point], margin: f32) -> String {
    let reach = |step: u8| {
        let way = Point::towards(f32::from(step) * TAU / 72.0);
        let along = |point: &&Point| point.0 * way.0 + point.1 * way.1;
        let farthest = points.iter().max_by(|a, b| along(a).total_cmp(&along(b)));
        farthest.copied().unwrap_or_default() + way * margin
    };
    polygon((0..72).map(reach))
}
