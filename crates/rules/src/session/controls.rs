//! What a click on each place of the board does.

use std::collections::HashMap;

use super::narration;
use crate::drawing::{Control, ControlRole, Location, words};
use crate::engine::{Game, Manner, Move, Rules, Shift};
use crate::program::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Play(Move),
    /// Choose a piece that has several places to go to.
    PickUp(Location),
    PutDown,
    /// Ask which is meant, of several moves that have these two ends.
    Ask(Location, Place),
}

/// The moves that the player may choose from. There are none while a lot is to be drawn.
pub fn on_offer<'a>(game: &'a Game) -> &'a [Move] {
    if game.lot_is_due() {
        &[]
    } else {
        game.legal_moves()
    }
}

/// Where a move is picked up.
pub fn source(rules: &Rules, shift: Shift) -> Location {
    let is_by_kind =
        rules.reserve_keeps_kinds && shift.from == Place::RESERVE && shift.manner == Manner::Piece;
    Location {
        place: shift.from,
        kind: is_by_kind.then_some(shift.kinds.0),
    }
}

/// Whether a move is picked up there. A reserve without a kind stands for all its kinds.
pub fn leaves(rules: &Rules, played: &Move, from: Location) -> bool {
    let is_it = |shift: Shift| from == source(rules, shift) || from == shift.from.into();
    played.shift.is_some_and(is_it)
}

/// The different moves on offer between two places.
pub fn moves_between(rules: &Rules, game: &Game, from: Location, to: Place) -> Vec<Move> {
    let joins = |played: &Move| {
        leaves(rules, played, from) && played.shift.is_some_and(|shift| shift.to == to)
    };
    different(on_offer(game).iter().copied().filter(joins))
}

/// Of moves that differ only in the value that they spend, keeps the first, which has the smallest.
fn different(moves: impl Iterator<Item = Move>) -> Vec<Move> {
    let (mut kept, mut by_shift) = (Vec::new(), HashMap::<_, Vec<Move>>::new());
    for played in moves {
        // Rules often name a piece's move by the value that buys it.
        let moves_a_piece = played
            .shift
            .is_some_and(|shift| shift.manner == Manner::Piece);
        let is_alike = |other: &Move| {
            other.action == played.action || moves_a_piece && other.value != played.value
        };
        let earlier = by_shift.entry(played.shift).or_default();
        if !earlier.iter().any(is_alike) {
            earlier.push(played);
            kept.push(played);
        }
    }
    kept
}

/// The links of a board on which the piece at `selected`, if any, has been picked up. A piece with
/// one place to go to moves at a click. `href` gives the address of each click.
pub fn controls(
    rules: &Rules,
    game: &Game,
    selected: Option<Location>,
    href: impl Fn(Click) -> String,
) -> HashMap<Location, Control> {
    let control = |click: Click, role| Control {
        href: href(click),
        label: match click {
            Click::Play(played) => narration::offer(rules, &played, &[]),
            Click::PickUp(Location {
                kind: Some(kind), ..
            }) => {
                format!(
                    "Pick up the {} in hand",
                    words(&rules.kinds[usize::from(kind)].name)
                )
            }
            Click::PickUp(from) => {
                let piece = named_piece(rules, game, from.place).unwrap_or_default();
                format!(
                    "Pick up {piece}from {}",
                    narration::place(rules, from.place)
                )
            }
            Click::PutDown => "Put the piece down".to_owned(),
            Click::Ask(from, to) => {
                format!("Choose a move {}", narration::ends(rules, from.place, to))
            }
        },
        role,
    };
    // For each location that can be left, its moves by where they go.
    let mut moves_from: HashMap<Location, HashMap<Place, Vec<Move>>> = HashMap::new();
    for played in on_offer(game) {
        if let Some(shift) = played.shift {
            let targets = moves_from.entry(source(rules, shift)).or_default();
            targets.entry(shift.to).or_default().push(*played);
        }
    }
    let go = |from, to, moves: &[Move]| match different(moves.iter().copied())[..] {
        [only] => Click::Play(only),
        _ => Click::Ask(from, to),
    };
    let mut controls = HashMap::new();
    for (&from, targets) in &moves_from {
        let click = match targets.iter().next() {
            Some((&to, moves)) if targets.len() == 1 => go(from, to, moves),
            _ => Click::PickUp(from),
        };
        controls.insert(from, control(click, ControlRole::Source));
    }
    let in_hand = match (selected, moves_from.keys().next()) {
        (Some(from), _) if moves_from.contains_key(&from) => {
            controls.insert(from, control(Click::PutDown, ControlRole::Selected));
            from
        }
        // While pieces of one kind are only being placed, there is no doubt which is meant.
        (_, Some(&only))
            if rules.dice.is_empty() && moves_from.len() == 1 && only.place == Place::RESERVE =>
        {
            only
        }
        _ => return controls,
    };
    for (&to, moves) in &moves_from[&in_hand] {
        controls.insert(
            to.into(),
            control(go(in_hand, to, moves), ControlRole::Target),
        );
    }
    controls
}

/// Such as "the knight ", if the mover has a piece on a site that is known by its kind.
fn named_piece(rules: &Rules, game: &Game, site: Place) -> Option<String> {
    let (position, mover) = (game.position(), game.position().to_move());
    let (_, kind) = (0..).zip(&rules.kinds).find(|(index, kind)| {
        site.is_site()
            && kind.look(mover).shows_kind()
            && position.count_of(mover, *index, site) > 0
    })?;
    Some(format!("the {} ", words(&kind.name)))
}
