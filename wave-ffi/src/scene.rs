//! Scene files and presets
//!
//! A scene is TOML, as the trochoid command reads it. Through it come buoy records, height maps and
//! model files. Text and paths are UTF-8, and an error names the file and the line. A library that
//! was built with TROCHOID_SCENES off has none of these functions.

use crate::body::wave_body;
use crate::geometry::{read_axes, wave_axes};
use crate::hull::wave_hull;
use crate::memory::{Out, OutArray, create, need, text, write_output};
use crate::sea::wave_sea;
use crate::status::{Failure, Result, guard, wave_status};
use crate::world::wave_world;
use std::ffi::{CString, c_char};
use std::sync::Arc;
use wave_core::Sea;
use wave_core::axes::Axes;
use wave_core::float::Body;
use wave_core::world::World;
use wave_io::Scene;
use wave_io::body::Simulation;

/// A scene's sea and its bodies. For the sea alone there is no need of one.
pub struct wave_scene {
    sea: Arc<Sea>,
    axes: Axes,
    bodies: Vec<(Body, wave_hull)>,
    world: World,
    notes: CString,
}

/// Makes the sea of a preset, such as "ocean" or "storm", or else of the scene file at this path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_open(
    name: *const c_char,
    axes: Option<&wave_axes>,
    sea: Out<*mut wave_sea>,
) -> wave_status {
    // SAFETY: the caller passes a string.
    guard(|| create(sea, "sea", || sea_of(&unsafe { open(name)? }, axes)))
}

/// Makes the sea of a scene's text. Paths in it are relative to `folder`, or if that is NULL to the
/// working folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_sea_parse(
    text: *const c_char,
    folder: *const c_char,
    axes: Option<&wave_axes>,
    sea: Out<*mut wave_sea>,
) -> wave_status {
    // SAFETY: the caller passes strings.
    guard(|| create(sea, "sea", || sea_of(&unsafe { parse(text, folder)? }, axes)))
}

/// As wave_sea_open, and builds the scene's bodies too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_scene_open(
    name: *const c_char,
    axes: Option<&wave_axes>,
    scene: Out<*mut wave_scene>,
) -> wave_status {
    // SAFETY: the caller passes a string.
    guard(|| create(scene, "scene", || wave_scene::new(&unsafe { open(name)? }, axes)))
}

/// As wave_sea_parse, and builds the scene's bodies too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_scene_parse(
    text: *const c_char,
    folder: *const c_char,
    axes: Option<&wave_axes>,
    scene: Out<*mut wave_scene>,
) -> wave_status {
    // SAFETY: the caller passes strings.
    guard(|| create(scene, "scene", || wave_scene::new(&unsafe { parse(text, folder)? }, axes)))
}

/// Destroys a scene and the hulls of its bodies. Seas that were made from it stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scene_destroy(scene: Option<Box<wave_scene>>) {
    drop(scene);
}

/// Makes the scene's sea, which is yours to destroy.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scene_sea(
    scene: Option<&wave_scene>,
    sea: Out<*mut wave_sea>,
) -> wave_status {
    let share = |scene: &wave_scene| wave_sea::new(scene.sea.clone(), scene.axes);
    guard(|| create(sea, "sea", || need(scene, "scene").map(share)))
}

/// Lists the scene's bodies as they start. The scene owns their hulls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wave_scene_bodies(
    scene: Option<&wave_scene>,
    bodies: *mut wave_body,
    capacity: usize,
    count: Out<usize>,
) -> wave_status {
    guard(|| {
        let all =
            need(scene, "scene")?.bodies.iter().map(|(body, hull)| wave_body::new(body, hull));
        // SAFETY: the caller has room for `capacity` records.
        unsafe { OutArray::records(bodies, capacity, 0, "bodies")? }.list(all, count)
    })
}

/// Makes the scene's world at its start, which is yours to destroy. Its bodies and its lines are numbered
/// from 0 in the scene's order. Experimental.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scene_world(
    scene: Option<&wave_scene>,
    world: Out<*mut wave_world>,
) -> wave_status {
    let copy = |scene: &wave_scene| wave_world { world: scene.world.clone(), axes: scene.axes };
    guard(|| create(world, "world", || need(scene, "scene").map(copy)))
}

/// Warnings, one to a line, such as of coarse maps, repaired meshes and bodies that will sink, or "".
/// The scene owns them.
#[unsafe(no_mangle)]
pub extern "C" fn wave_scene_notes(
    scene: Option<&wave_scene>,
    notes: Out<*const c_char>,
) -> wave_status {
    guard(|| write_output(notes, "notes", || Ok(need(scene, "scene")?.notes.as_ptr())))
}

/// # Safety
/// `name` is null or a string.
unsafe fn open(name: *const c_char) -> Result<Scene> {
    // SAFETY: the caller's promise.
    Ok(Scene::open(unsafe { text(name, "name")? })?)
}

/// # Safety
/// Each is null or a string.
unsafe fn parse(source: *const c_char, folder: *const c_char) -> Result<Scene> {
    let folder = if folder.is_null() { c"".as_ptr() } else { folder };
    // SAFETY: the caller's promise.
    let (source, folder) = unsafe { (text(source, "text")?, text(folder, "folder")?) };
    Ok(Scene::parse(source, folder)?)
}

fn sea_of(scene: &Scene, axes: Option<&wave_axes>) -> Result<wave_sea> {
    let axes = read_axes(axes)?;
    Ok(wave_sea::new(scene.build_sea(&mut |_| {})?, axes))
}

impl wave_scene {
    fn new(scene: &Scene, axes: Option<&wave_axes>) -> Result<Self> {
        let sea = sea_of(scene, axes)?;
        let (sea, axes) = (sea.now(), sea.axes);
        // It is only built here: the caller steps the bodies as it likes.
        let built = Simulation::new(scene, &sea, 0.0, 1.0)?;
        let on_maps = scene.warnings().into_iter().map(|warning| format!("warning: {warning}"));
        let notes = Vec::from_iter(on_maps.chain(built.notes().iter().cloned()));
        let notes = CString::new(notes.join("\n")).unwrap_or_default();
        let with_hull = |body: Body| (body.clone(), wave_hull::new(body.hull, axes));
        let mut world = built.world().clone();
        world.set_time(scene.start.unwrap_or(0.0))?;
        Ok(Self {
            sea,
            axes,
            world,
            notes,
            bodies: built.bodies.into_iter().map(with_hull).collect(),
        })
    }
}

impl From<wave_io::Error> for Failure {
    fn from(error: wave_io::Error) -> Self {
        match error.io_kind() {
            Some(_) => Self::new(wave_status::WAVE_ERROR_FILE, error),
            None => Self::value(error),
        }
    }
}
