//! The board that a record describes, with the record's own uncertainty.

mod compare;
mod phrase;
mod read;
#[cfg(test)]
mod tests;
mod typed;

use serde::{Deserialize, Serialize};

pub use compare::Match;
pub use phrase::number_list;
pub use typed::{TypedBoard, parse_marks, parse_size};

/// The most sites along one side.
const MAX_SIDE: u32 = 100;
/// The highest number of a site, and the most sites that a board may be said to have.
const MAX_SITES: u32 = 1_000;
/// The most alternative sizes.
const MAX_SIZES: usize = 100;
/// The most rings or spokes.
const MAX_LINES: u32 = 32;
/// The most characters in the name of a sign.
const MAX_SIGN: usize = 40;

/// Rows and columns, the smaller first.
pub type Size = [u32; 2];

/// What a record says of its board. The members after `description` are present only if it gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Board {
    /// `grid`, `rows`, `tables`, `twenty_squares`, `fifty_eight_holes`, `spiral`, `square_track`,
    /// `cross`, `liubo`, `merels`, `circle`, `semicircle`, `triangle`, `hexagon`, `star`, `track` or
    /// `unknown`. More may be added.
    #[cfg_attr(feature = "openapi", schema(value_type = String, example = "grid"))]
    pub shape: BoardShape,
    pub certainty: Certainty,
    /// Rows and columns, the smaller first: the minimum for `at_least`, and each alternative for
    /// `one_of`. Empty if the board is no rectangle or a side is unknown.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub sizes: Vec<Size>,
    /// The numbers of the marked sites, as the record counts them.
    pub marks: Vec<u32>,
    /// True if it was read from the record's prose, and false if a curator or a spreadsheet gave it.
    pub derived: bool,
    /// Its shape and size in a few words. A correction may give this in place of them.
    pub description: String,
    /// How the sites are made: `squares`, `holes`, `points` or `lines`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>))]
    pub sites: Option<Sites>,
    /// The number of rows, if the other side is unknown or only a minimum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Count>,
    /// The number of sites in a row, if the other side is unknown or only a minimum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<Count>,
    /// How many sites survive in each row of a board whose size is unknown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub preserved: Vec<u32>,
    /// The number of sites in all, on a board that has no `sizes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site_count: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stores: Option<u32>,
    /// The size of each arm of a cross, or the alternatives for it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub arms: Vec<Size>,
    /// The sites along each side of a square track.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side_length: Option<u32>,
    /// The sites along each track that crosses a square track, or round each ring of a circle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub track_length: Option<u32>,
    /// The number of concentric squares or circles.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rings: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spokes: Option<u32>,
    /// Any of `square`, `divided`, `diagonals`, `long_diagonals`, `all_diagonals`, `doubled`,
    /// `bridged`, `crossed`, `looped`, `broken` and `further_parts`. More may be added.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<String>))]
    pub features: Vec<Feature>,
    /// What marks a site, where the record says.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub signs: Vec<Sign>,
    /// Those of `marks` that are on both players' sides.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub paired_marks: Vec<u32>,
    /// Sites that may be marked: alternatives, or those that `content` gives and `rules` does not.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub possible_marks: Vec<u32>,
    /// Marks that the record gives by their place, and not by number.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub placed_marks: Vec<PlacedMark>,
    /// Pairs of sites that a line joins.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub links: Vec<[u32; 2]>,
    /// Where the record's `content` disagrees with its `rules`, from which the board is taken.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<String>,
}

/// What a curator or a spreadsheet says of a record's board, in place of what its prose gives.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StatedBoard {
    None,
    Given(Box<Board>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BoardShape {
    /// A rectangle of squares or points.
    Grid,
    /// Rows of holes, or of points that no line joins.
    Rows,
    /// Rows of twelve in groups of six, as for XII Scripta and backgammon.
    Tables,
    TwentySquares,
    /// An arc round two lines of holes, however many holes there are.
    FiftyEightHoles,
    Spiral,
    /// A track round a square, as for Patolli.
    SquareTrack,
    Cross,
    Liubo,
    /// Concentric squares.
    Merels,
    Circle,
    Semicircle,
    Triangle,
    Hexagon,
    Star,
    /// A single line of sites.
    Track,
    #[default]
    Unknown,
}

/// How well the record knows the board's size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Certainty {
    Exact,
    AtLeast,
    OneOf,
    #[default]
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sites {
    Squares,
    Holes,
    Points,
    /// Parallel lines with a site at each end, as for Pente Grammai.
    Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    /// As long as it is wide, though its size is unknown.
    Square,
    /// Its rows are divided in half.
    Divided,
    Diagonals,
    /// Diagonals only from corner to corner.
    LongDiagonals,
    /// Both diagonals of every square.
    AllDiagonals,
    /// 20 Squares with a block of twelve at each end.
    Doubled,
    /// 20 Squares as at Ur: two blocks with a bridge between them.
    Bridged,
    /// Tracks or lines cross at the centre.
    Crossed,
    /// A track loops at its corners.
    Looped,
    /// The object is incomplete.
    Broken,
    /// The record describes more, such as a triangle on one side, which is not read.
    FurtherParts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = BoardCount))]
