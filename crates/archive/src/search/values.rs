//! Checks the values that filters are given.

use super::{Filter, FilterValues, Query, Scope};
use crate::base::{ArchiveError, Result, Snapshot};
use quinal_model::{Id, Kind, text};
use quinal_search::Searcher;

/// How many of a filter's values a refusal lists.
const MAX_LISTED_VALUES: usize = 250;

/// Refuses a value that can never match, since an empty result would pass for a finding.
pub(super) fn check_values(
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
            (FilterValues::Size | FilterValues::Sites, _) => true,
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
