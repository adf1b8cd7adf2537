//! Keeps a forked child away from its parent's GPU driver.
//!
//! A child has the driver's state but none of its threads. It can wait for ever if it uses or drops
//! an inherited device, and also if it opens one of its own.

use crate::error::{Error, Result};
use std::process;
use std::sync::atomic::{AtomicU32, Ordering};

/// The process that opened a device, or 0.
static GPU_OWNER: AtomicU32 = AtomicU32::new(0);

/// Records that this process has opened a device.
pub fn mark_gpu_open() {
    GPU_OWNER.store(process::id(), Ordering::Relaxed);
}

/// Whether this process was forked from one that had opened a device.
pub fn inherited_gpu() -> bool {
    ![0, process::id()].contains(&GPU_OWNER.load(Ordering::Relaxed))
}

/// Refuses to use the GPU in such a process.
pub fn check_gpu() -> Result {
    if inherited_gpu() {
        return Err(Error::gpu(
            "this process was forked after its parent opened the GPU, and drivers do not survive \
             a fork: start workers with multiprocessing.get_context(\"spawn\"), or fork them \
             before the GPU is first used",
        ));
    }
    Ok(())
}
