//! Runs a query. The index finds its words and filters, and columns then narrow it by time and place.

use tantivy::Term;
use tantivy::query::{BooleanQuery, ConstScoreQuery, EnableScoring, Occur, TermSetQuery};

use super::matches::Match;
use super::schema::{self, filter_term};
use super::words::Part;
use super::{Closeness, Highlighter, Matches, Plot, SearchError, Searcher, Sort};
use quinal_model::{Point, Span};

#[derive(Clone, Debug, Default)]
pub struct Query {
    pub words: String,
    /// Whether to do without other spellings and related words.
    pub exact_spelling: bool,
    /// Filters by name, each with its values. A record must have one value of each filter.
    pub filters: Vec<(&'static str, Vec<String>)>,
    /// Whether the filters by board also find the records that only may match.
    pub admits_possible_boards: bool,
    pub period: Option<Period>,
    pub sort: Sort,
    pub offset: usize,
    pub limit: usize,
}

/// A range of years, with both ends included.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub from: Option<i32>,
    pub to: Option<i32>,
    /// A record must lie within the period, and not merely overlap it.
    pub certainly: bool,
}

/// A part of the world. A record is in it if any of its points or areas is.
pub struct Region {
    pub has_point: Box<dyn Fn(Point) -> bool>,
    /// Whether each of the searcher's `areas` is in it. It may be empty if none is.
    pub has_area: Vec<bool>,
    /// If true, a record must be outside it.
    pub is_excluded: bool,
}

impl Period {
    /// A span with an open end runs on for ever.
    fn admits(self, span: Span) -> bool {
        let (first, last) = (
            span.first.unwrap_or(i32::MIN),
            span.last.unwrap_or(i32::MAX),
        );
        let (after_from, before_to) = if self.certainly {
            (first, last)
        } else {
            (last, first)
        };
        self.from.is_none_or(|from| after_from >= from) && self.to.is_none_or(|to| before_to <= to)
    }
}

impl Region {
    fn admits(&self, plot: Plot) -> bool {
        let is_in = plot.points().any(&self.has_point)
            || !self.has_area.is_empty() && plot.areas().any(|at| self.has_area[at]);
        is_in != self.is_excluded
    }
}

impl Searcher {
    pub fn search(&self, query: &Query, regions: &[Region]) -> Result<Matches, SearchError> {
        let text_query = self.text_query(&query.words, query.exact_spelling)?;
        let mut parts = text_query.required(Closeness::Respelled);
        let is_scored = query.sort == Sort::Relevance && !parts.is_empty();
        if is_scored {
            parts.extend(text_query.preferred());
        }
        let filters = query
            .filters
            .iter()
            .map(|(name, values)| (Occur::Must, self.filter(name, values)));
        parts.extend(filters);
        if parts.is_empty() {
            parts.push((Occur::Must, Box::new(tantivy::query::AllQuery)));
        }
        let mut all = self.run(&BooleanQuery::new(parts), is_scored)?;
        // A match that is lost without the looser ways of matching is as loose as they are.
        for (closer, looser) in [
            (Closeness::Exact, Closeness::Related),
            (Closeness::Related, Closeness::Respelled),
        ] {
            if text_query.has(looser) {
                let closer = self.run(&BooleanQuery::new(text_query.required(closer)), false)?;
                let mut closer = closer.into_iter().peekable();
                for one in &mut all {
                    while closer.next_if(|other| other.row < one.row).is_some() {}
                    if closer.peek().is_none_or(|other| other.row != one.row) {
                        one.closeness = looser;
                    }
                }
            }
        }
        let (columns, mut undated) = (&*self.columns, 0);
        all.retain(|&Match { row, .. }| {
            if !regions
                .iter()
                .all(|region| region.admits(Plot { columns, row }))
            {
                return false;
            }
            let span = columns.spans.first(row).map(schema::unpacked);
            undated += usize::from(span == Some(None));
            query
                .period
                .is_none_or(|period| span.flatten().is_some_and(|span| period.admits(span)))
        });
        Ok(Matches {
            columns: self.columns.clone(),
            all,
            sort: query.sort,
            undated,
            highlighter: Highlighter::new(&text_query.sought),
            interpretation: text_query.interpretation,
        })
    }

    /// A query's matches, in the order of the index.
    fn run(
        &self,
        query: &dyn tantivy::query::Query,
        is_scored: bool,
    ) -> Result<Vec<Match>, SearchError> {
        let weight = query.weight(if is_scored {
            EnableScoring::enabled_from_statistics_provider(self, &self.inner)
        } else {
            EnableScoring::disabled_from_searcher(&self.inner)
        })?;
        // Room for every record: only the part that is filled takes memory, whereas growing a
        // vector leaves copies behind.
        let (mut all, mut first_row) = (Vec::with_capacity(self.records()), 0);
        for segment in self.inner.segment_readers() {
            let mut add = |doc, score| {
                if !segment.is_deleted(doc) {
                    all.push(Match {
                        row: first_row + doc,
                        score,
                        closeness: Closeness::Exact,
                    });
                }
            };
            if is_scored {
                weight.for_each(segment, &mut add)?;
            } else {
                weight.for_each_no_score(segment, &mut |docs| {
                    docs.iter().for_each(|doc| add(*doc, 0.0))
                })?;
            }
            first_row += segment.max_doc();
        }
        Ok(all)
    }

    pub fn records(&self) -> usize {
        self.inner.num_docs() as usize
    }

    /// The names of all the areas that records are placed in.
    pub fn areas(&self) -> &[String] {
        &self.columns.areas.all
    }

    pub(super) fn filter(&self, name: &str, values: &[String]) -> Part {
        let term =
            |value: &String| Term::from_field_text(self.fields.filter, &filter_term(name, value));
        match values {
            [_] | [_, _] => unscored(BooleanQuery::new_multiterms_query(
                values.iter().map(term).collect(),
            )),
            _ => unscored(TermSetQuery::new(values.iter().map(term))),
        }
    }
}

fn unscored(query: impl tantivy::query::Query) -> Part {
    Box::new(ConstScoreQuery::new(Box::new(query), 0.0))
}
