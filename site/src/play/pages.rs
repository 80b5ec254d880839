//! What a game needs of the site around it: the addresses of its pages and its sources, and in a
//! static copy the engine.

use askama::Template;

use crate::diagram::option_pairs;
use quinal_archive::games::{CitedText, Prepared};
use quinal_archive::views::ReconstructionView;
use quinal_model::Id;
use quinal_table::standalone::Setting;
use quinal_table::{Clauses, GameParams, Marks, Pages, Permanent, Room};
use quinal_web::{Urls, page_route};

/// The engine's file in a static copy.
pub const ENGINE: &str = "assets/engine.wasm";

/// Tells the scripts of a static copy how to play a page's game.
#[derive(Template)]
#[template(path = "parts/engine.html")]
pub struct Engine {
    root: String,
    engine: String,
    rules: String,
    /// As JSON.
    setting: String,
}

/// The file in which a static copy has every version of a reconstruction.
pub fn rules_path(slug: &str) -> String {
    format!("play/{slug}/rules.json")
}

/// `route` is that of the page on which the game is played.
pub fn pages(urls: &Urls, route: &str, params: &GameParams, prepared: &Prepared) -> Pages {
    let playable = &prepared.playable;
    let (whole, embed) = (
        page_route(&playable.id),
        format!("/embed/{}", playable.source.slug),
    );
    let present = urls.present();
    let (own, permanent) = match urls.static_page() {
        None => {
            let permanent = Permanent {
                page: urls.absolute().to(&whole),
                embed: urls.absolute().to(&embed),
                diagram: Some(present.below(&playable.id, "/diagram.svg")),
            };
            (present.to(route), permanent)
        }
        // Each reading that the copy links to has a page. The engine plays any on the plain page.
        Some(page) => {
            let cited = |route: &str| match urls.base() {
                Some(base) => format!("{base}/{}", page.site.path(route)),
                None => urls.to(route),
            };
            let permanent = Permanent {
                page: cited(&whole),
                embed: cited(&embed),
                diagram: None,
            };
            let revision = params
                .revision
                .map(|number| ("revision".to_owned(), number.to_string()));
            let pairs = revision
                .into_iter()
                .chain(option_pairs(&prepared.options()));
            (urls.with_query(route, pairs), permanent)
        }
    };
    Pages {
        own,
        whole: (route == embed).then(|| present.to(&whole)),
        restart: present.to(route),
        edition: urls.edition().map(|edition| edition.name.clone()),
        permanent: params.draft.is_none().then_some(permanent),
    }
}

impl Engine {
    /// `None` unless this is a page of a copy that has the engine.
    pub fn of(
        urls: &Urls,
        route: &str,
        params: &GameParams,
        prepared: &Prepared,
        room: Room,
    ) -> Option<Self> {
        let page = urls.static_page().filter(|page| page.site.has_engine)?;
        let setting = Setting {
            pages: pages(urls, route, params, prepared),
            room,
            revision: prepared.playable.revision,
            options: prepared.options(),
        };
        Some(Self {
            root: page.root.clone(),
            engine: page.file(ENGINE),
            rules: page.file(&rules_path(&prepared.playable.source.slug)),
            setting: serde_json::to_string(&setting).expect("a setting is plain data"),
        })
    }
}

/// A reconstruction's clauses, to be read beside these texts.
pub fn clauses<'a>(
    urls: &Urls,
    view: &'a ReconstructionView,
    texts: &[CitedText],
    chosen: Option<&'a str>,
    href: &dyn Fn(&str) -> String,
) -> Clauses<'a> {
    let mut marks = Marks::new();
    let passages = texts.iter().flat_map(|text| &text.passages);
    for mark in passages.flat_map(|passage| &passage.clauses) {
        marks.entry(mark.name.clone()).or_insert(mark.is_guess);
    }
    let record_href = |id: &str| Some(urls.page(&Id::parse(id)?));
    Clauses::new(
        &view.options,
        &view.clauses,
        marks,
        chosen,
        href,
        &record_href,
    )
}
