//! The list of editions, their deposits, what changed between two, and the citation of a search.

use actix_web::http::header;
use actix_web::{HttpResponse, web};
use askama::Template;

use crate::prose;
use crate::reply::{Page, Reply, page};
use quinal_archive::Snapshot;
use quinal_archive::editions::{self, Changed, Edition, EditionChanges};
use quinal_budget::Work;
use quinal_web::{API, Params, Shared, Urls, WebError, file_body, query_string, run};

#[derive(Template)]
#[template(path = "editions/list.html")]
struct EditionsPage {
    urls: Urls,
    /// The oldest first.
    editions: Vec<Edition>,
    /// Whether the archive is still as the latest has it.
    is_unchanged: bool,
}

#[derive(Template)]
#[template(path = "editions/changes.html")]
struct ChangesPage {
    urls: Urls,
    changes: EditionChanges,
    page: usize,
}

#[derive(Template)]
#[template(path = "editions/citation.html")]
pub struct SearchCitation {
    urls: Urls,
    /// The latest edition, whether it gives what the page shows, and the search's address in it.
    latest: Option<(Edition, bool, String)>,
    /// The view, the search and its count, in words.
    subject: String,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/editions", web::get().to(list))
        .route("/editions/{name}/deposit.zip", web::get().to(deposit))
        .route("/changes", web::get().to(changes));
}

async fn list(archive: Shared, urls: Urls, params: Params) -> Page {
    params.finish()?;
    page(archive, move |snapshot| {
        Reply::of(&EditionsPage {
            editions: editions::all(snapshot)?,
            is_unchanged: editions::latest(snapshot)?.is_some_and(|(_, is_current)| is_current),
            urls,
        })
    })
    .await
}

async fn deposit(archive: Shared, name: web::Path<String>, params: Params) -> Page {
    params.finish()?;
    let (file, name) = run(Work::Read, archive, move |archive| {
        let archive = archive.at_edition(&name)?;
        let write = |file: &_, scratch: &_| quinal_export::write_deposit(&archive, file, scratch);
        Ok((archive.kept_deposit(write)?, name))
    })
    .await?;
    let disposition = format!("attachment; filename=\"quinal-{name}.zip\"");
    Ok(HttpResponse::Ok()
        .content_type("application/zip")
        .insert_header((header::CONTENT_DISPOSITION, disposition))
        .body(file_body(file)?))
}

async fn changes(archive: Shared, urls: Urls, params: Params) -> Page {
    let (changes, page) = quinal_web::editions::changes(archive, params).await?;
    Ok(Reply::of(&ChangesPage {
        urls,
        changes,
        page,
    })?
    .into())
}

/// A builder whose addresses are in an edition, or else in the present.
fn within(urls: &Urls, edition: Option<&Edition>) -> Urls {
    match edition {
        Some(edition) => urls.clone().in_edition(edition.clone(), String::new()),
        None => urls.present(),
    }
}

fn changes_query(from: &Edition, to: Option<&Edition>, page: usize) -> String {
    let mut pairs = vec![("from", from.name.clone())];
    pairs.extend(to.map(|to| ("to", to.name.clone())));
    pairs.extend((page > 1).then(|| ("page", page.to_string())));
    format!("/changes{}", query_string(pairs))
}

impl EditionsPage {
    fn home(&self, edition: &Edition) -> String {
        within(&self.urls, Some(edition)).to("/")
    }

    fn deposit(&self, edition: &Edition) -> String {
        let route = format!("/editions/{}/deposit.zip", edition.name);
        self.urls.present().to(&route)
    }

    /// What changed after the edition at this index, up to the next or to the present.
    fn changes_after(&self, index: usize) -> String {
        let (from, to) = (&self.editions[index], self.editions.get(index + 1));
        self.urls.present().to(&changes_query(from, to, 1))
    }
}

impl ChangesPage {
    fn route(&self, page: usize) -> String {
        changes_query(&self.changes.from, self.changes.to.as_ref(), page)
    }

    fn json(&self) -> String {
        self.urls.to(&format!("{API}{}", self.route(self.page)))
    }

    fn before(&self, item: &Changed) -> String {
        within(&self.urls, Some(&self.changes.from)).page(&item.id)
    }

    fn after(&self, item: &Changed) -> String {
        within(&self.urls, self.changes.to.as_ref()).page(&item.id)
    }

    fn history(&self, item: &Changed) -> String {
        within(&self.urls, self.changes.to.as_ref()).history(&item.id)
    }
}

impl SearchCitation {
    /// `route` is the search's own, with its query, and `search` is that in words.
    pub fn new(
        snapshot: &mut Snapshot,
        urls: &Urls,
        route: &str,
        title: &str,
        search: &str,
        total: usize,
    ) -> Result<Self, WebError> {
        let latest = editions::latest(snapshot)?.map(|(edition, is_current)| {
            let address = within(&urls.absolute(), Some(&edition)).to(route);
            (edition, is_current, address)
        });
        let parts = [title, search, &prose::counted(total, "record")];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        Ok(Self {
            urls: urls.clone(),
            latest,
            subject: parts.join(". "),
        })
    }
}
