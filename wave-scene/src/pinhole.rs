//! A calibrated camera in any pose.

use crate::error::{Result, ensure};
use wave_core::float::State;
use wave_core::glam::{DMat3, DQuat, DVec2, DVec3, Mat4, Vec4};
use wave_gpu::View;

/// An ideal camera. It looks along its own +X with +Y up, as a body does. Pixels are counted as in
/// OpenCV: right and down, from the centre of the top left one.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pinhole {
    /// In metres.
    pub position: DVec3,
    /// From its own axes to the world's. It need not be of unit length.
    pub rotation: DQuat,
    /// The focal length across and down, in pixels.
    pub focal_length: DVec2,
    /// The pixel that it looks at.
    pub principal_point: DVec2,
}

impl Pinhole {
    /// The camera in the world, if it was given in the frame of a body in this state.
    pub fn on(self, body: &State) -> Self {
        let turn = body.rotation.normalize();
        Self {
            position: body.position + turn * self.position,
            rotation: turn * self.rotation,
            ..self
        }
    }

    /// The picture's right and down, and the line of sight, in the world.
    pub fn optical_axes(&self) -> DMat3 {
        let [right, down, ahead] =
            [DVec3::Z, DVec3::NEG_Y, DVec3::X].map(|axis| self.rotation.normalize() * axis);
        DMat3::from_cols(right, down, ahead)
    }

    /// Its view, for a picture of this width and height.
    ///
    /// # Errors
    /// If its pose or its intrinsics are out of range.
    pub fn view(&self, size: [u32; 2]) -> Result<View> {
        State::at(self.position, self.rotation).check()?;
        let size = DVec2::from(size.map(f64::from));
        let scale = 2.0 * self.focal_length / size;
        let centre = 2.0 * (self.principal_point + 0.5) / size - 1.0;
        ensure!(
            scale.to_array().iter().all(|scale| (0.01..=2000.0).contains(scale)),
            "intrinsics must have focal lengths from 0.005 to 1000 times the picture's sides"
        );
        ensure!(
            centre.abs().cmple(DVec2::ONE).all(),
            "intrinsics must have the principal point within the picture"
        );
        let (scale, centre) = (scale.as_vec2(), centre.as_vec2());
        let ahead = Vec4::new(-centre.x, centre.y, 0.0, -1.0);
        let projection =
            Mat4::from_cols(Vec4::X * scale.x, Vec4::Y * scale.y, ahead, Vec4::Z * View::NEAR);
        let axes = self.optical_axes() * DMat3::from_diagonal(DVec3::new(1.0, -1.0, -1.0));
        Ok(View::new(self.position, Mat4::from_mat3(axes.transpose().as_mat3()), projection)?)
    }

    /// The least and the greatest pixel of what lies in front of the camera, of these triangles in the
    /// world. It may reach past the picture.
    pub fn bounds(&self, triangles: impl Iterator<Item = [DVec3; 3]>) -> Option<[DVec2; 2]> {
        let (to_camera, near) = (self.optical_axes().transpose(), f64::from(View::NEAR));
        let edges = triangles.flat_map(|corners| {
            let [a, b, c] = corners.map(|corner| to_camera * (corner - self.position));
            [(a, b), (b, c), (c, a)]
        });
        let seen = edges.flat_map(|(a, b)| {
            let crossing = || a.lerp(b, (near - a.z) / (b.z - a.z));
            [(a.z >= near).then_some(a), ((a.z >= near) != (b.z >= near)).then(crossing)]
        });
        (seen.flatten())
            .map(|point| [self.principal_point + self.focal_length * point.truncate() / point.z; 2])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }
}
