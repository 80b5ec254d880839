//! Whether a board certainly or possibly has a size, a shape or a mark, or is like another.

use super::{Board, BoardShape, Certainty, Count, Feature, MAX_SIDE, Sites, Size};

/// An answer that allows for what the record does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    No,
    Possibly,
    Certainly,
}

impl Match {
    fn possibly_if(is_possible: bool) -> Self {
        if is_possible {
            Self::Possibly
        } else {
            Self::No
        }
    }

    /// Whether two values that may be unknown are the same.
    fn of<T: PartialEq>(one: Option<T>, other: Option<T>) -> Self {
        match (one, other) {
            (Some(one), Some(other)) if one != other => Self::No,
            (Some(_), None) | (None, Some(_)) => Self::Possibly,
            _ => Self::Certainly,
        }
    }
}

impl Board {
    /// Whether it has these rows and columns, either way round.
    pub fn has_size(&self, size: Size) -> Match {
        let [short, long] = [size[0].min(size[1]), size[0].max(size[1])];
        if !self.may_be_rectangular() {
            return Match::No;
        }
        let is_allowed = match self.certainty {
            Certainty::Exact if self.sizes == [[short, long]] => return Match::Certainly,
            Certainty::Exact => false,
            Certainty::OneOf => self.sizes.contains(&[short, long]),
            Certainty::AtLeast | Certainty::Unknown => {
                let mut minimums = self.sizes.iter();
                minimums.all(|least| short >= least[0] && long >= least[1])
                    && (self.has_room(short, long) || self.has_room(long, short))
            }
        };
        Match::possibly_if(is_allowed)
    }

    fn may_be_rectangular(&self) -> bool {
        self.shape.is_rectangular() || self.shape == BoardShape::Unknown
    }

    /// Whether all that is known of its sides and sites allows this many rows and columns.
    fn has_room(&self, rows: u32, columns: u32) -> bool {
        let allows = |count: Option<Count>, number| count.is_none_or(|count| count.allows(number));
        let sites = rows.saturating_mul(columns);
        allows(self.rows, rows)
            && allows(self.columns, columns)
            && allows(self.site_count, sites)
            && self.preserved.len() <= rows as usize
            && self.preserved.iter().all(|length| *length <= columns)
            && self.marks.iter().all(|site| *site <= sites)
            && (rows == columns || !self.has(Feature::Square))
            && (columns.is_multiple_of(2) || self.shape != BoardShape::Tables)
    }

    pub fn has_shape(&self, shape: BoardShape) -> Match {
        use BoardShape::{Grid, Rows, Tables, Unknown};
        match (self.shape, shape) {
            (own, _) if own == shape => Match::Certainly,
            (Unknown, _) => Match::Possibly,
            // A record may give only the size of what were rows of holes, or rows in groups of six.
            (Grid, Rows) => Match::possibly_if(matches!(self.sites, None | Some(Sites::Holes))),
            (Grid | Rows, Tables) => {
                Match::Possibly.min(self.has_size([2, 12]).max(self.has_size([3, 12])))
            }
            (Rows, Grid) => Match::possibly_if(self.stores.is_none()),
            _ => Match::No,
        }
    }

    /// Whether the site of this number is marked. It possibly is if the record is in doubt of it,
    /// or has marks that it does not number, or if the site may have been lost.
    pub fn has_mark(&self, site: u32) -> Match {
        if self.marks.contains(&site) {
            return Match::Certainly;
        }
        let may_be_lost = self.has(Feature::Broken) || self.certainty == Certainty::AtLeast;
        let may_exist = self.most_sites().is_none_or(|most| site <= most);
        Match::possibly_if(
            self.possible_marks.contains(&site)
                || may_exist && (may_be_lost || !self.placed_marks.is_empty()),
        )
    }

    /// The most sites that it can have, if the record limits them.
    pub fn most_sites(&self) -> Option<u32> {
        let counted = self.site_count.filter(|count| !count.at_least);
        let areas = self.sizes.iter().map(|[rows, columns]| rows * columns);
        match self.certainty {
            Certainty::AtLeast => None,
            _ => areas.max().or(counted.map(|counted| counted.count)),
        }
    }

    /// Whether two boards have the same shape and size. Marks, and how the sites are made, do not count.
    pub fn is_like(&self, other: &Self) -> Match {
        if self.may_be_rectangular() && other.may_be_rectangular() {
            return self.shares_a_size(other);
        }
        if self.shape != other.shape {
            return Match::possibly_if([self.shape, other.shape].contains(&BoardShape::Unknown));
        }
        let mut answer = Match::Certainly;
        if self.certainty != Certainty::Exact || other.certainty != Certainty::Exact {
            answer = Match::Possibly;
        }
        for feature in [
            Feature::Doubled,
            Feature::Bridged,
            Feature::Crossed,
            Feature::Looped,
            Feature::Diagonals,
        ] {
            // A board that is not fully described may have had what the other has.
            let surely_lacks =
                |board: &Self| !board.has(feature) && board.certainty == Certainty::Exact;
            if self.has(feature) && surely_lacks(other) || other.has(feature) && surely_lacks(self)
            {
                return Match::No;
            }
        }
        if let (Some(one), Some(two)) = (self.site_count, other.site_count)
            && !one.allows(two.count)
            && !two.allows(one.count)
        {
            return Match::No;
        }
        let shares_arms = self.arms.iter().any(|arm| other.arms.contains(arm));
        if !shares_arms && !self.arms.is_empty() && !other.arms.is_empty() {
            return Match::No;
        }
        answer
            .min(Match::of(self.side_length, other.side_length))
            .min(Match::of(self.track_length, other.track_length))
            .min(Match::of(self.rings, other.rings))
            .min(Match::of(self.spokes, other.spokes))
    }

    fn shares_a_size(&self, other: &Self) -> Match {
        for (one, two) in [(self, other), (other, self)] {
            if matches!(one.certainty, Certainty::Exact | Certainty::OneOf) {
                let both = |size: &Size| one.has_size(*size).min(two.has_size(*size));
                return one.sizes.iter().map(both).max().unwrap_or(Match::No);
            }
        }
        // Neither has a limit. If any size suits both, so does one made of the sides that they
        // give and of the longest side that there can be.
        let mut sides = vec![MAX_SIDE];
        for board in [self, other] {
            sides.extend(
                board
                    .rows
                    .iter()
                    .chain(&board.columns)
                    .map(|side| side.count),
            );
            if let Some(Count {
                count,
                at_least: false,
            }) = board.site_count
            {
                sides.extend((1..=MAX_SIDE).filter(|side| count.is_multiple_of(*side)));
            }
        }
        let suits = |size| self.has_size(size).min(other.has_size(size)) > Match::No;
        Match::possibly_if(
            sides
                .iter()
                .any(|&rows| sides.iter().any(|&columns| suits([rows, columns]))),
        )
    }
}
