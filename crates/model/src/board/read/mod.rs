//! The grammar that reads a board from prose. It looks for phrases that it knows, and leaves the
//! rest unknown.

mod content;
mod cursor;
mod marks;
mod names;
mod patterns;
mod places;
mod rectangles;
mod rows;
mod sizes;
mod tokens;

use std::ops::Range;

use super::{Board, BoardShape, Certainty, Feature, MarkPlace, Sites};
use cursor::Cursor;
use tokens::{Token, tokens};

/// A longer sentence is read in parts, so that the time to read a text is in proportion to its length.
const MAX_SENTENCE: usize = 120;
/// How many sentences after its first may go on describing a board.
const MAX_FURTHER_SENTENCES: usize = 3;

/// Words that show that a sentence has turned from the board to the game.
const PLAY: [&str; 14] = [
    "piece", "pieces", "player", "players", "counter", "counters", "move", "moves", "dice", "die",
    "sow", "sowing", "throw", "captures",
];
/// Parts of a board that the grammar does not read.
const FURTHER_PARTS: [&str; 14] = [
    "triangle",
    "appendage",
    "appendages",
    "extensions",
    "diamond",
    "labyrinth",
    "projecting",
    "flanking",
    "extra",
    "further",
    "gap",
    "palace",
    "encircling",
    "eagle",
];

/// What kind of text is read, which decides how much a bare phrase says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// A summary of rules, where "square board" or "3x10" can only be the board.
    Rules,
    /// A description of an object or a quotation, with measurements, citations and ornaments.
    Content,
    /// What a curator has typed as the board.
    Typed,
}

/// A sentence that may describe a board.
#[derive(Clone, Copy)]
struct Passage<'a> {
    sentence: Cursor<'a>,
    /// The sentence, and those after it that are still about the board.
    description: Cursor<'a>,
    whole: Cursor<'a>,
    source: Source,
}

impl Passage<'_> {
    /// Whether the clause that leads up to this place is about playing.
    fn is_about_play_before(&self, cursor: Cursor) -> bool {
        let mut clause = (1..=cursor.at)
            .map(|count| cursor.behind(count))
            .take_while(|word| *word != ",");
        self.source != Source::Typed && clause.any(|word| PLAY.contains(&word))
    }
}

type Rule = fn(&Passage) -> Option<Board>;

/// The rules that are tried on each sentence. A pattern comes before the sizes of its parts.
const LAYOUTS: [Rule; 8] = [
    patterns::twenty_squares,
    patterns::arc,
    patterns::cross,
    patterns::concentric,
    rectangles::sized,
    patterns::square_track,
    rectangles::in_rows,
    patterns::course,
];
/// What is tried if no sentence of a summary has a layout.
const LAST_RESORTS: [Rule; 2] = [names::named, names::outline];

struct Prose<'a> {
    text: &'a str,
    tokens: &'a [Token<'a>],
    source: Source,
}

fn is_broken(words: Cursor) -> bool {
    const SIGNS: [&str; 6] = [
        "broken",
        "fragment",
        "fragments",
        "fragmentary",
        "fragmented",
        "incomplete",
    ];
    words
        .onwards()
        .any(|cursor| cursor.is(&SIGNS) && !cursor.follows(&["not"], 1))
}

