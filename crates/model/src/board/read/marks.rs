//! Sites that are marked or joined, by their numbers, and the signs that mark them.

use super::cursor::Cursor;
use super::tokens::site_noun;
use crate::board::{Board, MAX_SIGN, MAX_SITES, Sign};

/// Words that say that a sentence is about marks.
pub const MARK_WORDS: [&str; 2] = ["marks", "marked"];
const DENIALS: [&str; 7] = ["no", "not", "without", "none", "never", "neither", "nor"];
const HEDGES: [&str; 7] = [
    "perhaps", "possibly", "probably", "maybe", "may", "might", "seem",
];
const COUNTED: [&str; 12] = [
    "pieces", "players", "dice", "counters", "sticks", "casting", "throwing", "x", "cm", "mm",
    "per", "rows",
];

/// The sign that a word names, in the singular.
pub fn sign_noun(word: &str) -> Option<&'static str> {
    Some(match word {
        "rosette" | "rosettes" => "rosette",
        "cross" | "crosses" => "cross",
        "circle" | "circles" => "circle",
        "dot" | "dots" => "dot",
        "star" | "stars" => "star",
        "hieroglyph" | "hieroglyphs" => "hieroglyph",
        "x" | "xs" => "X",
        _ => return None,
    })
}

pub fn is_denied(cursor: Cursor) -> bool {
    let mut clause = (1..=4)
        .map(|count| cursor.behind(count))
        .take_while(|word| !matches!(*word, "," | ";" | "but"));
    clause.any(|word| DENIALS.contains(&word))
}

/// The sign in `with a rosette`. `text` has the letters' own case.
pub fn sign_after(cursor: &mut Cursor, text: &str) -> Option<String> {
    const ENDS: [&str; 14] = [
        "and", "as", "in", "on", "at", "while", "but", "which", "that", "each", "to", "or", "\"",
        "with",
    ];
    cursor.attempt(|cursor| {
        cursor.skip(&["a", "an", "the", "\""]);
        let start = cursor.at;
        while !cursor.is_at_pause() && !cursor.is(&ENDS) && cursor.at < start + 6 {
            cursor.at += 1;
        }
        let words = &cursor.tokens[start..cursor.at];
        let sign = match words {
            [one] if let Some(sign) = sign_noun(one.word) => sign,
            _ => &text[words.first()?.span.0..words.last()?.span.1],
        };
        cursor.take(&["\""]);
        (words.len() < 6 && sign.len() <= MAX_SIGN).then(|| sign.to_owned())
    })
}

/// The numbers of some sites, as in `4 (x2), 8 and 12–16`.
#[derive(Default)]
pub struct SiteList {
    pub sites: Vec<u32>,
    paired: Vec<u32>,
    /// Whether they are alternatives, or are given with a doubt.
    pub is_doubtful: bool,
}

/// `number` reads one number, which is a cardinal or an ordinal.
pub fn site_list<'a>(
    cursor: &mut Cursor<'a>,
    number: fn(&mut Cursor<'a>) -> Option<u32>,
) -> Option<SiteList> {
    let site = |cursor: &mut Cursor<'a>| {
        cursor.attempt(|cursor| {
            let is_cardinal = cursor.peek_number().is_some();
            let site = number(cursor).filter(|site| (1..=MAX_SITES).contains(site))?;
            // In "squares 26-30, 7 pieces each" the 7 is no square.
            let counts = is_cardinal && (cursor.is(&COUNTED) || site_noun(cursor.word()).is_some());
            (!counts).then_some(site)
        })
    };
    let mut list = SiteList::default();
    let mut first = site(cursor)?;
    loop {
        let last = cursor.attempt(|cursor| {
            cursor.expect(&["-", "to", "through"])?;
            site(cursor).filter(|last| *last > first)
        });
        list.sites.extend(first..=last.unwrap_or(first));
        if cursor.take_phrase(&["(", "x", "2", ")"]) || cursor.take_phrase(&["(", "twice", ")"]) {
            list.paired.push(first);
        }
        list.is_doubtful |= cursor.take(&["?"]) || cursor.take_phrase(&["(", "?", ")"]);
        let next = cursor.attempt(|cursor| {
            let has_comma = cursor.take(&[","]);
            let joint = cursor.expect(&["and", "or", "&"]);
            cursor.take(&["the"]);
            let next = site(cursor).filter(|_| has_comma || joint.is_some())?;
            Some((next, joint == Some("or")))
        });
        match next {
            Some((next, is_alternative)) if list.sites.len() <= MAX_SITES as usize => {
                first = next;
                list.is_doubtful |= is_alternative;
            }
            _ => return Some(list),
        }
    }
}

impl Board {
    pub(super) fn mark(&mut self, list: SiteList, sign: Option<String>) {
        if self.marks.len() + self.possible_marks.len() > MAX_SITES as usize {
            return;
        }
        if let Some(sign) = sign {
            let signs = list.sites.iter().map(|&site| Sign {
                site,
                sign: sign.clone(),
            });
            self.signs.extend(signs);
        }
        let marks = if list.is_doubtful {
            &mut self.possible_marks
        } else {
            &mut self.marks
        };
        marks.extend(list.sites);
        self.paired_marks.extend(list.paired);
    }
}

