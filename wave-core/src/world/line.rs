//! A line: an anchor rode, a mooring, a tow, a spring or a damper.

use crate::float::State;
use crate::settings::{check_ranges, declare};
use crate::{Error, limits};
use glam::DVec3;

/// By default a line's damping is its stiffness times this, in seconds.
const DAMPING_TIME: f64 = 0.01;

declare! {
    /// A straight, weightless line from a body to the ground or to another body.
    #[derive(Clone, Copy, Debug, PartialEq)]
    Line;
    settings {
        /// The body at its first end. A scene numbers its bodies from 0.
        body: usize, 0.0..=u32::MAX as f64, "";
        /// Where it is made fast, in that body's frame.
        point: DVec3 = DVec3::ZERO, limits::BODY_OFFSET, "m";
        /// The body at its other end.
        to_body: Option<usize> = None, 0.0..=u32::MAX as f64, "" => unset("the ground");
        /// Where that end is: in the other body's frame, or else in the world.
        to: DVec3 = DVec3::ZERO, limits::BODY_POSITION, "m";
        /// Its length under no load.
        length: Option<f64> = None, 0.0..=100_000.0, "m" => unset("the distance between its ends");
        /// The tension for each metre of stretch. For a rope it is E·A over its length.
        stiffness: f64, 0.0..=1e12, "N/m";
        /// The tension for each m/s at which it stretches.
        damping: Option<f64> = None, 0.0..=1e12, "N·s/m" => unset("the stiffness times 0.01 s");
        /// Whether it pushes when it is short, as a spring or a damper does. Otherwise it goes slack.
        pushes: bool = false;
    }
}

/// A line's tension during a step, in newtons. It is negative in a spring that pushes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tension {
    /// Its mean.
    pub mean: f64,
    /// Its value of the greatest size. A snatch can be far shorter than a step.
    pub peak: f64,
}

impl Line {
    /// A line of this stiffness in N/m, from a point of a body to a point of the world.
    pub fn to_ground(body: u32, point: DVec3, anchor: DVec3, stiffness: f64) -> Self {
        Self { body: body as usize, point, to: anchor, stiffness, ..Self::with_defaults() }
    }

    /// A line of this stiffness in N/m, between points of two bodies.
    pub fn between((body, point): (u32, DVec3), (other, to): (u32, DVec3), stiffness: f64) -> Self {
        Self { to_body: Some(other as usize), ..Self::to_ground(body, point, to, stiffness) }
    }

    /// Sets its length under no load, in metres.
    pub fn length(self, length: f64) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Sets its damping, in N·s/m.
    pub fn damping(self, damping: f64) -> Self {
        Self { damping: Some(damping), ..self }
    }

    /// Sets whether it pushes when it is short.
    pub fn pushes(self, pushes: bool) -> Self {
        Self { pushes, ..self }
    }

    /// Checks what does not depend on a world.
    ///
    /// # Errors
    /// If a setting is out of range, or both ends are on one body.
    pub fn check(&self) -> Result<(), Error> {
        check_ranges(self)?;
        match self.to_body {
            Some(other) if other == self.body => {
                Err(Error::new("to_body", "must differ from body"))
            }
            Some(_) => crate::mesh::check_vector("to", self.to, limits::BODY_OFFSET, "m").map(drop),
            None => Ok(()),
        }
    }

    /// Where its ends are in the world, given the state of the body with each id.
    pub fn ends_in_world(&self, state: impl Fn(u32) -> Option<State>) -> [DVec3; 2] {
        self.ends().map(|(body, point)| {
            let state = body.and_then(&state);
            state.map_or(point, |state| state.position + state.rotation.normalize() * point)
        })
    }

    /// Each end's body, unless it is on the ground, and its point.
    pub(super) fn ends(&self) -> [(Option<u32>, DVec3); 2] {
        [(Some(self.body as u32), self.point), (self.to_body.map(|id| id as u32), self.to)]
    }

    pub(super) fn holds(&self, id: u32) -> bool {
        self.ends().iter().any(|end| end.0 == Some(id))
    }

    pub(super) fn damping_or_default(&self) -> f64 {
        self.damping.unwrap_or(DAMPING_TIME * self.stiffness)
    }
}
