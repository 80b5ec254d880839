//! The citation of a moment in a game, with its permanent addresses.

use crate::address::Address;
use crate::rulebook::Rulebook;
use quinal_rules::session::GameSession;

pub struct Citation {
    pub text: String,
    pub position: String,
    /// None before the first step.
    pub game: Option<String>,
    pub embed: String,
    pub diagram: Option<String>,
}

impl Citation {
    pub fn new(book: Rulebook, session: &GameSession, address: &Address) -> Option<Self> {
        let (source, pages) = (book.source, address.pages.permanent.as_ref()?);
        let position = address.permanent(&pages.page, address.position());
        let moment = || address.moment(session.at());
        let proposal = source
            .proposer
            .iter()
            .map(|proposer| format!(" of a modern proposal by {proposer}"));
        let changed = book
            .options()
            .map(|(name, value)| format!(", with {name} = {value}").replace('_', " "));
        let text = format!(
            "Quinal, “{}”, {} reconstruction{}, revision {}, rules {}{}, after evidence of the Digital Ludeme Project. Position {}. {position}",
            source.title,
            if book.is_curated {
                "curated"
            } else {
                "model-written"
            },
            proposal.collect::<String>(),
            book.revision,
            book.hash,
            changed.collect::<String>(),
            book.rules.setup(session.resting_position()),
        );
        let diagram = pages.diagram.as_ref();
        Some(Self {
            text,
            game: (!session.steps().is_empty()).then(|| address.permanent(&pages.page, moment())),
            embed: address.permanent(&pages.embed, moment()),
            diagram: diagram.map(|file| address.permanent(file, address.position())),
            position,
        })
    }
}
