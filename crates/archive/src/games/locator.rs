//! Finds each clause's passage: by its key words where a text has them, and else by its wording.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use super::passages::{CitedText, Passage, PassageClause, TextField};
use super::sentences::{cut_between, divide, phrase_ends, sentence_ends, strong_phrase_ends};
use super::stems::stems;
use crate::base::Prepared;
use quinal_model::{Id, text};
use quinal_rules::{Basis, Clause};

/// A sentence of more bytes than this is divided at its semicolons, even for a single clause.
const LONG_SENTENCE: usize = 300;
/// How much a phrase must resemble a clause to stand for its passage, and a sentence to continue it.
/// A word that no other clause has counts 1, and one that two have a half.
const GUESS_IN_PARAPHRASE: f32 = 0.7;
const GUESS_IN_PUBLISHED: f32 = 1.5;
const CONTINUATION: f32 = 2.0;

/// The words at which a clause was found in one text.
struct Anchor {
    /// An index into the clauses in force.
    clause: usize,
    range: Range<usize>,
    is_guess: bool,
}

struct Locator<'a> {
    clauses: Vec<&'a Clause>,
    described: Vec<Id>,
    /// The stems of each clause, and how many clauses have each stem.
    wordings: Vec<BTreeSet<String>>,
    users: HashMap<String, usize>,
}

/// A text in the form of [`text::name_key`], with where each of its words begins there and stands
/// in the original.
struct Folded {
    text: String,
    words: Vec<(usize, Range<usize>)>,
}

/// A text, prepared for the search.
struct Searched<'a> {
    cited: &'a CitedText,
    folded: Folded,
    anchors: Vec<Anchor>,
}

/// Fills in the passages of the texts that are shown together.
pub fn locate(prepared: &Prepared, texts: &mut [CitedText]) {
    let locator = Locator::new(prepared);
    let mut searched: Vec<_> = texts.iter().map(Searched::new).collect();
    let mut lost = Vec::new();
    for index in 0..locator.clauses.len() {
        if !locator.find_key_words(index, &mut searched) {
            lost.push(index);
        }
    }
    locator.guess(&lost, &mut searched);
    let found: Vec<_> = searched
        .into_iter()
        .map(|one| locator.passages(one))
        .collect();
    for (text, passages) in texts.iter_mut().zip(found) {
        text.passages = passages;
    }
}

impl Folded {
    fn new(original: &str) -> Self {
        let (mut text, mut words, mut end) = (String::new(), Vec::new(), 0);
        for piece in original.split_inclusive(char::is_whitespace) {
            let word = piece.trim_end();
            if !word.is_empty() {
                words.push((text.len(), end..end + word.len()));
                text += &text::name_key(word);
                text.push(' ');
            }
            end += piece.len();
        }
        Self { text, words }
    }

    /// The whole words of the original that hold these. A match at the start of a word is preferred.
    fn find(&self, key_words: &str) -> Option<Range<usize>> {
        let wanted = Some(text::name_key(key_words)).filter(|words| !words.is_empty())?;
        let matches = self.text.match_indices(&wanted).map(|(at, _)| at);
        let at = matches.min_by_key(|at| self.text[..*at].ends_with(char::is_alphanumeric))?;
        let word = |at| &self.words[self.words.partition_point(|(start, _)| *start <= at) - 1].1;
        Some(word(at).start..word(at + wanted.len() - 1).end)
    }
}

impl<'a> Searched<'a> {
    fn new(cited: &'a CitedText) -> Self {
        Self {
            cited,
            folded: Folded::new(&cited.text),
            anchors: Vec::new(),
        }
    }
}

impl<'a> Locator<'a> {
    fn new(prepared: &'a Prepared) -> Self {
        let clauses: Vec<_> = prepared.clauses().collect();
        let wording = |clause: &&Clause| {
            let key_words = clause.cites.iter().flat_map(|cited| &cited.key_words);
            let all = key_words.chain([&clause.name, &clause.text]);
            all.flat_map(|prose| stems(prose)).collect::<BTreeSet<_>>()
        };
        let wordings: Vec<_> = clauses.iter().map(wording).collect();
        let mut users = HashMap::new();
        for stem in wordings.iter().flatten() {
            *users.entry(stem.clone()).or_default() += 1;
        }
        Self {
            clauses,
            described: prepared.described(),
            wordings,
            users,
        }
    }

    /// Looks in the records that a clause cites and, failing that, in those that give these rules,
    /// which often repeat the words of a ruleset or of a sister record.
    fn find_key_words(&self, index: usize, texts: &mut [Searched]) -> bool {
        let clause = self.clauses[index];
        let unlikely = match clause.basis {
            Basis::Reported => TextField::Content,
            _ => TextField::Rules,
        };
        for is_cited_record in [true, false] {
            let mut is_found = false;
            for citation in &clause.cites {
                let (cited, words) = (Id::parse(&citation.record.id), &citation.key_words);
                let candidates = texts.iter_mut().filter(|text| {
                    let record = &text.cited.record;
                    if is_cited_record {
                        cited.as_ref() == Some(record)
                    } else {
                        self.described.contains(record)
                    }
                });
                let found = candidates
                    .filter_map(|text| Some((text.folded.find(words.as_ref()?)?, text)))
                    .min_by_key(|(_, text)| text.cited.field == unlikely);
                if let Some((range, text)) = found {
                    is_found = true;
                    text.anchors.push(Anchor {
                        clause: index,
                        range,
                        is_guess: text.cited.field == TextField::Paraphrase,
                    });
                }
            }
            if is_found {
                return true;
            }
        }
        false
    }

