//! Marks that are given by their place: `the centre`, `the third square of the middle row`.

use super::cursor::Cursor;
use super::marks::{self, MARK_WORDS, SiteList, is_denied, sign_after, sign_noun};
use super::tokens::site_noun;
use crate::board::{Board, BoardShape, MAX_SIDE, MarkPlace, PlacedMark, Sites};

/// What else a record may call marked.
const OTHER_THINGS: [&str; 13] = [
    "dice", "die", "bean", "beans", "stick", "sticks", "reed", "faces", "up", "piece", "pieces",
    "counters", "as",
];
const MAX_PLACES: usize = 24;

/// Which of a row's sites, or which of the rows.
enum Choice {
    These(Vec<u32>),
    /// This many in the middle.
    Central(u32),
    Every,
}

impl Choice {
    /// The positions among `length`, if that can be told.
    fn among(&self, length: Option<u32>) -> Option<Vec<u32>> {
        match self {
            Self::These(positions) => {
                let most = length.unwrap_or(MAX_SIDE);
                positions
                    .iter()
                    .all(|at| *at <= most)
                    .then(|| positions.clone())
            }
            Self::Central(count) => {
                let rest = length?
                    .checked_sub(*count)
                    .filter(|rest| rest.is_multiple_of(2))?;
                Some((rest / 2 + 1..=rest / 2 + count).collect())
            }
            Self::Every => Some((1..=length?).collect()),
        }
    }
}

fn choice(cursor: &mut Cursor) -> Option<Choice> {
    cursor.attempt(|cursor| {
        if let Some(list) = marks::site_list(cursor, Cursor::ordinal) {
            return Some(Choice::These(list.sites)).filter(|_| !list.is_doubtful);
        }
        if cursor.take(&["every"]) {
            return Some(Choice::Every);
        }
        let before = cursor.number();
        cursor.expect(&["centre"])?;
        Some(Choice::Central(
            before.or_else(|| cursor.number()).unwrap_or(1),
        ))
    })
}

fn at(place: MarkPlace, positions: Vec<u32>) -> PlacedMark {
    PlacedMark {
        place,
        row: None,
        positions,
        sign: None,
    }
}

/// The marks on some sites of the line that the cursor is at, as in `of the second and fourth rows`.
fn along(board: &Board, sites: &Choice, cursor: &mut Cursor) -> Option<Vec<PlacedMark>> {
    cursor.take(&["the"]);
    let is_each = cursor.take(&["each", "every", "all"]);
    if cursor.take_phrase(&["one", "of", "the"])
        || cursor.take(&["one", "a"])
        || is_each
        || cursor.is(&["side"])
    {
        if cursor.take(&["side"]) {
            return Some(vec![match (sites, is_each) {
                (Choice::Central(1), true) => at(MarkPlace::SideMiddles, Vec::new()),
                (_, true) => at(MarkPlace::EachSide, sites.among(board.side_length)?),
                (_, false) => at(MarkPlace::OneSide, sites.among(board.side_length)?),
            }]);
        }
        if is_each {
            return None;
        }
    }
    if cursor.ahead(1).is(&["track", "tracks"]) {
        cursor.at += 2;
        return Some(vec![at(
            MarkPlace::OneTrack,
            sites.among(board.track_length)?,
        )]);
    }
    if matches!(sites, Choice::Every) && cursor.take_phrase(&["outer", "rows"]) {
        return Some(vec![at(MarkPlace::OuterRows, Vec::new())]);
    }
    let lines = choice(cursor)?;
    let [rows, columns] = board.size()?.map(Some);
    let (rows, positions) = match cursor.expect(&["row", "rows", "column", "columns"])? {
        "row" | "rows" => (lines.among(rows)?, sites.among(columns)?),
        _ => (sites.among(rows)?, lines.among(columns)?),
    };
    let in_row = |row| PlacedMark {
        row: Some(row),
        ..at(MarkPlace::Row, positions.clone())
    };
    Some(rows.into_iter().map(in_row).collect())
}

