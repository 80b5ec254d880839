//! The choice of each option that a game is played under.

use crate::error::RuleError;
use crate::syntax::option::{self, ANY};
use crate::syntax::{Clause, GameOption};

/// An option that the reconstruction lacks, or a value that the option lacks.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct OptionError {
    pub option: String,
    message: String,
}

impl OptionError {
    /// For a value that the option takes, but under which the rules do not compile.
    pub fn unplayable(option: &str, value: &str, cause: &RuleError) -> Self {
        Self {
            option: option.to_owned(),
            message: format!(
                "the game cannot be played with {option} = {value}: {}",
                cause.message
            ),
        }
    }
}

/// A value for every option of one reconstruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choices(Vec<Chosen>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Chosen {
    option: String,
    value: String,
    is_listed: bool,
}

impl Chosen {
    fn new(option: &GameOption, value: &str) -> Self {
        Self {
            option: option.name.clone(),
            value: value.to_owned(),
            is_listed: option.values().any(|listed| listed == value),
        }
    }

    /// Each of an option's choices, and the least of any values that it does not list.
    fn each(option: &GameOption) -> Vec<Self> {
        let mut all: Vec<_> = option.values().map(|v| Self::new(option, v)).collect();
        let least = option.unlisted.map(|any| Self::new(option, &any.least()));
        all.extend(least.filter(|least| !least.is_listed));
        all
    }
}

impl Choices {
    fn defaults(options: &[GameOption]) -> Self {
        let default = |option| Chosen::new(option, option.default_value());
        Self(options.iter().map(default).collect())
    }

    pub(super) fn new<'a>(
        options: &[GameOption],
        given: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, OptionError> {
        let mut choices = Self::defaults(options);
        for (name, value) in given {
            let error = |message| OptionError {
                option: name.to_owned(),
                message,
            };
            let Some(index) = options.iter().position(|option| option.name == name) else {
                let names: Vec<_> = options.iter().map(|option| option.name.as_str()).collect();
                let known = if names.is_empty() {
                    "none".to_owned()
                } else {
                    names.join(", ")
                };
                return Err(error(format!(
                    "there is no option `{name}`; the options are: {known}"
                )));
            };
            let option = &options[index];
            let chosen = Chosen::new(option, value);
            if !chosen.is_listed && !option.takes_unlisted(value) {
                let listed = option.values().collect::<Vec<_>>().join(", ");
                let known = match option.unlisted {
                    Some(others) => format!("{listed}, or {}", others.in_words()),
                    None => format!("one of {listed}"),
                };
                return Err(error(format!("option `{name}` is {known}, not `{value}`")));
            }
            choices.0[index] = chosen;
        }
        Ok(choices)
    }

    /// Every combination, the last option changing fastest.
    pub fn all(options: &[GameOption]) -> Vec<Self> {
        let mut all = vec![Self(Vec::new())];
        for option in options {
            let mut longer = Vec::new();
            for Self(earlier) in &all {
                for chosen in Chosen::each(option) {
                    longer.push(Self([&earlier[..], &[chosen]].concat()));
                }
            }
            all = longer;
        }
        all
    }

    /// How many combinations there are.
    pub(super) fn count(options: &[GameOption]) -> usize {
        let each = options.iter().map(|option| Chosen::each(option).len());
        each.fold(1, usize::saturating_mul)
    }

    /// The defaults, then each other choice with the rest at their defaults.
    pub fn each_alone(options: &[GameOption]) -> Vec<Self> {
        let mut all = vec![Self::defaults(options)];
        for (index, option) in options.iter().enumerate() {
            for chosen in Chosen::each(option) {
                if chosen.value != option.default_value() {
                    let mut choices = all[0].clone();
                    choices.0[index] = chosen;
                    all.push(choices);
                }
            }
        }
        all
    }

    /// Those whose value the option takes, but does not list.
    pub fn unlisted(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.iter().zip(&self.0);
        pairs.filter_map(|(pair, chosen)| (!chosen.is_listed).then_some(pair))
    }

    /// Those that are not the default.
    pub fn changed<'a>(
        &'a self,
        options: &'a [GameOption],
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.iter().zip(options);
        pairs.filter_map(|(pair, option)| (pair.1 != option.default_value()).then_some(pair))
    }

    pub fn get(&self, option: &str) -> Option<&str> {
        self.iter()
            .find(|(name, _)| *name == option)
            .map(|(_, value)| value)
    }

    /// For an option such as `board = 7x8`, the 7 of `board_rows` or the 8 of `board_columns`.
    pub(crate) fn dimension(&self, name: &str) -> Option<i32> {
        let (option, side) = name.rsplit_once('_')?;
        let (rows, columns) = self.get(option)?.split_once('x')?;
        match side {
            "rows" => rows.parse().ok(),
            "columns" => columns.parse().ok(),
            _ => None,
        }
    }

    /// For an option such as `marks = 1.11.21`, those numbers.
    pub(crate) fn sites(&self, name: &str) -> Option<Vec<u16>> {
        let (_, value) = self.unlisted().find(|(option, _)| *option == name)?;
        option::sites(value)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|chosen| (chosen.option.as_str(), chosen.value.as_str()))
    }
}

impl Clause {
    pub fn holds_under(&self, choices: &Choices) -> bool {
        let Some(reading) = &self.reading else {
            return true;
        };
        choices.0.iter().any(|chosen| {
            let choice = if chosen.is_listed { &chosen.value } else { ANY };
            chosen.option == reading.option && choice == reading.choice
        })
    }
}
