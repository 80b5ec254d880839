//! Each part of the engine by itself, on small games that no source describes.

use super::{OPPOSED_RACE, assert_results, compiled, small};
use quinal_rules::{Dice, PlayError, Rules, Series, Simulation, Tally};

fn simulate(rules: &Rules, games: u64, seed: u64, threads: usize) -> Result<Tally, PlayError> {
    let simulation = Simulation::new(rules, Series::random(rules.start(), games, seed))?;
    std::thread::scope(|scope| {
        let work = || simulation.work(&|_| true).map(Option::unwrap);
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let mut tally = work()?;
        for other in others {
            tally.add(other.join().unwrap()?);
        }
        Ok(tally)
    })
}

/// Two pieces each, which run along points 1 to 12 with one die.
fn race(more: &str) -> Rules {
    compiled(&small(&format!(
        "players 2\ntrack 1..12\nstart 2 on 1\ndice 1 of 1..6\nthrow gives dice\n\
         action advance: from track to ahead value\n{more}\nwin if own on off = 2"
    )))
}

#[test]
fn a_game_without_lots_has_one_move_a_turn_and_any_number_of_players() {
    let rules = compiled(&small(
        "players 3\nstart 2 on reserve\naction place: from reserve to 1..3 if pieces on target = 0\n\
         for player 3: win if own on 3 = 1\ndraw if stalemate",
    ));
    assert_results(
        &rules,
        "2~1:1,r:1~r:2~r:2",
        &[],
        &["3~1:1,r:1~2:1,r:1~r:2", "3~1:1,r:1~3:1,r:1~r:2"],
    );
    assert_results(
        &rules,
        "3~1:1,r:1~2:1,r:1~r:2",
        &[],
        &["1~1:1,r:1~2:1,r:1~3:1,r:1 won by [3]"],
    );
    assert_results(
        &rules,
        "3~1:1,r:1~3:1,r:1~r:2",
        &[],
        &["1~1:1,r:1~3:1,r:1~2:1,r:1 won by []"],
    );
}

#[test]
fn a_game_that_never_ends_is_unfinished_and_not_drawn() {
    let rules = compiled(&small(
        "players 2\nstart 1 on 1\naction go: from board to 1..2\nwin if own on off = 1",
    ));
    let tally = simulate(&rules, 1, 0, 1).unwrap();
    assert_eq!(
        (tally.unfinished, tally.draws, tally.wins),
        (1, 0, vec![0, 0])
    );
}

#[test]
fn the_tally_does_not_depend_on_the_number_of_threads() {
    let rules = compiled(OPPOSED_RACE);
    assert_eq!(simulate(&rules, 7, 3, 1), simulate(&rules, 7, 3, 3));
    assert_ne!(simulate(&rules, 7, 3, 1), simulate(&rules, 7, 4, 1));
}

/// ChaCha8's published keystream for the zero key opens 3e00ef2f 895f40d6, little-endian.
#[test]
fn the_dice_generator_is_fixed() {
    let expected = [0x2fef_003e_u32, 0xd640_5f89].map(|word| (word % 6 + 1) as u8);
    assert_eq!(Dice::new(0, 0).roll(&compiled(OPPOSED_RACE)), expected);
}

#[test]
fn throws_that_are_owed_add_up_and_banked_ones_come_before_any_move() {
    let again = race(
        "after throw if total = 6 then throw again\nafter move if target in 7 then throw again",
    );
    assert_results(&again, "1~1:2~1:2", &[6], &["1~1:1,7:1~1:2~turn,again:1"]);
    assert_results(
        &again,
        "1~1:1,o:1~1:2~turn,again:1",
        &[1],
        &["1~2:1,o:1~1:2"],
    );
    let banking = race("after throw if total = 6 then throw again first");
    let banked = "1~1:1,o:1~1:2~turn,values:6,roll:6,banked";
    assert_results(&banking, "1~1:1,o:1~1:2", &[6], &[banked]);
    assert_results(&banking, banked, &[2], &["2~9:1,o:1~1:2"]);
}

#[test]
fn passed_values_wait_in_the_position_and_the_borrower_then_has_a_turn_of_their_own() {
    let rules = race("forbid if overshoot > 0\nwhen stuck then pass values");
    let passed = "2~12:2~1:2~turn,values:3,roll:3,thrower:1";
    assert_results(&rules, "1~12:2~1:2", &[3], &[passed]);
    assert_results(&rules, passed, &[], &["2~12:2~1:1,4:1"]);
    assert_results(&rules, "1~12:2~12:2", &[3], &["2~12:2~12:2"]);
    let waiting = rules.position(&passed.parse().unwrap()).unwrap();
    assert!(matches!(
        rules.plays(&waiting, &[1]),
        Err(PlayError::Roll(_))
    ));
}

#[test]
fn a_later_stage_waits_for_the_earlier_and_is_lost_with_it() {
    let rules = race("throw gives 1 then 5 if total = 1\nforbid if enemy on target > 0");
    assert_results(&rules, "1~1:1,o:1~2:2", &[1], &["2~1:1,o:1~2:2"]);
    assert_results(&rules, "1~1:1,o:1~6:2", &[1], &["2~7:1,o:1~6:2"]);
}

