//! The gallery of the games that can be played.

use std::sync::Arc;

use askama::Template;

use crate::diagram::Diagram;
use crate::reply::{Page, Reply, page};
use quinal_archive::games::{self, ERAS, Playable, Provenance, Wanted, WantedPeriod};
use quinal_archive::{Snapshot, periods};
use quinal_model::{Years, parse_period, text};
use quinal_rules::{CONCEPTS, Family};
use quinal_web::{Params, Shared, Urls, WebError};

const PER_PAGE: usize = 36;

#[derive(Template)]
#[template(path = "play/gallery.html")]
struct Gallery {
    urls: Urls,
    query: Query,
    total: usize,
    /// Every family that the rest of the query finds, after one entry for them all.
    families: Vec<Refinement>,
    /// The concepts that would narrow the list.
    concepts: Vec<Refinement>,
    cards: Vec<Card>,
}

/// What was asked for, as it was typed.
#[derive(Clone)]
struct Query {
    name: Option<String>,
    family: Option<Family>,
    place: Option<String>,
    period: Option<String>,
    concepts: Vec<String>,
    page: usize,
}

struct Refinement {
    label: &'static str,
    count: usize,
    href: String,
    is_chosen: bool,
}

struct Card {
    diagram: Diagram,
    family: &'static str,
    provenance: Provenance,
}

pub async fn show(archive: Shared, urls: Urls, params: Params) -> Page {
    let query = Query::read(params)?;
    page(archive, move |snapshot| {
        let wanted = Wanted {
            name: query.name.clone(),
            place: query.place.clone(),
            period: query
                .period
                .as_ref()
                .map(|typed| period(snapshot, typed))
                .transpose()?,
        };
        Reply::of(&Gallery::new(snapshot, urls, query, &wanted)?)
    })
    .await
}

/// One of DLP's three periods, a date or a range, or a named period.
fn period(snapshot: &mut Snapshot, typed: &str) -> Result<WantedPeriod, WebError> {
    let mut eras = ERAS.into_iter();
    if let Some((era, first, last)) = eras.find(|(era, ..)| era.eq_ignore_ascii_case(typed)) {
        let era = Some(era);
        return Ok(WantedPeriod { era, first, last });
    }
    let (first, last) = match parse_period(typed) {
        Some(ends) => ends,
        None => {
            let years = match Years::read(typed) {
                Ok(years) => years,
                Err(_) => periods::period_called(snapshot, "period", typed)?
                    .period
                    .years(),
            };
            (
                years.earliest.unwrap_or(i32::MIN),
                years.latest.unwrap_or(i32::MAX),
            )
        }
    };
    Ok(WantedPeriod {
        era: None,
        first,
        last,
    })
}

fn family(typed: String) -> Result<Family, WebError> {
    let mut all = Family::ALL.into_iter();
    let found = all.find(|(_, name, ..)| name.eq_ignore_ascii_case(&typed));
    found.map(|(family, ..)| family).ok_or_else(|| {
        let names = Family::ALL.map(|(_, name, ..)| name).join(", ");
        let cause = format!("there is no family “{typed}”; the values are {names}");
        WebError::parameter("family", cause)
    })
}

impl Query {
    fn read(mut params: Params) -> Result<Self, WebError> {
        let query = Self {
            name: params.one("q")?,
            family: params.one("family")?.map(family).transpose()?,
            place: params.one("place")?,
            period: params.one("period")?,
            concepts: params.all("concept"),
            page: params.number("page", 1..=i32::MAX)?.unwrap_or(1) as usize,
        };
        params.finish()?;
        let known: Vec<_> = CONCEPTS.iter().map(|concept| concept.name).collect();
        match query
            .concepts
            .iter()
            .find(|name| !known.contains(&name.as_str()))
        {
            Some(unknown) => Err(WebError::parameter(
                "concept",
                format!(
                    "there is no concept “{unknown}”; the values are {}",
                    known.join(", ")
                ),
            )),
            None => Ok(query),
        }
    }

