//! The board, with all that is needed to play on it.

use std::collections::{BTreeSet, HashMap};

use askama::Template;
use serde::{Deserialize, Serialize};

use crate::address::{Address, Pairs};
use crate::citation::Citation;
use crate::forms::SetupForm;
use crate::opponent::Opponent;
use crate::params::GameParams;
use crate::rulebook::Rulebook;
use crate::views::OptionView;
use quinal_rules::drawing::{Drawing, Location, player_title};
use quinal_rules::session::narration::{self, Remark};
use quinal_rules::session::{
    GameSession, LastTurn, controls, is_setting_out, leaves, log, moves_between, on_offer, source,
};
use quinal_rules::{DieForm, Game, Move, Place, Rules};

/// The turns of a long game that the log shows.
const TURNS_LOGGED: usize = 200;

/// How much of the game's tools a panel has.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Room {
    /// All of them, on the game's own page.
    Whole,
    /// What is needed to play, beside a record or in a frame.
    Narrow,
    /// None, where nothing could answer them.
    Still,
}

#[derive(Template)]
#[template(path = "game.html")]
pub struct Panel {
    pub board: Drawing,
    /// How many steps came before the last turn, and its motions as JSON.
    motions: Option<(usize, String)>,
    room: Room,
    is_embedded: bool,
    whole_page: String,
    status: String,
    /// The colour of the mover, or of the winner.
    colour: Option<&'static str>,
    summary: String,
    scores: Vec<Sentence>,
    counters: Vec<Remark>,
    ending: Option<ClauseLink>,
    refused: Option<RefusalNotice>,
    /// The throw that is being played or, if there is none, the last.
    thrown: Vec<(DieForm, u8)>,
    unspent: String,
    /// The different faces of each die.
    dice: Vec<Vec<u8>>,
    throw_is_due: bool,
    lot_is_due: bool,
    is_computers_turn: bool,
    is_setting_out: bool,
    opponent: Opponent,
    question: Option<Question>,
    moves: Vec<MoveLink>,
    log: Vec<Sentence>,
    at: usize,
    length: usize,
    /// The links to the start, back one step, on one step, and to the end.
    steps: [(&'static str, Option<String>); 4],
    here: String,
    restart: String,
    path: String,
    options_path: String,
    /// What the forms that keep the game must send again.
    rules: Pairs,
    settings: Pairs,
    seating: Pairs,
    moment: Pairs,
    seats: Vec<SeatChoice>,
    options: Vec<OptionView>,
    pub setup: SetupForm,
    pub citation: Option<Citation>,
}

struct MoveLink {
    label: String,
    href: String,
    from: String,
    /// Empty unless the piece is picked up by its kind.
    kind: String,
    to: String,
}

/// Which is meant, of several moves that have the same two ends.
struct Question {
    text: String,
    answers: Vec<MoveLink>,
}

struct SeatChoice {
    title: String,
    is_computer: bool,
}

/// A sentence about one player, in that player's colour.
struct Sentence {
    colour: &'static str,
    text: String,
    clauses: Vec<ClauseLink>,
}

/// Why a move is not allowed, and the clauses that say so.
struct RefusalNotice {
    text: String,
    clauses: Vec<ClauseLink>,
}

struct ClauseLink {
    name: String,
    /// Among the clauses in force, from 1.
    number: usize,
    text: String,
}

impl MoveLink {
    fn all(rules: &Rules, address: &Address, moves: &[Move]) -> Vec<Self> {
        let end = |place: Option<Place>| place.map(|place| place.to_string()).unwrap_or_default();
        let link = |(played, label): (&Move, String)| {
            let kind = played.shift.and_then(|shift| source(rules, shift).kind);
            let kind = kind.map(|kind| rules.kinds[usize::from(kind)].name.clone());
            Self {
                label,
                href: address.after(played),
                from: end(played.shift.map(|shift| shift.from)),
                kind: kind.unwrap_or_default(),
                to: end(played.shift.map(|shift| shift.to)),
            }
        };
        moves
            .iter()
            .zip(narration::offers(rules, moves))
            .take_while(|_| !rules.is_out_of_time())
            .map(link)
            .collect()
    }
}

impl ClauseLink {
    fn new(book: Rulebook, index: usize) -> Self {
        let clauses = &book.source.clauses;
        let (clause, earlier) = (&clauses[index], clauses[..index].iter());
        Self {
            name: clause.name.clone(),
            number: 1 + earlier
                .filter(|other| other.holds_under(book.choices))
                .count(),
            text: clause.text.clone(),
        }
    }

    fn all(book: Rulebook, indices: &[usize]) -> Vec<Self> {
        indices
            .iter()
            .map(|index| Self::new(book, *index))
            .collect()
    }
}

impl Sentence {
    fn all(book: Rulebook, remarks: Vec<Remark>) -> Vec<Self> {
        let sentence = |remark: Remark| Self {
            colour: book.rules.colour(remark.player).word(),
            clauses: ClauseLink::all(book, &remark.clauses),
            text: remark.text,
        };
        remarks.into_iter().map(sentence).collect()
    }
}

impl RefusalNotice {
    /// For a move that was asked about, or for a piece that was picked up and cannot move.
    fn of(book: Rulebook, game: &Game, from: Location, to: Option<Place>) -> Option<Self> {
        let is_from_there = |played| leaves(book.rules, played, from);
        if to.is_none() && on_offer(game).iter().any(is_from_there) {
            return None;
        }
        let refusal = narration::refusal(book.rules, game, from.place, to);
        Some(Self {
            clauses: ClauseLink::all(book, &refusal.clauses),
            text: refusal.text,
        })
    }
}

impl Panel {
    pub fn new(
        book: Rulebook,
        params: &GameParams,
        session: &GameSession,
        address: &Address,
        room: Room,
    ) -> Self {
        let (rules, game) = (book.rules, session.game());
        let (position, outcome) = (game.position(), game.outcome());
        let (at, length) = (session.at(), session.steps().len());
        let is_computers_turn = outcome.is_none() && params.is_computer(position.to_move());
        let attempt = params.attempt(rules).ok().flatten();
        let (mut question, mut refused) = (None, None);
        if let Some((from, to)) = attempt {
            let answers = to.map_or(Vec::new(), |to| moves_between(rules, game, from, to));
            match to {
                Some(to) if !answers.is_empty() => {
                    let ends = narration::ends(rules, from.place, to);
                    question = Some(Question {
                        text: format!("Which move {ends} do you mean?"),
                        answers: MoveLink::all(rules, address, &answers),
                    });
                }
                _ => refused = RefusalNotice::of(book, game, from, to),
            }
        }
        let step = |label, to: Option<usize>| {
            (
                label,
                to.filter(|to| *to != at && *to <= length)
                    .map(|to| address.at(to)),
            )
        };
        let (mut links, mut moves) = (HashMap::new(), Vec::new());
        if !is_computers_turn && room != Room::Still {
            let selected = attempt.map(|(from, _)| from);
            links = controls(rules, game, selected, |click| address.of_click(click));
            // A choice such as passing has no link on the board, so it must not be lost in the list.
            let mut offered = on_offer(game).to_vec();
            offered.sort_by_key(|played| played.shift.is_some());
            moves = MoveLink::all(rules, address, &offered);
        }
        let mut board = Drawing::for_play(rules, position, &links);
        let last_turn = LastTurn::of(rules, game);
        last_turn.mark(&mut board);
        let motions = Some(last_turn.motions()).filter(|motions| !motions.is_empty());
        let motions = motions.and_then(|motions| serde_json::to_string(&motions).ok());
        let last_throw = game.turns().last().and_then(|turn| turn.faces.as_deref());
        let faces = match position.faces() {
            [] => last_throw.unwrap_or_default(),
            faces => faces,
        };
        Self {
            board,
            motions: motions.map(|motions| (last_turn.began_at, motions)),
            room,
            is_embedded: address.is_embedded(),
            whole_page: address.whole_page(),
            status: narration::status(rules, game),
            colour: outcome
                .map_or(Some(position.to_move()), |outcome| {
                    outcome.winners.first().copied()
                })
                .map(|player| rules.colour(player).word()),
            summary: book.source.summary.clone(),
            scores: Sentence::all(book, narration::scores(rules, position)),
            counters: narration::counters(rules, position),
            ending: outcome.map(|outcome| ClauseLink::new(book, outcome.clause)),
            refused,
            question,
            thrown: rules
                .dice
                .iter()
                .map(|die| die.form)
                .zip(faces.iter().copied())
                .collect(),
            unspent: narration::unspent(position),
            dice: rules.dice.iter().map(|die| distinct(&die.faces)).collect(),
            throw_is_due: game.throw_is_due(),
            lot_is_due: game.lot_is_due(),
            is_computers_turn,
            is_setting_out: !is_computers_turn && is_setting_out(rules, game),
            opponent: Opponent::new(rules, params, address, position.to_move()),
            moves,
            log: Sentence::all(book, log(rules, game, TURNS_LOGGED)),
            at,
            length,
            steps: [
                step("First", Some(0)),
                step("Undo", session.undone(|player| params.is_computer(player))),
                step("Redo", Some(at + 1)),
                step("Last", Some(length)),
            ],
            here: address.here(),
            restart: address.with(Vec::new(), "game"),
            path: address.pages.own.clone(),
            options_path: address.pages.restart.clone(),
            rules: address.rules.clone(),
            settings: [&address.rules[..], &address.options].concat(),
            seating: address.seats.clone(),
            moment: address.moment(at),
            seats: (0..rules.players())
                .map(|player| SeatChoice {
                    title: player_title(rules, player),
                    is_computer: params.is_computer(player),
                })
                .collect(),
            options: OptionView::all(book),
            setup: SetupForm::of(&rules.setup(session.resting_position())),
            citation: match room {
                Room::Whole => Citation::new(book, session, address),
                Room::Narrow | Room::Still => None,
            },
        }
    }

    /// The address of a clause, beside this same game.
    fn clause_href(&self, clause: &ClauseLink) -> String {
        let page = match self.whole_page.split('#').next() {
            Some(page) if self.room != Room::Whole => page,
            _ => "",
        };
        format!("{page}#clause-{}", clause.name)
    }

    /// Where the pips of a face stand, on a die of 4 by 4 units.
    fn pips(face: &u8) -> &'static [(u8, u8)] {
        match face {
            1 => &[(2, 2)],
            2 => &[(1, 3), (3, 1)],
            3 => &[(1, 3), (2, 2), (3, 1)],
            4 => &[(1, 1), (1, 3), (3, 1), (3, 3)],
            5 => &[(1, 1), (1, 3), (2, 2), (3, 1), (3, 3)],
            6 => &[(1, 1), (1, 2), (1, 3), (3, 1), (3, 2), (3, 3)],
            _ => &[],
        }
    }
}

fn distinct(faces: &[u8]) -> Vec<u8> {
    let faces: BTreeSet<_> = faces.iter().copied().collect();
    faces.into_iter().collect()
}
