//! The files of a static copy: which one holds the answer to each route, and the links between them.
//!
//! A page is the `index.html` of its route's folder, so a file server answers a citation at the
//! address that the server did. A query becomes part of the path.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use quinal_archive::editions::Edition;
use quinal_model::text;

/// Routes that end so are files already.
const EXTENSIONS: [&str; 4] = ["css", "js", "png", "svg"];
const MAX_READABLE_LENGTH: usize = 60;

/// What all the pages of a copy have in common.
pub struct StaticSite {
    pub edition: Option<Edition>,
    pub has_engine: bool,
    /// By the last part of its route, the latest revision of each record. Its files name none.
    pub latest: HashMap<String, i32>,
    /// By the value of `format`, the ending of an export's file.
    pub formats: HashMap<&'static str, String>,
}

/// One file that is being written.
pub struct StaticPage {
    pub site: Arc<StaticSite>,
    /// The way up from it to the copy's root, such as `../../`.
    pub root: String,
    /// The route that it answers.
    pub route: String,
    /// Each file that an address has been made for, with its route.
    links: Mutex<Vec<(String, String)>>,
}

/// A name that any file system and any address can hold. If that loses anything, it gains a digest.
fn file_name(wanted: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-._".contains(c);
    if wanted.chars().all(is_plain)
        && !wanted.starts_with('.')
        && wanted.len() <= 2 * MAX_READABLE_LENGTH
    {
        return wanted.to_owned();
    }
    let words = wanted.split(|c: char| !c.is_ascii_alphanumeric());
    let mut readable = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    readable.truncate(MAX_READABLE_LENGTH);
    format!("{readable}-{}", &text::digest(wanted.as_bytes())[..10]).to_ascii_lowercase()
}

impl StaticSite {
    /// The latest revision of the record that a route is about.
    pub fn latest_revision(&self, route: &str) -> Option<i32> {
        let path = route.split('?').next()?;
        path.rsplit('/')
            .find_map(|part| self.latest.get(part))
            .copied()
    }

    /// The route without a `revision` that is the latest, since that answers alike.
    fn without_latest(&self, route: &str) -> String {
        let (Some((path, query)), Some(latest)) =
            (route.split_once('?'), self.latest_revision(route))
        else {
            return route.to_owned();
        };
        let pin = format!("revision={latest}");
        let pairs = Vec::from_iter(query.split('&').filter(|pair| *pair != pin));
        format!("{path}?{}", pairs.join("&"))
            .trim_end_matches('?')
            .to_owned()
    }

    /// The path of the file for a route, which has no anchor.
    pub fn path(&self, route: &str) -> String {
        let (route, query) = route.split_once('?').unwrap_or((route, ""));
        let parts: Vec<_> = route.split('/').filter(|part| !part.is_empty()).collect();
        let (mut format, mut pairs) = (None, Vec::new());
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            match &*name {
                "format" => format = self.formats.get(&*value),
                "revision" | "page" => pairs.push(format!("{name}-{value}")),
                _ => pairs.push(format!("{name}={value}")),
            }
        }
        let variant = (!pairs.is_empty()).then(|| file_name(&pairs.join("&")));
        let path = Vec::from_iter(parts.iter().map(|part| file_name(part))).join("/");
        let extension = path
            .rsplit_once('.')
            .filter(|(_, end)| EXTENSIONS.contains(end));
        let (stem, extension) = match (&parts[..], extension) {
            (["images", digest, rendition], _) => {
                return format!("images/{}.{rendition}.jpg", file_name(digest));
            }
            (["images", _], _) => return path,
            (["api", ..], _) => (&*path, format.map_or("json", String::as_str)),
            (_, Some(split)) => split,
            (_, None) => {
                let folders = [path]
                    .into_iter()
                    .chain(variant)
                    .filter(|name| !name.is_empty());
                return folders.map(|name| name + "/").collect::<String>() + "index.html";
            }
        };
        match variant {
            Some(variant) => format!("{stem}.{variant}.{extension}"),
            None => format!("{stem}.{extension}"),
        }
    }
}

impl StaticPage {
    pub fn new(site: Arc<StaticSite>, route: &str) -> Self {
        Self {
            root: "../".repeat(site.path(route).matches('/').count()),
            route: route.to_owned(),
            links: Mutex::default(),
            site,
        }
    }

    /// The address of a route's file, from this one.
    pub fn link(&self, route: &str) -> String {
        let (route, anchor) = route.split_at(route.find('#').unwrap_or(route.len()));
        let route = self.site.without_latest(route);
        let path = self.site.path(&route);
        let address = format!("{}{path}{anchor}", self.root);
        let mut links = self.links.lock().unwrap_or_else(PoisonError::into_inner);
        links.push((path, route));
        address
    }

    /// The parameters that this page answers to, as a query. A file server ignores all of them.
    pub fn parameters(&self) -> String {
        let own = self.route.split_once('?').map_or("", |(_, query)| query);
        let mut pairs = vec![own.to_owned()];
        if !own.contains("revision=") {
            let latest = self.site.latest_revision(&self.route);
            pairs.extend(latest.map(|number| format!("revision={number}")));
        }
        pairs.extend(
            self.site
                .edition
                .iter()
                .map(|edition| format!("edition={}", edition.name)),
        );
        pairs.join("&")
    }

    /// Whether it is the page of a record or of its history, whose earlier revisions lie below it.
    pub fn has_revisions(&self) -> bool {
        let last = self.route.rsplit('/').next().unwrap_or_default();
        self.site.latest.contains_key(last) && !self.route.starts_with("/embed/")
    }

    /// The address of a file that answers no route.
    pub fn file(&self, path: &str) -> String {
        format!("{}{path}", self.root)
    }

    /// Takes the files that addresses were made for, each with its route.
    pub fn take_links(&self) -> Vec<(String, String)> {
        std::mem::take(&mut self.links.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_route_has_a_file_of_its_own_inside_the_copy() {
        let site = StaticSite {
            edition: None,
            has_engine: false,
            latest: [("DLP.Evidence.7".to_owned(), 2)].into(),
            formats: [("csl", "csl.json".to_owned())].into(),
        };
        for (route, path) in [
            ("/", "index.html"),
            ("/evidence?page=2", "evidence/page-2/index.html"),
            (
                "/evidence/DLP.Evidence.7?revision=2",
                "evidence/DLP.Evidence.7/index.html",
            ),
            (
                "/evidence/DLP.Evidence.7?revision=1",
                "evidence/DLP.Evidence.7/revision-1/index.html",
            ),
            (
                "/evidence/DLP.Evidence.7/board.svg?revision=1",
                "evidence/DLP.Evidence.7/board.revision-1.svg",
            ),
            (
                "/api/v1/evidence/DLP.Evidence.7?revision=2&format=csl",
                "api/v1/evidence/DLP.Evidence.7.csl.json",
            ),
            ("/images/ab/thumbnail", "images/ab.thumbnail.jpg"),
        ] {
            assert_eq!(site.path(&site.without_latest(route)), path);
        }
        let awkward = [
            "/games?q=Ur",
            "/games?q=ur",
            "/games?q=%2E%2E%2F",
            "/names/..",
            "/names/%2F",
        ];
        let paths = std::collections::HashSet::from(awkward.map(|route| site.path(route)));
        assert_eq!(paths.len(), awkward.len());
        assert!(
            paths
                .iter()
                .all(|path| !path.contains("..") && !path.contains('%'))
        );
    }
}
