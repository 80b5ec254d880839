//! Marked sites, their signs and numbers, and the lines that join sites.

use std::fmt::Write;

use super::canvas::{Canvas, Form, Ink, Layer, Site, polar, scaled};
use quinal_model::{Board, MarkPlace, PlacedMark, text};

const UNNAMED: &str = "A marked site is only shaded if no sign was read for it.";
const UNPLACED: &str = "Some of its marks cannot be placed on the diagram.";
/// The most letters on one line of a sign's name.
const LINE: usize = 10;

/// The path of a sign that has a usual picture, about the centre of its site.
fn picture(sign: &str) -> Option<String> {
    let at = |radius, turns| {
        let (x, y) = polar(radius, turns);
        format!("{} {}", scaled(x), scaled(y))
    };
    let mut path = String::new();
    match text::name_key(sign).as_str() {
        "x" | "saltire" => path.push_str("M-8-8L8 8M8-8L-8 8"),
        "cross" | "+" => path.push_str("M0-12V12M-12 0H12"),
        "circle" | "ring" => path.push_str("M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0"),
        "dot" => path.push_str("M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0M-1 0h2"),
        "star" => (0..=5_u8).for_each(|tip| {
            let command = if tip == 0 { 'M' } else { 'L' };
            let _ = write!(path, "{command}{}", at(0.32, f32::from(tip) * 0.4));
        }),
        "rosette" => (0..8_u8).for_each(|petal| {
            let turns = f32::from(petal) / 8.0;
            let _ = write!(
                path,
                "M0 0C{} {} 0 0",
                at(0.46, turns - 0.075),
                at(0.46, turns + 0.075)
            );
        }),
        _ => return None,
    }
    Some(path)
}

/// Draws a sign. One that has no usual picture is named in the record's own words.
fn sign(canvas: &mut Canvas, (x, y): (f32, f32), sign: &str) {
    if let Some(path) = picture(sign) {
        return canvas.signs.push((scaled(x), scaled(y), path));
    }
    let mut lines: Vec<String> = Vec::new();
    for word in sign.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.to_owned()),
        }
    }
    let longest = lines
        .iter()
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(1);
    let size = (1.7 / longest as f32)
        .min(0.42)
        .min(0.56 / lines.len() as f32);
    for (row, line) in lines.iter().enumerate() {
        let down = (row as f32 - (lines.len() - 1) as f32 / 2.0) * size * 1.1;
        canvas.text("name", (x, y + 0.08 + down), size, line);
    }
}

fn mark(canvas: &mut Canvas, site: Site, ink: Ink, name: Option<&str>) {
    match site.form {
        Form::Cell(width, height) => canvas.rectangle(Layer::Mark, ink, site.at, (width, height)),
        _ => canvas.ellipse(Layer::Mark, ink, site.at, (0.38, 0.38)),
    }
    match name {
        Some(name) => sign(canvas, site.at, name),
        None => canvas.note(UNNAMED),
    }
}

/// Draws the marks that are given by their place. `find` gives the sites at one.
pub fn placed(canvas: &mut Canvas, board: &Board, find: impl Fn(&PlacedMark) -> Vec<Site>) {
    for one in &board.placed_marks {
        let sites = find(one);
        if sites.is_empty() {
            canvas.note(UNPLACED);
        }
        if matches!(one.place, MarkPlace::OneSide | MarkPlace::OneTrack) && !sites.is_empty() {
            canvas.note("Which side or track has the marks is assumed.");
        }
        for site in sites {
            mark(canvas, site, Ink::Sure, one.sign.as_deref());
        }
    }
}

/// Draws the marks and links that are given by number, and the numbers that they need.
pub fn numbered(canvas: &mut Canvas, board: &Board) {
    let sites = std::mem::take(&mut canvas.numbered);
    let with = |number: u32| sites.iter().filter(move |one| one.number == number);
    for [from, to] in &board.links {
        for (from, to) in with(*from).zip(with(*to).cycle()) {
            canvas.polyline(Layer::Link, Ink::Sure, [from.site.at, to.site.at]);
        }
    }
    let (sure, possible) = (&board.marks, &board.possible_marks);
    if sure
        .iter()
        .chain(possible)
        .any(|number| with(*number).next().is_none())
    {
        canvas.note(UNPLACED);
    }
    if sure.is_empty() && possible.is_empty() && board.links.is_empty() {
        return;
    }
    for one in &sites {
        let (number, Site { at: (x, y), form }) = (one.number, one.site);
        let is_shown = !one.is_twin || board.paired_marks.contains(&number);
        let is_marked = is_shown && (sure.contains(&number) || possible.contains(&number));
        let name = board.sign(number).filter(|_| is_marked);
        if is_marked {
            mark(canvas, one.site, Ink::sure_if(sure.contains(&number)), name);
        }
        match form {
            Form::Cell(..) if is_marked && name.is_none() => {
                canvas.text("number marked", (x, y), 0.36, number)
            }
            Form::Cell(..) => canvas.text("number", (x - 0.3, y - 0.34), 0.21, number),
            _ if name.is_some() => canvas.text("number", (x - 0.42, y - 0.42), 0.21, number),
            _ if is_marked => canvas.text("number marked", (x, y), 0.36, number),
            _ if board.links.as_flattened().contains(&number) => {
                canvas.ellipse(Layer::Joined, Ink::Sure, (x, y), (0.34, 0.34));
                canvas.text("number joined", (x, y), 0.34, number);
            }
            _ => {}
        }
    }
}
