//! A search in words, as the title of a figure.

use crate::criteria::region_in_brief;
use crate::prose;
use quinal_archive::Snapshot;
use quinal_archive::gazetteer::place_called;
use quinal_archive::periods::period_called;
use quinal_archive::search::{self, FilterValues};
use quinal_model::{Years, text};
use quinal_web::{Listing, WebError};

/// Such as "Map of the evidence for Senet, in Cyprus, leaving out records of the type Artifact".
pub fn of(snapshot: &mut Snapshot, figure: &str, listing: &Listing) -> Result<String, WebError> {
    let mut phrases = phrases(snapshot, listing)?;
    for excluded in listing.exclusions()? {
        let words = self::phrases(snapshot, &excluded)?.join(" ");
        phrases.push(format!("leaving out records {words}"));
    }
    if phrases.is_empty() {
        return Ok(format!("{figure} of all the evidence for board games"));
    }
    let subject = if phrases[0].starts_with("for ") {
        "the evidence"
    } else {
        "the evidence for board games"
    };
    let title = format!("{figure} of {subject} {}", phrases.join(", "));
    Ok(text::one_line(&title))
}

/// Names of places, with "the" before those that take it.
fn places(names: &[String], conjunction: &str) -> String {
    let takes_article = |word: &str| {
        matches!(
            word,
            "United" | "Republic" | "Empire" | "Islands" | "Netherlands" | "Philippines"
        )
    };
    let with_article = |name: &String| {
        if name.split(' ').any(takes_article) {
            format!("the {name}")
        } else {
            name.clone()
        }
    };
    let names: Vec<_> = names.iter().map(with_article).collect();
    names.join(conjunction)
}

/// A phrase for each condition that a record must meet.
fn phrases(snapshot: &mut Snapshot, listing: &Listing) -> Result<Vec<String>, WebError> {
    let mut phrases = Vec::new();
    for filter in listing.scope.filters() {
        let mut values = Vec::new();
        for (_, value) in (listing.filters.iter()).filter(|(own, _)| own.name == filter.name) {
            values.push(search::value_label(snapshot, filter, value)?);
        }
        if values.is_empty() {
            continue;
        }
        let any = values.join(" or ");
        let phrase = match (filter.name, filter.values) {
            ("game", _) => format!("for {any}"),
            ("type", _) => format!("of the type {any}"),
            ("category", _) => format!("in the category {any}"),
            ("country" | "continent", _) => format!("in {}", places(&values, " or ")),
            ("named_area", _) => format!("recorded as in {any}"),
            ("source", _) => format!("citing {}", any.trim_end_matches('.')),
            ("has", _) => format!("with {any}"),
            (name, FilterValues::Flag) => {
                let any = any.replace("true", name);
                format!("that are {}", any.replace("false", &format!("not {name}")))
            }
            _ => format!("with {} “{any}”", filter.title.to_lowercase()),
        };
        // The game reads best directly after "the evidence".
        let place = if filter.name == "game" {
            0
        } else {
            phrases.len()
        };
        phrases.insert(place, phrase);
    }
    if !listing.words.is_empty() {
        let how = if listing.exact_spelling {
            " as spelt"
        } else {
            ""
        };
        phrases.push(format!("matching “{}”{how}", listing.words));
    }

    // Going by the address, no parameter can narrow a search without being named in its title.
    let (pairs, given) = (listing.pairs(), &listing.refinements);
    let mut told = vec!["q", "spelling", "without", "sort", "page", "per_page"];
    told.extend(["period", "from", "to", "dating", "radius_km"]);
    told.extend(listing.filters.iter().map(|(filter, _)| filter.name));
    for &(name, _) in &pairs {
        if told.contains(&name) {
            continue;
        }
        told.push(name);
        let values = pairs.iter().filter(|(own, _)| *own == name);
        let values: Vec<_> = values.map(|(_, value)| value.clone()).collect();
        let mut any = values.join(" or ");
        if name == "near" && given.is_named(name) {
            any = place_called(snapshot, &any)?.name;
        }
        phrases.push(match name {
            "area" => format!("in {}", places(&values, " or ")),
            "outside_area" => format!("outside {}", places(&values, " and ")),
            "near" => format!("within {} km of {any}", given.get("radius_km")),
            "within" => format!("inside the rectangle {any} (south, west, north, east)"),
            _ => format!("with {} “{any}”", prose::words(name)),
        });
    }
    phrases.extend(dating(snapshot, listing)?);
    Ok(phrases)
}

/// The dates of a search, with the years that they were taken to mean.
fn dating(snapshot: &mut Snapshot, listing: &Listing) -> Result<Option<String>, WebError> {
    let given = &listing.refinements;
    let mut limits = Vec::new();
    for name in ["period", "from", "to"] {
        if !given.is_named(name) {
            continue;
        }
        let period = period_called(snapshot, name, given.get(name))?.period;
        let (called, year) = (&period.name, |year| Years::between(year, year));
        limits.push(match name {
            "from" => format!("from the start of “{called}” ({})", year(period.from)),
            "to" => format!("up to the end of “{called}” ({})", year(period.to)),
            _ => format!(
                "to “{called}” ({}, {})",
                period.years(),
                region_in_brief(&period)
            ),
        });
    }
    if let Some(period) = given.period()? {
        let (earliest, latest) = (period.from, period.to);
        limits.push(Years { earliest, latest }.to_string());
    }
    if limits.is_empty() {
        return Ok(None);
    }
    let how = match given.get("dating") {
        "certainly" => "certainly",
        _ => "possibly",
    };
    Ok(Some(format!("{how} dated {}", limits.join(" and "))))
}
