//! A scene at a time.

use anyhow::Result;
use wave_core::{Sea, Surface};
use wave_io::Scene;

pub struct World {
    pub scene: Scene,
    pub sea: Sea,
    time: f64,
}

impl World {
    /// `time` is in seconds.
    pub fn new(scene: Scene, time: f64) -> Result<Self> {
        let sea = Sea::new(&scene.sea)?;
        sea.at(time)?;
        Ok(Self { scene, sea, time })
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    pub fn surface(&self) -> Result<Surface<'_>> {
        Ok(self.sea.at(self.time)?)
    }

    pub fn advance_to(&mut self, time: f64) -> Result<()> {
        self.sea.at(time)?;
        self.time = time;
        Ok(())
    }
}
