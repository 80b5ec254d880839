//! The HTTP server.

use std::io;
use std::net::TcpListener;
use std::time::Instant;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::http::{Method, header};
use actix_web::middleware::{DefaultHeaders, Next, from_fn};
use actix_web::{App, HttpResponse, HttpServer, web};
use include_dir::{Dir, include_dir};

use quinal_archive::Archive;
use quinal_budget::Work;
use quinal_web::{CONTENT_POLICY, Settings, Shared, WebError, answers, caching, routing};

static MANUAL: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs");

const SHUTDOWN_SECONDS: u64 = 10;
/// For reading the files of images, which takes no slot.
const SPARE_THREADS: usize = 8;

/// Every route, after those that `first` adds.
pub fn app(
    archive: Shared,
    settings: Settings,
    first: fn(&mut web::ServiceConfig),
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody>,
        Error = actix_web::Error,
        InitError = (),
    >,
> {
    let headers = DefaultHeaders::new()
        .add((header::CONTENT_SECURITY_POLICY, CONTENT_POLICY))
        .add((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .add((header::REFERRER_POLICY, "same-origin"));
    App::new()
        .app_data(archive)
        .app_data(settings)
        .app_data(quinal_site::Manual(&MANUAL))
        .wrap(from_fn(answers::printable))
        .wrap(from_fn(caching::etags))
        .wrap(from_fn(routing::strip_prefix))
        .wrap(headers)
        .wrap(from_fn(logged))
        .route("/health", web::get().to(health))
        .configure(first)
        .configure(quinal_api::routes)
        .configure(quinal_site::routes)
}

/// Serves until SIGTERM or Ctrl-C, then lets the requests under way finish.
/// `on_ready` is called once those signals are being listened for.
pub fn serve(
    archive: Archive,
    settings: Settings,
    listener: TcpListener,
    on_ready: impl FnOnce(),
) -> io::Result<()> {
    let archive = Shared::new(archive);
    let app = move || app(archive.clone(), settings.clone(), |_| {});
    // Work that has a slot must never wait for a thread.
    let slots: usize = Work::ALL.into_iter().map(Work::slots).sum();
    actix_web::rt::System::new().block_on(async {
        let server = HttpServer::new(app)
            .worker_max_blocking_threads(slots + SPARE_THREADS)
            // Otherwise a client that has gone is not noticed until its answer is sent.
            .h1_allow_half_closed(false)
            .shutdown_timeout(SHUTDOWN_SECONDS)
            .shutdown_signal(stop_signal()?)
            .listen(listener)?
            .run();
        on_ready();
        server.await
    })
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use std::task::Poll;

    use actix_web::rt::signal::unix::{SignalKind, signal};

    let mut signals = [
        signal(SignalKind::terminate())?,
        signal(SignalKind::interrupt())?,
    ];
    Ok(std::future::poll_fn(move |context| {
        let has_come = signals
            .iter_mut()
            .any(|signal| signal.poll_recv(context).is_ready());
        if has_come {
            Poll::Ready(())
        } else {
            Poll::Pending
        }
    }))
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async {
        let _ = actix_web::rt::signal::ctrl_c().await;
    })
}

async fn health(archive: Shared) -> Result<HttpResponse, WebError> {
    quinal_web::read_as(Work::Health, archive, |_| Ok(())).await?;
    Ok(HttpResponse::Ok().json(serde_json::json!({ "status": "ok" })))
}

async fn logged(
    mut request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let (method, started) = (request.method().clone(), Instant::now());
    // Link checkers ask with HEAD. The HTTP layer remembers that, and leaves the body out.
    if method == Method::HEAD {
        request.head_mut().method = Method::GET;
    }
    let response = next.call(request).await?;
    tracing::debug!(%method, uri = %response.request().uri(), status = response.status().as_u16(), took = ?started.elapsed());
    Ok(response)
}
