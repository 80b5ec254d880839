//! The different boards in a game's evidence, with their counts by place and period. It is all
//! read from the index, so no record is opened.

use askama::Template;

use super::drawing::Drawing;
use crate::prose;
use quinal_archive::search::{Breakdown, Matches};
use quinal_model::{Board, Span, Years};
use quinal_web::{Layout, Listing, Urls};

const FILTER: &str = "board_description";
/// So many of the commonest boards are drawn, and so many of the others are named.
const MOST_DRAWN: usize = 12;
const MOST_NAMED: usize = 60;
const MOST_COUNTRIES: usize = 6;
const MOST_PERIODS: i32 = 5;
const PERIOD_LENGTHS: [i32; 5] = [100, 200, 500, 1000, 5000];

#[derive(Template)]
#[template(path = "boards/range.html")]
pub struct BoardRange {
    drawn: Vec<Entry>,
    /// The rarer boards, each with its count and its address.
    named: Vec<(String, usize, String)>,
    kinds: usize,
    records: usize,
    gallery: String,
}

struct Entry {
    description: String,
    drawing: Option<Drawing>,
    count: usize,
    href: String,
    places: Vec<(String, usize)>,
    periods: Vec<(String, usize)>,
}

/// Which period of this length a year is in. The first that is CE is 0, and there is no year 0.
fn period_of(year: i32, length: i32) -> i32 {
    (year - i32::from(year > 0)).div_euclid(length)
}

/// The first and last year that are known of a span.
fn ends(span: &Span) -> Option<(i32, i32)> {
    let (first, last) = (span.first.or(span.last)?, span.last.or(span.first)?);
    Some((first.min(last), first.max(last)))
}

/// The shortest length of which a few periods cover all the records.
fn period_length(boards: &[Breakdown]) -> i32 {
    let all = boards
        .iter()
        .flat_map(|board| &board.spans)
        .filter_map(ends);
    let (first, last) = all
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or_default();
    let is_enough =
        |length: &i32| period_of(last, *length) - period_of(first, *length) < MOST_PERIODS;
    PERIOD_LENGTHS
        .into_iter()
        .find(is_enough)
        .unwrap_or((last - first).max(1))
}

/// How many of the records may date from each period.
fn periods(board: &Breakdown, length: i32) -> Vec<(String, usize)> {
    let mut counts = std::collections::BTreeMap::new();
    for (first, last) in board.spans.iter().filter_map(ends) {
        for period in period_of(first, length)..=period_of(last, length) {
            *counts.entry(period).or_default() += 1;
        }
    }
    let named = |(period, count): (i32, usize)| {
        let first = period * length + i32::from(period >= 0);
        (
            Years {
                earliest: Some(first),
                latest: Some(first + length - 1),
            }
            .to_string(),
            count,
        )
    };
    let mut periods: Vec<_> = counts.into_iter().map(named).collect();
    let undated = board.count - board.spans.len();
    periods.extend((undated > 0).then(|| ("undated".to_owned(), undated)));
    periods
}

fn places(board: &Breakdown) -> Vec<(String, usize)> {
    let (shown, others) = board.by.split_at(board.by.len().min(MOST_COUNTRIES));
    let mut places: Vec<_> = shown
        .iter()
        .map(|(name, count)| ((*name).to_owned(), *count))
        .collect();
    let elsewhere = others.iter().map(|(_, count)| count).sum();
    for (name, count) in [
        ("elsewhere", elsewhere),
        ("no country known", board.without),
    ] {
        places.extend((count > 0).then(|| (name.to_owned(), count)));
    }
    places
}

impl BoardRange {
    /// `None` if none of the matches of this listing gives a board.
    pub fn of(urls: &Urls, listing: &Listing, matches: &Matches) -> Option<Self> {
        let boards = matches.breakdown(FILTER, "country");
        let gallery = listing.laid_out(Layout::Gallery);
        let href = |board: &Breakdown| {
            gallery
                .with(|listing| listing.choose(FILTER, board.value))
                .page_url(urls)
        };
        let (common, rare) = boards.split_at(boards.len().min(MOST_DRAWN));
        let length = period_length(common);
        let entry = |board: &Breakdown| Entry {
            description: board.value.to_owned(),
            drawing: Board::described(board.value)
                .ok()
                .map(|board| Drawing::of(&board)),
            count: board.count,
            href: href(board),
            places: places(board),
            periods: periods(board, length),
        };
        let named = rare
            .iter()
            .take(MOST_NAMED)
            .map(|board| (board.value.to_owned(), board.count, href(board)));
        (!boards.is_empty()).then(|| Self {
            drawn: common.iter().map(entry).collect(),
            named: named.collect(),
            kinds: boards.len(),
            records: boards.iter().map(|board| board.count).sum(),
            gallery: gallery.page_url(urls),
        })
    }
}
