//! Turns the names in a claim into ids.
//!
//! A claim keeps its names as they were written, and they are looked up again whenever the
//! archive learns new ones. That is why the order of imports does not matter.

use std::collections::{BTreeSet, HashMap};

use crate::base::{Result, names_of};
use quinal_model::{Evidence, Fit, Id, Kind, Link, Names, Record, Warning, means_no_game, text};
use quinal_store::Db;

/// A name that fits several games.
pub struct Ambiguity {
    pub name: String,
    pub candidates: Vec<Id>,
}

#[derive(Default)]
pub struct Resolver {
    names: HashMap<Kind, Names>,
    /// For each name's provisional id, the records that the name was found to mean.
    meanings: HashMap<Id, BTreeSet<Id>>,
}

impl Resolver {
    pub fn fit(&mut self, db: &mut Db, kind: Kind, name: &str, expected: &[Id]) -> Result<Fit> {
        let names = match self.names.entry(kind) {
            std::collections::hash_map::Entry::Occupied(known) => known.into_mut(),
            std::collections::hash_map::Entry::Vacant(slot) => slot.insert(names_of(db, kind)?),
        };
        let own = Id::from_name(kind, name);
        if names.has(&own) {
            return Ok(Fit::Exact(own));
        }
        let fit = match names.fit(name, expected) {
            // An entry that an archive already has under such a name is kept.
            Fit::Unknown
                if kind == Kind::Game && means_no_game(name) && db.live(&own)?.is_none() =>
            {
                Fit::Exact(Id::unidentified_game())
            }
            fit => fit,
        };
        if let Some(id) = fit.id() {
            self.meanings.entry(own).or_default().insert(id.clone());
        }
        Ok(fit)
    }

    /// The one record that a provisional entry has turned out to be.
    pub fn successor(&self, provisional: &Id) -> Option<&Id> {
        self.meanings
            .get(provisional)
            .filter(|ids| ids.len() == 1)?
            .first()
    }

    /// Replaces the names in `record` by ids. `expected` are the ids that its other claims link to.
    pub fn resolve(
        &mut self,
        db: &mut Db,
        record: &mut Record,
        expected: &[Id],
    ) -> Result<Option<Ambiguity>> {
        match record {
            Record::Game(game) => self.sources(db, &mut game.sources, expected)?,
            Record::Evidence(evidence) => {
                self.sources(db, &mut evidence.sources, expected)?;
                let pages = std::mem::take(&mut evidence.source_pages).into_iter();
                evidence.source_pages = pages
                    .map(|(id, pages)| (self.successor(&id).cloned().unwrap_or(id), pages))
                    .collect();
                let ambiguity =
                    self.game(db, &mut evidence.game, &mut evidence.warnings, expected)?;
                ruleset(db, evidence, expected)?;
                return Ok(ambiguity);
            }
            Record::Ruleset(ruleset) if ruleset.named_game.is_some() => {
                let ambiguity =
                    self.game(db, &mut ruleset.named_game, &mut ruleset.warnings, expected)?;
                ruleset.game = ruleset.named_game.as_ref().map(|game| game.key(Kind::Game));
                ruleset.named_game.take_if(|game| game.name.is_none());
                return Ok(ambiguity);
            }
            _ => {}
        }
        Ok(None)
    }

    fn sources(&mut self, db: &mut Db, links: &mut Vec<Link>, expected: &[Id]) -> Result<()> {
        for mut link in std::mem::take(links) {
            if let Some(name) = link.unresolved() {
                link = match self.fit(db, Kind::Source, name, expected)? {
                    Fit::Exact(id) | Fit::Alias(id) => Link::to(id),
                    // Sources with the same text are the same work entered twice.
                    Fit::Several(mut twins) => Link::to(twins.swap_remove(0)),
                    Fit::Unknown => Link::provisional(Kind::Source, name),
                };
            }
            text::push_new(links, link);
        }
        Ok(())
    }

    fn game(
        &mut self,
        db: &mut Db,
        game: &mut Option<Link>,
        warnings: &mut Vec<Warning>,
        expected: &[Id],
    ) -> Result<Option<Ambiguity>> {
        let Some(name) = game.as_ref().and_then(Link::unresolved).map(str::to_owned) else {
            return Ok(None);
        };
        let fit = self.fit(db, Kind::Game, &name, expected)?;
        *game = Some(
            fit.id()
                .cloned()
                .map_or_else(|| Link::provisional(Kind::Game, &name), Link::to),
        );
        let mut warn = |message| warnings.push(Warning::new("game", message));
        match fit {
            Fit::Alias(id) => warn(format!(
                "An imported file calls the game “{name}”, which is taken to be another name of {id}."
            )),
            Fit::Several(candidates) => {
                warn(format!(
                    "An imported file calls the game “{name}”, which fits {} of DLP’s games.",
                    candidates.len()
                ));
                return Ok(Some(Ambiguity { name, candidates }));
            }
            Fit::Unknown => {
                if let Some(other) = expected.iter().find(|id| id.kind() == Kind::Game) {
                    warn(format!(
                        "An imported file calls the game “{name}”, a name that the archive does not know. Another file has this record under {other}, which may have been renamed."
                    ));
                }
            }
            Fit::Exact(_) => {}
        }
        Ok(None)
    }
}

/// A ruleset's name means something only within its game. One that fits none stays a name.
fn ruleset(db: &mut Db, evidence: &mut Evidence, expected: &[Id]) -> Result<()> {
    let Some(name) = evidence.ruleset.as_ref().and_then(Link::unresolved) else {
        return Ok(());
    };
    let mut names = Names::default();
    for game in evidence.game.iter().filter_map(|link| link.id.as_ref()) {
        for id in db.referrers(game, Kind::Ruleset)? {
            if let Some(stored) = db.live(&id)? {
                names.add(&id, &stored.record);
            }
        }
    }
    if let Some(id) = names.fit(name, expected).id() {
        evidence.ruleset = Some(Link::to(id.clone()));
    }
    Ok(())
}
