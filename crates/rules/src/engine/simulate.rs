//! Many games, counted.

mod tally;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::computer::{Evaluation, search};
use super::effects::EventContext;
use super::game_loop::{GameLoop, Recorder};
use super::{Dice, Game, Move, Player, Position, Rules, Seat, TURN_LIMIT};
use crate::error::PlayError;
pub use tally::{Sums, Tally};

/// Under a cap on turns, how many throws a game may have for each, if that is more than usual.
const THROWS_FOR_A_TURN: usize = 10;

/// Which games to play.
pub struct Series<'a> {
    pub start: &'a Position,
    /// By seat. Those who are left out play at random.
    pub players: &'a [Player],
    pub games: u64,
    pub seed: u64,
    /// A game that is still going after so many turns is unfinished.
    pub max_turns: Option<usize>,
    /// Whether to count how often each site is occupied, which takes some time.
    pub counts_sites: bool,
}

/// A series of games that any number of threads may work on together. Each game has its own stream
/// of the seed, so the sum of their tallies does not depend on how many there are.
pub struct Simulation<'a> {
    rules: &'a Rules,
    series: Series<'a>,
    /// None unless a player searches.
    evaluation: Option<Evaluation<'a>>,
    begun: AtomicU64,
    done: AtomicU64,
    is_stopped: AtomicBool,
}

/// How far a series has got, when it is played a little at a time. It borrows no rules.
pub struct Progress {
    pub tally: Tally,
    paused: Option<Box<Paused>>,
}

/// A game between two of its turns.
struct Paused {
    position: Position,
    length: Length,
    dice: Dice,
    sites: SiteCounts,
}

/// As much of a game's record as a tally needs.
#[derive(Default)]
struct Length {
    turns: usize,
    /// Turns in a row of one thrower count once.
    spells: usize,
    thrower: Option<u8>,
    mover: Option<u8>,
}

#[derive(Default)]
struct SiteCounts {
    positions: u32,
    /// By site, in how many of them it was occupied.
    occupied: Vec<u32>,
}

impl Recorder for Length {
    #[inline]
    fn begin_turn(&mut self, before: &Position, _: Option<&[u8]>) {
        let thrower = Some(before.turn.thrower);
        self.turns += 1;
        self.spells += usize::from(self.thrower != thrower);
        (self.thrower, self.mover) = (thrower, Some(before.mover));
    }

    fn add_move(&mut self, _: Move, _: EventContext) {}

    fn set_stuck(&mut self, _: bool) {}

    fn turns(&self) -> usize {
        self.turns
    }

    fn last_mover(&self) -> Option<u8> {
        self.mover
    }
}

impl SiteCounts {
    fn add(&mut self, rules: &Rules, position: &Position) {
        self.positions += 1;
        self.occupied.resize(rules.board.site_count().into(), 0);
        position.each_occupied_site(rules, |site| {
            if let Some(number) = site.site_number() {
                self.occupied[usize::from(number) - 1] += 1;
            }
        });
    }
}

impl Rules {
    pub fn random_game(&self, seed: u64, stream: u64) -> Result<Game<'_>, PlayError> {
        let mut game = Game::new(self, self.start.clone())?;
        game.finish(&[], &mut Dice::new(seed, stream), || true)?;
        Ok(game)
    }
}

impl<'a> Series<'a> {
    /// Random games, with no cap on their turns.
    pub fn random(start: &'a Position, games: u64, seed: u64) -> Self {
        Self {
            start,
            players: &[],
            games,
            seed,
            max_turns: None,
            counts_sites: false,
        }
    }

    /// Whether a game has another turn to play.
    #[inline]
    fn goes_on(&self, game: &GameLoop<Length>) -> bool {
        let length = &game.record;
        let is_within_limits = match self.max_turns {
            None => length.turns < TURN_LIMIT,
            Some(most) => {
                // A turn with no throw has been counted already, since it begins by itself.
                let thrower = Some(game.position.turn.thrower);
                let is_new = game.throw_is_due() && length.thrower != thrower;
                length.spells + usize::from(is_new) <= most
                    && length.turns < TURN_LIMIT.max(most.saturating_mul(THROWS_FOR_A_TURN))
            }
        };
        game.outcome.is_none() && is_within_limits
    }
}

