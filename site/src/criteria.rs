//! A list's filters in words.

use quinal_archive::Snapshot;
use quinal_archive::search::{self, Filter, FilterValues};
use quinal_model::text;
use quinal_web::{Listing, REFINEMENTS, WebError};

const MAX_LABEL_CHARACTERS: usize = 50;

pub fn label(filter: &Filter, value: &str) -> String {
    match (filter.values, value) {
        (FilterValues::Flag, "true") => "Yes".to_owned(),
        (FilterValues::Flag, _) => "No".to_owned(),
        _ => text::capitalised(value),
    }
}

/// Each filter in force, with the list that lacks it.
pub fn in_force(
    snapshot: &mut Snapshot,
    listing: &Listing,
) -> Result<Vec<(String, Listing)>, WebError> {
    let titled = |title: &str, value: &str| {
        format!("{title}: {}", text::abridged(value, MAX_LABEL_CHARACTERS))
    };
    let mut all = Vec::new();
    for (index, (filter, value)) in listing.filters.iter().enumerate() {
        let value = label(filter, &search::value_label(snapshot, filter, value)?);
        let rest = listing.with(|listing| _ = listing.filters.remove(index));
        all.push((titled(filter.title, &value), rest));
    }
    for (index, (name, value)) in listing.refinements.0.iter().enumerate() {
        let row = REFINEMENTS.iter().find(|(known, ..)| known == name);
        let title = row.map_or(*name, |(_, title, _)| title);
        let words = match *name {
            "within" => titled(title, "a mark of the map"),
            "near" => titled(
                &format!("Within {} km of", listing.refinements.get("radius_km")),
                value,
            ),
            "radius_km" => continue,
            _ => titled(title, value),
        };
        let rest = listing.with(|listing| _ = listing.refinements.0.remove(index));
        all.push((words, rest));
    }
    for (index, excluded) in listing.exclusions()?.iter().enumerate() {
        let words = match in_force(snapshot, excluded)?.into_iter().next() {
            Some((words, _)) if excluded.words.is_empty() => words,
            _ => titled("Words", &excluded.words),
        };
        let (first, others) = words.split_at(words.ceil_char_boundary(1));
        let rest = listing.with(|listing| _ = listing.without.remove(index));
        all.push((format!("Without {}{others}", first.to_lowercase()), rest));
    }
    if listing.exact_spelling {
        let rest = listing.with(|listing| listing.exact_spelling = false);
        all.push((titled("Spelling", "exact"), rest));
    }
    Ok(all)
}
