//! Areas and their outlines.

use std::sync::Arc;

use crate::base::{Archive, Result, Snapshot, lock};
use quinal_model::{Id, Kind, Outline, Polygon, Record, Shape};
use quinal_store::{StoreError, Stored};

fn outline_digest(snapshot: &mut Snapshot, area: &Id) -> Result<Option<String>> {
    Ok(match snapshot.db.live(area)? {
        Some(Stored {
            record: Record::Area(area),
            ..
        }) => area.outline,
        _ => None,
    })
}

pub(super) fn outline(snapshot: &mut Snapshot, digest: &str) -> Result<Vec<Polygon>> {
    polygons(&snapshot.db.outline(digest)?)
}

fn polygons(coordinates: &str) -> Result<Vec<Polygon>> {
    Ok(serde_json::from_str(coordinates).map_err(StoreError::from)?)
}

/// The names of all the areas, sorted.
pub fn names(snapshot: &mut Snapshot) -> Result<Arc<[String]>> {
    Ok(snapshot.names()?.areas.clone())
}

/// An area's outline, prepared for geometric tests.
pub fn shape(snapshot: &mut Snapshot, area: &Id) -> Result<Option<Arc<Shape>>> {
    let Some(digest) = outline_digest(snapshot, area)? else {
        return Ok(None);
    };
    let archive = snapshot.archive;
    shape_of(archive, &digest, || outline(snapshot, &digest))
}

/// Works out ahead of time what the index will ask about an outline.
pub(crate) fn prepare(archive: &Archive, outline: &Outline) -> Result<()> {
    if let Some(shape) = shape_of(archive, &outline.digest, || polygons(&outline.coordinates))? {
        shape.modern_place();
    }
    Ok(())
}

fn shape_of(
    archive: &Archive,
    digest: &str,
    read: impl FnOnce() -> Result<Vec<Polygon>>,
) -> Result<Option<Arc<Shape>>> {
    let mut shapes = lock(&archive.shapes);
    if let Some(shape) = shapes.get(digest) {
        return Ok(Some(shape.clone()));
    }
    let shape = Shape::new(&read()?).map(Arc::new);
    if let Some(shape) = &shape {
        shapes.insert(digest.to_owned(), shape.clone());
    }
    Ok(shape)
}

/// The outlines of some areas as one shape. `None` if none of them has been imported.
pub fn joint_shape(snapshot: &mut Snapshot, names: &[String]) -> Result<Option<Arc<Shape>>> {
    let mut shapes = Vec::new();
    for name in names {
        shapes.extend(shape(snapshot, &Id::from_name(Kind::Area, name))?);
    }
    if shapes.len() <= 1 {
        return Ok(shapes.pop());
    }
    let polygons = shapes.iter().flat_map(|shape| shape.polygons.clone());
    Ok(Shape::new(&Vec::from_iter(polygons)).map(Arc::new))
}
