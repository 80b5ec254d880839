use serde::Serialize;

use super::{Named, RelatedReconstruction, Stored, View, derived, messages, wrong_kind};
use crate::base::{Result, Snapshot};
use quinal_model::{
    Board, Citation, EvidenceField, Id, Illustration, Link, ModernPlace, Point, Record, Span, Tags,
    Translation, Years, text,
};

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Evidence))]
pub struct EvidenceView {
    pub id: Id,
    pub revision: i32,
    /// What and where it is, for people to read. It is derived from the opening of `content`, or else
    /// from the game and the type, and from the place. It may change between releases.
    pub title: String,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub game: Option<Named>,
    pub ruleset: Option<RulesetLink>,
    pub date: DateView,
    /// The coordinates as published.
    pub location: Option<String>,
    pub points: Vec<Point>,
    /// The names of areas.
    pub areas: Vec<String>,
    /// Null if it has no place, or none on land.
    pub modern_place: Option<ModernPlace>,
    /// A museum's or an excavation's number for the object.
    pub inventory: Option<String>,
    /// The archive's model-written paraphrase. It is no one's published text.
    pub summary: Option<String>,
    /// DLP's summary of the rules that the evidence gives.
    pub rules: Option<String>,
    /// DLP's description of the evidence, with whatever it quotes.
    pub content: Option<String>,
    /// Null if the record gives none.
    pub board: Option<Board>,
    pub translations: Vec<Translation>,
    pub illustrations: Vec<Illustration>,
    /// DLP's confidence, from 0 to 100.
    pub confidence: Option<i32>,
    pub tags: Tags,
    /// What DLP notes that the record shows about play.
    pub features: Vec<String>,
    pub sources: Vec<CitedSource>,
    /// The citations that were recognised in `content`, in its order.
    pub citations: Vec<CitationView>,
    pub reconstructions: Vec<RelatedReconstruction>,
    /// Who entered the record at DLP.
    pub compiler: Option<String>,
    /// When it was entered at DLP.
    pub added: Option<String>,
    /// The fields that are not DLP's or the corpus's, but a curator's or a spreadsheet's.
    pub curated: Vec<String>,
    /// Doubts about values, which are kept as published.
    pub warnings: Vec<String>,
    /// The names of its modern countries and of its areas.
    #[serde(skip)]
    pub places: Vec<String>,
    /// The one-line fields again, for pages and exports that go through them all.
    #[serde(skip)]
    lines: Vec<(&'static EvidenceField, String)>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Date))]
pub struct DateView {
    #[serde(flatten)]
    pub years: Years,
    /// As published or typed. DLP's has both ends, with `?` for one that is missing.
    pub text: Option<String>,
    /// Only where one end is missing: the range that period filters use, which takes that end from
    /// the earliest or latest of all the evidence for the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inferred: Option<Years>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Citation))]
pub struct CitationView {
    /// As it stands in `content`.
    pub text: String,
    pub source: Id,
    pub pages: Option<String>,
    /// Why it is only guessed to mean that source, or null if it surely does.
    pub guess: Option<&'static str>,
    #[serde(skip)]
    pub range: std::ops::Range<usize>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RulesetLink {
    /// Null if a portal page names a ruleset that the archive does not have.
    pub id: Option<Id>,
    pub name: String,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CitedSource {
    pub id: Id,
    pub text: String,
    /// As a curator gave them, or else from the citations in `content` that surely mean this source.
    pub pages: Option<String>,
}

impl EvidenceView {
    pub fn is_curated(&self, field: &str) -> bool {
        self.curated.iter().any(|curated| curated == field)
    }

    /// Those of its uncertainties that bear on which game its board is for.
    pub fn doubts_of_its_game(&self) -> Option<String> {
        let tags = self.tags.uncertainty().iter().map(String::as_str);
        let doubts: Vec<_> = tags
            .filter(|tag| quinal_model::doubts_its_game(tag))
            .collect();
        (!doubts.is_empty()).then(|| doubts.join("; "))
    }

    /// The one-line fields that have a value, each with its title.
    pub fn titled_lines(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.lines
            .iter()
            .map(|(field, line)| (field.title, line.as_str()))
    }

    pub fn line(&self, field: &EvidenceField) -> Option<&str> {
        let (_, line) = self.lines.iter().find(|(own, _)| own.name == field.name)?;
        Some(line)
    }

    /// The lists of tags that are not empty, each with its title and its filter's name.
    pub fn titled_tags(&self) -> Vec<(String, &'static str, &[String])> {
        let mut lists = Vec::new();
        for field in EvidenceField::tags_as_shown() {
            let tags = self.tags.get(field);
            if tags.is_empty() {
                continue;
            }
            let title = if field.is_caveat() && !self.is_curated(field.name) {
                format!("DLP’s {}", field.title.to_lowercase())
            } else {
                field.title.to_owned()
            };
            lists.push((title, field.name, tags));
        }
        lists
    }
}

/// The pages given by those citations that surely mean this source.
fn sure_pages(citations: &[CitationView], source: &Id) -> Option<String> {
    let mut pages = Vec::new();
    for citation in citations
        .iter()
        .filter(|citation| citation.source == *source && citation.guess.is_none())
    {
        if let Some(cited) = &citation.pages {
            text::push_new(&mut pages, cited.as_str());
        }
    }
    (!pages.is_empty()).then(|| pages.join(", "))
}

impl View for EvidenceView {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self> {
        snapshot.cached(&stored.id, Some(stored.revision), |snapshot| {
            Ok((Self::new(snapshot, stored.clone())?, stored.bytes))
        })
    }
}

impl EvidenceView {
    fn new(snapshot: &mut Snapshot, stored: Stored) -> Result<Self> {
        let (id, revision) = (stored.id, stored.revision);
        let Record::Evidence(mut evidence) = stored.record else {
            return Err(wrong_kind(&id));
        };
        let tags = Tags::of(&evidence);
        let board = evidence.shown_board();
        let mut lines = Vec::new();
        for field in EvidenceField::lines() {
            if let Some(line) = (field.get)(&evidence).first() {
                lines.push((field, line.clone()));
            }
        }
        let modern_place = derived::modern_place(snapshot, &evidence)?;
        let years = evidence.years();
        let inferred = derived::span(snapshot, &evidence)?
            .filter(|span| span.inferred)
            .map(Span::years);
        let content = evidence.content.as_deref().unwrap_or_default();
        let view = |Citation {
                        range,
                        source,
                        pages,
                        guess,
                        ..
                    }| CitationView {
            text: content[range.clone()].to_owned(),
            source,
            pages,
            guess,
            range,
        };
        let citations: Vec<_> = derived::citations(snapshot, &evidence)?
            .into_iter()
            .map(view)
            .collect();
        let game = match &evidence.game {
            Some(link) => snapshot.linked(link)?,
            None => None,
        };
        let places = derived::place_names(&evidence, modern_place.as_ref());
        let title = evidence.title(game.as_ref().map(|game| &*game.name), modern_place.as_ref());
        let ruleset = match evidence.ruleset {
            Some(Link { id: Some(id), .. }) => Some(RulesetLink {
                name: snapshot.named(&id)?.name,
                id: Some(id),
            }),
            link => link
                .and_then(|link| link.name)
                .map(|name| RulesetLink { id: None, name }),
        };
        let mut sources = Vec::new();
        for link in &evidence.sources {
            sources.extend(snapshot.linked(link)?.map(|source| {
                CitedSource {
                    pages: evidence
                        .source_pages
                        .remove(&source.id)
                        .or_else(|| sure_pages(&citations, &source.id))
                        .filter(|pages| !pages.is_empty()),
                    id: source.id,
                    text: source.name,
                }
            }));
        }
        let catalog = snapshot.catalog()?;
        let related = catalog.related(&id, game.as_ref().map(|game| &game.id));
        let reconstructions = related
            .into_iter()
            .map(|(relation, entry)| {
                RelatedReconstruction::new(&id, board.as_ref(), relation, entry)
            })
            .collect();
        let (location, points) = evidence
            .location
            .map(|place| (place.published, place.points))
            .unzip();
        Ok(Self {
            id,
            revision,
            title,
            places,
            kind: evidence.kind,
            game,
            ruleset,
            date: DateView {
                years,
                text: evidence.date.map(|date| date.published),
                inferred,
            },
            location,
            points: points.unwrap_or_default(),
            areas: evidence.areas,
            modern_place,
            inventory: evidence.inventory,
            curated: evidence.curated,
            summary: evidence.summary,
            rules: evidence.rules,
            content: evidence.content,
            board,
            translations: evidence.translations,
            illustrations: evidence.illustrations,
            confidence: evidence.confidence,
            tags,
            lines,
            features: evidence.features,
            sources,
            citations,
            reconstructions,
            compiler: evidence.compiler,
            added: evidence.added,
            warnings: messages(evidence.warnings),
        })
    }
}
