use serde::Serialize;

use super::{Named, Stored, View};
use crate::base::{CatalogEntry, Playable, Prepared, Result, Snapshot};
use crate::games::{self, Similar};
use quinal_model::{Id, text};
use quinal_rules::Setup;
use quinal_table::{ClauseView, OptionView};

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

impl View for ReconstructionLink {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self> {
        let slug = stored.id.own_key().unwrap_or_default();
        let entry = games::entry(snapshot, slug, Some(stored.revision))?;
        link_to_entry(snapshot, &entry)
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
        playable, rules, ..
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
        options: OptionView::all(prepared.rulebook()),
        rules: playable.hash.clone(),
        concepts: explanation.concepts.clone(),
        similar: Vec::new(),
        clauses: ClauseView::all(
            prepared.rulebook(),
            explanation.english.clone(),
            explanation.sites.clone(),
        ),
    })
}
