//! The boards that records describe: each one drawn, a gallery of them, and a game's range of them.

mod drawing;
mod gallery;
mod range;
mod unread;

use actix_web::http::header;
use actix_web::{HttpResponse, web};
use askama::Template;

use crate::reply::Page;

use quinal_archive::views::{self, EvidenceView, Stored, View};
use quinal_archive::{ArchiveError, Snapshot};
use quinal_budget::Work;
use quinal_model::{Board, Id, Kind, Record, text};
use quinal_web::{Params, Shared, Urls, WebError, answers, ids, read_as};

pub use drawing::Drawing;
pub use gallery::Gallery;
pub use range::BoardRange;

const STYLE: &str = include_str!("../../assets/described.css");
const CAVEAT: &str = "This is a diagram drawn from the description, not a picture of the object.";

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/evidence/{id}/board.svg", web::get().to(file))
        .route("/coverage/boards", web::get().to(unread::show));
}

/// A record's board and its revision, without the rest of the record's view.
struct RecordBoard {
    board: Option<Board>,
    revision: i32,
}

impl View for RecordBoard {
    fn of(_: &mut Snapshot, stored: &Stored) -> Result<Self, ArchiveError> {
        let board = match &stored.record {
            Record::Evidence(evidence) => evidence.shown_board(),
            _ => None,
        };
        Ok(Self {
            board,
            revision: stored.revision,
        })
    }
}

fn file_address(urls: &Urls, id: &Id) -> String {
    urls.below(id, "/board.svg")
}

async fn file(archive: Shared, id: web::Path<String>, mut params: Params) -> Page {
    let (id, revision) = (ids::of_kind(Kind::Evidence, &id)?, params.revision()?);
    params.finish()?;
    let svg = read_as(Work::Read, archive, move |snapshot| {
        let RecordBoard { board, revision } = views::get(snapshot, &id, revision)?;
        let board = board.ok_or_else(|| WebError::not_found(format!("{id} gives no board")))?;
        let mut drawing = Drawing::of(&board);
        let caption = format!(
            "The board of {id}, revision {revision}. {CAVEAT} {}",
            drawing.notes()
        );
        drawing.standalone = Some((caption, STYLE));
        Ok::<_, WebError>(text::printable(&answers::html(&drawing)?).into_owned())
    });
    Ok(HttpResponse::Ok()
        .content_type("image/svg+xml")
        .insert_header((
            header::CONTENT_SECURITY_POLICY,
            "default-src 'none'; style-src 'unsafe-inline'",
        ))
        .body(svg.await?))
}

/// A record's board with its caption, for the record's page.
#[derive(Template)]
#[template(path = "boards/figure.html")]
pub struct BoardFigure<'a> {
    board: &'a Board,
    drawn: Drawn,
    file: String,
    manual: String,
}

#[derive(Clone)]
struct Drawn {
    svg: String,
    notes: String,
}

impl<'a> BoardFigure<'a> {
    pub fn of(
        snapshot: &mut Snapshot,
        record: &'a EvidenceView,
        urls: &Urls,
    ) -> Result<Option<Self>, WebError> {
        let Some(board) = &record.board else {
            return Ok(None);
        };
        let drawn = snapshot.cached(&record.id, Some(record.revision), |_| {
            let drawing = Drawing::of(board);
            let (svg, notes) = (answers::html(&drawing)?, drawing.notes());
            let bytes = svg.len();
            Ok::<_, WebError>((Drawn { svg, notes }, bytes))
        })?;
        Ok(Some(Self {
            board,
            drawn,
            file: urls.below(
                &record.id,
                &format!("/board.svg?revision={}", record.revision),
            ),
            manual: urls.manual("boards", ""),
        }))
    }
}
