//! The periods and places that a search gives by name.

use serde::Serialize;

use super::{Criteria, Period, Where};
use crate::base::{ArchiveError, Result, Snapshot};
use crate::gazetteer::{PlaceView, place_called};
use crate::periods::{PeriodView, period_called};
use quinal_model::Years;

/// How a search uses a named period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeriodUse {
    /// Its first year.
    From,
    /// Its last year.
    To,
    /// Its years and its region.
    Whole,
}

/// What the names in a search were taken to mean.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Meanings {
    /// The named periods of `period`, `from`, `to` and `without`, with their years.
    pub periods: Vec<PeriodView>,
    /// The named places of `near` and `without`.
    pub places: Vec<PlaceView>,
}

impl PeriodUse {
    pub const ALL: [Self; 3] = [Self::Whole, Self::From, Self::To];

    pub fn parameter(self) -> &'static str {
        match self {
            Self::From => "from",
            Self::To => "to",
            Self::Whole => "period",
        }
    }
}

/// The years and the places that the criteria come to, once their periods have been looked up.
pub(super) fn resolve_periods(
    snapshot: &mut Snapshot,
    criteria: &Criteria,
) -> Result<(Option<Period>, Vec<Where>)> {
    let (mut years, mut places) = (criteria.query.period, criteria.places.clone());
    for (how, name) in &criteria.periods {
        let named = period_called(snapshot, how.parameter(), name)?.period;
        if let Some(Period { from, to, .. }) = &mut years {
            if *how != PeriodUse::To {
                *from = (*from).max(Some(named.from));
            }
            if *how != PeriodUse::From {
                *to = Some(to.map_or(named.to, |to| to.min(named.to)));
            }
            if let Some((from, to)) = from.zip(*to).filter(|(from, to)| from > to) {
                let [own, from, to] = [
                    named.years(),
                    Years::between(from, from),
                    Years::between(to, to),
                ];
                let cause = format!("is {own}, which leaves no years: {from} is later than {to}");
                return Err(ArchiveError::unresolved(
                    how.parameter(),
                    name,
                    &cause,
                    Vec::new(),
                ));
            }
        }
        if *how == PeriodUse::Whole && !named.region.is_empty() {
            places.push(Where::Region(named.region));
        }
    }
    Ok((years, places))
}

pub fn meanings(snapshot: &mut Snapshot, criteria: &Criteria) -> Result<Meanings> {
    let mut meanings = Meanings::default();
    for criteria in std::iter::once(criteria).chain(&criteria.without) {
        for (how, name) in &criteria.periods {
            let period = period_called(snapshot, how.parameter(), name)?;
            if meanings.periods.iter().all(|other| other.id != period.id) {
                meanings.periods.push(period);
            }
        }
        for place in &criteria.places {
            if let Where::NearPlace { name, .. } = place {
                meanings.places.push(place_called(snapshot, name)?);
            }
        }
    }
    Ok(meanings)
}
