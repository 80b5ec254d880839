//! Finds a record's shape, marks and lines on a game's board.

use std::collections::BTreeSet;

use crate::base::{GameBoard, site_numbers};
use quinal_model::{Board, BoardShape, Feature, MarkPlace, Match, PlacedMark};
use quinal_rules::{Shape, SiteStyle};

pub fn is_plain_rectangle(board: &Board) -> bool {
    board.shape.is_rectangular() && !board.has(Feature::FurtherParts)
}

/// The two belong to the same game, so a shape that cannot be measured is taken to be that game's.
pub fn has_shape(game: &GameBoard, board: &Board) -> bool {
    if let Some(size) = game.size() {
        return board.has_size(size) > Match::No && !board.has(Feature::FurtherParts);
    }
    if is_plain_rectangle(board) || board.site_count.is_some_and(|c| !c.allows(game.sites)) {
        return false;
    }
    let style = match game.board.shape {
        Shape::Plan(style, _) => Some(style),
        _ => None,
    };
    let [rows, columns] = game.extent;
    let is_of_squares = style == Some(SiteStyle::Squares) && game.board.rings.is_none();
    match board.shape {
        BoardShape::Unknown => true,
        BoardShape::Spiral => style == Some(SiteStyle::Coil),
        BoardShape::FiftyEightHoles => style == Some(SiteStyle::Holes),
        BoardShape::TwentySquares if board.has(Feature::Doubled) => rows == 3 && game.sites > 20,
        BoardShape::TwentySquares => {
            let length = if board.has(Feature::Bridged) { 8 } else { 12 };
            game.sites == 20 && game.extent == [3, length]
        }
        BoardShape::Merels => board.rings.is_none_or(|rings| game.sites / 8 == rings),
        BoardShape::Cross => {
            let is_arm = |[width, length]: &[u32; 2]| rows == width + 2 * length;
            let has_corner = game.cells.contains_key(&[0, 0]);
            rows == columns
                && !has_corner
                && (board.arms.is_empty() || board.arms.iter().any(is_arm))
        }
        BoardShape::SquareTrack => {
            // A loop stands out one square from its corner, and leaves a gap along the edge.
            let is_looped = !game.cells.contains_key(&[0, columns / 2]);
            let side = if is_looped {
                rows.saturating_sub(2)
            } else {
                rows
            };
            let mut lengths = board.side_length.iter().chain(&board.track_length);
            is_of_squares
                && rows == columns
                && is_looped == board.has(Feature::Looped)
                && lengths.all(|length| *length == side)
        }
        BoardShape::Grid | BoardShape::Rows | BoardShape::Tables => {
            let mut areas = board.sizes.iter().map(|[short, long]| short * long);
            board.sizes.is_empty() || areas.any(|area| area < game.sites)
        }
        _ => !is_of_squares && style != Some(SiteStyle::Coil),
    }
}

/// The game's sites that a record's number stands for. A race is counted along its track, on the
/// first player's side or on every side.
fn sites_numbered(game: &GameBoard, number: u32, is_paired: bool) -> Option<Vec<u32>> {
    let tracks = game.tracks.iter().filter(|track| !track.is_empty());
    let tracks: Vec<_> = tracks
        .take(if is_paired { usize::MAX } else { 1 })
        .collect();
    if tracks.is_empty() {
        return (number <= game.sites).then(|| vec![number]);
    }
    let step = number.checked_sub(1)? as usize;
    tracks
        .iter()
        .map(|track| track.get(step).copied())
        .collect()
}

fn sites_placed(game: &GameBoard, mark: &PlacedMark) -> Option<Vec<u32>> {
    let [rows, columns] = game.extent;
    let (bottom, right) = (rows.checked_sub(1)?, columns.checked_sub(1)?);
    let middle = (bottom % 2 == 0 && right % 2 == 0).then_some([bottom / 2, right / 2]);
    let cells = match mark.place {
        MarkPlace::Centre => vec![middle?],
        MarkPlace::Corners => vec![[0, 0], [0, right], [bottom, 0], [bottom, right]],
        MarkPlace::SideMiddles => {
            let [row, column] = middle?;
            vec![[0, column], [row, 0], [row, right], [bottom, column]]
        }
        MarkPlace::OuterRows => (0..columns)
            .flat_map(|at| [[0, at], [bottom, at]])
            .collect(),
        MarkPlace::Row => {
            let row = mark.row?.checked_sub(1)?;
            let cell = |position: &u32| Some([row, position.checked_sub(1)?]);
            mark.positions.iter().map(cell).collect::<Option<_>>()?
        }
        MarkPlace::Lines => {
            let bold = game.board.lines.iter().filter(|line| line.is_bold);
            let drawn = bold.filter_map(|line| site_numbers(&line.sites).min());
            return drawn.eq(mark.positions.iter().copied()).then(Vec::new);
        }
        _ => return None,
    };
    cells
        .iter()
        .map(|cell| game.cells.get(cell).copied())
        .collect()
}

/// The record's marks as the game's sites. None if any of them has no place there.
pub fn marked_sites(game: &GameBoard, board: &Board) -> Option<BTreeSet<u32>> {
    let mut sites = BTreeSet::new();
    for number in &board.marks {
        let is_paired =
            board.shape == BoardShape::FiftyEightHoles || board.paired_marks.contains(number);
        sites.extend(sites_numbered(game, *number, is_paired)?);
    }
    for mark in &board.placed_marks {
        sites.extend(sites_placed(game, mark)?);
    }
    Some(sites)
}

/// Whether the game joins just the sites that the record does, on every side.
pub fn has_links(game: &GameBoard, board: &Board) -> bool {
    let mut wanted = BTreeSet::new();
    for ends in &board.links {
        let [Some(from), Some(to)] = ends.map(|end| sites_numbered(game, end, true)) else {
            return false;
        };
        let pairs = from.into_iter().zip(to);
        wanted.extend(pairs.map(|(one, other)| BTreeSet::from([one, other])));
    }
    let lines = game.board.lines.iter();
    wanted
        == lines
            .map(|line| site_numbers(&line.sites).collect())
            .collect()
}
