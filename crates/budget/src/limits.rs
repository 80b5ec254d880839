//! The limits themselves. `docs/running.md` states them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub const MIB: usize = 1 << 20;
pub const MAX_ANSWER_BYTES: usize = 16 * MIB;
/// What all requests together may hold.
pub const SHARED_BYTES: usize = 192 * MIB;
/// How much more they may hold for small requests, so that large ones do not shut those out.
pub const SPARE_BYTES: usize = 48 * MIB;
pub const SMALL_REQUEST_BYTES: usize = 8 * MIB;
/// The size of the uploaded files that are in hand at once. A larger file must be alone.
pub const FILE_BYTES_AT_ONCE: u32 = 48 << 20;

const TIME: Duration = Duration::from_secs(4);
/// An unoptimised build is about ten times as slow at all but playing.
const READING_TIME: Duration = TIME.saturating_mul(if cfg!(debug_assertions) { 10 } else { 1 });
/// How long the checks of one rule file may take when a curator saves it.
pub const CHECKING_TIME: Duration = READING_TIME;
/// How long a request waits for a slot. It leaves some time for the work.
pub const QUEUING_TIME: Duration = Duration::from_secs(3);
/// How long a request waits in all, for a slot and for other writers.
pub const WAITING_TIME: Duration = TIME;

static ARE_LIFTED: AtomicBool = AtomicBool::new(false);

/// For a command that puts requests to its own process. From now on they have no budget.
pub fn lift_limits() {
    ARE_LIFTED.store(true, Ordering::Relaxed);
}

pub fn has_limits() -> bool {
    !ARE_LIFTED.load(Ordering::Relaxed)
}

/// The kinds of work. Each has slots of its own, so that no kind can hold up another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Health,
    Read,
    Search,
    /// A draft, a long game, a position that was set up, or a move by the computer.
    Game,
    Comparison,
    Write,
}

impl Work {
    pub const ALL: [Self; 6] = [
        Self::Health,
        Self::Read,
        Self::Search,
        Self::Game,
        Self::Comparison,
        Self::Write,
    ];

    /// How long it may take, with any wait for a slot.
    pub fn time(self) -> Duration {
        match self {
            Self::Health | Self::Read | Self::Search => READING_TIME,
            Self::Game => TIME,
            Self::Comparison => Duration::from_secs(15),
            // An upload of thousands of records is one write.
            Self::Write => Duration::from_secs(100),
        }
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::Write => 160 * MIB,
            _ => 128 * MIB,
        }
    }

    /// How many may run at once.
    pub fn slots(self) -> usize {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        match self {
            Self::Health => 2,
            Self::Read => 8 * processors,
            Self::Search => 4 * processors,
            Self::Game => 2 * processors,
            Self::Comparison => processors.div_ceil(2),
            // Most of them are only waiting for the write lock.
            Self::Write => 64,
        }
    }
}

/// Why a request was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Overrun {
    #[error("the archive is too busy for this just now; try again in a few seconds")]
    Busy,
    #[error("another write, such as an import, is under way, and nothing was saved; try again")]
    Locked,
    #[error("that takes more than the {} seconds allowed here; {ADVICE}", .0.time().as_secs())]
    Time(Work),
    #[error("that needs more than the {} MiB of memory allowed here; {ADVICE}", .0.bytes() / MIB)]
    Memory(Work),
    #[error("the answer would have more than the {} MiB allowed here; {ADVICE}", MAX_ANSWER_BYTES / MIB)]
    Answer,
    #[error("the client has gone")]
    Abandoned,
}

const ADVICE: &str = "ask for less at once, or use the `quinal` command, which has no such limit";
