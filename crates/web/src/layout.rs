//! The ways in which the pages lay out a search of the evidence.

use crate::error::WebError;
use crate::params::Params;
use quinal_archive::search::Grouping;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    List,
    Table,
    Gallery,
    Attestations(Grouping),
    Bibliography,
}

/// Each layout of `/evidence`, with its value of `view`, and its title on the pages.
pub const LAYOUTS: &[(Layout, &str, &str)] = &[
    (Layout::List, "list", "List"),
    (Layout::Table, "table", "Table"),
    (Layout::Gallery, "gallery", "Boards"),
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

    /// The route of a layout that lists something other than the records. The API has it too.
    pub(crate) fn own_route(self) -> Option<&'static str> {
        match self {
            Self::Attestations(_) => Some("/attestations"),
            Self::Bibliography => Some("/bibliography"),
            _ => None,
        }
    }

    pub fn is_summary(self) -> bool {
        self.own_route().is_some()
    }

    /// Whether it is read as a whole, and so has long pages by default.
    pub fn is_compact(self) -> bool {
        self == Self::Table || self.is_summary()
    }

    /// The parameter that asks for it, if it needs one.
    pub(crate) fn pair(self) -> Option<(&'static str, String)> {
        if let Self::Attestations(by) = self {
            return Some(("by", by.name().to_owned()));
        }
        let (_, name, _) = LAYOUTS.iter().find(|(layout, ..)| *layout == self)?;
        (self != Self::List).then(|| ("view", (*name).to_owned()))
    }
}

pub(crate) fn grouping(params: &mut Params) -> Result<Grouping, WebError> {
    let Some(typed) = params.one("by")? else {
        return Ok(Grouping::Game);
    };
    let known = Grouping::ALL.into_iter().find(|by| by.name() == typed);
    known.ok_or_else(|| WebError::parameter("by", format!("“{typed}” is not game or country")))
}
