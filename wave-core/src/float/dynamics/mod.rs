//! The forces of physics 2: each is gathered into [`Forces`], and one implicit step solves them all.

mod manoeuvring;
mod planing;
mod propulsion;
mod resistance;
mod solver;
mod sums;
mod waves;

pub(super) use propulsion::Jet;
pub(super) use waves::lattice_points;

use super::contact::{Contact, solve_contacts};
use super::load::{Integrator, Outcome, apply_gyroscopic_torque};
use super::response::StepMatrix;
use super::spatial::{Mat6, Vec6};
use super::stiffness::stiffness;
use super::tables::{Column, Tables};
use super::wetted::{Coupling, WaterSample, mean_flow};
use super::{Body, Hull, Load, State, Step, smoothstep};
use crate::mesh::clip::{Displaced, Waterplane, WorldAxes};
use crate::{GRAVITY, WATER_DENSITY};
use alloc::vec::Vec;
use glam::DVec3;
use planing::Planing;
use solver::{Problem, Solution};
use sums::{Inflow, Wetted};
use waves::Waves;

/// Kirchhoff's terms fade for a body that displaces more than this many times its weight.
const HELD_UNDER: f64 = 3.0;

/// What a body is in: the water at its sample points, and the air.
pub(super) struct Surroundings<'a> {
    pub samples: &'a [WaterSample],
    pub density: f64,
    /// The air's velocity at a point, both in the world.
    pub wind: &'a dyn Fn(DVec3) -> DVec3,
}

/// Working memory, with room for any hull's points, columns and thrusters.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    pub depths: Vec<f64>,
    pub columns: Vec<Column>,
    pub jets: Vec<Jet>,
    /// That of the last body to respond.
    pub system: StepMatrix,
}

/// The terms of a body's equation of motion, in its hull's frame and about its centroid. The load
/// is `explicit` + `passive` + `kirchhoff`, the `damping`'s, and −`stiffness`·displacement.
struct Forces {
    density: f64,
    seconds: f64,
    /// The water's mean velocity and acceleration, and the hull's motion through it.
    flow: Vec6,
    acceleration: DVec3,
    relative: Vec6,
    /// Pressure and the waves' forces, which may add energy.
    explicit: Vec6,
    /// Loads whose work the damping must pay for.
    passive: Vec6,
    /// Loads whose work the added mass's energy pays for.
    kirchhoff: Vec6,
    damping: Coupling,
    stiffness: Mat6,
}

impl Forces {
    /// Resists a point's speed through the water along a direction.
    fn damp(&mut self, point: DVec3, direction: DVec3, strength: f64) {
        if strength > 0.0 {
            self.damping.add(
                Vec6::force_at(point, direction),
                self.flow.linear().dot(direction),
                strength,
            );
        }
    }

    /// Resists the hull's motion through the water.
    fn damp_all(&mut self, matrix: &Mat6) {
        self.damping.matrix += *matrix;
        self.damping.drive += *matrix * self.flow;
    }

    /// Where a direction that is fixed in the hull will point halfway through the step. Lift is so
    /// sensitive to its angle that the lag would show.
    fn at_mid_step(&self, direction: DVec3) -> DVec3 {
        let turn = (self.relative.angular() * (0.5 * self.seconds)).clamp_length_max(0.1);
        direction + turn.cross(direction)
    }
}

/// How much water there is over the highest of some points.
fn cover(mut depths: impl Iterator<Item = f64>) -> f64 {
    depths
        .try_fold(f64::INFINITY, |least, depth| (depth > 0.0).then(|| depth.min(least)))
        .unwrap_or(0.0)
}

/// What a hull displaces in still water, and its waterplane.
pub(super) fn still(
    hull: &Hull,
    samples: &[WaterSample],
    axes: WorldAxes,
) -> (Displaced, Waterplane) {
    let wetted = Wetted::new(&hull.geometry, samples, axes, Inflow::default());
    (wetted.displaced, wetted.waterplane)
}

/// The same, with its added mass about its centroid.
pub(super) fn immerse(
    hull: &Hull,
    tables: &Tables,
    samples: &[WaterSample],
    axes: WorldAxes,
) -> (Displaced, Waterplane, Mat6) {
    let (displaced, waterplane) = still(hull, samples, axes);
    let cover = cover(samples[..hull.geometry.points().len()].iter().map(|sample| sample.depth));
    (
        displaced,
        waterplane,
        tables.blend(axes.up, displaced.wetted_area, cover).added_mass() * WATER_DENSITY,
    )
}

