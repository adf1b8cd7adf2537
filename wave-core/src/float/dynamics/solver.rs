//! One implicit step of a body in water, with a guard against gains in energy.
//!
//! Inertia, damping and stiffness form one linear system for the change in velocity. In the stepper
//! it is the trapezoidal rule, which adds no damping of its own, and it tends to backward Euler
//! where the step is too long for the motion. That is stable while the wetted surface changes
//! little, but not in water entry. So the solver evaluates the energy at the end of the step. If the
//! gain in buoyancy's potential and in the added mass's kinetic energy exceeds what the step
//! dissipates, it adds damping until it does not. This also models slamming: for a flat face it
//! amounts to an inelastic collision with the added mass.

use super::{Forces, cover};
use crate::GRAVITY;
use crate::float::load::Integrator;
use crate::float::spatial::{Mat6, Vec6};
use crate::float::state::rotation_from_vector;
use crate::float::tables::{Blend, Tables};
use crate::float::wetted::WaterSample;
use crate::float::{Body, Step};
use crate::mesh::clip::Displaced;
use core::array::from_fn;
use glam::DVec3;

/// The share of the body's inertia that is added to the extra damping, to keep it positive definite.
const REGULARISATION: f64 = 0.01;

/// The relative rounding error allowed for in an energy.
const ROUNDING: f64 = 1e-11;

/// The most doublings of the extra damping, and the most bisections of the last doubling.
const DOUBLINGS: usize = 60;
const BISECTIONS: usize = 4;

/// An excess of this share of the kinetic energy makes the stepper's step backward Euler.
const IMPACT: f64 = 0.05;

/// The share of the physical damping that a host's own numerical damping may stand in for.
const HOST_DAMPING: f64 = 0.8;

/// The share of the integrator's own loss that the guard counts. Counting all would soften a slam.
const CREDIT: f64 = 0.1;

/// A body at the start of a step, in its hull's frame and about its hull's centroid.
pub(super) struct Problem<'a> {
    pub body: &'a Body,
    pub tables: &'a Tables,
    pub samples: &'a [WaterSample],
    pub displaced: &'a Displaced,
    pub forces: &'a Forces,
    /// The world's up, and the surface's normal.
    pub up: DVec3,
    pub normal: DVec3,
    pub added_mass: &'a Mat6,
    /// The body's inertia with the water's added.
    pub inertia: &'a Mat6,
    pub motion: Vec6,
    /// All loads that are not the water's reaction: gravity, thrust and the caller's own.
    pub applied: Vec6,
    /// Whether it follows waves so closely that the guard has nothing to do.
    pub rides_gently: bool,
    pub step: Step,
    pub integrator: Integrator,
}

pub(super) struct Solution {
    /// The change in motion over the step.
    pub change: Vec6,
    /// The share of that change which enters the change in position.
    pub position_weight: f64,
    /// The mean load of [`Forces`] and of the added mass over the step.
    pub load: Vec6,
    /// What turns a further impulse into a change in motion.
    pub matrix: Mat6,
}

/// The parts of the linear system, as impulses over the step.
struct System<'a> {
    problem: &'a Problem<'a>,
    /// The impulse at constant velocity, without the stiffness term.
    impulse: Vec6,
    /// Damping, the share of the change in motion that it acts on, and the water's motion then.
    damping: Mat6,
    damping_weight: f64,
    damped_flow: Vec6,
    /// Stiffness, which acts on the mean motion, and the same for that.
    stiffness: Mat6,
    position_weight: f64,
    mean_flow: Vec6,
}

/// The energy that a step gains outside the linear model, and the energy that it dissipates, in
/// joules.
struct EnergyBalance<'a> {
    buoyancy: f64,
    entrained: f64,
    dissipated: f64,
    /// The tables at the end of the step.
    blend: Blend<'a>,
}

impl EnergyBalance<'_> {
    /// The net gain. Entraining water is an inelastic collision, which dissipates as much again as
    /// the water gains.
    fn excess(&self, buoyancy_factor: f64) -> f64 {
        self.buoyancy.max(buoyancy_factor * self.buoyancy) + 2.0 * self.entrained.max(0.0)
            - self.dissipated
    }
}

