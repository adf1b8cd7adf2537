//! A scene's bodies, floated through time.

use super::{BodyDesc, HullCache, of_body};
use crate::limits::RUN_IN;
use crate::{Error, Scene};
use wave_core::Sea;
use wave_core::float::{self, Body, Scratch, State, Step};
use wave_core::glam::Vec3Swizzles;

/// How long bodies are simulated before a picture if the scene has no `start`, in seconds.
const SETTLING_TIME: f64 = 20.0;
/// The time step for pictures, in seconds.
const PICTURE_STEP: f64 = 1.0 / 60.0;

/// A simulation of a scene's bodies, at a fixed step from a start time. A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// The bodies, in the scene's order. Set their controls or states between steps as you like.
    pub bodies: Vec<Body>,
    notes: Vec<String>,
    start: f64,
    step: f64,
    steps: u64,
    scratch: Scratch,
}

impl Simulation {
    /// Builds the scene's bodies and puts them in their initial states at `start`. `sea` is the
    /// scene's; `start` and `step` are in seconds.
    ///
    /// # Errors
    /// If a mesh cannot be read or cannot float, or a number is out of range.
    pub fn new(scene: &Scene, sea: &Sea, start: f64, step: f64) -> Result<Self, Error> {
        Step::new(step).check().map_err(Error::new)?;
        let surface = sea.at(start).map_err(Error::new)?;
        let (mut cache, mut bodies, mut notes) = (HullCache::default(), Vec::new(), Vec::new());
        for (desc, number) in scene.bodies.iter().zip(1..) {
            let (body, on_mesh) =
                cache.build(desc, Some(&surface)).map_err(|e| scene.blame_body(e, number, true))?;
            let warning =
                body.hull.warning(&body.mass).map_err(|e| scene.blame_body(e, number, true))?;
            notes.extend(on_mesh.iter().map(|note| format!("note: body {number}: {note}")));
            notes.extend(warning.map(|warning| format!("warning: body {number}: {warning}")));
            bodies.push(body);
        }
        Ok(Self { bodies, notes, start, step, steps: 0, scratch: Scratch::default() })
    }

    /// A simulation for pictures from `first_frame` on, in seconds. It takes 60 steps a second,
    /// from the scene's `start` or else from 20 s before the first frame. In the second case bodies
    /// start with the water's displacement and velocity, so that no passing crest buries them.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn for_picture(scene: &Scene, sea: &Sea, first_frame: f64) -> Result<Self, Error> {
        let earliest = *wave_core::limits::TIME.start();
        let start = scene.start.unwrap_or((first_frame - SETTLING_TIME).max(earliest));
        let mut simulation = Self::new(scene, sea, start, PICTURE_STEP)?;
        if scene.start.is_none() {
            let surface = sea.at(start).map_err(Error::new)?;
            for state in simulation.bodies.iter_mut().map(|body| &mut body.state) {
                let rest = state.position.xz();
                state.position += surface.displacement(rest);
                state.velocity += surface.sample_rest(rest).velocity;
            }
        }
        Ok(simulation)
    }

    /// Adds a body, in its initial state at the present time. It is numbered after the others.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn add(&mut self, desc: &BodyDesc, sea: &Sea) -> Result<(), Error> {
        let surface = sea.at(self.time()).map_err(Error::new)?;
        let built = HullCache::default().build(desc, Some(&surface));
        self.bodies.push(built.map_err(|error| of_body(error, self.bodies.len() + 1))?.0);
        Ok(())
    }

    /// Messages for the user: meshes that were repaired or replaced, and bodies that will sink or capsize.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The time of the bodies' states, in seconds.
    pub fn time(&self) -> f64 {
        self.start + self.steps as f64 * self.step
    }

    /// Takes one step.
    ///
    /// # Errors
    /// If the time, or a body's state or input, has left its range.
    pub fn step(&mut self, sea: &Sea) -> Result<(), Error> {
        let surface = sea.at(self.time()).map_err(Error::new)?;
        float::step(&surface, &mut self.bodies, self.step, None, &mut self.scratch)
            .map_err(Error::new)?;
        self.steps += 1;
        Ok(())
    }

    /// Steps until [`time`](Self::time) is at least this. It never goes back.
    ///
    /// # Errors
    /// If that is more than a day ahead, and as [`step`](Self::step).
    pub fn advance_to(&mut self, sea: &Sea, time: f64) -> Result<(), Error> {
        if self.bodies.is_empty() {
            // Nothing needs stepping, but a body that is added must start now.
            (self.start, self.steps) = (self.time().max(time), 0);
            return Ok(());
        }
        if time.is_nan() || time - self.time() > RUN_IN {
            let rule = format_args!("time must be at most {RUN_IN} s after the bodies' start");
            return Err(Error::new(format_args!("{rule} at {} s, got {time}", self.time())));
        }
        while self.time() < time {
            self.step(sea)?;
        }
        Ok(())
    }

    /// Each body's state at a time within the latest step, for smooth drawing. Any other time gets
    /// the nearer end of that step.
    pub fn states_at(&self, time: f64) -> impl ExactSizeIterator<Item = State> + '_ {
        let back = (self.time() - time).max(0.0).min(if self.steps == 0 { 0.0 } else { self.step });
        self.bodies.iter().map(move |body| body.state.coasted(body.mass.centre, -back))
    }
}
