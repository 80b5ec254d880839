//! The front page.

use std::cmp::Reverse;
use std::sync::Arc;

use actix_web::web;
use askama::Template;

use crate::breadth::{self, MECHANISMS, Share};
use crate::diagram::Diagram;
use crate::prose;
use crate::reply::{Page, Reply, search_page};
use quinal_archive::Snapshot;
use quinal_archive::games::{self, Playable};
use quinal_model::{Kind, OriginKind};
use quinal_rules::Basis;
use quinal_web::routing::redirect;
use quinal_web::{Shared, Urls, WebError};

#[derive(Template)]
#[template(path = "home.html")]
struct Home {
    urls: Urls,
    evidence: i64,
    games: i64,
    sources: i64,
    playable: usize,
    has_dump: bool,
    /// Whether anything else has been imported or entered.
    has_additions: bool,
    questions: Vec<(&'static str, String)>,
    breadth: Vec<(&'static str, Vec<Share>)>,
    diagrams: Vec<Diagram>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/", web::get().to(home))
        .service(redirect("/reconstructions", "/play"));
}

/// For each way of playing, the reconstruction with the most attested rules that has none of the
/// ways before it.
fn featured(snapshot: &mut Snapshot, urls: &Urls) -> Result<Vec<Diagram>, WebError> {
    let mut playables = games::playables(snapshot)?;
    playables.sort_by_cached_key(|playable| {
        let clauses = playable.source.clauses.iter();
        let attested = clauses.filter(|clause| clause.basis == Basis::Attested);
        let is_incomplete = playable.source.unmodelled().next().is_some();
        let is_proposal = playable.source.proposer.is_some();
        (is_proposal, is_incomplete, Reverse(attested.count()))
    });
    let mut diagrams = Vec::new();
    for (concept, _) in MECHANISMS {
        let has_it = |playable: &Arc<Playable>| playable.concepts().contains(&concept);
        if let Some(first) = playables.iter().find(|playable| has_it(playable)) {
            diagrams.push(Diagram::of_start(first, urls));
        }
        playables.retain(|playable| !has_it(playable));
    }
    Ok(diagrams)
}

async fn home(archive: Shared, urls: Urls) -> Page {
    search_page(archive, move |snapshot| {
        let mut has_additions = false;
        for kind in [OriginKind::Page, OriginKind::Sheet, OriginKind::Curator] {
            has_additions |= snapshot.has_imported(kind)?;
        }
        let all = breadth::result(snapshot, "")?;
        Reply::of(&Home {
            evidence: snapshot.count(Kind::Evidence)?,
            games: snapshot.count(Kind::Game)?,
            sources: snapshot.count(Kind::Source)?,
            playable: games::playables(snapshot)?.len(),
            has_dump: snapshot.has_imported(OriginKind::Dump)?,
            has_additions,
            questions: breadth::questions(snapshot, &urls, &all)?,
            breadth: breadth::breadth(&urls, &all),
            diagrams: featured(snapshot, &urls)?,
            urls,
        })
    })
    .await
}
