//! Offers to search by filters in place of the words that name a period, a place or a family.

use crate::error::WebError;
use crate::listing::Listing;
use crate::params::Params;
use quinal_archive::Snapshot;
use quinal_archive::search::{self, Matches, Scope};
use quinal_model::Kind;

impl Listing {
    /// The searches of the evidence that its words may be asking for. `found` is its own result.
    pub fn offers(&self, snapshot: &mut Snapshot, found: &Matches) -> Result<Vec<Self>, WebError> {
        if !self.is_evidence() && self.scope != Scope::Everything {
            return Ok(Vec::new());
        }
        let mut offers = Vec::new();
        for reading in search::readings(snapshot, &self.words, &found.interpretation.set_aside)? {
            let mut pairs = self.with(|listing| listing.words = reading.words).pairs();
            pairs.retain(|(name, _)| !matches!(*name, "sort" | "per_page"));
            pairs.extend(reading.filters);
            let pairs = pairs
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value));
            // A reading that clashes with the filters in force is not offered.
            if let Ok(offer) = Self::read(Scope::Only(Kind::Evidence), Params::of(pairs)) {
                offers.push(offer.laid_out(self.layout));
            }
        }
        Ok(offers)
    }
}
