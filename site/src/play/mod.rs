//! The pages on which a reconstruction is played. An address holds the whole game, so a move is
//! a link, and only what needs chance is a form.

mod address;
mod citation;
mod clauses;
mod drafts;
mod forms;
mod gallery;
mod opening;
mod opponent;
mod panel;
mod params;
mod replay;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpRequest, HttpResponse, web};
use askama::Template;

pub use opening::Opening;

use crate::assets::BOARD_CSS;
use crate::passages::MarkedText;
use crate::reply::{MAX_LOCATION, Page, Reply, page_as};
use address::Address;
use clauses::{Clauses, EDITED};
use forms::{SetupForm, Submission};
use opponent::{ThinkingTime, affordable};
use panel::Panel;
use params::GameParams;
use quinal_archive::games::{self, Prepared};
use quinal_archive::views::{self, History, ReconstructionView};
use quinal_archive::{ArchiveError, Snapshot};
use quinal_budget::Work;
use quinal_export::MetaTags;
use quinal_model::{Id, OriginKind};
use quinal_rules::drawing::Drawing;
use quinal_rules::session::{Computer, GameSession, moves_between};
use quinal_rules::{Dice, PlayError, Rules, Seat, Step};
use quinal_web::{Params, Shared, Urls, WebError, answers, read_as};
use replay::replay;

/// An address shorter than this is replayed in no time.
const SHORT_ADDRESS: usize = 400;
/// Proxies commonly refuse a request's line of more than 8 KB, and a page's links add to its address.
const MAX_ADDRESS: usize = 7_800;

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
}

#[derive(Template)]
#[template(path = "embed.html")]
struct EmbedPage<'a> {
    urls: Urls,
    record: &'a ReconstructionView,
    panel: Panel,
    whole_page: String,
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
    fn is_first_paraphrase(&self, index: &usize) -> bool {
        self.texts.iter().position(MarkedText::is_paraphrase) == Some(*index)
    }
}

