//! For each site, where a piece would have to stand to attack it, and what must lie between.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::capture_guards::Guard;
use super::conditions::size_of_terms;
use super::courses::steps;
use super::listings::unfiltered;
use super::planner::Planner;
use crate::engine::Rules;
use crate::engine::bitboard::{Bitboard, Block};
use crate::program::{Action, ActionForm, Expr, Owner, Path, Pieces, Place, Places, Spot};

/// The threats to one player. They take it that no enemy shares the site with the player's piece.
pub struct Threats {
    by_site: Vec<Vec<Attackers>>,
    /// The actions that are not in the table, each as a player and an index into the side's actions.
    pub untabled: Vec<(usize, usize)>,
}

/// The threats to one site by one player's pieces of one kind in one block.
pub struct Attackers {
    /// The word of a position that shows where those pieces stand.
    pub word: usize,
    pub origins: Bitboard,
    pub block: Block,
    pub owner: usize,
    pub kind: u8,
    threats: Vec<Threat>,
}

pub struct Threat {
    pub origin: Place,
    /// How many of the sites that are `passed` must be occupied.
    pub screens: u8,
    pub passed: Box<[Place]>,
    /// The index of its action, if that has conditions which have yet to be judged.
    pub unsettled: Option<u16>,
}

impl Threat {
    #[inline(always)]
    pub fn count_screens(&self, is_occupied: impl Fn(Place) -> bool) -> u8 {
        let passed = self.passed.iter();
        passed.map(|place| u8::from(is_occupied(*place))).sum()
    }
}

impl Threats {
    /// Visits the threats to a site whose origins are among those that `standing` gives.
    #[inline(always)]
    pub fn try_each<B>(
        &self,
        site: Place,
        standing: impl Fn(&Attackers) -> Bitboard,
        mut visit: impl FnMut(&Attackers, &Threat) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for attackers in &self.by_site[site.index()] {
            let present = standing(attackers) & attackers.origins;
            if present.is_empty() {
                continue;
            }
            for threat in &attackers.threats {
                if present.contains(threat.origin) {
                    visit(attackers, threat)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl Rules {
    #[inline]
    pub(in crate::engine) fn threats_to(&self, player: usize) -> &Arc<Threats> {
        let threats = &self.plan.sides[player].threats;
        threats.get_or_init(|| Arc::new(self.planner(player).threats()))
    }
}

impl<'a> Planner<'a> {
    fn no_threats(&self) -> Threats {
        self.affords(self.rules.board.places().count() * size_of::<Vec<Attackers>>());
        Threats {
            by_site: self.rules.board.places().map(|_| Vec::new()).collect(),
            untabled: Vec::new(),
        }
    }

    fn threats(&self) -> Threats {
        let mut threats = self.no_threats();
        for enemy in (0..self.rules.players()).filter(|p| self.rules.are_enemies(self.player, *p)) {
            let planner = self.rules.planner(enemy).with_value(0);
            for (index, action) in self.rules.sides[enemy].actions.iter().enumerate() {
                if let ActionForm::Shift(path) = &action.form
                    && path.pieces.owner == Owner::Own
                    && planner
                        .add_action(&mut threats, index, action, path)
                        .is_none()
                {
                    threats.untabled.push((enemy, index));
                }
            }
        }
        for all in &mut threats.by_site {
            all.iter_mut()
                .for_each(|attackers| attackers.threats.shrink_to_fit());
            all.shrink_to_fit();
        }
        threats
    }

    /// The pieces that are counted on places which lie from the source, as threats to that source.
    pub fn sightings(&self, pieces: &Pieces) -> Option<Threats> {
        let (mut threats, sites) = (self.no_threats(), Vec::from_iter(self.rules.board.sites()));
        for (site, courses) in self.courses(&pieces.places, &sites)? {
            for step in steps(courses.stops[1]) {
                let origin = courses.places[step];
                for owner in self.view().owners(pieces, origin) {
                    for kind in self.rules.kinds_meant(pieces.kind) {
                        let threat = Threat {
                            origin,
                            screens: courses.screens,
                            passed: courses.passed(step).into(),
                            unsettled: None,
                        };
                        self.add_threat(&mut threats, site, (owner, kind), threat)?;
                    }
                }
            }
        }
        Some(threats)
    }

    fn add_action(
        &self,
        threats: &mut Threats,
        index: usize,
        action: &'a Action,
        path: &'a Path,
    ) -> Option<()> {
        let (mut sources, is_listed) = match unfiltered(&path.pieces.places) {
            (Places::Listed(listed), filter) => {
                (listed.clone(), matches!(filter, Expr::Constant(1)))
            }
            (Places::One(Spot::First(among)), _)
                if let (Places::Listed(listed), _) = unfiltered(among) =>
            {
                (listed.clone(), false)
            }
            _ => (self.rules.board.sites().collect(), false),
        };
        sources.retain(|source| source.is_site());
        let (reach, target_filter, is_whole) = match &path.targets {
            Places::While(parts) => (&parts.0, &parts.1, false),
            targets => (unfiltered(targets).0, unfiltered(targets).1, true),
        };
        let (all_courses, index) = (self.courses(reach, &sources)?, u16::try_from(index).ok()?);
        let [early, late, _] = self.terms(action);
        let terms = [early, late, vec![(target_filter, true)]].concat();
        // Time is charged as if it were memory, so that planning always ends soon.
        let effort = size_of_terms(&terms) / 64;
        for kind in self.rules.kinds_meant(path.pieces.kind) {
            let planner = self.moving(path, kind);
            let guard = Guard::All(terms.iter().map(|term| planner.on_capture(*term)).collect());
            if guard.always_fails() {
                continue;
            }
            let mut view = planner.view();
            for &(source, ref courses) in &all_courses {
                for step in steps(courses.stops[1]) {
                    let (target, passed) = (courses.places[step], courses.passed(step));
                    (view.facts.source, view.facts.target, view.facts.here) =
                        (source, target, target);
                    if passed.contains(&target) || !self.affords(effort) {
                        return None;
                    }
                    let is_settled = match guard.verdict(&view) {
                        Some(false) => continue,
                        Some(true) => is_listed && is_whole && source != target,
                        None => false,
                    };
                    let threat = Threat {
                        origin: source,
                        screens: courses.screens,
                        passed: passed.into(),
                        unsettled: (!is_settled).then_some(index),
                    };
                    self.add_threat(threats, target, (self.player, kind), threat)?;
                }
            }
        }
        Some(())
    }

    /// None if there is no memory for it.
    fn add_threat(
        &self,
        threats: &mut Threats,
        site: Place,
        (owner, kind): (usize, u8),
        threat: Threat,
    ) -> Option<()> {
        if !self.affords(2 * size_of::<Threat>() + size_of_val(&*threat.passed)) {
            return None;
        }
        let (all, block) = (&mut threats.by_site[site.index()], Block::of(threat.origin));
        let word = self.layout.pieces(owner, Some(kind)).block(block).0;
        let known = all.iter().position(|attackers| attackers.word == word);
        let nth = known.unwrap_or_else(|| {
            all.push(Attackers {
                word,
                origins: Bitboard::NONE,
                block,
                owner,
                kind,
                threats: Vec::new(),
            });
            all.len() - 1
        });
        all[nth].origins = all[nth].origins | Bitboard::of(threat.origin);
        all[nth].threats.push(threat);
        Some(())
    }
}
