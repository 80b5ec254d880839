//! The boards of a search's results.

use askama::Template;

use super::{RecordBoard, file_address};
use crate::prose;
use quinal_archive::Snapshot;
use quinal_archive::search::{self, Criteria, Found};
use quinal_archive::views::{self, Hit};
use quinal_model::Board;
use quinal_web::{Layout, Listing, Urls, WebError};

#[derive(Template)]
#[template(path = "boards/gallery.html")]
pub struct Gallery {
    cards: Vec<Card>,
    /// How many results are left out for having no board, and the list that has them.
    boardless: usize,
    list: String,
}

struct Card {
    board: Board,
    image: String,
    href: String,
    title: String,
    facts: String,
}

impl Gallery {
    /// Leaves out the records that give no board.
    pub fn narrow(criteria: &mut Criteria) {
        criteria
            .query
            .filters
            .push(("has", vec!["board".to_owned()]));
    }

    /// `found` is what the narrowed criteria find.
    pub fn new(
        snapshot: &mut Snapshot,
        urls: &Urls,
        listing: &Listing,
        found: &Found<Hit>,
    ) -> Result<Self, WebError> {
        let mut cards = Vec::new();
        for item in &found.items {
            let hit = &item.record;
            let RecordBoard { board, .. } = views::get(snapshot, &hit.id, None)?;
            let number = hit.id.dlp_number().map(|_| hit.id.to_string());
            let facts = hit
                .details
                .first()
                .cloned()
                .into_iter()
                .chain(number)
                .chain(item.caveat().map(str::to_owned));
            cards.extend(board.map(|board| Card {
                board,
                image: file_address(urls, &hit.id),
                href: urls.page(&hit.id),
                title: hit.full_title.clone(),
                facts: Vec::from_iter(facts).join(" · "),
            }));
        }
        let all = search::matches(snapshot, &listing.criteria()?)?.total();
        Ok(Self {
            cards,
            boardless: all.saturating_sub(found.total),
            list: listing.laid_out(Layout::List).page_url(urls),
        })
    }
}
