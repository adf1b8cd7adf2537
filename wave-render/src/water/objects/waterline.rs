//! Where the surface meets an object.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, dvec2};
use wave_core::{Sample, Surface};

use super::Object;
use crate::arena::{Bump, CollectIn, List};
use crate::water::basin::BasinState;

/// The water's height is read about this far apart over an object, in metres, and at most this
/// many times along each side.
const SPACING: f64 = 0.8;
const MAX_READINGS: usize = 9;

pub struct Waterline<'a> {
    /// The middle of the object's box in the world, and the water there.
    pub middle: DVec2,
    pub water: Sample,
    /// That water's significant height, in metres.
    pub wave_height: f32,
    /// In metres from `middle`, in no order.
    pub segments: List<'a, [Vec2; 2]>,
}

impl<'a> Waterline<'a> {
    /// Empty for an object that is wholly above the surface or under it.
    pub fn new(
        object: &Object,
        BasinState { surface, sea, levels, .. }: &BasinState,
        arena: &'a Bump,
    ) -> Self {
        let (middle, half) = object.extent();
        let water = surface.sample(middle.xz());
        let mut line = Self {
            middle: middle.xz(),
            water,
            wave_height: sea.height as f32,
            segments: List::new_in(arena),
        };
        let range = (2.0 * sea.reach.y + levels[1] - levels[0]).min(half.xz().length());
        let (height, range) =
            if water.wet { (water.position.y, range) } else { (water.level, range + sea.height) };
        if (middle.y - height).abs() < half.y + range {
            line.cut(object, surface, half.xz().max(DVec2::splat(1e-3)));
        }
        line
    }

    fn cut(&mut self, object: &Object, surface: &Surface, half: DVec2) {
        let count = ((2.0 * half.max_element() / SPACING) as usize + 2).min(MAX_READINGS);
        let step = 2.0 * half / (count - 1) as f64;
        let reading = |index: usize| {
            let at =
                self.middle - half + step * dvec2((index % count) as f64, (index / count) as f64);
            // Unlike the height query, this continues under dry ground.
            (surface.water(at.extend(0.0).xzy()).surface_height - self.water.position.y) as f32
        };
        let arena = self.segments.bump();
        let heights: List<f32> = (0..count * count).map(reading).collect_in(arena);

        let origin = DVec3::new(self.middle.x, self.water.position.y, self.middle.y);
        let (axes, offset) = (object.axes().as_mat3(), (object.state.position - origin).as_vec3());
        let (corner, per_step) = (half.as_vec2(), step.recip().as_vec2());
        let shape = &object.shape.0;
        let locate = |&vertex| {
            let at: glam::Vec3 = axes * vertex + offset;
            let cell = (at.xz() + corner) * per_step;
            let [x, z] = cell.to_array().map(|along| (along as usize).min(count - 2));
            let row = |z: usize| {
                let [left, right] = [x, x + 1].map(|x| heights[z * count + x]);
                left + (right - left) * (cell.x - x as f32)
            };
            (at.xz(), row(z) + (row(z + 1) - row(z)) * (cell.y - z as f32) - at.y)
        };
        // Each vertex's position and its depth.
        let located: List<(Vec2, f32)> = shape.vertices.iter().map(locate).collect_in(arena);
        for &[a, b, c] in &shape.triangles {
            let [a, b, c] = [a, b, c].map(|corner| located[corner as usize]);
            let ((lone, depth), others) = match [a.1 > 0.0, b.1 > 0.0, c.1 > 0.0] {
                [true, true, true] | [false, false, false] => continue,
                [x, y, _] if x == y => (c, [a, b]),
                [x, _, z] if x == z => (b, [a, c]),
                _ => (a, [b, c]),
            };
            self.segments.push(others.map(|other| lone.lerp(other.0, depth / (depth - other.1))));
        }
    }

    /// The middle of the rectangle round it that lies along `heading`, in the world, and half of
    /// that rectangle's length and width.
    pub fn rectangle(&self, heading: Vec2) -> (DVec2, Vec2) {
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for &end in self.segments.as_flattened() {
            let at = Vec2::new(heading.dot(end), heading.perp_dot(end));
            (low, high) = (low.min(at), high.max(at));
        }
        let half = (0.5 * (high - low)).max(Vec2::splat(0.02));
        (self.middle + heading.rotate(low.midpoint(high)).as_dvec2(), half)
    }
}
