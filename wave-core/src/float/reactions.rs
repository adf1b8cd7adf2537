//! What a physics engine's contacts and joints do to a body.

use super::{Acceleration, Body, Load, State};
use crate::GRAVITY;
use glam::DVec3;

/// The share of a step's unexplained load that goes into the estimate. More would feed back through
/// the contacts.
const SMOOTHING: f64 = 0.1;

/// Estimates the force and torque of an engine's contacts and joints from how the body moves, over
/// about ten steps. Unless the water knows of them, its added mass makes a cargo seem heavier than it is.
///
/// Keep one for each body. In each step give the body the engine's state, find the load on the body
/// that [`add_to`](Self::add_to) returns, and give that load to [`record`](Self::record).
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reactions {
    estimate: [DVec3; 2],
    /// The state before the last step, and the force and torque that were known to act in it.
    last: Option<(State, [DVec3; 2])>,
}

impl Reactions {
    /// The body with the estimate added to its input. `seconds` is the length of the last step.
    pub fn add_to(&mut self, body: &Body, seconds: f64) -> Body {
        if let Some((before, known)) = self.last.take() {
            let found = Acceleration::between(&before, &body.state, seconds);
            let turn = before.rotation.normalize();
            let torque = turn * (body.mass.inertia * (turn.inverse() * found.angular));
            let whole = [found.linear * body.mass.mass, torque];
            let estimate = [0, 1].map(|i| self.estimate[i].lerp(whole[i] - known[i], SMOOTHING));
            self.estimate = estimate.map(|part| if part.is_finite() { part } else { DVec3::ZERO });
        }
        let mut body = body.clone();
        body.input.force += self.estimate[0];
        body.input.torque += self.estimate[1];
        body
    }

    /// Notes what will act on the body in the engine's next step: its weight, the load and its own
    /// input. Returns the force and the torque to apply there, which are those without the weight.
    pub fn record(&mut self, body: &Body, load: &Load) -> [DVec3; 2] {
        let (force, torque) = (load.force + body.input.force, load.torque + body.input.torque);
        let weight = DVec3::NEG_Y * (GRAVITY * body.mass.mass);
        self.last = Some((body.state, [force + weight, torque]));
        [force, torque]
    }
}
