//! A scene's body, as its author writes it.

use crate::mesh::Import;
use glam::DVec3;
use std::path::PathBuf;
use std::sync::Arc;
use wave_core::float::{HullDesc, Probe, State, Weight};
use wave_core::mesh::{Mesh, Repair};

/// What a body or its hull is shaped like. Lengths are in metres.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box of this full size.
    Box(DVec3),
    /// A ball of this radius.
    Sphere(f64),
    /// A capsule along X.
    Capsule {
        /// The radius of its ends.
        radius: f64,
        /// From tip to tip.
        length: f64,
    },
    /// A model file.
    Mesh(PathBuf, Import),
    /// One of the generated models.
    Model(Generated),
}

/// The generated models, each of which brings its own hull and mass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Generated {
    /// A fishing boat, with a propeller, a rudder and a keel.
    Boat,
    /// A navigation buoy.
    Buoy,
    /// A wooden crate.
    Crate,
    /// An open rowing boat.
    Dinghy,
    /// A beach ball.
    Ball,
    /// A swimming ring.
    Ring,
    /// A rubber duck.
    Duck,
}

/// How a body's hull is made. By default it is the drawn shape.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct HullSource {
    /// A shape to float in place of the drawn one.
    pub shape: Option<Shape>,
    /// Where that shape's origin lies in the body's frame, in metres.
    pub offset: DVec3,
    /// Parts of a model file to leave out, as [`MeshFile::mesh`](crate::mesh::MeshFile::mesh) takes them.
    pub exclude: Vec<String>,
    /// Triangles that stand in for the model file's, which is then not read for the hull. A scene's
    /// text does not hold them.
    pub mesh: Option<Arc<Mesh>>,
    /// How the shape becomes a solid.
    pub repair: Repair,
    /// Probes placed by hand. If there are any, they are the hull.
    pub probes: Vec<Probe>,
    /// How the solid becomes a hull. Unless it says otherwise, the hull suits the scene's waves.
    pub desc: HullDesc,
}

/// One `[[body]]` of a scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDesc {
    /// What is drawn.
    pub shape: Shape,
    /// What floats.
    pub hull: HullSource,
    /// `None` is a generated model's own mass, and otherwise a density of 500 kg/m³.
    pub weight: Option<Weight>,
    /// In metres in the body's frame. `None` is a generated model's own, or else follows from the hull.
    pub centre_of_mass: Option<DVec3>,
    /// Moments about the body's axes through the centre of mass, in kg·m². `None` follows from the hull.
    pub inertia: Option<DVec3>,
    /// Where it starts, and how it moves then.
    pub state: State,
    /// From −1 to 1, held throughout.
    pub throttle: f64,
    /// From −1, hard to port, to 1, held throughout.
    pub rudder: f64,
    /// Whether no water is drawn inside its hull. `None` is so for boats and model files.
    pub dry: Option<bool>,
}

impl BodyDesc {
    /// A body of this shape, at rest at the origin.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            hull: HullSource::default(),
            weight: None,
            centre_of_mass: None,
            inertia: None,
            state: State::default(),
            throttle: 0.0,
            rudder: 0.0,
            dry: None,
        }
    }

    /// Whether no water is drawn inside its hull.
    pub fn is_dry(&self) -> bool {
        let boat = matches!(
            self.shape,
            Shape::Mesh(..) | Shape::Model(Generated::Boat | Generated::Dinghy)
        );
        self.dry.unwrap_or(boat)
    }
}
