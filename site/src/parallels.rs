//! The page of all of a record's parallels.

use actix_web::web;
use askama::Template;

use crate::identify;
use crate::prose;
use crate::reply::{Page, Reply, search_page};
use quinal_archive::search::{self, Parallel};
use quinal_archive::views::{self, EvidenceView};
use quinal_model::Kind;
use quinal_web::{DEFAULT_PER_PAGE, FindRequest, Paging, Params, Shared, Urls, ids};

#[derive(Template)]
#[template(path = "identify/parallels.html")]
struct ParallelsPage {
    urls: Urls,
    record: EvidenceView,
    parallels: Vec<Parallel>,
    total: usize,
    /// The address that identifies its board, and that of the next page.
    identify: Option<String>,
    next: Option<String>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config.route("/evidence/{id}/parallels", web::get().to(show));
}

async fn show(archive: Shared, urls: Urls, id: web::Path<String>, mut params: Params) -> Page {
    let id = ids::of_kind(Kind::Evidence, &id)?;
    let paging = Paging::read(&mut params, DEFAULT_PER_PAGE)?;
    params.finish()?;
    search_page(archive, move |snapshot| {
        let record: EvidenceView = views::get(snapshot, &id, None)?;
        let found = search::parallels(snapshot, &record, paging.offset(), paging.per_page)?;
        let pairs = found.find.as_ref().map(FindRequest::pairs_of);
        // A static copy has only the nearest, since every record would have several pages.
        let next = paging
            .next_query(found.total, &[])
            .filter(|_| urls.is_live());
        Reply::of(&ParallelsPage {
            identify: pairs
                .filter(|_| urls.is_live())
                .map(|pairs| urls.with_query(identify::ROUTE, pairs)),
            next: next.map(|query| urls.below(&id, &format!("/parallels{query}"))),
            parallels: found.items,
            total: found.total,
            record,
            urls,
        })
    })
    .await
}
