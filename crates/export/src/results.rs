//! The results of a comparison as CSV.

use std::str::FromStr;

use quinal_archive::games::{Comparison, Interval, Results};

/// Which figures to give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ResultsTable {
    /// A row for each outcome, and for each length of game.
    #[default]
    Outcomes,
    /// A row for each arm's mean length, first player's advantage, unfinished games and gains.
    Summary,
    /// A row for each site.
    Sites,
}

impl FromStr for ResultsTable {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "outcomes" => Ok(Self::Outcomes),
            "summary" => Ok(Self::Summary),
            "sites" => Ok(Self::Sites),
            _ => Err(format!(
                "a table is outcomes, summary or sites, not “{name}”"
            )),
        }
    }
}

fn decimal(number: f64) -> String {
    format!("{number:.5}")
}

/// A name, and then an estimate with the ends of its interval.
fn estimated(name: impl ToString, interval: Interval) -> Vec<String> {
    let figures = [interval.estimate, interval.low, interval.high].map(decimal);
    [name.to_string()].into_iter().chain(figures).collect()
}

impl ResultsTable {
    fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Outcomes => &["measure", "turns", "count", "share", "low", "high", "gain"],
            Self::Summary => &["measure", "estimate", "low", "high"],
            Self::Sites => &["site", "share", "low", "high"],
        }
    }

    /// Any cells that a row lacks at its end are empty.
    fn rows(self, arm: &Results, games: u64) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        match self {
            Self::Outcomes => {
                for (label, share, gain) in arm.outcomes() {
                    let mut row = estimated(label, share.interval);
                    row.splice(1..1, [String::new(), share.count.to_string()]);
                    row.extend(gain.map(|gain| decimal(gain.estimate)));
                    rows.push(row);
                }
                for length in &arm.lengths {
                    rows.push(vec![
                        "Length".to_owned(),
                        length.turns.to_string(),
                        length.games.to_string(),
                        decimal(length.games as f64 / games as f64),
                    ]);
                }
            }
            Self::Summary => {
                rows.push(match arm.mean_turns_interval {
                    Some(turns) => estimated("Mean turns", turns),
                    None => vec!["Mean turns".to_owned(), decimal(arm.mean_turns)],
                });
                rows.push(vec![
                    "Median turns".to_owned(),
                    arm.median_turns.to_string(),
                ]);
                let lead = arm.first_player_advantage;
                rows.extend(lead.map(|lead| estimated("First player's advantage", lead)));
                rows.push(estimated("Unfinished", arm.unfinished.interval));
                for (seat, gain) in (1..).zip(&arm.gains) {
                    rows.push(estimated(format!("Player {seat} gain"), *gain));
                }
            }
            Self::Sites => {
                let sites = arm.site_use_intervals.iter();
                rows.extend(sites.map(|(site, share)| estimated(site, *share)));
            }
        }
        rows
    }
}

/// No cell can be read as a formula: each is a number, or begins with a slug or a label of ours.
/// All are ASCII, so Excel needs no byte-order mark.
pub fn comparison_csv(comparison: &Comparison, table: ResultsTable) -> Result<Vec<u8>, csv::Error> {
    let (effort, max_turns) = (comparison.effort, comparison.max_turns);
    let mut settings = vec![
        ("players", comparison.players.join(" ")),
        (
            "effort",
            effort.map(|effort| effort.to_string()).unwrap_or_default(),
        ),
        (
            "max_turns",
            max_turns.map(|turns| turns.to_string()).unwrap_or_default(),
        ),
    ];
    // Programs read this table by position, so it gains these columns only where they say something.
    if table == ResultsTable::Outcomes && effort.is_none() && max_turns.is_none() {
        settings.clear();
    }
    let (names, settings): (Vec<_>, Vec<_>) = settings.into_iter().unzip();
    let mut writer = csv::Writer::from_writer(Vec::new());
    let leading = ["arm", "rules", "seed", "computer", "games"];
    writer.write_record([&leading[..], table.columns(), &names[..]].concat())?;
    let computer: Vec<_> = comparison.computer.iter().map(usize::to_string).collect();
    for arm in &comparison.arms {
        let common = [
            arm.arm.clone(),
            arm.rules.clone(),
            comparison.seed.to_string(),
            computer.join(" "),
            comparison.games.to_string(),
        ];
        for mut row in table.rows(arm, comparison.games) {
            row.resize(table.columns().len(), String::new());
            writer.write_record(common.iter().chain(&row).chain(&settings))?;
        }
    }
    writer
        .into_inner()
        .map_err(|error| error.into_error().into())
}
