//! What a request may spend: time, memory and the size of its answer.
//!
//! The server does a request's work on one thread, inside [`Budget::spend`]. Whatever can run long
//! calls [`check`] as it goes, which charges that thread's budget. The budget belongs to the thread
//! and is no argument, because compiled rules are shared by all requests. A command has no budget,
//! and is never stopped.

mod account;
mod allocator;
mod limits;
mod reservation;

pub use account::{Budget, Client, check, time_left, unmetered, wait_for};
pub use allocator::{Allocator, allocated};
pub use limits::{
    CHECKING_TIME, FILE_BYTES_AT_ONCE, MAX_ANSWER_BYTES, Overrun, QUEUING_TIME, Work, has_limits,
    lift_limits,
};
pub use reservation::Reservation;
