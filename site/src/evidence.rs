//! The page of one evidence record.

use askama::Template;

use crate::boards::BoardFigure;
use crate::diagram::{Diagram, option_pairs};
use crate::passages::MarkedText;
use crate::play::{self, Clauses, Panel};
use crate::prose;
use crate::reply::Reply;
use crate::same_game;
use quinal_archive::games::{self, CitedText, TextField};
use quinal_archive::views::{self, EvidenceView, History, ReconstructionView};
use quinal_archive::{Snapshot, images};
use quinal_export::{ExportedRecord, MetaTags};
use quinal_model::Illustration;
use quinal_web::{Urls, WebError, query_string};

#[derive(Template)]
#[template(path = "evidence.html")]
struct EvidencePage<'a> {
    urls: Urls,
    record: &'a EvidenceView,
    entry: ExportedRecord<'a>,
    meta_tags: MetaTags,
    history: History,
    board: Option<BoardFigure<'a>>,
    content: Option<MarkedText<'a>>,
    rules: Option<MarkedText<'a>>,
    summary: Option<MarkedText<'a>>,
    /// The simulator, for the first reconstruction that the record describes.
    bench: Option<Simulator<'a>>,
    /// The other reconstructions that it describes.
    diagrams: Vec<Diagram>,
    /// Each illustration with its number, and whether the archive has its image.
    illustrations: Vec<(usize, &'a Illustration, bool)>,
}

struct Simulator<'a> {
    /// The game's own page, under this record's options.
    href: String,
    rules: &'a ReconstructionView,
    panel: &'a Panel,
    clauses: Clauses<'a>,
}

pub fn show(
    snapshot: &mut Snapshot,
    record: &EvidenceView,
    history: History,
    urls: &Urls,
) -> Result<Reply, WebError> {
    let mut described = Vec::new();
    for playable in games::playables_of(snapshot, &record.id)? {
        // Options that do not compile must not take the record's page with them.
        described.extend(playable.prepare(&playable.options_for(&record.id)).ok());
    }
    let (mut simulator, mut texts) = (None, Vec::new());
    let (mut play_page, mut options) = (String::new(), Vec::new());
    if let Some(prepared) = described.first() {
        let panel = play::opening(prepared, urls)?;
        texts = games::cited_texts_of(snapshot, prepared, vec![record.id.clone()])?;
        simulator = Some((views::reconstruction_alone(snapshot, prepared)?, panel));
        (play_page, options) = (
            urls.page(&prepared.playable.id),
            option_pairs(&prepared.options()),
        );
    }
    let href = |name: &str| {
        let clause = ("clause".to_owned(), name.to_owned());
        let query = query_string(options.iter().cloned().chain([clause]));
        format!("{play_page}{query}#clause-{name}")
    };
    // An old revision's text may not be the one in which the passages were found.
    let passages = |field: TextField, text: &str| {
        let is_it = |cited: &&CitedText| {
            cited.record == record.id && cited.field == field && cited.text == text
        };
        texts
            .iter()
            .find(is_it)
            .map_or(&[][..], |cited| &cited.passages)
    };
    let [content, rules, summary] = [
        (TextField::Content, &record.content, &record.citations[..]),
        (TextField::Rules, &record.rules, &[]),
        (TextField::Paraphrase, &record.summary, &[]),
    ]
    .map(|(field, text, citations)| {
        text.as_deref()
            .map(|text| MarkedText::new(urls, text, citations, passages(field, text), None, &href))
    });
    let mut illustrations = Vec::new();
    for (number, illustration) in (1..).zip(&record.illustrations) {
        illustrations.push((
            number,
            illustration,
            images::image_of(snapshot, illustration)?.is_some(),
        ));
    }
    let entry = ExportedRecord::new(record, Some(&urls.base()), Vec::new());
    Reply::of(&EvidencePage {
        urls: urls.clone(),
        illustrations,
        record,
        board: BoardFigure::of(record, urls),
        meta_tags: MetaTags::of_evidence(&entry),
        entry,
        history,
        content,
        rules,
        summary,
        bench: simulator.as_ref().map(|(rules, panel)| Simulator {
            href: format!("{play_page}{}", query_string(options.clone())),
            rules,
            panel,
            clauses: Clauses::new(urls, rules, None, href),
        }),
        diagrams: described
            .iter()
            .skip(1)
            .map(|prepared| Diagram::new(prepared, urls))
            .collect(),
    })
}

impl EvidencePage<'_> {
    fn first_illustration(&self, is_curated: bool) -> Option<&Illustration> {
        self.record
            .illustrations
            .iter()
            .find(|one| one.curated == is_curated)
    }

    /// How the board of the game that is shown differs from the record's.
    fn differences(&self, slug: &str) -> &[String] {
        let mut links = self.record.reconstructions.iter();
        let link = links.find(|link| link.slug == slug);
        link.map_or(&[], |link| &link.differences)
    }

    fn has_images(&self) -> bool {
        self.illustrations.iter().any(|(.., has_image)| *has_image)
    }
}
