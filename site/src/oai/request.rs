//! The arguments of a harvester's request.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use quinal_archive::harvest::Selection;
use quinal_model::{Id, Kind, text};

pub const FORMAT: &str = "oai_dc";
const TOKEN: &str = "resumptionToken";
const DAY: &str = "0000-00-00";
const SECOND: &str = "0000-00-00T00:00:00Z";

/// Each verb, with the arguments that it needs and those that it also takes.
const VERBS: [(&str, &[&str], &[&str]); 6] = [
    ("Identify", &[], &[]),
    ("ListMetadataFormats", &[], &["identifier"]),
    ("ListSets", &[], &[TOKEN]),
    ("GetRecord", &["identifier", "metadataPrefix"], &[]),
    (
        "ListIdentifiers",
        &["metadataPrefix"],
        &["from", "until", "set", TOKEN],
    ),
    (
        "ListRecords",
        &["metadataPrefix"],
        &["from", "until", "set", TOKEN],
    ),
];

/// One of the protocol's error codes, and the cause.
pub struct Fault(pub &'static str, pub String);

pub struct Request {
    pub verb: &'static str,
    pub arguments: BTreeMap<String, String>,
}

/// A part of a list: all that a resumption token says.
pub struct Part {
    pub selection: Selection,
    /// `None` at the start of the list.
    pub first: Option<Id>,
}

fn bad_argument(cause: String) -> Fault {
    Fault("badArgument", cause)
}

impl Request {
    pub fn read(query: &[u8]) -> Result<Self, Fault> {
        let pairs = form_urlencoded::parse(query).into_owned();
        let (verbs, others): (Vec<_>, Vec<_>) = pairs.partition(|(name, _)| name == "verb");
        let known = VERBS
            .iter()
            .find(|(verb, ..)| matches!(&verbs[..], [(_, given)] if given == verb));
        let Some(&(verb, needed, optional)) = known else {
            let verbs = VERBS.map(|(verb, ..)| verb).join(", ");
            return Err(Fault("badVerb", format!("give one verb, of {verbs}")));
        };
        let mut arguments = BTreeMap::new();
        for (name, value) in others {
            if !needed.contains(&&*name) && !optional.contains(&&*name) {
                let name = text::abridged(&name, 60);
                return Err(bad_argument(format!("{verb} takes no argument “{name}”")));
            }
            let is_legal = match &*name {
                "metadataPrefix" => is_name(&value),
                "set" => value.split(':').all(is_name),
                _ => !value.is_empty(),
            };
            if !is_legal {
                return Err(bad_argument(format!(
                    "{name} is empty, or has an illegal character"
                )));
            }
            if arguments.insert(name.clone(), value).is_some() {
                return Err(bad_argument(format!("{name} may be given only once")));
            }
        }
        if arguments.contains_key(TOKEN) {
            if arguments.len() > 1 {
                return Err(bad_argument(format!("{TOKEN} takes no other argument")));
            }
        } else if let Some(missing) = needed.iter().find(|name| !arguments.contains_key(**name)) {
            return Err(bad_argument(format!("{verb} needs {missing}")));
        }
        let request = Self { verb, arguments };
        request.times()?;
        Ok(request)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.arguments.get(name).map(String::as_str)
    }

    pub fn token(&self) -> Option<&str> {
        self.get(TOKEN)
    }

    pub fn check_format(&self) -> Result<(), Fault> {
        match self.get("metadataPrefix") {
            None | Some(FORMAT) => Ok(()),
            Some(_) => Err(Fault(
                "cannotDisseminateFormat",
                format!("the only format is {FORMAT}"),
            )),
        }
    }

    /// `from` and `until`, to the second.
    fn times(&self) -> Result<[Option<String>; 2], Fault> {
        if let (Some(from), Some(until)) = (self.get("from"), self.get("until"))
            && (from.len() != until.len() || from > until)
        {
            let cause = "from and until must be equally precise, and from may not be the later";
            return Err(bad_argument(cause.to_owned()));
        }
        let read = |name, time_of_day| {
            let Some(given) = self.get(name) else {
                return Ok(None);
            };
            let time = if given.len() == DAY.len() {
                format!("{given}T{time_of_day}Z")
            } else {
                given.to_owned()
            };
            if !is_time(&time) {
                return Err(bad_argument(format!(
                    "{name} is no date such as 2027-01-31 or 2027-01-31T12:00:00Z"
                )));
            }
            Ok(Some(time))
        };
        Ok([read("from", "00:00:00")?, read("until", "23:59:59")?])
    }

    /// Which part of which list is asked for.
    pub fn part(&self) -> Result<Part, Fault> {
        if let Some(token) = self.token() {
            return Part::of_token(token).ok_or_else(bad_token);
        }
        let game = self.get("set").map(|set| {
            game(set).ok_or_else(|| Fault("noRecordsMatch", "there is no such set".to_owned()))
        });
        let [from, until] = self.times()?;
        let selection = Selection {
            game: game.transpose()?,
            from,
            until,
        };
        Ok(Part {
            selection,
            first: None,
        })
    }
}

pub fn bad_token() -> Fault {
    Fault(
        "badResumptionToken",
        "this archive did not give that token".to_owned(),
    )
}

/// Whether the protocol allows it as the name of a format or a set.
fn is_name(text: &str) -> bool {
    !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_.!~*'()".contains(c))
}

fn game(set: &str) -> Option<Id> {
    Id::parse(set).filter(|id| id.kind() == Kind::Game)
}

/// Times are compared as text, so no other way of writing one will do.
fn is_time(time: &str) -> bool {
    time.replace(|c: char| c.is_ascii_digit(), "0") == SECOND
        && time.trim_end_matches('Z').parse::<DateTime>().is_ok()
}

impl Part {
    /// It holds the whole request and the next record, so it never expires.
    pub fn token(&self) -> String {
        let Selection { game, from, until } = self.selection.clone();
        let [first, game] = [self.first.clone(), game].map(|id| id.map(|id| id.to_string()));
        [first, game, from, until]
            .map(Option::unwrap_or_default)
            .join(",")
    }

    fn of_token(token: &str) -> Option<Self> {
        let [first, set, from, until] = Vec::from_iter(token.split(',')).try_into().ok()?;
        let times = [from, until].map(|time| (!time.is_empty()).then(|| time.to_owned()));
        if !times.iter().flatten().all(|time| is_time(time)) {
            return None;
        }
        let [from, until] = times;
        let game = if set.is_empty() {
            None
        } else {
            Some(game(set)?)
        };
        Some(Self {
            selection: Selection { game, from, until },
            first: Some(Id::parse(first)?),
        })
    }
}
