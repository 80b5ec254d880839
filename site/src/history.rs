//! Who changed what in a record, and the forms that withdraw it or take it back.

use std::collections::BTreeMap;

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, web};
use askama::Template;
use imara_diff::{Algorithm, Diff, InternedInput};

use crate::curate::{Form, Sender, private, see_other};
use crate::reply::Page;
use quinal_archive::views::{self, Change, Changes, History};
use quinal_model::{Id, text};
use quinal_web::{Params, Shared, Urls, WebError, ids, read, work_on};

/// How many revisions are put into words in the list of them all. Each means reading the record.
const MAX_SUMMARIES: usize = 50;
/// How many words and spaces are shown on each side of a change.
const CONTEXT: usize = 60;

/// Some words of a text that has been changed.
enum Run {
    Kept(String),
    Removed(String),
    Added(String),
}

#[derive(Template)]
#[template(path = "history.html")]
struct HistoryPage {
    urls: Urls,
    history: History,
    shown: Changes,
    /// What each of the latest revisions did, the latest first.
    summaries: Vec<String>,
    latest: Changes,
    sender: Sender,
    reason: String,
    fault: Option<WebError>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(web::resource("/history/{id}").get(show).post(submit));
}

impl HistoryPage {
    /// The revision that the form goes back to. For a withdrawn record, that is by default the last
    /// that it had.
    fn way_back(&self) -> Option<i32> {
        let (shown, latest) = (&self.shown, &self.latest);
        if latest.is_withdrawal && shown.revision == latest.revision {
            return Some(latest.revision - 1);
        }
        (!shown.is_removal && shown.revision < latest.revision).then_some(shown.revision)
    }

    /// Each origin of the record's present values, with the fields that it gives.
    fn fields_by_origin(&self) -> BTreeMap<String, Vec<String>> {
        let mut origins: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (field, origin) in &self.history.fields {
            let fields = origins.entry(origin.to_string()).or_default();
            fields.push(views::field_title(field));
        }
        origins
    }

    fn signing_in(&self) -> String {
        let route = format!("/curate?next=/history/{}", self.history.id);
        self.urls.present().to(&route)
    }

    fn has_form(&self) -> bool {
        let is_possible = match (self.latest.is_removal, self.way_back()) {
            (false, _) => true,
            (true, way_back) => self.latest.is_withdrawal && way_back.is_some(),
        };
        let is_offered = self.sender.curator().is_some() && is_possible;
        self.history.id.kind().is_editable() && (is_offered || self.fault.is_some())
    }
}

fn runs(change: &Change) -> Vec<Run> {
    let [before, after] = [&change.before, &change.after]
        .map(|text| words_and_spaces(text.as_deref().unwrap_or_default()));
    let mut input = InternedInput::default();
    input.update_before(before.iter().copied());
    input.update_after(after.iter().copied());

    let (mut runs, mut kept_from) = (Vec::new(), 0);
    let mut add = |run: fn(String) -> Run, words: &[&str]| {
        if !words.is_empty() {
            runs.push(run(words.concat()));
        }
    };
    let kept = |words: &[_]| match words.len() {
        count if count > 3 * CONTEXT => {
            [&words[..CONTEXT], &[" […] "], &words[count - CONTEXT..]].concat()
        }
        _ => words.to_vec(),
    };
    for hunk in Diff::compute(Algorithm::Myers, &input).hunks() {
        let [removed, added] =
            [hunk.before, hunk.after].map(|range| range.start as usize..range.end as usize);
        add(Run::Kept, &kept(&before[kept_from..removed.start]));
        kept_from = removed.end;
        add(Run::Removed, &before[removed]);
        add(Run::Added, &after[added]);
    }
    add(Run::Kept, &kept(&before[kept_from..]));
    runs
}

/// A sentence, cut at its quotation marks, so that each quoted value can have its own direction.
/// A piece is marked if it was quoted.
fn quotations(sentence: &str) -> Vec<(&str, bool)> {
    let (mut pieces, mut rest) = (Vec::new(), sentence);
    while let Some((before, opened)) = rest.split_once('“')
        && let Some((quoted, after)) = opened.split_once('”')
    {
        pieces.extend([(before, false), (quoted, true)]);
        rest = after;
    }
    pieces.push((rest, false));
    pieces
}

/// The text, cut wherever white space begins or ends.
fn words_and_spaces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = text.find(|c: char| c.is_whitespace() != first.is_whitespace());
        let (piece, rest) = text.split_at(end.unwrap_or(text.len()));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

async fn render(
    archive: Shared,
    urls: Urls,
    id: Id,
    revision: Option<i32>,
    sender: Sender,
    reason: String,
    fault: Option<WebError>,
) -> Page {
    let status = fault.as_ref().map_or(StatusCode::OK, |fault| fault.status);
    let html = read(archive, move |snapshot| {
        let history = views::history(snapshot, &id)?;
        let latest = history.revisions.len() as i32;
        let mut summaries = Vec::new();
        for past in history.revisions.iter().rev().take(MAX_SUMMARIES) {
            summaries.push(views::summary(snapshot, &id, past)?);
        }
        Ok(HistoryPage {
            urls,
            history,
            shown: views::changes(snapshot, &id, revision.unwrap_or(latest))?,
            summaries,
            latest: views::changes(snapshot, &id, latest)?,
            sender,
            reason,
            fault,
        }
        .render()?)
    });
    Ok(private(status).body(html.await?))
}

async fn show(
    archive: Shared,
    request: HttpRequest,
    urls: Urls,
    id: web::Path<String>,
    mut params: Params,
) -> Page {
    let (id, revision) = (ids::of_any_kind(&id)?, params.revision()?);
    params.finish()?;
    let sender = Sender::of(&archive, &request).await?;
    render(archive, urls, id, revision, sender, String::new(), None).await
}

async fn submit(
    archive: Shared,
    request: HttpRequest,
    urls: Urls,
    id: web::Path<String>,
    payload: web::Payload,
) -> Page {
    let id = ids::of_any_kind(&id)?;
    let form = Form::receive(&archive, &request, payload, 0).await?;
    let (revision, subject) = (form.get("revert").parse().ok(), id.clone());
    let done = match form.edit() {
        Err(refusal) => Err(refusal),
        Ok(edit) => {
            work_on(archive.clone(), move |archive| match revision {
                Some(revision) => archive.revert(&subject, revision, &edit),
                None => archive.withdraw(&subject, &edit),
            })
            .await
        }
    };
    match done {
        Ok(_) => Ok(see_other(&urls.history(&id)).finish()),
        Err(fault) => {
            render(
                archive,
                urls,
                id,
                revision,
                form.sender.clone(),
                form.get("reason").to_owned(),
                Some(fault),
            )
            .await
        }
    }
}
