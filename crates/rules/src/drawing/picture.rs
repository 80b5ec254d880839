//! A position laid out on its board, with trays for the pieces that are off it.

use std::collections::{BTreeSet, HashMap};

use super::highlights::Highlight;
use super::pieces::{self, Disc};
use super::scene::{Figure, Scene, Sign, Slot, WIDTH};
use super::{description, plan, rim, tables};
use crate::engine::{Position, Rules};
use crate::program::{Place, Shape};

/// Where a click can fall: a place or, in a reserve that keeps kinds, one kind of piece there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    pub place: Place,
    /// An index into the kinds.
    pub kind: Option<u8>,
}

impl From<Place> for Location {
    fn from(place: Place) -> Self {
        Self { place, kind: None }
    }
}

/// A link on a place of the board.
#[derive(Clone)]
pub struct Control {
    pub href: String,
    pub label: String,
    pub role: ControlRole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ControlRole {
    /// A place whose piece can move.
    Source,
    /// The place whose piece has been picked up.
    Selected,
    /// A place to which that piece can go.
    Target,
}

/// A position that is ready to be written as SVG.
pub struct Drawing {
    /// The position in words, for those who cannot see it.
    pub description: String,
    /// Whether it is drawn for play, so that its places can be clicked or lit.
    pub(super) is_for_play: bool,
    /// The CSS classes of the whole board.
    pub(super) style: &'static str,
    /// The top of the picture, which is negative if there are trays above the board.
    pub(super) top: f32,
    pub(super) bottom: f32,
    pub(super) backdrop: Vec<Figure>,
    pub(super) signs: Vec<Sign>,
    pub(super) arrows: Vec<Figure>,
    /// The sites in order, and then the trays.
    pub(super) places: Vec<DrawnPlace>,
}

/// A site or a tray, with what is on it.
pub(super) struct DrawnPlace {
    pub location: Location,
    /// Whose tray it is. None for a site.
    pub owner: Option<usize>,
    /// The name of its location's kind.
    pub kind_name: Option<String>,
    pub is_lit: bool,
    pub highlights: BTreeSet<Highlight>,
    pub caption: String,
    pub slot: Slot,
    pub discs: Vec<Disc>,
    pub flags: Vec<Disc>,
    /// None in a game without seeds.
    pub seeds: Option<u8>,
    pub control: Option<Control>,
}

impl DrawnPlace {
    /// With nothing on it.
    pub fn new(location: Location, caption: String, slot: Slot) -> Self {
        Self {
            location,
            owner: None,
            kind_name: None,
            is_lit: false,
            highlights: BTreeSet::new(),
            caption,
            slot,
            discs: Vec::new(),
            flags: Vec::new(),
            seeds: None,
            control: None,
        }
    }
}

impl Drawing {
    /// With the mover's `controls` and track, and a tray for each place that the rules use.
    pub fn for_play(
        rules: &Rules,
        position: &Position,
        controls: &HashMap<Location, Control>,
    ) -> Self {
        let mover = position.to_move();
        let mut drawing = Self::draw(rules, position, rules.track(mover), |_, place| {
            rules.uses(place)
        });
        for drawn in &mut drawing.places {
            if drawn.owner.is_none_or(|owner| owner == mover) {
                drawn.control = controls.get(&drawn.location).cloned();
            }
        }
        drawing.is_for_play = true;
        drawing
    }

    /// For show, with only the trays that hold something.
    pub fn still(rules: &Rules, position: &Position) -> Self {
        Self::draw(rules, position, &[], |player, place| {
            position.count(player, place) > 0
        })
    }

    /// Whether it is so long and its sites so small that it needs all the width that there is.
    pub fn is_wide(&self) -> bool {
        self.style.contains("fine") && WIDTH > 1.6 * (self.bottom - self.top)
    }

    /// Lights the sites with these numbers, which must be on the board.
    pub fn light(&mut self, sites: &[u16]) {
        for site in sites {
            self.places[usize::from(*site) - 1].is_lit = true;
        }
    }

    fn draw(
        rules: &Rules,
        position: &Position,
        track: &[Place],
        is_shown: impl Fn(usize, Place) -> bool,
    ) -> Self {
        let Scene {
            style,
            height,
            backdrop,
            signs,
            slots,
        } = match &rules.board.shape {
            Shape::Tables(style) => tables::scene(*style),
            Shape::Rim {
                parts,
                each,
                is_round,
            } => rim::scene(rules, *parts, *each, *is_round),
            Shape::Plan(style, points) => plan::scene(&rules.board, *style, points, track),
        };
        let sites = rules
            .board
            .sites()
            .zip(slots)
            .map(|(site, slot)| DrawnPlace {
                discs: pieces::discs(rules, pieces::groups(rules, position, site), &slot),
                flags: pieces::flags(rules, position, site, &slot),
                seeds: rules.has_seeds.then(|| position.seeds(0, site)),
                ..DrawnPlace::new(site.into(), site.to_string(), slot)
            });
        let mut drawing = Self {
            description: description::describe(rules, position),
            is_for_play: false,
            style,
            top: 0.0,
            bottom: height,
            backdrop,
            signs,
            arrows: Vec::new(),
            places: sites.collect(),
        };
        drawing.add_trays(rules, position, &is_shown);
        drawing
    }
}
