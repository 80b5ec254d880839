//! Writes a static copy. The server's own routes answer in this process, and each address that a
//! page shows is then written too, so no link can lead to a missing file.

mod destination;
mod engine;

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::future::poll_fn;
use std::io::{BufWriter, Write};
use std::pin::pin;
use std::sync::Arc;

use actix_web::HttpMessage;
use actix_web::body::MessageBody;
use actix_web::dev::{Service, ServiceResponse};
use actix_web::http::header;
use actix_web::test::{TestRequest, init_service};
use anyhow::{Result, anyhow, bail, ensure};
use futures_util::{StreamExt, stream};

pub use destination::Destination;
pub use engine::read_engine;
use quinal_archive::{Archive, ArchiveError, Snapshot, games};
use quinal_export::{FORMATS, Format};
use quinal_model::{Id, Kind};
use quinal_site::copy;
use quinal_web::static_site::{StaticPage, StaticSite};
use quinal_web::{Settings, Urls, WebError};

/// Each thread holds memory of its own. A third writes the files.
const THREADS: usize = 2;
const PAGES_AT_ONCE: usize = 8;
/// A server keeps every game that has been asked for, and a copy asks for them all.
const FILES_BEFORE_FORGETTING: usize = 400;

/// The files that the copy needs.
#[derive(Default)]
struct Queue {
    known: HashSet<String>,
    /// Those that have yet to be written, each with its route.
    waiting: Vec<(String, String)>,
}

impl Queue {
    /// Adds the files that `page` has made addresses for. It may not show them all.
    fn follow(&mut self, page: &StaticPage, is_shown: &dyn Fn(&str) -> bool) {
        for (path, route) in page.take_links() {
            if !self.known.contains(&path) && is_shown(&path) {
                self.known.insert(path.clone());
                self.waiting.push((path, route));
            }
        }
    }
}

/// `progress` is told how many files have been written, and how many are known to be needed.
pub fn write(
    archive: Arc<Archive>,
    base: Option<Urls>,
    engine: Option<Vec<u8>>,
    destination: &mut Destination,
    progress: &dyn Fn(usize, usize),
) -> Result<()> {
    quinal_budget::lift_limits();
    archive.lock_index()?.catch_up()?;
    let (changes, revisions) = archive
        .read(|snapshot| Ok::<_, ArchiveError>((snapshot.changes(), revisions(snapshot)?)))?;
    let site = Arc::new(site(&archive, &revisions, engine.is_some()));
    let base = base.unwrap_or_else(|| Urls::new("", ""));
    let page_at = |route: &str| {
        let page = Arc::new(StaticPage::new(site.clone(), route));
        (base.clone().for_static(page.clone()), page)
    };

    let (urls, root) = page_at("/");
    let records: Vec<_> = revisions.into_iter().map(|(id, _)| id).collect();
    for route in copy::first_routes(&records, site.has_engine) {
        root.link(&route);
    }
    archive.read(|snapshot| write_data(snapshot, &urls, &records, engine, destination))?;
    let playables = archive.read(games::playables)?;
    let mut queue = Queue::default();
    queue.follow(&root, &|_| true);

    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime
        .enable_time()
        .max_blocking_threads(THREADS)
        .build()?;
    runtime.block_on(async {
        let settings = Settings {
            is_read_only: true,
            ..Settings::default()
        };
        let app = crate::server::app(archive.clone().into(), settings, copy::routes);
        let app = init_service(app).await;
        let ask = async |(path, route): (String, String)| {
            let (urls, page) = page_at(&route);
            let request = TestRequest::with_uri(&route).to_request();
            request.extensions_mut().insert(urls);
            (app.call(request).await, path, page)
        };
        let mut written = 0;
        while !queue.waiting.is_empty() {
            let waiting = stream::iter(std::mem::take(&mut queue.waiting));
            let mut answers = waiting.map(ask).buffered(PAGES_AT_ONCE);
            while let Some((response, path, page)) = answers.next().await {
                let failed = |cause: &dyn Display| anyhow!("{}: {cause}", page.route);
                let response = response.map_err(|cause| failed(&cause))?;
                let text = save(response, &path, destination)
                    .await
                    .map_err(|cause| failed(&cause))?;
                queue.follow(&page, &|path| text.contains(&page.file(path)));
                written += 1;
                if written % FILES_BEFORE_FORGETTING == 0 {
                    playables
                        .iter()
                        .for_each(|playable| playable.forget_compiled());
                }
                progress(written, queue.known.len());
            }
        }
        anyhow::Ok(())
    })?;
    let is_unchanged =
        archive.read(|snapshot| Ok::<_, ArchiveError>(snapshot.changes() == changes))?;
    ensure!(
        is_unchanged,
        "the archive was changed meanwhile; try again, or publish an edition with --edition"
    );
    Ok(())
}

