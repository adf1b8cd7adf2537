//! One step of a body in water, solved implicitly, and held to the energy that it began with.
//!
//! Added mass, damping and buoyancy's stiffness go into one linear system for the change in
//! velocity. That is stable while the wet shape stays much the same, which a body that falls in
//! does not do. So the solver then looks at where the step would end. If buoyancy's energy there,
//! and that of the water newly set moving, exceed what the step's damping pays for, it stiffens the
//! faces that are about to get wet until they do not. This is also the slam of water entry: for a
//! flat face it comes to an inelastic collision with the added mass.

use super::reaction::{Reaction, WATER_WEIGHT};
use super::six::{Mat6, Vec6};
use super::state::turn;
use super::wetted::Reading;
use super::{Hull, Step};
use crate::mesh::cut::Displaced;
use glam::{DMat3, DQuat, DVec3};

/// While stiffening, how much of the body's whole inertia resists beside the newly wet faces'.
const BACKSTOP: f64 = 0.01;

/// The share of an energy by which it may seem to grow through rounding alone.
const ROUNDING: f64 = 1e-11;

/// How often the stiffening may be doubled, and how often the last doubling is then halved.
const DOUBLINGS: usize = 48;
const HALVINGS: usize = 4;

/// A body at the start of a step, in its hull's frame and about its hull's centre.
pub(super) struct Problem<'a> {
    pub hull: &'a Hull,
    pub readings: &'a [Reading],
    pub displaced: &'a Displaced,
    pub water: &'a Reaction,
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
    /// The water's impulse if the motion did not change, less the springs'.
    impulse: Vec6,
    /// Damping, which acts on the final motion, and the water's motion then.
    damping: Mat6,
    final_flow: Vec6,
    /// Stiffness, which acts on the mean motion, and the water's mean motion.
    springs: Mat6,
    mean_flow: Vec6,
}

/// What the step gains that the linear system does not know of, and what it dissipates, in joules.
struct Audit {
    buoyancy: f64,
    entrained: f64,
    dissipated: f64,
}

impl Audit {
    /// Setting water moving is inelastic: it loses as much again as the water gains.
    fn excess(&self, caution: f64) -> f64 {
        self.buoyancy.max(caution * self.buoyancy) + 2.0 * self.entrained.max(0.0) - self.dissipated
    }
}

impl Problem<'_> {
    /// `depths` is room for one number for each of the hull's points.
    pub fn solve(&self, depths: &mut [f64]) -> Solution {
        let system = self.system();
        let change = system.change(&system.springs);
        let excess = system.audit(change, &system.springs, depths).excess(1.0);
        if excess <= 0.0 {
            return system.solution(change, &system.springs);
        }
        system.stiffen(change, excess, depths)
    }

    fn system(&self) -> System<'_> {
        let (water, seconds) = (self.water, self.step.seconds);
        // Velocities belong to the middle of the time that they move the body for.
        let gained = water.acceleration * seconds;
        let (mean_gain, final_gain) = (gained * 0.5, gained * (1.5 - self.step.promptness()));
        let damping = water.damping.matrix * seconds;
        let explicit = water.pressure + water.added_mass * water.acceleration + water.damping.drive;

        // Buoyancy from the middle of the step makes no energy and loses least. A body that would
        // bob within one step takes it from nearer the end, or it would chatter.
        let heave = Vec6::new(self.up, DVec3::ZERO);
        let bob = seconds * seconds * water.stiffness.square(heave);
        let ahead = 0.5 + 0.5 * bob / (bob + self.inertia.square(heave));
        System {
            problem: self,
            impulse: explicit * seconds - damping * (self.motion - final_gain),
            damping,
            final_flow: water.flow + final_gain,
            springs: water.stiffness * (ahead * seconds * seconds),
            mean_flow: water.flow + mean_gain,
        }
    }
}

