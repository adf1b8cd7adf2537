//! Queries
//!
//! A world point is a fixed position (Eulerian). A rest point names the water that would lie there
//! in a calm (Lagrangian), as a mesh's vertex does. Either may be up to 1e9 m from the origin.
//!
//! Queries allocate nothing, and give the same bits singly, in batches, on any thread and in a
//! shader. A batch writes one answer for each point, `stride` bytes apart, or packed if that is 0.

use crate::batch::{self, Points};
use crate::geometry::{wave_points, wave_vec2, wave_vec3};
use crate::memory::{Out, OutArray, records, write_output, write_record};
use crate::status::{Result, WAVE_UNSET, given_length, guard, wave_status};
use crate::surface::{borrow_surface, wave_surface};
use wave_core::axes::Conversion;
use wave_core::glam::{DVec2, DVec3};
use wave_core::{Error, Precise, Sample, Surface, Water};

/// Position, normal and velocity at one point of the surface.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct wave_sample {
    /// Set by WAVE_SAMPLE_INIT.
    pub size: usize,
    /// Where the point is in the world, at the water's height.
    pub position: wave_vec3,
    /// Where this water would lie in a calm.
    pub rest: wave_vec2,
    /// Of unit length. It always points upward.
    pub normal: wave_vec3,
    /// The water's velocity, in units/s.
    pub velocity: wave_vec3,
    /// How far the surface is compressed, from 0 (a trough or flat water) to 1 (a cusp). Foam follows it.
    pub crest: f64,
    /// How far the water found lies from the world point asked for, in units.
    pub residual: f64,
    /// Down to the bed, in units: 0 where it is dry, and infinite in deep open water. See wave_is_infinite.
    pub depth: f64,
    /// Height of still water here: the sea's, a lake's or a river's.
    pub level: f64,
    /// The sea's or a river's current, in units/s. `velocity` includes it.
    pub current: wave_vec2,
    /// 1 where the surface folds over itself and has no single height, and otherwise 0.
    pub folded: u32,
    /// 1 where there is water. A dry point has 0, the bed's height, an upright normal and no velocity.
    pub wet: u32,
}

/// The water at a point under the surface.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct wave_water {
    /// Set by WAVE_WATER_INIT.
    pub size: usize,
    /// Height of the surface over the point, in units.
    pub surface_height: f64,
    /// Height of the bed under the point: minus infinity in deep open water. See wave_is_infinite.
    pub bed_height: f64,
    /// Gauge pressure, in pascals whatever the axes: 0 on and above the surface.
    pub pressure: f64,
    /// In units/s. Above the surface it is the surface's.
    pub velocity: wave_vec3,
    /// Of the basin's water, in kg/m^3.
    pub density: f64,
}

records!(wave_sample, wave_water);

/// The water's height at a world point in units, or on dry land the bed's.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_height(
    surface: Option<&wave_surface>,
    point: wave_vec2,
    height: Out<f64>,
) -> wave_status {
    guard(|| {
        write_output(height, "height", || {
            query_point(surface, point, |s, p| s.height(p), |h, to| to.length(h))
        })
    })
}

/// wave_surface_height for many points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_height_batch(
    surface: Option<&wave_surface>,
    points: wave_points,
    heights: *mut f64,
    stride: usize,
) -> wave_status {
    guard(|| {
        let (surface, axes) = borrow_surface(surface)?;
        let query = |points: &[DVec2], out: &mut [f64]| surface.height_into(points, out);
        // SAFETY: the caller passes points, and room for a double for each.
        unsafe {
            let out = OutArray::plain(heights, points.count, stride, "heights")?;
            Points::new(points, axes, "points")?.run_in_place(&out, query, |h, to| to.length(h))
        }
    })
}

/// How far the water at a rest point has moved, in units. Its height is measured from the level.
#[unsafe(no_mangle)]
pub extern "C" fn wave_surface_displacement(
    surface: Option<&wave_surface>,
    rest: wave_vec2,
    displacement: Out<wave_vec3>,
) -> wave_status {
    guard(|| {
        write_output(displacement, "displacement", || {
            query_point(surface, rest, |s, p| s.displacement(p), vector)
        })
    })
}

