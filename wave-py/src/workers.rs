//! Shares work among threads, without the GIL, and stops for Ctrl-C.

use crate::error::Result;
use pyo3::prelude::*;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Asking for signals takes the GIL, which may mean waiting for another thread.
const PATIENCE: Duration = Duration::from_millis(50);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does every job, on this thread and up to `threads - 1` others, each with an `S` of its own. No
/// job starts after one has failed, and every thread has ended when this returns.
pub fn share<J, S: Default>(
    py: Python<'_>,
    threads: usize,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(&mut S, J) -> Result + Sync + Send,
) -> Result {
    let (threads, jobs) = (threads.min(jobs.len()), Mutex::new(Some(jobs)));
    let worker = |listens: bool| -> Result {
        let (mut own, mut heard) = (S::default(), Instant::now());
        let next = || lock(&jobs).as_mut().and_then(Iterator::next);
        let outcome = std::iter::from_fn(next).try_for_each(|job| {
            if listens && heard.elapsed() > PATIENCE {
                Python::attach(|py| py.check_signals())?;
                heard = Instant::now();
            }
            work(&mut own, job)
        });
        outcome.inspect_err(|_| *lock(&jobs) = None)
    };
    py.detach(|| {
        std::thread::scope(|scope| {
            // A thread that the system refuses leaves its share to the rest.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, || worker(false)).ok();
            let others: Vec<_> = (1..threads).map_while(spawn).collect();
            others.into_iter().fold(worker(true), |outcome, other| {
                outcome.and(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    })
}