impl System<'_> {
    /// The change in motion over the step.
    fn change(&self, springs: &Mat6) -> Vec6 {
        let Problem { inertia, motion, applied, step, .. } = *self.problem;
        let impulse = self.impulse + applied * step.seconds - *springs * (motion - self.mean_flow);
        (inertia + self.damping + *springs * step.promptness()).solve(impulse)
    }

    /// The motion through the water that carries the body from its first pose to its last.
    fn travel(&self, change: Vec6) -> Vec6 {
        self.problem.motion + change * self.problem.step.promptness() - self.mean_flow
    }

    /// Undoes the step's turn, which is made in parts while the spin changes.
    fn unturn(&self, change: Vec6) -> DQuat {
        let Problem { motion, step, .. } = *self.problem;
        let parts = step.substeps as f64;
        (1..=step.substeps).fold(DQuat::IDENTITY, |so_far, part| {
            let spin = motion.angular() + change.angular() * (part as f64 / parts);
            so_far * turn(spin * (-step.seconds / parts))
        })
    }

    fn solution(&self, change: Vec6, springs: &Mat6) -> Solution {
        let Problem { water, motion, step, .. } = *self.problem;
        let impulse = self.impulse
            - (water.added_mass + self.damping) * change
            - *springs * self.travel(change);
        Solution { motion: motion + change, load: impulse * (1.0 / step.seconds) }
    }

    /// Moves the hull to where the step would end, through water that moves as a whole, and leaves
    /// its points' depths there in `depths`.
    fn audit(&self, change: Vec6, springs: &Mat6, depths: &mut [f64]) -> Audit {
        let Problem { hull, readings, displaced, water, up, centre_of_mass, motion, step, .. } =
            *self.problem;
        let (travel, last) = (self.travel(change), motion + change - self.final_flow);
        let shift = travel * step.seconds;
        let unturn = self.unturn(change);
        let (new_up, rise) = (unturn * up, shift.at(centre_of_mass).dot(up));
        let tilt = new_up - up;
        let lift = rise - tilt.dot(centre_of_mass);
        for ((depth, reading), point) in depths.iter_mut().zip(readings).zip(hull.shape.points()) {
            *depth = reading.depth - lift - tilt.dot(*point);
        }

        let spin = unturn * last.angular();
        let sliding = unturn * last.at(centre_of_mass) - spin.cross(centre_of_mass);
        let gripped = Vec6::new(sliding, spin).scaled(hull.grip);
        // With substeps the body turns about another axis than its final spin's, which can leave
        // that spin on a heavier axis.
        let spinning = |spin: DVec3| 0.5 * spin.dot(self.problem.tensor * spin);
        let swung = spinning(spin) - (1.0 + ROUNDING) * spinning(last.angular());
        let [potential, stirred] = hull.shape.energies(depths, new_up, gripped);

        let before = displaced.squares.dot(up);
        let slope = (displaced.squares - displaced.moment).dot(up.cross(shift.angular()));
        let expected = before + slope - displaced.volume * shift.linear().dot(up);
        let rounding = ROUNDING * (before.abs() + potential.abs());
        Audit {
            buoyancy: WATER_WEIGHT * (potential - expected - rounding),
            entrained: 0.5 * (hull.carried_density() * stirred - water.added_mass.square(last))
                + swung.max(0.0),
            dissipated: travel.dot(self.damping * last) + springs.square(travel),
        }
    }

    /// Finds about the least stiffening that leaves no excess. `depths` are those after `change`.
    #[cold]
    fn stiffen(&self, change: Vec6, excess: f64, depths: &mut [f64]) -> Solution {
        let Problem { hull, readings, inertia, up, .. } = *self.problem;
        let travel = self.travel(change);
        let new_up = self.unturn(change) * up;
        let gained = hull.shape.gained((readings, up), (depths, new_up));
        let extra = gained.scaled(hull.grip) * crate::WATER_DENSITY + inertia * BACKSTOP;

        // Counting buoyancy twice makes the step as lossy as backward Euler, so that a small body
        // comes to rest instead of skipping in and out of the water.
        let mut attempt = |amount: f64| {
            let springs = self.springs + extra * amount;
            let change = self.change(&springs);
            (self.audit(change, &springs, depths).excess(2.0) <= 0.0)
                .then(|| self.solution(change, &springs))
        };
        let mut enough =
            excess.min(0.25 * inertia.square(travel)) / extra.square(travel).max(f64::MIN_POSITIVE);
        for doubling in 0..DOUBLINGS {
            if let Some(mut best) = attempt(enough) {
                let mut lacking = 0.5 * enough;
                for _ in 0..HALVINGS.min(2 * doubling) {
                    let middle = 0.5 * (lacking + enough);
                    match attempt(middle) {
                        Some(solution) => (best, enough) = (solution, middle),
                        None => lacking = middle,
                    }
                }
                return best;
            }
            enough *= 2.0;
        }
        // So stiff that the body keeps its place in the water, where it cannot gain energy.
        let springs = self.springs + extra * enough;
        self.solution(self.change(&springs), &springs)
    }
}
