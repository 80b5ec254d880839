//! The form that adds or corrects one record.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, web};
use askama::Template;
use serde_json::{Value, json};

use super::fields::{Input, groups};
use super::layout::{self, Control, Picker, Section};
use super::values::{Boxes, FormValues, KEEP_YEARS};
use super::{Form, Sender, merging, see_other, show, to_sign_in};
use crate::reply::Page;
use quinal_archive::curation::Saved;
use quinal_archive::views::{self, EvidenceView, GameView, SourceView};
use quinal_archive::{Archive, Snapshot, games};
use quinal_import::picture;
use quinal_model::{Id, Illustration, Kind};
use quinal_web::{Shared, Urls, WebError, ids, read, work_on};

/// How many of the revisions that overtook a form are listed above it.
const MAX_TOLD: usize = 10;

#[derive(Clone)]
struct Target {
    kind: Kind,
    /// None for a new record.
    id: Option<Id>,
}

#[derive(Template)]
#[template(path = "curate/record.html")]
struct RecordForm {
    urls: Urls,
    target: Target,
    sender: Sender,
    /// The name of the record, or of its game.
    name: Option<String>,
    /// The revision that the form stands on.
    seen: i32,
    sections: Vec<Section>,
    pickers: Vec<Picker>,
    keeps_years: bool,
    reason: String,
    /// What others have saved since the form was opened, the latest first.
    meanwhile: Vec<String>,
    /// The name of a file that was sent and not kept. A page cannot choose it again.
    lost_file: Option<String>,
    fault: Option<WebError>,
    faulty_box: Option<String>,
}

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(
        web::resource(["/curate/new/{kind}", "/curate/edit/{id}"])
            .get(open)
            .post(submit),
    );
}

impl Target {
    fn of(request: &HttpRequest) -> Result<Self, WebError> {
        let id = request
            .match_info()
            .get("id")
            .map(ids::of_any_kind)
            .transpose()?;
        let named = || {
            Kind::ALL
                .into_iter()
                .find(|kind| kind.plural() == request.match_info().query("kind"))
        };
        let kind = id
            .as_ref()
            .map(Id::kind)
            .or_else(named)
            .filter(|kind| kind.is_editable());
        Ok(Self {
            id,
            kind: kind.ok_or_else(|| {
                WebError::not_found(
                    "only evidence, games, sources and reconstructions can be edited",
                )
            })?,
        })
    }

    fn address(&self, urls: &Urls) -> String {
        match &self.id {
            Some(id) => urls.edit(id),
            None => urls.to(&format!("/curate/new/{}", self.kind.plural())),
        }
    }

    /// The record's JSON, with its revision. A new record is an empty object.
    fn record(&self, snapshot: &mut Snapshot, revision: Option<i32>) -> Result<Value, WebError> {
        let Some(id) = &self.id else {
            return Ok(json!({}));
        };
        Ok(match self.kind {
            Kind::Evidence => json!(views::get::<EvidenceView>(snapshot, id, revision)?),
            Kind::Game => json!(views::get::<GameView>(snapshot, id, revision)?),
            Kind::Source => json!(views::get::<SourceView>(snapshot, id, revision)?),
            _ => {
                let slug = id.own_key().unwrap_or_default();
                let (revision, text) = games::rule_text(snapshot, slug, revision)?;
                json!({"revision": revision, "text": text})
            }
        })
    }

    /// Saves the form as it stands on the revision that it was filled from.
    fn save(
        &self,
        archive: &Archive,
        form: &Form,
        image: Option<String>,
    ) -> Result<Saved, WebError> {
        let edit = form.edit()?;
        if self.kind == Kind::Reconstruction {
            return Ok(archive.save_rules(self.id.as_ref(), form.get("text"), &edit)?);
        }
        let seen = archive.read(|snapshot| self.record(snapshot, form.seen()))?;
        let mut values = FormValues::of_form(groups(self.kind), form, image);
        values.restore_unprintable(&FormValues::of_record(values.groups, &seen));
        let patch = values.patch(&seen)?;
        Ok(match &self.id {
            Some(id) => archive.amend(id, &patch, &edit)?,
            None => archive.create(self.kind, &patch, &edit)?,
        })
    }
}

impl RecordForm {
    /// A form that stands on `record`, with `values` in its boxes.
    fn new(
        urls: Urls,
        target: Target,
        sender: Sender,
        values: &FormValues,
        clashes: &Boxes,
        record: &Value,
    ) -> Self {
        let name = record["name"].as_str().or(record["game"]["name"].as_str());
        Self {
            urls,
            target,
            sender,
            name: name.map(str::to_owned),
            seen: record["revision"].as_i64().unwrap_or(0) as i32,
            sections: layout::sections(values, clashes, record),
            pickers: Vec::new(),
            keeps_years: values.keeps_years,
            reason: String::new(),
            meanwhile: Vec::new(),
            lost_file: None,
            fault: None,
            faulty_box: None,
        }
    }

