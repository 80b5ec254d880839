//! Small pieces of wording that templates use.

use quinal_model::Point;

pub const CURATED: &str = "as this archive’s curators give it";

/// Says who wrote a field: the curators if it is among the `curated` ones, or else `usual`.
pub fn whose(curated: &[String], field: &str, usual: &'static str) -> &'static str {
    if curated.iter().any(|curated| curated == field) {
        CURATED
    } else {
        usual
    }
}

/// The paragraphs of imported text, which end at every line end.
pub fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// A number with commas between its thousands.
pub fn number(count: impl ToString) -> String {
    let mut digits = count.to_string();
    let mut at = digits.len();
    while at > 3 {
        at -= 3;
        digits.insert(at, ',');
    }
    digits
}

/// A number with its noun, which must make its plural with `s`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let digits = number(count);
    let ending = if digits == "1" { "" } else { "s" };
    format!("{digits} {noun}{ending}")
}

pub fn point(point: &Point) -> String {
    let angle = |degrees: f64, positive, negative| {
        format!(
            "{:.4}°\u{a0}{}",
            degrees.abs(),
            if degrees < 0.0 { negative } else { positive }
        )
    };
    format!(
        "{}, {}",
        angle(point.lat, 'N', 'S'),
        angle(point.lon, 'E', 'W')
    )
}

/// A name from a rule file or a field, as words.
pub fn words(name: &str) -> String {
    name.replace('_', " ")
}

/// A date without the month and day that a dump writes as `00` when they are unknown.
pub fn known_part(date: &str) -> &str {
    date.trim_end_matches("-00")
}

/// The first `most` names, with commas between.
pub fn first(names: &[&str], most: usize) -> String {
    names[..most.min(names.len())].join(", ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_grouped() {
        let grouped = [0, 999, 1266, 130_000, 1_234_567].map(super::number);
        assert_eq!(grouped, ["0", "999", "1,266", "130,000", "1,234,567"]);
    }
}
