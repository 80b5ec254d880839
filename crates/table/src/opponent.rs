//! The computer on the page: the offer to play against it, and the time that it may take.

use std::cell::Cell;
use std::time::Duration;

use crate::address::{Address, Pairs, pair};
use crate::params::GameParams;
use quinal_rules::drawing::player_title;
use quinal_rules::session::Level;
use quinal_rules::{Dice, Game, PlayError, Rules, Seat};

/// The time since any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

/// These leave time within a second to replay the game and to write its page.
const TIME_FOR_A_MOVE: Duration = Duration::from_millis(400);
const TIME_IN_ALL: Duration = Duration::from_millis(600);

/// Before it can stop, a search plays some games of about this length to value each kind of piece.
const TRIAL_TURNS: usize = 150;
const TIME_FOR_A_TRIAL: Duration = Duration::from_millis(150);

/// The level that was asked for, unless these rules are too slow for a search to answer in time.
pub fn level_in_time(
    level: Option<Level>,
    rules: &Rules,
    clock: Clock,
) -> Result<Level, PlayError> {
    let level = level.unwrap_or(Level::Novice);
    if level == Level::Novice || rules.kinds.len() == 1 {
        return Ok(level);
    }
    let (started, mut dice) = (clock(), Dice::new(0, 0));
    let mut trial = Game::new(rules, rules.start().clone())?;
    while trial.outcome().is_none() && trial.turns().len() < TRIAL_TURNS {
        if clock() - started > TIME_FOR_A_TRIAL {
            return Ok(Level::Novice);
        }
        trial.finish_turn(Seat::Random, &mut dice)?;
    }
    Ok(level)
}

/// The computer's time for one request. A turn may have many moves, so whenever one has used up its
/// share, the next gets half of what is left.
pub struct ThinkingTime<'a> {
    clock: Clock<'a>,
    started: Duration,
    share_ends: Cell<Duration>,
}

impl<'a> ThinkingTime<'a> {
    pub fn start(clock: Clock<'a>) -> Self {
        Self {
            clock,
            started: clock(),
            share_ends: Cell::new(TIME_FOR_A_MOVE),
        }
    }

    pub fn is_left(&self) -> bool {
        let now = (self.clock)() - self.started;
        let is_left = now < self.share_ends.get();
        if !is_left {
            self.share_ends
                .set(now + TIME_IN_ALL.saturating_sub(now) / 2);
        }
        is_left
    }
}

pub struct Opponent {
    /// The seats that it has or, if it has none, all but the mover's.
    pub seats: Pairs,
    /// The players whose seats it has, in words.
    pub seated: Option<String>,
    /// Each level's name, and whether it is chosen.
    pub levels: [(&'static str, bool); Level::ALL.len()],
    /// The address at which it has the other seat, in a game for two.
    pub swap: Option<String>,
    pub dismiss: String,
}

impl Opponent {
    pub fn new(rules: &Rules, params: &GameParams, address: &Address, mover: usize) -> Self {
        let seats = |players: &[usize]| -> Pairs {
            let numbered = players.iter().map(|player| pair("computer", player + 1));
            numbered.collect()
        };
        let (taken, mut free): (Vec<_>, Vec<_>) =
            (0..rules.players()).partition(|player| params.is_computer(*player));
        let is_seated = !taken.is_empty();
        let unstated = if is_seated {
            Level::Novice
        } else {
            Level::Medium
        };
        let chosen = params.level.unwrap_or(unstated);
        let swap = (taken.len() == 1 && free.len() == 1)
            .then(|| address.seating([seats(&free), vec![pair("level", chosen.name())]].concat()));
        free.retain(|player| *player != mover);
        let titles: Vec<_> = taken.iter().map(|it| player_title(rules, *it)).collect();
        Self {
            seats: seats(if is_seated { &taken } else { &free }),
            seated: is_seated.then(|| titles.join(", ")),
            levels: Level::ALL.map(|it| (it.name(), it == chosen)),
            swap,
            dismiss: address.seating(Vec::new()),
        }
    }
}
