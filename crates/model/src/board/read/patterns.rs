//! Boards that are no rectangle.

use super::cursor::Cursor;
use super::sizes::{self, amount};
use super::tokens::site_noun;
use super::{Passage, Source};
use crate::board::{Board, BoardShape, Certainty, Feature, MAX_LINES, MAX_SIDE, Sites};

/// A board of this shape, with the first number of sites that comes after `from`.
pub fn counted(shape: BoardShape, from: Cursor) -> Board {
    let mut board = Board::of(shape, Certainty::Unknown);
    let is_start = |cursor: &Cursor| cursor.behind(1) != "least";
    if let Some((count, sites)) = from
        .onwards()
        .filter(is_start)
        .find_map(|mut cursor| sizes::site_count(&mut cursor))
    {
        (board.site_count, board.sites) = (Some(count), sites);
        board.certainty = if count.at_least {
            Certainty::AtLeast
        } else {
            Certainty::Exact
        };
    }
    board
}

/// The sentence up to this place.
fn before(cursor: Cursor) -> Cursor {
    Cursor::new(&cursor.tokens[..cursor.at])
}

fn names_sites(sentence: Cursor) -> bool {
    sentence
        .onwards()
        .any(|cursor| site_noun(cursor.word()).is_some())
}

/// The number that stands just before one of these words.
fn number_before(passage: Cursor, words: &[&str]) -> Option<u32> {
    let mut found = passage.onwards().filter(|cursor| {
        cursor.ahead(1).is(words) && !cursor.follows(&["or", "to", "-", "least"], 1)
    });
    found
        .find_map(Cursor::peek_number)
        .filter(|number| (2..=MAX_LINES).contains(number))
}

pub fn twenty_squares_board(sentence: Cursor, is_bridged: bool) -> Board {
    let mut board = Board::of(BoardShape::TwentySquares, Certainty::Exact);
    board.sites = Some(Sites::Squares);
    board.add_if(sentence.has(&["doubled", "double"]), Feature::Doubled);
    board.add_if(is_bridged, Feature::Bridged);
    board
}

/// A block of 3x4 whose middle row runs on, to a tail or to a block of 2x3.
pub fn twenty_squares(passage: &Passage) -> Option<Board> {
    const TAILS: [&str; 7] = [
        "extension",
        "extends",
        "extended",
        "extending",
        "continuation",
        "continues",
        "tail",
    ];
    let sentence = passage.sentence;
    let has_tail = sentence.has(&TAILS);
    if !has_tail && !sentence.has(&["connected", "joined", "linked", "bridge"]) {
        return None;
    }
    let has_block = |size| {
        sentence.onwards().any(|mut cursor| {
            sizes::size(&mut cursor).is_some_and(|(block, _)| block.size() == Some(size))
        })
    };
    if !has_block([3, 4]) {
        return None;
    }
    let is_bridged = has_block([2, 3]);
    if is_bridged
        || has_tail
            && sentence
                .onwards()
                .any(|cursor| cursor.peek_number() == Some(8))
    {
        return Some(twenty_squares_board(sentence, is_bridged));
    }
    // A tail of another length is no 20 Squares board, and no plain grid either.
    has_tail.then(Board::default)
}

/// An arc of holes, alone or round two lines of them.
pub fn arc(passage: &Passage) -> Option<Board> {
    let sentence = passage.sentence;
    let arc = sentence
        .find(&["arc", "horseshoe"])
        .filter(|_| names_sites(sentence))?;
    let has_lines = sentence.has(&["lines", "rows"])
        && sentence.has(&["around", "round", "surrounding", "enclosing", "inside"]);
    if !has_lines && arc.behind(1) != "outer" {
        let is_arranged =
            arc.follows(&["in", "forming"], 2) && !sentence.has(&["row", "rows", "x"]);
        return is_arranged.then(|| counted(BoardShape::Semicircle, before(arc)));
    }
    let mut board = counted(BoardShape::FiftyEightHoles, before(arc));
    // A number that follows "rows of" counts only a part.
    if before(arc).has(&["rows", "lines"]) {
        board = Board::of(BoardShape::FiftyEightHoles, Certainty::Unknown);
    }
    board.sites = Some(Sites::Holes);
    Some(board)
}

