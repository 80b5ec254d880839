//! The matches that have each value of one facet, counted by a second facet and by date.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::{Matches, schema};
use quinal_model::Span;

pub struct Breakdown<'a> {
    pub value: &'a str,
    pub count: usize,
    /// The values of the second facet with their counts, the commonest first.
    pub by: Vec<(&'a str, usize)>,
    /// How many have no value of the second facet.
    pub without: usize,
    /// The dates of those that have one.
    pub spans: Vec<Span>,
}

impl Matches {
    /// The places of a facet's values among all the labels.
    pub(super) fn labels_of(&self, facet: &str) -> Range<usize> {
        let (labels, prefix) = (&self.columns.facets.all, format!("{facet}="));
        let first = labels.partition_point(|label| *label < prefix);
        first..first + labels[first..].partition_point(|label| label.starts_with(&prefix))
    }

    /// An entry for each value of `facet` that some match has, the commonest first.
    pub fn breakdown(&self, facet: &str, by: &str) -> Vec<Breakdown<'_>> {
        let labels = &self.columns.facets;
        let (own, second) = (self.labels_of(facet), self.labels_of(by));
        let mut groups: BTreeMap<usize, (Breakdown, Vec<usize>)> = BTreeMap::new();
        for one in &self.all {
            let places = labels.places.of(one.row).iter().map(|at| *at as usize);
            let Some(at) = places.clone().find(|at| own.contains(at)) else {
                continue;
            };
            let (group, counts) = groups.entry(at).or_insert_with(|| {
                let value = &labels.all[at][facet.len() + 1..];
                let group = Breakdown {
                    value,
                    count: 0,
                    by: Vec::new(),
                    without: 0,
                    spans: Vec::new(),
                };
                (group, vec![0; second.len()])
            });
            let mut has_second = false;
            for other in places.filter(|at| second.contains(at)) {
                counts[other - second.start] += 1;
                has_second = true;
            }
            group.count += 1;
            group.without += usize::from(!has_second);
            group
                .spans
                .extend(self.columns.spans.first(one.row).and_then(schema::unpacked));
        }
        let mut all = Vec::new();
        for (mut group, counts) in groups.into_values() {
            let values = labels.all[second.clone()]
                .iter()
                .map(|label| &label[by.len() + 1..]);
            group.by = values.zip(counts).filter(|(_, count)| *count > 0).collect();
            group.by.sort_by_key(|(_, count)| Reverse(*count));
            all.push(group);
        }
        all.sort_by_key(|group| Reverse(group.count));
        all
    }
}
