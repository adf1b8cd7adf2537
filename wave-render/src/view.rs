//! The camera.

use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{DVec3, DVec4, Mat4, Vec3};

use crate::error::{Error, check};

/// A camera.
///
/// Everything is drawn relative to its eye, so a scene 9,000 km out is as sharp as one at the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct View {
    /// Where the camera is in the world, in metres.
    pub eye: DVec3,
    /// Takes a world position minus the eye to view space, which looks down −Z with +Y up.
    pub rotation: Mat4,
    /// Takes view space to WebGPU's clip space, whose depth runs from 0 to 1. It may be perspective,
    /// orthographic or off-axis, with standard or reversed depth.
    pub projection: Mat4,
}

impl View {
    /// Distance from the eye to the near plane of [`View::look_at`], in metres.
    pub const NEAR: f32 = 0.05;

    /// A camera from a host's own matrices. Refuses any that cannot be inverted.
    pub fn new(eye: DVec3, rotation: Mat4, projection: Mat4) -> Result<Self, Error> {
        let view = Self { eye, rotation, projection };
        view.check().map(|()| view)
    }

    /// An upright perspective camera with reversed depth and no far plane. `fov` is vertical, from
    /// 0.1 to 170 degrees, and `aspect` is width over height. Looking straight down, −Z is up.
    pub fn look_at(eye: DVec3, target: DVec3, fov: f32, aspect: f32) -> Result<Self, Error> {
        check_position("eye", eye)?;
        check_position("target", target)?;
        check("fov", fov, 0.1..=170.0, "degrees")?;
        check("aspect", aspect, 0.00001..=100_000.0, "")?;
        let forward = (target - eye)
            .try_normalize()
            .ok_or_else(|| Error::new("target", "must differ from eye"))?
            .as_vec3();
        let vertical = forward.x.hypot(forward.z) < 1e-6;
        let up = if vertical { Vec3::Z * forward.y } else { Vec3::Y };
        let projection =
            directx::perspective_infinite_reverse(fov.to_radians(), aspect, Self::NEAR);
        Self::new(eye, look_to_mat4(Vec3::ZERO, forward, up), projection)
    }

    /// The camera of a planar reflection in a level mirror at height `level` (m). Its picture lines
    /// up with this one's pixel for pixel, and triangles wind the other way in it.
    pub fn mirrored(&self, level: f64) -> Self {
        Self {
            eye: self.eye.with_y(2.0 * level - self.eye.y),
            rotation: self.rotation * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0)),
            projection: self.projection,
        }
    }

    /// Takes a world position minus the eye to clip space.
    pub fn to_clip(&self) -> Mat4 {
        self.projection * self.rotation
    }

    /// The inverse of [`View::to_clip`], worked out in double precision.
    pub fn from_clip(&self) -> Mat4 {
        (self.projection.as_dmat4() * self.rotation.as_dmat4()).inverse().as_mat4()
    }

    /// The unit direction of view space's −Z axis, in the world.
    pub fn forward(&self) -> Vec3 {
        -self.rotation.row(2).truncate().normalize_or(Vec3::Z)
    }

    /// Whether nearer things have greater depth.
    pub fn is_reversed_z(&self) -> bool {
        // The sign of the derivative of depth, z/w, along view space's +Z.
        let (z, w) = (self.projection.z_axis, self.projection.w_axis);
        z.z * w.w > w.z * z.w
    }

    #[doc(hidden)]
    pub fn is_orthographic(&self) -> bool {
        self.projection.z_axis.w == 0.0
    }

    /// Whether triangles wind the other way in it.
    pub(crate) fn is_mirrored(&self) -> bool {
        let (x, y) = (self.projection.x_axis, self.projection.y_axis);
        self.rotation.determinant() * (x.x * y.y - x.y * y.x) < 0.0
    }

    /// A perspective camera's frustum has no near or far plane.
    pub(crate) fn frustum(&self) -> Frustum {
        let clip = self.to_clip().as_dmat4();
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip.row(row));
        let [near, far] = if self.is_orthographic() { [z, w - z] } else { [DVec4::W; 2] };
        Frustum([w + x, w - x, w + y, w - y, near, far])
    }

    /// The fields are public, so whatever draws with a view checks it again.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        check_position("eye", self.eye)?;
        for (field, matrix) in [("rotation", self.rotation), ("projection", self.projection)] {
            if !matrix.as_dmat4().determinant().is_normal() {
                return Err(Error::new(field, "must be finite and have an inverse"));
            }
        }
        Ok(())
    }
}

