//! Reads the steps in an address into a game.

use crate::error::TableError;
use crate::params::{BETWEEN_STEPS, GameParams};
use crate::rulebook::Rulebook;
use quinal_query::BadParameter;
use quinal_rules::session::{GameSession, MAX_STEPS, narration};
use quinal_rules::{Game, PlayError, Step, Unpacker};

/// Plays the packed steps and then the readable ones, and goes back to the moment asked for.
pub fn replay<'a>(params: &GameParams, book: Rulebook<'a>) -> Result<GameSession<'a>, TableError> {
    let opening = match &params.position {
        Some(setup) => book.rules.position(setup)?,
        None => book.rules.start().clone(),
    };
    let mut session = GameSession::new(book.rules, opening)?;
    let mut packed = Unpacker::new(&params.packed);
    while !packed.is_done() {
        let step = session.game().unpack(&mut packed);
        add_step(&mut session, step, "game")?;
    }
    for notation in params.steps.split_terminator(BETWEEN_STEPS) {
        let step = read_step(notation, book, session.game());
        add_step(&mut session, step, "moves")?;
    }
    if let Some(at) = params.at {
        session.go_to(at)?;
    }
    Ok(session)
}

/// Makes a step as it was read from `parameter`, or says where that is at fault.
fn add_step(
    session: &mut GameSession,
    step: Result<Step, PlayError>,
    parameter: &str,
) -> Result<(), TableError> {
    let made = session.steps().len();
    // Links add moves to a record that is already full, so an address may hold more than that.
    if made > 2 * MAX_STEPS {
        return Err(BadParameter::new(parameter, "the game is too long for an address").into());
    }
    if session.rules().is_out_of_time() {
        return Err(BadParameter::new(parameter, "the game takes too long to replay").into());
    }
    match step.and_then(|step| session.push(step)) {
        Ok(()) => Ok(()),
        Err(error @ PlayError::Runaway(_)) => Err(error.into()),
        Err(error) => {
            Err(BadParameter::new(parameter, format!("at step {}, {error}", made + 1)).into())
        }
    }
}

/// Reads a step's notation. The refusal of a move quotes the clauses that forbid it.
fn read_step(notation: &str, book: Rulebook, game: &Game) -> Result<Step, PlayError> {
    let mut cause = match game.parse_step(notation) {
        Err(PlayError::Move(cause)) => cause,
        other => return other,
    };
    let rules = book.rules;
    let path = notation.split('.').next().unwrap_or_default();
    if let Some((from, to)) = path.split_once('-')
        && let Some(from) = rules.board.place(from)
    {
        let refusal = narration::refusal(rules, game, from, rules.board.place(to));
        cause += &format!(". {}", refusal.text);
        for clause in refusal.clauses {
            cause += &format!(" “{}”", book.source.clauses[clause].text);
        }
    }
    Err(PlayError::Move(cause))
}
