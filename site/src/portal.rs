//! The addresses of DLP's own portal, so that a citation of it needs only its host changed.

use actix_web::{HttpRequest, web};

use crate::reply::{Page, Reply, page};
use quinal_archive::{Snapshot, search};
use quinal_model::{Id, Kind};
use quinal_web::{Params, Shared, Urls, WebError, ids};

const SCRIPTS: [&str; 3] = ["data.php", "details.php", "identifier.php"];

pub fn routes(config: &mut web::ServiceConfig) {
    for script in SCRIPTS {
        config.route(
            &format!("/{script}"),
            web::get().to(move |archive: Shared, request: HttpRequest, urls: Urls| {
                follow(archive, urls, script, request.query_string().to_owned())
            }),
        );
    }
}

async fn follow(archive: Shared, urls: Urls, script: &'static str, query: String) -> Page {
    page(archive, move |snapshot| {
        destination(snapshot, &urls, script, &query).map(Reply::SeeOther)
    })
    .await
}

/// Where to go if what was typed into a search box is a record's id or a portal address.
pub fn shortcut(
    snapshot: &mut Snapshot,
    urls: &Urls,
    words: &str,
) -> Result<Option<String>, WebError> {
    if let Some(id) = Id::parse(words.trim_end_matches(['.', ',', ';'])) {
        return Ok(Some(urls.page(&id)));
    }
    let Some((path, query)) = words.split_once('?') else {
        return Ok(None);
    };
    let script = SCRIPTS
        .into_iter()
        .find(|script| path.rsplit('/').next() == Some(script));
    script
        .map(|script| {
            destination(
                snapshot,
                urls,
                script,
                query.split('#').next().unwrap_or(query),
            )
        })
        .transpose()
}

fn destination(
    snapshot: &mut Snapshot,
    urls: &Urls,
    script: &str,
    query: &str,
) -> Result<String, WebError> {
    let mut params = Params::parse(query);
    let mut required = |name| {
        params
            .one(name)?
            .ok_or_else(|| WebError::parameter(name, "it is missing"))
    };
    match script {
        "data.php" => Ok(urls.below(
            &ids::of_kind(Kind::Game, &required("gameId")?)?,
            "#evidence",
        )),
        "details.php" => {
            let name = required("keyword")?;
            Ok(match search::game_called(snapshot, &name)? {
                Some(game) => urls.page(&game),
                None if search::namesakes(snapshot, &name)?.is_empty() => {
                    urls.with_query("/games", [("q", name)])
                }
                None => urls.namesakes(&name),
            })
        }
        _ => Ok(urls.page(&Id::try_from(required("Id")?).map_err(WebError::not_found)?)),
    }
}
