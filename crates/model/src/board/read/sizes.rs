//! Numbers and sizes, with their doubts: `7x8 or larger`, `at least 23 holes`.

use super::cursor::{ADJECTIVES, Cursor};
use crate::board::{
    Board, BoardShape, Certainty, Count, MAX_SIDE, MAX_SITES, MAX_SIZES, Sites, Size,
};

const UNITS: [&str; 21] = [
    "cm",
    "cms",
    "mm",
    "m",
    "centimetres",
    "centimeters",
    "millimetres",
    "millimeters",
    "metres",
    "meters",
    "inch",
    "inches",
    "ins",
    "ft",
    "feet",
    "foot",
    "cubits",
    "px",
    "pixels",
    "\"",
    "'",
];
/// Words before a board that say that it is another one.
pub const CONTRASTS: [&str; 8] = [
    "not", "no", "unlike", "like", "similar", "instead", "rather", "every",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bound {
    Exact,
    AtLeast,
    /// Such as "about" or "up to", which leave the number unknown.
    Vague,
}

/// One number, or its alternatives in rising order.
pub struct Amount {
    values: Vec<u32>,
    bound: Bound,
}

impl Amount {
    /// The one number, or the least that there can be.
    pub fn count(&self) -> Option<Count> {
        match (self.bound, &self.values[..]) {
            (Bound::Exact, [count]) => Some(Count::exact(*count)),
            (Bound::AtLeast, [count, ..]) => Some(Count {
                count: *count,
                at_least: true,
            }),
            _ => None,
        }
    }

    pub fn exact(&self) -> Option<u32> {
        let count = self.count().filter(|count| !count.at_least)?;
        Some(count.count)
    }
}

fn bound(cursor: &mut Cursor) -> Bound {
    let (length, bound) = match [0, 1, 2].map(|count| cursor.ahead(count).word()) {
        ["at", "least", _] | ["minimum", "of", _] => (2, Bound::AtLeast),
        ["no" | "not", "fewer" | "less", "than"] => (3, Bound::AtLeast),
        ["≥" | "minimum", ..] => (1, Bound::AtLeast),
        ["up", "to", _] | ["at", "most", _] | ["c", ".", _] => (2, Bound::Vague),
        ["more" | "fewer" | "less" | "larger" | "smaller", "than", _] => (2, Bound::Vague),
        [
            "about" | "perhaps" | "possibly" | "probably" | "maybe" | "over" | "~" | ">" | "<",
            ..,
        ] => (1, Bound::Vague),
        _ => return Bound::Exact,
    };
    cursor.at += length;
    // As in "at least a grid of 5x5".
    cursor.take(&["a", "an"]);
    cursor.take_phrase(&["grid", "of"]);
    bound
}

/// Whether an amount can start here. Most words fail this, which is what makes reading cheap.
pub fn may_start_amount(mut cursor: Cursor) -> bool {
    cursor.peek_number().is_some()
        || cursor.word() == "between"
        || bound(&mut cursor) != Bound::Exact
}

fn is_times(cursor: Cursor) -> bool {
    cursor.is(&["x", "by"])
}

pub fn amount(cursor: &mut Cursor) -> Option<Amount> {
    amount_before(cursor, true)
}

/// In `6x8, 6x9 or 7x8` the numbers after 8 start sizes of their own, so a second side is read with
/// `may_precede_times` false.
fn amount_before(cursor: &mut Cursor, may_precede_times: bool) -> Option<Amount> {
    let next = |cursor: &mut Cursor| {
        let number = cursor
            .number()
            .filter(|number| (1..=MAX_SITES).contains(number))?;
        (may_precede_times || !is_times(*cursor)).then_some(number)
    };
    cursor.attempt(|cursor| {
        let mut bound = bound(cursor);
        let is_between = cursor.take(&["between"]);
        let first = next(cursor)?;
        let range = |cursor: &mut Cursor| {
            cursor.expect(if is_between {
                &["and", "-"]
            } else {
                &["-", "to"]
            })?;
            let last = next(cursor).filter(|last| *last > first)?;
            Some((first..=last).collect())
        };
        let list = |cursor: &mut Cursor| {
            let mut values = vec![first];
            while values.len() < 12 {
                let has_comma = cursor.take(&[","]);
                let is_last = cursor.take(&["or", "/"]);
                values.push(next(cursor).filter(|_| has_comma || is_last)?);
                if is_last {
                    values.sort_unstable();
                    return Some(values)
                        .filter(|_| !cursor.is(&["pieces", "players", "counters", "dice"]));
                }
            }
            None
        };
        let values = cursor.attempt(range).or_else(|| cursor.attempt(list));
        if cursor.take(&["+"]) || may_precede_times && cursor.take_phrase(&["or", "more"]) {
            bound = bound.max(Bound::AtLeast);
        }
        if cursor.take(&["?"]) || cursor.take_phrase(&["(", "?", ")"]) {
            bound = Bound::Vague;
        }
        Some(Amount {
            values: values.unwrap_or_else(|| vec![first]),
            bound,
        })
    })
}

/// A board with these sides. `both` is a bound that was said of the whole size.
pub fn sized(rows: &Amount, columns: &Amount, both: Bound) -> Board {
    let mut board = Board::of(BoardShape::Grid, Certainty::Unknown);
    let is_sound = |side: &Amount| side.values.iter().all(|length| *length <= MAX_SIDE);
    if !is_sound(rows) || !is_sound(columns) || rows.values.len() * columns.values.len() > MAX_SIZES
    {
        return board;
    }
    let bound = both.max(rows.bound).max(columns.bound);
    if both == Bound::Exact && bound != Bound::Exact {
        board.rows = rows.exact().map(Count::exact);
        board.columns = columns.exact().map(Count::exact);
    }
    match bound {
        Bound::Vague => {}
        Bound::AtLeast => {
            board.certainty = Certainty::AtLeast;
            let (one, other) = (rows.values[0], columns.values[0]);
            board.sizes.push([one.min(other), one.max(other)]);
        }
        Bound::Exact => {
            for &one in &rows.values {
                board
                    .sizes
                    .extend(columns.values.iter().map(|&other| [one, other]));
            }
            board.settle();
        }
    }
    board
}

impl Board {
    /// Makes it exact or one of several, by how many sizes it has.
    pub(in crate::board) fn settle(&mut self) {
        self.sizes.iter_mut().for_each(|size| size.sort_unstable());
        self.sizes.sort_unstable();
        self.sizes.dedup();
        self.certainty = match self.sizes.len() {
            0 => Certainty::Unknown,
            1 => Certainty::Exact,
            _ => Certainty::OneOf,
        };
    }

    /// Takes what was read for the least that there was.
    pub(super) fn make_minimum(&mut self) {
        if let Some(least) = self
            .sizes
            .iter()
            .copied()
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])
        {
            self.sizes = vec![least];
            self.certainty = Certainty::AtLeast;
        } else {
            for count in [&mut self.rows, &mut self.columns, &mut self.site_count]
                .into_iter()
                .flatten()
            {
                count.at_least = true;
            }
        }
    }
}

