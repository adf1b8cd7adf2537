//! Stands in for `std::thread` in a page, which has one thread. Work is ready after a delay, and
//! runs inside `join`.

use web_time::{Duration, Instant};

/// Long enough that a bake does not start in the middle of a drag.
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
