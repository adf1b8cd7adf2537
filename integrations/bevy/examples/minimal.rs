//! A crate on the open sea.

use bevy::light::{Atmosphere, AtmosphereEnvironmentMapLight, atmosphere::ScatteringMedium};
use bevy::{camera::Exposure, pbr::AtmosphereSettings, prelude::*};
use bevy_trochoid::{Floater, TrochoidPlugin, Water, WaterCamera, wave_core::float::Weight};

fn main() {
    App::new().add_plugins((DefaultPlugins, TrochoidPlugin)).add_systems(Startup, setup).run();
}

fn setup(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut media: ResMut<Assets<ScatteringMedium>>,
) -> Result {
    commands.insert_resource(Water::open("ocean")?);
    commands.spawn(Atmosphere::earth(media.add(ScatteringMedium::earth(256, 256))));
    commands.spawn((
        DirectionalLight { illuminance: 130_000.0, shadow_maps_enabled: true, ..default() },
        Transform::from_xyz(-3.0, 2.0, -1.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        WaterCamera::default(),
        Transform::from_xyz(0.0, 4.0, 12.0).looking_at(Vec3::Y, Vec3::Y),
        (AtmosphereSettings::default(), AtmosphereEnvironmentMapLight::default()),
        Exposure { ev100: 13.5 },
    ));
    let mesh = Mesh::from(Cuboid::new(2.0, 1.0, 1.5));
    commands.spawn((
        Floater::from_mesh(&mesh, Weight::Density(400.0))?,
        Mesh3d(meshes.add(mesh)),
        MeshMaterial3d(materials.add(Color::srgb(0.7, 0.4, 0.2))),
    ));
    Ok(())
}
