//! The gazetteer.

use diesel::prelude::*;

use super::schema::{place_names, places};
use super::{Db, Result};
use quinal_model::{Place, Point, name_words};

impl Db<'_> {
    /// The latest state of a place.
    pub fn place(&mut self, id: i64) -> Result<Option<Place>> {
        let row: Option<(String, Option<f64>, Option<f64>, bool)> = places::table
            .filter(places::id.eq(id))
            .order(places::change.desc())
            .select((places::title, places::lat, places::lon, places::precise))
            .first(self.0)
            .optional()?;
        Ok(row.map(|(title, lat, lon, is_precise)| Place {
            id,
            title,
            point: lat.zip(lon).map(|(lat, lon)| Point { lat, lon }),
            is_precise,
        }))
    }

    /// Of two states that one change gives a place, the later stands.
    pub fn put_place(&mut self, place: &Place, change: i64) -> Result<()> {
        let (lat, lon) = place.point.map(|point| (point.lat, point.lon)).unzip();
        diesel::replace_into(places::table)
            .values((
                places::id.eq(place.id),
                places::change.eq(change),
                places::title.eq(&place.title),
                places::lat.eq(lat),
                places::lon.eq(lon),
                places::precise.eq(place.is_precise),
            ))
            .execute(self.0)?;
        Ok(())
    }

    /// Whether the place lacked this name.
    pub fn put_place_name(&mut self, place: i64, name: &str, change: i64) -> Result<bool> {
        let added = diesel::insert_or_ignore_into(place_names::table)
            .values((
                place_names::key.eq(name_words(name)),
                place_names::place_id.eq(place),
                place_names::name.eq(name),
                place_names::change.eq(change),
            ))
            .execute(self.0)?;
        Ok(added > 0)
    }

    /// The names whose keys lie from `first` to `last`, in order, each with its place.
    pub fn place_names(
        &mut self,
        first: &str,
        last: &str,
        limit: i64,
    ) -> Result<Vec<(String, i64)>> {
        Ok(place_names::table
            .filter(place_names::key.between(first, last))
            .order((place_names::key, place_names::place_id))
            .select((place_names::name, place_names::place_id))
            .limit(limit)
            .load(self.0)?)
    }

    pub fn has_places(&mut self) -> Result<bool> {
        let any = places::table.select(places::id).first::<i64>(self.0);
        Ok(any.optional()?.is_some())
    }
}
