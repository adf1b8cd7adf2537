//! The stage and the water's effects, tested by the pixel values of small renders.

mod creation_counter;
mod harness;
mod loss;
mod materials;
mod sky_image;
mod terrain;
mod transparency;
mod whitewater;

use std::sync::Arc;

use glam::camera::rh::proj::directx;
use glam::{DQuat, DVec3, Vec3, Vec4, dvec2, dvec3};
use harness::StageHarness;
use wave_core::model::{Material, Model, Part, Texture, Vertex};
use wave_core::site::{Edge, HeightMap, SiteDesc};
use wave_core::{Sea, SeaDesc};
use wave_gpu::View;
use wave_gpu::stage::{Frame, Instance, Line, ModelId, Stage, ToneMap};
use wgpu::{Backends, TextureFormat};

const SIZE: [u32; 2] = [64, 48];

fn hdr_harness() -> StageHarness {
    StageHarness::new(Backends::PRIMARY, TextureFormat::Rgba16Float)
}

fn calm() -> Sea {
    Sea::new(&SeaDesc::default()).unwrap()
}

fn sea_with_site(sea: &SeaDesc, site: &SiteDesc) -> Sea {
    Sea::new(sea).unwrap().with_site(site, &mut |_| ()).unwrap()
}

/// An endless beach that rises by 1 in 20 along X, through the level at x = 0.
fn beach(sea: &SeaDesc) -> Sea {
    let bed = HeightMap::from_fn([401, 2], dvec2(-300.0, 0.0), dvec2(400.0, 1.0), |at| at.x / 20.0);
    sea_with_site(sea, &SiteDesc::default().bed(bed.unwrap()).edge(Edge::Extend))
}

/// A level square two metres across.
fn tile(colour: [f32; 3]) -> Model {
    let corner = |[x, z]: [f32; 2]| {
        Vertex::new([x, 0.0, z], [0.0, 1.0, 0.0], [0.5 + x / 2.0, 0.5 + z / 2.0], colour)
    };
    let vertices = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(corner).to_vec();
    let material = Material::default();
    Model::new(vec![Part::new(vertices, vec![0, 1, 2, 0, 2, 3], material)])
}

fn add(harness: &mut StageHarness, model: &Model) -> ModelId {
    harness.stage.add_model(&harness.device, &harness.queue, model).unwrap()
}

fn placed(model: ModelId, position: DVec3) -> Instance {
    Instance::new(model, position, DQuat::IDENTITY)
}

/// Radiance under a clear sky with the sun overhead.
fn noon(eye: DVec3, target: DVec3) -> Frame<'static> {
    let mut frame = Frame::new(View::look_at(eye, target, 50.0, 4.0 / 3.0).unwrap(), SIZE);
    (frame.sky.sun_elevation, frame.sky.cloud_cover) = (90.0, 0.0);
    frame.tone_map = ToneMap::Raw;
    frame
}

#[test]
fn white_shows_one_at_noon_and_casts_a_shadow() {
    let mut harness = hdr_harness();
    let white = add(&mut harness, &tile([1.0; 3]));
    let floor = placed(white, DVec3::ZERO).scaled(Vec3::splat(9.0));
    let instances = [floor, placed(white, 5.0 * DVec3::Y)];
    let mut frame = noon(dvec3(0.0, 3.0, 3.0), DVec3::ZERO);
    frame.instances = &instances;
    let picture = harness.render(&frame).unwrap();
    let (lit, shaded) = (picture.at(0.1, 0.5), picture.at(0.5, 0.5));
    assert!(lit.abs_diff_eq(Vec4::ONE, 0.3), "{lit}");
    assert!(shaded.x < 0.2 && shaded.z > shaded.x, "only blue sky should light {shaded}");
}

#[test]
fn the_picture_survives_distance_back_end_and_target_format() {
    let render = |harness: &mut StageHarness, origin: DVec3| {
        let instances = [placed(add(harness, &tile([1.0, 0.1, 0.1])), origin)];
        let view = View::look_at(origin + dvec3(1.0, 1.5, 5.0), origin, 60.0, 4.0 / 3.0).unwrap();
        let mut frame = Frame::new(view, SIZE);
        (frame.instances, frame.ground) = (&instances, Some(origin.y - 1.0));
        harness.render(&frame).unwrap()
    };
    let mut harness = StageHarness::new(Backends::PRIMARY, TextureFormat::Rgba8UnormSrgb);
    let home = render(&mut harness, DVec3::ZERO);
    assert!(home.at(0.5, 0.5).x > home.at(0.5, 0.5).y + 0.3, "the tile should be red");
    // A whole number of the ground's periods away.
    assert!(
        home.difference(&render(&mut harness, dvec3(9_216_000.0, 5000.0, -9_216_000.0))) < 0.002
    );
    let other = if cfg!(target_os = "linux") { Backends::GL } else { Backends::PRIMARY };
    let mut harness = StageHarness::new(other, TextureFormat::Rgba8Unorm);
    assert!(home.difference(&render(&mut harness, DVec3::ZERO)) < 0.01);
}

