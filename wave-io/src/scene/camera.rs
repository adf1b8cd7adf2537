//! `[camera]`: the viewpoint.

use super::{Table, Writer};
use crate::Error;
use glam::{DVec3, dvec3};
use wave_core::limits::POSITION;

/// A look-at camera with no roll. By default it is 7 m above the water and faces the origin and the
/// oncoming waves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is, in metres.
    pub eye: DVec3,
    /// The point in the middle of the picture, in metres.
    pub target: DVec3,
    /// Vertical field of view, from 0.1 to 170 degrees.
    pub fov: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { eye: dvec3(36.0, 7.0, 20.0), target: DVec3::ZERO, fov: 45.0 }
    }
}

/// The default camera rises with the water's `level`.
pub(super) fn read(root: &Table<'_>, level: f64) -> Result<Camera, Error> {
    let mut camera = Camera::default();
    camera.eye.y = (camera.eye.y + level).min(*POSITION.end());
    camera.target.y += level;
    let Some(table) = root.table("camera", &["eye", "target", "fov"])? else { return Ok(camera) };
    for (key, point) in [("eye", &mut camera.eye), ("target", &mut camera.target)] {
        *point = table.get::<[f64; 3]>(key)?.map_or(*point, DVec3::from);
        for coordinate in point.to_array() {
            table.check(key, coordinate, POSITION, "m")?;
        }
    }
    if camera.eye.distance(camera.target) < 1e-3 {
        return Err(table.refuse("target", "must be at least 1 mm from eye"));
    }
    camera.fov = table.get_in("fov", 0.1..=170.0, "degrees")?.unwrap_or(camera.fov);
    Ok(camera)
}

pub(super) fn write(out: &mut Writer, camera: &Camera) {
    out.table("camera");
    out.set("eye", camera.eye.to_array().to_vec());
    out.set("target", camera.target.to_array().to_vec());
    out.set("fov", camera.fov);
}
