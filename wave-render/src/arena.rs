//! Memory for one frame's temporary lists, so that a steady frame allocates nothing.

use std::sync::{Mutex, PoisonError};

pub use bumpalo::Bump;
pub use bumpalo::collections::{CollectIn, Vec as List};

/// A bump allocator that is reused from frame to frame. The mutex is never locked: it only makes
/// its owner `Sync`.
#[derive(Default)]
pub struct Arena(Mutex<Bump>);

impl Arena {
    /// Frees the last frame's lists, and keeps their memory.
    pub fn reset(&mut self) -> &Bump {
        let bump = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        bump.reset();
        bump
    }
}
