//! Patterns of lines, and boards of which little but the outline is known.

use std::f32::consts::TAU;

use super::canvas::{Canvas, Form, HOLE, Ink, Layer, Point, SQUARE, Site, polar};
use super::marks;
use quinal_model::{Board, BoardShape, Certainty, Feature, MarkPlace, Sites};

/// The radius of an outline.
const REACH: f32 = 3.0;
/// A single track is folded after this many sites.
const FOLD: u32 = 25;

/// A point, and where each quarter turn takes it.
fn quarters((x, y): Point) -> [Point; 4] {
    [(x, y), (-y, x), (-x, -y), (y, -x)]
}

fn spot(at: Point) -> Site {
    Site {
        at,
        form: Form::Point,
    }
}

/// Draws the marks of a figure whose corners are here, if it has any, and the middles of whose sides are there.
fn mark_figure(canvas: &mut Canvas, board: &Board, corner: Option<Point>, middle: Point) {
    marks::placed(canvas, board, |mark| match (mark.place, corner) {
        (MarkPlace::Centre, _) => vec![spot((0.0, 0.0))],
        (MarkPlace::Corners, Some((x, y))) => [(x, y), (-x, y), (x, -y), (-x, -y)].map(spot).into(),
        (MarkPlace::SideMiddles, _) => [
            (middle.0, 0.0),
            (-middle.0, 0.0),
            (0.0, middle.1),
            (0.0, -middle.1),
        ]
        .map(spot)
        .into(),
        _ => Vec::new(),
    });
}

pub fn liubo(canvas: &mut Canvas) {
    canvas.site(Form::Cell(8.0, 8.0), Ink::Sure, (0.0, 0.0));
    canvas.rectangle(Layer::Line, Ink::Sure, (0.0, 0.0), (2.0, 2.0));
    let t_stem = [(0.0, 1.0), (0.0, 1.8)];
    let t_bar = [(-0.8, 1.8), (0.8, 1.8)];
    let l_mark = [(0.0, 4.0), (0.0, 3.1), (0.9, 3.1)];
    let v_mark = [(3.0, 4.0), (3.0, 3.0), (4.0, 3.0)];
    for stroke in [&t_stem[..], &t_bar, &l_mark, &v_mark] {
        for turn in 0..4 {
            canvas.polyline(
                Layer::Line,
                Ink::Sure,
                stroke.iter().map(|point| quarters(*point)[turn]),
            );
        }
    }
    for at in quarters((2.0, 2.0)) {
        canvas.ellipse(Layer::Line, Ink::Sure, at, (0.22, 0.22));
    }
    canvas.note("Only the board’s name is read from the record, so the usual pattern of T, L and V is drawn.");
}

pub fn merels(canvas: &mut Canvas, board: &Board) {
    let rings = board.rings.unwrap_or(3);
    let (outer, ink) = (rings as f32, Ink::sure_if(board.rings.is_some()));
    for ring in (1..=rings).map(|ring| ring as f32) {
        canvas.rectangle(Layer::Line, ink, (0.0, 0.0), (2.0 * ring, 2.0 * ring));
        for at in quarters((ring, ring))
            .into_iter()
            .chain(quarters((ring, 0.0)))
        {
            canvas.site(Form::Point, ink, at);
        }
    }
    let mut spokes = |ink, from, to| {
        for (from, to) in quarters(from).into_iter().zip(quarters(to)) {
            canvas.line(ink, from, to);
        }
    };
    let inner = if board.has(Feature::Crossed) {
        0.0
    } else {
        1.0
    };
    spokes(
        Ink::sure_if(board.certainty == Certainty::Exact),
        (inner, 0.0),
        (outer, 0.0),
    );
    if board.has(Feature::Diagonals) {
        // Lines at the corners need not reach a centre that is crossed.
        let second = outer.min(2.0);
        spokes(Ink::Sure, (second, second), (outer, outer));
        spokes(
            Ink::sure_if(!board.has(Feature::Crossed)),
            (1.0, 1.0),
            (second, second),
        );
    }
    mark_figure(canvas, board, Some((outer, outer)), (outer, outer));
}

/// Draws the board's sites at these places, if it counts them.
fn counted_sites(canvas: &mut Canvas, board: &Board, place: impl Fn(u32) -> Point) {
    let Some(count) = board.site_count else {
        return;
    };
    let form = if board.sites == Some(Sites::Holes) {
        HOLE
    } else {
        Form::Circle
    };
    for index in 0..count.count {
        let site = canvas.site(form, Ink::sure_if(!count.at_least), place(index));
        canvas.number(index + 1, site);
    }
    if !board.marks.is_empty() {
        canvas.note("Where the count of the sites begins is assumed.");
    }
}

