//! The views of a search that list something other than its records: first attestations and sources.

use askama::Template;

use crate::paging::PageLinks;
use crate::prose;
use crate::table::{Column, Headings};
use quinal_archive::Snapshot;
use quinal_archive::search::{
    self, Attestation, Attestations, Bibliography, BibliographyEntry, Criteria, Grouping, Matches,
    Sort,
};
use quinal_export::BIBLIOGRAPHY_FORMATS;
use quinal_model::{Id, Years};
use quinal_web::{Layout, Listing, Urls, WebError, answers};

#[derive(Template)]
#[template(path = "parts/attestations.html")]
struct AttestationsView<'a> {
    urls: &'a Urls,
    listing: &'a Listing,
    search: &'a str,
    by: Grouping,
    headings: Headings,
    firsts: Attestations,
    total: usize,
}

#[derive(Template)]
#[template(path = "parts/bibliography.html")]
struct BibliographyView<'a> {
    urls: &'a Urls,
    listing: &'a Listing,
    entries: Vec<BibliographyEntry>,
    total: usize,
    records: usize,
    unsourced: usize,
}

/// The markup of the listing's summary, if its layout is one. `search` is the search in words.
pub fn summary(
    snapshot: &mut Snapshot,
    urls: &Urls,
    listing: &Listing,
    criteria: &Criteria,
    found: &Matches,
    search: &str,
) -> Result<Option<String>, WebError> {
    let html = match listing.layout {
        Layout::Attestations(by) => {
            let firsts = search::attestations(snapshot, criteria, found, by)?;
            answers::html(&AttestationsView {
                urls,
                listing,
                search,
                by,
                headings: Headings::new(urls, listing, &columns(by)),
                total: firsts.total,
                firsts,
            })
        }
        Layout::Bibliography => {
            let cited = Bibliography::of(snapshot, found)?;
            answers::html(&BibliographyView {
                urls,
                listing,
                entries: cited.page(snapshot, &criteria.query)?,
                total: cited.sources.len(),
                records: found.total(),
                unsourced: cited.unsourced,
            })
        }
        _ => return Ok(None),
    };
    html.map(Some)
}

fn columns(by: Grouping) -> [Column; 6] {
    let (group, other) = match by {
        Grouping::Game => ("Game", "Where"),
        Grouping::Country => ("Country", "Game"),
    };
    [
        (group, Some([Sort::Name, Sort::NameDescending])),
        ("When", Some([Sort::Oldest, Sort::Newest])),
        (other, None),
        ("Earliest record", None),
        ("Dated", None),
        ("Undated", None),
    ]
}

/// The list of those results that have this value of a filter.
fn narrowed(listing: &Listing, filter: &str, value: &str) -> Listing {
    let mut records = listing.laid_out(Layout::List);
    records.choose(filter, value);
    records.sort = Some(Sort::Oldest);
    records
}

impl AttestationsView<'_> {
    fn grouped(&self, by: &Grouping) -> String {
        let regrouped = |listing: &mut Listing| listing.layout = Layout::Attestations(*by);
        self.listing.with(regrouped).page_url(self.urls)
    }

    fn dated(&self, group: &Attestation) -> String {
        let mut records = narrowed(self.listing, self.by.name(), &group.value);
        records.choose("dated", "true");
        records.page_url(self.urls)
    }

    fn undated(&self, group: &Attestation) -> String {
        let records = narrowed(self.listing, self.by.name(), &group.value);
        records.undated().page_url(self.urls)
    }

    fn game(&self, group: &Attestation) -> Option<Id> {
        Id::parse(&group.value).filter(|_| self.by == Grouping::Game)
    }

    /// The year and the record that make it certain, where the earliest record leaves it later.
    fn certain_sooner(&self, group: &Attestation) -> Option<(Years, String)> {
        let (certain, earliest) = (group.certain_by.as_ref()?, group.earliest.as_ref()?);
        let year = Years::between(certain.year, certain.year);
        (certain.evidence != earliest.id).then(|| (year, self.urls.page(&certain.evidence)))
    }
}

impl BibliographyView<'_> {
    fn listing_it(&self, entry: &BibliographyEntry) -> String {
        narrowed(self.listing, "source", &entry.source.id.to_string()).page_url(self.urls)
    }
}
