//! Accelerations, and what an ideal inertial measurement unit (IMU) reads.

use super::State;
use crate::GRAVITY;
use glam::DVec3;

/// A body's acceleration, in the world's axes.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Acceleration {
    /// Of the centre of mass, in m/s².
    pub linear: DVec3,
    /// In rad/s².
    pub angular: DVec3,
}

impl Acceleration {
    /// The mean over a step of `seconds`, given the states before it and after it.
    pub fn between(before: &State, after: &State, seconds: f64) -> Self {
        Self {
            linear: (after.velocity - before.velocity) / seconds,
            angular: (after.angular_velocity - before.angular_velocity) / seconds,
        }
    }

    /// What an accelerometer reads along the body's axes, in m/s²: at rest, g upward. `arm` is its
    /// offset from the centre of mass, in the body's frame.
    pub fn specific_force(&self, state: &State, arm: DVec3) -> DVec3 {
        let (rotation, spin) = (state.rotation.normalize(), state.angular_velocity);
        let arm = rotation * arm;
        let own = self.linear + self.angular.cross(arm) + spin.cross(spin.cross(arm));
        rotation.inverse() * (own + DVec3::Y * GRAVITY)
    }
}
