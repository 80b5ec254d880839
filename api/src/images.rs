//! Uploading images, and their IIIF manifests.

use actix_web::web::{Path, Payload};
use actix_web::{HttpRequest, HttpResponse, get, post};
use serde::Serialize;

use super::records::{Answer, RevisionParam};
use quinal_archive::images;
use quinal_archive::views::{self, EvidenceView};
use quinal_export::ExportedRecord;
use quinal_import::picture;
use quinal_model::Kind;
use quinal_web::{
    Params, Shared, Urls, WebError, access, bodies, ids, query_string, read, work_on,
};

const MANIFEST_TYPE: &str =
    "application/ld+json;profile=\"http://iiif.io/api/presentation/3/context.json\"";

/// A file's own bytes.
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(value_type = String, format = Binary))]
pub struct File(pub actix_web::web::Bytes);

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct UploadedImage {
    /// What to give as the `image` of one of a record's `illustrations`.
    image: String,
    media_type: String,
    width: i32,
    height: i32,
}

/// Upload a JPEG, PNG, WebP or TIFF image
#[cfg_attr(feature = "openapi", utoipa::path(tag = "curation", security(("token" = [])), request_body(content = File, content_type = "application/octet-stream"), responses((status = CREATED, description = "The image is kept.", body = UploadedImage))))]
#[post("/api/v1/images")]
pub async fn upload_image(
    archive: Shared,
    request: HttpRequest,
    params: Params,
    payload: Payload,
) -> Answer {
    access::bearer(&archive, &request).await?;
    params.finish()?;
    let file = File(bodies::bytes(&request, payload, picture::MAX_BYTES).await?);
    let image = work_on(archive, move |archive| archive.add_image(&file.0)).await?;
    Ok(HttpResponse::Created().json(UploadedImage {
        image: Urls::of(&request).image(&image.digest, ""),
        media_type: image.media_type,
        width: image.width,
        height: image.height,
    }))
}

/// The IIIF Presentation 3 manifest of a record that has images
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", params(RevisionParam), responses((status = OK, description = "The manifest.", body = Object, content_type = "application/ld+json"))))]
#[get("/api/v1/evidence/{id}/manifest")]
pub async fn manifest(archive: Shared, urls: Urls, id: Path<String>, params: Params) -> Answer {
    let (id, wanted) = (
        ids::of_kind(Kind::Evidence, &id)?,
        RevisionParam::read(params)?,
    );
    let base_url = urls.base().unwrap_or_default();
    let manifest = read(archive, move |snapshot| {
        let record: EvidenceView = views::get(snapshot, &id, wanted.revision)?;
        let mut images = Vec::new();
        for illustration in &record.illustrations {
            if let Some(image) = images::image_of(snapshot, illustration)? {
                images.push((illustration, image));
            }
        }
        if images.is_empty() {
            return Err(WebError::not_found(format!(
                "{id} has no image in this archive"
            )));
        }
        let revision = wanted
            .revision
            .map(|number| ("revision", number.to_string()));
        let address = format!(
            "{}/manifest{}",
            urls.absolute().json(&id),
            query_string(revision)
        );
        Ok(quinal_export::manifest(
            &ExportedRecord::new(&record, Some(&base_url), Vec::new()),
            &images,
            &address,
            &base_url,
        ))
    })
    .await?;
    Ok(HttpResponse::Ok()
        .content_type(MANIFEST_TYPE)
        .body(manifest.to_string()))
}
