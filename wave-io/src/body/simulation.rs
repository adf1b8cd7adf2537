//! A scene's bodies, floated through time.

use super::{BodyDesc, HullCache, of_body};
use crate::limits::RUN_IN;
use crate::{Error, Scene};
use wave_core::disturbance::Event;
use wave_core::float::{Body, State, Step};
use wave_core::glam::Vec3Swizzles;
use wave_core::world::{Behaviour, World};
use wave_core::{Physics, Sea, Surface};

/// How long bodies are simulated before a picture if the scene has no `start`, in seconds.
const SETTLING_TIME: f64 = 20.0;
/// The time step for pictures, in seconds.
const PICTURE_STEP: f64 = 1.0 / 60.0;

/// A sea of physics 1 has no wakes, and neither it nor such a hull has a lag.
fn allowed(behaviour: Behaviour, sea: Physics, hull: Physics) -> Behaviour {
    match (sea, hull) {
        (Physics::V1, _) => Behaviour::LONE,
        (_, Physics::V1) => behaviour.lag(0.0),
        _ => behaviour,
    }
}

impl BodyDesc {
    /// Its `behaviour`, less what its own physics or the sea's does not have.
    ///
    /// **Experimental.**
    pub fn behaviour_in(&self, sea: &Sea) -> Behaviour {
        allowed(self.behaviour, sea.physics(), self.hull.desc.physics)
    }
}

/// A scene's world, at a fixed step from a start time. A clone is a snapshot.
#[derive(Clone, Debug)]
pub struct Simulation {
    /// The bodies, in the scene's order. Set their controls or states between steps as you like.
    pub bodies: Vec<Body>,
    notes: Vec<String>,
    /// Each body's id is its index. It is brought up to date with `bodies` before each step.
    world: World,
    /// The sea's.
    physics: Physics,
    step: f64,
    has_stepped: bool,
}

impl Simulation {
    /// Builds the scene's bodies and puts them in their initial states at `start`. `sea` is the
    /// scene's; `start` and `step` are in seconds.
    ///
    /// # Errors
    /// If a mesh cannot be read or cannot float, or a number is out of range.
    pub fn new(scene: &Scene, sea: &Sea, start: f64, step: f64) -> Result<Self, Error> {
        Self::build(scene, &sea.at(start).map_err(Error::new)?, step, false)
    }

    /// With `adrift`, bodies start with the water's displacement and velocity.
    fn build(scene: &Scene, surface: &Surface, step: f64, adrift: bool) -> Result<Self, Error> {
        Step::new(step).check().map_err(Error::new)?;
        let (mut cache, mut bodies, mut notes) = (HullCache::default(), Vec::new(), Vec::new());
        for (desc, number) in scene.bodies.iter().zip(1..) {
            let (mut body, on_mesh) =
                cache.build(desc, Some(surface)).map_err(|e| scene.blame_body(e, number, true))?;
            let warning =
                body.hull.warning(&body.mass).map_err(|e| scene.blame_body(e, number, true))?;
            notes.extend(on_mesh.iter().map(|note| format!("note: body {number}: {note}")));
            notes.extend(warning.map(|warning| format!("warning: body {number}: {warning}")));
            // A body that is wholly under still water is below most of the waves' motion.
            let (position, [low, high]) = (body.state.position, body.hull.bounds());
            let top = position.y + low.abs().max(high.abs()).length();
            if adrift && top < surface.sample_rest(position.xz()).level {
                body.state.velocity += surface.water(position).velocity;
            } else if adrift {
                let rest = body.state.position.xz();
                // A displacement is measured from the sea's level, and a lake has its own.
                let water = surface.sample_rest(rest);
                body.state.position += surface.displacement(rest);
                body.state.position.y -= water.level - surface.level();
                body.state.velocity += water.velocity;
            }
            bodies.push(body);
        }
        let (world, physics) =
            (World::new(surface.time()).map_err(Error::new)?, surface.sea().physics());
        let mut simulation = Self { bodies, notes, world, physics, step, has_stepped: false };
        simulation.follow(scene)?;
        scene.events.iter().try_for_each(|&event| simulation.disturb(event))?;
        Ok(simulation)
    }

