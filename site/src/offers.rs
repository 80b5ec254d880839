//! What a page of results says of other searches that may answer the reader's question better.

use askama::Template;

use crate::{criteria, prose};
use quinal_archive::search::{self, Matches};
use quinal_archive::{ArchiveError, Snapshot};
use quinal_web::{Listing, Urls, WebError};

#[derive(Template)]
#[template(path = "parts/offers.html")]
pub struct Offers {
    /// The words that found nothing and were read as filters, with the address that undoes that.
    replaced: Option<(String, String)>,
    offers: Vec<Offer>,
    /// If a category is chosen, how many records would match but for their game's having none.
    uncategorised: usize,
    /// The same search for games whose rules have sowing, if the category is that.
    by_rules: Option<String>,
}

struct Offer {
    listing: Listing,
    label: String,
    href: String,
    /// `None` if the search is refused, as for a name that several places have. Its page says why.
    total: Option<usize>,
}

impl Offers {
    /// The offers for a search that has `found` this. If that is nothing and an offer finds
    /// something, the offer's listing comes too, to be shown in its place.
    pub fn new(
        snapshot: &mut Snapshot,
        urls: &Urls,
        listing: &Listing,
        found: &Matches,
    ) -> Result<(Self, Option<Listing>), WebError> {
        let mut offers = Vec::new();
        for listing in listing.offers(snapshot, found)? {
            let (total, label) = match search::matches(snapshot, &listing.criteria()?) {
                Ok(matches) => (
                    Some(matches.total()),
                    criteria::in_words(snapshot, &listing)?,
                ),
                Err(ArchiveError::Unresolved {
                    filter: "near",
                    typed,
                    ..
                }) => (None, format!("Records near {typed}")),
                Err(
                    ArchiveError::Unresolved { .. }
                    | ArchiveError::UnknownValue { .. }
                    | ArchiveError::NoOutline { .. },
                ) => continue,
                Err(error) => return Err(error.into()),
            };
            let href = listing.page_url(urls);
            offers.push(Offer {
                listing,
                label,
                href,
                total,
            });
        }
        if found.total() > 0 {
            offers.retain(|offer| offer.total != Some(0));
        }
        let best = offers.iter().position(|offer| offer.total > Some(0));
        let best = best.filter(|_| found.total() == 0 && !listing.exact_spelling);
        let applied = best.map(|best| offers.remove(best).listing);
        let as_typed = listing.with(|listing| listing.exact_spelling = true);
        let (uncategorised, by_rules) =
            uncategorised(snapshot, applied.as_ref().unwrap_or(listing))?;
        let offers = Self {
            replaced: best.map(|_| (listing.words.clone(), as_typed.page_url(urls))),
            offers,
            uncategorised,
            by_rules: by_rules.map(|listing| listing.page_url(urls)),
        };
        Ok((offers, applied))
    }
}

/// DLP gives half of its games no category, so a count by category would otherwise mislead.
fn uncategorised(
    snapshot: &mut Snapshot,
    listing: &Listing,
) -> Result<(usize, Option<Listing>), WebError> {
    let mut chosen = listing
        .filters
        .iter()
        .filter(|(filter, _)| filter.name == "category");
    let Some((_, category)) = chosen.next().filter(|_| listing.is_evidence()) else {
        return Ok((0, None));
    };
    let any = listing.with(|any| any.filters.retain(|(filter, _)| filter.name != "category"));
    let matches = search::matches(snapshot, &any.criteria()?)?;
    let categorised = matches
        .facets()
        .find(|facet| matches!(facet, ("tagged", "category", _)));
    let by_rules = (category == "Sow").then(|| any.with(|any| any.choose("concept", "sowing")));
    let categorised = categorised.map_or(0, |(.., count)| count as usize);
    Ok((matches.total() - categorised, by_rules))
}
