//! A reconstruction at its starting position, as other pages show it.

use quinal_archive::games::{Playable, Prepared};
use quinal_model::Id;
use quinal_rules::drawing::describe;
use quinal_web::{Urls, query_string};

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
fn variants(playable: &Playable, described: &[Id], urls: &Urls) -> Vec<(Id, String)> {
    let (mut seen, mut variants) = (described.to_vec(), Vec::new());
    for (id, options) in playable.described() {
        if !seen.contains(&id) {
            seen.push(id.clone());
            let href = urls.below(&playable.id, &query_string(option_pairs(&options)));
            variants.push((id, href));
        }
    }
    variants
}

impl Diagram {
    /// Under the default options.
    pub fn of_start(playable: &Playable, urls: &Urls) -> Self {
        let description = playable.overview().map(|overview| overview.start.clone());
        Self::under(playable, &[], description.unwrap_or_default(), urls)
    }

    pub fn new(prepared: &Prepared, urls: &Urls) -> Self {
        let description = describe(&prepared.rules, prepared.rules.start());
        Self::under(&prepared.playable, &prepared.options(), description, urls)
    }

    fn under(
        playable: &Playable,
        options: &[(String, String)],
        description: String,
        urls: &Urls,
    ) -> Self {
        let (source, query) = (&playable.source, query_string(option_pairs(options)));
        let describes = playable.described_under(options);
        Self {
            href: urls.below(&playable.id, &query),
            image: urls.below(&playable.id, &format!("/diagram.svg{query}")),
            title: source.title.clone(),
            summary: source.summary.clone(),
            variants: variants(playable, &describes, urls),
            describes,
            proposer: source.proposer.clone(),
            is_complete: source.unmodelled().next().is_none(),
            is_curated: playable.is_curated(),
            description,
        }
    }
}
