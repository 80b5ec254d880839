//! How many records have a board, and why each of the others has none.

use askama::Template;

use crate::prose;
use crate::reply::{Page, Reply, search_page};
use quinal_archive::search::{self, Found, Scope, Sort};
use quinal_archive::views::{Hit, Stored, View};
use quinal_archive::{ArchiveError, Snapshot};
use quinal_model::{Kind, NoBoard, Record};
use quinal_web::{Layout, Listing, Params, Shared, Urls};

const PER_PAGE: usize = 200;

#[derive(Template)]
#[template(path = "boards/unread.html")]
struct UnreadPage {
    urls: Urls,
    gallery: String,
    records: usize,
    /// Each reason for having no board, with how many records have it.
    reasons: Vec<(String, u64)>,
    with_board: u64,
    found: Found<Unread>,
    page: usize,
}

struct Unread {
    hit: Hit,
    reason: &'static str,
}

impl View for Unread {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self, ArchiveError> {
        let reason = match &stored.record {
            Record::Evidence(evidence) => NoBoard::of(evidence).reason(),
            _ => "",
        };
        Ok(Self {
            hit: Hit::of(snapshot, stored)?,
            reason,
        })
    }
}

pub async fn show(archive: Shared, urls: Urls, mut params: Params) -> Page {
    let page = params.number("page", 1..=1_000_000)?.unwrap_or(1) as usize;
    params.finish()?;
    search_page(archive, move |snapshot| {
        let listing = Listing::all(Scope::Only(Kind::Evidence));
        let mut criteria = listing.criteria()?;
        let all = search::matches(snapshot, &criteria)?;
        let (mut reasons, mut with_board) = (Vec::new(), 0);
        for (facet, value, count) in all.facets() {
            match (facet, value) {
                ("no_board", reason) => reasons.push((reason.to_owned(), count)),
                ("has", "board") => with_board = count,
                _ => {}
            }
        }
        // The records that say nothing of a board are only counted.
        let listed = [NoBoard::Removed, NoBoard::NotDescribed, NoBoard::OnlyNamed]
            .map(|why| why.reason().to_owned());
        let query = &mut criteria.query;
        query.filters.push(("no_board", listed.into()));
        (query.sort, query.offset, query.limit) = (Sort::Name, (page - 1) * PER_PAGE, PER_PAGE);
        Reply::of(&UnreadPage {
            gallery: listing.laid_out(Layout::Gallery).page_url(&urls),
            records: all.total(),
            found: search::find(snapshot, &criteria)?,
            urls,
            reasons,
            with_board,
            page,
        })
    })
    .await
}
