//! The one error of the web layer. The API sends it as a problem document, and the site as a page.

use actix_web::dev::ServiceResponse;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;

use quinal_archive::{ArchiveError, Candidate};
use quinal_budget::Overrun;
use quinal_import::picture::PictureError;
use quinal_model::Id;
use quinal_query::BadParameter;
use quinal_rules::PlayError;
use quinal_table::TableError;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{detail}")]
pub struct WebError {
    pub status: StatusCode,
    pub detail: String,
    pub parameter: Option<String>,
    /// The successor of a record that has moved, or the record that is withdrawn or broken.
    record: Option<Id>,
    header: Option<Box<(HeaderName, String)>>,
    pub unresolved: Option<Box<Unresolved>>,
}

/// A name in a filter that was refused, and what it may mean.
#[derive(Clone, Debug)]
pub struct Unresolved {
    pub typed: String,
    /// A phrase that follows the name.
    pub cause: String,
    pub candidates: Vec<Candidate>,
}

/// An error, as RFC 9457 describes.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Problem<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    title: &'a str,
    status: u16,
    detail: &'a str,
    /// The parameter or the member of the body that is at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    parameter: Option<&'a str>,
    /// What a place's or a period's name may mean, if it fits several or none.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Candidate>>,
}

impl WebError {
    pub fn new(status: StatusCode, detail: impl Into<String>) -> Self {
        Self {
            status,
            detail: detail.into(),
            parameter: None,
            record: None,
            header: None,
            unresolved: None,
        }
    }

    pub fn with_header(self, name: HeaderName, value: impl ToString) -> Self {
        Self {
            header: Some(Box::new((name, value.to_string()))),
            ..self
        }
    }

    pub fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub fn not_found(detail: impl Into<String>) -> Self {
        Self::new(StatusCode::NOT_FOUND, detail)
    }

    pub fn parameter(name: &str, cause: impl std::fmt::Display) -> Self {
        Self {
            parameter: Some(name.to_owned()),
            ..Self::new(StatusCode::BAD_REQUEST, format!("{name}: {cause}"))
        }
    }

    /// The cause goes to the log, since it may name the server's files.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!("{cause}");
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "the archive failed to answer; its log has the cause",
        )
    }

    /// The same error, blamed on the parameter `name` if it blamed any.
    pub fn of_parameter(self, name: &str) -> Self {
        let Some(blamed) = &self.parameter else {
            return self;
        };
        match self.detail.strip_prefix(&format!("{blamed}: ")) {
            Some(cause) => Self {
                unresolved: self.unresolved.clone(),
                ..Self::parameter(name, cause)
            },
            None => self,
        }
    }

    pub fn title(&self) -> &'static str {
        self.status.canonical_reason().unwrap_or("Error")
    }

    /// The error that a handler failed with, for middleware that knows the archive's addresses.
    pub fn behind<B>(response: &ServiceResponse<B>) -> Option<&Self> {
        response.response().error()?.as_error()
    }

    /// The `Location` of a record that has moved. `address` gives that of its page or its JSON.
    pub fn location(&self, address: impl FnOnce(&Id) -> String) -> Option<HeaderValue> {
        let successor = self.record.as_ref();
        let successor = successor.filter(|_| self.status.is_redirection())?;
        address(successor).try_into().ok()
    }

    /// Whether the archive's contents are the cause, so that asking again would give the same.
    pub fn is_lasting(&self) -> bool {
        let lasting = [
            StatusCode::BAD_REQUEST,
            StatusCode::NOT_FOUND,
            StatusCode::GONE,
        ];
        self.record.is_some() || lasting.contains(&self.status)
    }

    /// The record that was asked for, if a curator has withdrawn it.
    pub fn withdrawn(&self) -> Option<&Id> {
        let record = self.record.as_ref();
        record.filter(|_| self.status == StatusCode::GONE)
    }
}

impl ResponseError for WebError {
    fn status_code(&self) -> StatusCode {
        self.status
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status);
        if let Some(header) = &self.header {
            response.insert_header((**header).clone());
        }
        if self.status == StatusCode::GONE {
            // A browser would keep this answer for ever, although the record may come back.
            response.insert_header((header::CACHE_CONTROL, "no-cache"));
        }
        response
            .content_type("application/problem+json")
            .json(Problem {
                kind: "about:blank",
                title: self.title(),
                status: self.status.as_u16(),
                detail: &self.detail,
                parameter: self.parameter.as_deref(),
                candidates: self.unresolved.as_ref().map(|name| name.candidates.clone()),
            })
    }
}

