//! Finds the periods, places and families of games in a plain query, to be offered as filters.

use super::namesakes;
use crate::base::{Result, Snapshot};
use crate::gazetteer;
use quinal_model::{
    Id, Kind, category_called, continent_called, country_called, name_words, parse_period,
};

/// A longer query is no question, but a pasted passage.
const MAX_WORDS: usize = 24;
const MAX_NAME_WORDS: usize = 5;
const MAX_READINGS: usize = 4;
/// Words that only lead up to a filter, or that would be true of any record.
const FILLERS: &str =
    "after around at before compare during evidence first from game games in near of the within";

type Pair = (&'static str, String);

/// One way to take a query: some filters, and the words that are left.
pub struct Reading {
    pub words: String,
    pub filters: Vec<Pair>,
}

/// What some words in a row are taken for.
enum Sense {
    /// The name of a game stays as words, whatever places it holds.
    Words,
    /// A filter, or several that are each worth offering.
    AnyOf(Vec<Pair>),
}

fn filter(name: &'static str, value: &str) -> Option<Sense> {
    Some(Sense::AnyOf(vec![(name, value.to_owned())]))
}

fn is_filler(word: &str) -> bool {
    FILLERS
        .split(' ')
        .any(|filler| filler.eq_ignore_ascii_case(word))
}

/// The readings of a query, which has none if it names nothing or uses the syntax of searches.
/// `set_aside` are its small words.
pub fn readings(
    snapshot: &mut Snapshot,
    query: &str,
    set_aside: &[String],
) -> Result<Vec<Reading>> {
    let words = query
        .split_whitespace()
        .map(|word| word.trim_matches(['?', '!', ',', ';', '.']));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let has_syntax =
        query.contains(['"', '“', '”', ':']) || words.contains(&"OR") || words.contains(&"NOT");
    if words.len() > MAX_WORDS || has_syntax {
        return Ok(Vec::new());
    }
    let is_small = |word: &str| is_filler(word) || set_aside.iter().any(|small| small == word);
    let (mut left, mut choices, mut at) = (Vec::<&str>::new(), Vec::<Vec<Pair>>::new(), 0);
    while at < words.len() {
        if let Some(km) = distance(&words[at..]) {
            choices.push(vec![("radius_km", km.to_owned())]);
            at += 4;
            continue;
        }
        let (length, sense) = if is_small(words[at]) && !words[at].starts_with(char::is_uppercase) {
            (1, None)
        } else {
            longest_sense(snapshot, &words, at)?
        };
        let phrase = &words[at..at + length];
        match sense {
            None => left.extend(phrase.iter().filter(|word| !is_small(word))),
            Some(Sense::Words) => left.extend(phrase),
            // A search has one period and one centre, so a second is an alternative.
            Some(Sense::AnyOf(mut pairs)) => match choices
                .iter_mut()
                .find(|held| held[0].0 == pairs[0].0 && matches!(pairs[0].0, "period" | "near"))
            {
                Some(held) => held.append(&mut pairs),
                None => choices.push(pairs),
            },
        }
        at += length;
    }
    let mut combinations = if choices.is_empty() {
        Vec::new()
    } else {
        vec![Vec::new()]
    };
    for pairs in choices {
        let extended = |filters: &Vec<Pair>| -> Vec<_> {
            let with = |pair: &Pair| [&filters[..], std::slice::from_ref(pair)].concat();
            pairs.iter().map(with).collect()
        };
        combinations = combinations
            .iter()
            .flat_map(extended)
            .take(MAX_READINGS)
            .collect();
    }
    let reading = |filters| Reading {
        words: left.join(" "),
        filters,
    };
    Ok(combinations.into_iter().map(reading).collect())
}

/// The number in `within 50 km of`, if the words begin so.
fn distance<'a>(words: &[&'a str]) -> Option<&'a str> {
    match words {
        [within, number, "km" | "kilometres" | "kilometers", "of", ..]
            if within.eq_ignore_ascii_case("within") && number.parse::<f64>().is_ok() =>
        {
            Some(number)
        }
        _ => None,
    }
}