impl PlayRequest {
    fn new(http: &HttpRequest, query: Params) -> Result<Self, WebError> {
        let params = GameParams::read(query)?;
        if params.draft.is_some() != (http.path() == drafts::PLAY_ROUTE) {
            return Err(WebError::parameter(
                "draft",
                format!(
                    "{} needs one, and no other page takes one",
                    Urls::of(http).to(drafts::PLAY_ROUTE)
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
        let prepared = prepared.map_err(|error| match error {
            ArchiveError::Rules(mistake) if params.draft.is_some() => {
                WebError::parameter("draft", mistake)
            }
            other => other.into(),
        })?;
        match params
            .computers
            .iter()
            .find(|player| **player > prepared.rules.players())
        {
            Some(player) => Err(WebError::parameter(
                "computer",
                format!("this game has no player {player}"),
            )),
            None => Ok(prepared),
        }
    }

    fn address<'a>(&'a self, prepared: &'a Prepared, session: &'a GameSession) -> Address<'a> {
        Address::new(&self.urls, &self.route, &self.params, prepared, session)
    }

    /// Leads to a game that has just changed: by a redirect to its address, or, if that is too long
    /// for a header, with its page.
    fn lead_to(
        mut self,
        snapshot: &mut Snapshot,
        prepared: &Prepared,
        mut session: GameSession,
    ) -> Result<Reply, WebError> {
        if self.address(prepared, &session).here().len() > MAX_ADDRESS {
            session = session.latest_turns()?;
        }
        let address = self.address(prepared, &session).here();
        if address.len() <= MAX_LOCATION {
            return Ok(Reply::SeeOther(address));
        }
        // These were asked of the game before it changed.
        (self.params.from, self.params.to, self.params.clause) = (None, None, None);
        self.render(snapshot, prepared, &session, None)
            .map(Reply::Html)
    }

    /// The page of a game. `typed` is a position that was refused, to be shown again.
    fn render(
        &self,
        snapshot: &mut Snapshot,
        prepared: &Prepared,
        session: &GameSession,
        typed: Option<SetupForm>,
    ) -> Result<String, WebError> {
        let (params, mut view) = (&self.params, views::reconstruction(snapshot, prepared)?);
        if params.draft.is_some() {
            let edited = games::edited_clauses(snapshot, &prepared.playable.source)?;
            for clause in &mut view.clauses {
                if edited.iter().any(|other| other.name == clause.name) {
                    clause.basis = EDITED;
                }
            }
        }
        let view = &view;
        let address = self.address(prepared, session);
        if address.is_embedded() {
            let panel = Panel::new(prepared, params, session, &address, false);
            let whole_page = address.whole_page();
            return answers::html(&EmbedPage {
                urls: self.urls.clone(),
                record: view,
                panel,
                whole_page,
            });
        }
        let chosen = params.clause.as_deref();
        let mut panel = Panel::new(prepared, params, session, &address, true);
        if let Some(typed) = typed {
            panel.setup = SetupForm {
                whole: panel.setup.whole,
                ..typed
            };
        }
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
            clauses: Clauses::new(&self.urls, view, &texts, chosen, |name| {
                address.clause(name)
            }),
            texts: texts
                .iter()
                .map(|text| {
                    MarkedText::cited(&self.urls, text, chosen, &|name| address.clause(name))
                })
                .collect(),
            has_dump: snapshot.has_imported(OriginKind::Dump)?,
            arm: prepared.arm(None).to_string(),
        };
        answers::html(&page)
    }
}

async fn show(archive: Shared, http: HttpRequest, query: Params) -> Page {
    let request = PlayRequest::new(&http, query)?;
    page_as(request.work, archive, move |snapshot| {
        let (prepared, params) = (request.prepare(snapshot)?, &request.params);
        let mut session = replay(params, &prepared)?;
        // A move that is asked about is made, if it is legal and no other has the same ends.
        if let Some((from, Some(to))) = params.attempt(&prepared.rules)?
            && let [played] = moves_between(&prepared.rules, session.game(), from, to)[..]
        {
            session.push(Step::Move(played))?;
            return request.lead_to(snapshot, &prepared, session);
        }
        request
            .render(snapshot, &prepared, &session, None)
            .map(Reply::Html)
    })
    .await
}

/// Does what a form asks, and goes to the address of the result.
async fn act(archive: Shared, http: HttpRequest, query: Params, form: web::Bytes) -> Page {
    let request = PlayRequest::new(&http, query)?;
    page_as(Work::Game, archive, move |snapshot| {
        let (prepared, params) = (request.prepare(snapshot)?, &request.params);
        let session = replay(params, &prepared)?;
        let rules = &prepared.rules;
        let session = match Submission::read(&form, rules)? {
            Submission::Play(action, seed) => {
                let seats = Seat::all(rules.players(), &params.computers);
                // Half of the time is kept for replaying what was played.
                let kept = quinal_budget::time_left().map(|left| left / 2);
                let has_time = || quinal_budget::time_left() > kept;
                let clock = ThinkingTime::start();
                let computer = Computer {
                    seats: &seats,
                    level: affordable(params.level, rules)?,
                    may_think: &|| clock.is_left(),
                };
                session.after(action, &computer, &mut Dice::new(seed, 0), has_time)?
            }
            Submission::SetUp(mut typed) => match set_up(rules, &typed) {
                Ok(fresh) => fresh,
                Err(error) => {
                    typed.error = Some(error.to_string());
                    let html = request.render(snapshot, &prepared, &session, Some(typed))?;
                    return Ok(Reply::Refused(StatusCode::BAD_REQUEST, html));
                }
            },
        };
        request.lead_to(snapshot, &prepared, session)
    })
    .await
}

fn set_up<'a>(rules: &'a Rules, typed: &SetupForm) -> Result<GameSession<'a>, PlayError> {
    let setup = typed.notation().parse()?;
    GameSession::new(rules, rules.position(&setup)?)
}

/// The position alone, as a file for print.
async fn diagram(archive: Shared, http: HttpRequest, query: Params) -> Page {
    let request = PlayRequest::new(&http, query)?;
    let svg = read_as(request.work, archive, move |snapshot| {
        let prepared = request.prepare(snapshot)?;
        let session = replay(&request.params, &prepared)?;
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
