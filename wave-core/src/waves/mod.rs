//! Gerstner waves, from the user's numbers to the kernel's.
//!
//! A wave is `listed` or drawn from a spectrum, then `checked`, snapped to integers (`component`),
//! and put in a `set` that keeps the steepness budget. Changing weather is a `blend` of sets, and
//! a `clock` turns time into their phases.

pub(crate) mod blend;
pub(crate) mod checked;
pub(crate) mod clock;
pub(crate) mod compass;
pub(crate) mod component;
pub mod dispersion;
pub(crate) mod listed;
#[cfg(feature = "alloc")]
pub(crate) mod random;
pub(crate) mod set;
