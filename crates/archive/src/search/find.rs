//! Searching and listing.

use std::collections::BTreeMap;

use serde::Serialize;

use super::documents::passages;
use super::indexing::searcher;
use super::places::regions;
use super::{Filter, FilterValues, Matches, Query, Scope, Snippet, Where};
use crate::base::{ArchiveError, Result, Snapshot};
use crate::views::View;
use quinal_model::{Id, Kind, text};
use quinal_search::{Closeness, Searcher};

/// How many of a facet's commonest values are listed.
const MAX_FACET_VALUES: usize = 50;
/// How many of a filter's values a refusal lists.
const MAX_LISTED_VALUES: usize = 200;

#[derive(Clone, Debug)]
pub struct Criteria {
    pub scope: Scope,
    pub query: Query,
    pub places: Vec<Where>,
}

pub struct Found<V> {
    pub total: usize,
    pub items: Vec<Item<V>>,
    pub facets: Vec<(&'static Filter, Vec<Facet>)>,
    /// For each kind of tag, how many of the results have any.
    pub tagged: BTreeMap<String, u64>,
    /// The whole result, for a map or a timeline.
    pub matches: Matches,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Item<T> {
    #[serde(flatten)]
    pub record: T,
    pub snippet: Option<Snippet>,
    /// True if it matches only under another spelling of one of the words, or by a related word.
    pub approximate: bool,
    /// True if it matches only by a word that the archive's model-written thesaurus relates to one of them.
    pub related: bool,
}

impl<T> Item<T> {
    /// What to tell a reader of a match that is not exact.
    pub fn caveat(&self) -> Option<&'static str> {
        match (self.approximate, self.related) {
            (false, _) => None,
            (true, true) => Some("by a related word"),
            (true, false) => Some("under another spelling"),
        }
    }
}

/// One value of a filter, and how many of the results have it.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Facet {
    /// What to pass to the filter.
    pub value: String,
    /// The name of the record that `value` is the id of, or else `value` again.
    pub label: String,
    pub count: u64,
}

/// The whole result, whatever page the criteria ask for.
pub fn matches(snapshot: &mut Snapshot, criteria: &Criteria) -> Result<Matches> {
    let mut searcher = searcher(snapshot)?;
    searcher.thesaurus = snapshot.archive.thesaurus()?;
    for (name, values) in &criteria.query.filters {
        let mut filters = criteria.scope.filters().iter();
        if let Some(filter) = filters.find(|filter| filter.name == *name) {
            check_values(snapshot, &searcher, criteria.scope, filter, values)?;
        }
    }
    let mut query = criteria.query.clone();
    query.filters.push(("kind", criteria.scope.kinds()));

    let regions = regions(snapshot, &searcher, &criteria.places)?;
    Ok(searcher.search(&query, &regions)?)
}

/// Refuses a value that can never match, since an empty result would pass for a finding.
fn check_values(
    snapshot: &mut Snapshot,
    searcher: &Searcher,
    scope: Scope,
    filter: &Filter,
    values: &[String],
) -> Result<()> {
    let search = |mut filters: Vec<_>| {
        filters.push(("kind", scope.kinds()));
        searcher.search(
            &Query {
                filters,
                ..Query::default()
            },
            &[],
        )
    };
    let usual = filter.usual_values();
    for value in values {
        let is_real = match (filter.values, Id::parse(value)) {
            (FilterValues::Ids(_), Some(id)) => snapshot.db.head(&id)?.is_some(),
            _ if filter.name == "named_area" => {
                snapshot.name(&Id::from_name(Kind::Area, value))?.is_some()
            }
            _ => usual
                .iter()
                .any(|one| text::name_key(one) == text::name_key(value)),
        };
        if is_real || search(vec![(filter.name, vec![value.clone()])])?.total() > 0 {
            continue;
        }
        let real = match filter.values {
            FilterValues::Ids(kind) => format!("the ids are listed at /{}", kind.plural()),
            _ if filter.name == "named_area" => {
                listed(searcher.areas().iter().map(String::as_str).collect())
            }
            _ => {
                let all = search(Vec::new())?;
                let held = all.facets().filter(|(name, ..)| *name == filter.name);
                listed(held.map(|(_, value, _)| value).chain(usual).collect())
            }
        };
        return Err(ArchiveError::UnknownValue {
            filter: filter.name,
            value: text::abridged(value, 60),
            real,
        });
    }
    Ok(())
}

fn listed(mut values: Vec<&str>) -> String {
    values.sort_by_cached_key(|value| text::sort_key(value));
    values.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
    let shown: Vec<_> = values
        .iter()
        .take(MAX_LISTED_VALUES)
        .map(|value| text::abridged(value, 60))
        .collect();
    match values.len() - shown.len() {
        _ if shown.is_empty() => "none has any yet".to_owned(),
        0 => format!("the values are {}", shown.join(", ")),
        more => format!("the values are {} and {more} more", shown.join(", ")),
    }
}

/// The page of results that the criteria ask for, with the facets of the whole result.
pub fn find<V: View>(snapshot: &mut Snapshot, criteria: &Criteria) -> Result<Found<V>> {
    let mut matches = matches(snapshot, criteria)?;
    let mut items = Vec::new();
    for (id, closeness) in &matches.page(criteria.query.offset, criteria.query.limit)? {
        // While another process is indexing, a match may have been retired already.
        let Some(stored) = snapshot.db.live(id)? else {
            continue;
        };
        let snippet = matches
            .highlighter
            .snippet(&passages(&stored.record), *closeness);
        items.push(Item {
            record: V::of(snapshot, stored)?,
            snippet,
            approximate: *closeness != Closeness::Exact,
            related: *closeness == Closeness::Related,
        });
    }
    let counted: Vec<_> = matches.facets().collect();
    let counts_of = |wanted: &'static str| {
        let own = counted.iter().filter(move |(filter, ..)| *filter == wanted);
        own.map(|(_, value, count)| (*value, *count))
    };
    let (mut facets, mut tagged) = (Vec::new(), BTreeMap::new());
    for filter in criteria
        .scope
        .filters()
        .iter()
        .filter(|filter| filter.is_facet)
    {
        facets.push((
            filter,
            facet(snapshot, filter, counts_of(filter.name).collect())?,
        ));
        if filter.values == FilterValues::Tags {
            let carried = counts_of("tagged").find(|(name, _)| *name == filter.name);
            tagged.insert(
                filter.name.to_owned(),
                carried.map_or(0, |(_, count)| count),
            );
        }
    }
    Ok(Found {
        total: matches.total(),
        items,
        facets,
        tagged,
        matches,
    })
}

fn facet(
    snapshot: &mut Snapshot,
    filter: &Filter,
    mut counts: Vec<(&str, u64)>,
) -> Result<Vec<Facet>> {
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    let commonest = counts.into_iter().take(MAX_FACET_VALUES);
    commonest
        .map(|(value, count)| {
            Ok(Facet {
                label: value_label(snapshot, filter, value)?,
                value: value.to_owned(),
                count,
            })
        })
        .collect()
}

/// What to call one value of a filter.
pub fn value_label(snapshot: &mut Snapshot, filter: &Filter, value: &str) -> Result<String> {
    match (filter.values, Id::parse(value)) {
        (FilterValues::Ids(_), Some(id)) => Ok(snapshot.named(&id)?.name),
        _ => Ok(value.to_owned()),
    }
}
