//! The positions that a game has passed through, for rules about repetition.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::bitboard::Bitboard;
use super::{Position, Rules};
use crate::program::{MAX_HISTORY, Place};

/// How each of the latest plays ended. It is no part of a written position, so two positions are
/// equal whatever their histories.
#[derive(Clone, Debug, Default)]
pub struct History(Option<Arc<Entries>>);

#[derive(Clone, Debug, Default)]
struct Entries {
    hashes: Latest,
    /// By player, each [`Position::outline`]. Empty unless a rule forbids repeating a position.
    outlines: Vec<Latest>,
}

/// The last [`MAX_HISTORY`] entries, in no particular order.
#[derive(Clone, Debug, Default)]
struct Latest {
    entries: Vec<u64>,
    oldest: usize,
}

impl PartialEq for History {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for History {}

impl Hash for History {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Latest {
    fn push(&mut self, entry: u64) {
        if self.entries.len() < MAX_HISTORY {
            self.entries.push(entry);
        } else {
            self.entries[self.oldest] = entry;
            self.oldest = (self.oldest + 1) % MAX_HISTORY;
        }
    }

    fn append(&mut self, other: &Self) {
        let (newer, older) = other.entries.split_at(other.oldest);
        for entry in older.iter().chain(newer) {
            self.push(*entry);
        }
    }
}

impl History {
    fn hashes(&self) -> &[u64] {
        self.0.as_ref().map_or(&[], |all| &all.hashes.entries)
    }

    fn outlines(&self, player: usize) -> &[u64] {
        let outlines = self.0.as_ref().and_then(|all| all.outlines.get(player));
        outlines.map_or(&[], |outlines| &outlines.entries)
    }

    fn edit(&mut self) -> &mut Entries {
        Arc::make_mut(self.0.get_or_insert_default())
    }

    pub fn bytes(&self) -> usize {
        let lists = self.0.as_ref().map_or(0, |all| 1 + all.outlines.len());
        lists * size_of_val(self.hashes())
    }
}

/// A hash of a word and of where it lies, so that the hashes of several words can be added up.
#[inline]
fn mix(index: usize, word: u64) -> u64 {
    const ODD: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9];
    let fold = |word: u64, factor: u64| {
        let product = u128::from(word) * u128::from(factor);
        product as u64 ^ (product >> 64) as u64
    };
    fold(
        fold(word, ODD[0]) ^ (index as u64).wrapping_mul(ODD[0]),
        ODD[1],
    )
}

impl Position {
    /// Counters are left out, since one may well count the moves.
    fn as_ended_by(&self, player: usize) -> u64 {
        let (layout, cells) = (self.layout, &self.cells);
        let phases = self.phases.iter();
        let players = phases.fold(player as u64, |all, phase| all << 8 | u64::from(*phase));
        let mut hash = mix(usize::MAX, players);
        let mut add = |index| hash = hash.wrapping_add(mix(index, cells.word(index)));
        for block in layout.blocks() {
            for row in layout.rows_by_kind() {
                add(row.block(block).0);
                // The counts say no more than the bitboard, except of a stack.
                for place in cells.stacked(row, block).places(block) {
                    add(row.word_of(place));
                }
            }
        }
        layout.seed_and_flag_words().for_each(add);
        hash
    }

    /// The sites that a player's pieces stand on, with the blocks joined by exclusive or.
    fn outline(&self, player: usize) -> u64 {
        let row = self.layout.pieces(player, None);
        let own = |block| self.cells.occupied(row, block) & block.sites();
        self.layout
            .blocks()
            .fold(0, |all, block| all ^ own(block).0)
    }

    /// The empty sites to which `player` might bring a piece from `from` and so make an earlier
    /// position again, with the blocks laid over one another. No site may hold two pieces.
    pub(super) fn returns_from(&self, player: usize, from: Place) -> Bitboard {
        let vacated = Bitboard::of(from) & Bitboard::all_if(from.is_site());
        let left = self.outline(player) ^ vacated.0;
        let differences = self.history.outlines(player).iter().map(|old| old ^ left);
        let single = differences.filter(|bits| bits & bits.wrapping_sub(1) == 0);
        Bitboard(single.fold(0, |all, bit| all | bit))
    }

    pub(super) fn occurrences(&self, player: usize) -> usize {
        let present = self.as_ended_by(player);
        let hashes = self.history.hashes().iter();
        hashes.filter(|hash| **hash == present).count()
    }

    /// Takes the game to have passed through another position as well.
    pub(crate) fn recall(&mut self, earlier: &Self) {
        let Some(earlier) = &earlier.history.0 else {
            return;
        };
        let all = self.history.edit();
        all.hashes.append(&earlier.hashes);
        all.outlines
            .resize_with(earlier.outlines.len(), Latest::default);
        for (own, more) in all.outlines.iter_mut().zip(&earlier.outlines) {
            own.append(more);
        }
    }
}

impl Rules {
    /// Notes that a player has ended a play with things as they stand.
    #[inline(never)]
    pub(super) fn remember(&self, position: &mut Position, player: usize) {
        let mut history = std::mem::take(&mut position.history);
        let all = history.edit();
        all.hashes.push(position.as_ended_by(player));
        if self.plan.remembers_outlines {
            all.outlines.resize_with(self.players(), Latest::default);
            for (owner, outlines) in all.outlines.iter_mut().enumerate() {
                outlines.push(position.outline(owner));
            }
        }
        position.history = history;
    }

    /// A position that is set up counts as left by the player before the one to move.
    pub(super) fn begin_history(&self, position: &mut Position) {
        if self.remembers_positions && position.is_between_plays() {
            self.remember(position, self.previous_player(position.to_move()));
        }
    }
}
