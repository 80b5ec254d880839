//! One request for a game: the moment that its address names, and what its form asks.

use crate::address::{Address, Pages};
use crate::error::TableError;
use crate::forms::{SetupForm, Submission};
use crate::opponent::{Clock, ThinkingTime, level_in_time};
use crate::panel::{Panel, Room};
use crate::params::GameParams;
use crate::replay::replay;
use crate::rulebook::Rulebook;
use quinal_query::BadParameter;
use quinal_rules::session::{Computer, GameSession, moves_between};
use quinal_rules::{Dice, PlayError, Seat, Step};

/// Proxies commonly refuse a request's line of more than 8 KB, and a page's links add to its address.
const MAX_ADDRESS: usize = 7_800;

pub struct Table<'a> {
    pub book: Rulebook<'a>,
    pub params: GameParams,
    pub session: GameSession<'a>,
    pages: Pages,
}

/// What the server or the browser supplies for playing on.
pub struct Host<'a> {
    pub clock: Clock<'a>,
    /// When this turns false, a game that is being played out stops where it is.
    pub has_time: &'a dyn Fn() -> bool,
    /// For a form that gives none.
    pub seed: u64,
}

pub enum Outcome {
    /// The game is as its address has it.
    Unchanged,
    /// It has a new address.
    Changed,
    /// The position that was typed is impossible.
    Refused(SetupForm),
}

impl<'a> Table<'a> {
    /// Replays the game that an address holds.
    pub fn new(book: Rulebook<'a>, params: GameParams, pages: Pages) -> Result<Self, TableError> {
        let mut computers = params.computers.iter();
        if let Some(player) = computers.find(|player| **player > book.rules.players()) {
            let cause = format!("this game has no player {player}");
            return Err(BadParameter::new("computer", cause).into());
        }
        Ok(Self {
            session: replay(&params, book)?,
            book,
            params,
            pages,
        })
    }

    pub fn address(&self) -> Address<'_> {
        Address::new(&self.pages, &self.params, self.book, &self.session)
    }

    /// Makes the move that the address asks about, if it is legal and no other has the same ends.
    pub fn attempt(mut self) -> Result<(Self, Outcome), TableError> {
        let rules = self.book.rules;
        if let Some((from, Some(to))) = self.params.attempt(rules)?
            && let [played] = moves_between(rules, self.session.game(), from, to)[..]
        {
            self.session.push(Step::Move(played))?;
            return self.changed();
        }
        Ok((self, Outcome::Unchanged))
    }

    /// Does what a form asks.
    pub fn submit(mut self, form: &str, host: &Host) -> Result<(Self, Outcome), TableError> {
        let rules = self.book.rules;
        self.session = match Submission::read(form, rules)? {
            Submission::Play(action, seed) => {
                let seats = Seat::all(rules.players(), &self.params.computers);
                let time = ThinkingTime::start(host.clock);
                let computer = Computer {
                    seats: &seats,
                    level: level_in_time(self.params.level, rules, host.clock)?,
                    may_think: &|| time.is_left(),
                };
                let dice = &mut Dice::new(seed.unwrap_or(host.seed), 0);
                self.session.after(action, &computer, dice, host.has_time)?
            }
            Submission::SetUp(mut typed) => match self.set_up(&typed) {
                Ok(fresh) => fresh,
                Err(error) => {
                    typed.error = Some(error.to_string());
                    return Ok((self, Outcome::Refused(typed)));
                }
            },
        };
        self.changed()
    }

    fn set_up(&self, typed: &SetupForm) -> Result<GameSession<'a>, PlayError> {
        let (rules, setup) = (self.book.rules, typed.notation().parse()?);
        GameSession::new(rules, rules.position(&setup)?)
    }

    fn changed(mut self) -> Result<(Self, Outcome), TableError> {
        if self.address().here().len() > MAX_ADDRESS {
            self.session = self.session.latest_turns()?;
        }
        // These were asked of the game before it changed.
        (self.params.from, self.params.to, self.params.clause) = (None, None, None);
        Ok((self, Outcome::Changed))
    }

    pub fn panel(&self, room: Room, outcome: Outcome) -> Panel {
        let mut panel = Panel::new(
            self.book,
            &self.params,
            &self.session,
            &self.address(),
            room,
        );
        if let Outcome::Refused(typed) = outcome {
            panel.setup = SetupForm {
                whole: panel.setup.whole,
                ..typed
            };
        }
        panel
    }
}
