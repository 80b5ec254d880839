//! Groups of words and phrases, each of which also finds the others.

use std::collections::HashMap;

use super::analysis;

#[derive(Default)]
pub struct Thesaurus {
    groups: Vec<Vec<Entry>>,
    /// By an entry's first stem, the number of its group and its place in that.
    places: HashMap<String, Vec<(usize, usize)>>,
}

pub struct Entry {
    pub text: String,
    pub stems: Vec<String>,
}

impl Thesaurus {
    pub fn new(groups: Vec<Vec<String>>) -> Self {
        let mut thesaurus = Self::default();
        for (number, texts) in groups.into_iter().enumerate() {
            let mut group = Vec::new();
            for text in texts {
                let words = analysis::words(&text).into_iter();
                let stems: Vec<_> = words.map(|word| word.stem).collect();
                if let Some(first) = stems.first() {
                    let places = thesaurus.places.entry(first.clone()).or_default();
                    places.push((number, group.len()));
                    group.push(Entry { text, stems });
                }
            }
            thesaurus.groups.push(group);
        }
        thesaurus
    }

    /// The entries that share a group with this word or phrase.
    pub(super) fn related(&self, stems: &[&str]) -> Vec<&Entry> {
        let places = stems.first().and_then(|first| self.places.get(*first));
        let mut related: Vec<&Entry> = Vec::new();
        for &(group, place) in places.into_iter().flatten() {
            if self.groups[group][place].stems != stems {
                continue;
            }
            for entry in &self.groups[group] {
                if entry.stems != stems && related.iter().all(|other| other.stems != entry.stems) {
                    related.push(entry);
                }
            }
        }
        related
    }
}
