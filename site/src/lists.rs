//! Search results and lists, with their facets.

use actix_web::web;
use askama::Template;

use crate::boards::Gallery;
use crate::criteria::{self, InForce, Meaning, label};
use crate::editions::SearchCitation;
use crate::offers::Offers;
use crate::paging::PageLinks;
use crate::reply::{Page, Reply, search_page};
use crate::summaries::summary;
use crate::table::Table;
use crate::timeline::Timeline;
use crate::views::{ATTESTATIONS, BIBLIOGRAPHY, Views};
use crate::{portal, prose};
use quinal_archive::search::{self, Facet, Filter, Found, Scope, Sort};
use quinal_archive::views::Hit;
use quinal_archive::{Snapshot, areas};
use quinal_model::{Kind, text};
use quinal_web::{Exclusion, Layout, Listing, Params, Shared, Urls, WebError};

/// How many values of a facet are shown. The others are folded away.
const SHOWN_VALUES: usize = 6;

#[derive(Template)]
#[template(path = "list.html")]
struct ListPage {
    urls: Urls,
    title: &'static str,
    listing: Listing,
    found: Found<Hit>,
    /// The filters in force, each linking to the list without it.
    chosen: Vec<Choice>,
    facets: Vec<FacetView>,
    areas: Vec<String>,
    timeline: Option<Timeline>,
    undated: usize,
    /// How many games share the name that was typed.
    namesakes: usize,
    offers: Offers,
    sorts: Vec<Choice>,
    table: Option<Table>,
    gallery: Option<Gallery>,
    /// Markup that takes the place of the records.
    summary: Option<String>,
    citation: SearchCitation,
}

struct FacetView {
    title: &'static str,
    /// How many of the results have any of its values, if they are tags.
    tagged: Option<u64>,
    /// Each with the address of the list without it, unless that would leave nothing.
    choices: Vec<(Choice, Option<String>)>,
}

pub struct Choice {
    pub label: String,
    count: u64,
    pub href: String,
    is_chosen: bool,
    /// What a name in it was taken to mean.
    pub meaning: Option<Meaning>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    for (scope, title) in [
        (Scope::Everything, "Search"),
        (Scope::Only(Kind::Evidence), "Evidence"),
        (Scope::Only(Kind::Game), "Games"),
        (Scope::Only(Kind::Ruleset), "Rulesets"),
        (Scope::Only(Kind::Source), "Sources"),
    ] {
        config.route(
            &Listing::all(scope).route(),
            web::get().to(move |archive, urls, params| async move {
                list(archive, urls, title, Listing::read_page(scope, params)?).await
            }),
        );
    }
    config
        .route("/attestations", web::get().to(attestations))
        .route("/bibliography", web::get().to(bibliography));
}

async fn attestations(archive: Shared, urls: Urls, params: Params) -> Page {
    let (listing, _) = Listing::read_attestations(params)?;
    list(archive, urls, ATTESTATIONS, listing).await
}

async fn bibliography(archive: Shared, urls: Urls, params: Params) -> Page {
    let listing = Listing::read_bibliography(params)?;
    list(archive, urls, BIBLIOGRAPHY, listing).await
}

fn find(snapshot: &mut Snapshot, listing: &Listing) -> Result<Found<Hit>, WebError> {
    let mut shown = listing.criteria()?;
    if listing.layout.is_summary() {
        shown.query.limit = 0;
    } else if listing.layout == Layout::Gallery {
        Gallery::narrow(&mut shown);
    }
    Ok(search::find(snapshot, &shown)?)
}

async fn list(archive: Shared, urls: Urls, title: &'static str, listing: Listing) -> Page {
    search_page(archive, move |snapshot| {
        if !listing.layout.is_compact()
            && let Some(address) = portal::shortcut(snapshot, &urls, &listing.words)?
        {
            return Ok(Reply::SeeOther(address));
        }
        let found = find(snapshot, &listing)?;
        let (offers, applied) = Offers::new(snapshot, &urls, &listing, &found.matches)?;
        let (title, found, listing) = match applied {
            Some(applied) if listing.is_evidence() => (title, find(snapshot, &applied)?, applied),
            Some(applied) => ("Evidence", find(snapshot, &applied)?, applied),
            None => (title, found, listing),
        };
        let criteria = listing.criteria()?;
        let chosen = chosen(snapshot, &listing, |listing| listing.page_url(&urls))?;
        let search = criteria::in_words(snapshot, &listing)?;
        let route = listing.page_url(&Urls::new("", ""));
        let citation = SearchCitation::new(snapshot, &urls, &route, title, &search, found.total)?;
        let summary = summary(
            snapshot,
            &urls,
            &listing,
            &criteria,
            &found.matches,
            &search,
        )?;
        let table = match listing.layout {
            Layout::Table => Some(Table::new(snapshot, &urls, &listing, &found, search)?),
            _ => None,
        };
        let gallery = match listing.layout {
            Layout::Gallery => Some(Gallery::new(snapshot, &urls, &listing, &found)?),
            _ => None,
        };
        let (areas, timeline) = if listing.is_evidence() {
            (
                areas::names(snapshot)?,
                Timeline::of(&urls, &listing, &found.matches),
            )
        } else {
            Default::default()
        };
        Reply::of(&ListPage {
            title,
            areas,
            timeline,
            undated: found.matches.undated,
            namesakes: search::namesakes(snapshot, &listing.words)?.len(),
            chosen,
            table,
            gallery,
            summary,
            citation,
            facets: facets(&urls, &listing, &found),
            offers,
            sorts: sorts(&urls, &listing),
            urls,
            listing,
            found,
        })
    })
    .await
}

