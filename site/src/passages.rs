//! A published text with its citations, and the passages that clauses rest on, picked out.

use askama::Template;

use quinal_archive::games::{CitedText, Passage, PassageClause, TextField};
use quinal_archive::views::CitationView;
use quinal_web::Urls;

#[derive(Template)]
#[template(path = "parts/marked.html")]
pub struct MarkedText<'a> {
    urls: Urls,
    pub source: Option<&'a CitedText>,
    paragraphs: Vec<Vec<Run<'a>>>,
}

/// A stretch of text in which neither the citation nor the passage changes.
struct Run<'a> {
    text: &'a str,
    citation: Option<&'a CitationView>,
    /// The names of the clauses that rest on it, with spaces between.
    clauses: Option<String>,
    is_chosen: bool,
    /// At the end of a passage: each of its clauses, with the address that chooses it.
    links: Vec<(&'a PassageClause, String)>,
}

type Href<'h> = &'h dyn Fn(&str) -> String;

impl<'a> MarkedText<'a> {
    pub fn cited(urls: &Urls, source: &'a CitedText, chosen: Option<&str>, href: Href) -> Self {
        Self {
            source: Some(source),
            ..Self::new(urls, &source.text, &[], &source.passages, chosen, href)
        }
    }

    pub fn new(
        urls: &Urls,
        text: &'a str,
        citations: &'a [CitationView],
        passages: &'a [Passage],
        chosen: Option<&str>,
        href: Href,
    ) -> Self {
        let ranges = citations
            .iter()
            .map(|citation| &citation.range)
            .chain(passages.iter().map(|passage| &passage.range));
        let breaks = text.match_indices('\n').flat_map(|(at, _)| [at, at + 1]);
        let mut cuts: Vec<_> = ranges
            .flat_map(|range| [range.start, range.end])
            .chain(breaks)
            .chain([0, text.len()])
            .collect();
        cuts.sort_unstable();
        cuts.dedup();
        let mut paragraphs = vec![Vec::new()];
        for (start, end) in cuts.windows(2).map(|pair| (pair[0], pair[1])) {
            let citation = citations
                .iter()
                .find(|citation| citation.range.contains(&start));
            if &text[start..end] == "\n" && citation.is_none() {
                paragraphs.push(Vec::new());
                continue;
            }
            let passage = passages
                .iter()
                .find(|passage| passage.range.contains(&start));
            let clauses = || passage.into_iter().flat_map(|passage| &passage.clauses);
            let mut links = Vec::new();
            if passage.is_some_and(|passage| passage.range.end == end) {
                links.extend(clauses().map(|clause| (clause, href(&clause.name))));
            }
            let names: Vec<_> = clauses().map(|clause| clause.name.as_str()).collect();
            let run = Run {
                text: &text[start..end],
                citation,
                clauses: passage.map(|_| names.join(" ")),
                is_chosen: chosen.is_some_and(|name| names.contains(&name)),
                links,
            };
            paragraphs
                .last_mut()
                .expect("there is always a paragraph")
                .push(run);
        }
        paragraphs.retain(|runs| runs.iter().any(|run| !run.text.trim().is_empty()));
        Self {
            urls: urls.clone(),
            source: None,
            paragraphs,
        }
    }

    pub fn is_paraphrase(&self) -> bool {
        self.source
            .is_some_and(|source| source.field == TextField::Paraphrase && !source.is_curated)
    }

    /// Says who wrote the text.
    pub fn whose(&self) -> &'static str {
        match self.source.map(|source| source.field) {
            _ if self.source.is_some_and(|source| source.is_curated) => crate::prose::CURATED,
            Some(TextField::Paraphrase) => "Quinal’s model-written paraphrase, not a quotation",
            Some(TextField::Rules) => "DLP’s summary of the rules",
            _ => "as DLP published it",
        }
    }
}
