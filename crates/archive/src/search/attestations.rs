//! The earliest evidence that a search finds for each game, or in each country.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Criteria, Matches, Query, Sort, matches};
use crate::base::{Result, Snapshot};
use crate::views::{EvidenceView, View};
use quinal_model::{Id, text};
use quinal_search::Group;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    Game,
    Country,
}

pub struct Attestations {
    /// How many groups there are on all pages together.
    pub total: usize,
    pub items: Vec<Attestation>,
    /// How many of the results belong to no group.
    pub ungrouped: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Attestation {
    /// The name of the game or the country.
    pub name: String,
    /// What to pass to the filter `game` or `country`.
    pub value: String,
    /// The record whose earliest possible year comes first. One that gives only a latest year goes
    /// by that. Null if all the records are undated.
    pub earliest: Option<EvidenceView>,
    /// Null if no record gives a latest possible year.
    pub certain_by: Option<CertainBy>,
    /// How many of its records have a date.
    pub dated: usize,
    /// How many have none, and so may be earlier. A period does not leave them out.
    pub undated: usize,
}

/// The year by which it is attested for certain: the first in which a record's range ends.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CertainBy {
    pub year: i32,
    pub evidence: Id,
}

impl Grouping {
    pub const ALL: [Self; 2] = [Self::Game, Self::Country];

    /// The name of the filter whose values are the groups.
    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Country => "country",
        }
    }

    fn label(self, snapshot: &mut Snapshot, value: &str) -> Result<String> {
        match (self, Id::parse(value)) {
            (Self::Game, Some(id)) => Ok(snapshot.named(&id)?.name),
            _ => Ok(value.to_owned()),
        }
    }
}

/// The undated records that a period has left out, if the criteria have one.
fn left_out(snapshot: &mut Snapshot, criteria: &Criteria) -> Result<Option<Matches>> {
    let mut undated = criteria.clone();
    if undated.query.period.take().is_none() {
        return Ok(None);
    }
    let filters = &mut undated.query.filters;
    filters.push(("dated", vec!["false".to_owned()]));
    matches(snapshot, &undated).map(Some)
}

/// The page of groups that the criteria ask for. `found` is their result.
pub fn attestations(
    snapshot: &mut Snapshot,
    criteria: &Criteria,
    found: &Matches,
    by: Grouping,
) -> Result<Attestations> {
    let left_out = left_out(snapshot, criteria)?;
    let (groups, mut ungrouped) = found.groups(by.name());
    let mut groups = BTreeMap::from_iter(groups);
    if let Some(left_out) = &left_out {
        let (undated, without_group) = left_out.groups(by.name());
        ungrouped += without_group;
        for (value, group) in undated {
            groups.entry(value).or_default().undated += group.undated;
        }
    }
    // Finds whose game is not known attest none.
    if let Some(group) = groups.remove(Id::unidentified_game().to_string().as_str()) {
        ungrouped += group.dated + group.undated;
    }
    let total = groups.len();
    let mut items = Vec::new();
    for (name, value, group) in page(snapshot, groups, by, &criteria.query)? {
        items.push(described(snapshot, found, name, value, group)?);
    }
    Ok(Attestations {
        total,
        items,
        ungrouped,
    })
}

/// The groups on one page, each with its name and its value. Those of one date go by name.
fn page<'a>(
    snapshot: &mut Snapshot,
    groups: BTreeMap<&'a str, Group>,
    by: Grouping,
    query: &Query,
) -> Result<Vec<(String, &'a str, Group)>> {
    let years = |(_, group): &(&str, Group)| match (query.sort, group.earliest) {
        (Sort::Name | Sort::NameDescending, _) => (0, 0),
        (_, None) => (i32::MAX, 0),
        (Sort::Newest, Some(first)) => (-first.year, -first.latest),
        (_, Some(first)) => (first.year, first.latest),
    };
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(years);
    let (mut page, mut to_skip) = (Vec::new(), query.offset);
    // Naming thousands of groups is slow, so only the ties that reach this page are named.
    for tied in groups.chunk_by(|a, b| years(a) == years(b)) {
        if to_skip < tied.len() && page.len() < query.limit {
            let mut named = Vec::new();
            for (value, group) in tied {
                named.push((by.label(snapshot, value)?, *value, *group));
            }
            named.sort_by_cached_key(|(name, ..)| text::sort_key(name));
            if query.sort == Sort::NameDescending {
                named.reverse();
            }
            let room = query.limit - page.len();
            page.extend(named.into_iter().skip(to_skip).take(room));
        }
        to_skip = to_skip.saturating_sub(tied.len());
    }
    Ok(page)
}

fn described(
    snapshot: &mut Snapshot,
    found: &Matches,
    name: String,
    value: &str,
    group: Group,
) -> Result<Attestation> {
    let (mut earliest, mut certain_by) = (None, None);
    // While another process is indexing, a match may have been retired already.
    if let Some(first) = group.earliest
        && let Some(stored) = snapshot.db.live(&found.id_of(first)?)?
    {
        earliest = Some(EvidenceView::of(snapshot, &stored)?);
    }
    if let Some(first) = group.first_certain {
        certain_by = Some(CertainBy {
            year: first.latest,
            evidence: found.id_of(first)?,
        });
    }
    Ok(Attestation {
        name,
        value: value.to_owned(),
        earliest,
        certain_by,
        dated: group.dated,
        undated: group.undated,
    })
}
