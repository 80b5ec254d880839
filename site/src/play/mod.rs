//! The pages on which a reconstruction is played. An address holds the whole game, so a move is
//! a link, and only what needs chance is a form.

mod drafts;
mod gallery;
mod opening;
mod pages;

use std::time::Instant;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpRequest, HttpResponse, web};
use askama::Template;

pub use opening::Opening;
pub use pages::{ENGINE, Engine, rules_path};

use crate::assets::BOARD_CSS;
use crate::passages::MarkedText;
use crate::reply::{MAX_LOCATION, Page, Reply, page_as};
use pages::{clauses, pages};
use quinal_archive::games::{self, Prepared};
use quinal_archive::views::{self, History, ReconstructionView};
use quinal_archive::{ArchiveError, Snapshot};
use quinal_budget::Work;
use quinal_export::MetaTags;
use quinal_model::{Id, OriginKind};
use quinal_rules::drawing::Drawing;
use quinal_table::{Clauses, EDITED, GameParams, Host, Outcome, Panel, Room, Table};
use quinal_web::{Params, Shared, Urls, WebError, answers, read_as};

/// An address shorter than this is replayed in no time.
const SHORT_ADDRESS: usize = 400;

#[derive(Template)]
#[template(path = "play.html")]
struct PlayPage<'a> {
    urls: Urls,
    record: &'a ReconstructionView,
    /// The records that the chosen options describe.
    described: Vec<Id>,

    /// None for a draft, and for an earlier release's rules that the database never held.
    history: Option<History>,
    draft: Option<&'a str>,
    panel: Panel,
    clauses: Clauses<'a>,
    texts: Vec<MarkedText<'a>>,
    has_dump: bool,
    /// These rules as an arm, for links to the pages that compare them.
    arm: String,
    engine: Option<Engine>,
}

#[derive(Template)]
#[template(path = "embed.html")]
struct EmbedPage<'a> {
    urls: Urls,
    record: &'a ReconstructionView,
    panel: Panel,
    whole_page: String,
    engine: Option<Engine>,
}

/// One request for a game.
struct PlayRequest {
    params: GameParams,
    slug: String,
    route: String,
    urls: Urls,
    /// An ordinary game counts as reading, so that costly ones do not hold it up.
    work: Work,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/play", web::get().to(gallery::show))
        .service(
            web::resource(["/play/{slug}", "/embed/{slug}", drafts::PLAY_ROUTE])
                .get(show)
                .post(act),
        )
        .route("/play/{slug}/diagram.svg", web::get().to(diagram))
        .configure(drafts::routes);
}

impl PlayPage<'_> {
    fn meta_tags(&self) -> MetaTags {
        let citation = self.panel.citation.as_ref();
        MetaTags::of_reconstruction(self.record, citation.map(|citation| &*citation.position))
    }

    fn citation(&self) -> String {
        MetaTags::of_rules(self.urls.base().as_deref(), self.record).citation()
    }

    /// The page that compares these rules with a copy of them.
    fn comparison(&self) -> String {
        let arm = ("arm", self.arm.clone());
        self.urls.with_query("/compare", [arm.clone(), arm])
    }

    fn editor(&self) -> String {
        let (slug, revision) = (
            self.record.link.slug.clone(),
            self.record.revision.to_string(),
        );
        self.urls
            .with_query("/try", [("from", slug), ("revision", revision)])
    }

    fn is_first_paraphrase(&self, index: &usize) -> bool {
        self.texts.iter().position(MarkedText::is_paraphrase) == Some(*index)
    }
}

impl PlayRequest {
    fn new(http: &HttpRequest, query: Params) -> Result<Self, WebError> {
        let params = GameParams::read(query.0)?;
        if params.draft.is_some() != (http.path() == drafts::PLAY_ROUTE) {
            return Err(WebError::parameter(
                "draft",
                format!(
                    "{} needs one, and no other page takes one",
                    Urls::of(http).present().to(drafts::PLAY_ROUTE)
                ),
            ));
        }
        let is_costly = params.draft.is_some()
            || params.position.is_some()
            || http.query_string().len() > SHORT_ADDRESS;
        Ok(Self {
            params,
            slug: http.match_info().query("slug").to_owned(),
            route: http.path().to_owned(),
            urls: Urls::of(http),
            work: if is_costly { Work::Game } else { Work::Read },
        })
    }

    /// Compiles the rules that the address names.
    fn prepare(&self, snapshot: &mut Snapshot) -> Result<Prepared, WebError> {
        let (params, slug) = (&self.params, &self.slug);
        let playable = match (&params.draft, &params.hash) {
            (Some(packed), _) => games::draft(snapshot, &drafts::unpack(packed)?),
            (None, Some(hash)) => games::playable_with_hash(snapshot, slug, params.revision, hash),
            (None, None) => games::playable(snapshot, slug, params.revision),
        };
        let prepared = playable.and_then(|playable| playable.prepare(&params.options));
        prepared.map_err(|error| match error {
            ArchiveError::Rules(mistake) if params.draft.is_some() => {
                WebError::parameter("draft", mistake)
            }
            other => other.into(),
        })
    }

