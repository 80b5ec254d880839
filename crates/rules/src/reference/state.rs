//! Everything that can change in a game.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::program::{MAX_HISTORY, MAX_VALUES, Place, Program};
use crate::setup::{PlayerSetup, Setup, TurnSetup, Value};

/// Players count from 0. The maps leave out counts of nought, so that equal states compare equal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    /// By owner, place and kind.
    pub pieces: BTreeMap<(usize, Place, u8), u8>,
    /// By place, and for a store by whose it is.
    pub seeds: BTreeMap<(Place, Option<usize>), u8>,
    /// Whose each is, which flag, and its site.
    pub flags: BTreeSet<(usize, u8, Place)>,
    /// By player, then by counter.
    pub counters: Vec<Vec<i16>>,
    pub phases: Vec<u8>,
    /// How many turns each player has yet to miss.
    pub skips: Vec<u8>,
    /// Who acts next. This is not the thrower while values are lent.
    pub mover: usize,
    pub turn: TurnSoFar,
    /// Who ended each of the latest plays, and how things then stood. It is kept only if a rule asks.
    pub history: Vec<(usize, Rc<State>)>,
    /// Each move of seeds, if they are being followed.
    pub trace: Option<Vec<SeedMove>>,
    reserve_keeps_kinds: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SeedMove {
    /// Whose store is meant.
    pub player: usize,
    pub from: Place,
    pub to: Place,
    pub count: u8,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct TurnSoFar {
    pub thrower: usize,
    pub faces: Vec<u8>,
    /// The values in hand, in stages. Only the first stage may be spent. Each is sorted, and none is
    /// empty.
    pub stages: Vec<Vec<Value>>,
    /// Moves made since the throw.
    pub played: u8,
    /// Further throws that are owed.
    pub again: u8,
    /// Another throw comes before any value is spent.
    pub banked: bool,
    /// Where the last move began and ended.
    pub last: Option<(Place, Place)>,
    /// The turn is only supposed, to learn what its player attacks.
    pub is_supposed: bool,
}

impl State {
    /// The state that the `start` statements describe.
    pub fn set_out(program: &Program) -> Self {
        let players = program.players();
        let mut state = Self {
            pieces: BTreeMap::new(),
            seeds: BTreeMap::new(),
            flags: BTreeSet::new(),
            history: Vec::new(),
            trace: None,
            reserve_keeps_kinds: program.reserve_keeps_kinds,
            counters: vec![vec![0; program.counters.len()]; players],
            phases: vec![0; players],
            skips: vec![0; players],
            mover: 0,
            turn: TurnSoFar::default(),
        };
        state.begin_turn(program.first);
        for (player, side) in program.sides.iter().enumerate() {
            for placement in &side.placements {
                for &place in &placement.places {
                    match placement.kind {
                        Some(kind) => state.add(player, place, kind, placement.count),
                        // Holes are shared, so each player's copy of the statement sets the same count.
                        None => state.set_seeds(player, place, placement.count),
                    }
                }
            }
        }
        state
    }

    pub fn begin_turn(&mut self, player: usize) {
        self.mover = player;
        self.turn = TurnSoFar {
            thrower: player,
            ..TurnSoFar::default()
        };
    }

    pub fn is_throw_due(&self) -> bool {
        self.turn.stages.is_empty() || self.turn.banked
    }

    pub fn is_between_plays(&self) -> bool {
        self.turn.stages.is_empty() && self.turn.faces.is_empty() && self.turn.played == 0
    }

    /// Each kind that a player has on a place, with how many of it.
    pub fn pieces_on(&self, owner: usize, place: Place) -> impl Iterator<Item = (u8, u8)> {
        let there = self
            .pieces
            .range((owner, place, 0)..=(owner, place, u8::MAX));
        there.map(|(&(_, _, kind), &count)| (kind, count))
    }

    pub fn is_empty(&self, place: Place) -> bool {
        (0..self.phases.len()).all(|owner| self.pieces_on(owner, place).next().is_none())
    }

    /// A piece off the board is of the first kind, unless it is in a reserve that keeps kinds.
    pub fn add(&mut self, owner: usize, place: Place, kind: u8, count: u8) {
        let keeps_kind = place.is_site() || place == Place::RESERVE && self.reserve_keeps_kinds;
        let key = (owner, place, if keeps_kind { kind } else { 0 });
        let total = self.pieces.get(&key).unwrap_or(&0) + count;
        set(&mut self.pieces, key, total);
    }

    pub fn remove(&mut self, owner: usize, place: Place, kind: u8, count: u8) {
        let key = (owner, place, kind);
        let left = self.pieces[&key] - count;
        set(&mut self.pieces, key, left);
    }

    /// The store that is meant is `player`'s.
    pub fn seeds_on(&self, player: usize, place: Place) -> u8 {
        *self.seeds.get(&seed_key(player, place)).unwrap_or(&0)
    }

    pub fn set_seeds(&mut self, player: usize, place: Place, count: u8) {
        set(&mut self.seeds, seed_key(player, place), count);
    }

    pub fn move_seeds(&mut self, player: usize, from: Place, to: Place, count: u8) {
        self.set_seeds(player, from, self.seeds_on(player, from) - count);
        self.set_seeds(player, to, self.seeds_on(player, to) + count);
        if let Some(trace) = &mut self.trace {
            trace.push(SeedMove {
                player,
                from,
                to,
                count,
            });
        }
    }

    pub fn has_same_counts_as(&self, other: &Self) -> bool {
        self.has_same_board_as(other) && self.counters == other.counters
    }

    fn has_same_board_as(&self, other: &Self) -> bool {
        self.pieces == other.pieces && self.seeds == other.seeds && self.flags == other.flags
    }

    /// Notes that a player has ended a play with things as they stand.
    pub fn remember(&mut self, player: usize) {
        let present = Self {
            history: Vec::new(),
            ..self.clone()
        };
        self.history.push((player, Rc::new(present)));
        if self.history.len() > MAX_HISTORY {
            self.history.remove(0);
        }
    }

    /// Counters are left out, since one may well count the moves.
    pub fn occurrences(&self, player: usize) -> usize {
        let is_same =
            |earlier: &Self| earlier.has_same_board_as(self) && earlier.phases == self.phases;
        let own = self.history.iter().filter(|(ender, _)| *ender == player);
        own.filter(|(_, earlier)| is_same(earlier)).count()
    }

    pub fn setup(&self, program: &Program) -> Setup {
        let turn = &self.turn;
        let site_number = |place: Place| place.site_number().unwrap_or(0);
        let written = TurnSetup {
            values: turn.stages.clone(),
            roll: turn.faces.clone(),
            thrower: (turn.thrower != self.mover).then_some(turn.thrower + 1),
            played: turn.played,
            again: turn.again,
            banked: turn.banked,
            last: turn
                .last
                .map(|(from, to)| [site_number(from), site_number(to)]),
        };
        let holes = program.board.sites().map(|hole| self.seeds_on(0, hole));
        Setup {
            to_move: self.mover + 1,
            players: (0..program.players())
                .map(|player| self.player_setup(program, player))
                .collect(),
            seeds: if program.has_seeds {
                holes.collect()
            } else {
                Vec::new()
            },
            turn: (written != TurnSetup::default()).then_some(written),
        }
    }

    fn player_setup(&self, program: &Program, player: usize) -> PlayerSetup {
        let total = |place| self.pieces_on(player, place).map(|(_, count)| count).sum();
        let mut setup = PlayerSetup {
            reserve: total(Place::RESERVE),
            off: total(Place::OFF),
            dead: total(Place::DEAD),
            phase: program
                .phases
                .get(usize::from(self.phases[player]))
                .cloned(),
            store: self.seeds_on(player, Place::STORE),
            skips: self.skips[player],
            ..PlayerSetup::default()
        };
        for (&(_, place, kind), &count) in self.pieces.iter().filter(|(key, _)| key.0 == player) {
            let name = program.kinds[usize::from(kind)].name.clone();
            if let Some(site) = place.site_number() {
                *setup.sites.entry(site).or_default() += count;
                if kind > 0 {
                    setup.kinds.entry(name).or_default().insert(site, count);
                }
            } else if kind > 0 {
                setup.reserve_kinds.insert(name, count);
            }
        }
        for &(_, flag, site) in self.flags.iter().filter(|key| key.0 == player) {
            let name = program.flags[usize::from(flag)].name.clone();
            setup
                .flags
                .entry(name)
                .or_default()
                .extend(site.site_number());
        }
        for (name, &number) in program.counters.iter().zip(&self.counters[player]) {
            if number != 0 {
                setup.counters.insert(name.clone(), number);
            }
        }
        setup
    }
}

impl TurnSoFar {
    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.stages.iter().flatten().copied()
    }

    pub fn room(&self) -> usize {
        MAX_VALUES - self.values().count()
    }

    /// Adds values to those that may be spent now. Those that there is no room for are lost.
    pub fn add(&mut self, mut values: Vec<Value>) {
        values.truncate(self.room());
        if !self.stages.is_empty() {
            values.extend(self.stages.remove(0));
        }
        self.add_stage(values);
    }

    /// Adds values that must be spent before all the others.
    pub fn add_stage(&mut self, mut values: Vec<Value>) {
        values.truncate(self.room());
        values.sort();
        if !values.is_empty() {
            self.stages.insert(0, values);
        }
    }

    /// Uses up a value that is played as `number`. Of a value in parts, the rest stays in hand.
    pub fn spend(&mut self, value: Value, number: u8) {
        let mut ready = self.stages.remove(0);
        let held = ready.iter().position(|other| *other == value);
        ready.remove(held.expect("the value is in hand"));
        if let Value::InParts { in_parts } = value
            && in_parts > number
        {
            ready.push(Value::InParts {
                in_parts: in_parts - number,
            });
        }
        self.add_stage(ready);
    }
}

fn seed_key(player: usize, place: Place) -> (Place, Option<usize>) {
    (place, (place == Place::STORE).then_some(player))
}

fn set<K: Ord>(counts: &mut BTreeMap<K, u8>, key: K, count: u8) {
    if count == 0 {
        counts.remove(&key);
    } else {
        counts.insert(key, count);
    }
}
