//! Finds the places that have something near them, such as an empty neighbour, by shifting bitboards.

use std::collections::BTreeMap;

use super::board_filters::BoardFilter;
use super::filters::BitboardFilter;
use crate::engine::bitboard::{Bitboard, Block};
use crate::engine::cells::Cells;
use crate::program::Place;

/// With more shifts than this for one block, asking about each place is likely to be quicker.
const MOST_SHIFTS: usize = 48;

/// Finds all the places of one block that have something fitting on their lists, by shifting the
/// places that fit.
#[derive(Clone)]
pub struct Dilation(Vec<Neighbours>);

/// The listed places that are in one block.
#[derive(Clone)]
struct Neighbours {
    fitting: BitboardFilter,
    /// Each distance, with the places whose lists have one that lies so far on.
    shifts: Vec<(u32, Bitboard)>,
}

impl Dilation {
    /// `lists` is by place, and `fitting` must be stored. None if it would be too slow.
    pub fn new(block: Block, lists: &[Vec<Place>], fitting: &BoardFilter) -> Option<Self> {
        let mut by_block = BTreeMap::<_, BTreeMap<_, Bitboard>>::new();
        let own = lists.iter().enumerate().skip(block.0 * Block::SIZE);
        for (index, listed) in own.take(Block::SIZE) {
            for other in listed {
                let distance = other.index().wrapping_sub(index) % Block::SIZE;
                let shifts = by_block.entry(Block::of(*other).0).or_default();
                let places = shifts.entry(distance as u32).or_default();
                *places = *places | Bitboard::of(Place::from_index(index));
            }
        }
        if by_block.values().map(BTreeMap::len).sum::<usize>() > MOST_SHIFTS {
            return None;
        }
        let neighbours = by_block.into_iter().map(|(other, shifts)| Neighbours {
            fitting: fitting.block(Block(other)).clone(),
            shifts: shifts.into_iter().collect(),
        });
        Some(Self(neighbours.collect()))
    }

    /// With `flip`, it finds the other places.
    #[inline(never)]
    pub fn find(&self, cells: &Cells, flip: Bitboard) -> Bitboard {
        let mut found = Bitboard::NONE;
        for Neighbours { fitting, shifts } in &self.0 {
            let fitting = fitting.apply_stored(cells, Bitboard::ALL).0;
            for &(distance, places) in shifts {
                found = found | Bitboard(fitting.rotate_right(distance)) & places;
            }
        }
        found ^ flip
    }
}
