//! Runs work on threads, without the GIL, and stops it for Ctrl-C. There is no pool: each call
//! starts its own threads, so a forked child never waits for a thread that only its parent has.

use crate::error::Result;
use pyo3::prelude::*;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// Checking for signals takes the GIL, which may mean waiting for another thread.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs every job, on this thread and up to `threads - 1` others, each with its own scratch `S`. No
/// job starts after one has failed, and every thread has ended when this returns.
pub fn run_jobs<J, S: Default>(
    py: Python<'_>,
    threads: usize,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    work: impl Fn(&mut S, J) -> Result + Sync + Send,
) -> Result {
    let (threads, jobs) = (threads.min(jobs.len()), Mutex::new(Some(jobs)));
    let worker = |checks_signals: bool| -> Result {
        let (mut scratch, mut last_check) = (S::default(), Instant::now());
        let next = || lock(&jobs).as_mut().and_then(Iterator::next);
        let outcome = std::iter::from_fn(next).try_for_each(|job| {
            if checks_signals && last_check.elapsed() > SIGNAL_INTERVAL {
                Python::attach(|py| py.check_signals())?;
                last_check = Instant::now();
            }
            work(&mut scratch, job)
        });
        outcome.inspect_err(|_| *lock(&jobs) = None)
    };
    py.detach(|| {
        thread::scope(|scope| {
            // If the system refuses a thread, the others do its jobs.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || worker(false)).ok();
            let others: Vec<_> = (1..threads).map_while(spawn).collect();
            others.into_iter().fold(worker(true), |outcome, other| {
                outcome.and(other.join().unwrap_or_else(|panic| resume_unwind(panic)))
            })
        })
    })
}

/// Runs one long task, such as a site's bake, on another thread while this one checks for signals.
///
/// `task` is given a progress callback. After Ctrl-C this returns at once, and the task is unwound
/// when it next reports progress, or else runs to its end unobserved.
pub fn run_interruptibly<T: Send + 'static>(
    py: Python<'_>,
    task: impl Fn(&mut dyn FnMut(f64)) -> T + Send + Sync + 'static,
) -> PyResult<T> {
    py.detach(|| {
        let shared = Arc::new((task, AtomicBool::new(false)));
        let ((running, finished), own) = (mpsc::channel::<()>(), Arc::clone(&shared));
        let spawned = thread::Builder::new().spawn(move || {
            // Dropping the sender wakes the caller, however the task ends.
            let (_running, (task, cancelled)) = (running, &*own);
            task(&mut |_| {
                if cancelled.load(Ordering::Relaxed) {
                    // Unlike `panic!`, this prints nothing.
                    resume_unwind(Box::new(()));
                }
            })
        });
        let (task, cancelled) = &*shared;
        let Ok(worker) = spawned else { return Ok(task(&mut |_| ())) };
        while finished.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            Python::attach(|py| py.check_signals())
                .inspect_err(|_| cancelled.store(true, Ordering::Relaxed))?;
        }
        Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}
