//! A reconstruction's clauses, to be read beside the board and beside their sources.

use std::collections::HashMap;

use askama::Template;

use crate::views::{ClauseView, OptionView};
use quinal_rules::Basis;

/// The clauses whose passages are marked in the texts beside them, and whether each mark is a guess.
pub type Marks = HashMap<String, bool>;

/// What a draft's clause has for a basis, if the archive does not give it the one that it claims.
pub const EDITED: &str = "edited";

#[derive(Template)]
#[template(path = "clauses.html")]
pub struct Clauses<'a> {
    options: &'a [OptionView],
    all: &'a [ClauseView],
    /// The clauses in force, each with the address that chooses it.
    clauses: Vec<(&'a ClauseView, String)>,
    /// By id, the pages of the records that are cited.
    records: HashMap<&'a str, String>,
    marks: Marks,
    chosen: Option<&'a str>,
}

impl<'a> Clauses<'a> {
    pub fn new(
        options: &'a [OptionView],
        all: &'a [ClauseView],
        marks: Marks,
        chosen: Option<&'a str>,
        clause_href: &dyn Fn(&str) -> String,
        record_href: &dyn Fn(&str) -> Option<String>,
    ) -> Self {
        let in_force = all.iter().filter(|clause| clause.active);
        let cited = all.iter().flat_map(|clause| &clause.cites);
        Self {
            options,
            all,
            clauses: in_force
                .map(|clause| (clause, clause_href(&clause.name)))
                .collect(),
            records: cited
                .filter_map(|id| Some((id.as_str(), record_href(id)?)))
                .collect(),
            marks,
            chosen,
        }
    }

    /// For each basis, how many clauses have it, and how many have an earlier one.
    fn bases(&self) -> Vec<(&'static str, usize, usize)> {
        let mut earlier = 0;
        let words = Basis::WORDS.iter().map(|(word, _)| word).chain([&EDITED]);
        let tally = words.map(|word| {
            let count = self
                .clauses
                .iter()
                .filter(|(clause, _)| clause.basis == *word)
                .count();
            earlier += count;
            (*word, count, earlier - count)
        });
        tally
            .filter(|(word, count, _)| *word != EDITED || *count > 0)
            .collect()
    }

    /// What to say when a clause is chosen, if it cites a passage that cannot be lit for certain.
    fn caveat(&self, clause: &ClauseView) -> Option<&'static str> {
        match self.marks.get(&clause.name) {
            _ if clause.passages.is_empty() => None,
            None => Some("Its passage is not in the text that is shown here."),
            Some(true) => Some("The passage that is lit is a guess: it is the nearest in wording."),
            Some(false) => None,
        }
    }

    /// The label of the choice under which a clause holds.
    fn reading(&self, clause: &ClauseView) -> &str {
        let reading = clause.reading.as_deref().unwrap_or_default();
        let (name, value) = reading.split_once('=').unwrap_or_default();
        let options = self.options.iter().filter(|option| option.name == name);
        let mut choices = options.flat_map(|option| &option.choices);
        let choice = choices.find(|choice| choice.value.to_string() == value);
        choice.map_or("", |choice| &choice.label)
    }

    /// The clauses that hold under the other choices of a clause's option.
    fn rivals(&self, clause: &ClauseView) -> Vec<&'a ClauseView> {
        let option =
            |clause: &ClauseView| Some(clause.reading.as_ref()?.split('=').next()?.to_owned());
        let mut same_option = self
            .clauses
            .iter()
            .filter(|(other, _)| option(other) == option(clause));
        let is_first = clause.reading.is_some()
            && same_option
                .next()
                .is_some_and(|(first, _)| first.name == clause.name);
        // They are shown once, under the first clause in force that depends on the option.
        if !is_first {
            return Vec::new();
        }
        let all = self.all.iter();
        all.filter(|other| !other.active && option(other) == option(clause))
            .collect()
    }

    /// Cited rules that are in force only under a choice that no clause in force speaks to.
    fn elsewhere(&self) -> Vec<&'a ClauseView> {
        let shown: Vec<_> = self
            .clauses
            .iter()
            .flat_map(|(clause, _)| self.rivals(clause))
            .map(|clause| &clause.name)
            .collect();
        self.all
            .iter()
            .filter(|clause| !clause.active && !shown.contains(&&clause.name))
            .collect()
    }

    fn sites(clause: &ClauseView) -> String {
        let sites: Vec<_> = clause.sites.iter().map(u16::to_string).collect();
        sites.join(" ")
    }
}
