//! The counts by which matches are scored. Tantivy's own include deleted documents, so an index that
//! has been edited would rank otherwise than an edition's, which is built afresh.

use tantivy::Term;
use tantivy::query::Bm25StatisticsProvider;
use tantivy::schema::{Field, IndexRecordOption};

use super::schema::Lengths;
use super::{SearchError, Searcher};

impl Searcher {
    fn measure(&self) -> Result<Lengths, SearchError> {
        let mut lengths = Lengths::default();
        for (length, field) in lengths.iter_mut().zip(self.fields.texts) {
            for segment in self.inner.segment_readers() {
                let norms = segment.get_fieldnorms_reader(field)?;
                let each = segment.doc_ids_alive().map(|doc| norms.fieldnorm(doc));
                *length += each.map(u64::from).sum::<u64>();
            }
        }
        Ok(lengths)
    }

    /// Whether any record has a term. This is quicker than counting them.
    pub(super) fn has(&self, term: &Term) -> Result<bool, SearchError> {
        let deleted = self.inner.segment_readers().iter();
        let deleted: u32 = deleted.map(|segment| segment.num_deleted_docs()).sum();
        let documents = self.inner.doc_freq(term)?;
        Ok(documents > deleted.into() || documents > 0 && self.doc_freq(term)? > 0)
    }
}

impl Bm25StatisticsProvider for Searcher {
    fn total_num_tokens(&self, field: Field) -> Result<u64, SearchError> {
        let lengths = self.lengths.get_or_init(|| self.measure()).clone()?;
        let at = self.fields.texts.iter().position(|text| *text == field);
        // The other fields are never scored by their length.
        Ok(at.map_or(1, |at| lengths[at]))
    }

    fn total_num_docs(&self) -> Result<u64, SearchError> {
        Ok(self.inner.num_docs())
    }

    fn doc_freq(&self, term: &Term) -> Result<u64, SearchError> {
        let mut records = 0;
        for segment in self.inner.segment_readers() {
            let inverted = segment.inverted_index(term.field())?;
            records += u64::from(match segment.alive_bitset() {
                None => inverted.doc_freq(term)?,
                Some(alive) => inverted
                    .read_postings(term, IndexRecordOption::Basic)?
                    .map_or(0, |postings| postings.doc_freq_given_deletes(alive)),
            });
        }
        Ok(records)
    }
}