#[test]
fn any_projection_puts_the_nearer_model_in_front() {
    let mut harness = hdr_harness();
    let [red, green] = [Vec3::X, Vec3::Y].map(|colour| add(&mut harness, &tile(colour.into())));
    let instances = [placed(red, DVec3::Y), placed(green, DVec3::ZERO)];
    let mut frame = noon(5.0 * DVec3::Y, DVec3::ZERO);
    frame.instances = &instances;
    for projection in [
        directx::perspective(1.0, 1.0, 0.1, 50.0),
        directx::frustum(-0.04, 0.06, -0.05, 0.05, 0.1, 50.0),
        directx::orthographic(-2.0, 2.0, -2.0, 2.0, 0.0, 50.0),
        directx::orthographic(-2.0, 2.0, -2.0, 2.0, 50.0, 0.0),
    ] {
        frame.view.projection = projection;
        frame.size[0] += 1;
        let picture = harness.render(&frame).unwrap();
        assert!(picture.at(0.5, 0.5).x > 5.0 * picture.at(0.5, 0.5).y, "{projection}");
        assert!(picture.texels.iter().all(|texel| texel.is_finite()), "{projection}");
    }
}

#[test]
fn the_mirror_shows_only_what_is_above_its_level() {
    let mut harness = hdr_harness();
    let model = add(&mut harness, &tile([1.0; 3]));
    let mut covered = |height: f64| {
        let instances = [placed(model, height * DVec3::Y)];
        let mut frame = noon(dvec3(0.0, 4.0, 4.0), -height * DVec3::Y);
        (frame.instances, frame.mirror) = (&instances, Some(0.0));
        harness.render(&frame).unwrap();
        let mirror = harness.read(harness.stage.mirror()[0]);
        [mirror.at(0.5, 0.5).w, mirror.at(0.05, 0.05).w]
    };
    assert_eq!(covered(1.0), [1.0, 0.0]);
    assert_eq!(covered(-1.0), [0.0, 0.0]);
}

#[test]
fn textures_colour_and_cut_a_model_and_lines_go_on_top() {
    let mut harness = hdr_harness();
    let mut model = tile([1.0; 3]);
    let texture = Texture::new([2, 1], vec![255, 0, 0, 255, 255, 0, 0, 0]);
    model.parts[0].material.texture = Some(Arc::new(texture));
    let instances = [placed(add(&mut harness, &model), DVec3::ZERO)];
    let ends = [dvec3(-0.9, -0.1, 0.5), dvec3(-0.1, -0.1, 0.5)];
    let lines = [Line::new(ends, [0.0, 1.0, 0.0])];
    let mut frame = noon(3.0 * DVec3::Y, DVec3::ZERO);
    (frame.instances, frame.lines) = (&instances, &lines);
    let picture = harness.render(&frame).unwrap();
    let (solid, hole) = (picture.at(0.37, 0.5), picture.at(0.63, 0.5));
    assert!(solid.x > 5.0 * solid.z && hole.z > hole.x, "{solid} {hole}");
    assert!(picture.texels.contains(&Vec4::new(0.0, 1.0, 0.0, 1.0)));
}

#[test]
fn the_panorama_is_finite_and_brightest_towards_the_sun() {
    let mut harness = hdr_harness();
    let mut frame = noon(DVec3::ZERO, DVec3::Z);
    (frame.sky.sun_azimuth, frame.sky.moon_phase) = (90.0, 0.0);
    for (elevation, cover, haze, cartoon) in [
        (0.0, 0.0, 0.2, false),
        (-10.0, 0.0, 1.0, false),
        (20.0, 1.0, 0.0, false),
        (3.0, 0.3, 0.2, true),
    ] {
        let sky = &mut frame.sky;
        (sky.sun_elevation, sky.cloud_cover, sky.haze, sky.cartoon) =
            (elevation, cover, haze, cartoon);
        assert!(harness.render(&frame).unwrap().texels.iter().all(|texel| texel.is_finite()));
        let panorama = harness.read(harness.stage.panorama());
        let usable = |texel: &Vec4| texel.min_element() >= 0.0 && texel.element_sum() < 30.0;
        assert!(panorama.texels.iter().all(usable), "{:?}", frame.sky);
        assert_eq!(panorama.at(0.75, 0.6), panorama.at(0.75, 0.99));
        assert!(panorama.at(0.75, 0.6).x >= panorama.at(0.25, 0.6).x, "{:?}", frame.sky);
        let sun = harness.stage.daylight().sun_irradiance;
        assert_eq!(sun == Vec3::ZERO, elevation < 0.0 || cover == 1.0);
        assert!(sun.x >= 2.0 * sun.z, "a low sun should be red, not {sun}");
    }
}

