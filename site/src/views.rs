//! The row of links to the ways in which a search of the evidence can be viewed.

use askama::Template;

use quinal_archive::search::Grouping;
use quinal_web::{LAYOUTS, Layout, Listing, Urls};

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
    /// For the page of a list, in its layout.
    pub fn of_list(urls: &Urls, listing: &Listing) -> Self {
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
