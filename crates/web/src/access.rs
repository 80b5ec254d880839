//! Finds out which curator, if any, a request comes from.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Instant;

use actix_web::HttpRequest;
use actix_web::http::{StatusCode, header};

use crate::attempts::Attempts;
use crate::blocking::{Shared, read};
use crate::error::WebError;
use crate::settings::Settings;
use crate::urls::Urls;
use quinal_archive::access::{self, SESSION_HOURS};
use quinal_model::text;

const COOKIE: &str = "quinal_session";

static ATTEMPTS: LazyLock<Mutex<Attempts>> = LazyLock::new(Mutex::default);

/// A browser in which a curator has signed in.
#[derive(Clone)]
pub struct Session {
    pub curator: String,
    pub secret: String,
}

impl Session {
    /// The token that this session's forms carry, which another site cannot know.
    pub fn csrf(&self) -> String {
        text::digest(format!("form {}", self.secret).as_bytes())
    }
}

pub fn unauthorized(detail: &str) -> WebError {
    WebError::new(StatusCode::UNAUTHORIZED, detail).with_header(header::WWW_AUTHENTICATE, "Bearer")
}

fn header<'r>(request: &'r HttpRequest, name: &str) -> Option<&'r str> {
    request.headers().get(name)?.to_str().ok()
}

pub fn check_writable(request: &HttpRequest) -> Result<(), WebError> {
    if Settings::of(request).is_read_only {
        return Err(WebError::new(
            StatusCode::FORBIDDEN,
            "this copy of the archive is read-only",
        ));
    }
    if Urls::of(request).edition().is_some() {
        return Err(WebError::parameter(
            "edition",
            "an edition never changes; leave this out to change the archive as it stands",
        ));
    }
    Ok(())
}

/// The address that a request comes from. Anyone can send `X-Forwarded-For`, so it counts only
/// from a proxy on this machine.
fn client(request: &HttpRequest) -> IpAddr {
    let peer = match request.peer_addr() {
        Some(peer) => peer.ip().to_canonical(),
        None => Ipv4Addr::UNSPECIFIED.into(),
    };
    if peer.is_loopback() && Settings::of(request).public_urls.is_some() {
        forwarded_for(request).unwrap_or(peer)
    } else {
        peer
    }
}

/// The last address in `X-Forwarded-For`, which is the one that the nearest proxy added.
fn forwarded_for(request: &HttpRequest) -> Option<IpAddr> {
    let last_header = request.headers().get_all("x-forwarded-for").last()?;
    let last_address = last_header.to_str().ok()?.rsplit(',').next()?;
    last_address.trim().parse().ok()
}

/// The curator whose token this is. Too many wrong ones from one address get a 429.
pub async fn token_holder(
    archive: &Shared,
    request: &HttpRequest,
    token: &str,
) -> Result<String, WebError> {
    check_writable(request)?;
    let (digest, token) = (text::digest(token.as_bytes()), token.to_owned());
    let holder = read(archive.clone(), move |snapshot| {
        Ok(access::token_holder(snapshot, &token)?)
    })
    .await?;
    let address = client(request);
    let mut attempts = ATTEMPTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Err(wait) = attempts.record(address, digest, holder.is_some(), Instant::now()) {
        let seconds = wait.as_secs() + 1;
        let detail =
            format!("too many wrong tokens have come from your address; wait {seconds} seconds");
        return Err(WebError::new(StatusCode::TOO_MANY_REQUESTS, detail)
            .with_header(header::RETRY_AFTER, seconds));
    }
    holder.ok_or_else(|| {
        tracing::warn!("a wrong token came from {address}");
        unauthorized("the token is unknown or has been revoked")
    })
}

/// The curator whose token is in `Authorization`. The API takes no cookie, so another site cannot
/// write with a curator's browser.
pub async fn bearer(archive: &Shared, request: &HttpRequest) -> Result<String, WebError> {
    check_writable(request)?;
    match header(request, "authorization").and_then(|value| value.split_once(' ')) {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
            token_holder(archive, request, token.trim()).await
        }
        _ => Err(unauthorized(
            "writing needs `Authorization: Bearer` with a token from `quinal token create`",
        )),
    }
}

/// The session that the request's cookie names. A read-only archive and an edition have none.
pub async fn session(archive: &Shared, request: &HttpRequest) -> Result<Option<Session>, WebError> {
    if check_writable(request).is_err() {
        return Ok(None);
    }
    let cookies = request
        .headers()
        .get_all(header::COOKIE)
        .filter_map(|line| line.to_str().ok());
    let ours = cookies
        .flat_map(|line| line.split(';'))
        .find_map(|pair| pair.trim().strip_prefix(COOKIE)?.strip_prefix('='));
    let Some(secret) = ours.map(str::to_owned) else {
        return Ok(None);
    };
    read(archive.clone(), move |snapshot| {
        Ok(access::session_holder(snapshot, &secret)?.map(|curator| Session { curator, secret }))
    })
    .await
}

/// The header that sets the session's cookie or, without a secret, removes it.
pub fn cookie(urls: &Urls, secret: Option<&str>) -> (header::HeaderName, String) {
    let secure = if urls.origin().starts_with("https:") {
        "; Secure"
    } else {
        ""
    };
    let seconds = if secret.is_some() {
        SESSION_HOURS * 3600
    } else {
        0
    };
    let (secret, path) = (secret.unwrap_or_default(), urls.present().to("/"));
    (
        header::SET_COOKIE,
        format!(
            "{COOKIE}={secret}; Path={path}; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}"
        ),
    )
}

/// Refuses a form that the browser says was sent from another site. This also guards signing in,
/// which has no session yet.
pub fn check_same_origin(request: &HttpRequest) -> Result<(), WebError> {
    let is_own = match (header(request, "sec-fetch-site"), header(request, "origin")) {
        (Some(site), _) => matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => origin == Urls::of(request).origin(),
        (None, None) => true,
    };
    if !is_own {
        return Err(WebError::new(
            StatusCode::FORBIDDEN,
            "the form was sent from another site",
        ));
    }
    Ok(())
}
