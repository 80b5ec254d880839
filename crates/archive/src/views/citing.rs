use serde::Serialize;

use super::Named;
use quinal_model::{Id, Years};

/// One place at which a record cites a source.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Citing {
    /// Null if the record gives none.
    pub pages: Option<String>,
    /// Why the citation is only guessed to mean this source, or null if it surely does.
    pub guess: Option<&'static str>,
    pub evidence: Id,
    /// The record's title.
    pub title: String,
    pub game: Option<Named>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub date: Years,
}