/// What follows the number of one side, as in `nine vertical lines` or `eight squares long`.
#[derive(Default)]
struct SideWords {
    sites: Option<Option<Sites>>,
    has_direction: bool,
}

fn side_words(cursor: &mut Cursor) -> SideWords {
    let mut words = SideWords::default();
    let is_line = cursor.take(&["vertical", "horizontal"]);
    if cursor.take(&["rows", "columns", "ranks", "files"]) {
        words = SideWords {
            sites: Some(None),
            has_direction: true,
        };
    } else if cursor.take(&["lines"]) || cursor.take_phrase(&["intersecting", "lines"]) || is_line {
        words = SideWords {
            sites: Some(Some(Sites::Points)),
            has_direction: is_line,
        };
    } else if cursor.word() != "square" {
        // "Every 2x2 square" is a part of a board.
        words.sites = cursor.sites();
    }
    words.has_direction |= cursor.take(&["long", "wide", "high", "across", "deep"]);
    words
}

/// One size, and whether its words say that it counts sites.
fn one_size(cursor: &mut Cursor) -> Option<(Board, bool)> {
    cursor.attempt(|cursor| {
        let both = bound(cursor);
        let rows = amount(cursor)?;
        let first = side_words(cursor);
        cursor.take(&["-"]);
        let joint = cursor.expect(&["x", "by", "and"])?;
        cursor.take(&["-"]);
        let columns = amount_before(cursor, false)?;
        let is_measure =
            cursor.is(&UNITS) || cursor.word() == "in" && cursor.ahead(1).is_at_pause();
        let second = side_words(cursor);
        if is_measure || joint == "and" && !(first.has_direction && second.has_direction) {
            return None;
        }
        let mut board = sized(&rows, &columns, both);
        board.sites = first.sites.flatten().or(second.sites.flatten());
        Some((board, first.sites.or(second.sites).is_some()))
    })
}

/// The sizes from one to another, if they differ in one side.
fn between(from: Size, to: Size) -> Option<Vec<Size>> {
    let fixed = from.into_iter().find(|side| to.contains(side))?;
    let [least, most] = [from, to].map(|size| size[0] + size[1] - fixed);
    (least < most).then(|| (least..=most).map(|side| [fixed, side]).collect())
}

