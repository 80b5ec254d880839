//! A list's filters in words.

use quinal_archive::Snapshot;
use quinal_archive::gazetteer::{PlaceView, place_called};
use quinal_archive::periods::{PeriodView, period_called};
use quinal_archive::search::{self, Filter, FilterValues};
use quinal_model::{NamedPeriod, Years, text};
use quinal_web::{Listing, REFINEMENTS, WebError};

const MAX_LABEL_CHARACTERS: usize = 50;

pub fn label(filter: &Filter, value: &str) -> String {
    match (filter.values, value) {
        (FilterValues::Flag, "true") => "Yes".to_owned(),
        (FilterValues::Flag, _) => "No".to_owned(),
        _ => text::capitalised(value),
    }
}

/// What a name in a filter was taken to mean.
pub enum Meaning {
    /// With whether its region applies too.
    Period(PeriodView, bool),
    Place(PlaceView),
}

/// A filter in force.
pub struct InForce {
    pub label: String,
    pub meaning: Option<Meaning>,
    /// The list that lacks it.
    pub rest: Listing,
}

fn titled(title: &str, value: &str) -> String {
    format!("{title}: {}", text::abridged(value, MAX_LABEL_CHARACTERS))
}

pub fn region_in_brief(period: &NamedPeriod) -> String {
    match &period.region[..] {
        [] => "anywhere".to_owned(),
        few @ ([_] | [_, _]) => few.join(" and "),
        many => format!("{} countries or regions", many.len()),
    }
}

/// A filter of time or place in words.
fn refinement(
    snapshot: &mut Snapshot,
    listing: &Listing,
    name: &'static str,
    value: &str,
) -> Result<(String, Option<Meaning>), WebError> {
    let row = REFINEMENTS.iter().find(|(known, ..)| *known == name);
    let title = row.map_or(name, |(_, title, _)| title);
    let circle = || format!("Within {} km of", listing.refinements.get("radius_km"));
    let is_named = listing.refinements.is_named(name);
    Ok(match name {
        "within" => (titled(title, "a mark of the map"), None),
        "near" if is_named => {
            let place = place_called(snapshot, value)?;
            (titled(&circle(), &place.name), Some(Meaning::Place(place)))
        }
        "near" => (titled(&circle(), value), None),
        "period" | "from" | "to" if is_named => {
            let found = period_called(snapshot, name, value)?;
            let period = &found.period;
            let years = match name {
                "from" => Years::between(period.from, period.from).to_string(),
                "to" => Years::between(period.to, period.to).to_string(),
                _ => format!("{}, {}", period.years(), region_in_brief(period)),
            };
            let label = format!("{} ({years})", titled(title, &period.name));
            (label, Some(Meaning::Period(found, name == "period")))
        }
        _ => (titled(title, value), None),
    })
}

pub fn in_force(snapshot: &mut Snapshot, listing: &Listing) -> Result<Vec<InForce>, WebError> {
    let mut all = Vec::new();
    let mut add = |label, meaning, rest| {
        all.push(InForce {
            label,
            meaning,
            rest,
        })
    };
    for (index, (filter, value)) in listing.filters.iter().enumerate() {
        let value = label(filter, &search::value_label(snapshot, filter, value)?);
        let rest = listing.with(|listing| _ = listing.filters.remove(index));
        add(titled(filter.title, &value), None, rest);
    }
    for (index, (name, value)) in listing.refinements.0.iter().enumerate() {
        if *name != "radius_km" {
            let (label, meaning) = refinement(snapshot, listing, name, value)?;
            add(
                label,
                meaning,
                listing.with(|listing| _ = listing.refinements.0.remove(index)),
            );
        }
    }
    for (index, excluded) in listing.exclusions()?.iter().enumerate() {
        let mut own = in_force(snapshot, excluded)?.into_iter();
        let (words, meaning) = match own.next() {
            Some(own) if excluded.words.is_empty() => (own.label, own.meaning),
            _ => (titled("Words", &excluded.words), None),
        };
        let (first, others) = words.split_at(words.ceil_char_boundary(1));
        let rest = listing.with(|listing| _ = listing.without.remove(index));
        add(
            format!("Without {}{others}", first.to_lowercase()),
            meaning,
            rest,
        );
    }
    if listing.exact_spelling {
        let rest = listing.with(|listing| listing.exact_spelling = false);
        add(titled("Spelling", "exact"), None, rest);
    }
    Ok(all)
}

/// A whole search, for a caption or a link.
pub fn in_words(snapshot: &mut Snapshot, listing: &Listing) -> Result<String, WebError> {
    let words = (!listing.words.is_empty()).then(|| format!("“{}”", listing.words));
    let filters = in_force(snapshot, listing)?
        .into_iter()
        .map(|one| one.label);
    Ok(Vec::from_iter(words.into_iter().chain(filters)).join("; "))
}

/// The list with a period's years, wherever its records are.
pub fn anywhere(listing: &Listing, period: &NamedPeriod) -> Listing {
    listing.with(|listing| {
        listing.refinements.remove("period");
        for end in ["from", "to"] {
            if listing.refinements.get(end).is_empty() {
                listing.refinements.set(end, &period.name);
            }
        }
    })
}
