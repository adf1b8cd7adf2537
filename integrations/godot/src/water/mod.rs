//! The node that is the water: it builds the sea, keeps its clock, and has it stepped and drawn.

mod bodies;
mod build;
mod queries;
mod weather;

use crate::draw::{Drawing, Frame};
use crate::resources::{TrochoidLook, TrochoidSea};
use crate::settings::warnings;
use crate::site::{self, TrochoidBed};
use crate::{Result, convert, meshes};
use bodies::Bodies;
use build::{Built, Change, Source};
use godot::classes::node::InternalMode;
use godot::classes::{ArrayMesh, Engine, FileAccess, Material, MeshInstance3D, StandardMaterial3D};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use wave_core::float::Step;
use wave_core::look;
use wave_core::world::World;

const GROUP: &str = "_trochoid_waters";

/// It steps after scripts have set their controls, and is drawn after they have moved their lights.
const PRIORITY: i32 = 1000;

#[derive(Clone, Copy, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Tier {
    Low,
    Medium,
    High,
}

/// The water of a 3D world: a sea, with any [TrochoidLake], [TrochoidRiver] and [TrochoidBed] among its
/// children. It is drawn for every camera, and floats every [TrochoidFloater]. Its own transform is not used.
///
/// The add-on is experimental: a release may change its nodes and their properties.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct TrochoidWater {
    /// The built-in scene to start from. [code]none[/code] is flat water.
    #[export]
    #[init(val = "ocean".into())]
    preset: GString,
    /// A scene file to start from, in place of the preset. The editor reads it again when it changes.
    #[export(file = "*.toml")]
    scene_file: GString,
    /// Changes to the scene's sea.
    #[export]
    sea: Option<Gd<TrochoidSea>>,
    /// Changes to the scene's look.
    #[export]
    look: Option<Gd<TrochoidLook>>,
    /// How much of the GPU the water takes. It never changes a query.
    #[export]
    #[init(val = Tier::High)]
    tier: Tier,
    /// Draws the bed with this, with the channels that rivers have cut. With none, only a scene's own bed
    /// is drawn, as plain sand.
    #[export]
    bed_material: Option<Gd<Material>>,
    /// Whether floaters run aground on the bed, which then needs no collision shape.
    #[export]
    #[init(val = true)]
    grounding: bool,
    /// Whether the sky moves by itself. If not, it is read only when its settings or the sun change.
    #[export]
    sky_is_animated: bool,
    /// The water's clock, in seconds. It runs with the physics.
    #[var(get = get_time, set = set_time)]
    time: PhantomVar<f64>,

    built: Built,
    #[init(val = World::new(0.0).expect("time 0 is in range"))]
    world: World,
    bodies: Bodies,
    drawing: Option<Drawing>,
    bed: Option<Gd<MeshInstance3D>>,
    base: Base<Node3D>,
}

#[godot_api]
impl TrochoidWater {
    /// A floater has made a wake or a splash. Send the message to peers that do not step that body, for
    /// [method apply_disturbance].
    #[signal]
    fn disturbed(message: PackedByteArray);

    /// Builds the water now, and returns whether that worked. Its weather and its wakes start anew. Changes
    /// are otherwise taken up in the next frame, but for a bed's while the game runs.
    #[func]
    fn rebuild(&mut self) -> bool {
        self.refresh(true)
    }

    /// One of Trochoid's models, facing -Z, to stand in for your own: [code]boat[/code], [code]speedboat[/code],
    /// [code]dinghy[/code], [code]buoy[/code], [code]crate[/code], [code]ball[/code], [code]ring[/code] or [code]duck[/code].
    #[func]
    fn make_model(name: GString) -> Option<Gd<ArrayMesh>> {
        reported(meshes::model(&name))
    }

    #[func]
    fn get_time(&self) -> f64 {
        self.world.time()
    }

    #[func]
    fn set_time(&mut self, seconds: f64) {
        reported(self.world.set_time(seconds).map_err(Into::into));
    }
}

/// Prints an error.
fn reported<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|error| godot_error!("TrochoidWater: {error}")).ok()
}

#[godot_api]
impl INode3D for TrochoidWater {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "preset" {
            let names = Vec::from_iter(wave_io::Scene::presets().chain(["none"]));
            property.hint_info.hint = PropertyHint::ENUM;
            property.hint_info.hint_string = names.join(",").as_str().into();
        }
    }

    fn enter_tree(&mut self) {
        let mut base = self.base_mut();
        base.add_to_group(GROUP);
        base.set_physics_process_priority(PRIORITY);
        base.set_process_priority(PRIORITY);
    }

    fn ready(&mut self) {
        self.refresh(false);
    }

    fn exit_tree(&mut self) {
        self.drawing = None;
    }

    fn physics_process(&mut self, seconds: f64) {
        if Engine::singleton().is_editor_hint() {
            return self.set_time(self.world.time() + seconds);
        }
        if !self.is_first() {
            return;
        }
        let (node, step) = (self.base().clone(), Step::new(seconds).grounding(self.grounding));
        let crossings = reported(self.bodies.step(&node, &mut self.world, &self.built.sea, step));
        let events = Vec::from_iter(self.world.new_events().iter().map(|event| event.to_bytes()));
        // Handlers may call this node, and may free a floater.
        let mut base = self.base_mut();
        for (floater, speed) in
            crossings.into_iter().flatten().filter(|it| it.0.is_instance_valid())
        {
            match speed {
                Some(speed) => floater.signals().entered_water().emit(speed),
                None => floater.signals().exited_water().emit(),
            }
        }
        for event in events {
            base.emit_signal("disturbed", &[PackedByteArray::from(&event[..]).to_variant()]);
        }
    }

    fn process(&mut self, _: f64) {
        self.refresh(false);
        self.paint_bed();
        let node = self.base().clone();
        if !node.is_visible_in_tree() || !self.is_first() {
            self.drawing = None;
            return;
        }
        let frame = Frame {
            sea: self.built.sea.clone(),
            time: self.drawn_time(),
            disturbances: self.world.disturbances().clone(),
            look: self.built.look.clone(),
            images: self.built.images.clone(),
            tier: [look::Tier::Low, look::Tier::Medium, look::Tier::High][self.tier as usize],
            objects: bodies::objects(&node),
        };
        let drawing = self.drawing.get_or_insert_with(|| Drawing::new(&node));
        drawing.show(&node, frame, self.sky_is_animated);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is_second = self.base().is_inside_tree() && !self.is_first();
        let second =
            is_second.then(|| "Only the first TrochoidWater of a world is used.".to_owned());
        warnings(second.iter().chain(&self.built.faults))
    }
}