#[test]
fn a_value_in_parts_is_shared_out_whole() {
    let rules = race("throw gives total in parts if total = 2");
    assert_results(
        &rules,
        "1~1:1,5:1~1:2",
        &[2],
        &["2~3:1,5:1~1:2", "2~2:1,6:1~1:2", "2~1:1,7:1~1:2"],
    );
}

#[test]
fn a_goal_is_met_if_any_play_can_and_a_ban_on_the_result_always() {
    let goal = race("oblige leaving own on 1 = 0");
    assert_results(&goal, "1~1:1,5:1~1:2", &[2], &["2~3:1,5:1~1:2"]);
    assert_results(&goal, "1~1:2~1:2", &[2], &["2~1:1,3:1~1:2"]);
    assert_results(
        &race("forbid leaving own on 1 > 0"),
        "1~1:2~1:2",
        &[2],
        &["2~1:2~1:2"],
    );
}

#[test]
fn one_action_can_wait_on_another() {
    let rules = race(
        "forbid if enemy on target > 0\naction retreat: from track to back value if not can advance",
    );
    assert_results(&rules, "1~5:1,o:1~8:2", &[2], &["2~7:1,o:1~8:2"]);
    assert_results(&rules, "1~5:1,o:1~8:2", &[3], &["2~2:1,o:1~8:2"]);
}

#[test]
fn a_missed_turn_is_skipped_and_a_restart_keeps_the_score() {
    let missing = race("after move if value = 1 then miss a turn");
    assert_results(&missing, "1~1:2~1:2", &[1], &["2~1:1,2:1,skips:1~1:2"]);
    assert_results(&missing, "2~1:2,skips:1~1:2", &[2], &["2~1:2~1:1,3:1"]);
    let rules = race(
        "counter score\nafter move if own on off = 2 then add enemy on board to score then restart",
    );
    assert_results(
        &rules,
        "1~12:1,o:1,score:3~4:2",
        &[1],
        &["2~1:2,score:5~1:2"],
    );
}

#[test]
fn a_track_may_loop_or_cross_itself() {
    let game = |track: &str| {
        compiled(&small(&format!(
            "players 2\nkind outward\nkind home\n{track}\nstart 1 on 1\ndice 1 of 1..6\nthrow gives dice\n\
             action advance: from track to ahead value\nwin if own on off = 1"
        )))
    };
    assert_results(&game("track 1..5 round"), "1~4:1~1:1", &[3], &["2~2:1~1:1"]);
    let there_and_back = game("track 1..5 as outward then 4..1 as home");
    assert_results(&there_and_back, "1~4:1~1:1", &[3], &["2~3:1,home:3:1~1:1"]);
    assert_results(
        &there_and_back,
        "1~3:1,home:3:1~1:1",
        &[3],
        &["2~o:1~1:1 won by [1]"],
    );
}

#[test]
fn captured_pieces_are_those_that_a_position_leaves_out() {
    let rules = race("after move if enemy on target = 1 then send enemy on target to dead");
    assert_results(&rules, "1~1:1~3:1", &[2], &["2~3:1,d:1~d:2"]);
}

#[test]
fn a_throw_with_too_many_results_is_listed_a_few_moves_at_a_time() {
    let rules = compiled(&small(
        "players 2\ntrack 1..24\nstart 1 on 1..12\ndice 1 of 1..1\nthrow gives 1 times 12\n\
         action advance: from track to ahead value\nwin if own on off = 12",
    ));
    let plays = rules.plays(rules.start(), &[1]).unwrap();
    assert!(plays.len() <= 10_000 && plays.iter().all(|play| play.is_partial));
    let (made, left) = (
        plays[0].moves.len(),
        plays[0].position.values().stages().next().unwrap().len(),
    );
    assert_eq!((made > 1, made + left), (true, 12));
}

#[test]
fn a_throw_that_feeds_itself_is_stopped() {
    let rules = race("action wait\nafter wait then give 1\nforbid advance if value > 0");
    assert!(matches!(
        simulate(&rules, 1, 0, 1),
        Err(PlayError::Runaway(_))
    ));
}

#[test]
fn a_position_holds_only_values_that_a_throw_could_give() {
    let rules = super::corpus::usual("fevga");
    let is_held = |turn: &str| {
        rules
            .position(&format!("1~1:15~13:15~turn,{turn}").parse().unwrap())
            .is_ok()
    };
    for possible in ["values:3.5", "values:6.6.6", "values:5,roll:3.5"] {
        assert!(is_held(possible), "{possible}");
    }
    let many: Vec<_> = (1..=24).map(|value| value.to_string()).collect();
    let many = format!("values:{}", many.join("."));
    for impossible in [
        &many,
        "values:7",
        "values:1.2.3",
        "values:6.6.6.6.6",
        "values:4,roll:3.5",
        "values:f6",
    ] {
        assert!(!is_held(impossible), "{impossible}");
    }
}
