//! The pages of single records.

use actix_web::{HttpRequest, web};
use askama::Template;

use crate::boards::BoardRange;
use crate::diagram::Diagram;
use crate::evidence;
use crate::map::Map;
use crate::prose;
use crate::reply::{Reply, page, search_page};
use crate::timeline::Timeline;
use quinal_archive::Snapshot;
use quinal_archive::games;
use quinal_archive::search::{self, Found};
use quinal_archive::views::{
    self, Citing, EvidenceView, GameView, History, Hit, RulesetView, SourceView, View,
};
use quinal_export::MetaTags;
use quinal_model::{Id, Kind, text};
use quinal_web::{Listing, Params, Shared, Urls, WebError, ids};

#[derive(Template)]
#[template(path = "game.html")]
struct GamePage {
    urls: Urls,
    record: GameView,
    meta_tags: MetaTags,
    history: History,
    diagrams: Vec<Diagram>,
    evidence: Related,
}

#[derive(Template)]
#[template(path = "ruleset.html")]
struct RulesetPage {
    urls: Urls,
    record: RulesetView,
    meta_tags: MetaTags,
    history: History,
    diagrams: Vec<Diagram>,
    evidence: Related,
}

#[derive(Template)]
#[template(path = "source.html")]
struct SourcePage {
    urls: Urls,
    record: SourceView,
    meta_tags: MetaTags,
    history: History,
    citing: Vec<Citing>,
    all: String,
}

/// The first page of a game's or ruleset's evidence, and the address of `all` of it.
struct Related {
    found: Found<Hit>,
    all: String,
    boards: Option<BoardRange>,
    map: Option<Map>,
    timeline: Option<Timeline>,
}

/// A record with what every kind of page shows beside it.
struct PageContext<V> {
    record: V,
    history: History,
    urls: Urls,
}

pub fn routes(config: &mut web::ServiceConfig) {
    route(
        config,
        Kind::Evidence,
        |snapshot, context: PageContext<EvidenceView>| {
            evidence::show(snapshot, &context.record, context.history, &context.urls)
        },
    );
    route(
        config,
        Kind::Game,
        |snapshot, context: PageContext<GameView>| {
            let (record, urls) = (&context.record, &context.urls);
            let id = &record.id;
            Reply::of(&GamePage {
                meta_tags: MetaTags::of_game(urls.base().as_deref(), record),
                diagrams: diagrams(snapshot, urls, id)?,
                evidence: related(snapshot, urls, id)?,
                record: context.record,
                history: context.history,
                urls: context.urls,
            })
        },
    );
    route(
        config,
        Kind::Ruleset,
        |snapshot, context: PageContext<RulesetView>| {
            let (record, urls) = (&context.record, &context.urls);
            let id = &record.id;
            Reply::of(&RulesetPage {
                meta_tags: MetaTags::of_ruleset(urls.base().as_deref(), record),
                diagrams: diagrams(snapshot, urls, id)?,
                evidence: related(snapshot, urls, id)?,
                record: context.record,
                history: context.history,
                urls: context.urls,
            })
        },
    );
    route(
        config,
        Kind::Source,
        |snapshot, context: PageContext<SourceView>| {
            let (record, urls) = (&context.record, &context.urls);
            let id = &record.id;
            Reply::of(&SourcePage {
                meta_tags: MetaTags::of_source(urls.base().as_deref(), record),
                citing: search::citing(snapshot, id)?,
                all: Listing::evidence_of(id).page_url(urls),
                record: context.record,
                history: context.history,
                urls: context.urls,
            })
        },
    );
}

type Render<V> = fn(&mut Snapshot, PageContext<V>) -> Result<Reply, WebError>;

fn route<V: View + 'static>(config: &mut web::ServiceConfig, kind: Kind, render: Render<V>) {
    let handler = move |archive: Shared, request: HttpRequest, mut params: Params| async move {
        let (id, revision) = (
            ids::of_kind(kind, request.match_info().query("id"))?,
            params.revision()?,
        );
        params.finish()?;
        let urls = Urls::of(&request);
        let work = move |snapshot: &mut Snapshot| {
            let (record, history) = (
                views::get(snapshot, &id, revision)?,
                views::revisions(snapshot, &id)?,
            );
            render(
                snapshot,
                PageContext {
                    record,
                    history,
                    urls,
                },
            )
        };
        // The other kinds of page search for their record's evidence.
        match kind {
            Kind::Evidence => page(archive, work).await,
            _ => search_page(archive, work).await,
        }
    };
    config.route(
        &format!("/{}/{{id}}", kind.plural()),
        web::get().to(handler),
    );
}

fn diagrams(snapshot: &mut Snapshot, urls: &Urls, record: &Id) -> Result<Vec<Diagram>, WebError> {
    let playables = games::playables_of(snapshot, record)?;
    Ok(playables
        .iter()
        .map(|playable| Diagram::of_start(playable, urls))
        .collect())
}

fn related(snapshot: &mut Snapshot, urls: &Urls, id: &Id) -> Result<Related, WebError> {
    let listing = Listing::evidence_of(id);
    let found = search::find(snapshot, &listing.criteria()?)?;
    Ok(Related {
        all: listing.page_url(urls),
        boards: BoardRange::of(urls, &listing, &found.matches),
        map: Map::of(snapshot, urls, &listing, &found.matches)?,
        timeline: Timeline::of(urls, &listing, &found.matches),
        found,
    })
}
