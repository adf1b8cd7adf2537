//! What a camera sees, and how finely: for culling and for levels of detail.

use glam::{Mat4, Vec3, Vec4, Vec4Swizzles};

/// Four sides and a floor, with inward normals.
type Planes = [Vec4; 5];

/// A plane that everything is inside of.
const OPEN: Vec4 = Vec4::W;

/// Positions are relative to the main eye.
#[derive(Clone, Copy)]
pub struct Frustum {
    planes: Planes,
    /// For a shadow map: where a caster must also be, to shade something in either of two views.
    casters: [Option<Planes>; 2],
    /// Gives the height of the view at a point, in metres.
    height: Vec4,
    /// The rows of its target.
    rows: f32,
}

impl Frustum {
    /// Nothing under the height `lowest` is seen.
    pub fn new(to_clip: Mat4, lowest: f32, rows: u32) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| to_clip.row(row));
        let planes = [w + x, w - x, w + y, w - y, Vec4::Y.with_w(-lowest)];
        Self {
            planes: planes.map(|plane| plane / plane.xyz().length()),
            casters: [Some([OPEN; 5]), None],
            height: 2.0 * w / y.xyz().length(),
            rows: rows as f32,
        }
    }

    /// Leaves out what cannot shade anything in `views`: all that lies outside a plane which the
    /// sunlight never crosses inwards. `margin` allows for the shadow's filter, in metres.
    pub fn shading(self, views: [Option<Frustum>; 2], to_sun: Vec3, margin: f32) -> Self {
        let keep = |plane: Vec4| {
            if plane.xyz().dot(to_sun) >= 0.0 { plane + margin * Vec4::W } else { OPEN }
        };
        Self { casters: views.map(|view| view.map(|view| view.planes.map(keep))), ..self }
    }

    /// Whether any of a sphere may be in view.
    pub fn sees(&self, (centre, radius): (Vec3, f32)) -> bool {
        self.holds(centre, |_| radius)
    }

    /// Whether any of a box along the axes may be in view.
    pub fn sees_box(&self, centre: Vec3, half: Vec3) -> bool {
        self.holds(centre, |normal| normal.abs().dot(half))
    }

    /// `reach` gives how far a shape extends from its centre along a normal.
    fn holds(&self, centre: Vec3, reach: impl Fn(Vec3) -> f32) -> bool {
        let is_inside = |planes: &Planes| {
            planes.iter().all(|plane| plane.dot(centre.extend(1.0)) >= -reach(plane.xyz()))
        };
        is_inside(&self.planes) && self.casters.iter().flatten().any(is_inside)
    }

    /// The view's height at this distance from the camera, in metres. Turning does not change it.
    pub fn height_at(&self, distance: f32) -> f32 {
        let growth = self.height.xyz().length();
        if growth > 0.0 { growth * distance } else { self.height.w }
    }

    /// The width of a pixel at this distance from the camera, in metres.
    pub fn pixel_at(&self, distance: f32) -> f32 {
        self.height_at(distance) / self.rows
    }
}

#[cfg(test)]
mod tests {
    use glam::camera::rh::{proj::directx, view::look_to_mat4};
    use glam::vec3;

    use super::*;

    #[test]
    fn a_caster_out_of_view_is_kept_only_if_its_shadow_can_come_into_view() {
        // It sees 45° either side of −Z, and the sun is low in +X.
        let view =
            Frustum::new(directx::perspective(90_f32.to_radians(), 1.0, 0.1, 1e3), f32::MIN, 100);
        let to_sun = vec3(1.0, 0.2, 0.0).normalize();
        let light = directx::orthographic(-99.0, 99.0, -99.0, 99.0, -99.0, 99.0)
            * look_to_mat4(Vec3::ZERO, -to_sun, Vec3::Y);
        let shadow = Frustum::new(light, f32::MIN, 99).shading([Some(view), None], to_sun, 0.0);
        let kept = [30.0, 0.0, -30.0].map(|x| shadow.sees((vec3(x, 0.0, -10.0), 1.0)));
        assert_eq!(kept, [true, true, false]);
        assert!(
            (view.pixel_at(50.0) - 1.0).abs() < 1e-5 && (shadow.pixel_at(7.0) - 2.0).abs() < 1e-5
        );
    }
}
