//! Places and sets of places.

use std::collections::HashSet;

use super::Compiled;
use super::scope::{Fact, Scope};
use crate::error::Span;
use crate::program::{Expr, Place, Places, Spot};
use crate::syntax::PLACE_WORDS;
use crate::syntax::tree::{self, AlongTrack, Definition, PlacesForm};

impl Scope<'_> {
    pub fn places(&self, places: &tree::Places) -> Compiled<Places> {
        let span = &places.span;
        let (board, track) = (&self.equipment.board, &self.namespace().track.places);
        let known = |fact, word, spot| self.require(fact, word, span).map(|()| Places::One(spot));
        let compiled = match &*places.form {
            PlacesForm::Name(name) => self.named_places(name, span)?,
            PlacesForm::Outside(place) => Places::Listed(vec![*place]),
            PlacesForm::Hand => {
                self.require_seeds(span)?;
                Places::Listed(vec![Place::HAND])
            }
            PlacesForm::Store => {
                self.require_seeds(span)?;
                Places::Listed(vec![Place::STORE])
            }
            PlacesForm::Board => Places::Listed(board.sites().collect()),
            PlacesForm::Track => {
                let mut seen = HashSet::new();
                Places::Listed(
                    track
                        .iter()
                        .copied()
                        .filter(|place| seen.insert(*place))
                        .collect(),
                )
            }
            PlacesForm::Sites(first, last) => {
                self.range(first, last.as_ref(), "the board has no site", |number| {
                    board.site(number)
                })?
            }
            PlacesForm::Steps(first, last) => {
                self.range(first, last.as_ref(), "the track has no step", |step| {
                    track
                        .get(usize::try_from(step).ok()?.checked_sub(1)?)
                        .copied()
                })?
            }
            PlacesForm::Union(lists) => Places::Listed(self.union(lists)?),
            PlacesForm::Source => known(Fact::Source, "source", Spot::Source)?,
            PlacesForm::Target => known(Fact::Target, "target", Spot::Target)?,
            PlacesForm::Here => known(Fact::Here, "here", Spot::Here)?,
            PlacesForm::Outer => known(Fact::Outer, "outer", Spot::Outer)?,
            PlacesForm::Takeoff => {
                self.context.asks_for_last_move.set(true);
                known(Fact::Throw, "takeoff", Spot::Takeoff)?
            }
            PlacesForm::Landing => {
                self.context.asks_for_last_move.set(true);
                known(Fact::Throw, "landing", Spot::Landing)?
            }
            PlacesForm::Facing(other) => Places::One(Spot::Facing(Box::new(self.spot(other)?))),
            PlacesForm::First(all) => Places::One(Spot::First(Box::new(self.places(all)?))),
            PlacesForm::Last(all) => Places::One(Spot::Last(Box::new(self.places(all)?))),
            PlacesForm::Where(all, condition) => Places::Where(Box::new((
                self.places(all)?,
                self.inside().condition(condition)?,
            ))),
            PlacesForm::While(all, condition) => Places::While(Box::new((
                self.places(all)?,
                self.inside().condition(condition)?,
            ))),
            PlacesForm::Along(distance, route) => {
                self.require(Fact::Source, "ahead", span)?;
                let parts = (self.number(distance)?, self.listed(route)?.into());
                Places::One(Spot::Along(Box::new(parts)))
            }
            PlacesForm::AlongTrack(form) => self.along_track(form, span)?,
            PlacesForm::AlongLines(form) => self.along_lines(form, span)?,
        };
        if let Places::Listed(listed) = &compiled {
            self.context.allocate(size_of_val(&listed[..]), span)?;
        }
        Ok(compiled)
    }

    pub fn spot(&self, places: &tree::Places) -> Compiled<Spot> {
        match self.places(places)? {
            Places::One(spot) => Ok(spot),
            Places::Listed(places) if places.len() == 1 => Ok(Spot::Fixed(places[0])),
            _ => Err(places
                .span
                .error("expected a single place; `first of …` picks one of several")),
        }
    }

    /// Places that are known before play begins, in the order written.
    pub fn listed(&self, places: &tree::Places) -> Compiled<Vec<Place>> {
        match self.places(places)? {
            Places::Listed(listed) => Ok(listed),
            _ => Err(places
                .span
                .error("these places must be known before play begins")),
        }
    }

    fn union(&self, lists: &[tree::Places]) -> Compiled<Vec<Place>> {
        let (mut places, mut seen) = (Vec::new(), HashSet::new());
        for list in lists {
            for place in self.listed(list)? {
                if !seen.insert(place) {
                    return Err(list.span.error(format!("`{place}` is listed twice")));
                }
                places.push(place);
            }
        }
        Ok(places)
    }

    /// A region, a flag, an option whose value lists sites, or a definition.
    fn named_places(&self, name: &str, span: &Span) -> Compiled<Places> {
        let regions = &self.namespace().regions;
        if let Some((_, places)) = regions.iter().find(|(region, _)| *region == name) {
            return Ok(Places::Listed(places.clone()));
        } else if let Some(flag) = self.equipment.flag(name) {
            let sites: Vec<_> = self.equipment.board.sites().collect();
            self.context.allocate(size_of_val(&sites[..]), span)?;
            let is_flagged = Expr::Flagged(flag, Box::new(Spot::Here));
            return Ok(Places::Where(Box::new((Places::Listed(sites), is_flagged))));
        } else if let Some(numbers) = self.context.choices.sites(name) {
            let site = |number: u16| {
                let site = self.equipment.board.site(number.into());
                site.ok_or_else(|| span.error(format!("the board has no site {number}")))
            };
            let sites = numbers.into_iter().map(site).collect::<Compiled<_>>()?;
            return Ok(Places::Listed(sites));
        }
        match self.definition(name, span)? {
            Some((Definition::Places(body), scope)) => scope.places(body),
            Some(_) => {
                Err(span.error(format!("`{name}` is a number or a condition, and no place")))
            }
            None => {
                let mut known: Vec<&str> = regions.iter().map(|(region, _)| *region).collect();
                known.extend(self.namespace().definition_names());
                known.extend(self.equipment.flags.iter().map(|flag| flag.name.as_str()));
                known.extend(PLACE_WORDS);
                Err(span.unknown("place", name, known))
            }
        }
    }

    /// `N`, or `A..B`, which may count down.
    fn range(
        &self,
        first: &tree::Expr,
        last: Option<&tree::Expr>,
        lacks: &str,
        place: impl Fn(i32) -> Option<Place>,
    ) -> Compiled<Places> {
        let span = &first.span;
        let first = self.constant(first)?;
        let last = last.map_or(Ok(first), |last| self.constant(last))?;
        let mut places = Vec::new();
        for number in first.min(last)..=first.max(last) {
            places.push(place(number).ok_or_else(|| span.error(format!("{lacks} {number}")))?);
        }
        if last < first {
            places.reverse();
        }
        Ok(Places::Listed(places))
    }

    fn along_track(&self, form: &AlongTrack, span: &Span) -> Compiled<Places> {
        let places = match form {
            AlongTrack::Behind => {
                self.require(Fact::Source, "behind", span)?;
                Places::Behind
            }
            AlongTrack::Beyond => {
                self.require(Fact::Source, "beyond", span)?;
                Places::Beyond
            }
            AlongTrack::Between => {
                self.require(Fact::Target, "between", span)?;
                Places::Between
            }
            AlongTrack::Ahead(distance) => {
                self.require(Fact::Source, "ahead", span)?;
                Places::One(Spot::Ahead(self.number(distance)?))
            }
            AlongTrack::Back(distance) => {
                self.require(Fact::Source, "back", span)?;
                Places::One(Spot::Before(Box::new((
                    self.number(distance)?,
                    Spot::Source,
                ))))
            }
            AlongTrack::Step(step) => Places::One(Spot::Step(self.number(step)?)),
            AlongTrack::Relative {
                near,
                far,
                is_forward,
                from,
            } => {
                let (near, far) = (self.number(near)?, self.optional_number(far.as_ref())?);
                let from = self.spot(from)?;
                match far {
                    Some(far) => Places::Stretch {
                        from: Box::new(from),
                        distances: Box::new((near, far)),
                        is_forward: *is_forward,
                    },
                    None if *is_forward => Places::One(Spot::After(Box::new((near, from)))),
                    None => Places::One(Spot::Before(Box::new((near, from)))),
                }
            }
        };
        if self.namespace().track.places.is_empty() {
            return Err(span.error("this needs a `track`"));
        }
        Ok(places)
    }
}
