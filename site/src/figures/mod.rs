//! A search's map and timeline as SVG files for print, each with its title, legend and credit.

mod title;

use actix_web::web;
use askama::Template;

use crate::map::{self, Canvas, Colouring, Ink, ScaleBar};
use crate::reply::{Page, svg_file};
use crate::{lettering, prose, timeline};
use quinal_archive::search::{self, Matches, Scope};
use quinal_export::{CURATORS, DLP};
use quinal_model::Kind;
use quinal_web::{Listing, Params, Shared, answers, read_searching};

/// Of the drawing. The figure has a margin around it.
const WIDTH: f64 = Canvas::PRINT.width;
const MARGIN: f64 = 20.0;
const TITLE_SIZE: f64 = 20.0;
const TEXT_SIZE: f64 = 13.0;
/// The height of a line, for each pixel of its text's size.
const LEADING: f64 = 1.5;
/// What a symbol of the legend takes before its text.
const SYMBOL_WIDTH: f64 = 26.0;

#[derive(Template)]
#[template(path = "figure.html")]
struct Figure {
    title: String,
    description: String,
    blocks: Vec<(f64, Block)>,
    /// Where the next block begins.
    bottom: f64,
}

/// One row of a figure.
enum Block {
    Title(String),
    Text(String),
    Drawing(String),
    /// Each entry with its distance from the left.
    Legend(Vec<(f64, Symbol, &'static str)>),
    Scale(ScaleBar, String),
}

enum Symbol {
    Dot(Ink),
    Group,
    Outline,
    Border,
    Bar(&'static str),
}

impl Figure {
    fn new(title: String) -> Self {
        let lines = lettering::wrapped(&title, TITLE_SIZE, WIDTH);
        let mut figure = Self {
            title,
            description: String::new(),
            blocks: Vec::new(),
            bottom: MARGIN,
        };
        for line in lines {
            figure.add(Block::Title(line), TITLE_SIZE * LEADING);
        }
        figure.bottom += 6.0;
        figure
    }

    fn add(&mut self, block: Block, height: f64) {
        self.blocks.push((self.bottom, block));
        self.bottom += height;
    }

    fn add_text(&mut self, text: &str) {
        for line in lettering::wrapped(text, TEXT_SIZE, WIDTH) {
            self.add(Block::Text(line), TEXT_SIZE * LEADING);
        }
        self.description = format!("{} {text}", self.description).trim().to_owned();
    }

    fn add_legend(&mut self, entries: Vec<(Symbol, &'static str)>) {
        let (mut row, mut x) = (Vec::new(), 0.0);
        for (symbol, text) in entries {
            let width = SYMBOL_WIDTH + lettering::width(text, TEXT_SIZE);
            if x + width > WIDTH {
                self.add(Block::Legend(std::mem::take(&mut row)), 24.0);
                x = 0.0;
            }
            row.push((x, symbol, text));
            x += width + 16.0;
        }
        if !row.is_empty() {
            self.add(Block::Legend(row), 30.0);
        }
    }
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/map.svg", web::get().to(map_figure))
        .route("/timeline.svg", web::get().to(timeline_figure));
}

fn records(count: usize) -> String {
    match count {
        0 => "No records".to_owned(),
        1 => "1 record".to_owned(),
        _ => format!("{} records", prose::number(count)),
    }
}

/// Whose records these are, in the words of the exports.
fn credit(matches: &Matches) -> String {
    let dlps = matches.plots().filter(|plot| plot.is_dlps()).count();
    let is_curated =
        || (matches.facets()).any(|(name, value, _)| (name, value) == ("has", "curation"));
    let authors = match matches.total() - dlps {
        0 if is_curated() => format!("{DLP}, with changes by this archive’s curators"),
        0 => DLP.to_owned(),
        _ if dlps == 0 => CURATORS.to_owned(),
        _ => format!("{DLP}; {CURATORS}"),
    };
    format!("Data: {authors}.")
}

async fn map_figure(archive: Shared, mut params: Params) -> Page {
    let options = map::Options::read(&mut params, Canvas::PRINT)?;
    let listing = Listing::read(Scope::Only(Kind::Evidence), params)?;
    let svg = read_searching(archive, move |snapshot| {
        let matches = search::matches(snapshot, &listing.criteria()?)?;
        let drawing = map::Drawing::new(snapshot, &matches, options, None)?;
        let mut figure = Figure::new(title::of(snapshot, "Map", &listing)?);
        let markup = answers::html(&drawing)?;
        figure.add(Block::Drawing(markup), Canvas::PRINT.height + 10.0);

        let latitude = drawing.viewport.true_latitude();
        let holds = format!("True from north to south, and from east to west at {latitude}.");
        figure.add(Block::Scale(drawing.viewport.scale_bar(), holds), 28.0);
        figure.add_legend(map_legend(&drawing));

        let mut counts = format!("{}.", records(matches.total()));
        if matches.total() > 0 {
            let unplaced = prose::number(drawing.unplaced);
            counts += &format!(" {unplaced} could not be placed.");
        }
        if drawing.in_outlines > 0 {
            let in_outlines = prose::number(drawing.in_outlines);
            counts += &format!(" Placed only by an area, with no mark: {in_outlines}.");
        }
        if drawing.out_of_view > 0 {
            let beyond = prose::number(drawing.out_of_view);
            counts += &format!(" Outside the frame: {beyond}.");
        }
        if matches.plots().any(|plot| plot.points().len() > 1) {
            counts += " A record with several places is shown at each.";
        }
        if options.colouring == Colouring::Date {
            counts += " A record goes by the middle of its range of dates.";
        }
        figure.add_text(&(counts + &left_out(&listing, &matches)));
        figure.add_text(&format!(
            "{} Base map: Natural Earth. Equirectangular projection. Drawn by Quinal.",
            credit(&matches)
        ));
        answers::html(&figure)
    });
    Ok(svg_file(svg.await?))
}

fn map_legend(drawing: &map::Drawing) -> Vec<(Symbol, &'static str)> {
    let dots = drawing.legend().into_iter();
    let mut legend: Vec<_> = dots.map(|(ink, text)| (Symbol::Dot(ink), text)).collect();
    if drawing.has_groups() {
        legend.push((Symbol::Group, "Number of records close together"));
    }
    if drawing.has_outlines() {
        legend.push((Symbol::Outline, "Area in which records are placed"));
    }
    if drawing.has_borders() {
        legend.push((Symbol::Border, "Modern border"));
    }
    legend
}

/// Tells of the records that a period leaves out only because they have no date.
fn left_out(listing: &Listing, matches: &Matches) -> String {
    if listing.has_period() && matches.undated > 0 {
        let undated = records(matches.undated);
        format!(
            " {undated} with no date would otherwise match, and cannot be placed in or out of this period."
        )
    } else {
        String::new()
    }
}

async fn timeline_figure(archive: Shared, params: Params) -> Page {
    let listing = Listing::read(Scope::Only(Kind::Evidence), params)?;
    let svg = read_searching(archive, move |snapshot| {
        let matches = search::matches(snapshot, &listing.criteria()?)?;
        let mut figure = Figure::new(title::of(snapshot, "Timeline", &listing)?);
        let size = timeline::Size {
            width: WIDTH,
            height: 700.0,
            row: 22.0,
            ticks: 11,
        };
        let mut counts = format!("{}.", records(matches.total()));
        if let Some(drawing) = timeline::Drawing::new(&matches, size) {
            let markup = answers::html(&drawing)?;
            figure.add(Block::Drawing(markup), drawing.height() + 6.0);
            let recorded = Symbol::Bar(timeline::RECORDED_COLOUR);
            let mut legend = vec![(recorded, "Earliest to latest possible date")];
            if drawing.has_unrecorded_end {
                let text = "One end is inferred from the game’s other evidence, or is open";
                legend.push((Symbol::Bar(timeline::INFERRED_COLOUR), text));
            }
            figure.add_legend(legend);
            counts += &format!(" {} could not be dated.", prose::number(drawing.undated));
            counts += if drawing.is_thinned {
                " Ranges that are nearly the same share a line."
            } else if drawing.has_labels() {
                " Each distinct range has a line, with its number of records in brackets."
            } else {
                " Each distinct range has a line."
            };
        } else if matches.total() > 0 {
            counts += &format!(" {} could not be dated.", prose::number(matches.total()));
        }
        figure.add_text(&(counts + &left_out(&listing, &matches)));
        figure.add_text(&format!("{} Drawn by Quinal.", credit(&matches)));
        answers::html(&figure)
    });
    Ok(svg_file(svg.await?))
}
