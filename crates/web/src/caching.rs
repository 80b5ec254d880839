//! ETags, which make repeated visits cheap and keep edits from overwriting each other.

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{
    self, EntityTag, Header, HeaderValue, IfMatch, IfNoneMatch, TryIntoHeaderValue,
};
use actix_web::http::{Method, StatusCode};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, Result};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

use crate::error::WebError;

/// Every answer is hashed, and a tag guards nothing, so the hash is a quick one.
fn digest(bytes: &[u8]) -> String {
    format!("{:024x}", xxh3_128(bytes) >> 32)
}

/// A record's ETag and JSON. The tag begins with the revision, which is all that `If-Match`
/// compares: an edit is not stale because a linked game has been renamed.
pub fn tagged(revision: i32, record: &impl Serialize) -> Result<(EntityTag, Vec<u8>), WebError> {
    let json = serde_json::to_vec(record).map_err(WebError::internal)?;
    Ok((
        EntityTag::new_strong(format!("{revision}-{}", digest(&json))),
        json,
    ))
}

/// The revisions that `If-Match` names, or `None` for `*`. A proxy that compresses weakens tags.
pub fn revisions_seen(request: &HttpRequest) -> Result<Option<Vec<i32>>, WebError> {
    if !request.headers().contains_key(header::IF_MATCH) {
        let cause =
            "send the ETag of the record as you read it, so that no one else’s edit is lost";
        return Err(
            WebError::parameter("If-Match", cause).with_status(StatusCode::PRECONDITION_REQUIRED)
        );
    }
    let revision = |tag: &EntityTag| tag.tag().split('-').next()?.parse().ok();
    Ok(match IfMatch::parse(request) {
        Ok(IfMatch::Any) => None,
        Ok(IfMatch::Items(tags)) => Some(tags.iter().filter_map(revision).collect()),
        Err(_) => Some(Vec::new()),
    })
}

/// Middleware that tags answers and gives 304 for a tag that the client has.
/// The tag is a digest of the answer, so it also changes when a linked record does.
/// A streamed export has none, nor has an answer that says for itself how it may be cached.
pub async fn etags(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse<BoxBody>> {
    let response = next.call(request).await?.map_into_boxed_body();
    if response.request().method() != Method::GET
        || response.status() != StatusCode::OK
        || response.headers().contains_key(header::CACHE_CONTROL)
    {
        return Ok(response);
    }
    let cached = IfNoneMatch::parse(response.request()).ok();
    Ok(response.map_body(|head, body| {
        let bytes = match body.try_into_bytes() {
            Ok(bytes) => bytes,
            Err(stream) => return stream,
        };
        let own = head
            .headers
            .get(header::ETAG)
            .and_then(|tag| tag.to_str().ok()?.parse().ok());
        let tag = own.unwrap_or_else(|| EntityTag::new_strong(digest(&bytes)));
        let is_cached = cached.is_some_and(|cached| match cached {
            IfNoneMatch::Any => true,
            IfNoneMatch::Items(tags) => tags.iter().any(|other| other.weak_eq(&tag)),
        });
        if let Ok(value) = tag.try_into_value() {
            head.headers.insert(header::ETAG, value);
        }
        // Browsers check at each use, so an import or an upgrade shows at once.
        head.headers
            .insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
        if is_cached {
            head.status = StatusCode::NOT_MODIFIED;
            return BoxBody::new(());
        }
        BoxBody::new(bytes)
    }))
}
