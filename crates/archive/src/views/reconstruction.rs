use std::collections::BTreeSet;

use serde::Serialize;

use super::{Named, Stored, View};
use crate::base::{CatalogEntry, Playable, Prepared, Result, Snapshot};
use crate::games::{self, Similar};
use quinal_model::{Id, text};
use quinal_rules::{Choices, Clause, GameOption, Place, Setup, Unlisted};

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ReconstructionLink {
    pub slug: String,
    pub title: String,
    pub game: Option<Named>,
    /// Model-written, unless it is `curated`.
    pub summary: String,
    /// True if a curator has written or edited it, or a file that it extends.
    pub curated: bool,
    /// Who put these rules forward, where the game's own are lost. If this is not null, they are
    /// a modern proposal, which the record does not attest.
    pub proposed_by: Option<String>,
    /// Rules that its sources give and that the engine does not run. Empty if it is complete.
    pub not_modelled: Vec<String>,
    /// Present only if its rule file cannot be read, and says why. `proposed_by` and
    /// `not_modelled` are then unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Reconstruction))]
pub struct ReconstructionView {
    #[serde(flatten)]
    pub link: ReconstructionLink,
    pub id: Id,
    pub revision: i32,
    /// A hash of all that decides how it plays, by which permanent links name it.
    pub rules: String,
    pub ruleset: Option<Named>,
    /// The evidence records that give these rules.
    pub describes: Vec<Id>,
    /// The position that play starts from, under the chosen options.
    pub start: Setup,
    /// How many playing sites the board has under the chosen options. Stores are not counted.
    pub sites: usize,
    /// The faces of each die.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub dice: Vec<Vec<u8>>,
    pub options: Vec<OptionView>,
    pub clauses: Vec<ClauseView>,
    /// Derived from the compiled rules, under the chosen options.
    pub concepts: Vec<&'static str>,
    pub similar: Vec<Similar>,
    /// Its own rule file.
    pub text: String,
}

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
        Prepared {
            playable, choices, ..
        }: &Prepared,
    ) -> Vec<Self> {
        let open = playable.source.options.iter().filter(|o| o.is_open());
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
    pub(super) fn new(value: &str) -> Self {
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

impl View for ReconstructionLink {
    fn of(snapshot: &mut Snapshot, stored: Stored) -> Result<Self> {
        let slug = stored.id.own_key().unwrap_or_default();
        let entry = games::entry(snapshot, slug, Some(stored.revision))?;
        link_to_entry(snapshot, &entry)
    }
}

impl ClauseView {
    fn new(
        clause: &Clause,
        choices: &Choices,
        english: Vec<String>,
        sites: BTreeSet<Place>,
    ) -> Self {
        let mut cites = Vec::new();
        for citation in &clause.cites {
            text::push_new(&mut cites, citation.record.id.clone());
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

fn reconstruction_link(snapshot: &mut Snapshot, playable: &Playable) -> Result<ReconstructionLink> {
    Ok(ReconstructionLink {
        slug: playable.source.slug.clone(),
        title: playable.source.title.clone(),
        curated: playable.is_curated(),
        game: playable
            .stored
            .game
            .as_ref()
            .map(|game| snapshot.named(game))
            .transpose()?,
        summary: playable.source.summary.clone(),
        proposed_by: playable.source.proposer.clone(),
        not_modelled: playable
            .source
            .unmodelled()
            .map(|clause| clause.text.clone())
            .collect(),
        fault: None,
    })
}

/// A link to a stored reconstruction. If its file does not parse, the link has what was stored
/// beside the file.
fn link_to_entry(snapshot: &mut Snapshot, entry: &CatalogEntry) -> Result<ReconstructionLink> {
    let fault = match entry.parsed() {
        Ok(playable) => return reconstruction_link(snapshot, playable),
        Err(fault) => fault,
    };
    let stored = &entry.stored;
    Ok(ReconstructionLink {
        slug: entry.slug().to_owned(),
        title: stored.title.clone().unwrap_or_default(),
        game: stored
            .game
            .as_ref()
            .map(|game| snapshot.named(game))
            .transpose()?,
        summary: stored.summary.clone().unwrap_or_default(),
        curated: !stored.curated.is_empty(),
        proposed_by: None,
        not_modelled: Vec::new(),
        fault: Some(fault.to_string()),
    })
}

/// Links to the reconstructions of a game or a ruleset.
pub(super) fn reconstruction_links(
    snapshot: &mut Snapshot,
    record: &Id,
) -> Result<Vec<ReconstructionLink>> {
    let catalog = snapshot.catalog()?;
    let entries = catalog.linked_to(record).iter();
    entries
        .map(|entry| link_to_entry(snapshot, entry))
        .collect()
}

pub fn reconstruction(snapshot: &mut Snapshot, prepared: &Prepared) -> Result<ReconstructionView> {
    Ok(ReconstructionView {
        similar: games::similar(snapshot, &prepared.playable)?,
        ..reconstruction_alone(snapshot, prepared)?
    })
}

/// Like [`reconstruction`], but leaves `similar` empty, since that needs every other compiled.
pub fn reconstruction_alone(
    snapshot: &mut Snapshot,
    prepared: &Prepared,
) -> Result<ReconstructionView> {
    let Prepared {
        playable,
        choices,
        rules,
        ..
    } = prepared;
    let explanation = prepared.explanation();
    let mut describes = Vec::new();
    for id in &playable.stored.describes {
        text::push_new(&mut describes, id.clone());
    }
    Ok(ReconstructionView {
        text: prepared.playable.source.files[0].text.clone(),
        link: reconstruction_link(snapshot, playable)?,
        id: playable.id.clone(),
        revision: playable.revision,
        ruleset: playable
            .stored
            .ruleset
            .as_ref()
            .map(|id| snapshot.named(id))
            .transpose()?,
        describes,
        start: rules.setup(rules.start()),
        sites: rules.board.playing_sites().count(),
        dice: rules.dice.iter().map(|die| die.faces.clone()).collect(),
        options: OptionView::all(prepared),
        rules: playable.hash.clone(),
        concepts: explanation.concepts.clone(),
        similar: Vec::new(),
        clauses: playable
            .source
            .clauses
            .iter()
            .zip(explanation.english.clone())
            .zip(explanation.sites.clone())
            .map(|((clause, english), sites)| ClauseView::new(clause, choices, english, sites))
            .collect(),
    })
}
