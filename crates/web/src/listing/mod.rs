//! The parameters of a list, read from an address.

mod addresses;
mod values;

use crate::error::WebError;
use crate::exclusions::{Exclusion, WITHOUT};
use crate::layout::{self, Layout};
use crate::params::Params;
use crate::refinements::{MODIFIERS, Refinements};
use crate::sorting;
use quinal_archive::search::{Criteria, Filter, Grouping, Query, Scope, Sort};
use quinal_model::{Id, Kind};
use values::canonical;

pub const MAX_PER_PAGE: i32 = 100;
pub const DEFAULT_PER_PAGE: usize = 20;
/// How far into a result a page may begin. An export has no such limit.
const MAX_DEPTH: usize = 200_000;
const MAX_QUERY_CHARACTERS: usize = 2000;
/// The limits for the values of all filters together. A page repeats them in each of its links.
const MAX_FILTER_VALUES: usize = 100;
const MAX_FILTER_BYTES: usize = 2500;

#[derive(Clone, Copy)]
pub struct Paging {
    pub page: usize,
    pub per_page: usize,
}

#[derive(Clone)]
pub struct Listing {
    pub scope: Scope,
    pub words: String,
    pub filters: Vec<(&'static Filter, String)>,
    pub refinements: Refinements,
    pub without: Vec<Exclusion>,
    pub exact_spelling: bool,
    pub sort: Option<Sort>,
    pub paging: Paging,
    pub layout: Layout,
}

fn usual_per_page(layout: Layout) -> usize {
    if layout.is_compact() {
        MAX_PER_PAGE as usize
    } else {
        DEFAULT_PER_PAGE
    }
}

impl Paging {
    pub fn offset(self) -> usize {
        (self.page - 1).saturating_mul(self.per_page)
    }

    /// The places of this page's items in the whole list, counting from 0.
    pub fn span(self, total: usize) -> std::ops::Range<usize> {
        self.offset().min(total)..self.offset().saturating_add(self.per_page).min(total)
    }
}

impl Listing {
    pub fn all(scope: Scope) -> Self {
        let paging = Paging {
            page: 1,
            per_page: DEFAULT_PER_PAGE,
        };
        Self {
            scope,
            words: String::new(),
            filters: Vec::new(),
            refinements: Refinements::default(),
            without: Vec::new(),
            exact_spelling: false,
            sort: None,
            paging,
            layout: Layout::List,
        }
    }

    /// The evidence that belongs to or cites `target`.
    pub fn evidence_of(target: &Id) -> Self {
        let mut listing = Self::all(Scope::Only(Kind::Evidence));
        listing.choose(target.kind().name(), &target.to_string());
        listing.sort = Some(Sort::Oldest);
        listing
    }

    /// Makes this the only value of a filter.
    pub fn choose(&mut self, name: &str, value: &str) {
        self.filters.retain(|(filter, _)| filter.name != name);
        let filter = self
            .scope
            .filters()
            .iter()
            .find(|filter| filter.name == name);
        self.filters
            .extend(filter.map(|filter| (filter, value.to_owned())));
    }

    /// The first value of a filter, or nothing.
    pub fn value(&self, name: &str) -> &str {
        let found = self.filters.iter().find(|(filter, _)| filter.name == name);
        found.map_or("", |(_, value)| value)
    }

    pub fn is_evidence(&self) -> bool {
        self.scope == Scope::Only(Kind::Evidence)
    }

    /// Whether records are tested by their years. Of the undated, a period asks only its region.
    pub fn has_period(&self) -> bool {
        let has = |name| !self.refinements.get(name).is_empty();
        let mut dated = self
            .filters
            .iter()
            .filter(|(filter, _)| filter.name == "dated")
            .peekable();
        let wants_undated = dated.peek().is_some() && dated.all(|(_, value)| value == "false");
        has("from") || has("to") || has("period") && !wants_undated
    }