impl<'a> Simulation<'a> {
    pub fn new(rules: &'a Rules, series: Series<'a>) -> Result<Self, PlayError> {
        let searches = |player: &Player| matches!(player, Player::Search { .. });
        let evaluation = if series.players.iter().any(searches) {
            Some(Evaluation::new(rules)?)
        } else {
            None
        };
        Ok(Self {
            rules,
            series,
            evaluation,
            begun: AtomicU64::new(0),
            done: AtomicU64::new(0),
            is_stopped: AtomicBool::new(false),
        })
    }

    /// Plays games until none is left, and counts those that it played. Before each turn, `goes_on`
    /// is told how many games are done in all. If it says no, every worker stops with no tally.
    pub fn work(&self, goes_on: &dyn Fn(u64) -> bool) -> Result<Option<Tally>, PlayError> {
        let may_go_on = || {
            if !goes_on(self.done.load(Ordering::Relaxed)) {
                self.is_stopped.store(true, Ordering::Relaxed);
            }
            !self.is_stopped.load(Ordering::Relaxed)
        };
        let mut progress = self.beginning();
        loop {
            let number = self.begun.fetch_add(1, Ordering::Relaxed);
            if number >= self.series.games || !may_go_on() {
                break;
            }
            self.play(number, &mut progress, &may_go_on)?;
            self.done.fetch_add(1, Ordering::Relaxed);
        }
        let is_whole = !self.is_stopped.load(Ordering::Relaxed);
        Ok(is_whole.then_some(progress.tally))
    }

    pub fn beginning(&self) -> Progress {
        let sites = if self.series.counts_sites {
            self.rules.board.site_count().into()
        } else {
            0
        };
        Progress {
            tally: Tally::new(self.rules.players(), sites),
            paused: None,
        }
    }

    /// Plays on from `progress` for as long as `goes_on` allows, which is asked before each turn.
    /// The tally comes out as that of [`Self::work`], however often it is stopped, even by an error.
    pub fn advance(
        &self,
        progress: &mut Progress,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<(), PlayError> {
        for number in progress.tally.games()..self.series.games {
            self.play(number, progress, goes_on)?;
            if progress.paused.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Plays a game, or the rest of the one that is paused, and counts it or pauses it again.
    fn play(
        &self,
        number: u64,
        progress: &mut Progress,
        goes_on: &(impl Fn() -> bool + ?Sized),
    ) -> Result<(), PlayError> {
        let (rules, series) = (self.rules, &self.series);
        let (mut game, mut dice, mut sites) = match progress.paused.take() {
            Some(paused) => {
                let mut game = GameLoop::new(rules, paused.position)?;
                game.record = paused.length;
                (game, paused.dice, paused.sites)
            }
            None => (
                GameLoop::new(rules, series.start.clone())?,
                Dice::new(series.seed, number),
                SiteCounts::default(),
            ),
        };
        while series.goes_on(&game) {
            if !goes_on() {
                progress.paused = Some(Box::new(Paused {
                    position: game.position,
                    length: game.record,
                    dice,
                    sites,
                }));
                return Ok(());
            }
            if series.counts_sites {
                sites.add(rules, &game.position);
            }
            let seat = match series.players.get(game.position.to_move()) {
                None | Some(Player::Random) => Seat::Random,
                Some(Player::Greedy) => Seat::Computer,
                Some(Player::Search { effort }) => {
                    self.search_turn(&mut game, *effort, &mut dice)?;
                    continue;
                }
            };
            game.finish_turn(seat, &mut dice)?;
        }
        let turns = game
            .record
            .spells
            .min(series.max_turns.unwrap_or(usize::MAX));
        progress.tally.count(game.outcome.as_ref(), turns);
        if series.counts_sites {
            sites.add(rules, &game.position);
            progress.tally.count_sites(sites.positions, &sites.occupied);
        }
        Ok(())
    }

    /// The same as [`Game::play_turn`], for a game that keeps no record.
    #[inline(never)]
    fn search_turn(
        &self,
        game: &mut GameLoop<Length>,
        effort: u32,
        dice: &mut Dice,
    ) -> Result<(), PlayError> {
        let evaluation = self.evaluation.as_ref().expect("a player searches");
        let (mover, mut turns) = (game.position.mover, game.record.turns);
        if game.throw_is_due() {
            game.throw(self.rules.faces_of(dice.roll_number(self.rules)))?;
            turns += 1;
        }
        while !game.moves.is_empty() && game.position.mover == mover && game.record.turns == turns {
            let moves = game.moves.to_vec();
            let played = search(evaluation, &game.position, &moves, effort, dice, &|| true)?;
            game.play(played)?;
        }
        Ok(())
    }
}
