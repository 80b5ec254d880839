//! The corpus's reconstructions. Each file's examples test its start and the rules that set it
//! apart; here they are run, with what must hold for every game.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use quinal_rules::{
    Choices, Deadline, Dice, Game, Place, Position, Reconstruction, RuleFile, Rules, Seat, Unpacker,
};

pub static CORPUS: LazyLock<Vec<Reconstruction>> = LazyLock::new(|| {
    let files = quinal_corpus::files().filter(|(folder, ..)| *folder == "reconstructions");
    let file = |(_, name, text): (_, &str, &str)| RuleFile {
        name: name.to_owned(),
        text: text.to_owned(),
    };
    super::read_all(&files.map(file).collect::<Vec<_>>())
});

pub fn source(slug: &str) -> &'static Reconstruction {
    CORPUS.iter().find(|source| source.slug == slug).unwrap()
}

pub fn usual(slug: &str) -> Rules {
    source(slug)
        .compile(&source(slug).choose([]).unwrap())
        .unwrap()
}

/// So many turns of a seeded random game, or all of them if it ends sooner.
pub fn opening_of(rules: &Rules, seed: u64, turns: usize) -> Game<'_> {
    let (mut game, mut dice) = (
        Game::new(rules, rules.start().clone()).unwrap(),
        Dice::new(seed, 0),
    );
    while game.outcome().is_none() && game.turns().len() < turns {
        game.finish_turn(Seat::Random, &mut dice).unwrap();
    }
    game
}

/// Fewer turns for a game with many moves to choose from, so that all take about as long.
pub fn affordable(rules: &Rules, turns: usize) -> usize {
    let game = Game::new(rules, rules.start().clone()).unwrap();
    let moves = game.legal_moves().len().clamp(6, 60);
    turns * 6 / moves
}

/// One game for each choice of each reconstruction.
fn each_game(seed: u64, test: impl Fn(&str, &Rules, &Game)) {
    for source in CORPUS.iter() {
        for (stream, choices) in (0..).zip(Choices::each_alone(&source.options)) {
            let rules = source.compile(&choices).unwrap();
            let name = format!("{} under {choices:?}", source.slug);
            let game = opening_of(&rules, 100 * seed + stream, affordable(&rules, 120));
            test(&name, &rules, &game);
        }
    }
}

fn positions<'a>(game: &'a Game) -> impl Iterator<Item = &'a Position> {
    game.turns()
        .iter()
        .map(|turn| &turn.before)
        .chain([game.position()])
}

