//! The description of a body in a scene.

use super::SharedMesh;
use crate::mesh::Import;
use glam::{DMat3, DVec3};
use std::path::PathBuf;
use std::sync::Arc;
use wave_core::float::{CONTROLS, HullDesc, Probe, State, Weight};
use wave_core::mesh::{Mesh, Repair};
use wave_core::world::Behaviour;

/// The shape of a body or of its hull. Lengths are in metres.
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
    /// A mesh in memory, which is drawn white with flat shading.
    ///
    /// **Experimental.** A scene that has one cannot be saved.
    Triangles(SharedMesh),
}

impl Shape {
    /// Whether it is a user's mesh, which may be large and may need repair.
    pub(crate) fn is_mesh(&self) -> bool {
        matches!(self, Self::Mesh(..) | Self::Triangles(_))
    }
}

/// The generated models, each of which has its own hull and mass.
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
    /// A boat that planes, with an outboard.
    Speedboat,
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
    /// A mesh to use in place of the model file, which is then not read for the hull. It is not
    /// saved with the scene.
    pub mesh: Option<Arc<Mesh>>,
    /// How the shape is repaired into a closed solid.
    pub repair: Repair,
    /// Buoyancy probes placed by hand. If there are any, they replace the shape.
    pub probes: Vec<Probe>,
    /// How the solid becomes a hull. By default the scene's waves set its resolution.
    pub desc: HullDesc,
}

/// One `[[body]]` of a scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyDesc {
    /// The shape that is drawn.
    pub shape: Shape,
    /// The geometry that floats.
    pub hull: HullSource,
    /// Its mass, density or draft. `None` is a generated model's own mass, and otherwise
    /// a density of 500 kg/m³.
    pub weight: Option<Weight>,
    /// The centre of mass, in metres in the body's frame. `None` is a generated model's own, or
    /// else follows from the hull.
    pub centre_of_mass: Option<DVec3>,
    /// Moments about the body's axes through the centre of mass, in kg·m². `None` follows from the hull.
    pub inertia: Option<DVec3>,
    /// The inertia tensor's xy, yz and zx entries, in kg·m². They go with `inertia`.
    pub inertia_off_diagonal: DVec3,
    /// Its initial pose and velocities.
    pub state: State,
    /// A constant throttle, from −1 to 1.
    pub throttle: f64,
    /// A constant rudder, from −1 (hard to port) to 1.
    pub rudder: f64,
    /// Constant values for controls 2 to 7, from −1 to 1. **Experimental.**
    pub other_controls: [f64; CONTROLS - 2],
    /// Whether no water is drawn inside its hull. `None` means true for boats and meshes.
    pub dry: Option<bool>,
    /// Its wake and its thrusters' lag. On a sea of physics 1 it has neither, and a hull of physics 1 has no lag.
    /// **Experimental.**
    pub behaviour: Behaviour,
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
            inertia_off_diagonal: DVec3::ZERO,
            state: State::default(),
            throttle: 0.0,
            rudder: 0.0,
            other_controls: Default::default(),
            dry: None,
            behaviour: Behaviour::default(),
        }
    }

    /// All of its controls, from the throttle and the rudder on.
    pub fn controls(&self) -> [f64; CONTROLS] {
        let [a, b, c, d, e, f] = self.other_controls;
        [self.throttle, self.rudder, a, b, c, d, e, f]
    }

    /// Sets all of its controls.
    pub fn set_controls(&mut self, [throttle, rudder, others @ ..]: [f64; CONTROLS]) {
        (self.throttle, self.rudder, self.other_controls) = (throttle, rudder, others);
    }

    /// Its inertia tensor, if it is given.
    pub(crate) fn inertia_tensor(&self) -> Option<DMat3> {
        let (DVec3 { x, y, z }, [xy, yz, zx]) =
            (self.inertia?, self.inertia_off_diagonal.to_array());
        Some(DMat3::from_cols_array(&[x, xy, zx, xy, y, yz, zx, yz, z]))
    }

    /// Whether no water is drawn inside its hull.
    pub fn is_dry(&self) -> bool {
        let is_boat = matches!(
            self.shape,
            Shape::Model(Generated::Boat | Generated::Dinghy | Generated::Speedboat)
        );
        self.dry.unwrap_or(is_boat || self.shape.is_mesh())
    }
}
