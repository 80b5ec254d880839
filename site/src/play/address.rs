//! Writes a game into addresses, which [`GameParams`] reads back.

use super::params::{BETWEEN_STEPS, GameParams};
use crate::diagram::option_pairs;
use quinal_archive::games::Prepared;
use quinal_rules::drawing::Location;
use quinal_rules::session::{Click, GameSession};
use quinal_rules::{Move, Place};
use quinal_web::{Urls, query_string};

/// A game of more steps than this is packed, since proxies refuse long addresses.
const READABLE_STEPS: usize = 40;

pub type Pairs = Vec<(String, String)>;

pub fn pair(name: &str, value: impl ToString) -> (String, String) {
    (name.to_owned(), value.to_string())
}

/// Makes the addresses that lead on from one moment of one game.
pub struct Address<'a> {
    pub urls: &'a Urls,
    /// The route of the page on which the game is being played.
    route: &'a str,
    /// The parameters that choose the rules: any revision, hash or draft.
    pub rules: Pairs,
    /// The options that differ from their default.
    pub options: Pairs,
    pub seats: Pairs,
    prepared: &'a Prepared,
    session: &'a GameSession<'a>,
}

impl<'a> Address<'a> {
    pub fn new(
        urls: &'a Urls,
        route: &'a str,
        params: &GameParams,
        prepared: &'a Prepared,
        session: &'a GameSession<'a>,
    ) -> Self {
        let rules = [
            ("revision", params.revision.map(|number| number.to_string())),
            ("rules", params.hash.clone()),
            ("draft", params.draft.clone()),
        ];
        Self {
            urls,
            route,
            rules: rules
                .into_iter()
                .filter_map(|(name, value)| Some(pair(name, value?)))
                .collect(),
            options: option_pairs(&prepared.options()),
            seats: params
                .computers
                .iter()
                .map(|player| pair("computer", player))
                .chain(params.level.map(|level| pair("level", level.name())))
                .collect(),
            prepared,
            session,
        }
    }

    /// The parameters for the first `length` steps of the record, and perhaps one more move.
    fn game(&self, length: usize, next: Option<&Move>) -> Pairs {
        let (opening, rules) = (self.session.opening(), self.session.rules());
        let steps = &self.session.steps()[..length];
        let mut pairs = Vec::new();
        if opening != rules.start() {
            pairs.push(pair("position", rules.setup(opening)));
        }
        let mut readable = Vec::new();
        if length > READABLE_STEPS {
            let packed: String = steps.iter().map(|step| step.packed.as_str()).collect();
            pairs.push(pair("game", packed));
        } else {
            readable.extend(steps.iter().map(|recorded| recorded.step.to_string()));
        }
        readable.extend(next.map(Move::notation));
        if !readable.is_empty() {
            pairs.push(pair("moves", readable.join(BETWEEN_STEPS)));
        }
        pairs
    }

    /// The whole record, shown as it stood after `at` steps.
    pub fn moment(&self, at: usize) -> Pairs {
        let length = self.session.steps().len();
        let mut pairs = self.game(length, None);
        if at < length {
            pairs.push(pair("at", at));
        }
        pairs
    }

    /// This moment's position, with no record.
    pub fn position(&self) -> Pairs {
        vec![pair(
            "position",
            self.prepared.rules.setup(self.session.resting_position()),
        )]
    }

    /// The page on which the game is being played, with no query.
    pub fn page(&self) -> String {
        self.urls.to(self.route)
    }

    /// An address on the same page, with the same rules, options and seats.
    pub fn with(&self, game: Pairs, anchor: &str) -> String {
        self.on_page(&self.page(), game, anchor)
    }

    fn on_page(&self, page: &str, game: Pairs, anchor: &str) -> String {
        // A page may have thousands of links that each hold the whole game. If they overrun the
        // budget, the page is refused, and the rest need not be written.
        if quinal_budget::check().is_err() {
            return String::new();
        }
        let settings = self
            .rules
            .iter()
            .chain(&self.options)
            .chain(&self.seats)
            .cloned();
        format!("{page}{}#{anchor}", query_string(settings.chain(game)))
    }

    /// This moment, with other seats.
    pub fn seating(&self, seats: Pairs) -> String {
        let settings = self.rules.iter().chain(&self.options).cloned();
        let pairs = settings.chain(seats).chain(self.moment(self.session.at()));
        format!("{}{}#game", self.page(), query_string(pairs))
    }

    pub fn at(&self, at: usize) -> String {
        self.with(self.moment(at), "game")
    }

    pub fn here(&self) -> String {
        self.at(self.session.at())
    }

    pub fn after(&self, played: &Move) -> String {
        self.with(self.game(self.session.at(), Some(played)), "game")
    }

    pub fn of_click(&self, click: Click) -> String {
        match click {
            Click::Play(played) => self.after(&played),
            Click::PickUp(from) => self.selecting(from, None),
            Click::Ask(from, to) => self.selecting(from, Some(to)),
            Click::PutDown => self.here(),
        }
    }

    fn selecting(&self, from: Location, to: Option<Place>) -> String {
        let mut pairs = self.moment(self.session.at());
        pairs.push(pair("from", from.place));
        let kinds = &self.prepared.rules.kinds;
        pairs.extend(
            from.kind
                .map(|kind| pair("kind", &kinds[usize::from(kind)].name)),
        );
        pairs.extend(to.map(|to| pair("to", to)));
        self.with(pairs, if to.is_some() { "question" } else { "game" })
    }

    pub fn clause(&self, name: &str) -> String {
        self.with(
            [self.moment(self.session.at()), vec![pair("clause", name)]].concat(),
            &format!("clause-{name}"),
        )
    }

    pub fn is_embedded(&self) -> bool {
        self.route.starts_with("/embed/")
    }

    /// This moment on the game's own page, even if it is being shown in a frame.
    pub fn whole_page(&self) -> String {
        if !self.is_embedded() {
            return self.here();
        }
        let page = self.urls.page(&self.prepared.playable.id);
        self.on_page(&page, self.moment(self.session.at()), "game")
    }

    /// An address of `page` that means the same after the reconstruction has been edited.
    pub fn permanent(&self, page: &str, game: Pairs) -> String {
        let playable = &self.prepared.playable;
        let pins = [
            pair("revision", playable.revision),
            pair("rules", &playable.hash),
        ];
        let pairs = pins.into_iter().chain(self.options.clone()).chain(game);
        format!("{page}{}", query_string(pairs))
    }
}
