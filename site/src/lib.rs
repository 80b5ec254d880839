//! The pages. Every one works without JavaScript.

mod assets;

mod boards;
mod breadth;
pub mod copy;
mod criteria;
mod curate;
mod diagram;
mod editions;
mod evidence;
mod facets;
mod figures;
mod history;
mod home;
mod identify;
mod images;
mod lettering;
mod lists;
mod manual;
mod map;
mod names;
mod oai;
mod offers;
mod paging;
mod parallels;
mod passages;
mod periods;
mod play;
mod portal;
mod prose;
mod records;
mod reply;
mod same_game;
mod sitemap;
mod studies;
mod summaries;
mod table;
mod timeline;
mod views;

use actix_web::middleware::from_fn;
use actix_web::web;

pub use manual::Manual;

/// Serves every route that has not been claimed before these.
pub fn routes(config: &mut web::ServiceConfig) {
    let pages = web::scope("")
        .configure(play::routes)
        .configure(home::routes)
        .configure(lists::routes)
        .configure(manual::routes)
        .configure(records::routes)
        .configure(boards::routes)
        .configure(identify::routes)
        .configure(parallels::routes)
        .configure(history::routes)
        .configure(editions::routes)
        .configure(images::routes)
        .configure(curate::routes)
        .configure(map::routes)
        .configure(figures::routes)
        .configure(names::routes)
        .configure(periods::routes)
        .configure(studies::routes)
        .configure(portal::routes)
        .configure(assets::routes)
        .wrap(from_fn(quinal_web::editions::select))
        .wrap(from_fn(quinal_web::answers::meter))
        .wrap(from_fn(reply::show_errors));
    config
        .configure(sitemap::routes)
        .configure(oai::routes)
        .service(pages)
        .default_service(web::to(reply::no_page));
}
