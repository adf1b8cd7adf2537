//! Objects in the water

use crate::batch::Points;
use crate::body::wave_state;
use crate::geometry::{read_axes, wave_axes, wave_points, wave_vec3};
use crate::hull::wave_hull;
use crate::memory::{Out, at_most, create, need, read_each, read_slice, records, write_output};
use crate::status::{Failure, Result, guard, wave_status};
use crate::surface::{borrow_surface, wave_surface};
use wave_core::axes::Axes;
use wave_core::glam::DVec3;
use wave_core::limits;
use wave_render::{Object, ObjectShape};

/// The shape of a thing that has foam round it, leaves a wake and throws spray. It is prepared once.
pub struct wave_shape(ObjectShape);

/// A thing that stands, floats or moves in the water.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_object {
    /// Set by WAVE_OBJECT_INIT.
    pub size: usize,
    /// Its shape.
    pub shape: *const wave_shape,
    /// Identifies it from frame to frame, so that it keeps its wake. No other object may share it.
    pub id: u64,
    /// Its pose and motion. A thing that is fixed has no velocity.
    pub state: wave_state,
    /// Stretches the shape along its own axes, by a positive factor each.
    pub scale: wave_vec3,
}

records!(wave_object);

impl Default for wave_object {
    fn default() -> Self {
        let scale = wave_vec3 { x: 1.0, y: 1.0, z: 1.0 };
        Self { size: 0, shape: std::ptr::null(), id: 0, state: wave_state::default(), scale }
    }
}

/// Makes a shape from triangles, which need not be closed: three indices for each, into points of three
/// coordinates. If `is_dry` is not 0, no water is drawn between its lowest triangle and its highest, so
/// close an open boat with a lid at the gunwale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_shape_create(
    vertices: wave_points,
    indices: *const u32,
    index_count: usize,
    is_dry: u32,
    axes: Option<&wave_axes>,
    shape: Out<*mut wave_shape>,
) -> wave_status {
    let make = || {
        at_most(index_count, 3 * limits::TRIANGLES, "indices")?;
        // SAFETY: the caller passes points, and so many indices.
        let (vertices, indices) = unsafe {
            (
                Points::<DVec3>::new(vertices, read_axes(axes)?, "vertices")?
                    .to_vec(3 * limits::TRIANGLES)?,
                read_slice(indices, index_count, "indices")?,
            )
        };
        if !index_count.is_multiple_of(3)
            || indices.iter().any(|&index| index as usize >= vertices.len())
        {
            return Err(Failure::value("indices must come in threes, and name vertices"));
        }
        let triangles = indices
            .as_chunks()
            .0
            .iter()
            .map(|corners: &[u32; 3]| corners.map(|at| vertices[at as usize]));
        Ok(wave_shape(if is_dry != 0 {
            ObjectShape::dry(triangles)
        } else {
            ObjectShape::new(triangles)
        }?))
    };
    guard(|| create(shape, "shape", make))
}

/// Makes the dry shape of a hull of triangles.
#[unsafe(no_mangle)]
pub extern "C" fn wave_shape_from_hull(
    hull: Option<&wave_hull>,
    shape: Out<*mut wave_shape>,
) -> wave_status {
    guard(|| {
        create(shape, "shape", || Ok(wave_shape(ObjectShape::of_hull(&need(hull, "hull")?.hull)?)))
    })
}

/// Destroys a shape.
#[unsafe(no_mangle)]
pub extern "C" fn wave_shape_destroy(shape: Option<Box<wave_shape>>) {
    drop(shape);
}

/// Writes 1 if a point is in water, and 0 if it is over the surface, under the bed, or in one of up to 100,000
/// objects whose shape is dry. A shape's walls are found to within 2% of its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_is_in_water(
    surface: Option<&wave_surface>,
    objects: *const wave_object,
    object_count: usize,
    point: wave_vec3,
    is_in_water: Out<u32>,
) -> wave_status {
    let find = || {
        let (surface, axes) = borrow_surface(surface)?;
        let point = axes.inward().vector(point.into());
        wave_render::view::check_position("point", point)?;
        at_most(object_count, 100_000, "objects")?;
        let mut found = wave_render::is_in_water(surface, &[], point);
        // SAFETY: the caller passes so many objects.
        for object in unsafe { read_each(objects, object_count, "objects")? } {
            // SAFETY: their shapes are live.
            let object = unsafe { object?.to_core(axes)? };
            object.check()?;
            found &= !object.keeps_dry(point);
        }
        Ok(found.into())
    };
    guard(|| write_output(is_in_water, "is_in_water", find))
}

impl wave_object {
    /// # Safety
    /// `shape` is null or lives for `'a`.
    pub(crate) unsafe fn to_core<'a>(self, axes: Axes) -> Result<Object<'a>> {
        // SAFETY: the caller's promise.
        let (shape, to) = (need(unsafe { self.shape.as_ref() }, "shape")?, axes.inward());
        let scale = to.direction(self.scale.into()) * to.direction(DVec3::ONE);
        Ok(Object::new(self.id, &shape.0, self.state.to_core(to)).scaled(scale.as_vec3()))
    }
}
