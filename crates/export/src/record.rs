//! What every format says of a record.

use quinal_archive::views::EvidenceView;
use quinal_model::{Id, Polygon, Years};

pub const DLP: &str = "Digital Ludeme Project";
pub const CURATORS: &str = "Curators of the archive";
pub const RIGHTS: &str = "The Digital Ludeme Project (Maastricht University) offers its data for reuse; its evidence was compiled by Walter Crist. Translations quoted in a record may carry their own copyright.";

/// The permanent address of one revision of a record.
pub fn permanent_url(base_url: &str, id: &Id, revision: i32) -> String {
    let (base, kind) = (base_url.trim_end_matches('/'), id.kind().plural());
    format!("{base}/{kind}/{id}?revision={revision}")
}

pub fn revision_note(revision: i32) -> String {
    format!("Revision {revision} in Quinal.")
}

/// A note of the fields of one of DLP's records that a reader must not take for DLP's.
pub fn corrections_note(id: &Id, curated: &[String]) -> Option<String> {
    let fields = curated.join(", ").replace('_', " ");
    (id.dlp_number().is_some() && !fields.is_empty())
        .then(|| format!("Changed by this archive’s curators: {fields}."))
}

/// A record, with what every format says of it in the same words.
pub struct ExportedRecord<'a> {
    pub(crate) record: &'a EvidenceView,
    /// The permanent address of this revision.
    pub url: Option<String>,
    pub(crate) polygons: Vec<Polygon>,
}

impl<'a> ExportedRecord<'a> {
    pub fn new(record: &'a EvidenceView, base_url: Option<&str>, polygons: Vec<Polygon>) -> Self {
        Self {
            record,
            url: base_url.map(|base| permanent_url(base, &record.id, record.revision)),
            polygons,
        }
    }

    pub fn author(&self) -> &'static str {
        if self.is_dlps() { DLP } else { CURATORS }
    }

    pub(crate) fn is_dlps(&self) -> bool {
        self.record.id.dlp_number().is_some()
    }

    pub(crate) fn corrections(&self) -> Option<String> {
        corrections_note(&self.record.id, &self.record.curated)
    }

    pub fn title(&self) -> String {
        let game = self
            .record
            .game
            .as_ref()
            .map_or("an unknown game", |game| &game.name);
        format!("Evidence for {game} ({})", self.record.id)
    }

    /// The date with its era, as `2592–2566 BCE`. `None` if the record is undated.
    pub fn date(&self) -> Option<String> {
        let years = self.record.date.years;
        (years != Years::default()).then(|| years.to_string().replace('\u{a0}', " "))
    }

    /// The date, if it is a single year CE. A field for a year holds nothing else rightly: its
    /// readers drop an era, and take one end of a range for the whole.
    pub(crate) fn year(&self) -> Option<i32> {
        let Years { earliest, latest } = self.record.date.years;
        earliest.filter(|year| *year > 0 && latest == earliest)
    }

    /// The date with a label, for a note.
    pub(crate) fn date_note(&self) -> Option<String> {
        self.date()
            .map(|date| format!("Date of the evidence: {date}."))
    }

    /// The date in ISO 8601, which has a year 0 and so writes 44 BCE as `-0043`. A range that is
    /// published backwards has no such form.
    pub(crate) fn iso_date(&self) -> Option<String> {
        let year = |year: Option<i32>| match year {
            None => "..".to_owned(),
            Some(year) if year < -1 => format!("{:05}", year + 1),
            Some(year) => format!("{:04}", year.max(0)),
        };
        match self.record.date.years {
            Years {
                earliest: None,
                latest: None,
            } => None,
            Years {
                earliest: Some(first),
                latest: Some(last),
            } if first >= last => (first == last).then(|| year(Some(first))),
            Years { earliest, latest } => Some(format!("{}/{}", year(earliest), year(latest))),
        }
    }

    pub fn sources(&self) -> impl Iterator<Item = String> {
        self.record
            .sources
            .iter()
            .map(|source| match &source.pages {
                Some(pages) => format!("{} Cited at {pages}.", source.text),
                None => source.text.clone(),
            })
    }

    pub(crate) fn tags(&self) -> impl Iterator<Item = (String, &String)> {
        self.record
            .titled_tags()
            .into_iter()
            .flat_map(|(title, _, tags)| tags.iter().map(move |tag| (title.clone(), tag)))
    }

    /// The board in words, with any doubt about it.
    pub(crate) fn board(&self) -> Option<String> {
        let board = self.record.board.as_ref()?;
        let sentences = [board.in_words()].into_iter().chain(board.doubts.clone());
        Some(Vec::from_iter(sentences).join(" "))
    }

    /// What to call the board, which says whose reading it is.
    pub(crate) fn board_label(&self) -> &'static str {
        match &self.record.board {
            Some(board) if board.derived => "Board, as Quinal reads the description",
            _ => "Board",
        }
    }

    /// Labelled lines for formats that have only a note to put them in.
    pub(crate) fn notes(&self) -> Vec<String> {
        let record = self.record;
        let mut notes = vec![revision_note(record.revision)];
        notes.extend(self.corrections());
        for (title, line) in record.titled_lines() {
            notes.push(format!("{title}: {line}"));
        }
        let labelled = |field, usual, curated, text: &Option<String>| {
            let label = if record.is_curated(field) {
                curated
            } else {
                usual
            };
            text.as_ref().map(|text| format!("{label}: {text}"))
        };
        notes.extend(self.date_note());
        notes.extend(
            self.board()
                .map(|board| format!("{}: {board}", self.board_label())),
        );
        notes.extend(self.tags().map(|(kind, tag)| format!("{kind}: {tag}.")));
        notes.extend(self.sources().map(|source| format!("Source: {source}")));
        notes.extend(labelled(
            "rules",
            "Rules, as DLP summarises them",
            "Rules",
            &record.rules,
        ));
        notes.extend(labelled(
            "summary",
            "Model-written paraphrase",
            "Summary",
            &record.summary,
        ));
        notes.extend(
            record
                .warnings
                .iter()
                .map(|warning| format!("Warning: {warning}")),
        );
        notes
    }

    /// A citation for a reader to copy.
    pub fn citation(&self) -> String {
        let facts: Vec<_> = self
            .record
            .kind
            .clone()
            .into_iter()
            .chain(self.date())
            .map(|fact| format!("{fact}. "))
            .collect();
        let corrections = self
            .corrections()
            .map(|note| format!(" {note}"))
            .unwrap_or_default();
        let url = self
            .url
            .as_ref()
            .map(|url| format!(" {url}"))
            .unwrap_or_default();
        format!(
            "{}. “{}.” {}In Quinal, revision {}.{corrections}{url}",
            self.author(),
            self.title(),
            facts.concat(),
            self.record.revision
        )
    }
}
