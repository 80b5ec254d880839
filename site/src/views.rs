//! The row of links to the ways in which a search of the evidence can be viewed.

use askama::Template;

use quinal_web::{LAYOUTS, Listing, Urls};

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
        let own = LAYOUTS.iter().find(|(one, ..)| *one == listing.layout);
        Self::new(urls, listing, own.map_or("", |(.., title)| *title))
    }

    /// `current` is the title of the view that the page shows.
    pub fn new(urls: &Urls, listing: &Listing, current: &'static str) -> Self {
        let mut links = Vec::new();
        for (layout, _, title) in LAYOUTS {
            let laid_out = listing.with(|listing| listing.layout = *layout);
            links.push((*title, laid_out.page_url(urls)));
        }
        links.push(("Map", urls.with_query("/map", listing.on_page(1).pairs())));
        Self { links, current }
    }

    fn is_current(&self, title: &str) -> bool {
        title == self.current
    }
}
