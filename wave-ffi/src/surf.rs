//! Shore waves
//!
//! The sea and each lake of a site have their own.

use crate::memory::{read_or_default, records};
use crate::status::{Result, WAVE_UNSET, given, given_length};
use wave_core::axes::Conversion;
use wave_core::site::Surf;

/// Shore waves, which follow the coast, steepen, break, and run up the beach and back.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_surf {
    /// Set by WAVE_SURF_INIT.
    pub size: usize,
    /// Their height over the significant height of the water that they come from: 0 to 4, by default 1.
    pub strength: f64,
    /// From 0.5 to 60 s. WAVE_UNSET, the default, is the water's peak period when the site is set.
    pub period: f64,
    /// How far from the shore they begin. WAVE_UNSET, the default, is a wavelength of that period.
    pub reach: f64,
}

records!(wave_surf);

impl Default for wave_surf {
    fn default() -> Self {
        Self { size: 0, strength: Surf::default().strength, period: WAVE_UNSET, reach: WAVE_UNSET }
    }
}

/// # Safety
/// `surf` is null or a record.
pub(crate) unsafe fn read_surf(surf: *const wave_surf, to: Conversion) -> Result<Surf> {
    // SAFETY: the caller's promise.
    let wave_surf { size: _, strength, period, reach } = unsafe { read_or_default(surf, "surf")? };
    let mut surf = Surf::new(strength);
    (surf.period, surf.reach) = (given(period), given_length(reach, to));
    Ok(surf)
}