    /// Takes the lines, and each body's wake and lag, from a scene that has been edited as `bodies` has.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If the world refuses a body or a line.
    pub fn follow(&mut self, scene: &Scene) -> Result<(), Error> {
        self.keep_bodies(0);
        for (index, desc) in scene.bodies.iter().enumerate().take(self.bodies.len()) {
            self.enter(index, desc.behaviour)?;
        }
        let is_afloat = |body: usize| body < self.bodies.len();
        for (id, &line) in (0..)
            .zip(&scene.lines)
            .filter(|(_, line)| is_afloat(line.body.max(line.to_body.unwrap_or(0))))
        {
            let refuse = |error| {
                let error = Error::new(error).reason_for(format_args!("[[line]] {}", id + 1));
                scene.blame(error, &[("line", Some(id as usize))], &["length"])
            };
            self.world.set_line(id, line).map_err(refuse)?;
        }
        Ok(())
    }

    /// Removes all but this many bodies from the world.
    fn keep_bodies(&mut self, count: usize) {
        let known = self.world.bodies().len();
        for id in (count..known).rev() {
            self.world.remove_body(id as u32);
        }
    }

    /// Adds one of `bodies` to the world.
    fn enter(&mut self, index: usize, behaviour: Behaviour) -> Result<(), Error> {
        let body = self.bodies[index].clone();
        let behaviour = allowed(behaviour, self.physics, body.hull.physics());
        self.world
            .add_body(index as u32, body, behaviour)
            .map_err(|error| of_body(Error::new(error), index + 1))
    }

    /// Brings the world up to date with whatever has been done to `bodies`.
    fn update_world(&mut self) -> Result<(), Error> {
        let (known, count) = (self.world.bodies().len(), self.bodies.len());
        self.keep_bodies(count);
        for (id, body) in (0..).zip(&self.bodies).take(known) {
            self.world
                .replace_body(id, body)
                .map_err(|error| of_body(Error::new(error), id as usize + 1))?;
        }
        (known..count).try_for_each(|index| self.enter(index, Behaviour::default()))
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
        Self::build(scene, &sea.at(start).map_err(Error::new)?, PICTURE_STEP, scene.start.is_none())
    }

    /// Adds a body, in its initial state at the present time. It is numbered after the others.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn add(&mut self, desc: &BodyDesc, sea: &Sea) -> Result<(), Error> {
        let surface = sea.at(self.time()).map_err(Error::new)?;
        let built = HullCache::default().build(desc, Some(&surface));
        let body = built.map_err(|error| of_body(error, self.bodies.len() + 1))?.0;
        self.update_world()?;
        self.bodies.push(body);
        self.enter(self.bodies.len() - 1, desc.behaviour)
    }

    /// Adds a splash or a placed wave.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// If the world refuses it.
    pub fn disturb(&mut self, event: Event) -> Result<(), Error> {
        self.world.disturbances_mut().add(event).map_err(Error::new)
    }

    /// The world as the last step left it. A body's id is its index.
    ///
    /// **Experimental.**
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The sea at a time in seconds, with the world's disturbances. Under physics 1 bodies make none.
    ///
    /// **Experimental.**
    ///
    /// # Errors
    /// As [`Sea::at`].
    pub fn surface<'a>(&self, sea: &'a Sea, time: f64) -> Result<Surface<'a>, wave_core::Error> {
        let mut surface = sea.at(time)?;
        let makes_waves = self.physics != Physics::V1 && self.states_at(time).next().is_some();
        if makes_waves || self.world.disturbances().events().len() > 0 {
            surface.disturb(self.world.disturbances());
        }
        Ok(surface)
    }

    /// Messages for the user: meshes that were repaired or replaced, and bodies that will sink or capsize.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The time of the bodies' states, in seconds.
    pub fn time(&self) -> f64 {
        self.world.time()
    }

    /// Takes one step.
    ///
    /// # Errors
    /// If the time, or a body's state or input, has left its range.
    pub fn step(&mut self, sea: &Sea) -> Result<(), Error> {
        self.update_world()?;
        self.world.step(sea, self.step).map_err(Error::new)?;
        for (body, (_, moved)) in self.bodies.iter_mut().zip(self.world.bodies()) {
            body.state = moved.state;
        }
        self.has_stepped = true;
        Ok(())
    }

    /// Steps until [`time`](Self::time) is at least this. It never goes back.
    ///
    /// # Errors
    /// If that is more than a day ahead, and as [`step`](Self::step).
    pub fn advance_to(&mut self, sea: &Sea, time: f64) -> Result<(), Error> {
        if self.bodies.is_empty() {
            // Nothing needs stepping, but a body that is added must start now.
            self.has_stepped = false;
            let latest = *wave_core::limits::TIME.end();
            return self.world.set_time(self.time().max(time).min(latest)).map_err(Error::new);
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
        let back =
            (self.time() - time).max(0.0).min(if self.has_stepped { self.step } else { 0.0 });
        self.bodies.iter().map(move |body| body.state.coasted(body.mass.centre, -back))
    }
}