pub fn cross(passage: &Passage) -> Option<Board> {
    let Passage {
        sentence,
        description,
        ..
    } = *passage;
    let is_cross = |cursor: Cursor| match cursor.word() {
        "cruciform" => true,
        "cross" if cursor.ahead(2).word() == "shaped" => {
            !cursor.ahead(3).is(&["marks", "sign", "symbol"])
        }
        "cross" if before(cursor).has(&["circle"]) => false,
        "cross" => {
            cursor.follows(&["arranged", "forming"], 3) || cursor.at == 0 && sentence.has(&["arm"])
        }
        "x" => cursor.follows(&["forming"], 3),
        _ => false,
    };
    let names_board =
        sentence.has(&["board", "track", "arm", "arms", "rectangles"]) || names_sites(sentence);
    if !names_board || !sentence.onwards().any(is_cross) {
        return None;
    }
    let mut board = Board::of(BoardShape::Cross, Certainty::Unknown);
    let arms = description.onwards().find_map(|mut cursor| {
        let follows_arms = cursor.follows(&["arm", "arms"], 2);
        let (arms, _) = sizes::size(&mut cursor)?;
        let is_of_arms = cursor
            .onwards()
            .take(3)
            .any(|next| next.is(&["arm", "arms", "cross", "rectangles"]));
        (is_of_arms || follows_arms).then_some(arms)
    });
    if let Some(arms) = arms {
        (board.certainty, board.arms, board.sites) = (arms.certainty, arms.sizes, arms.sites);
    }
    board.add_if(sentence.has(&["bent"]), Feature::FurtherParts);
    Some(board)
}

/// The numbers of sites in each side and in each track, as in `eleven per side and inner track`.
fn lengths_per(description: Cursor) -> (Option<u32>, Option<u32>) {
    const FILLERS: [&str; 9] = [
        "and", "per", "in", "on", "each", "inner", "centre", "crossed", "internal",
    ];
    let (mut side, mut track) = (None, None);
    for start in description
        .onwards()
        .filter(|cursor| !cursor.follows(&["or", "to", "by", "-", "least"], 1))
    {
        // "Nine and thirteen in each track" gives no one length.
        if start.behind(1) == "and" && start.number_behind(2).is_some() {
            continue;
        }
        let mut cursor = start;
        let Some(length) = amount(&mut cursor).and_then(|length| length.exact()) else {
            continue;
        };
        if !(3..=MAX_SIDE).contains(&length) {
            continue;
        }
        cursor.sites();
        if start.follows(&["tracks"], 2) && cursor.is(&["each"]) {
            track = track.or(Some(length));
        }
        if !cursor.take(&["per", "in", "on"]) {
            continue;
        }
        for _ in 0..2 {
            cursor.skip(&FILLERS);
            match cursor.expect(&["side", "track", "circle", "ring"]) {
                Some("side") => side = side.or(Some(length)),
                Some(_) => track = track.or(Some(length)),
                None => break,
            }
        }
    }
    (side, track)
}

pub fn square_track(passage: &Passage) -> Option<Board> {
    let Passage {
        sentence,
        description,
        ..
    } = *passage;
    let square = sentence.onwards().find(|cursor| {
        cursor.word() == "square"
            && (cursor.ahead(1).is(&["board", "track", "circuit"])
                || cursor.follows(&["arranged"], 3))
    })?;
    let is_looped = sentence.has(&["looped", "looping", "loops"]) || description.has(&["loops"]);
    let is_crossed = sentence.has(&["crossed", "tracks"])
        || sentence.has_pair(&["a"], &["cross"]) && square.ahead(1).word() != "board";
    if square.ahead(1).word() == "board" && !is_looped && !is_crossed {
        return None;
    }
    let is_whole_count = square.follows(&["arranged"], 3) || square.ahead(2).word() == "of";
    let mut board = if is_whole_count {
        counted(BoardShape::SquareTrack, sentence)
    } else {
        Board::of(BoardShape::SquareTrack, Certainty::Unknown)
    };
    (board.side_length, board.track_length) = lengths_per(description);
    board.add_if(is_crossed, Feature::Crossed);
    board.add_if(is_looped, Feature::Looped);
    if board.side_length.is_some() && (board.track_length.is_some() || !is_crossed) {
        board.certainty = Certainty::Exact;
    }
    Some(board)
}

