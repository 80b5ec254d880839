//! The page on which anyone can edit a copy of a reconstruction. Nothing is stored: a draft that
//! is being played travels in the address.

use std::io::{Read, Write};

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, web};
use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::PlayRequest;
use crate::reply::{MAX_LOCATION, Page, Reply, page, page_as};
use quinal_archive::Snapshot;
use quinal_archive::games::{self, DRAFT};
use quinal_budget::Work;
use quinal_model::text;
use quinal_rules::{MAX_FILE_BYTES, RuleError, RuleFile};
use quinal_table::{GameParams, Outcome};
use quinal_web::{Params, Shared, Urls, WebError, answers};

pub const PLAY_ROUTE: &str = "/try/play";
/// Proxies commonly refuse an address of more than 8 KB, and the game needs room too.
const MAX_PACKED: usize = 7_000;
const MAX_FILE_NAME: usize = 200;
const TOO_LONG: &str = "This file is too long to be played here. Use `extends` and state only what \
                        differs, or leave out its notes.";

#[derive(Template)]
#[template(path = "try.html")]
struct Editor {
    urls: Urls,
    text: String,
    /// None until it has been checked.
    findings: Option<Vec<Finding>>,
}

struct Finding {
    is_error: bool,
    message: String,
    /// Its line and column, and that line cut in two at the column. None in an inherited file.
    place: Option<(usize, usize, String, String)>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    // A form spends up to three bytes on each of a file's.
    let bodies = web::PayloadConfig::new(3 * MAX_FILE_BYTES + 1024);
    config.service(
        web::resource("/try")
            .app_data(bodies)
            .get(open)
            .post(submit),
    );
}

fn pack(text: &str) -> std::io::Result<String> {
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::best());
    deflater.write_all(text.as_bytes())?;
    Ok(URL_SAFE_NO_PAD.encode(deflater.finish()?))
}

pub fn unpack(packed: &str) -> Result<String, WebError> {
    let damaged = || {
        WebError::parameter(
            "draft",
            "it cannot be read; the address may have been cut short",
        )
    };
    let bytes = URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?;
    let mut text = String::new();
    // One byte more than a file may have, so that the compiler refuses it for its size.
    let mut inflater = DeflateDecoder::new(&bytes[..]).take(MAX_FILE_BYTES as u64 + 1);
    inflater.read_to_string(&mut text).map_err(|_| damaged())?;
    Ok(text)
}

async fn open(archive: Shared, urls: Urls, mut params: Params) -> Page {
    let (slug, revision, draft) = (
        params.one("from")?,
        params.revision()?,
        params.one("draft")?,
    );
    params.finish()?;
    page(archive, move |snapshot| {
        let text = match draft {
            Some(packed) => unpack(&packed)?,
            None => {
                let slug = match slug {
                    Some(slug) => slug,
                    None => games::example_slug(snapshot)?,
                };
                games::playable(snapshot, &slug, revision)?
                    .source
                    .copy(&format!("my-{slug}"))
            }
        };
        Reply::of(&Editor {
            urls,
            text,
            findings: None,
        })
    })
    .await
}

async fn submit(archive: Shared, urls: Urls, form: web::Bytes) -> Page {
    let field = |wanted: &str| {
        form_urlencoded::parse(&form)
            .find(|(name, _)| name == wanted)
            .map(|(_, value)| value.into_owned())
    };
    let (text, action) = (
        text::unix_lines(&field("text").unwrap_or_default()),
        field("action").unwrap_or_default(),
    );
    if action == "download" {
        let file = RuleFile {
            name: String::new(),
            text,
        };
        let is_plain = |slug: &&str| {
            slug.len() <= MAX_FILE_NAME
                && slug
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
        };
        let name = format!(
            "attachment; filename=\"{}.rules\"",
            file.slug().filter(is_plain).unwrap_or(DRAFT)
        );
        return Ok(HttpResponse::Ok()
            .content_type(header::ContentType::plaintext())
            .insert_header((header::CONTENT_DISPOSITION, name))
            .body(file.text));
    }
    let mut editor = Editor {
        urls: urls.clone(),
        text: text.clone(),
        findings: None,
    };
    let checked = page_as(Work::Game, archive, move |snapshot| {
        check(snapshot, urls, text, action == "play")
    });
    // Whatever goes wrong, the page must give the visitor's text back.
    checked.await.or_else(|refusal| {
        editor.findings = Some(vec![Finding::of_refusal(&refusal)]);
        Ok(Reply::Refused(refusal.status, answers::html(&editor)?).into())
    })
}

