//! A period of history that has a name.

use serde::{Deserialize, Serialize};

use crate::date::{Years, parse_period};
use crate::gazetteer::name_words;
use crate::text;

const MAX_NAME_CHARACTERS: usize = 100;
const MAX_SOURCE_CHARACTERS: usize = 1_000;
const MAX_LISTED: usize = 60;
/// Words that a period's name may be typed with or without.
const GENERIC: [&str; 4] = ["the", "period", "dynasty", "era"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NamedPeriod {
    pub name: String,
    #[serde(default)]
    pub other_names: Vec<String>,
    /// Its first year. -44 is 44 BCE, and there is no year 0.
    pub from: i32,
    /// Its last year.
    pub to: i32,
    /// The modern countries, continents or areas that it applies in. Empty if it applies anywhere.
    #[serde(default)]
    pub region: Vec<String>,
    /// The work that gives its years.
    pub source: String,
}

impl NamedPeriod {
    /// What the ways of typing one name have in common.
    pub fn key(name: &str) -> String {
        let words = name_words(name);
        let words = words.split(' ').filter(|word| !GENERIC.contains(word));
        words.collect::<Vec<_>>().join(" ")
    }

    /// The id that it is given when it is new.
    pub fn slug(&self) -> String {
        let words = name_words(&self.name);
        if words.is_ascii() {
            words.replace(' ', "-")
        } else {
            text::digest(words.as_bytes())[..12].to_owned()
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.other_names)
    }

    pub fn years(&self) -> Years {
        Years::between(self.from, self.to)
    }

    /// Reads the members of its JSON, and tidies them. The error has the member at fault.
    pub fn read(members: serde_json::Value) -> Result<Self, (&'static str, String)> {
        const MEMBERS: [&str; 6] = ["name", "other_names", "from", "to", "region", "source"];
        let mut given = members.as_object().into_iter().flat_map(|all| all.keys());
        if let Some(unknown) = given.find(|name| !MEMBERS.contains(&name.as_str())) {
            let (unknown, known) = (text::abridged(unknown, 60), MEMBERS.join(", "));
            return Err(("body", format!("“{unknown}” is not one of {known}")));
        }
        for member in ["from", "to"] {
            if !members[member].is_i64() {
                return Err((member, "it needs a year, such as -1550 for 1550 BCE".into()));
            }
        }
        let mut period: Self =
            serde_json::from_value(members).map_err(|cause| ("body", cause.to_string()))?;
        let lists = period.other_names.iter_mut().chain(&mut period.region);
        for line in lists.chain([&mut period.name, &mut period.source]) {
            *line = text::one_line(line);
        }
        period.check()?;
        Ok(period)
    }

    fn check(&self) -> Result<(), (&'static str, String)> {
        for (member, list) in [("other_names", &self.other_names), ("region", &self.region)] {
            if list.len() > MAX_LISTED {
                return Err((member, format!("it may list {MAX_LISTED} at most")));
            }
        }
        for (at, name) in self.names().enumerate() {
            let cause = if name.chars().count() > MAX_NAME_CHARACTERS {
                format!("a name may have {MAX_NAME_CHARACTERS} characters at most")
            } else if Self::key(name).is_empty() {
                "a name needs a word of its own".to_owned()
            } else if parse_period(name).is_some() {
                format!("“{name}” is a date already")
            } else {
                continue;
            };
            return Err((if at == 0 { "name" } else { "other_names" }, cause));
        }
        let dated = self.years().check();
        dated.map_err(|cause| ("from", format!("the period {cause}")))?;
        if !(1..=MAX_SOURCE_CHARACTERS).contains(&self.source.chars().count()) {
            let cause = format!(
                "cite the work that gives these years, in {MAX_SOURCE_CHARACTERS} characters at most"
            );
            return Err(("source", cause));
        }
        Ok(())
    }
}
