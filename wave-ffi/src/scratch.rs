//! Working memory for bodies

use crate::body::wave_body;
use crate::geometry::wave_vec3;
use crate::hull::wave_hull;
use crate::immersion::wave_probe_state;
use crate::memory::{Out, at_most, create, need, read_each};
use crate::status::{Failure, Result, guard, wave_status};
use crate::surface::{borrow_surface, wave_surface};
use wave_core::Surface;
use wave_core::axes::Conversion;
use wave_core::float::{Body, Load, Scratch};

/// Most bodies in one call.
pub const WAVE_MAX_BODIES: usize = 1048576;

/// Working memory for one thread. It grows to fit, and after that no call that uses it allocates.
/// Wherever one is taken, NULL allocates for that call alone.
#[derive(Default)]
pub struct wave_scratch {
    pub(crate) core: Scratch,
    pub(crate) bodies: Vec<Body>,
    pub(crate) loads: Vec<Load>,
    pub(crate) ends: Vec<wave_vec3>,
    pub(crate) probes: Vec<wave_probe_state>,
}

/// Makes working memory.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scratch_create(scratch: Out<*mut wave_scratch>) -> wave_status {
    guard(|| create(scratch, "scratch", || Ok(wave_scratch::default())))
}

/// Makes room for this hull and this many bodies now, so that not even the first step allocates.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scratch_reserve(
    scratch: Option<&mut wave_scratch>,
    hull: Option<&wave_hull>,
    body_count: usize,
) -> wave_status {
    guard(|| {
        let (scratch, hull) = (need(scratch, "scratch")?, need(hull, "hull")?);
        at_most(body_count, WAVE_MAX_BODIES, "bodies")?;
        scratch.core.reserve(&hull.hull);
        scratch.bodies.reserve(body_count);
        scratch.loads.clear();
        scratch.loads.reserve(body_count);
        Ok(())
    })
}

/// Destroys working memory.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scratch_destroy(scratch: Option<Box<wave_scratch>>) {
    drop(scratch);
}

/// Copies the caller's bodies into the scratch in native axes, makes room for their loads, and runs
/// `work` under [`guard`].
///
/// # Safety
/// As [`read_each`], and each body's hull is null or live.
pub(crate) unsafe fn with_bodies(
    surface: Option<&wave_surface>,
    (first, count): (*const wave_body, usize),
    scratch: Option<&mut wave_scratch>,
    work: impl FnOnce(&Surface<'_>, Conversion, &mut wave_scratch) -> Result,
) -> wave_status {
    let mut temporary = wave_scratch::default();
    let scratch = scratch.unwrap_or(&mut temporary);
    let status = guard(|| {
        let (surface, axes) = borrow_surface(surface)?;
        at_most(count, WAVE_MAX_BODIES, "bodies")?;
        let name = if count == 1 { "body" } else { "bodies" };
        // SAFETY: the caller's promise.
        for (index, body) in unsafe { read_each(first, count, name)? }.enumerate() {
            // SAFETY: likewise.
            let (body, hull_axes) =
                unsafe { body?.to_core() }.map_err(|e| e.within("body", index))?;
            if hull_axes != axes {
                return Err(
                    Failure::value("hull must have the surface's axes").within("body", index)
                );
            }
            scratch.bodies.push(body);
        }
        scratch.loads.resize(count, Load::default());
        work(surface, axes.outward(), scratch)
    });
    scratch.bodies.clear();
    status
}
