//! A board as a curator or a spreadsheet gives it. It is understood whole, or refused with the cause.

use super::{
    Board, BoardShape, Certainty, Count, Feature, MAX_LINES, MAX_SIDE, MAX_SIGN, MAX_SITES,
    MAX_SIZES, Match, Sign, Sites, Size, read,
};
use crate::text;

const MAX_DESCRIPTION: usize = 1_000;
const MAX_ITEMS: usize = 100;

/// The member at fault, and the cause.
type Fault = (&'static str, String);

fn quoted(typed: &str) -> String {
    format!("“{}”", text::abridged(typed, 60))
}

/// A name in any letter case, with spaces or hyphens for its underscores.
fn one_of<T: Copy>(typed: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    let wanted = text::name_key(typed).replace([' ', '-'], "_");
    all.iter()
        .copied()
        .find(|one| name(*one) == wanted)
        .ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|one| name(*one)).collect();
            format!("{} is not one of {}", quoted(typed), names.join(", "))
        })
}

impl std::str::FromStr for BoardShape {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        one_of(typed, &Self::ALL, Self::name)
    }
}

impl std::str::FromStr for Certainty {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        one_of(typed, &Self::ALL, Self::name)
    }
}

/// Reads one size, such as `3x10` or `10 × 3`.
pub fn parse_size(typed: &str) -> Result<Size, String> {
    let side = |side: &str| {
        side.trim()
            .parse()
            .ok()
            .filter(|side| (1..=MAX_SIDE).contains(side))
    };
    let sides = typed.split_once(['x', 'X', '×']);
    match sides.map(|(rows, columns)| (side(rows), side(columns))) {
        Some((Some(rows), Some(columns))) => Ok([u32::min(rows, columns), rows.max(columns)]),
        _ => Err(format!(
            "{} is not a size such as 3x10, with sides from 1 to {MAX_SIDE}",
            quoted(typed)
        )),
    }
}

/// Reads the numbers of sites, each with any sign: `15, 26-29, 30: falcon` or `4 (rosette); 8`.
pub fn parse_marks(typed: &str) -> Result<(Vec<u32>, Vec<Sign>), String> {
    let (mut marks, mut signs) = (Vec::new(), Vec::new());
    for item in typed
        .split([',', ';', '|', '\n'])
        .map(str::trim)
        .filter(|item| !item.is_empty())
    {
        let (numbers, sign) = match item.split_once([':', '=', '(']) {
            Some((numbers, sign)) => (
                numbers,
                text::clean(
                    sign.strip_suffix(')')
                        .filter(|_| !sign.contains('('))
                        .unwrap_or(sign),
                ),
            ),
            None => (item, None),
        };
        let fault = || {
            format!(
                "{} is not a site’s number from 1 to {MAX_SITES}, or a range such as 26-30",
                quoted(item)
            )
        };
        let site = |number: &str| {
            number
                .parse()
                .ok()
                .filter(|site| (1..=MAX_SITES).contains(site))
        };
        let numbers = numbers
            .replace('–', "-")
            .replace(" -", "-")
            .replace("- ", "-");
        let ranges: Vec<_> = numbers
            .split_whitespace()
            .filter(|word| !["and", "&"].contains(word))
            .collect();
        if ranges.is_empty() {
            return Err(fault());
        }
        for range in ranges {
            let (first, last) = range.split_once('-').unwrap_or((range, range));
            let (first, last) = site(first)
                .zip(site(last))
                .filter(|(first, last)| first <= last)
                .ok_or_else(fault)?;
            marks.extend(first..=last);
            if marks.len() > MAX_SITES as usize {
                return Err(format!("it may have {MAX_SITES} sites at most"));
            }
            if let Some(sign) = &sign {
                signs.extend((first..=last).map(|site| Sign {
                    site,
                    sign: sign.clone(),
                }));
            }
        }
    }
    Ok((marks, signs))
}

/// The cells that give a board, or that correct one.
#[derive(Clone, Copy, Default)]
pub struct TypedBoard<'a> {
    pub description: Option<&'a str>,
    pub shape: Option<&'a str>,
    pub certainty: Option<&'a str>,
    pub marks: Option<&'a str>,
}

impl TypedBoard<'_> {
    /// The board that these cells make of `before`.
    pub fn applied_to(self, before: Board) -> Result<Board, Fault> {
        let mut board = match self.description {
            Some(words) => before
                .redescribed(words)
                .map_err(|cause| ("description", cause))?,
            None => before,
        };
        if let Some(shape) = self.shape {
            let shape: BoardShape = shape.parse().map_err(|cause| ("shape", cause))?;
            if self.description.is_some()
                && board.has_shape(shape) == Match::No
                && !(shape.is_rectangular() && board.shape.is_rectangular())
            {
                return Err((
                    "shape",
                    format!("it is not the shape of “{}”", board.phrase()),
                ));
            }
            board = board.reshaped(shape);
        }
        if let Some(certainty) = self.certainty {
            let certainty = certainty.parse().map_err(|cause| ("certainty", cause))?;
            if certainty == Certainty::Exact
                && board.certainty == Certainty::AtLeast
                && self.description.is_some()
            {
                return Err((
                    "certainty",
                    "it is exact, but the size is only a minimum".into(),
                ));
            }
            board.certainty = certainty;
        }
        if let Some(marks) = self.marks {
            let (marks, signs) = parse_marks(marks).map_err(|cause| ("marks", cause))?;
            board.marks = marks;
            board.signs.splice(0..0, signs);
        }
        board.checked()
    }
}

