//! The tables, read for one attitude and one wetted area.

use super::level::Level;
use super::{Side, Tables};
use crate::float::smoothstep;
use crate::float::spatial::{Mat6, Vec6};
use crate::mesh::clip::WorldAxes;
use arrayvec::ArrayVec;
use core::ops::{Add, Mul};
use glam::DVec3;

/// A side counts once the square of its cosine with the surface's normal passes this. So an upright
/// hull has only one until it heels by 23°.
const LEAST_SQUARE: f64 = 0.15;

/// One side's share of a [`Blend`].
pub(in crate::float) struct Part<'a> {
    pub side: &'a Side,
    /// The side's axes. Afloat they turn with the hull, but stay level with the surface.
    pub frame: WorldAxes,
    pub weight: f64,
    /// Two levels, with shares that add up to 1.
    pub levels: [(&'a Level, f64); 2],
}

impl Part<'_> {
    /// A value between the two levels'.
    #[inline]
    pub fn mix<T: Add<Output = T> + Mul<f64, Output = T>>(&self, value: impl Fn(&Level) -> T) -> T {
        let [(lower, a), (upper, b)] = self.levels;
        value(lower) * a + value(upper) * b
    }
}

pub(in crate::float) struct Blend<'a> {
    /// Their weights add up to 1.
    pub parts: ArrayVec<Part<'a>, 4>,
    /// The weight of the level that is far from the surface.
    pub deep: f64,
}

impl Tables {
    /// The weight of the deep level, for a hull whose top is this far under the surface.
    pub fn deep_share(&self, cover: f64) -> f64 {
        smoothstep(0.0, self.deep_cover, cover)
    }

    /// For a surface with this normal in the hull's frame, this wetted area, and this much water
    /// over the hull's top.
    pub fn blend(&self, normal: DVec3, area: f64, cover: f64) -> Blend<'_> {
        let (deep, mut parts) = (self.deep_share(cover), ArrayVec::new());
        let weights = (normal * normal - LEAST_SQUARE).max(DVec3::ZERO);
        let weights = weights * ((1.0 - deep) / weights.element_sum());
        for axis in (0..3).filter(|&axis| weights[axis] > 0.0) {
            let side = self.side(normal, axis);
            let levels = side.between(area, |level| level.area);
            parts.push(Part { side, frame: side.levelled(normal), weight: weights[axis], levels });
        }
        if deep > 0.0 {
            let (side, levels) = (self.upright(), [(&self.deep, 1.0), (&self.deep, 0.0)]);
            parts.push(Part { side, frame: side.axes, weight: deep, levels });
        }
        Blend { parts, deep }
    }
}

impl Blend<'_> {
    /// The added mass over ρ, in the hull's axes.
    pub fn added_mass(&self) -> Mat6 {
        self.matrix(|level| &level.seakeeping.added_mass)
    }

    /// The radiation damping over ρ, in the hull's axes.
    pub fn damping(&self) -> Mat6 {
        self.matrix(|level| &level.seakeeping.damping)
    }

    fn matrix(&self, of: fn(&Level) -> &Mat6) -> Mat6 {
        let in_body = |Part { frame, weight, levels: [(lower, a), (upper, b)], .. }: &Part<'_>| {
            let (lower, upper, a, b) = (of(lower), of(upper), a * weight, b * weight);
            Mat6(core::array::from_fn(|row| lower.0[row] * a + upper.0[row] * b)).to_body(*frame)
        };
        let mut sum = in_body(&self.parts[0]);
        self.parts[1..].iter().for_each(|part| sum += in_body(part));
        sum
    }

    /// Twice the added mass's kinetic energy, over ρ.
    pub fn added_energy(&self, motion: Vec6) -> f64 {
        let energies = self.parts.iter().map(|part| {
            let motion = Vec6::new(
                part.frame.to_world(motion.linear()),
                part.frame.to_world(motion.angular()),
            );
            part.weight * part.mix(|level| level.seakeeping.added_mass.quadratic_form(motion))
        });
        energies.sum()
    }
}

impl Side {
    /// Its axes, turned by the least angle that points their Y along `normal`.
    pub fn levelled(&self, normal: DVec3) -> WorldAxes {
        let WorldAxes { x, up, z } = self.axes;
        let halfway = (up + normal) * (1.0 / (1.0 + up.dot(normal)));
        WorldAxes { x: x - halfway * normal.dot(x), up: normal, z: z - halfway * normal.dot(z) }
    }

    /// The two levels between which a rising `key` has this value, with their shares.
    pub fn between(&self, value: f64, key: fn(&Level) -> f64) -> [(&Level, f64); 2] {
        let inner = &self.levels[1..self.levels.len() - 1];
        let index = inner.iter().take_while(|level| key(level) < value).count();
        let (lower, upper) = (&self.levels[index], &self.levels[index + 1]);
        let share = ((value - key(lower)) / (key(upper) - key(lower)).max(1e-30)).clamp(0.0, 1.0);
        [(lower, 1.0 - share), (upper, share)]
    }
}
