//! The links to the other pages of a list.

use askama::Template;

use quinal_web::{Listing, Urls};

#[derive(Template)]
#[template(path = "parts/paging.html")]
pub struct PageLinks {
    page: usize,
    pages: usize,
    previous: Option<String>,
    next: Option<String>,
}

impl PageLinks {
    /// For a listing that has `total` items.
    pub fn new(urls: &Urls, listing: &Listing, total: usize) -> Self {
        let (page, pages) = (listing.paging.page, total.div_ceil(listing.paging.per_page));
        // From beyond the end, the way back is to the last page.
        let previous = Some(pages.min(page - 1)).filter(|previous| *previous > 0);
        Self {
            page,
            pages,
            previous: previous.map(|page| listing.on_page(page).page_url(urls)),
            next: listing.next(total).map(|next| next.page_url(urls)),
        }
    }
}
