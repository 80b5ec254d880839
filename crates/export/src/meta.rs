//! A record's page as a reference: the meta tags from which Zotero's Embedded Metadata translator makes
//! an item of it, and the same as a citation or a file.
//!
//! Some likely tags are left out because it misreads them: it takes `DC.source` for the site's
//! name, and `DC.coverage` for a place in an archive.

use askama::Template;
use serde_json::json;

use crate::json::without_nulls;
use crate::record::{CURATORS, DLP, corrections_note, permanent_url, revision_note};
use crate::references::{bibtex_entry, latex, ris_entry};
use crate::{ExportedRecord, Format};
use quinal_archive::views::{GameView, ReconstructionView, RulesetView, SourceView};
use quinal_model::{Id, text};

#[derive(Template)]
#[template(path = "meta.html")]
pub struct MetaTags {
    id: Id,
    title: String,
    /// An institution, never a person.
    author: Option<&'static str>,
    /// What sort of page it is.
    genre: String,
    url: Option<String>,
    /// The lines of Zotero's Extra field.
    notes: Vec<String>,
    /// Further tags, each as its name and its content.
    others: Vec<(&'static str, String)>,
}

impl MetaTags {
    pub fn of_game(base_url: Option<&str>, game: &GameView) -> Self {
        Self::of_record(base_url, &game.id, game.revision, &game.name, &game.curated)
    }

    pub fn of_ruleset(base_url: Option<&str>, ruleset: &RulesetView) -> Self {
        let name = match &ruleset.game {
            Some(game) => format!("{}: {}", game.name, ruleset.name),
            None => ruleset.name.clone(),
        };
        Self::of_record(base_url, &ruleset.id, ruleset.revision, &name, &[])
    }

    pub fn of_source(base_url: Option<&str>, source: &SourceView) -> Self {
        let name = format!("Source: {}", source.text);
        Self::of_record(
            base_url,
            &source.id,
            source.revision,
            &name,
            &source.curated,
        )
    }

    /// `curated` names the record's fields that are curators'.
    fn of_record(
        base_url: Option<&str>,
        id: &Id,
        revision: i32,
        name: &str,
        curated: &[String],
    ) -> Self {
        let author = match id.dlp_number() {
            Some(_) => Some(DLP),
            None if curated.is_empty() => None,
            None => Some(CURATORS),
        };
        let mut notes = vec![revision_note(revision)];
        notes.extend(corrections_note(id, curated));
        Self {
            id: id.clone(),
            title: format!("{} ({id})", text::one_line(name)),
            author,
            genre: format!("{} record", text::capitalised(id.kind().name())),
            url: base_url.map(|base| permanent_url(base, id, revision)),
            notes,
            others: Vec::new(),
        }
    }

    pub fn of_evidence(entry: &ExportedRecord) -> Self {
        let record = entry.record;
        let mut notes = vec![revision_note(record.revision)];
        notes.extend(entry.corrections());
        notes.extend(entry.date_note());
        let mut others = Vec::new();
        others.extend(
            entry
                .year()
                .map(|year| ("citation_publication_date", format!("{year:04}"))),
        );
        others.extend(entry.date().map(|date| ("DCTERMS.temporal", date)));
        others.extend(
            record
                .content
                .clone()
                .map(|text| ("citation_abstract", text)),
        );
        others.extend(entry.sources().map(|source| ("citation_reference", source)));
        Self {
            id: record.id.clone(),
            title: entry.title(),
            author: Some(entry.author()),
            genre: record
                .kind
                .as_deref()
                .unwrap_or("Evidence record")
                .to_owned(),
            url: entry.url.clone(),
            notes,
            others,
        }
    }

    /// For a reconstruction under its default options.
    pub fn of_rules(base_url: Option<&str>, record: &ReconstructionView) -> Self {
        let ReconstructionView {
            link,
            revision,
            rules,
            ..
        } = record;
        let base = base_url.map(|base| base.trim_end_matches('/'));
        let url = base.map(|base| {
            format!(
                "{base}/play/{}?revision={revision}&rules={rules}",
                link.slug
            )
        });
        Self::of_reconstruction(record, url.as_deref())
    }

    /// For the page on which a reconstruction is played. `url` is the position's permanent address.
    pub fn of_reconstruction(record: &ReconstructionView, url: Option<&str>) -> Self {
        let whose = if record.link.curated {
            "Curated"
        } else {
            "Model-written"
        };
        let mut notes = vec![revision_note(record.revision)];
        let proposer = record.link.proposed_by.as_ref();
        notes.extend(proposer.map(|proposer| format!("A modern proposal by {proposer}.")));
        Self {
            id: record.id.clone(),
            title: record.link.title.clone(),
            author: Some("Quinal"),
            genre: format!("{whose} reconstruction"),
            url: url.map(str::to_owned),
            notes,
            others: Vec::new(),
        }
    }

    /// A citation for a reader to copy.
    pub fn citation(&self) -> String {
        let author = self.author.map(|author| format!("{author}."));
        let about = format!("“{}.” {}.", self.title, self.genre);
        let parts = author.into_iter().chain([about]).chain(self.notes.clone());
        Vec::from_iter(parts.chain(self.url.clone())).join(" ")
    }

    /// The format must be one of [`crate::BIBLIOGRAPHY_FORMATS`].
    pub(crate) fn write(&self, format: Format) -> String {
        let note = self.notes.join(" ");
        match format {
            Format::Bibtex => bibtex_entry(
                "misc",
                &self.id,
                &[
                    ("author", self.author.map(|author| format!("{{{author}}}"))),
                    ("title", Some(format!("{{{}}}", latex(&self.title)))),
                    ("type", Some(self.genre.clone())),
                    ("howpublished", Some("Quinal".to_owned())),
                    ("note", Some(latex(note.trim_end_matches('.')))),
                    ("url", self.url.clone()),
                ],
            ),
            Format::Ris => ris_entry(
                "DBASE",
                &self.id,
                &[
                    ("AU", self.author.map(str::to_owned)),
                    ("TI", Some(self.title.clone())),
                    ("M3", Some(self.genre.clone())),
                    ("DB", Some("Quinal".to_owned())),
                    ("UR", self.url.clone()),
                    ("N1", Some(note)),
                ],
            ),
            _ => without_nulls(json!({
                "id": self.id,
                "type": "entry",
                "author": self.author.map(|author| json!([{"literal": author}])),
                "title": self.title,
                "genre": self.genre,
                "container-title": "Quinal",
                "URL": self.url,
                "note": note,
            }))
            .to_string(),
        }
    }
}
