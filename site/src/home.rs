//! The front page, and the list of games that can be played.

use std::cmp::Reverse;
use std::sync::Arc;

use actix_web::web;
use askama::Template;

use crate::breadth::{self, MECHANISMS, Share};
use crate::diagram::Diagram;
use crate::prose;
use crate::reply::{Page, Reply, page, search_page};
use quinal_archive::Snapshot;
use quinal_archive::games::{self, Playable};
use quinal_model::{Kind, OriginKind, text};
use quinal_rules::{Basis, CONCEPTS};
use quinal_web::routing::redirect;
use quinal_web::{Params, Shared, Urls, WebError};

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

#[derive(Template)]
#[template(path = "playable.html")]
struct Gallery {
    urls: Urls,
    /// The concepts that every reconstruction shown must have.
    chosen: Vec<String>,
    /// The other concepts among them, each with its count and the address that adds it.
    concepts: Vec<(&'static str, usize, String)>,
    diagrams: Vec<Diagram>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/", web::get().to(home))
        .route("/play", web::get().to(gallery))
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
            diagrams.push(Diagram::of_start(first, urls)?);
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

async fn gallery(archive: Shared, urls: Urls, mut params: Params) -> Page {
    let chosen = params.all("concept");
    params.finish()?;
    if let Some(unknown) = chosen
        .iter()
        .find(|name| CONCEPTS.iter().all(|concept| concept.name != *name))
    {
        return Err(WebError::parameter(
            "concept",
            format!(
                "there is no concept “{unknown}”; the values are {}",
                Vec::from_iter(CONCEPTS.iter().map(|concept| concept.name)).join(", ")
            ),
        ));
    }
    page(archive, move |snapshot| {
        let mut playables = games::playables(snapshot)?;
        playables.retain(|playable| {
            chosen
                .iter()
                .all(|name| playable.concepts().contains(&name.as_str()))
        });
        playables.sort_by_cached_key(|playable| text::sort_key(&playable.source.title));
        let mut concepts = Vec::new();
        for concept in CONCEPTS.iter() {
            let count = playables
                .iter()
                .filter(|playable| playable.concepts().contains(&concept.name))
                .count();
            // A concept that all or none of them have would not narrow the list.
            if 0 < count && count < playables.len() {
                let names = chosen.iter().cloned().chain([concept.name.to_owned()]);
                let href = urls.with_query("/play", names.map(|name| ("concept", name)));
                concepts.push((concept.name, count, href));
            }
        }
        Reply::of(&Gallery {
            concepts,
            diagrams: playables
                .iter()
                .map(|playable| Diagram::of_start(playable, &urls))
                .collect::<Result<_, _>>()?,
            chosen,
            urls,
        })
    })
    .await
}
