//! The pieces on one place.

use super::description::words;
use super::scene::{Point, Slot, circle};
use super::silhouettes::{Silhouette, TOKEN, silhouette};
use crate::engine::{Position, Rules};
use crate::program::{Kind, Likeness, Look, Place};

/// How much of each piece of a pile shows under the next, in radii.
const PILE_STEP: f32 = 0.45;

pub const SEEDS_DRAWN: usize = 12;

/// One piece as it is drawn.
pub struct Disc {
    pub at: Point,
    pub radius: f32,
    pub colour: &'static str,
    pub look: Look,
    /// What a lettered piece is drawn as, in a set whose other pieces are carved.
    pub carving: Option<Silhouette>,
    /// The name of its kind, where players know it by that.
    pub name: Option<String>,
    /// How far a tile is turned, in degrees, so that it points away from its owner.
    pub turn: usize,
    /// How many pieces it stands for, if that is written on it.
    pub number: Option<usize>,
}

/// Some of one player's pieces that look alike.
pub struct Group<'a> {
    pub player: usize,
    /// None for pieces of any kinds, drawn plain.
    pub kind: Option<&'a Kind>,
    pub count: usize,
}

impl Group<'_> {
    fn look(&self) -> Look {
        match self.kind.map(|kind| kind.look(self.player)) {
            None => Look::Plain,
            Some(Look::Piled) if self.count == 1 => Look::Plain,
            Some(look) => look,
        }
    }

    /// A lettered disc would look out of place among carved pieces. If the last word of its name
    /// is a likeness, as in `king_pawn`, it takes that shape.
    fn carving(&self, rules: &Rules) -> Option<Silhouette> {
        let is_carved = |kind: &Kind| matches!(kind.look(self.player), Look::Likeness(_));
        if !matches!(self.look(), Look::Lettered(_)) || !rules.kinds.iter().any(is_carved) {
            return None;
        }
        let word = self.kind?.name.rsplit('_').next()?;
        let named = Likeness::WORDS.iter().find(|(name, _)| *name == word);
        Some(named.map_or(TOKEN, |(_, likeness)| silhouette(*likeness)))
    }
}

/// The pieces on a site.
pub fn groups<'a>(rules: &'a Rules, position: &Position, site: Place) -> Vec<Group<'a>> {
    let mut groups = Vec::new();
    for player in 0..rules.players() {
        for (index, kind) in (0..).zip(&rules.kinds) {
            let count = usize::from(position.count_of(player, index, site));
            if count > 0 {
                let kind = Some(kind);
                groups.push(Group {
                    player,
                    kind,
                    count,
                });
            }
        }
    }
    groups
}

/// Sets pieces out in a slot. Where there is no room for all, a number counts them.
pub fn discs(rules: &Rules, mut groups: Vec<Group>, slot: &Slot) -> Vec<Disc> {
    groups.sort_by_key(|group| group.look() != Look::Beneath);
    let shortfall = (groups.len() as f32 - f32::from(slot.room)).max(0.0);
    // Where there is not room for one of each, they are drawn smaller, about the same middle.
    let is_carved = groups.iter().any(|group| group.look().shows_kind());
    let whole = if is_carved {
        slot.carved_radius
    } else {
        slot.radius
    };
    let mut radius = whole / (1.0 + 0.3 * shortfall);
    // In a hole, a piece is only a marker, and keeps clear of the seeds.
    let mut first = slot.first;
    if rules.has_seeds {
        radius *= 0.3;
        first = first + Point(0.7, -0.7) * slot.radius;
    }
    let pitch = radius * if shortfall > 0.0 { 1.6 } else { 2.05 };
    let (mut discs, mut depth) = (Vec::new(), -shortfall * pitch / 2.0);
    let mut spare = usize::from(slot.room).saturating_sub(groups.len());
    for group in groups {
        let (player, look, count) = (group.player, group.look(), group.count);
        let named = group.kind.filter(|_| look.shows_kind());
        let drawn = count.min(spare + 1);
        spare -= drawn - 1;
        for nth in 1..=drawn {
            let is_counted = look == Look::Piled || count > drawn;
            discs.push(Disc {
                at: first + slot.onward * depth,
                radius,
                colour: rules.colour(player).word(),
                look,
                carving: group.carving(rules),
                name: named.map(|kind| words(&kind.name)),
                turn: 360 * player / rules.players(),
                number: (nth == drawn && is_counted).then_some(count),
            });
            depth += match look {
                Look::Piled if nth < drawn => radius * PILE_STEP,
                Look::Beneath => radius,
                _ => pitch,
            };
        }
    }
    discs
}

/// A dot for each of some seeds, as far as there is room, in a hole 100 units wide about its middle.
pub fn seed_dots(count: usize) -> String {
    // Each seed lies a golden angle on from the last, which packs any number evenly.
    let dot = |nth: usize| {
        let at = Point::towards(nth as f32 * 2.4) * (7.6 * (nth as f32 + 0.5).sqrt());
        circle(at - Point(0.0, 16.0), 5.6)
    };
    (0..count.min(SEEDS_DRAWN)).map(dot).collect()
}

/// The signs of the flags that are on a site, as small discs in a row along its top.
pub fn flags(rules: &Rules, position: &Position, site: Place, slot: &Slot) -> Vec<Disc> {
    let mut discs = Vec::new();
    for player in 0..rules.players() {
        for (index, flag) in rules.flags.iter().enumerate() {
            if let Some(sign) = flag.sign
                && position.has_flag(player, index, site)
            {
                let across = 0.75 - 0.6 * discs.len() as f32;
                discs.push(Disc {
                    at: slot.first + Point(across, -0.75) * slot.radius,
                    radius: slot.radius * 0.36,
                    colour: rules.colour(player).word(),
                    look: Look::Lettered(sign),
                    carving: None,
                    name: Some(words(&flag.name)),
                    turn: 0,
                    number: None,
                });
            }
        }
    }
    discs
}
