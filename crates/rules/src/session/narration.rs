//! The state of a game, its moves and its refusals, in words.
//!
//! A clause is given as an index into the reconstruction's clauses.

use std::collections::HashMap;

use crate::drawing::{player_title, words};
use crate::engine::{Game, Manner, Move, Position, Refusal, Rules, Shift};
use crate::program::{Expr, Part, Place, Verdict};
use crate::setup::Value;

/// How many others a move is told apart from, since the work grows with their square.
const MOST_RIVALS: usize = 32;

/// A sentence about one player.
pub struct Remark {
    /// Counting from 0.
    pub player: usize,
    pub text: String,
    /// The clauses behind it.
    pub clauses: Vec<usize>,
}

/// Why a move is not allowed, and the clauses that say so.
pub struct Explanation {
    pub text: String,
    pub clauses: Vec<usize>,
}

impl Remark {
    /// `text` follows the player's name.
    pub(super) fn new(rules: &Rules, player: usize, text: &str) -> Self {
        Self {
            player,
            text: format!("{}{text}", player_title(rules, player)),
            clauses: Vec::new(),
        }
    }
}

/// Explains a move that is not among the legal ones or, without `to`, why nothing can leave `from`.
pub fn refusal(rules: &Rules, game: &Game, from: Place, to: Option<Place>) -> Explanation {
    let source = place(rules, from);
    let attempt = format!("A move {}", ends(rules, from, to.unwrap_or(from)));
    let refusal = if game.lot_is_due() {
        Refusal::NotNow
    } else {
        game.refusal(from, to)
    };
    let text = match &refusal {
        Refusal::NotNow if game.lot_is_due() => {
            "Nobody chooses this move: it is drawn by lot.".to_owned()
        }
        Refusal::NotNow if game.outcome().is_some() => "The game is over.".to_owned(),
        Refusal::NotNow => "Nothing can be moved until the throw has been made.".to_owned(),
        Refusal::NothingThere => format!("The player to move has nothing to play from {source}."),
        Refusal::OutOfReach(_) if rules.dice.is_empty() => {
            format!("{attempt} is not one that the rules give.")
        }
        Refusal::OutOfReach(_) => {
            format!("{attempt} is not given by any one number left in the throw.")
        }
        Refusal::Forbidden(_) => format!("{attempt} is not allowed."),
    };
    let clauses = match refusal {
        Refusal::NotNow | Refusal::NothingThere => Vec::new(),
        Refusal::OutOfReach(clauses) | Refusal::Forbidden(clauses) => clauses,
    };
    Explanation { text, clauses }
}

/// A place as a sentence names it.
pub(super) fn place(rules: &Rules, place: Place) -> String {
    match place.site_number() {
        Some(number) => format!("{} {number}", rules.board.noun()),
        None if place == Place::RESERVE && rules.reserve_keeps_kinds => {
            "the pieces in hand".to_owned()
        }
        None if place == Place::RESERVE => "the waiting pieces".to_owned(),
        None => "off the board".to_owned(),
    }
}

/// Such as "from square 9 to square 1", or "from hole 3" if the two are the same.
pub fn ends(rules: &Rules, from: Place, to: Place) -> String {
    if from == to {
        format!("from {}", place(rules, from))
    } else {
        format!("from {} to {}", place(rules, from), place(rules, to))
    }
}

pub(super) fn kind_name(rules: &Rules, kind: u8) -> String {
    words(&rules.kinds[usize::from(kind)].name)
}

/// Whether a move's words name its piece, and what the piece becomes.
fn named_kinds(rules: &Rules, shift: Shift) -> (bool, bool) {
    let shows = |kind: u8| {
        rules.kinds[usize::from(kind)]
            .look(shift.owner.into())
            .shows_kind()
    };
    let (before, after) = shift.kinds;
    if shift.manner != Manner::Piece || !shift.to.is_site() {
        (false, false)
    } else if shift.from.is_site() {
        (
            shift.from != shift.to && shows(before),
            before != after && shows(after),
        )
    } else {
        (rules.reserve_keeps_kinds, before != after && shows(after))
    }
}

