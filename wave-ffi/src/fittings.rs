//! Propellers, foils and probes
//!
//! Their positions and directions are in the body's own frame.

use crate::geometry::wave_vec3;
use crate::memory::records;
use crate::status::{Result, WAVE_UNSET, choose, given_length};
use wave_core::axes::Conversion;
use wave_core::float::{self, Fitting, Foil, Probe, Propeller, Thruster};
use wave_core::glam::DVec3;

/// How many controls a body has.
pub const WAVE_CONTROLS: usize = 8;
/// The control that propellers follow by default: 1 is full ahead.
pub const WAVE_THROTTLE: usize = 0;
/// The control that rudders follow by default: 1 is hard to starboard.
pub const WAVE_RUDDER: usize = 1;

const _: () = assert!(
    WAVE_CONTROLS == float::CONTROLS
        && WAVE_THROTTLE == float::THROTTLE
        && WAVE_RUDDER == float::RUDDER
);

/// Thrust along a shaft. It fades as the disc leaves the water, and as the boat gains speed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_propeller {
    /// Set by WAVE_PROPELLER_INIT.
    pub size: usize,
    /// The disc's centre.
    pub position: wave_vec3,
    /// Where it pushes the boat. The default is +X.
    pub direction: wave_vec3,
    /// The force at full throttle and no speed.
    pub thrust: f64,
    /// In units.
    pub diameter: f64,
    /// The speed at which no thrust is left, in units/s. WAVE_UNSET, the default, is 30 m/s.
    pub top_speed: f64,
    /// Which control is its throttle. The default is WAVE_THROTTLE.
    pub control: usize,
}

/// A keel, or a rudder if it can turn. It stalls between 20 and 40 degrees.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_foil {
    /// Set by WAVE_FOIL_INIT.
    pub size: usize,
    /// Its centre.
    pub position: wave_vec3,
    /// Towards its leading edge. The default is +X.
    pub direction: wave_vec3,
    /// Along its span, about which it turns. The default, all WAVE_UNSET, is up.
    pub axis: wave_vec3,
    /// From root to tip, in units.
    pub span: f64,
    /// From leading to trailing edge, in units.
    pub chord: f64,
    /// How far it turns at full control, in degrees. The default is 0. At the stern, with the axis
    /// up, a positive turn steers to starboard.
    pub max_angle: f64,
    /// Which control turns it. The default is WAVE_RUDDER.
    pub control: usize,
}

/// For wave_fitting.kind: a propeller that can steer, as an outboard does.
pub const WAVE_THRUSTER: u32 = 0;
/// A foil whose wet part works in the water.
pub const WAVE_FOIL: u32 = 1;
/// A foil whose dry part works in the wind.
pub const WAVE_SAIL: u32 = 2;

/// Experimental. A thruster, a foil or a sail, under physics 2. Each kind reads only its own fields.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_fitting {
    /// Set by WAVE_FITTING_INIT.
    pub size: usize,
    /// The default is WAVE_THRUSTER.
    pub kind: u32,
    /// Which control turns it. The default is WAVE_RUDDER.
    pub steering: u32,
    /// Its centre.
    pub position: wave_vec3,
    /// Where a thruster pushes the boat, or towards a foil's leading edge. The default is +X.
    pub direction: wave_vec3,
    /// What it turns about, which is along a foil's span. The default, all WAVE_UNSET, is up.
    pub axis: wave_vec3,
    /// How far it turns at full control, in degrees. The default is 0. At the stern, with the axis
    /// up, a positive turn steers to starboard.
    pub max_angle: f64,
    /// A foil's or a sail's, from root to tip, in units.
    pub span: f64,
    /// And from leading to trailing edge.
    pub chord: f64,
    /// A thruster's, in units.
    pub diameter: f64,
    /// Its force at full throttle and no speed. Give this or power, and leave the other WAVE_UNSET.
    pub thrust: f64,
    /// The power delivered to it at full throttle, in kg*unit^2/s^3.
    pub power: f64,
    /// The speed at which no thrust is left, in units/s. WAVE_UNSET, the default, is 30 m/s.
    pub top_speed: f64,
    /// Which control is its throttle. The default is WAVE_THROTTLE.
    pub control: usize,
}

