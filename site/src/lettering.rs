//! Guesses how much room text takes in a drawing. The reader's font is unknown, so the guess is
//! that of a wide one.

/// In the unit of `size`.
pub fn width(text: &str, size: f64) -> f64 {
    size * text.chars().map(ems).sum::<f64>()
}

fn ems(character: char) -> f64 {
    match character {
        'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' | ' ' | '.' | ',' | ':' | ';' | '(' | ')' => 0.36,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' => 0.63,
        ..'\u{900}' if !character.is_alphabetic() => 0.84,
        ..'\u{900}' => 0.76,
        _ => 1.0,
    }
}

/// The text in lines no wider than `room`. A word is broken only if it fills a line.
pub fn wrapped(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for character in text.chars() {
        line.push(character);
        if width(&line, size) > room {
            let last = line.len() - character.len_utf8();
            let rest = line.split_off(line.rfind(' ').unwrap_or(last));
            lines.push(line);
            line = rest.trim_start().to_owned();
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_break_between_words_or_else_within_one() {
        assert_eq!(
            super::wrapped("abc abc abc", 10.0, 45.0),
            ["abc abc", "abc"]
        );
        assert_eq!(
            super::wrapped("六博六博六博", 10.0, 45.0),
            ["六博六博", "六博"]
        );
    }
}
