//! The shadows of a host's clouds.

use glam::{DVec2, Vec4};

use super::textures::{Role, check_texture};
use crate::error::{Error, check};
use crate::gpu::{Device, Texture};

/// The shadows of clouds, as a map that lies on the water and tiles. Move its origin to make them drift.
///
/// **Experimental.**
#[derive(Debug)]
#[non_exhaustive]
pub struct CloudMap<'a, T = Texture> {
    /// Red is the share of direct light that gets through. Columns run along +X and rows along +Z.
    pub texture: &'a T,
    /// The x and z of its first corner, in metres.
    pub origin: DVec2,
    /// Its size along x and z, in metres. A negative size runs the other way.
    pub extent: DVec2,
}

impl<T> Clone for CloudMap<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for CloudMap<'_, T> {}

impl<'a, T> CloudMap<'a, T> {
    /// A map with these fields.
    pub fn new(texture: &'a T, origin: DVec2, extent: DVec2) -> Self {
        Self { texture, origin, extent }
    }
}

impl CloudMap<'_> {
    /// The offset and the scale that take a position relative to `eye` into the map.
    pub(crate) fn mapping(&self, eye: DVec2) -> Vec4 {
        let offset = ((eye - self.origin) / self.extent).fract_gl();
        Vec4::from((offset.as_vec2(), self.extent.recip().as_vec2()))
    }

    pub(super) fn check(&self, device: &Device) -> Result<(), Error> {
        for axis in 0..2 {
            check("origin", self.origin[axis], -1e12..=1e12, "m")?;
            check("extent", self.extent[axis].abs(), 1.0..=1e7, "m either way")?;
        }
        check_texture(device, "clouds", self.texture, Role::Filterable, 1)
    }
}
