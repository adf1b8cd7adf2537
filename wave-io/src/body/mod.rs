//! A scene's bodies: built from their descriptions, and floated through time.
//!
//! ```
//! use wave_io::{Scene, body::Simulation};
//!
//! let scene = Scene::parse("format = 1\n[[body]]\nbox = [4, 1, 2]\ndraft = 0.2", ".")?;
//! let sea = wave_core::Sea::new(&scene.sea)?;
//! let mut simulation = Simulation::for_picture(&scene, &sea, 12.5)?;
//! simulation.advance_to(&sea, 12.5)?;
//! for (model, state) in scene.models()?.iter().zip(simulation.states_at(12.5)) {
//!     assert!(!model.parts.is_empty() && (state.position.y - 0.3).abs() < 1e-3);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod desc;
mod shared_mesh;
mod simulation;

pub(crate) use build::{BuildError, HullCache};
pub use desc::{BodyDesc, Generated, HullSource, Shape};
pub use shared_mesh::SharedMesh;
pub use simulation::Simulation;

use crate::{Error, Scene};
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use wave_core::model::Model;

impl Scene {
    /// The drawn model of each body, in order. Bodies of one shape share a model.
    ///
    /// # Errors
    /// If a model file cannot be read.
    pub fn models(&self) -> Result<Vec<Arc<Model>>, Error> {
        let mut made: HashMap<String, Arc<Model>> = HashMap::new();
        let model =
            |(body, number): (&BodyDesc, usize)| match made.entry(format!("{:?}", body.shape)) {
                Entry::Occupied(known) => Ok(known.get().clone()),
                Entry::Vacant(place) => Ok(place
                    .insert(Arc::new(
                        body.shape.model().map_err(|e| self.blame_body(e, number, false))?,
                    ))
                    .clone()),
            };
        self.bodies.iter().zip(1..).map(model).collect()
    }

    /// Puts an error in making a body's model or its `hull` on the line of its cause.
    fn blame_body(&self, error: impl Into<BuildError>, number: usize, hull: bool) -> Error {
        let mut steps = vec![("body", Some(number - 1))];
        let error = error.into();
        let field = match &error {
            BuildError::Core(error) => error.field(),
            BuildError::File(error) if error.message().starts_with("exclude") => "exclude",
            BuildError::File(_) => "mesh",
        };
        if hull && field == "mesh" && self.bodies[number - 1].hull.shape.is_some() {
            steps.push(("hull", None));
        }
        self.blame(of_body(error, number), &steps, &[field, "mesh"])
    }
}

fn of_body(error: impl Into<Error>, number: usize) -> Error {
    error.into().reason_for(format_args!("body {number}"))
}
