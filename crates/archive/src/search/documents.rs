//! What the index holds of each kind of record.

use std::collections::BTreeSet;

use crate::base::{Result, Snapshot};
use crate::views::derived::{citations, find_spot, modern_place, place_names, span};
use quinal_model::{
    Evidence, EvidenceField, Game, Kind, NoBoard, Record, Ruleset, cited_pages,
    with_parent_categories,
};
use quinal_search::{BoardFacts, Document, Text, Whereabouts};
use quinal_store::Stored;

/// A record's running text by field, the fittest for a snippet first.
pub fn passages(record: &Record) -> Vec<(&'static str, &str)> {
    let fields: Vec<(&str, &Option<String>)> = match record {
        Record::Evidence(e) => vec![
            ("content", &e.content),
            ("rules", &e.rules),
            ("summary", &e.summary),
        ],
        Record::Game(g) => vec![
            ("description", &g.description),
            ("rules", &g.rules),
            ("summary", &g.summary),
        ],
        Record::Ruleset(r) => vec![
            ("rules", &r.rules),
            ("description", &r.description),
            ("synopsis", &r.synopsis),
            ("summary", &r.summary),
        ],
        Record::Reconstruction(r) => vec![("summary", &r.summary)],
        Record::Area(_) | Record::Source(_) => Vec::new(),
    };
    let filled = fields
        .into_iter()
        .filter_map(|(field, text)| Some((field, text.as_deref()?)));
    let mut passages: Vec<_> = filled.collect();
    // Translations and captions that were recognised in the content are in it already.
    if let Record::Evidence(evidence) = record {
        for translation in evidence.translations.iter().filter(|one| !one.derived) {
            let texts = std::iter::once(&translation.text).chain(&translation.original);
            passages.extend(texts.map(|text| ("translations", text.as_str())));
        }
        let captions = evidence.illustrations.iter().filter(|one| one.curated);
        passages.extend(captions.map(|one| ("illustrations", one.description.as_str())));
    }
    passages
}

/// Adds values of a facet. The facet `tagged` counts the records that have any.
fn count_by(document: &mut Document, filter: &'static str, values: &[impl ToString]) {
    let facets = values.iter().map(|value| (filter, value.to_string()));
    document.facets.extend(facets);
    if !values.is_empty() {
        document.facets.push(("tagged", filter.to_owned()));
    }
}

/// Adds tags as words and as values of a facet.
fn tag(document: &mut Document, filter: &'static str, values: &[String]) {
    count_by(document, filter, values);
    document.add(Text::Tags, values);
}

pub(super) fn document(snapshot: &mut Snapshot, stored: &Stored) -> Result<Document> {
    let Stored { id, record, .. } = stored;
    let passage = |(field, text): (&str, &str)| match field {
        "rules" => (Text::Rules, text.to_owned()),
        _ => (Text::Content, text.to_owned()),
    };
    let mut document = Document {
        texts: passages(record).into_iter().map(passage).collect(),
        ..Document::new(id.clone())
    };
    if !matches!(record, Record::Game(_)) {
        document.add(Text::Names, &record.name().map(str::to_owned));
    }
    for target in record
        .targets()
        .iter()
        .filter(|target| target.kind() != Kind::Area)
    {
        let values = match target.kind() {
            Kind::Game => &mut document.facets,
            _ => &mut document.keys,
        };
        values.push((target.kind().name(), target.to_string()));
        document.add(
            if target.kind() == Kind::Source {
                Text::Sources
            } else {
                Text::Tags
            },
            &snapshot.name(target)?,
        );
    }
    let catalog = snapshot.catalog()?;
    let own_rules: Vec<_> = match record {
        Record::Evidence(evidence) => {
            let related = catalog.related(id, evidence.game_id());
            related.into_iter().map(|(_, entry)| entry).collect()
        }
        Record::Game(_) => catalog.linked_to(id).iter().map(AsRef::as_ref).collect(),
        _ => Vec::from_iter(catalog.entry(id).map(AsRef::as_ref)),
    };
    let mut concepts = BTreeSet::new();
    for playable in own_rules.iter().filter_map(|entry| entry.parsed().ok()) {
        concepts.extend(playable.concepts().iter().copied());
    }
    count_by(&mut document, "concept", &Vec::from_iter(concepts));
    let mut is_playable = !catalog.linked_to(id).is_empty();
    match record {
        Record::Evidence(evidence) => {
            describe_evidence(snapshot, evidence, &mut document)?;
            is_playable = !own_rules.is_empty();
        }
        Record::Game(game) => describe_game(game, &mut document),
        Record::Ruleset(ruleset) => describe_ruleset(ruleset, &mut document),
        Record::Area(_) | Record::Source(_) | Record::Reconstruction(_) => return Ok(document),
    }
    document.facets.push(("playable", is_playable.to_string()));
    Ok(document)
}

