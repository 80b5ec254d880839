//! What the front page shows of the archive at hand: the spread of its evidence, and some questions
//! that it can answer.

use quinal_archive::Snapshot;
use quinal_archive::search::{self, Matches, Scope};
use quinal_model::{Kind, Span, Years, text};
use quinal_web::{Listing, Params, Urls, WebError};

const MAX_QUESTIONS: usize = 6;
/// Fewer records than this are no good answer.
const MIN_RECORDS: usize = 5;

/// Each question, the route that answers it, and its searches. The first that finds enough is taken.
const QUESTIONS: [(&str, &str, &[&str]); 12] = [
    (
        "Where and when is each sowing game first attested in Africa?",
        "/attestations",
        &["concept=sowing&continent=Africa"],
    ),
    (
        "What is the evidence for games in Roman Britain?",
        "/evidence",
        &["period=Roman+Britain"],
    ),
    (
        "Which boards were found within 50 km of Kourion?",
        "/evidence",
        &[
            "type=Artifact&near=Kourion&radius_km=50",
            "type=Artifact&near=34.664,32.888&radius_km=50",
        ],
    ),
    (
        "Which sources speak of gambling?",
        "/bibliography",
        &["q=gambling"],
    ),
    (
        "Where was Senet played in the New Kingdom?",
        "/map",
        &["game=DLP.Games.3&period=New+Kingdom"],
    ),
    (
        "Which games are women recorded as playing?",
        "/attestations",
        &["genders=Female"],
    ),
    (
        "Which games does Alfonso X’s book describe?",
        "/evidence",
        &["named_area=Alfonso+X"],
    ),
    (
        "When is each kind of chess first attested?",
        "/attestations",
        &["concept=check"],
    ),
    (
        "Which games were played with three dice?",
        "/attestations",
        &["concept=three+dice"],
    ),
    (
        "What evidence is certainly older than the year 1000?",
        "/evidence",
        &["to=999&dating=certainly&sort=date"],
    ),
    (
        "Which games have been recorded in Sri Lanka?",
        "/attestations",
        &["area=Sri+Lanka"],
    ),
    (
        "When is each sowing game first attested?",
        "/attestations",
        &["concept=sowing"],
    ),
];

/// DLP's categories, in a historian's words.
const FAMILIES: [(&str, &str); 6] = [
    ("race", "Race games"),
    ("sow", "Sowing games"),
    ("war", "Games of war"),
    ("hunt", "Hunt games"),
    ("line", "Games of alignment"),
    ("blocking", "Games of blockade"),
];

/// Concepts that set the kinds of game apart.
pub const MECHANISMS: [(&str, &str); 8] = [
    ("bearing off", "Racing and bearing off"),
    ("sowing", "Sowing"),
    ("check", "Checking a king"),
    ("rows", "Making rows"),
    ("unequal forces", "Unequal forces"),
    ("capture by leaping", "Capture by leaping"),
    ("enclosure", "Capture by enclosure"),
    ("two-sided lots", "Throwing sticks or shells"),
];

const ERAS: [(Option<i32>, Option<i32>); 7] = [
    (None, Some(-2001)),
    (Some(-2000), Some(-1001)),
    (Some(-1000), Some(-1)),
    (Some(1), Some(1000)),
    (Some(1001), Some(1500)),
    (Some(1501), Some(1800)),
    (Some(1801), None),
];

/// A link to a part of the evidence.
pub struct Share {
    pub label: String,
    pub count: u64,
    pub href: String,
}

pub fn result(snapshot: &mut Snapshot, query: &str) -> Result<Matches, WebError> {
    let listing = Listing::read(Scope::Only(Kind::Evidence), Params::parse(query))?;
    Ok(search::matches(snapshot, &listing.criteria()?)?)
}

/// Whether most of the evidence has a continent. The starter corpus has no coordinates or outlines.
fn is_mostly_located(all: &Matches) -> bool {
    let (_, unlocated) = all.groups("continent");
    unlocated * 2 < all.total()
}

/// The questions that have a good answer here, each with its address. `all` is all the evidence.
pub fn questions(
    snapshot: &mut Snapshot,
    urls: &Urls,
    all: &Matches,
) -> Result<Vec<(&'static str, String)>, WebError> {
    let (mut answered, is_located) = (Vec::new(), is_mostly_located(all));
    for (question, route, searches) in QUESTIONS {
        for query in searches {
            if query.contains("continent=") && !is_located {
                continue;
            }
            let found = match result(snapshot, query) {
                // This archive lacks a place, a period or a game that the search names.
                Err(error) if error.status.is_client_error() => continue,
                found => found?,
            };
            let size = match route {
                "/bibliography" => found.sources().0.len(),
                "/map" => found.plots().filter(|one| one.points().len() > 0).count(),
                _ => found.total(),
            };
            if size >= MIN_RECORDS {
                answered.push((question, urls.to(&format!("{route}?{query}"))));
                break;
            }
        }
        if answered.len() == MAX_QUESTIONS {
            break;
        }
    }
    Ok(answered)
}

/// The evidence by family, period and continent, each under its heading. A heading is left out if
/// the archive has too little to divide under it.
pub fn breadth(urls: &Urls, all: &Matches) -> Vec<(&'static str, Vec<Share>)> {
    let facets: Vec<_> = all.facets().collect();
    let share = |filter: &str, value: &str, label: &str, count| Share {
        label: label.to_owned(),
        count,
        href: urls.with_query("/evidence", [(filter, value.to_owned())]),
    };
    let values_of = |wanted: &'static str| facets.iter().filter(move |(own, ..)| *own == wanted);
    let named = |filter, names: &[(&str, &str)]| -> Vec<_> {
        let counted = |(value, label): &(&str, &str)| {
            let mut values = values_of(filter);
            let (.., count) = values.find(|(_, held, _)| text::name_key(held) == *value)?;
            Some(share(filter, value, label, *count))
        };
        names.iter().filter_map(counted).collect()
    };
    let families = named("category", &FAMILIES);
    let kinds = if families.len() > FAMILIES.len() / 2 {
        ("Families, where DLP gives one", families)
    } else {
        ("Ways of playing", named("concept", &MECHANISMS))
    };
    let mut lists = vec![kinds, ("Periods", eras(urls, all))];
    if is_mostly_located(all) {
        let continents = values_of("continent");
        let shares = continents.map(|(filter, name, count)| share(filter, name, name, *count));
        lists.push(("Continents", shares.collect()));
    }
    lists.retain(|(_, shares)| shares.len() > 1);
    lists
}

fn eras(urls: &Urls, all: &Matches) -> Vec<Share> {
    let spans: Vec<_> = all.spans().counted().collect();
    let share = |(from, to): (Option<i32>, Option<i32>)| {
        let overlaps = |(span, _): &&(Span, u64)| {
            let is_in_order = |a: Option<i32>, b| a.zip(b).is_none_or(|(a, b)| a <= b);
            is_in_order(from, span.last) && is_in_order(span.first, to)
        };
        let ends = [("from", from), ("to", to)].into_iter();
        let ends = ends.filter_map(|(name, year)| Some((name, year?.to_string())));
        let years = Years {
            earliest: from,
            latest: to,
        };
        Share {
            label: years.to_string(),
            count: spans.iter().filter(overlaps).map(|(_, count)| count).sum(),
            href: urls.with_query("/evidence", ends),
        }
    };
    let shares = ERAS.into_iter().map(share);
    shares.filter(|share| share.count > 0).collect()
}
