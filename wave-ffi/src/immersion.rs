//! A body's waterline and probes

use crate::body::wave_body;
use crate::geometry::wave_vec3;
use crate::memory::{Out, OutArray, records};
use crate::scratch::{wave_scratch, with_bodies};
use crate::status::wave_status;
use crate::surface::wave_surface;
use wave_core::Surface;
use wave_core::axes::Conversion;

/// A probe's position and immersion.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_probe_state {
    /// Set by WAVE_PROBE_STATE_INIT.
    pub size: usize,
    /// Its centre in the world.
    pub position: wave_vec3,
    /// How far that is under the surface, in units. It is negative in the air.
    pub depth: f64,
    /// The share of its volume that is under water, from 0 to 1.
    pub immersion: f64,
    /// At its centre, in units/s.
    pub water_velocity: wave_vec3,
}

records!(wave_probe_state);

/// Lists where the surface meets a hull's triangles, as pairs of points in the world. The segments
/// come in no order and join into loops. There is at most one for each triangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_body_waterline(
    surface: Option<&wave_surface>,
    body: *const wave_body,
    scratch: Option<&mut wave_scratch>,
    ends: *mut wave_vec3,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    let work = |surface: &Surface<'_>, to: Conversion, scratch: &mut wave_scratch| {
        let segments = scratch.bodies[0].waterline(surface, &mut scratch.core)?;
        scratch.ends.clear();
        scratch.ends.reserve(2 * scratch.bodies[0].hull.triangles().len());
        scratch.ends.extend(segments.flatten().map(|end| wave_vec3::from(to.vector(end))));
        // SAFETY: the caller has room for `capacity` points.
        unsafe { OutArray::plain(ends, capacity, 0, "ends")? }
            .list(scratch.ends.iter().copied(), count)
    };
    // SAFETY: the caller passes a body with a live hull.
    unsafe { with_bodies(surface, (body, 1), scratch, work) }
}

/// Lists the state of each probe, in the order of wave_hull_points. A hull of triangles has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_body_probes(
    surface: Option<&wave_surface>,
    body: *const wave_body,
    scratch: Option<&mut wave_scratch>,
    probes: *mut wave_probe_state,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    let work = |surface: &Surface<'_>, to: Conversion, scratch: &mut wave_scratch| {
        let found = scratch.bodies[0].probes(surface, &mut scratch.core)?;
        scratch.probes.clear();
        scratch.probes.extend(found.map(|probe| wave_probe_state {
            size: 0,
            position: to.vector(probe.position).into(),
            depth: to.length(probe.depth),
            immersion: probe.immersion,
            water_velocity: to.vector(probe.water_velocity).into(),
        }));
        // SAFETY: the caller has room for `capacity` records.
        unsafe { OutArray::records(probes, capacity, 0, "probes")? }
            .list(scratch.probes.iter().copied(), count)
    };
    // SAFETY: the caller passes a body with a live hull.
    unsafe { with_bodies(surface, (body, 1), scratch, work) }
}
