//! Frustum culling.

use glam::{Mat4, Vec3, Vec4};

/// The four side planes, with inward normals. Positions are relative to the main eye.
#[derive(Clone, Copy)]
pub struct Frustum([Vec4; 4]);

impl Frustum {
    pub fn new(to_clip: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| to_clip.row(row));
        Self([w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length()))
    }

    /// Whether any of a sphere may be in view.
    pub fn sees(&self, (centre, radius): (Vec3, f32)) -> bool {
        let centre = centre.extend(1.0);
        self.0.iter().all(|plane| plane.dot(centre) >= -radius)
    }
}
