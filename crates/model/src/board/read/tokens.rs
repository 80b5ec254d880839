//! Prose as words and numbers.

use crate::board::Sites;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    None,
    Number(u32),
    Ordinal(u32),
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// In lower case, and in one spelling for words that mean the same here.
    pub word: &'a str,
    /// Where it starts and ends in the text.
    pub span: (usize, usize),
    pub value: Value,
    /// Whether it is one of the words without which no sentence gives a layout or a mark.
    pub is_cue: bool,
}

/// Words that are recognised in spite of one slip of the keyboard.
const OFTEN_MISTYPED: [(&str, &str); 4] = [
    ("board", "board"),
    ("squares", "squares"),
    ("spaces", "spaces"),
    ("markings", "marks"),
];

/// `text` is in lower case, as far as ASCII goes.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let bytes = text.as_bytes();
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 4);
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let run = |is_in: fn(char) -> bool| start + rest.find(|c| !is_in(c)).unwrap_or(rest.len());
        let mut end = start + first.len_utf8();
        let (word, value) = if first.is_ascii_digit() {
            end = run(|c| c.is_ascii_digit());
            let number = numeral(text, start, &mut end, tokens.last());
            (&text[start..end], number)
        } else if first.is_alphabetic() {
            end = run(char::is_alphabetic);
            meaning(&text[start..end])
        } else {
            let word = match first {
                '×' | '✕' | '*' => "x",
                '–' | '—' | '‐' | '‑' | '−' => "-",
                '“' | '”' | '″' => "\"",
                '\n' if bytes.get(end) == Some(&b'\n') => ".",
                '.' if tokens.last().is_some_and(|last| last.word == "about") => "",
                _ if first.is_whitespace() => "",
                _ => &text[start..end],
            };
            (word, Value::None)
        };
        if !word.is_empty() {
            let span = (start, end);
            push(
                &mut tokens,
                Token {
                    word,
                    span,
                    value,
                    is_cue: is_cue(word),
                },
            );
        }
        start = end;
    }
    tokens
}

/// The value of some digits. Those of a decimal or of a catalogue number, such as S12, have none.
fn numeral(text: &str, start: usize, end: &mut usize, last: Option<&Token>) -> Value {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let is_glued = last.is_some_and(|last| {
        last.span.1 == start && last.word != "x" && last.word.starts_with(char::is_alphabetic)
    });
    let Ok(number) = text[start..*end].parse() else {
        return Value::None;
    };
    if bytes.get(*end) == Some(&b'.') && is_digit(*end + 1) {
        while is_digit(*end) || bytes.get(*end) == Some(&b'.') && is_digit(*end + 1) {
            *end += 1;
        }
        return Value::None;
    }
    if is_glued {
        Value::None
    } else if matches!(text.get(*end..*end + 2), Some("st" | "nd" | "rd" | "th")) {
        *end += 2;
        Value::Ordinal(number)
    } else {
        Value::Number(number)
    }
}

/// Adds a token, and joins the two words of a number such as twenty-three.
fn push<'a>(tokens: &mut Vec<Token<'a>>, token: Token<'a>) {
    let is_spelled = |token: &Token| token.word.starts_with(char::is_alphabetic);
    if let Value::Number(units @ 1..=9) | Value::Ordinal(units @ 1..=9) = token.value
        && is_spelled(&token)
    {
        let has_hyphen = tokens.last().is_some_and(|last| last.word == "-");
        if let Some(at) = tokens.len().checked_sub(1 + usize::from(has_hyphen))
            && let Value::Number(tens @ (20 | 30 | 40 | 50 | 60 | 70 | 80 | 90)) = tokens[at].value
            && is_spelled(&tokens[at])
        {
            tokens.truncate(at + 1);
            tokens[at].span.1 = token.span.1;
            tokens[at].value = match token.value {
                Value::Ordinal(_) => Value::Ordinal(tens + units),
                _ => Value::Number(tens + units),
            };
            return;
        }
    }
    tokens.push(token);
}