    /// The records that would match but for having no date.
    pub fn undated(&self) -> Self {
        self.with(|listing| {
            for name in ["from", "to"] {
                listing.refinements.remove(name);
            }
            listing.choose("dated", "false");
        })
    }

    /// Like [`Self::read`], for a page, on which evidence also takes `view`.
    pub fn read_page(scope: Scope, mut params: Params) -> Result<Self, WebError> {
        let layout = match scope {
            Scope::Only(Kind::Evidence) => Layout::read(&mut params)?,
            _ => Layout::List,
        };
        Self::read_for(layout, scope, params)
    }

    /// A search of the evidence, with the `by` of its first attestations.
    pub fn read_attestations(mut params: Params) -> Result<(Self, Grouping), WebError> {
        let by = layout::grouping(&mut params)?;
        let (layout, scope) = (Layout::Attestations(by), Scope::Only(Kind::Evidence));
        Ok((Self::read_for(layout, scope, params)?, by))
    }

    pub fn read_bibliography(params: Params) -> Result<Self, WebError> {
        Self::read_for(Layout::Bibliography, Scope::Only(Kind::Evidence), params)
    }

    pub fn read(scope: Scope, params: Params) -> Result<Self, WebError> {
        Self::read_for(Layout::List, scope, params)
    }

    fn read_for(layout: Layout, scope: Scope, mut params: Params) -> Result<Self, WebError> {
        let mut listing = Self::all(scope).laid_out(layout);
        listing.words = params.one("q")?.unwrap_or_default();
        if listing.words.chars().count() > MAX_QUERY_CHARACTERS {
            return Err(WebError::parameter(
                "q",
                format!("a query may have {MAX_QUERY_CHARACTERS} characters at most"),
            ));
        }
        for filter in scope.filters() {
            for value in params.all(filter.name) {
                let value = canonical(filter, value)?;
                let is_same =
                    |(other, held): &(&Filter, String)| other.name == filter.name && *held == value;
                if !listing.filters.iter().any(is_same) {
                    listing.filters.push((filter, value));
                    listing.check_size()?;
                }
            }
        }
        listing.sort = sorting::read(scope, layout, &mut params)?;
        listing.paging = Paging::read(&mut params, listing.paging.per_page)?;
        if listing.paging.offset() > MAX_DEPTH {
            return Err(WebError::parameter(
                "page",
                format!("pages reach {MAX_DEPTH} records deep; narrow the search, or export it"),
            ));
        }
        listing.exact_spelling = match params.one("spelling")?.as_deref() {
            None | Some("forgiving") => false,
            Some("exact") => true,
            Some(other) => {
                return Err(WebError::parameter(
                    "spelling",
                    format!("“{other}” is not forgiving or exact"),
                ));
            }
        };
        if listing.is_evidence() {
            listing.refinements = Refinements::read(&mut params)?;
        }
        listing.without = Exclusion::read_all(scope, &mut params)?;
        listing.check_size()?;
        listing.exclusions()?;
        // The form always sends `dating`, but a radius is given on purpose.
        if !listing.refinements.get("radius_km").is_empty() && !listing.uses("near") {
            return Err(WebError::parameter("near", "`radius_km` needs it"));
        }
        listing.drop_idle_modifiers();
        params.finish()?;
        Ok(listing)
    }

    /// Whether it has this filter, to find records by or to leave them out.
    fn uses(&self, name: &str) -> bool {
        !self.refinements.get(name).is_empty()
            || self.filters.iter().any(|(filter, _)| filter.name == name)
            || self.without.iter().any(|one| one.filter == name)
    }

    fn drop_idle_modifiers(&mut self) {
        for (modifier, filters) in MODIFIERS {
            if !self.refinements.get(modifier).is_empty()
                && !filters.iter().any(|filter| self.uses(filter))
            {
                self.refinements.remove(modifier);
            }
        }
    }

