//! Runs a request's work away from the server's own threads, in a slot and under a budget.

use std::any::Any;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use actix_web::web;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::error::WebError;
use quinal_archive::{Archive, Snapshot};
use quinal_budget::{Budget, Client, Overrun, QUEUING_TIME, Work};

/// A search among more records than this holds memory for all its matches. It takes enough slots
/// that only one runs for each processor, since more would finish no sooner.
const FEW_RECORDS: usize = 20_000;
const SLOTS_OF_A_LARGE_SEARCH: u32 = 4;

static FREE_SLOTS: LazyLock<[Semaphore; Work::ALL.len()]> =
    LazyLock::new(|| Work::ALL.map(|kind| Semaphore::new(kind.slots())));

/// The archive, as handlers are given it.
pub type Shared = web::Data<Archive>;

pub async fn read<T: Send + 'static>(
    archive: Shared,
    work: impl FnOnce(&mut Snapshot) -> Result<T, WebError> + Send + 'static,
) -> Result<T, WebError> {
    read_as(Work::Read, archive, work).await
}

pub async fn read_searching<T: Send + 'static>(
    archive: Shared,
    work: impl FnOnce(&mut Snapshot) -> Result<T, WebError> + Send + 'static,
) -> Result<T, WebError> {
    read_as(Work::Search, archive, work).await
}

pub async fn read_as<T: Send + 'static>(
    kind: Work,
    archive: Shared,
    work: impl FnOnce(&mut Snapshot) -> Result<T, WebError> + Send + 'static,
) -> Result<T, WebError> {
    run(kind, archive, |archive| archive.read(work)).await
}

/// Runs work that may write.
pub async fn work_on<T: Send + 'static, E: Into<WebError>>(
    archive: Shared,
    work: impl FnOnce(&Archive) -> Result<T, E> + Send + 'static,
) -> Result<T, WebError> {
    run(Work::Write, archive, |archive| {
        work(archive).map_err(Into::into)
    })
    .await
}

type Outcome = Result<Box<dyn Any + Send>, WebError>;

pub async fn run<T: Send + 'static>(
    kind: Work,
    archive: Shared,
    work: impl FnOnce(&Archive) -> Result<T, WebError> + Send + 'static,
) -> Result<T, WebError> {
    // With its types boxed, all work shares one copy of tokio's task code, which is slow to compile.
    let boxed = |archive: &Archive| -> Outcome { Ok(Box::new(work(archive)?)) };
    let result = run_boxed(kind, archive, Box::new(boxed)).await?;
    Ok(*result.downcast().expect("the work gave this type"))
}

async fn run_boxed(
    kind: Work,
    archive: Shared,
    work: Box<dyn FnOnce(&Archive) -> Outcome + Send>,
) -> Outcome {
    if !quinal_budget::has_limits() {
        return web::block(move || work(&archive))
            .await
            .map_err(WebError::internal)?;
    }
    let is_large_search = kind == Work::Search && archive.indexed_records() > FEW_RECORDS;
    let wanted = if is_large_search {
        SLOTS_OF_A_LARGE_SEARCH
    } else {
        1
    };
    let (slots, queued) = take(&FREE_SLOTS[kind as usize], wanted, QUEUING_TIME).await?;
    // The server drops this future, and `client` with it, when the connection closes.
    let client = Client::default();
    let budget = Budget::new(kind, &client, queued);
    let job = web::block(move || {
        let _slots = slots;
        budget.spend(|| work(&archive))
    });
    match job.await.map_err(WebError::internal)? {
        // A write may have been stored, and its own answer says so.
        (Ok(answer), _) if kind == Work::Write => Ok(answer),
        // Whatever else stopped work gave is incomplete, or blames the wrong thing.
        (_, Some(overrun)) => Err(overrun.into()),
        (outcome, None) => outcome,
    }
}

/// Takes slots, and says how long it had to wait for them. Waiting here holds no thread.
async fn take(
    free: &Semaphore,
    wanted: u32,
    longest: Duration,
) -> Result<(SemaphorePermit<'_>, Duration), Overrun> {
    if let Ok(slots) = free.try_acquire_many(wanted) {
        return Ok((slots, Duration::ZERO));
    }
    let started = Instant::now();
    match tokio::time::timeout(longest, free.acquire_many(wanted)).await {
        Ok(Ok(slots)) => Ok((slots, started.elapsed())),
        _ => Err(Overrun::Busy),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[actix_web::test]
    async fn work_past_the_last_slot_waits_for_one_and_is_refused_if_none_is_freed() {
        static FREE: Semaphore = Semaphore::const_new(4);
        let (taken, queued) = take(&FREE, 4, Duration::ZERO).await.unwrap();
        assert!(queued.is_zero());
        let refusal = take(&FREE, 1, Duration::ZERO).await.err();
        assert_eq!(refusal, Some(Overrun::Busy));
        actix_web::rt::spawn(async move { drop(taken) });
        assert!(take(&FREE, 1, Duration::from_secs(3600)).await.is_ok());
    }
}