impl Prose<'_> {
    /// The places of the sentences among these tokens.
    fn sentences(&self, mut among: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let is_end = |at: usize| {
            let Token { word, span, .. } = self.tokens[at];
            // Neither "sd.t" nor "c. 8x8" ends one.
            word == "."
                && !self.text[span.1..].starts_with(|c: char| c.is_ascii_lowercase())
                && (at == 0 || self.tokens[at - 1].word != "c")
        };
        std::iter::from_fn(move || {
            let start = among.clone().next()?;
            let limit = among.end.min(start + MAX_SENTENCE);
            let end = (start..limit).find(|at| is_end(*at));
            among.start = end.map_or(limit, |end| end + 1);
            Some(start..end.unwrap_or(limit))
        })
    }

    fn at(&self, range: Range<usize>) -> Cursor<'_> {
        Cursor::new(&self.tokens[range])
    }

    /// The first board that one of these rules finds, and the tokens that describe it.
    fn first(&self, rules: &[Rule]) -> Option<(Board, Range<usize>)> {
        for range in self.sentences(0..self.tokens.len()) {
            let sentence = self.at(range.clone());
            // "Each arm has three rows of eight" is not the whole board.
            let is_of_part =
                sentence.word() == "each" && sentence.ahead(1).is(&["arm", "rectangle", "quarter"]);
            if is_of_part || rules.len() > 1 && !sentence.has_cue() {
                continue;
            }
            let mut passage = Passage {
                sentence,
                description: sentence,
                whole: self.at(0..self.tokens.len()),
                source: self.source,
            };
            let Some((rule, mut board)) =
                rules.iter().find_map(|rule| Some((rule, rule(&passage)?)))
            else {
                continue;
            };
            let further = self
                .sentences(range.end..self.tokens.len())
                .filter(|next| !next.is_empty());
            let further = further
                .take(MAX_FURTHER_SENTENCES)
                .take_while(|next| !self.at(next.clone()).has(&PLAY));
            let described = range.start..further.last().map_or(range.end, |last| last.end);
            if described != range {
                passage.description = self.at(described.clone());
                board = rule(&passage)?;
            }
            self.allow_for_loss(&mut board, &passage, described.end);
            if board.shape != BoardShape::TwentySquares {
                let parts = if self.source == Source::Content {
                    sentence
                } else {
                    passage.description
                };
                // As in "with a twelfth space on the right".
                let adds_site = |mut cursor: Cursor| {
                    cursor.take_phrase(&["with", "a"])
                        && cursor.ordinal().is_some()
                        && cursor.sites().is_some()
                };
                let is_extended = board.shape.is_rectangular()
                    && (sentence.has(&["joined"]) && sentence.has(&["row"])
                        || sentence.onwards().any(adds_site));
                board.add_if(
                    is_extended || parts.has(&FURTHER_PARTS),
                    Feature::FurtherParts,
                );
            }
            return Some((board, described));
        }
        None
    }

    /// What is counted on a fragment is only a minimum.
    fn allow_for_loss(&self, board: &mut Board, passage: &Passage, end: usize) {
        let sentence = passage.sentence;
        let context = if self.source == Source::Content {
            self.at(0..end)
        } else {
            sentence
        };
        let is_left = |cursor: Cursor| {
            cursor.is(&[
                "preserved",
                "survive",
                "survives",
                "surviving",
                "remain",
                "remains",
                "extant",
            ]) && !cursor.follows(&["well", "completely", "fully", "perfectly", "all"], 2)
        };
        board.add_if(is_broken(context), Feature::Broken);
        let is_whole = sentence.onwards().any(|cursor| {
            cursor.is(&["complete", "intact", "whole", "originally"])
                && !cursor.follows(&["not"], 1)
                && !cursor.ahead(1).is(&["row", "rows"])
        });
        if !is_whole && (board.has(Feature::Broken) || sentence.onwards().any(is_left)) {
            board.make_minimum();
            if board.site_count.is_some() && board.certainty == Certainty::Exact {
                board.certainty = Certainty::AtLeast;
            }
        }
    }

    fn layout(&self) -> Option<(Board, Range<usize>)> {
        let found = self.first(&LAYOUTS);
        match self.source {
            Source::Content => found,
            _ => found.or_else(|| LAST_RESORTS.iter().find_map(|rule| self.first(&[*rule]))),
        }
    }

    /// Reads numbered marks from anywhere, and others only from the tokens that describe the board.
    fn marks(&self, board: &mut Board, described: Range<usize>) {
        for range in self.sentences(0..self.tokens.len()) {
            let sentence = self.at(range.clone());
            if sentence.has_cue()
                && !marks::numbered(board, sentence, self.text)
                && described.contains(&range.start)
            {
                places::placed(board, sentence, self.text);
            }
        }
    }
}

fn read(text: &str, source: Source) -> Option<Board> {
    let lower = text.to_ascii_lowercase();
    let tokens = tokens(&lower);
    let prose = Prose {
        text,
        tokens: &tokens,
        source,
    };
    let found = prose.layout();
    let has_layout = found.is_some();
    if !has_layout && source == Source::Content {
        return None;
    }
    let (mut board, described) = found.unwrap_or_default();
    if board.shape == BoardShape::Grid && board.sites.is_none() {
        // As in "a 3x10 board with marks in squares 26-30".
        board.sites = content::only_sites(prose.at(described.clone()))
            .filter(|sites| *sites == Sites::Squares);
    }
    prose.marks(&mut board, described);
    (has_layout || !board.marks.is_empty()).then_some(board)
}

impl Board {
    /// The board that a record's `rules` give, or else its `content`.
    pub fn read(rules: Option<&str>, content: Option<&str>) -> Option<Self> {
        let from_rules = rules.and_then(|rules| read(rules, Source::Rules));
        let mut board = match (from_rules, content) {
            (Some(mut board), Some(content))
                if board.shape != BoardShape::Unknown || board.site_count.is_some() =>
            {
                content::compare(&mut board, content);
                board
            }
            // The rules give only marks.
            (Some(marked), Some(content)) => match read(content, Source::Content) {
                Some(board) => Self {
                    marks: marked.marks,
                    paired_marks: marked.paired_marks,
                    signs: [marked.signs, board.signs].concat(),
                    ..board
                },
                None => marked,
            },
            (Some(board), None) => board,
            (None, content) => read(content?, Source::Content)?,
        };
        board.derived = true;
        let marks_a_line = board
            .placed_marks
            .iter()
            .any(|mark| mark.place == MarkPlace::Lines);
        if marks_a_line && board.size().is_some_and(|[rows, _]| rows == 2) {
            board.sites = board.sites.or(Some(Sites::Lines));
        }
        if let Some(most) = board.most_sites()
            && let Some(site) = board.marks.iter().find(|site| **site > most)
        {
            board.doubts.push(format!(
                "The record marks site {site}, but gives the board only {most} sites."
            ));
        }
        Some(board.tidied())
    }

    /// The board that a curator's words give.
    pub(super) fn read_typed(words: &str) -> Option<Self> {
        read(words, Source::Typed)
    }
}

/// The numbers in some words, whether in figures or spelled out.
pub(super) fn numbers(words: &str) -> Vec<u32> {
    let lower = words.to_ascii_lowercase();
    let tokens = tokens(&lower);
    Cursor::new(&tokens)
        .onwards()
        .filter_map(Cursor::peek_number)
        .collect()
}
