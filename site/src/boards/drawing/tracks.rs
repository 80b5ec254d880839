//! The boards of race games that are no rectangle.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::canvas::{Canvas, Form, HOLE, Ink, Layer, Numbered, SQUARE, Site, polar};
use super::marks;
use quinal_model::{Board, Certainty, Feature, MarkPlace, Sites};

pub fn twenty_squares(canvas: &mut Canvas, board: &Board) {
    let mut square = |number: u32, x: u32, y: f32, is_twin: bool| {
        let site = canvas.site(SQUARE, Ink::Sure, (x as f32, y));
        canvas.numbered.push(Numbered {
            number,
            site,
            is_twin,
        });
    };
    let (is_doubled, is_bridged) = (board.has(Feature::Doubled), board.has(Feature::Bridged));
    for step in 0..4 {
        for (y, is_twin) in [(1.0, false), (-1.0, true)] {
            square(4 - step, step, y, is_twin);
            if is_doubled {
                square(20 + step, 14 - step, y, is_twin);
            }
        }
    }
    let middle = match (is_doubled, is_bridged) {
        (true, _) => 15,
        (_, true) => 7,
        _ => 12,
    };
    (0..middle).for_each(|x| square(5 + x, x, 0.0, false));
    if is_doubled {
        canvas.note("The two tails are drawn as one, with seven squares between the blocks.");
    } else if is_bridged {
        for (number, (x, y)) in (12..).zip([(6, -1.0), (7, -1.0), (7, 0.0), (7, 1.0), (6, 1.0)]) {
            square(number, x, y, false);
        }
        if board.marks.iter().any(|site| *site > 11) {
            canvas.note("The count is assumed to go right round the small block.");
        }
    }
    if board
        .marks
        .iter()
        .any(|site| !(5..20).contains(site) && !board.paired_marks.contains(site))
    {
        canvas.note("A mark in a side row is drawn on one side, unless the record gives it twice.");
    }
}

/// Each side runs down an inner line and back up the arc, to a goal that they share.
pub fn fifty_eight_holes(canvas: &mut Canvas, board: &Board) {
    const RADIUS: f32 = 3.0;
    const PITCH: f32 = 0.8;
    let total = board.site_count.map_or(59, |count| count.count).max(8);
    let ink = Ink::sure_if(board.certainty == Certainty::Exact && board.site_count.is_some());
    let side = total / 2;
    let inner = if (27..=33).contains(&side) {
        side - 19
    } else {
        (side / 3).max(2)
    };
    let straight = ((side - inner) as f32 * PITCH - RADIUS * FRAC_PI_2).max(inner as f32 * PITCH);
    let step = (straight + RADIUS * FRAC_PI_2) / (side - inner) as f32;
    for number in 1..=side {
        let (x, y) = match number.checked_sub(inner + 1) {
            None => (straight * (inner - number) as f32 / (inner - 1) as f32, 0.9),
            Some(along) if along as f32 * step <= straight => (along as f32 * step, RADIUS),
            Some(along) => {
                let (x, y) = polar(RADIUS, (along as f32 * step - straight) / RADIUS / TAU);
                (straight + x, -y)
            }
        };
        for y in [y, -y] {
            let site = canvas.site(Form::Hole(0.22), ink, (x, y));
            canvas.number(number, site);
        }
    }
    let has_goal = total % 2 == 1;
    if has_goal || board.marks.contains(&(side + 1)) {
        let goal = canvas.site(
            Form::Hole(0.3),
            ink.min(Ink::sure_if(has_goal)),
            (straight + RADIUS, 0.0),
        );
        canvas.number(side + 1, goal);
    }
    canvas.note(match ink {
        Ink::Sure => "The holes are shared between the lines and the arc in the usual way.",
        _ => "The number of holes is not known, so the usual pattern is drawn.",
    });
    if !board.marks.is_empty() || !board.links.is_empty() {
        canvas.note("Each side is counted down its inner line and back along the arc, and both are drawn alike.");
    }
}

/// The radius and the turns at this distance along a spiral whose coils are a site apart.
fn coil(distance: f32) -> (f32, f32) {
    let turns = (distance / std::f32::consts::PI + 0.64).sqrt();
    (turns, turns)
}

pub fn spiral(canvas: &mut Canvas, board: &Board) {
    let Some(count) = board.site_count else {
        let turns = (0..=192_u8).map(|step| f32::from(step) / 48.0);
        canvas.polyline(
            Layer::Line,
            Ink::Sure,
            turns.map(|turns| polar(0.6 * (turns + 0.3), turns)),
        );
        for division in 0..34_u8 {
            let (radius, turns) = coil(f32::from(division) * 0.8);
            canvas.line(
                Ink::Doubtful,
                polar(0.6 * (radius + 0.3), turns),
                polar(0.6 * (radius + 1.3), turns),
            );
        }
        return canvas
            .note("The spaces, the coils and their direction are not taken from the record.");
    };
    let further = if count.at_least { 8 } else { 0 };
    let place = |distance: f32| {
        let (radius, turns) = coil(distance * 0.58);
        polar(radius * 1.5, turns)
    };
    let steps = 0..=(count.count + further - 1) * 4;
    canvas.polyline(
        Layer::Guide,
        Ink::Sure,
        steps.map(|step| place(step as f32 / 4.0)),
    );
    let form = if board.sites == Some(Sites::Holes) {
        HOLE
    } else {
        Form::Circle
    };
    for index in 0..count.count + further {
        let ink = match index.checked_sub(count.count) {
            None => Ink::Sure,
            Some(..4) => Ink::Doubtful,
            Some(_) => Ink::Faint,
        };
        let site = canvas.site(form, ink, place(index as f32));
        if !count.at_least {
            canvas.number(count.count - index, site);
        }
    }
    canvas.note("The direction of the spiral is not taken from the record.");
}

