//! The OpenAPI document. It is generated ahead of time into `api/openapi.json`, since the code that
//! describes every type takes long to compile.

#[cfg(feature = "openapi")]
pub mod generator;

use std::sync::LazyLock;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use quinal_web::Urls;

static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../openapi.json")).expect("the document is JSON")
});

/// The document as JSON. Its paths are routes, and a prefix is given as its server.
pub fn document(urls: &Urls) -> String {
    let mut api = DOCUMENT.clone();
    if !urls.prefix().is_empty() {
        api["servers"] = json!([{ "url": urls.prefix() }]);
    }
    written(&api)
}

fn written(api: &Value) -> String {
    serde_json::to_string_pretty(&JsonFirst(api)).expect("JSON serialises")
}

/// Writes `application/json` before the other media types of an answer, and all else as it is.
/// Generators of clients go by the first, and serde_json would sort them.
struct JsonFirst<'a>(&'a Value);

impl Serialize for JsonFirst<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Value::Object(members) = self.0 else {
            return self.0.serialize(serializer);
        };
        let is_json = |(name, _): &(&String, &Value)| *name == "application/json";
        let others = members.iter().filter(|member| !is_json(member));
        let ordered = members.iter().filter(is_json).chain(others);
        serializer.collect_map(ordered.map(|(name, value)| (name, JsonFirst(value))))
    }
}

/// The methods that a path takes, as an `Allow` header lists them. `None` if no route has it.
pub fn methods_of(path: &str) -> Option<String> {
    let fits = |pattern: &str| {
        let mut parts = path.split('/');
        let is_next = |part: &str| {
            parts
                .next()
                .is_some_and(|given| given == part || part.starts_with('{') && !given.is_empty())
        };
        pattern.split('/').all(is_next) && parts.next().is_none()
    };
    // A fixed word outranks a parameter in the same place.
    let (_, item) = DOCUMENT["paths"]
        .as_object()?
        .iter()
        .filter(|(pattern, _)| fits(pattern))
        .min_by_key(|(pattern, _)| pattern.matches('{').count())?;
    let mut methods = Vec::new();
    for (name, operation) in [
        ("GET, HEAD", "get"),
        ("POST", "post"),
        ("PATCH", "patch"),
        ("DELETE", "delete"),
    ] {
        if item.get(operation).is_some() {
            methods.push(name);
        }
    }
    Some(methods.join(", "))
}
