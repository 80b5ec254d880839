//! Whether a site is attacked. A table says where an attacker could stand and what must lie between,
//! so that few moves, if any, have to be judged.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use super::Position;
use super::bitboard::Bitboard;
use super::evaluate::View;
use crate::program::{Action, ActionForm, Owner, Path, Place};

impl<'a> View<'a> {
    pub fn is_attacked(&self, site: Place) -> bool {
        let (rules, position) = (self.rules, self.position);
        if position.turn.is_supposed || !site.is_site() {
            return false;
        }
        let from_anywhere = |enemy, action| self.attacks(enemy, action, rules.board.sites(), site);
        if self.has_enemy_on(site) && position.count(self.player, site) > 0 {
            let actions = |enemy: usize| 0..rules.sides[enemy].actions.len();
            let mut enemies = self.enemies();
            return enemies.any(|enemy| actions(enemy).any(|action| from_anywhere(enemy, action)));
        }
        let threats = rules.threats_to(self.player);
        let found = threats.try_each(
            site,
            |attackers| Bitboard(position.cells.word(attackers.word)),
            |attackers, threat| {
                let origin = std::iter::once(threat.origin);
                let is_allowed =
                    |action: u16| self.attacks(attackers.owner, action.into(), origin, site);
                if threat.count_screens(|place| !position.is_empty(place)) == threat.screens
                    && threat.unsettled.is_none_or(is_allowed)
                {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        let mut untabled = threats.untabled.iter();
        found.is_break() || untabled.any(|&(enemy, action)| from_anywhere(enemy, action))
    }

    fn enemies(&self) -> impl Iterator<Item = usize> {
        (0..self.rules.players()).filter(|other| self.rules.are_enemies(self.player, *other))
    }

    #[inline]
    pub fn has_enemy_on(&self, place: Place) -> bool {
        self.enemies()
            .any(|enemy| self.position.count(enemy, place) > 0)
    }

    /// Whether one of an enemy's actions could bring a piece to the site from one of some origins.
    #[inline(never)]
    fn attacks(
        &self,
        enemy: usize,
        action: usize,
        mut origins: impl Iterator<Item = Place>,
        site: Place,
    ) -> bool {
        let action = &self.rules.sides[enemy].actions[action];
        let ActionForm::Shift(path) = &action.form else {
            return false;
        };
        let supposed = LazyCell::new(|| self.supposed_turn(enemy, site));
        let row = self.position.layout.pieces(enemy, path.pieces.kind);
        path.pieces.owner == Owner::Own
            && origins.any(|from| {
                self.position.cells.count(row, from.index()) > 0
                    && View::new(self.rules, &supposed, enemy).may_move(action, path, from, site)
            })
    }

    /// The position as an enemy's turn would begin, with a piece of this player's on the site.
    fn supposed_turn(&self, enemy: usize, site: Place) -> Position {
        let mut supposed = self.position.clone();
        if supposed.count(self.player, site) == 0 {
            for owner in 0..self.rules.players() {
                for kind in self.rules.kinds_meant(None) {
                    supposed.remove(owner, kind, site, supposed.count_of(owner, kind, site));
                }
            }
            supposed.add(self.player, 0, site, 1);
        }
        supposed.begin_turn(enemy);
        supposed.turn.is_supposed = true;
        supposed
    }

    fn may_move(self, action: &'a Action, path: &'a Path, from: Place, to: Place) -> bool {
        if !self.places(&path.pieces.places).contains(&from) {
            return false;
        }
        let found = self.each_shift_from(from, path, self.choice(action), &mut |view, played| {
            let is_allowed = view.facts.target == to
                && view.holds(&action.guard)
                && view.ban_on(&action.early_bans, &played).is_none()
                && view.ban_on(&action.late_bans, &played).is_none();
            if is_allowed {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        found.is_break()
    }
}
