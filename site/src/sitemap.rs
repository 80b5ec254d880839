//! The list of pages for search engines.

use actix_web::{HttpResponse, web};
use askama::Template;

use quinal_model::Kind;
use quinal_web::{Params, Shared, Urls, WebError, read};

const SITEMAP: &str = "/sitemap.xml";
/// The sitemap protocol's limit for one file.
const MOST_ADDRESSES: usize = 50_000;

#[derive(Template)]
#[template(path = "sitemap.xml")]
struct Sitemap<'a> {
    /// The names of the list's element and of an item's.
    elements: (&'static str, &'static str),
    addresses: &'a [String],
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route(SITEMAP, web::get().to(sitemap))
        .route("/robots.txt", web::get().to(robots));
}

/// Keeps crawlers off queries, since filters, maps and games make addresses without end.
async fn robots(urls: Urls) -> String {
    format!(
        "User-agent: *\nAllow: {}\nDisallow: {}\n\nSitemap: {}\n",
        urls.to(SITEMAP),
        urls.to("/*?"),
        urls.absolute().to(SITEMAP)
    )
}

async fn sitemap(
    archive: Shared,
    urls: Urls,
    mut params: Params,
) -> Result<HttpResponse, WebError> {
    let part = params.number("part", 1..=i32::MAX)?;
    params.finish()?;
    let xml = read(archive, move |snapshot| {
        let urls = urls.absolute();
        let fixed = [
            "/",
            "/manual",
            "/map",
            "/identify",
            "/periods",
            "/play",
            "/concepts",
            "/language",
            "/coverage",
        ];
        let mut pages = fixed.map(|route| urls.to(route)).to_vec();
        for kind in Kind::ALL.into_iter().filter(|kind| *kind != Kind::Area) {
            pages.extend(snapshot.ids(kind)?.iter().map(|id| urls.page(id)));
        }
        let mut parts = pages.chunks(MOST_ADDRESSES);
        if part.is_none() && parts.len() > 1 {
            let address = |part: usize| urls.with_query(SITEMAP, [("part", part.to_string())]);
            let addresses: Vec<_> = (1..=parts.len()).map(address).collect();
            let index = Sitemap {
                elements: ("sitemapindex", "sitemap"),
                addresses: &addresses,
            };
            return Ok(index.render()?);
        }
        let Some(addresses) = parts.nth(part.unwrap_or(1) as usize - 1) else {
            return Err(WebError::not_found("the sitemap has no such part"));
        };
        let elements = ("urlset", "url");
        Ok(Sitemap {
            elements,
            addresses,
        }
        .render()?)
    });
    Ok(HttpResponse::Ok()
        .content_type("application/xml")
        .body(xml.await?))
}
