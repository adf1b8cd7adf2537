//! One implicit step of a body in water, with a guard against gains in energy.
//!
//! Added mass, damping and hydrostatic stiffness form one linear system for the change in velocity.
//! That is stable while the wetted surface changes little, but not in water entry. So the solver
//! evaluates the energy at the end of the step. If the gain in buoyancy's potential and in the
//! added mass's kinetic energy exceeds what the step dissipates, it adds stiffness on the faces
//! that are about to get wet, until it does not. This also models slamming: for a flat face it
//! amounts to an inelastic collision with the added mass.

use super::hydrodynamics::{Hydrodynamics, WATER_WEIGHT};
use crate::float::spatial::{Mat6, Vec6};
use crate::float::wetted::WaterSample;
use crate::float::{Hull, Step};
use crate::mesh::clip::Displaced;
use glam::{DMat3, DVec3};

/// The share of the body's inertia that is added to the extra stiffness, to keep it positive
/// definite.
const REGULARISATION: f64 = 0.01;

/// The relative rounding error allowed for in an energy.
const ROUNDING: f64 = 1e-11;

/// The most doublings of the extra stiffness, and the most bisections of the last doubling.
const DOUBLINGS: usize = 48;
const BISECTIONS: usize = 4;

/// A body at the start of a step, in its hull's frame and about its hull's centre.
pub(super) struct Problem<'a> {
    pub hull: &'a Hull,
    pub samples: &'a [WaterSample],
    pub displaced: &'a Displaced,
    pub water: &'a Hydrodynamics,
    pub up: DVec3,
    pub centre_of_mass: DVec3,
    /// The body's own inertia tensor.
    pub tensor: DMat3,
    /// The body's inertia with the water's added.
    pub inertia: Mat6,
    pub motion: Vec6,
    /// All loads that are not the water's reaction: gravity, thrust and the caller's own.
    pub applied: Vec6,
    pub step: Step,
}

pub(super) struct Solution {
    /// The motion at the end of the step.
    pub motion: Vec6,
    /// The water's mean load over the step.
    pub load: Vec6,
}

/// The parts of the linear system, as impulses over the step.
struct System<'a> {
    problem: &'a Problem<'a>,
    /// The water's impulse at constant velocity, without the stiffness term.
    impulse: Vec6,
    /// Damping, which acts on the final motion, and the water's motion then.
    damping: Mat6,
    final_flow: Vec6,
    /// Stiffness, which acts on the mean motion, and the water's mean motion.
    stiffness_term: Mat6,
    mean_flow: Vec6,
}

/// The energy that a step gains outside the linear model, and the energy that it dissipates, in
/// joules.
struct EnergyBalance {
    buoyancy: f64,
    entrained: f64,
    dissipated: f64,
}

impl EnergyBalance {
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
        let system = self.system();
        let change = system.change(&system.stiffness_term);
        let excess = system.energy_balance(change, &system.stiffness_term, depths).excess(1.0);
        if excess <= 0.0 {
            return system.solution(change, &system.stiffness_term);
        }
        system.stiffen(change, excess, depths)
    }

    fn system(&self) -> System<'_> {
        let (water, seconds) = (self.water, self.step.seconds);
        // As in leapfrog, a velocity stands for the middle of the interval over which it moves the
        // body.
        let gained = water.acceleration * seconds;
        let (mean_gain, final_gain) = (gained * 0.5, gained * (1.5 - self.step.position_weight()));
        let damping = water.damping.matrix * seconds;
        let explicit = water.pressure + water.added_mass * water.acceleration + water.damping.drive;

        // A theta method. θ = 1/2 conserves energy, but chatters if the heave period is shorter
        // than the step, so θ then tends to 1.
        let heave = Vec6::new(self.up, DVec3::ZERO);
        let heave_stiffness = seconds * seconds * water.stiffness.quadratic_form(heave);
        let theta =
            0.5 + 0.5 * heave_stiffness / (heave_stiffness + self.inertia.quadratic_form(heave));
        System {
            problem: self,
            impulse: explicit * seconds - damping * (self.motion - final_gain),
            damping,
            final_flow: water.flow + final_gain,
            stiffness_term: water.stiffness * (theta * seconds * seconds),
            mean_flow: water.flow + mean_gain,
        }
    }
}

