//! Writes a game into addresses, which [`GameParams`] reads back.

use serde::{Deserialize, Serialize};

use crate::params::{BETWEEN_STEPS, GameParams};
use crate::rulebook::Rulebook;
use quinal_query::query_string;
use quinal_rules::drawing::Location;
use quinal_rules::session::{Click, GameSession};
use quinal_rules::{Move, Place};

/// A game of more steps than this is packed, since proxies refuse long addresses.
const READABLE_STEPS: usize = 40;

pub type Pairs = Vec<(String, String)>;

pub fn pair(name: &str, value: impl ToString) -> (String, String) {
    (name.to_owned(), value.to_string())
}

/// Options as the parameters of a game's address.
pub fn option_pairs<'a>(options: impl IntoIterator<Item = (&'a str, &'a str)>) -> Pairs {
    let each = options.into_iter();
    each.map(|(name, value)| pair(&format!("options.{name}"), value))
        .collect()
}

/// The addresses of a game's pages, without queries.
#[derive(Serialize, Deserialize)]
pub struct Pages {
    /// The page on which it is being played.
    pub own: String,
    /// Its own page, if it is being shown in a frame.
    pub whole: Option<String>,
    /// The page that starts a game under other options.
    pub restart: String,
    /// The edition in which the links are to stay.
    pub edition: Option<String>,
    /// `None` if it cannot be cited.
    pub permanent: Option<Permanent>,
}

/// The pages that a citation gives.
#[derive(Serialize, Deserialize)]
pub struct Permanent {
    pub page: String,
    pub embed: String,
    pub diagram: Option<String>,
}

/// Makes the addresses that lead on from one moment of one game.
pub struct Address<'a> {
    pub pages: &'a Pages,
    /// The parameters that choose the rules: any edition, revision, hash or draft.
    pub rules: Pairs,
    /// The options that differ from their default.
    pub options: Pairs,
    pub seats: Pairs,
    book: Rulebook<'a>,
    session: &'a GameSession<'a>,
}

impl<'a> Address<'a> {
    pub fn new(
        pages: &'a Pages,
        params: &GameParams,
        book: Rulebook<'a>,
        session: &'a GameSession<'a>,
    ) -> Self {
        let rules = [
            ("edition", pages.edition.clone()),
            ("revision", params.revision.map(|number| number.to_string())),
            ("rules", params.hash.clone()),
            ("draft", params.draft.clone()),
        ];
        Self {
            pages,
            rules: rules
                .into_iter()
                .filter_map(|(name, value)| Some(pair(name, value?)))
                .collect(),
            options: option_pairs(book.options()),
            seats: params
                .computers
                .iter()
                .map(|player| pair("computer", player))
                .chain(params.level.map(|level| pair("level", level.name())))
                .collect(),
            book,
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
            self.book.rules.setup(self.session.resting_position()),
        )]
    }

    /// An address on the same page, with the same rules, options and seats.
    pub fn with(&self, game: Pairs, anchor: &str) -> String {
        self.on_page(&self.pages.own, game, anchor)
    }

    fn on_page(&self, page: &str, game: Pairs, anchor: &str) -> String {
        // A page may have thousands of links that each hold the whole game. If they overrun the
        // budget, the page is refused, and the rest need not be written.
        if self.book.rules.is_out_of_time() {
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
        format!("{}{}#game", self.pages.own, query_string(pairs))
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
        let kinds = &self.book.rules.kinds;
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
        self.pages.whole.is_some()
    }

    /// This moment on the game's own page, even if it is being shown in a frame.
    pub fn whole_page(&self) -> String {
        let page = self.pages.whole.as_ref().unwrap_or(&self.pages.own);
        self.on_page(page, self.moment(self.session.at()), "game")
    }

    /// An address of `page` that means the same after the reconstruction has been edited.
    pub fn permanent(&self, page: &str, game: Pairs) -> String {
        let pins = [
            pair("revision", self.book.revision),
            pair("rules", self.book.hash),
        ];
        let pairs = pins.into_iter().chain(self.options.clone()).chain(game);
        format!("{page}{}", query_string(pairs))
    }
}