    /// Pairs these clauses with the sentences or, in a paraphrase, the phrases that are most like
    /// them. The closest pairs are made first, and no part of a text is guessed at twice.
    fn guess(&self, lost: &[usize], texts: &mut [Searched]) {
        if lost
            .iter()
            .all(|index| self.clauses[*index].cites.is_empty())
        {
            return;
        }
        let mut parts = Vec::new();
        for (nth, Searched { cited, .. }) in texts.iter().enumerate() {
            let (mut cuts, mut least) = (sentence_ends(&cited.text), GUESS_IN_PUBLISHED);
            if cited.field == TextField::Paraphrase {
                cuts.extend(phrase_ends(&cited.text));
                least = GUESS_IN_PARAPHRASE;
            }
            for range in divide(&cited.text, cuts) {
                parts.push((nth, stems(&cited.text[range.clone()]), range, least));
            }
        }
        let mut matches = Vec::new();
        for &clause in lost {
            let cites = &self.clauses[clause].cites;
            let cited: Vec<_> = cites.iter().flat_map(|c| Id::parse(&c.record.id)).collect();
            for (part, (nth, wording, _, least)) in parts.iter().enumerate() {
                let record = &texts[*nth].cited.record;
                let is_relevant = cited.contains(record) || self.described.contains(record);
                let likeness = self.likeness(clause, wording);
                if !cited.is_empty() && is_relevant && likeness >= *least {
                    matches.push((likeness, clause, part));
                }
            }
        }
        matches.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut made: Vec<(usize, usize)> = Vec::new();
        for (_, clause, part) in matches {
            if made
                .iter()
                .all(|other| other.0 != clause && other.1 != part)
            {
                made.push((clause, part));
                let (nth, _, range, _) = &parts[part];
                texts[*nth].anchors.push(Anchor {
                    clause,
                    range: range.clone(),
                    is_guess: true,
                });
            }
        }
    }

    fn likeness(&self, clause: usize, wording: &BTreeSet<String>) -> f32 {
        let shared = self.wordings[clause].intersection(wording);
        shared.map(|stem| 1.0 / self.users[stem] as f32).sum()
    }

    /// Widens each anchor to its sentence, or to its share of a sentence that has others.
    fn passages(&self, searched: Searched) -> Vec<Passage> {
        let (text, mut anchors) = (&searched.cited.text, searched.anchors);
        if anchors.is_empty() {
            return Vec::new();
        }
        anchors.sort_by_key(|anchor| anchor.range.start);
        let mut passages: Vec<Passage> = Vec::new();
        let mut previous: Option<Range<usize>> = None;
        for range in divide(text, cuts(text, &anchors)) {
            let overlaps =
                |anchor: &&Anchor| anchor.range.start < range.end && range.start < anchor.range.end;
            let mut clauses = Vec::new();
            for anchor in anchors.iter().filter(overlaps) {
                text::push_new(&mut clauses, self.named(anchor));
            }
            clauses.sort_by_key(|clause| clause.number);
            let adjoining = passages.last_mut().filter(|last| {
                previous.is_some_and(|previous| previous.end == last.range.end)
                    && !text[last.range.end..range.start].contains('\n')
            });
            previous = Some(range.clone());
            match adjoining {
                Some(last) if last.clauses == clauses => last.range.end = range.end,
                Some(last) if clauses.is_empty() && self.continues(last, &text[range.clone()]) => {
                    last.range.end = range.end;
                }
                _ if clauses.is_empty() => {}
                _ => passages.push(Passage { range, clauses }),
            }
        }
        passages
    }

    /// Whether the words after a passage go on with the same rule.
    fn continues(&self, passage: &Passage, next: &str) -> bool {
        let [only] = &passage.clauses[..] else {
            return false;
        };
        self.likeness(only.number - 1, &stems(next)) >= CONTINUATION
    }

    fn named(&self, anchor: &Anchor) -> PassageClause {
        PassageClause {
            name: self.clauses[anchor.clause].name.clone(),
            number: anchor.clause + 1,
            is_guess: anchor.is_guess,
        }
    }
}

/// Where a text is divided: between sentences, and between the anchors of different clauses.
fn cuts(text: &str, anchors: &[Anchor]) -> Vec<usize> {
    let mut cuts = sentence_ends(text);
    for sentence in divide(text, cuts.clone()) {
        if sentence.len() > LONG_SENTENCE {
            let ends = strong_phrase_ends(&text[sentence.clone()]);
            cuts.extend(ends.into_iter().map(|end| sentence.start + end));
        }
    }
    for (nth, anchor) in anchors.iter().enumerate() {
        let mut later = anchors[nth + 1..].iter();
        let Some(next) = later.find(|next| next.range.start >= anchor.range.end) else {
            continue;
        };
        let gap = anchor.range.end..next.range.start;
        let is_parted = cuts.iter().any(|cut| gap.start <= *cut && *cut <= gap.end);
        if !is_parted && anchor.clause != next.clause {
            cuts.extend(cut_between(text, gap));
        }
    }
    cuts
}