pub fn concentric(passage: &Passage) -> Option<Board> {
    let Passage {
        sentence,
        description,
        source,
        ..
    } = *passage;
    let word = sentence.find(&["concentric", "nested"])?;
    let rings = number_before(sentence, &["concentric", "nested"]);
    if word.ahead(1).word() == "squares" {
        let is_joined = sentence.has(&["lines", "line", "joined", "connected", "linked"]);
        let mut board = Board::of(BoardShape::Merels, Certainty::Unknown);
        if is_joined && rings.is_some() {
            board.certainty = Certainty::Exact;
        }
        (board.rings, board.sites) = (rings, Some(Sites::Points));
        board.add_if(
            is_joined && sentence.has(&["corners", "diagonals"]),
            Feature::Diagonals,
        );
        let to_centre =
            sentence.has_pair(&["the", "and"], &["centre"]) && !sentence.has(&["marked", "hole"]);
        board.add_if(
            is_joined
                && to_centre
                && sentence.has(&["midpoints", "corners", "sides"])
                && !sentence.has_pair(&["of"], &["each"]),
            Feature::Crossed,
        );
        return Some(board);
    }
    let mut board = circle(description);
    // Concentric circles are also a common ornament.
    let is_board =
        board.spokes.is_some() || board.track_length.is_some() || source == Source::Typed;
    board.certainty = if board.rings.is_some() && board.spokes.or(board.track_length).is_some() {
        Certainty::Exact
    } else {
        Certainty::Unknown
    };
    (is_board && word.ahead(1).is(&["circles", "rings", "rows"])).then_some(board)
}

pub fn circle(description: Cursor) -> Board {
    let mut board = Board::of(BoardShape::Circle, Certainty::Unknown);
    board.rings = number_before(description, &["concentric", "nested"]);
    board.spokes = number_before(description, &["radii", "spokes"]);
    if board.rings.is_some() {
        board.track_length = lengths_per(description).1;
    }
    if description.has_pair(&["perpendicular"], &["diameters"]) {
        board.spokes = Some(4);
    }
    // A wheel is played on its points, unless its lines are themselves divided into spaces.
    let is_wheel = board.spokes.is_some() && !description.has(&["spaces", "squares"]);
    if is_wheel {
        (board.certainty, board.sites) = (Certainty::Exact, Some(Sites::Points));
    }
    board
}

/// Sites in a spiral, a ring or a line, and a circle with spokes.
pub fn course(passage: &Passage) -> Option<Board> {
    let Passage {
        sentence,
        description,
        source,
        ..
    } = *passage;
    if let Some(spiral) = sentence.find(&["spiral"]) {
        let is_board = spiral.ahead(1).is(&["board", "track", "game"])
            || names_sites(sentence)
            || source != Source::Content && spiral.at == 0;
        let is_ornament = sentence.has(&["decorated", "ornament", "motif", "no", "not"]);
        if is_board && !is_ornament && !passage.is_about_play_before(spiral)
            || spiral.ahead(1).word() == "board" && !spiral.follows(&["no", "not"], 2)
        {
            return Some(counted(BoardShape::Spiral, sentence));
        }
    }
    if sentence.has(&["radii", "spokes"]) && sentence.has(&["circle", "circular", "wheel"]) {
        return Some(circle(description)).filter(|board| board.spokes.is_some());
    }
    let arranged = sentence.find(&["arranged", "set", "forming"])?;
    let shape = arranged
        .onwards()
        .take(5)
        .find_map(|cursor| match cursor.word() {
            "circle" | "ring" | "around" => Some(BoardShape::Circle),
            "line" | "row" => Some(BoardShape::Track),
            _ => None,
        })?;
    let mut board = counted(shape, before(arranged));
    board.add_if(
        arranged.has(&["cross", "around", "stores"]),
        Feature::FurtherParts,
    );
    let is_of_sites = board.site_count.is_some()
        || site_noun(arranged.behind(1)).is_some()
        || site_noun(arranged.behind(2)).is_some();
    (is_of_sites && (source != Source::Content || board.site_count.is_some())).then_some(board)
}
