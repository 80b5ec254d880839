//! Compiled rules in plain English, so that what a reader checks is what runs.
//!
//! Nothing here sees a rule file. Options are already numbers, and regions lists of places.

mod conditions;
mod equipment;
mod lines;
mod places;
mod statements;

use std::collections::BTreeMap;

use crate::program::{Origin, Program};

/// Puts one player's rules into words. The player is addressed as "you".
#[derive(Clone, Copy)]
struct Phraser<'a> {
    rules: &'a Program,
    player: usize,
    /// Sites are called by their step along the player's track, where they have one.
    by_steps: bool,
    /// Who "you" is. The subject, `player`, may be another.
    addressed: usize,
}

impl Program {
    /// For each clause of the reconstruction, a sentence for each rule that was compiled from it.
    pub fn in_english(&self) -> Vec<Vec<String>> {
        let wordings = |by_steps| -> Vec<BTreeMap<Origin, String>> {
            let phraser = |player| Phraser {
                rules: self,
                player,
                by_steps,
                addressed: player,
            };
            (0..self.players())
                .map(|player| phraser(player).statements())
                .collect()
        };
        let (by_site, by_step) = (wordings(false), wordings(true));
        let mut sentences: BTreeMap<Origin, Vec<String>> = BTreeMap::new();
        for (origin, part) in &self.equipment_parts {
            sentences.insert(*origin, vec![equipment::sentence(self, part)]);
        }
        for origin in by_site.iter().flat_map(BTreeMap::keys) {
            sentences.entry(*origin).or_insert_with(|| {
                match common(&by_site, origin).or(common(&by_step, origin)) {
                    Some(sentence) => vec![capitalised(sentence)],
                    None => (1..)
                        .zip(&by_site)
                        .filter_map(|(player, own)| {
                            Some(format!("Player {player}: {}", own.get(origin)?))
                        })
                        .collect(),
                }
            });
        }
        let mut clauses = vec![Vec::new(); self.clause_texts.len()];
        for (origin, sentences) in sentences {
            clauses[origin.clause].extend(sentences.into_iter().map(|sentence| sentence + "."));
        }
        clauses
    }
}

/// The wording of a statement, if it is the same for every player.
fn common<'a>(players: &'a [BTreeMap<Origin, String>], origin: &Origin) -> Option<&'a String> {
    let first = players[0].get(origin)?;
    players
        .iter()
        .all(|own| own.get(origin) == Some(first))
        .then_some(first)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// A name from a rule file.
fn words(name: &str) -> String {
    name.replace('_', " ")
}

/// "a, b and c", with `last` for "and".
pub(crate) fn series(items: impl IntoIterator<Item = String>, last: &str) -> String {
    let items: Vec<_> = items.into_iter().collect();
    match items.split_last() {
        Some((end, others @ [_, ..])) => format!("{} {last} {end}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Numbers in their order, with runs of three or more shortened: "1, 2 and 6 to 9".
fn runs(numbers: &[i32], last: &str) -> String {
    let mut parts = Vec::new();
    let mut rest = numbers;
    while let [first, after @ ..] = rest {
        let direction = after.first().map_or(1, |next| (next - first).signum());
        let follows = |pair: &&[i32]| direction != 0 && pair[1] - pair[0] == direction;
        let length = 1 + rest.windows(2).take_while(follows).count();
        if length >= 3 {
            parts.push(format!("{first} to {}", rest[length - 1]));
            rest = &rest[length..];
        } else {
            parts.push(first.to_string());
            rest = after;
        }
    }
    series(parts, last)
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}
