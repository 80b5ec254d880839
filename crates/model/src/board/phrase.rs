//! A board in words. The grammar reads each description back as a board of the same shape and size.

use super::{Board, BoardShape, Certainty, Count, Feature, MarkPlace, PlacedMark, Sites, Size};
use crate::text;

/// Rising numbers, with each run of three or more as a range: `15, 26–30`.
pub fn number_list(numbers: &[u32]) -> String {
    let mut items = Vec::new();
    for run in numbers.chunk_by(|a, b| a.checked_add(1) == Some(*b)) {
        match run {
            [first, _, .., last] => items.push(format!("{first}–{last}")),
            _ => items.extend(run.iter().map(u32::to_string)),
        }
    }
    items.join(", ")
}

/// Alternative sizes: `7×8`, `2×5–10` or `5×5, 7×7 or 9×9`.
fn alternatives(sizes: &[Size]) -> String {
    let is_range = sizes
        .windows(2)
        .all(|pair| pair[1] == [pair[0][0], pair[0][1] + 1]);
    let each = |[rows, columns]: &Size| format!("{rows}×{columns}");
    match sizes {
        [first, _, .., [_, most]] if is_range => format!("{}–{most}", each(first)),
        [others @ .., last] if !others.is_empty() => {
            let others: Vec<_> = others.iter().map(each).collect();
            format!("{} or {}", others.join(", "), each(last))
        }
        _ => sizes.iter().map(each).collect(),
    }
}

impl std::fmt::Display for Count {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let bound = if self.at_least { "at least " } else { "" };
        write!(formatter, "{bound}{}", self.count)
    }
}

impl Board {
    /// Its shape and size, as `description` has them.
    pub(super) fn phrase(&self) -> String {
        let mut words = match self.shape {
            BoardShape::Grid | BoardShape::Rows | BoardShape::Tables => self.rectangle(),
            BoardShape::TwentySquares if self.has(Feature::Doubled) => {
                "doubled 20 Squares board".into()
            }
            BoardShape::TwentySquares if self.has(Feature::Bridged) => {
                "20 Squares board as at Ur".into()
            }
            BoardShape::TwentySquares => "20 Squares board".into(),
            BoardShape::FiftyEightHoles => self.counted("58 Holes board"),
            BoardShape::Spiral => self.counted("spiral"),
            BoardShape::SquareTrack => self.square_track(),
            BoardShape::Cross if self.arms.is_empty() => "cross-shaped board".into(),
            BoardShape::Cross => format!("cross, {} in each arm", alternatives(&self.arms)),
            BoardShape::Liubo => "Liubo board".into(),
            BoardShape::Merels => self.merels(),
            BoardShape::Circle => self.circle(),
            BoardShape::Semicircle => self.counted("semicircular board"),
            BoardShape::Triangle => self.counted("triangular board"),
            BoardShape::Hexagon => self.counted("hexagonal board"),
            BoardShape::Star => self.counted("star-shaped board"),
            BoardShape::Track => self.counted("single track"),
            BoardShape::Unknown => match self.site_count {
                Some(count) => format!("{count} sites, shape unknown"),
                None => "shape unknown".into(),
            },
        };
        if self.has(Feature::FurtherParts) {
            words.push_str(", with further parts");
        }
        text::capitalised(&words)
    }

    fn counted(&self, name: &str) -> String {
        match self.site_count {
            Some(count) if self.certainty != Certainty::Unknown => {
                let holes = self.shape == BoardShape::FiftyEightHoles;
                format!(
                    "{name} of {count} {}",
                    if holes { "holes" } else { "sites" }
                )
            }
            _ => name.to_owned(),
        }
    }

    fn rectangle(&self) -> String {
        let noun = match (self.shape, self.sites) {
            (BoardShape::Rows, Some(Sites::Points)) => "points",
            (BoardShape::Rows, _) => "holes",
            (BoardShape::Tables, _) => "board",
            _ => "grid",
        };
        let of_sites = match self.shape {
            BoardShape::Rows => format!(" of {noun}"),
            _ => String::new(),
        };
        let fixed = self.rows.or(self.columns).map(|side| side.count);
        let mut words = match (&self.sizes[..], self.rows, self.columns) {
            ([], Some(rows), _) => format!("{rows} rows{of_sites}"),
            ([], _, Some(lines)) if self.sites == Some(Sites::Lines) => {
                format!("{lines} parallel lines")
            }
            ([], _, Some(length)) if self.shape == BoardShape::Rows => {
                format!("rows of {length} {noun}")
            }
            ([], _, Some(length)) => format!("rows of {length}"),
            ([], ..) if self.has(Feature::Square) => "square board".into(),
            ([], ..) if self.shape == BoardShape::Grid => "rectangular board".into(),
            ([], ..) => format!("rows{of_sites}"),
            ([[short, long]], ..) if self.certainty == Certainty::AtLeast => match fixed {
                Some(fixed) if self.columns.is_some() => format!(
                    "at least {} rows of {fixed}{}",
                    short + long - fixed,
                    of_sites.replace(" of", "")
                ),
                Some(fixed) => format!("{fixed} × at least {} {noun}", short + long - fixed),
                None => format!("at least {short}×{long} {noun}"),
            },
            ([[rows, length]], ..) if noun == "points" => format!("{rows} rows of {length} points"),
            (sizes, ..) => format!("{} {noun}", alternatives(sizes)),
        };
        match self.stores {
            Some(1) => words.push_str(" with 1 store"),
            Some(stores) => words.push_str(&format!(" with {stores} stores")),
            None => {}
        }
        for (feature, added) in [
            (Feature::Diagonals, " with diagonals"),
            (Feature::LongDiagonals, " with long diagonals"),
            (Feature::AllDiagonals, " with all diagonals"),
            (Feature::Divided, ", divided in half"),
        ] {
            if self.has(feature) {
                words.push_str(added);
            }
        }
        words
    }

