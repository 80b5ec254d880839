//! The texts that a reconstruction cites, with the passages that its clauses rest on.

use std::ops::Range;

use crate::base::{Prepared, Result, Snapshot};
use quinal_model::{Id, Record, Ruleset, text};

/// One text of a record that a reconstruction cites.
#[derive(Clone)]
pub struct CitedText {
    pub record: Id,
    pub field: TextField,
    /// Whether these are a curator's or a spreadsheet's words.
    pub is_curated: bool,
    pub text: String,
    /// In order and not overlapping. Empty until [`super::locate`] has found them.
    pub passages: Vec<Passage>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TextField {
    /// Published: the source's own words, or a description of it.
    Content,
    /// Published: DLP's summary of the rules.
    Rules,
    /// Ours, where nothing published has been imported.
    Paraphrase,
}

/// A sentence or a part of one, and the clauses that rest on it.
#[derive(Clone)]
pub struct Passage {
    pub range: Range<usize>,
    pub clauses: Vec<PassageClause>,
}

#[derive(Clone, PartialEq, Eq)]
pub struct PassageClause {
    pub name: String,
    /// Its number among the clauses in force, from 1.
    pub number: usize,
    /// True if the passage lacks its key words, and only resembles its wording.
    pub is_guess: bool,
}

impl CitedText {
    /// A record's published texts or, if it has none, its paraphrase.
    pub fn all(
        record: &Id,
        [content, rules, summary]: [Option<String>; 3],
        curated: &[String],
    ) -> Vec<Self> {
        let summary = summary.filter(|_| content.is_none() && rules.is_none());
        let fields = [
            (TextField::Content, "content", content),
            (TextField::Rules, "rules", rules),
            (TextField::Paraphrase, "summary", summary),
        ];
        let cited = |(field, name, text): (_, &str, Option<String>)| {
            Some(Self {
                record: record.clone(),
                field,
                is_curated: curated.iter().any(|curated| curated == name),
                text: text?,
                passages: Vec::new(),
            })
        };
        fields.into_iter().filter_map(cited).collect()
    }
}

/// The texts of the records that its options describe, then of those that its clauses in force cite.
pub fn cited_texts(snapshot: &mut Snapshot, prepared: &Prepared) -> Result<Vec<CitedText>> {
    let mut ids = prepared.described();
    for citation in prepared.clauses().flat_map(|clause| &clause.cites) {
        if let Some(id) = Id::parse(&citation.record.id) {
            text::push_new(&mut ids, id);
        }
    }
    let mut texts = Vec::new();
    for id in ids {
        let Some(stored) = snapshot.db.live(&id)? else {
            continue;
        };
        let mut curated = stored.record.curated().to_vec();
        let fields = match stored.record {
            Record::Evidence(evidence) => [evidence.content, evidence.rules, evidence.summary],
            Record::Ruleset(mut ruleset) => {
                if ruleset.rules.is_none() {
                    (ruleset.rules, curated) = rules_of_game(snapshot, &id, &ruleset)?;
                    curated.retain(|field| field == "rules");
                }
                let description = ruleset.description.filter(|description| {
                    ruleset.rules.is_none() || has_key_words(prepared, &id, description)
                });
                [description, ruleset.rules, ruleset.summary]
            }
            _ => continue,
        };
        texts.extend(CitedText::all(&id, fields, &curated));
    }
    super::locate(prepared, &mut texts);
    Ok(texts)
}

/// A portal page of a game prints its main ruleset's text without that ruleset's id. This gives
/// that text, and the game's curated fields.
fn rules_of_game(
    snapshot: &mut Snapshot,
    id: &Id,
    ruleset: &Ruleset,
) -> Result<(Option<String>, Vec<String>)> {
    if let Some(game) = &ruleset.game
        && let Some(stored) = snapshot.db.live(game)?
        && let Record::Game(game) = stored.record
        && game.main_ruleset.as_ref() == Some(id)
    {
        return Ok((game.rules, game.curated));
    }
    Ok((None, Vec::new()))
}

fn has_key_words(prepared: &Prepared, record: &Id, prose: &str) -> bool {
    let prose = text::name_key(prose);
    let citations = prepared.clauses().flat_map(|clause| &clause.cites);
    citations
        .filter(|citation| Id::parse(&citation.record.id).as_ref() == Some(record))
        .filter_map(|citation| citation.key_words.as_deref())
        .any(|words| prose.contains(&text::name_key(words)))
}
