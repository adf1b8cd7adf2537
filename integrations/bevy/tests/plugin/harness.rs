//! An app that draws to an image, with no window, and whose clock advances a step in each update.

use bevy::camera::{Exposure, RenderTarget};
use bevy::light::{Atmosphere, AtmosphereEnvironmentMapLight, atmosphere::ScatteringMedium};
use bevy::pbr::AtmosphereSettings;
use bevy::prelude::*;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin};
use bevy::{log::LogPlugin, time::TimeUpdateStrategy, window::ExitCondition, winit::WinitPlugin};
use bevy_trochoid::TrochoidPlugin;
use std::sync::mpsc::channel;

/// Finishes an app whose other plugins are added.
pub fn start(mut app: App) -> App {
    app.add_plugins(TrochoidPlugin).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    app
}

pub fn drawing(has_log: bool) -> App {
    let window =
        WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let mut plugins = DefaultPlugins
        .set(window)
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>();
    if !has_log {
        plugins = plugins.disable::<LogPlugin>();
    }
    let mut app = App::new();
    app.add_plugins(plugins);
    app
}

/// Its width must be a multiple of 64.
pub fn target(app: &mut App, [width, height]: [u32; 2], format: TextureFormat) -> Handle<Image> {
    let mut image = Image::new_target_texture(width, height, format, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    app.world_mut().add_asset(image)
}

pub fn camera(target: &Handle<Image>, eye: Vec3, towards: Vec3) -> impl Bundle {
    let pose = Transform::from_translation(eye).looking_at(towards, Vec3::Y);
    (Camera3d::default(), RenderTarget::from(target.clone()), pose)
}

/// Adds the sun and Bevy's atmosphere, and returns what a camera needs to see them.
pub fn daylight(app: &mut App, sun: Vec3) -> impl Bundle + Clone + use<> {
    let world = app.world_mut();
    let medium = world.add_asset(ScatteringMedium::earth(256, 256));
    world.spawn(Atmosphere::earth(medium));
    world.insert_resource(GlobalAmbientLight::NONE);
    world.spawn((
        DirectionalLight { illuminance: 130_000.0, shadow_maps_enabled: true, ..default() },
        Transform::from_translation(sun).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let sky = AtmosphereEnvironmentMapLight { size: UVec2::splat(64), ..default() };
    (AtmosphereSettings::default(), sky, Exposure { ev100: 13.5 })
}

pub fn solid(
    app: &mut App,
    mesh: impl Into<Mesh>,
    colour: Color,
) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
    let world = app.world_mut();
    let material = world.add_asset::<StandardMaterial>(colour);
    (Mesh3d(world.add_asset::<Mesh>(mesh)), MeshMaterial3d(material))
}

/// Stops the clock, draws some frames, and returns the last one's bytes.
pub fn read(app: &mut App, target: &Handle<Image>, frames: u32) -> Vec<u8> {
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    (0..frames).for_each(|_| app.update());
    let (sender, receiver) = channel();
    let keep = move |done: On<ReadbackComplete>| drop(sender.send(done.data.clone()));
    let reader = app.world_mut().spawn(Readback::texture(target.clone())).observe(keep).id();
    let arrived = (0..100).find_map(|_| {
        app.update();
        receiver.try_recv().ok()
    });
    app.world_mut().despawn(reader);
    arrived.expect("the picture should come back")
}