impl From<Overrun> for WebError {
    fn from(overrun: Overrun) -> Self {
        let detail = overrun.to_string();
        match overrun {
            Overrun::Busy | Overrun::Locked => {
                Self::new(StatusCode::TOO_MANY_REQUESTS, detail).with_header(header::RETRY_AFTER, 5)
            }
            _ => Self::new(StatusCode::UNPROCESSABLE_ENTITY, detail),
        }
    }
}

impl From<ArchiveError> for WebError {
    fn from(error: ArchiveError) -> Self {
        if let Some(overrun) = error.overrun() {
            return overrun.into();
        }
        let detail = error.to_string();
        match error {
            ArchiveError::NotFound(_) => Self::not_found(detail),
            ArchiveError::Retired(_) | ArchiveError::Withheld(_) => {
                Self::new(StatusCode::GONE, detail)
            }
            ArchiveError::Withdrawn { id, revision, .. } => Self {
                record: Some(id),
                ..Self::new(StatusCode::GONE, detail)
                    .with_header(header::ETAG, format!("\"{revision}\""))
            },
            // The ETag is for the edit that repairs the file.
            ArchiveError::BrokenRules { id, revision, .. } => {
                tracing::error!("{detail}");
                Self {
                    record: Some(id),
                    ..Self::new(StatusCode::INTERNAL_SERVER_ERROR, detail)
                        .with_header(header::ETAG, format!("\"{revision}\""))
                }
            }
            ArchiveError::Stale { .. } | ArchiveError::StalePeriod(..) => {
                Self::new(StatusCode::PRECONDITION_FAILED, detail)
            }
            ArchiveError::Refused(_) => Self::new(StatusCode::CONFLICT, detail),
            ArchiveError::Invalid { field, cause } => {
                Self::parameter(&field, cause).with_status(StatusCode::UNPROCESSABLE_ENTITY)
            }
            ArchiveError::Import(_) => Self::new(StatusCode::UNPROCESSABLE_ENTITY, detail),
            ArchiveError::Picture(fault) => {
                Self::parameter("image", detail).with_status(match fault {
                    PictureError::Unsupported => StatusCode::UNSUPPORTED_MEDIA_TYPE,
                    PictureError::TooLarge(..) => StatusCode::PAYLOAD_TOO_LARGE,
                    PictureError::Damaged(_) => StatusCode::UNPROCESSABLE_ENTITY,
                })
            }
            error if error.is_disk_failure() => {
                tracing::error!("{detail}");
                Self::new(
                    StatusCode::INSUFFICIENT_STORAGE,
                    "the server’s disk is full or failing, and nothing was saved",
                )
            }
            ArchiveError::Moved(id) => Self {
                record: Some(id),
                ..Self::new(StatusCode::MOVED_PERMANENTLY, detail)
            },
            ArchiveError::UnknownValue { filter, .. } | ArchiveError::NoOutline { filter, .. } => {
                Self::parameter(filter, detail)
            }
            ArchiveError::Unresolved {
                filter,
                typed,
                cause,
                candidates,
            } => Self {
                unresolved: (!candidates.is_empty()).then(|| {
                    Box::new(Unresolved {
                        typed,
                        cause,
                        candidates,
                    })
                }),
                ..Self::parameter(filter, detail)
            },
            ArchiveError::InExclusion(error) => Self::from(*error).of_parameter("without"),
            ArchiveError::Option(error) => {
                Self::parameter(&format!("options.{}", error.option), error)
            }
            ArchiveError::Play(error) => error.into(),
            _ => Self::internal(detail),
        }
    }
}

impl From<BadParameter> for WebError {
    fn from(error: BadParameter) -> Self {
        Self::parameter(&error.name, error.cause)
    }
}

impl From<TableError> for WebError {
    fn from(error: TableError) -> Self {
        match error {
            TableError::Parameter(error) => error.into(),
            TableError::Play(error) => error.into(),
        }
    }
}

impl From<PlayError> for WebError {
    fn from(error: PlayError) -> Self {
        let name = match error {
            PlayError::Position(_) => "position",
            PlayError::Roll(_) => "roll",
            PlayError::Move(_) => "moves",
            PlayError::Runaway(cause) => return Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause),
        };
        Self::parameter(name, error)
    }
}

impl From<askama::Error> for WebError {
    fn from(error: askama::Error) -> Self {
        Self::internal(error)
    }
}
