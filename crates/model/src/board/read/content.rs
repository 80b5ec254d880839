//! What a record's content adds to the board that its rules give, and where the two disagree.

use super::cursor::Cursor;
use super::tokens::{site_noun, tokens};
use super::{Prose, Source, is_broken};
use crate::board::{Board, BoardShape, Certainty, Feature, MarkPlace, Match, Sites, number_list};

/// A find is described at the start of its content, so no more than this many bytes are compared.
const MAX_DESCRIPTION: usize = 1_000;
/// Anything longer between quotation marks is a passage from a source, and not the name of a sign.
const MAX_QUOTED_NAME: usize = 24;

/// The start of the content, up to any quoted passage.
fn own_words(content: &str) -> &str {
    let start = &content[..content.floor_char_boundary(MAX_DESCRIPTION)];
    let mut quotes = start.match_indices(['"', '“', '”']).map(|(at, _)| at);
    while let Some(open) = quotes.next() {
        if quotes
            .next()
            .is_none_or(|close| close - open > MAX_QUOTED_NAME)
        {
            return &start[..open];
        }
    }
    start
}

pub fn compare(board: &mut Board, content: &str) {
    let text = own_words(content);
    let lower = text.to_ascii_lowercase();
    let tokens = tokens(&lower);
    let words = Cursor::new(&tokens);
    let prose = Prose {
        text,
        tokens: &tokens,
        source: Source::Content,
    };
    board.add_if(is_broken(words), Feature::Broken);
    if board.shape == BoardShape::Unknown && words.has(&["grid"]) {
        board.shape = BoardShape::Grid;
    }
    if let Some((other, _)) = prose.layout() {
        let is_damaged = words.has(&["damaged", "obscured", "missing", "eroded"]);
        if disagree(board, &other, is_damaged) {
            let doubt = format!(
                "The record’s rules and its content disagree. From the rules, which are followed: {}. From the content: {}.",
                board.phrase(),
                other.phrase()
            );
            board.doubts.push(doubt);
        }
        complete(board, other);
    }
    if board.shape == BoardShape::Grid {
        let is_two_rows = board.size().is_some_and(|size| size[0] == 2);
        if words.has(&["intersection", "intersections"]) && board.sites != Some(Sites::Holes) {
            board.sites = Some(Sites::Points);
        } else if is_two_rows && words.has(&["lines"]) && !words.has(&["rows", "grid"]) {
            board.sites = Some(Sites::Lines);
        }
        board.sites = board.sites.or_else(|| only_sites(words));
    }
    let mut marked = Board {
        marks: Vec::new(),
        possible_marks: Vec::new(),
        placed_marks: Vec::new(),
        ..board.clone()
    };
    prose.marks(&mut marked, 0..tokens.len());
    add_marks(board, marked);
}

/// How the sites are made, if some words speak of squares or of holes and not of both.
pub fn only_sites(words: Cursor) -> Option<Sites> {
    // "20 Squares" may be a game's name, and "point" a headland.
    let nouns = words.onwards().filter(|cursor| {
        cursor.word().ends_with('s') && !cursor.follows(&["20", "twenty", "58"], 1)
    });
    let mut kinds = nouns
        .filter_map(|cursor| site_noun(cursor.word())?)
        .filter(|kind| *kind != Sites::Points);
    let first = kinds.next()?;
    kinds.all(|kind| kind == first).then_some(first)
}

/// Whether the content's board contradicts the rules', or is more than the rules say.
fn disagree(board: &Board, other: &Board, is_damaged: bool) -> bool {
    if !board.shape.is_rectangular() || !other.shape.is_rectangular() {
        return board.shape == other.shape && board.is_like(other) == Match::No;
    }
    let Some(least) = other.sizes.first() else {
        return board.is_like(other) == Match::No && !is_damaged;
    };
    let is_part = other.certainty == Certainty::AtLeast || is_damaged;
    match board.certainty {
        Certainty::Unknown if is_part => {
            let mut part = other.clone();
            part.make_minimum();
            board.is_like(&part) == Match::No
        }
        _ if is_part => !board
            .sizes
            .iter()
            .any(|size| size[0] >= least[0] && size[1] >= least[1]),
        _ => board.sizes != other.sizes,
    }
}

/// Takes from the content how the sites are made and how many survive, which change no size.
fn complete(board: &mut Board, other: Board) {
    if board.shape.is_rectangular() && other.shape.is_rectangular() {
        board.sites = board.sites.or(other.sites);
        if board.certainty == Certainty::Unknown {
            board.preserved = match other.sizes[..] {
                [[rows, length]] => vec![length; rows as usize],
                _ => other.preserved,
            };
            let fits_rows = board
                .rows
                .is_none_or(|rows| rows.at_least || board.preserved.len() <= rows.count as usize);
            let fits_columns = board.columns.is_none_or(|most| {
                most.at_least || board.preserved.iter().all(|length| *length <= most.count)
            });
            if !fits_rows || !fits_columns {
                board.preserved.clear();
            }
        }
    } else if board.shape == other.shape
        && board.shape == BoardShape::Spiral
        && board.site_count.is_none()
    {
        (board.site_count, board.sites) = (other.site_count, other.sites);
        board.make_minimum();
    }
}

fn add_marks(board: &mut Board, marked: Board) {
    let mut further = marked.marks;
    further.retain(|site| {
        !board.marks.contains(site) && board.most_sites().is_none_or(|most| *site <= most)
    });
    further.sort_unstable();
    further.dedup();
    if !further.is_empty() {
        let sites = number_list(&further);
        board.doubts.push(format!(
            "The content has marks that the rules do not give: {sites}."
        ));
    }
    board.possible_marks.extend(further);
    board.signs.extend(marked.signs);
    let has_own_places = !board.placed_marks.is_empty();
    for mark in marked
        .placed_marks
        .into_iter()
        .filter(|mark| mark.place != MarkPlace::Unknown)
    {
        let mut own = board.placed_marks.iter_mut();
        match own.find(|own| {
            (own.place, own.row, &own.positions) == (mark.place, mark.row, &mark.positions)
        }) {
            Some(own) => own.sign = own.sign.take().or(mark.sign),
            None if !has_own_places && board.marks.is_empty() => board.placed_marks.push(mark),
            None => {}
        }
    }
}