#[serde(deny_unknown_fields)]
pub struct Count {
    pub count: u32,
    /// True if there may have been more.
    #[serde(default)]
    pub at_least: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Sign {
    pub site: u32,
    /// In the record's words, such as `rosette`, `X` or `nfr`.
    pub sign: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct PlacedMark {
    /// `centre`, `corners`, `side_middles`, `outer_rows`, `row`, `lines`, `each_side`, `one_side`,
    /// `one_track` or `unknown`. More may be added.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub place: MarkPlace,
    /// Which row, for `row`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<u32>,
    /// Which sites along the row, side or track, or which of the lines, counted from 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub positions: Vec<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sign: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkPlace {
    Centre,
    Corners,
    SideMiddles,
    OuterRows,
    Row,
    Lines,
    EachSide,
    OneSide,
    OneTrack,
    /// The record has marks whose place it does not give, or gives in words that are not read.
    Unknown,
}

impl BoardShape {
    pub const ALL: [Self; 17] = [
        Self::Grid,
        Self::Rows,
        Self::Tables,
        Self::TwentySquares,
        Self::FiftyEightHoles,
        Self::Spiral,
        Self::SquareTrack,
        Self::Cross,
        Self::Liubo,
        Self::Merels,
        Self::Circle,
        Self::Semicircle,
        Self::Triangle,
        Self::Hexagon,
        Self::Star,
        Self::Track,
        Self::Unknown,
    ];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Rows => "rows",
            Self::Tables => "tables",
            Self::TwentySquares => "twenty_squares",
            Self::FiftyEightHoles => "fifty_eight_holes",
            Self::Spiral => "spiral",
            Self::SquareTrack => "square_track",
            Self::Cross => "cross",
            Self::Liubo => "liubo",
            Self::Merels => "merels",
            Self::Circle => "circle",
            Self::Semicircle => "semicircle",
            Self::Triangle => "triangle",
            Self::Hexagon => "hexagon",
            Self::Star => "star",
            Self::Track => "track",
            Self::Unknown => "unknown",
        }
    }

    /// Whether a board of this shape has rows and columns.
    pub fn is_rectangular(self) -> bool {
        matches!(self, Self::Grid | Self::Rows | Self::Tables)
    }
}

impl Certainty {
    pub const ALL: [Self; 4] = [Self::Exact, Self::AtLeast, Self::OneOf, Self::Unknown];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::AtLeast => "at_least",
            Self::OneOf => "one_of",
            Self::Unknown => "unknown",
        }
    }
}

impl Count {
    pub fn exact(count: u32) -> Self {
        Self {
            count,
            at_least: false,
        }
    }

    pub fn allows(self, number: u32) -> bool {
        number == self.count || self.at_least && number > self.count
    }
}

impl Board {
    fn of(shape: BoardShape, certainty: Certainty) -> Self {
        Self {
            shape,
            certainty,
            ..Self::default()
        }
    }

    /// Its rows and columns, if they are certain.
    pub fn size(&self) -> Option<Size> {
        let first = self.sizes.first().copied();
        first.filter(|_| self.certainty == Certainty::Exact)
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// What marks this site, if the record says.
    pub fn sign(&self, site: u32) -> Option<&str> {
        let found = self.signs.iter().find(|sign| sign.site == site);
        found.map(|found| found.sign.as_str())
    }

    fn add_if(&mut self, is_had: bool, feature: Feature) {
        if is_had && !self.has(feature) {
            self.features.push(feature);
        }
    }

    /// Puts its lists in order and words its description, so that equal boards are equal values.
    fn tidied(mut self) -> Self {
        fn order<T: Ord>(items: &mut Vec<T>) {
            items.sort_unstable();
            items.dedup();
        }
        for sizes in [&mut self.sizes, &mut self.arms] {
            sizes.iter_mut().for_each(|size| size.sort_unstable());
            order(sizes);
        }
        order(&mut self.features);
        order(&mut self.marks);
        order(&mut self.paired_marks);
        order(&mut self.possible_marks);
        let is_marked = |site: &u32| self.marks.binary_search(site).is_ok();
        self.paired_marks.retain(is_marked);
        self.possible_marks.retain(|site| !is_marked(site));
        self.signs
            .retain(|sign| is_marked(&sign.site) || self.possible_marks.contains(&sign.site));
        self.signs.sort_by_key(|sign| sign.site);
        self.signs.dedup_by_key(|sign| sign.site);
        self.description = self.phrase();
        self
    }
}