pub fn circle(canvas: &mut Canvas, board: &Board) {
    if let (Some(count), None) = (board.site_count, board.rings) {
        let radius = (count.count as f32 / TAU).max(1.0);
        counted_sites(canvas, board, |index| {
            polar(radius, index as f32 / count.count as f32)
        });
        return mark_figure(canvas, board, None, (radius, radius));
    }
    // Rings of spaces lie between circles, whereas rings of points lie on them.
    let (first, last) = match (board.rings, board.track_length) {
        (Some(rings), Some(_)) => (2, rings + 2),
        (Some(rings), None) => (1, rings),
        (None, _) => (3, 3),
    };
    let (outer, spokes) = (
        last as f32,
        board.track_length.or(board.spokes).unwrap_or_default(),
    );
    let ink = Ink::sure_if(board.certainty == Certainty::Exact);
    let inner = if board.track_length.is_some() {
        first as f32
    } else {
        0.0
    };
    for radius in (first..=last).map(|radius| radius as f32) {
        canvas.ellipse(Layer::Line, ink, (0.0, 0.0), (radius, radius));
        for spoke in (0..spokes).filter(|_| board.sites == Some(Sites::Points)) {
            canvas.site(
                Form::Point,
                ink,
                polar(radius, spoke as f32 / spokes as f32),
            );
        }
    }
    for turns in (0..spokes).map(|spoke| spoke as f32 / spokes as f32) {
        canvas.line(ink, polar(inner, turns), polar(outer, turns));
    }
    mark_figure(canvas, board, None, (outer, outer));
}

pub fn outline(canvas: &mut Canvas, board: &Board) {
    let polygon = |corners: u8, stride: f32| {
        Vec::from_iter(
            (0..=corners)
                .map(|corner| polar(REACH, f32::from(corner) * stride / f32::from(corners))),
        )
    };
    let corners = match (board.shape, board.site_count) {
        (BoardShape::Track, Some(_)) => {
            return counted_sites(canvas, board, |index| {
                let (row, along) = (index / FOLD, index % FOLD);
                (
                    (if row.is_multiple_of(2) {
                        along
                    } else {
                        FOLD - 1 - along
                    }) as f32,
                    row as f32 * 1.4,
                )
            });
        }
        (BoardShape::Semicircle, Some(count)) => {
            let steps = count.count.max(2) as f32 - 1.0;
            return counted_sites(canvas, board, |index| {
                polar(
                    (2.0 * steps / TAU).max(1.0),
                    index as f32 / steps / 2.0 - 0.25,
                )
            });
        }
        (BoardShape::Track, None) => vec![
            (-5.0, -0.5),
            (5.0, -0.5),
            (5.0, 0.5),
            (-5.0, 0.5),
            (-5.0, -0.5),
        ],
        (BoardShape::Semicircle, None) => (0..=24_u8)
            .chain([0])
            .map(|step| polar(REACH, f32::from(step) / 48.0 - 0.25))
            .collect(),
        (BoardShape::Triangle, _) => polygon(3, 1.0),
        (BoardShape::Hexagon, _) => polygon(6, 1.0),
        _ => polygon(5, 2.0),
    };
    canvas.polyline(Layer::Line, Ink::Doubtful, corners);
    canvas.note("Only the kind of outline is read from the record.");
}

/// A board whose sites cannot be laid out.
pub fn bare(canvas: &mut Canvas, board: &Board) {
    if !board.marks.is_empty() {
        // Only the marked sites are known, so they stand in a row between others that are not.
        let shown = &board.marks[..board.marks.len().min(FOLD as usize)];
        for (index, number) in shown.iter().enumerate() {
            let site = canvas.site(SQUARE, Ink::Sure, (index as f32, 0.0));
            canvas.number(*number, site);
        }
        let last = (shown.len() - 1) as f32;
        for (beyond, ink) in [(1.0, Ink::Doubtful), (2.0, Ink::Faint)] {
            canvas.site(SQUARE, ink, (-beyond, 0.0));
            canvas.site(SQUARE, ink, (last + beyond, 0.0));
        }
        return canvas.note("The layout is not known, so the marked sites are drawn in a row.");
    }
    let half = if board.has(Feature::Square) {
        (2.5, 2.5)
    } else {
        (3.4, 2.1)
    };
    if board.shape == BoardShape::Grid {
        canvas.site(
            Form::Cell(2.0 * half.0, 2.0 * half.1),
            Ink::Doubtful,
            (0.0, 0.0),
        );
    } else {
        canvas.cover((0.0, 0.0), half);
    }
    let is_centre_free = board
        .placed_marks
        .iter()
        .all(|mark| mark.place != MarkPlace::Centre);
    match board.site_count {
        Some(count) => canvas.text("remark", (0.0, 0.0), 0.6, format!("{count} sites")),
        None if is_centre_free => canvas.text("remark", (0.0, 0.0), 1.2, "?"),
        None => {}
    }
    let inset = (half.0 - 0.5, half.1 - 0.5);
    mark_figure(canvas, board, Some(inset), inset);
    canvas.note("The layout of the sites is not known.");
}
