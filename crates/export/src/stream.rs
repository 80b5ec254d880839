//! An export, produced a piece at a time so that memory does not grow with the records' text.

use std::iter::Peekable;

use crate::{ExportedRecord, Format, MetaTags, tei, works};
use quinal_archive::search::{Bibliography, Matches, SearchError};
use quinal_archive::views::{self, EvidenceView};
use quinal_archive::{ArchiveError, Snapshot, areas, games};
use quinal_model::{Id, Kind};

const RECORDS_A_PIECE: usize = 100;
/// A piece of large records ends sooner.
const BYTES_A_PIECE: usize = 1 << 20;

type Ids = Box<dyn Iterator<Item = Result<Id, SearchError>> + Send>;

pub struct Export {
    pub format: Format,
    /// The archive's own address, if the records are to give theirs.
    base_url: Option<String>,
    ids: Peekable<Ids>,
    revision: Option<i32>,
    is_list: bool,
    /// How many records have been written. `None` once the export is finished.
    written: Option<usize>,
}

impl Export {
    pub fn of_list(format: Format, base_url: Option<String>, matches: Matches) -> Self {
        Self::new(format, base_url, Box::new(matches.into_ids()))
    }

    pub(crate) fn of_ids(format: Format, ids: Vec<Id>) -> Self {
        Self::new(format, None, Box::new(ids.into_iter().map(Ok)))
    }

    /// The format must be one of [`crate::BIBLIOGRAPHY_FORMATS`].
    pub fn of_bibliography(format: Format, cited: Bibliography) -> Self {
        let ids = cited.sources.into_iter().map(|(id, _)| Ok(id));
        Self::new(format, None, Box::new(ids))
    }

    /// For a record that is no evidence, it must be one of those too.
    pub fn of_record(
        format: Format,
        base_url: Option<String>,
        id: Id,
        revision: Option<i32>,
    ) -> Self {
        Self {
            revision,
            is_list: false,
            ..Self::new(format, base_url, Box::new(std::iter::once(Ok(id))))
        }
    }

    fn new(format: Format, base_url: Option<String>, ids: Ids) -> Self {
        Self {
            format,
            base_url,
            ids: ids.peekable(),
            revision: None,
            is_list: true,
            written: Some(0),
        }
    }

    /// The path under which the archive is served, such as `/quinal`, or nothing.
    fn prefix(&self) -> &str {
        let base = self.base_url.as_deref().unwrap_or_default();
        // The first two slashes come before the host.
        base.match_indices('/')
            .nth(2)
            .map_or("", |(at, _)| &base[at..])
    }

    pub fn is_finished(&self) -> bool {
        self.written.is_none()
    }

    /// A source is a reference to the work itself, and any other record that is no evidence is one
    /// to its page.
    fn record(&self, snapshot: &mut Snapshot, id: &Id) -> Result<String, ArchiveError> {
        let (base, revision) = (self.base_url.as_deref(), self.revision);
        let page = match id.kind() {
            Kind::Evidence | Kind::Area => return self.evidence(snapshot, id),
            Kind::Source => {
                return Ok(works::write(
                    self.format,
                    &views::get(snapshot, id, revision)?,
                ));
            }
            Kind::Game => MetaTags::of_game(base, &views::get(snapshot, id, revision)?),
            Kind::Ruleset => MetaTags::of_ruleset(base, &views::get(snapshot, id, revision)?),
            Kind::Reconstruction => {
                let playable =
                    games::playable(snapshot, id.own_key().unwrap_or_default(), revision)?;
                let view = views::reconstruction_alone(snapshot, &playable.prepare(&[])?)?;
                MetaTags::of_rules(base, &view)
            }
        };
        Ok(page.write(self.format))
    }

    fn evidence(&self, snapshot: &mut Snapshot, id: &Id) -> Result<String, ArchiveError> {
        let mut record: EvidenceView = views::get(snapshot, id, self.revision)?;
        // An image is stored by its route, and given by its address as in the API.
        for illustration in &mut record.illustrations {
            if let Some(image) = &mut illustration.image {
                image.insert_str(0, self.prefix());
            }
        }
        let mut polygons = Vec::new();
        if self.format == Format::GeoJson
            && record.points.is_empty()
            && let Some(shape) = areas::joint_shape(snapshot, &record.areas)?
        {
            polygons = shape.to_geojson();
        }
        let entry = ExportedRecord::new(&record, self.base_url.as_deref(), polygons);
        Ok(self.format.write(&entry, self.is_list))
    }

    /// The next part of the text. `None` once all has been given.
    pub fn next_piece(&mut self, snapshot: &mut Snapshot) -> Result<Option<String>, ArchiveError> {
        let Some(mut written) = self.written else {
            return Ok(None);
        };
        snapshot.keeps_records = !self.is_list;
        let [opening, between, closing] = self.format.frame(self.is_list);
        let mut piece = if written == 0 { opening } else { String::new() };
        let enough = written + RECORDS_A_PIECE;
        while written < enough
            && piece.len() < BYTES_A_PIECE
            && let Some(id) = self.ids.next()
        {
            let id = id?;
            let text = self.record(snapshot, &id);
            let text = match text {
                // It has gone since the export began.
                Err(
                    ArchiveError::Withdrawn { .. }
                    | ArchiveError::Retired(_)
                    | ArchiveError::Moved(_)
                    | ArchiveError::Withheld(_),
                ) if self.is_list => {
                    continue;
                }
                text => text?,
            };
            piece.push_str(if written == 0 { "" } else { &between });
            piece.push_str(&text);
            written += 1;
        }
        if self.ids.peek().is_some() {
            self.written = Some(written);
            return Ok(Some(piece));
        }
        self.written = None;
        if written == 0 && self.format == Format::Tei {
            return Ok(Some(tei::empty_list()));
        }
        Ok(Some(piece + &closing))
    }
}
