//! The meta tags from which Zotero's Embedded Metadata translator makes an item of a page.
//!
//! Some likely tags are left out because it misreads them: it takes `DC.source` for the site's
//! name, and `DC.coverage` for a place in an archive.

use askama::Template;

use crate::ExportedRecord;
use crate::record::{CURATORS, DLP, corrections_note, permanent_url, revision_note};
use quinal_archive::views::ReconstructionView;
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
    /// For the page of a game, a ruleset or a source. `curated` names its fields that are curators'.
    pub fn of_record(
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
}
