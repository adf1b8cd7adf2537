//! Stands in for `std::thread` in a page, which has one thread: the work waits, and is then done
//! by whoever joins it.

use web_time::{Duration, Instant};

/// Long enough to tell a pause from a drag.
const DELAY: Duration = Duration::from_millis(400);

pub struct JoinHandle<T> {
    work: Box<dyn FnOnce() -> T>,
    due: Instant,
}

pub fn spawn<T>(work: impl FnOnce() -> T + 'static) -> JoinHandle<T> {
    JoinHandle { work: Box::new(work), due: Instant::now() + DELAY }
}

impl<T> JoinHandle<T> {
    pub fn is_finished(&self) -> bool {
        Instant::now() >= self.due
    }

    pub fn join(self) -> std::thread::Result<T> {
        Ok((self.work)())
    }
}
