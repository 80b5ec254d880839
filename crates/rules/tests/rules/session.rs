//! A game in progress: undo, the computer, and what is said of it.

use quinal_rules::Place;
use quinal_rules::session::{Action, Computer, GameSession, Level, MAX_STEPS, log, narration};
use quinal_rules::{Dice, Rules, Seat, Step};

use super::compiled;

const RACE: &str = r#"reconstruction test
title "T"
summary "S"
game DLP.Games.0
clause race
  text "A race."
  supplied
  players 2
  board tables with points
  first player 1
  track 1..24
  for player 1: start 2 on 1
  for player 2: start 2 on 3
  dice 1 of 1..6
  throw gives dice
  action advance: from track to ahead value
  win if own on off = 2
clause blocking
  text "No piece may land on an enemy."
  supplied
  forbid if target in board and enemy on target > 0
"#;

const PEOPLE: [Seat; 2] = [Seat::Random; 2];

fn played<'a>(rules: &'a Rules, steps: &[&str]) -> GameSession<'a> {
    let mut session = GameSession::new(rules, rules.start().clone()).unwrap();
    for text in steps {
        session
            .push(session.game().parse_step(text).unwrap())
            .unwrap();
    }
    session
}

fn novice(seats: &[Seat]) -> Computer<'_> {
    Computer {
        seats,
        level: Level::Novice,
        may_think: &|| true,
    }
}

fn after<'a>(session: GameSession<'a>, action: Action, seats: &[Seat]) -> GameSession<'a> {
    session
        .after(action, &novice(seats), &mut Dice::new(1, 0), || true)
        .unwrap()
}

fn notation(session: &GameSession) -> Vec<String> {
    session
        .steps()
        .iter()
        .map(|recorded| recorded.step.to_string())
        .collect()
}

#[test]
fn undone_steps_can_be_redone_until_another_is_made() {
    let rules = compiled(RACE);
    let mut session = played(&rules, &["t1", "1-2.1", "t4", "3-7.4"]);
    let end = session.game().position().clone();
    session.go_to(2).unwrap();
    assert_eq!(
        session.game().position(),
        played(&rules, &["t1", "1-2.1"]).game().position()
    );
    session.go_to(99).unwrap();
    assert_eq!((session.at(), session.game().position()), (4, &end));

    session.go_to(2).unwrap();
    assert!(session.push(Step::Throw(vec![7])).is_err());
    assert_eq!(session.steps().len(), 4);
    session.push(Step::Throw(vec![5])).unwrap();
    assert_eq!(notation(&session), ["t1", "1-2.1", "t5"]);
    session.go_to(0).unwrap();
    assert_eq!(
        notation(&after(session, Action::SetDice(vec![6]), &PEOPLE)),
        ["t6"]
    );
}

#[test]
fn the_computer_plays_only_its_own_turns_and_only_in_time() {
    let rules = compiled(RACE);
    let turns = |seats: [Seat; 2], has_time: bool| {
        let session = played(&rules, &[]);
        let next = session.after(
            Action::ComputerTurns,
            &novice(&seats),
            &mut Dice::new(1, 0),
            || has_time,
        );
        next.unwrap().game().turns().len()
    };
    assert_eq!(turns([Seat::Computer, Seat::Random], true), 1);
    assert_eq!(turns([Seat::Computer, Seat::Computer], true), 1);
    assert_eq!(turns([Seat::Random, Seat::Computer], true), 0);
    assert_eq!(turns([Seat::Computer, Seat::Random], false), 0);
}

#[test]
fn a_game_that_is_too_long_keeps_its_latest_turns() {
    let rules = compiled(&RACE.replace("target in board and enemy on target > 0", "value > 0"));
    let session = played(&rules, &vec!["t1"; MAX_STEPS]);
    let session = after(session, Action::SetDice(vec![2]), &PEOPLE);
    assert_eq!(session.steps().len(), 20);
    assert_eq!(notation(&session)[19], "t2");
}

#[test]
fn refusals_and_endings_name_their_clauses() {
    let rules = compiled(RACE);
    let blocked = played(&rules, &["t1", "1-2.1", "t4", "3-7.4", "t2"]);
    let refusal = narration::refusal(&rules, blocked.game(), Place::site(1), Some(Place::site(3)));
    assert_eq!(
        refusal.text,
        "A move from point 1 to point 3 is not allowed."
    );
    assert_eq!(refusal.clauses, [1]);
    let told: Vec<_> = log(&rules, blocked.game(), 2)
        .into_iter()
        .map(|remark| remark.text)
        .collect();
    assert_eq!(told, ["Player 1 throws 2.", "Player 2 throws 4: 3 to 7."]);

    let finished = after(blocked, Action::FinishGame, &PEOPLE);
    assert!(narration::status(&rules, finished.game()).ends_with("wins."));
    assert_eq!(log(&rules, finished.game(), 1)[0].clauses, [0]);
}
