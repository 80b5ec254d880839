//! The bodies of answers: their size, the memory that they hold, and the characters in them.

use std::borrow::Cow;
use std::io;

use actix_web::HttpResponse;
use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::http::header::{self, ContentType};
use actix_web::middleware::Next;
use actix_web::web::Bytes;
use askama::Template;
use serde::Serialize;

use crate::error::WebError;
use crate::upload::Upload;
use quinal_budget::{MAX_ANSWER_BYTES, Overrun, Reservation};
use quinal_model::text;

/// Most answers are smaller, so their buffers need not grow.
const USUAL_BYTES: usize = 64 << 10;

fn is_too_long(bytes: usize) -> bool {
    bytes > MAX_ANSWER_BYTES && quinal_budget::has_limits()
}

/// An answer that is being written. Writing fails as soon as it overruns the budget.
struct Bounded<B> {
    buffer: B,
    overrun: Option<Overrun>,
}

impl<B: AsRef<[u8]>> Bounded<B> {
    fn fill<E: std::fmt::Display>(
        buffer: B,
        write: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<B, WebError> {
        quinal_budget::check()?;
        let mut answer = Self {
            buffer,
            overrun: None,
        };
        match write(&mut answer) {
            Ok(()) => Ok(answer.buffer),
            Err(cause) => Err(answer
                .overrun
                .map_or_else(|| WebError::internal(cause), WebError::from)),
        }
    }

    fn has_room_for(&mut self, more: usize) -> bool {
        let length = self.buffer.as_ref().len();
        if is_too_long(length + more) {
            self.overrun = Some(Overrun::Answer);
        } else if length % USUAL_BYTES + more >= USUAL_BYTES {
            self.overrun = quinal_budget::check().err();
        }
        self.overrun.is_none()
    }
}

impl std::fmt::Write for Bounded<String> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        if !self.has_room_for(text.len()) {
            return Err(std::fmt::Error);
        }
        self.buffer.push_str(text);
        Ok(())
    }
}

impl io::Write for Bounded<Vec<u8>> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !self.has_room_for(bytes.len()) {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn html(page: &impl Template) -> Result<String, WebError> {
    Bounded::fill(String::with_capacity(USUAL_BYTES), |answer| {
        page.render_into(answer)
    })
}

/// JSON that has been written, and can pass from the work's thread to the server's.
pub struct Json(Vec<u8>);

impl Json {
    pub fn of(value: &impl Serialize) -> Result<Self, WebError> {
        let buffer = Vec::with_capacity(USUAL_BYTES);
        Bounded::fill(buffer, |answer| serde_json::to_writer(answer, value)).map(Self)
    }
}

impl From<Json> for HttpResponse {
    fn from(Json(bytes): Json) -> Self {
        Self::Ok().content_type(ContentType::json()).body(bytes)
    }
}

/// An answer that counts as shared memory until its client has taken it.
struct Unsent {
    bytes: Bytes,
    _reservation: Reservation,
}

impl AsRef<[u8]> for Unsent {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Middleware that charges for the body of a request as it arrives, and for that of its answer
/// until it has left. A streamed answer is held only a piece at a time, and has no limit.
pub async fn meter(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let is_get = request.method() == Method::GET;
    let upload = (!is_get).then(|| Upload::meter(&mut request));
    let (request, response) = next.call(request).await?.into_parts();
    let (head, body) = response.into_parts();
    let body = match upload.and_then(|upload| upload.overrun()) {
        Some(overrun) => Err(overrun),
        None => match body.boxed().try_into_bytes() {
            // Only a read is refused, since a write has been stored by now.
            Ok(bytes) if is_get && is_too_long(bytes.len()) => Err(Overrun::Answer),
            Ok(bytes) => Ok(BoxBody::new(Bytes::from_owner(Unsent {
                _reservation: Reservation::of(bytes.len()),
                bytes,
            }))),
            Err(stream) => Ok(stream),
        },
    };
    let response = match body {
        Ok(body) => head.set_body(body),
        Err(overrun) => HttpResponse::from_error(WebError::from(overrun)),
    };
    Ok(ServiceResponse::new(request, response))
}

/// Middleware that keeps control characters out of pages, drawings and other XML, whatever a record
/// or an address holds.
pub async fn printable(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let response = next.call(request).await?.map_into_boxed_body();
    let media_type = response.headers().get(header::CONTENT_TYPE);
    let media_type = media_type.and_then(|value| value.to_str().ok());
    if !media_type.is_some_and(|name| name.starts_with("text/html") || name.contains("xml")) {
        return Ok(response);
    }
    Ok(response.map_body(|_, body| {
        let bytes = match body.try_into_bytes() {
            Ok(bytes) => bytes,
            Err(stream) => return stream,
        };
        if text::may_be_unprintable(&bytes)
            && let Cow::Owned(markup) = text::printable(&String::from_utf8_lossy(&bytes))
        {
            return BoxBody::new(markup);
        }
        BoxBody::new(bytes)
    }))
}
