//! Pages that set reconstructions side by side.

mod charts;
mod compare;
mod heat_map;
mod similarity;

use actix_web::web;
use askama::Template;

use crate::prose;
use crate::reply::{Page, Reply, page};
use quinal_archive::Snapshot;
use quinal_archive::games::{self, Coverage, LeftRecord};
use quinal_model::Id;
use quinal_web::{Params, Shared, Urls, WebError};

/// The page lists so many of the missing games. The JSON has them all.
const MISSING_SHOWN: usize = 200;

#[derive(Template)]
#[template(path = "coverage.html")]
struct CoveragePage {
    urls: Urls,
    coverage: Coverage,
    page: usize,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/compare", web::get().to(compare::show))
        .route("/compare/{name}.svg", web::get().to(compare::chart))
        .route("/concepts", web::get().to(similarity::concepts))
        .route("/language", web::get().to(similarity::language))
        .route("/differences", web::get().to(similarity::differences))
        .route("/coverage", web::get().to(coverage));
}

async fn coverage(archive: Shared, urls: Urls, mut params: Params) -> Page {
    let number = params.number("page", 1..=i32::MAX)?.unwrap_or(1) as usize;
    params.finish()?;
    page(archive, move |snapshot| {
        Reply::of(&CoveragePage {
            urls,
            coverage: games::coverage(snapshot, number)?,
            page: number,
        })
    })
    .await
}

impl CoveragePage {
    fn rows(&self) -> [(&str, usize); 3] {
        let coverage = &self.coverage;
        [
            (
                "gives the rules that are played (describes)",
                coverage.describes,
            ),
            (
                "is of a game that is played from other evidence (same_game)",
                coverage.same_game,
            ),
            (
                "is of a game that cannot be played",
                coverage.evidence - coverage.linked,
            ),
        ]
    }

    /// Runs of records that have the same game and the same reason.
    fn groups(&self) -> impl Iterator<Item = &[LeftRecord]> {
        fn key(record: &LeftRecord) -> (Option<&Id>, &str) {
            (record.game.as_ref().map(|game| &game.id), &record.reason)
        }
        self.coverage.left.chunk_by(|a, b| key(a) == key(b))
    }

    fn percent(&self, count: &usize) -> String {
        format!(
            "{:.1}%",
            100.0 * *count as f64 / self.coverage.evidence.max(1) as f64
        )
    }
}

/// The slug and title of each reconstruction, in the order of the titles.
fn titles(snapshot: &mut Snapshot) -> Result<Vec<(String, String)>, WebError> {
    let mut titles: Vec<_> = games::playables(snapshot)?
        .iter()
        .map(|playable| (playable.source.slug.clone(), playable.source.title.clone()))
        .collect();
    titles.sort_by_cached_key(|(_, title)| quinal_model::text::sort_key(title));
    Ok(titles)
}
