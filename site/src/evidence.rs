//! The page of one evidence record.

use askama::Template;

use crate::boards::BoardFigure;
use crate::diagram::Diagram;
use crate::passages::MarkedText;
use crate::play::{Engine, Opening};
use crate::prose;
use crate::reply::Reply;
use crate::same_game;
use quinal_archive::games::{self, TextField};
use quinal_archive::search::{self, Thumbnail};
use quinal_archive::views::{EvidenceView, History};
use quinal_archive::{Snapshot, images};
use quinal_export::{BIBLIOGRAPHY_FORMATS, ExportedRecord, FORMATS, FormatInfo, MetaTags};
use quinal_model::{Illustration, OriginKind};
use quinal_table::{GameParams, Room};
use quinal_web::{Urls, WebError, json_route, page_route};

/// How many of its parallels a record's page shows.
const PARALLELS: usize = 6;

#[derive(Template)]
#[template(path = "evidence.html")]
struct EvidencePage<'a> {
    urls: Urls,
    record: &'a EvidenceView,
    entry: ExportedRecord<'a>,
    meta_tags: MetaTags,
    history: History,
    board: Option<BoardFigure<'a>>,
    parallels: Vec<Thumbnail>,
    content: Option<MarkedText<'a>>,
    rules: Option<MarkedText<'a>>,
    summary: Option<MarkedText<'a>>,
    /// The simulator, for the first reconstruction that the record describes.
    bench: Option<&'a Opening>,
    engine: Option<Engine>,
    /// Whether DLP's database has been imported, and has left the record without its text.
    has_dump: bool,
    /// The other reconstructions that it describes.
    diagrams: Vec<Diagram>,
    /// Each illustration with its number, and whether the archive has its image.
    illustrations: Vec<(usize, &'a Illustration, bool)>,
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
    let bench = described
        .first()
        .map(|prepared| Opening::of(snapshot, prepared, record, urls));
    let bench = bench.transpose()?;
    let bench = bench.as_deref();
    let href = |name: &str| {
        bench
            .map(|bench| bench.clause_href(urls, name))
            .unwrap_or_default()
    };
    let passages = |field| bench.map_or(&[][..], |bench| bench.passages(field));
    let [content, rules, summary] = [
        (TextField::Content, &record.content, &record.citations[..]),
        (TextField::Rules, &record.rules, &[]),
        (TextField::Paraphrase, &record.summary, &[]),
    ]
    .map(|(field, text, citations)| {
        text.as_deref()
            .map(|text| MarkedText::new(urls, text, citations, passages(field), None, &href))
    });
    let mut illustrations = Vec::new();
    for (number, illustration) in (1..).zip(&record.illustrations) {
        illustrations.push((
            number,
            illustration,
            images::image_of(snapshot, illustration)?.is_some(),
        ));
    }
    let entry = ExportedRecord::new(record, urls.base().as_deref(), Vec::new());
    Reply::of(&EvidencePage {
        urls: urls.clone(),
        illustrations,
        record,
        board: BoardFigure::of(snapshot, record, urls)?,
        parallels: search::thumbnails(snapshot, record, PARALLELS)?,
        meta_tags: MetaTags::of_evidence(&entry),
        entry,
        history,
        content,
        rules,
        summary,
        bench,
        engine: described.first().and_then(|prepared| {
            let route = page_route(&prepared.playable.id);
            Engine::of(urls, &route, &GameParams::default(), prepared, Room::Narrow)
        }),
        has_dump: record.content.is_none() && snapshot.has_imported(OriginKind::Dump)?,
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

    fn export_route(&self) -> String {
        format!(
            "{}?revision={}",
            json_route(&self.record.id),
            self.record.revision
        )
    }

    /// A static copy has the other formats only for the whole list.
    fn formats(&self) -> Vec<&'static FormatInfo> {
        let is_offered = |about: &&FormatInfo| {
            self.urls.is_live() || BIBLIOGRAPHY_FORMATS.contains(&about.format)
        };
        FORMATS.iter().filter(is_offered).collect()
    }

    fn viewer(&self, number: &usize) -> String {
        let rest = format!("/illustrations/{number}?revision={}", self.record.revision);
        self.urls.below(&self.record.id, &rest)
    }

    fn has_images(&self) -> bool {
        self.illustrations.iter().any(|(.., has_image)| *has_image)
    }
}