#[test]
fn every_example_passes_and_every_cited_clause_has_one() {
    let findings = CORPUS.iter().map(|source| source.check(&Deadline::NEVER));
    let faults = findings.flat_map(|found| found.errors.into_iter().chain(found.warnings));
    let faults: Vec<_> = faults.map(|fault| fault.to_string()).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_file_cites_each_record_that_it_describes() {
    let mut uncited = Vec::new();
    for source in CORPUS.iter() {
        let citations = source.clauses.iter().flat_map(|clause| &clause.cites);
        let cited: BTreeSet<_> = citations.map(|citation| &citation.record.id).collect();
        let described = source.describes.iter().map(|each| &each.record.id);
        let missing = described.filter(|id| !cited.contains(id));
        uncited.extend(missing.map(|id| format!("{}: {id}", source.slug)));
    }
    assert!(uncited.is_empty(), "{uncited:#?}");
}

#[test]
fn pieces_are_conserved_and_positions_survive_their_notation_and_json() {
    each_game(1, |name, rules, game| {
        for position in positions(game) {
            let totals = |position: &Position| -> Vec<usize> {
                let each = (0..rules.players()).map(|player| usize::from(position.total(player)));
                if rules.changes_owners {
                    vec![each.sum()]
                } else {
                    each.collect()
                }
            };
            assert_eq!(totals(position), totals(rules.start()), "{name}");
            assert_eq!(position.all_seeds(), rules.start().all_seeds(), "{name}");
            let setup = rules.setup(position);
            let json = serde_json::to_string(&setup).unwrap();
            assert_eq!(
                serde_json::from_str(&json).ok().as_ref(),
                Some(&setup),
                "{name}: {json}"
            );
            let written = setup.to_string();
            let read = rules.position(&written.parse().unwrap());
            assert_eq!(read.as_ref(), Ok(position), "{name}: {written}");
        }
    });
}

#[test]
fn a_seed_gives_the_same_game_which_replays_and_in_which_every_offered_move_applies() {
    each_game(2, |name, rules, game| {
        assert_eq!(
            opening_of(rules, 7, 20).steps(),
            opening_of(rules, 7, 20).steps(),
            "{name}"
        );
        let mut replay = Game::new(rules, rules.start().clone()).unwrap();
        for (nth, step) in game.steps().iter().enumerate() {
            if nth % 7 == 0 {
                let offered: Vec<_> = replay.legal_moves().iter().map(|m| m.notation()).collect();
                assert_eq!(
                    offered.iter().collect::<BTreeSet<_>>().len(),
                    offered.len(),
                    "{name}"
                );
                for notation in offered {
                    let mut branch = Game::new(rules, replay.position().clone()).unwrap();
                    branch
                        .apply(&branch.parse_step(&notation).unwrap())
                        .unwrap_or_else(|error| panic!("{name}: {error}"));
                    // A position in the middle of a turn can be written down too.
                    let written = rules.setup(branch.position()).to_string();
                    let read = rules.position(&written.parse().unwrap());
                    assert_eq!(read.as_ref(), Ok(branch.position()), "{name}: {written}");
                }
            }
            let packed = replay.pack(step);
            assert_eq!(
                replay.unpack(&mut Unpacker::new(&packed)).as_ref(),
                Ok(step),
                "{name}"
            );
            replay
                .apply(step)
                .unwrap_or_else(|error| panic!("{name}: {error}"));
        }
        assert_eq!(
            (replay.position(), replay.outcome()),
            (game.position(), game.outcome()),
            "{name}"
        );
    });
}

#[test]
fn playing_move_by_move_reaches_one_of_the_plays_of_the_throw() {
    each_game(3, |name, rules, game| {
        // Without lots, the last turn may only just have begun.
        let turns = game
            .turns()
            .windows(2)
            .map(|pair| (&pair[0], &pair[1].before));
        let short = turns.filter(|(turn, _)| turn.moves.len() <= 4);
        for (turn, after) in short.step_by(game.turns().len() / 6 + 1) {
            let plays = rules
                .plays(&turn.before, turn.faces.as_deref().unwrap_or_default())
                .unwrap();
            assert!(
                plays
                    .iter()
                    .any(|play| play.position == *after || play.is_partial),
                "{name}"
            );
        }
    });
}

#[test]
fn every_statement_that_runs_is_put_into_english() {
    for source in CORPUS.iter() {
        for choices in Choices::each_alone(&source.options) {
            let english = source.compile(&choices).unwrap().in_english();
            for (clause, sentences) in source.clauses.iter().zip(english) {
                let spoken = clause.keywords().filter(|word| {
                    !["define", "region", "row", "lay", "grid", "rings"].contains(word)
                });
                let least = if clause.holds_under(&choices) {
                    spoken.count()
                } else {
                    0
                };
                assert!(sentences.len() >= least, "{}: {}", source.slug, clause.name);
                assert_eq!(
                    sentences.is_empty(),
                    least == 0,
                    "{}: {}",
                    source.slug,
                    clause.name
                );
            }
        }
    }
}

#[test]
fn at_least_110_games_are_complete_and_among_them_all_of_alfonsos() {
    let complete = CORPUS
        .iter()
        .filter(|source| source.unmodelled().next().is_none());
    let games: BTreeSet<_> = complete.map(|source| source.game.id.as_str()).collect();
    assert!(games.len() >= 110, "{}", games.len());
    for number in (617..=628).chain([630, 1050]) {
        assert!(
            games.contains(format!("DLP.Games.{number}").as_str()),
            "{number}"
        );
    }
    assert_eq!(
        (
            usual("el-mundo").players(),
            usual("tablas-astronomias").players()
        ),
        (4, 7)
    );
}

#[test]
fn a_game_whose_rules_are_lost_is_only_ever_proposed_and_is_named_for_its_proposer() {
    for number in [3, 4, 5, 6, 7, 8, 14, 50, 115] {
        let of_game = |source: &&Reconstruction| source.game.id == format!("DLP.Games.{number}");
        let proposals: Vec<_> = CORPUS.iter().filter(of_game).collect();
        assert!(!proposals.is_empty(), "{number}");
        // Two tablets treat of 20 Squares, and have a file of their own.
        for source in proposals
            .iter()
            .filter(|source| source.slug != "20-squares-tablets")
        {
            assert!(
                source.proposer.is_some() && source.title.ends_with(')'),
                "{}",
                source.slug
            );
        }
    }
}

#[test]
fn each_file_is_named_for_its_slug() {
    for source in CORPUS.iter() {
        assert_eq!(source.files[0].name, format!("{}.rules", source.slug));
    }
}

/// Other programs have had these wrong.
#[test]
fn imperial_fallas_and_medio_emperador_stand_as_their_sources_say() {
    let first_side = |slug| {
        let rules = usual(slug);
        rules
            .setup(rules.start())
            .players
            .remove(0)
            .sites
            .into_iter()
            .collect::<Vec<_>>()
    };
    assert_eq!(first_side("imperial"), [(6, 5), (7, 5), (8, 5)]);
    assert_eq!(first_side("fallas"), [(1, 2), (19, 13)]);
    let half = usual("medio-emperador");
    let used: BTreeSet<Place> = [half.track(0), half.track(1)]
        .concat()
        .into_iter()
        .collect();
    assert_eq!(used.len(), 12);
}

/// Oware's are OpenSpiel's, and the chess games' are Fairy-Stockfish's. Those of the morris follow from counting.
#[test]
fn turns_are_as_many_as_others_have_counted() {
    let counts = |slug, depths| -> Vec<_> {
        (1..=depths)
            .map(|depth| usual(slug).perft(depth).unwrap())
            .collect()
    };
    assert_eq!(counts("oware", 7), [6, 36, 190, 1014, 5219, 27332, 139_157]);
    assert_eq!(counts("nine-mens-morris", 4), [24, 552, 12144, 255_024]);
    assert_eq!(counts("chess-modern", 3), [20, 400, 8902]);
    assert_eq!(counts("shatranj", 3), [16, 256, 4176]);
    assert_eq!(counts("xiangqi", 3), [44, 1920, 79666]);
    assert_eq!(counts("shogi", 3), [30, 900, 25470]);
    assert_eq!(counts("makruk-modern", 3), [23, 529, 12012]);
}

#[test]
#[ignore = "slow"]
fn the_first_mills_of_the_morris_count_with_their_removals() {
    assert_eq!(usual("nine-mens-morris").perft(5), Ok(5_140_800));
}

#[test]
fn the_computer_can_take_any_seat_of_any_game() {
    for source in CORPUS.iter() {
        let rules = usual(&source.slug);
        let (mut game, mut dice) = (opening_of(&rules, 4, 30), Dice::new(4, 1));
        for _ in 0..8 {
            let steps = game.steps().len();
            if game.outcome().is_none() {
                game.finish_turn(Seat::Computer, &mut dice).unwrap();
                assert!(game.steps().len() > steps, "{}", source.slug);
            }
        }
        let mut replay = Game::new(&rules, rules.start().clone()).unwrap();
        game.steps()
            .iter()
            .for_each(|step| replay.apply(step).unwrap());
    }
}

#[test]
fn a_copy_needs_no_other_file_and_is_the_same_game() {
    for source in CORPUS.iter() {
        let file = RuleFile {
            name: "copy".to_owned(),
            text: source.copy("copy"),
        };
        let copy = Reconstruction::read(&file, &[])
            .unwrap_or_else(|error| panic!("{}: {error}", source.slug));
        assert_eq!(copy.essence(), source.essence(), "{}", source.slug);
        assert_eq!(copy.copy("copy"), file.text, "{}", source.slug);
    }
}

#[test]
fn the_opening_has_447_plays() {
    let rules = usual("backgammon");
    let rolls = (1..=6).flat_map(|low| (low..=6).map(move |high| [low, high]));
    let plays: usize = rolls
        .map(|roll| rules.plays(rules.start(), &roll).unwrap().len())
        .sum();
    assert_eq!(plays, 447);
}