/// wave_surface_displacement for many points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_displacement_batch(
    surface: Option<&wave_surface>,
    points: wave_points,
    displacements: *mut wave_vec3,
    stride: usize,
) -> wave_status {
    guard(|| {
        let (surface, axes) = borrow_surface(surface)?;
        let query = |points: &[DVec2], out: &mut [DVec3]| surface.displacement_into(points, out);
        // SAFETY: the caller passes points, and room for three doubles for each.
        unsafe {
            let out = OutArray::plain(displacements, points.count, stride, "displacements")?;
            Points::new(points, axes, "points")?.run_in_place(&out, query, vector)
        }
    })
}

/// Height, normal, velocity and crest factor at a world point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_sample(
    surface: Option<&wave_surface>,
    point: wave_vec2,
    sample: *mut wave_sample,
) -> wave_status {
    let query = || query_point(surface, point, |s, p| s.sample(p), wave_sample::new);
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(sample, "sample", query) })
}

/// wave_surface_sample for many points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_sample_batch(
    surface: Option<&wave_surface>,
    points: wave_points,
    samples: *mut wave_sample,
    stride: usize,
) -> wave_status {
    // SAFETY: the caller passes points, and room for a sample of each.
    unsafe { sample_all(surface, points, (samples, stride), &|s, p, out| s.sample_into(p, out)) }
}

/// wave_surface_sample for a rest point. It is quicker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_sample_rest(
    surface: Option<&wave_surface>,
    rest: wave_vec2,
    sample: *mut wave_sample,
) -> wave_status {
    let query = || query_point(surface, rest, |s, p| s.sample_rest(p), wave_sample::new);
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(sample, "sample", query) })
}

/// wave_surface_sample_rest for many points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_sample_rest_batch(
    surface: Option<&wave_surface>,
    points: wave_points,
    samples: *mut wave_sample,
    stride: usize,
) -> wave_status {
    // SAFETY: the caller passes points, and room for a sample of each.
    unsafe {
        sample_all(surface, points, (samples, stride), &|s, p, out| s.sample_rest_into(p, out))
    }
}

/// Pressure and orbital velocity at a point in the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_water(
    surface: Option<&wave_surface>,
    point: wave_vec3,
    water: *mut wave_water,
) -> wave_status {
    let query = || query_point(surface, point, |s, p| s.water(p), wave_water::new);
    // SAFETY: the caller passes a record.
    guard(|| unsafe { write_record(water, "water", query) })
}

/// wave_surface_water for many points, which have three coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_water_batch(
    surface: Option<&wave_surface>,
    points: wave_points,
    waters: *mut wave_water,
    stride: usize,
) -> wave_status {
    guard(|| {
        let (surface, axes) = borrow_surface(surface)?;
        // SAFETY: the caller passes points, and room for a record for each.
        let (out, points) = unsafe {
            (
                OutArray::records(waters, points.count, stride, "waters")?,
                Points::new(points, axes, "points")?,
            )
        };
        points.run(&out, |points, out| surface.water_into(points, out), wave_water::new)
    })
}

/// Finds where a ray first crosses the surface, from above or below. `direction` need not be of unit
/// length, and `max_distance` may be WAVE_UNSET or infinite for no limit. `distance` is in units, or
/// WAVE_UNSET for a miss. `sample`, which may be NULL, is written only on a hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_cast_ray(
    surface: Option<&wave_surface>,
    origin: wave_vec3,
    direction: wave_vec3,
    max_distance: f64,
    distance: Out<f64>,
    sample: *mut wave_sample,
) -> wave_status {
    let cast = || {
        let (surface, axes) = borrow_surface(surface)?;
        // SAFETY: the caller passes a record or null.
        let out =
            unsafe { OutArray::records(sample, usize::from(!sample.is_null()), 0, "sample")? };
        let (to, from) = (axes.inward(), axes.outward());
        let (origin, direction) = (to.vector(origin.into()), to.direction(direction.into()));
        let limit = given_length(max_distance, to).unwrap_or(f64::INFINITY);
        let hit = surface.cast_ray(origin, direction, limit)?;
        out.put(0, hit.map(|hit| wave_sample::new(hit.sample, from)));
        Ok(hit.map_or(WAVE_UNSET, |hit| from.length(hit.distance)))
    };
    guard(|| write_output(distance, "distance", cast))
}

