//! Finds one of a word's bits without a loop, whose length a processor could not foresee.

use crate::engine::cells::{HIGH_BITS, ONES};

/// By byte, where each of its set bits is.
static IN_BYTE: [[u8; 8]; 256] = {
    let (mut table, mut byte) = ([[0; 8]; 256], 0);
    while byte < table.len() {
        let (mut left, mut nth) = (byte, 0);
        while left != 0 {
            table[byte][nth] = left.trailing_zeros() as u8;
            (left, nth) = (left & (left - 1), nth + 1);
        }
        byte += 1;
    }
    table
};

/// Where the `nth` set bit is, from the lowest. The word must have so many.
#[inline]
pub fn nth_bit(word: u64, nth: usize) -> usize {
    let lowest = word.trailing_zeros() % u64::BITS;
    if let Ok(byte) = u8::try_from(word >> lowest) {
        return lowest as usize + usize::from(IN_BYTE[usize::from(byte)][nth]);
    }
    let twos = word - ((word >> 1) & (0x55 * ONES));
    let fours = (twos & (0x33 * ONES)) + ((twos >> 2) & (0x33 * ONES));
    let running = ((fours + (fours >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
    let passed = (((nth as u64 * ONES) | HIGH_BITS) - running) & HIGH_BITS;
    let shift = (!passed & HIGH_BITS).trailing_zeros() - 7;
    let below = ((running << 8) >> shift) as u8;
    let in_byte = IN_BYTE[usize::from((word >> shift) as u8)][nth - usize::from(below)];
    shift as usize + usize::from(in_byte)
}
