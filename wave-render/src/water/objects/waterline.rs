//! Where the surface meets an object.

use glam::{DVec2, DVec3, Vec2, Vec3Swizzles, dvec2};
use wave_core::{Sample, Surface, Water};

use super::Object;
use crate::arena::{Bump, CollectIn, List};

/// The water's height is read about this far apart over an object, in metres, and at most this
/// many times along each side.
const SPACING: f64 = 0.8;
const MAX_READINGS: usize = 9;

/// Speeds through the water, in m/s, at which a wake begins and is at its strongest.
pub const WAKE_SPEEDS: [f32; 2] = [0.45, 2.6];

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
    /// Empty for an object that is wholly above the surface or under it. The surface has this
    /// significant height, and its heights span at most `range`.
    pub fn new(
        object: &Object,
        surface: &Surface,
        (wave_height, range): (f64, f64),
        arena: &'a Bump,
    ) -> Self {
        let (middle, half) = object.extent();
        let water = surface.sample(middle.xz());
        let mut line = Self {
            middle: middle.xz(),
            water,
            wave_height: wave_height as f32,
            segments: List::new_in(arena),
        };
        let range = range.min(half.xz().length());
        let (height, range) =
            if water.wet { (water.position.y, range) } else { (water.level, range + wave_height) };
        if (middle.y - height).abs() < half.y + range {
            line.cut(object, surface, half.xz().max(DVec2::splat(1e-3)));
        }
        line
    }

    fn cut(&mut self, object: &Object, surface: &Surface, half: DVec2) {
        let count = ((2.0 * half.max_element() / SPACING) as usize + 2).min(MAX_READINGS);
        let step = 2.0 * half / (count - 1) as f64;
        let point = |index: usize| {
            let cell = dvec2((index % count) as f64, (index / count) as f64);
            (self.middle - half + step * cell).extend(0.0).xzy()
        };
        let arena = self.segments.bump();
        let points: List<DVec3> = (0..count * count).map(point).collect_in(arena);
        let mut found: List<Water> = points.iter().map(|_| Water::default()).collect_in(arena);
        // Unlike the height query, this continues under dry ground.
        if surface.water_into(&points, &mut found).is_err() {
            return;
        }
        let heights =
            found.iter().map(|water| (water.surface_height - self.water.position.y) as f32);
        let heights: List<f32> = heights.collect_in(arena);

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

    /// From 0 to 1, for a speed through the water. Orbital motion hides small wakes, so the thresholds
    /// rise with the waves.
    pub fn wake_strength(&self, speed: f32) -> f32 {
        let [slow, fast] = WAKE_SPEEDS.map(|speed| speed + 0.3 * self.wave_height.min(3.0));
        ((speed - slow) / (fast - slow)).clamp(0.0, 1.0)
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