/// A link to the list with this value of a filter switched on or off.
fn toggle(
    urls: &Urls,
    listing: &Listing,
    filter: &'static Filter,
    value: &str,
    label: String,
    count: u64,
) -> Choice {
    let is_this = |(other, held): &(&Filter, String)| {
        other.name == filter.name && text::name_key(held) == text::name_key(value)
    };
    let is_chosen = listing.filters.iter().any(is_this);
    let toggled = listing.with(|listing| {
        if is_chosen {
            listing.filters.retain(|pair| !is_this(pair));
        } else if let Some(kind) = Kind::ALL.into_iter().find(|kind| {
            filter.name == "kind" && kind.name() == value && *kind != Kind::Reconstruction
        }) {
            // That kind's own list has facets of its own to go on with.
            listing.scope = Scope::Only(kind);
            listing.filters.clear();
            listing.without.clear();
        } else {
            // The value replaces the filter's others. Adding it would widen the list beyond the count.
            listing.choose(filter.name, value);
        }
    });
    Choice {
        label,
        count,
        href: toggled.page_url(urls),
        meaning: None,
        is_chosen,
    }
}

/// The filters in force, each with the `address` of the list without it.
pub fn chosen(
    snapshot: &mut Snapshot,
    listing: &Listing,
    address: impl Fn(&Listing) -> String,
) -> Result<Vec<Choice>, WebError> {
    let choice = |InForce {
                      label,
                      meaning,
                      rest,
                  }| Choice {
        label,
        meaning,
        count: 0,
        href: address(&rest),
        is_chosen: true,
    };
    Ok(criteria::in_force(snapshot, listing)?
        .into_iter()
        .map(choice)
        .collect())
}

/// The list without the records that have this value.
fn excluding(urls: &Urls, listing: &Listing, filter: &'static Filter, value: &str) -> String {
    let exclusion = Exclusion {
        filter: filter.name,
        value: value.to_owned(),
    };
    listing
        .with(|listing| listing.without.push(exclusion))
        .page_url(urls)
}

fn facets(urls: &Urls, listing: &Listing, found: &Found<Hit>) -> Vec<FacetView> {
    // A static copy has a list for each value, and none for two together.
    if !urls.is_live() && (listing.layout != Layout::List || !listing.has_offers(urls)) {
        return Vec::new();
    }
    let view = |(filter, values): &(&'static Filter, Vec<Facet>)| FacetView {
        title: filter.title,
        tagged: found.tagged.get(filter.name).copied(),
        choices: values
            .iter()
            .map(|facet| {
                let label = label(filter, &facet.label);
                let leaves_some = urls.is_live() && facet.count < found.total as u64;
                (
                    toggle(urls, listing, filter, &facet.value, label, facet.count),
                    leaves_some.then(|| excluding(urls, listing, filter, &facet.value)),
                )
            })
            .collect(),
    };
    found
        .facets
        .iter()
        .filter(|(_, values)| !values.is_empty())
        .map(view)
        .collect()
}

impl ListPage {
    fn exactly(&self) -> String {
        self.listing
            .with(|listing| listing.exact_spelling = true)
            .page_url(&self.urls)
    }
}

fn sorts(urls: &Urls, listing: &Listing) -> Vec<Choice> {
    let is_evidence = listing.is_evidence();
    let offered = [
        (Sort::Relevance, "relevance", !listing.words.is_empty()),
        (Sort::Oldest, "oldest", is_evidence),
        (Sort::Newest, "newest", is_evidence),
        (Sort::Name, if is_evidence { "game" } else { "name" }, true),
        (Sort::Id, "number", true),
    ];
    let choice = |(sort, label, _): (Sort, &str, bool)| Choice {
        label: label.to_owned(),
        count: 0,
        href: listing
            .with(|listing| listing.sort = Some(sort))
            .page_url(urls),
        is_chosen: listing.order() == sort,
        meaning: None,
    };
    offered
        .into_iter()
        .filter(|(.., applies)| *applies)
        .map(choice)
        .collect()
}
