//! Propellers and foils: what drives a boat and steers it.

use super::probes::immersion;
use super::spatial::Vec6;
use super::state::rotation_from_vector;
use super::wetted::{Coupling, WaterSample};
use super::{CONTROLS, RUDDER, THROTTLE};
use crate::settings::{check_ranges, declare};
use crate::{Error, WATER_DENSITY, limits};
use core::f64::consts::TAU;
use core::ops::RangeInclusive;
use glam::DVec3;

/// Sines of the angles of attack at which a foil begins to stall, and at which it acts as a flat
/// plate.
const STALL: [f64; 2] = [0.35, 0.65];

/// Drag coefficient of a plate square to the flow.
const PLATE: f64 = 1.2;

const CONTROL_INDEX: RangeInclusive<f64> = 0.0..=(CONTROLS - 1) as f64;

declare! {
    /// Thrust along a shaft. It fades as the disc leaves the water, and as the boat gains speed.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Propeller;
    settings {
        /// The disc's centre in the body's frame.
        position: DVec3, limits::BODY_OFFSET, "m";
        /// Where it pushes the boat, in the body's frame.
        direction: DVec3 = DVec3::X;
        /// The force at full throttle and no speed.
        thrust: f64, 0.0..=*limits::FORCE.end(), "N";
        /// The disc's diameter.
        diameter: f64, limits::BODY_SIZE, "m";
        /// The speed through the water at which no thrust is left.
        top_speed: f64 = 30.0, 0.01..=1000.0, "m/s";
        /// Which of the body's controls drives it. Control 0 is the throttle.
        control: usize = THROTTLE, CONTROL_INDEX, "";
    }
}

impl Propeller {
    /// A propeller at this position, with this diameter in metres and thrust in newtons.
    pub fn new(position: DVec3, diameter: f64, thrust: f64) -> Self {
        Self { position, thrust, diameter, ..Self::with_defaults() }
    }

    /// Sets where it pushes the boat.
    pub fn direction(self, direction: DVec3) -> Self {
        Self { direction, ..self }
    }

    /// Sets the speed at which no thrust is left, in m/s.
    pub fn top_speed(self, top_speed: f64) -> Self {
        Self { top_speed, ..self }
    }

    /// Sets which control is its throttle.
    pub fn control(self, control: usize) -> Self {
        Self { control, ..self }
    }

    /// Checked, with a unit direction, and placed about `centre`.
    pub(super) fn fitted(self, centre: DVec3) -> Result<Self, Error> {
        check_ranges(&self)?;
        let position = self.position - centre;
        Ok(Self { position, direction: unit("direction", self.direction)?, ..self })
    }

    pub(super) fn load(
        &self,
        water: &WaterSample,
        motion: Vec6,
        controls: &[f64; CONTROLS],
    ) -> Vec6 {
        let throttle = controls[self.control];
        let advance = (motion.velocity_at(self.position) - water.flow).dot(self.direction)
            * throttle.signum();
        let efficiency = (1.0 - advance / self.top_speed).clamp(0.0, 1.0)
            * immersion(water.depth, self.diameter);
        Vec6::force_at(self.position, self.direction * (self.thrust * throttle * efficiency))
    }
}

declare! {
    /// A thin lifting surface: a keel, or a rudder if it can turn. It stalls between 20° and 40°.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Foil;
    settings {
        /// Its centre in the body's frame.
        position: DVec3, limits::BODY_OFFSET, "m";
        /// Towards its leading edge, in the body's frame.
        direction: DVec3 = DVec3::X;
        /// Along its span, which is also the axis that it turns about.
        axis: DVec3 = DVec3::Y;
        /// From root to tip.
        span: f64, limits::BODY_SIZE, "m";
        /// From leading to trailing edge.
        chord: f64, limits::BODY_SIZE, "m";
        /// How far it turns at full control, right-handed about `axis`. At the stern, with the axis
        /// up, a positive turn steers to starboard.
        max_angle: f64 = 0.0, -90.0..=90.0, "degrees";
        /// Which of the body's controls turns it. Control 1 is the rudder.
        control: usize = RUDDER, CONTROL_INDEX, "";
    }
}

impl Foil {
    /// A fixed, upright foil at this position, with this span and chord in metres.
    pub fn keel(position: DVec3, span: f64, chord: f64) -> Self {
        Self { position, span, chord, ..Self::with_defaults() }
    }

    /// The same, but it turns 30° either way.
    pub fn rudder(position: DVec3, span: f64, chord: f64) -> Self {
        Self::keel(position, span, chord).max_angle(30.0)
    }

    /// Sets where its leading edge points.
    pub fn direction(self, direction: DVec3) -> Self {
        Self { direction, ..self }
    }

    /// Sets the direction of its span.
    pub fn axis(self, axis: DVec3) -> Self {
        Self { axis, ..self }
    }

    /// Sets how far it turns at full control, in degrees.
    pub fn max_angle(self, degrees: f64) -> Self {
        Self { max_angle: degrees, ..self }
    }

    /// Sets which control turns it.
    pub fn control(self, control: usize) -> Self {
        Self { control, ..self }
    }

    /// Checked, with unit directions at right angles, and placed about `centre`.
    pub(super) fn fitted(self, centre: DVec3) -> Result<Self, Error> {
        check_ranges(&self)?;
        let position = self.position - centre;
        let axis = unit("axis", self.axis)?;
        let across = unit("direction", self.direction)?.reject_from_normalized(axis);
        if across.length() < 1e-3 {
            return Err(Error::new("direction", "must not lie along the foil's axis"));
        }
        Ok(Self { position, direction: across.normalize(), axis, ..self })
    }

    /// Adds lift and induced drag, as damping of the foil's speed along its normal. In that form
    /// they are solved implicitly, and can only remove energy.
    pub(super) fn add_damping(
        &self,
        water: &WaterSample,
        motion: Vec6,
        up: DVec3,
        controls: &[f64; CONTROLS],
        drag: &mut Coupling,
    ) {
        let ahead = rotation_from_vector(
            self.axis * (self.max_angle * controls[self.control]).to_radians(),
        ) * self.direction;
        let normal = ahead.cross(self.axis);
        let velocity = motion.velocity_at(self.position) - water.flow;
        let speed = velocity.reject_from_normalized(self.axis).length();
        let sine = velocity.dot(normal).abs() / speed.max(f64::MIN_POSITIVE);

        let aspect = self.span / self.chord;
        // Helmbold's lift-curve slope, which holds for low aspect ratios too.
        let slope = TAU * aspect / (2.0 + libm::sqrt(4.0 + aspect * aspect));
        let stalled = ((sine - STALL[0]) / (STALL[1] - STALL[0])).clamp(0.0, 1.0);
        let coefficient = slope + (PLATE - slope) * stalled;

        let height = (self.span * self.axis.dot(up).abs()).max(0.25 * self.chord);
        let area = self.span * self.chord * immersion(water.depth, height);
        let strength = 0.5 * WATER_DENSITY * area * speed * coefficient;
        drag.add(Vec6::force_at(self.position, normal), water.flow.dot(normal), strength);
    }
}

fn unit(field: &'static str, vector: DVec3) -> Result<DVec3, Error> {
    vector.try_normalize().ok_or(Error::new(field, "must be a finite vector that is not zero"))
}
