//! Evidence as a table, and the headings by which a table is sorted.

use std::collections::HashMap;

use askama::Template;

use crate::prose;
use quinal_archive::Snapshot;
use quinal_archive::search::{Found, Sort};
use quinal_archive::views::{self, EvidenceView, Hit};
use quinal_model::{Id, Parts, text};
use quinal_web::{Listing, Urls, WebError};

/// How much is shown of a source that has no author and year to be cited by.
const MAX_SOURCE_CHARACTERS: usize = 40;

/// A column's title, and its ascending and descending order if it can be sorted.
pub type Column = (&'static str, Option<[Sort; 2]>);

const COLUMNS: [Column; 7] = [
    ("No.", Some([Sort::Id, Sort::IdDescending])),
    ("Record", None),
    ("Game", Some([Sort::Name, Sort::NameDescending])),
    ("Type", Some([Sort::Type, Sort::TypeDescending])),
    ("Date", Some([Sort::Oldest, Sort::Newest])),
    ("Place", Some([Sort::Place, Sort::PlaceDescending])),
    ("Sources", None),
];

#[derive(Template)]
#[template(path = "parts/headings.html")]
pub struct Headings(Vec<Heading>);

struct Heading {
    title: &'static str,
    /// The list in this column's order, or in the reverse if it is so already.
    href: Option<String>,
    direction: Option<&'static str>,
}

#[derive(Template)]
#[template(path = "parts/table.html")]
pub struct Table {
    urls: Urls,
    search: String,
    total: usize,
    headings: Headings,
    rows: Vec<Row>,
}

struct Row {
    record: EvidenceView,
    /// Each source as it is cited in a text, with the pages.
    sources: Vec<(Id, String)>,
    caveat: Option<&'static str>,
}

impl Headings {
    pub fn new(urls: &Urls, listing: &Listing, columns: &[Column]) -> Self {
        let heading = |(title, sorts): &Column| {
            let (direction, next) = match *sorts {
                Some([up, down]) if listing.order() == up => (Some("ascending"), Some(down)),
                Some([up, down]) if listing.order() == down => (Some("descending"), Some(up)),
                sorts => (None, sorts.map(|[up, _]| up)),
            };
            let sorted = next.map(|_| listing.with(|listing| listing.sort = next));
            Heading {
                title,
                href: sorted
                    .filter(|_| urls.is_live())
                    .map(|listing| listing.page_url(urls)),
                direction,
            }
        };
        Self(columns.iter().map(heading).collect())
    }
}

impl Table {
    /// `search` says in words what was searched for.
    pub fn new(
        snapshot: &mut Snapshot,
        urls: &Urls,
        listing: &Listing,
        found: &Found<Hit>,
        search: String,
    ) -> Result<Self, WebError> {
        let (mut rows, mut citations) = (Vec::new(), HashMap::new());
        for item in &found.items {
            let record: EvidenceView = views::get(snapshot, &item.record.id, None)?;
            let mut sources = Vec::new();
            for source in &record.sources {
                let cited = citations.entry(source.id.clone()).or_insert_with(|| {
                    let short = Parts::of(&source.text).short_citation();
                    short.unwrap_or_else(|| text::abridged(&source.text, MAX_SOURCE_CHARACTERS))
                });
                let with_pages = match &source.pages {
                    Some(pages) => format!("{cited}: {pages}"),
                    None => cited.clone(),
                };
                sources.push((source.id.clone(), with_pages));
            }
            rows.push(Row {
                record,
                sources,
                caveat: item.caveat(),
            });
        }
        Ok(Self {
            urls: urls.clone(),
            search,
            total: found.total,
            headings: Headings::new(urls, listing, &COLUMNS),
            rows,
        })
    }
}
