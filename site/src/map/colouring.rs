//! The colours of a map's marks.

use quinal_archive::search::Plot;
use quinal_model::EVIDENCE_TYPES;

/// The eras by which a map is coloured, each with the year before which it ends. A record goes by
/// the middle of its range.
const ERAS: [(i32, &str); 6] = [
    (-2000, "Before 2000 BCE"),
    (-1000, "2000–1001 BCE"),
    (1, "1000–1 BCE"),
    (1001, "1–1000 CE"),
    (1801, "1001–1800 CE"),
    (i32::MAX, "After 1800 CE"),
];
/// The last colour of either palette.
pub const OTHER: usize = 9;

/// A mark's colour, and that of a line along it if it has one. So that a map can be printed in grey,
/// any two inks of a palette differ in lightness or in having a line.
pub type Ink = (&'static str, Option<&'static str>);

const LIGHT_LINE: Option<&str> = Some("#fff");
const DARK_LINE: Option<&str> = Some("#222");
const OTHER_INK: Ink = ("#fff", None);
const TYPE_INKS: [Ink; EVIDENCE_TYPES.len()] = [
    ("#5c1240", LIGHT_LINE),
    ("#a8322a", None),
    ("#f0a3b8", DARK_LINE),
    ("#f7c948", None),
    ("#10284f", None),
    ("#d2601a", LIGHT_LINE),
    ("#8fa13a", DARK_LINE),
    ("#d8f0ff", DARK_LINE),
    ("#2fa58a", None),
];
const ERA_INKS: [Ink; ERAS.len()] = [
    ("#32104f", None),
    ("#3b4fa0", LIGHT_LINE),
    ("#17766f", None),
    ("#6fae45", DARK_LINE),
    ("#f0a030", None),
    ("#fbe66b", DARK_LINE),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colouring {
    Type,
    Date,
}

impl Colouring {
    pub fn name(self) -> &'static str {
        if self == Self::Type { "type" } else { "date" }
    }

    pub fn colour(self, plot: Plot) -> usize {
        let index = match self {
            Self::Type => plot
                .kind()
                .and_then(|own| EVIDENCE_TYPES.iter().position(|kind| *kind == own)),
            Self::Date => plot
                .span()
                .and_then(|span| ERAS.iter().position(|(before, _)| span.middle() < *before)),
        };
        index.unwrap_or(OTHER)
    }

    pub fn ink(self, colour: usize) -> Ink {
        let palette = match self {
            Self::Type => &TYPE_INKS[..],
            Self::Date => &ERA_INKS[..],
        };
        palette.get(colour).copied().unwrap_or(OTHER_INK)
    }

    pub fn label(self, colour: usize) -> &'static str {
        match self {
            Self::Type => EVIDENCE_TYPES.get(colour).unwrap_or(&"Other"),
            Self::Date => ERAS.get(colour).map_or("Undated", |(_, label)| label),
        }
    }
}
