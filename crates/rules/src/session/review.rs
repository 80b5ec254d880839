//! What came of each move of a turn, found by playing the turn again.

use crate::engine::{Game, Made, Manner, Move, Position, Rules, Step, Turn};
use crate::error::PlayError;
use crate::program::Place;
use crate::reference::{self, SeedMove};

pub(super) struct ReviewedMove<'a> {
    pub made: &'a Made,
    pub mover: usize,
    pub captures: Vec<Capture>,
    /// The kind that its piece has become, by the move or by a rule that the move set off.
    pub promotion: Option<u8>,
    pub seeds: Vec<SeedMove>,
}

/// Another player's pieces of one kind that a move took from one site.
pub(super) struct Capture {
    pub site: Place,
    pub owner: usize,
    pub kind: u8,
    pub count: u8,
}

pub(super) fn review<'a>(rules: &Rules, turn: &'a Turn) -> Vec<ReviewedMove<'a>> {
    let plain = |made: &'a Made| {
        let kinds = made.played.shift.map(|shift| shift.kinds);
        ReviewedMove {
            made,
            mover: turn.before.to_move(),
            captures: Vec::new(),
            promotion: kinds.filter(|(old, new)| old != new).map(|(_, new)| new),
            seeds: Vec::new(),
        }
    };
    let mut moves: Vec<_> = turn.moves.iter().map(plain).collect();
    if rules.has_seeds || turn.moves.iter().any(|made| !made.causes.is_empty()) {
        // The turn has been played once, so only a deadline can stop this.
        let _ = add_effects(rules, turn, &mut moves);
    }
    moves
}

fn add_effects(rules: &Rules, turn: &Turn, moves: &mut [ReviewedMove]) -> Result<(), PlayError> {
    let mut game = Game::new(rules, turn.before.clone())?;
    if let Some(faces) = &turn.faces {
        game.apply(&Step::Throw(faces.clone()))?;
    }
    for reviewed in moves {
        let (before, made) = (game.position().clone(), reviewed.made);
        game.apply(&Step::Move(made.played))?;
        let after = game.position();
        if rules.has_seeds {
            let [start, before, after] = [rules.start(), &before, after].map(|it| rules.setup(it));
            let played = for_reference(made.played);
            reviewed.seeds = reference::trace_seeds(rules, &start, [&before, &after], played);
            continue;
        }
        if made.hit {
            reviewed.captures = captures(rules, made, &before, after);
        }
        reviewed.promotion = promotion(rules, made, after).or(reviewed.promotion);
    }
    Ok(())
}

fn captures(rules: &Rules, made: &Made, before: &Position, after: &Position) -> Vec<Capture> {
    let mut captures = Vec::new();
    for owner in (0..rules.players()).filter(|owner| *owner != before.to_move()) {
        for site in rules.board.sites() {
            let has_left = made
                .played
                .shift
                .is_some_and(|shift| usize::from(shift.owner) == owner && shift.from == site);
            if has_left || after.count(owner, site) >= before.count(owner, site) {
                continue;
            }
            for kind in 0..rules.kinds.len() as u8 {
                let [old, new] = [before, after].map(|it| it.count_of(owner, kind, site));
                if new < old {
                    captures.push(Capture {
                        site,
                        owner,
                        kind,
                        count: old - new,
                    });
                }
            }
        }
    }
    captures
}

/// The kind of the lone piece that stands where the move ended, if it set out as another.
fn promotion(rules: &Rules, made: &Made, after: &Position) -> Option<u8> {
    let shift = made.played.shift?;
    let owner = usize::from(shift.owner);
    if shift.manner != Manner::Piece || !shift.to.is_site() || after.count(owner, shift.to) != 1 {
        return None;
    }
    (0..rules.kinds.len() as u8)
        .find(|kind| *kind != shift.kinds.0 && after.count_of(owner, *kind, shift.to) > 0)
}

/// The same move, as the reference interpreter takes it.
pub fn for_reference(played: Move) -> reference::Move {
    let motion = played.shift.map(|shift| match shift.manner {
        Manner::Pick => reference::Motion::Pick(shift.from),
        Manner::Sow { is_backward } => reference::Motion::Sow {
            from: shift.from,
            is_backward,
        },
        Manner::Piece => reference::Motion::Piece {
            owner: shift.owner.into(),
            from: shift.from,
            to: shift.to,
            kind: shift.kinds.0,
            becomes: shift.kinds.1,
        },
    });
    reference::Move {
        action: played.action,
        motion: motion.unwrap_or(reference::Motion::None),
        spends: played.spends,
        value: played.value,
        clause: played.clause.into(),
    }
}

impl ReviewedMove<'_> {
    /// The seeds that left a hole for a store, or left a hole that is not on their taker's track.
    pub fn seeds_taken(&self, rules: &Rules) -> Vec<SeedMove> {
        let is_store = |place| {
            place == Place::STORE
                || Place::is_site(place) && rules.board.playing_sites().all(|site| site != place)
        };
        let is_taken = |moved: &&SeedMove| {
            moved.from.is_site()
                && (is_store(moved.to) || !rules.track(moved.player).contains(&moved.from))
        };
        self.seeds.iter().filter(is_taken).copied().collect()
    }
}
