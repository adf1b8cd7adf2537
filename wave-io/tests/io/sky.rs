//! A scene's own sky.

use crate::refused;
use glam::{Vec3, vec3};
use image::{Rgb, Rgb32FImage, RgbImage, imageops};
use std::f32::consts::{PI, TAU};
use wave_core::look::SunSource;
use wave_io::{Scene, picture};

const SIDE: u32 = 16;

/// A face whose colour is 1 plus the direction. It is found by OpenGL's table for cube maps, whose
/// left-handed +Z is our −Z.
fn face(index: usize) -> Rgb32FImage {
    Rgb32FImage::from_fn(SIDE, SIDE, |x, y| {
        let [s, t] = [x, y].map(|at| 2.0 * (at as f32 + 0.5) / SIDE as f32 - 1.0);
        let rays = [
            [1.0, -t, -s],
            [-1.0, -t, s],
            [s, 1.0, t],
            [s, -1.0, -t],
            [s, -t, 1.0],
            [-s, -t, -1.0],
        ];
        Rgb((1.0 + Vec3::from(rays[index]).normalize() * vec3(1.0, 1.0, -1.0)).to_array())
    })
}

#[test]
fn every_layout_of_a_cube_map_gives_the_same_sky() {
    let folder = tempfile::tempdir().unwrap();
    let cross = [[2, 1], [0, 1], [1, 0], [1, 2], [1, 1], [3, 1]];
    let (row, column) = ([0, 1, 2, 3, 4, 5].map(|x| [x, 0]), [0, 1, 2, 3, 4, 5].map(|y| [0, y]));
    for (name, [across, down], places) in
        [("cross.exr", [4, 3], cross), ("row.exr", [6, 1], row), ("column.exr", [1, 6], column)]
    {
        let mut whole = Rgb32FImage::new(across * SIDE, down * SIDE);
        for (index, place) in places.into_iter().enumerate() {
            let [x, y] = place.map(|faces| faces * i64::from(SIDE));
            imageops::replace(&mut whole, &face(index), x, y);
        }
        whole.save(folder.path().join(name)).unwrap();
    }
    (0..6).for_each(|index| face(index).save(folder.path().join(format!("{index}.exr"))).unwrap());
    let apart = "{ right = '0.exr', left = '1.exr', top = '2.exr', bottom = '3.exr', \
                 front = '4.exr', back = '5.exr' }";
    for cube in ["'cross.exr'", "'row.exr'", "'column.exr'", apart] {
        let scene = Scene::parse(&format!("format = 2\nsky.cube = {cube}"), folder.path()).unwrap();
        assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
        let sky = picture::cube_map(&scene.images.cube.unwrap()).unwrap();
        let [width, height] = sky.size;
        for (rgb, index) in sky.rgb.chunks(3).zip(0..) {
            let azimuth = TAU * (((index % width) as f32 + 0.5) / width as f32 - 0.5);
            let (level, up) = (PI * ((index / width) as f32 + 0.5) / height as f32).sin_cos();
            let ray = vec3(level * azimuth.cos(), up, level * azimuth.sin());
            assert!(Vec3::from_slice(rgb).abs_diff_eq(1.0 + ray, 0.04), "{cube}: {ray} {rgb:?}");
        }
    }

    RgbImage::new(8, 4).save(folder.path().join("wide.png")).unwrap();
    for (cube, rule) in [
        ("'wide.png'", "must be 4 by 3, 6 by 1 or 1 by 6 square faces, got 8 by 4"),
        (&apart.replace("3.exr", "wide.png"), "square and of one size, got 8 by 4"),
    ] {
        refused(
            Scene::parse(&format!("format = 2\nsky.cube = {cube}"), folder.path()),
            Some(2),
            rule,
        );
    }
}

#[test]
fn naming_the_suns_angles_keeps_it_under_an_image() {
    let folder = tempfile::tempdir().unwrap();
    RgbImage::new(8, 4).save(folder.path().join("sky.png")).unwrap();
    for (keys, sun) in [
        ("", SunSource::Image),
        ("sun_elevation = 5", SunSource::Angles),
        ("sun_elevation = 5\nsun = 'image'", SunSource::Image),
    ] {
        let text = format!("format = 2\n[sky]\npanorama = 'sky.png'\n{keys}");
        let scene = Scene::parse(&text, folder.path()).unwrap();
        assert_eq!(scene.sky.sun, sun);
        assert_eq!(Scene::parse(&scene.to_toml(), "").unwrap(), scene);
    }
}
