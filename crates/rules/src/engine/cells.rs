//! Counts packed eight to a word, so that a whole region is summed or compared at once.

use std::ops::RangeInclusive;

use super::bitboard::{Bitboard, Block};
use crate::program::Place;

/// How many bitboards come before the counts of a block.
const MARKS: usize = 2;
const BLOCK_WORDS: usize = MARKS + Block::SIZE / 8;
pub const ONES: u64 = 0x0101_0101_0101_0101;
pub const HIGH_BITS: u64 = 0x80 * ONES;
/// The greatest number that [`Cells::at_least`] can compare with.
pub const MAX_THRESHOLD: u8 = 128;

/// The words of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(Box<[u64]>);

/// The first word of a row of counts, one for each place. For each block a row has a bitboard of the
/// counts that are 1 or more, a bitboard of those that are 2 or more, then a byte for each count.
/// A row's counts come to 255 at most, so a sum of them never carries into the next byte.
#[derive(Clone, Copy, Debug)]
pub struct Row(pub usize);

/// Some counts that come to 255 at most, as words and the bytes that are wanted of each.
#[derive(Default)]
pub struct Selection(Vec<(usize, u64)>);

/// What a sowing that stays within one block does to the counts of that block.
#[derive(Clone)]
pub struct SeedChange {
    /// The part of the row from this block on.
    row: Row,
    source: Place,
    /// The places that gain one seed or more, and two or more.
    marks: [u64; MARKS],
    /// To be added to the counts, wrapping round.
    words: Vec<u64>,
}

/// A test that needs no branch: some bits of one word, or the sum of those of two words, times a
/// factor, must lie in a range. The range may wrap round, which makes it its own complement.
#[derive(Clone, Copy, PartialEq)]
pub struct Probe {
    /// Each word, and the bits that are wanted of it. Of the second there may be none.
    words: [(usize, u64); 2],
    factor: u64,
    low: u64,
    span: u64,
}

impl Probe {
    /// Whether a row has anything on some places.
    pub fn occupying(row: Row, block: Block, places: Bitboard) -> Self {
        Self {
            words: [(row.block(block).0, places.0), (0, 0)],
            factor: 1,
            low: 1,
            span: u64::MAX - 1,
        }
    }

    /// Whether a sum is in a range. None if its counts lie in too many words.
    pub fn summing(selection: &Selection, range: RangeInclusive<i64>) -> Option<Self> {
        let words = match selection.0[..] {
            [only] => [only, (0, 0)],
            [first, second] => [first, second],
            _ => return None,
        };
        Some(Self::of_top_bits(words, ONES, u8::BITS, range))
    }

    /// Whether the `i16` that lies so far up a word is in a range.
    pub fn signed((word, shift): (usize, usize), range: RangeInclusive<i64>) -> Self {
        Self::of_top_bits(
            [(word, 0xffff << shift), (0, 0)],
            1 << (48 - shift),
            i16::BITS,
            range,
        )
    }

    fn of_top_bits(
        words: [(usize, u64); 2],
        factor: u64,
        width: u32,
        range: RangeInclusive<i64>,
    ) -> Self {
        let shift = u64::BITS - width;
        let span = ((range.end() - range.start()) as u64) << shift | u64::MAX >> width;
        Self {
            words,
            factor,
            low: (*range.start() as u64) << shift,
            span,
        }
    }

    /// The probe itself if `is_wanted`, and otherwise its negation. Its range must not be everything.
    pub fn or_opposite(self, is_wanted: bool) -> Self {
        if is_wanted {
            return self;
        }
        Self {
            low: self.low.wrapping_add(self.span + 1),
            span: !self.span - 1,
            ..self
        }
    }
}

impl Row {
    /// How many words a row of so many counts takes.
    pub fn words(counts: usize) -> usize {
        MARKS * counts.div_ceil(Block::SIZE) + counts.div_ceil(8)
    }

    /// The part of the row from a block on, which has the form of a row itself.
    #[inline]
    pub fn block(self, block: Block) -> Self {
        Self(self.0 + block.0 * BLOCK_WORDS)
    }

    /// The word that marks the first block's counts of `least` or more, if one does.
    pub fn marks(self, least: u8) -> Option<usize> {
        let least = usize::from(least);
        (1..=MARKS).contains(&least).then(|| self.0 + least - 1)
    }

    /// The word that holds the count on a place.
    #[inline]
    pub fn word_of(self, place: Place) -> usize {
        self.locate(place.index()).0
    }

    /// The word that holds a count, and how far up it is.
    #[inline]
    fn locate(self, index: usize) -> (usize, usize) {
        (
            self.0 + MARKS * (1 + index / Block::SIZE) + index / 8,
            index % 8 * 8,
        )
    }
}

impl Selection {
    pub fn add(&mut self, row: Row, index: usize) {
        let (word, shift) = row.locate(index);
        match self.0.iter_mut().find(|(other, _)| *other == word) {
            Some((_, bytes)) => *bytes |= 0xff << shift,
            None => self.0.push((word, 0xff << shift)),
        }
    }
}

impl SeedChange {
    /// A sowing of no seeds yet, in a row of so many words.
    pub fn new(row: Row, row_words: usize, source: Place) -> Self {
        let block = Block::of(source);
        Self {
            row: row.block(block),
            source,
            marks: [0; MARKS],
            words: vec![0; count_words(row_words, block)],
        }
    }

    /// Adds one seed, which goes from the source to `place` in the same block.
    pub fn extend_to(&mut self, place: Place) {
        let ([once, twice], bit) = (&mut self.marks, Bitboard::of(place).0);
        *twice |= *once & bit;
        *once |= bit;
        for (place, change) in [(self.source, -1), (place, 1)] {
            let index = place.index() % Block::SIZE;
            let word = &mut self.words[index / 8];
            *word = word.wrapping_add_signed(change << (index % 8 * 8));
        }
    }
}

