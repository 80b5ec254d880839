//! What lets someone follow a game: its log, the marks and motions of a turn, and its set-up.

use quinal_rules::drawing::Drawing;
use quinal_rules::session::{
    Action, Computer, GameSession, LastTurn, Level, is_setting_out, log, narration,
};
use quinal_rules::{Dice, Family, Game, Manner, Place, Position, Rules, Seat, Step};

use super::corpus::{CORPUS, opening_of, usual};

/// A game in which each move is given by its two ends.
fn played<'a>(rules: &'a Rules, moves: &[(u16, u16)]) -> GameSession<'a> {
    let mut session = GameSession::new(rules, rules.start().clone()).unwrap();
    for &(from, to) in moves {
        let mut legal = session.game().legal_moves().iter();
        let ends = (Place::site(from), Place::site(to));
        let found = legal.find(|it| it.shift.is_some_and(|shift| (shift.from, shift.to) == ends));
        session.push(Step::Move(*found.unwrap())).unwrap();
    }
    session
}

/// The sites that have a mark.
fn marked(rules: &Rules, game: &Game, mark: &str) -> Vec<usize> {
    let mut drawing = Drawing::for_play(rules, game.position(), &Default::default());
    LastTurn::of(rules, game).mark(&mut drawing);
    let svg = drawing.svg_element().to_string();
    let sites = (1..).zip(svg.split("data-place").skip(1));
    let class = format!("mark {mark}");
    sites
        .filter(|(_, drawn)| drawn.contains(&class))
        .map(|(site, _)| site)
        .collect()
}

fn acted<'a>(session: GameSession<'a>, action: Action, level: Level) -> GameSession<'a> {
    let computer = Computer {
        seats: &[Seat::Random, Seat::Computer],
        level,
        may_think: &|| true,
    };
    session
        .after(action, &computer, &mut Dice::new(1, 0), || true)
        .unwrap()
}

#[test]
fn a_capture_and_a_check_are_told_and_marked() {
    let rules = usual("chess-modern");
    let session = played(&rules, &[(13, 29), (53, 37), (6, 27), (49, 41), (27, 54)]);
    let game = session.game();
    assert_eq!(
        log(&rules, game, 1)[0].text,
        "Player 1 moves the bishop from square 27 to 54, capturing the pawn there. Player 2 is in check."
    );
    assert_eq!(
        narration::status(&rules, game),
        "Player 2 to move, in check."
    );
    let marks = ["left", "reached", "captured", "check"].map(|mark| marked(&rules, game, mark));
    assert_eq!(marks, [[27], [54], [54], [61]]);
}

#[test]
fn a_sowing_is_told_seed_by_seed() {
    let rules = usual("oware");
    let session = played(&rules, &[(3, 3)]);
    let motions = LastTurn::of(&rules, session.game()).motions();
    let told: Vec<_> = motions
        .iter()
        .map(|it| format!("{}>{}", it.from, it.to))
        .collect();
    assert_eq!(told, ["3>hand", "hand>4", "hand>5", "hand>6", "hand>7"]);
    assert_eq!(marked(&rules, session.game(), "sown"), [4, 5, 6, 7]);
    assert_eq!(
        log(&rules, session.game(), 1)[0].text,
        "Player 1 sows 4 seeds from hole 3 to hole 7."
    );
}

#[test]
fn every_game_has_a_log_in_words_and_motions_that_lead_to_its_position() {
    let seeds = |rules: &Rules, position: &Position| -> Vec<i32> {
        let holes = rules.board.sites();
        holes.map(|hole| position.seeds(0, hole).into()).collect()
    };
    let mut faults = Vec::new();
    for source in CORPUS.iter() {
        let rules = usual(&source.slug);
        let game = opening_of(&rules, 1, 7);
        for remark in log(&rules, &game, 7) {
            assert!(
                !remark.text.contains('_'),
                "{}: {}",
                source.slug,
                remark.text
            );
        }
        let Some(turn) = game.turns().iter().rfind(|turn| !turn.moves.is_empty()) else {
            continue;
        };
        let motions = LastTurn::of(&rules, &game).motions();
        // The motions of a very long turn are cut short.
        if !rules.has_seeds || motions.len() >= 400 {
            continue;
        }
        let mut counts = seeds(&rules, &turn.before);
        for motion in motions {
            for (place, sign) in [(&motion.from, -1), (&motion.to, 1)] {
                if let (Ok(hole), Some(count)) = (place.parse::<usize>(), motion.seeds) {
                    counts[hole - 1] += sign * i32::from(count);
                }
            }
        }
        if counts != seeds(&rules, game.position()) {
            faults.push(&source.slug);
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn a_long_set_up_is_played_out_as_far_as_the_first_sowing() {
    let rules = usual("mweso");
    let session = played(&rules, &[]);
    assert!(is_setting_out(&rules, session.game()));
    let session = acted(session, Action::FinishSetUp, Level::Novice);
    let game = session.game();
    assert_eq!(session.at(), 64);
    assert!(!is_setting_out(&rules, game));
    let first = game.legal_moves()[0].shift.unwrap();
    assert!(matches!(first.manner, Manner::Sow { .. }));

    for slug in ["go", "oware", "shogi", "backgammon"] {
        let rules = usual(slug);
        assert!(
            !is_setting_out(&rules, played(&rules, &[]).game()),
            "{slug}"
        );
    }
}

#[test]
fn the_searching_computer_mates_in_one_and_undoing_passes_over_its_turn() {
    let rules = usual("chess-modern");
    let session = played(&rules, &[(14, 22), (53, 37), (15, 31)]);
    let session = acted(session, Action::ComputerTurns, Level::Easy);
    assert_eq!(session.game().outcome().unwrap().winners, [1]);
    assert_eq!(session.undone(|player| player == 1), Some(2));
    assert_eq!(session.undone(|_| false), Some(3));
}

#[test]
fn games_fall_into_their_families() {
    for (family, slugs) in [
        (Family::Tables, "backgammon el-mundo"),
        (Family::Race, "senet 20-squares-tablets"),
        (Family::Sowing, "oware mweso"),
        (Family::Chess, "chess chaturaji shogi xiangqi"),
        (Family::Draughts, "alquerque dam international-draughts"),
        (Family::Hunt, "fox-and-geese diviyan-keliya"),
        (Family::Morris, "tic-tac-toe alquerque-de-nueve"),
        (Family::Enclosure, "tablut go seega"),
        (Family::Other, "mu-torere"),
    ] {
        for slug in slugs.split(' ') {
            assert_eq!(Family::of(&usual(slug)), family, "{slug}");
        }
    }
}
