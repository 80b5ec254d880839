//! Games and sources that are known only by name: making, merging and retiring their entries.

use std::collections::BTreeSet;

use super::Reconciler;
use crate::base::Result;
use crate::import::resolve::Ambiguity;
use quinal_model::{
    Claim, Evidence, Fit, Game, Id, Kind, Link, Merged, OriginKind, Record, Source,
    UNIDENTIFIED_GAME,
};
use quinal_store::Db;

impl Reconciler {
    /// Assigns each game page without an id to the game that bears its name.
    pub(super) fn assign_unidentified_games(&mut self, db: &mut Db) -> Result<()> {
        for (subject, claim) in db.claims_of_kind(Kind::Game)? {
            if !subject.is_provisional() || claim.is_edit() {
                continue;
            }
            let Some(name) = claim.record.name() else {
                continue;
            };
            let fit = self.resolver.fit(db, Kind::Game, name, &[])?;
            let game = fit.id().unwrap_or(&subject).clone();
            if let Fit::Several(candidates) = fit {
                self.refuse_if_new(
                    db,
                    &subject,
                    claim.origin_id,
                    Ambiguity {
                        name: name.to_owned(),
                        candidates,
                    },
                )?;
            }
            db.assign_claims(&subject, &game)?;
            if let Some(references) = self.read.remove(&subject) {
                self.read
                    .entry(game.clone())
                    .or_default()
                    .extend(references);
            }
            self.pending.extend([subject, game]);
        }
        Ok(())
    }

    /// Gives evidence that has no game the entry for unidentified games. No claim holds that link, so
    /// any file or edit that names the game prevails.
    pub(super) fn place_if_unidentified(
        &mut self,
        id: &Id,
        evidence: &mut Evidence,
        claims: &[Claim],
    ) -> Result<()> {
        let only_corrects = |claim: &Claim| {
            claim.origin.kind == OriginKind::Sheet
                && !claim.record.curated().iter().any(|field| field == "game")
        };
        if evidence.game.is_none()
            && claims.iter().all(only_corrects)
            && let Some(read) = self.read.get(id).and_then(|read| read.first())
        {
            return Err(read.fault(format!(
                "the archive has no record {id}, and a new one that has an id needs a game, which may be “unidentified”"
            )));
        }
        let link = evidence
            .game
            .get_or_insert_with(|| Link::to(Id::unidentified_game()));
        if let Some(game) = link.id.clone().filter(Id::is_unidentified_game) {
            let cause = self.cause(id);
            self.wanted
                .entry(game)
                .or_insert_with(|| (UNIDENTIFIED_GAME.to_owned(), cause));
        }
        Ok(())
    }

    /// Makes the provisional and built-in entries that records link to, where they do not exist.
    pub(super) fn keep_wanted(&mut self, db: &mut Db, unclaimed: &BTreeSet<Id>) -> Result<()> {
        for (id, (name, cause)) in std::mem::take(&mut self.wanted) {
            if !unclaimed.contains(&id) && db.live(&id)?.is_some() {
                continue;
            }
            if id.is_provisional() {
                self.summary.notes.push(format!(
                    "“{name}” is not known, and has a provisional entry, {id}"
                ));
            }
            let (field, record) = match id.kind() {
                Kind::Game => (
                    "name",
                    Record::Game(
                        Game {
                            name: Some(name),
                            ..Game::default()
                        }
                        .into(),
                    ),
                ),
                _ => (
                    "text",
                    Record::Source(Source {
                        text: Some(name),
                        ..Source::default()
                    }),
                ),
            };
            self.save(
                db,
                &id,
                &Merged {
                    record,
                    origins: [(field.to_owned(), cause)].into(),
                    conflicts: Vec::new(),
                    withdrawn_by: None,
                },
                cause,
            )?;
        }
        Ok(())
    }

    /// Retires the records that nothing claims, except provisional entries that something links to.
    pub(super) fn retire_unwanted(
        &mut self,
        db: &mut Db,
        mut unclaimed: BTreeSet<Id>,
    ) -> Result<()> {
        for kind in [Kind::Source, Kind::Game] {
            for id in db.live_ids(kind)?.into_iter().filter(Id::is_provisional) {
                if !db.is_claimed(&id)? {
                    unclaimed.insert(id);
                }
            }
        }
        // Backwards, so that a record gives up its links before their targets are judged.
        for id in unclaimed.iter().rev() {
            let referrers = db.count_referrers(id, Kind::Evidence)?
                + db.count_referrers(id, Kind::Ruleset)?
                + db.count_referrers(id, Kind::Game)?;
            let successor = self.resolver.successor(id);
            if (!id.is_provisional() || referrers == 0)
                && db.retire(id, successor, &self.stamp(self.last_origin))?
            {
                self.has_changed = true;
                self.summary.notes.push(match successor {
                    Some(successor) => format!("{id} was merged into {successor}"),
                    None => format!("{id} is no longer used or public, and was retired"),
                });
            }
        }
        Ok(())
    }
}