    fn family_name(&self) -> Option<&'static str> {
        self.family.map(Family::name)
    }

    /// The parameters that narrow the list.
    fn pairs(&self) -> Vec<(&'static str, String)> {
        let single = [
            ("q", self.name.clone()),
            ("family", self.family_name().map(str::to_owned)),
            ("place", self.place.clone()),
            ("period", self.period.clone()),
        ];
        let given = single
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)));
        let concepts = self.concepts.iter().map(|name| ("concept", name.clone()));
        given.chain(concepts).collect()
    }

    fn address(&self, urls: &Urls, page: usize) -> String {
        let page = (page > 1).then(|| ("page", page.to_string()));
        urls.with_query("/play", self.pairs().into_iter().chain(page))
    }
}

impl Gallery {
    fn new(
        snapshot: &mut Snapshot,
        urls: Urls,
        query: Query,
        wanted: &Wanted,
    ) -> Result<Self, WebError> {
        let mut found: Vec<(Arc<Playable>, Family)> = Vec::new();
        for playable in games::playables(snapshot)? {
            let has = |name: &String| playable.concepts().contains(&name.as_str());
            let Some(family) = playable.overview().map(|overview| overview.family) else {
                continue;
            };
            if query.concepts.iter().all(has) && wanted.admits(snapshot, &playable, family)? {
                found.push((playable, family));
            }
        }
        let mut families = Vec::new();
        for family in [None]
            .into_iter()
            .chain(Family::ALL.map(|(family, ..)| Some(family)))
        {
            let members = found
                .iter()
                .filter(|(_, own)| family.is_none_or(|it| it == *own));
            families.push(Refinement {
                label: family.map_or("All", Family::title),
                count: members.count(),
                href: Query {
                    family,
                    ..query.clone()
                }
                .address(&urls, 1),
                is_chosen: family == query.family,
            });
        }
        families.retain(|family| family.count > 0 || family.is_chosen);
        found.retain(|(_, own)| query.family.is_none_or(|it| it == *own));
        // A game of exactly the name that was typed comes before those that only mention it.
        let typed = query
            .name
            .as_deref()
            .map(text::sort_key)
            .unwrap_or_default();
        found.sort_by_cached_key(|(playable, _)| {
            let title = text::sort_key(&playable.source.title);
            (title != typed, !title.contains(&typed), title)
        });
        let mut cards = Vec::new();
        for (playable, family) in found
            .iter()
            .skip((query.page - 1) * PER_PAGE)
            .take(PER_PAGE)
        {
            cards.push(Card {
                diagram: Diagram::of_start(playable, &urls),
                family: family.title(),
                provenance: games::provenance(snapshot, playable)?,
            });
        }
        let mut concepts = narrower(&urls, &query, &found);
        // A static copy has a list for each family and each concept, and none for two together.
        if !urls.is_live() && !query.pairs().is_empty() {
            concepts.clear();
            families.retain(|_| query.concepts.is_empty());
        }
        Ok(Self {
            concepts,
            total: found.len(),
            urls,
            query,
            families,
            cards,
        })
    }

    fn pages(&self) -> usize {
        self.total.div_ceil(PER_PAGE)
    }

    fn criteria(&self) -> String {
        let told = |(name, value): (&str, String)| match name {
            "concept" => value,
            "q" => format!("the name “{value}”"),
            _ => format!("the {name} “{value}”"),
        };
        let all: Vec<_> = self.query.pairs().into_iter().map(told).collect();
        all.join(" and ")
    }
}

/// The concepts that some of the games have, and some have not.
fn narrower(urls: &Urls, query: &Query, found: &[(Arc<Playable>, Family)]) -> Vec<Refinement> {
    let mut refinements = Vec::new();
    for (index, concept) in CONCEPTS.iter().enumerate() {
        let count = found
            .iter()
            .filter(|(playable, _)| playable.has_concepts()[index])
            .count();
        if 0 < count && count < found.len() {
            let mut query = query.clone();
            query.concepts.push(concept.name.to_owned());
            refinements.push(Refinement {
                label: concept.name,
                count,
                href: query.address(urls, 1),
                is_chosen: false,
            });
        }
    }
    refinements
}
