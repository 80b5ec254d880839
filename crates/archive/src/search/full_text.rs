//! All the text in which words are looked for, for a search that runs elsewhere.

use std::collections::{BTreeMap, BTreeSet};

use super::documents::{document, passages};
use crate::base::{Result, Snapshot};
use crate::views::{Hit, View};
use quinal_model::Id;
use quinal_search::{Text, stems};

pub use quinal_search::small_words;

pub struct FullText {
    pub hit: Hit,
    pub names: Vec<String>,
    /// Its running text by field, the fittest for a snippet first.
    pub passages: Vec<(&'static str, String)>,
    /// Its sources, tags, places and the like.
    pub others: Vec<String>,
    /// What it belongs to or cites.
    pub links: Vec<Id>,
}

/// The words of some texts, in lower case, by their stems.
pub type WordsByStem = BTreeMap<String, BTreeSet<String>>;

/// A record's text. Its words are added to `words`.
pub fn full_text(snapshot: &mut Snapshot, id: &Id, words: &mut WordsByStem) -> Result<FullText> {
    let stored = snapshot.stored(id, None)?;
    let passages = passages(&stored.record).into_iter();
    let passages: Vec<_> = passages
        .map(|(field, text)| (field, text.to_owned()))
        .collect();
    let (mut names, mut others) = (Vec::new(), Vec::new());
    for (field, text) in document(snapshot, &stored)?.texts {
        for (written, stem) in stems(&text) {
            words
                .entry(stem)
                .or_default()
                .insert(written.to_lowercase());
        }
        match field {
            Text::Names => names.push(text),
            Text::Pages => {}
            _ if passages.iter().any(|(_, passage)| *passage == text) => {}
            _ => others.push(text),
        }
    }
    Ok(FullText {
        links: stored.record.targets(),
        hit: Hit::of(snapshot, &stored)?,
        names,
        passages,
        others,
    })
}
