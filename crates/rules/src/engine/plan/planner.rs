//! What is known while a statement is being planned, and the tables that are made from it.

use std::sync::atomic::{AtomicIsize, Ordering};

use super::reads::Reads;
use crate::engine::Rules;
use crate::engine::evaluate::{Facts, View};
use crate::engine::position::{Layout, Position};
use crate::program::{ActionForm, Effect, Part, Path, Place, Places, Spot};

/// Roughly how many bytes a plan may still take. Past that, statements are interpreted.
#[derive(Default)]
pub struct Allowance(AtomicIsize);

/// The one place of a move, or of a `where`, that something depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Source,
    Target,
    Here,
}

#[derive(Clone, Copy)]
pub struct Planner<'a> {
    pub rules: &'a Rules,
    pub layout: Layout,
    pub player: usize,
    /// The facts of a move. Those that are `known` are as they will be in play.
    pub facts: Facts,
    /// Whether a move has been made with this throw, if that is known.
    pub has_moved: Option<bool>,
    known: Reads,
    /// Stands for any position in the middle of a play.
    blank: &'a Position,
    allowance: &'a Allowance,
}

impl Allowance {
    pub fn new(bytes: isize) -> Self {
        Self(AtomicIsize::new(bytes))
    }
}

impl Focus {
    pub fn of(spot: &Spot) -> Option<Self> {
        match spot {
            Spot::Source => Some(Self::Source),
            Spot::Target => Some(Self::Target),
            Spot::Here => Some(Self::Here),
            _ => None,
        }
    }

    pub fn of_places(places: &Places) -> Option<Self> {
        match places {
            Places::One(spot) => Self::of(spot),
            _ => None,
        }
    }

    /// The focus that `reads` names, if it names nothing else.
    pub fn alone_in(reads: Reads) -> Option<Self> {
        let all = [Self::Source, Self::Target, Self::Here];
        all.into_iter().find(|focus| focus.reads() == reads)
    }

    pub fn reads(self) -> Reads {
        match self {
            Self::Source => Reads::SOURCE,
            Self::Target => Reads::TARGET,
            Self::Here => Reads::HERE,
        }
    }

    #[inline]
    pub fn place(self, view: &View) -> Place {
        match self {
            Self::Source => view.facts.source,
            Self::Target => view.facts.target,
            Self::Here => view.facts.here,
        }
    }

    #[inline]
    pub fn on<'a>(self, mut view: View<'a>, place: Place) -> View<'a> {
        match self {
            Self::Source => view.facts.source = place,
            Self::Target => view.facts.target = place,
            Self::Here => view.facts.here = place,
        }
        view
    }
}

impl<'a> Planner<'a> {
    pub fn new(
        rules: &'a Rules,
        blank: &'a Position,
        allowance: &'a Allowance,
        player: usize,
    ) -> Self {
        let reverses = |part| {
            matches!(
                part,
                Part::Effect(Effect::Reverse)
                    | Part::ActionForm(ActionForm::Sow {
                        is_backward: true,
                        ..
                    })
            )
        };
        let mut known = Reads::NOTHING;
        if rules.sides.iter().all(|side| side.track.kinds.is_empty()) {
            known = known | Reads::LEG;
        }
        let mut parts = rules.sides.iter().flat_map(|side| side.parts());
        if !rules.has_seeds || !parts.any(|(_, part)| part.any(&mut { reverses })) {
            known = known | Reads::DIRECTION;
        }
        Self {
            rules,
            layout: blank.layout,
            player,
            facts: Facts::default(),
            has_moved: None,
            known,
            blank,
            allowance,
        }
    }

    pub fn knowing(self, known: Reads, facts: Facts) -> Self {
        Self {
            known: self.known | known,
            facts,
            ..self
        }
    }

    pub fn with_value(self, value: u8) -> Self {
        self.knowing(
            Reads::VALUE,
            Facts {
                value,
                ..self.facts
            },
        )
    }

    /// For moves of a piece of this kind.
    pub fn moving(self, path: &Path, kind: u8) -> Self {
        let kinds = (kind, path.becomes.unwrap_or(kind));
        self.knowing(
            Reads::KIND,
            Facts {
                kinds,
                ..self.facts
            },
        )
    }

    /// For what is judged once the move has been made.
    pub fn after_move(self) -> Self {
        Self {
            has_moved: Some(true),
            ..self
        }
    }

    pub fn opponent(self) -> Self {
        Self {
            player: self.rules.next_player(self.player),
            ..self
        }
    }

    pub fn knows(&self, reads: Reads) -> bool {
        reads.is_within(self.known)
    }

    /// What a part of a statement depends on that is not known until play.
    pub fn unknown(&self, part: Part) -> Reads {
        Reads::of(part) - self.known
    }

    /// A view for evaluating what depends on no position.
    pub fn view(&self) -> View<'a> {
        View {
            facts: self.facts,
            ..View::new(self.rules, self.blank, self.player)
        }
    }

    /// Takes so many bytes from the allowance, and says whether it had them.
    pub fn affords(&self, bytes: usize) -> bool {
        let bytes = bytes as isize;
        self.allowance.0.fetch_sub(bytes, Ordering::Relaxed) > bytes
    }

    /// Whether there is room for a part of a statement, planned or copied.
    pub fn affords_part(&self, part: Part) -> bool {
        let mut bytes = 0;
        part.any(&mut |part| {
            bytes += match part {
                Part::Places(Places::Listed(places)) => 64 + 8 * places.len(),

                _ => 64,
            };
            false
        });
        self.affords(bytes)
    }

    /// A table of what `find` gives with the focus on each place. `size` gives the bytes of an entry.
    pub fn table<T>(
        &self,
        focus: Focus,
        find: impl Fn(&View) -> T,
        size: impl Fn(&T) -> usize,
    ) -> Option<Vec<T>> {
        let entry = |place| {
            let found = find(&focus.on(self.view(), place));
            self.affords(size(&found)).then_some(found)
        };
        self.rules.board.places().map(entry).collect()
    }
}
