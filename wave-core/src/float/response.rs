//! What a step does to a body, with what is needed to add the pull of lines to it.

use super::load::Integrator;
use super::spatial::{Mat6, Vec6};
use super::{Body, CONTROLS, Fitting, Hull, Load, State, Step};
use glam::DVec3;

/// The matrix of a step's linear system, in the hull's frame and about its centroid: inertia, added
/// mass, and the implicit shares of damping and stiffness.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StepMatrix {
    pub(super) matrix: Mat6,
    /// The share of the change in velocity that enters the change in position.
    pub position_weight: f64,
}

/// A body's step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Response {
    pub load: Load,
    /// The state that it ends in.
    pub state: State,
    /// It means nothing under physics 1.
    pub system: StepMatrix,
}

/// Who moves a world's bodies through a step.
///
/// **Experimental.**
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mover {
    /// The world does, for this many seconds.
    World(f64),
    /// A physics engine does, with the loads that the world gives it.
    Host(Step),
}

impl Mover {
    pub(super) fn parts(self) -> (Step, Integrator) {
        match self {
            Self::World(seconds) => (Step::new(seconds).grounding(true), Integrator::Own),
            Self::Host(step) => (step, Integrator::Host),
        }
    }

    pub(crate) fn step(self) -> Step {
        self.parts().0
    }
}

/// The change in a body's velocity and angular velocity that an impulse and its moment make within a
/// step. All are in the world's axes and about the centre of mass.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mobility(Mat6);

impl Mobility {
    pub fn new(body: &Body, system: &StepMatrix) -> Self {
        let (axes, centre) = (body.axes(), body.centre_of_mass());
        Self(Mat6(core::array::from_fn(|index| {
            let unit = Vec6::unit(index);
            let moment = Vec6::new(DVec3::ZERO, axes.to_body(unit.angular()));
            let change =
                system.matrix.solve(Vec6::force_at(centre, axes.to_body(unit.linear())) + moment);
            Vec6::new(axes.to_world(change.velocity_at(centre)), axes.to_world(change.angular()))
        })))
    }

    /// For an impulse at this offset from the centre of mass.
    pub fn of(&self, arm: DVec3, impulse: DVec3) -> [DVec3; 2] {
        let columns = self.0.0.iter().zip(Vec6::force_at(arm, impulse).0);
        let change = columns.fold(Vec6::default(), |sum, (column, part)| sum + *column * part);
        [change.linear(), change.angular()]
    }
}

impl Hull {
    /// Which controls drive a thruster.
    pub(crate) fn throttles(&self) -> [bool; CONTROLS] {
        let mut throttles = [false; CONTROLS];
        for fitting in &self.fittings {
            if let Fitting::Thruster(thruster) = fitting {
                throttles[thruster.control] = true;
            }
        }
        throttles
    }

    /// The centre of its volume, in the body's frame.
    pub(crate) fn centroid(&self) -> DVec3 {
        self.centre
    }
}
