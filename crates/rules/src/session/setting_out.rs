//! The moves with which players set out their pieces or seeds, before any is moved or sown.

use crate::engine::{Dice, Game, Manner, Move, Rules, Seat, Step};
use crate::error::PlayError;
use crate::program::{ActionForm, Part, Places};

/// A shorter set-up is not worth offering to play out.
const LONG_SET_UP: usize = 6;
const MAX_SET_UP: usize = 600;

/// Whether several moves are yet to be made before anyone can move a piece on the board or sow.
pub fn is_setting_out(rules: &Rules, game: &Game) -> bool {
    is_open(rules, game)
        && has_play_proper(rules)
        && play_out(rules, &mut game.clone(), &mut Dice::new(0, 0), LONG_SET_UP)
            .is_ok_and(|made| made == LONG_SET_UP)
}

/// Makes those moves at random, for every player.
pub(super) fn finish(rules: &Rules, game: &mut Game, dice: &mut Dice) -> Result<(), PlayError> {
    play_out(rules, game, dice, MAX_SET_UP).map(drop)
}

/// Returns how many steps it made.
fn play_out(
    rules: &Rules,
    game: &mut Game,
    dice: &mut Dice,
    most: usize,
) -> Result<usize, PlayError> {
    let mut made = 0;
    while made < most && is_open(rules, game) {
        // A turn may run on from the set-up into play, so it is tried on a copy first.
        let mut trial = game.clone();
        trial.forget_all_but(1);
        let earlier = trial.steps().len();
        trial.finish_turn(Seat::Random, dice)?;
        let steps: Vec<Step> = trial.steps().split_off(earlier);
        for step in steps {
            if made == most || !is_open(rules, game) {
                break;
            }
            game.apply(&step)?;
            made += 1;
        }
    }
    Ok(made)
}

/// Whether the game waits for a move that prepares for play, and for no other.
fn is_open(rules: &Rules, game: &Game) -> bool {
    let prepares = |played: &Move| {
        played.shift.is_none_or(|shift| match shift.manner {
            Manner::Pick => true,
            Manner::Sow { .. } => false,
            Manner::Piece => !shift.from.is_site() || played.is_for_another(),
        })
    };
    let moves = game.legal_moves();
    rules.dice.is_empty() && !moves.is_empty() && moves.iter().all(prepares)
}

/// False for a game that is all placing.
fn has_play_proper(rules: &Rules) -> bool {
    rules.has(|part| match part {
        Part::ActionForm(ActionForm::Sow { .. }) => true,
        Part::ActionForm(ActionForm::Shift(path)) => {
            let is_outside = |places: &Places| matches!(places, Places::Listed(list) if list.iter().all(|place| !place.is_site()));
            !is_outside(&path.pieces.places) && !is_outside(&path.targets)
        }
        _ => false,
    })
}
