//! The one builder of the archive's addresses.
//!
//! A *route* is a path from the archive's own root, such as `/play`. An *address* is what a reader
//! is given: the route after the prefix under which the archive is served, such as `/quinal/play`.
//! A route may have a query and an anchor. Nothing may be added to an address, since it ends with the
//! edition that is being read, or names a file of a static copy.

use std::fmt::{Display, Write};
use std::str::FromStr;
use std::sync::Arc;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::static_site::StaticPage;
use quinal_archive::editions::Edition;
use quinal_model::{Id, Illustration, Kind};
use quinal_query::{push_escaped, query_string};

/// The route under which the JSON API is served.
pub const API: &str = "/api/v1";
/// Room for most routes. A page has dozens, and growing one takes longer than writing it.
const USUAL_BYTES: usize = 64;

/// Builds addresses for an archive that is served at one origin and under one prefix.
/// It is cheap to clone.
#[derive(Clone)]
pub struct Urls {
    /// The scheme and host, such as `https://example.org`.
    origin: Arc<str>,
    /// What stands before every route: nothing, or a path such as `/quinal`.
    prefix: Arc<str>,
    /// The edition that is being read, with the route of the same page in the present.
    edition: Option<Arc<(Edition, String)>>,
    /// The page of a static copy that is being written.
    static_page: Option<Arc<StaticPage>>,
}

impl Urls {
    /// Neither part may end in a slash.
    pub fn new(origin: &str, prefix: &str) -> Self {
        Self {
            origin: origin.into(),
            prefix: prefix.into(),
            edition: None,
            static_page: None,
        }
    }

    /// A builder whose addresses stay in an edition. `route` is that of the page, without it.
    pub fn in_edition(self, edition: Edition, route: String) -> Self {
        Self {
            edition: Some(Arc::new((edition, route))),
            ..self
        }
    }

    /// A builder whose addresses lead from one file of a static copy to the others.
    pub fn for_static(self, page: Arc<StaticPage>) -> Self {
        Self {
            static_page: Some(page),
            ..self
        }
    }

    /// A builder whose addresses lead out of any edition.
    pub fn present(&self) -> Self {
        Self {
            edition: None,
            ..self.clone()
        }
    }

    /// The edition that addresses stay in.
    pub fn edition(&self) -> Option<&Edition> {
        self.edition.as_deref().map(|(edition, _)| edition)
    }

    /// The address of this page in the present, if it shows an edition.
    pub fn here_at_present(&self) -> Option<String> {
        let (_, route) = self.edition.as_deref()?;
        Some(self.present().to(route))
    }

    pub fn static_page(&self) -> Option<&StaticPage> {
        self.static_page.as_deref()
    }

    /// Whether a server will answer, so that a page may offer more than a static copy can hold.
    pub fn is_live(&self) -> bool {
        self.static_page.is_none()
    }

    pub fn origin(&self) -> &str {
        &self.origin
    }

    pub fn prefix(&self) -> &str {
        &self.prefix
    }

    /// The archive's whole public address, with no slash at its end. A static copy may have none.
    pub fn base(&self) -> Option<String> {
        (!self.origin.is_empty()).then(|| format!("{}{}", self.origin, self.prefix))
    }

    /// A builder whose addresses begin with the origin, for citations and other sites. They name no
    /// edition.
    pub fn absolute(&self) -> Self {
        Self::new("", &self.base().unwrap_or_default())
    }

    /// The address of a route.
    pub fn to(&self, route: &str) -> String {
        if let Some(page) = &self.static_page {
            return page.link(route);
        }
        match self.edition() {
            Some(edition) => [&self.prefix, &*with_pair(route, "edition", &edition.name)].concat(),
            None => [&self.prefix, route].concat(),
        }
    }

    /// Like [`Self::to`], with no copy if the route is its own address.
    pub(crate) fn address_of(&self, route: String) -> String {
        if self.prefix.is_empty() && self.edition.is_none() && self.is_live() {
            return route;
        }
        self.to(&route)
    }

    /// The address of a route, with a query if there are any `pairs`.
    pub fn with_query<N: AsRef<str>>(
        &self,
        route: &str,
        pairs: impl IntoIterator<Item = (N, String)>,
    ) -> String {
        self.address_of(route.to_owned() + &query_string(pairs))
    }

