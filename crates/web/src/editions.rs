//! The parameters that name editions. Every page and every read takes `edition`.

use std::rc::Rc;

use actix_web::HttpMessage;
use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{Extensions, ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;

use crate::blocking::{Shared, run};
use crate::error::WebError;
use crate::params::Params;
use crate::urls::Urls;
use quinal_archive::editions::EditionChanges;
use quinal_budget::Work;
use quinal_query::Query;

const PARAMETER: &str = "edition";

/// Middleware that takes `edition` out of the query. The handler is then given that edition for
/// its archive, and addresses that stay in it.
pub async fn select(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    if request.query_string().split('&').any(is_edition)
        && let Err(error) = enter(&mut request).await
    {
        return Ok(request.error_response(error));
    }
    Ok(next.call(request).await?.map_into_boxed_body())
}

fn is_edition(pair: &str) -> bool {
    form_urlencoded::parse(pair.as_bytes()).any(|(name, _)| name == PARAMETER)
}

async fn enter(request: &mut ServiceRequest) -> Result<(), WebError> {
    let name = Query::parse(request.query_string()).one(PARAMETER)?;
    let others = request.query_string().split('&');
    let route = match Vec::from_iter(others.filter(|pair| !is_edition(pair))).join("&") {
        query if query.is_empty() => request.path().to_owned(),
        query => format!("{}?{query}", request.path()),
    };
    request.head_mut().uri = route.parse().map_err(WebError::internal)?;
    let Some(name) = name else {
        return Ok(());
    };
    let present = request.app_data::<Shared>().cloned();
    let present = present.expect("`serve` gives every request the archive");
    let archive = run(Work::Read, present, move |present| {
        Ok(present.at_edition(&name)?)
    });
    let archive = archive.await.map_err(|mut error| {
        if error.is_lasting() {
            error.parameter = Some(PARAMETER.to_owned());
        }
        error
    })?;
    let edition = archive.edition().expect("it was opened by its name");
    let urls = Urls::of(request.request()).in_edition(edition, route);
    request.extensions_mut().insert(urls);
    let mut data = Extensions::new();
    data.insert(Shared::from(archive));
    request.add_data_container(Rc::new(data));
    Ok(())
}

/// What changed between the editions `from` and `to`, with the number of the page.
pub async fn changes(
    archive: Shared,
    mut params: Params,
) -> Result<(EditionChanges, usize), WebError> {
    let (from, to) = (params.one("from")?, params.one("to")?);
    let from = from.ok_or_else(|| WebError::parameter("from", "name the earlier edition"))?;
    let page = params.number("page", 1..=i32::MAX)?.unwrap_or(1) as usize;
    params.finish()?;
    run(Work::Read, archive, move |archive| {
        Ok((archive.changes(&from, to.as_deref(), page)?, page))
    })
    .await
}
