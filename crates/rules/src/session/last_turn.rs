//! The latest turn in which anything moved: its marks on the board, and its motions in order.

use serde::Serialize;

use super::review::{ReviewedMove, review};
use crate::drawing::{Drawing, Highlight};
use crate::engine::{Game, Manner, Rules, Turn};
use crate::program::Place;

/// Nobody would watch more of one turn than this.
const MOST_MOTIONS: usize = 400;

pub struct LastTurn<'a> {
    rules: &'a Rules,
    game: &'a Game<'a>,
    moves: Vec<ReviewedMove<'a>>,
    /// How many steps of the game came before the turn, and before its first move.
    pub began_at: usize,
    moved_at: usize,
}

/// A piece or some seeds going from one place to another. Places have their names in the drawing,
/// and seeds may also be in the `hand`.
#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Motion {
    /// How many steps of the game came before its move.
    pub step: usize,
    pub from: String,
    pub to: String,
    /// The name of the kind, for a piece that is picked up by it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// None for a piece.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds: Option<u8>,
    /// The sites from which the piece captures.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub captures: Vec<u16>,
}

fn steps_in(turn: &Turn) -> usize {
    usize::from(turn.faces.is_some()) + turn.moves.len()
}

impl<'a> LastTurn<'a> {
    pub fn of(rules: &'a Rules, game: &'a Game<'a>) -> Self {
        let turns = game.turns();
        let latest = turns.iter().rposition(|turn| !turn.moves.is_empty());
        let began_at = turns[..latest.unwrap_or(0)].iter().map(steps_in).sum();
        let turn = latest.map(|index| &turns[index]);
        Self {
            rules,
            game,
            moves: turn.map_or(Vec::new(), |turn| review(rules, turn)),
            began_at,
            moved_at: began_at + usize::from(turn.is_some_and(|turn| turn.faces.is_some())),
        }
    }

    /// Marks where the moves began and ended, what they took, and any piece that is now in check.
    pub fn mark(&self, drawing: &mut Drawing) {
        for reviewed in &self.moves {
            for moved in &reviewed.seeds {
                drawing.highlight(moved.to, Highlight::Sown);
            }
            // A move that concerns no place gathers a player's own seeds, as before setting them out.
            if reviewed.made.played.shift.is_some() {
                for moved in reviewed.seeds_taken(self.rules) {
                    drawing.highlight(moved.from, Highlight::Captured);
                }
            }
            for capture in &reviewed.captures {
                drawing.highlight(capture.site, Highlight::Captured);
            }
            let (played, end) = (reviewed.made.played, reviewed.made.ends_on);
            let Some(shift) = played.shift else { continue };
            if played.is_for_another() && !shift.to.is_site() {
                drawing.highlight(shift.from, Highlight::Captured);
            } else if shift.from != end {
                drawing.highlight(shift.from, Highlight::Left);
            }
            drawing.highlight(end, Highlight::Reached);
            if shift.manner == Manner::Piece {
                drawing.add_arrow(shift.from, shift.to);
            }
        }
        if self.rules.has_check() {
            for player in 0..self.rules.players() {
                for (site, _) in self.rules.checked(self.game.position(), player) {
                    drawing.highlight(site, Highlight::Check);
                }
            }
        }
    }

    pub fn motions(&self) -> Vec<Motion> {
        let name = |place: Place, player: usize| match place {
            _ if place.is_site() => place.to_string(),
            Place::HAND if self.rules.has_seeds => "hand".to_owned(),
            _ => format!("{place}-{}", player + 1),
        };
        let mut motions = Vec::new();
        for (step, reviewed) in (self.moved_at..).zip(&self.moves) {
            if let Some(shift) = reviewed.made.played.shift
                && shift.manner == Manner::Piece
            {
                let kind = super::controls::source(self.rules, shift).kind;
                let sites = reviewed.captures.iter().map(|capture| capture.site);
                motions.push(Motion {
                    step,
                    from: name(shift.from, shift.owner.into()),
                    to: name(shift.to, shift.owner.into()),
                    kind: kind.map(|kind| self.rules.kinds[usize::from(kind)].name.clone()),
                    seeds: None,
                    captures: sites.filter_map(Place::site_number).collect(),
                });
            }
            motions.extend(reviewed.seeds.iter().map(|moved| Motion {
                step,
                from: name(moved.from, moved.player),
                to: name(moved.to, moved.player),
                kind: None,
                seeds: Some(moved.count),
                captures: Vec::new(),
            }));
        }
        motions.truncate(MOST_MOTIONS);
        motions
    }
}
