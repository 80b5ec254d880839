//! The clauses of a draft that claim a basis which the archive does not give them.

use crate::base::{Result, Snapshot};
use quinal_rules::{Basis, Clause, Reconstruction};

/// The clauses that cite a source, and that no reconstruction of the archive has with the same
/// words, citations and statements.
pub fn edited_clauses<'a>(
    snapshot: &mut Snapshot,
    draft: &'a Reconstruction,
) -> Result<Vec<&'a Clause>> {
    let catalog = snapshot.catalog()?;
    let is_in_archive = |clause: &Clause| {
        catalog.playables().iter().any(|playable| {
            let is_same_game = playable.source.game.id == draft.game.id;
            playable.source.clauses.iter().any(|known| {
                // What is attested for one game is only inferred for another.
                let is_as_sure =
                    clause.basis == Basis::Inferred || is_same_game && clause.basis == known.basis;
                is_as_sure && says_the_same(clause, known)
            })
        })
    };
    let cited = draft.clauses.iter().filter(|c| c.basis != Basis::Supplied);
    Ok(cited.filter(|clause| !is_in_archive(clause)).collect())
}

fn says_the_same(a: &Clause, b: &Clause) -> bool {
    fn code(clause: &Clause) -> Vec<&str> {
        let statements = clause.code().into_iter();
        statements.flat_map(str::split_whitespace).collect()
    }
    fn citations(clause: &Clause) -> impl Iterator<Item = [Option<&String>; 3]> {
        let cites = clause.cites.iter();
        cites.map(|c| [Some(&c.record.id), c.pages.as_ref(), c.key_words.as_ref()])
    }
    a.text == b.text && code(a) == code(b) && citations(a).eq(citations(b))
}
