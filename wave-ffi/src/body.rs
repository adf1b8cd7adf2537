//! Bodies
//!
//! A body is your own struct, and nothing is remembered between steps: to roll back, restore its
//! state. Its hull must have the surface's axes. Gravity is 9.80665 m/s^2.

use crate::fittings::WAVE_CONTROLS;
use crate::geometry::{wave_quat, wave_vec3};
use crate::hull::wave_hull;
use crate::mass::wave_mass;
use crate::memory::{Out, need, read, records, write_output};
use crate::status::{Failure, Result, guard, wave_status};
use wave_core::axes::{Axes, Conversion};
use wave_core::float::{Body, State};
use wave_core::limits;

pub use crate::{immersion::*, scratch::*, step::*};

/// A body's pose and velocity, in the world's frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct wave_state {
    /// Of the origin of the body's own frame.
    pub position: wave_vec3,
    /// From the body's frame to the world's.
    pub rotation: wave_quat,
    /// Of the centre of mass, in units/s, as physics engines report it.
    pub velocity: wave_vec3,
    /// About the world's axes, in radians/s.
    pub angular_velocity: wave_vec3,
}

/// A rigid body that floats. It starts at rest at the origin, and needs a hull and a mass.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct wave_body {
    /// Set by WAVE_BODY_INIT.
    pub size: usize,
    /// Its shape.
    pub hull: *const wave_hull,
    /// From wave_hull_mass, or your engine's own.
    pub mass: wave_mass,
    /// Its pose and velocity.
    pub state: wave_state,
    /// The sum of your own forces but gravity, at the centre of mass. The stepper applies it. With a
    /// physics engine you do, and it is given here so that added mass can resist it.
    pub force: wave_vec3,
    /// Likewise your own torques, in kg*unit^2/s^2.
    pub torque: wave_vec3,
    /// Control inputs from -1 to 1 for the fittings.
    pub controls: [f64; WAVE_CONTROLS],
}

records!(wave_body);

/// The state of a body after `seconds` at constant velocity. A negative
/// time gives the pose at any moment within the latest step, for drawing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_body_coast(
    body: *const wave_body,
    seconds: f64,
    state: Out<wave_state>,
) -> wave_status {
    let coast = || {
        // SAFETY: the caller passes a body with a live hull.
        let (body, axes) = unsafe { read(body, "body")?.to_core()? };
        body.check()?;
        if !limits::TIME.contains(&seconds) {
            let most = limits::TIME.end();
            return Err(Failure::value(format_args!(
                "seconds must be within {most:e}, got {seconds}"
            )));
        }
        Ok(wave_state::new(body.state.coasted(body.mass.centre, seconds), axes.outward()))
    };
    guard(|| write_output(state, "state", coast))
}

impl wave_state {
    pub(crate) fn new(state: State, to: Conversion) -> Self {
        let State { position, rotation, velocity, angular_velocity } = convert(state, to);
        Self {
            position: position.into(),
            rotation: rotation.into(),
            velocity: velocity.into(),
            angular_velocity: angular_velocity.into(),
        }
    }

    pub(crate) fn to_core(self, to: Conversion) -> State {
        let mut state = State::at(self.position.into(), self.rotation.into());
        (state.velocity, state.angular_velocity) =
            (self.velocity.into(), self.angular_velocity.into());
        convert(state, to)
    }
}

fn convert(state: State, to: Conversion) -> State {
    State {
        position: to.vector(state.position),
        rotation: to.rotation(state.rotation),
        velocity: to.vector(state.velocity),
        angular_velocity: to.spin(state.angular_velocity),
    }
}

impl wave_body {
    pub(crate) fn new(body: &Body, hull: &wave_hull) -> Self {
        let to = hull.axes.outward();
        Self {
            size: 0,
            hull,
            mass: wave_mass::new(body.mass, to),
            state: wave_state::new(body.state, to),
            force: to.vector(body.input.force).into(),
            torque: to.torque(body.input.torque).into(),
            controls: body.input.controls,
        }
    }

    /// The body, and the axes of its hull.
    ///
    /// # Safety
    /// The hull is null or live.
    pub(crate) unsafe fn to_core(self) -> Result<(Body, Axes)> {
        // SAFETY: the caller's promise.
        let wave_hull { hull, axes, .. } = need(unsafe { self.hull.as_ref() }, "hull")?;
        let to = axes.inward();
        let mut body = Body::new(hull.clone(), self.mass.to_core(to)).state(self.state.to_core(to));
        body.input.force = to.vector(self.force.into());
        body.input.torque = to.torque(self.torque.into());
        body.input.controls = self.controls;
        Ok((body, *axes))
    }
}
