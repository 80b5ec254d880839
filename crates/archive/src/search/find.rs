//! Searching and listing.

use std::collections::BTreeMap;

use serde::Serialize;

use super::documents::passages;
use super::{Criteria, Filter, FilterValues, Matches, Snippet, matches, shape_title};
use crate::base::{Result, Snapshot};
use crate::views::View;
use quinal_model::Id;
use quinal_search::Closeness;

/// How many of a facet's commonest values are listed.
const MAX_FACET_VALUES: usize = 50;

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

/// The page of results that the criteria ask for, with the facets of the whole result.
pub fn find<V: View>(snapshot: &mut Snapshot, criteria: &Criteria) -> Result<Found<V>> {
    let mut matches = matches(snapshot, criteria)?;
    let mut items = Vec::new();
    for (id, closeness) in &matches.page(criteria.query.offset, criteria.query.limit)? {
        // While another process is indexing, a match may have been retired already.
        let Some(stored) = snapshot.live(id)? else {
            continue;
        };
        let snippet = matches
            .highlighter
            .snippet(&passages(&stored.record), *closeness);
        items.push(Item {
            record: V::of(snapshot, &stored)?,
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
    match filter.values {
        FilterValues::Ids(_) if let Some(id) = Id::parse(value) => Ok(snapshot.named(&id)?.name),
        FilterValues::Size => Ok(value.replace('x', "×")),
        _ if filter.name == "shape" => {
            Ok(value.parse().map(shape_title).unwrap_or(value).to_owned())
        }
        _ => Ok(value.to_owned()),
    }
}
