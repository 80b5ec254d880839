//! Games by their names: the one meant, all that share one, and suggestions as one is typed.

use std::cmp::Reverse;

use serde::Serialize;

use crate::base::{GameName, Named, Result, Snapshot, names_of};
use crate::views::{self, GameView};
use quinal_model::{Fit, Id, Kind, Record, text};
use quinal_store::Stored;

const MAX_SUGGESTIONS: usize = 10;

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Suggestion {
    /// A game's name or one of its aliases.
    pub name: String,
    pub game: Named,
}

/// Every name and alias of a game, those of the games with the most evidence first.
fn all_game_names(snapshot: &mut Snapshot) -> Result<Vec<GameName>> {
    let mut weighted = Vec::new();
    for id in snapshot.db.live_ids(Kind::Game)? {
        let Some(Stored {
            record: Record::Game(game),
            ..
        }) = snapshot.db.live(&id)?
        else {
            continue;
        };
        let evidence_count = snapshot.db.count_referrers(&id, Kind::Evidence)?;
        let named = snapshot.named(&id)?;
        for name in game.names() {
            let name = GameName {
                name: name.clone(),
                folded: text::search_key(name),
                game: named.clone(),
            };
            weighted.push((evidence_count, name));
        }
    }
    weighted.sort_by_key(|(evidence_count, _)| Reverse(*evidence_count));
    Ok(weighted.into_iter().map(|(_, name)| name).collect())
}

/// The one game that goes by this name, if only one does or if it is one game's own name.
pub fn game_called(snapshot: &mut Snapshot, name: &str) -> Result<Option<Id>> {
    let provisional = Id::from_name(Kind::Game, name);
    let cache = snapshot.names()?.clone();
    let names = cache
        .game_names
        .get_or_try_init(|| names_of(snapshot.db, Kind::Game))?;
    let game = match names.fit(name, &[]) {
        Fit::Unknown => snapshot.db.head(&provisional)?.map(|_| provisional),
        fit => fit.id().cloned(),
    };
    Ok(game.filter(|game| snapshot.check_published(game).is_ok()))
}

/// Every game that has it as a name or an alias, with or without a bracketed qualifier.
pub fn namesakes(snapshot: &mut Snapshot, name: &str) -> Result<Vec<Id>> {
    let mut live = Vec::new();
    if name.is_empty() {
        return Ok(live);
    }
    let cache = snapshot.names()?.clone();
    let names = cache
        .game_names
        .get_or_try_init(|| names_of(snapshot.db, Kind::Game))?;
    for id in names.bearers(name) {
        if snapshot.name(id)?.is_some() {
            live.push(id.clone());
        }
    }
    Ok(live)
}

pub fn namesake_games(snapshot: &mut Snapshot, name: &str) -> Result<Vec<GameView>> {
    let mut games = namesakes(snapshot, name)?
        .iter()
        .map(|id| views::get(snapshot, id, None))
        .collect::<Result<Vec<GameView>>>()?;
    games.sort_by_cached_key(|game| text::sort_key(&game.name));
    Ok(games)
}

/// The names that begin with what has been typed, and then those with a later word that does.
pub fn suggestions(snapshot: &mut Snapshot, typed: &str) -> Result<Vec<Suggestion>> {
    let typed = text::search_key(&text::one_line(typed));
    let mut found: Vec<Suggestion> = Vec::new();
    if typed.is_empty() {
        return Ok(found);
    }
    let caches = snapshot.caches.clone();
    let names = caches
        .suggestions
        .get_or_try_init(|| all_game_names(snapshot))?;
    let begins_name = |name: &&GameName| name.folded.starts_with(&typed);
    let begins_later_word = |name: &&GameName| {
        let mut gaps = name.folded.match_indices([' ', '(', '-']);
        gaps.any(|(at, _)| name.folded[at + 1..].starts_with(&typed))
    };
    let by_name = names.iter().filter(begins_name);
    for GameName { name, game, .. } in by_name.chain(names.iter().filter(begins_later_word)) {
        if found.iter().all(|other| other.name != *name) {
            found.push(Suggestion {
                name: name.clone(),
                game: game.clone(),
            });
        }
        if found.len() == MAX_SUGGESTIONS {
            break;
        }
    }
    Ok(found)
}