impl Board {
    /// The board that some words describe, such as `at least 7x8` or another board's `description`.
    pub fn described(words: &str) -> Result<Self, String> {
        let unread = |what: String| {
            format!(
                "{what}; write a board as 3x10, at least 7x8, 9x9 or 9x10, 3 rows, 2x6 holes with 2 stores, or spiral"
            )
        };
        if words.len() > MAX_DESCRIPTION {
            return Err(format!("it may have {MAX_DESCRIPTION} characters at most"));
        }
        if text::name_key(words) == "shape unknown" {
            return Ok(Self::default().tidied());
        }
        let named = words
            .parse()
            .ok()
            .map(|shape| Self::default().reshaped(shape));
        // "20 Squares" is a name before it is a count, and "triangular" needs its noun.
        let readings = [
            Self::read_typed(words),
            Self::read_typed(&format!("{words} board")),
            named,
        ];
        let board = readings
            .into_iter()
            .flatten()
            .min_by_key(|board| board.shape == BoardShape::Unknown);
        let board = board
            .ok_or_else(|| unread(format!("{} could not be read", quoted(words))))?
            .tidied();
        // The words for these two have numbers that their descriptions do not repeat.
        if ![BoardShape::TwentySquares, BoardShape::Merels].contains(&board.shape) {
            let mut known = read::numbers(&board.in_words());
            known.extend(
                board
                    .sizes
                    .iter()
                    .flatten()
                    .chain(&board.marks)
                    .chain(&board.preserved),
            );
            let is_lost = |number: &u32| {
                !known.contains(number) && (*number > 2 || board.certainty == Certainty::Unknown)
            };
            if let Some(lost) = read::numbers(words).into_iter().find(is_lost) {
                return Err(unread(format!(
                    "the {lost} in {} could not be read",
                    quoted(words)
                )));
            }
        }
        Ok(board)
    }

