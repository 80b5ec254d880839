use serde::Serialize;

use super::{Named, Stored, View, messages, wrong_kind};
use crate::areas;
use crate::base::{Result, Snapshot};
use quinal_model::{Id, Kind, Parts, Polygon, Record, Shape};

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Source))]
pub struct SourceView {
    pub id: Id,
    pub revision: i32,
    /// The bibliographic entry, as published.
    pub text: String,
    #[serde(flatten)]
    pub parts: Parts,
    /// Null unless `published_url` is a web address.
    pub url: Option<String>,
    pub published_url: Option<String>,
    /// True while the source is known by its text alone. It then merges when its DLP id arrives.
    pub provisional: bool,
    pub evidence_count: i64,
    /// The games whose bibliography lists it.
    pub games: Vec<Named>,
    /// The fields that are not DLP's or the corpus's, but a curator's or a spreadsheet's.
    pub curated: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Area))]
pub struct AreaView {
    pub id: Id,
    pub revision: i32,
    pub name: String,
    pub evidence_count: i64,
    /// Given for a single area, and left out of lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<Geometry>,
    #[serde(skip)]
    outline: Option<String>,
}

/// A GeoJSON MultiPolygon.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Geometry {
    #[serde(rename = "type")]
    kind: &'static str,
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<Vec<Vec<f64>>>>))]
    coordinates: Vec<Polygon>,
}

impl View for SourceView {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self> {
        let (id, revision) = (stored.id.clone(), stored.revision);
        let Record::Source(source) = stored.record.clone() else {
            return Err(wrong_kind(&id));
        };
        let games = snapshot.db.referrers(&id, Kind::Game)?;
        let mut games = snapshot.all_named(&games)?;
        games.sort_by_cached_key(|game| quinal_model::text::sort_key(&game.name));
        Ok(Self {
            revision,
            parts: source.text.as_deref().map(Parts::of).unwrap_or_default(),
            url: source.web_address().map(str::to_owned),
            text: source.text.unwrap_or_else(|| id.to_string()),
            published_url: source.url,
            provisional: id.is_provisional() && source.curated.is_empty(),
            curated: source.curated,
            evidence_count: snapshot.db.count_referrers(&id, Kind::Evidence)?,
            games,
            warnings: messages(source.warnings),
            id,
        })
    }
}

impl View for AreaView {
    fn of(snapshot: &mut Snapshot, stored: &Stored) -> Result<Self> {
        let (id, revision) = (stored.id.clone(), stored.revision);
        let Record::Area(area) = stored.record.clone() else {
            return Err(wrong_kind(&id));
        };
        Ok(Self {
            revision,
            name: area.name.unwrap_or_else(|| id.to_string()),
            evidence_count: snapshot.db.count_referrers(&id, Kind::Evidence)?,
            geometry: None,
            outline: area.outline,
            id,
        })
    }
}

impl AreaView {
    pub fn with_geometry(mut self, snapshot: &mut Snapshot) -> Result<Self> {
        if let Some(digest) = &self.outline {
            let published = areas::outline(snapshot, digest)?;
            let coordinates = match Shape::new(&published) {
                Some(shape) if shape.passes_antimeridian() => shape.to_geojson(),
                _ => published,
            };
            self.geometry = Some(Geometry {
                kind: "MultiPolygon",
                coordinates,
            });
        }
        Ok(self)
    }
}
