//! What a board shows of the last turn.

use super::picture::Drawing;
use super::scene::{Figure, Point, line};
use crate::program::Place;

/// In the order in which they are painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Highlight {
    Sown,
    Left,
    Reached,
    Captured,
    Check,
}

impl Highlight {
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Sown => "sown",
            Self::Left => "left",
            Self::Reached => "reached",
            Self::Captured => "captured",
            Self::Check => "check",
        }
    }
}

impl Drawing {
    /// Does nothing for a place off the board.
    pub fn highlight(&mut self, site: Place, highlight: Highlight) {
        if let Some(number) = site.site_number() {
            let drawn = &mut self.places[usize::from(number) - 1];
            drawn.highlights.insert(highlight);
        }
    }

    /// Points from one site to another, unless they hold rows of pieces, which it would cross.
    pub fn add_arrow(&mut self, from: Place, to: Place) {
        let slot = |site: Place| Some(&self.places[usize::from(site.site_number()?) - 1].slot);
        let (Some(tail), Some(head)) = (slot(from), slot(to)) else {
            return;
        };
        if from == to || head.room > 1 {
            return;
        }
        let way = head.first - tail.first;
        let onward = way * (1.0 / way.length().max(1.0));
        let tip = head.first - onward * head.carved_radius;
        let barb: Point = onward * (head.radius * 0.4);
        let barbs = line([tip - barb + barb.across(), tip, tip - barb - barb.across()]);
        let arrow = Figure::new("arrow", line([tail.first, tip]) + &barbs);
        self.arrows.push(arrow);
    }
}

/// A small cross in the corner of a site, so that a capture does not show by colour alone.
pub(super) fn cross(middle: Point, radius: f32) -> String {
    let (at, arm) = (middle + Point(0.85, 0.85) * radius, radius * 0.26);
    let stroke = |way: Point| line([at - way, at + way]);
    stroke(Point(arm, arm)) + &stroke(Point(arm, -arm))
}