fn check(
    snapshot: &mut Snapshot,
    urls: Urls,
    text: String,
    is_to_play: bool,
) -> Result<Reply, WebError> {
    let mut found = games::check_draft(snapshot, &text)?;
    if found.errors.is_empty() {
        found.warnings.extend(outdated_bases(snapshot, &text)?);
    }
    let errors = found.errors.iter().map(|error| (error, true));
    let warnings = found.warnings.iter().map(|warning| (warning, false));
    let mut findings = Vec::new();
    for (fault, is_error) in errors.chain(warnings) {
        quinal_budget::check()?;
        findings.push(Finding::new(fault, is_error, &text));
    }
    if is_to_play && found.errors.is_empty() {
        match play(snapshot, &urls, &text) {
            Ok(game) => return Ok(game),
            Err(refusal) => findings.push(Finding::of_refusal(&refusal)),
        }
    }
    Reply::of(&Editor {
        urls,
        text,
        findings: Some(findings),
    })
}

/// A warning for each clause of the archive's that has been changed, and still claims its source.
fn outdated_bases(snapshot: &mut Snapshot, text: &str) -> Result<Vec<RuleError>, WebError> {
    let draft = games::draft(snapshot, text)?;
    let Some(game) = &draft.stored.game else {
        return Ok(Vec::new());
    };
    let relatives = games::playables_of(snapshot, game)?;
    let mut warnings = Vec::new();
    for clause in games::edited_clauses(snapshot, &draft.source)? {
        let mut known = relatives.iter().flat_map(|other| &other.source.clauses);
        if let Some(citation) = clause.cites.first()
            && known.any(|other| other.name == clause.name)
        {
            warnings.push(citation.record.error(format!(
                "clause `{}` differs from the archive's, so it is shown as edited and not as {}; if its source does not say this, write `supplied`",
                clause.name,
                clause.basis.word()
            )));
        }
    }
    Ok(warnings)
}

/// Redirects to the start of a draft's game, or shows it if its address is too long for a header.
fn play(snapshot: &mut Snapshot, urls: &Urls, text: &str) -> Result<Reply, WebError> {
    let packed = pack(text).map_err(WebError::internal)?;
    if packed.len() > MAX_PACKED {
        return Err(WebError::new(StatusCode::UNPROCESSABLE_ENTITY, TOO_LONG));
    }
    let address = urls.with_query(PLAY_ROUTE, [("draft", packed.clone())]);
    if address.len() <= MAX_LOCATION {
        return Ok(Reply::SeeOther(address));
    }
    let request = PlayRequest {
        params: GameParams {
            draft: Some(packed),
            ..GameParams::default()
        },
        slug: String::new(),
        route: PLAY_ROUTE.to_owned(),
        urls: urls.clone(),
        work: Work::Game,
    };
    let prepared = request.prepare(snapshot)?;
    request.reply(
        snapshot,
        &prepared,
        (request.table(&prepared)?, Outcome::Unchanged),
    )
}

impl Finding {
    fn of_refusal(refusal: &WebError) -> Self {
        Self {
            is_error: true,
            message: refusal.detail.clone(),
            place: None,
        }
    }

    fn new(error: &RuleError, is_error: bool, text: &str) -> Self {
        let (file, line, column) = error.place();
        let mut place = None;
        if file == DRAFT
            && let Some(written) = text.lines().nth(line - 1)
        {
            let before = written.chars().take(column - 1).collect();
            let after = written.chars().skip(column - 1).collect();
            place = Some((line, column, before, after));
        }
        let message = if place.is_some() {
            error.message.clone()
        } else {
            error.to_string()
        };
        Self {
            is_error,
            message,
            place,
        }
    }
}
