//! What a page's handler answers with, and the page that shows an error.

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentType, HeaderValue};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use quinal_archive::Snapshot;
use quinal_budget::Work;
use quinal_web::{Shared, Urls, WebError, answers};

/// The longest address that a redirect may give. By default nginx answers 502 if an answer's headers
/// take more than 4 KB together.
pub const MAX_LOCATION: usize = 3_600;

/// A handler's answer. [`show_errors`] makes a page of its error.
pub type Page = Result<HttpResponse, WebError>;

/// A page's markup, or where to go instead.
pub enum Reply {
    Html(String),
    /// A page that says what was wrong, and keeps what was typed.
    Refused(StatusCode, String),
    SeeOther(String),
}

impl Reply {
    pub fn of(template: &impl Template) -> Result<Self, WebError> {
        answers::html(template).map(Self::Html)
    }
}

/// Reads the archive on a blocking thread, and sends the reply that `work` makes there.
pub async fn page(
    archive: Shared,
    work: impl FnOnce(&mut Snapshot) -> Result<Reply, WebError> + Send + 'static,
) -> Page {
    page_as(Work::Read, archive, work).await
}

/// Like [`page`], for work that searches.
pub async fn search_page(
    archive: Shared,
    work: impl FnOnce(&mut Snapshot) -> Result<Reply, WebError> + Send + 'static,
) -> Page {
    page_as(Work::Search, archive, work).await
}

pub async fn page_as(
    kind: Work,
    archive: Shared,
    work: impl FnOnce(&mut Snapshot) -> Result<Reply, WebError> + Send + 'static,
) -> Page {
    Ok(quinal_web::read_as(kind, archive, work).await?.into())
}

impl From<Reply> for HttpResponse {
    fn from(reply: Reply) -> Self {
        match reply {
            Reply::Html(html) => HttpResponse::Ok()
                .content_type(ContentType::html())
                .body(html),
            Reply::Refused(status, html) => HttpResponse::build(status)
                .content_type(ContentType::html())
                .body(html),
            Reply::SeeOther(address) => HttpResponse::SeeOther()
                .insert_header((header::LOCATION, address))
                .finish(),
        }
    }
}

/// A drawing that stands alone. It may have styles of its own, and nothing else.
pub fn svg_file(svg: String) -> HttpResponse {
    let policy = "default-src 'none'; style-src 'unsafe-inline'";
    HttpResponse::Ok()
        .content_type("image/svg+xml")
        .insert_header((header::CONTENT_SECURITY_POLICY, policy))
        .body(svg)
}

pub async fn no_page(request: HttpRequest, urls: Urls) -> Page {
    let address = urls.present().to(request.path());
    Err(WebError::not_found(format!(
        "there is no page at {address}"
    )))
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    urls: &'a Urls,
    error: &'a WebError,
    request: &'a HttpRequest,
}

impl ErrorPage<'_> {
    /// The same address, with `value` in place of the name that was refused.
    fn with_candidate(&self, typed: &str, value: &str) -> String {
        let pairs = form_urlencoded::parse(self.request.query_string().as_bytes());
        let pairs = pairs.map(|(name, held)| {
            let is_blamed = self.error.parameter.as_deref() == Some(&name);
            let before = held.trim().strip_suffix(typed).filter(|_| is_blamed);
            let held = before.map_or_else(|| held.to_string(), |before| format!("{before}{value}"));
            (name, held)
        });
        self.urls.with_query(self.request.path(), pairs)
    }
}

/// Middleware that answers a handler's error with a page, and points the 301 of a merged record at
/// its successor. An error cannot do this itself, since it does not know the archive's addresses.
/// It also refuses a redirect that a proxy would not pass on.
pub async fn show_errors(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let mut response = next.call(request).await?.map_into_boxed_body();
    let location = response.headers().get(header::LOCATION);
    if location.is_some_and(|address| address.len() > MAX_LOCATION) {
        let detail = format!("this leads to an address of more than {MAX_LOCATION} characters");
        response = response.error_response(WebError::new(StatusCode::URI_TOO_LONG, detail));
    }
    let Some(error) = WebError::behind(&response) else {
        return Ok(response);
    };
    let urls = &Urls::of(response.request());
    let html = ErrorPage {
        urls,
        error,
        request: response.request(),
    }
    .render()
    .map_err(WebError::from)?;
    if let Some(location) = error.location(|id| urls.page(id)) {
        response.headers_mut().insert(header::LOCATION, location);
    }
    let media_type = HeaderValue::from_static("text/html; charset=utf-8");
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, media_type);
    Ok(response.map_body(|_, _| BoxBody::new(html)))
}