/// wave_surface_sample_batch in plain double precision, unfiltered. It is far slower, it allocates,
/// and no GPU reproduces its bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_precise_batch(
    surface: Option<&wave_surface>,
    points: wave_points,
    samples: *mut wave_sample,
    stride: usize,
) -> wave_status {
    // SAFETY: the caller passes points, and room for a sample of each.
    unsafe { sample_precisely(surface, points, (samples, stride), Precise::sample) }
}

/// wave_surface_precise_batch for rest points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_surface_precise_rest_batch(
    surface: Option<&wave_surface>,
    points: wave_points,
    samples: *mut wave_sample,
    stride: usize,
) -> wave_status {
    // SAFETY: the caller passes points, and room for a sample of each.
    unsafe { sample_precisely(surface, points, (samples, stride), Precise::sample_rest) }
}

#[inline(always)]
pub(crate) fn query_point<P: batch::Point, A, T>(
    surface: Option<&wave_surface>,
    point: impl Into<P>,
    query: impl FnOnce(&Surface<'_>, P) -> A,
    convert: impl FnOnce(A, Conversion) -> T,
) -> Result<T> {
    let (surface, axes) = borrow_surface(surface)?;
    Ok(convert(query(surface, batch::point(point, axes, "point")?), axes.outward()))
}

type Outcome = std::result::Result<(), Error>;

type SampleQuery<'a> = dyn Fn(&Surface<'_>, &[DVec2], &mut [Sample]) -> Outcome + 'a;

/// # Safety
/// `points` can be read, and `samples` is null or has room for a record for each.
#[inline(never)]
unsafe fn sample_all(
    surface: Option<&wave_surface>,
    points: wave_points,
    (samples, stride): (*mut wave_sample, usize),
    query: &SampleQuery<'_>,
) -> wave_status {
    guard(|| {
        let (surface, axes) = borrow_surface(surface)?;
        // SAFETY: the caller's promise.
        let (out, points) = unsafe {
            (
                OutArray::records(samples, points.count, stride, "samples")?,
                Points::new(points, axes, "points")?,
            )
        };
        points.run(&out, |points, out| query(surface, points, out), wave_sample::new)
    })
}

/// # Safety
/// As [`sample_all`].
unsafe fn sample_precisely(
    surface: Option<&wave_surface>,
    points: wave_points,
    samples: (*mut wave_sample, usize),
    query: fn(&Precise, DVec2) -> Sample,
) -> wave_status {
    // It is made first, so that its stack and the batch's do not add up.
    let mut precise = None;
    let status = guard(|| borrow_surface(surface).map(|(it, _)| precise = Some(Precise::new(it))));
    let Some(precise) = precise else { return status };
    let each = |_: &Surface<'_>, points: &[DVec2], out: &mut [Sample]| {
        out.iter_mut().zip(points).for_each(|(sample, &point)| *sample = query(&precise, point));
        Ok(())
    };
    // SAFETY: the caller's promise.
    unsafe { sample_all(surface, points, samples, &each) }
}

#[inline(always)]
pub(crate) fn vector(vector: DVec3, to: Conversion) -> wave_vec3 {
    to.vector(vector).into()
}

impl wave_sample {
    #[inline(always)]
    pub(crate) fn new(sample: Sample, to: Conversion) -> Self {
        Self {
            size: 0,
            position: vector(sample.position, to),
            rest: to.planar(sample.rest).into(),
            normal: to.direction(sample.normal).into(),
            velocity: vector(sample.velocity, to),
            crest: sample.crest,
            residual: to.length(sample.residual),
            depth: to.length(sample.depth),
            level: to.length(sample.level),
            current: to.planar(sample.current).into(),
            folded: sample.folded.into(),
            wet: sample.wet.into(),
        }
    }
}

impl wave_water {
    #[inline(always)]
    fn new(water: Water, to: Conversion) -> Self {
        Self {
            size: 0,
            surface_height: to.length(water.surface_height),
            bed_height: to.length(water.bed_height),
            pressure: water.pressure,
            velocity: vector(water.velocity, to),
            density: water.density,
        }
    }
}