pub fn square_track(canvas: &mut Canvas, board: &Board) {
    let counted = board.site_count.map(|count| count.count.div_ceil(4) + 1);
    let known = board.side_length.or(counted);
    let side = known.or(board.track_length).unwrap_or(11).max(3);
    let track = board.track_length.unwrap_or(side).max(3);
    let reach = (side.max(track) - 1) as f32 / 2.0;
    let are_holes = board.sites == Some(Sites::Holes);
    // The site at a position along a line of `count`, whose ends are the square's own sites.
    let site = |count: u32, position: u32, across: f32, is_upright: bool| {
        let length = (2.0 * reach - 1.0) / (count - 2) as f32;
        let (along, length) = match position {
            1 => (-reach, 1.0),
            _ if position >= count => (reach, 1.0),
            _ => (0.5 - reach + (position as f32 - 1.5) * length, length),
        };
        let (at, form) = if is_upright {
            ((across, along), Form::Cell(1.0, length))
        } else {
            ((along, across), Form::Cell(length, 1.0))
        };
        Site {
            at,
            form: if are_holes { HOLE } else { form },
        }
    };
    let sides = [
        (-reach, false),
        (reach, false),
        (-reach, true),
        (reach, true),
    ];
    let side_ink = Ink::sure_if(known.is_some());
    for (across, is_upright) in sides {
        // The corners are drawn once, with the sides that lie across.
        let corner = u32::from(is_upright);
        for position in 1 + corner..=side - corner {
            let Site { at, form } = site(side, position, across, is_upright);
            canvas.site(form, side_ink, at);
        }
    }
    for is_upright in [false, true]
        .into_iter()
        .filter(|_| board.has(Feature::Crossed))
    {
        for position in 2..track {
            let Site { at, form } = site(track, position, 0.0, is_upright);
            canvas.site(form, Ink::sure_if(board.track_length.is_some()), at);
        }
    }
    let corners = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];
    for (x, y) in corners.into_iter().filter(|_| board.has(Feature::Looped)) {
        for (out, down) in [(1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
            canvas.site(SQUARE, side_ink, (x * (reach + out), y * (reach + down)));
        }
        canvas.note("Each loop is drawn as three squares round its corner.");
    }
    marks::placed(canvas, board, |mark| {
        let along = |count: u32, lines: &[(f32, bool)]| -> Vec<Site> {
            let positions = mark.positions.iter().filter(|position| **position <= count);
            let on_lines = |position: &u32| {
                Vec::from_iter(
                    lines
                        .iter()
                        .map(|(across, is_upright)| site(count, *position, *across, *is_upright)),
                )
            };
            positions.flat_map(on_lines).collect()
        };
        let square = |at| Site {
            at,
            form: if are_holes { HOLE } else { SQUARE },
        };
        match mark.place {
            MarkPlace::Centre => vec![square((0.0, 0.0))],
            MarkPlace::Corners => corners.map(|(x, y)| square((x * reach, y * reach))).into(),
            MarkPlace::SideMiddles => [0.0, 0.25, 0.5, 0.75]
                .map(|turns| square(polar(reach, turns)))
                .into(),
            MarkPlace::EachSide => along(side, &sides),
            MarkPlace::OneSide => along(side, &sides[..1]),
            MarkPlace::OneTrack => along(track, &[(0.0, true)]),
            _ => Vec::new(),
        }
    });
}

pub fn cross(canvas: &mut Canvas, board: &Board) {
    let most = |side: usize| board.arms.iter().map(|arm| arm[side]).max();
    let (width, length) = most(0).zip(most(1)).unwrap_or((2, 6));
    let half = width as f32 / 2.0;
    let is_open = board.certainty == Certainty::AtLeast;
    for (row, step) in
        (0..width).flat_map(|row| (0..length + u32::from(is_open)).map(move |step| (row, step)))
    {
        let is_sure =
            !board.arms.is_empty() && board.arms.iter().all(|arm| row < arm[0] && step < arm[1]);
        let (across, out) = (row as f32 + 0.5 - half, half + 0.5 + step as f32);
        for at in [(across, out), (across, -out), (out, across), (-out, across)] {
            canvas.site(SQUARE, Ink::sure_if(is_sure), at);
        }
    }
    let centre = canvas.site(
        Form::Cell(width as f32, width as f32),
        Ink::sure_if(!board.arms.is_empty()),
        (0.0, 0.0),
    );
    marks::placed(canvas, board, |mark| {
        Vec::from_iter((mark.place == MarkPlace::Centre).then_some(centre))
    });
    canvas.note("The centre is left undivided.");
}
