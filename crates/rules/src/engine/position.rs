//! Where the pieces stand, whose turn it is, and what is left of the throw.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Shift;
use super::bitboard::{Bitboard, Block};
use super::cells::{Cells, Row};
use super::dice::Faces;
use super::history::History;
use super::values::HeldValues;
use crate::program::{MAX_PLAYERS, Place, Program};

/// A position that its rules allow. Players count from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Pieces, seeds, flags and counters.
    pub(super) cells: Cells,
    pub(super) layout: Layout,
    /// Who acts next. This is not the thrower while values are lent.
    pub(super) mover: u8,
    pub(super) phases: [u8; MAX_PLAYERS],
    /// How many turns each player has yet to miss.
    pub(super) skips: [u8; MAX_PLAYERS],
    pub(super) turn: TurnState,
    pub(super) history: History,
}

/// Where each thing is among the cells: a row of all the pieces of each player, then a row for each
/// player and kind if there are several kinds, then any seeds and stores, then a bitboard for each
/// block of each player's flags, and last the counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Layout {
    players: u8,
    kinds: u8,
    reserve_keeps_kinds: bool,
    places: u16,
    row_words: u16,
    seeds_start: u16,
    flags_start: u16,
    counters_start: u16,
}

/// How far the turn has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub(super) struct TurnState {
    pub values: HeldValues,
    /// The throw being played. Empty between plays.
    pub faces: Faces,
    /// Whose turn it is.
    pub thrower: u8,
    /// Moves made since the throw.
    pub played: u8,
    /// Further throws that are owed once the values are spent.
    pub again: u8,
    /// Another throw comes before any value is spent.
    pub banked: bool,
    /// Where the mover's last move began and ended, if the rules ask.
    pub last: Option<(Place, Place)>,
    /// The turn is only supposed, to learn what its player attacks.
    pub is_supposed: bool,
}

const COUNTERS_IN_A_WORD: usize = 4;

impl Layout {
    pub fn of(rules: &Program) -> Self {
        let (players, kinds) = (rules.players(), rules.kinds.len());
        let places = rules.board.places().count();
        let row_words = Row::words(places);
        let seeds_start = row_words * players * if kinds > 1 { 1 + kinds } else { 1 };
        let seed_words = usize::from(rules.has_seeds) * (row_words + Row::words(players));
        let flags_start = seeds_start + seed_words;
        let flag_words = players * rules.flags.len() * places.div_ceil(Block::SIZE);
        Self {
            reserve_keeps_kinds: rules.reserve_keeps_kinds,
            players: players as u8,
            kinds: kinds as u8,
            places: places as u16,
            row_words: row_words as u16,
            seeds_start: seeds_start as u16,
            flags_start: flags_start as u16,
            counters_start: (flags_start + flag_words) as u16,
        }
    }

    pub fn blocks(self) -> impl ExactSizeIterator<Item = Block> {
        (0..usize::from(self.places).div_ceil(Block::SIZE)).map(Block)
    }

    pub fn players(self) -> std::ops::Range<usize> {
        0..self.players.into()
    }

    /// The row of each player's pieces of each kind.
    pub fn rows_by_kind(self) -> impl Iterator<Item = Row> {
        let (first, count) = (
            self.pieces(0, Some(0)),
            self.players().len() * usize::from(self.kinds),
        );
        (0..count).map(move |nth| Row(first.0 + nth * self.row_words()))
    }

    pub fn seed_and_flag_words(self) -> std::ops::Range<usize> {
        self.seeds_start.into()..self.counters_start.into()
    }

    pub fn row_words(self) -> usize {
        self.row_words.into()
    }

    /// The row of a player's pieces of one kind, or of all kinds.
    #[inline]
    pub fn pieces(self, player: usize, kind: Option<u8>) -> Row {
        let (players, kinds) = (usize::from(self.players), usize::from(self.kinds));
        let nth = match kind {
            Some(kind) if kinds > 1 => players + player * kinds + usize::from(kind),
            _ => player,
        };
        Row(nth * self.row_words())
    }

    fn has_seeds(self) -> bool {
        self.seeds_start < self.flags_start
    }

