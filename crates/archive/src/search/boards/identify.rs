//! Which games a find may be for, and whether the evidence decides between them.

use serde::Serialize;

use super::parallels::{Parallel, described, distance_in_words, roughly};
use crate::base::{Named, Result, Snapshot};
use crate::gazetteer::place_called;
use crate::search::indexing::searcher;
use crate::search::matching::matches_in;
use crate::search::named::resolve_periods;
use crate::search::{Criteria, Where};
use quinal_model::{Agreement, Board, Find, FindSpot, Years};
use quinal_search::{Candidate, RowSet};

/// A game is named only if it scores this many times as much as the next.
const CLEAR_LEAD: f32 = 3.0;
/// And only if one of its close boards is as near as this: some 2,200 km, or 1,300 years.
const LEAST_CLOSENESS: f32 = 0.05;

pub struct Inquiry {
    /// Without its place and date.
    pub find: Find,
    /// The find's place and date, as a search would give them.
    pub setting: Criteria,
    /// The records to compare it with, if not all.
    pub among: Option<Criteria>,
    pub offset: usize,
    pub limit: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Identification {
    /// The find's board, as it was understood.
    pub board: Board,
    /// True if the first game is well ahead of the others, on boards that are close to the find.
    pub decided: bool,
    /// What the evidence comes to, for people to read.
    pub verdict: String,
    /// How many candidates there are on all pages together.
    pub total: usize,
    /// The likeliest first.
    pub items: Vec<CandidateGame>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CandidateGame {
    pub game: Named,
    /// What speaks for it and against it, in sentences for people to read.
    pub reasons: Vec<String>,
    /// From how many find-spots it has boards that are like the find, and in how many records.
    pub find_spots: usize,
    pub records: usize,
    /// The nearest of those, each from another find-spot.
    pub parallels: Vec<Parallel>,
}

fn find_of(snapshot: &mut Snapshot, inquiry: &Inquiry) -> Result<Find> {
    let (period, places) = resolve_periods(snapshot, &inquiry.setting)?;
    let mut spot = None;
    for place in places {
        match place {
            Where::Near { centre, .. } => spot = Some(FindSpot::at(centre)),
            Where::NearPlace { name, .. } => {
                spot = Some(FindSpot::at(place_called(snapshot, &name)?.point))
            }
            _ => {}
        }
    }
    let years = period.map(|period| Years {
        earliest: period.from,
        latest: period.to,
    });
    Ok(Find {
        spot,
        years: years.unwrap_or_default(),
        ..inquiry.find.clone()
    })
}

pub fn identify(snapshot: &mut Snapshot, inquiry: &Inquiry) -> Result<Identification> {
    let find = find_of(snapshot, inquiry)?;
    let mut searcher = searcher(snapshot)?;
    searcher.thesaurus = snapshot.archive.thesaurus()?;
    let mut among = None;
    if let Some(criteria) = &inquiry.among {
        among
            .get_or_insert_with(RowSet::default)
            .add(&matches_in(snapshot, &searcher, criteria)?);
    }
    let ranking = quinal_budget::unmetered(|| searcher.boards())?.rank(&find, among.as_ref());
    let (scores, mut items) = (ranking.scores(), Vec::new());
    for at in (inquiry.offset..scores.len()).take(inquiry.limit) {
        if let Some(candidate) = ranking.candidate(at)? {
            items.push(CandidateGame {
                game: snapshot.named(&candidate.game)?,
                reasons: reasons(&find, &candidate),
                find_spots: candidate.spots.len(),
                records: candidate.records,
                parallels: described(snapshot, &find, &candidate.parallels)?,
            });
        }
    }
    let (decided, verdict) = match ranking.candidate(0)? {
        Some(first) => verdict(&find, &snapshot.named(&first.game)?.name, &first, &scores),
        None => (false, "Nothing in the archive is like this board, so the evidence cannot decide. It may be for a game that is not recorded here, or be no game board.".to_owned()),
    };
    Ok(Identification {
        board: find.board,
        decided,
        verdict,
        total: scores.len(),
        items,
    })
}

fn verdict(find: &Find, name: &str, first: &Candidate, scores: &[f32]) -> (bool, String) {
    let rivals = scores[1..]
        .iter()
        .filter(|score| *score * CLEAR_LEAD > scores[0])
        .count();
    let (has_place, has_date) = (find.spot.is_some(), find.years != Years::default());
    let cause = if !first.spots.iter().any(|agreement| agreement.is_close()) {
        format!("{name} comes first, but none of its boards is known to be the same as this one.")
    } else if rivals > 0 {
        let others = if rivals == 1 {
            "another game is".to_owned()
        } else {
            format!("{rivals} other games are")
        };
        let advice = match (has_place, has_date) {
            (false, false) => " A place and a date may tell them apart.",
            (false, true) => " A place may tell them apart.",
            (true, false) => " A date may tell them apart.",
            (true, true) => "",
        };
        format!("{name} comes first, but {others} not far enough behind to be set aside.{advice}")
    } else if first.closeness < LEAST_CLOSENESS {
        let setting = match (has_place, has_date) {
            (true, false) => "place",
            (false, true) => "date",
            _ => "place and date",
        };
        format!(
            "It is like boards of {name}, but none of those is known to be from near this {setting}."
        )
    } else {
        let caveat = match first.spots.len() {
            1 => " That rests on a single find-spot.",
            _ => "",
        };
        return (true, format!("The parallels point to {name}.{caveat}"));
    };
    (false, format!("The evidence cannot decide. {cause}"))
}

fn find_spots(count: usize) -> String {
    format!("{count} find-spot{}", if count == 1 { "" } else { "s" })
}

fn reasons(find: &Find, candidate: &Candidate) -> Vec<String> {
    let same = if find.board.shape.is_rectangular() {
        "Boards of this size"
    } else {
        "Boards of this shape"
    };
    let mut reasons = Vec::new();
    for (agreement, boards) in [
        (Agreement::Same, same),
        (
            Agreement::Variant,
            "Boards of this shape with other details",
        ),
        (
            Agreement::Possible,
            "Boards that may have had the same size",
        ),
        (
            Agreement::Loose,
            "Boards that would fit, as far as they are known,",
        ),
        (Agreement::Near, "Boards of nearly this size"),
    ] {
        let count = candidate
            .spots
            .iter()
            .filter(|spot| **spot == agreement)
            .count();
        match count {
            0 => {}
            _ if reasons.is_empty() => reasons.push(format!(
                "{boards} are recorded for it at {}.",
                find_spots(count)
            )),
            _ => reasons.push(format!("{boards} are recorded at {count} more.")),
        }
    }
    if !find.board.marks.is_empty() || !find.board.placed_marks.is_empty() {
        reasons.push(match candidate.marked_spots {
            0 => "None of them is known to share a mark with the find.".to_owned(),
            count => format!(
                "Boards from {} share marks with the find.",
                find_spots(count)
            ),
        });
    }
    if find.spot.is_some() {
        reasons.push(match candidate.nearest_km {
            Some(km) => distance_in_words("The nearest that has coordinates", km.into()),
            None => "None of them has coordinates of a find-spot.".to_owned(),
        });
    }
    if find.years != Years::default() {
        reasons.push(match candidate.nearest_years {
            Some(0) => "At least one may be of the find’s date.".to_owned(),
            Some(1..10) => "The nearest in date is a few years from the find.".to_owned(),
            Some(years) => format!(
                "The nearest in date is about {} years from the find.",
                roughly(years.into())
            ),
            None => "None of them is dated.".to_owned(),
        });
    }
    reasons.push(basis(candidate));
    match candidate.doubted {
        0 => {}
        1 => reasons
            .push("One record carries a doubt about its game, and counts for less.".to_owned()),
        count => reasons.push(format!(
            "{count} records carry a doubt about their game, and count for less."
        )),
    }
    reasons
}

/// Says whether any source tells of the game, or its boards were only assigned to it.
fn basis(candidate: &Candidate) -> String {
    let judged = "whose game may have been judged from the shape alone";
    match (candidate.records, candidate.records - candidate.objects) {
        (1, 0) => format!("The one record is of an object or a picture, {judged}."),
        (1, _) => "The one record is a written account.".to_owned(),
        (all, 0) => format!("All {all} records are of objects or pictures, {judged}."),
        (all, 1) => format!("Of the {all} records, one is a written account."),
        (all, written) => format!("Of the {all} records, {written} are written accounts."),
    }
}
