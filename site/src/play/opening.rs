//! A game at its start, as the page of a record shows it. Nothing of it depends on the request, so
//! it is written once and kept for as long as its rules stay compiled.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use super::pages::{clauses, pages};
use crate::diagram::option_pairs;
use quinal_archive::Snapshot;
use quinal_archive::games::{self, CitedText, Passage, Prepared, TextField};
use quinal_archive::views::{self, EvidenceView};
use quinal_model::Id;
use quinal_rules::Rules;
use quinal_table::{GameParams, Outcome, Room, Table};
use quinal_web::{Urls, WebError, answers, page_route, query_string};

/// By the address of the compiled rules, which each entry's `Weak` keeps from being used again.
type Openings = HashMap<(usize, Id), Arc<Opening>>;
static KEPT: LazyLock<Mutex<Openings>> = LazyLock::new(Mutex::default);

pub struct Opening {
    /// The game's own page, under this record's options.
    pub href: String,
    pub slug: String,
    pub title: String,
    pub is_complete: bool,
    /// HTML. Its links lead to the game's own page.
    pub panel: String,
    pub clauses: String,
    texts: Vec<CitedText>,
    /// The route of `href`.
    route: String,
    /// The address of the front page, which differs if any other would.
    home: String,
    rules: Weak<Rules>,
}

impl Opening {
    pub fn of(
        snapshot: &mut Snapshot,
        prepared: &Prepared,
        record: &EvidenceView,
        urls: &Urls,
    ) -> Result<Arc<Self>, WebError> {
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (Arc::as_ptr(&prepared.rules).addr(), record.id.clone());
        let fields = [&record.content, &record.rules, &record.summary].map(Clone::clone);
        let texts = CitedText::all(&record.id, fields, &[]);
        let known = kept().get(&key).cloned();
        if let Some(known) = known.filter(|known| known.fits(&texts, urls)) {
            return Ok(known);
        }
        let opening = Arc::new(Self::new(snapshot, prepared, texts, urls)?);
        // Links are left unwritten once the budget has run out.
        quinal_budget::check()?;
        let mut kept = kept();
        kept.retain(|_, other| other.rules.strong_count() > 0);
        kept.insert(key, opening.clone());
        Ok(opening)
    }

    fn new(
        snapshot: &mut Snapshot,
        prepared: &Prepared,
        mut texts: Vec<CitedText>,
        urls: &Urls,
    ) -> Result<Self, WebError> {
        games::locate(prepared, &mut texts);
        let (params, page) = (GameParams::default(), page_route(&prepared.playable.id));
        let pages = pages(urls, &page, &params, prepared);
        let room = if urls.is_live() {
            Room::Narrow
        } else {
            Room::Still
        };
        let panel = Table::new(prepared.rulebook(), params, pages)?.panel(room, Outcome::Unchanged);
        let route = page + &query_string(option_pairs(&prepared.options()));
        let view = views::reconstruction_alone(snapshot, prepared)?;
        let clauses = clauses(urls, &view, &texts, None, &|name| {
            clause_href(urls, &route, name)
        });
        let [panel, clauses] =
            [answers::html(&panel)?, answers::html(&clauses)?].map(|mut html| {
                html.shrink_to_fit();
                html
            });
        Ok(Self {
            href: urls.to(&route),
            is_complete: view.link.not_modelled.is_empty(),
            slug: view.link.slug,
            title: view.link.title,
            panel,
            clauses,
            texts,
            route,
            home: urls.to("/"),
            rules: Arc::downgrade(&prepared.rules),
        })
    }

    fn fits(&self, texts: &[CitedText], urls: &Urls) -> bool {
        let is_same = |(a, b): (&CitedText, &CitedText)| a.field == b.field && a.text == b.text;
        self.home == urls.to("/")
            && self.texts.len() == texts.len()
            && self.texts.iter().zip(texts).all(is_same)
    }

    pub fn passages(&self, field: TextField) -> &[Passage] {
        let text = self.texts.iter().find(|text| text.field == field);
        text.map_or(&[], |text| &text.passages)
    }

    /// The address that chooses a clause.
    pub fn clause_href(&self, urls: &Urls, name: &str) -> String {
        clause_href(urls, &self.route, name)
    }
}

fn clause_href(urls: &Urls, route: &str, name: &str) -> String {
    let route = format!("{route}#clause-{name}");
    if urls.is_live() {
        urls.with(&route, "clause", name)
    } else {
        urls.to(&route)
    }
}
