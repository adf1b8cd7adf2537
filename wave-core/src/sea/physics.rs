//! The versions of the physical model.

use crate::Error;
use core::fmt;

/// The version of the physical model that a sea or a hull follows.
///
/// A released version never changes its results, so improvements arrive under the next number. Any
/// hull floats on any sea. Peers must use the same version, and [`Sea::hash`](crate::Sea::hash)
/// covers it.
///
/// ```
/// use wave_core::{Physics, Sea, SeaDesc};
///
/// let sea = Sea::new(&SeaDesc::from_wind(9.0).physics(Physics::V2))?;
/// assert_eq!(sea.physics().number(), 2);
/// # Ok::<(), wave_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Physics {
    /// The model of the first release. It is a sea's default.
    V1 = 1,
    /// The current model, and a hull's default.
    V2 = 2,
}

impl Physics {
    /// The version as scene files, C and Python write it.
    pub const fn number(self) -> u32 {
        self as u32
    }

    /// The version with this number.
    ///
    /// # Errors
    /// If this release has no such version.
    pub fn from_number(number: u64) -> Result<Self, Error> {
        match number {
            1 => Ok(Self::V1),
            2 => Ok(Self::V2),
            _ => Err(Error::new("physics", "must be 1 or 2").got(number as f64)),
        }
    }
}

impl fmt::Display for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
