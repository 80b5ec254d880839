//! Short lists that come whole, on one page.

use actix_web::get;
use actix_web::web::{Json, Path};
use serde::Serialize;

use quinal_archive::search::{self, Suggestion};
use quinal_archive::views::{self, Citing, GameView, SourceView};
use quinal_model::Kind;
use quinal_web::{Params, Shared, WebError, ids, read, read_searching};

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Whole<T> {
    total: usize,
    items: Vec<T>,
    /// Always null.
    next: Option<String>,
}

pub type Answer<T> = Result<Json<Whole<T>>, WebError>;

pub fn whole<T>(items: Vec<T>) -> Answer<T> {
    Ok(Json(Whole {
        total: items.len(),
        items,
        next: None,
    }))
}

/// Up to ten names and aliases of games that begin as `q` does
#[cfg_attr(feature = "openapi", utoipa::path(tag = "search", params(("q" = Option<String>, Query)), responses((status = OK, description = "The names.", body = inline(Whole<Suggestion>)))))]
#[get("/api/v1/suggestions")]
pub async fn suggestions(archive: Shared, mut params: Params) -> Answer<Suggestion> {
    let typed = params.one("q")?.unwrap_or_default();
    params.finish()?;
    read(archive, move |snapshot| {
        whole(search::suggestions(snapshot, &typed)?)
    })
    .await
}

/// Every game that goes by a name
#[cfg_attr(feature = "openapi", utoipa::path(tag = "games", responses((status = OK, description = "The games.", body = inline(Whole<GameView>)))))]
#[get("/api/v1/names/{name}")]
pub async fn namesakes(archive: Shared, name: Path<String>, params: Params) -> Answer<GameView> {
    params.finish()?;
    read(archive, move |snapshot| {
        whole(search::namesake_games(snapshot, &name)?)
    })
    .await
}

/// The evidence that cites a source, in the order of the source's pages
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", responses((status = OK, description = "The citations.", body = inline(Whole<Citing>)))))]
#[get("/api/v1/sources/{id}/citations")]
pub async fn citations(archive: Shared, id: Path<String>, params: Params) -> Answer<Citing> {
    let id = ids::of_kind(Kind::Source, &id)?;
    params.finish()?;
    read_searching(archive, move |snapshot| {
        let source: SourceView = views::get(snapshot, &id, None)?;
        whole(search::citing(snapshot, &source.id)?)
    })
    .await
}