/// The marks at the place that the cursor is at. Ordinals that count the whole board go to `counted`.
fn place(board: &Board, cursor: &mut Cursor, counted: &mut Vec<u32>) -> Option<Vec<PlacedMark>> {
    let only = |place| Some(vec![at(place, Vec::new())]);
    let start = *cursor;
    if cursor.take(&["corner", "corners"]) {
        let are_all = start.word() == "corners"
            || cursor.word().ends_with('s') && cursor.sites().is_some()
            || start.behind(1) == "each";
        let is_some =
            start.follows(&["one", "two", "three", "opposite"], 3) && start.behind(1) != "four";
        return match start.behind(1) {
            "looped" | "looping" => None,
            _ if are_all && !is_some => only(MarkPlace::Corners),
            _ => only(MarkPlace::Unknown),
        };
    }
    if cursor.take(&["where"])
        && cursor
            .onwards()
            .take(6)
            .any(|next| next.is(&["intersect", "intersects", "meet", "meets"]))
    {
        let is_known = board.shape != BoardShape::Grid && !start.follows(&["one"], 4);
        return only(if is_known {
            MarkPlace::SideMiddles
        } else {
            MarkPlace::Unknown
        });
    }
    *cursor = start;
    let sites = choice(cursor)?;
    let noun = cursor.word();
    let has_noun = cursor.sites().is_some();
    if cursor.take(&["line", "lines"])
        || !has_noun && board.sites == Some(Sites::Lines) && !cursor.is(&["of"])
    {
        let lines = sites.among(board.size().map(|size| size[1]));
        return Some(vec![
            lines.map_or(at(MarkPlace::Unknown, Vec::new()), |lines| {
                at(MarkPlace::Lines, lines)
            }),
        ]);
    }
    let is_of_board =
        cursor.take_phrase(&["of", "the", "board"]) || cursor.take_phrase(&["of", "lines"]);
    if !is_of_board && cursor.take(&["in", "of", "on", "from"]) {
        let is_site = has_noun || matches!(sites, Choice::These(_));
        return cursor
            .attempt(|cursor| along(board, &sites, cursor))
            .or(only(MarkPlace::Unknown).filter(|_| is_site));
    }
    match sites {
        Choice::Central(1) if has_noun && !noun.ends_with('s') => only(MarkPlace::Centre),
        Choice::Central(1) if !has_noun && !start.follows(&["divided"], 3) => {
            let is_noun = cursor.is_at_pause()
                || cursor.is(&["and", "is", "was", "marked", "with", "has", "bears"]);
            only(MarkPlace::Centre).filter(|_| is_noun)
        }
        Choice::These(positions) if has_noun => {
            counted.extend(positions);
            Some(Vec::new())
        }
        _ => None,
    }
}

/// Reads the marks that a sentence gives by their place. If it says only that there are marks, their
/// place is unknown.
pub fn placed(board: &mut Board, sentence: Cursor, text: &str) {
    let named_sign = |cursor: Cursor| {
        let is_placed =
            cursor.ahead(1).is(&["in", "on", "at"]) && cursor.ahead(2).is(&["the", "each", "its"]);
        let is_borne = cursor.follows(&["bears", "bear", "has", "have"], 2)
            && (3..=4).any(|back| {
                site_noun(cursor.behind(back)).is_some() || cursor.behind(back) == "centre"
            });
        // What stands in the centre of divided rows is their divider.
        sign_noun(cursor.word())
            .filter(|_| (is_placed || is_borne) && board.shape == BoardShape::Grid)
    };
    let word = sentence.find(&MARK_WORDS);
    let Some(word) = word.or_else(|| {
        sentence
            .onwards()
            .find(|cursor| named_sign(*cursor).is_some())
    }) else {
        return;
    };
    let clause_start = (0..word.at)
        .rfind(|at| matches!(sentence.tokens[*at].word, "," | ";"))
        .map_or(0, |at| at + 1);
    let clause_end = word
        .find(&[",", ";", ":"])
        .map_or(sentence.tokens.len(), |end| end.at);
    let clause = Cursor::new(&sentence.tokens[clause_start..clause_end]);
    let is_of_dice = sentence.has(&OTHER_THINGS[..4]) && clause.has(&["side", "sides"]);
    if is_denied(word) || clause.has(&OTHER_THINGS) || is_of_dice {
        return;
    }
    let mut after = word.ahead(1);
    let sign = match after.expect(&["with", "by"]) {
        Some(_) => sign_after(&mut after, text),
        None => named_sign(word).map(str::to_owned),
    };
    let (mut found, mut counted, mut cursor) = (Vec::new(), Vec::new(), sentence);
    while !cursor.word().is_empty() && found.len() < MAX_PLACES {
        match cursor.attempt(|cursor| place(board, cursor, &mut counted)) {
            Some(marks) => found.extend(marks),
            None => cursor.at += 1,
        }
    }
    let names_sites = clause.has(&["last"])
        || clause
            .onwards()
            .any(|cursor| site_noun(cursor.word()).is_some());
    if found.is_empty() && counted.is_empty() && names_sites && word.is(&MARK_WORDS) {
        found.push(at(MarkPlace::Unknown, Vec::new()));
    }
    // A sign belongs to all the places only if the sentence names no other.
    let sign = sign
        .filter(|_| !word.ahead(1).has(&MARK_WORDS) && !after.has_pair(&["with"], &["a", "an"]));
    let mut list = SiteList::default();
    list.sites = counted;
    board.mark(list, sign.clone());
    for mut mark in found {
        mark.sign.clone_from(&sign);
        if board.placed_marks.len() < MAX_PLACES && !board.placed_marks.contains(&mark) {
            board.placed_marks.push(mark);
        }
    }
}