    /// The address of a route with one more parameter.
    pub fn with(&self, route: &str, name: &str, value: impl Display) -> String {
        self.address_of(with_pair(route, name, &value.to_string()))
    }

    /// The address of a route of the JSON API, such as `/coverage`.
    pub fn api(&self, route: &str) -> String {
        self.to(&format!("{API}{route}"))
    }

    pub fn asset(&self, name: &str) -> String {
        self.present().to(&["/assets/", name].concat())
    }

    /// A page of the manual, by its file's name without `.md`. The anchor may be empty.
    pub fn manual(&self, name: &str, anchor: &str) -> String {
        let hash = if anchor.is_empty() { "" } else { "#" };
        self.to(&format!("/manual/{name}{hash}{anchor}"))
    }

    /// The page of a record.
    pub fn page(&self, id: &Id) -> String {
        self.address_of(page_route(id))
    }

    /// What a record's page leads on to, such as `/parallels` or `#evidence`.
    pub fn below(&self, id: &Id, rest: &str) -> String {
        self.address_of(page_route(id) + rest)
    }

    /// The page of one revision of a record.
    pub fn revision(&self, id: &Id, number: impl Display) -> String {
        self.with(&page_route(id), "revision", number)
    }

    /// The page on which a reconstruction is played.
    pub fn play(&self, slug: &str) -> String {
        self.page(&Id::reconstruction(slug))
    }

    /// A record as JSON.
    pub fn json(&self, id: &Id) -> String {
        self.to(&json_route(id))
    }

    /// What a record's JSON leads on to, such as `/manifest`.
    pub fn json_below(&self, id: &Id, rest: &str) -> String {
        self.to(&(json_route(id) + rest))
    }

    /// The page that sets two reconstructions side by side.
    pub fn differences(&self, a: &str, b: &str) -> String {
        self.with_query("/differences", [("a", a.to_owned()), ("b", b.to_owned())])
    }

    pub fn history(&self, id: &Id) -> String {
        self.to(&format!("/history/{id}"))
    }

    /// What one revision of a record changed.
    pub fn change(&self, id: &Id, revision: impl Display) -> String {
        self.with(&format!("/history/{id}"), "revision", revision)
    }

    pub fn edit(&self, id: &Id) -> String {
        self.present().to(&format!("/curate/edit/{id}"))
    }

    /// The page of all the games that have a name.
    pub fn namesakes(&self, name: &str) -> String {
        self.to(&namesakes_route(name))
    }

    pub fn namesakes_json(&self, name: &str) -> String {
        self.api(&namesakes_route(name))
    }

    /// An uploaded image, which is the same in every edition. `rendition` is `/upright`,
    /// `/thumbnail`, or nothing for the original.
    pub fn image(&self, digest: &str, rendition: &str) -> String {
        self.present()
            .to(&(Illustration::image_path(digest) + rendition))
    }
}

fn with_pair(route: &str, name: &str, value: &str) -> String {
    let (route, anchor) = route.split_at(route.find('#').unwrap_or(route.len()));
    let mut extended = String::with_capacity(route.len() + USUAL_BYTES);
    extended.push_str(route);
    extended.push(if route.contains('?') { '&' } else { '?' });
    push_escaped(&mut extended, name);
    extended.push('=');
    push_escaped(&mut extended, value);
    extended + anchor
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
    let mut route = String::with_capacity(USUAL_BYTES);
    let _ = match (id.kind(), id.own_key()) {
        (Kind::Reconstruction, Some(slug)) => write!(route, "/play/{slug}"),
        (kind, _) => write!(route, "/{}/{id}", kind.plural()),
    };
    route
}

/// The route of a record as JSON.
pub fn json_route(id: &Id) -> String {
    match (id.kind(), id.own_key()) {
        (Kind::Reconstruction, Some(slug)) => format!("{API}/reconstructions/{slug}"),
        _ => format!("{API}{}", page_route(id)),
    }
}

fn namesakes_route(name: &str) -> String {
    format!("/names/{}", utf8_percent_encode(name, NON_ALPHANUMERIC))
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