pub(super) fn describe_move(rules: &Rules, played: &Move) -> String {
    let action = words(rules.action_name(played));
    let Some(shift) = played.shift else {
        return action;
    };
    let Shift {
        manner,
        from,
        to,
        kinds,
        ..
    } = shift;
    let (names_piece, names_change) = named_kinds(rules, shift);
    let piece = match (played.is_for_another(), names_piece) {
        (true, true) => format!("the opponent’s {} from ", kind_name(rules, kinds.0)),
        (true, false) => "the opponent’s piece from ".to_owned(),
        (false, true) => kind_name(rules, kinds.0) + " ",
        (false, false) => String::new(),
    };
    let text = match to {
        _ if manner == Manner::Pick => format!("{action} {from}"),
        _ if rules.sows_handful(played) && manner == (Manner::Sow { is_backward: true }) => {
            format!("{action} backwards into {from}")
        }
        _ if rules.sows_handful(played) => format!("{action} into {from}"),
        _ if manner == (Manner::Sow { is_backward: true }) => format!("sow backwards from {from}"),
        _ if manner != Manner::Piece => format!("sow from {from}"),
        Place::OFF => format!("bear off from {from}"),
        _ if !to.is_site() => format!("{action} from {from}"),
        _ if !from.is_site() && names_piece && !action.contains(piece.trim_end()) => {
            format!("{action} {piece}on {to}")
        }
        _ if from == to || !from.is_site() => format!("{action} on {to}"),
        _ => format!("{piece}{from} to {to}"),
    };
    if names_change {
        format!("{text}, becoming {}", kind_name(rules, kinds.1))
    } else {
        text
    }
}

/// What tells a move from `rivals`, which have the same two ends, beyond its usual words.
fn distinctions(rules: &Rules, played: &Move, rivals: &[Move]) -> Vec<String> {
    let Some(shift) = played.shift else {
        return Vec::new();
    };
    let others = || rivals.iter().filter_map(|rival| rival.shift);
    let (names_piece, names_change) = named_kinds(rules, shift);
    let (before, after) = shift.kinds;
    let mut notes = Vec::new();
    let text = describe_move(rules, played);
    let reads_the_same = |rival: &Move| {
        rival.action != played.action
            && rival.value == played.value
            && describe_move(rules, rival) == text
    };
    if rivals.iter().any(reads_the_same) {
        notes.push(words(rules.action_name(played)));
    }
    if played.is_for_another() && others().any(|other| other.owner != shift.owner) {
        notes.push(format!("of player {}", shift.owner + 1));
    }
    if !names_piece && others().any(|other| other.kinds.0 != before) {
        notes.push(format!("the {} piece", kind_name(rules, before)));
    }
    if !names_change && others().any(|other| other.kinds.0 == before && other.kinds.1 != after) {
        let verb = if before == after {
            "staying"
        } else {
            "becoming"
        };
        notes.push(format!("{verb} {}", kind_name(rules, after)));
    }
    if let Manner::Sow { is_backward } = shift.manner
        && others().any(|other| {
            other.manner
                == Manner::Sow {
                    is_backward: !is_backward,
                }
        })
        && let track = rules.track(shift.owner.into())
        && let Some(step) = track.iter().position(|hole| *hole == shift.from)
    {
        let next = step + if is_backward { track.len() - 1 } else { 1 };
        notes.push(format!(
            "towards {}",
            place(rules, track[next % track.len()])
        ));
    }
    notes
}

/// Each move as it is offered beside the others.
pub fn offers(rules: &Rules, moves: &[Move]) -> impl Iterator<Item = String> {
    let ends = |played: &Move| played.shift.map(|shift| (shift.from, shift.to));
    let mut by_ends: HashMap<_, Vec<Move>> = HashMap::new();
    for played in moves {
        let rivals = by_ends.entry(ends(played)).or_default();
        if rivals.len() < MOST_RIVALS {
            rivals.push(*played);
        }
    }
    let offered = move |played| offer(rules, played, &by_ends[&ends(played)]);
    moves.iter().map(offered)
}

