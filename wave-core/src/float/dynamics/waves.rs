//! The water's motion under a hull, and the diffraction force.

use super::Forces;
use crate::float::spatial::{Mat6, Vec6};
use crate::float::tables::{Blend, Column, Level, MeanWater, Side, Tables};
use crate::float::wetted::WaterSample;
use crate::float::{Body, Hull};
use crate::mesh::clip::WorldAxes;
use crate::{GRAVITY, WATER_DENSITY};
use core::array::from_fn;
use glam::{DVec2, DVec3, dvec2, dvec3};

/// The steepest slope that a hull's coefficients are levelled with.
const MOST_SLOPE: f64 = 0.5;

/// A hull rides gently while no point of it moves through the surface at more than this Froude number
/// on its draft, nor can move by more than this share of its draft in a step. Radiation then takes
/// more energy than newly wetted faces could gain.
const GENTLE_FROUDE: f64 = 0.2;
const GENTLE_SHIFT: f64 = 0.05;

/// Nor may it turn by more than this in a step, in radians.
const GENTLE_TURN: f64 = 0.02;

/// The side that is up, and its waterline, draft and length when it floats at rest.
fn at_rest<'a>(body: &Body, tables: &'a Tables, up: DVec3) -> (&'a Side, DVec3) {
    let side = tables.uppermost(up);
    let [(lower, a), (upper, b)] =
        side.between(body.mass.mass / WATER_DENSITY, |level| level.volume);
    let sizes = |level: &Level| dvec3(level.waterline, level.draft, level.length);
    (side, sizes(lower) * a + sizes(upper) * b)
}

/// The points of a body's lattice, as offsets from its centroid in the world's axes.
pub(in crate::float) fn lattice_points<'a>(
    body: &Body,
    tables: &'a Tables,
    axes: WorldAxes,
) -> impl Iterator<Item = DVec3> + use<'a> {
    let (side, sizes) = at_rest(body, tables, axes.up);
    let frame = side.levelled(axes.up);
    let [x, z] = [frame.x, frame.z].map(|axis| axes.to_world(axis).with_y(0.0));
    side.lattice
        .points(sizes.x, sizes.y)
        .map(move |point| x * point.x + DVec3::Y * point.y + z * point.z)
}

/// The water's mean motion under a hull, in the hull's frame.
pub(super) struct Waves<'a> {
    side: &'a Side,
    pub velocity: DVec3,
    pub acceleration: DVec3,
    /// The surface's normal, and the gradient of its vertical velocity.
    pub normal: DVec3,
    slope_rate: DVec3,
    /// The hull's wetted length and its draft, at rest.
    pub size: DVec2,
}

impl<'a> Waves<'a> {
    /// Leaves in `columns` what the mean does not account for.
    pub fn read(
        (body, tables): (&Body, &'a Tables),
        samples: &[WaterSample],
        up: DVec3,
        cover: f64,
        columns: &mut [Column],
    ) -> Self {
        let (side, sizes) = at_rest(body, tables, up);
        let frame = side.levelled(up);
        let MeanWater { velocity, acceleration, slope, slope_rate } = side.lattice.read(
            (samples, frame),
            sizes.y,
            (cover, tables.deep_share(cover)),
            columns,
        );
        let slope = slope.clamp_length_max(MOST_SLOPE);
        Self {
            side,
            velocity: frame.to_body(velocity),
            // Where the lattice spans a waterfall or two basins, its differences mean nothing.
            acceleration: frame.to_body(acceleration.clamp_length_max(GRAVITY)),
            normal: frame.to_body(dvec3(-slope.x, 1.0, -slope.y)).normalize(),
            slope_rate: frame.to_body(dvec3(slope_rate.x, 0.0, slope_rate.y)),
            size: dvec2(sizes.z, sizes.y),
        }
    }

    /// Whether there are waves, and a hull with this motion through them follows the surface closely.
    /// In still water a step's energy is always checked.
    pub fn is_ridden_gently(&self, hull: &Hull, relative: Vec6, seconds: f64) -> bool {
        let tilting = (self.normal.cross(relative.angular()) - self.slope_rate).abs();
        let speed = relative.linear().dot(self.normal).abs()
            + 0.5 * tilting.dot(hull.bounds[1] - hull.bounds[0]);
        let draft = self.size.y;
        self.slope_rate.length_squared() > 1e-12
            && speed * speed < GENTLE_FROUDE * GENTLE_FROUDE * GRAVITY * draft
            && (speed + GRAVITY * seconds) * seconds < GENTLE_SHIFT * draft
            && relative.angular().length_squared() * seconds * seconds < GENTLE_TURN * GENTLE_TURN
    }

    /// Adds the force that the hull feels because it is in the waves' way. The mean velocity's part
    /// is left to the damping.
    pub fn add_diffraction(
        &self,
        blend: &Blend<'_>,
        added_mass: &Mat6,
        columns: &[Column],
        forces: &mut Forces,
    ) {
        // A hull that crosses a tilting surface must accelerate to stay on it.
        let crossing = 2.0 * (1.0 - blend.deep) * forces.relative.linear().dot(self.slope_rate);
        let acceleration = self.acceleration + self.normal * crossing.clamp(-GRAVITY, GRAVITY);
        let mut uneven = Vec6::default();
        for part in blend.parts.iter().filter(|part| core::ptr::eq(part.side, self.side)) {
            let load = part.mix(|level| {
                let mut sums = [Vec6::default(); 3];
                for (weights, column) in level.seakeeping.diffraction.iter().zip(columns) {
                    for term in 0..9 {
                        sums[term % 3] += weights.0[term] * column[term];
                    }
                }
                sums[0] + sums[1] + sums[2]
            });
            uneven += load.to_body(part.frame) * (part.weight * forces.density);
        }
        // No wave accelerates the water by more than g.
        let mass = added_mass.0[0].0[0] + added_mass.0[1].0[1] + added_mass.0[2].0[2];
        let uneven = Vec6(from_fn(|i| {
            let most = GRAVITY * libm::sqrt((mass * added_mass.0[i].0[i]).max(0.0));
            uneven.0[i].clamp(-most, most)
        }));
        forces.explicit += *added_mass * Vec6::new(acceleration, DVec3::ZERO) + uneven;
    }
}
