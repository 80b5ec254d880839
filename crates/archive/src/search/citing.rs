//! The evidence that cites a source.

use super::{Criteria, Query, Scope, matches};
use crate::base::{Result, Snapshot};
use crate::views::{Citing, EvidenceView, View};
use quinal_model::{Id, Kind, Record, page_ranges};

/// Every citation of a source, in the order of its pages. Those that give no page come last.
pub fn citing(snapshot: &mut Snapshot, source: &Id) -> Result<Vec<Citing>> {
    let query = Query {
        filters: vec![("cites", vec![source.to_string()])],
        ..Query::default()
    };
    let citers = matches(snapshot, &Criteria::new(Scope::Only(Kind::Evidence), query))?;
    let mut ids = citers.into_ids().collect::<Result<Vec<_>, _>>()?;
    ids.extend(snapshot.db.referrers(source, Kind::Evidence)?);
    ids.sort();
    ids.dedup();
    let mut citing = Vec::new();
    for id in ids {
        // While another process is indexing, a match may have been retired already.
        let Some(stored) = snapshot.db.live(&id)? else {
            continue;
        };
        let has_own_pages = matches!(&stored.record, Record::Evidence(evidence) if evidence.source_pages.contains_key(source));
        let record = EvidenceView::of(snapshot, &stored)?;
        let listed = record.sources.iter().find(|listed| listed.id == *source);
        let places = match listed {
            Some(listed) if has_own_pages => vec![(listed.pages.clone(), None)],
            _ => places_cited(&record, source),
        };
        citing.extend(places.into_iter().map(|(pages, guess)| Citing {
            pages,
            guess,
            evidence: id.clone(),
            title: record.title.clone(),
            game: record.game.clone(),
            kind: record.kind.clone(),
            date: record.date.years,
        }));
    }
    citing.sort_by_cached_key(|one| {
        let ranges = page_ranges(one.pages.as_deref().unwrap_or_default());
        ranges
            .first()
            .map_or((u32::MAX, u32::MAX), |first| (*first.start(), *first.end()))
    });
    Ok(citing)
}

/// The pages at which a record cites a source, each with the reason if it is only a guess.
fn places_cited(record: &EvidenceView, source: &Id) -> Vec<(Option<String>, Option<&'static str>)> {
    let citations = record.citations.iter().filter(|one| one.source == *source);
    let mut places: Vec<_> = citations
        .map(|one| (one.pages.clone(), one.guess))
        .collect();
    if places.iter().any(|(pages, _)| pages.is_some()) {
        places.retain(|(pages, _)| pages.is_some());
        places.dedup();
        return places;
    }
    match record.sources.iter().find(|listed| listed.id == *source) {
        // A record that DLP links to the source is no guess, whatever its prose says.
        Some(listed) => vec![(listed.pages.clone(), None)],
        None => vec![(None, places.first().and_then(|(_, guess)| *guess))],
    }
}
