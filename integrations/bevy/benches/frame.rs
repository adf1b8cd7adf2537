//! The GPU's time for one scene with no water, with ours, and with bevy_water's. It saves a picture
//! of each. The arguments are a folder for those, and then perhaps their height.

#[path = "../tests/plugin/harness.rs"]
mod harness;

use bevy::anti_alias::taa::TemporalAntiAliasing;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::render::diagnostic::RenderDiagnosticsPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::{camera::Hdr, diagnostic::DiagnosticsStore, prelude::*};
use bevy_trochoid::wave_core::float::Weight;
use bevy_trochoid::wave_core::look::{Style, Tier};
use bevy_trochoid::{Floater, Water, WaterCamera};
use harness::{camera, daylight, drawing, read, solid, start, target};

const CASES: [&str; 7] = ["cartoon", "none", "high", "low", "bevy_water", "taa", "below"];

fn main() -> Result {
    let mut arguments = std::env::args().skip(1).filter(|word| word != "--bench");
    let folder = arguments.next().unwrap_or_else(|| env!("CARGO_TARGET_TMPDIR").into());
    let height: u32 = arguments.next().map_or(Ok(1080), |word| word.parse())?;
    let size = [(height * 16 / 9).next_multiple_of(64), height];
    for (index, case) in CASES.into_iter().enumerate() {
        let mut app = drawing(index == 0);
        app.add_plugins(RenderDiagnosticsPlugin);
        if case == "bevy_water" {
            app.insert_resource(bevy_water::WaterSettings { height: 0.0, ..default() });
            app.add_plugins(bevy_water::WaterPlugin);
        }
        let mut app = start(app);
        let image = target(&mut app, size, TextureFormat::Rgba8UnormSrgb);
        populate(&mut app, &image, case)?;
        // A small picture is for a software driver, which is given fewer frames for the same four seconds.
        let steps = if height < 720 { 16 } else { 4 };
        app.insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(steps));
        (0..256 / steps).for_each(|_| app.update());
        let passes = milliseconds(&app);
        println!("{case:12}{:6.2} ms", passes.iter().map(|pass| pass.1).sum::<f64>());
        for (name, time) in passes.iter().filter(|pass| pass.1 > 0.1) {
            println!("    {name:40}{time:6.2}");
        }

        let extent = Extent3d { width: size[0], height, ..default() };
        let (bytes, format) = (read(&mut app, &image, 1), TextureFormat::Rgba8UnormSrgb);
        let picture = Image::new(extent, TextureDimension::D2, bytes, format, default());
        picture.try_into_dynamic()?.into_rgb8().save(format!("{folder}/{case}.png"))?;
    }
    Ok(())
}

/// The median of each of the outermost passes that Bevy times.
fn milliseconds(app: &App) -> Vec<(String, f64)> {
    let passes = app.world().resource::<DiagnosticsStore>().iter().filter(|pass| {
        matches!(Vec::from_iter(pass.path().components())[..], ["render", _, "elapsed_gpu"])
    });
    let medians = passes.filter_map(|pass| {
        let mut times = Vec::from_iter(pass.values().copied());
        times.sort_by(f64::total_cmp);
        Some((pass.path().components().nth(1)?.to_owned(), *times.get(times.len() / 2)?))
    });
    medians.collect()
}

/// A pier on piles, a rock and some crates, under Bevy's atmosphere.
fn populate(app: &mut App, image: &Handle<Image>, case: &str) -> Result {
    let sky = daylight(app, vec3(-3.0, 2.0, -1.2));
    let eye = if case == "below" { vec3(6.0, -4.0, 9.0) } else { vec3(11.0, 4.6, 15.0) };
    let view = (camera(image, eye, vec3(-2.0, 0.5, 0.0)), sky, Hdr, DepthPrepass, Msaa::Off);
    let entity = app.world_mut().spawn(view).id();
    let wood = Color::srgb(0.5, 0.36, 0.24);
    let [deck, pile, rock] = [
        solid(app, Cuboid::new(26.0, 0.3, 3.4), wood),
        solid(app, Cylinder::new(0.28, 16.0), wood.darker(0.06)),
        solid(app, Sphere::new(5.0), Color::srgb(0.42, 0.4, 0.38)),
    ];
    let world = app.world_mut();
    world.spawn((deck, Transform::from_xyz(-11.0, 3.0, -3.0)));
    world.spawn((rock, Transform::from_xyz(-26.0, -1.0, -3.0).with_scale(vec3(1.3, 1.0, 1.6))));
    for (along, side) in (0..12_u8).map(|index| (f32::from(index / 2), f32::from(index % 2))) {
        world.spawn((pile.clone(), Transform::from_xyz(1.4 - 4.4 * along, -4.4, 3.0 * side - 4.5)));
    }
    let mesh = Mesh::from(Cuboid::new(1.8, 1.0, 1.4));
    let floater = Floater::from_mesh(&mesh, Weight::Density(380.0))?;
    let painted = solid(app, mesh, Color::srgb(0.85, 0.35, 0.12));
    for [x, z] in [[2.0, 5.0], [-4.0, 7.0], [5.0, -1.0]] {
        let pose = Transform::from_xyz(x, 0.1, z).with_rotation(Quat::from_rotation_y(x));
        app.world_mut().spawn((painted.clone(), floater.clone(), pose));
    }
    if !matches!(case, "none" | "bevy_water") {
        let mut water = Water::open("ocean")?;
        water.look.reflections = default();
        water.look.style = if case == "cartoon" { Style::Cartoon } else { Style::Realistic };
        app.insert_resource(water);
        let tier = if case == "low" { Tier::Low } else { Tier::High };
        let mut camera = app.world_mut().entity_mut(entity);
        camera.insert(WaterCamera { tier, ..default() });
        if case == "taa" {
            camera.insert(TemporalAntiAliasing::default());
        }
    }
    Ok(())
}
