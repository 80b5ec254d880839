//! The turns of a game in words, each with the clauses behind it.

use super::narration::{Remark, describe_move, kind_name, listed, place, unspent};
use super::review::{ReviewedMove, review};
use crate::drawing::{player_title, words};
use crate::engine::{Game, Manner, Position, Rules, Shift, Turn};
use crate::english::series;
use crate::program::Place;
use crate::reference::SeedMove;

/// More sites than this are counted, and not named.
const MOST_NAMED: usize = 6;

/// A remark for each of the last `most` turns, the latest first.
pub fn log(rules: &Rules, game: &Game, most: usize) -> Vec<Remark> {
    let has_check = rules.has_check();
    let (mut remarks, mut after) = (Vec::new(), game.position());
    for turn in game.turns().iter().rev() {
        if remarks.len() == most {
            break;
        }
        // In a game without lots a turn begins by itself, and has nothing to tell until a move is made.
        if !rules.dice.is_empty() || turn.faces.is_some() || !turn.moves.is_empty() {
            let mut remark = Remark {
                clauses: clauses_behind(rules, turn),
                ..Remark::new(rules, turn.before.to_move(), &describe_turn(rules, turn))
            };
            if has_check {
                add_check(rules, after, &mut remark);
            }
            remarks.push(remark);
        }
        after = &turn.before;
    }
    if let (Some(latest), Some(outcome)) = (remarks.first_mut(), game.outcome()) {
        latest.clauses.retain(|clause| *clause != outcome.clause);
        latest.clauses.push(outcome.clause);
    }
    remarks
}

fn add_check(rules: &Rules, after: &Position, remark: &mut Remark) {
    for enemy in (0..rules.players()).filter(|other| rules.are_enemies(remark.player, *other)) {
        if let Some(&(_, clause)) = rules.checked(after, enemy).first() {
            remark.text += &format!(" {} is in check.", player_title(rules, enemy));
            if !remark.clauses.contains(&clause) {
                remark.clauses.push(clause);
            }
        }
    }
}

/// What follows the player's name.
fn describe_turn(rules: &Rules, turn: &Turn) -> String {
    let moves = review(rules, turn);
    if rules.dice.is_empty() {
        if moves.is_empty() {
            return " cannot move, and passes.".to_owned();
        }
        let runs = moves.chunk_by(|a, b| is_same_choice(rules, a, b));
        let deeds: Vec<_> = runs.map(|run| deed(rules, run)).collect();
        return format!(" {}.", deeds.join("; then "));
    }
    let throw = match &turn.faces {
        Some(faces) => format!(" throws {}", listed(faces)),
        None => format!(" has {} to play", unspent(&turn.before)),
    };
    let moves: Vec<_> = moves.iter().map(|one| in_brief(rules, one)).collect();
    let has_commas = moves.iter().any(|told| told.contains(','));
    let moves = moves.join(if has_commas { "; " } else { ", " });
    match (moves.is_empty(), turn.was_stuck) {
        (true, false) => format!("{throw}."),
        (true, true) => format!("{throw}, and cannot move."),
        (false, false) => format!("{throw}: {moves}."),
        (false, true) => format!("{throw}: {moves}. The rest cannot be played."),
    }
}

/// Whether two moves only point at places, for the same purpose.
fn is_same_choice(rules: &Rules, a: &ReviewedMove, b: &ReviewedMove) -> bool {
    let only_points = |one: &ReviewedMove| {
        let shift = one.made.played.shift;
        shift.is_some_and(|shift| shift.manner == Manner::Pick)
            && one.captures.is_empty()
            && one.seeds_taken(rules).is_empty()
    };
    a.made.played.action == b.made.played.action && only_points(a) && only_points(b)
}

/// One of the several moves of a throw.
fn in_brief(rules: &Rules, reviewed: &ReviewedMove) -> String {
    let played = &reviewed.made.played;
    let mut text = describe_move(rules, played);
    match played.shift.map(|shift| shift.manner) {
        None if played.is_free() => text += &format!(" {}", played.value),
        Some(Manner::Sow { .. }) => text += &format!(" to {}", reviewed.made.ends_on),
        _ => {}
    }
    text + &results(rules, reviewed)
}

/// A move, or a run of like choices, as a verb and what follows it.
fn deed(rules: &Rules, run: &[ReviewedMove]) -> String {
    let (reviewed, played) = (&run[0], &run[0].made.played);
    let action = words(rules.action_name(played));
    let is_by_lot = rules.are_drawn_by_lot(&[*played]);
    let chooses = if is_by_lot { "draws" } else { "chooses" };
    let text = match played.shift {
        None if played.is_free() => format!("{chooses} “{action}” with {}", played.value),
        None => format!("{chooses} “{action}”"),
        Some(shift) => match shift.manner {
            Manner::Pick => {
                let shifts = run.iter().filter_map(|one| one.made.played.shift);
                let picked = sites(rules, shifts.map(|shift| shift.from));
                match run.len() {
                    1 => format!("{chooses} “{action}” at {picked}"),
                    times => format!("{chooses} “{action}” {times} times, at {picked}"),
                }
            }
            Manner::Sow { is_backward } => sowing(rules, reviewed, shift.from, is_backward),
            Manner::Piece => piece_move(rules, reviewed, shift, &action),
        },
    };
    text + &results(rules, reviewed)
}

