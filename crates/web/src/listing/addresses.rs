//! A list's parameters, written back into addresses and forms.

use super::{Listing, Paging, usual_per_page};
use crate::exclusions::{Exclusion, WITHOUT};
use crate::layout::Layout;
use crate::sorting::SORTS;
use crate::urls::{API, Urls};
use quinal_archive::search::Scope;
use quinal_query::{push_escaped, query_string};

/// The pages of lists that differ only in the end of one value. A page has hundreds of such links,
/// so what they share is written once.
pub struct Completions {
    before: String,
    after: String,
}

impl Completions {
    pub fn page_url(&self, urls: &Urls, end: &str) -> String {
        let mut route = String::with_capacity(self.before.len() + 2 * end.len() + self.after.len());
        route.push_str(&self.before);
        push_escaped(&mut route, end);
        route.push_str(&self.after);
        urls.address_of(route)
    }
}

impl Listing {
    pub fn route(&self) -> String {
        if let Some(route) = self.layout.own_route() {
            return route.to_owned();
        }
        match self.scope {
            Scope::Everything => "/search".to_owned(),
            Scope::Only(kind) => format!("/{}", kind.plural()),
        }
    }

    /// The list's parameters, without those that are at their default.
    pub fn pairs(&self) -> Vec<(&'static str, String)> {
        self.pairs_for(Layout::List)
    }

    /// Those of a page, whose layout has its own parameter and its own length by default.
    fn pairs_for(&self, layout: Layout) -> Vec<(&'static str, String)> {
        let Paging { page, per_page } = self.paging;
        let mut pairs = Vec::new();
        if !self.words.is_empty() {
            pairs.push(("q", self.words.clone()));
        }
        pairs.extend(
            self.filters
                .iter()
                .map(|(filter, value)| (filter.name, value.clone())),
        );
        pairs.extend(self.refinements.0.clone());
        pairs.extend(self.without.iter().map(Exclusion::pair));
        if self.exact_spelling {
            pairs.push(("spelling", "exact".to_owned()));
        }
        if let Some((name, _)) = SORTS.iter().find(|(_, sort)| Some(*sort) == self.sort) {
            pairs.push(("sort", (*name).to_owned()));
        }
        if per_page != usual_per_page(layout) {
            pairs.push(("per_page", per_page.to_string()));
        }
        if page != 1 {
            pairs.push(("page", page.to_string()));
        }
        pairs.extend(layout.pair());
        pairs
    }

    /// The parameters that the search form has no box for, and passes on unseen.
    pub fn hidden_fields(&self) -> Vec<(&'static str, String)> {
        let mut boxes = vec![
            "q",
            "page",
            "period",
            "from",
            "to",
            "dating",
            "area",
            "outside_area",
            "near",
            "radius_km",
            "board",
            "shape",
            "marks",
            "board_match",
        ];
        if !self.is_evidence() {
            boxes.retain(|name| *name != "period");
        }
        let mut hidden = Vec::new();
        for (name, value) in self.pairs_for(self.layout) {
            // A box holds only the first of several areas.
            if let Some(index) = boxes.iter().position(|boxed| *boxed == name) {
                boxes.remove(index);
            } else {
                hidden.push((name, value));
            }
        }
        hidden
    }

    /// Whether its page may offer downloads and other views. A static copy has room for these only
    /// beside the lists of all the records of a kind.
    pub fn has_offers(&self, urls: &Urls) -> bool {
        urls.is_live()
            || self.on_page(1).pairs_for(self.layout).len() == self.layout.pair().iter().len()
    }

    /// The route of an export of the list, which lacks only its `format`.
    pub fn export_route(&self) -> String {
        self.on_page(1).json_route()
    }

    pub fn page_url(&self, urls: &Urls) -> String {
        urls.with_query(&self.route(), self.pairs_for(self.layout))
    }

    /// The lists that have some value as the only one of a filter.
    pub fn choosing(&self, filter: &'static str) -> Completions {
        self.with(|listing| listing.choose(filter, ""))
            .completions(filter)
    }

    /// The lists that also leave out some value of a filter.
    pub fn excluding(&self, filter: &'static str) -> Completions {
        let value = String::new();
        self.with(|listing| listing.without.push(Exclusion { filter, value }))
            .completions(WITHOUT)
    }

    /// Leaves the last parameter of this name to be completed.
    fn completions(&self, name: &str) -> Completions {
        let mut before = self.pairs_for(self.layout);
        let last = before.iter().rposition(|(other, _)| *other == name);
        let after = before.split_off(last.expect("the list has the parameter") + 1);
        Completions {
            before: self.route() + &query_string(before),
            after: query_string(after).replacen('?', "&", 1),
        }
    }

    pub fn json_url(&self, urls: &Urls) -> String {
        urls.to(&self.json_route())
    }

    fn json_route(&self) -> String {
        let pairs = match self.layout.own_route() {
            Some(_) => self.pairs_for(self.layout),
            None => self.pairs(),
        };
        format!("{API}{}{}", self.route(), query_string(pairs))
    }
}
