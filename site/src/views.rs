//! The row of links to the ways in which a search of the evidence can be viewed.

use askama::Template;

use quinal_archive::search::{Grouping, Scope};
use quinal_model::Kind;
use quinal_web::{LAYOUTS, Layout, Listing, Urls};

const EVERYTHING: &str = "Everything";
pub const ATTESTATIONS: &str = "First attestations";
pub const BIBLIOGRAPHY: &str = "Bibliography";

#[derive(Template)]
#[template(path = "parts/views.html")]
pub struct Views {
    /// Each view's title and address.
    links: Vec<(&'static str, String)>,
    current: &'static str,
}

impl Views {
    /// For the page of a list, if it holds evidence.
    pub fn of_list(urls: &Urls, listing: &Listing) -> Option<Self> {
        match listing.scope {
            _ if !listing.has_offers(urls) => None,
            Scope::Only(Kind::Evidence) => Some(Self::of_evidence(urls, listing)),
            Scope::Everything => Some(Self::of_everything(urls, listing)),
            Scope::Only(_) => None,
        }
    }

    /// A search of all kinds of record leads on to the views of its evidence.
    fn of_everything(urls: &Urls, listing: &Listing) -> Self {
        let evidence = listing.with(|listing| {
            listing.scope = Scope::Only(Kind::Evidence);
            listing.filters.clear();
            listing.without.retain(|one| one.filter != "kind");
        });
        let mut views = Self::new(urls, &evidence, EVERYTHING);
        views.links[0].0 = "Evidence";
        views.links.insert(0, (EVERYTHING, listing.page_url(urls)));
        views
    }

    fn of_evidence(urls: &Urls, listing: &Listing) -> Self {
        let current = match listing.layout {
            Layout::Attestations(_) => ATTESTATIONS,
            Layout::Bibliography => BIBLIOGRAPHY,
            layout => {
                let own = LAYOUTS.iter().find(|(one, ..)| *one == layout);
                own.map_or("", |(.., title)| *title)
            }
        };
        Self::new(urls, listing, current)
    }

    /// `current` is the title of the view that the page shows.
    pub fn new(urls: &Urls, listing: &Listing, current: &'static str) -> Self {
        let address = |layout| listing.laid_out(layout).page_url(urls);
        let firsts = match listing.layout {
            own @ Layout::Attestations(_) => own,
            _ => Layout::Attestations(Grouping::Game),
        };
        let mut links = Vec::new();
        for (layout, _, title) in LAYOUTS {
            links.push((*title, address(*layout)));
        }
        let search = listing.laid_out(Layout::List).pairs();
        links.extend([
            ("Map", urls.with_query("/map", search)),
            (ATTESTATIONS, address(firsts)),
            (BIBLIOGRAPHY, address(Layout::Bibliography)),
        ]);
        Self { links, current }
    }

    fn is_current(&self, title: &str) -> bool {
        title == self.current
    }
}
