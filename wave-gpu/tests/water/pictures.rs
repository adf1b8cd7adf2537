//! Perceptual tests: they show only that the pictures have not changed, so look before you accept.
//! `cargo xtask pictures` sets each beside the accepted one, and `--accept` keeps the new ones.

use std::path::Path;

use glam::{DVec3, dvec3};
use image::{GenericImage, RgbImage, imageops};
use wave_core::SeaDesc;
use wave_core::look::{Look, Reflections, Style, Tier};
use wave_gpu::stage::{Frame, ToneMap, Water};

use crate::studio::Studio;
use crate::{ocean, sea, view};

const SIZE: [u32; 2] = [192, 108];

/// In 8-bit sRGB steps, after a blur that forgives what the eye would: the mean difference, and the
/// one that 99% of pixels are under.
fn perceived(a: &RgbImage, b: &RgbImage) -> (f32, u8) {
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

/// Whether a picture is like the accepted one of its name.
fn review(name: &str, picture: &RgbImage) -> bool {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/water/pictures/{name}.png"));
    if std::env::var_os("TROCHOID_ACCEPT").is_some() {
        picture.save(&path).unwrap();
    }
    let accepted =
        image::open(path).map_or_else(|_| RgbImage::new(SIZE[0], SIZE[1]), |image| image.to_rgb8());
    let mut sheet = RgbImage::new(2 * SIZE[0], SIZE[1]);
    sheet.copy_from(&accepted, 0, 0).and(sheet.copy_from(picture, SIZE[0], 0)).unwrap();
    let sheet_path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
    sheet.save(&sheet_path).unwrap();
    let (mean, most) = perceived(&accepted, picture);
    println!(
        "{name}: differs by {mean:.2} on average and {most} at worst; see {}",
        sheet_path.display()
    );
    mean < 1.5 && most < 12
}

#[test]
fn pictures_are_as_accepted() {
    let mut studio = Studio::new(wgpu::Backends::PRIMARY, wgpu::TextureFormat::Rgba8UnormSrgb);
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
        let texels = studio.shoot(&frame).unwrap().texels;
        let bytes = texels
            .iter()
            .flat_map(|texel| texel.truncate().to_array().map(|c| (255.0 * c).round() as u8));
        if !review(name, &RgbImage::from_raw(SIZE[0], SIZE[1], bytes.collect()).unwrap()) {
            changed.push(name);
        }
    }
    assert!(changed.is_empty(), "{changed:?} changed: review them with `cargo xtask pictures`");
}