impl TrochoidWater {
    fn is_first(&self) -> bool {
        let all = self.base().get_tree().get_nodes_in_group(GROUP);
        let mut all = all.iter_shared().filter_map(|node| node.try_cast::<Node3D>().ok());
        all.find(|water| water.get_world_3d() == self.base().get_world_3d())
            .is_none_or(|first| first == *self.base())
    }

    fn source(&self, is_forced: bool) -> Source {
        let (node, is_editor) =
            (self.base().clone().upcast(), Engine::singleton().is_editor_hint());
        let mut tables = VarDictionary::new();
        self.sea.iter().for_each(|sea| tables.set("sea", &sea.bind().to_dictionary()));
        self.look.iter().for_each(|look| tables.set("look", &look.bind().to_dictionary()));
        let is_watched =
            is_editor && !self.scene_file.is_empty() && FileAccess::file_exists(&self.scene_file);
        let written = if is_watched { FileAccess::get_modified_time(&self.scene_file) } else { 0 };
        // A bed may have many meshes, so a game does not look at them in every frame.
        let known = self.built.beds().filter(|_| !is_editor && !is_forced).unwrap_or_default();
        let beds = convert::children::<TrochoidBed>(&node).into_iter().map(|bed| {
            let known = known.iter().find(|known| known.0 == bed).cloned();
            known.unwrap_or_else(|| (bed.clone(), bed.bind().fingerprint()))
        });
        Source {
            preset: self.preset.clone(),
            file: (self.scene_file.clone(), written),
            tables,
            inland: site::describe_inland(&node),
            beds: beds.collect(),
        }
    }

    /// Takes up any change, and returns whether that worked.
    fn refresh(&mut self, is_forced: bool) -> bool {
        let change = self.built.update(self.source(is_forced), is_forced);
        if change == Change::Sea {
            self.bed.take().into_iter().for_each(Gd::free);
            let disturbances = self.world.disturbances_mut();
            *disturbances = Default::default();
            let added =
                self.built.scene.events.iter().try_for_each(|&event| disturbances.add(event));
            reported(added.map_err(Into::into));
        }
        if change != Change::Nothing && Engine::singleton().is_editor_hint() {
            let inland = self.base().get_children();
            self.base_mut().update_configuration_warnings();
            inland.iter_shared().for_each(|mut child| child.update_configuration_warnings());
        } else if change == Change::Refused {
            reported::<()>(Err(self.built.faults.concat().into()));
        } else if change == Change::Sea {
            self.built.faults.iter().for_each(|warning| godot_warn!("TrochoidWater: {warning}"));
        }
        change != Change::Refused
    }

    fn paint_bed(&mut self) {
        let site = self.built.sea.site().filter(|site| site.desc().bed.is_some());
        let Some(site) = site.filter(|_| self.bed_material.is_some() || self.built.has_own_bed())
        else {
            return self.bed.take().into_iter().for_each(Gd::free);
        };
        if self.bed.is_none() {
            let (mut bed, mut mesh, mut sand) =
                (MeshInstance3D::new_alloc(), meshes::bed(site), StandardMaterial3D::new_gd());
            sand.set_albedo(Color::from_rgb(0.72, 0.65, 0.5));
            mesh.surface_set_material(0, &sand);
            bed.set_mesh(&mesh);
            bed.set_as_top_level(true);
            self.base_mut().add_child_ex(&bed).internal(InternalMode::BACK).done();
            self.bed = Some(bed);
        }
        for bed in
            self.bed.iter_mut().filter(|bed| bed.get_material_override() != self.bed_material)
        {
            bed.set_material_override(self.bed_material.as_ref());
        }
    }

    /// The clock is a step ahead of the bodies' transforms, and interpolation draws those a step behind.
    fn drawn_time(&self) -> f64 {
        let node = self.base();
        if !node.is_physics_processing() {
            return self.world.time();
        }
        let behind = if node.get_tree().is_physics_interpolation_enabled() { 2.0 } else { 1.0 };
        let steps = Engine::singleton().get_physics_interpolation_fraction() - behind;
        self.world.time() + steps * node.get_physics_process_delta_time()
    }
}
