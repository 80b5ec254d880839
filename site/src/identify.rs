//! The page on which a find is described, and compared with the archive's boards.

use std::ops::RangeInclusive;

use actix_web::http::StatusCode;
use actix_web::web;
use askama::Template;

use crate::boards::Drawing;
use crate::prose;
use crate::reply::{Page, Reply, search_page};
use quinal_archive::search::{self, Identification, shape_called, shape_title};
use quinal_model::{BoardShape, Cell, EDGES, Sites, Slab, text};
use quinal_web::{FindRequest, Params, SITES, Shared, Urls, WebError, answers};

pub const ROUTE: &str = "/identify";
/// The rows and columns of the empty grid from which a size is picked.
const PICKER_ROWS: RangeInclusive<u32> = 1..=9;
const PICKER_COLUMNS: RangeInclusive<u32> = 1..=12;
/// Each state of a cell, its value in the form and its name. A click goes on to the next.
const STATES: [(Cell, &str, &str); 3] = [
    (Cell::Plain, "", "plain"),
    (Cell::Marked, "marked", "marked"),
    (Cell::Lost, "lost", "lost"),
];
/// The parameters that the form has controls for. Any others are passed on unseen.
const CONTROLS: [&str; 9] = [
    "board", "shape", "sites", "marks", "broken", "near", "from", "to", "period",
];

#[derive(Template)]
#[template(path = "identify/page.html")]
struct IdentifyPage {
    urls: Urls,
    request: FindRequest,
    slab: Option<Slab>,
    error: Option<WebError>,
    found: Option<Identification>,
    /// The find's diagram. It cannot show which cells are lost, or which edge is broken.
    drawing: Option<String>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config.route(ROUTE, web::get().to(show));
}

/// Takes out what only the form sends: a size that was picked, and the cells of a grid that has
/// since been made smaller.
fn tidy(request: &mut FindRequest) {
    let (picked, had_grid) = (
        request.get("picked").to_owned(),
        !request.get("had_grid").is_empty(),
    );
    request
        .pairs
        .retain(|(name, _)| name != "picked" && name != "had_grid");
    if !picked.is_empty() {
        request.pairs.retain(|(name, _)| name != "board");
        request.pairs.insert(0, ("board".to_owned(), picked));
    }
    if had_grid {
        let [rows, columns] = request.grid_size().unwrap_or_default();
        let is_within = |number: &str, most| number.parse().is_ok_and(|number: u32| number <= most);
        request.pairs.retain(|(name, _)| {
            match name
                .strip_prefix("cell.")
                .and_then(|place| place.split_once('.'))
            {
                Some((row, column)) => is_within(row, rows) && is_within(column, columns),
                None => name != "broken" || rows > 0,
            }
        });
    }
}

async fn show(archive: Shared, urls: Urls, params: Params) -> Page {
    let mut request = FindRequest::read(params)?;
    tidy(&mut request);
    search_page(archive, move |snapshot| {
        let slab = request.slab().unwrap_or_default();
        let mut page = IdentifyPage {
            urls,
            request,
            slab,
            error: None,
            found: None,
            drawing: None,
        };
        if page.request.pairs.is_empty() {
            return Reply::of(&page);
        }
        let inquiry = page.request.inquiry();
        match inquiry.and_then(|inquiry| Ok(search::identify(snapshot, &inquiry)?)) {
            Ok(found) => {
                if !page.slab.as_ref().is_some_and(Slab::is_damaged) {
                    page.drawing = Some(answers::html(&Drawing::of(&found.board))?);
                }
                page.found = Some(found);
                Reply::of(&page)
            }
            // A name that may mean several places has a page that offers them.
            Err(error) if error.status == StatusCode::BAD_REQUEST && error.unresolved.is_none() => {
                page.error = Some(error);
                Ok(Reply::Refused(
                    StatusCode::BAD_REQUEST,
                    answers::html(&page)?,
                ))
            }
            Err(error) => Err(error),
        }
    })
    .await
}

impl IdentifyPage {
    fn hidden_fields(&self) -> Vec<&(String, String)> {
        let is_hidden = |name: &str| !CONTROLS.contains(&name) && !name.starts_with("cell.");
        self.request
            .pairs
            .iter()
            .filter(|(name, _)| is_hidden(name))
            .collect()
    }

    fn marks(&self) -> String {
        let given = self
            .request
            .pairs
            .iter()
            .filter(|(name, _)| name == "marks");
        Vec::from_iter(given.map(|(_, value)| value.as_str())).join(", ")
    }

    fn shapes(&self) -> Vec<(&'static str, &'static str, bool)> {
        let mut choices = shape_choices(self.request.get("shape"));
        choices.retain(|(name, ..)| *name != BoardShape::Unknown.name());
        choices
    }

    fn has_round_sites(&self) -> bool {
        let sites = self.found.as_ref().and_then(|found| found.board.sites);
        matches!(sites, Some(Sites::Holes | Sites::Points))
    }

    /// The class of each broken edge.
    fn broken(&self) -> String {
        let broken = self
            .slab
            .iter()
            .flat_map(|slab| EDGES.into_iter().zip(slab.broken));
        let classes = broken
            .filter(|(_, is_broken)| *is_broken)
            .map(|(edge, _)| format!("broken-{edge}"));
        Vec::from_iter(classes).join(" ")
    }

    fn next(&self) -> Option<String> {
        let query = self
            .request
            .paging
            .next_query(self.found.as_ref()?.total, &self.request.pairs)?;
        Some(self.urls.to(&format!("{ROUTE}{query}#candidates")))
    }

    fn json(&self) -> String {
        let query = quinal_web::query_string(self.request.pairs.clone());
        self.urls.api(&format!("{ROUTE}{query}"))
    }
}

fn state_name(cell: &Cell) -> &'static str {
    let state = STATES.iter().find(|(state, ..)| state == cell);
    state.map_or("", |(.., name)| name)
}

/// Each shape's name and title, and whether it is the one that was typed.
pub fn shape_choices(typed: &str) -> Vec<(&'static str, &'static str, bool)> {
    let chosen = shape_called(typed).ok();
    let choice = |shape: BoardShape| (shape.name(), shape_title(shape), chosen == Some(shape));
    BoardShape::ALL.map(choice).into()
}