/// The planes that bound what a camera sees, relative to its eye and facing inward.
pub(crate) struct Frustum([DVec4; 6]);

impl Frustum {
    /// Whether a box may be in view, given its centre minus the eye and its half extents.
    pub(crate) fn sees(&self, centre: DVec3, half: DVec3) -> bool {
        self.0
            .iter()
            .all(|plane| plane.dot(centre.extend(1.0)) + plane.truncate().abs().dot(half) >= 0.0)
    }

    /// Whether all of such a box is in view.
    pub(crate) fn holds(&self, centre: DVec3, half: DVec3) -> bool {
        self.sees(centre, -half)
    }
}

/// Refuses NaN, and positions so far out that their squares would overflow in a shader.
pub fn check_position(field: &'static str, position: DVec3) -> Result<(), Error> {
    position.to_array().into_iter().try_for_each(|axis| check(field, axis, -1e9..=1e9, "m"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::dvec3;

    fn project(view: &View, point: DVec3) -> Vec3 {
        view.to_clip().project_point3((point - view.eye).as_vec3())
    }

    #[test]
    fn the_target_is_centred_even_straight_down_and_far_out() {
        let eye = dvec3(9e6, 5.0, -9e6);
        for offset in [DVec3::NEG_Y, DVec3::Y, dvec3(2e-6, -1.0, 0.0), dvec3(3.0, -1.0, 2.0)] {
            let view = View::look_at(eye, eye + offset, 50.0, 1.5).unwrap();
            assert!(project(&view, eye + offset).truncate().length() < 1e-5);
            assert!(view.forward().abs_diff_eq(offset.normalize().as_vec3(), 1e-5));
        }
    }

    #[test]
    fn a_mirrored_view_sees_a_point_where_the_view_sees_its_image() {
        let view = View::look_at(dvec3(0.0, 5.0, 9.0), DVec3::ZERO, 50.0, 1.5).unwrap();
        let image = project(&view, dvec3(1.0, -1.0, 2.0));
        assert!(project(&view.mirrored(1.0), dvec3(1.0, 3.0, 2.0)).abs_diff_eq(image, 1e-5));
    }

    #[test]
    fn the_direction_of_depth_is_read_from_the_projection() {
        for (projection, reversed) in [
            (directx::perspective(1.0, 1.0, 0.1, 100.0), false),
            (directx::perspective_infinite_reverse(1.0, 1.0, 0.1), true),
            (directx::orthographic(-1.0, 1.0, -1.0, 1.0, 0.0, 10.0), false),
            (directx::orthographic(-1.0, 1.0, -1.0, 1.0, 10.0, 0.0), true),
        ] {
            let view = View::new(DVec3::ZERO, Mat4::IDENTITY, projection).unwrap();
            assert_eq!(view.is_reversed_z(), reversed);
        }
    }

    #[test]
    fn bad_cameras_are_refused_by_name() {
        for (view, field) in [
            (View::look_at(DVec3::NAN, DVec3::X, 50.0, 1.0), "eye"),
            (View::look_at(DVec3::X, DVec3::X, 50.0, 1.0), "target"),
            (View::look_at(DVec3::Y, DVec3::X, 180.0, 1.0), "fov"),
            (View::look_at(DVec3::Y, DVec3::X, 50.0, f32::NAN), "aspect"),
            (View::new(DVec3::Y, Mat4::IDENTITY, Mat4::ZERO), "projection"),
        ] {
            assert_eq!(view.unwrap_err().field(), field);
        }
    }
}
