use serde::Serialize;

use super::{Stored, View, derived};
use crate::base::{Result, Snapshot};
use quinal_model::{Id, Kind, Record, text};

/// A record of any kind, in brief.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Hit {
    pub id: Id,
    pub kind: Kind,
    /// Its name. For evidence, the name of its game.
    pub title: String,
    /// For evidence, the `title` of its record, which says what and where it is. Otherwise `title` again.
    pub full_title: String,
    /// A few facts that tell it from its neighbours, for people to read.
    pub details: Vec<String>,
    /// Whether the record has warnings.
    pub doubted: bool,
    #[serde(skip)]
    pub has_curated_summary: bool,
}

/// A hit whose `full_title` is only its `title`, which spares a command from loading the borders.
pub struct PlainHit(pub Hit);

impl View for PlainHit {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self> {
        Hit::new(snapshot, stored, false).map(Self)
    }
}

impl View for Hit {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self> {
        snapshot.cached(&stored.id, Some(stored.revision), |snapshot| {
            Ok((Self::new(snapshot, stored, true)?, stored.bytes))
        })
    }
}

impl Hit {
    fn new(
        snapshot: &mut Snapshot,
        Stored { id, record, .. }: &Stored,
        has_full_title: bool,
    ) -> Result<Self> {
        let mut title = record.name().map(text::one_line);
        let doubted = !record.warnings().is_empty();
        let has_curated_summary = record
            .curated()
            .iter()
            .any(|field| field == "summary" || field == "files");
        let (mut details, mut full_title) = (Vec::new(), None);
        let evidence_count = |snapshot: &mut Snapshot| -> Result<_> {
            Ok(match snapshot.db.count_referrers(id, Kind::Evidence)? {
                0 => None,
                1 => Some("1 evidence record".to_owned()),
                count => Some(format!("{count} evidence records")),
            })
        };
        match record {
            Record::Evidence(evidence) => {
                let game = match &evidence.game {
                    Some(link) => snapshot.linked(link)?,
                    None => None,
                };
                title = game.map(|game| game.name);
                if has_full_title {
                    let modern = derived::modern_place(snapshot, evidence)?;
                    full_title = Some(evidence.title(title.as_deref(), modern.as_ref()));
                }
                details.push(evidence.years().to_string());
                details.extend(evidence.kind.clone());
                details.push(evidence.areas.join("; "));
            }
            Record::Game(game) => {
                details.push(game.periods.join(", "));
                details.extend(
                    game.origin
                        .as_ref()
                        .map(|origin| text::abridged(origin, 40)),
                );
                details.extend(evidence_count(snapshot)?);
            }
            Record::Ruleset(ruleset) => {
                let game = ruleset
                    .game
                    .as_ref()
                    .map(|game| snapshot.named(game))
                    .transpose()?;
                title = match (game, title) {
                    (Some(game), Some(name)) if game.name != name => {
                        Some(format!("{}: {name}", game.name))
                    }
                    (_, name) => name,
                };
                details.extend(ruleset.kind.clone());
            }
            Record::Source(_) | Record::Area(_) => details.extend(evidence_count(snapshot)?),
            Record::Reconstruction(_) => {}
        }
        details.retain(|detail| !detail.is_empty());
        let title = title.unwrap_or_else(|| id.to_string());
        Ok(Self {
            kind: id.kind(),
            full_title: full_title.unwrap_or_else(|| title.clone()),
            title,
            details,
            doubted,
            has_curated_summary,
            id: id.clone(),
        })
    }
}
