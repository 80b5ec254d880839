//! A reconstruction's clauses, to be read beside the board and beside their sources.

use askama::Template;

use quinal_archive::games::CitedText;
use quinal_archive::views::{ClauseView, ReconstructionView};
use quinal_model::Id;
use quinal_rules::Basis;
use quinal_web::Urls;

/// What a draft's clause has for a basis, if the archive does not give it the one that it claims.
pub const EDITED: &str = "edited";

#[derive(Template)]
#[template(path = "parts/clauses.html")]
pub struct Clauses<'a> {
    urls: Urls,
    record: &'a ReconstructionView,
    /// The clauses in force, each with the address that chooses it.
    clauses: Vec<(&'a ClauseView, String)>,
    /// The texts that are shown beside them.
    texts: &'a [CitedText],
    chosen: Option<&'a str>,
}

impl<'a> Clauses<'a> {
    pub fn new(
        urls: &Urls,
        record: &'a ReconstructionView,
        texts: &'a [CitedText],
        chosen: Option<&'a str>,
        href: impl Fn(&str) -> String,
    ) -> Self {
        let clauses = record.clauses.iter().filter(|clause| clause.active);
        Self {
            urls: urls.clone(),
            record,
            clauses: clauses.map(|clause| (clause, href(&clause.name))).collect(),
            texts,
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
        let passages = self.texts.iter().flat_map(|text| &text.passages);
        let mut marks = passages.flat_map(|passage| &passage.clauses);
        match marks.find(|mark| mark.name == clause.name) {
            _ if clause.passages.is_empty() => None,
            None => Some("Its passage is not in the text that is shown here."),
            Some(mark) if mark.is_guess => {
                Some("The passage that is lit is a guess: it is the nearest in wording.")
            }
            Some(_) => None,
        }
    }

    /// The label of the choice under which a clause holds.
    fn reading(&self, clause: &ClauseView) -> &str {
        let reading = clause.reading.as_deref().unwrap_or_default();
        let (name, value) = reading.split_once('=').unwrap_or_default();
        let options = self
            .record
            .options
            .iter()
            .filter(|option| option.name == name);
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
        let all = self.record.clauses.iter();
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
        self.record
            .clauses
            .iter()
            .filter(|clause| !clause.active && !shown.contains(&&clause.name))
            .collect()
    }

    fn sites(clause: &ClauseView) -> String {
        let sites: Vec<_> = clause.sites.iter().map(u16::to_string).collect();
        sites.join(" ")
    }
}