/// A size with its alternatives and bounds, and whether its words say that it is a board's.
pub fn size(cursor: &mut Cursor) -> Option<(Board, bool)> {
    // The end of a measurement in three dimensions, or of a range that could not be read.
    let is_tail = cursor.follows(&["x", "by", "-"], 1)
        && cursor.behind(2).starts_with(|c: char| c.is_ascii_digit());
    if is_tail
        || cursor.follows(&CONTRASTS, 1)
        || cursor.follows(&["a", "an", "the"], 1) && cursor.follows(&CONTRASTS, 3)
    {
        return None;
    }
    let is_introduced = cursor.follows(&["grid", "pattern", "board"], 2)
        && cursor.follows(&["of", "is", "was", ":"], 1)
        || cursor.behind(1) == "grid"
        || cursor.behind(2) == "grid" && cursor.follows(&[",", "("], 1);
    let is_bounded_grid = cursor.ahead(3).word() == "grid";
    let (mut board, mut is_board) = one_size(cursor)?;
    let mut take_noun = |cursor: &mut Cursor| {
        let noun = cursor.attempt(|cursor| {
            cursor.skip(&ADJECTIVES);
            cursor.take(&["square"]);
            cursor.expect(&[
                "board",
                "grid",
                "pattern",
                "patterns",
                "lattice",
                "array",
                "arrangement",
                "chessboard",
                "preserved",
            ])
        });
        is_board |= noun.is_some();
    };
    let mut named_sites = None;
    while board.sizes.len() <= MAX_SIZES {
        if cursor.word() == "("
            && cursor.ahead(1).is(&["odd", "even"])
            && cursor.ahead(3).word() == "only"
        {
            let remainder = u32::from(cursor.ahead(1).word() == "odd");
            board.sizes.retain(|[_, length]| length % 2 == remainder);
            board.settle();
            cursor.at += 5;
        }
        let before = cursor.at;
        take_noun(cursor);
        if cursor.at > before {
            continue;
        }
        let is_open = cursor.attempt(|cursor| {
            cursor.take(&[",", "("]);
            cursor.expect(&["or", "at"])?;
            cursor.expect(&["larger", "more", "bigger", "greater", "least"])?;
            cursor.peek_number().is_none().then(|| cursor.sites())
        });
        if let Some(sites) = is_open {
            board.make_minimum();
            named_sites = named_sites.or(sites);
            continue;
        }
        let alternative = cursor.attempt(|cursor| {
            let has_comma = cursor.take(&[","]);
            let has_or = cursor.take(&["or", "/"]);
            cursor.skip(&["perhaps", "possibly", "a", "an"]);
            let is_range = cursor.take_phrase(&["up", "to"]) || cursor.take(&["to", "-"]);
            let (other, has_sites) =
                one_size(cursor).filter(|_| has_comma || has_or || is_range)?;
            let sizes = match (board.size(), other.size()) {
                (Some(from), Some(to)) if is_range => between(from, to).unwrap_or_default(),
                _ => other.sizes,
            };
            Some((sizes, other.certainty, has_sites.then_some(other.sites)))
        });
        let Some((sizes, certainty, sites)) = alternative else {
            break;
        };
        named_sites = named_sites.or(sites);
        let is_minimum = [board.certainty, certainty].contains(&Certainty::AtLeast);
        if sizes.is_empty() || board.sizes.is_empty() {
            board.sizes.clear();
        } else {
            board.sizes.extend(sizes);
        }
        (board.rows, board.columns) = (None, None);
        board.settle();
        if is_minimum {
            board.make_minimum();
        }
    }
    if board.sizes.len() > MAX_SIZES || cursor.is(&["?"]) {
        board = Board::of(BoardShape::Grid, Certainty::Unknown);
    }
    let of_sites = cursor.attempt(|cursor| {
        cursor.expect(&["of"])?;
        cursor
            .sites()
            .or(cursor.take(&["lines"]).then_some(Some(Sites::Points)))
    });
    board.sites = board.sites.or(named_sites.flatten()).or(of_sites.flatten());
    let is_whole = cursor.is_at_pause() || cursor.is(&["with", "and"]);
    let has_grid =
        is_introduced && (is_whole || cursor.is(&ADJECTIVES)) || is_bounded_grid && is_whole;
    Some((board, is_board || named_sites.is_some() || has_grid))
}

/// A number of sites, as in `at least 23 shallow holes`.
pub fn site_count(cursor: &mut Cursor) -> Option<(Count, Option<Sites>)> {
    // The second number of a range that could not be read, or of "two hundred and ten".
    if cursor.follows(&["-", "x", "hundred", "about", "than", "to", "or"], 1)
        || cursor.behind(2) == "hundred"
    {
        return None;
    }
    let count = amount(cursor)?.count()?;
    let sites = cursor
        .sites()
        .or(cursor.take_phrase(&["small", "circles"]).then_some(None))?;
    let is_part = cursor.is(&["per", "each"]) || cursor.ahead(1).is(&["each", "either"]);
    (count.count > 1 && !is_part).then_some((count, sites))
}
