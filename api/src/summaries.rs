//! What a whole result of evidence comes to: its first attestations, and its bibliography.

use actix_web::get;
use serde::Serialize;

use super::exports;
use super::records::{Answer, address_images};
use quinal_archive::search::{self, Attestation, Bibliography, BibliographyEntry};
use quinal_export::Export;
use quinal_web::answers::Json;
use quinal_web::{Listing, Params, Shared, Urls, read_searching};

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AttestationList {
    /// How many groups there are on all pages together.
    total: usize,
    /// By date unless `sort` says otherwise. Groups that have only undated records come last.
    items: Vec<Attestation>,
    /// The address of the next page, or null on the last.
    next: Option<String>,
    /// How many of the records belong to no group, such as those whose country is not known.
    ungrouped: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct BibliographyList {
    /// How many sources there are on all pages together.
    total: usize,
    /// In alphabetical order.
    items: Vec<BibliographyEntry>,
    /// The address of the next page, or null on the last.
    next: Option<String>,
    /// How many of the records list no source.
    unsourced: usize,
}

/// The earliest evidence that a search finds for each game, or in each country
///
/// `sort` is `date`, `-date`, `name` or `-name`. A page has 100 groups by default.
#[cfg_attr(feature = "openapi", utoipa::path(
    tag = "evidence",
    params(("by" = Option<String>, Query, description = "`game` (the default) or `country`.")),
    responses((status = OK, description = "A page of groups.", body = AttestationList))
))]
#[get("/api/v1/attestations")]
pub async fn attestations(archive: Shared, urls: Urls, params: Params) -> Answer {
    let (listing, by) = Listing::read_attestations(params)?;
    let json = read_searching(archive, move |snapshot| {
        let criteria = listing.criteria()?;
        let found = search::matches(snapshot, &criteria)?;
        let mut firsts = search::attestations(snapshot, &criteria, &found, by)?;
        for record in firsts.items.iter_mut().flat_map(|one| &mut one.earliest) {
            address_images(record, &urls);
        }
        Json::of(&AttestationList {
            total: firsts.total,
            next: listing.next(firsts.total).map(|next| next.json_url(&urls)),
            items: firsts.items,
            ungrouped: firsts.ungrouped,
        })
    });
    Ok(json.await?.into())
}

/// The sources of all the evidence that a search finds, each once
///
/// Without `format`, a page has 100 sources by default.
#[cfg_attr(feature = "openapi", utoipa::path(tag = "evidence", responses((status = OK, description = "A page of sources, or a file of them all.", body = BibliographyList))))]
#[get("/api/v1/bibliography")]
pub async fn bibliography(archive: Shared, urls: Urls, mut params: Params) -> Answer {
    let format = exports::reference_format(&mut params)?;
    let listing = Listing::read_bibliography(params)?;
    if let Some(format) = format {
        let export = read_searching(archive.clone(), move |snapshot| {
            let found = search::matches(snapshot, &listing.criteria()?)?;
            let cited = Bibliography::of(snapshot, &found)?;
            Ok(Export::of_bibliography(format, cited))
        });
        return exports::send(archive, export.await?, "bibliography").await;
    }
    let json = read_searching(archive, move |snapshot| {
        let criteria = listing.criteria()?;
        let found = search::matches(snapshot, &criteria)?;
        let cited = Bibliography::of(snapshot, &found)?;
        let total = cited.sources.len();
        Json::of(&BibliographyList {
            total,
            items: cited.page(snapshot, &criteria.query)?,
            next: listing.next(total).map(|next| next.json_url(&urls)),
            unsourced: cited.unsourced,
        })
    });
    Ok(json.await?.into())
}
