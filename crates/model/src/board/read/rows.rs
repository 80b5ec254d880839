//! Rows and their lengths: `three rows of ten holes`, `rows with 8, 7 and 5 hollows`.

use super::cursor::{ADJECTIVES, Cursor};
use super::sizes::{Amount, Bound, CONTRASTS, amount, sized};
use crate::board::{Board, BoardShape, Certainty, MAX_SIDE, Sites};

/// The lengths of several rows, as in `8, 7 and 5`.
fn row_lengths(cursor: &mut Cursor, rows: u32) -> Option<Vec<u32>> {
    cursor.attempt(|cursor| {
        let mut lengths = Vec::new();
        while lengths.len() < rows.min(12) as usize {
            cursor.skip(&[",", "and"]);
            lengths.push(
                cursor
                    .number()
                    .filter(|length| (1..=MAX_SIDE).contains(length))?,
            );
        }
        Some(lengths).filter(|lengths| lengths.len() > 1 && lengths.len() == rows as usize)
    })
}

/// Whether a number that names no sites can be the length of a row, as in `two rows of six, …`.
fn ends_length(cursor: Cursor) -> bool {
    cursor.is_at_pause()
        || cursor.is(&["each", "divided", "preserved", "with", "and", "per"])
        || cursor.word() == "in" && cursor.ahead(1).word() != "total"
}

/// Rows with or without their number and length, and whether their words say that they are a board's.
pub fn rows(cursor: &mut Cursor) -> Option<(Board, bool)> {
    const PARTS: [&str; 9] = [
        "the", "first", "last", "inner", "outer", "each", "centre", "their", "other",
    ];
    if cursor.follows(&PARTS, 1) || cursor.follows(&CONTRASTS, 1) {
        return None;
    }
    let stated_first = cursor.attempt(|cursor| {
        let (length, sites) = (amount(cursor)?, cursor.sites()?);
        cursor
            .take_phrase(&["in", "each", "of"])
            .then_some((length, sites))
    });
    let count = amount(cursor);
    if count.is_none() && cursor.at > 0 && !cursor.follows(&["with", "in", "has", ","], 1) {
        return None;
    }
    cursor.take(&["-"]);
    cursor.skip(&ADJECTIVES);
    let noun = cursor.expect(&["row", "rows", "lines"])?;
    let number = count.as_ref().and_then(Amount::exact);
    let is_board = cursor.take(&["board", "game"]);
    cursor.take(&["preserved"]);
    let (mut length, mut sites) = stated_first.unzip();
    let mut preserved = Vec::new();
    // Twice, for "rows of holes, with six in each".
    for _ in 0..2 {
        cursor.attempt(|cursor| {
            cursor.skip(&[",", "each"]);
            cursor
                .expect(&["of", "with", "having"])
                .or((cursor.behind(1) == "," && sites.is_some()).then_some(""))?;
            let lengths = number.and_then(|number| row_lengths(cursor, number));
            let one = if lengths.is_none() {
                amount(cursor)
            } else {
                None
            };
            let named = cursor.sites().or(cursor.take(&["circles"]).then_some(None));
            let has_length = (lengths.is_some() || one.is_some()) && ends_length(*cursor);
            if named.is_none() && !has_length || length.is_some() {
                return None;
            }
            (length, preserved, sites) = (one, lengths.unwrap_or_default(), named.or(sites));
            Some(())
        });
    }
    let has_parts = sites.is_some() || length.is_some() || !preserved.is_empty();
    // "Rows of pawns" and "lines of text" are no board, nor is one row of it.
    let is_other = !has_parts && (noun == "lines" || cursor.is(&["of"]));
    let is_bare = count.is_none()
        && !has_parts
        && !cursor.onwards().take(2).any(|next| next.is(&["divided"]));
    if is_other
        || is_bare
        || number == Some(1)
        || noun == "lines" && (count.is_none() || sites.is_none())
    {
        return None;
    }
    if length.is_none() && preserved.is_empty() {
        length = cursor
            .onwards()
            .take(12)
            .find_map(|mut cursor| per_row(&mut cursor))
            .map(|(length, _)| length);
    }
    let mut board = match (&count, &length) {
        (Some(count), Some(length)) => sized(count, length, Bound::Exact),
        _ => Board::of(BoardShape::Grid, Certainty::Unknown),
    };
    if board.sizes.is_empty() {
        let side = |amount: &Option<Amount>| {
            amount
                .as_ref()?
                .count()
                .filter(|side| side.count <= MAX_SIDE)
        };
        (board.rows, board.columns) = (side(&count), side(&length));
    }
    (board.sites, board.preserved) = (sites.flatten(), preserved);
    if board.sites == Some(Sites::Points) {
        board.shape = BoardShape::Rows;
    }
    Some((board, is_board || sites.is_some()))
}

/// The length of a row, as in `ten holes per row`, and how its sites are made if it names them.
pub fn per_row(cursor: &mut Cursor) -> Option<(Amount, Option<Option<Sites>>)> {
    let length = amount(cursor)?;
    let sites = cursor.sites();
    let is_per_row =
        cursor.take_phrase(&["per", "row"]) || cursor.take_phrase(&["in", "each", "row"]);
    is_per_row.then_some((length, sites))
}
