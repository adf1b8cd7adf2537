//! A scene at a time: its sea, and its bodies where they have floated to.

use anyhow::Result;
use wave_core::float::State;
use wave_core::{Sea, Surface};
use wave_io::body::Simulation;
use wave_io::{Prop, Scene};

pub struct World {
    pub scene: Scene,
    pub sea: Sea,
    /// Its props and its scatters, as they stand on the sea's bed.
    pub props: Vec<Prop>,
    /// The scene's bodies in order, or the first few of them.
    pub bodies: Simulation,
    /// States to draw the bodies in, in place of those that they have floated to.
    pub posed: Option<Vec<State>>,
    time: f64,
}

impl World {
    /// Builds the sea, and runs the bodies in up to `time` in seconds.
    pub fn new(scene: Scene, time: f64) -> Result<Self> {
        let sea = crate::scene::build(&scene)?;
        Self::with_sea(scene, sea, time)
    }

    /// The same, with a sea that is already built in place of the scene's.
    pub fn with_sea(scene: Scene, sea: Sea, time: f64) -> Result<Self> {
        sea.at(time)?;
        let bodies = Simulation::for_picture(&scene, &sea, time)?;
        let mut world = Self { props: scene.scenery(&sea), scene, sea, bodies, posed: None, time };
        world.advance_to(time)?;
        Ok(world)
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn surface(&self) -> Result<Surface<'_>> {
        Ok(self.sea.at(self.time)?)
    }

    pub fn states(&self) -> impl Iterator<Item = State> {
        let posed = |index: usize| self.posed.as_ref()?.get(index).copied();
        self.bodies
            .states_at(self.time)
            .enumerate()
            .map(move |(index, own)| posed(index).unwrap_or(own))
    }

    /// Bodies never go back, so for an earlier time restore them first.
    pub fn advance_to(&mut self, time: f64) -> Result<()> {
        self.sea.at(time)?;
        self.bodies.advance_to(&self.sea, time)?;
        self.time = time;
        Ok(())
    }
}
