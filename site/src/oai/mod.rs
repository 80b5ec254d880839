//! OAI-PMH 2.0, by which library catalogues collect the evidence.

mod request;

use actix_web::{HttpRequest, HttpResponse, web};
use askama::Template;

use quinal_archive::Snapshot;
use quinal_archive::harvest::{self, Header};
use quinal_archive::views::{self, EvidenceView, Named};
use quinal_export::{ExportedRecord, dublin_core};
use quinal_model::{Id, Kind};
use quinal_web::{Settings, Shared, Urls, WebError, answers, read};
use request::{FORMAT, Fault, Request, bad_token};

const ROUTE: &str = "/oai";
const RECORDS_A_PART: usize = 100;
/// A part of long records ends sooner.
const BYTES_A_PART: usize = 1 << 20;
/// The protocol needs an address. This domain is reserved for ones that do not exist.
const NO_EMAIL: &str = "not-given@quinal.invalid";

#[derive(Template)]
#[template(path = "oai.xml")]
struct Response<'a> {
    now: String,
    repository: &'a Repository,
    /// `None` if its verb or its arguments are at fault.
    request: Option<Request>,
    answer: Result<Answer, Fault>,
}

struct Repository {
    urls: Urls,
    email: String,
    /// What stands before a record's id in its identifier.
    namespace: String,
}

enum Answer {
    /// With the earliest datestamp.
    Identity(String),
    Formats,
    Sets(Vec<Named>),
    /// The token is empty at the end of a list that has several parts.
    Items {
        items: Vec<Item>,
        has_metadata: bool,
        token: Option<String>,
    },
}

struct Item {
    header: Header,
    elements: Vec<(&'static str, String)>,
}

enum Failure {
    Protocol(Fault),
    Server(WebError),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Protocol(fault)
    }
}

impl From<quinal_archive::ArchiveError> for Failure {
    fn from(error: quinal_archive::ArchiveError) -> Self {
        Self::Server(error.into())
    }
}

pub fn routes(config: &mut web::ServiceConfig) {
    config.service(web::resource(ROUTE).get(serve).post(serve));
}

async fn serve(
    archive: Shared,
    http: HttpRequest,
    urls: Urls,
    form: web::Bytes,
) -> Result<HttpResponse, WebError> {
    let request = Request::read(if form.is_empty() {
        http.query_string().as_bytes()
    } else {
        &form
    });
    let host = urls.origin().split_once("://").map_or("", |(_, host)| host);
    let repository = Repository {
        namespace: format!(
            "oai:{}:",
            host.rsplit_once(':').map_or(host, |(name, _)| name)
        ),
        email: Settings::of(&http)
            .admin_email
            .clone()
            .unwrap_or(NO_EMAIL.to_owned()),
        urls,
    };
    let now = harvest::now();
    let xml = read(archive, move |snapshot| {
        let (request, answer) = match request {
            Err(fault) => (None, Err(fault)),
            Ok(request) => match repository.answer(snapshot, &request) {
                Ok(answer) => (Some(request), Ok(answer)),
                Err(Failure::Protocol(fault)) => (Some(request), Err(fault)),
                Err(Failure::Server(error)) => return Err(error),
            },
        };
        answers::html(&Response {
            now,
            repository: &repository,
            request,
            answer,
        })
    });
    Ok(HttpResponse::Ok()
        .content_type("text/xml; charset=utf-8")
        .body(xml.await?))
}

impl Repository {
    fn address(&self) -> String {
        self.urls.absolute().to(ROUTE)
    }

    fn answer(&self, snapshot: &mut Snapshot, request: &Request) -> Result<Answer, Failure> {
        request.check_format()?;
        let named = request
            .get("identifier")
            .map(|identifier| self.header(snapshot, identifier));
        match (request.verb, named.transpose()?) {
            ("Identify", _) => Ok(Answer::Identity(harvest::earliest(snapshot)?)),
            ("ListMetadataFormats", _) => Ok(Answer::Formats),
            ("ListSets", _) => sets(snapshot, request),
            (_, Some(header)) => Ok(Answer::Items {
                items: vec![self.item(snapshot, header, true)?],
                has_metadata: true,
                token: None,
            }),
            (verb, None) => self.list(snapshot, request, verb == "ListRecords"),
        }
    }

    fn header(&self, snapshot: &mut Snapshot, identifier: &str) -> Result<Header, Failure> {
        let id = identifier.strip_prefix(&self.namespace).and_then(Id::parse);
        let header = id.map(|id| harvest::header(snapshot, &id)).transpose()?;
        let cause = || {
            format!(
                "there is no such record; an identifier is {} and the id of some evidence",
                self.namespace
            )
        };
        Ok(header
            .flatten()
            .ok_or_else(|| Fault("idDoesNotExist", cause()))?)
    }

    fn item(
        &self,
        snapshot: &mut Snapshot,
        header: Header,
        has_metadata: bool,
    ) -> Result<Item, Failure> {
        let mut elements = Vec::new();
        if has_metadata && !header.is_retired {
            let record: EvidenceView = views::get(snapshot, &header.id, None)?;
            let base = self.urls.base();
            elements = dublin_core(&ExportedRecord::new(&record, base.as_deref(), Vec::new()));
        }
        Ok(Item { header, elements })
    }

    fn list(
        &self,
        snapshot: &mut Snapshot,
        request: &Request,
        has_metadata: bool,
    ) -> Result<Answer, Failure> {
        let mut part = request.part()?;
        let limit = RECORDS_A_PART as i32 + 1;
        let headers = harvest::headers(snapshot, &part.selection, part.first.as_ref(), limit)?;
        if headers.is_empty() {
            return Err(Fault(
                "noRecordsMatch",
                "no record fits those arguments".to_owned(),
            )
            .into());
        }
        let (mut items, mut bytes) = (Vec::new(), 0);
        let mut token = request.token().map(|_| String::new());
        for header in headers {
            if items.len() == RECORDS_A_PART || bytes > BYTES_A_PART {
                part.first = Some(header.id);
                token = Some(part.token());
                break;
            }
            let item = self.item(snapshot, header, has_metadata)?;
            bytes += item
                .elements
                .iter()
                .map(|(_, text)| text.len())
                .sum::<usize>();
            items.push(item);
        }
        Ok(Answer::Items {
            items,
            has_metadata,
            token,
        })
    }
}

/// All the games, in one answer.
fn sets(snapshot: &mut Snapshot, request: &Request) -> Result<Answer, Failure> {
    if request.token().is_some() {
        return Err(bad_token().into());
    }
    let mut games = Vec::new();
    for id in snapshot.ids(Kind::Game)? {
        games.push(snapshot.named(&id)?);
    }
    if games.is_empty() {
        return Err(Fault("noSetHierarchy", "the archive has no games".to_owned()).into());
    }
    Ok(Answer::Sets(games))
}
