//! How like a find's board another is, and why. The weights only put boards in order: they are
//! no probabilities.

use super::Find;
use super::marks::Marks;
use crate::{Board, BoardShape, Certainty, Feature, Match, Sites, Size};

/// A fragment is no parallel for a board of which it would be less than this share.
const LEAST_SHARE: f32 = 0.2;
/// The length that is assumed of a row where a record gives none.
const SOME_SITES: u32 = 4;
/// What a rectangle may have that its size does not tell.
const TRAITS: [(&str, BoardTest); 4] = [
    ("diagonals", |board| {
        let kinds = [
            Feature::Diagonals,
            Feature::LongDiagonals,
            Feature::AllDiagonals,
        ];
        kinds.into_iter().any(|kind| board.has(kind))
    }),
    ("a division in half", |board| board.has(Feature::Divided)),
    ("stores", |board| board.stores.is_some()),
    ("further parts", |board| board.has(Feature::FurtherParts)),
];

type BoardTest = fn(&Board) -> bool;

/// How the shape and size of two boards agree, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    Same,
    /// The same shape, which is no rectangle, with other details.
    Variant,
    /// One of them is a fragment, or has several sizes, and they may have been the same.
    Possible,
    /// Nothing rules out that they were the same, but little speaks for it.
    Loose,
    /// Rectangles of nearly the same size.
    Near,
}

#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// Above 0, and 1 for boards that cannot be told apart.
    pub weight: f32,
    pub agreement: Agreement,
    marks: Marks,
}

/// How much is known of a rectangle's size.
#[derive(Clone, Copy, PartialEq)]
enum Known {
    /// It is one of so many sizes.
    Sizes(usize),
    /// The length of one side.
    Side(u32),
    Minimum,
    Nothing,
}

impl Known {
    fn of(board: &Board) -> Self {
        let mut sides = board.rows.iter().chain(&board.columns);
        let fixed = sides.clone().find(|side| !side.at_least);
        match (board.certainty, fixed) {
            (Certainty::Exact | Certainty::OneOf, _) => Self::Sizes(board.sizes.len().max(1)),
            (_, Some(side)) => Self::Side(side.count),
            (Certainty::AtLeast, _) => Self::Minimum,
            _ if sides.next().is_some() || !board.preserved.is_empty() => Self::Minimum,
            _ => Self::Nothing,
        }
    }

    /// Each size of a board that has several counts for less.
    fn weight(self) -> f32 {
        match self {
            Self::Sizes(count) => (count as f32).sqrt().recip().max(0.3),
            _ => 1.0,
        }
    }
}

/// What share of the smallest size of `whole` survives in `fragment`.
fn share(fragment: &Board, whole: &Board) -> f32 {
    let sites = |board: &Board| match (board.sizes.first(), board.rows, board.columns) {
        (Some([rows, columns]), ..) => rows * columns,
        _ if !board.preserved.is_empty() => board.preserved.iter().sum(),
        (_, rows, columns) => {
            let sides = [rows, columns].map(|side| side.map_or(SOME_SITES, |side| side.count));
            sides[0] * sides[1]
        }
    };
    (sites(fragment) as f32 / sites(whole) as f32).min(1.0)
}

/// For rectangles that may have had the same size.
fn shared_size(find: &Board, other: &Board) -> Option<(Agreement, f32)> {
    use Agreement::{Loose, Possible, Same};
    use Known::{Minimum, Nothing, Side, Sizes};
    let (own, its) = (Known::of(find), Known::of(other));
    let (agreement, weight) = match (own, its) {
        (Sizes(1), Sizes(1)) => (Same, 1.0),
        (Sizes(_), Sizes(_)) => (Possible, 1.0),
        (Side(_), Sizes(_)) => (Possible, 0.6),
        // A single row of ten says little of a slab that has nine such rows.
        (Side(one), Side(two)) if one == two && share(other, find) >= 0.5 => (Possible, 0.6),
        (Minimum, Sizes(_)) => (Possible, 0.2 + 0.4 * share(find, other)),
        (Minimum, Minimum) => (Possible, 0.3),
        (Nothing, _) => (Loose, 0.15),
        (_, Nothing) => return None,
        (Sizes(_), _) if share(other, find) < LEAST_SHARE => return None,
        _ => (Loose, 0.15),
    };
    Some((agreement, weight * own.weight() * its.weight()))
}

/// For rectangles that differ. Large grids were scratched with less care for their count.
fn near_size(find: &Board, other: &Board) -> Option<(Agreement, f32)> {
    let weight = |one: &Size, two: &Size| match one[0].abs_diff(two[0]) + one[1].abs_diff(two[1]) {
        1 => 0.1,
        2 => 0.04,
        3 | 4 if one[0].min(two[0]) >= 5 => 0.02,
        _ => 0.0,
    };
    if other.certainty == Certainty::AtLeast {
        return None;
    }
    let each = find
        .sizes
        .iter()
        .flat_map(|one| other.sizes.iter().map(move |two| weight(one, two)));
    let best = each.fold(0.0_f32, f32::max) * Known::of(other).weight();
    (best > 0.0).then_some((Agreement::Near, best))
}

