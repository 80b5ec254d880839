//! Writes a drawing as SVG. Text from a rule file or the caller passes through [`Escaped`].

use std::fmt::{self, Display, Formatter, Write};

use super::highlights::{Highlight, cross};
use super::picture::{Control, ControlRole, Drawing, DrawnPlace};
use super::pieces::{Disc, SEEDS_DRAWN, seed_dots};
use super::scene::{Figure, Sign, Slot, Tenths, WIDTH};
use super::silhouettes::{Silhouette, TOKEN, WEDGE, WEDGE_FOOT, silhouette};
use crate::program::Look;

/// With more links than this, as at the start of Go, outlining each would hide the board.
const MOST_OUTLINED: usize = 80;
/// Where the scripts of East Asia begin.
const FIRST_IDEOGRAPH: char = '\u{2e80}';

/// Text that is safe in an element or a quoted attribute, in both HTML and XML.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for character in self.0.chars() {
            match character {
                '"' | '&' | '\'' | '<' | '>' => write!(f, "&#{};", u32::from(character))?,
                _ => f.write_char(character)?,
            }
        }
        Ok(())
    }
}

/// What an SVG file has, and an SVG element in a page takes from the page.
struct FileHead<'a> {
    title: &'a str,
    style_sheet: &'a str,
}

impl Drawing {
    /// An `<svg>` element for a page that has the board's style sheet.
    pub fn svg_element(&self) -> impl Display {
        fmt::from_fn(|f| self.write(f, None))
    }

    /// An SVG file that stands alone, with its title and styles inside it.
    pub fn svg_file(&self, title: &str, style_sheet: &str) -> String {
        let head = FileHead { title, style_sheet };
        fmt::from_fn(|f| self.write(f, Some(&head))).to_string()
    }

