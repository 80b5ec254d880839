//! What a move of one of the player's own pieces can change, with all that its triggers do.

use super::planner::Planner;
use crate::program::{Action, ActionForm, Effect, Event, Expr, Owner, Pieces, Places, Spot};

/// Besides what is noted here, the move may change flags, phases and seeds. No piece but the one that
/// moves comes onto a site, and only enemies leave one.
#[derive(Default)]
pub struct Footprint {
    /// The piece comes from off the board.
    pub only_enters: bool,
    /// Every enemy on the target leaves the board.
    pub captures: bool,
    /// Enemies may leave other sites than the target.
    pub takes_elsewhere: bool,
    /// Enemies on the target may change their kind.
    turns_enemies: bool,
    /// The player's pieces of a kind, or of any, may become another.
    pub promotions: Vec<(Option<u8>, u8)>,
    /// The counters that may change, each with its player.
    pub counters: Vec<(usize, u8)>,
    /// The values in hand, or who holds them, may change.
    pub changes_turn: bool,
}

impl Footprint {
    /// None if the move could do more.
    pub fn of(planner: &Planner, action: &Action) -> Option<Self> {
        let mut footprint = Self::default();
        if let ActionForm::Shift(path) = &action.form
            && let Places::Listed(sources) = &path.pieces.places
        {
            footprint.only_enters = !sources.iter().any(|source| source.is_site());
        }
        for (player, side) in planner.rules.sides.iter().enumerate() {
            for trigger in &side.triggers {
                let follows_move = player == planner.player
                    && [Event::Move, Event::Action(action.name)].contains(&trigger.event);
                if !follows_move && trigger.event != Event::Whenever {
                    continue;
                }
                let is_sure = follows_move && matches!(trigger.condition, Expr::Constant(1));
                for effect in &trigger.effects {
                    footprint.note(planner, player, effect)?;
                    footprint.captures |= is_sure && clears_target(effect);
                }
            }
        }
        (footprint.captures || !footprint.turns_enemies).then_some(footprint)
    }

    /// Takes account of an effect that `player` brings about.
    fn note(&mut self, planner: &Planner, player: usize, effect: &Effect) -> Option<()> {
        let owner = |pieces: &Pieces| Some(pieces.owner).filter(|_| player == planner.player);
        match effect {
            Effect::Opponent(inner) => {
                self.note(planner, planner.rules.next_player(player), inner)?;
            }
            Effect::Each { effect, .. } => self.note(planner, player, effect)?,
            Effect::Send { pieces, .. } if pieces.owner == Owner::Nobody => {}
            Effect::Send { .. } | Effect::Claim { .. } => {
                let (pieces, _) = removed(effect)?;
                if owner(pieces)? != Owner::Enemy {
                    return None;
                }
                self.takes_elsewhere |= !is_on_target(pieces);
            }
            Effect::Turn { pieces, into, .. } => match owner(pieces)? {
                Owner::Own => self.promotions.push((pieces.kind, *into)),
                Owner::Enemy if is_on_target(pieces) => self.turns_enemies = true,
                _ => return None,
            },
            Effect::Set(counter, _) | Effect::Add(counter, _) | Effect::Take(counter, _) => {
                self.counters.push((player, *counter));
            }
            Effect::Flag { .. } | Effect::Phase(_) | Effect::ThrowAgain | Effect::MissTurn => {}
            Effect::Give(_)
            | Effect::MoveAgain
            | Effect::Bank
            | Effect::PassValues
            | Effect::PassTurn
            | Effect::DropValues => self.changes_turn = true,
            Effect::Lift(_) | Effect::SowOn(_) | Effect::Reverse | Effect::Restart => return None,
        }
        Some(())
    }

    /// Whether a trigger may turn one of the player's pieces into this kind, or out of it.
    pub fn may_promote(&self, kind: u8) -> bool {
        let mut promotions = self.promotions.iter();
        promotions.any(|&(from, into)| from.is_none_or(|from| from == kind) || into == kind)
    }
}

/// The pieces that an effect takes off the board, and whether it takes all of them.
fn removed(effect: &Effect) -> Option<(&Pieces, bool)> {
    match effect {
        Effect::Send {
            pieces,
            most,
            to: Spot::Fixed(to),
        }
        | Effect::Claim {
            pieces,
            most,
            to: Some(Spot::Fixed(to)),
        } if !to.is_site() => Some((pieces, most.is_none())),
        _ => None,
    }
}

fn clears_target(effect: &Effect) -> bool {
    removed(effect).is_some_and(|(pieces, takes_all)| {
        takes_all && pieces.owner == Owner::Enemy && pieces.kind.is_none() && is_on_target(pieces)
    })
}

fn is_on_target(pieces: &Pieces) -> bool {
    matches!(pieces.places, Places::One(Spot::Target))
}