/// How the sites are made on each, if both say and they differ.
fn other_sites(find: &Board, other: &Board) -> Option<(Sites, Sites)> {
    find.sites.zip(other.sites).filter(|(own, its)| own != its)
}

fn rectangles(find: &Board, other: &Board) -> Option<(Agreement, f32)> {
    // The sizes alone, since a difference in the traits only lessens the weight.
    let may_have =
        |board: &Board, sizes: &[Size]| sizes.iter().any(|size| board.has_size(*size) > Match::No);
    let may_be_same = match (Known::of(find), Known::of(other)) {
        (Known::Sizes(_), _) => may_have(other, &find.sizes),
        (_, Known::Sizes(_)) => may_have(find, &other.sizes),
        _ => find.is_like(other) > Match::No,
    };
    let (agreement, mut weight) = if may_be_same {
        shared_size(find, other)?
    } else {
        near_size(find, other)?
    };
    for (_, has) in TRAITS {
        weight *= match (has(find), has(other)) {
            (true, false) => 0.3,
            // The find may have lost it, or its finder not have mentioned it.
            (false, true) => 0.5,
            _ => 1.0,
        };
    }
    if other_sites(find, other).is_some() {
        weight *= 0.5;
    } else if find.sites.is_some() && other.sites.is_none() {
        weight *= 0.8;
    }
    Some((agreement, weight))
}

/// Compares the shapes and sizes.
fn outlines(find: &Board, other: &Board) -> Option<(Agreement, f32)> {
    if find.shape.is_rectangular() && other.shape.is_rectangular() {
        return rectangles(find, other);
    }
    if [find.shape, other.shape].contains(&BoardShape::Unknown) {
        let count = find.site_count.filter(|count| !count.at_least);
        if count.is_some_and(|count| other.most_sites() == Some(count.count)) {
            return Some((Agreement::Possible, 0.5));
        }
        let shares_a_mark = find.marks.iter().any(|site| other.marks.contains(site));
        return (find.shape == BoardShape::Unknown && shares_a_mark)
            .then_some((Agreement::Loose, 0.3));
    }
    (find.shape == other.shape).then(|| match find.is_like(other) {
        Match::Certainly => (Agreement::Same, 1.0),
        Match::Possibly => (Agreement::Same, 0.7),
        Match::No => (Agreement::Variant, 0.3),
    })
}

fn sites_in_words(sites: Sites) -> &'static str {
    match sites {
        Sites::Squares => "squares",
        Sites::Holes => "holes",
        Sites::Points => "points",
        Sites::Lines => "lines",
    }
}

impl Agreement {
    /// Whether such a board is enough to name a game by.
    pub fn is_close(self) -> bool {
        self <= Self::Possible
    }
}

impl Likeness {
    /// `None` if they are not alike at all.
    pub fn of(find: &Find, other: &Board) -> Option<Self> {
        let (agreement, weight) = outlines(&find.board, other)?;
        let marks = Marks::of(find, other);
        Some(Self {
            weight: weight * marks.weight(),
            agreement,
            marks,
        })
    }

    /// Whether some site is marked on both.
    pub fn shares_marks(self) -> bool {
        matches!(self.marks, Marks::Compared { shared: 1.., .. })
    }

    /// In sentences about `other`. The boards are those that it was made of.
    pub fn reasons(self, find: &Board, other: &Board) -> Vec<String> {
        let is_rectangle = find.shape.is_rectangular() && other.shape.is_rectangular();
        let opening = match self.agreement {
            Agreement::Same if is_rectangle => "It has the same size",
            Agreement::Same => "It has the same shape",
            Agreement::Variant => "It has the same shape, with other details",
            Agreement::Possible => "It may have had the same size",
            Agreement::Loose => "What is known of the two would fit",
            Agreement::Near => "It has nearly the same size",
        };
        let mut description = other.description.clone();
        if let Some(initial) = description
            .get_mut(..1)
            .filter(|_| other.shape != BoardShape::Liubo)
        {
            initial.make_ascii_lowercase();
        }
        let mut reasons = vec![format!("{opening}: {description}.")];
        if is_rectangle {
            for (name, has) in TRAITS {
                match (has(find), has(other)) {
                    (true, false) => reasons.push(format!("It is not said to have {name}.")),
                    (false, true) => reasons.push(format!("It also has {name}.")),
                    _ => {}
                }
            }
            if let Some((own, its)) = other_sites(find, other) {
                let [own, its] = [own, its].map(sites_in_words);
                reasons.push(format!("It has {its}, not {own}."));
            }
        }
        reasons.extend(self.marks.in_words());
        reasons
    }
}