impl System<'_> {
    /// The change in motion over the step.
    fn change(&self, stiffness_term: &Mat6) -> Vec6 {
        let Problem { inertia, motion, applied, step, .. } = *self.problem;
        let impulse =
            self.impulse + applied * step.seconds - *stiffness_term * (motion - self.mean_flow);
        (inertia + self.damping + *stiffness_term * step.position_weight()).solve(impulse)
    }

    /// The mean velocity relative to the water over the step.
    fn mean_motion(&self, change: Vec6) -> Vec6 {
        self.problem.motion + change * self.problem.step.position_weight() - self.mean_flow
    }

    fn solution(&self, change: Vec6, stiffness_term: &Mat6) -> Solution {
        let Problem { water, motion, step, .. } = *self.problem;
        let impulse = self.impulse
            - (water.added_mass + self.damping) * change
            - *stiffness_term * self.mean_motion(change);
        Solution { motion: motion + change, load: impulse * (1.0 / step.seconds) }
    }

    /// The energy balance at the pose in which the step would end, with the water translating
    /// rigidly. Leaves the points' depths in that pose in `depths`.
    fn energy_balance(
        &self,
        change: Vec6,
        stiffness_term: &Mat6,
        depths: &mut [f64],
    ) -> EnergyBalance {
        let Problem { hull, samples, displaced, water, up, centre_of_mass, motion, step, .. } =
            *self.problem;
        let (mean_motion, last) = (self.mean_motion(change), motion + change - self.final_flow);
        let shift = mean_motion * step.seconds;
        let inverse_rotation = step.inverse_rotation(motion.angular(), change.angular());
        let (new_up, rise) = (inverse_rotation * up, shift.velocity_at(centre_of_mass).dot(up));
        let tilt = new_up - up;
        let lift = rise - tilt.dot(centre_of_mass);
        for ((depth, sample), point) in depths.iter_mut().zip(samples).zip(hull.geometry.points()) {
            *depth = sample.depth - lift - tilt.dot(*point);
        }

        let spin = inverse_rotation * last.angular();
        let sliding =
            inverse_rotation * last.velocity_at(centre_of_mass) - spin.cross(centre_of_mass);
        let scaled_motion = Vec6::new(sliding, spin).scaled(hull.added_mass_scale);
        // With substeps the body rotates about an axis other than its final angular velocity, which
        // can move that velocity onto an axis of greater inertia.
        let spin_energy = |spin: DVec3| 0.5 * spin.dot(self.problem.tensor * spin);
        let spin_gain = spin_energy(spin) - (1.0 + ROUNDING) * spin_energy(last.angular());
        let [potential, added_energy] = hull.geometry.energies(depths, new_up, scaled_motion);

        let before = displaced.depth_moment.dot(up);
        let slope = (displaced.depth_moment - displaced.moment).dot(up.cross(shift.angular()));
        let expected = before + slope - displaced.volume * shift.linear().dot(up);
        let rounding = ROUNDING * (before.abs() + potential.abs());
        EnergyBalance {
            buoyancy: WATER_WEIGHT * (potential - expected - rounding),
            entrained: 0.5
                * (hull.added_mass_density() * added_energy
                    - water.added_mass.quadratic_form(last))
                + spin_gain.max(0.0),
            dissipated: mean_motion.dot(self.damping * last)
                + stiffness_term.quadratic_form(mean_motion),
        }
    }

    /// Searches for about the least extra stiffness that leaves no gain in energy. `depths` are
    /// those after `change`.
    #[cold]
    fn stiffen(&self, change: Vec6, excess: f64, depths: &mut [f64]) -> Solution {
        let Problem { hull, samples, inertia, up, motion, step, .. } = *self.problem;
        let mean_motion = self.mean_motion(change);
        let new_up = step.inverse_rotation(motion.angular(), change.angular()) * up;
        let gained = hull.geometry.added_volume_gain((samples, up), (depths, new_up));
        let extra =
            gained.scaled(hull.added_mass_scale) * crate::WATER_DENSITY + inertia * REGULARISATION;

        // Counting buoyancy twice makes the step as lossy as backward Euler, so that a small body
        // comes to rest instead of skipping in and out of the water.
        let mut attempt = |amount: f64| {
            let stiffness_term = self.stiffness_term + extra * amount;
            let change = self.change(&stiffness_term);
            (self.energy_balance(change, &stiffness_term, depths).excess(2.0) <= 0.0)
                .then(|| self.solution(change, &stiffness_term))
        };
        let mut sufficient = excess.min(0.25 * inertia.quadratic_form(mean_motion))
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
        // This stiffness holds the body still relative to the water, where it cannot gain energy.
        let stiffness_term = self.stiffness_term + extra * sufficient;
        self.solution(self.change(&stiffness_term), &stiffness_term)
    }
}