    fn write(&self, f: &mut Formatter<'_>, head: Option<&FileHead>) -> fmt::Result {
        let (style, top, height) = (self.style, self.top, self.bottom - self.top);
        let description = Escaped(&self.description);
        let links = self.places.iter().flat_map(|place| &place.control).count();
        let role = if links > 0 { "group" } else { "img" };
        let open = if links > MOST_OUTLINED { " open" } else { "" };
        let still = if self.is_for_play { "" } else { " still" };
        f.write_str("<svg ")?;
        if head.is_some() {
            f.write_str(r#"xmlns="http://www.w3.org/2000/svg" "#)?;
        }
        write!(
            f,
            r#"class="board {style}{open}{still}" viewBox="0 {top:.0} {WIDTH} {height:.0}" "#
        )?;
        if self.is_for_play && self.places[0].seeds.is_some() {
            // From this a script can draw any number of seeds.
            write!(f, r#"data-seeds="{}" "#, seed_dots(SEEDS_DRAWN))?;
        }
        write!(f, r#"role="{role}" aria-label="{description}">"#)?;
        if let Some(head) = head {
            let (title, style_sheet) = (Escaped(head.title), Escaped(head.style_sheet));
            write!(f, "<title>{title}</title><desc>{description}</desc>")?;
            write!(f, "<style>{style_sheet}</style>")?;
        }
        let sites = self.places.iter().flat_map(|place| &place.slot.figure);
        for Figure { class, path } in self.backdrop.iter().chain(sites) {
            write!(f, r#"<path class="{class}" d="{path}"/>"#)?;
        }
        for sign in &self.signs {
            write_sign(f, sign)?;
        }
        for place in &self.places {
            write_place(f, place, self.is_for_play)?;
        }
        for Figure { class, path } in &self.arrows {
            write!(f, r#"<path class="{class}" d="{path}"/>"#)?;
        }
        f.write_str("\n</svg>")
    }
}

fn write_sign(f: &mut Formatter<'_>, sign: &Sign) -> fmt::Result {
    let (at, scale) = (sign.at, sign.size / 100.0);
    f.write_str("\n  ")?;
    write!(
        f,
        r#"<g class="sign" transform="translate({at}) scale({scale:.3})">"#
    )?;
    if sign.letters.is_empty() {
        write!(f, r#"<path d="{}"/>"#, sign.path)?;
    } else {
        write!(f, "<text>{}</text>", Escaped(&sign.letters))?;
    }
    f.write_str("</g>")
}

fn write_place(f: &mut Formatter<'_>, place: &DrawnPlace, has_area: bool) -> fmt::Result {
    let slot = &place.slot;
    write!(f, "\n  <g data-place=\"{}", place.location.place)?;
    match place.owner {
        Some(owner) => write!(f, r#"-{}" class="tray""#, owner + 1)?,
        None if place.is_lit => f.write_str(r#"" class="lit""#)?,
        None => f.write_char('"')?,
    }
    if let Some(kind) = &place.kind_name {
        write!(f, r#" data-kind="{}""#, Escaped(kind))?;
    }
    f.write_char('>')?;
    if has_area {
        write!(f, r#"<path class="area" d="{}"/>"#, slot.area)?;
    }
    for highlight in &place.highlights {
        let class = highlight.class();
        write!(f, r#"<path class="mark {class}" d="{}"/>"#, slot.area)?;
    }
    let aside = slot.caption_aside.filter(|_| !place.discs.is_empty());
    let caption = fmt::from_fn(|f| {
        let (at, text) = (aside.unwrap_or(slot.caption_at), Escaped(&place.caption));
        let over = if aside.is_some() { " over" } else { "" };
        let (x, y) = (at.x(), at.y());
        write!(
            f,
            r#"<text class="caption{over}" x="{x}" y="{y}">{text}</text>"#
        )
    });
    if aside.is_none() {
        caption.fmt(f)?;
    }
    if let Some(count) = place.seeds.filter(|count| *count > 0 || has_area) {
        write_heap(f, count, slot)?;
    }
    for disc in &place.discs {
        write_disc(f, disc, "piece")?;
    }
    if aside.is_some() {
        caption.fmt(f)?;
    }
    if place.highlights.contains(&Highlight::Captured) {
        let cross = cross(slot.first, slot.radius);
        write!(f, r#"<path class="mark cross" d="{cross}"/>"#)?;
    }
    for flag in &place.flags {
        write_disc(f, flag, "token")?;
    }
    if let Some(control) = &place.control {
        write_control(f, control, &slot.area)?;
    }
    f.write_str("</g>")
}

fn write_heap(f: &mut Formatter<'_>, count: u8, slot: &Slot) -> fmt::Result {
    let (at, scale) = (slot.first, slot.radius / 50.0);
    let dots = seed_dots(count.into());
    write!(
        f,
        r#"<g class="heap" transform="translate({at}) scale({scale:.2})">"#
    )?;
    match count {
        0 => f.write_str("<path/><text/></g>"),
        _ => write!(f, r#"<path d="{dots}"/><text>{count}</text></g>"#),
    }
}

fn write_carving(f: &mut Formatter<'_>, shape: Silhouette, scale: f32) -> fmt::Result {
    write!(f, r#"<g class="carved" transform="scale({scale:.3})">"#)?;
    for part in shape.parts {
        write!(f, r#"<path d="{part}"/>"#)?;
    }
    write!(f, r#"<path class="lines" d="{}"/></g>"#, shape.lines)
}

fn write_disc(f: &mut Formatter<'_>, disc: &Disc, class: &str) -> fmt::Result {
    let (colour, at, radius) = (disc.colour, disc.at, disc.radius);
    let look = match disc.look {
        Look::Plain | Look::Lettered(_) | Look::Tile(_) | Look::Likeness(_) => "",
        Look::Piled => " piled",
        Look::Beneath => " beneath",
        Look::Marked => " marked",
    };
    write!(
        f,
        r#"<g class="{class} {colour}{look}" transform="translate({at})">"#
    )?;
    if let Some(name) = &disc.name {
        write!(f, "<title>{}</title>", Escaped(name))?;
    }
    let scale = radius / 50.0;
    match (disc.look, disc.number) {
        (Look::Likeness(likeness), _) => write_carving(f, silhouette(likeness), scale)?,
        (Look::Lettered(letter), _) if let Some(shape) = disc.carving => {
            write_carving(f, shape, scale)?;
            if shape == TOKEN {
                write!(
                    f,
                    r#"<g transform="translate(0 {})">"#,
                    Tenths(-6.0 * scale)
                )?;
                write_letter(f, letter, radius * 0.7)?;
            } else {
                let (corner, badge) = (Tenths(radius * 0.62), Tenths(radius * 0.42));
                write!(
                    f,
                    r#"<g transform="translate({corner} {corner})"><circle r="{badge}"/>"#
                )?;
                write_letter(f, letter, radius * 0.56)?;
            }
            f.write_str("</g>")?;
        }
        (Look::Tile(letter), _) => {
            // A tile is nearly square, and must leave a corner for its site's number.
            let (turn, scale) = (disc.turn, scale * 0.88);
            write!(
                f,
                r#"<g class="tile" transform="scale({scale:.3}) rotate({turn})">"#
            )?;
            write!(
                f,
                r#"<path class="wood" d="{WEDGE}"/><path d="{WEDGE_FOOT}"/>"#
            )?;
            write_letter(f, letter, 45.0)?;
            f.write_str("</g>")?;
        }
        (Look::Lettered(letter), _) => {
            write!(f, r#"<circle r="{}"/>"#, Tenths(radius))?;
            write_letter(f, letter, radius)?;
        }
        (_, Some(number)) => write_number(f, number, radius)?,
        (_, None) => {
            let (whole, groove) = (Tenths(radius), Tenths(radius * 0.5));
            write!(
                f,
                r#"<circle r="{whole}"/><circle class="groove" r="{groove}"/>"#
            )?;
        }
    }
    // The number goes in a corner, so that the kind still shows.
    if let Some(number) = disc.number.filter(|_| disc.look.shows_kind()) {
        let corner = Tenths(radius * 0.7);
        write!(f, r#"<g transform="translate({corner} {corner})">"#)?;
        write_number(f, number, radius * 0.48)?;
        f.write_str("</g>")?;
    }
    f.write_str("</g>")
}

fn write_number(f: &mut Formatter<'_>, number: usize, radius: f32) -> fmt::Result {
    let share = if number < 100 { 1.1 } else { 0.8 };
    let (radius, size) = (Tenths(radius), Tenths(radius * share));
    write!(
        f,
        r#"<circle r="{radius}"/><text font-size="{size}">{number}</text>"#
    )
}

/// A letter to fit a piece of this radius.
fn write_letter(f: &mut Formatter<'_>, letter: char, radius: f32) -> fmt::Result {
    let (class, share) = if letter >= FIRST_IDEOGRAPH {
        (r#" class="ideograph""#, 1.25)
    } else {
        ("", 1.1)
    };
    let (size, letter) = (Tenths(radius * share), letter.to_string());
    write!(
        f,
        r#"<text{class} font-size="{size}">{}</text>"#,
        Escaped(&letter)
    )
}

fn write_control(f: &mut Formatter<'_>, control: &Control, area: &str) -> fmt::Result {
    let (href, label) = (Escaped(&control.href), Escaped(&control.label));
    let role = match control.role {
        ControlRole::Source => "source",
        ControlRole::Selected => "selected",
        ControlRole::Target => "target",
    };
    f.write_str("\n    ")?;
    write!(
        f,
        r#"<a class="control {role}" href="{href}" rel="nofollow" data-step>"#
    )?;
    write!(f, r#"<title>{label}</title><path d="{area}"/></a>"#)
}
