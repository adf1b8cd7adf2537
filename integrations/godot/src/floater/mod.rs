//! Floating bodies.

mod fittings;
mod hull;
mod rigid;

pub use fittings::listings;
pub use hull::Hulls;
pub use rigid::Afloat;

use crate::resources::TrochoidHull;
use crate::settings::{misplaced, warnings};
use crate::{Result, convert};
use godot::classes::{CollisionShape3D, Engine, Mesh, RigidBody3D};
use godot::prelude::*;
use hull::Source;
use rigid::GivenMass;
use wave_core::float::{CONTROLS, RUDDER, THROTTLE};
use wave_core::{Sea, SeaDesc, Surface};

pub const GROUP: &str = "_trochoid_floaters";

/// A hull's bow is along +X, and a node's is along −Z.
const FROM_HULL: Transform3D = Transform3D::new(
    Basis::from_cols(Vector3::FORWARD, Vector3::UP, Vector3::RIGHT),
    Vector3::ZERO,
);

/// A body that is less dense than this, in kg/m³, has most likely kept Godot's mass of 1 kg.
const LEAST_LIKELY_DENSITY: f64 = 10.0;

/// Makes its parent, a [RigidBody3D], float on the [TrochoidWater] of its world. A boat's bow is along
/// this node's -Z. Add [TrochoidThruster] and [TrochoidFoil] children to drive it.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TrochoidFloater {
    /// The shape that floats, in this node's frame. It is repaired if it is not watertight. With none, the
    /// body's collision shapes float.
    #[export]
    mesh: Option<Gd<Mesh>>,
    /// Its wake, its resolution and factors on its drag.
    #[export]
    hull: Option<Gd<TrochoidHull>>,
    /// Whether no water is drawn inside the shape, as for an open boat.
    #[export]
    is_dry: bool,
    /// From full astern to full ahead. It is control 0.
    #[export(range = (-1.0, 1.0, 0.01))]
    throttle: f64,
    /// From hard to port to hard to starboard. It is control 1.
    #[export(range = (-1.0, 1.0, 0.01))]
    rudder: f64,
    controls: [f64; CONTROLS],
    pub afloat: Option<Afloat>,
    /// What it was last built from, and what was wrong with that.
    tried: Option<(Source, Option<GivenMass>)>,
    faults: Vec<String>,
    base: Base<Node3D>,
}

#[godot_api]
impl TrochoidFloater {
    /// It has touched the water, at this speed through the surface in m/s.
    #[signal]
    pub fn entered_water(speed: f64);

    /// None of it is in the water any more.
    #[signal]
    pub fn exited_water();

    /// Whether any of it is in the water.
    #[func]
    pub fn is_in_water(&self) -> bool {
        self.afloat.as_ref().is_some_and(|afloat| afloat.load.wetted_area > 0.0)
    }

    /// The volume that is under water, in m³.
    #[func]
    fn get_displaced_volume(&self) -> f64 {
        self.afloat.as_ref().map_or(0.0, |afloat| afloat.load.displaced_volume)
    }

    /// The water's force on it in the last step, in newtons.
    #[func]
    fn get_water_force(&self) -> Vector3 {
        self.afloat.as_ref().map_or(Vector3::ZERO, |afloat| convert::to_vector(afloat.load.force))
    }

    /// Sets one of controls 0 to 7, from -1 to 1. A thruster or a foil says which it follows.
    #[func]
    fn set_control(&mut self, index: i64, value: f64) {
        match usize::try_from(index) {
            Ok(THROTTLE) => self.throttle = value,
            Ok(RUDDER) => self.rudder = value,
            Ok(index @ ..CONTROLS) => self.controls[index] = value,
            _ => godot_error!("index must be from 0 to {}, got {index}", CONTROLS - 1),
        }
    }

    /// Builds the hull again at the next step. Call it after you change its shapes, its [member hull] or
    /// its fittings while the game runs. A change of mass needs no call.
    #[func]
    fn rebuild(&mut self) {
        (self.afloat, self.tried) = (None, None);
    }
}

