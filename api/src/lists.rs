//! Lists and searches.

use std::collections::BTreeMap;

use actix_web::get;
use serde::Serialize;

use super::exports;
use super::records::{Answer, address_images};
use quinal_archive::Snapshot;
use quinal_archive::search::{Facet, Found, Item, Meanings, Scope, find, matches, meanings};
use quinal_archive::views::{
    AreaView, GameView, Hit, ReconstructionLink, RulesetView, SourceView, View,
};
use quinal_export::Export;
use quinal_model::Kind;
use quinal_web::answers::Json;
use quinal_web::{Listing, Params, Shared, Urls, WebError, read_searching};

#[cfg(feature = "openapi")]
use quinal_archive::views::EvidenceView;

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct List<T> {
    /// How many there are on all pages together.
    total: usize,
    items: Vec<Item<T>>,
    /// The address of the next page, or null on the last.
    next: Option<String>,
    /// For each filter, its 50 commonest values among all the results.
    facets: BTreeMap<&'static str, Vec<Facet>>,
    /// For each kind of tag, how many of the results have any. Most records have none.
    tagged: BTreeMap<String, u64>,
    /// In a list of evidence, how many of the results have no date. With `from` or `to`, how many
    /// records would match but for having none; `dated=false` in their place lists them.
    #[serde(skip_serializing_if = "Option::is_none")]
    undated: Option<usize>,
    /// The other spellings of the words that were searched for too.
    other_spellings: Vec<String>,
    /// The words and phrases of the model-written thesaurus that were searched for too.
    related_words: Vec<String>,
    /// The small words of the query, which a record need not have.
    set_aside: Vec<String>,
    /// What the names of periods and places in the filters were taken to mean.
    meanings: Meanings,
    /// The addresses of searches that have filters in place of the words of `q` that name a period,
    /// a place or a family of games. None of them has been applied.
    offers: Vec<String>,
}

impl<T> List<T> {
    fn of(
        snapshot: &mut Snapshot,
        listing: &Listing,
        found: Found<T>,
        urls: &Urls,
    ) -> Result<Self, WebError> {
        let offers = listing.offers(snapshot, &found.matches)?;
        let facets = found.facets.into_iter();
        Ok(Self {
            meanings: meanings(snapshot, &listing.criteria()?)?,
            offers: offers.iter().map(|offer| offer.json_url(urls)).collect(),
            total: found.total,
            next: listing.next(found.total).map(|next| next.json_url(urls)),
            undated: listing.is_evidence().then_some(found.matches.undated),
            items: found.items,
            tagged: found.tagged,
            other_spellings: found.matches.interpretation.other_spellings,
            related_words: found.matches.interpretation.related_words,
            set_aside: found.matches.interpretation.set_aside,
            facets: facets
                .map(|(filter, values)| (filter.name, values))
                .collect(),
        })
    }
}

/// Sends a page of records that hold no addresses.
async fn list<V: View + Serialize + 'static>(
    archive: Shared,
    urls: Urls,
    scope: Scope,
    params: Params,
) -> Answer {
    list_addressed::<V>(archive, urls, scope, params, |_, _| {}).await
}

/// Sends a page of records, after `address` has turned the routes in each into addresses.
async fn list_addressed<V: View + Serialize + 'static>(
    archive: Shared,
    urls: Urls,
    scope: Scope,
    params: Params,
    address: fn(&mut V, &Urls),
) -> Answer {
    let listing = Listing::read(scope, params)?;
    let json = read_searching(archive, move |snapshot| {
        let mut found = find::<V>(snapshot, &listing.criteria()?)?;
        for item in &mut found.items {
            address(&mut item.record, &urls);
        }
        Json::of(&List::of(snapshot, &listing, found, &urls)?)
    });
    Ok(json.await?.into())
}

/// Search records of every kind
#[cfg_attr(feature = "openapi", utoipa::path(tag = "search", responses((status = OK, description = "A page of results.", body = inline(List<Hit>)))))]
#[get("/api/v1/search")]
pub async fn search(archive: Shared, urls: Urls, params: Params) -> Answer {
    list::<Hit>(archive, urls, Scope::Everything, params).await
}

/// List or search evidence
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", operation_id = "list_evidence", responses((status = OK, description = "A page of results.", body = inline(List<EvidenceView>)))))]
#[get("/api/v1/evidence")]
pub async fn evidence(archive: Shared, urls: Urls, mut params: Params) -> Answer {
    let scope = Scope::Only(Kind::Evidence);
    let Some(format) = exports::format(&mut params)? else {
        return list_addressed(archive, urls, scope, params, address_images).await;
    };
    let criteria = Listing::read(scope, params)?.criteria()?;
    let base_url = urls.base();
    let export = read_searching(archive.clone(), move |snapshot| {
        Ok(Export::of_list(
            format,
            base_url,
            matches(snapshot, &criteria)?,
        ))
    })
    .await?;
    exports::send(archive, export, "evidence").await
}

/// List or search games
#[cfg_attr(feature = "openapi", utoipa::path(tag = "games", responses((status = OK, description = "A page of results.", body = inline(List<GameView>)))))]
#[get("/api/v1/games")]
pub async fn games(archive: Shared, urls: Urls, params: Params) -> Answer {
    list::<GameView>(archive, urls, Scope::Only(Kind::Game), params).await
}

/// List or search DLP's rulesets
#[cfg_attr(feature = "openapi", utoipa::path(tag = "games", responses((status = OK, description = "A page of results.", body = inline(List<RulesetView>)))))]
#[get("/api/v1/rulesets")]
pub async fn rulesets(archive: Shared, urls: Urls, params: Params) -> Answer {
    list::<RulesetView>(archive, urls, Scope::Only(Kind::Ruleset), params).await
}

/// List or search sources
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", responses((status = OK, description = "A page of results.", body = inline(List<SourceView>)))))]
#[get("/api/v1/sources")]
pub async fn sources(archive: Shared, urls: Urls, params: Params) -> Answer {
    list::<SourceView>(archive, urls, Scope::Only(Kind::Source), params).await
}

/// List or search the areas that have an outline
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", responses((status = OK, description = "A page of results.", body = inline(List<AreaView>)))))]
#[get("/api/v1/areas")]
pub async fn areas(archive: Shared, urls: Urls, params: Params) -> Answer {
    list::<AreaView>(archive, urls, Scope::Only(Kind::Area), params).await
}

/// List or search the playable reconstructions
#[cfg_attr(feature = "openapi", utoipa::path(tag = "reconstructions", responses((status = OK, description = "A page of results.", body = inline(List<ReconstructionLink>)))))]
#[get("/api/v1/reconstructions")]
pub async fn reconstructions(archive: Shared, urls: Urls, params: Params) -> Answer {
    list::<ReconstructionLink>(archive, urls, Scope::Only(Kind::Reconstruction), params).await
}
