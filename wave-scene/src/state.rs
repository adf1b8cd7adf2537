//! A scene at a time: its sea, and its bodies where they have floated to.

use crate::error::Result;
use wave_core::disturbance::Disturbances;
use wave_core::float::State;
use wave_core::{Sea, Surface};
use wave_io::body::Simulation;
use wave_io::limits::RUN_IN;
use wave_io::{Prop, Scene};

/// Seconds that one call of [`SceneState::advance_towards`] simulates.
const SLICE: f64 = 0.1;

/// A scene at one time, ready to be drawn. It holds nothing of the GPU's.
#[derive(Clone, Debug)]
pub struct SceneState {
    /// The description. Its look, tier, sky, ground and terrain may be changed between frames.
    pub scene: Scene,
    /// The water that is drawn and floated on.
    pub sea: Sea,
    /// The scene's props and scatters, placed on the sea's bed.
    pub props: Vec<Prop>,
    /// The scene's bodies in order, or the first few of them.
    ///
    /// **Experimental.**
    pub bodies: Simulation,
    /// States to draw the first bodies in, in place of the simulated ones.
    ///
    /// **Experimental.**
    pub poses: Vec<State>,
    /// Disturbances to draw in place of the simulated ones.
    ///
    /// **Experimental.**
    pub disturbances: Option<Disturbances>,
    time: f64,
}

impl SceneState {
    /// The scene at `time`, in seconds. Bodies are simulated from the scene's `start`, or else from
    /// 20 s before. `sea` is usually what [`Scene::build_sea`] gives.
    ///
    /// # Errors
    /// As [`at_start`](Self::at_start) and [`advance_to`](Self::advance_to).
    pub fn new(scene: Scene, sea: Sea, time: f64) -> Result<Self> {
        let mut state = Self::at_start(scene, sea, time)?;
        state.advance_to(time)?;
        Ok(state)
    }

    /// As [`new`](Self::new) for the time `first_frame`, but before anything has been simulated.
    /// Go on with [`advance_towards`](Self::advance_towards).
    ///
    /// # Errors
    /// If the time is out of range, or a body cannot be built.
    pub fn at_start(scene: Scene, sea: Sea, first_frame: f64) -> Result<Self> {
        sea.at(first_frame)?;
        let bodies = Simulation::for_picture(&scene, &sea, first_frame)?;
        let (props, time) = (scene.scenery(&sea), bodies.time().min(first_frame));
        Ok(Self { scene, sea, props, bodies, poses: Vec::new(), disturbances: None, time })
    }

    /// The present time, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The water at the present time, with the wakes of the bodies and what the scene places.
    ///
    /// # Errors
    /// If the sea has since been told to forget that time.
    pub fn surface(&self) -> Result<Surface<'_>> {
        Ok(match &self.disturbances {
            Some(given) => self.sea.at(self.time)?.with_disturbances(given),
            None => self.bodies.surface(&self.sea, self.time)?,
        })
    }

    /// Each body's state as it is drawn, in the scene's order.
    pub fn body_states(&self) -> impl Iterator<Item = State> {
        let simulated = self.bodies.states_at(self.time).enumerate();
        simulated.map(|(index, state)| self.poses.get(index).copied().unwrap_or(state))
    }

    /// Moves to `time`, in seconds. The sea can go back, but bodies stay where they are.
    ///
    /// # Errors
    /// If the time is out of range or more than a day ahead of the bodies, or a step fails.
    pub fn advance_to(&mut self, time: f64) -> Result<()> {
        self.sea.at(time)?;
        self.bodies.advance_to(&self.sea, time)?;
        self.time = time;
        Ok(())
    }

    /// Does a little of [`advance_to`](Self::advance_to), and returns whether `time` has been
    /// reached. Call it in a loop, to show progress or to stop early. The result is the same.
    ///
    /// # Errors
    /// As [`advance_to`](Self::advance_to). A time that is refused is refused by the first call.
    pub fn advance_towards(&mut self, time: f64) -> Result<bool> {
        self.sea.at(time)?;
        let now = self.bodies.time();
        // The margin keeps rounding from carrying a slice past `time`.
        let sliced =
            !self.bodies.bodies.is_empty() && (2.0 * SLICE..=RUN_IN).contains(&(time - now));
        self.advance_to(if sliced { now + SLICE } else { time })?;
        Ok(!sliced)
    }
}
