use crate::harness::{camera, daylight, drawing, read, solid, start, target};
use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::camera::{CameraOutputMode, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::Skybox;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::render::render_resource::{TextureViewDescriptor, TextureViewDimension};
use bevy_trochoid::wave_core::glam::dvec2;
use bevy_trochoid::wave_core::look::{Style, Tier};
use bevy_trochoid::wave_core::{Sea, SeaDesc};
use bevy_trochoid::wave_gpu::DebugView;
use bevy_trochoid::{Water, WaterCamera};

const SIZE: [u32; 2] = [128, 96];

/// An app, a target, and what makes a camera write linear values to it.
fn linear(water: Water) -> (App, Handle<Image>, impl Bundle + Clone) {
    let mut app = start(drawing(false));
    app.insert_resource(water);
    let image = target(&mut app, SIZE, TextureFormat::Rgba32Float);
    (app, image, (Tonemapping::None, DebandDither::Disabled))
}

fn texels(app: &mut App, image: &Handle<Image>) -> Vec<Vec3> {
    let numbers =
        Vec::from_iter(read(app, image, 4).as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)));
    numbers.chunks(4).map(Vec3::from_slice).collect()
}

fn flat() -> Water {
    Water::new(Sea::new(&SeaDesc::default()).unwrap())
}

/// The mean of the texels round where a point in the world is seen.
fn seen_at(app: &App, entity: Entity, texels: &[Vec3], point: Vec3) -> Vec3 {
    let (camera, pose) = app.world().entity(entity).components::<(&Camera, &GlobalTransform)>();
    let [x, y] = camera.world_to_viewport(pose, point).unwrap().as_uvec2().to_array();
    let near =
        (0..9).map(|index| texels[((y + index / 3 - 1) * SIZE[0] + x + index % 3 - 1) as usize]);
    near.sum::<Vec3>() / 9.0
}

#[test]
fn in_split_screen_each_tier_draws_the_water_within_its_bound_of_the_query() {
    let (mut app, image, plain) = linear(Water::open("ocean").unwrap());
    let views =
        [(Tier::Low, 0.05, vec3(0.0, 7.0, 0.0)), (Tier::High, 0.01, vec3(900.0, 7.0, -40.0))];
    for (&(tier, _, eye), half) in views.iter().zip(0..) {
        let viewport = Viewport {
            physical_position: uvec2(64 * half, 0),
            physical_size: uvec2(64, 96),
            ..default()
        };
        let output_mode = CameraOutputMode::Write {
            blend_state: Some(bevy::render::render_resource::BlendState::REPLACE),
            clear_color: ClearColorConfig::None,
        };
        app.world_mut().spawn((
            camera(&image, eye, eye + vec3(1.0, -1.2, 0.3)),
            Camera { viewport: Some(viewport), order: half as isize, output_mode, ..default() },
            WaterCamera { tier, debug: Some(DebugView::Position), ..default() },
            (plain.clone(), Msaa::Off),
        ));
    }
    (0..5).for_each(|_| app.update());
    let texels = texels(&mut app, &image);
    let water = app.world().resource::<Water>();
    let surface = water.sea.at(water.drawn_time(app.world().resource())).unwrap();
    for (half, (tier, bound, eye)) in views.into_iter().enumerate() {
        let offsets = texels.chunks(64).skip(half).step_by(2).flatten();
        let mut errors =
            Vec::from_iter(offsets.filter(|offset| offset.length() < 20.0).map(|offset| {
                let point = eye.as_dvec3() + offset.as_dvec3();
                (point.y - surface.height(dvec2(point.x, point.z))).abs()
            }));
        errors.sort_by(f64::total_cmp);
        let error = errors[errors.len() * 99 / 100];
        println!("{tier:?}: 99% of {} pixels are within {error:.4} m", errors.len());
        assert!(errors.len() > 5000 && error < bound);
    }
}

#[test]
fn msaa_and_taa_change_the_picture_little_and_both_styles_reflect_bevys_sky() {
    let (mut app, image, plain) = linear(flat());
    let sky = daylight(&mut app, vec3(-1.0, 1.0, 1.0));
    let own = WaterCamera { tier: Tier::Low, ..default() };
    let view = camera(&image, vec3(0.0, 3.0, 0.0), vec3(10.0, 2.0, 0.0));
    let entity = app.world_mut().spawn((view, own, sky, plain, Msaa::Off)).id();
    let plain = texels(&mut app, &image);
    let [sky, far, near] = [(1e3, 90.0), (80.0, 0.0), (7.0, 0.0)]
        .map(|(x, y)| seen_at(&app, entity, &plain, vec3(x, y, 0.0)));
    println!("sky {sky}, far water {far}, near water {near}");
    assert!((0.3..1.0).contains(&(far.z / sky.z)) && near.z < 0.7 * far.z && near.z > near.x);

    let difference = |app: &mut App| {
        let pairs = texels(app, &image).into_iter().zip(&plain);
        pairs.map(|(a, b)| a.distance(*b)).sum::<f32>()
            / plain.iter().map(|it| it.length()).sum::<f32>()
    };
    app.world_mut().entity_mut(entity).insert(Msaa::Sample4);
    assert!(difference(&mut app) < 0.05);
    app.world_mut().entity_mut(entity).insert((Msaa::Off, TemporalAntiAliasing::default()));
    assert!(difference(&mut app) < 0.05);
    app.world_mut().resource_mut::<Water>().look.style = Style::Cartoon;
    assert!((0.1..2.0).contains(&difference(&mut app)));
}

