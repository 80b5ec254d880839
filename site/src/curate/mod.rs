//! The pages on which curators sign in and write.

mod columns;
mod fields;
mod form;
mod import;
mod layout;
mod merging;
mod period;
mod record;
mod values;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, web};
use askama::Template;

pub use form::{Form, Sender};

use crate::reply::Page;
use quinal_model::Id;
use quinal_web::{CONTENT_POLICY, Params, Shared, Urls, WebError, access, work_on};

const DESK: &str = "/curate";

#[derive(Template)]
#[template(path = "curate/desk.html")]
struct Desk {
    urls: Urls,
    sender: Sender,
    /// The route to go on to after signing in.
    next: String,
    fault: Option<WebError>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .service(web::resource(DESK).get(desk).post(sign_in))
        .route("/curate/sign-out", web::post().to(sign_out))
        .configure(import::routes)
        .configure(period::routes)
        .configure(record::routes);
}

/// Begins a page with a curator's forms, which no cache may keep and no other site may frame.
pub fn private(status: StatusCode) -> HttpResponseBuilder {
    let mut response = HttpResponse::build(status);
    response
        .content_type(header::ContentType::html())
        .insert_header((header::CACHE_CONTROL, "no-store"))
        .insert_header((
            header::CONTENT_SECURITY_POLICY,
            format!("{CONTENT_POLICY}; frame-ancestors 'none'"),
        ));
    response
}

pub fn see_other(address: &str) -> HttpResponseBuilder {
    let mut response = HttpResponse::SeeOther();
    response.insert_header((header::LOCATION, address));
    response
}

/// A value that tells one showing of a form from another.
pub fn nonce() -> Result<u64, WebError> {
    getrandom::u64().map_err(WebError::internal)
}

/// The records that a refusal names, whose histories the curator may have to go to.
pub fn records_named(fault: &WebError) -> Vec<Id> {
    let mut ids = Vec::new();
    if [StatusCode::CONFLICT, StatusCode::GONE].contains(&fault.status) {
        let words = fault.detail.split([' ', ',', ';']);
        ids.extend(words.filter_map(Id::parse));
    }
    ids
}

fn show(page: &impl Template, fault: Option<&WebError>) -> Page {
    let html = page.render().map_err(WebError::from)?;
    Ok(private(fault.map_or(StatusCode::OK, |fault| fault.status)).body(html))
}

fn to_sign_in(request: &HttpRequest) -> HttpResponse {
    see_other(&Urls::of(request).with_query(DESK, [("next", request.path().to_owned())])).finish()
}

async fn desk(archive: Shared, request: HttpRequest, mut params: Params) -> Page {
    access::check_writable(&request)?;
    let next = params.one("next")?.unwrap_or_default();
    params.finish()?;
    show(
        &Desk {
            urls: Urls::of(&request),
            sender: Sender::of(&archive, &request).await?,
            next,
            fault: None,
        },
        None,
    )
}

async fn sign_in(archive: Shared, request: HttpRequest, urls: Urls, payload: web::Payload) -> Page {
    let form = Form::receive(&archive, &request, payload, 0).await?;
    let (token, next) = (form.get("token").trim().to_owned(), form.get("next"));
    let fault = match form.curator() {
        Err(fault) => Some(fault),
        Ok(_) if token.is_empty() => Some(access::unauthorized("give your token")),
        Ok(_) => None,
    };
    if fault.is_some() {
        let desk = Desk {
            urls,
            sender: form.sender.clone(),
            next: next.to_owned(),
            fault,
        };
        return show(&desk, desk.fault.as_ref());
    }
    let secret = work_on(archive, move |archive| archive.open_session(&token)).await?;
    // Only a route of the curators' pages is followed, since another might lead to another site.
    let is_ours = (next.starts_with("/curate/") || next.starts_with("/history/"))
        && next
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "/.-".contains(c));
    Ok(see_other(&urls.to(if is_ours { next } else { DESK }))
        .insert_header(access::cookie(&urls, Some(&secret)))
        .finish())
}

async fn sign_out(
    archive: Shared,
    request: HttpRequest,
    urls: Urls,
    payload: web::Payload,
) -> Page {
    let form = Form::receive(&archive, &request, payload, 0).await?;
    if let Some(session) = form.sender.0.clone() {
        form.curator()?;
        work_on(archive, move |archive| archive.end_session(&session.secret)).await?;
    }
    Ok(see_other(&urls.to(DESK))
        .insert_header(access::cookie(&urls, None))
        .finish())
}
