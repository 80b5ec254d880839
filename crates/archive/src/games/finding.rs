//! What a comparison shows, in one sentence.

use super::intervals::{Interval, allowing_for, student};
use super::{Comparison, Results, Share};

/// The normal quantile for finding a real difference four times in five.
const POWER: f64 = 0.84;

/// One outcome's shares in two arms.
struct Contrast<'a> {
    outcome: String,
    sides: [(&'a Results, Share); 2],
}

pub fn finding(comparison: &Comparison) -> String {
    let games = comparison.games;
    let arms = &comparison.arms[..];
    if arms.iter().all(|arm| arm.unfinished.count == games) {
        return "No difference was found, since no game was finished within the limit on turns."
            .to_owned();
    }
    match arms {
        [only] => of_one(comparison, only),
        _ => of_several(games, arms),
    }
}

fn games_in_words(games: u64) -> String {
    format!("{games} {}", if games == 1 { "game" } else { "games" })
}

fn of_one(comparison: &Comparison, arm: &Results) -> String {
    let (first, games) = (arm.first_player, games_in_words(comparison.games));
    let mut sentence = match arm.first_player_advantage {
        None => format!(
            "Player {first} won {} of {games}",
            arm.wins[first - 1].interval.in_percent()
        ),
        Some(lead) if lead.excludes_zero() => format!(
            "Player {first}, who begins, won {} often than the opposition in {games}, by {} percentage points",
            if lead.estimate > 0.0 { "more" } else { "less" },
            lead.in_points()
        ),
        Some(lead) => format!(
            "No difference was found in {games} between the wins of player {first}, who begins, and those of the opposition: the lead is {} percentage points",
            lead.in_points()
        ),
    };
    if arm.unfinished.count > 0 {
        sentence += &format!(", with {} unfinished", games_in_words(arm.unfinished.count));
    }
    if comparison.players.windows(2).any(|pair| pair[0] != pair[1]) {
        sentence += &format!(", in play of {}", comparison.players.join(" against "));
    }
    sentence + "."
}

/// Every pair of arms is tested on each outcome and on length, with allowance for all those tests.
fn of_several(games: u64, arms: &[Results]) -> String {
    let (mut pairs, mut contrasts) = (Vec::new(), Vec::new());
    for (nth, one) in arms.iter().enumerate() {
        for other in &arms[nth + 1..] {
            pairs.push([one, other]);
            contrasts.extend(Contrast::all(one, other));
        }
    }
    let z = allowing_for(pairs.len() + contrasts.len());
    contrasts.retain(|contrast| contrast.difference(games, z).excludes_zero());
    // Of equal gaps, the first is named.
    let widest = contrasts.iter().rev().max_by_key(|contrast| {
        let [(_, one), (_, other)] = contrast.sides;
        one.count.abs_diff(other.count)
    });
    pairs.retain(|[one, other]| differ_in_length(one, other, z));
    let gap = |[one, other]: &[&Results; 2]| (one.mean_turns - other.mean_turns).abs();
    let lengths = pairs.iter().max_by(|a, b| gap(a).total_cmp(&gap(b)));
    let lengths = lengths.map(|[one, other]| {
        format!(
            "a game lasted {:.1} turns on average under {} against {:.1} under {}",
            one.mean_turns, one.label, other.mean_turns, other.label
        )
    });
    let (which, allowance, extremes) = match arms.len() {
        2 => ("the two arms".to_owned(), "", ""),
        count => (
            format!("the {count} arms"),
            ", allowing for the many comparisons",
            "at the widest, ",
        ),
    };
    match (widest.map(Contrast::in_words), lengths) {
        (Some(outcomes), lengths) => {
            let lengths = lengths.map(|lengths| format!(", and {lengths}"));
            format!(
                "The outcomes differ between {which}{allowance}: {extremes}{outcomes}{}.",
                lengths.unwrap_or_default()
            )
        }
        (None, Some(lengths)) => format!(
            "The only difference found between {which} is in length{allowance}: {extremes}{lengths}."
        ),
        (None, None) => {
            let missed = (100.0 * (z + POWER) * (0.5 / games as f64).sqrt()).min(100.0);
            format!(
                "No difference was found in outcome or length between {which}{allowance}, though with {} each a gap of up to {missed:.1} percentage points could have been missed.",
                games_in_words(games)
            )
        }
    }
}

/// Welch's test, with the fewest degrees of freedom that it can have. Lengths are often all alike,
/// so a handful of games that agree proves nothing.
fn differ_in_length(one: &Results, other: &Results, z: f64) -> bool {
    const FEWEST_GAMES: f64 = 10.0;
    let (one, other) = (one.turns(), other.turns());
    let error = one.standard_error().hypot(other.standard_error());
    one.games >= FEWEST_GAMES && (one.mean - other.mean).abs() > student(z, one.games - 1.0) * error
}

impl<'a> Contrast<'a> {
    /// For each outcome that both arms can have, and that either had.
    fn all(one: &'a Results, other: &'a Results) -> Vec<Self> {
        let (mut all, theirs) = (Vec::new(), other.outcomes());
        for (outcome, own, _) in one.outcomes() {
            if let Some((_, share, _)) = theirs.iter().find(|(same, ..)| *same == outcome)
                && own.count + share.count > 0
            {
                let sides = [(one, own), (other, *share)];
                all.push(Self { outcome, sides });
            }
        }
        all
    }

    fn difference(&self, games: u64, z: f64) -> Interval {
        let [one, other] = self
            .sides
            .map(|(_, share)| Interval::wilson(share.interval.estimate, games as f64, z));
        one.less(other)
    }

    fn in_words(&self) -> String {
        let [one, other] = self.sides.map(|(_, share)| 100.0 * share.interval.estimate);
        let outcome = self.outcome.to_lowercase();
        let subject = match outcome.strip_suffix(" wins") {
            Some(player) => format!("{player} won {one:.1}% of the games"),
            None => format!("{one:.1}% of the games were {outcome}"),
        };
        let [first, second] = self.sides.map(|(arm, _)| &arm.label);
        format!("{subject} under {first} against {other:.1}% under {second}")
    }
}
