//! The search player, and series of games. `benches/computer.py` measures its strength in full.

use std::cell::Cell;
use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};

use quinal_rules::{
    Deadline, Dice, Game, Place, PlayError, Player, Rules, Series, Simulation, Step, Tally,
};

use super::corpus::{CORPUS, opening_of, usual};
use super::{compiled, second};

const SEARCH: Player = Player::Search {
    effort: Player::DEFAULT_EFFORT,
};

fn search(effort: u32) -> Player {
    Player::Search { effort }
}

fn series<'a>(rules: &'a Rules, players: &'a [Player], games: u64) -> Series<'a> {
    Series {
        players,
        max_turns: Some(200),
        counts_sites: true,
        ..Series::random(rules.start(), games, 1)
    }
}

fn tally(rules: &Rules, series: Series) -> Tally {
    let simulation = Simulation::new(rules, series).unwrap();
    simulation.work(&|_| true).unwrap().unwrap()
}

/// Follows every reply to the search's moves, and counts the games.
fn never_loses(game: &Game, seat: usize, dice: &mut Dice, seen: &mut HashSet<Vec<u8>>) -> usize {
    if let Some(outcome) = game.outcome() {
        assert_ne!(outcome.winners, [1 - seat], "{:?}", game.steps());
        return 1;
    }
    if game.position().to_move() == seat {
        let mut next = game.clone();
        next.play_turn(SEARCH, dice, &|| true).unwrap();
        return never_loses(&next, seat, dice, seen);
    }
    let mut games = 0;
    for played in game.legal_moves() {
        let mut next = game.clone();
        next.apply(&Step::Move(*played)).unwrap();
        let count = |player, site| next.position().count(player, Place::site(site));
        if seen.insert(
            (1..=9)
                .map(|site| count(0, site) + 2 * count(1, site))
                .collect(),
        ) {
            games += never_loses(&next, seat, dice, seen);
        }
    }
    games
}

#[test]
fn no_line_of_play_beats_the_search_at_three_in_a_row() {
    let rules = usual("tic-tac-toe");
    let game = Game::new(&rules, rules.start().clone()).unwrap();
    for (seat, seed) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        assert!(never_loses(&game, seat, &mut Dice::new(seed, 0), &mut HashSet::new()) > 20);
    }
}

#[test]
fn the_search_beats_the_greedy_player_from_either_seat() {
    for slug in ["oware", "nine-mens-morris", "english-draughts"] {
        let rules = usual(slug);
        let (mut won, mut lost) = (0, 0);
        for seat in 0..2 {
            let mut players = [Player::Greedy; 2];
            players[seat] = search(200);
            let wins = tally(&rules, series(&rules, &players, 2)).wins;
            (won, lost) = (won + wins[seat], lost + wins[1 - seat]);
        }
        assert!(won >= 3 * lost.max(1), "{slug}: {won} to {lost}");
    }
}

#[test]
fn the_search_weighs_chances() {
    // The piece on 11 needs a 1, and the piece on 8 anything but a 6. Nobody has a second try.
    let rules = compiled(&second(
        "players 1\nboard tables with points\nstart 1 on reserve\ndice 1 of 1..6\nthrow gives dice\n\
         action enter: from reserve to (8, 11)\n\
         action pass_test: from (8, 11) to off if (source in 8 and value < 6) or value = 1\n\
         action fail_test: from (8, 11) to dead if (source in 11 and value > 1) or value = 6\n\
         win if own on off = 1\nlose if own on dead = 1",
    ));
    let wins = tally(&rules, series(&rules, &[search(100)], 60)).wins[0];
    assert!(wins > 42, "{wins} of 60, where random play wins half");
}

#[test]
fn the_search_can_take_any_seat_of_any_game() {
    for source in CORPUS.iter() {
        let rules = usual(&source.slug);
        let mut game = opening_of(&rules, 4, 10);
        let steps = game.steps().len();
        if game.outcome().is_none() {
            game.play_turn(search(2), &mut Dice::new(4, 1), &|| true)
                .unwrap();
            assert!(game.steps().len() > steps, "{}", source.slug);
        }
    }
}

#[test]
fn a_search_that_has_no_time_still_moves_and_one_past_the_deadline_fails() {
    let (rules, endless) = (usual("oware"), search(u32::MAX));
    let mut game = Game::new(&rules, rules.start().clone()).unwrap();
    game.play_turn(endless, &mut Dice::new(0, 0), &|| false)
        .unwrap();
    assert_eq!(game.steps().len(), 1);

    let checks = AtomicU32::new(0);
    let has_passed = move || checks.fetch_add(1, Ordering::Relaxed) > 500;
    let rules = usual("oware").until(&Deadline::new(has_passed));
    let mut game = Game::new(&rules, rules.start().clone()).unwrap();
    let result = game.play_turn(endless, &mut Dice::new(0, 0), &|| true);
    assert!(matches!(result, Err(PlayError::Runaway(_))));
}

#[test]
fn a_series_is_the_same_on_threads_with_pauses_and_turn_by_turn() {
    let players = [search(6), Player::Greedy];
    for slug in ["royal-game-of-ur", "nine-mens-morris", "chaturaji", "oware"] {
        let rules = usual(slug);
        let series = || Series {
            max_turns: Some(40),
            ..series(&rules, &players, 3)
        };
        let whole = tally(&rules, series());

        let simulation = Simulation::new(&rules, series()).unwrap();
        let shared = std::thread::scope(|scope| {
            let work = || simulation.work(&|_| true).unwrap().unwrap();
            let other = scope.spawn(work);
            let mut shared = work();
            shared.add(other.join().unwrap());
            shared
        });
        assert_eq!(shared, whole, "{slug}");

        let (mut progress, is_due) = (simulation.beginning(), Cell::new(true));
        while progress.tally.games() < 3 {
            let every_other = || is_due.replace(!is_due.get());
            simulation.advance(&mut progress, &every_other).unwrap();
        }
        assert_eq!(progress.tally, whole, "{slug}");
    }

    let rules = usual("royal-game-of-ur");
    let (mut game, mut dice) = (opening_of(&rules, 1, 0), Dice::new(1, 0));
    while game.outcome().is_none() {
        let player = players[game.position().to_move()];
        game.play_turn(player, &mut dice, &|| true).unwrap();
    }
    let counted = tally(&rules, series(&rules, &players, 1));
    assert_eq!(counted.positions.counts, game.turns().len() as u128 + 1);
}

#[test]
fn a_cap_stops_a_game_after_exactly_so_many_turns() {
    let capped = |slug: &str, max_turns| {
        let rules = usual(slug);
        let series = Series {
            max_turns,
            ..series(&rules, &[], 50)
        };
        tally(&rules, series)
    };
    let four = capped("tic-tac-toe", Some(4));
    assert_eq!((four.unfinished, four.mean_turns()), (50, 4.0));
    // Each game has five positions, with 0, 1, 2, 3 and 4 marks.
    let marks: u128 = four.occupied.iter().map(|sums| sums.counts).sum();
    assert_eq!((four.positions.counts, marks), (250, 500));
    assert_eq!(capped("tic-tac-toe", Some(9)), capped("tic-tac-toe", None));

    let free = capped("royal-game-of-ur", None);
    let middle = *free.lengths.keys().nth(free.lengths.len() / 2).unwrap();
    let longer: u64 = free
        .lengths
        .range(middle + 1..)
        .map(|(_, games)| games)
        .sum();
    assert_eq!(capped("royal-game-of-ur", Some(middle)).unfinished, longer);
}
