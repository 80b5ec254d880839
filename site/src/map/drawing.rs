//! Draws a result on the base map, for a page or for a figure.

use std::collections::BTreeSet;
use std::sync::Arc;

use askama::Template;

use super::basemap::{self, BASEMAP};
use super::colouring::{Colouring, Ink};
use super::extent::Extent;
use super::labels::{self, Feature, Label, Labels, Room};
use super::marks::{self, Cluster};
use super::path::{self, Path};
use super::viewport::{Canvas, Viewport};
use crate::prose;
use quinal_archive::search::Matches;
use quinal_archive::{Snapshot, areas};
use quinal_model::{Bounds, Id, Kind, Point, Shape, text};
use quinal_web::{Listing, Params, Urls, WebError, numbers};

/// More outlines than this are drawn paler, since they pile up, and are not named.
const FEW_OUTLINES: usize = 12;

/// What an address says of how to draw its search.
#[derive(Clone, Copy)]
pub struct Options {
    pub canvas: Canvas,
    /// A latitude, a longitude and a breadth. Without one, the map is fitted to its records.
    pub view: Option<[f64; 3]>,
    pub colouring: Colouring,
}

impl Options {
    pub fn read(params: &mut Params, canvas: Canvas) -> Result<Self, WebError> {
        let view = |text: String| {
            let cause = "it is a latitude, a longitude and a breadth in degrees";
            numbers(&text).ok_or_else(|| WebError::parameter("view", cause))
        };
        let view = params.one("view")?.map(view).transpose()?;
        let colouring = match params.one("colour")?.as_deref() {
            None | Some("type") => Colouring::Type,
            Some("date") => Colouring::Date,
            Some(other) => {
                let cause = format!("“{other}” is not type or date");
                return Err(WebError::parameter("colour", cause));
            }
        };
        Ok(Self {
            canvas,
            view,
            colouring,
        })
    }
}

/// Its template is the inside of an `svg` element, and needs no style sheet.
#[derive(Template)]
#[template(path = "parts/map-drawing.html")]
pub struct Drawing {
    pub viewport: Viewport,
    pub colouring: Colouring,
    /// For a page: the list to whose parts the marks and outlines lead.
    links: Option<(Urls, Listing)>,
    /// Path data, as are the next three.
    land: String,
    rivers: String,
    lakes: String,
    borders: String,
    outlines: Vec<Outline>,
    marks: Vec<Cluster>,
    labels: Vec<Label>,
    /// Records with no point, and no area that has an outline.
    pub unplaced: usize,
    /// Records whose places are all outside the view.
    pub out_of_view: usize,
    /// Records that only an outline shows.
    pub in_outlines: usize,
}

struct Outline {
    name: String,
    count: u64,
    shape: Arc<Shape>,
    /// Those of each ring.
    bounds: Vec<Bounds>,
    path: String,
}

impl Outline {
    fn new(name: &str, count: u64, shape: Arc<Shape>) -> Self {
        let rings = shape.polygons.iter().flatten();
        Self {
            name: name.to_owned(),
            count,
            bounds: rings
                .map(|ring| path::bounds(ring).unwrap_or(shape.bounds))
                .collect(),
            shape,
            path: String::new(),
        }
    }

    fn draw(&mut self, viewport: Viewport) {
        let mut path = Path::new(viewport);
        for (ring, bounds) in self.shape.polygons.iter().flatten().zip(&self.bounds) {
            path.add_ring(ring, *bounds);
        }
        self.path = path.data;
    }

    /// Points inside it, the most central first.
    fn anchors(&self) -> impl Iterator<Item = Point> {
        let (bounds, centre) = (self.shape.bounds, self.shape.bounds.centre());
        let shares = [0.0, 0.1, -0.1, 0.2, -0.2, 0.35, -0.35];
        let grid = shares.into_iter().flat_map(move |east| {
            shares.map(|north| Point {
                lat: centre.lat + north * (bounds.north - bounds.south),
                lon: centre.lon + east * (bounds.east - bounds.west),
            })
        });
        grid.filter(|point| self.shape.contains(*point))
    }
}

fn extent(matches: &Matches, outlines: &[Option<Outline>]) -> Option<Bounds> {
    let mut extent = Extent::default();
    for point in matches.plots().flat_map(|plot| plot.points()) {
        extent.add(point);
    }
    for bounds in outlines.iter().flatten().flat_map(|one| &one.bounds) {
        extent.add_rectangle(*bounds);
    }
    extent.bounds()
}