impl Problem<'_> {
    /// `depths` is scratch space, with an entry for each of the hull's points.
    pub fn solve(&self, depths: &mut [f64]) -> Solution {
        let system = self.system(0.0);
        let change = system.change(&system.stiffness);
        if self.rides_gently {
            return system.solution(change, &system.stiffness);
        }
        let balance = system.energy_balance(change, &system.stiffness, depths);
        if balance.excess(1.0) <= 0.0 {
            return system.solution(change, &system.stiffness);
        }
        let energy = 0.5 * self.inertia.quadratic_form(system.mean_motion(change));
        let impact = (balance.excess(1.0) / (IMPACT * energy).max(f64::MIN_POSITIVE)).min(1.0);
        self.system(impact).stiffen(&balance, change, impact, depths)
    }

    /// With `backward` at 1 the step is backward Euler.
    fn system(&self, backward: f64) -> System<'_> {
        let (forces, seconds) = (self.forces, self.step.seconds);
        let (damping, stiffness) =
            (forces.damping.matrix * seconds, forces.stiffness * (seconds * seconds));
        let diagonal = |matrix: &Mat6, i: usize| matrix.0[i].0[i];
        // The midpoint rule chatters where the step is longer than the motion's time scale.
        let rates = (0..6)
            .map(|i| (diagonal(&damping, i) + diagonal(&stiffness, i)) / diagonal(self.inertia, i));
        let rate = rates.fold(0.0, f64::max).min(1e9);
        let stiff = backward.max(1.0 - 1.0 / (1.0 + (rate * rate) * (rate * rate)));
        let damping_weight = 0.5 + 0.5 * stiff;
        let (position_weight, stiffness) = match self.integrator {
            Integrator::Own => (damping_weight, stiffness * damping_weight),
            Integrator::Host => {
                // A host's semi-implicit Euler has no numerical damping if θ is 1 less its weight. But
                // its energy then ripples, so θ goes that low only where real damping hides that.
                let weight = self.step.position_weight();
                let roots = Vec6(from_fn(|i| {
                    let hidden =
                        HOST_DAMPING * diagonal(&damping, i) / diagonal(&stiffness, i).max(1e-300);
                    let theta = (0.5 - hidden).max(1.0 - weight);
                    libm::sqrt(theta + (1.0 - theta) * stiff)
                }));
                (weight, stiffness.scaled(roots))
            }
        };
        // As in leapfrog, a velocity stands for the middle of the interval over which it moves the
        // body.
        let gained = Vec6::new(forces.acceleration * seconds, DVec3::ZERO);
        let damped_gain = gained * (damping_weight - position_weight + 0.5);
        let explicit = forces.explicit + forces.passive + forces.kirchhoff + forces.damping.drive;
        System {
            problem: self,
            impulse: explicit * seconds - damping * (self.motion - damped_gain),
            damping,
            damping_weight,
            damped_flow: forces.flow + damped_gain,
            stiffness,
            position_weight,
            mean_flow: forces.flow + gained * 0.5,
        }
    }
}

impl<'a> System<'a> {
    /// The change in motion over the step.
    fn change(&self, stiffness: &Mat6) -> Vec6 {
        let Problem { motion, applied, step, .. } = *self.problem;
        let impulse =
            self.impulse + applied * step.seconds - *stiffness * (motion - self.mean_flow);
        self.matrix(stiffness).solve(impulse)
    }

    fn matrix(&self, stiffness: &Mat6) -> Mat6 {
        *self.problem.inertia
            + self.damping * self.damping_weight
            + *stiffness * self.position_weight
    }

    /// The mean velocity relative to the water over the step.
    fn mean_motion(&self, change: Vec6) -> Vec6 {
        self.problem.motion + change * self.position_weight - self.mean_flow
    }

    fn solution(&self, change: Vec6, stiffness: &Mat6) -> Solution {
        let Problem { added_mass, step, .. } = *self.problem;
        let impulse = self.impulse
            - *added_mass * change
            - self.damping * (change * self.damping_weight)
            - *stiffness * self.mean_motion(change);
        Solution {
            change,
            position_weight: self.position_weight,
            load: impulse * (1.0 / step.seconds),
            matrix: self.matrix(stiffness),
        }
    }