fn describe_evidence(
    snapshot: &mut Snapshot,
    evidence: &Evidence,
    document: &mut Document,
) -> Result<()> {
    if let Some(id) = evidence.game.as_ref().and_then(|link| link.id.as_ref())
        && let Some(Stored {
            record: Record::Game(game),
            ..
        }) = snapshot.db.live(id)?
    {
        document.add(Text::Names, game.names());
        count_by(
            document,
            "category",
            &with_parent_categories(&game.categories),
        );
    }
    let modern = modern_place(snapshot, evidence)?;
    if let Some(place) = &modern {
        count_by(document, "country", &place.countries);
        count_by(document, "continent", &place.continents);
    }
    tag(document, "type", evidence.kind.as_slice());
    for field in EvidenceField::tags() {
        tag(document, field.name, (field.get)(evidence));
    }
    for field in EvidenceField::lines() {
        document.add(Text::Content, (field.get)(evidence));
    }
    for translation in &evidence.translations {
        document.add(Text::Tags, &translation.translator);
    }
    for illustration in &evidence.illustrations {
        document.add(
            Text::Tags,
            illustration.folio.iter().chain(&illustration.credit),
        );
    }
    let board = evidence.shown_board();
    match &board {
        Some(board) => count_by(document, "board_description", &[&board.description]),
        None => document
            .facets
            .push(("no_board", NoBoard::of(evidence).reason().to_owned())),
    }
    for (name, is_had) in [
        ("board", board.is_some()),
        ("translation", !evidence.translations.is_empty()),
        ("illustration", !evidence.illustrations.is_empty()),
        (
            "image",
            evidence.illustrations.iter().any(|one| one.image.is_some()),
        ),
        ("curation", !evidence.curated.is_empty()),
        ("uncertainty", !evidence.uncertainty.is_empty()),
        ("warning", !evidence.warnings.is_empty()),
    ] {
        if is_had {
            document.facets.push(("has", name.to_owned()));
        }
    }
    describe_citations(snapshot, evidence, document)?;

    let points = evidence
        .location
        .as_ref()
        .map(|location| location.points.clone())
        .unwrap_or_default();
    if let Some(board) = board {
        count_by(document, "shape", &[board.shape.name()]);
        document.board = Some(BoardFacts {
            board,
            spot: find_spot(snapshot, &points, &evidence.areas, &evidence.uncertainty)?,
            trust: evidence.trust(),
        });
    }
    document.add(Text::Areas, &evidence.areas);
    document.keys.extend(
        evidence
            .areas
            .iter()
            .map(|area| ("named_area", area.clone())),
    );
    let years = evidence.years();
    document.year = years.earliest.or(years.latest);
    document
        .facets
        .push(("dated", document.year.is_some().to_string()));
    document.whereabouts = Some(Whereabouts {
        kind: evidence.kind.clone(),
        span: span(snapshot, evidence)?,
        points,
        areas: evidence.areas.clone(),
        places: place_names(evidence, modern.as_ref()),
    });
    Ok(())
}

fn describe_citations(
    snapshot: &mut Snapshot,
    evidence: &Evidence,
    document: &mut Document,
) -> Result<()> {
    let mut add_pages = |year: &str, pages: &str| {
        let texts = cited_pages(pages).map(|page| (Text::Pages, format!("{year} {page}")));
        document.texts.extend(texts);
    };
    for citation in citations(snapshot, evidence)? {
        document.keys.push(("cites", citation.source.to_string()));
        if !evidence.source_pages.contains_key(&citation.source) {
            add_pages(
                &citation.year,
                citation.pages.as_deref().unwrap_or_default(),
            );
        }
    }
    for (source, pages) in &evidence.source_pages {
        if let Some(key) = snapshot.names()?.bibliography().key(source) {
            add_pages(&key.year_as_cited(), pages);
        }
    }
    Ok(())
}

fn describe_game(game: &Game, document: &mut Document) {
    document.add(Text::Names, game.names());
    tag(document, "period", &game.periods);
    tag(document, "region", &game.regions);
    count_by(
        document,
        "category",
        &with_parent_categories(&game.categories),
    );
    document.add(Text::Tags, &game.categories);
    document.add(Text::Areas, &game.origin);
    document.add(Text::Sources, game.author.iter().chain(&game.reference));
}

fn describe_ruleset(ruleset: &Ruleset, document: &mut Document) {
    tag(document, "type", ruleset.kind.as_slice());
    document.add(Text::Areas, &ruleset.origin);
    document.add(
        Text::Sources,
        ruleset.author.iter().chain(&ruleset.reference),
    );
}
