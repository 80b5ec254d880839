//! Tells whether a move would leave a royal piece under attack, without making the move.
//!
//! A piece is royal if a condition finds it with `first of`, and then asks whether it is `attacked`
//! or whether some piece is in line with it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::conditions::{Term, conjuncts};
use super::footprint::Footprint;
use super::listings::unfiltered;
use super::planner::Planner;
use super::reads::Reads;
use super::survey::Survey;
use super::threats::{Attackers, Threats};
use crate::engine::bitboard::{Bitboard, Block, PlaceSet};
use crate::engine::cells::Row;
use crate::engine::evaluate::View;
use crate::engine::{Position, Shift};
use crate::program::{Expr, Owner, Part, Pieces, Place, Places, Spot};

pub struct Exposure {
    pub defender: usize,
    pub kind: u8,
    row: Row,
    /// The sites on which the royal piece is looked for.
    among: Vec<(Block, Bitboard)>,
    threats: Arc<Threats>,
    /// Whether the condition asks nothing else.
    pub is_whole: bool,
}

/// The moves that could expose a royal piece: those from some places, and those to some. The blocks
/// are laid over one another, which can only add to them.
#[derive(Clone, Copy, Default)]
pub struct Doubt {
    pub sources: Bitboard,
    pub targets: Bitboard,
}

impl Doubt {
    pub const ALL: Self = Self {
        sources: Bitboard::ALL,
        targets: Bitboard::ALL,
    };
}

impl Exposure {
    /// Whether [`Self::after`] can judge `mover`'s moves of a piece with these kinds.
    pub fn can_judge(&self, mover: usize, kinds: (u8, u8), footprint: &Footprint) -> bool {
        let keeps_royal = (kinds.0 == self.kind) == (kinds.1 == self.kind);
        !footprint.takes_elsewhere
            && if mover == self.defender {
                keeps_royal && !footprint.may_promote(self.kind)
            } else {
                footprint.promotions.is_empty()
            }
    }

    /// None unless there is exactly one royal piece.
    #[inline(always)]
    fn site(&self, position: &Position) -> Option<Place> {
        let mut site = None;
        for &(block, among) in &self.among {
            for place in (position.cells.occupied(self.row, block) & among).places(block) {
                if site.replace(place).is_some() {
                    return None;
                }
            }
        }
        site
    }

    /// Adds the defender's moves, of other pieces than the royal one, that could leave it exposed.
    pub fn add_doubt(&self, position: &Position, survey: &mut Survey) {
        let Some(site) = self.site(position) else {
            survey.doubt = Doubt::ALL;
            return;
        };
        let standing = |attackers: &Attackers| Bitboard(position.cells.word(attackers.word));
        let doubt = &mut survey.doubt;
        let _ = self.threats.try_each::<()>(site, standing, |_, threat| {
            let screens = threat.count_screens(|place| survey.occupied.contains(place));
            let passed = || threat.passed.iter().copied().collect::<Bitboard>();
            if screens == threat.screens {
                *doubt = Doubt::ALL;
            } else if screens.checked_sub(1) == Some(threat.screens) {
                doubt.sources = doubt.sources | passed();
            } else if screens + 1 == threat.screens {
                doubt.targets = doubt.targets | passed();
            }
            ControlFlow::Continue(())
        });
    }

    /// Whether the royal piece is exposed after a move. None if only making it can tell. No site may
    /// hold two pieces.
    #[inline(always)]
    pub fn after(
        &self,
        view: &View,
        survey: &Survey,
        shift: Shift,
        captures: bool,
    ) -> Option<bool> {
        let (position, mover) = (view.position, view.player);
        let Shift { from, to, .. } = shift;
        let mut site = self.site(position)?;
        if mover == self.defender && shift.kinds.0 == self.kind {
            let has_target =
                |&(block, among): &(Block, Bitboard)| block == Block::of(to) && among.contains(to);
            if from != site || !self.among.iter().any(has_target) {
                return None;
            }
            site = to;
        } else if to == site {
            return None;
        }
        if survey.occupied.contains(to) && !(captures && view.has_enemy_on(to)) {
            return None;
        }
        let standing = |attackers: &Attackers| {
            let before = Bitboard(position.cells.word(attackers.word));
            if attackers.owner != mover || attackers.kind != shift.kinds.1 {
                return before;
            }
            before | Bitboard::of(to) & Bitboard::all_if(attackers.block == Block::of(to))
        };
        let mut verdict = Some(false);
        let is_occupied = |place| (place == to) | (place != from) & survey.occupied.contains(place);
        let _ = self.threats.try_each(site, standing, |attackers, threat| {
            let has_left = if threat.origin == to {
                attackers.owner != mover
            } else {
                threat.origin == from
            };
            if has_left || threat.count_screens(is_occupied) != threat.screens {
                ControlFlow::Continue(())
            } else if threat.unsettled.is_some() {
                verdict = None;
                ControlFlow::Continue(())
            } else {
                verdict = Some(true);
                ControlFlow::Break(())
            }
        });
        verdict
    }
}

impl Planner<'_> {
    /// An exposure without which the term cannot be met.
    pub fn exposure(&self, term: Term) -> Option<Exposure> {
        if !self.affords(0) {
            return None;
        }
        let terms = conjuncts(term);
        let exposure = terms.iter().find_map(|&term| match term {
            (Expr::Opponent(inner), wanted) => self.opponent().exposure((inner, wanted)),
            (Expr::Attacked(spot), true) => {
                self.royal(spot, || Some(self.rules.threats_to(self.player).clone()))
            }
            (condition, wanted) => match self.comparison(condition, wanted)? {
                (Expr::Count(pieces), bounds) if bounds.threshold() == Some((1, true)) => {
                    self.in_line(pieces)
                }
                _ => None,
            },
        })?;
        Some(Exposure {
            is_whole: exposure.is_whole && terms.len() == 1,
            ..exposure
        })
    }

    fn in_line(&self, pieces: &Pieces) -> Option<Exposure> {
        let mut around = pieces.clone();
        let centre = match &mut around.places {
            Places::Rays(parts) => &mut parts.0,
            Places::Paths(paths) => &mut paths.from,
            _ => return None,
        };
        let centre = std::mem::replace(centre, Spot::Source);
        if pieces.owner != Owner::Enemy || Reads::of(Part::Pieces(pieces)).meets(Reads::SOURCE) {
            return None;
        }
        self.royal(&centre, || self.sightings(&around).map(Arc::new))
    }

    /// For a spot of the form `first of SITES where (own KIND on here > 0)`.
    fn royal(
        &self,
        spot: &Spot,
        threats: impl FnOnce() -> Option<Arc<Threats>>,
    ) -> Option<Exposure> {
        let Spot::First(candidates) = spot else {
            return None;
        };
        let (Places::Listed(sites), condition) = unfiltered(candidates) else {
            return None;
        };
        let (Expr::Count(pieces), bounds) = self.comparison(condition, true)? else {
            return None;
        };
        let is_royal = pieces.owner == Owner::Own
            && matches!(pieces.places, Places::One(Spot::Here))
            && bounds.threshold() == Some((1, true));
        if !is_royal || !sites.iter().all(|place| place.is_site()) {
            return None;
        }
        Some(Exposure {
            defender: self.player,
            kind: pieces.kind?,
            row: self.layout.pieces(self.player, pieces.kind),
            among: PlaceSet::from_iter(sites.iter().copied())
                .blocks()
                .collect(),
            threats: threats().filter(|threats| threats.untabled.is_empty())?,
            is_whole: true,
        })
    }
}
