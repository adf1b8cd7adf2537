//! Turns the integrals over the wetted hull into pressure, added mass, damping and stiffness, in SI
//! units.

use super::sums::{FACE_PRESSURE, WettedIntegrals};
use crate::float::Hull;
use crate::float::mass::inertia_of;
use crate::float::spatial::{Mat6, Vec6};
use crate::float::stiffness::stiffness;
use crate::float::wetted::Coupling;
use crate::mesh::clip::WorldAxes;
use crate::{GRAVITY, WATER_DENSITY};
use glam::DVec3;

/// The weight of a cubic metre of water, in newtons.
pub(super) const WATER_WEIGHT: f64 = WATER_DENSITY * GRAVITY;

/// The skin-friction coefficient of a turbulent boundary layer, at a Reynolds number of a few
/// million.
const FRICTION: f64 = 0.004;

/// Below about this speed in m/s the boundary layer is laminar, and friction is linear.
const LAMINAR_SPEED: f64 = 0.5;

/// Added mass = `ADDED_MASS`·ρ·(the layers' volume). Radiation damping = `RADIATION`·ω·A·A/(M + A),
/// for the heave frequency ω, added mass A and displaced mass M. Both constants are fitted to
/// boundary-element results for boxes from 0.2 to 60 m.
const ADDED_MASS: f64 = 0.95;
const RADIATION: f64 = 0.72;

/// The weight of horizontal speed in radiation damping. Heave radiates waves all round, but sway
/// radiates in antiphase from the two sides, and steady forward speed radiates little.
const HORIZONTAL_WEIGHT: f64 = 0.35;

/// The hydrodynamic terms of a hull's equation of motion, in its frame and about its centroid.
pub(super) struct Hydrodynamics {
    pub pressure: Vec6,
    /// The mean velocity of the water on the hull, and its mean acceleration.
    pub flow: Vec6,
    pub acceleration: Vec6,
    pub added_mass: Mat6,
    pub damping: Coupling,
    /// The hydrostatic stiffness, without its negative (capsizing) part.
    pub stiffness: Mat6,
}

impl Hull {
    /// The added mass, in kilograms, of each cubic metre of the wet faces' layers.
    pub(super) fn added_mass_density(&self) -> f64 {
        WATER_DENSITY * ADDED_MASS * self.coefficients.added_mass
    }

    pub(super) fn added_mass(&self, added_volume: &Mat6) -> Mat6 {
        added_volume.scaled(self.added_mass_scale) * self.added_mass_density()
    }
}

impl Hydrodynamics {
    /// `flow` is the mean velocity of the water on the hull.
    pub fn new(
        hull: &Hull,
        wetted: &WettedIntegrals,
        axes: WorldAxes,
        motion: Vec6,
        flow: DVec3,
        centre_of_mass: DVec3,
    ) -> Self {
        let flow = Vec6::new(flow, DVec3::ZERO);
        let mut damping = friction(wetted, motion, flow, hull.coefficients.skin_drag);
        damping.add_scaled(
            &wetted.pressure_drag,
            0.5 * WATER_DENSITY * FACE_PRESSURE * hull.coefficients.pressure_drag,
        );
        damping.add_scaled(&radiation(hull, wetted, axes.up, flow), hull.coefficients.wave_damping);

        // The water's mean acceleration is the Froude-Krylov force over the displaced mass. Clamp
        // to 1 g: the quotient is noisy when the wet volume is tiny.
        let volume = wetted.displaced.volume.max(1e-6 * hull.volume);
        let surplus = wetted.pressure.linear() - axes.up * wetted.displaced.volume;
        let acceleration = (surplus / volume).clamp_length_max(1.0) * GRAVITY;
        Self {
            pressure: wetted.pressure * WATER_WEIGHT,
            flow,
            acceleration: Vec6::new(acceleration, DVec3::ZERO),
            added_mass: hull.added_mass(&wetted.added_volume.matrix),
            damping,
            stiffness: stiffness(&wetted.displaced, &wetted.waterplane, axes, centre_of_mass)
                * WATER_WEIGHT,
        }
    }
}

/// Skin friction, at the root-mean-square speed of the wet area through the water.
fn friction(wetted: &WettedIntegrals, motion: Vec6, flow: Vec6, factor: f64) -> Coupling {
    let area = wetted.displaced.wetted_area;
    if area <= 1e-30 {
        return Coupling::default();
    }
    let centre = wetted.first / area;
    let skin =
        Mat6::rigid(area, centre, inertia_of(wetted.second - crate::mesh::outer(centre) * area));
    let speed = libm::sqrt(skin.quadratic_form(motion - flow).max(0.0) / area);
    let matrix = skin * (0.5 * WATER_DENSITY * FRICTION * factor * (speed + LAMINAR_SPEED));
    Coupling { matrix, drive: matrix * flow }
}

/// Damping by radiated waves. It has the form of the added mass, and vanishes with the waterplane.
fn radiation(hull: &Hull, wetted: &WettedIntegrals, up: DVec3, flow: Vec6) -> Coupling {
    let Coupling { matrix, drive } = wetted.added_volume;
    let in_heave = ADDED_MASS * matrix.quadratic_form(Vec6::new(up, DVec3::ZERO));
    let inertia = (wetted.displaced.volume.max(0.0) + in_heave).max(1e-30);
    let frequency = libm::sqrt(GRAVITY * wetted.waterplane.area.max(0.0) / inertia);
    let rate = WATER_DENSITY * ADDED_MASS * RADIATION * frequency * in_heave / inertia;
    let weighted = |motion: Vec6| {
        let heave = up * up.dot(motion.linear());
        Vec6::new(
            heave.lerp(motion.linear(), HORIZONTAL_WEIGHT),
            motion.scaled(hull.added_mass_scale).angular(),
        )
    };
    // The drive less that of the mean flow comes from the water's rotation.
    let turning = weighted(weighted(drive - matrix * flow));
    let matrix = matrix.congruent(weighted) * rate;
    Coupling { matrix, drive: matrix * flow + turning * rate }
}
