//! The form that adds or corrects a named period.

use actix_web::{HttpRequest, web};
use askama::Template;
use serde_json::{Value, json};

use super::{Form, Sender, see_other, show, to_sign_in};
use crate::reply::Page;
use quinal_archive::periods::{self, PeriodView};
use quinal_model::{NamedPeriod, parse_period, text};
use quinal_web::{Shared, Urls, WebError, read, work_on};

/// Each box's name, title and hint.
const BOXES: [(&str, &str, &str); 6] = [
    ("name", "Name", ""),
    ("other_names", "Other names", "with semicolons between"),
    ("from", "First year", "such as 1550 BC"),
    ("to", "Last year", "such as 410"),
    (
        "region",
        "Region",
        "countries, continents or areas, with semicolons between; empty for anywhere",
    ),
    ("source", "Source", "the work that gives these years"),
];

#[derive(Template)]
#[template(path = "curate/period.html")]
struct PeriodForm {
    urls: Urls,
    sender: Sender,
    route: String,
    /// What each of the boxes holds.
    values: [String; BOXES.len()],
    reason: String,
    current: Option<PeriodView>,
    history: Vec<PeriodView>,
    fault: Option<WebError>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    let routes = ["/curate/periods", "/curate/periods/{id}"];
    config.service(web::resource(routes).get(open).post(submit));
}

fn values(period: &NamedPeriod) -> [String; BOXES.len()] {
    let year = |year: i32| match year {
        ..0 => format!("{} BCE", -year),
        _ => year.to_string(),
    };
    [
        period.name.clone(),
        period.other_names.join("; "),
        year(period.from),
        year(period.to),
        period.region.join("; "),
        period.source.clone(),
    ]
}

fn members(form: &Form) -> Result<Value, WebError> {
    let years = |name| {
        parse_period(form.get(name).trim())
            .ok_or_else(|| WebError::parameter(name, "it needs a year, such as 1550 BC or 410"))
    };
    Ok(json!({
        "name": form.get("name"),
        "other_names": text::list(form.get("other_names"), ';'),
        "from": years("from")?.0,
        "to": years("to")?.1,
        "region": text::list(form.get("region"), ';'),
        "source": form.get("source"),
    }))
}

impl PeriodForm {
    /// The form for the period as it stands, or an empty one.
    async fn new(archive: Shared, request: &HttpRequest, sender: Sender) -> Result<Self, WebError> {
        let id = request.match_info().get("id").map(str::to_owned);
        let (current, history) = read(archive, move |snapshot| match id {
            Some(id) => Ok((
                Some(periods::get(snapshot, &id)?),
                periods::history(snapshot, &id)?,
            )),
            None => Ok((None, Vec::new())),
        })
        .await?;
        Ok(Self {
            urls: Urls::of(request),
            sender,
            route: request.path().to_owned(),
            values: current
                .as_ref()
                .map(|one| values(&one.period))
                .unwrap_or_default(),
            reason: String::new(),
            current,
            history,
            fault: None,
        })
    }
}

async fn open(archive: Shared, request: HttpRequest) -> Page {
    let sender = Sender::of(&archive, &request).await?;
    if sender.curator().is_none() {
        return Ok(to_sign_in(&request));
    }
    show(&PeriodForm::new(archive, &request, sender).await?, None)
}

async fn submit(archive: Shared, request: HttpRequest, urls: Urls, payload: web::Payload) -> Page {
    let form = Form::receive(&archive, &request, payload, 0).await?;
    let id = request.match_info().get("id").map(str::to_owned);
    let (edit, members) = (form.edit(), members(&form));
    let saved = work_on(archive.clone(), move |archive| -> Result<_, WebError> {
        let edit = edit?;
        Ok(archive.edit_period(id.as_deref(), &members?, &edit)?)
    });
    let fault = match saved.await {
        Ok(period) => return Ok(see_other(&urls.to(&format!("/periods#{}", period.id))).finish()),
        Err(fault) => fault,
    };
    // What was typed is kept, above a history that shows any change made meanwhile.
    let page = PeriodForm {
        values: BOXES.map(|(name, ..)| form.get(name).to_owned()),
        reason: form.get("reason").to_owned(),
        fault: Some(fault),
        ..PeriodForm::new(archive, &request, form.sender.clone()).await?
    };
    show(&page, page.fault.as_ref())
}
