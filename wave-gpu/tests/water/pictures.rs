//! Golden-image tests. They show only that the pictures have not changed, so look before you
//! accept. `cargo xtask pictures` sets each beside the accepted one, and `--accept` keeps the new
//! ones.

use std::path::Path;

use glam::{DQuat, DVec3, dvec3};
use image::{GenericImage, RgbImage, imageops};
use wave_core::SeaDesc;
use wave_core::float::State;
use wave_core::look::{Look, Reflections, Style, Terrain, Tier};
use wave_core::mesh::Solid;
use wave_core::model::{Material, Model, Part, Vertex};
use wave_gpu::stage::{Frame, Instance, ToneMap, Water};
use wave_gpu::{Object, ObjectShape};

use crate::harness::StageHarness;
use crate::sites::{beach, surf, valley};
use crate::{ocean, sea, view};

const SIZE: [u32; 2] = [192, 108];
const ADVICE: &str = "review with `cargo xtask pictures`";

/// The mean and the 99th percentile of the difference after a Gaussian blur, in 8-bit sRGB steps.
fn blurred_difference(a: &RgbImage, b: &RgbImage) -> (f32, u8) {
    let [a, b] = [a, b].map(|picture| imageops::blur(picture, 1.2));
    let gap = |(a, b): (&image::Rgb<u8>, &image::Rgb<u8>)| {
        (0..3).map(|c| a[c].abs_diff(b[c])).fold(0, u8::max)
    };
    let mut gaps: Vec<u8> = a.pixels().zip(b.pixels()).map(gap).collect();
    gaps.sort_unstable();
    (
        gaps.iter().map(|&gap| f32::from(gap)).sum::<f32>() / gaps.len() as f32,
        gaps[gaps.len() * 99 / 100],
    )
}

fn srgb_harness() -> StageHarness {
    StageHarness::new(wgpu::Backends::PRIMARY, wgpu::TextureFormat::Rgba8UnormSrgb)
}

/// Draws a frame, and returns whether it matches the accepted picture of this name.
fn matches_accepted(harness: &mut StageHarness, name: &str, frame: &Frame) -> bool {
    let texels = harness.render(frame).unwrap().texels;
    let bytes = texels
        .iter()
        .flat_map(|texel| texel.truncate().to_array().map(|c| (255.0 * c).round() as u8));
    let picture = &RgbImage::from_raw(SIZE[0], SIZE[1], bytes.collect()).unwrap();
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/water/pictures/{name}.png"));
    if std::env::var_os("TROCHOID_ACCEPT").is_some() {
        picture.save(&path).unwrap();
    }
    let accepted =
        image::open(path).map_or_else(|_| RgbImage::new(SIZE[0], SIZE[1]), |image| image.to_rgb8());
    let mut comparison = RgbImage::new(2 * SIZE[0], SIZE[1]);
    comparison.copy_from(&accepted, 0, 0).and(comparison.copy_from(picture, SIZE[0], 0)).unwrap();
    let comparison_path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    comparison.save(&comparison_path).unwrap();
    let (mean, most) = blurred_difference(&accepted, picture);
    println!(
        "{name}: differs by {mean:.2} on average and {most} at worst; see {}",
        comparison_path.display()
    );
    mean < 1.5 && most < 12
}

#[test]
fn pictures_of_open_water_are_as_accepted() {
    let mut harness = srgb_harness();
    let (gale, breeze) = (SeaDesc::from_wind(19.0), SeaDesc::from_wind(3.0));
    let mut changed = Vec::new();
    for (name, desc, height, sun, ground, style, tier) in [
        ("ocean", ocean(), 6.0, 35.0, None, Style::Realistic, Tier::High),
        ("sunset", ocean(), 4.0, 5.0, None, Style::Realistic, Tier::High),
        ("gale", gale, 16.0, 50.0, None, Style::Realistic, Tier::High),
        ("shallows", breeze.clone(), 3.0, 60.0, Some(-1.2), Style::Realistic, Tier::High),
        ("cartoon", ocean(), 7.0, 35.0, None, Style::Cartoon, Tier::High),
        ("cartoon-shallows", breeze, 5.0, 60.0, Some(-0.5), Style::Cartoon, Tier::High),
        ("ocean-low", ocean(), 6.0, 35.0, None, Style::Realistic, Tier::Low),
    ] {
        let (sea, mut look) = (sea(&desc), Look::default());
        (look.style, look.reflections) = (style, Reflections::Planar);
        let surface = sea.at(10.0).unwrap();
        let mut water = Water::new(&surface, &look);
        water.tier = tier;
        let mut frame = Frame::new(view(dvec3(3.0, 1.0, 2.0) * height, DVec3::ZERO, 45.0), SIZE);
        (frame.water, frame.ground, frame.sky.sun_elevation, frame.sky.cloud_cover) =
            (Some(water), ground, sun, 0.0);
        if style == Style::Cartoon {
            (frame.sky.cartoon, frame.tone_map) = (true, ToneMap::Palette);
        }
        if !matches_accepted(&mut harness, name, &frame) {
            changed.push(name);
        }
    }
    assert!(changed.is_empty(), "{changed:?} changed: {ADVICE}");
}