fn meaning(word: &str) -> (&str, Value) {
    let usual = match word {
        "center" | "central" | "middle" => "centre",
        "mark" | "marking" | "markings" => "marks",
        "boards" | "gameboard" => "board",
        "approximately" | "approx" | "ca" | "circa" | "roughly" => "about",
        "square" | "space" => word,
        _ => {
            let value = spelled(word);
            let meant = OFTEN_MISTYPED
                .iter()
                .find(|(right, _)| is_slip(word, right));
            return (meant.map_or(word, |(_, usual)| usual), value);
        }
    };
    (usual, Value::None)
}

fn spelled(word: &str) -> Value {
    use Value::{Number, Ordinal};
    match word {
        "one" => Number(1),
        "two" => Number(2),
        "three" => Number(3),
        "four" => Number(4),
        "five" => Number(5),
        "six" => Number(6),
        "seven" => Number(7),
        "eight" => Number(8),
        "nine" => Number(9),
        "ten" => Number(10),
        "eleven" => Number(11),
        "twelve" => Number(12),
        "thirteen" => Number(13),
        "fourteen" => Number(14),
        "fifteen" => Number(15),
        "sixteen" => Number(16),
        "seventeen" => Number(17),
        "eighteen" => Number(18),
        "nineteen" => Number(19),
        "twenty" => Number(20),
        "thirty" => Number(30),
        "forty" => Number(40),
        "fifty" => Number(50),
        "sixty" => Number(60),
        "seventy" => Number(70),
        "eighty" => Number(80),
        "ninety" => Number(90),
        "first" => Ordinal(1),
        "second" => Ordinal(2),
        "third" => Ordinal(3),
        "fourth" => Ordinal(4),
        "fifth" => Ordinal(5),
        "sixth" => Ordinal(6),
        "seventh" => Ordinal(7),
        "eighth" => Ordinal(8),
        "ninth" => Ordinal(9),
        "tenth" => Ordinal(10),
        "eleventh" => Ordinal(11),
        "twelfth" => Ordinal(12),
        "thirteenth" => Ordinal(13),
        "fourteenth" => Ordinal(14),
        "fifteenth" => Ordinal(15),
        "sixteenth" => Ordinal(16),
        "seventeenth" => Ordinal(17),
        "eighteenth" => Ordinal(18),
        "nineteenth" => Ordinal(19),
        "twentieth" => Ordinal(20),
        "thirtieth" => Ordinal(30),
        _ => Value::None,
    }
}

/// Whether `word` is `right` with a letter left out, or with two neighbours swapped.
fn is_slip(word: &str, right: &str) -> bool {
    let (word, right) = (word.as_bytes(), right.as_bytes());
    if word.len() != right.len() && word.len() + 1 != right.len() {
        return false;
    }
    let same = word.iter().zip(right).take_while(|(a, b)| a == b).count();
    match (&word[same..], &right[same..]) {
        ([a, b, rest @ ..], [c, d, others @ ..]) if (a, b) == (d, c) && rest == others => true,
        (rest, [_, others @ ..]) => rest == others,
        _ => false,
    }
}

/// Whether a word names the sites of a board, and how they are made if it says.
pub fn site_noun(word: &str) -> Option<Option<Sites>> {
    match word {
        "squares" | "square" => Some(Some(Sites::Squares)),
        "holes" | "hole" | "depressions" | "depression" | "cups" | "cup" | "cupules"
        | "cavities" | "pits" | "hollows" => Some(Some(Sites::Holes)),
        "points" | "point" | "intersections" | "intersection" => Some(Some(Sites::Points)),
        "spaces" | "space" | "sites" | "site" | "cells" | "cell" | "fields" | "field" | "heaps"
        | "compartments" => Some(None),
        _ => None,
    }
}

fn is_cue(word: &str) -> bool {
    site_noun(word).is_some()
        || matches!(
            word,
            "x" | "by"
                | "row"
                | "rows"
                | "lines"
                | "spiral"
                | "cross"
                | "cruciform"
                | "circle"
                | "concentric"
                | "nested"
                | "radii"
                | "spokes"
                | "marks"
                | "marked"
                | "centre"
                | "corner"
                | "corners"
                | "vertical"
                | "ranks"
        )
}
