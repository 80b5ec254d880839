//! Draws a position as SVG, and describes it in words.
//!
//! A [`Drawing`] has CSS classes and no styles or addresses of its own: the caller supplies those.

mod description;
mod emblems;
mod highlights;
mod picture;
mod pieces;
mod plan;
mod rim;
mod scene;
mod silhouettes;
mod sites;
mod svg;
mod tables;
mod trays;

pub use description::{describe, player_title, words};
pub use highlights::Highlight;
pub use picture::{Control, ControlRole, Drawing, Location};
pub use scene::Tenths;
