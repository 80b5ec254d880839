//! How the server was started, and the addresses that follow from it for a request.

use std::convert::Infallible;
use std::future::{Ready, ready};

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpMessage, HttpRequest};

use crate::urls::Urls;

pub const CONTENT_POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'";

/// The longest name that DNS allows, with a port.
const MAX_HOST_BYTES: usize = 259;

#[derive(Clone, Default)]
pub struct Settings {
    /// Where readers reach the archive, if that is through a proxy.
    pub public_urls: Option<Urls>,
    pub is_read_only: bool,
    /// Whom a harvester can write to.
    pub admin_email: Option<String>,
}

impl Settings {
    pub fn of(request: &HttpRequest) -> &Self {
        request
            .app_data()
            .expect("`serve` gives every request the settings")
    }
}

impl Urls {
    /// For the archive's public address, or else for the one by which this visitor reached it.
    pub fn of(request: &HttpRequest) -> Self {
        // An edition's, or a static copy's.
        if let Some(urls) = request.extensions().get::<Self>() {
            return urls.clone();
        }
        if let Some(urls) = &Settings::of(request).public_urls {
            return urls.clone();
        }
        let connection = request.connection_info();
        let scheme = if connection.scheme() == "https" {
            "https"
        } else {
            "http"
        };
        // The visitor chooses the `Host` header, and the origin goes into pages and exports.
        let mut host = connection.host().to_owned();
        host.retain(|c| c.is_ascii_alphanumeric() || ".-:[]".contains(c));
        host.truncate(MAX_HOST_BYTES);
        Self::new(&format!("{scheme}://{host}"), "")
    }
}

impl FromRequest for Urls {
    type Error = Infallible;
    type Future = Ready<Result<Self, Infallible>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(Self::of(request)))
    }
}
