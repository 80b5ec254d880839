//! Search results and lists, with their facets.

use std::sync::Arc;

use actix_web::web;
use askama::Template;

use crate::boards::Gallery;
use crate::criteria::{self, InForce, Meaning};
use crate::editions::SearchCitation;
use crate::facets::Facets;
use crate::offers::Offers;
use crate::paging::PageLinks;
use crate::reply::{Page, Reply, search_page};
use crate::summaries::summary;
use crate::table::Table;
use crate::timeline::Timeline;
use crate::views::{ATTESTATIONS, BIBLIOGRAPHY, Views};
use crate::{portal, prose};
use quinal_archive::search::{self, Found, Scope, Sort};
use quinal_archive::views::Hit;
use quinal_archive::{Snapshot, areas};
use quinal_model::Kind;
use quinal_web::{Layout, Listing, Params, Shared, Urls, WebError};

#[derive(Template)]
#[template(path = "list.html")]
struct ListPage {
    urls: Urls,
    title: &'static str,
    listing: Listing,
    found: Found<Hit>,
    /// The filters in force, each linking to the list without it.
    chosen: Vec<Choice>,
    facets: Option<Facets>,
    areas: Arc<[String]>,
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

pub struct Choice {
    pub label: String,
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
            facets: Facets::of(&urls, &listing, &found),
            offers,
            sorts: sorts(&urls, &listing),
            urls,
            listing,
            found,
        })
    })
    .await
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
        href: address(&rest),
        is_chosen: true,
    };
    Ok(criteria::in_force(snapshot, listing)?
        .into_iter()
        .map(choice)
        .collect())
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
