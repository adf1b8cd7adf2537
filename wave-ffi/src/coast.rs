//! Coasts and tides
//!
//! Under physics 2 the sea's own waves feel a site's bed: they refract, shoal, break and leave a lee.
//! All of this is experimental, but for wave_surface_tide.

use crate::batch::Points;
use crate::geometry::{wave_points, wave_vec2};
use crate::memory::{Out, OutArray, need, records, write_bytes, write_output, write_record};
use crate::query::query_point;
use crate::sea::wave_sea;
use crate::status::{guard, wave_status};
use crate::surface::{borrow_surface, wave_surface};
use wave_core::Breaker;
use wave_core::axes::Conversion;
use wave_core::site::LocalWaves;

/// How the waves break at a point. All is 0 on dry land and in open water.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_breaker {
    /// Set by WAVE_BREAKER_INIT.
    pub size: usize,
    /// How hard the water is breaking, from 0 to 1. Foam and spray are born by it, and it suits the
    /// loudness of surf.
    pub intensity: f64,
    /// How far the wave that is passing has broken, from 0 to 1, on its front and behind it.
    pub broken: f64,
    /// That wave's height from trough to crest, in units.
    pub height: f64,
    /// Its phase in radians: 0 on the crest, positive ahead of it and negative behind.
    pub phase: f64,
    /// Where it is going. Of unit length.
    pub direction: wave_vec2,
}

/// The sea state at one place.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_local_waves {
    /// Set by WAVE_LOCAL_WAVES_INIT.
    pub size: usize,
    /// In m, as in a wave_summary. Where waves break it is an estimate.
    pub significant_height: f64,
    /// Where the waves go on average. Of unit length, or 0 where there are none.
    pub direction: wave_vec2,
}

records!(wave_breaker, wave_local_waves);

/// How the waves break at a world point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_breaker(
    surface: Option<&wave_surface>,
    point: wave_vec2,
    breaker: *mut wave_breaker,
) -> wave_status {
    let query = || query_point(surface, point, |s, p| s.breaker(p), wave_breaker::new);
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(breaker, "breaker", query) })
}

/// wave_surface_breaker for many points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_breaker_batch(
    surface: Option<&wave_surface>,
    points: wave_points,
    breakers: *mut wave_breaker,
    stride: usize,
) -> wave_status {
    guard(|| {
        let (surface, axes) = borrow_surface(surface)?;
        // SAFETY: the caller passes points, and room for a record for each.
        let (out, points) = unsafe {
            (
                OutArray::records(breakers, points.count, stride, "breakers")?,
                Points::new(points, axes, "points")?,
            )
        };
        points.run(&out, |points, out| surface.breaker_into(points, out), wave_breaker::new)
    })
}

/// The height and direction of the waves at a point, once the coast has bent, raised and sheltered them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_local_waves(
    surface: Option<&wave_surface>,
    point: wave_vec2,
    waves: *mut wave_local_waves,
) -> wave_status {
    let convert = |waves: LocalWaves, to: Conversion| wave_local_waves {
        size: 0,
        significant_height: waves.significant_height,
        direction: heading(waves.direction, to),
    };
    let query = || query_point(surface, point, |s, p| s.local_waves(p), convert);
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(waves, "waves", query) })
}

/// How far the tide has raised the sea above its level, in units. Heights and offsets include it.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_tide(surface: Option<&wave_surface>, tide: Out<f64>) -> wave_status {
    let find = || borrow_surface(surface).map(|(it, axes)| axes.outward().length(it.tide()));
    guard(|| write_output(tide, "tide", find))
}

/// As wave_sea_to_bytes, with the baked maps of the coast, so that wave_sea_from_bytes need not bake
/// those again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_to_baked_bytes(
    sea: Option<&wave_sea>,
    bytes: *mut u8,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let saved = need(sea, "sea")?.now().to_baked_bytes();
        // SAFETY: the caller has room for `capacity` bytes.
        unsafe { write_bytes(&saved, (bytes, capacity, count), "bytes") }
    })
}

fn heading(direction: wave_core::glam::DVec2, to: Conversion) -> wave_vec2 {
    (to.planar(direction) / to.length(1.0)).into()
}

impl wave_breaker {
    fn new(breaker: Breaker, to: Conversion) -> Self {
        let Breaker { intensity, broken, height, phase, direction, .. } = breaker;
        let (height, direction) = (to.length(height), heading(direction, to));
        Self { size: 0, intensity, broken, height, phase, direction }
    }
}
