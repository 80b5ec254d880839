//! JSON Lines, as `quinal export --format jsonl` writes them: an evidence record on each line.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Deserialize;
use serde_json::Value;

use crate::batch::{Batch, Entry};
use crate::error::Fault;
use crate::exported::{self, Linked};
use quinal_model::{
    Board, Evidence, EvidenceField, Illustration, Kind, Link, Location, OriginKind, Point, Record,
    Tags, Translation, Years, text,
};

/// Once parsed, a small value takes a hundred times the space of its JSON.
const MAX_VALUES: usize = 200_000;
/// Members that are not read, because the archive works them out again.
const DERIVED: [&str; 5] = [
    "title",
    "modern_place",
    "revision",
    "citations",
    "reconstructions",
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct ExportedEvidence {
    id: String,
    #[serde(rename = "type")]
    kind: Option<String>,
    game: Option<Reference>,
    ruleset: Option<Reference>,
    date: Option<ExportedDate>,
    location: Option<String>,
    points: Vec<Point>,
    areas: Vec<String>,

    summary: Option<String>,
    rules: Option<String>,
    content: Option<String>,
    board: Option<Board>,
    translations: Vec<Translation>,
    illustrations: Vec<Illustration>,
    confidence: Option<i32>,
    tags: Tags,
    features: Vec<String>,
    sources: Vec<Reference>,
    compiler: Option<String>,
    added: Option<String>,
    curated: Vec<String>,
    warnings: Vec<String>,
    /// The one-line fields, and the members that are not read.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct Reference {
    id: Option<String>,
    #[serde(alias = "text")]
    name: Option<String>,
    pages: Option<String>,
}

#[derive(Deserialize)]
struct ExportedDate {
    earliest: Option<i32>,
    latest: Option<i32>,
    text: Option<String>,
}

pub fn is_lines(head: &str) -> bool {
    head.trim_start().starts_with('{')
}

pub fn read(lines: &str, label: &str) -> Result<Batch, Fault> {
    let mut batch = Batch::new(OriginKind::Sheet, label);
    let (mut linked, mut unread, mut seen) = (Linked::default(), BTreeSet::new(), HashMap::new());
    for (number, json) in (1..)
        .zip(lines.lines())
        .filter(|(_, json)| !json.trim().is_empty())
    {
        let fault = |cause: String| Fault::at(number, cause);
        quinal_budget::check().map_err(Fault::whole)?;
        if text::count_json_values(json.as_bytes()) > MAX_VALUES {
            return Err(fault(format!(
                "a record may have {MAX_VALUES} values at most"
            )));
        }
        let mut reader = serde_json::Deserializer::from_str(json);
        let unsound = |cause: String| {
            fault(format!(
                "this is not a whole evidence record in JSON ({cause})"
            ))
        };
        let line: ExportedEvidence = serde_path_to_error::deserialize(&mut reader)
            .map_err(|error| unsound(error.to_string()))?;
        reader.end().map_err(|error| unsound(error.to_string()))?;
        for name in line.others.keys() {
            if !DERIVED.contains(&name.as_str())
                && EvidenceField::lines().all(|field| field.name != name)
            {
                unread.insert(name.clone());
            }
        }
        let id = exported::id(Kind::Evidence, &line.id)
            .map_err(|cause| fault(format!("id: {cause}")))?;
        if let Some(first) = seen.insert(id.clone(), number) {
            return Err(fault(format!("{id} is also on line {first}")));
        }
        let record = Record::Evidence(evidence(line, number, &mut linked).map_err(fault)?.into());
        record
            .check_sizes()
            .map_err(|(field, cause)| fault(format!("{field}: {cause}")))?;
        batch.entries.push(Entry {
            id,
            record,
            line: number,
        });
    }
    batch.entries.extend(linked.entries());
    if !unread.is_empty() {
        batch.notes.push(format!(
            "members that were not read: {}",
            Vec::from_iter(unread).join(", ")
        ));
    }
    Ok(batch)
}

fn evidence(
    line: ExportedEvidence,
    number: usize,
    linked: &mut Linked,
) -> Result<Evidence, String> {
    let mut link = |kind: Kind, to: &Reference, game: Option<&Link>| match (&to.id, &to.name) {
        (Some(id), name) => {
            let id = exported::id(kind, id).map_err(|cause| format!("{}: {cause}", kind.name()))?;
            Ok(linked.link(
                id,
                name.as_deref(),
                game.and_then(|game| game.id.as_ref()),
                number,
            ))
        }
        (None, Some(name)) => Ok(Link::named(name)),
        (None, None) => Err(format!("{}: it needs an id or a name", kind.name())),
    };
    let is_curated = |field: &str| line.curated.iter().any(|curated| curated == field);
    let game = line
        .game
        .map(|game| link(Kind::Game, &game, None))
        .transpose()?;
    let clean = |value: Option<String>| value.as_deref().and_then(text::clean);
    let mut evidence = Evidence {
        kind: clean(line.kind),
        ruleset: line
            .ruleset
            .map(|ruleset| link(Kind::Ruleset, &ruleset, game.as_ref()))
            .transpose()?,
        game,
        areas: line.areas,

        summary: clean(line.summary),
        rules: clean(line.rules),
        content: clean(line.content),
        board: exported::board(line.board, &line.curated)?,
        translations: line.translations,
        illustrations: line.illustrations,
        confidence: line.confidence,

        features: line.features,
        compiler: line.compiler,
        added: line.added,
        ..Evidence::default()
    };
    for field in EvidenceField::tags() {
        (field.set)(&mut evidence, line.tags.get(field).to_vec());
    }
    for field in EvidenceField::lines() {
        let value = line.others.get(field.name).unwrap_or(&Value::Null);
        let text =
            Option::deserialize(value).map_err(|cause| format!("{}: {cause}", field.name))?;
        (field.set)(&mut evidence, Vec::from_iter(clean(text)));
    }
    evidence
        .translations
        .retain(|one| !one.derived || is_curated("translations"));
    evidence
        .illustrations
        .retain(|one| !one.derived || is_curated("illustrations"));
    for illustration in &mut evidence.illustrations {
        illustration.image = illustration.digest().map(Illustration::image_path);
    }
    for source in &line.sources {
        let link = link(Kind::Source, source, None)?;
        if let Some(pages) = source.pages.clone()
            && is_curated("source_pages")
        {
            evidence.source_pages.insert(link.key(Kind::Source), pages);
        }
        text::push_new(&mut evidence.sources, link);
    }
    if let Some(ExportedDate {
        earliest,
        latest,
        text,
    }) = line.date
    {
        exported::set_date(
            &mut evidence,
            text.as_deref(),
            Years { earliest, latest },
            &line.warnings,
        )
        .map_err(|cause| format!("date: {cause}"))?;
    }
    match line.location {
        Some(published) => exported::set_location(&mut evidence, &published, &line.warnings),
        None if line.points.is_empty() => {}
        None => {
            let written = Location::of_points(line.points).published;
            evidence.location =
                Some(Location::typed(&written).map_err(|cause| format!("points: {cause}"))?);
        }
    }
    line.warnings
        .iter()
        .for_each(|message| exported::carry_warning(&mut evidence, message));
    evidence.curated = line.curated;
    Ok(evidence)
}
