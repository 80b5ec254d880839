//! The one builder of the archive's addresses.
//!
//! A *route* is a path from the archive's own root, such as `/play`. An *address* is what a reader
//! is given: the route after the prefix under which the archive is served, such as `/quinal/play`.

use std::str::FromStr;
use std::sync::Arc;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use quinal_model::{Id, Illustration, Kind};

/// The route under which the JSON API is served.
pub const API: &str = "/api/v1";

/// What is escaped in a query. Positions and moves use the signs left out, and stay readable.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b':')
    .remove(b',');

/// Builds addresses for an archive that is served at one origin and under one prefix.
/// It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Urls {
    /// The scheme and host, such as `https://example.org`.
    origin: Arc<str>,
    /// What stands before every route: nothing, or a path such as `/quinal`.
    prefix: Arc<str>,
}

impl Urls {
    /// Neither part may end in a slash.
    pub fn new(origin: &str, prefix: &str) -> Self {
        Self {
            origin: origin.into(),
            prefix: prefix.into(),
        }
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// The archive's whole public address, with no slash at its end.
    pub fn base(&self) -> String {
        format!("{}{}", self.origin, self.prefix)
    }

    /// A builder whose addresses begin with the origin, for citations and other sites.
    pub fn absolute(&self) -> Self {
        Self::new("", &self.base())
    }

    /// The address of a route.
    pub fn to(&self, route: &str) -> String {
        format!("{}{route}", self.prefix)
    }

    /// The address of a route, with a query if there are any `pairs`.
    pub fn with_query<N: AsRef<str>>(
        &self,
        route: &str,
        pairs: impl IntoIterator<Item = (N, String)>,
    ) -> String {
        self.to(route) + &query_string(pairs)
    }

    /// The address of a route of the JSON API, such as `/coverage`.
    pub fn api(&self, route: &str) -> String {
        self.to(API) + route
    }

    pub fn asset(&self, name: &str) -> String {
        self.to("/assets/") + name
    }

    /// A page of the manual, by its file's name without `.md`. The anchor may be empty.
    pub fn manual(&self, name: &str, anchor: &str) -> String {
        let hash = if anchor.is_empty() { "" } else { "#" };
        self.to(&format!("/manual/{name}{hash}{anchor}"))
    }

    /// The page of a record.
    pub fn page(&self, id: &Id) -> String {
        self.to(&page_route(id))
    }

    /// The page on which a reconstruction is played.
    pub fn play(&self, slug: &str) -> String {
        self.page(&Id::reconstruction(slug))
    }

    /// A record as JSON.
    pub fn json(&self, id: &Id) -> String {
        match (id.kind(), id.own_key()) {
            (Kind::Reconstruction, Some(slug)) => self.api("/reconstructions/") + slug,
            _ => self.api(&page_route(id)),
        }
    }

    pub fn history(&self, id: &Id) -> String {
        self.to(&format!("/history/{id}"))
    }

    pub fn edit(&self, id: &Id) -> String {
        self.to(&format!("/curate/edit/{id}"))
    }

    /// The page of all the games that have a name.
    pub fn namesakes(&self, name: &str) -> String {
        self.to(&namesakes_route(name))
    }

    pub fn namesakes_json(&self, name: &str) -> String {
        self.api(&namesakes_route(name))
    }

    /// The original of an uploaded image.
    pub fn image(&self, digest: &str) -> String {
        self.to(&Illustration::image_path(digest))
    }
}

/// Reads a public address such as `https://example.org/quinal`. It goes into pages and headers as
/// it is, so only characters that need no escaping are accepted.
impl FromStr for Urls {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected an address such as https://example.org/quinal";
        let url = typed.trim_end_matches('/');
        let Some(("http" | "https", rest)) = url.split_once("://") else {
            return Err(EXPECTED);
        };
        let is_plain_character = |c: char| c.is_ascii_alphanumeric() || "-._~:[]".contains(c);
        let is_plain = |part: &str| !part.is_empty() && part.chars().all(is_plain_character);
        if !rest.split('/').all(is_plain) {
            return Err(EXPECTED);
        }
        let prefix = rest.find('/').map_or("", |slash| &rest[slash..]);
        Ok(Self::new(&url[..url.len() - prefix.len()], prefix))
    }
}

/// The route of a record's page.
pub fn page_route(id: &Id) -> String {
    match (id.kind(), id.own_key()) {
        (Kind::Reconstruction, Some(slug)) => format!("/play/{slug}"),
        (kind, _) => format!("/{}/{id}", kind.plural()),
    }
}

fn namesakes_route(name: &str) -> String {
    format!("/names/{}", utf8_percent_encode(name, NON_ALPHANUMERIC))
}

/// A query with its leading `?`, or nothing if there are no `pairs`.
pub fn query_string<N: AsRef<str>>(pairs: impl IntoIterator<Item = (N, String)>) -> String {
    let mut query = String::new();
    for (name, value) in pairs {
        query.push(if query.is_empty() { '?' } else { '&' });
        query.extend(utf8_percent_encode(name.as_ref(), ESCAPED));
        query.push('=');
        query.extend(utf8_percent_encode(&value, ESCAPED));
    }
    query
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_address_is_split_into_its_origin_and_its_prefix() {
        let urls: Urls = "https://example.org:8443/a/b/".parse().unwrap();
        assert_eq!(urls.play("nard"), "/a/b/play/nard");
        assert_eq!(
            urls.absolute().api("/coverage"),
            "https://example.org:8443/a/b/api/v1/coverage"
        );
        let at_root: Urls = "http://example.org/".parse().unwrap();
        assert_eq!(at_root.to("/"), "/");
        for unfit in [
            "example.org",
            "ftp://example.org",
            "http://",
            "http://a//b",
            "http://a/b?c",
        ] {
            assert!(unfit.parse::<Urls>().is_err(), "{unfit}");
        }
    }
}
