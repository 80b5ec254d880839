//! Query strings, for the server and for the engine in the browser. Internal to Quinal, with no
//! stable interface.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// Parameters that other sites add to shared links. They mean nothing here, and are ignored.
const TRACKING_PREFIXES: [&str; 3] = ["utm_", "fbclid", "gclid"];

/// What is escaped in a query. Positions and moves use the signs left out, and stay readable.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~')
    .remove(b':')
    .remove(b',');

/// The parameters that have not been taken yet. An empty value counts as absent.
pub struct Query(Vec<(String, String)>);

#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct BadParameter {
    pub name: String,
    pub cause: String,
}

impl BadParameter {
    pub fn new(name: &str, cause: impl ToString) -> Self {
        Self {
            name: name.to_owned(),
            cause: cause.to_string(),
        }
    }
}

impl Query {
    pub fn parse(query: &str) -> Self {
        Self::of(form_urlencoded::parse(query.as_bytes()).into_owned())
    }

    pub fn of(pairs: impl IntoIterator<Item = (String, String)>) -> Self {
        let is_tracking = |name: &str| {
            TRACKING_PREFIXES
                .iter()
                .any(|prefix| name.starts_with(prefix))
        };
        Self(
            pairs
                .into_iter()
                .filter(|(name, value)| !value.trim().is_empty() && !is_tracking(name))
                .collect(),
        )
    }

    pub fn all(&mut self, name: &str) -> Vec<String> {
        self.0
            .extract_if(.., |(other, _)| other == name)
            .map(|(_, value)| value.trim().to_owned())
            .collect()
    }

    pub fn one(&mut self, name: &str) -> Result<Option<String>, BadParameter> {
        let mut values = self.all(name);
        if values.len() > 1 {
            return Err(BadParameter::new(name, "it may be given only once"));
        }
        Ok(values.pop())
    }

    pub fn number(
        &mut self,
        name: &str,
        range: RangeInclusive<i32>,
    ) -> Result<Option<i32>, BadParameter> {
        let Some(text) = self.one(name)? else {
            return Ok(None);
        };
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => {
                let (least, most) = range.into_inner();
                let cause = format!("“{text}” is not a whole number from {least} to {most}");
                Err(BadParameter::new(name, cause))
            }
        }
    }

    pub fn revision(&mut self) -> Result<Option<i32>, BadParameter> {
        self.number("revision", 1..=i32::MAX)
    }

    /// The `options.NAME=VALUE` pairs of a reconstruction.
    pub fn options(&mut self) -> Vec<(String, String)> {
        self.prefixed("options.")
    }

    /// Takes the pairs whose names begin with `prefix`, and strips it from them.
    pub fn prefixed(&mut self, prefix: &str) -> Vec<(String, String)> {
        let taken = self.0.extract_if(.., |(name, _)| name.starts_with(prefix));
        taken
            .map(|(name, value)| (name[prefix.len()..].to_owned(), value))
            .collect()
    }

    /// Players' numbers, repeated or with commas between.
    pub fn players(&mut self, name: &str) -> Result<Vec<usize>, BadParameter> {
        let texts = self.all(name);
        let parse = |text: &str| {
            let player = text.trim().parse().ok().filter(|player| *player > 0);
            player.ok_or_else(|| {
                BadParameter::new(name, format!("“{text}” is not a player’s number"))
            })
        };
        let players: BTreeSet<_> = texts
            .iter()
            .flat_map(|text| text.split(','))
            .map(parse)
            .collect::<Result<_, _>>()?;
        Ok(players.into_iter().collect())
    }

    /// Refuses any parameter that has not been taken. A filter that was silently ignored would give
    /// a wrong count that someone might quote.
    pub fn finish(self) -> Result<(), BadParameter> {
        match self.0.first() {
            Some((name, _)) => Err(BadParameter::new(name, "there is no such parameter here")),
            None => Ok(()),
        }
    }
}

/// A query with its leading `?`, or nothing if there are no `pairs`.
pub fn query_string<N: AsRef<str>>(pairs: impl IntoIterator<Item = (N, String)>) -> String {
    let mut query = String::new();
    for (name, value) in pairs {
        query.push(if query.is_empty() { '?' } else { '&' });
        push_escaped(&mut query, name.as_ref());
        query.push('=');
        push_escaped(&mut query, &value);
    }
    query
}

/// Adds a name or a value to a query.
pub fn push_escaped(query: &mut String, text: &str) {
    query.extend(utf8_percent_encode(text, ESCAPED));
}
