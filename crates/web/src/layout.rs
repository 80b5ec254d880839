//! The ways in which the pages lay out a list of evidence. The API has none.

use crate::error::WebError;
use crate::params::Params;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    List,
    Table,
}

/// Each layout with its value of `view`, and its title on the pages.
pub const LAYOUTS: &[(Layout, &str, &str)] = &[
    (Layout::List, "list", "List"),
    (Layout::Table, "table", "Table"),
];

impl Layout {
    pub(crate) fn read(params: &mut Params) -> Result<Self, WebError> {
        let Some(typed) = params.one("view")? else {
            return Ok(Self::List);
        };
        let known = LAYOUTS.iter().find(|(_, name, _)| *name == typed);
        known.map(|(layout, ..)| *layout).ok_or_else(|| {
            let names: Vec<_> = LAYOUTS.iter().map(|(_, name, _)| *name).collect();
            let cause = format!("“{typed}” is not one of {}", names.join(", "));
            WebError::parameter("view", cause)
        })
    }

    /// The parameter that asks for it, unless it is the default.
    pub(crate) fn pair(self) -> Option<(&'static str, String)> {
        let (_, name, _) = LAYOUTS.iter().find(|(layout, ..)| *layout == self)?;
        (self != Self::List).then(|| ("view", (*name).to_owned()))
    }
}
