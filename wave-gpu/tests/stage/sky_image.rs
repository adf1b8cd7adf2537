//! A panorama as the stage's backdrop and light.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Vec3, Vec4Swizzles, dvec3, vec3};
use wave_core::look::{Panorama, SunSource};
use wave_gpu::View;
use wave_gpu::stage::{Frame, ToneMap};

use crate::harness::StageHarness;
use crate::{SIZE, add, hdr_harness, placed, tile};

fn set_sky(harness: &mut StageHarness, [width, height]: [u32; 2], radiance: impl Fn(Vec3) -> Vec3) {
    let texel = |index: u32| {
        let azimuth = TAU * (((index % width) as f32 + 0.5) / width as f32 - 0.5);
        let (level, up) = (PI * ((index / width) as f32 + 0.5) / height as f32).sin_cos();
        radiance(vec3(level * azimuth.cos(), up, level * azimuth.sin())).to_array()
    };
    let sky = Panorama::new([width, height], (0..width * height).flat_map(texel).collect());
    harness.stage.set_panorama(&harness.device, &harness.queue, Some(&sky.unwrap())).unwrap();
}

fn looking(eye: DVec3, target: DVec3) -> Frame<'static> {
    let mut frame = Frame::new(View::look_at(eye, target, 10.0, 4.0 / 3.0).unwrap(), SIZE);
    frame.tone_map = ToneMap::Raw;
    frame
}

#[test]
fn the_backdrop_is_the_image_and_turns_with_it() {
    let mut harness = hdr_harness();
    // It is too wide for WebGL2, and its sides do not halve evenly.
    set_sky(&mut harness, [2051, 257], |ray| 1.0 + ray);
    for ray in [dvec3(0.6, 0.8, 0.0), dvec3(-1.0, 0.0, 0.0), dvec3(0.0, -0.6, 0.8)] {
        for (rotation, read_at) in [(0.0, ray), (90.0, dvec3(ray.z, ray.y, -ray.x))] {
            let mut frame = looking(DVec3::ZERO, ray);
            frame.sky.rotation = rotation;
            let seen = harness.render(&frame).unwrap().at(0.5, 0.5).xyz();
            assert!(seen.abs_diff_eq(1.0 + read_at.as_vec3(), 0.02), "{ray} {rotation}: {seen}");
        }
    }

    let frame = looking(DVec3::ZERO, DVec3::ONE);
    harness.stage.set_panorama(&harness.device, &harness.queue, None).unwrap();
    assert!(harness.render(&frame).unwrap().texels == hdr_harness().render(&frame).unwrap().texels);
}

#[test]
fn a_white_floor_takes_the_images_sky_and_its_sun_once() {
    let mut harness = hdr_harness();
    let floor = [placed(add(&mut harness, &tile([1.0; 3])), DVec3::ZERO)];
    let mut frame = looking(dvec3(0.0, 3.0, 0.1), DVec3::ZERO);
    frame.instances = &floor;
    let sky = vec3(0.1, 0.2, 0.6);
    for size in [[1, 1], [7, 5]] {
        set_sky(&mut harness, size, |_| sky);
        let floor = harness.render(&frame).unwrap().at(0.5, 0.5).xyz();
        let light = harness.stage.daylight();
        assert!(floor.abs_diff_eq(sky, 0.01), "{floor}");
        assert!(
            light.sun_irradiance == Vec3::ZERO && light.sky_irradiance.abs_diff_eq(PI * sky, 1e-3)
        );
    }

    // A red disc of radius 0.04 and radiance 600, 30° up.
    let (sun, irradiance) = (vec3(0.75_f32.sqrt(), 0.5, 0.0), 600.0 * PI * 0.04 * 0.04);
    set_sky(&mut harness, [1024, 512], |ray| {
        sky + Vec3::X * 600.0 * f32::from(ray.distance(sun) < 0.04)
    });
    frame.sky.rotation = 90.0;
    let floor = harness.render(&frame).unwrap().at(0.5, 0.5).xyz();
    let light = harness.stage.daylight();
    assert!(floor.abs_diff_eq(sky + Vec3::X * irradiance * 0.5 / PI, 0.02), "{floor}");
    assert!(light.sun_direction.abs_diff_eq(vec3(0.0, sun.y, sun.x), 0.002), "{light:?}");
    assert!((light.sun_irradiance.x / irradiance - 1.0).abs() < 0.03, "{light:?}");

    (frame.sky.sun, frame.sky.sun_elevation) = (SunSource::Angles, 90.0);
    harness.render(&frame).unwrap();
    let light = harness.stage.daylight();
    assert!(light.sun_direction.y > 0.999 && light.sun_irradiance.min_element() > 2.0, "{light:?}");
}

#[test]
fn the_darkest_and_brightest_images_are_drawn_and_a_broken_one_is_refused() {
    let (mut harness, calm, look) = (hdr_harness(), crate::calm(), Default::default());
    let surface = calm.at(0.0).unwrap();
    let mut frame = looking(DVec3::Y, dvec3(9.0, 1.0, 0.0));
    frame.water = Some(wave_gpu::stage::Water::new(&surface, &look));
    frame.water.iter_mut().for_each(|water| water.tier = wave_core::look::Tier::Low);
    for radiance in [0.0, f32::MAX] {
        set_sky(&mut harness, [8, 4], |_| Vec3::splat(radiance));
        assert!(harness.render(&frame).unwrap().texels.iter().all(|texel| texel.is_finite()));
    }
    let mut sky = Panorama::new([1, 1], vec![0.0; 3]).unwrap();
    for rgb in [vec![0.0; 2], vec![0.0, f32::NAN, 0.0]] {
        sky.rgb = rgb;
        let refused = harness.stage.set_panorama(&harness.device, &harness.queue, Some(&sky));
        assert_eq!(refused.unwrap_err().field(), "rgb");
    }
}