/// A frame of this water under a cloudless sky.
fn cloudless<'a>(water: Water<'a>, eye: DVec3, target: DVec3, fov: f32) -> Frame<'a> {
    let mut frame = Frame::new(view(eye, target, fov), SIZE);
    (frame.water, frame.sky.sun_elevation, frame.sky.cloud_cover) = (Some(water), 45.0, 0.0);
    frame
}

#[test]
fn pictures_of_sites_are_as_accepted() {
    let (mut harness, look) = (srgb_harness(), Look::default());
    for (name, sea, eye, target) in [
        ("beach", beach(&ocean()), dvec3(14.0, 12.0, 26.0), dvec3(-22.0, 0.0, 0.0)),
        ("surf", surf(), dvec3(0.0, 9.0, 26.0), dvec3(-30.0, 0.0, 0.0)),
        ("river", valley(), dvec3(44.0, 14.0, 17.0), dvec3(16.0, 3.0, 0.0)),
    ] {
        let surface = sea.at(10.0).unwrap();
        let mut frame = cloudless(Water::new(&surface, &look), eye, target, 50.0);
        frame.terrain = Some(Terrain::default());
        assert!(matches_accepted(&mut harness, name, &frame), "{name} changed: {ADVICE}");
    }
}

#[test]
fn pictures_of_a_wake_and_of_a_view_under_water_are_as_accepted() {
    let (mut harness, sea, look) = (srgb_harness(), sea(&SeaDesc::from_wind(4.0)), Look::default());
    let (surface, hull) = (sea.at(10.0).unwrap(), Solid::cuboid(dvec3(4.0, 1.2, 1.6)).unwrap());
    let flat_shaded = |corners @ [a, b, c]: [DVec3; 3]| {
        let normal = (b - a).cross(c - a).normalize().as_vec3().into();
        corners.map(|at| Vertex::new(at.as_vec3().into(), normal, [0.0; 2], [0.8, 0.2, 0.1]))
    };
    let vertices: Vec<_> = hull.mesh().corners().flat_map(flat_shaded).collect();
    let indices = (0..vertices.len() as u32).collect();
    let model = Model::new(vec![Part::new(vertices, indices, Material::default())]);
    let model = harness.stage.add_model(&harness.device, &harness.queue, &model).unwrap();

    let shape = ObjectShape::dry(hull.mesh().corners()).unwrap();
    let state = State { velocity: DVec3::X * 4.0, ..State::at(DVec3::ZERO, DQuat::IDENTITY) };
    let objects = [Object::new(0, &shape, state)];
    let instances = [Instance::new(model, DVec3::ZERO, DQuat::IDENTITY).afloat()];
    let mut water = Water::new(&surface, &look);
    water.objects = Some(&objects);
    for (name, eye, target, fov, ground) in [
        ("wake", dvec3(3.0, 9.0, 11.0), dvec3(-6.0, 0.0, 0.0), 50.0, None),
        ("underwater", dvec3(4.0, -1.6, 4.5), dvec3(0.0, -1.0, 0.0), 75.0, Some(-3.0)),
    ] {
        let mut frame = cloudless(water, eye, target, fov);
        (frame.instances, frame.ground) = (&instances, ground);
        assert!(matches_accepted(&mut harness, name, &frame), "{name} changed: {ADVICE}");
    }
}
