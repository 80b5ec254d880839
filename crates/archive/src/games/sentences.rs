//! Where prose divides: into sentences, and within them into phrases.

use std::ops::Range;

/// What may part two phrases, the surest first. The cut comes after a sign, and before a word.
const JOINTS: [&[&str]; 3] = [
    &["; ", " — ", " – "],
    &[", ", ": "],
    &[
        " and ", " but ", " or ", " then ", " while ", " which ", " when ", " if ", " unless ",
        " until ", " with ", " und ", " et ",
    ],
];

/// A sentence ends at a line break, or at a full stop that a capital letter follows.
pub fn sentence_ends(text: &str) -> Vec<usize> {
    let mut ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    ends.extend(text.match_indices(['.', '?', '!']).filter_map(|(at, _)| {
        let rest = text[at + 1..].trim_start_matches(['"', '”', ')']);
        let is_closed = rest.trim_start().starts_with(char::is_uppercase)
            && text[..at].ends_with(|c: char| !c.is_uppercase());
        is_closed.then_some(text.len() - rest.len())
    }));
    ends
}

/// The cuts at every semicolon, dash, comma and colon.
pub fn phrase_ends(text: &str) -> Vec<usize> {
    [cuts(text, JOINTS[0]), cuts(text, JOINTS[1])].concat()
}

/// The cuts at every semicolon and dash.
pub fn strong_phrase_ends(text: &str) -> Vec<usize> {
    cuts(text, JOINTS[0])
}

/// The best place to cut between the end of some words and the start of some later ones.
pub fn cut_between(text: &str, gap: Range<usize>) -> Option<usize> {
    // A joint may reach into the words on either side of the gap.
    const MARGIN: usize = 24;
    let from = text.floor_char_boundary(gap.start.saturating_sub(MARGIN));
    let to = text.ceil_char_boundary(gap.end + MARGIN);
    JOINTS.iter().find_map(|joints| {
        let found = cuts(&text[from..to], joints)
            .into_iter()
            .map(|at| from + at);
        found.filter(|at| gap.start <= *at && *at <= gap.end).max()
    })
}

fn cuts(text: &str, joints: &[&str]) -> Vec<usize> {
    let found = joints.iter().flat_map(|joint| text.match_indices(joint));
    let cut = |(at, joint): (usize, &str)| {
        if joint.contains(char::is_alphabetic) {
            at
        } else if joint == ": " && text[..at].ends_with(')') {
            // A label such as “Rooks (2):” belongs with what follows it.
            let label = text[..text[..at].rfind('(').unwrap_or(at)].trim_end();
            label.rfind(' ').unwrap_or(0)
        } else {
            at + joint.trim_end().len()
        }
    };
    found.map(cut).collect()
}

/// The stretches of a text between some cuts, without the white space at their ends.
pub fn divide(text: &str, mut cuts: Vec<usize>) -> Vec<Range<usize>> {
    cuts.extend([0, text.len()]);
    cuts.sort_unstable();
    let trimmed = cuts.windows(2).map(|pair| {
        let part = text[pair[0]..pair[1]].trim_start();
        let start = pair[1] - part.len();
        start..start + part.trim_end().len()
    });
    trimmed.filter(|range| !range.is_empty()).collect()
}
