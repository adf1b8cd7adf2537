//! Thrusters, foils and sails: what drives a boat and steers it.

use super::probes::immersion;
use super::spatial::Vec6;
use super::state::rotation_from_vector;
use super::wetted::Coupling;
use super::{CONTROLS, RUDDER, THROTTLE};
use crate::settings::{check_ranges, declare};
use crate::{Error, limits};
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
}

impl From<Propeller> for Thruster {
    fn from(propeller: Propeller) -> Self {
        let Propeller { position, direction, thrust, diameter, top_speed, control } = propeller;
        Self { direction, top_speed, control, ..Self::with_thrust(position, diameter, thrust) }
    }
}

declare! {
    /// A propeller that is given by its thrust or by its power, and that can steer, as an outboard does.
    ///
    /// **Experimental.**
    #[derive(Clone, Copy, Debug, PartialEq)]
    Thruster;
    settings {
        /// The disc's centre in the body's frame.
        position: DVec3, limits::BODY_OFFSET, "m";
        /// Where it pushes the boat when it is centred, in the body's frame.
        direction: DVec3 = DVec3::X;
        /// The disc's diameter.
        diameter: f64, limits::BODY_SIZE, "m";
        /// The force at full throttle and no speed. It falls in a straight line to `top_speed`.
        thrust: Option<f64> = None, 0.0..=*limits::FORCE.end(), "N" => unset("from `power`");
        /// The power delivered to it at full throttle. Give this or `thrust`.
        power: Option<f64> = None, 0.0..=1e12, "W" => unset("none");
        /// The speed through the water at which no thrust is left.
        top_speed: f64 = 30.0, 0.01..=1000.0, "m/s";
        /// Which of the body's controls drives it. Control 0 is the throttle.
        control: usize = THROTTLE, CONTROL_INDEX, "";
        /// The axis that it turns about.
        axis: DVec3 = DVec3::Y;
        /// How far it turns at full control, right-handed about `axis`. At the stern, with the axis
        /// up, a positive turn steers to starboard.
        max_angle: f64 = 0.0, -180.0..=180.0, "degrees";
        /// Which of the body's controls turns it. Control 1 is the rudder.
        steering: usize = RUDDER, CONTROL_INDEX, "";
    }
}

impl Thruster {
    /// A fixed thruster at this position, with this diameter in metres and thrust in newtons.
    pub fn with_thrust(position: DVec3, diameter: f64, thrust: f64) -> Self {
        Self { position, diameter, thrust: Some(thrust), ..Self::with_defaults() }
    }

    /// A fixed thruster at this position, with this diameter in metres and power in watts.
    pub fn with_power(position: DVec3, diameter: f64, power: f64) -> Self {
        Self { position, diameter, power: Some(power), ..Self::with_defaults() }
    }

    /// Sets how far it turns at full control, in degrees.
    pub fn max_angle(self, degrees: f64) -> Self {
        Self { max_angle: degrees, ..self }
    }

    /// Checked, with unit directions, and placed about `centre`.
    pub(super) fn fitted(self, centre: DVec3) -> Result<Self, Error> {
        check_ranges(&self)?;
        match (self.thrust, self.power) {
            (None, None) => return Err(Error::new("thrust", "is missing: give it or power")),
            (Some(_), Some(_)) => return Err(Error::new("power", "cannot be given with thrust")),
            _ => {}
        }
        let (direction, axis) = (unit("direction", self.direction)?, unit("axis", self.axis)?);
        Ok(Self { position: self.position - centre, direction, axis, ..self })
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

    /// Its unit normal, as the controls have turned it.
    pub(super) fn normal(&self, controls: &[f64; CONTROLS]) -> DVec3 {
        turned(self.direction, self.axis, self.max_angle * controls[self.control]).cross(self.axis)
    }

    /// Its share that is under water, when its centre is at this depth.
    pub(super) fn immersion(&self, depth: f64, up: DVec3) -> f64 {
        immersion(depth, (self.span * self.axis.dot(up).abs()).max(0.25 * self.chord))
    }

    /// Adds the lift and induced drag of some of its area, in a fluid of this velocity and density.
    /// They are damping of the foil's speed along its normal. In that form they are solved
    /// implicitly, and can only remove energy.
    pub(super) fn add_lift(
        &self,
        normal: DVec3,
        motion: Vec6,
        flow: DVec3,
        (density, area): (f64, f64),
        drag: &mut Coupling,
    ) {
        let velocity = motion.velocity_at(self.position) - flow;
        let speed = velocity.reject_from_normalized(self.axis).length();
        let sine = velocity.dot(normal).abs() / speed.max(f64::MIN_POSITIVE);

        let aspect = self.span / self.chord;
        // Helmbold's lift-curve slope, which holds for low aspect ratios too.
        let slope = TAU * aspect / (2.0 + libm::sqrt(4.0 + aspect * aspect));
        let stalled = ((sine - STALL[0]) / (STALL[1] - STALL[0])).clamp(0.0, 1.0);
        let coefficient = slope + (PLATE - slope) * stalled;

        let strength = 0.5 * density * area * speed * coefficient;
        drag.add(Vec6::force_at(self.position, normal), flow.dot(normal), strength);
    }
}

/// One of the things that drive a hull or steer it.
///
/// **Experimental.** It needs physics 2.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fitting {
    /// A propeller, an outboard or an azimuth thruster.
    Thruster(Thruster),
    /// A foil whose wet part works in the water. A thruster's wash adds to its lift.
    Foil(Foil),
    /// A foil whose dry part works in the wind.
    Sail(Foil),
}

impl Fitting {
    /// Checked, and placed about `centre`.
    pub(super) fn fitted(self, centre: DVec3) -> Result<Self, Error> {
        match self {
            Self::Thruster(thruster) => thruster.fitted(centre).map(Self::Thruster),
            Self::Foil(foil) => foil.fitted(centre).map(Self::Foil),
            Self::Sail(sail) => sail.fitted(centre).map(Self::Sail),
        }
    }

    pub(super) fn position(&self) -> DVec3 {
        match self {
            Self::Thruster(Thruster { position, .. })
            | Self::Foil(Foil { position, .. })
            | Self::Sail(Foil { position, .. }) => *position,
        }
    }
}

/// `direction` after a right-handed turn about a unit axis.
pub(super) fn turned(direction: DVec3, axis: DVec3, degrees: f64) -> DVec3 {
    rotation_from_vector(axis * degrees.to_radians()) * direction
}

fn unit(field: &'static str, vector: DVec3) -> Result<DVec3, Error> {
    vector.try_normalize().ok_or(Error::new(field, "must be a finite vector that is not zero"))
}
