//! The sites that hold something, read from a position's bitboards.

use crate::engine::bitboard::Bitboard;
use crate::engine::cells::Row;
use crate::engine::{Position, Rules};
use crate::program::Place;

impl Position {
    /// Visits each site that holds one of a player's pieces.
    #[inline]
    pub(super) fn each_site_of(&self, player: usize, visit: impl FnMut(Place)) {
        self.each_site_in([self.layout.pieces(player, None)].into_iter(), visit);
    }

    /// Visits each site that holds a piece or a seed.
    #[inline]
    pub(in crate::engine) fn each_occupied_site(&self, rules: &Rules, visit: impl FnMut(Place)) {
        let pieces = (0..rules.players()).map(|player| self.layout.pieces(player, None));
        let seeds = rules.has_seeds.then(|| self.layout.holes());
        self.each_site_in(pieces.chain(seeds), visit);
    }

    #[inline]
    fn each_site_in(&self, rows: impl Iterator<Item = Row> + Clone, mut visit: impl FnMut(Place)) {
        for block in self.layout.blocks() {
            let mut occupied = Bitboard::NONE;
            for row in rows.clone() {
                occupied = occupied | Bitboard(self.cells.word(row.block(block).0));
            }
            for site in (occupied & block.sites()).places(block) {
                visit(site);
            }
        }
    }
}
