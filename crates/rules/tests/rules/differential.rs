//! The engine against the reference interpreter, which says what the rules mean.

use quinal_rules::reference;
use quinal_rules::session::for_reference;
use quinal_rules::{Choices, Dice, Game, PlayError, Reconstruction, Rules, Seat, Step};

use super::corpus::{CORPUS, affordable};

/// Plays so many turns of a seeded random game in the engine, then follows it step by step in the
/// reference interpreter. The positions, the legal moves in their order, and the outcomes must be
/// the same throughout. Returns how many moves were compared.
pub fn assert_agreement(name: &str, rules: &Rules, seed: u64, turns: usize) -> usize {
    let Ok(mut played) = Game::new(rules, rules.start().clone()) else {
        return 0;
    };
    let (mut engine, mut dice) = (played.clone(), Dice::new(seed, 0));
    let mut result = Ok(());
    while result.is_ok() && played.outcome().is_none() && played.turns().len() < turns {
        result = played.finish_turn(Seat::Random, &mut dice);
    }
    assert!(
        matches!(result, Ok(()) | Err(PlayError::Runaway(_))),
        "{name}: {result:?}"
    );

    let mut plain = reference::Game::new(rules).unwrap();
    assert_same(&format!("{name}\nat the start"), rules, &engine, &plain);
    let (steps, mut moves) = (played.steps(), 0);
    for (nth, step) in steps.iter().enumerate() {
        let before = rules.setup(engine.position());
        if let Err(error) = engine.apply(step) {
            // Only the engine limits its searches, so there is nothing to compare.
            assert_eq!((Err(error), nth + 1), (result, steps.len()), "{name}");
            return moves;
        }
        let followed = match step {
            Step::Throw(faces) => plain.throw(faces),
            Step::Move(chosen) => {
                moves += 1;
                plain.play(for_reference(*chosen))
            }
        };
        let place = format!("{name}\nafter {step} in {before}");
        assert_eq!(followed, Ok(()), "{place}");
        assert_same(&place, rules, &engine, &plain);
    }
    assert_eq!(engine.position(), played.position(), "{name}");
    moves
}

fn assert_same(place: &str, rules: &Rules, engine: &Game, plain: &reference::Game) {
    let position = rules.setup(engine.position());
    assert!(
        position == plain.setup(),
        "{place}\nengine:    {position}\nreference: {}",
        plain.setup()
    );
    let moves: Vec<_> = engine
        .legal_moves()
        .iter()
        .copied()
        .map(for_reference)
        .collect();
    assert_eq!(moves, plain.legal_moves(), "{place}");
    assert_eq!(
        engine
            .outcome()
            .map(|end| (&end.winners, end.points, end.clause)),
        plain
            .outcome()
            .map(|end| (&end.winners, end.points, end.clause)),
        "{place}"
    );
}

fn compare_every_reading(sources: &[Reconstruction], first_seed: u64, turns: usize) {
    for source in sources {
        for (seed, choices) in (first_seed..).zip(Choices::each_alone(&source.options)) {
            let name = format!("{} under {choices:?}", source.slug);
            let rules = source.compile(&choices).unwrap();
            let turns = affordable(&rules, turns);
            assert!(assert_agreement(&name, &rules, seed, turns) > 0, "{name}");
        }
    }
}

#[test]
fn every_reading_of_every_reconstruction_plays_as_the_reference_says() {
    compare_every_reading(&CORPUS, 0, 40);
}

#[test]
#[ignore = "slow"]
fn they_agree_in_long_games() {
    compare_every_reading(&CORPUS, 1000, 300);
}

#[test]
fn they_agree_when_the_engine_has_no_memory_for_tables() {
    for source in CORPUS.iter() {
        let rules = source.compile(&source.choose([]).unwrap()).unwrap();
        let turns = affordable(&rules, 20);
        assert!(assert_agreement(&source.slug, &rules.unplanned(), 7, turns) > 0);
    }
}
