//! The records most like one record, and why.

use serde::Serialize;

use crate::base::{Result, Snapshot};
use crate::search::indexing::searcher;
use crate::views::derived::find_spot;
use crate::views::{EvidenceView, View};
use quinal_budget::unmetered;
use quinal_model::{Find, Id, Likeness, UNIDENTIFIED_GAME, Years};
use quinal_search::{MOST_PARALLELS, Neighbour};

/// Nearer than this, two finds are said to be from one place.
const SAME_PLACE_KM: f64 = 10.0;

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Parallel {
    #[serde(flatten)]
    pub record: EvidenceView,
    /// How it is like the board that was asked about and how it is not, in sentences for people to read.
    pub reasons: Vec<String>,
}

pub struct Parallels {
    /// The record's own board, place and date. `None` if it gives no board.
    pub find: Option<Find>,
    /// How many there are on all pages together.
    pub total: usize,
    pub items: Vec<Parallel>,
}

/// A parallel in brief, for which no record has to be read.
pub struct Thumbnail {
    pub id: Id,
    pub board: String,
    pub game: String,
    /// Its country and its years, as far as they are recorded.
    pub facts: Vec<String>,
}

/// A number to two figures, which is all that a distance or a gap in time deserves.
pub(super) fn roughly(number: f64) -> String {
    let whole = number.round() as u64;
    let unit = 10_u64.pow(whole.max(1).ilog10().saturating_sub(1));
    match (whole + unit / 2) / unit * unit {
        large @ 1000.. => format!("{},{:03}", large / 1000, large % 1000),
        small => small.to_string(),
    }
}

/// `subject` is a word such as "It".
pub(super) fn distance_in_words(subject: &str, km: f64) -> String {
    if km < SAME_PLACE_KM {
        format!("{subject} is from the same place, or within {SAME_PLACE_KM} km of it.")
    } else {
        format!("{subject} is from about {} km away.", roughly(km))
    }
}

fn dates_in_words(own: Years, its: Years) -> Option<String> {
    own.earliest.or(own.latest)?;
    if its == Years::default() {
        return Some("It is undated.".to_owned());
    }
    // There is no year 0.
    let gap = |end: Option<i32>, start: Option<i32>| {
        let (end, start) = end.zip(start).filter(|(end, start)| end < start)?;
        Some(f64::from(start) - f64::from(end) - f64::from(u8::from(end < 0 && start > 0)))
    };
    let (years, side) = match (gap(its.latest, own.earliest), gap(own.latest, its.earliest)) {
        (Some(years), _) => (years, "earlier"),
        (_, Some(years)) => (years, "later"),
        _ => return Some("It may be of the same date.".to_owned()),
    };
    let unit = if years < 1.5 { "year" } else { "years" };
    Some(format!(
        "It is {side}, by about {} {unit} or more.",
        roughly(years)
    ))
}

fn find_of(snapshot: &mut Snapshot, record: &EvidenceView) -> Result<Option<Find>> {
    let Some(board) = record.board.clone() else {
        return Ok(None);
    };
    let spot = find_spot(
        snapshot,
        &record.points,
        &record.areas,
        record.tags.uncertainty(),
    )?;
    let Years { earliest, latest } = record.date.years;
    let years = match earliest.zip(latest) {
        Some((one, two)) => Years::between(one.min(two), one.max(two)),
        None => record.date.years,
    };
    Ok(Some(Find {
        spot,
        years,
        ..Find::of(board)
    }))
}

/// Reads the records of some parallels of `find`.
pub(super) fn described(
    snapshot: &mut Snapshot,
    find: &Find,
    neighbours: &[Neighbour],
) -> Result<Vec<Parallel>> {
    let mut parallels = Vec::new();
    for neighbour in neighbours {
        // While another process is indexing, it may have been retired or changed already.
        let Some(stored) = snapshot.db.live(&neighbour.id)? else {
            continue;
        };
        let record = EvidenceView::of(snapshot, &stored)?;
        let Some(other) = find_of(snapshot, &record)? else {
            continue;
        };
        let Some(likeness) = Likeness::of(find, &other.board) else {
            continue;
        };
        let mut reasons = likeness.reasons(&find.board, &other.board);
        if let Some((own, its)) = find.spot.zip(other.spot)
            && own.radius_km + its.radius_km == 0.0
        {
            reasons.push(distance_in_words("It", own.centre.km_to(its.centre)));
        }
        reasons.extend(dates_in_words(find.years, other.years));
        parallels.push(Parallel { record, reasons });
    }
    Ok(parallels)
}

pub fn parallels(
    snapshot: &mut Snapshot,
    record: &EvidenceView,
    offset: usize,
    limit: usize,
) -> Result<Parallels> {
    let (find, mut total, mut items) = (find_of(snapshot, record)?, 0, Vec::new());
    if let Some(find) = &find {
        let searcher = searcher(snapshot)?;
        let all = unmetered(|| searcher.boards())?.parallels(find, &record.id, MOST_PARALLELS)?;
        total = all.len();
        let page = &all[offset.min(total)..offset.saturating_add(limit).min(total)];
        items = described(snapshot, find, page)?;
    }
    Ok(Parallels { find, total, items })
}

/// The first of a record's parallels.
pub fn thumbnails(
    snapshot: &mut Snapshot,
    record: &EvidenceView,
    count: usize,
) -> Result<Vec<Thumbnail>> {
    let Some(find) = find_of(snapshot, record)? else {
        return Ok(Vec::new());
    };
    let (searcher, mut thumbnails) = (searcher(snapshot)?, Vec::new());
    for one in unmetered(|| searcher.boards())?.parallels(&find, &record.id, count)? {
        let years = one
            .span
            .filter(|span| !span.inferred)
            .map(|span| span.years().to_string());
        thumbnails.push(Thumbnail {
            id: one.id,
            board: one.board.description.clone(),
            game: match &one.game {
                Some(game) => snapshot.named(game)?.name,
                None => UNIDENTIFIED_GAME.to_owned(),
            },
            facts: one
                .country
                .map(str::to_owned)
                .into_iter()
                .chain(years)
                .collect(),
        });
    }
    Ok(thumbnails)
}
