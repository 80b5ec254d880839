//! The manual, which is written in Markdown and served as pages.

use actix_web::http::header::ContentType;
use actix_web::{HttpRequest, HttpResponse, web};
use askama::Template;
use include_dir::Dir;
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};

use crate::reply::{Page, Reply};
use quinal_web::routing::redirect;
use quinal_web::{Urls, WebError};

/// The page that lists the others.
const CONTENTS: &str = "README";

/// The folder of the manual's pages and pictures. A crate can embed only its own files, so the
/// server hands it down.
#[derive(Clone, Copy)]
pub struct Manual(pub &'static Dir<'static>);

#[derive(Template)]
#[template(path = "manual.html")]
struct ManualPage<'a> {
    urls: Urls,
    title: &'a str,
    is_contents: bool,
    html: String,
    /// On the page of contents, the names and titles of the pages that it does not link to.
    unlisted: Vec<(&'a str, &'a str)>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config
        .route("/manual", web::get().to(contents))
        .service(redirect("/manual/", "/manual"))
        .route("/manual/{name}", web::get().to(page_or_picture));
}

impl Manual {
    fn of(request: &HttpRequest) -> Self {
        *request
            .app_data()
            .expect("`serve` gives every request the manual")
    }

    /// Each page's name and text.
    fn pages(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.0.files().filter_map(|file| {
            let name = file.path().to_str()?.strip_suffix(".md")?;
            Some((name, file.contents_utf8()?))
        })
    }

    fn show(self, urls: Urls, name: &str) -> Page {
        let Some((_, markdown)) = self.pages().find(|(own, _)| *own == name) else {
            return Err(WebError::not_found("the manual has no such page"));
        };
        let is_contents = name == CONTENTS;
        let is_unlisted = |(other, _): &(&str, &str)| {
            is_contents && *other != CONTENTS && !markdown.contains(&format!("({other}.md"))
        };
        let unlisted = self.pages().filter(is_unlisted);
        let page = ManualPage {
            title: title(markdown),
            is_contents,
            html: html(&urls, markdown),
            unlisted: unlisted.map(|(name, text)| (name, title(text))).collect(),
            urls,
        };
        Ok(Reply::of(&page)?.into())
    }
}

async fn contents(request: HttpRequest, urls: Urls) -> Page {
    Manual::of(&request).show(urls, CONTENTS)
}

async fn page_or_picture(request: HttpRequest, urls: Urls, name: web::Path<String>) -> Page {
    let manual = Manual::of(&request);
    match manual.0.get_file(name.as_str()) {
        Some(picture) if name.ends_with(".png") => Ok(HttpResponse::Ok()
            .content_type(ContentType::png())
            .body(picture.contents())),
        _ => manual.show(urls, name.trim_end_matches(".md")),
    }
}

fn title(markdown: &str) -> &str {
    let first = markdown.lines().next().unwrap_or_default();
    first.trim_start_matches(['#', ' '])
}

/// Where a link leads in the site. `None` for a file of the project that is not served.
fn address(urls: &Urls, link: &str) -> Option<String> {
    if link.starts_with('#') || link.contains("://") {
        return Some(link.to_owned());
    }
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    (!file.contains('/')).then(|| urls.manual(file.trim_end_matches(".md"), anchor))
}

/// A heading's anchor as GitHub makes it, so that the same links work there and here.
fn anchor(heading: &[Event], taken: &[String]) -> String {
    let mut plain = String::new();
    for event in heading {
        match event {
            Event::Text(words) | Event::Code(words) => plain.push_str(&words.to_lowercase()),
            Event::End(TagEnd::Heading(_)) => break,
            _ => {}
        }
    }
    plain.retain(|c| c.is_alphanumeric() || "-_ ".contains(c));
    let plain = plain.replace(' ', "-");
    let (mut anchor, mut repeats) = (plain.clone(), 0);
    while taken.contains(&anchor) {
        repeats += 1;
        anchor = format!("{plain}-{repeats}");
    }
    anchor
}

fn html(urls: &Urls, markdown: &str) -> String {
    let parsed: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
    let (mut events, mut anchors, mut is_unlinked) = (Vec::new(), Vec::new(), false);
    for (at, mut event) in parsed.iter().cloned().enumerate() {
        match &mut event {
            Event::Start(Tag::Heading { id, .. }) => {
                let own = anchor(&parsed[at..], &anchors);
                *id = Some(CowStr::from(own.clone()));
                anchors.push(own);
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let Some(served) = address(urls, dest_url) else {
                    is_unlinked = true;
                    continue;
                };
                *dest_url = served.into();
            }
            Event::End(TagEnd::Link | TagEnd::Image) if is_unlinked => {
                is_unlinked = false;
                continue;
            }
            Event::Start(Tag::Table(alignments)) => {
                // An alignment is written as a style, which the content policy forbids.
                alignments.clear();
                events.push(Event::Html(
                    r#"<div class="sheet-frame" tabindex="0">"#.into(),
                ));
            }
            Event::End(TagEnd::Table) => {
                events.extend([Event::End(TagEnd::Table), Event::Html("</div>".into())]);
                continue;
            }
            Event::Html(markup) | Event::InlineHtml(markup) => event = Event::Text(markup.clone()),
            _ => {}
        }
        events.push(event);
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_and_anchors_are_those_of_the_site() {
        let markdown = "## A `b`: c?\n\n## A b c\n\n[one](x.md#y), [two](../corpus) <b>";
        assert_eq!(
            html(&Urls::new("", "/q"), markdown),
            "<h2 id=\"a-b-c\">A <code>b</code>: c?</h2>\n<h2 id=\"a-b-c-1\">A b c</h2>\n\
             <p><a href=\"/q/manual/x#y\">one</a>, two &lt;b&gt;</p>\n"
        );
    }
}
