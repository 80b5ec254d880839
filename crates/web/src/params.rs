//! Query strings. `web::Query` refuses repeated names and empty values, which forms send.

use std::future::{Ready, ready};
use std::ops::{Deref, DerefMut};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};

use crate::error::WebError;
use quinal_archive::games::Arm;
use quinal_import::sheet::Mapping;
use quinal_query::Query;

/// A request's query, as handlers are given it.
pub struct Params(pub Query);

impl FromRequest for Params {
    type Error = WebError;
    type Future = Ready<Result<Self, WebError>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(Self::parse(request.query_string())))
    }
}

impl Deref for Params {
    type Target = Query;

    fn deref(&self) -> &Query {
        &self.0
    }
}

impl DerefMut for Params {
    fn deref_mut(&mut self) -> &mut Query {
        &mut self.0
    }
}

impl Params {
    pub fn parse(query: &str) -> Self {
        Self(Query::parse(query))
    }

    pub fn of(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        Self(Query::of(pairs))
    }

    /// A spreadsheet's `map=FIELD=COLUMN`, `set=FIELD=VALUE` and `sheet`.
    pub fn mapping(&mut self) -> Result<Mapping, WebError> {
        let mut pairs = |name| {
            let pair = |text: String| {
                text.split_once('=')
                    .map(|(field, rest)| (field.to_owned(), rest.to_owned()))
            };
            let pairs: Option<Vec<_>> = self.all(name).into_iter().map(pair).collect();
            pairs.ok_or_else(|| {
                WebError::parameter(name, "expected a field, `=` and its column or value")
            })
        };
        Ok(Mapping {
            columns: pairs("map")?,
            values: pairs("set")?,
            sheet: self.one("sheet")?,
        })
    }

    pub fn arm(&mut self, name: &str) -> Result<Option<Arm>, WebError> {
        let arm = self.one(name)?.map(|text| text.parse());
        arm.transpose()
            .map_err(|cause: String| WebError::parameter(name, cause))
    }

    pub fn finish(self) -> Result<(), WebError> {
        Ok(self.0.finish()?)
    }
}
