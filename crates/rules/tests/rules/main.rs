mod checking;
mod concepts;
mod corpus;
mod definitions;
mod differential;
mod drawing;
mod engine;
mod english;
mod extending;
mod following;
mod generated;
mod history;
mod language;
mod large;
mod lines;
mod options;
mod owners;
mod refusals;
mod release;
mod search;
mod session;
mod shared;
mod sowing;
mod starts;
mod vectors;
mod versions;

use std::collections::BTreeSet;

use quinal_rules::{Game, Play, Reconstruction, RuleError, RuleFile, Rules};

/// Reads each of some files, which may depend on one another.
fn read_all(library: &[RuleFile]) -> Vec<Reconstruction> {
    let read = |file| Reconstruction::read(file, library).unwrap_or_else(|error| panic!("{error}"));
    library.iter().map(read).collect()
}

const OPPOSED_RACE: &str = include_str!("../../../../tests/fixtures/opposed-race.rules");

fn file(text: &str) -> RuleFile {
    RuleFile {
        name: "test.rules".to_owned(),
        text: text.to_owned(),
    }
}

/// A file of one clause with these statements, on a tables board.
fn small(statements: &str) -> String {
    format!(
        "reconstruction test\ntitle \"T\"\nsummary \"S\"\ngame DLP.Games.0\nclause all\ntext \"All.\"\n\
         supplied\nboard tables with points\nfirst player 1\n{statements}\n"
    )
}

/// A file of one clause with these statements, in the second version of the language.
fn second(statements: &str) -> String {
    format!(
        "reconstruction test\nlanguage 2\ntitle \"T\"\nsummary \"S\"\ngame DLP.Games.0\nclause all\n\
         text \"All.\"\nsupplied\nfirst player 1\n{statements}\n"
    )
}

/// Where the legal moves from a site lead, in order of their numbers.
fn targets(rules: &Rules, position: &str, from: u16) -> Vec<u16> {
    let game = Game::new(rules, rules.position(&position.parse().unwrap()).unwrap()).unwrap();
    let shifts = game.legal_moves().iter().filter_map(|played| played.shift);
    let leaving = shifts.filter(|shift| shift.from.site_number() == Some(from));
    let reached: BTreeSet<_> = leaving.filter_map(|shift| shift.to.site_number()).collect();
    reached.into_iter().collect()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = compile(text).unwrap_err();
    assert!(error.message.contains(cause), "{error}");
}

fn compile(text: &str) -> Result<Rules, RuleError> {
    let source = Reconstruction::read(&file(text), &[])?;
    source.compile(&source.choose([]).unwrap())
}

#[track_caller]
fn compiled(text: &str) -> Rules {
    compile(text).unwrap()
}

/// The positions that a roll can lead to, each with its winners if the game ends there.
fn results(rules: &Rules, position: &str, roll: &[u8]) -> BTreeSet<String> {
    let position = rules.position(&position.parse().unwrap()).unwrap();
    let plays = rules.plays(&position, roll).unwrap();
    let written = |play: &Play| {
        let winners = play.outcome.as_ref().map(|outcome| {
            format!(
                " won by {:?}",
                outcome
                    .winners
                    .iter()
                    .map(|player| player + 1)
                    .collect::<Vec<_>>()
            )
        });
        format!(
            "{}{}",
            rules.setup(&play.position),
            winners.unwrap_or_default()
        )
    };
    let distinct: BTreeSet<_> = plays.iter().map(written).collect();
    assert_eq!(distinct.len(), plays.len(), "an outcome is offered twice");
    distinct
}

#[track_caller]
fn assert_results(rules: &Rules, position: &str, roll: &[u8], expected: &[&str]) {
    let expected: BTreeSet<_> = expected.iter().map(|text| (*text).to_owned()).collect();
    assert_eq!(results(rules, position, roll), expected);
}
