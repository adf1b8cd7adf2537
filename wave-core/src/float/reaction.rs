//! From the sums over a wet hull to the water's push, inertia, damping and stiffness, in SI units.

use super::Hull;
use super::mass::inertia_of;
use super::six::{Mat6, Vec6};
use super::wetted::{Coupling, FACE_PRESSURE, Wetted};
use crate::mesh::cut::Axes;
use crate::{GRAVITY, WATER_DENSITY};
use glam::DVec3;

/// The weight of a cubic metre of water, in newtons.
pub(super) const WATER_WEIGHT: f64 = WATER_DENSITY * GRAVITY;

/// Friction over ½ρv², for a turbulent boundary layer at a Reynolds number of a few million.
const FRICTION: f64 = 0.004;

/// Below about this speed in m/s the boundary layer is laminar, and friction is linear.
const LAMINAR_SPEED: f64 = 0.5;

/// The layers' share that counts as added mass, and radiation damping over added mass times the
/// frequency of heave times added mass's share of all the inertia. Both are fitted to
/// boundary-element results for boxes from 0.2 to 60 m.
const ADDED_MASS: f64 = 0.95;
const RADIATION: f64 = 0.72;

/// A hull that heaves sends waves out all round. One that sways sends them out of step from its
/// two sides, and one under steady way sends few, so level motion counts for only this much.
const LEVEL_MOTION: f64 = 0.35;

/// What the water does to a hull, in the hull's frame and about its centre.
pub(super) struct Reaction {
    pub pressure: Vec6,
    /// The mean velocity of the water on the hull, and its mean acceleration.
    pub flow: Vec6,
    pub acceleration: Vec6,
    pub added_mass: Mat6,
    pub damping: Coupling,
    /// The part of buoyancy's stiffness that restores; what capsizes is left out.
    pub stiffness: Mat6,
}

impl Hull {
    /// The added mass, in kilograms, of each cubic metre that the wet faces carry.
    pub(super) fn carried_density(&self) -> f64 {
        WATER_DENSITY * ADDED_MASS * self.coefficients.added_mass
    }

    pub(super) fn added_mass(&self, carried: &Mat6) -> Mat6 {
        carried.scaled(self.grip) * self.carried_density()
    }
}

impl Reaction {
    /// `flow` is the mean velocity of the water on the hull.
    pub fn new(
        hull: &Hull,
        wetted: &Wetted,
        axes: Axes,
        motion: Vec6,
        flow: DVec3,
        centre_of_mass: DVec3,
    ) -> Self {
        let flow = Vec6::new(flow, DVec3::ZERO);
        let mut damping = friction(wetted, motion, flow, hull.coefficients.skin_drag);
        damping.add_scaled(
            &wetted.rammed,
            0.5 * WATER_DENSITY * FACE_PRESSURE * hull.coefficients.pressure_drag,
        );
        damping.add_scaled(&radiation(hull, wetted, axes.up, flow), hull.coefficients.wave_damping);

        // The pressure that pushes the hull would accelerate the water in its place just as well.
        // A sliver of volume says little, so the quotient is held to what waves can do.
        let volume = wetted.displaced.volume.max(1e-6 * hull.volume);
        let surplus = wetted.pressure.linear() - axes.up * wetted.displaced.volume;
        let acceleration = (surplus / volume).clamp_length_max(1.0) * GRAVITY;
        Self {
            pressure: wetted.pressure * WATER_WEIGHT,
            flow,
            acceleration: Vec6::new(acceleration, DVec3::ZERO),
            added_mass: hull.added_mass(&wetted.carried.matrix),
            damping,
            stiffness: stiffness(wetted, axes, centre_of_mass) * WATER_WEIGHT,
        }
    }
}

/// Skin friction, at the root-mean-square speed of the wet area through the water.
fn friction(wetted: &Wetted, motion: Vec6, flow: Vec6, factor: f64) -> Coupling {
    let area = wetted.displaced.wetted_area;
    if area <= 1e-30 {
        return Coupling::default();
    }
    let centre = wetted.first / area;
    let skin =
        Mat6::rigid(area, centre, inertia_of(wetted.second - crate::mesh::outer(centre) * area));
    let speed = libm::sqrt(skin.square(motion - flow).max(0.0) / area);
    let matrix = skin * (0.5 * WATER_DENSITY * FRICTION * factor * (speed + LAMINAR_SPEED));
    Coupling { matrix, drive: matrix * flow }
}

/// Damping by radiated waves. It has the form of the added mass, and vanishes with the waterplane.
fn radiation(hull: &Hull, wetted: &Wetted, up: DVec3, flow: Vec6) -> Coupling {
    let Coupling { matrix, drive } = wetted.carried;
    let in_heave = ADDED_MASS * matrix.square(Vec6::new(up, DVec3::ZERO));
    let inertia = (wetted.displaced.volume.max(0.0) + in_heave).max(1e-30);
    let frequency = libm::sqrt(GRAVITY * wetted.waterplane.area.max(0.0) / inertia);
    let rate = WATER_DENSITY * ADDED_MASS * RADIATION * frequency * in_heave / inertia;
    let felt = |motion: Vec6| {
        let heave = up * up.dot(motion.linear());
        Vec6::new(heave.lerp(motion.linear(), LEVEL_MOTION), motion.scaled(hull.grip).angular())
    };
    // What is left of the drive after the mean flow is the water's own turning.
    let turning = felt(felt(drive - matrix * flow));
    let matrix = matrix.between(felt) * rate;
    Coupling { matrix, drive: matrix * flow + turning * rate }
}

/// Over ρg.
fn stiffness(wetted: &Wetted, axes: Axes, centre_of_mass: DVec3) -> Mat6 {
    let (plane, displaced) = (&wetted.waterplane, &wetted.displaced);
    let (mut matrix, mut moments) = (Mat6::default(), DVec3::ZERO);
    let mut least = 0.0;
    if plane.area > 0.0 {
        let centre = axes.x * plane.centre().x + axes.z * plane.centre().y;
        matrix.add_outer(Vec6::through(centre, axes.up), plane.area);
        (moments, least) = (plane.central(), plane.principal()[0]);
    }
    let buoyancy_at = displaced.centre(axes.up).unwrap_or(centre_of_mass);
    let pendulum = (displaced.volume * (buoyancy_at - centre_of_mass).dot(axes.up)).max(-least);

    // A turn about z lifts the water's +x side, and one about x dips its +z side.
    let [xx, xz, zz] = moments.to_array();
    let turn = |axis: DVec3| Vec6::new(DVec3::ZERO, axis);
    matrix.add_outer(turn(axes.z), xx - xz + pendulum);
    matrix.add_outer(turn(axes.x), zz - xz + pendulum);
    matrix.add_outer(turn(axes.z - axes.x), xz);
    matrix
}
