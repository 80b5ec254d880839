//! Maps of evidence, drawn as SVG. Panning and zooming are links.

mod basemap;
mod colouring;
mod drawing;
mod extent;
mod labels;
mod marks;
mod path;
mod viewport;

use std::sync::Arc;

use actix_web::web;
use askama::Template;

use crate::criteria;
use crate::editions::SearchCitation;
use crate::lists::{self, Choice};
use crate::prose;
use crate::reply::{Page, Reply, search_page};
use crate::timeline::Timeline;
use crate::views::Views;
pub use colouring::{Colouring, Ink};
pub use drawing::{Drawing, Options};
use quinal_archive::search::{self, Matches, Scope};
use quinal_archive::{Snapshot, areas};
use quinal_model::Kind;
use quinal_web::{Listing, Params, Shared, Urls, WebError, query_string};
pub use viewport::{Canvas, ScaleBar};
use viewport::{Viewport, WIDTHS};

#[derive(Template)]
#[template(path = "map.html")]
struct MapPage {
    urls: Urls,
    listing: Listing,
    chosen: Vec<Choice>,
    areas: Arc<[String]>,
    map: Map,
    timeline: Option<Timeline>,
    total: u64,
    undated: usize,
    citation: SearchCitation,
}

/// A drawing on a page, with its controls and its legend.
#[derive(Template)]
#[template(path = "parts/map.html")]
pub struct Map {
    urls: Urls,
    listing: Listing,
    drawing: Drawing,
    /// The view that the reader has chosen, which a change of filter keeps.
    view: Option<Viewport>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config.route("/map", web::get().to(show));
}

async fn show(archive: Shared, urls: Urls, mut params: Params) -> Page {
    let width = params.number("width", WIDTHS)?;
    let canvas = width.map_or(Canvas::PAGE, |width| Canvas::handheld(width.into()));
    let options = Options::read(&mut params, canvas)?;
    let listing = Listing::read(Scope::Only(Kind::Evidence), params)?;
    search_page(archive, move |snapshot| {
        let matches = search::matches(snapshot, &listing.criteria()?)?;
        let map = Map::new(snapshot, &urls, &listing, &matches, options)?;
        let pairs = listing.pairs().into_iter().chain(map.parameters());
        let route = format!("/map{}", query_string(pairs));
        let search = criteria::in_words(snapshot, &listing)?;
        Reply::of(&MapPage {
            citation: SearchCitation::new(
                snapshot,
                &urls,
                &route,
                "Map",
                &search,
                matches.total(),
            )?,
            chosen: lists::chosen(snapshot, &listing, |listing| map.address("/map", listing))?,
            areas: areas::names(snapshot)?,
            map,
            timeline: Timeline::of(&urls, &listing, &matches),
            total: matches.total() as u64,
            undated: matches.undated,
            listing,
            urls,
        })
    })
    .await
}

fn parameters(view: Option<Viewport>, colouring: Colouring) -> Vec<(&'static str, String)> {
    let mut pairs = vec![("colour", colouring.name().to_owned())];
    pairs.extend(view.map(|view| ("view", view.to_string())));
    pairs
}

impl Map {
    /// A map that is fitted to its records. `None` if none of them can be placed.
    pub fn of(
        snapshot: &mut Snapshot,
        urls: &Urls,
        listing: &Listing,
        matches: &Matches,
    ) -> Result<Option<Self>, WebError> {
        let options = Options {
            canvas: Canvas::PAGE,
            view: None,
            colouring: Colouring::Type,
        };
        let map = Self::new(snapshot, urls, listing, matches, options)?;
        Ok(Some(map).filter(|map| map.drawing.unplaced < matches.total()))
    }

    fn new(
        snapshot: &mut Snapshot,
        urls: &Urls,
        listing: &Listing,
        matches: &Matches,
        options: Options,
    ) -> Result<Self, WebError> {
        let links = Some((urls.clone(), listing.clone()));
        let drawing = Drawing::new(snapshot, matches, options, links)?;
        Ok(Self {
            urls: urls.clone(),
            listing: listing.clone(),
            view: options.view.map(|_| drawing.viewport),
            drawing,
        })
    }

    fn parameters(&self) -> Vec<(&'static str, String)> {
        parameters(self.view, self.drawing.colouring)
    }

    /// The address of a search that is drawn as this one is.
    fn address(&self, route: &str, listing: &Listing) -> String {
        let pairs = listing.pairs().into_iter().chain(self.parameters());
        self.urls.with_query(route, pairs)
    }

    /// The address of this search, drawn in another way.
    fn redrawn(&self, view: Option<Viewport>, colouring: Colouring) -> String {
        let pairs = self.listing.pairs().into_iter();
        self.urls
            .with_query("/map", pairs.chain(parameters(view, colouring)))
    }

    /// The links that pan and zoom, each with its sign, its name and its address.
    fn controls(&self) -> [(&'static str, &'static str, String); 7] {
        let colouring = self.drawing.colouring;
        let to = |east, north, zoom| {
            let view = self.drawing.viewport.changed(east, north, zoom);
            self.redrawn(Some(view), colouring)
        };
        [
            ("+", "Zoom in", to(0.0, 0.0, 2.0)),
            ("−", "Zoom out", to(0.0, 0.0, 0.5)),
            ("←", "West", to(-0.3, 0.0, 1.0)),
            ("↑", "North", to(0.0, 0.2, 1.0)),
            ("↓", "South", to(0.0, -0.2, 1.0)),
            ("→", "East", to(0.3, 0.0, 1.0)),
            ("Fit", "Fit to the records", self.redrawn(None, colouring)),
        ]
    }

    fn colourings(&self) -> [(Colouring, String); 2] {
        [Colouring::Type, Colouring::Date]
            .map(|colouring| (colouring, self.redrawn(self.view, colouring)))
    }
}