/// How many words of counts a block has, in a row of so many words. The last block may be short.
pub fn count_words(row_words: usize, block: Block) -> usize {
    (row_words - Row(0).block(block).0).min(BLOCK_WORDS) - MARKS
}

impl Cells {
    pub fn new(words: usize) -> Self {
        Self(vec![0; words].into())
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    #[inline]
    pub fn word(&self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline]
    pub fn word_mut(&mut self, index: usize) -> &mut u64 {
        &mut self.0[index]
    }

    /// The `i16` that lies so far up a word.
    #[inline]
    pub fn signed(&self, (word, shift): (usize, usize)) -> i16 {
        (self.word(word) >> shift) as i16
    }

    /// Stores the nearest number that fits.
    #[inline]
    pub fn set_signed(&mut self, (word, shift): (usize, usize), number: i32) {
        let number = number.clamp(i16::MIN.into(), i16::MAX.into()) as u16;
        let word = self.word_mut(word);
        *word = *word & !(0xffff << shift) | u64::from(number) << shift;
    }

    #[inline]
    pub fn count(&self, row: Row, index: usize) -> u8 {
        let (word, shift) = row.locate(index);
        (self.word(word) >> shift) as u8
    }

    #[inline(always)]
    pub fn add(&mut self, row: Row, index: usize, count: u8) {
        let (word, shift) = row.locate(index);
        let word = self.word_mut(word);
        *word += u64::from(count) << shift;
        let new = (*word >> shift) as u8;
        let (marks, bit) = (row.block(Block(index / Block::SIZE)).0, index % Block::SIZE);
        *self.word_mut(marks) |= u64::from(new >= 1) << bit;
        *self.word_mut(marks + 1) |= u64::from(new >= 2) << bit;
    }

    /// The count must be at least `count`.
    #[inline(always)]
    pub fn take(&mut self, row: Row, index: usize, count: u8) {
        let (word, shift) = row.locate(index);
        let word = self.word_mut(word);
        *word -= u64::from(count) << shift;
        let new = (*word >> shift) as u8;
        let (marks, bit) = (row.block(Block(index / Block::SIZE)).0, index % Block::SIZE);
        *self.word_mut(marks) &= !(u64::from(new < 1) << bit);
        *self.word_mut(marks + 1) &= !(u64::from(new < 2) << bit);
    }

    /// Moves one from a count to another, faster than taking and adding. Returns false, having done
    /// nothing, unless both are in the first block.
    #[inline(always)]
    pub fn try_shift(&mut self, row: Row, from: usize, to: usize) -> bool {
        if (from | to) >= Block::SIZE {
            return false;
        }
        let [once, twice, counts @ ..] = &mut self.0[row.0..] else {
            return false;
        };
        counts[from / 8] -= 1 << (from % 8 * 8);
        let is_scarce = ((counts[from / 8] >> (from % 8 * 8)) as u8) < 2;
        counts[to / 8] += 1 << (to % 8 * 8);
        let (had_one, had_two) = (
            *once & (*twice | !(1 << from)),
            *twice & !(u64::from(is_scarce) << from),
        );
        (*once, *twice) = (had_one | 1 << to, had_two | had_one & 1 << to);
        true
    }

    #[inline(always)]
    pub fn sow(&mut self, sowing: &SeedChange) {
        let [once, twice, counts @ ..] = &mut self.0[sowing.row.0..] else {
            unreachable!("a row begins with its bitboards");
        };
        let ([gain_one, gain_two], others) = (sowing.marks, !Bitboard::of(sowing.source).0);
        let (had_one, had_two) = (*once & others, *twice & others);
        (*once, *twice) = (had_one | gain_one, had_two | gain_two | had_one & gain_one);
        for (word, change) in counts.iter_mut().zip(&sowing.words) {
            *word = word.wrapping_add(*change);
        }
    }

    #[inline]
    pub fn occupied(&self, row: Row, block: Block) -> Bitboard {
        Bitboard(self.word(row.block(block).0))
    }

    /// The places that hold two or more.
    #[inline]
    pub fn stacked(&self, row: Row, block: Block) -> Bitboard {
        Bitboard(self.word(row.block(block).0 + 1))
    }

    /// The places of a row's first block that hold `least` or more, which is from 1 to
    /// [`MAX_THRESHOLD`]. The block has so many `words` of counts.
    #[inline]
    pub fn at_least(&self, row: Row, words: usize, least: u8) -> Bitboard {
        /// Multiplying by this brings the high bit of each byte into the top byte.
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let lift = u64::from(MAX_THRESHOLD - least) * ONES;
        let gather = |found: u64, word: u64| {
            let reached = (((word & !HIGH_BITS) + lift) | word) & HIGH_BITS;
            found << 8 | reached.wrapping_mul(GATHER) >> 56
        };
        Bitboard(
            (0..words)
                .map(|nth| self.word(row.0 + MARKS + nth))
                .rfold(0, gather),
        )
    }

    #[inline(always)]
    pub fn pass(&self, probe: &Probe) -> bool {
        let [(first, bits), (second, more)] = probe.words;
        let mut sum = self.word(first) & bits;
        if more != 0 {
            sum += self.word(second) & more;
        }
        sum.wrapping_mul(probe.factor).wrapping_sub(probe.low) <= probe.span
    }

    #[inline]
    pub fn sum(&self, selection: &Selection) -> u8 {
        let words = selection.0.iter();
        let bytes: u64 = words.map(|(word, bytes)| self.word(*word) & bytes).sum();
        (bytes.wrapping_mul(ONES) >> 56) as u8
    }
}