/// The latest revision of every record that can be read, the retired included.
fn revisions(snapshot: &mut Snapshot) -> Result<Vec<(Id, i32)>, ArchiveError> {
    let (mut ids, _) = snapshot.retired()?;
    for kind in Kind::ALL {
        ids.extend(snapshot.ids(kind)?);
    }
    ids.into_iter()
        .map(|id| Ok((id.clone(), snapshot.revision(&id)?)))
        .collect()
}

fn site(archive: &Archive, revisions: &[(Id, i32)], has_engine: bool) -> StaticSite {
    let mut latest = HashMap::new();
    for (id, revision) in revisions {
        latest.insert(id.to_string(), *revision);
        if let (Kind::Reconstruction, Some(slug)) = (id.kind(), id.own_key()) {
            latest.insert(slug.to_owned(), *revision);
        }
    }
    let formats = FORMATS.map(|about| match about.format {
        // Its usual ending is that of the record's own JSON.
        Format::Csl => (about.name, "csl.json".to_owned()),
        _ => (about.name, about.extension.to_owned()),
    });
    StaticSite {
        edition: archive.edition(),
        has_engine,
        latest,
        formats: formats.into(),
    }
}

/// Writes the files that only the copy's scripts read.
fn write_data(
    snapshot: &mut Snapshot,
    urls: &Urls,
    records: &[Id],
    engine: Option<Vec<u8>>,
    destination: &mut Destination,
) -> Result<()> {
    let mut searched = BufWriter::new(destination.create(copy::SEARCHED)?);
    copy::write_searched(snapshot, urls, &mut searched)?;
    searched.flush()?;
    let Some(engine) = engine else {
        return Ok(());
    };
    destination.create(copy::ENGINE)?.write_all(&engine)?;
    let reconstructions = records
        .iter()
        .filter(|id| id.kind() == Kind::Reconstruction);
    for slug in reconstructions.filter_map(Id::own_key) {
        let rules = copy::rules(snapshot, urls, slug)?;
        destination
            .create(&copy::rules_path(slug))?
            .write_all(rules.as_bytes())?;
    }
    Ok(())
}

/// Writes an answer to its file, and gives its text if it may have links. A page that says why a record
/// is gone is kept like any other, since a citation may lead there.
async fn save(
    response: ServiceResponse<impl MessageBody>,
    path: &str,
    destination: &mut Destination,
) -> Result<String> {
    if let Some(error) = WebError::behind(&response).filter(|error| !error.is_lasting()) {
        bail!("{error}");
    }
    let mut file = destination.create(path)?;
    if let Some(address) = response.headers().get(header::LOCATION)
        && path.ends_with(".html")
    {
        let page = copy::redirect(address.to_str()?);
        file.write_all(page.as_bytes())?;
        return Ok(page);
    }
    match response.into_body().try_into_bytes() {
        Ok(whole) => {
            file.write_all(&whole)?;
            Ok(String::from_utf8(whole.into()).unwrap_or_default())
        }
        // A long export or an image.
        Err(pieces) => {
            let mut pieces = pin!(pieces);
            while let Some(piece) = poll_fn(|context| pieces.as_mut().poll_next(context)).await {
                file.write_all(&piece.map_err(|cause| anyhow!("{}", cause.into()))?)?;
            }
            Ok(String::new())
        }
    }
}
