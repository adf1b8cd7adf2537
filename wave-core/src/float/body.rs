//! A floating body: a hull, its mass, its state and what acts on it besides water.

use super::facets::waterline;
use super::geometry::Geometry;
use super::probes::immersion;
use super::{Hull, Load, MassProperties, ProbeState, Scratch, State, Step, check_vector};
use crate::error::check;
use crate::{Error, Physics, Surface, limits};
use alloc::sync::Arc;
use core::slice;
use glam::DVec3;

/// How many controls a body has. It never changes.
pub const CONTROLS: usize = 8;

/// The control that propellers follow by default: 1 is full ahead.
pub const THROTTLE: usize = 0;

/// The control that rudders follow by default: 1 is hard to starboard.
pub const RUDDER: usize = 1;

/// What acts on a body besides gravity and water. It holds until you change it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The sum of your own forces, at the centre of mass and in the world's frame, in newtons. The
    /// stepper applies it. With a physics engine you do, and it is given here so that the water's
    /// inertia can resist it.
    pub force: DVec3,
    /// Likewise the sum of your own torques, in N·m.
    pub torque: DVec3,
    /// Control inputs from −1 to 1, for the fittings. See [`THROTTLE`] and [`RUDDER`].
    pub controls: [f64; CONTROLS],
}

impl Input {
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_vector("force", self.force, limits::FORCE, "N")?;
        check_vector("torque", self.torque, limits::FORCE, "N·m")?;
        self.controls
            .iter()
            .try_for_each(|&lever| check("controls", lever, -1.0..=1.0, "").map(drop))
    }
}

/// A rigid body that floats. These fields are all there is: nothing is remembered between steps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// Its shape.
    pub hull: Arc<Hull>,
    /// Its mass, centre of mass and inertia.
    pub mass: MassProperties,
    /// Its pose and velocity.
    pub state: State,
    /// Its controls, and your own forces on it.
    pub input: Input,
}

impl Body {
    /// A body at rest at the origin. Pass an `Arc` to share one hull among many.
    pub fn new(hull: impl Into<Arc<Hull>>, mass: MassProperties) -> Self {
        Self { hull: hull.into(), mass, state: State::default(), input: Input::default() }
    }

    /// Sets the state.
    pub fn state(self, state: State) -> Self {
        Self { state, ..self }
    }

    /// Checks that the body can be stepped.
    ///
    /// # Errors
    /// If a number in its mass, state or input is NaN or out of range. Under physics 2, also if
    /// one principal moment of inertia is more than the other two together, which no body's is.
    pub fn check(&self) -> Result<(), Error> {
        self.mass.check()?;
        if self.hull.physics() != Physics::V1 {
            self.mass.check_moments()?;
        }
        self.state.check().and_then(|()| self.input.check())
    }

    /// The load for a physics engine to apply during `step`, which starts at the surface's time.
    ///
    /// # Errors
    /// As [`loads`](super::loads).
    pub fn load(
        &self,
        surface: &Surface<'_>,
        step: Step,
        scratch: &mut Scratch,
    ) -> Result<Load, Error> {
        let mut load = Load::default();
        super::loads(surface, slice::from_ref(self), step, slice::from_mut(&mut load), scratch)?;
        Ok(load)
    }

    /// Advances the body by `seconds` from the surface's time, and returns the load on it.
    ///
    /// # Errors
    /// As [`step`](super::step).
    pub fn step(
        &mut self,
        surface: &Surface<'_>,
        seconds: f64,
        scratch: &mut Scratch,
    ) -> Result<Load, Error> {
        let mut load = Load::default();
        super::step(
            surface,
            slice::from_mut(self),
            seconds,
            Some(slice::from_mut(&mut load)),
            scratch,
        )?;
        Ok(load)
    }

    /// Where the surface meets the hull's triangles, as line segments in the world, in metres.
    /// They come in no order and join into loops. A hull of probes has none.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn waterline<'a>(
        &'a self,
        surface: &Surface<'_>,
        scratch: &'a mut Scratch,
    ) -> Result<impl Iterator<Item = [DVec3; 2]> + use<'a>, Error> {
        self.check()?;
        let (samples, axes) = (scratch.read(surface, slice::from_ref(self))?, self.axes());
        let segments = match &self.hull.geometry {
            Geometry::Facets(facets) => {
                Some(waterline(&facets.mesh, |vertex| samples[vertex].depth))
            }
            Geometry::Probes(_) => None,
        };
        let centre = self.state.position + axes.to_world(self.hull.centre);
        Ok(segments
            .into_iter()
            .flatten()
            .map(move |ends| ends.map(|end| centre + axes.to_world(end))))
    }

    /// The state of each probe, in the order of [`Hull::points`]. A hull of triangles has none.
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn probes<'a>(
        &'a self,
        surface: &Surface<'_>,
        scratch: &'a mut Scratch,
    ) -> Result<impl Iterator<Item = ProbeState> + use<'a>, Error> {
        self.check()?;
        let (samples, axes) = (scratch.read(surface, slice::from_ref(self))?, self.axes());
        Ok(self.hull.points().zip(samples).enumerate().map_while(
            move |(index, (point, sample))| {
                let Geometry::Probes(probes) = &self.hull.geometry else { return None };
                Some(ProbeState {
                    position: self.state.position + axes.to_world(point),
                    depth: sample.depth,
                    immersion: immersion(sample.depth, probes.thickness(index, axes.up)),
                    water_velocity: axes.to_world(sample.flow),
                })
            },
        ))
    }
}
