//! The moon, and point and spot lights.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles, dvec3};
use wave_core::SeaDesc;
use wave_core::look::{Light, Style, Tier};
use wave_gpu::{Host, View};

use crate::harness::Picture;
use crate::water_harness::WaterHarness;
use crate::{SIZE, ocean, sea, view};

/// Flat water with no sun and no sky.
fn in_the_dark(harness: &mut WaterHarness, view: &View, lights: &[Light]) -> Picture {
    let (screen, sea) = (harness.screen(SIZE), sea(&SeaDesc::default()));
    let mut host = screen.host(None);
    (host.sun_irradiance, host.sky_irradiance, host.lights) = (Vec3::ZERO, Vec3::ZERO, lights);
    harness.render_with(&screen, &sea.at(0.0).unwrap(), view, &host).unwrap()
}

/// The middle of what is at least half as bright as the brightest, in clip space.
fn highlight(picture: &Picture) -> Vec2 {
    let brightest = picture.texels.iter().map(|texel| texel.x).fold(0.0, f32::max);
    let bright = (0..).zip(&picture.texels).filter(|(_, texel)| texel.x > 0.5 * brightest);
    let sum: Vec3 =
        bright.map(|(at, _)| Vec3::new((at % SIZE[0]) as f32, (at / SIZE[0]) as f32, 1.0)).sum();
    ((sum.xy() / sum.z + 0.5) / Vec2::from(SIZE.map(|side| side as f32)) - 0.5)
        * Vec2::new(2.0, -2.0)
}

#[test]
fn a_lamp_glints_at_its_mirror_image_in_both_styles() {
    let (mut harness, view) =
        (WaterHarness::hdr(Tier::Low), view(dvec3(0.0, 4.0, 0.0), dvec3(9.0, 0.0, 0.0), 50.0));
    let lamp = Light::point(dvec3(16.0, 3.0, 5.0), 20.0);
    let image = view.to_clip().project_point3((dvec3(16.0, -3.0, 5.0) - view.eye).as_vec3());
    for style in [Style::Realistic, Style::Cartoon] {
        (harness.look.style, harness.look.cartoon.pattern) = (style, 0.0);
        let (screen, sea) = (harness.screen(SIZE), sea(&SeaDesc::default()));
        let (mut host, lights) = (screen.host(None), [lamp]);
        (host.sun_irradiance, host.sky_irradiance, host.lights) =
            (Vec3::ZERO, Vec3::splat(0.02), &lights);
        let picture = harness.render_with(&screen, &sea.at(0.0).unwrap(), &view, &host).unwrap();
        let (found, at_image) =
            (highlight(&picture), picture.at(0.5 + 0.5 * image.x, 0.5 - 0.5 * image.y));
        assert!(picture.texels.iter().all(|texel| at_image.x > 0.5 * texel.x), "{style:?}");
        // A cartoon's is a solid stroke, which perspective draws out towards the viewer.
        let slack = Vec2::new(0.03, if style == Style::Cartoon { 0.15 } else { 0.04 });
        assert!(
            (found - image.xy()).abs().cmplt(slack).all(),
            "{style:?}: {found} against {image}"
        );
    }
}

#[test]
fn lamps_add_up_and_fall_with_the_square_of_distance_within_their_cones_and_ranges() {
    let mut harness = WaterHarness::hdr(Tier::Low);
    let view = view(dvec3(-4.0, 4.0, 0.0), DVec3::ZERO, 10.0);
    let mut lit = |lights: &[Light]| in_the_dark(&mut harness, &view, lights).at(0.5, 0.5).z;
    let overhead = |height: f64| Light::point(DVec3::Y * height, 100.0);
    let one = lit(&[overhead(4.0)]);
    for (lights, share) in [
        (vec![overhead(8.0)], 0.25),
        (vec![overhead(4.0); 32], 32.0),
        // Past 32, the faintest are left out wherever they are listed.
        ([vec![overhead(8.0); 9], vec![overhead(4.0); 32]].concat(), 32.0),
        (vec![overhead(4.0).spot(DVec3::NEG_Y, 20.0)], 1.0),
        (vec![overhead(4.0).spot(dvec3(1.0, -1.0, 0.0), 40.0)], 0.0),
        (vec![overhead(151.0)], 0.0),
    ] {
        let found = lit(&lights) / one;
        assert!((found - share).abs() <= 0.02 * share, "{found} against {share}");
    }
}

#[test]
fn a_lamp_under_water_glows_from_above_and_from_below() {
    let (mut harness, lamp) =
        (WaterHarness::hdr(Tier::Low), Light::point(dvec3(0.0, -2.0, 0.0), 100.0));
    for eye in [dvec3(0.1, 6.0, 0.0), dvec3(6.0, -2.5, 0.0)] {
        let picture = in_the_dark(&mut harness, &view(eye, lamp.position.into(), 50.0), &[lamp]);
        let [middle, side] = [0.5, 0.1].map(|u| picture.at(u, 0.5).xyz());
        assert!(middle.z > 10.0 * side.z && side.z > 0.0, "{middle} {side}");
        assert!(middle.z > 5.0 * middle.x, "the water has absorbed the red: {middle}");
    }
}

#[test]
fn the_moon_lights_the_water_as_the_sun_would_and_a_sun_that_has_set_does_not() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&ocean()));
    let (screen, surface) = (harness.screen(SIZE), sea.at(3.0).unwrap());
    let view = view(DVec3::Y * 6.0, dvec3(-20.0, 0.0, -24.0), 50.0);
    let mut draw =
        |host: &Host| harness.render_with(&screen, &surface, &view, host).unwrap().texels;
    let (day, mut night) = (screen.host(None), screen.host(None));
    (night.moon_direction, night.moon_irradiance) = (day.sun_direction, day.sun_irradiance);
    (night.sun_direction, night.sun_irradiance) = (Vec3::new(1.0, -0.1, 0.0), Vec3::splat(50.0));
    assert!(draw(&day) == draw(&night));
}

#[test]
fn a_bad_light_is_refused_by_name() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()));
    let (screen, good) = (harness.screen(SIZE), Light::default());
    for (lights, words) in [
        (vec![good, Light::point(DVec3::NAN, 1.0)], "position of light 2 must"),
        (vec![Light::point(DVec3::ZERO, -1.0)], "intensity of light 1 must"),
        (vec![good.spot(DVec3::ZERO, 30.0)], "direction of light 1 must"),
        (vec![good; 4097], "lights must be from 0 to 4096"),
    ] {
        let (mut host, view) = (screen.host(None), view(DVec3::Y, DVec3::X, 50.0));
        host.lights = &lights;
        let error =
            harness.render_with(&screen, &sea.at(0.0).unwrap(), &view, &host).err().unwrap();
        assert!(error.to_string().starts_with(words), "{error}");
    }
}
