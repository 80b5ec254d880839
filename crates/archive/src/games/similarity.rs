//! How reconstructions resemble each other, and how they differ.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use super::stems::stems;
use crate::base::{Playable, Prepared, Result, Snapshot};

use quinal_rules::{CONCEPTS, Clause};

const MOST_SIMILAR: usize = 6;

/// A game whose compiled rules are like another's.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Similar {
    pub slug: String,
    pub title: String,
    /// The reconstruction that it is like.
    pub like: String,
    /// From 0 to 1: the concepts that the two share, out of those that either has, with rare
    /// concepts counting for more.
    pub likeness: f64,
    /// The concepts that both have, the rarest first.
    pub shares: Vec<&'static str>,
    /// Those that only this one has, and only the other.
    pub adds: Vec<&'static str>,
    pub lacks: Vec<&'static str>,
}

/// One rule of two reconstructions. A side is null where that one has nothing like it.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Difference {
    /// Whether the two compile to the same.
    pub same: bool,
    pub a: Option<RuleInWords>,
    pub b: Option<RuleInWords>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RuleInWords {
    pub clause: String,
    pub text: String,
    pub basis: &'static str,
    /// What the engine runs for it that it does not run anywhere in the other reconstruction.
    pub only_here: Vec<String>,
}

/// The reconstructions whose rules have this concept under their default options.
pub fn with_concept(snapshot: &mut Snapshot, concept: &str) -> Result<Vec<Arc<Playable>>> {
    let catalog = snapshot.catalog()?;
    let has_it = |playable: &&Arc<Playable>| playable.concepts().contains(&concept);
    Ok(catalog.playables().iter().filter(has_it).cloned().collect())
}

/// One reconstruction each of the other games that are most like this one.
pub fn similar(snapshot: &mut Snapshot, own: &Arc<Playable>) -> Result<Vec<Similar>> {
    let catalog = snapshot.catalog()?;
    let weights = concept_weights(catalog.playables());
    let mut ranked = Vec::new();
    for other in catalog.playables() {
        if other.stored.game != own.stored.game {
            ranked.push((other, likeness(own, other, &weights)));
        }
    }
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut games_seen = HashSet::new();
    ranked.retain(|(other, likeness)| games_seen.insert(&other.stored.game) && *likeness > 0.0);
    ranked.truncate(MOST_SIMILAR);
    let similar = |(other, likeness): (&Arc<Playable>, f64)| {
        let names = |found_in| {
            let concepts = concepts_where(own, other, &weights, found_in);
            concepts.map(|(index, _)| CONCEPTS[*index].name).collect()
        };
        Similar {
            slug: other.source.slug.clone(),
            title: other.source.title.clone(),
            like: own.source.slug.clone(),
            likeness,
            shares: names([true, true]),
            adds: names([false, true]),
            lacks: names([true, false]),
        }
    };
    Ok(ranked.into_iter().map(similar).collect())
}

/// Each concept's index with its inverse document frequency, the rarest first.
fn concept_weights(playables: &[Arc<Playable>]) -> Vec<(usize, f64)> {
    let mut weights = Vec::new();
    for index in 0..CONCEPTS.len() {
        let having = playables
            .iter()
            .filter(|playable| playable.has_concepts()[index]);
        let weight = ((playables.len() + 1) as f64 / having.count().max(1) as f64).ln();
        weights.push((index, weight));
    }
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    weights
}

/// The concepts that each of the two has or lacks, as `found_in` says.
fn concepts_where<'a>(
    own: &'a Arc<Playable>,
    other: &'a Arc<Playable>,
    weights: &'a [(usize, f64)],
    found_in: [bool; 2],
) -> impl Iterator<Item = &'a (usize, f64)> {
    let (own, other) = (own.has_concepts(), other.has_concepts());
    weights
        .iter()
        .filter(move |(index, _)| own[*index] == found_in[0] && other[*index] == found_in[1])
}

/// The weighted Jaccard similarity of two reconstructions' concepts.
fn likeness(own: &Arc<Playable>, other: &Arc<Playable>, weights: &[(usize, f64)]) -> f64 {
    let [shared, added, lacking] = [[true, true], [false, true], [true, false]].map(|found_in| {
        let concepts = concepts_where(own, other, weights, found_in);
        concepts.map(|(_, weight)| weight).sum::<f64>()
    });
    shared / (shared + added + lacking).max(f64::MIN_POSITIVE)
}

/// Compares two reconstructions clause by clause. Clauses are paired by name, and those left over
/// by compiling to the same rule, then to partly the same, and then by their wording.
pub fn differences(a: &Prepared, b: &Prepared) -> Vec<Difference> {
    let (a_rules, b_rules) = (rules_in_force(a), rules_in_force(b));
    let mut unpaired: Vec<_> = b_rules.iter().collect();
    let mut pairs: Vec<_> = a_rules.iter().map(|rule| (rule, None)).collect();
    for is_match in [
        RuleInForce::has_same_name,
        RuleInForce::runs_the_same,
        RuleInForce::runs_partly_the_same,
        RuleInForce::reads_alike,
    ] {
        for (rule, partner) in &mut pairs {
            if partner.is_none()
                && let Some(index) = unpaired.iter().position(|other| is_match(rule, other))
            {
                *partner = Some(unpaired.remove(index));
            }
        }
    }
    let difference = |a: Option<&RuleInForce>, b: Option<&RuleInForce>| {
        let a = a.map(|rule| rule.in_words(&b_rules));
        let b = b.map(|rule| rule.in_words(&a_rules));
        let same = a.iter().chain(&b).all(|rule| rule.only_here.is_empty());
        Difference { same, a, b }
    };
    let mut differences: Vec<_> = pairs
        .into_iter()
        .map(|(a, b)| difference(Some(a), b))
        .collect();
    differences.extend(unpaired.into_iter().map(|b| difference(None, Some(b))));
    differences
}

/// A clause that holds under the chosen options, with its compiled rule put into English.
struct RuleInForce<'a> {
    clause: &'a Clause,
    english: Vec<String>,
}

fn rules_in_force(prepared: &Prepared) -> Vec<RuleInForce<'_>> {
    let clauses = prepared.playable.source.clauses.iter();
    let rules = clauses
        .zip(prepared.explanation().english.clone())
        .map(|(clause, english)| RuleInForce { clause, english });
    rules
        .filter(|rule| rule.clause.holds_under(&prepared.choices))
        .collect()
}

impl RuleInForce<'_> {
    fn has_same_name(&self, other: &Self) -> bool {
        self.clause.name == other.clause.name
    }

    fn runs_the_same(&self, other: &Self) -> bool {
        !self.english.is_empty() && self.english == other.english
    }

    fn runs_partly_the_same(&self, other: &Self) -> bool {
        self.english
            .iter()
            .any(|sentence| other.english.contains(sentence))
    }

    /// Whether the two have statements of the same sort, and half of the shorter one's words.
    fn reads_alike(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|rule| stems(&rule.clause.text));
        let shared = own.intersection(&others).count();
        let mut keywords = self.clause.keywords();
        keywords.any(|keyword| other.clause.keywords().any(|same| same == keyword))
            && shared > 1
            && 2 * shared >= own.len().min(others.len())
    }

    /// `others` are all the rules of the other reconstruction.
    fn in_words(&self, others: &[Self]) -> RuleInWords {
        let mut only_here = self.english.clone();
        only_here.retain(|sentence| others.iter().all(|other| !other.english.contains(sentence)));
        RuleInWords {
            clause: self.clause.name.clone(),
            text: self.clause.text.clone(),
            basis: self.clause.basis.word(),
            only_here,
        }
    }
}