    /// For each of `without`, the list of all that it leaves out.
    pub fn exclusions(&self) -> Result<Vec<Self>, WebError> {
        let excluded = |Exclusion { filter, value }: &Exclusion| {
            let mut pairs = vec![((*filter).to_owned(), value.clone())];
            for (modifier, filters) in MODIFIERS {
                if filters.contains(filter) {
                    pairs.push((modifier.into(), self.refinements.get(modifier).into()));
                }
            }
            let mut excluded = Self::read(self.scope, Params::of(pairs))
                .map_err(|error| error.of_parameter(WITHOUT))?;
            // No record is left out on a guess at its spelling.
            excluded.exact_spelling = *filter == "q";
            Ok(excluded)
        };
        self.without.iter().map(excluded).collect()
    }

    fn check_size(&self) -> Result<(), WebError> {
        let filters = self
            .filters
            .iter()
            .map(|(filter, value)| (filter.name, value));
        let refinements = self
            .refinements
            .0
            .iter()
            .map(|(name, value)| (*name, value));
        let without = self.without.iter().map(|one| (WITHOUT, &one.value));
        let mut bytes = 0;
        for (index, (name, value)) in filters.chain(refinements).chain(without).enumerate() {
            bytes += value.len();
            if index == MAX_FILTER_VALUES || bytes > MAX_FILTER_BYTES {
                return Err(WebError::parameter(
                    name,
                    format!(
                        "the filters of a list may have {MAX_FILTER_VALUES} values and {MAX_FILTER_BYTES} bytes in all; divide the search"
                    ),
                ));
            }
        }
        Ok(())
    }

    pub fn order(&self) -> Sort {
        if let Layout::Attestations(_) = self.layout {
            return self.sort.unwrap_or(Sort::Oldest);
        }
        let unranked = match self.scope {
            Scope::Only(Kind::Evidence | Kind::Ruleset | Kind::Reconstruction)
            | Scope::Everything => Sort::Id,
            Scope::Only(_) => Sort::Name,
        };
        self.sort.unwrap_or(if self.words.is_empty() {
            unranked
        } else {
            Sort::Relevance
        })
    }

    pub fn criteria(&self) -> Result<Criteria, WebError> {
        let values_of = |filter: &Filter| {
            let chosen = self
                .filters
                .iter()
                .filter(|(other, _)| other.name == filter.name);
            (
                filter.name,
                chosen.map(|(_, value)| value.clone()).collect::<Vec<_>>(),
            )
        };
        let query = Query {
            words: self.words.clone(),
            exact_spelling: self.exact_spelling,
            admits_possible_boards: self.refinements.admits_possible_boards()?,
            period: Some(self.refinements.years()?).filter(|_| self.has_period()),
            filters: self
                .scope
                .filters()
                .iter()
                .map(values_of)
                .filter(|(_, values)| !values.is_empty())
                .collect(),
            sort: self.order(),
            offset: self.paging.offset(),
            limit: self.paging.per_page,
        };
        let exclusions = self.exclusions()?;
        Ok(Criteria {
            scope: self.scope,
            query,
            periods: self.refinements.named_periods(),
            places: self.refinements.places()?,
            without: exclusions
                .iter()
                .map(Self::criteria)
                .collect::<Result<_, _>>()?,
        })
    }

    /// The same list with a change made, on its first page unless the change says otherwise.
    pub fn with(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut changed = self.clone();
        changed.paging.page = 1;
        change(&mut changed);
        changed.drop_idle_modifiers();
        changed
    }

    /// The same search in another layout, with as much of its order and paging as suits that.
    pub fn laid_out(&self, layout: Layout) -> Self {
        self.with(|listing| {
            if self.paging.per_page == usual_per_page(self.layout) {
                listing.paging.per_page = usual_per_page(layout);
            }
            listing.sort = self
                .sort
                .filter(|sort| sorting::applies(*sort, self.scope, layout));
            listing.layout = layout;
        })
    }

    pub fn on_page(&self, page: usize) -> Self {
        self.with(|listing| listing.paging.page = page)
    }

    pub fn next(&self, total: usize) -> Option<Self> {
        (self.paging.span(total).end < total).then(|| self.on_page(self.paging.page + 1))
    }
}