fn sowing(rules: &Rules, reviewed: &ReviewedMove, from: Place, is_backward: bool) -> String {
    let is_dropped = |moved: &SeedMove| moved.from == Place::HAND;
    let dropped = reviewed.seeds.iter().filter(|moved| is_dropped(moved));
    let count: usize = dropped.map(|moved| usize::from(moved.count)).sum();
    let (mut laps, mut has_lifted) = (0, false);
    for moved in &reviewed.seeds {
        if moved.to == Place::HAND {
            has_lifted = true;
        } else if is_dropped(moved) && std::mem::take(&mut has_lifted) {
            laps += 1;
        }
    }
    let way = if is_backward { " backwards" } else { "" };
    let (first, last) = (place(rules, from), place(rules, reviewed.made.ends_on));
    if laps > 1 {
        format!("sows{way} from {first} for {laps} laps, ending in {last}")
    } else {
        format!(
            "sows {}{way} from {first} to {last}",
            counted(count, "seed")
        )
    }
}

fn piece_move(rules: &Rules, reviewed: &ReviewedMove, shift: Shift, action: &str) -> String {
    let name = |kind| piece_name(rules, shift.owner.into(), kind);
    let own_name = name(shift.kinds.0);
    let piece = match &own_name {
        _ if reviewed.made.played.is_for_another() => {
            format!("the opponent’s {}", own_name.as_deref().unwrap_or("piece"))
        }
        Some(name) if shift.from.is_site() || rules.reserve_keeps_kinds => format!("the {name}"),
        _ => "a piece".to_owned(),
    };
    let (from, to) = (place(rules, shift.from), place(rules, shift.to));
    let text = match (shift.from.is_site(), shift.to.is_site()) {
        (true, true) if shift.from == shift.to => format!("plays “{action}” with {piece} on {to}"),
        (true, true) => format!("moves {piece} from {from} to {}", shift.to),
        (false, true) => format!("places {piece} on {to}"),
        (true, false) if shift.to == Place::OFF => format!("bears {piece} off from {from}"),
        (true, false) => format!("removes {piece} from {from}"),
        (false, false) => format!("plays “{action}”"),
    };
    match reviewed.promotion.and_then(name) {
        Some(name) => format!("{text} (now {})", with_article(&name)),
        None => text,
    }
}

/// None for a piece that players do not know by its kind.
fn piece_name(rules: &Rules, owner: usize, kind: u8) -> Option<String> {
    let look = rules.kinds[usize::from(kind)].look(owner);
    look.shows_kind().then(|| kind_name(rules, kind))
}

/// What came of a move, each part after a comma.
fn results(rules: &Rules, reviewed: &ReviewedMove) -> String {
    let mut text = String::new();
    if reviewed.made.is_endless {
        text += ", and is stopped because the sowing would never end";
    }
    let captures = &reviewed.captures;
    if let Some(first) = captures.first() {
        let count: usize = captures.iter().map(|one| usize::from(one.count)).sum();
        let what = match piece_name(rules, first.owner, first.kind) {
            Some(name) if count == 1 => format!("the {name}"),
            _ if count == 1 => "a piece".to_owned(),
            _ => counted(count, "piece"),
        };
        let whence = if captures.iter().all(|one| one.site == reviewed.made.ends_on) {
            "there".to_owned()
        } else {
            format!("on {}", sites(rules, captures.iter().map(|one| one.site)))
        };
        let verb = if rules.is_race() {
            "hitting"
        } else {
            "capturing"
        };
        text += &format!(", {verb} {what} {whence}");
    }
    text + &seed_results(rules, reviewed)
}

fn seed_results(rules: &Rules, reviewed: &ReviewedMove) -> String {
    let mover = reviewed.mover;
    let mut taken = reviewed.seeds_taken(rules);
    taken.sort_by_key(|moved| (moved.player != mover, moved.player));
    let mut text = String::new();
    for share in taken.chunk_by(|a, b| a.player == b.player) {
        let count = share.iter().map(|moved| usize::from(moved.count)).sum();
        let seeds = counted(count, "seed");
        let holes = sites(rules, share.iter().map(|moved| moved.from));
        text += &match share[0].player {
            player if player == mover => format!(", taking {seeds} from {holes}"),
            player => format!(
                ", and {} takes {seeds} from {holes}",
                player_title(rules, player)
            ),
        };
    }
    text
}

/// Such as "hole 7", "holes 7 and 14" or "9 holes".
fn sites(rules: &Rules, sites: impl Iterator<Item = Place>) -> String {
    let mut sites: Vec<_> = sites.collect();
    sites.sort_unstable();
    sites.dedup();
    let noun = rules.board.noun();
    match sites[..] {
        [only] => place(rules, only),
        _ if sites.len() > MOST_NAMED => counted(sites.len(), noun),
        _ => format!(
            "{noun}s {}",
            series(sites.iter().map(Place::to_string), "and")
        ),
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn with_article(noun: &str) -> String {
    let is_vowel = noun.starts_with(['a', 'e', 'i', 'o', 'u']);
    format!("{} {noun}", if is_vowel { "an" } else { "a" })
}

/// The clauses behind a turn, each once. A throw's plain moves need none beside anything more notable.
fn clauses_behind(rules: &Rules, turn: &Turn) -> Vec<usize> {
    let mut clauses = Vec::new();
    for made in &turn.moves {
        let shift = made.played.shift;
        let is_plain = shift.is_some_and(|shift| shift.from.is_site() && shift.to != Place::DEAD);
        let own = (!is_plain || rules.dice.is_empty()).then_some(&made.played.clause);
        for &clause in own.into_iter().chain(&made.causes) {
            if !clauses.contains(&usize::from(clause)) {
                clauses.push(clause.into());
            }
        }
    }
    if let (true, Some(made)) = (clauses.is_empty(), turn.moves.first()) {
        clauses.push(made.played.clause.into());
    }
    clauses
}
