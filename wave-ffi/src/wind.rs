//! Wind and current

use crate::batch::Points;
use crate::geometry::{wave_points, wave_vec2, wave_vec3};
use crate::memory::{Out, OutArray, write_output};
use crate::query::{query_point, vector};
use crate::status::{guard, wave_status};
use crate::surface::{borrow_surface, wave_surface};

/// The air's velocity at a point in the world, in units/s, with its profile by height and its gusts.
/// It has the same bits on every CPU.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_wind_at(
    surface: Option<&wave_surface>,
    point: wave_vec3,
    wind: Out<wave_vec3>,
) -> wave_status {
    guard(|| {
        write_output(wind, "wind", || query_point(surface, point, |s, p| s.wind_at(p), vector))
    })
}

/// wave_surface_wind_at for many points, which have three coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_wind_at_batch(
    surface: Option<&wave_surface>,
    points: wave_points,
    winds: *mut wave_vec3,
    stride: usize,
) -> wave_status {
    guard(|| {
        let (surface, axes) = borrow_surface(surface)?;
        // SAFETY: the caller passes points, and room for three doubles for each.
        let (out, points) = unsafe {
            (
                OutArray::plain(winds, points.count, stride, "winds")?,
                Points::new(points, axes, "points")?,
            )
        };
        points.run(&out, |points, out| surface.wind_into(points, out), vector)
    })
}

/// The sea's uniform current, in units/s.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_current(
    surface: Option<&wave_surface>,
    current: Out<wave_vec2>,
) -> wave_status {
    let find =
        || borrow_surface(surface).map(|(it, axes)| axes.outward().planar(it.current()).into());
    guard(|| write_output(current, "current", find))
}

/// How far that current has carried the water, in units. Subtract it from a point to look up a
/// texture that rides the current.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_drift(
    surface: Option<&wave_surface>,
    drift: Out<wave_vec2>,
) -> wave_status {
    let find =
        || borrow_surface(surface).map(|(it, axes)| axes.outward().planar(it.drift()).into());
    guard(|| write_output(drift, "drift", find))
}
