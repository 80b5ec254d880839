//! What changed between two editions.

use serde::Serialize;

use super::{Edition, called};
use crate::base::{Archive, ArchiveError, Result, Snapshot};
use crate::views::{self, Hit};
use quinal_model::{Id, Kind};
use quinal_store::Span;

const PER_PAGE: usize = 100;

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EditionChanges {
    pub from: Edition,
    /// Null for the archive as it stands.
    pub to: Option<Edition>,
    /// How many records were added, changed and removed, on all pages together.
    pub added: usize,
    pub changed: usize,
    pub removed: usize,
    pub pages: usize,
    /// A page of those records, by kind and id.
    pub items: Vec<Changed>,
    /// The ids of the named periods that were added or revised.
    pub periods: Vec<String>,
    /// How many of Pleiades' places and names were added or revised.
    pub gazetteer: i64,
}

/// A record that differs between two editions.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Changed {
    pub id: Id,
    pub kind: Kind,
    pub title: String,
    /// Its revision in the earlier edition. Null if it was added.
    pub before: Option<i32>,
    /// Its revision in the later one. Null if it was withdrawn, retired or merged.
    pub after: Option<i32>,
    /// What happened to it, in a sentence.
    pub summary: String,
}

impl Archive {
    /// `page` counts from 1. Without `to`, the later side is what this archive shows.
    pub fn changes(&self, from: &str, to: Option<&str>, page: usize) -> Result<EditionChanges> {
        let Some(to) = to else {
            return self.read(|snapshot| changes_since(snapshot, from, page));
        };
        let mut ends = self.read(|snapshot| -> Result<_> {
            Ok([called(snapshot, from)?, called(snapshot, to)?])
        })?;
        ends.sort_by_key(|edition| edition.number);
        // The records are named as they were then, so that this answer never changes either.
        let later = self.at_edition(&ends[1].name)?;
        later.changes(&ends[0].name, None, page)
    }
}

fn changes_since(snapshot: &mut Snapshot, from: &str, page: usize) -> Result<EditionChanges> {
    let from = called(snapshot, from)?;
    let spans = snapshot.db.changed_since_edition(from.number)?;
    let added = spans.iter().filter(|span| span.before.is_none()).count();
    let removed = spans.iter().filter(|span| !span.is_live).count();
    let mut items = Vec::new();
    for span in spans.chunks(PER_PAGE).nth(page - 1).unwrap_or_default() {
        items.push(Changed::of(snapshot, span)?);
    }
    Ok(EditionChanges {
        added,
        changed: spans.len() - added - removed,
        removed,
        pages: spans.len().div_ceil(PER_PAGE),
        items,
        periods: snapshot.db.periods_changed(from.change)?,
        gazetteer: snapshot.db.count_gazetteer_changes(from.change)?,
        from: Edition::of(&from),
        to: snapshot.archive.edition(),
    })
}

impl Changed {
    fn of(snapshot: &mut Snapshot, span: &Span) -> Result<Self> {
        let (id, before) = (&span.id, span.before);
        let after = span.is_live.then_some(span.after);
        let (title, summary) = match views::get::<Hit>(snapshot, id, after.or(before)) {
            Ok(hit) => (hit.full_title, summary(snapshot, span)?),
            Err(ArchiveError::Withheld(_)) => {
                let summary = "DLP has ceased to publish the game.";
                (id.to_string(), summary.to_owned())
            }
            Err(other) => return Err(other),
        };
        Ok(Self {
            id: id.clone(),
            kind: id.kind(),
            title,
            before,
            after,
            summary,
        })
    }
}

fn summary(snapshot: &mut Snapshot, span: &Span) -> Result<String> {
    let Some(before) = span.before else {
        return Ok("Added the record.".to_owned());
    };
    if !span.is_live {
        return Ok(views::changes(snapshot, &span.id, span.after)?.summary);
    }
    views::summary_between(snapshot, &span.id, before, span.after)
}
