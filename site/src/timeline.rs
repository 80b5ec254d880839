//! Lays out the date ranges of a result, for a page or for a figure.

use askama::Template;

use crate::{lettering, prose};
use quinal_archive::search::Matches;
use quinal_model::{Span, Years};
use quinal_rules::drawing::Tenths;
use quinal_web::{Listing, Urls};

/// Room for half of a year's label at each end of the axis.
const MARGIN: f64 = 36.0;
/// With more distinct ranges than this, those that would be drawn alike are drawn once.
const MOST_ROWS: usize = 400;
/// A row of this height has room for its years in words.
const LABELLED_ROW: f64 = 14.0;
const TEXT_SIZE: f64 = 12.0;
pub const RECORDED_COLOUR: &str = "#8c2a1c";
/// Much lighter, so that the two differ in grey too.
pub const INFERRED_COLOUR: &str = "#6ea3d0";

/// The room that a timeline has, in pixels.
#[derive(Clone, Copy)]
pub struct Size {
    pub width: f64,
    /// The most for all the rows, and for one.
    pub height: f64,
    pub row: f64,
    /// The most years that the axis has room to name.
    pub ticks: i32,
}

/// A drawing on a page, with its caption.
#[derive(Template)]
#[template(path = "parts/timeline.html")]
pub struct Timeline {
    drawing: Drawing,
    figure_href: Option<String>,
}

impl Timeline {
    /// `None` if nothing is dated.
    pub fn of(urls: &Urls, listing: &Listing, matches: &Matches) -> Option<Self> {
        let size = Size {
            width: 640.0,
            height: 130.0,
            row: 9.0,
            ticks: 6,
        };
        Some(Self {
            drawing: Drawing::new(matches, size)?,
            figure_href: listing
                .has_offers(urls)
                .then(|| urls.with_query("/timeline.svg", listing.on_page(1).pairs())),
        })
    }
}

/// Its template is the inside of an `svg` element, and needs no style sheet.
#[derive(Template)]
#[template(path = "parts/timeline-drawing.html")]
pub struct Drawing {
    width: f64,
    row: f64,
    bars: Vec<Bar>,
    ticks: Vec<(f64, String)>,
    extent: Years,
    pub dated: usize,
    pub undated: usize,
    pub has_unrecorded_end: bool,
    /// Whether ranges that look alike share a bar.
    pub is_thinned: bool,
}

struct Bar {
    x: f64,
    width: f64,
    span: Span,
    count: u64,
}

fn length(pixels: &f64) -> Tenths {
    Tenths(*pixels as f32)
}

/// A year's place on an axis on which 1 CE directly follows 1 BCE.
fn place(year: i32) -> f64 {
    f64::from(year) + if year < 0 { 1.0 } else { 0.0 }
}

/// Round years from `first` to `last`, with 1 CE in place of the year 0 that never was.
fn round_years(first: i32, last: i32, most: i32) -> Vec<i32> {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i32.pow(power)));
    let step = steps.find(|step| (last - first) / step < most);
    let step = step.unwrap_or(1_000_000_000);
    let mut years: Vec<_> = (first.div_euclid(step)..=last.div_euclid(step))
        .map(|count| if count == 0 { 1 } else { count * step })
        .filter(|year| (first..=last).contains(year))
        .collect();
    years.dedup();
    years
}

impl Drawing {
    /// `None` if nothing is dated.
    pub fn new(matches: &Matches, size: Size) -> Option<Self> {
        let width = size.width;
        let spans = matches.spans();
        let dated = spans.counted().map(|(_, count)| count as usize).sum();
        let years = || {
            spans
                .counted()
                .flat_map(|(span, _)| span.first.into_iter().chain(span.last))
        };
        let (first, last) = (years().min()?, years().max()?);
        let (start, end) = (first - 2, last + 2);
        let per_year = (width - 2.0 * MARGIN) / (place(end) - place(start));
        let x = |year: i32| MARGIN + (place(year) - place(start)) * per_year;

        // A tick marks the middle of its year, and a bar covers its first and last years whole.
        let bar = |(span, count): (Span, u64)| {
            let left = span.first.map_or(0.0, |year| x(year) - per_year / 2.0);
            let right = span.last.map_or(width, |year| x(year) + per_year / 2.0);
            let drawn = (right - left).max(3.0);
            Bar {
                x: (left + right - drawn) / 2.0,
                width: drawn,
                span,
                count,
            }
        };
        let is_thinned = spans.counted().nth(MOST_ROWS).is_some();
        // Whether a bar has been drawn, by its rounded place and width and whether it is inferred.
        let mut drawn = vec![[[false; 2]; 81]; if is_thinned { 161 } else { 0 }];
        let is_distinct = |bar: &Bar| {
            if !is_thinned {
                return true;
            }
            let look = &mut drawn[(160.0 * bar.x / width) as usize]
                [(80.0 * bar.width / width) as usize][usize::from(bar.span.inferred)];
            let is_first_of_its_look = !*look;
            *look = true;
            is_first_of_its_look
        };
        let bars: Vec<Bar> = spans.counted().map(bar).filter(is_distinct).collect();
        let tick = |year| (x(year), Years::between(year, year).to_string());
        let ticks = round_years(start, end, size.ticks);
        Some(Self {
            width,
            row: (size.height / bars.len() as f64).min(size.row),
            bars,
            ticks: ticks.into_iter().map(tick).collect(),
            extent: Years::between(first, last),
            dated,
            undated: matches.total() - dated,
            has_unrecorded_end: spans.counted().any(|(span, _)| !span.is_recorded()),
            is_thinned,
        })
    }

    /// Each bar with its top.
    fn rows(&self) -> impl Iterator<Item = (f64, &Bar)> {
        let tops = (0..).map(|index| 6.0 + f64::from(index) * self.row);
        tops.zip(&self.bars)
    }

    /// Where the rows end.
    fn axis(&self) -> f64 {
        (self.row * self.bars.len() as f64 + 10.0).round()
    }

    pub fn height(&self) -> f64 {
        self.axis() + 24.0
    }

    pub fn has_labels(&self) -> bool {
        self.row >= LABELLED_ROW
    }

    fn thickness(&self) -> f64 {
        (self.row * 0.6).max(1.0)
    }

    /// Where a bar's label begins or ends, and which: beside the bar if there is room, or else on it.
    fn label_place(&self, bar: &Bar) -> (f64, &'static str) {
        let needed = lettering::width(&bar.label(), TEXT_SIZE) + 6.0;
        if bar.x + bar.width + needed <= self.width {
            (bar.x + bar.width + 6.0, "start")
        } else if needed <= bar.x {
            (bar.x - 6.0, "end")
        } else {
            (bar.x + bar.width / 2.0, "middle")
        }
    }
}

impl Bar {
    fn label(&self) -> String {
        let inferred = if self.span.inferred {
            ", one end inferred"
        } else {
            ""
        };
        let count = prose::number(self.count);
        format!("{}{inferred} ({count})", self.span.years())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_axis_has_no_year_0() {
        assert_eq!(round_years(-2, 3, 6), [-2, -1, 1, 2, 3]);
        assert_eq!(round_years(-1200, 1100, 6), [-1000, -500, 1, 500, 1000]);
        assert!((place(1) - place(-1) - 1.0).abs() < f64::EPSILON);
    }
}