impl Drawing {
    pub fn new(
        snapshot: &mut Snapshot,
        matches: &Matches,
        options: Options,
        links: Option<(Urls, Listing)>,
    ) -> Result<Self, WebError> {
        let mut outlines = Vec::new();
        for (name, count) in matches.areas() {
            let shape = if count > 0 {
                areas::shape(snapshot, &Id::from_name(Kind::Area, name))?
            } else {
                None
            };
            outlines.push(shape.map(|shape| Outline::new(name, count, shape)));
        }
        let viewport = match options.view {
            Some(view) => Viewport::new(options.canvas, view),
            None => Viewport::fitting(options.canvas, extent(matches, &outlines)),
        };
        for outline in outlines.iter_mut().flatten() {
            outline.draw(viewport);
        }

        let (mut unplaced, mut out_of_view, mut in_outlines) = (0, 0, 0);
        for plot in matches.plots() {
            let areas = plot.areas().filter_map(|at| outlines[at].as_ref());
            let points = plot.points().map(|point| viewport.shows(point));
            match points.chain(areas.map(|area| !area.path.is_empty())).max() {
                None => unplaced += 1,
                Some(false) => out_of_view += 1,
                Some(true) if plot.points().next().is_none() => in_outlines += 1,
                Some(true) => {}
            }
        }

        let mut outlines: Vec<_> = outlines.into_iter().flatten().collect();
        outlines.retain(|outline| !outline.path.is_empty());
        // A small area is drawn over a large one, so that both can be clicked.
        outlines.sort_by_key(|outline| {
            let bounds = outline.shape.bounds;
            ((bounds.south - bounds.north) * (bounds.east - bounds.west)) as i64
        });

        let mut drawing = Self {
            viewport,
            colouring: options.colouring,
            links,
            land: basemap::layer(&BASEMAP.coasts, viewport),
            rivers: basemap::layer(&BASEMAP.rivers, viewport),
            lakes: basemap::layer(&BASEMAP.lakes, viewport),
            borders: basemap::layer(&BASEMAP.borders, viewport),

            outlines,
            marks: marks::clusters(matches, viewport, options.colouring),
            labels: Vec::new(),
            unplaced,
            out_of_view,
            in_outlines,
        };
        drawing.labels = drawing.place_labels();
        Ok(drawing)
    }

    fn place_labels(&self) -> Vec<Label> {
        let around = |mark: &Cluster| Room {
            at: mark.at,
            reach: (mark.radius + 3.0, mark.radius + 3.0),
        };
        let mut taken: Vec<_> = self.marks.iter().map(around).collect();
        if self.links.is_some() {
            // A page has its scale bar in this corner.
            taken.push(Room {
                at: (0.0, self.viewport.canvas.height),
                reach: (self.viewport.scale_bar().pixels + 90.0, 26.0),
            });
        }
        let mut labels = Labels::avoiding(taken, self.viewport);
        if self.outlines.len() <= FEW_OUTLINES {
            for outline in self.outlines.iter().rev() {
                let (name, count) = (text::abridged(&outline.name, 40), outline.count);
                let text = format!("{name} ({})", prose::number(count));
                labels.add(&text, Feature::Area, outline.anchors());
            }
        }
        labels.add_basemap();
        labels.placed
    }

    /// The colours in use, each with what it stands for.
    pub fn legend(&self) -> Vec<(Ink, &'static str)> {
        let slices = self.marks.iter().flat_map(Cluster::slices);
        let used: BTreeSet<_> = slices.map(|(colour, ..)| colour).collect();
        let entry = |colour| (self.colouring.ink(colour), self.colouring.label(colour));
        used.into_iter().map(entry).collect()
    }

    pub fn has_groups(&self) -> bool {
        self.marks.iter().any(|mark| mark.count() > 1)
    }

    pub fn has_borders(&self) -> bool {
        !self.borders.is_empty()
    }

    pub fn has_outlines(&self) -> bool {
        !self.outlines.is_empty()
    }

    /// The parts of a mark's ring, each as its ink and its `stroke-dasharray`.
    fn slices(&self, mark: &Cluster) -> Vec<(Ink, String)> {
        let slices = mark.slices();
        let dashed = |&(colour, start, length): &(usize, f64, f64)| {
            let dashes = match slices.len() {
                1 => "none".to_owned(),
                _ => format!("0 {start:.1} {length:.1} 999"),
            };
            (self.colouring.ink(colour), dashes)
        };
        slices.iter().map(dashed).collect()
    }

    fn outline_href(&self, outline: &Outline) -> Option<String> {
        let (urls, listing) = self.links.as_ref()?;
        let own = listing.with(|listing| listing.choose("named_area", &outline.name));
        Some(own.page_url(urls))
    }

    fn mark_href(&self, mark: &Cluster) -> Option<String> {
        let (urls, listing) = self.links.as_ref()?;
        let own = listing.with(|listing| {
            listing.refinements.remove("within");
            listing.refinements.0.push(("within", mark.within()));
        });
        Some(own.page_url(urls))
    }
}
