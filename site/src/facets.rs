//! The values of each filter among a list's results, as links that choose them or leave them out.

use askama::Template;

use crate::criteria::label;
use crate::prose;
use quinal_archive::search::{Facet, Filter, Found, Scope};
use quinal_archive::views::Hit;
use quinal_model::{Kind, text};
use quinal_web::{Layout, Listing, Urls};

/// How many values of a facet are shown. The others are folded away.
const SHOWN_VALUES: usize = 6;

#[derive(Template)]
#[template(path = "parts/facets.html")]
pub struct Facets {
    facets: Vec<FacetView>,
    total: usize,
    can_exclude: bool,
}

struct FacetView {
    title: &'static str,
    /// How many of the results have any of its values, if they are tags.
    tagged: Option<u64>,
    values: Vec<ValueLink>,
}

struct ValueLink {
    label: String,
    count: u64,
    /// The list with this value switched on or off.
    href: String,
    is_chosen: bool,
    /// The list without the records that have it, unless that would leave nothing.
    excluding: Option<String>,
}

impl Facets {
    /// `None` if there is no value to choose.
    pub fn of(urls: &Urls, listing: &Listing, found: &Found<Hit>) -> Option<Self> {
        // A static copy has a list for each value, and none for two together.
        if !urls.is_live() && (listing.layout != Layout::List || !listing.has_offers(urls)) {
            return None;
        }
        let filled = found.facets.iter().filter(|(_, values)| !values.is_empty());
        let facets: Vec<_> = filled
            .map(|(filter, values)| FacetView {
                title: filter.title,
                tagged: found.tagged.get(filter.name).copied(),
                values: links(urls, listing, filter, values, found.total),
            })
            .collect();
        (!facets.is_empty()).then_some(Self {
            facets,
            total: found.total,
            can_exclude: urls.is_live(),
        })
    }
}

fn links(
    urls: &Urls,
    listing: &Listing,
    filter: &'static Filter,
    values: &[Facet],
    total: usize,
) -> Vec<ValueLink> {
    // A value replaces the filter's others. Adding it would widen the list beyond the count.
    let (choosing, excluding) = (
        listing.choosing(filter.name),
        listing.excluding(filter.name),
    );
    let link = |facet: &Facet| {
        let value = &facet.value;
        let is_this = |(other, held): &(&Filter, String)| {
            other.name == filter.name && text::name_key(held) == text::name_key(value)
        };
        let is_chosen = listing.filters.iter().any(is_this);
        let href = if is_chosen {
            let rest = listing.with(|listing| listing.filters.retain(|pair| !is_this(pair)));
            rest.page_url(urls)
        } else if let Some(own) = list_of_kind(listing, filter, value) {
            own.page_url(urls)
        } else {
            choosing.page_url(urls, value)
        };
        let leaves_some = urls.is_live() && facet.count < total as u64;
        ValueLink {
            label: label(filter, &facet.label),
            count: facet.count,
            href,
            is_chosen,
            excluding: leaves_some.then(|| excluding.page_url(urls, value)),
        }
    };
    values.iter().map(link).collect()
}

/// A kind of record is chosen by going to its own list, which has facets of its own to go on with.
fn list_of_kind(listing: &Listing, filter: &Filter, value: &str) -> Option<Listing> {
    if filter.name != "kind" {
        return None;
    }
    let mut kinds = Kind::ALL.into_iter();
    let kind = kinds.find(|kind| kind.name() == value && *kind != Kind::Reconstruction)?;
    Some(listing.with(|listing| {
        listing.scope = Scope::Only(kind);
        listing.filters.clear();
        listing.without.clear();
    }))
}
