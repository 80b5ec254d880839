//! The JSON API.

mod editions;
mod edits;
mod endpoints;
mod exports;
mod finds;
mod history;
mod images;
mod imports;
mod lists;
mod lookups;
mod openapi;
mod overviews;
mod periods;
mod plays;
mod records;
mod studies;
mod summaries;
mod swagger;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::error::JsonPayloadError;
use actix_web::http::{Method, StatusCode, header};
use actix_web::middleware::{Next, from_fn};
use actix_web::{HttpRequest, HttpResponse, ResponseError, guard, web};

use quinal_web::routing::redirect;
use quinal_web::{Urls, WebError, answers, cors};

#[cfg(feature = "openapi")]
pub use openapi::generator::generate as generate_openapi;

const MAX_BODY_BYTES: usize = 64 * 1024;
const SPEC: &str = "/api/openapi.json";

/// Serves everything under `/api`.
pub fn routes(config: &mut web::ServiceConfig) {
    // Asking for plays changes nothing, so it is the one POST that other sites are invited to send.
    let plays_preflight = web::resource("/api/v1/reconstructions/{slug}/plays")
        .guard(guard::Options())
        .to(no_route)
        .wrap(cors::allow([Method::POST]));
    // Routes are tried in turn, and the guard spares a page all those of the API.
    let api = web::scope("")
        .guard(guard::fn_guard(is_for_api))
        .configure(handlers)
        .wrap(from_fn(quinal_web::editions::select))
        .wrap(from_fn(answers::meter))
        .wrap(from_fn(locate_moved_record))
        .wrap(cors::allow(cors::READING))
        .wrap(cors::even_without_origin());
    config.service(plays_preflight).service(api);
}

fn is_for_api(request: &guard::GuardContext) -> bool {
    let path = request.head().uri.path();
    path == "/api" || path.starts_with("/api/")
}

/// Middleware that points the 301 of a merged record at its successor's JSON.
async fn locate_moved_record(
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let mut response = next.call(request).await?;
    if let Some(error) = WebError::behind(&response)
        && let Some(location) = error.location(|id| Urls::of(response.request()).json(id))
    {
        response.headers_mut().insert(header::LOCATION, location);
    }
    Ok(response)
}

fn handlers(config: &mut web::ServiceConfig) {
    let bodies = web::JsonConfig::default()
        .limit(MAX_BODY_BYTES)
        .content_type_required(false)
        .content_type(|_| true);
    endpoints::register!(config);
    config
        .app_data(bodies.error_handler(|error, _| bad_body(&error).into()))
        .route(SPEC, web::get().to(spec))
        .service(redirect("/api", "/api/docs/"))
        .service(redirect("/api/docs", "/api/docs/"))
        .route("/api/docs/{name:.*}", web::get().to(swagger::file))
        .route("/api/{_:.*}", web::to(no_route));
}

async fn spec(urls: Urls) -> HttpResponse {
    HttpResponse::Ok()
        .content_type("application/json")
        .body(openapi::document(&urls))
}

async fn no_route(request: HttpRequest, urls: Urls) -> HttpResponse {
    let address = urls.present().to(request.path());
    if let Some(methods) = openapi::methods_of(request.path()) {
        let detail = format!("{address} takes only {methods}");
        return WebError::new(StatusCode::METHOD_NOT_ALLOWED, detail)
            .with_header(header::ALLOW, methods)
            .error_response();
    }
    let detail = format!(
        "there is no {} {address}; {} lists the routes",
        request.method(),
        urls.present().to(SPEC)
    );
    WebError::not_found(detail).error_response()
}

fn bad_body(error: &JsonPayloadError) -> WebError {
    match error.status_code() {
        StatusCode::PAYLOAD_TOO_LARGE => WebError::new(
            error.status_code(),
            format!("a body may have {MAX_BODY_BYTES} bytes at most"),
        ),
        _ => WebError::parameter("body", error),
    }
}
