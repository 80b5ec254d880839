//! Concepts, the parts of the language, and the differences between two reconstructions.

use std::sync::Arc;

use askama::Template;

use super::titles;
use crate::diagram::option_pairs;
use crate::reply::{Page, Reply, page};
use quinal_archive::games::{self, Arm, Difference, Playable};
use quinal_model::Id;
use quinal_rules::CONCEPTS;
use quinal_web::{Params, Shared, Urls, query_string};

/// Things that reconstructions may have, in groups, with those that have each.
#[derive(Template)]
#[template(path = "features.html")]
struct Features {
    urls: Urls,
    is_concepts: bool,
    groups: Vec<(&'static str, Vec<Feature>)>,
}

struct Feature {
    name: &'static str,
    meaning: &'static str,
    users: Vec<Arc<Playable>>,
}

#[derive(Template)]
#[template(path = "differences.html")]
struct Differences {
    urls: Urls,
    titles: Vec<(String, String)>,
    arms: [Option<Arm>; 2],
    /// The two titles, and their clauses.
    found: Option<([String; 2], Vec<Difference>)>,
}

pub async fn concepts(archive: Shared, urls: Urls, params: Params) -> Page {
    params.finish()?;
    page(archive, move |snapshot| {
        let mut groups = Vec::new();
        for group in CONCEPTS.chunk_by(|a, b| a.group == b.group) {
            let mut features = Vec::new();
            for concept in group {
                features.push(Feature {
                    name: concept.name,
                    meaning: concept.meaning,
                    users: games::with_concept(snapshot, concept.name)?,
                });
            }
            groups.push((group[0].group, features));
        }
        Reply::of(&Features {
            urls,
            is_concepts: true,
            groups,
        })
    })
    .await
}

pub async fn language(archive: Shared, urls: Urls, params: Params) -> Page {
    params.finish()?;
    page(archive, move |snapshot| {
        let playables = games::playables(snapshot)?;
        let vocabularies: Vec<_> = playables
            .iter()
            .map(|playable| (playable, playable.source.vocabulary()))
            .collect();
        let feature = |&(name, meaning): &(&'static str, &'static str)| {
            let users = vocabularies
                .iter()
                .filter(|(_, words)| words.contains(name));
            Feature {
                name,
                meaning,
                users: users.map(|(playable, _)| Arc::clone(playable)).collect(),
            }
        };
        let groups = quinal_rules::GLOSSARY
            .iter()
            .map(|(group, words)| (*group, words.iter().map(feature).collect()));
        Reply::of(&Features {
            urls,
            is_concepts: false,
            groups: groups.collect(),
        })
    })
    .await
}

pub async fn differences(archive: Shared, urls: Urls, mut params: Params) -> Page {
    let arms = [params.arm("a")?, params.arm("b")?];
    params.finish()?;
    page(archive, move |snapshot| {
        let mut found = None;
        if let [Some(a), Some(b)] = &arms {
            let (a, b) = (
                games::ready_arm(snapshot, a)?.prepared,
                games::ready_arm(snapshot, b)?.prepared,
            );
            let names = [&a, &b].map(|prepared| {
                let settings = prepared
                    .arm(None)
                    .options
                    .into_iter()
                    .map(|(name, value)| format!(", {name} = {value}"));
                prepared.playable.source.title.clone() + &settings.collect::<String>()
            });
            found = Some((names, games::differences(&a, &b)));
        }
        Reply::of(&Differences {
            urls,
            titles: titles(snapshot)?,
            arms,
            found,
        })
    })
    .await
}

impl Differences {
    /// The value of a slug's `<option>`, and whether it is selected. The chosen arm keeps its options.
    fn value(arm: &Option<Arm>, slug: &str) -> (String, bool) {
        match arm {
            Some(arm) if arm.slug == slug => (arm.to_string(), true),
            _ => (slug.to_owned(), false),
        }
    }

    fn address(&self, route: &str, names: &[&str; 2]) -> String {
        let pairs = names
            .iter()
            .zip(&self.arms)
            .filter_map(|(name, arm)| Some((name, arm.as_ref()?.to_string())));
        self.urls.with_query(route, pairs)
    }

    /// The address that chooses a clause in an arm's game.
    fn clause_href(&self, arm: &Arm, clause: &str) -> String {
        let pairs = option_pairs(&arm.options).into_iter();
        let query = query_string(pairs.chain([("clause".to_owned(), clause.to_owned())]));
        self.urls.below(
            &Id::reconstruction(&arm.slug),
            &format!("{query}#clause-{clause}"),
        )
    }
}
