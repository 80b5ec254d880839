//! The engine against answers from outside the project, which are in `../shared`.

use std::collections::BTreeSet;
use std::fs;

use serde::Deserialize;

use super::corpus::usual;
use super::release::{RELEASED, in_project, released};
use quinal_rules::{Series, Setup, Simulation};

#[derive(Deserialize)]
struct Case {
    position: Setup,
    roll: Vec<u8>,
    results: BTreeSet<String>,
}

fn in_oracle_notation(setup: &Setup) -> String {
    let players = setup.players.iter().map(|player| {
        let sites = player
            .sites
            .iter()
            .map(|(site, count)| format!("{site}:{count} "));
        format!(
            "{}r{} o{}",
            sites.collect::<String>(),
            player.reserve,
            player.off
        )
    });
    players.collect::<Vec<_>>().join(" | ")
}

#[test]
#[ignore = "needs ../shared"]
fn every_turn_has_the_results_that_openspiel_finds() {
    let rules = usual("backgammon");
    let cases = fs::read_to_string(in_project("../shared/oracle/backgammon.jsonl")).unwrap();
    assert_eq!(cases.lines().count(), 1000);
    for line in cases.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let plays = rules
            .plays(&rules.position(&case.position).unwrap(), &case.roll)
            .unwrap();
        let ours: BTreeSet<_> = plays
            .iter()
            .map(|play| in_oracle_notation(&rules.setup(&play.position)))
            .collect();
        let theirs = case
            .results
            .iter()
            .map(|result| result.trim().replace("  ", " "))
            .collect();
        assert_eq!(ours, theirs, "{} with {:?}", case.position, case.roll);
        assert_eq!(ours.len(), plays.len());
    }
}

#[derive(Deserialize)]
struct Simulated {
    slug: String,
    seed: u64,
    games: u64,
    wins: Vec<u64>,
    draws: u64,
    unfinished: u64,
    mean_turns: f64,
}

#[test]
#[ignore = "needs ../shared"]
fn whole_games_have_the_results_that_the_first_release_printed() {
    let results = fs::read_to_string(in_project("../shared/oracle/release-1-games.jsonl")).unwrap();
    assert_eq!(results.lines().count(), RELEASED.len());
    for line in results.lines() {
        let expected: Simulated = serde_json::from_str(line).unwrap();
        let source = released(&expected.slug);
        let rules = source.compile(&source.choose([]).unwrap()).unwrap();
        let series = Series::random(rules.start(), expected.games, expected.seed);
        let tally = Simulation::new(&rules, series)
            .unwrap()
            .work(&|_| true)
            .unwrap()
            .unwrap();
        assert_eq!(
            (
                tally.mean_turns(),
                tally.wins,
                tally.draws,
                tally.unfinished
            ),
            (
                expected.mean_turns,
                expected.wins,
                expected.draws,
                expected.unfinished
            ),
            "{}",
            expected.slug
        );
    }
}
