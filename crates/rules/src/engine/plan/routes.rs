//! Up to 64 pairs of a source and a target, with a bit for each, so that the legal ones are counted
//! and picked without a loop.

use super::planner::Planner;
use crate::engine::bitboard::{Bitboard, Block};
use crate::program::Place;

#[derive(Debug)]
pub struct Routes {
    /// Each source and target, in the order of the moves.
    pub ends: Vec<(Place, Place)>,
    /// For each byte of a bitboard and each value of that byte, the routes that begin on those
    /// places, and the routes that end on them.
    by_byte: Vec<[[u64; 256]; 2]>,
}

impl Routes {
    /// A bit for each route between these.
    #[inline]
    pub fn open(&self, sources: Bitboard, targets: Bitboard) -> u64 {
        let (mut sources, mut targets, mut leaving, mut arriving) = (sources.0, targets.0, 0, 0);
        for [from, to] in &self.by_byte {
            leaving |= from[usize::from(sources as u8)];
            arriving |= to[usize::from(targets as u8)];
            (sources, targets) = (sources >> 8, targets >> 8);
        }
        leaving & arriving
    }
}

impl Planner<'_> {
    /// None if there are too many, or no memory for the tables.
    pub fn routes(&self, ends: &[(Place, Place)]) -> Option<Routes> {
        let bits = |&(from, to): &(Place, Place)| [from, to].map(|end| end.index() % Block::SIZE);
        let bytes = ends.iter().flat_map(bits).max()? / 8 + 1;
        if ends.len() > u64::BITS as usize || !self.affords(bytes * size_of::<[[u64; 256]; 2]>()) {
            return None;
        }
        let mut by_byte = vec![[[0; 256]; 2]; bytes];
        for (nth, route) in ends.iter().enumerate() {
            for (end, bit) in bits(route).into_iter().enumerate() {
                for (byte, routes) in by_byte[bit / 8][end].iter_mut().enumerate() {
                    *routes |= (byte as u64 >> (bit % 8) & 1) << nth;
                }
            }
        }
        Some(Routes {
            ends: ends.to_vec(),
            by_byte,
        })
    }
}
