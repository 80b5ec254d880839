//! What the API and the pages share: parameters, addresses and errors.

pub mod access;
pub mod answers;
mod attempts;
mod blocking;
pub mod bodies;
pub mod caching;
mod comparison;
pub mod cors;
mod error;
mod exclusions;
mod finds;
pub mod ids;
mod layout;
mod listing;
mod offers;
mod params;
mod refinements;
pub mod routing;
mod settings;
mod sorting;
mod studies;
mod upload;
mod urls;

pub use blocking::{Shared, read, read_as, read_searching, work_on};
pub use caching::{revisions_seen, tagged};
pub use comparison::{ComparisonRequest, MAX_ARMS, Standing};
pub use error::{Problem, WebError};
pub use exclusions::{Exclusion, WITHOUT};
pub use finds::{FindRequest, SITES};
pub use layout::{LAYOUTS, Layout};
pub use listing::{DEFAULT_PER_PAGE, Listing, MAX_PER_PAGE, Paging};
pub use params::Params;
pub use refinements::{REFINEMENTS, numbers};
pub use settings::{CONTENT_POLICY, Settings};
pub use sorting::SORTS;
pub use urls::{API, Urls, page_route, query_string};
