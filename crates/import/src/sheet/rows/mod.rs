//! One row as an evidence record. A fault names its row and its column.

mod board;
mod cells;
mod date;
mod place;
mod place_header;

use serde_json::json;

pub use cells::Row;

use super::columns::words;
use crate::batch::Entry;
use crate::exported::{self, Linked};
use quinal_model::{
    EVIDENCE_FIELDS, Evidence, FieldKind, Id, Illustration, Kind, Link, Record, Translation, Years,
    evidence_type, text,
};

/// What a row of totals has where the others have their game.
const TOTALS: [&str; 4] = ["total", "totals", "subtotal", "grand total"];

type Result<T> = std::result::Result<T, String>;

impl Row<'_> {
    pub fn entry(&self, linked: &mut Linked) -> Result<Entry> {
        if self.cells.len() > self.columns.len() {
            return Err(format!(
                "row {}, column {}: it has no name in the header. If a cell holds the separator, put it in quotation marks",
                self.number,
                self.cells.len()
            ));
        }
        let mut evidence = Evidence {
            kind: if self.is_export {
                self.text("type")
            } else {
                self.read("type", evidence_type)?
            },
            game: self.game(linked)?,
            areas: self.list("areas", ';'),

            summary: self.text("model_written_summary"),
            rules: self.text("rules"),
            content: self.content(),
            translations: self.translation()?.into_iter().collect(),
            illustrations: self.illustration()?.into_iter().collect(),
            confidence: self.read("confidence", |cell| confidence(cell, self.is_export))?,

            curated: self.list("curated", ';'),
            ..Evidence::default()
        };
        for field in EVIDENCE_FIELDS {
            let values = match field.kind {
                FieldKind::Line => Vec::from_iter(self.text(field.name)),
                FieldKind::Tags { usual, .. } if !self.is_export => self.tags(field.name, usual),
                FieldKind::Tags { .. } => self.list(field.name, ';'),
            };
            (field.set)(&mut evidence, values);
        }
        evidence.board = self.board(&evidence)?;
        self.date(&mut evidence)?;
        self.place(&mut evidence)?;
        self.sources(&mut evidence, linked)?;
        self.warn_of_errors(&mut evidence);
        for message in self.warnings() {
            exported::carry_warning(&mut evidence, &message);
        }
        let given = self.given_id()?;
        if given.is_none() {
            self.check_is_a_new_record(&evidence)?;
        }
        if !self.is_export || given.is_none() {
            let stated = Record::Evidence(evidence.clone().into()).values();
            evidence.curated = stated.into_iter().map(|(field, _)| field).collect();
        } else if evidence.board.is_some() {
            text::push_new(&mut evidence.curated, "board".to_owned());
        }
        // An empty game is what a new row says of it, but a row with an id only leaves it as it is.
        if given.is_none() {
            text::push_new(&mut evidence.curated, "game".to_owned());
        }
        let id = given.unwrap_or_else(|| self.own_id(&evidence));
        let record = Record::Evidence(evidence.into());
        record
            .check_sizes()
            .map_err(|(field, cause)| self.fault(&field, cause))?;
        Ok(Entry {
            id,
            record,
            line: self.number,
        })
    }

    /// Refuses a row that is really a heading, a note or a total.
    fn check_is_a_new_record(&self, evidence: &Evidence) -> Result<()> {
        let game = self.cell("game").unwrap_or_default();
        let mut filled = self.cells.iter().filter(|cell| !cell.is_empty());
        let (first, is_alone) = (
            filled.next().map_or("", |cell| cell),
            filled.next().is_none(),
        );
        let label = if evidence.game.is_some() { game } else { first };
        let cause = if is_alone && evidence.game.is_none() {
            "it is empty, and the row has only one cell; delete it if it is a heading or a note"
        } else if is_alone && first == game {
            "the row has nothing else; delete it if it is a heading or a note"
        } else if self.cells_of("game").contains(&(game, game)) {
            "the row is a second line of the header; join it to the first"
        } else if TOTALS.contains(&text::name_key(label).trim_end_matches(':')) {
            "the row is a total of the others; delete it"
        } else {
            return Ok(());
        };
        Err(self.fault("game", cause))
    }

    /// The row's full id, if it has one. A scholar's own numbering is no id: their 17 is not DLP's.
    fn given_id(&self) -> Result<Option<Id>> {
        let is_id = |cell: &str| {
            words(cell)
                .first()
                .is_some_and(|first| first == "dlp" || first == "quinal")
        };
        if !self.cell("id").is_some_and(is_id) {
            return Ok(None);
        }
        self.read("id", |cell| exported::id(Kind::Evidence, cell))
    }

    /// The id of a new record: from its key, or else from what it says, however that is spelled.
    fn own_id(&self, evidence: &Evidence) -> Id {
        let keys: Vec<_> = self
            .cells_of("key")
            .into_iter()
            .map(|(_, key)| key)
            .collect();
        if !keys.is_empty() {
            return Id::from_name(Kind::Evidence, &keys.join("\u{1f}"));
        }
        let points = evidence.location.iter().flat_map(|place| &place.points);
        let points: Vec<_> = points
            .map(|point| format!("{:.3} {:.3}", point.lat, point.lon))
            .collect();
        let mut stated = Record::Evidence(evidence.clone().into()).values();
        // A date or a place that could not be read has only its text to go by.
        if evidence.date.is_none() || evidence.years() != Years::default() {
            stated.insert("date".to_owned(), json!(evidence.years()));
        }
        if evidence.location.is_none() || !points.is_empty() {
            stated.insert("location".to_owned(), json!(points));
        }
        stated.insert("id".to_owned(), json!(self.cell("id")));
        Id::from_name(
            Kind::Evidence,
            &json!(stated).to_string().replace("\\n", " "),
        )
    }

    fn game(&self, linked: &mut Linked) -> Result<Option<Link>> {
        let name = self.cell("game");
        let read_id = |cell: &str| {
            Id::parse_as(Kind::Game, cell).map_or_else(|| exported::id(Kind::Game, cell), Ok)
        };
        Ok(match (self.read("game_id", read_id)?, name) {
            (Some(id), name) if self.is_export => Some(linked.link(id, name, None, self.number)),
            (Some(id), _) => Some(Link::to(id)),
            (None, Some(name)) => Some(
                exported::id(Kind::Game, name)
                    .map_or_else(|_| Link::named(text::one_line(name)), Link::to),
            ),
            (None, None) => None,
        })
    }

    /// The content. If several columns give it, each stands on a line, after its name.
    fn content(&self) -> Option<String> {
        let columns = self
            .columns
            .iter()
            .filter(|column| column.field == Some("content"));
        if columns.count() < 2 {
            return self.text("content");
        }
        let line = |(name, cell): (&str, &str)| {
            if name.is_empty() {
                cell.to_owned()
            } else {
                format!("{name}: {cell}")
            }
        };
        text::clean(
            &self
                .cells_of("content")
                .into_iter()
                .map(line)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }

    /// Reads the sources, one on each line. Our exports have their ids in the same order, and pages
    /// after the text.
    fn sources(&self, evidence: &mut Evidence, linked: &mut Linked) -> Result<()> {
        let lines: Vec<_> = self
            .cells_of("sources")
            .into_iter()
            .flat_map(|(_, cell)| cell.lines())
            .filter_map(text::clean)
            .collect();
        let ids = self.list("source_ids", ';');
        if !ids.is_empty() && !lines.is_empty() && ids.len() != lines.len() {
            return Err(self.fault(
                "source_ids",
                "it has not one id for each line of the sources; correct or empty it",
            ));
        }
        for index in 0..ids.len().max(lines.len()) {
            let line = lines.get(index).map(String::as_str);
            let cited = match line {
                Some(line) if self.is_export => text_and_pages(line),
                _ => None,
            };
            let name = cited.map(|(name, _)| name).or(line);
            let id = ids
                .get(index)
                .map(|id| exported::id(Kind::Source, id))
                .transpose()
                .map_err(|cause| self.fault("source_ids", cause))?;
            let link = match id.or_else(|| exported::id(Kind::Source, name?).ok()) {
                Some(id) if self.is_export => linked.link(id, name, None, self.number),
                Some(id) => Link::to(id),
                None => Link::named(name.unwrap_or_default()),
            };
            let are_own = evidence.curated.iter().any(|field| field == "source_pages");
            if let Some((_, pages)) = cited
                && are_own
            {
                evidence
                    .source_pages
                    .insert(link.key(Kind::Source), pages.to_owned());
            }
            text::push_new(&mut evidence.sources, link);
        }
        match (self.text("pages"), &evidence.sources[..]) {
            (None, _) => {}
            (Some(pages), [source]) => {
                evidence
                    .source_pages
                    .insert(source.key(Kind::Source), pages);
            }
            _ => return Err(self.fault("pages", "pages need exactly one source in their row")),
        }
        Ok(())
    }

    fn translation(&self) -> Result<Option<Translation>> {
        match (self.text("translation"), self.text("original")) {
            (None, None) => Ok(None),
            (None, Some(_)) => Err(self.fault(
                "original",
                "it has no translation; put an untranslated passage in the content",
            )),
            (Some(text), original) => Ok(Some(Translation {
                language: self.text("language"),
                translator: self.text("translator"),
                original,
                text,
                ..Translation::default()
            })),
        }
    }

    fn illustration(&self) -> Result<Option<Illustration>> {
        let (caption, link) = (self.text("caption"), self.read("link", text::web_address)?);
        Ok((caption.is_some() || link.is_some()).then(|| Illustration {
            description: caption.unwrap_or_default(),
            link,
            curated: true,
            ..Illustration::default()
        }))
    }
}

/// Splits a source as our exports write it: `TEXT Cited at PAGES.`
fn text_and_pages(line: &str) -> Option<(&str, &str)> {
    line.strip_suffix('.')?.rsplit_once(" Cited at ")
}

fn confidence(cell: &str, is_export: bool) -> Result<i32> {
    let number = cell
        .trim_end_matches('%')
        .trim()
        .replace(',', ".")
        .parse::<f64>()
        .ok();
    let whole = number
        .filter(|number| number.fract() == 0.0 && (is_export || (0.0..=100.0).contains(number)));
    whole.map(|number| number as i32).ok_or_else(|| {
        format!(
            "“{}” is not a whole number from 0 to 100",
            text::abridged(cell, 40)
        )
    })
}
