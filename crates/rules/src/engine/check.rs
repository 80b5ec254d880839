//! The pieces that are in check.

use super::evaluate::View;
use super::{Position, Rules};
use crate::program::{Expr, Part, Place, Places, Spot};

impl Rules {
    /// Whether [`Self::checked`] can ever find a piece.
    pub(crate) fn has_check(&self) -> bool {
        self.has(|part| matches!(part, Part::Expr(Expr::Attacked(spot)) if is_sought(spot)))
    }

    /// The sites of a player's pieces that are under attack, where a rule seeks those pieces out to
    /// ask just that. Each comes with the first clause that asks.
    pub(crate) fn checked(&self, position: &Position, player: usize) -> Vec<(Place, usize)> {
        let view = View::new(self, position, player);
        let (mut asked, mut checked) = (Vec::new(), Vec::new());
        let mut parts = self.sides[player].parts();
        // A ban on the result of a move is the rule of check itself.
        let bans = &self.sides[player].bans;
        parts.sort_by_key(|(origin, _)| !bans.iter().any(|b| b.on_result && b.origin == *origin));
        for (origin, part) in parts {
            part.any(&mut |part| {
                if let Part::Expr(Expr::Attacked(spot)) = part
                    && is_sought(spot)
                    && let Some(site) = view.spot(spot)
                    && position.count(player, site) > 0
                    && !asked.contains(&site)
                {
                    asked.push(site);
                    if view.is_attacked(site) {
                        checked.push((site, origin.clause));
                    }
                }
                false
            });
        }
        checked
    }
}

/// Whether a spot is found by looking over the board, whatever move is being judged.
fn is_sought(spot: &Spot) -> bool {
    let (Spot::First(places) | Spot::Last(places)) = spot else {
        return false;
    };
    matches!(&**places, Places::Where(parts) if matches!(parts.0, Places::Listed(_)))
}
