//! Bytes to claims about records, one module for each format. Nothing here touches the archive.

mod batch;
pub mod corpus;
pub mod deposit;
mod dump;
mod encoding;
mod error;
mod exported;
mod files;
mod format;
mod kml;
mod lines;
pub mod picture;
mod pleiades;
mod portal;
pub mod sheet;
mod text_file;
pub mod upload;

pub use batch::{Batch, Entry};
pub use encoding::Encoding;
pub use error::ImportError;
pub use files::{read_path, size_of};
pub use text_file::read_text;