    /// What a piece of this kind is, once it is on a place.
    #[inline]
    pub fn kind_on(self, place: Place, kind: u8) -> u8 {
        let keeps_kind = place.is_site() || self.reserve_keeps_kinds && place == Place::RESERVE;
        if keeps_kind { kind } else { 0 }
    }

    /// The word that holds a player's flags on a block.
    #[inline]
    pub fn flags(self, player: usize, flag: usize, block: Block) -> usize {
        let nth = (flag * usize::from(self.players) + player) * self.blocks().len();
        usize::from(self.flags_start) + nth + block.0
    }

    /// The row of the seeds on every place but the stores.
    pub fn holes(self) -> Row {
        Row(self.seeds_start.into())
    }

    /// Where the seeds on a place are counted. The store that is meant is `player`'s.
    #[inline]
    pub fn seeds(self, player: usize, place: Place) -> (Row, usize) {
        if place == Place::STORE {
            (Row(self.holes().0 + self.row_words()), player)
        } else {
            (self.holes(), place.index())
        }
    }

    /// The word that holds a counter, and how far up it is.
    #[inline]
    pub fn counter(self, player: usize, counter: usize) -> (usize, usize) {
        let nth = counter * usize::from(self.players) + player;
        let word = usize::from(self.counters_start) + nth / COUNTERS_IN_A_WORD;
        (word, nth % COUNTERS_IN_A_WORD * 16)
    }

    fn places(self) -> impl Iterator<Item = Place> {
        (0..self.places.into()).map(Place::from_index)
    }
}

impl TurnState {
    pub fn new(thrower: usize) -> Self {
        Self {
            thrower: thrower as u8,
            ..Self::default()
        }
    }
}

impl Position {
    pub(super) fn empty(rules: &Program, mover: usize) -> Self {
        let layout = Layout::of(rules);
        let counter_words = (rules.counters.len() * rules.players()).div_ceil(COUNTERS_IN_A_WORD);
        Self {
            cells: Cells::new(usize::from(layout.counters_start) + counter_words),
            layout,
            mover: mover as u8,
            turn: TurnState::new(mover),
            ..Self::default()
        }
    }

    pub fn to_move(&self) -> usize {
        self.mover.into()
    }

    pub fn phase(&self, player: usize) -> usize {
        self.phases[player].into()
    }

    #[inline]
    pub fn counter(&self, player: usize, counter: usize) -> i16 {
        self.cells.signed(self.layout.counter(player, counter))
    }

    pub(super) fn set_counter(&mut self, player: usize, counter: usize, number: i32) {
        self.cells
            .set_signed(self.layout.counter(player, counter), number);
    }

    pub fn has_flag(&self, player: usize, flag: usize, place: Place) -> bool {
        let word = self.layout.flags(player, flag, Block::of(place));
        Bitboard(self.cells.word(word)).contains(place)
    }

    pub(super) fn set_flag(&mut self, player: usize, flag: usize, site: Place, is_set: bool) {
        self.set_flags(player, flag, (Block::of(site), Bitboard::of(site)), is_set);
    }

    /// Returns whether that changed any.
    #[inline]
    pub(super) fn set_flags(
        &mut self,
        player: usize,
        flag: usize,
        (block, Bitboard(sites)): (Block, Bitboard),
        is_set: bool,
    ) -> bool {
        let word = self.cells.word_mut(self.layout.flags(player, flag, block));
        let old = *word;
        *word = if is_set { old | sites } else { old & !sites };
        *word != old
    }