    fn table<'a>(&self, prepared: &'a Prepared) -> Result<Table<'a>, WebError> {
        let pages = pages(&self.urls, &self.route, &self.params, prepared);
        Ok(Table::new(prepared.rulebook(), self.params.clone(), pages)?)
    }

    /// The page of a game. One that has just changed gets a redirect to its address instead, unless
    /// that is too long for a header.
    fn reply(
        &self,
        snapshot: &mut Snapshot,
        prepared: &Prepared,
        (table, outcome): (Table, Outcome),
    ) -> Result<Reply, WebError> {
        if let Outcome::Changed = outcome
            && let address = table.address().here()
            && address.len() <= MAX_LOCATION
        {
            return Ok(Reply::SeeOther(address));
        }
        let is_refused = matches!(outcome, Outcome::Refused(_));
        let html = self.render(snapshot, prepared, &table, outcome)?;
        Ok(if is_refused {
            Reply::Refused(StatusCode::BAD_REQUEST, html)
        } else {
            Reply::Html(html)
        })
    }

    fn render(
        &self,
        snapshot: &mut Snapshot,
        prepared: &Prepared,
        table: &Table,
        outcome: Outcome,
    ) -> Result<String, WebError> {
        let (params, mut view) = (&table.params, views::reconstruction(snapshot, prepared)?);
        if params.draft.is_some() {
            let edited = games::edited_clauses(snapshot, &prepared.playable.source)?;
            for clause in &mut view.clauses {
                if edited.iter().any(|other| other.name == clause.name) {
                    clause.basis = EDITED;
                }
            }
        }
        let view = &view;
        let address = table.address();
        let room = if address.is_embedded() {
            Room::Narrow
        } else {
            Room::Whole
        };
        let engine = Engine::of(&self.urls, &self.route, params, prepared, room);
        let mut panel = table.panel(
            if self.urls.is_live() {
                room
            } else {
                Room::Still
            },
            outcome,
        );
        if address.is_embedded() {
            return answers::html(&EmbedPage {
                urls: self.urls.clone(),
                record: view,
                panel,
                whole_page: address.whole_page(),
                engine,
            });
        }
        let chosen = params.clause.as_deref();
        let clause_href = |name: &str| {
            if self.urls.is_live() {
                address.clause(name)
            } else {
                format!("#clause-{name}")
            }
        };
        if let Some(name) = chosen {
            let clause = view.clauses.iter().find(|clause| clause.name == name);
            let clause = clause.ok_or_else(|| {
                WebError::parameter("clause", format!("there is no clause “{name}”"))
            })?;
            panel.board.light(&clause.sites);
        }
        let texts = games::cited_texts(snapshot, prepared)?;
        let draft = params.draft.as_deref();
        let history = if draft.is_some() || prepared.playable.is_superseded {
            None
        } else {
            Some(views::revisions(snapshot, &prepared.playable.id)?)
        };
        let page = PlayPage {
            urls: self.urls.clone(),
            record: view,
            described: prepared.described(),
            history,
            draft,
            panel,
            clauses: clauses(&self.urls, view, &texts, chosen, &clause_href),
            texts: texts
                .iter()
                .map(|text| MarkedText::cited(&self.urls, text, chosen, &clause_href))
                .collect(),
            has_dump: snapshot.has_imported(OriginKind::Dump)?,
            arm: prepared.arm(None).to_string(),
            engine,
        };
        answers::html(&page)
    }
}

async fn show(archive: Shared, http: HttpRequest, query: Params) -> Page {
    let request = PlayRequest::new(&http, query)?;
    page_as(request.work, archive, move |snapshot| {
        let prepared = request.prepare(snapshot)?;
        request.reply(snapshot, &prepared, request.table(&prepared)?.attempt()?)
    })
    .await
}

/// Does what a form asks, and goes to the address of the result.
async fn act(archive: Shared, http: HttpRequest, query: Params, form: web::Bytes) -> Page {
    let request = PlayRequest::new(&http, query)?;
    page_as(Work::Game, archive, move |snapshot| {
        let prepared = request.prepare(snapshot)?;
        let (table, started) = (request.table(&prepared)?, Instant::now());
        // Half of the time is kept for replaying what was played.
        let kept = quinal_budget::time_left().map(|left| left / 2);
        let host = Host {
            clock: &|| started.elapsed(),
            has_time: &|| quinal_budget::time_left() > kept,
            seed: getrandom::u64().map_err(WebError::internal)?,
        };
        let played = table.submit(&String::from_utf8_lossy(&form), &host)?;
        request.reply(snapshot, &prepared, played)
    })
    .await
}

/// The position alone, as a file for print.
async fn diagram(archive: Shared, http: HttpRequest, query: Params) -> Page {
    let request = PlayRequest::new(&http, query)?;
    let svg = read_as(request.work, archive, move |snapshot| {
        let prepared = request.prepare(snapshot)?;
        let session = request.table(&prepared)?.session;
        let board = Drawing::still(&prepared.rules, session.game().position());
        Ok(board.svg_file(&prepared.playable.source.title, BOARD_CSS))
    });
    Ok(HttpResponse::Ok()
        .content_type("image/svg+xml")
        .insert_header((
            header::CONTENT_SECURITY_POLICY,
            "default-src 'none'; style-src 'unsafe-inline'",
        ))
        .body(svg.await?))
}