    /// The energy balance at the pose in which the step would end, with the water translating
    /// rigidly.
    fn energy_balance(
        &self,
        change: Vec6,
        stiffness: &Mat6,
        depths: &mut [f64],
    ) -> EnergyBalance<'a> {
        let Problem { body, tables, samples, displaced, forces, up, motion, step, .. } =
            *self.problem;
        let (geometry, centre_of_mass) = (&body.hull.geometry, body.centre_of_mass());
        let (mean_motion, damped) =
            (self.mean_motion(change), motion + change * self.damping_weight - self.damped_flow);
        let gained = Vec6::new(
            forces.acceleration * (step.seconds * (1.0 - self.damping_weight)),
            DVec3::ZERO,
        );
        let (shift, last) =
            (mean_motion * step.seconds, motion + change - self.damped_flow - gained);
        let (inverse_rotation, spin) = match self.problem.integrator {
            Integrator::Own => (rotation_from_vector(-shift.angular()), last.angular()),
            Integrator::Host => {
                let inverse = step.inverse_rotation(motion.angular(), change.angular());
                (inverse, inverse * last.angular())
            }
        };
        let (new_up, rise) = (inverse_rotation * up, shift.velocity_at(centre_of_mass).dot(up));
        let tilt = new_up - up;
        let lift = rise - tilt.dot(centre_of_mass);
        let depths = &mut depths[..geometry.points().len()];
        for ((depth, sample), point) in depths.iter_mut().zip(samples).zip(geometry.points()) {
            *depth = sample.depth - lift - tilt.dot(*point);
        }
        let [potential, area] = geometry.potential_and_area(depths, new_up);
        let blend = tables.blend(
            inverse_rotation * self.problem.normal,
            area,
            cover(depths.iter().copied()),
        );

        let sliding =
            inverse_rotation * last.velocity_at(centre_of_mass) - spin.cross(centre_of_mass);
        let added_energy = forces.density * blend.added_energy(Vec6::new(sliding, spin));
        // With substeps the body rotates about an axis other than its final angular velocity, which
        // can move that velocity onto an axis of greater inertia.
        let spin_energy = |spin: DVec3| 0.5 * spin.dot(body.mass.inertia * spin);
        let spin_gain = spin_energy(spin) - (1.0 + ROUNDING) * spin_energy(last.angular());
        let before = displaced.depth_moment.dot(up);
        let slope = (displaced.depth_moment - displaced.moment).dot(up.cross(shift.angular()));
        let expected = before + slope - displaced.volume * shift.linear().dot(up);
        let rounding = ROUNDING * (before.abs() + potential.abs());
        let numerical = (self.position_weight - 0.5) * self.problem.inertia.quadratic_form(change);
        EnergyBalance {
            buoyancy: forces.density * GRAVITY * (potential - expected - rounding),
            entrained: 0.5
                * (added_energy - (1.0 + ROUNDING) * self.problem.added_mass.quadratic_form(last))
                + forces.kirchhoff.dot(shift)
                + spin_gain.max(0.0),
            dissipated: mean_motion.dot(self.damping * damped)
                + stiffness.quadratic_form(mean_motion)
                - forces.passive.dot(shift)
                + CREDIT * numerical,
            blend,
        }
    }

    /// Searches for about the least extra damping that leaves no gain in energy. `balance` is that
    /// of `change`, without any. `impact` is from 0 to 1.
    #[cold]
    fn stiffen(
        &self,
        balance: &EnergyBalance<'_>,
        change: Vec6,
        impact: f64,
        depths: &mut [f64],
    ) -> Solution {
        let Problem { inertia, forces, .. } = *self.problem;
        let mean_motion = self.mean_motion(change);
        let extra = balance.blend.added_mass() * forces.density + *inertia * REGULARISATION;

        // Counting buoyancy twice makes an impact as lossy as backward Euler, so that a small body
        // comes to rest instead of skipping in and out of the water.
        let mut attempt = |amount: f64| {
            let stiffness = self.stiffness + extra * amount;
            let change = self.change(&stiffness);
            (self.energy_balance(change, &stiffness, depths).excess(1.0 + impact) <= 0.0)
                .then(|| self.solution(change, &stiffness))
        };
        let mut sufficient = (1.1 * balance.excess(1.0))
            .min(0.25 * inertia.quadratic_form(mean_motion))
            / extra.quadratic_form(mean_motion).max(f64::MIN_POSITIVE);
        for doubling in 0..DOUBLINGS {
            if let Some(mut best) = attempt(sufficient) {
                let mut insufficient = 0.5 * sufficient;
                for _ in 0..BISECTIONS.min(2 * doubling) {
                    let middle = 0.5 * (insufficient + sufficient);
                    match attempt(middle) {
                        Some(solution) => (best, sufficient) = (solution, middle),
                        None => insufficient = middle,
                    }
                }
                return best;
            }
            sufficient *= 2.0;
        }
        // This much holds the body still relative to the water, where it cannot gain energy.
        let stiffness = self.stiffness + extra * sufficient;
        self.solution(self.change(&stiffness), &stiffness)
    }
}
