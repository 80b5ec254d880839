//! The studies that were last played, whole or in part. One that is forgotten is played again, and
//! comes out the same.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use quinal_archive::games::{Comparison, Experiment, Lineup, Study};
use quinal_budget::Reservation;

const MOST_KEPT: usize = 32;

type Kept = Arc<Mutex<(Study, Reservation)>>;

/// Each with its key, the latest used last.
static STUDIES: Mutex<Vec<(String, Kept)>> = Mutex::new(Vec::new());

/// All that decides the games. The hash changes when a curator changes the rules.
fn key(experiment: &Experiment, lineup: &Lineup) -> String {
    let mut key = format!("{experiment:?}");
    for arm in &lineup.arms {
        key += &format!(" {} {}", arm.prepared.playable.hash, arm.arm);
    }
    key
}

/// A study counts a game only once it is over, so a panic leaves nothing half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn find(studies: &mut [(String, Kept)], key: &str) -> Option<Kept> {
    let index = studies.iter().position(|(other, _)| other == key)?;
    studies[index..].rotate_left(1);
    studies.last().map(|(_, kept)| kept.clone())
}

/// It does not wait for a study that is being played.
pub fn finished(experiment: &Experiment, lineup: &Lineup) -> Option<Comparison> {
    let kept = find(&mut lock(&STUDIES), &key(experiment, lineup))?;
    let held = kept.try_lock().ok()?;
    experiment.results(lineup, &held.0)
}

/// Works on a study, which is begun if it is not kept. It waits for any other request that has it.
pub fn with<T>(experiment: &Experiment, lineup: &Lineup, work: impl FnOnce(&mut Study) -> T) -> T {
    let key = key(experiment, lineup);
    let kept = {
        let mut studies = lock(&STUDIES);
        find(&mut studies, &key).unwrap_or_else(|| {
            if studies.len() == MOST_KEPT {
                studies.remove(0);
            }
            let new = Kept::default();
            studies.push((key, new.clone()));
            new
        })
    };
    let (study, memory) = &mut *lock(&kept);
    let result = work(study);
    *memory = Reservation::of(study.bytes());
    result
}
