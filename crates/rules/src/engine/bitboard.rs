//! Sets of places as bits. A board's places are divided into blocks of 64, and a bitboard is one
//! word for one block, so a board of any size is handled a word at a time.

use std::ops::{BitAnd, BitOr, BitXor, Index, IndexMut, Not};

use smallvec::SmallVec;

use crate::program::{MAX_SITES, Place};

const MAX_BLOCKS: usize = (MAX_SITES as usize + Place::OUTSIDE.len()).div_ceil(Block::SIZE);

/// Sixty-four consecutive places. The first block has the three off the board, then 61 sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block(pub usize);

/// Some places of one block. Whoever holds it knows which block that is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bitboard(pub u64);

/// Some places anywhere on the board, as a bitboard for each block.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlaceSet(SmallVec<[Bitboard; 2]>);

/// The same with room for any board, which is quicker to read and too large to keep many of.
pub struct BoardSet([Bitboard; MAX_BLOCKS]);

impl Block {
    pub const SIZE: usize = u64::BITS as usize;
    pub const FIRST: Self = Self(0);

    #[inline]
    pub fn of(place: Place) -> Self {
        Self(place.index() / Self::SIZE)
    }

    #[inline]
    pub fn place(self, bit: usize) -> Place {
        Place::from_index(self.0 * Self::SIZE + bit)
    }

    /// Its places that are not off the board.
    #[inline]
    pub fn sites(self) -> Bitboard {
        if self == Self::FIRST {
            Bitboard(u64::MAX << Place::OUTSIDE.len())
        } else {
            Bitboard::ALL
        }
    }
}

impl Bitboard {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    #[inline]
    pub fn of(place: Place) -> Self {
        Self(1 << (place.index() % Block::SIZE))
    }

    #[inline]
    pub fn all_if(condition: bool) -> Self {
        Self(u64::from(condition).wrapping_neg())
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn contains(self, place: Place) -> bool {
        self.meets(Self::of(place))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn filter(self, block: Block, mut fits: impl FnMut(Place) -> bool) -> Self {
        let keep = |kept: Self, place| kept | (Self::of(place) & Self::all_if(fits(place)));
        self.places(block).fold(Self::NONE, keep)
    }

    #[inline]
    pub fn highest(self, block: Block) -> Option<Place> {
        Some(block.place(self.0.checked_ilog2()? as usize))
    }

    /// Its places, from the lowest.
    #[inline]
    pub fn places(mut self, block: Block) -> impl Iterator<Item = Place> {
        std::iter::from_fn(move || {
            if self.is_empty() {
                return None;
            }
            let lowest = self.0.trailing_zeros();
            self.0 &= self.0 - 1;
            Some(block.place(lowest as usize))
        })
    }
}

/// The places must all be of one block.
impl FromIterator<Place> for Bitboard {
    fn from_iter<T: IntoIterator<Item = Place>>(places: T) -> Self {
        places
            .into_iter()
            .map(Self::of)
            .fold(Self::NONE, Self::bitor)
    }
}

impl PlaceSet {
    /// None if a place is listed twice.
    pub fn distinct(places: &[Place]) -> Option<Self> {
        let set: Self = places.iter().copied().collect();
        let count: usize = set.0.iter().map(|bits| bits.count()).sum();
        (count == places.len()).then_some(set)
    }

    pub fn block(&self, block: Block) -> Bitboard {
        self.0.get(block.0).copied().unwrap_or_default()
    }

    /// The blocks in which it has any places, each with those places.
    pub fn blocks(&self) -> impl Iterator<Item = (Block, Bitboard)> {
        let all = (0..).map(Block).zip(self.0.iter().copied());
        all.filter(|(_, bits)| !bits.is_empty())
    }

    pub fn contains(&self, place: Place) -> bool {
        self.block(Block::of(place)).contains(place)
    }
}

impl FromIterator<Place> for PlaceSet {
    fn from_iter<T: IntoIterator<Item = Place>>(places: T) -> Self {
        let mut blocks = SmallVec::new();
        for place in places {
            let Block(block) = Block::of(place);
            if block >= blocks.len() {
                blocks.resize(block + 1, Bitboard::NONE);
            }
            blocks[block] = blocks[block] | Bitboard::of(place);
        }
        Self(blocks)
    }
}

impl BoardSet {
    pub const EMPTY: Self = Self([Bitboard::NONE; MAX_BLOCKS]);

    #[inline(always)]
    pub fn contains(&self, place: Place) -> bool {
        self[Block::of(place)].contains(place)
    }

    #[inline]
    pub fn remove(&mut self, place: Place) {
        self[Block::of(place)] = self[Block::of(place)] & !Bitboard::of(place);
    }

    /// Returns whether the place is new to it.
    #[inline]
    pub fn insert(&mut self, place: Place) -> bool {
        let (old, block) = (self[Block::of(place)], Block::of(place));
        self[block] = old | Bitboard::of(place);
        !old.contains(place)
    }
}

impl Index<Block> for BoardSet {
    type Output = Bitboard;

    #[inline(always)]
    fn index(&self, block: Block) -> &Bitboard {
        &self.0[block.0]
    }
}

impl IndexMut<Block> for BoardSet {
    #[inline(always)]
    fn index_mut(&mut self, block: Block) -> &mut Bitboard {
        &mut self.0[block.0]
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for Bitboard {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
