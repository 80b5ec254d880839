//! The citation of a moment in a game, with its permanent addresses.

use super::address::Address;
use crate::prose::words;
use quinal_archive::games::Prepared;
use quinal_rules::session::GameSession;

pub struct Citation {
    pub text: String,
    pub position: String,
    /// None before the first step.
    pub game: Option<String>,
    pub embed: String,
    pub diagram: String,
}

impl Citation {
    pub fn new(prepared: &Prepared, session: &GameSession, address: &Address) -> Self {
        let (playable, source) = (&prepared.playable, &prepared.playable.source);
        let (urls, absolute) = (address.urls, address.urls.absolute());
        let page = absolute.page(&playable.id);
        let position = address.permanent(&page, address.position());
        let moment = || address.moment(session.at());
        let proposal = source
            .proposer
            .iter()
            .map(|proposer| format!(" of a modern proposal by {proposer}"));
        let changed = prepared
            .choices
            .changed(&source.options)
            .map(|(name, value)| format!(", with {} = {}", words(name), words(value)));
        let text = format!(
            "Quinal, “{}”, {} reconstruction{}, revision {}, rules {}{}, after evidence of the Digital Ludeme Project. Position {}. {position}",
            source.title,
            if playable.is_curated() {
                "curated"
            } else {
                "model-written"
            },
            proposal.collect::<String>(),
            playable.revision,
            playable.hash,
            changed.collect::<String>(),
            prepared.rules.setup(session.resting_position()),
        );
        Self {
            text,
            game: (!session.steps().is_empty()).then(|| address.permanent(&page, moment())),
            embed: address.permanent(&absolute.to(&format!("/embed/{}", source.slug)), moment()),
            diagram: address.permanent(
                &format!("{}/diagram.svg", urls.page(&playable.id)),
                address.position(),
            ),
            position,
        }
    }
}
