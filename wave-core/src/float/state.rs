//! Where a body is and how it moves.

use super::check_vector;
use crate::{Error, limits};
use glam::{DQuat, DVec3};

/// A body's pose and velocity, in the world's frame. A copy of it, or its bytes, is a complete
/// snapshot: stepping on from one replays the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    /// Where the origin of the body's own frame is, in metres.
    pub position: DVec3,
    /// The rotation from the body's frame to the world's. It need not be of unit length.
    pub rotation: DQuat,
    /// Velocity of the centre of mass, in m/s, as physics engines report it.
    pub velocity: DVec3,
    /// Angular velocity in the world's axes, in rad/s.
    pub angular_velocity: DVec3,
}

impl State {
    /// Length of a saved state.
    pub const BYTES: usize = 104;

    /// A state at rest in this pose.
    pub fn at(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation, ..Self::default() }
    }

    /// The rotation that points a body's +X along `heading` (0 along +X and 90 along +Z), raises it
    /// by `pitch`, and then turns the body about it by `roll`, all in degrees. Unlike glam's
    /// constructors, it does not use the platform's sine.
    pub fn rotation_of(heading: f64, pitch: f64, roll: f64) -> DQuat {
        let about = |axis: DVec3, degrees: f64| {
            let (sin, cos) = libm::sincos(degrees.to_radians() / 2.0);
            DQuat::from_vec4((axis * sin).extend(cos))
        };
        about(DVec3::NEG_Y, heading) * about(DVec3::Z, pitch) * about(DVec3::X, roll)
    }

    /// The heading, pitch and roll of a rotation, in degrees: the reverse of
    /// [`rotation_of`](Self::rotation_of). With the bow straight up or down, roll is 0.
    pub fn angles_of(rotation: DQuat) -> [f64; 3] {
        let [bow, up, starboard] = DVec3::AXES.map(|axis| rotation.normalize() * axis);
        let level = libm::hypot(bow.x, bow.z);
        let (heading, roll) = match level < 1e-12 {
            true => (libm::atan2(-starboard.x, starboard.z), 0.0),
            false => (libm::atan2(bow.z, bow.x), libm::atan2(-starboard.y, up.y)),
        };
        [heading, libm::atan2(bow.y, level), roll].map(|angle| angle.to_degrees() + 0.0)
    }

    /// The 13 numbers in the order of the fields, as little-endian f64.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let parts: [&[f64]; 4] = [
            &self.position.to_array(),
            &self.rotation.to_array(),
            &self.velocity.to_array(),
            &self.angular_velocity.to_array(),
        ];
        let mut bytes = [0; Self::BYTES];
        for (slot, number) in bytes.as_chunks_mut().0.iter_mut().zip(parts.into_iter().flatten()) {
            *slot = number.to_le_bytes();
        }
        bytes
    }

    /// Restores what [`to_bytes`](Self::to_bytes) saved, bit for bit.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Result<Self, Error> {
        let numbers: [f64; 13] =
            core::array::from_fn(|i| f64::from_le_bytes(bytes.as_chunks().0[i]));
        let state = Self {
            position: DVec3::from_slice(&numbers),
            rotation: DQuat::from_slice(&numbers[3..]),
            velocity: DVec3::from_slice(&numbers[7..]),
            angular_velocity: DVec3::from_slice(&numbers[10..]),
        };
        state.check().map(|()| state)
    }

    /// Checks that a body can be stepped from this state.
    ///
    /// # Errors
    /// If a number is NaN or past its limit, or the rotation has no length.
    pub fn check(&self) -> Result<(), Error> {
        check_vector("position", self.position, limits::BODY_POSITION, "m")?;
        check_vector("velocity", self.velocity, limits::SPEED, "m/s")?;
        check_vector("angular_velocity", self.angular_velocity, limits::SPIN, "rad/s")?;
        if (1e-12..=1e12).contains(&self.rotation.length_squared()) {
            Ok(())
        } else {
            Err(Error::new("rotation", "must be a finite quaternion that is not zero"))
        }
    }

    /// The state after moving on at constant velocity for `seconds`, which may be negative.
    /// `centre` is the centre of mass in the body's frame. Going back from the stepper's latest
    /// state gives the pose at any moment within the step, closely enough for drawing.
    pub fn coasted(&self, centre: DVec3, seconds: f64) -> Self {
        let before = self.rotation.normalize();
        let after = (rotation_from_vector(self.angular_velocity * seconds) * before).normalize();
        let shift = self.velocity * seconds + (before * centre - after * centre);
        Self { position: self.position + shift, rotation: after, ..*self }
    }
}

/// The rotation about this vector by its length in radians. glam's own would use the platform's sine.
pub(super) fn rotation_from_vector(vector: DVec3) -> DQuat {
    let angle = vector.length();
    if angle == 0.0 {
        return DQuat::IDENTITY;
    }
    let (sin, cos) = libm::sincos(0.5 * angle);
    let axis = vector * (sin / angle);
    DQuat::from_xyzw(axis.x, axis.y, axis.z, cos)
}
