//! Plans the commonest effects as closures. The others are interpreted.

use super::checks::Check;
use super::planner::{Focus, Planner};
use crate::engine::bitboard::{Bitboard, Block, PlaceSet};
use crate::engine::effects::EventContext;
use crate::engine::evaluate::View;
use crate::engine::{Position, Rules};
use crate::program::{Effect, Expr, Owner, Part, Pieces, Place, Places, Spot};

pub enum CompiledEffect {
    Whole(Closure),
    /// The condition of an `at each`. The rest is interpreted.
    Each(Check),
}

/// It returns true if it changed the board or the turn. A change to a counter alone returns false.
type Closure = Box<dyn Fn(&Rules, &mut Position, &mut EventContext) -> bool + Send + Sync>;

impl Planner<'_> {
    pub fn compiled_effect(&self, effect: &Effect) -> Option<CompiledEffect> {
        match effect {
            _ if !self.affords_part(Part::Effect(effect)) => None,
            Effect::Each { condition, .. } => {
                Some(CompiledEffect::Each(self.check((condition, true))))
            }
            _ => self.closure(effect).map(CompiledEffect::Whole),
        }
    }

    fn closure(&self, effect: &Effect) -> Option<Closure> {
        match effect {
            Effect::Opponent(inner) => self.opponent().closure(inner),
            Effect::Send {
                pieces,
                most: None,
                to: Spot::Fixed(to),
            } => self.send_effect(pieces, *to),
            &Effect::Flag {
                ref places,
                flag,
                is_set,
            } => self.flag_effect(places, flag.into(), is_set),
            Effect::Set(counter, number) => {
                Some(self.counter_effect(*counter, number, |_, new| new))
            }
            Effect::Add(counter, number) => {
                Some(self.counter_effect(*counter, number, i32::saturating_add))
            }
            _ => None,
        }
    }

    fn flag_effect(&self, places: &Places, flag: usize, is_set: bool) -> Option<Closure> {
        let (player, is_seen) = (self.player, self.rules.flags[flag].sign.is_some());
        let set = move |position: &mut Position, (block, places): (Block, Bitboard)| {
            position.set_flags(player, flag, (block, places & block.sites()), is_set) & is_seen
        };
        if let Some(focus) = Focus::of_places(places) {
            return Some(Box::new(move |rules, position, context| {
                let place = focus.place(&View::of(rules, position, context));
                set(position, (Block::of(place), Bitboard::of(place)))
            }));
        }
        let Places::Listed(places) = places else {
            return None;
        };
        let blocks: Vec<_> = PlaceSet::from_iter(places.iter().copied())
            .blocks()
            .collect();
        Some(Box::new(move |_, position, _| {
            let each = blocks.iter();
            each.fold(false, |has_acted, places| {
                has_acted | set(position, *places)
            })
        }))
    }

    fn counter_effect(
        &self,
        counter: u8,
        number: &Expr,
        combine: impl Fn(i32, i32) -> i32 + Send + Sync + 'static,
    ) -> Closure {
        let cell = self.layout.counter(self.player, counter.into());
        let combine_with = move |position: &mut Position, number| {
            let old = position.cells.signed(cell).into();
            position.cells.set_signed(cell, combine(old, number));
            false
        };
        if let &Expr::Constant(number) = number {
            return Box::new(move |_, position, _| combine_with(position, number));
        }
        let number = self.number(number, std::convert::identity);
        Box::new(move |rules, position, context| {
            let number = number(&View::of(rules, position, context));
            combine_with(position, number)
        })
    }

    fn send_effect(&self, pieces: &Pieces, to: Place) -> Option<Closure> {
        let player = self.player;
        if pieces.owner == Owner::Nobody {
            let query = self.query(&pieces.places)?;
            return Some(Box::new(move |rules, position, context| {
                let mut has_acted = false;
                for (block, holes) in query.find(&View::of(rules, position, context)) {
                    for hole in holes.places(block) {
                        has_acted |= position.move_seeds(player, hole, to, u8::MAX) > 0;
                    }
                }
                context.hit |= has_acted && to == Place::STORE;
                has_acted
            }));
        }
        let [counted] = self.counted(pieces)[..] else {
            return None;
        };
        let owner = self.view().owners(pieces, Place::site(1)).next()?;
        let kinds = self.rules.kinds_meant(pieces.kind);
        let send = move |position: &mut Position, context: &mut EventContext, block, found| {
            let occupied = position.cells.occupied(counted.row, block);
            let places = occupied & counted.visible(block) & found;
            for place in places.places(block) {
                for kind in kinds.clone() {
                    let count = position.count_of(owner, kind, place);
                    if count > 0 {
                        position.remove(owner, kind, place, count);
                        position.add(owner, kind, to, count);
                    }
                }
            }
            context.hit |= !places.is_empty() && owner != context.player;
            !places.is_empty()
        };
        if let Some(focus) = Focus::of_places(&pieces.places) {
            return Some(Box::new(move |rules, position, context| {
                let place = focus.place(&View::of(rules, position, context));
                send(position, context, Block::of(place), Bitboard::of(place))
            }));
        }
        let query = self.query(&pieces.places)?;
        Some(Box::new(move |rules, position, context| {
            let all = query.find(&View::of(rules, position, context)).into_iter();
            all.fold(false, |has_acted, (block, found)| {
                has_acted | send(position, context, block, found)
            })
        }))
    }
}
