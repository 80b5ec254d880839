//! Rule files that nobody wrote: made up from the grammar, or made by damaging a reconstruction.

mod expressions;
mod games;
mod leaving;

use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::compile;
use super::corpus::CORPUS;
use super::differential::assert_agreement;

pub struct Random(ChaCha8Rng);

impl Random {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// A file is either refused with a place in it, or plays as the reference says. Most must compile,
/// or the comparison would prove little.
fn compare_files(seeds: Range<u64>, least_percent: usize, write: impl Fn(&mut Random) -> String) {
    let (mut compiled, mut moves) = (0, 0);
    for seed in seeds.clone() {
        let text = write(&mut Random::new(seed));
        let name = format!("seed {seed}:\n{text}");
        match compile(&text) {
            Ok(rules) => {
                compiled += 1;
                moves += assert_agreement(&name, &rules, seed, 30);
                assert!(!rules.in_english().concat().is_empty(), "{name}");
            }
            Err(error) => {
                let (file, line, _) = error.place();
                assert!(
                    file == "test.rules" && line <= text.lines().count(),
                    "{error} in {name}"
                );
            }
        }
    }
    let tried = seeds.count();
    assert!(
        100 * compiled >= least_percent * tried,
        "only {compiled} of {tried} compiled"
    );
    assert!(
        moves >= 10 * compiled,
        "only {moves} moves in {compiled} games"
    );
}

/// A reconstruction with one or two words of its statements replaced, mostly by others of the
/// same sort.
fn damaged(random: &mut Random) -> String {
    let source = &CORPUS[random.below(CORPUS.len())];
    let mut text = source.copy("damaged");
    let statements: Vec<_> = source
        .clauses
        .iter()
        .flat_map(|clause| clause.code())
        .collect();
    let vocabulary: Vec<_> = source.vocabulary().into_iter().collect();
    let sorts: [&[&str]; 5] = [
        &["own", "enemy", "pieces"],
        &["source", "target"],
        &["=", "!=", "<", "<=", ">", ">="],
        &["and", "or"],
        &["0", "1", "2", "3", "4", "5", "6"],
    ];
    let sort_of = |word: &str| sorts.into_iter().find(|sort| sort.contains(&word));
    let mut with_swaps = statements.clone();
    with_swaps.retain(|statement| statement.split(' ').any(|word| sort_of(word).is_some()));
    for _ in 0..random.between(1, 2) {
        let is_careless = random.one_in(4);
        let statement = random.pick(if is_careless {
            &statements
        } else {
            &with_swaps
        });
        let mut words: Vec<_> = statement.split(' ').collect();
        if is_careless {
            let nth = random.below(words.len());
            words[nth] = random.pick(&vocabulary);
        } else {
            let swappable: Vec<_> = (0..words.len())
                .filter(|nth| sort_of(words[*nth]).is_some())
                .collect();
            let nth = random.pick(&swappable);
            words[nth] = random.pick(sort_of(words[nth]).unwrap());
        }
        text = text.replacen(
            &format!("\n  {statement}\n"),
            &format!("\n  {}\n", words.join(" ")),
            1,
        );
    }
    text
}

#[test]
fn made_up_games_play_as_the_reference_says() {
    compare_files(0..400, 70, games::game);
}

#[test]
fn moves_are_judged_by_what_they_leave_as_the_reference_says() {
    compare_files(0..120, 90, leaving::game);
}

#[test]
fn damaged_reconstructions_are_refused_or_play_as_the_reference_says() {
    compare_files(0..300, 25, damaged);
}

#[test]
#[ignore = "slow"]
fn so_do_thousands_more() {
    compare_files(400..5000, 70, games::game);
    compare_files(300..2000, 25, damaged);
    compare_files(120..600, 90, leaving::game);
}
