//! The table of named periods, and one search's counts in several of them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use actix_web::web;
use askama::Template;

use crate::criteria::{self, label};
use crate::prose;
use crate::reply::{Page, Reply, page, search_page};
use quinal_archive::Snapshot;
use quinal_archive::periods::{self, PeriodView};
use quinal_archive::search::{self, Filter, Scope};
use quinal_model::{Kind, NamedPeriod, text};
use quinal_web::{Listing, Params, Shared, Urls, WebError};

pub const COMPARISON: &str = "/periods/comparison";
const MAX_OTHER_PERIODS: usize = 4;
/// The facets that say more of the archive than of a period.
const NOT_COMPARED: [&str; 6] = [
    "playable",
    "dated",
    "has",
    "category",
    "concept",
    "continent",
];
const MAX_COMPARED_VALUES: usize = 12;

#[derive(Template)]
#[template(path = "periods.html")]
struct PeriodsPage {
    urls: Urls,
    /// Each with the number of its source.
    periods: Vec<(PeriodView, usize)>,
    sources: Vec<String>,
}

#[derive(Template)]
#[template(path = "period-comparison.html")]
struct ComparisonPage {
    urls: Urls,
    /// The search, without its period.
    listing: Listing,
    search: String,
    all: Vec<PeriodView>,
    compared: Vec<NamedPeriod>,
    sections: Vec<(&'static str, Vec<Row>)>,
}

struct Row {
    label: String,
    /// For each period, a count and the address of those records.
    cells: Vec<(u64, String)>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/periods", web::get().to(table))
        .route(COMPARISON, web::get().to(comparison));
}

impl ComparisonPage {
    /// For each box of the form, its parameter and the period that it shows.
    fn boxes(&self) -> Vec<(&'static str, &str)> {
        let names = self.compared.iter().map(|period| period.name.as_str());
        let count = (self.compared.len() + 1).clamp(2, MAX_OTHER_PERIODS + 1);
        let parameters = std::iter::once("period").chain(std::iter::repeat("with"));
        parameters
            .zip(names.chain(std::iter::repeat("")))
            .take(count)
            .collect()
    }
}

async fn table(archive: Shared, urls: Urls, params: Params) -> Page {
    params.finish()?;
    page(archive, move |snapshot| {
        let (mut periods, mut sources) = (Vec::new(), Vec::new());
        for one in periods::all(snapshot)? {
            text::push_new(&mut sources, one.period.source.clone());
            let earlier = sources
                .iter()
                .take_while(|source| **source != one.period.source);
            let number = earlier.count() + 1;
            periods.push((one, number));
        }
        Reply::of(&PeriodsPage {
            urls,
            periods,
            sources,
        })
    })
    .await
}

async fn comparison(archive: Shared, urls: Urls, mut params: Params) -> Page {
    let others = params.all("with");
    if others.len() > MAX_OTHER_PERIODS {
        let cause = format!("it may be given {MAX_OTHER_PERIODS} times at most");
        return Err(WebError::parameter("with", cause));
    }
    let mut listing = Listing::read(Scope::Only(Kind::Evidence), params)?.on_page(1);
    let own = text::clean(listing.refinements.get("period"));
    listing.refinements.remove("period");
    search_page(archive, move |snapshot| {
        let names = own.iter().map(|name| ("period", name));
        let (mut compared, mut listings) = (Vec::new(), Vec::new());
        for (parameter, name) in names.chain(others.iter().map(|name| ("with", name))) {
            let period = periods::period_called(snapshot, parameter, name)?.period;
            listings.push(listing.with(|listing| listing.refinements.set("period", &period.name)));
            compared.push(period);
        }
        let sections = sections(snapshot, &urls, &listings)?;
        let mut all = periods::all(snapshot)?;
        all.sort_by_cached_key(|one| text::sort_key(&one.period.name));
        Reply::of(&ComparisonPage {
            search: criteria::in_words(snapshot, &listing)?,
            all,
            urls,
            listing,
            compared,
            sections,
        })
    })
    .await
}

fn sections(
    snapshot: &mut Snapshot,
    urls: &Urls,
    listings: &[Listing],
) -> Result<Vec<(&'static str, Vec<Row>)>, WebError> {
    let mut row = |label: &str, change: fn(&Listing) -> Listing| -> Result<Row, WebError> {
        let mut cells = Vec::new();
        for listing in listings.iter().map(change) {
            let total = search::matches(snapshot, &listing.criteria()?)?.total();
            cells.push((total as u64, listing.page_url(urls)));
        }
        let label = label.to_owned();
        Ok(Row { label, cells })
    };
    let certainly =
        |listing: &Listing| listing.with(|one| one.refinements.set("dating", "certainly"));
    let totals = vec![
        row("All", Listing::clone)?,
        row("Certainly within its years", certainly)?,
        row("Undated in its region, and not counted", Listing::undated)?,
    ];
    let mut results = Vec::new();
    for listing in listings {
        results.push(search::matches(snapshot, &listing.criteria()?)?);
    }
    let counted: Vec<Vec<_>> = results.iter().map(|all| all.facets().collect()).collect();
    let mut sections = vec![("Records", totals)];
    for filter in Scope::Only(Kind::Evidence).filters() {
        if NOT_COMPARED.contains(&filter.name) {
            continue;
        }
        let mut rows = Vec::new();
        for (value, counts) in commonest(filter, &counted) {
            let address = |one: &Listing| {
                one.with(|one| one.choose(filter.name, value))
                    .page_url(urls)
            };
            rows.push(Row {
                label: label(filter, &search::value_label(snapshot, filter, value)?),
                cells: counts
                    .into_iter()
                    .zip(listings.iter().map(address))
                    .collect(),
            });
        }
        if !rows.is_empty() {
            sections.push((filter.title, rows));
        }
    }
    Ok(sections)
}

/// A filter's commonest values over all the periods, each with its count in every one.
fn commonest<'a>(
    filter: &Filter,
    counted: &[Vec<(&str, &'a str, u64)>],
) -> Vec<(&'a str, Vec<u64>)> {
    let mut values = BTreeMap::new();
    for (at, facets) in counted.iter().enumerate() {
        for (_, value, count) in facets.iter().filter(|(name, ..)| *name == filter.name) {
            values
                .entry(*value)
                .or_insert_with(|| vec![0; counted.len()])[at] = *count;
        }
    }
    let mut values = Vec::from_iter(values);
    values.sort_by_key(|(_, counts)| Reverse(counts.iter().sum::<u64>()));
    values.truncate(MAX_COMPARED_VALUES);
    values
}