/// A move as it is offered to the player, among `rivals` that have the same two ends.
pub(super) fn offer(rules: &Rules, played: &Move, rivals: &[Move]) -> String {
    let notes = distinctions(rules, played, rivals);
    let notes = if notes.is_empty() {
        String::new()
    } else {
        format!(" ({})", listed(notes))
    };
    let with = match played.value {
        0 => String::new(),
        value if played.is_free() => format!(", choosing {value}"),
        value => format!(" with the {value}"),
    };
    let description = describe_move(rules, played) + &notes;
    let mut letters = description.chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    capital.chain(letters).chain(with.chars()).collect()
}

pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(", ")
}

/// Who is to do what, or how the game has ended.
pub fn status(rules: &Rules, game: &Game) -> String {
    let Some(outcome) = game.outcome() else {
        let mover = game.position().to_move();
        let task = match (game.throw_is_due(), rules.dice.is_empty()) {
            _ if game.lot_is_due() => "draw lots",
            (false, _) => "move",
            (true, false) => "throw",
            (true, true) => "pass",
        };
        let phase = rules.phases.get(game.position().phase(mover));
        let phase = phase.map(|phase| format!(" (stage: {})", words(phase)));
        let is_in_check = rules.has_check() && !rules.checked(game.position(), mover).is_empty();
        let check = if is_in_check { ", in check" } else { "" };
        return format!(
            "{} to {task}{check}{}.",
            player_title(rules, mover),
            phase.unwrap_or_default()
        );
    };
    let points = match outcome.points {
        Some(1) => " 1 point".to_owned(),
        Some(points) => format!(" {points} points"),
        None => String::new(),
    };
    match outcome.winners[..] {
        [] if rules.players() == 1 => "The game is lost.".to_owned(),
        [] => "The game is drawn.".to_owned(),
        [winner] => format!("{} wins{points}.", player_title(rules, winner)),
        _ => format!(
            "Players {} win{points}.",
            listed(outcome.winners.iter().map(|winner| winner + 1))
        ),
    }
}

/// What is left of the throw.
pub fn unspent(position: &Position) -> String {
    let describe_stage =
        |values: Vec<Value>| listed(values.chunk_by(PartialEq::eq).map(describe_equal_values));
    let stages: Vec<_> = position.values().stages().map(describe_stage).collect();
    stages.join("; then ")
}

fn describe_equal_values(values: &[Value]) -> String {
    match (values[0], values.len()) {
        (Value::Fixed(0), _) => String::new(),
        (Value::Fixed(number), count) => listed(vec![number; count]),
        (Value::UpTo { up_to }, 1) => format!("any number up to {up_to}"),
        (Value::UpTo { .. }, count) => format!("{count} free actions"),
        (Value::InParts { in_parts }, count) => {
            listed(vec![format!("{in_parts}, whole or in parts"); count])
        }
    }
}

/// Each player's counters, leaving out those that are 0.
pub fn counters(rules: &Rules, position: &Position) -> Vec<Remark> {
    counters_where(rules, position, |_| true)
}

/// Those of the counters on which a win depends. The others are the rules' own bookkeeping.
pub fn scores(rules: &Rules, position: &Position) -> Vec<Remark> {
    counters_where(rules, position, |index| {
        let mut endings = rules.sides.iter().flat_map(|side| &side.endings);
        endings.any(|ending| {
            let deciding = match &ending.verdict {
                Verdict::Win | Verdict::Lose => &ending.condition,
                Verdict::Most(score) => score,
                Verdict::Draw => return false,
            };
            Part::Expr(deciding).any(&mut |part| matches!(part, Part::Expr(Expr::Counter(counter)) if usize::from(*counter) == index))
        })
    })
}

fn counters_where(
    rules: &Rules,
    position: &Position,
    is_told: impl Fn(usize) -> bool,
) -> Vec<Remark> {
    let mut remarks = Vec::new();
    for player in 0..rules.players() {
        let mut counts = Vec::new();
        for (index, name) in rules.counters.iter().enumerate() {
            let number = position.counter(player, index);
            if number != 0 && is_told(index) {
                counts.push(format!("{} {number}", words(name)));
            }
        }
        if !counts.is_empty() {
            remarks.push(Remark::new(rules, player, &format!(": {}", listed(counts))));
        }
    }
    remarks
}
