//! What only a static copy has: its search, its redirects, and the rules for its engine.

use std::io::Write;

use actix_web::web;
use askama::Template;
use serde::Serialize;

use crate::assets::ASSETS;
pub use crate::play::{ENGINE, rules_path};
use crate::reply::{Page, Reply};
use quinal_archive::search::{self, WordsByStem};
use quinal_archive::{ArchiveError, Snapshot, games};
use quinal_model::{Id, Kind};
use quinal_table::standalone::{Version, Versions};
use quinal_web::{Urls, json_route, page_route};

/// The file that `search.js` reads.
pub const SEARCHED: &str = "search/records.json";

#[derive(Template)]
#[template(path = "copy/search.html")]
struct SearchPage {
    urls: Urls,
}

#[derive(Template)]
#[template(path = "copy/redirect.html")]
struct Redirect<'a> {
    address: &'a str,
}

/// A record as the search in the browser has it.
#[derive(Serialize)]
struct Searched<'a> {
    id: &'a Id,
    kind: Kind,
    href: String,
    title: &'a str,
    details: &'a [String],
    names: &'a [String],
    /// Each with whether it is a model-written paraphrase.
    passages: Vec<(&'a str, bool)>,
    others: &'a [String],
    links: &'a [Id],
}

/// These take the place of the server's routes of the same names.
pub fn routes(config: &mut web::ServiceConfig) {
    config.route("/search", web::get().to(search_page));
}

async fn search_page(urls: Urls) -> Page {
    Ok(Reply::of(&SearchPage { urls })?.into())
}

/// A page that leads on to another, which is all that a file can do for a redirect.
pub fn redirect(address: &str) -> String {
    Redirect { address }.to_string()
}

/// The routes that a copy must have even if no page links to them. `records` includes the retired.
pub fn first_routes(records: &[Id], has_engine: bool) -> Vec<String> {
    let mut routes = vec!["/".to_owned()];
    routes.extend(
        ASSETS
            .files()
            .map(|file| format!("/assets/{}", file.path().display())),
    );
    for id in records {
        routes.push(json_route(id));
        if id.kind() != Kind::Area {
            routes.extend([page_route(id), format!("/history/{id}")]);
        }
        if let (Kind::Reconstruction, Some(slug), true) = (id.kind(), id.own_key(), has_engine) {
            routes.push(format!("/embed/{slug}"));
        }
    }
    routes
}

/// Writes the text of every record. `urls` are those of the copy's root.
pub fn write_searched(
    snapshot: &mut Snapshot,
    urls: &Urls,
    file: &mut dyn Write,
) -> Result<(), ArchiveError> {
    let (mut words, mut joint) = (WordsByStem::new(), "");
    write!(file, "{{\"records\":[")?;
    for kind in [
        Kind::Game,
        Kind::Evidence,
        Kind::Reconstruction,
        Kind::Ruleset,
        Kind::Source,
    ] {
        for id in snapshot.ids(kind)? {
            let text = search::full_text(snapshot, &id, &mut words)?;
            let is_paraphrase = |field| field == "summary" && !text.hit.has_curated_summary;
            let passages = text.passages.iter();
            let record = Searched {
                id: &id,
                kind,
                href: urls.page(&id),
                title: &text.hit.full_title,
                details: &text.hit.details,
                names: &text.names,
                passages: passages
                    .map(|(field, text)| (&**text, is_paraphrase(*field)))
                    .collect(),
                others: &text.others,
                links: &text.links,
            };
            write!(file, "{joint}\n{}", serde_json::json!(record))?;
            joint = ",";
        }
    }
    let (stems, small) = (
        serde_json::json!(words),
        serde_json::json!(search::small_words()),
    );
    Ok(writeln!(
        file,
        "],\n\"stems\":{stems},\n\"small_words\":{small}}}"
    )?)
}

/// Every version of a reconstruction, for the engine. `urls` are those of the copy's root.
pub fn rules(snapshot: &mut Snapshot, urls: &Urls, slug: &str) -> Result<String, ArchiveError> {
    let mut all = Versions {
        versions: Vec::new(),
        records: Default::default(),
    };
    for playable in games::every_version(snapshot, slug)? {
        for citation in playable
            .source
            .clauses
            .iter()
            .flat_map(|clause| &clause.cites)
        {
            let written = &citation.record.id;
            all.records
                .extend(Id::parse(written).map(|id| (written.clone(), urls.page(&id))));
        }
        all.versions.push(Version {
            revision: (!playable.is_superseded).then_some(playable.revision),
            hash: playable.hash.clone(),
            is_curated: playable.is_curated(),
            files: playable.source.files.clone(),
        });
    }
    Ok(serde_json::json!(all).to_string())
}
