//! Evidence records to text, one module for each family of formats.

mod deposit;
mod dublin_core;
mod format;
mod iiif;
mod json;
mod meta;
mod record;
mod references;
mod results;
mod rights;
mod stream;
mod table;
mod tei;
mod works;

pub use deposit::write_deposit;
pub use dublin_core::dublin_core;
pub use format::{FORMATS, Format, FormatInfo};
pub use iiif::manifest;
pub use meta::MetaTags;
pub use record::{CURATORS, DLP, ExportedRecord};
pub use results::{ResultsTable, comparison_csv};
pub use stream::Export;
pub use works::BIBLIOGRAPHY_FORMATS;