#[test]
fn bevys_shadows_and_lamps_fall_on_the_water_where_they_should() {
    let mut water = flat();
    water.look.style = Style::Cartoon;
    (water.look.cartoon.pattern, water.look.cartoon.lit) = (0.0, true);
    let (mut app, image, plain) = linear(water);
    app.insert_resource(ClearColor(Color::linear_rgb(0.02, 0.02, 0.02)));
    let towards_origin = Transform::from_xyz(-1.0, 1.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y);
    let sun = DirectionalLight { shadow_maps_enabled: true, ..default() };
    let sun = app.world_mut().spawn((sun, towards_origin)).id();
    let slab = solid(&mut app, Cuboid::new(3.0, 0.2, 3.0), Color::WHITE);
    app.world_mut().spawn((slab, Transform::from_xyz(0.0, 5.0, 3.0)));
    let view = camera(&image, vec3(3.0, 22.0, 12.0), vec3(3.0, 0.0, 0.0));
    let own = WaterCamera { tier: Tier::Low, ..default() };
    let entity = app.world_mut().spawn((view, own, plain)).id();
    let brightness = |app: &mut App| {
        let texels = texels(app, &image);
        [3.0, -3.0].map(|z| seen_at(app, entity, &texels, vec3(5.0, 0.0, z)).element_sum())
    };
    let [shaded, lit] = brightness(&mut app);
    assert!(shaded < 0.7 * lit, "{shaded} {lit}");

    app.world_mut().despawn(sun);
    let lamp = SpotLight { intensity: 5e6, outer_angle: 0.4, ..default() };
    app.world_mut()
        .spawn((lamp, Transform::from_xyz(5.0, 4.0, 3.0).looking_to(Vec3::NEG_Y, Vec3::X)));
    let [lit, dark] = brightness(&mut app);
    assert!(dark < 0.7 * lit, "{dark} {lit}");
}

#[test]
fn the_water_mirrors_a_skybox_as_it_is_turned_and_takes_the_fog() {
    let (mut app, image, plain) = linear(flat());
    // Only the face towards +X is lit, and it is red.
    let mut faces = vec![0; 6 * 16 * 16 * 4];
    faces[..16 * 16 * 4].as_chunks_mut().0.fill([255, 0, 0, 255]);
    let size = Extent3d { width: 16, height: 16, depth_or_array_layers: 6 };
    let mut cube =
        Image::new(size, TextureDimension::D2, faces, TextureFormat::Rgba8Unorm, default());
    cube.texture_view_descriptor =
        Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::Cube), ..default() });
    let mut sky =
        Skybox { image: Some(app.world_mut().add_asset(cube)), brightness: 1e3, ..default() };
    let own = WaterCamera { tier: Tier::Low, sky_irradiance: Some(Vec3::ZERO), ..default() };
    let view = camera(&image, vec3(0.0, 3.0, 0.0), vec3(0.0, 2.0, 10.0));
    let entity = app.world_mut().spawn((view, own, plain, Msaa::Off)).id();
    let (over, on) = (vec3(0.0, 200.0, 1e3), vec3(0.0, 0.0, 20.0));
    for degrees in [0.0_f32, 90.0, -90.0] {
        sky.rotation = Quat::from_rotation_y(degrees.to_radians());
        app.world_mut().entity_mut(entity).insert(sky.clone());
        let texels = texels(&mut app, &image);
        let [sky, water] = [over, on].map(|point| seen_at(&app, entity, &texels, point).x);
        assert_eq!([sky > 0.5, water > 0.1], [degrees < 0.0; 2], "{degrees}: {sky} {water}");
    }

    let falloff = FogFalloff::Exponential { density: 0.03 };
    let fog = DistanceFog { color: Color::linear_rgb(0.0, 1.0, 0.0), falloff, ..default() };
    app.world_mut().entity_mut(entity).insert(fog);
    let texels = texels(&mut app, &image);
    let green = seen_at(&app, entity, &texels, on).y;
    assert!((green - (1.0 - (-0.03 * 20_f32.hypot(3.0)).exp())).abs() < 0.03, "{green}");
}
