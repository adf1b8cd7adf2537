//! Bakes a site on several threads.

use std::thread;
use wave_core::site::{Bake, BakeTask, SiteDesc};
use wave_core::{Error, Sea};

/// Tasks for each thread between two reports of progress.
const ROUND: usize = 4;

/// [`Sea::with_site`] on this thread and up to `threads − 1` more, which have ended when it returns.
/// The bits are the same. `progress` is called on this thread.
///
/// # Errors
/// If the core refuses the site.
#[doc(hidden)]
pub fn bake_on_threads(
    sea: Sea,
    desc: &SiteDesc,
    threads: usize,
    progress: &mut dyn FnMut(f64),
) -> Result<Sea, Error> {
    let mut bake = Bake::new(sea, desc, progress)?;
    let count = if threads > 1 { bake.tasks().len() } else { 0 };
    let round = threads.clamp(1, 1024) * ROUND;
    for first in (0..count).step_by(round) {
        let mut shares = bake.tasks()[first..count.min(first + round)].chunks_mut(ROUND);
        let run = |share: &mut [BakeTask]| share.iter_mut().for_each(BakeTask::run);
        thread::scope(|scope| {
            let own = shares.next();
            for share in shares {
                // If the system refuses a thread, `finish` runs its tasks.
                thread::Builder::new().spawn_scoped(scope, move || run(share)).ok();
            }
            own.into_iter().for_each(run);
        });
        progress(bake.progress());
    }
    Ok(bake.finish(progress))
}