#[godot_api]
impl INode3D for TrochoidFloater {
    fn enter_tree(&mut self) {
        self.rebuild();
        self.base_mut().add_to_group(GROUP);
    }

    fn ready(&mut self) {
        self.base_mut().set_process(Engine::singleton().is_editor_hint());
    }

    fn exit_tree(&mut self) {
        self.rebuild();
    }

    /// In the editor, checks it whenever it changes.
    fn process(&mut self, _: f64) {
        let Some(rigid) = self.rigid().filter(|_| Engine::singleton().is_editor_hint()) else {
            return;
        };
        let (source, given) = (self.source(&rigid), GivenMass::of(&rigid));
        if self.tried.replace((source.clone(), Some(given))) != Some((source.clone(), Some(given)))
        {
            self.faults =
                self.doubts(&source, given).unwrap_or_else(|error| vec![error.to_string()]);
            self.base_mut().update_configuration_warnings();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(misplaced::<RigidBody3D>(&self.base()).iter().chain(&self.faults))
    }
}

impl TrochoidFloater {
    fn rigid(&self) -> Option<Gd<RigidBody3D>> {
        self.base().get_parent()?.try_cast().ok()
    }

    fn hull_to_body(&self) -> Transform3D {
        self.base().get_transform().orthonormalized() * FROM_HULL
    }

    fn source(&self, rigid: &Gd<RigidBody3D>) -> Source {
        let to_hull = self.hull_to_body().affine_inverse();
        let own = to_hull * self.base().get_transform();
        let shapes = convert::children::<CollisionShape3D>(&rigid.clone().upcast());
        let shapes = shapes.iter().filter(|shape| !shape.is_disabled()).filter_map(|shape| {
            Some((shape.get_shape()?.get_debug_mesh()?.upcast(), to_hull * shape.get_transform()))
        });
        let meshes = self.mesh.clone().map_or_else(|| shapes.collect(), |mesh| vec![(mesh, own)]);
        let mut table =
            self.hull.as_ref().map(|hull| hull.bind().to_dictionary()).unwrap_or_default();
        table.set("fitting", &fittings::describe(&self.base().clone().upcast(), own));
        table.set("dry", self.is_dry);
        Source { meshes, table }
    }

    fn doubts(&self, source: &Source, given: GivenMass) -> Result<Vec<String>> {
        let calm = Sea::new(&SeaDesc::default())?;
        let built = Hulls::default().get(source, &calm.at(0.0)?)?;
        let ((mass, _), hull) = (given.complete(&built, self.hull_to_body())?, &built.body.hull);
        if mass.mass < LEAST_LIKELY_DENSITY * hull.volume() {
            let (now, half) = (mass.mass, 500.0 * hull.volume());
            return Ok(vec![format!(
                "At {now} kg it floats like a balloon. At {half:.0} kg, half would be under water."
            )]);
        }
        Ok(Vec::from_iter(hull.warning(&mass)?.map(|warning| warning.to_string())))
    }

    /// Builds its hull if it has not tried to, and gives that its controls.
    pub fn prepare(&mut self, hulls: &mut Hulls, surface: &Surface) -> Result<Option<&mut Afloat>> {
        if self.tried.is_none()
            && let Some(rigid) = self.rigid()
        {
            let source = self.source(&rigid);
            self.tried = Some((source.clone(), None));
            self.afloat =
                Some(Afloat::new(hulls.get(&source, surface)?, rigid, self.hull_to_body()));
        }
        (self.controls[THROTTLE], self.controls[RUDDER]) = (self.throttle, self.rudder);
        let controls = self.controls.map(|control| control.clamp(-1.0, 1.0));
        self.afloat.iter_mut().for_each(|afloat| afloat.body.input.controls = controls);
        Ok(self.afloat.as_mut())
    }
}
