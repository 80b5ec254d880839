//! The people that a bibliographic entry names.

use std::sync::LazyLock;

use regex::Regex;

use super::text::pattern;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Author {
    Person {
        family: String,
        given: String,
    },
    /// An institution, a surname alone, or names that cannot be told apart.
    Whole(String),
    /// Those that "et al." stands for.
    Others,
}

/// Such as `H.J.R.`, `J.-M.` or `E. de M.`. The last stop is often missing.
const INITIALS: &str = r"\p{Lu}(?:(?:\.? ?-|\. ?| |\. \p{Ll}{2,3} )\p{Lu})*";

static ONLY_INITIALS: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^{INITIALS}\.?$")));
static INITIALS_FIRST: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"^({INITIALS}\.) ?(\p{{L}}[\p{{L}}'’ -]+)$")));
static INITIALS_LAST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"^(\p{{L}}[\p{{L}}'’ -]*\p{{Ll}})\. ({INITIALS}\.)$"
    ))
});
static SHORT_NAME: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^\p{L}[\p{L}'’-]+(?: [\p{L}'’-]+\.?)?$"));
static BETWEEN: LazyLock<Regex> = LazyLock::new(|| pattern(r",? (?:[Aa]nd|&) |[,;] ?"));
static ET_AL: LazyLock<Regex> = LazyLock::new(|| pattern(r",? [Ee]t al\.?$"));

impl Author {
    /// Reads a list such as `Sample, A., B. Other and C. de Test`. One that is unclear stays whole.
    pub fn list(names: &str) -> Vec<Self> {
        let named = ET_AL.replace(names, "");
        let mut authors = people(&named).unwrap_or_else(|| vec![Self::Whole(named.to_string())]);
        if named.len() < names.len() {
            authors.push(Self::Others);
        }
        authors
    }

    pub(crate) fn surname(&self) -> Option<&str> {
        match self {
            Self::Person { family: name, .. } | Self::Whole(name) => Some(name),
            Self::Others => None,
        }
    }

    fn person(family: &str, given: &str) -> Self {
        let lacks_stop = given.ends_with(char::is_uppercase) && ONLY_INITIALS.is_match(given);
        Self::Person {
            family: family.to_owned(),
            given: format!("{given}{}", if lacks_stop { "." } else { "" }),
        }
    }
}

fn people(names: &str) -> Option<Vec<Author>> {
    let pieces: Vec<_> = BETWEEN.split(names.trim_end_matches(',')).collect();
    if let [family, given] = pieces[..]
        && names.contains(',')
        && SHORT_NAME.is_match(family)
        && SHORT_NAME.is_match(given)
    {
        return Some(vec![Author::person(family, given)]);
    }
    let (mut people, mut pieces) = (Vec::new(), pieces.into_iter().peekable());
    while let Some(piece) = pieces.next() {
        if let Some(name) = INITIALS_FIRST.captures(piece) {
            people.push(Author::person(&name[2], &name[1]));
        } else if let Some(name) = INITIALS_LAST.captures(piece) {
            people.push(Author::person(&name[1], &name[2]));
        } else if let Some(given) = pieces.next_if(|next| ONLY_INITIALS.is_match(next)) {
            people.push(Author::person(piece, given));
        } else if !people.is_empty() && SHORT_NAME.is_match(piece) {
            people.push(Author::Whole(piece.to_owned()));
        } else {
            return None;
        }
    }
    Some(people)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clear_names_are_split_and_others_kept_whole() {
        for (names, expected) in [
            ("Sample, A.B.", "Sample/A.B."),
            ("Sample,A", "Sample/A."),
            ("Sample. A.", "Sample/A."),
            ("de Test, Anne Marie", "de Test/Anne Marie"),
            (
                "Sample, A, B.-C. Other, And D. de Test",
                "Sample/A.|Other/B.-C.|de Test/D.",
            ),
            ("Sample, A. & Other, B. et al.", "Sample/A.|Other/B.|…"),
            ("Sample, A. and Other", "Sample/A.|Other"),
            ("Board and Dice Society", "Board and Dice Society"),
            ("Sample and Other", "Sample and Other"),
            ("Museum of Games, Nowhere", "Museum of Games, Nowhere"),
        ] {
            let shown = Author::list(names).into_iter().map(|author| match author {
                Author::Person { family, given } => format!("{family}/{given}"),
                Author::Whole(name) => name,
                Author::Others => "…".to_owned(),
            });
            assert_eq!(Vec::from_iter(shown).join("|"), expected);
        }
    }
}