    /// The form that was sent, with all that was typed. If the record has changed meanwhile, the
    /// form takes in those changes, and stands on its latest revision.
    fn again(
        snapshot: &mut Snapshot,
        urls: Urls,
        target: Target,
        form: &Form,
        image: Option<String>,
        mut fault: Option<WebError>,
    ) -> Result<Self, WebError> {
        let groups = groups(target.kind);
        let lost_file = form.file_name.clone().filter(|_| image.is_none());
        let mut values = FormValues::of_form(groups, form, image);
        // What was typed comes back even if its record can no longer be read.
        let mut record = target
            .record(snapshot, form.seen())
            .unwrap_or_else(|_| json!({"revision": form.seen()}));
        let (mut clashes, mut meanwhile) = (Boxes::new(), Vec::new());
        let is_stale = fault
            .as_ref()
            .is_some_and(|fault| fault.status == StatusCode::PRECONDITION_FAILED);
        if let (true, Some(id), Ok(latest)) = (is_stale, &target.id, target.record(snapshot, None))
        {
            let [opened, theirs] =
                [&record, &latest].map(|record| FormValues::of_record(groups, record));
            values.restore_unprintable(&opened);
            clashes = merging::merge(&mut values, &opened, &theirs);
            record = latest;
            let revisions = views::revisions(snapshot, id)?.revisions;
            let since = revisions
                .iter()
                .rev()
                .take_while(|past| Some(past.revision) > form.seen());
            for past in since.take(MAX_TOLD) {
                let summary = views::summary(snapshot, id, past)?;
                meanwhile.push(format!(
                    "Revision {}, from {}: {summary}",
                    past.revision, past.origin
                ));
            }
        }
        let mut page = Self::new(
            urls,
            target,
            form.sender.clone(),
            &values,
            &clashes,
            &record,
        );
        Ok(Self {
            faulty_box: fault
                .as_mut()
                .and_then(|fault| layout::mark_fault(&mut page.sections, fault)),
            pickers: layout::pickers(snapshot, groups)?,
            reason: form.get("reason").to_owned(),
            meanwhile,
            lost_file,
            fault,
            ..page
        })
    }

    fn title(&self) -> String {
        match &self.target.id {
            Some(id) => format!("Edit {id}"),
            None if self.target.kind == Kind::Evidence => "Add evidence".to_owned(),
            None => format!("Add a {}", self.target.kind.name()),
        }
    }

    /// Whether to offer to keep the date's years, which is needed only once its words are refused.
    fn offers_years(&self, control: &Control) -> bool {
        control.name == "date.latest" && (control.is_invalid || self.keeps_years)
    }
}

async fn open(archive: Shared, request: HttpRequest, urls: Urls) -> Page {
    let (target, sender) = (Target::of(&request)?, Sender::of(&archive, &request).await?);
    if sender.curator().is_none() {
        return Ok(to_sign_in(&request));
    }
    let page = read(archive, move |snapshot| {
        let (groups, record) = (groups(target.kind), target.record(snapshot, None)?);
        let values = FormValues::of_record(groups, &record);
        Ok(RecordForm {
            pickers: layout::pickers(snapshot, groups)?,
            ..RecordForm::new(urls, target, sender, &values, &Boxes::new(), &record)
        })
    });
    show(&page.await?, None)
}

/// Stores the form's file, and gives its route. It stays in the form even if the rest is refused.
async fn add_image(archive: &Shared, form: &Form) -> Result<Option<String>, WebError> {
    form.curator()?;
    let Some(bytes) = form.file.clone() else {
        return Ok(None);
    };
    let image = work_on(archive.clone(), move |archive| archive.add_image(&bytes)).await?;
    Ok(Some(Illustration::image_path(&image.digest)))
}

async fn submit(archive: Shared, request: HttpRequest, urls: Urls, payload: web::Payload) -> Page {
    let target = Target::of(&request)?;
    let file_limit = if target.kind == Kind::Evidence {
        picture::MAX_BYTES
    } else {
        0
    };
    let form = Arc::new(Form::receive(&archive, &request, payload, file_limit).await?);
    // The form is only shown again for a draft of rules, and to make room in a list.
    let is_saving = form.get("action") != "open";
    let (image, mut fault) = match add_image(&archive, &form).await {
        Ok(image) => (image, None),
        Err(refusal) => (
            None,
            Some(refusal).filter(|_| is_saving || form.file_name.is_some()),
        ),
    };
    if is_saving && fault.is_none() {
        let (target, form, image) = (target.clone(), form.clone(), image.clone());
        match work_on(archive.clone(), move |archive| {
            target.save(archive, &form, image)
        })
        .await
        {
            Ok(saved) => return Ok(see_other(&urls.page(&saved.id)).finish()),
            Err(refusal) => fault = Some(refusal),
        }
    }
    let page = read(archive, move |snapshot| {
        RecordForm::again(snapshot, urls, target, &form, image, fault)
    })
    .await?;
    show(&page, page.fault.as_ref())
}
