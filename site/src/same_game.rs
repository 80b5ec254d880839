//! The reconstructions of a record's game that do not describe it, each on the board nearest to its own.

use crate::diagram::option_pairs;
use quinal_archive::views::{EvidenceView, RelatedReconstruction, Relation};
use quinal_model::Id;
use quinal_web::{Urls, query_string};

pub struct Relative<'a> {
    pub link: &'a RelatedReconstruction,
    pub href: String,
}

/// The one that is offered beside the record's board.
pub struct Nearest<'a> {
    pub relative: Relative<'a>,
    /// Whether it is played on a board of the record's shape and size, whatever the marks.
    pub has_size: bool,
    pub supplied: Vec<String>,
}

pub fn relatives<'a>(record: &'a EvidenceView, urls: &Urls) -> Vec<Relative<'a>> {
    let relative = |link: &'a RelatedReconstruction| {
        let options = link
            .fit
            .iter()
            .flat_map(|(_, fit)| option_pairs(&fit.options));
        Relative {
            href: urls.below(&Id::reconstruction(&link.slug), &query_string(options)),
            link,
        }
    };
    let all = record.reconstructions.iter();
    all.filter(|link| link.relation == Relation::SameGame)
        .map(relative)
        .collect()
}

pub fn nearest<'a>(record: &'a EvidenceView, urls: &Urls) -> Option<Nearest<'a>> {
    let board = record.board.as_ref()?;
    let (relative, (playable, fit)) = relatives(record, urls)
        .into_iter()
        .filter_map(|relative| relative.link.fit.as_ref().map(|fit| (relative, fit)))
        .min_by_key(|(_, (_, fit))| fit.distance(board))?;
    Some(Nearest {
        relative,
        has_size: fit.has_size(),
        supplied: if fit.has_size() {
            fit.supplied(playable, board)
        } else {
            Vec::new()
        },
    })
}