#[test]
fn the_panorama_is_redrawn_only_when_clouds_have_moved() {
    let mut harness = hdr_harness();
    harness.stage.start_timing(&harness.device, &harness.queue).unwrap();
    let mut frame = noon(DVec3::ZERO, DVec3::ONE);
    frame.sky.cloud_cover = 0.3;
    let redrawn = [0.0, 0.02, 30.0].map(|time| {
        frame.time = time;
        harness.render(&frame).unwrap();
        let timings = harness.stage.timings();
        assert!(timings.iter().any(|(pass, time)| *pass == "opaque" && !time.is_zero()));
        timings.iter().any(|(pass, _)| *pass == "panorama")
    });
    assert_eq!(redrawn, [true, false, true]);
}

#[test]
fn a_replaced_shader_is_used() {
    let mut harness = hdr_harness();
    let replace = |wanted: &str| {
        let (_, text) = Stage::SHADERS.iter().find(|(name, _)| *name == wanted)?;
        Some(text.replace("const SUN_RADIUS = ", "const SUN_RADIUS = 3.0 + "))
    };
    harness.stage =
        Stage::with_shaders(&harness.device, TextureFormat::Rgba16Float, &replace).unwrap();
    assert!(harness.render(&noon(DVec3::ZERO, DVec3::ONE)).unwrap().at(0.5, 0.5).x > 20.0);
}

#[test]
fn bad_input_is_refused_by_name() {
    let mut harness = hdr_harness();
    let [model, removed] = [(); 2].map(|()| add(&mut harness, &tile([1.0; 3])));
    harness.stage.remove_model(removed);
    let good = placed(model, DVec3::ZERO);
    let mut refused = |instance: Instance, edit: fn(&mut Frame)| {
        let instances = [instance];
        let mut frame = noon(DVec3::ONE, DVec3::ZERO);
        frame.instances = &instances;
        edit(&mut frame);
        harness.render(&frame).err().map(|error| error.field())
    };
    assert_eq!(refused(good, |frame| frame.size = [0, 4]), Some("size"));
    assert_eq!(refused(good, |frame| frame.size = [4, 100_000]), Some("size"));
    assert_eq!(refused(good, |frame| frame.time = f64::NAN), Some("time"));
    assert_eq!(refused(good, |frame| frame.sky.haze = 2.0), Some("haze"));
    assert_eq!(refused(good, |frame| frame.ground = Some(f64::NAN)), Some("ground"));
    assert_eq!(refused(good.scaled(Vec3::ZERO), |_| ()), Some("scale"));
    assert_eq!(refused(placed(model, DVec3::NAN), |_| ()), Some("position"));
    assert_eq!(refused(placed(removed, DVec3::ZERO), |_| ()), Some("model"));
    assert_eq!(refused(good, |frame| frame.size = [1, 1]), None);

    let mut broken = tile([1.0; 3]);
    broken.parts[0].indices[0] = 4;
    let error = harness.stage.add_model(&harness.device, &harness.queue, &broken).unwrap_err();
    assert_eq!(error.field(), "indices");
    let error = Stage::new(&harness.device, TextureFormat::R8Uint).err().unwrap();
    assert_eq!(error.field(), "format");
    harness.stage = Stage::new(&harness.device, TextureFormat::Rgba8Unorm).unwrap();
    assert_eq!(harness.render(&noon(DVec3::ONE, DVec3::ZERO)).err().unwrap().field(), "target");
}

#[test]
fn floats_are_refused_where_the_adapter_cannot_draw_them() {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapters = pollster::block_on(instance.enumerate_adapters(Backends::all()));
    assert!(!adapters.is_empty());
    for adapter in adapters.iter().filter(|each| wave_gpu::check_adapter(&each.get_info()).is_ok())
    {
        let format = TextureFormat::Rgba32Float;
        let usages = adapter.get_texture_format_features(format).allowed_usages;
        let can = usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
        let (device, _) = pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        let refused = Stage::new(&device, format).err().map(|error| error.field());
        assert_eq!(refused, (!can).then_some("format"), "{:?}", adapter.get_info());
    }
}
