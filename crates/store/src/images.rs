//! What is known of each image. The files themselves are beside the database.

use diesel::prelude::*;

use super::editions::since;
use super::schema::images;
use super::{Db, Result};

#[derive(Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = images)]
pub struct Image {
    pub digest: String,
    pub media_type: String,
    pub width: i32,
    pub height: i32,
}

impl Db<'_> {
    pub fn put_image(&mut self, image: &Image) -> Result<()> {
        diesel::insert_or_ignore_into(images::table)
            .values((image, images::since.eq(since())))
            .execute(self.0)?;
        Ok(())
    }

    pub fn image(&mut self, digest: &str) -> Result<Option<Image>> {
        let image = images::table.find(digest).select(Image::as_select());
        Ok(image.first(self.0).optional()?)
    }

    pub fn images(&mut self) -> Result<Vec<Image>> {
        let images = images::table.select(Image::as_select());
        Ok(images.order(images::digest).load(self.0)?)
    }
}
