//! The children of a `TrochoidWater` that make its site: lakes, rivers and a bed.

mod bed;

pub use bed::TrochoidBed;

use crate::resources::wave_lists;
use crate::settings::{Key, Kind, Listing, class, misplaced, warnings};
use crate::water::TrochoidWater;
use crate::{Result, convert};
use godot::classes::{IPath3D, Path3D};
use godot::prelude::*;
use wave_core::Physics;
use wave_core::look::WaterKind;
use wave_core::site::{Basin, Lake, River, RiverPoint};
use wave_io::Scene;

/// The most points that a river's curve is sampled at.
const RIVER_POINTS: f32 = 256.0;

class! {
    "A lake or a pool, at this node's height. It must be a child of a TrochoidWater."
    TrochoidLake: Node3D, INode3D, update_configuration_warnings, lake_keys();

    fn get_configuration_warnings(&self) -> PackedStringArray {
        inland_warnings(&self.base(), self.describe())
    }
}

class! {
    "A river, which runs along its curve from the first point. It must be a child of a TrochoidWater."
    TrochoidRiver: Path3D, IPath3D, update_configuration_warnings, river_keys();

    fn get_configuration_warnings(&self) -> PackedStringArray {
        inland_warnings(&self.base(), self.describe())
    }
}

pub fn listings() -> [Listing; 2] {
    [TrochoidLake::listing(), TrochoidRiver::listing()]
}

fn water_key() -> Key {
    Key::choice(("", "water"), WaterKind::ALL, "A kind of water, for colours of its own.")
}

fn lake_keys() -> Vec<Key> {
    let about = "Its corners along this node's X and Z. They may lie in the bank, since the bed makes the shore.";
    let outline = Key { is_required: true, ..Key::new("", "outline", Kind::Outline, about) };
    let own = [outline, water_key()].into_iter().chain(wave_lists());
    own.chain(Key::physical::<Lake>("", &[])).collect()
}

fn river_keys() -> Vec<Key> {
    let about = "Whether the water follows the bed. If not, it is at the curve's height, which must not rise.";
    let mut keys = vec![Key::new("", "follows_bed", Kind::Switch(false), about), water_key()];
    keys.extend(Key::physical::<River>("", &[]));
    let of_points = Key::physical::<RiverPoint>("channel", &[("width", 8.0)]);
    keys.extend(of_points.into_iter().filter(|key| key.key != "level"));
    keys
}

/// Where a node is, even outside the tree.
fn placement(node: &Node3D) -> Transform3D {
    if node.is_inside_tree() { node.get_global_transform() } else { node.get_transform() }
}

impl TrochoidLake {
    /// The part of a scene file that has it.
    fn describe(&self) -> VarDictionary {
        let (mut lake, place) = (self.settings.table(), placement(&self.base()));
        if let Ok(outline) = lake.get_or_nil("outline").try_to_relaxed::<PackedVector2Array>() {
            let corners = outline.as_slice().iter().map(|at| place * Vector3::new(at.x, 0.0, at.y));
            lake.set(
                "outline",
                &PackedVector2Array::from_iter(corners.map(|at| Vector2::new(at.x, at.z))),
            );
        }
        lake.set("level", place.origin.y);
        inland("lake", lake)
    }
}

impl TrochoidRiver {
    fn describe(&self) -> VarDictionary {
        let (mut river, place) = (self.settings.table(), placement(&self.base()));
        let follows_bed = river.remove("follows_bed").is_some();
        let channel: VarDictionary =
            river.remove("channel").and_then(|it| it.try_to().ok()).unwrap_or_default();
        let mut points = VarArray::new();
        if let Some(curve) = self.base().get_curve().filter(|curve| curve.get_baked_length() > 0.0)
        {
            let width = channel.get_or_nil("width").try_to_relaxed().unwrap_or(1.0_f32);
            let length = curve.get_baked_length();
            let steps = (length / width).ceil().clamp(1.0, RIVER_POINTS - 1.0);
            for step in 0..=steps as u32 {
                let at =
                    place * curve.sample_baked_ex().offset(length * step as f32 / steps).done();
                let mut point = channel.duplicate_shallow();
                point.set("position", Vector2::new(at.x, at.z));
                if !follows_bed {
                    // To the millimetre, so that rounding makes no level reach rise.
                    point.set("level", (f64::from(at.y) * 1e3).round() / 1e3);
                }
                points.push(&point.to_variant());
            }
        }
        river.set("point", &points);
        inland("river", river)
    }
}

fn inland(list: &str, mut table: VarDictionary) -> VarDictionary {
    let water = table.remove("water");
    let mut scene = vdict! { list => &varray![&table] };
    if let Some(water) = water {
        scene
            .set("look", &vdict! { "basin" => &varray![&vdict! { list => 0, "water" => &water }] });
    }
    scene
}

fn inland_warnings(node: &Node, part: VarDictionary) -> PackedStringArray {
    let error = read(&part, Physics::V2).err().map(|error| error.to_string());
    warnings(misplaced::<TrochoidWater>(node).into_iter().chain(error))
}

/// Reads one lake or river. A river that follows the bed is checked only if there is one.
fn read(part: &VarDictionary, physics: Physics) -> Result<Scene> {
    let bed = vdict! { "height" => 0, "extent" => Vector2::ONE };
    let mut values = convert::table(&vdict! { "format" => physics as i64, "bed" => &bed })?;
    values.merge(convert::table(part)?);
    Ok(Scene::from_values(&values, "")?)
}

/// Each lake and river under a node: its name, and the part of a scene file that has it.
pub fn describe_inland(water: &Gd<Node>) -> Vec<(StringName, VarDictionary)> {
    let lakes = convert::children::<TrochoidLake>(water).into_iter();
    let rivers = convert::children::<TrochoidRiver>(water).into_iter();
    let lakes = lakes.map(|lake| (lake.get_name(), lake.bind().describe()));
    lakes.chain(rivers.map(|river| (river.get_name(), river.bind().describe()))).collect()
}

/// Adds a lake or a river to a scene's own.
pub fn add_inland(scene: &mut Scene, part: &VarDictionary) -> Result {
    let own = read(part, scene.sea.physics)?;
    let basin = match own.site.lakes.is_empty() {
        true => Basin::River(scene.site.rivers.len()),
        false => Basin::Lake(scene.site.lakes.len()),
    };
    for mut look in own.look.basins {
        look.basin = basin;
        scene.look.basins.push(look);
    }
    scene.site.lakes.extend(own.site.lakes);
    scene.site.rivers.extend(own.site.rivers);
    Ok(())
}
