//! The rows above and below a board, for what is off it.

use super::description::{outside, player_name};
use super::picture::{Drawing, DrawnPlace, Location};
use super::pieces::{self, Disc, Group};
use super::scene::{Figure, Point, Slot, WIDTH, circle, rectangle};
use crate::engine::{Position, Rules};
use crate::program::Place;

const HEIGHT: f32 = 58.0;
const RADIUS: f32 = 20.0;
const TRAYS_IN_A_ROW: usize = 3;
/// A row of pieces in hand has so many kinds, and then the caption.
const KINDS_IN_A_ROW: usize = 9;
const KIND_WIDTH: f32 = 56.0;

/// A player, and one of that player's places off the board.
type Tray = (usize, Place);

impl Drawing {
    pub(super) fn add_trays(
        &mut self,
        rules: &Rules,
        position: &Position,
        is_shown: &dyn Fn(usize, Place) -> bool,
    ) {
        // Two players sit across the board from each other. More have their trays below it.
        let (below, above): (Vec<_>, Vec<_>) = trays(rules, is_shown)
            .into_iter()
            .partition(|(player, _)| rules.players() > 2 || *player == 0);
        for (trays, is_below) in [(below, true), (above, false)] {
            let (hands, trays): (Vec<_>, Vec<_>) = trays
                .into_iter()
                .partition(|(_, place)| rules.reserve_keeps_kinds && *place == Place::RESERVE);
            for (player, _) in hands {
                self.add_hand(rules, position, player, is_below);
            }
            let is_crowded = trays.len() > 8 || rules.players() > 4;
            let columns = if is_crowded || trays.len().is_multiple_of(TRAYS_IN_A_ROW) {
                TRAYS_IN_A_ROW
            } else {
                2
            };
            let width = WIDTH / columns as f32;
            for row in trays.chunks(columns) {
                let top = self.add_row(is_below);
                for (column, &tray) in row.iter().enumerate() {
                    let corner = Point(column as f32 * width, top);
                    self.places
                        .push(draw_tray(rules, position, tray, corner, width));
                }
            }
        }
    }

    /// Makes the picture a row taller, and gives that row's top.
    fn add_row(&mut self, is_below: bool) -> f32 {
        if is_below {
            self.bottom += HEIGHT;
            self.bottom - HEIGHT
        } else {
            self.top -= HEIGHT;
            self.top
        }
    }

    /// Each kind that a player has in hand, by itself, and after them the reserve's own tray.
    fn add_hand(&mut self, rules: &Rules, position: &Position, player: usize, is_below: bool) {
        let mut corner = Point(0.0, self.add_row(is_below));
        let count = |kind| usize::from(position.count_of(player, kind, Place::RESERVE));
        let held = (0..)
            .zip(&rules.kinds)
            .filter(|(index, _)| count(*index) > 0);
        for (nth, (index, kind)) in held.enumerate() {
            if nth > 0 && nth.is_multiple_of(KINDS_IN_A_ROW) {
                corner = Point(0.0, self.add_row(is_below));
            }
            let slot = Slot {
                figure: None,
                carved_radius: RADIUS + 4.0,
                ..slot(corner, KIND_WIDTH + 4.0)
            };
            let location = Location {
                place: Place::RESERVE,
                kind: Some(index),
            };
            self.places.push(DrawnPlace {
                owner: Some(player),
                kind_name: Some(kind.name.clone()),
                discs: pieces::discs(
                    rules,
                    vec![Group {
                        player,
                        kind: Some(kind),
                        count: count(index),
                    }],
                    &slot,
                ),
                ..DrawnPlace::new(location, String::new(), slot)
            });
            corner.0 += KIND_WIDTH;
        }
        let mut slot = slot(corner, WIDTH - corner.0);
        if position.count(player, Place::RESERVE) > 0 {
            (slot.figure, slot.caption_at) = (None, corner + Point(12.0, HEIGHT / 2.0));
        }
        let caption = format!(
            "{}, {}",
            player_name(rules, player),
            outside(rules, Place::RESERVE)
        );
        self.places.push(DrawnPlace {
            owner: Some(player),
            ..DrawnPlace::new(Place::RESERVE.into(), caption, slot)
        });
    }
}

/// The trays to draw. A sowing game has only its stores, since spare markers are not shown.
fn trays(rules: &Rules, is_shown: &dyn Fn(usize, Place) -> bool) -> Vec<Tray> {
    let mut trays = Vec::new();
    for player in 0..rules.players() {
        for (_, place) in Place::OUTSIDE {
            let is_drawn = if rules.has_seeds {
                place == Place::STORE && rules.uses_stores()
            } else {
                is_shown(player, place)
            };
            if is_drawn {
                trays.push((player, place));
            }
        }
    }
    trays
}

fn slot(corner: Point, width: f32) -> Slot {
    let at = corner + Point(RADIUS + 8.0, HEIGHT / 2.0);
    Slot {
        figure: Some(Figure::new("empty", circle(at, RADIUS - 1.0))),
        area: rectangle(corner + Point(2.0, 4.0), width - 8.0, HEIGHT - 8.0),
        caption_at: at + Point(RADIUS + 8.0, 0.0),
        ..Slot::single(at, RADIUS)
    }
}

fn draw_tray(
    rules: &Rules,
    position: &Position,
    (player, place): Tray,
    corner: Point,
    width: f32,
) -> DrawnPlace {
    let mut slot = slot(corner, width);
    let contents = if rules.has_seeds {
        slot.figure = Some(Figure::new("pit store", circle(slot.first, RADIUS + 2.0)));
        "in store"
    } else {
        outside(rules, place)
    };
    let count = usize::from(position.count(player, place));
    let counted = |disc| Disc {
        number: Some(count),
        ..disc
    };
    let discs = match count {
        0 => Vec::new(),
        _ => pieces::discs(
            rules,
            vec![Group {
                player,
                kind: None,
                count: 1,
            }],
            &slot,
        ),
    };
    let caption = format!("{}, {contents}", player_name(rules, player));
    DrawnPlace {
        owner: Some(player),
        discs: discs.into_iter().map(counted).collect(),
        seeds: rules.has_seeds.then(|| position.seeds(player, place)),
        ..DrawnPlace::new(place.into(), caption, slot)
    }
}
