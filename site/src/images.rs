//! The images themselves, and the page on which one is enlarged.

use actix_web::http::header;
use actix_web::web;
use actix_web::{HttpRequest, HttpResponse};
use askama::Template;

use crate::reply::{Page, Reply, page};
use quinal_archive::images::{self, Rendition};
use quinal_archive::views::{self, EvidenceView};
use quinal_model::{Illustration, Kind};
use quinal_web::{Params, Shared, Urls, WebError, cors, file_body, ids, read};

#[derive(Template)]
#[template(path = "illustration.html")]
struct Viewer<'a> {
    urls: Urls,
    record: &'a EvidenceView,
    illustration: &'a Illustration,
    digest: &'a str,
    width: i32,
    height: i32,
}

pub fn routes(config: &mut web::ServiceConfig) {
    let mut images = web::scope("/images");
    for (ending, rendition) in [
        ("", Rendition::Original),
        ("/upright", Rendition::Upright),
        ("/thumbnail", Rendition::Thumbnail),
    ] {
        images = images.route(
            &format!("/{{digest}}{ending}"),
            web::get().to(move |archive, digest| send(archive, digest, rendition)),
        );
    }
    config.service(
        images
            .wrap(cors::allow(cors::READING))
            .wrap(cors::even_without_origin()),
    );
    config.route(
        "/evidence/{id}/illustrations/{number}",
        web::get().to(viewer),
    );
}

async fn send(archive: Shared, digest: web::Path<String>, rendition: Rendition) -> Page {
    let (image, file) = read(archive, move |snapshot| {
        let image = images::image(snapshot, &digest)?;
        let file = images::open_image(snapshot, &image, rendition)?;
        Ok((image, file))
    })
    .await?;
    let media_type = if rendition == Rendition::Original {
        &image.media_type
    } else {
        "image/jpeg"
    };
    let name = format!(
        "{}.{}",
        &image.digest[..12],
        media_type.trim_start_matches("image/")
    );
    Ok(HttpResponse::Ok()
        .content_type(media_type)
        .insert_header((
            header::CONTENT_DISPOSITION,
            format!("inline; filename=\"{name}\""),
        ))
        .insert_header((header::CACHE_CONTROL, "public, max-age=31536000, immutable"))
        .body(file_body(file)?))
}

async fn viewer(archive: Shared, request: HttpRequest, urls: Urls, mut params: Params) -> Page {
    let (id, revision) = (
        ids::of_kind(Kind::Evidence, request.match_info().query("id"))?,
        params.revision()?,
    );
    let index = request
        .match_info()
        .query("number")
        .parse()
        .ok()
        .and_then(|number: usize| number.checked_sub(1));
    params.finish()?;
    page(archive, move |snapshot| {
        let record: EvidenceView = views::get(snapshot, &id, revision)?;
        let missing = || WebError::not_found(format!("{id} has no such image"));
        let illustration = index
            .and_then(|index| record.illustrations.get(index))
            .ok_or_else(missing)?;
        let image = images::image_of(snapshot, illustration)?.ok_or_else(missing)?;
        Reply::of(&Viewer {
            record: &record,
            illustration,
            digest: &image.digest,
            urls,
            width: image.width,
            height: image.height,
        })
    })
    .await
}
