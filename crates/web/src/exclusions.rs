//! `without=FILTER:VALUE`, which leaves out whatever that filter would find.

use crate::error::WebError;
use crate::params::Params;
use crate::refinements::{MODIFIERS, REFINEMENTS};
use quinal_archive::search::Scope;
use quinal_model::{Kind, text};

pub const WITHOUT: &str = "without";

#[derive(Clone, PartialEq, Eq)]
pub struct Exclusion {
    pub filter: &'static str,
    pub value: String,
}

impl Exclusion {
    pub(crate) fn read_all(scope: Scope, params: &mut Params) -> Result<Vec<Self>, WebError> {
        let texts = params.all(WITHOUT);
        texts.iter().map(|text| Self::parse(scope, text)).collect()
    }

    fn parse(scope: Scope, typed: &str) -> Result<Self, WebError> {
        let refusal = |cause: String| {
            let typed = text::abridged(typed, 60);
            WebError::parameter(WITHOUT, format!("“{typed}” {cause}"))
        };
        let parts = typed.split_once(':');
        let Some((name, value)) = parts.filter(|(_, value)| !value.trim().is_empty()) else {
            return Err(refusal(
                "is not a filter, a colon and a value, such as uncertainty:Game not named".into(),
            ));
        };
        let mut names: Vec<_> = scope.filters().iter().map(|filter| filter.name).collect();
        if scope == Scope::Only(Kind::Evidence) {
            names.extend(REFINEMENTS.map(|(name, ..)| name));
        }
        names.push("q");
        names.retain(|name| MODIFIERS.iter().all(|(modifier, _)| modifier != name));
        match names.iter().find(|known| **known == name.trim()) {
            Some(filter) => Ok(Self {
                filter,
                value: value.trim().to_owned(),
            }),
            None => Err(refusal(format!(
                "names no filter of this list, whose filters are {}",
                names.join(", ")
            ))),
        }
    }

    pub(crate) fn pair(&self) -> (&'static str, String) {
        (WITHOUT, format!("{}:{}", self.filter, self.value))
    }
}
