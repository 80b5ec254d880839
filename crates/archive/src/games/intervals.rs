//! Estimates with their uncertainty. The game is always the independent unit.

use serde::Serialize;

use quinal_rules::Sums;

/// The normal quantile for a 95% interval.
pub(super) const Z: f64 = 1.959_964;

/// An estimate with its 95% interval. Shares are fractions of 1.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Interval {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

/// A number that each game gave.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub games: f64,
    pub mean: f64,
    /// The sum of the squared distances from the mean.
    scatter: f64,
}

impl Sample {
    /// From each value and the number of games that gave it.
    pub fn of(values: &[(f64, f64)]) -> Self {
        let (mut games, mut sum, mut scatter) = (0.0, 0.0, 0.0);
        for (value, count) in values {
            games += count;
            sum += value * count;
        }
        let mean = sum / games;
        for (value, count) in values {
            scatter += (value - mean).powi(2) * count;
        }
        Self {
            games,
            mean,
            scatter,
        }
    }

    /// It needs two games.
    pub fn standard_error(self) -> f64 {
        (self.scatter / (self.games - 1.0) / self.games).sqrt()
    }

    /// Student's interval, for a number that cannot be negative. None for one game.
    pub fn interval(self) -> Option<Interval> {
        (self.games > 1.0).then(|| {
            let margin = student(Z, self.games - 1.0) * self.standard_error();
            Interval::around(self.mean, self.mean, margin, 0.0, f64::MAX)
        })
    }
}

impl Interval {
    fn around(estimate: f64, middle: f64, margin: f64, least: f64, most: f64) -> Self {
        Self {
            estimate,
            low: (middle - margin).clamp(least, estimate),
            high: (middle + margin).clamp(estimate, most),
        }
    }

    /// Wilson's interval for a share of some games, at the normal quantile `z`.
    pub(super) fn wilson(share: f64, games: f64, z: f64) -> Self {
        let scale = 1.0 + z * z / games;
        let middle = share + z * z / (2.0 * games);
        let spread = z * (share * (1.0 - share) / games + z * z / (4.0 * games * games)).sqrt();
        Self::around(share, middle / scale, spread / scale, 0.0, 1.0)
    }

    /// Newcombe's interval for a difference, which takes the two as independent.
    pub(super) fn less(self, other: Self) -> Self {
        let estimate = self.estimate - other.estimate;
        Self {
            estimate,
            low: estimate - (self.estimate - self.low).hypot(other.high - other.estimate),
            high: estimate + (self.high - self.estimate).hypot(other.estimate - other.low),
        }
    }

    /// The mean of a lead that is from -1 to 1 in each game, given as for [`Sample::of`]. After
    /// Agresti and Min, two imagined games keep the interval honest where few games were played.
    pub(super) fn of_lead(leads: &[(f64, f64)]) -> Self {
        let padded = Sample::of(&[leads, &[(1.0, 0.5), (0.0, 1.0), (-1.0, 0.5)]].concat());
        let margin = Z * padded.scatter.sqrt() / padded.games;
        Self::around(Sample::of(leads).mean, padded.mean, margin, -1.0, 1.0)
    }

    /// A share of all positions. Those of one game are much alike, so this is Wilson's interval for
    /// as many independent ones as would vary as much as the games do.
    pub(super) fn of_positions(some: Sums, all: Sums, games: u64) -> Self {
        let (games, total) = (games as f64, all.counts as f64);
        let share = some.counts as f64 / total;
        let scatter = some.squares as f64 - 2.0 * share * some.products as f64
            + share * share * all.squares as f64;
        // Where the games do not vary, they show only what so many yeses or noes would.
        if games < 2.0 || scatter < 1e-12 * some.squares as f64 || some.counts == 0 {
            return Self::wilson(share, games, Z);
        }
        let variance = scatter / (total * total) * games / (games - 1.0);
        let independent = (share * (1.0 - share) / variance).min(total);
        Self::wilson(share, independent, student(Z, games - 1.0))
    }

    pub fn excludes_zero(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// "51.2% (49.8 to 52.6)".
    pub fn in_percent(&self) -> String {
        let [estimate, low, high] = [self.estimate, self.low, self.high].map(|part| 100.0 * part);
        format!("{estimate:.1}% ({low:.1} to {high:.1})")
    }

    /// "+1.2 (-0.4 to +2.8)".
    pub fn in_points(&self) -> String {
        let [estimate, low, high] = [self.estimate, self.low, self.high].map(|part| 100.0 * part);
        format!("{estimate:+.1} ({low:+.1} to {high:+.1})")
    }
}

/// The normal quantile at which so many two-sided tests together raise a false alarm at most one
/// time in twenty (Bonferroni). It is formula 26.2.23 of Abramowitz and Stegun.
pub(super) fn allowing_for(tests: usize) -> f64 {
    let t = (-2.0 * (0.025 / tests.max(1) as f64).ln()).sqrt();
    let above = 2.515_517 + t * (0.802_853 + t * 0.010_328);
    t - above / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)))
}

/// The quantile of Student's distribution that answers to the normal quantile `z`, by Wallace's
/// approximation. It is within 2% from three degrees of freedom on, and too large below that.
pub(super) fn student(z: f64, freedom: f64) -> f64 {
    let z = z * (8.0 * freedom + 3.0) / (8.0 * freedom + 1.0);
    (freedom * (z * z / freedom).exp_m1()).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The worked example of Newcombe, Statistics in Medicine 17 (1998): 56/70 less 48/80.
    #[test]
    fn intervals_are_those_of_the_published_example() {
        let (a, b) = (
            Interval::wilson(0.8, 70.0, Z),
            Interval::wilson(0.6, 80.0, Z),
        );
        assert_eq!(a.less(b).in_points(), "+20.0 (+5.2 to +33.4)");
        assert_eq!(
            Interval::wilson(0.0, 20.0, Z).in_percent(),
            "0.0% (0.0 to 16.1)"
        );
    }

    #[test]
    fn quantiles_are_those_of_the_tables() {
        for (tests, z) in [(1, 1.960), (5, 2.576), (50, 3.291)] {
            assert!((allowing_for(tests) - z).abs() < 0.002, "{tests}");
        }
        for (freedom, t) in [(3.0, 3.182), (10.0, 2.228), (100.0, 1.984)] {
            assert!((student(Z, freedom) / t - 1.0).abs() < 0.02, "{freedom}");
        }
        assert!(student(Z, 1.0) > 12.706 && student(Z, 2.0) > 4.303);
    }

    #[test]
    fn the_positions_of_one_game_are_not_taken_as_independent() {
        // Of 100 games with 1,000 positions each, half have the site occupied throughout.
        let sums = |games: u128| Sums {
            counts: games * 1_000,
            squares: games * 1_000_000,
            products: games * 1_000_000,
        };
        let share = Interval::of_positions(sums(50), sums(100), 100);
        assert_eq!(share.in_percent(), "50.0% (40.2 to 59.8)");
        let never = Interval::of_positions(sums(0), sums(100), 100);
        assert_eq!(never.in_percent(), "0.0% (0.0 to 3.7)");
    }

    #[test]
    fn a_lead_in_a_few_games_is_no_advantage() {
        assert!(!Interval::of_lead(&[(1.0, 2.0)]).excludes_zero());
        let clear = Interval::of_lead(&[(1.0, 600.0), (-1.0, 400.0)]);
        assert_eq!(clear.in_points(), "+20.0 (+13.9 to +26.0)");
    }
}