/// The load, and the state at the end of the step.
pub(super) fn respond(
    (body, tables): (&Body, &Tables),
    Surroundings { samples, density, wind }: Surroundings<'_>,
    (workspace, contacts): (&mut Workspace, &mut [Contact]),
    step: Step,
    integrator: Integrator,
) -> (Load, State) {
    let (hull, axes, centre_of_mass) = (&*body.hull, body.axes(), body.centre_of_mass());
    let (factors, up, seconds) = (hull.coefficients, axes.up, step.seconds);
    let mut motion = body.motion(axes);
    let (on_hull, rest) = samples.split_at(hull.geometry.sample_count());
    let (on_fittings, on_lattice) = rest.split_at(hull.fittings.len());
    let centre = body.state.position + axes.to_world(hull.centre);
    let wind = |point: DVec3| axes.to_body(wind(centre + axes.to_world(point)));

    let cover = cover(on_hull[..hull.geometry.points().len()].iter().map(|sample| sample.depth));
    let waves = Waves::read((body, tables), on_lattice, up, cover, &mut workspace.columns);
    let afloat = smoothstep(0.5, 0.8, waves.normal.y) * (1.0 - tables.deep_share(cover));
    let has_bottom = !hull.triangles().is_empty();
    let planing = Planing::new(
        tables,
        motion.linear() - waves.velocity,
        waves.size.x,
        if has_bottom { afloat } else { 0.0 },
    );
    let wetted =
        Wetted::new(&hull.geometry, on_hull, axes, Inflow::new(tables, motion, planing.share));
    let displaced = &wetted.displaced;
    let blend = tables.blend(waves.normal, displaced.wetted_area, cover);
    let added_mass = blend.added_mass() * density;
    let inertia = Mat6::rigid(body.mass.mass, centre_of_mass, body.mass.inertia) + added_mass;

    let (flow, pressure) =
        (Vec6::new(waves.velocity, DVec3::ZERO), wetted.pressure * (density * GRAVITY));
    let mut forces = Forces {
        density,
        seconds,
        flow,
        acceleration: waves.acceleration,
        relative: motion - flow,
        explicit: pressure,
        passive: Vec6::default(),
        kirchhoff: Vec6::default(),
        damping: Coupling::default(),
        stiffness: stiffness(displaced, &wetted.waterplane, axes, centre_of_mass)
            * (density * GRAVITY),
    };
    if displaced.wetted_area > 1e-30 {
        let displacing = 1.0 - planing.share;
        forces.damping.add_scaled(&wetted.drag, 0.5 * density * factors.pressure_drag);
        resistance::add_friction((hull, tables), (&wetted, &blend), &planing, &mut forces);
        let buoyancy_at = displaced.centre(up).unwrap_or(centre_of_mass);
        let lifted = if planing.share > 0.0 {
            planing.add_lift(&wetted, up, factors.added_mass.min(1.0), &mut forces)
        } else {
            0.0
        };
        // The drag of planing lift includes that of its waves.
        let unlifted = 1.0 - (lifted * density / body.mass.mass).min(1.0);
        let wave_making = factors.wave_damping * tables.form.slenderness * unlifted;
        resistance::add_wave_making(&blend, buoyancy_at, wave_making, &mut forces);
        resistance::replace_by_curve(tables, &wetted, up, motion, &mut forces);
        let (raised, lift) = ((planing.share, centre_of_mass.y), factors.added_mass * displacing);
        manoeuvring::add_lift(&blend, [lift, factors.pressure_drag], raised, &mut forces);
        let level = tables.uppermost(up).levelled(up);
        if planing.share > 0.0 {
            planing.add_side_force(
                &wetted,
                (centre_of_mass, level),
                waves.size,
                factors.added_mass,
                &mut forces,
            );
        }
        // A very light body that is held under has so much added mass that those terms would fling it.
        let heavy =
            (HELD_UNDER * body.mass.mass / (density * displaced.volume).max(1e-30)).min(1.0);
        let turning = (waves.normal, blend.deep);
        forces.kirchhoff =
            manoeuvring::kirchhoff((&added_mass, &inertia), forces.relative, turning, seconds)
                * (displacing * heavy * heavy);
        forces.damp_all(&(blend.damping() * density));
        if !tables.has_own_damping {
            resistance::add_eddy_damping(level, &inertia, factors.skin_drag, &mut forces);
        }
        waves.add_diffraction(&blend, &added_mass, &workspace.columns, &mut forces);
    }
    if factors.windage > 0.0 {
        resistance::add_windage(&blend, motion, &wind, factors.windage, &mut forces);
    }
    let thrust = propulsion::thrust(body, on_fittings, motion, &forces, &mut workspace.jets);
    propulsion::add_foils(body, on_fittings, (motion, up), (&workspace.jets, &wind), &mut forces);

    let rides_gently = waves.is_ridden_gently(hull, forces.relative, seconds);
    let (mut applied, spin) = (body.applied(axes, thrust), motion.angular());
    if integrator == Integrator::Own && rides_gently {
        // The body turns so little in the step that its gyroscopic torque can be explicit.
        applied += Vec6::new(DVec3::ZERO, (body.mass.inertia * spin).cross(spin));
    } else if integrator == Integrator::Own {
        motion = apply_gyroscopic_torque(motion, &inertia, body.mass.inertia, seconds);
    }
    let problem = Problem {
        body,
        tables,
        samples: on_hull,
        displaced,
        forces: &forces,
        up,
        normal: waves.normal,
        added_mass: &added_mass,
        inertia: &inertia,
        motion,
        applied,
        rides_gently,
        step,
        integrator,
    };
    let Solution { mut change, mut position_weight, mut load, matrix } =
        problem.solve(&mut workspace.depths);
    let mut ground = Vec6::default();
    if !contacts.is_empty() {
        let (free, mut last) = (motion + change, motion + change);
        ground = solve_contacts(contacts, &inertia, &mut last, step) * (1.0 / seconds);
        // The added mass takes its share of the contact impulse.
        load += ground - added_mass * (last - free) * (1.0 / seconds);
        // Contacts limit the final velocity, so that is the one that must move the body.
        if ground.0 != [0.0; 6]
            || !Contact::all_allow(contacts, motion + change * position_weight, seconds)
        {
            (change, position_weight) = (last - motion, 1.0);
        }
    }

    workspace.system = StepMatrix { matrix, position_weight };
    let flow = mean_flow(wetted.flow, displaced.wetted_area, on_hull);
    let outcome =
        Outcome { total: load + thrust, pressure, thrust, ground, displaced: *displaced, flow };
    let moved =
        body.moving(axes, motion + change * position_weight).coasted(body.mass.centre, seconds);
    // The angular velocity turns with the body, which keeps its kinetic energy.
    let last = motion + change;
    let (velocity, angular_velocity) =
        (body.moving(axes, last).velocity, moved.rotation * last.angular() + 0.0);
    (body.report(axes, &outcome), State { velocity, angular_velocity, ..moved })
}
