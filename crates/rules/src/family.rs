//! The broad family of a game, from its compiled rules alone.

use crate::engine::Rules;
use crate::program::{Effect, Expr, Owner, Part, Places, Shape, Spot};

const KINDS_IN_CHESS: usize = 4;
/// One side has at least so many pieces for each of the other's.
const ODDS_IN_A_HUNT: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Tables,
    Race,
    Sowing,
    Chess,
    Draughts,
    Hunt,
    Morris,
    Enclosure,
    Other,
}

impl Family {
    /// Each with its name in an address, its title, and what else people call it.
    pub const ALL: [(Self, &str, &str, &str); 9] = [
        (Self::Tables, "tables", "Tables", "tables race"),
        (Self::Race, "race", "Other races", "race"),
        (Self::Sowing, "sowing", "Sowing", "sowing mancala"),
        (Self::Chess, "chess", "Chess", "chess"),
        (
            Self::Draughts,
            "draughts",
            "Draughts and leaping",
            "draughts checkers leaping",
        ),
        (Self::Hunt, "hunt", "Hunts", "hunts"),
        (
            Self::Morris,
            "morris",
            "Morris and rows",
            "morris merels mills rows",
        ),
        (Self::Enclosure, "enclosure", "Enclosure", "enclosure"),
        (Self::Other, "other", "Others", ""),
    ];

    pub fn of(rules: &Rules) -> Self {
        let [one, other] = [0, rules.next_player(0)].map(|player| rules.start().total(player));
        let leaps = |part: Part| matches!(part, Part::Places(Places::Across));
        let captures_by_leaping = |part: Part| {
            matches!(part, Part::Effect(Effect::Send { .. })) && part.any(&mut |inner| leaps(inner))
        };
        let looks_past = |part: Part| {
            matches!(
                part,
                Part::Spot(Spot::Past(_)) | Part::Places(Places::Past(_))
            )
        };
        let encloses = |part: Part| match part {
            Part::Pieces(pieces) if pieces.owner == Owner::Own => {
                part.any(&mut |inner| looks_past(inner))
            }
            _ => matches!(part, Part::Places(Places::Group(_))),
        };
        let has_rows = rules.has(|part| matches!(part, Part::Expr(Expr::RunThrough(_))));
        if rules.has_seeds {
            Self::Sowing
        } else if matches!(rules.board.shape, Shape::Tables(_) | Shape::Rim { .. }) {
            Self::Tables
        } else if rules.kinds.len() >= KINDS_IN_CHESS && !rules.is_race() {
            Self::Chess
        } else if !rules.dice.is_empty() && !has_rows {
            Self::Race
        } else if one.min(other) <= one.max(other) / ODDS_IN_A_HUNT {
            Self::Hunt
        } else if has_rows {
            Self::Morris
        } else if rules.has(captures_by_leaping) {
            Self::Draughts
        } else if rules.has(encloses) {
            Self::Enclosure
        } else if rules.has(|part| leaps(part) || looks_past(part)) {
            Self::Draughts
        } else {
            Self::Other
        }
    }

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn title(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub fn other_names(self) -> &'static str {
        Self::ALL[self as usize].3
    }
}
