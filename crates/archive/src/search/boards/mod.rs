//! Searching by board: its filters, a record's parallels, and the identification of a find.

pub(super) mod filters;
mod identify;
mod parallels;

pub use filters::{shape_called, shape_title};
pub use identify::{CandidateGame, Identification, Inquiry, identify};
pub use parallels::{Parallel, Parallels, Thumbnail, parallels, thumbnails};