    /// Its cells in a table, by the names of their columns.
    pub fn cells(&self) -> [(&'static str, String); 6] {
        let exact = |side: Option<Count>| side.filter(|side| !side.at_least).map(|side| side.count);
        let [rows, columns] = match self.size() {
            Some(size) => size.map(Some),
            None if self.sizes.is_empty() => [exact(self.rows), exact(self.columns)],
            None => [None; 2],
        };
        let number =
            |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
        [
            ("board", self.description.clone()),
            ("board_shape", self.shape.name().to_owned()),
            ("board_certainty", self.certainty.name().to_owned()),
            ("board_rows", number(rows)),
            ("board_columns", number(columns)),
            // A spreadsheet would take a range for a date.
            (
                "board_marks",
                Vec::from_iter(self.marks.iter().map(u32::to_string)).join("; "),
            ),
        ]
    }

    /// This board with another shape and size. It keeps its marks, unless the words give some.
    pub fn redescribed(self, words: &str) -> Result<Self, String> {
        let mut board = Self::described(words)?;
        board.add_if(self.has(Feature::Broken), Feature::Broken);
        if board.shape == self.shape {
            board.sites = board.sites.or(self.sites);
        }
        // "3x10" alone says nothing against what is known of the sites.
        if (board.shape, board.sites, self.shape) == (BoardShape::Grid, None, BoardShape::Rows)
            && !words.contains("grid")
        {
            board.shape = BoardShape::Rows;
        }
        if board.marks_in_words().is_empty() {
            board = board.with_marks_of(self);
        }
        Ok(board)
    }

    /// This board with another shape. It keeps its marks, and its size if that suits the shape.
    pub fn reshaped(self, shape: BoardShape) -> Self {
        if self.shape == shape {
            return self;
        }
        if shape.is_rectangular()
            && (self.shape.is_rectangular() || self.shape == BoardShape::Unknown)
        {
            let mut board = Self { shape, ..self };
            board
                .features
                .retain(|feature| *feature != Feature::Divided);
            return board;
        }
        let is_one_pattern = matches!(shape, BoardShape::TwentySquares | BoardShape::Liubo);
        let certainty = if is_one_pattern {
            Certainty::Exact
        } else {
            Certainty::Unknown
        };
        let site_count = self
            .site_count
            .filter(|_| self.shape == BoardShape::Unknown);
        let mut board = Self {
            site_count,
            ..Self::of(shape, certainty)
        };
        if let Some(count) = site_count {
            board.certainty = if count.at_least {
                Certainty::AtLeast
            } else {
                Certainty::Exact
            };
        }
        board.with_marks_of(self)
    }

    fn with_marks_of(self, other: Self) -> Self {
        Self {
            marks: other.marks,
            signs: other.signs,
            paired_marks: other.paired_marks,
            possible_marks: other.possible_marks,
            placed_marks: other.placed_marks,
            links: other.links,
            ..self
        }
    }

    /// Gives it the certainty that its sizes call for. A minimum stays one.
    pub fn fit_certainty_to_sizes(&mut self) {
        if self.certainty != Certainty::AtLeast || self.sizes.len() != 1 {
            self.settle();
        }
    }

    /// Checks a board that was not read from prose. Drops what a correction has left over from
    /// another shape or size.
    pub fn checked(mut self) -> Result<Self, Fault> {
        self.check_limits()?;
        (self.derived, self.doubts) = (false, Vec::new());
        if self.shape == BoardShape::Unknown && !self.sizes.is_empty() {
            self.shape = BoardShape::Grid;
        }
        if self.shape == BoardShape::Rows && self.sites != Some(Sites::Points) {
            self.sites = Some(Sites::Holes);
        }
        self.add_if(self.shape == BoardShape::Tables, Feature::Divided);
        if !self.sizes.is_empty() {
            let is_side = |side: &Count| {
                self.certainty == Certainty::AtLeast && self.sizes[0].contains(&side.count)
            };
            (self.rows, self.columns) = (self.rows.filter(is_side), self.columns.filter(is_side));
            (self.site_count, self.preserved) = (None, Vec::new());
            self.features.retain(|feature| *feature != Feature::Square);
        }
        let board = self.tidied();
        let cause = match (board.certainty, board.sizes.len()) {
            (_, 1..) if !board.shape.is_rectangular() => "only a grid, rows and tables have them",
            _ if !board.shape.is_rectangular() => "",
            (Certainty::Exact | Certainty::AtLeast, 0 | 2..) => {
                "a board that is exact or at_least has one size"
            }
            (Certainty::OneOf, 0 | 1) => "a board that is one_of has two sizes or more",
            (Certainty::Unknown, 1..) => "a board whose certainty is unknown has no size",
            _ => "",
        };
        if !cause.is_empty() {
            return Err(("sizes", cause.to_owned()));
        }
        if let Some(most) = board.most_sites()
            && let Some(site) = board.marks.iter().find(|site| **site > most)
        {
            return Err((
                "marks",
                format!("the board has {most} sites, and so no site {site}"),
            ));
        }
        Ok(board)
    }

    fn check_limits(&self) -> Result<(), Fault> {
        let count = |count: Option<Count>| Vec::from_iter(count.map(|count| count.count));
        let placed = self
            .placed_marks
            .iter()
            .flat_map(|mark| mark.positions.iter().chain(&mark.row));
        for (member, numbers, most) in [
            ("sizes", self.sizes.concat(), MAX_SIDE),
            ("arms", self.arms.concat(), MAX_SIDE),
            ("rows", count(self.rows), MAX_SIDE),
            ("columns", count(self.columns), MAX_SIDE),
            ("preserved", self.preserved.clone(), MAX_SIDE),
            ("site_count", count(self.site_count), MAX_SITES),
            ("stores", Vec::from_iter(self.stores), 8),
            ("side_length", Vec::from_iter(self.side_length), MAX_SIDE),
            ("track_length", Vec::from_iter(self.track_length), MAX_SIDE),
            ("rings", Vec::from_iter(self.rings), MAX_LINES),
            ("spokes", Vec::from_iter(self.spokes), MAX_LINES),
            ("marks", self.marks.clone(), MAX_SITES),
            ("possible_marks", self.possible_marks.clone(), MAX_SITES),
            ("placed_marks", placed.copied().collect(), MAX_SIDE),
            ("links", self.links.concat(), MAX_SITES),
        ] {
            if let Some(number) = numbers.iter().find(|number| !(1..=most).contains(*number)) {
                return Err((member, format!("{number} is not from 1 to {most}")));
            }
        }
        for (member, length, most) in [
            ("sizes", self.sizes.len(), MAX_SIZES),
            ("preserved", self.preserved.len(), MAX_ITEMS),
            ("placed_marks", self.placed_marks.len(), MAX_ITEMS),
            ("signs", self.signs.len(), MAX_SITES as usize),
        ] {
            if length > most {
                return Err((member, format!("it may have {most} items at most")));
            }
        }
        let placed = self.placed_marks.iter().flat_map(|mark| &mark.sign);
        let mut signs = self.signs.iter().map(|sign| &sign.sign).chain(placed);
        if signs.any(|sign| sign.trim().is_empty() || sign.chars().count() > MAX_SIGN) {
            return Err((
                "signs",
                format!("a sign has from 1 to {MAX_SIGN} characters"),
            ));
        }
        Ok(())
    }
}
