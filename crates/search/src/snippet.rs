//! The stretch of a record's text that best shows why it matched.

use std::ops::Range;

use askama::filters::{Escaper, Html};
use serde::Serialize;

use super::Closeness;
use super::highlights::{Finder, Highlight, Sought};
use quinal_model::text;

const WINDOW_BYTES: usize = 220;
const LEAD_BYTES: usize = 55;
/// A window is cut between words, unless there is no space as near as this.
const LONGEST_WORD_BYTES: usize = 30;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Snippet {
    /// The field that it is taken from. `summary` is the archive's model-written paraphrase.
    pub field: &'static str,
    /// Escaped text, with `<mark>` round the words that matched and no other markup.
    pub html: String,
}

pub struct Highlighter {
    finder: Finder,
    clauses: Vec<usize>,
}

impl Highlighter {
    pub(super) fn new(sought: &[Sought]) -> Self {
        let finder = Finder::new(sought);
        Self {
            clauses: finder.clauses(),
            finder,
        }
    }

    /// A snippet of the passage that shows most of the words, or else the opening of the first.
    /// Related words and other spellings are shown only in a record that was found by them.
    pub fn snippet(
        &mut self,
        passages: &[(&'static str, &str)],
        closeness: Closeness,
    ) -> Option<Snippet> {
        let (mut best, mut most) = (None, None);
        for &(field, text) in passages {
            let hits = self.hits(text, closeness);
            let (shown, window) = best_window(text, &hits);
            if Some(shown) > most {
                (best, most) = (Some((field, text, hits, window)), Some(shown));
            }
            if shown == self.clauses.len() {
                break;
            }
        }
        let (field, text, hits, window) = best?;
        Some(Snippet {
            field,
            html: render(text, &hits, window),
        })
    }

    /// The words of a text that match, in order, as far as the first window that shows every clause.
    fn hits(&mut self, mut text: &str, closeness: Closeness) -> Vec<Highlight> {
        let (mut hits, mut start, mut is_complete) = (Vec::new(), 0, false);
        while let Some(end) = self.finder.find(text, start, closeness, &mut hits) {
            start = end;
            if !is_complete && self.are_all_near(&hits, end) {
                is_complete = true;
                let reach = end + WINDOW_BYTES + LONGEST_WORD_BYTES;
                let rest = text.as_bytes().get(reach..).unwrap_or_default();
                let space = rest.iter().position(u8::is_ascii_whitespace);
                text = space.map_or(text, |space| &text[..reach + space]);
            }
        }
        hits.sort_by_key(|hit| (hit.range.start, hit.clause));
        hits.dedup_by_key(|hit| (hit.range.start, hit.clause));
        hits
    }

    /// Whether one window can show every clause just before `end`.
    fn are_all_near(&self, hits: &[Highlight], end: usize) -> bool {
        let is_near = |hit: &&Highlight| hit.range.start + WINDOW_BYTES - LEAD_BYTES >= end;
        let near = hits.iter().rev().take_while(is_near);
        let is_shown = |clause: &usize| near.clone().any(|hit| hit.clause == *clause);
        self.clauses.iter().all(is_shown)
    }
}

/// The most clauses of the query that a window can show, and the earliest that does.
fn best_window(text: &str, hits: &[Highlight]) -> (usize, Range<usize>) {
    let window = |at: usize| {
        let start = at
            .saturating_sub(LEAD_BYTES)
            .min(text.len().saturating_sub(WINDOW_BYTES));
        start..text.len().min(start + WINDOW_BYTES)
    };
    let (mut best, mut clauses) = ((0, window(0)), Vec::new());
    for (index, hit) in hits.iter().enumerate() {
        let window = window(hit.range.start);
        clauses.clear();
        let inside = hits[index..]
            .iter()
            .take_while(|later| later.range.end <= window.end);
        for later in inside {
            text::push_new(&mut clauses, later.clause);
        }
        if clauses.len() > best.0 {
            best = (clauses.len(), window);
        }
    }
    best
}

/// A window, widened to the nearest gaps between words.
fn widened(text: &str, window: Range<usize>) -> Range<usize> {
    let is_gap =
        |at: &usize| *at == 0 || text.as_bytes().get(*at).is_none_or(u8::is_ascii_whitespace);
    let start = (0..=window.start)
        .rev()
        .take(LONGEST_WORD_BYTES)
        .find(is_gap);
    let end = (window.end..).take(LONGEST_WORD_BYTES).find(is_gap);
    text.floor_char_boundary(start.unwrap_or(window.start))
        ..text.ceil_char_boundary(end.unwrap_or(window.end))
}

fn render(text: &str, hits: &[Highlight], window: Range<usize>) -> String {
    let window = widened(text, window);
    let mut html = String::with_capacity(2 * WINDOW_BYTES);
    let append = |html: &mut String, part: &str| {
        let _ = Html.write_escaped_str(html, part);
    };
    html.push_str(if window.start > 0 { "… " } else { "" });
    let mut at = window.start;
    for Highlight { range, .. } in hits {
        if at <= range.start && range.end <= window.end {
            append(&mut html, &text[at..range.start]);
            match html.strip_suffix("</mark>") {
                Some(open) => html.truncate(open.len()),
                None => html.push_str("<mark>"),
            }
            append(&mut html, &text[range.clone()]);
            html.push_str("</mark>");
            at = range.end;
        }
    }
    append(&mut html, &text[at..window.end]);
    html.push_str(if window.end < text.len() { " …" } else { "" });
    text::one_line(&html)
}
