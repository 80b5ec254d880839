//! Boards of rows and columns: grids, rows of holes and rows in groups of six.

use super::cursor::Cursor;
use super::rows;
use super::sizes::{self, Amount, may_start_amount};
use super::{FURTHER_PARTS, Passage, Source};
use crate::board::{Board, BoardShape, Certainty, Count, Feature, MAX_SIDE, Sites};

/// A board whose size is given, such as `7x8 board`.
pub fn sized(passage: &Passage) -> Option<Board> {
    let mut cursor = passage.sentence;
    while !cursor.word().is_empty() {
        let start = cursor.at;
        if may_start_amount(cursor)
            && let Some((board, is_board)) = sizes::size(&mut cursor)
        {
            // A summary of rules has no measurements, so a size that stands alone is a board's.
            let is_alone = start == 0 && (cursor.is_at_pause() || cursor.is(&["with", "divided"]));
            if is_board || is_alone && passage.source != Source::Content {
                return Some(described(board, passage));
            }
        }
        cursor.at = cursor.at.max(start + 1);
    }
    None
}

/// A board that is given by its rows, such as `three rows of ten holes`.
pub fn in_rows(passage: &Passage) -> Option<Board> {
    let Passage {
        sentence, source, ..
    } = *passage;
    if !sentence.has(&["row", "rows", "lines", "either"]) {
        return None;
    }
    let board_word = sentence.find(&["board"]);
    let read = |start: Cursor| {
        let names_board = board_word.is_some_and(|word| word.at < start.at);
        let opens_summary = start.at == 0 && source != Source::Content;
        let mut cursor = start;
        if let Some((board, is_board)) = rows::rows(&mut cursor) {
            let is_counted =
                board.rows.is_some() || board.columns.is_some() || !board.sizes.is_empty();
            let is_said = is_board && (is_counted || source != Source::Content);
            return (is_said
                || opens_summary
                || names_board && is_counted && !passage.is_about_play_before(start))
            .then_some(board);
        }
        let mut board = Board::of(BoardShape::Grid, Certainty::Unknown);
        let side = |amount: Amount| amount.count().filter(|side| side.count <= MAX_SIDE);
        if let Some((length, sites)) = rows::per_row(&mut { start }) {
            (board.columns, board.sites) = (Some(side(length)?), sites.flatten());
            return (sites.is_some() || opens_summary).then_some(board);
        }
        cursor = start;
        let count = side(sizes::amount(&mut cursor)?)?;
        if cursor.take_phrase(&["parallel", "lines"])
            && !sentence.has(&["diagonals", "text", "inscription"])
        {
            (board.columns, board.sites) = (Some(count), Some(Sites::Lines));
            return (count.count > 2
                && (names_board || opens_summary || sentence.has(&["hole", "holes", "dots"])))
            .then_some(board);
        }
        board.sites = cursor.sites()?;
        if !cursor.take_phrase(&["on", "either", "side"])
            || !names_board
            || count.at_least
            || count.count < 3
        {
            return None;
        }
        (board.shape, board.certainty) = (BoardShape::Rows, Certainty::Exact);
        board.sizes.push([2, count.count]);
        Some(board)
    };
    // The number after a bound or in a range is not read again without it.
    let is_start = |cursor: &Cursor| {
        !cursor.follows(&["least", "about", "than", "-", "to", "or", "hundred"], 1)
    };
    let board = sentence.onwards().filter(is_start).find_map(read)?;
    Some(described(board, passage))
}

/// Adds what the rest of the passage says of a rectangle, and settles its shape.
pub fn described(mut board: Board, passage: &Passage) -> Board {
    let Passage {
        sentence,
        description,
        source,
        ..
    } = *passage;
    // Rules go on to say where the pieces stand, whereas a find's content goes on to other things.
    let context = if source == Source::Content {
        sentence
    } else {
        passage.whole
    };
    // Diagonals that come later may be those of a further part.
    let has_diagonals = sentence.has(&["diagonals"])
        || sentence.has(&["alquerque"]) && source != Source::Content
        || description.has(&["diagonals"]) && !description.has(&FURTHER_PARTS);
    if board.sites.is_none() {
        let is_odd_square = board
            .size()
            .is_some_and(|[rows, columns]| rows == columns && rows % 2 == 1);
        if context.has(&["intersection", "intersections", "intersecting"])
            || has_diagonals && (is_odd_square || source == Source::Typed)
        {
            board.sites = Some(Sites::Points);
        } else if context.has(&["holes", "store", "stores", "sow", "sown", "sowing"])
            || context.has_pair(&["each", "per"], &["hole"])
        {
            board.sites = Some(Sites::Holes);
        }
    }
    if has_diagonals && board.sites == Some(Sites::Points) {
        let are_long = description.has_pair(&["long", "large", "main"], &["diagonals"]);
        let are_all = description.has_pair(&["all", "both"], &["diagonals"])
            || description.has_pair(&["every"], &["square"]);
        board.features.push(match (are_long, are_all) {
            (true, _) if !sentence.has(&["or"]) => Feature::LongDiagonals,
            (false, true) => Feature::AllDiagonals,
            _ => Feature::Diagonals,
        });
    } else {
        board.add_if(
            has_diagonals || sentence.has(&["diagonal"]),
            Feature::FurtherParts,
        );
    }
    let halves = |cursor: Cursor| {
        cursor.is(&["divided", "split"])
            && cursor
                .onwards()
                .take(4)
                .any(|next| next.is(&["half", "halves", "centre"]))
    };
    let is_in_sixes = description
        .onwards()
        .any(|mut cursor| cursor.take_phrase(&["groups", "of"]) && cursor.number() == Some(6));
    board.add_if(
        is_in_sixes || description.onwards().any(halves),
        Feature::Divided,
    );
    let is_twelve_long = [board.rows, board.columns].contains(&Some(Count::exact(12)))
        || board.sizes.iter().any(|size| size[1] == 12);
    let is_uncounted = board.sizes.is_empty() && board.rows.is_none() && board.columns.is_none();
    if board.has(Feature::Divided) && (is_twelve_long || is_uncounted || is_in_sixes) {
        board.shape = BoardShape::Tables;
    } else if board.sites == Some(Sites::Holes) {
        board.shape = BoardShape::Rows;
        board.stores = sentence.onwards().find_map(stores);
    }
    board
}

/// The number of stores, as in `two stores` or `a larger hole at either end`.
fn stores(mut cursor: Cursor) -> Option<u32> {
    if cursor.follows(&["or", "no", "without"], 1) || cursor.follows(&["or", "no"], 2) {
        return None;
    }
    let number = cursor.number().or(cursor.take(&["a"]).then_some(1));
    let is_store = cursor.take(&["store", "stores"]);
    if !is_store {
        cursor.expect(&["larger", "large", "storage"])?;
        cursor.sites()?;
    }
    let is_at_ends = cursor.is(&["on", "at"]) && cursor.ahead(1).is(&["either", "each", "both"]);
    match number {
        None | Some(1) if is_at_ends => Some(2),
        Some(count @ 1..=8) if is_store => Some(count),
        _ => None,
    }
}
