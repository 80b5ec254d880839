//! A reconstruction at its starting position, as other pages show it.

use std::sync::Arc;

use quinal_archive::games::{Playable, Prepared};
use quinal_model::Id;
use quinal_rules::drawing::describe;
use quinal_web::{Urls, WebError, query_string};

pub struct Diagram {
    pub href: String,
    pub image: String,
    pub title: String,
    pub summary: String,
    /// The records whose position this is.
    pub describes: Vec<Id>,
    /// Those that it describes only under other options, each with the address of that game.
    pub variants: Vec<(Id, String)>,
    pub proposer: Option<String>,
    pub is_complete: bool,
    pub is_curated: bool,
    pub description: String,
}

/// Options as the parameters of a game's address.
pub fn option_pairs(options: &[(String, String)]) -> Vec<(String, String)> {
    quinal_table::option_pairs(options.iter().map(|(name, value)| (&**name, &**value)))
}

/// The records that some rules describe only under other options, each with the address of that game.
fn variants(prepared: &Prepared, urls: &Urls) -> Vec<(Id, String)> {
    let (mut seen, mut variants) = (prepared.described(), Vec::new());
    for (id, options) in prepared.playable.described() {
        if !seen.contains(&id) {
            seen.push(id.clone());
            let href = urls.below(&prepared.playable.id, &query_string(option_pairs(&options)));
            variants.push((id, href));
        }
    }
    variants
}

impl Diagram {
    pub fn of_start(playable: &Arc<Playable>, urls: &Urls) -> Result<Self, WebError> {
        Ok(Self::new(&playable.prepare(&[])?, urls))
    }

    pub fn new(prepared: &Prepared, urls: &Urls) -> Self {
        let (playable, rules, source) = (
            &prepared.playable,
            &prepared.rules,
            &prepared.playable.source,
        );
        let query = query_string(option_pairs(&prepared.options()));
        Self {
            href: urls.below(&playable.id, &query),
            image: urls.below(&playable.id, &format!("/diagram.svg{query}")),
            title: source.title.clone(),
            summary: source.summary.clone(),
            describes: prepared.described(),
            variants: variants(prepared, urls),
            proposer: source.proposer.clone(),
            is_complete: source.unmodelled().next().is_none(),
            is_curated: playable.is_curated(),
            description: describe(rules, rules.start()),
        }
    }
}