/// A sample point that stands for part of a hull's volume.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct wave_probe {
    /// Set by WAVE_PROBE_INIT.
    pub size: usize,
    /// Its centre.
    pub position: wave_vec3,
    /// What it displaces when wholly under water, in units^3.
    pub volume: f64,
    /// The sides of the block that the volume is spread over. The default, all WAVE_UNSET, is a cube.
    pub sides: wave_vec3,
}

records!(wave_propeller, wave_foil, wave_fitting, wave_probe);

impl Default for wave_propeller {
    fn default() -> Self {
        let defaults = Propeller::new(DVec3::ZERO, 0.0, 0.0);
        Self {
            size: 0,
            position: defaults.position.into(),
            direction: defaults.direction.into(),
            thrust: 0.0,
            diameter: 0.0,
            top_speed: WAVE_UNSET,
            control: defaults.control,
        }
    }
}

impl wave_propeller {
    pub(crate) fn to_core(self, to: Conversion) -> Propeller {
        let position = to.vector(self.position.into());
        let defaults = Propeller::new(position, to.length(self.diameter), to.length(self.thrust));
        defaults
            .top_speed(given_length(self.top_speed, to).unwrap_or(defaults.top_speed))
            .direction(to.direction(self.direction.into()))
            .control(self.control)
    }
}

impl Default for wave_foil {
    fn default() -> Self {
        let defaults = Foil::keel(DVec3::ZERO, 0.0, 0.0);
        Self {
            size: 0,
            position: defaults.position.into(),
            direction: defaults.direction.into(),
            axis: wave_vec3::UNSET,
            span: 0.0,
            chord: 0.0,
            max_angle: defaults.max_angle,
            control: defaults.control,
        }
    }
}

impl wave_foil {
    pub(crate) fn to_core(self, to: Conversion) -> Foil {
        let position = to.vector(self.position.into());
        let defaults = Foil::keel(position, to.length(self.span), to.length(self.chord));
        defaults
            .axis(self.axis.given().map_or(defaults.axis, |axis| to.direction(axis)))
            .direction(to.direction(self.direction.into()))
            .max_angle(self.max_angle)
            .control(self.control)
    }
}

impl Default for wave_fitting {
    fn default() -> Self {
        let wave_foil { position, direction, axis, span, chord, max_angle, .. } =
            Default::default();
        Self {
            size: 0,
            kind: WAVE_THRUSTER,
            steering: WAVE_RUDDER as u32,
            position,
            direction,
            axis,
            max_angle,
            span,
            chord,
            diameter: 0.0,
            thrust: WAVE_UNSET,
            power: WAVE_UNSET,
            top_speed: WAVE_UNSET,
            control: WAVE_THROTTLE,
        }
    }
}

impl wave_fitting {
    pub(crate) fn to_core(self, to: Conversion) -> Result<Fitting> {
        let Self { size, position, direction, axis, span, chord, max_angle, .. } = self;
        let control = self.steering as usize;
        let foil = wave_foil { size, position, direction, axis, span, chord, max_angle, control }
            .to_core(to);
        let mut thruster = Thruster::with_thrust(foil.position, to.length(self.diameter), 0.0)
            .max_angle(max_angle);
        (thruster.direction, thruster.axis) = (foil.direction, foil.axis);
        (thruster.control, thruster.steering) = (self.control, control);
        thruster.thrust = given_length(self.thrust, to);
        thruster.power = given_length(self.power, to).map(|power| to.length(power));
        thruster.top_speed = given_length(self.top_speed, to).unwrap_or(thruster.top_speed);
        choose(
            "kind",
            self.kind,
            &[Fitting::Thruster(thruster), Fitting::Foil(foil), Fitting::Sail(foil)],
        )
    }
}

impl Default for wave_probe {
    fn default() -> Self {
        Self { size: 0, position: wave_vec3::default(), volume: 0.0, sides: wave_vec3::UNSET }
    }
}

impl wave_probe {
    pub(crate) fn to_core(self, to: Conversion) -> Probe {
        let cube = Probe::new(to.vector(self.position.into()), to.volume(self.volume));
        self.sides.given().map_or(cube, |sides| cube.size(to.size(sides)))
    }
}