/// The most words from `at` on that have a sense together, and that sense.
fn longest_sense(
    snapshot: &mut Snapshot,
    words: &[&str],
    at: usize,
) -> Result<(usize, Option<Sense>)> {
    let mut before = words[..at].iter().rev().map(|word| word.to_lowercase());
    let mut lead = before.find(|word| word != "the").unwrap_or_default();
    if at >= 4 && distance(&words[at - 4..]).is_some() {
        lead = "near".to_owned();
    }
    for length in (1..=MAX_NAME_WORDS.min(words.len() - at)).rev() {
        if let Some(sense) = sense(snapshot, &words[at..at + length], &lead)? {
            return Ok((length, Some(sense)));
        }
    }
    // This leads to a refusal that says how to import the gazetteer, or what it has instead.
    if lead == "near" && words[at].starts_with(char::is_uppercase) {
        return Ok((1, filter("near", words[at])));
    }
    Ok((1, None))
}

/// `lead` is the word before these, in lower case.
fn sense(snapshot: &mut Snapshot, words: &[&str], lead: &str) -> Result<Option<Sense>> {
    let phrase = words.join(" ");
    if let Some(family) = family(words) {
        return Ok(Some(family));
    }
    // A number alone may be a record's, a page or the year of a book.
    if words.len() > 1
        && phrase.contains(|c: char| c.is_ascii_digit())
        && let Some(years) = parse_period(&phrase)
    {
        return Ok(dating(lead, &phrase, years));
    }
    // `late` and `song` are keys of periods, but a word alone must be a name in full.
    if let Some(found) = snapshot.periods()?.called(&phrase)
        && (words.len() > 1
            || found
                .period
                .names()
                .any(|name| name_words(name) == name_words(&phrase)))
    {
        let period = &found.period;
        return Ok(dating(lead, &period.name, (period.from, period.to)));
    }
    if let Some(continent) = continent_called(&phrase) {
        return Ok(filter("continent", continent));
    }
    if let Some(country) = country_called(&phrase) {
        return Ok(filter("country", country));
    }
    if !namesakes(snapshot, &phrase)?.is_empty() {
        return Ok(Some(Sense::Words));
    }
    // Many ordinary words are the name of some place, so these need a sign that one is meant.
    let is_led = matches!(lead, "near" | "around" | "at" | "in" | "from");
    if !is_led && (!phrase.starts_with(char::is_uppercase) || is_filler(&phrase)) {
        return Ok(None);
    }
    let area = snapshot.name(&Id::from_name(Kind::Area, &phrase))?;
    Ok(match (area, gazetteer::count_called(snapshot, &phrase)?) {
        (Some(area), places) if places == 0 || lead != "near" => filter("area", &area),
        (_, places) if places == 1 || places > 1 && is_led => filter("near", &phrase),
        _ => None,
    })
}

/// A period, or all the years before or after it.
fn dating(lead: &str, name: &str, (first, last): (i32, i32)) -> Option<Sense> {
    // There is no year 0.
    match lead {
        "before" if first > 1 => filter("to", &(first - 1).to_string()),
        "before" => filter("to", &format!("{} BCE", 1 - first.min(0))),
        "after" if last < -1 => filter("from", &format!("{} BCE", -last - 1)),
        "after" => filter("from", &(last.max(0) + 1).to_string()),
        _ => filter("period", name),
    }
}

/// `mancala`, or a category and the word `games`.
fn family(words: &[&str]) -> Option<Sense> {
    let name = match words {
        [name] if name.eq_ignore_ascii_case("mancala") => name,
        [name, "game" | "games"] if !name.eq_ignore_ascii_case("board") => name,
        _ => return None,
    };
    let category = category_called(name)?;
    let mut pairs = vec![("category", category.to_owned())];
    // DLP has left most sowing games without a category, but their rules tell them.
    if category == "Sow" {
        pairs.insert(0, ("concept", "sowing".to_owned()));
    }
    Some(Sense::AnyOf(pairs))
}
