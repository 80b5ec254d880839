//! The values of `sort`, and the lists that take each.

use crate::error::WebError;
use crate::layout::Layout;
use crate::params::Params;
use quinal_archive::search::{Scope, Sort};
use quinal_model::Kind;

pub const SORTS: [(&str, Sort); 11] = [
    ("relevance", Sort::Relevance),
    ("id", Sort::Id),
    ("name", Sort::Name),
    ("date", Sort::Oldest),
    ("-date", Sort::Newest),
    ("-id", Sort::IdDescending),
    ("-name", Sort::NameDescending),
    ("type", Sort::Type),
    ("-type", Sort::TypeDescending),
    ("place", Sort::Place),
    ("-place", Sort::PlaceDescending),
];

pub fn applies(sort: Sort, scope: Scope, layout: Layout) -> bool {
    let is_evidence = scope == Scope::Only(Kind::Evidence);
    let has_records = !matches!(layout, Layout::Attestations(_));
    match sort {
        Sort::Name | Sort::NameDescending => true,
        Sort::Oldest | Sort::Newest => is_evidence || scope == Scope::Everything,
        Sort::Relevance | Sort::Id | Sort::IdDescending => has_records,
        Sort::Type | Sort::TypeDescending | Sort::Place | Sort::PlaceDescending => {
            is_evidence && has_records
        }
    }
}

pub fn read(scope: Scope, layout: Layout, params: &mut Params) -> Result<Option<Sort>, WebError> {
    let Some(typed) = params.one("sort")? else {
        return Ok(None);
    };
    let fitting = SORTS
        .iter()
        .filter(|(_, sort)| applies(*sort, scope, layout));
    let names = Vec::from_iter(fitting.map(|(name, _)| *name)).join(", ");
    let cause = match SORTS.iter().find(|(name, _)| *name == typed) {
        Some((_, sort)) if applies(*sort, scope, layout) => return Ok(Some(*sort)),
        Some(_) if scope != Scope::Only(Kind::Evidence) => {
            let key = typed.trim_start_matches('-');
            format!("only evidence is sorted by {key}; sort this list by relevance, id or name")
        }
        _ => format!("“{typed}” is not one of {names}"),
    };
    Err(WebError::parameter("sort", cause))
}