    /// Stands for the whole position in a set, where thousands of copies would fill the memory.
    pub(super) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }

    /// Roughly the memory that a copy takes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.cells.bytes() + self.history.bytes()
    }

    /// The faces of the throw that is being played.
    pub fn faces(&self) -> &[u8] {
        &self.turn.faces
    }

    pub fn values(&self) -> &HeldValues {
        &self.turn.values
    }

    /// Whether the mover must throw before anything can be moved.
    pub fn throw_is_due(&self) -> bool {
        self.turn.values.is_empty() || self.turn.banked
    }

    /// Whether the last throw has been played out and cleared away.
    pub(super) fn is_between_plays(&self) -> bool {
        self.turn.values.is_empty() && self.turn.faces.is_empty() && self.turn.played == 0
    }

    /// Whether a player's turn is about to begin.
    #[inline]
    pub(super) fn is_on_turn(&self, player: usize) -> bool {
        self.to_move() == player && self.is_between_plays()
    }

    #[inline]
    pub(super) fn begin_turn(&mut self, player: usize) {
        self.mover = player as u8;
        self.turn = TurnState::new(player);
    }

    /// Begins the play of a throw, whose values are yet to be given.
    #[inline]
    pub(super) fn show(&mut self, faces: Faces) {
        (self.turn.faces, self.turn.played, self.turn.banked) = (faces, 0, false);
    }

    /// Puts the pieces, seeds, flags and phases as they are in `start`.
    pub(super) fn restart(&mut self, start: &Self) {
        for index in 0..self.layout.counters_start.into() {
            *self.cells.word_mut(index) = start.cells.word(index);
        }
        self.phases = start.phases;
    }

    #[inline]
    pub fn count(&self, player: usize, place: Place) -> u8 {
        self.cells
            .count(self.layout.pieces(player, None), place.index())
    }

    #[inline]
    pub fn count_of(&self, player: usize, kind: u8, place: Place) -> u8 {
        self.cells
            .count(self.layout.pieces(player, Some(kind)), place.index())
    }

    #[inline]
    pub(super) fn is_empty(&self, place: Place) -> bool {
        let occupied = |player| {
            self.cells
                .occupied(self.layout.pieces(player, None), Block::of(place))
        };
        !self
            .layout
            .players()
            .any(|player| occupied(player).contains(place))
    }

    /// The seeds on a place. The store that is meant is `player`'s.
    #[inline]
    pub fn seeds(&self, player: usize, place: Place) -> u8 {
        if !self.layout.has_seeds() {
            return 0;
        }
        let (row, index) = self.layout.seeds(player, place);
        self.cells.count(row, index)
    }

    pub(super) fn set_seeds(&mut self, player: usize, place: Place, count: u8) {
        let (row, index) = self.layout.seeds(player, place);
        self.cells.take(row, index, self.cells.count(row, index));
        self.cells.add(row, index, count);
    }

    pub fn all_seeds(&self) -> usize {
        let stores = (1..self.layout.players.into()).map(|player| self.seeds(player, Place::STORE));
        let others = self.layout.places().map(|place| self.seeds(0, place));
        stores.chain(others).map(usize::from).sum()
    }

    /// Moves up to `most` seeds, and says how many it moved.
    #[inline(always)]
    pub(super) fn move_seeds(&mut self, player: usize, from: Place, to: Place, most: u8) -> u8 {
        let count = self.seeds(player, from).min(most);
        let [from, to] = [
            self.layout.seeds(player, from),
            self.layout.seeds(player, to),
        ];
        self.cells.take(from.0, from.1, count);
        self.cells.add(to.0, to.1, count);
        count
    }

    /// All of a player's pieces, on the board or off it.
    pub fn total(&self, player: usize) -> u8 {
        self.layout
            .places()
            .map(|place| self.count(player, place))
            .sum()
    }

    /// Moves one piece.
    #[inline(always)]
    pub(super) fn shift(&mut self, shift: &Shift) {
        let owner = shift.owner.into();
        let row = self.layout.pieces(owner, None);
        if self.layout.kinds > 1
            || !self
                .cells
                .try_shift(row, shift.from.index(), shift.to.index())
        {
            self.remove(owner, shift.kinds.0, shift.from, 1);
            self.add(owner, shift.kinds.1, shift.to, 1);
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, player: usize, kind: u8, place: Place, count: u8) {
        let layout = self.layout;
        self.cells
            .add(layout.pieces(player, None), place.index(), count);
        if layout.kinds > 1 {
            let kind = layout.kind_on(place, kind);
            self.cells
                .add(layout.pieces(player, Some(kind)), place.index(), count);
        }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, player: usize, kind: u8, place: Place, count: u8) {
        let layout = self.layout;
        self.cells
            .take(layout.pieces(player, None), place.index(), count);
        if layout.kinds > 1 {
            self.cells
                .take(layout.pieces(player, Some(kind)), place.index(), count);
        }
    }
}
