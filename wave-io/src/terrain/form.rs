//! One landform: a cross-section swept round a point, a path or an outline.

use super::noise::fractal;
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

/// What a [`Form`] does with the height that its profile gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormKind {
    /// The ground takes that height.
    #[default]
    Set,
    /// Lower ground is raised to it.
    Raise,
    /// Higher ground is cut down to it.
    Lower,
    /// It is added to the ground.
    Add,
    /// It is the share, from 0 to 1, of rain's wear that the ground takes.
    Erode,
}

impl FormKind {
    /// Each kind with its name in a scene file.
    pub const ALL: &[(&str, Self)] = &[
        ("set", Self::Set),
        ("raise", Self::Raise),
        ("lower", Self::Lower),
        ("add", Self::Add),
        ("erode", Self::Erode),
    ];
}

/// A hill, ridge, valley, basin or coast. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Form {
    /// How it changes the ground.
    pub kind: FormKind,
    /// One point, or a path through several. Their Y is added to the profile's heights.
    pub points: Vec<DVec3>,
    /// Whether the points are an outline, within which distances are negative.
    pub closed: bool,
    /// Distance from the points, height there, and the height of its noise, by rising distance.
    pub profile: Vec<[f64; 3]>,
    /// How far past the profile's end the form dies away.
    pub fade: f64,
    /// The difference in height over which raised or lowered ground is rounded into the rest.
    pub blend: f64,
    /// How far noise bends it sideways.
    pub wander: f64,
    /// The size of its noise's largest features.
    pub grain: f64,
    /// From 0, rolling noise, to 1, sharp ridges.
    pub ridged: f64,
}

impl Form {
    /// A smooth form with an abrupt end.
    pub fn new(kind: FormKind, points: Vec<DVec3>, profile: Vec<[f64; 3]>) -> Self {
        let (fade, blend, wander, grain, ridged) = (0.0, 0.0, 0.0, 50.0, 0.0);
        Self { kind, points, closed: false, profile, fade, blend, wander, grain, ridged }
    }

    /// The least and greatest corners of all that it can change.
    pub(super) fn bounds(&self) -> [DVec2; 2] {
        let end = self.profile.last().map_or(0.0, |[distance, ..]| distance.max(0.0));
        let reach = end + self.fade + 1.5 * self.wander;
        let grow = |[least, most]: [DVec2; 2], point: &DVec3| {
            [least.min(point.xz() - reach), most.max(point.xz() + reach)]
        };
        self.points.iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], grow)
    }

    /// The form's height at a point and how fully it acts there, if it does. `octaves` is how many
    /// of its noise the map can hold.
    pub(super) fn at(&self, point: DVec2, seed: u32, octaves: u32) -> Option<(f64, f64)> {
        let grain = point / self.grain;
        let mut bent = point;
        if self.wander > 0.0 {
            let bend = |axis| fractal(grain, seed.wrapping_add(axis), octaves.min(4), 0.0);
            bent += self.wander * dvec2(bend(1), bend(2));
        }
        let (distance, base) = self.nearest(bent);
        let beyond = distance - self.profile.last()?[0];
        if beyond > self.fade {
            return None;
        }
        let left = if beyond > 0.0 { 1.0 - beyond / self.fade } else { 1.0 };
        let (height, rough) = self.section(distance);
        let noise = if rough == 0.0 { 0.0 } else { fractal(grain, seed, octaves, self.ridged) };
        Some((base + height + rough * noise, left * left * (3.0 - 2.0 * left)))
    }

    /// What `ground` becomes where the form's height is `own`. `Erode` is the caller's.
    pub(super) fn shape(&self, ground: f64, own: f64) -> f64 {
        let overlap = (self.blend - (ground - own).abs()).max(0.0);
        let fillet = if overlap > 0.0 { overlap * overlap / (4.0 * self.blend) } else { 0.0 };
        match self.kind {
            FormKind::Set | FormKind::Erode => own,
            FormKind::Raise => ground.max(own) + fillet,
            FormKind::Lower => ground.min(own) - fillet,
            FormKind::Add => ground + own,
        }
    }

    /// The distance to the points, and their height nearby.
    fn nearest(&self, point: DVec2) -> (f64, f64) {
        let count = self.points.len();
        let (mut least, mut inside, mut sum, mut weights) = (f64::INFINITY, false, 0.0, 0.0);
        for first in 0..if self.closed { count } else { (count - 1).max(1) } {
            let (a, b) = (self.points[first], self.points[(first + 1) % count]);
            let (edge, offset) = (b.xz() - a.xz(), point - a.xz());
            let along = (offset.dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0);
            let squared = (offset - along * edge).length_squared();
            least = least.min(squared);
            let crosses = (a.z > point.y) != (b.z > point.y);
            inside ^= crosses && (edge.perp_dot(offset) > 0.0) == (edge.y > 0.0);
            // The nearest edge's height alone would leave a step on the inside of each bend.
            let mut weight = 1.0 / (squared + 1e-3);
            (0..3).for_each(|_| weight *= weight);
            sum += weight * (a.y + (b.y - a.y) * along);
            weights += weight;
        }
        (if inside && self.closed { -least.sqrt() } else { least.sqrt() }, sum / weights)
    }

    /// Height and roughness. Heights follow a curve that never overshoots (Fritsch and Butland).
    fn section(&self, distance: f64) -> (f64, f64) {
        let knots = &self.profile;
        let next = knots.partition_point(|knot| knot[0] <= distance);
        if next == 0 || next == knots.len() {
            let [_, height, rough] = knots[next.saturating_sub(1)];
            return (height, rough);
        }
        let secant = |end: usize| {
            let (from, to) = (knots.get(end.wrapping_sub(1))?, knots.get(end)?);
            Some((to[1] - from[1]) / (to[0] - from[0]))
        };
        let slope = |knot: usize| match (secant(knot), secant(knot + 1)) {
            (Some(left), Some(right)) if left * right > 0.0 => 2.0 * left * right / (left + right),
            _ => 0.0,
        };
        let (from, to) = (knots[next - 1], knots[next]);
        let (span, rise) = (to[0] - from[0], to[1] - from[1]);
        let t = (distance - from[0]) / span;
        let bow = (1.0 - t) * (slope(next - 1) * span - rise) - t * (slope(next) * span - rise);
        (from[1] + t * rise + t * (1.0 - t) * bow, from[2] + t * (to[2] - from[2]))
    }
}