    fn square_track(&self) -> String {
        let mut words = self.counted("square track");
        words.push_str(
            match (self.has(Feature::Crossed), self.has(Feature::Looped)) {
                (true, true) => " with a cross and loops",
                (true, false) => " with a cross",
                (false, true) => " with loops",
                (false, false) => "",
            },
        );
        match (self.side_length, self.track_length) {
            (Some(side), Some(track)) if side == track => {
                words + &format!(", {side} per side and track")
            }
            (Some(side), Some(track)) => words + &format!(", {side} per side, {track} per track"),
            (Some(side), None) => words + &format!(", {side} per side"),
            (None, Some(track)) => words + &format!(", {track} per track"),
            (None, None) => words,
        }
    }

    fn merels(&self) -> String {
        let count = self
            .rings
            .map(|rings| format!("{rings} "))
            .unwrap_or_default();
        let joints = match (self.has(Feature::Diagonals), self.has(Feature::Crossed)) {
            (true, true) => " joined at the sides, corners and centre",
            (true, false) => " joined at the sides and corners",
            (false, true) => " joined at the sides and centre",
            _ if self.certainty == Certainty::Exact => " joined at the sides",
            _ => "",
        };
        format!("{count}concentric squares{joints}")
    }

    fn circle(&self) -> String {
        let mut words = match self.rings {
            Some(rings) => format!("{rings} concentric circles"),
            None => self.counted("circular board"),
        };
        if let Some(spokes) = self.spokes {
            words.push_str(&format!(" with {spokes} radii"));
        }
        if let Some(length) = self.track_length {
            words.push_str(&format!(", {length} per circle"));
        }
        words
    }

    /// Its marks and links, as a few sentences. Empty if it has none.
    pub fn marks_in_words(&self) -> String {
        let listed = |sites: &[u32]| {
            let mut items = Vec::new();
            let is_plain =
                |site: &u32| self.sign(*site).is_none() && !self.paired_marks.contains(site);
            for run in sites.chunk_by(|a, b| is_plain(a) && is_plain(b)) {
                let mut item = number_list(run);
                if self.paired_marks.contains(&run[0]) {
                    item.push_str(" on both sides");
                }
                items.push(with_sign(item, self.sign(run[0])));
            }
            items
        };
        let mut marked = listed(&self.marks);
        marked.extend(self.placed_marks.iter().map(PlacedMark::in_words));
        let links = self
            .links
            .iter()
            .map(|[from, to]| format!("{from} to {to}"));
        let sentences = [
            ("Marked", marked),
            ("Perhaps marked", listed(&self.possible_marks)),
            ("Joined by a line", links.collect()),
        ];
        let filled = sentences.into_iter().filter(|(_, items)| !items.is_empty());
        let sentences: Vec<_> = filled
            .map(|(title, items)| format!("{title}: {}.", items.join(", ")))
            .collect();
        sentences.join(" ")
    }

    /// Its description, and then its marks.
    pub fn in_words(&self) -> String {
        let words = format!("{}. {}", self.description, self.marks_in_words());
        words.trim_end().to_owned()
    }
}

fn with_sign(words: String, sign: Option<&str>) -> String {
    match sign {
        Some(sign) => format!("{words} ({sign})"),
        None => words,
    }
}

impl PlacedMark {
    fn in_words(&self) -> String {
        let positions = number_list(&self.positions);
        let plural = if self.positions.len() > 1 { "s" } else { "" };
        let along = |line: &str| format!("site{plural} {positions} of {line}");
        let words = match self.place {
            MarkPlace::Centre => "the centre".into(),
            MarkPlace::Corners => "the corners".into(),
            MarkPlace::SideMiddles => "the middle of each side".into(),
            MarkPlace::OuterRows => "every site of the outer rows".into(),
            MarkPlace::Row => along(&format!("row {}", self.row.unwrap_or(1))),
            MarkPlace::Lines => format!("line{plural} {positions}"),
            MarkPlace::EachSide => along("each side"),
            MarkPlace::OneSide => along("one side"),
            MarkPlace::OneTrack => along("one track"),
            MarkPlace::Unknown => "sites that cannot be placed from the description".into(),
        };
        with_sign(words, self.sign.as_deref())
    }
}
