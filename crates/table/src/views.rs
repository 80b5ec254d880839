//! Options and clauses as the pages and the API give them. Comments on their fields become the OpenAPI
//! document's text.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::rulebook::Rulebook;
use quinal_rules::{Choices, Clause, GameOption, Place, Unlisted};

/// Competing readings, or something that the players settle before they start.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = GameOption))]
pub struct OptionView {
    pub name: String,
    pub question: String,
    pub default: OptionValue,
    pub chosen: OptionValue,
    /// Those that its file lists, and then the chosen value if that is another.
    pub choices: Vec<ChoiceView>,
    /// Present only if it takes values that are not listed, and says which.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub also: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Choice))]
pub struct ChoiceView {
    pub value: OptionValue,
    pub label: String,
}

#[derive(Clone, PartialEq, Eq, Serialize, serde::Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(untagged)]
pub enum OptionValue {
    Number(i64),
    Name(String),
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Clause))]
pub struct ClauseView {
    pub name: String,
    /// Model-written, unless the reconstruction is `curated`.
    pub text: String,
    /// Its grounds: `attested` in the source itself, `reported` by a modern writer, `inferred` by
    /// analogy, or `supplied` to make the game playable.
    pub basis: &'static str,
    /// The ids of the records that it rests on.
    pub cites: Vec<String>,
    /// Where in those records.
    pub passages: Vec<Passage>,
    pub notes: Vec<String>,
    /// The choice under which it holds, as `option=value`, or null if it always does.
    pub reading: Option<String>,
    /// Whether it holds under the chosen options.
    pub active: bool,
    /// False for a rule that is recorded, but that the engine does not run.
    pub modelled: bool,
    /// What the engine runs for it under the chosen options, put into English from the compiled rule.
    pub english: Vec<String>,
    /// The sites that it names.
    pub sites: Vec<u16>,
    /// Its statements in the rule language.
    pub code: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Passage {
    pub id: String,
    pub pages: Option<String>,
    /// A few words that locate it.
    pub key_words: Option<String>,
}

impl OptionView {
    /// The options that leave something to choose.
    pub fn all(
        Rulebook {
            source, choices, ..
        }: Rulebook,
    ) -> Vec<Self> {
        let open = source.options.iter().filter(|o| o.is_open());
        let view = |option: &GameOption| {
            let listed = option.choices.iter().map(|c| (&*c.value, &*c.label));
            let unlisted = choices.unlisted().filter(|(name, _)| *name == option.name);
            let offered = listed.chain(unlisted.map(|(_, value)| (value, value)));
            OptionView {
                name: option.name.clone(),
                question: option.question.clone(),
                default: OptionValue::new(option.default_value()),
                chosen: OptionValue::new(choices.get(&option.name).unwrap_or_default()),
                choices: offered
                    .map(|(value, label)| ChoiceView {
                        value: OptionValue::new(value),
                        label: label.to_owned(),
                    })
                    .collect(),
                also: option.unlisted.map(Unlisted::in_words),
            }
        };
        open.map(view).collect()
    }
}

impl OptionValue {
    pub fn new(value: &str) -> Self {
        value
            .parse()
            .map_or_else(|_| Self::Name(value.to_owned()), Self::Number)
    }
}

impl std::fmt::Display for OptionValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl ClauseView {
    /// `english` and `sites` are what the compiled rules say of each clause.
    pub fn all(
        book: Rulebook,
        english: Vec<Vec<String>>,
        sites: Vec<BTreeSet<Place>>,
    ) -> Vec<Self> {
        let each = book.source.clauses.iter().zip(english).zip(sites);
        each.map(|((clause, english), sites)| Self::new(clause, book.choices, english, sites))
            .collect()
    }

    fn new(
        clause: &Clause,
        choices: &Choices,
        english: Vec<String>,
        sites: BTreeSet<Place>,
    ) -> Self {
        let mut cites = Vec::new();
        for citation in &clause.cites {
            if !cites.contains(&citation.record.id) {
                cites.push(citation.record.id.clone());
            }
        }
        Self {
            name: clause.name.clone(),
            text: clause.text.clone(),
            basis: clause.basis.word(),
            cites,
            passages: clause
                .cites
                .iter()
                .cloned()
                .map(|c| Passage {
                    id: c.record.id,
                    pages: c.pages,
                    key_words: c.key_words,
                })
                .collect(),
            notes: clause.notes.clone(),
            reading: clause
                .reading
                .as_ref()
                .map(|reading| format!("{}={}", reading.option, reading.choice)),
            active: clause.holds_under(choices),
            modelled: clause.is_modelled,
            english,
            sites: sites.into_iter().filter_map(Place::site_number).collect(),
            code: clause.code().into_iter().map(str::to_owned).collect(),
        }
    }
}