/// Reads the marks and links that a sentence gives by number. Returns whether it found marks.
pub fn numbered(board: &mut Board, sentence: Cursor, text: &str) -> bool {
    let (mut cursor, mut has_named_sites, mut has_found) = (sentence, false, false);
    while !cursor.word().is_empty() {
        let start = cursor;
        // After "holes 6 and 20 are joined", a bare list is of holes too.
        let is_named = site_noun(start.behind(1)).is_some()
            || start.behind(1) == "spaced"
            || start.behind(1) == ":" && site_noun(start.behind(2)).is_some();
        let list = if is_named || has_named_sites {
            site_list(&mut cursor, Cursor::number)
        } else {
            None
        };
        let Some(mut list) = list else {
            cursor.at += 1;
            continue;
        };
        has_named_sites = true;
        if cursor.take_phrase(&["on", "both", "sides"]) {
            list.paired.clone_from(&list.sites);
        }
        if cursor.is(&[":", "="]) {
            continue;
        }
        let noun = Cursor {
            at: start
                .at
                .saturating_sub(1 + usize::from(start.behind(1) == ":")),
            ..start
        };
        let lead = if is_named { marked_before(noun) } else { None };
        cursor.skip(&["are", "is", "were", "was", "each", "all", "both", "also"]);
        list.is_doubtful |= cursor.take(&HEDGES) || noun.follows(&HEDGES, 4);
        cursor.skip(&["to", "be", "have", "been"]);
        if lead.is_none() && cursor.take(&["connected", "joined", "linked"]) {
            links(board, &list, &mut cursor);
            continue;
        }
        let sign = if cursor.take(&["marked", "inscribed", "decorated"]) {
            cursor
                .expect(&["with", "by"])
                .and_then(|_| sign_after(&mut cursor, text))
        } else if let Some(sign) = lead {
            sign.map(str::to_owned)
        } else if let Some(sign) = borne_sign(&mut cursor, text) {
            sign
        } else {
            continue;
        };
        if !is_denied(noun) {
            board.mark(list, sign);
            has_found = true;
        }
    }
    if sentence.has(&MARK_WORDS) {
        has_found |= keyed_signs(board, sentence, text);
    }
    has_found
}

/// Whether the words before `squares` are like `marks in` or `a rosette on`, and the sign if they name one.
fn marked_before(noun: Cursor) -> Option<Option<&'static str>> {
    let mut back = 1 + usize::from(noun.behind(1) == "the");
    let has_preposition = matches!(noun.behind(back), "in" | "on" | "at");
    back += usize::from(has_preposition);
    back += usize::from(noun.behind(back) == "\"");
    match noun.behind(back) {
        "marks" | "marked" => Some(sign_noun(noun.behind(back + 1))),
        "signs" | "sign" | "symbols" | "symbol" if has_preposition => Some(None),
        word => sign_noun(word).filter(|_| has_preposition).map(Some),
    }
}

/// Whether what follows is like `bears a rosette`, and the sign if it is named.
pub fn borne_sign(cursor: &mut Cursor, text: &str) -> Option<Option<String>> {
    let is_elided = cursor.behind(1) == "have";
    let verb = cursor.expect(&[
        "bears", "bear", "bearing", "carries", "carry", "has", "with", "shows", "show",
    ]);
    let sign = sign_after(cursor, text).filter(|_| verb.is_some() || is_elided)?;
    let last = cursor.behind(1 + usize::from(cursor.behind(1) == "\""));
    match last {
        _ if DENIALS
            .iter()
            .any(|denial| sign.split(' ').next() == Some(denial)) =>
        {
            None
        }
        "marks" | "sign" | "signs" if !sign.contains(' ') => Some(None),
        "sign" | "signs" => Some(Some(sign)),
        _ => (sign_noun(last).is_some() || verb.is_some_and(|verb| verb.starts_with("bear")))
            .then_some(Some(sign)),
    }
}

/// Reads `6 and 20, 8 and 10 are joined`, or `15 is joined to 20`.
fn links(board: &mut Board, list: &SiteList, cursor: &mut Cursor) {
    let mut sites = list.sites.clone();
    if cursor.take(&["to", "with"]) {
        cursor.sites();
        sites.extend(cursor.number().filter(|site| *site <= MAX_SITES));
    }
    if let (pairs, []) = sites.as_chunks()
        && !list.is_doubtful
        && board.links.len() + pairs.len() <= 100
    {
        board.links.extend(pairs);
    }
}

/// Reads a key such as `26: nfr, 27: X`. Returns whether there is one.
fn keyed_signs(board: &mut Board, sentence: Cursor, text: &str) -> bool {
    let is_key = |cursor: Cursor| cursor.peek_number().is_some() && cursor.ahead(1).is(&[":", "="]);
    let mut has_found = false;
    for key in sentence.onwards().filter(|cursor| is_key(*cursor)) {
        let Some(site @ 1..=MAX_SITES) = key.peek_number() else {
            continue;
        };
        let start = key.ahead(2);
        let length = start
            .onwards()
            .take(16)
            .take_while(|next| !next.is(&[",", ";"]) && !is_key(*next))
            .count();
        let Some([first, .., last] | [first @ last]) =
            start.tokens.get(start.at..start.at + length)
        else {
            continue;
        };
        // What follows in brackets is a gloss, and digits are a page.
        let words = &text[first.span.0..last.span.1];
        let sign = words.split(" (").next().unwrap_or(words);
        if sign.starts_with(|c: char| c.is_ascii_digit())
            || matches!(start.word(), "blank" | "unmarked" | "lost" | "none")
        {
            continue;
        }
        let is_named = !sign.starts_with('(') && !sign.contains('=') && sign.len() <= MAX_SIGN;
        board.mark(
            SiteList {
                sites: vec![site],
                ..SiteList::default()
            },
            is_named.then(|| sign.to_owned()),
        );
        has_found = true;
    }
    has_found
}
