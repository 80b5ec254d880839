//! How much of the evidence leads to a game that can be played.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use serde::Serialize;

use crate::base::{Named, Result, Snapshot};
use quinal_model::{Id, Kind};

const LEFT_PER_PAGE: usize = 200;

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Coverage {
    /// All the archive's evidence records.
    pub evidence: usize,
    /// Those that link to a reconstruction: the sum of the next two.
    pub linked: usize,
    /// Those that give the rules of a reconstruction.
    pub describes: usize,
    /// Those that no reconstruction describes, though their game has one.
    pub same_game: usize,
    pub reconstructions: usize,
    /// Games that have a reconstruction with every rule modelled.
    pub games: usize,
    /// Games that have a reconstruction, those with the most evidence first.
    pub playable: Vec<WeighedGame>,
    /// Games that have evidence and no reconstruction, those with the most first.
    pub missing: Vec<WeighedGame>,
    /// One page of the records that link to no reconstruction, and of those whose own rules or
    /// start the corpus says are not played. Those with a `model_written` reason come first.
    pub left: Vec<LeftRecord>,
    /// How many such records there are, and how many pages they fill.
    pub left_total: usize,
    pub left_pages: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LeftRecord {
    pub id: Id,
    pub game: Option<Named>,
    /// Whether it links to a reconstruction of the same game.
    pub linked: bool,
    pub reason: String,
    /// True for a reason from the corpus. False for one that says only what the archive lacks.
    pub model_written: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WeighedGame {
    pub game: Named,
    /// How many evidence records it has, and how many of those give a reconstruction's rules.
    pub evidence: usize,
    pub describes: usize,
}

/// `page` counts from 1.
pub fn coverage(snapshot: &mut Snapshot, page: usize) -> Result<Coverage> {
    let catalog = snapshot.catalog()?;
    let playables = catalog.playables();
    let described: BTreeSet<_> = playables.iter().flat_map(|p| &p.stored.describes).collect();
    let complete = playables
        .iter()
        .filter(|p| p.source.unmodelled().next().is_none());
    let (mut playable, mut missing) = (Vec::new(), Vec::new());
    let reasons = snapshot.archive.reasons()?;
    let (games, mut left, mut of_a_game) = (snapshot.ids(Kind::Game)?, Vec::new(), HashSet::new());
    for id in games.iter().filter(|id| !id.is_unidentified_game()) {
        let records = snapshot.db.referrers(id, Kind::Evidence)?;
        let is_playable = playables.iter().any(|p| p.stored.game.as_ref() == Some(id));
        if !is_playable && records.is_empty() {
            continue;
        }
        let game = WeighedGame {
            game: snapshot.named(id)?,
            evidence: records.len(),
            describes: records
                .iter()
                .filter(|record| described.contains(record))
                .count(),
        };
        let of_game = reasons.get(id).filter(|_| !is_playable);
        for record in records {
            let reason = reasons.get(&record).or(of_game);
            if !described.contains(&record) && (reason.is_some() || !is_playable) {
                left.push(Gap {
                    record: record.clone(),
                    game: Some(id),
                    is_linked: is_playable,
                    reason,
                });
            }
            of_a_game.insert(record);
        }
        if is_playable {
            playable.push(game);
        } else {
            missing.push(game);
        }
    }
    for games in [&mut playable, &mut missing] {
        games.sort_by_cached_key(|game| {
            (
                Reverse(game.evidence),
                quinal_model::text::sort_key(&game.game.name),
            )
        });
    }
    let evidence = snapshot.count(Kind::Evidence)? as usize;
    if of_a_game.len() < evidence {
        for record in snapshot.ids(Kind::Evidence)? {
            if !of_a_game.contains(&record) && !described.contains(&record) {
                let reason = reasons.get(&record);
                left.push(Gap {
                    record,
                    game: None,
                    is_linked: false,
                    reason,
                });
            }
        }
    }
    left.sort_by(|a, b| a.order().cmp(&b.order()));
    let linked = playable.iter().map(|game| game.evidence).sum();
    let describes = playable.iter().map(|game| game.describes).sum();
    Ok(Coverage {
        evidence,
        linked,
        describes,
        same_game: linked - describes,
        reconstructions: playables.len(),
        games: complete
            .map(|p| &p.stored.game)
            .collect::<BTreeSet<_>>()
            .len(),
        playable,
        missing,
        left_total: left.len(),
        left_pages: left.len().div_ceil(LEFT_PER_PAGE),
        left: left
            .into_iter()
            .skip((page - 1).saturating_mul(LEFT_PER_PAGE))
            .take(LEFT_PER_PAGE)
            .map(|gap| gap.in_words(snapshot))
            .collect::<Result<_>>()?,
    })
}

/// A record that is left, before its game is named.
struct Gap<'a> {
    record: Id,
    game: Option<&'a Id>,
    is_linked: bool,
    reason: Option<&'a String>,
}

impl Gap<'_> {
    fn order(&self) -> (bool, Option<&Id>, &Id) {
        (self.reason.is_none(), self.game, &self.record)
    }

    fn in_words(self, snapshot: &mut Snapshot) -> Result<LeftRecord> {
        let reason = match (self.reason, self.game) {
            (Some(reason), _) => reason,
            (None, Some(_)) => "This archive has no playable reconstruction of the game yet.",
            (None, None) => "The record belongs to no game in this archive.",
        };
        Ok(LeftRecord {
            id: self.record,
            game: self.game.map(|game| snapshot.named(game)).transpose()?,
            linked: self.is_linked,
            reason: reason.to_owned(),
            model_written: self.reason.is_some(),
        })
    }
}
