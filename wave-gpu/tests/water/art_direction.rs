//! What an artist sets: normal maps, foam on peaks and on noise, contact foam, and realistic gloss.

use std::f64::consts::TAU;

use glam::{DQuat, DVec2, DVec3, Vec2, Vec3, Vec4, Vec4Swizzles, dvec3, vec2, vec3};
use wave_core::float::State;
use wave_core::look::{ContactSource, DetailKind, Green, GreyImage, NormalMap, Stop, Style, Tier};
use wave_core::mesh::Solid;
use wave_core::site::{Noise, SiteDesc};
use wave_core::{Physics, Sea, SeaDesc};
use wave_gpu::{DebugView, ImageSlot, LayerSlot, Object, ObjectShape, SkyImage, View};

use crate::harness::Picture;
use crate::water_harness::WaterHarness;
use crate::{SIZE, sea, view};

const STYLES: [Style; 2] = [Style::Realistic, Style::Cartoon];

/// Still layers of maps, and nothing else that is white.
fn harness(tier: Tier) -> WaterHarness {
    let mut harness = WaterHarness::hdr(tier);
    let look = &mut harness.look;
    (look.detail.gusts, look.cartoon.pattern, look.cartoon.sparkles) = (0.0, 0.0, 0.0);
    look.realistic.glitter = 0.0;
    look.detail.layers.iter_mut().for_each(|layer| (layer.tile, layer.speed) = (8.0, 0.0));
    harness
}

fn render(harness: &mut WaterHarness, sea: &Sea, view: &View, debug: Option<DebugView>) -> Picture {
    let screen = harness.screen(SIZE);
    harness.render_with(&screen, &sea.at(0.0).unwrap(), view, &screen.host(debug)).unwrap()
}

/// The mean of the texels that show level water at `x`, from z = −1 to 1 m.
fn along(picture: &Picture, view: &View, x: f64) -> Vec4 {
    let at = |step: i32| {
        let point = dvec3(x, 0.0, f64::from(step) / 10.0) - view.eye;
        let clip = view.to_clip().project_point3(point.as_vec3());
        picture.at(0.5 + 0.5 * clip.x, 0.5 - 0.5 * clip.y)
    };
    (-10..10).map(at).sum::<Vec4>() / 20.0
}

/// A map of one normal, given in tangent space.
fn tilted(normal: Vec3) -> NormalMap {
    let code = |part: f32| (32767.5 * (1.0 + part)).round() as u16;
    NormalMap::new([3, 2], vec![[code(normal.x), code(normal.y)]; 6]).unwrap()
}

#[test]
fn a_normal_map_gives_its_slope_in_each_green_convention() {
    let (mut harness, flat) = (harness(Tier::Low), sea(&SeaDesc::default()));
    // Seen from above with +X to the right, the top of an image is towards −Z.
    let map = tilted(vec3(0.3, 0.2, 1.0).normalize());
    harness.water.set_normal_map(&harness.queue, LayerSlot::First, Some(&map));
    harness.look.detail.kind = DetailKind::Maps;
    let leans = |harness: &mut WaterHarness, expected: Vec2| {
        let view = view(dvec3(0.0, 5.0, 3.0), DVec3::ZERO, 20.0);
        let normal =
            2.0 * render(harness, &flat, &view, Some(DebugView::Normals)).at(0.5, 0.5) - 1.0;
        assert!((normal.xz() / normal.y).abs_diff_eq(expected, 0.005), "{normal} for {expected}");
    };
    // The first layer's map and its convention serve the second too.
    leans(&mut harness, vec2(0.6, -0.4));
    harness.look.detail.layers[0].green = Green::Down;
    leans(&mut harness, vec2(0.6, 0.4));
    harness.look.detail.layers[1].normal_strength = 0.0;
    leans(&mut harness, vec2(0.3, 0.2));

    // With a map of its own, the second has its own convention. A fork keeps both.
    harness.water.set_normal_map(&harness.queue, LayerSlot::Second, Some(&map));
    harness.look.detail.layers[1].normal_strength = 0.5;
    harness.water = harness.water.fork();
    leans(&mut harness, vec2(0.45, 0.1));
}

#[test]
fn foam_lies_where_a_height_map_is_over_its_threshold_in_a_calm() {
    let (mut harness, flat) = (harness(Tier::Low), sea(&SeaDesc::default()));
    // A ramp from black at x = 0 to white at 8 m, under a normal map of another size.
    let ramp = GreyImage::new([64, 1], (0..64).map(|x| 1024 * x + 512).collect()).unwrap();
    harness.water.set_image(&harness.queue, ImageSlot::FirstLayer, Some(&ramp));
    harness.water.set_normal_map(&harness.queue, LayerSlot::First, Some(&tilted(Vec3::Z)));
    harness.look.detail.kind = DetailKind::Maps;
    let view = view(dvec3(4.0, 10.0, 1.0), DVec3::X * 4.0, 30.0);
    for style in STYLES {
        for (threshold, expected) in
            [(1.0, [false; 3]), (0.6, [false, false, true]), (0.2, [false, true, true])]
        {
            (harness.look.style, harness.look.foam.peak_threshold) = (style, threshold);
            let picture = render(&mut harness, &flat, &view, None);
            let red = [1.3, 4.5, 7.0].map(|x| along(&picture, &view, x).x);
            assert_eq!(red.map(|red| red > 0.2), expected, "{style:?} {threshold}: {red:?}");
        }
    }
}

#[test]
fn steep_noise_foams_under_physics_2_and_leaves_a_trail() {
    // One ridge in 16 m, whose steepness of 0.47 is past breaking. Its crest is at x = 0, going to +X.
    let value = |index: usize| (TAU * (index % 64) as f64 / 64.0).cos() as f32;
    let noise = |height| Noise::new(64, (0..64 * 64).map(value).collect(), 16.0, height, DVec2::X);
    let view = view(dvec3(0.0, 40.0, 1.0), DVec3::ZERO, 15.0);
    for tier in [Tier::Low, Tier::High] {
        let mut harness = harness(tier);
        // Their heights differ, or the second would continue the first one's foam.
        for (physics, height, foams) in [(Physics::V1, 1.3, false), (Physics::V2, 1.2, true)] {
            let sea = sea(&SeaDesc::default().physics(physics));
            let sea =
                sea.with_site(&SiteDesc::default().noise(noise(height)), &mut |_| ()).unwrap();
            let foam = render(&mut harness, &sea, &view, Some(DebugView::Foam));
            let lingering = [-4.5, 0.0, 4.5].map(|x| along(&foam, &view, x).x);
            assert_eq!(lingering.map(|foam| foam > 0.3), [foams, foams, false], "{lingering:?}");
            for style in STYLES.into_iter().filter(|_| tier == Tier::Low) {
                harness.look.style = style;
                let red = along(&render(&mut harness, &sea, &view, None), &view, 0.0).x;
                assert_eq!(red > 0.3, foams, "{style:?} {physics:?}: {red}");
            }
        }
    }
}

#[test]
fn a_pier_that_is_not_listed_keeps_its_foam_beside_a_boat_that_is() {
    let (flat, view) = (sea(&SeaDesc::default()), view(dvec3(4.0, 5.0, 0.0), DVec3::ZERO, 50.0));
    // The pier is only drawn, up to x = −1. The boat is only listed, up to x = 2.
    let shape = ObjectShape::new(Solid::cuboid(dvec3(0.5, 1.0, 6.0)).unwrap().mesh().corners());
    let shape = shape.unwrap();
    let boat = [Object::new(0, &shape, State::at(DVec3::X * 1.75, DQuat::IDENTITY))];
    for (tier, style) in [(Tier::Low, Style::Cartoon), (Tier::High, Style::Realistic)] {
        let mut harness = harness(tier);
        (harness.look.style, harness.look.foam.contact) = (style, 1.0);
        harness.blocks = vec![(dvec3(-9.0, -5.0, -9.0), dvec3(-1.0, 2.0, 9.0), Vec3::ZERO)];
        let screen = harness.screen(SIZE);
        for (source, lists_all_objects, expected) in [
            (ContactSource::Auto, false, [true, true]),
            (ContactSource::Auto, true, [false, true]),
            (ContactSource::Both, true, [true, true]),
            (ContactSource::Objects, false, [false, true]),
            (ContactSource::Depth, true, [true, false]),
        ] {
            let mut host = screen.host(None);
            (host.objects, host.lists_all_objects) = (Some(&boat[..]), lists_all_objects);
            harness.look.foam.contact_source = source;
            let picture =
                harness.render_with(&screen, &flat.at(0.0).unwrap(), &view, &host).unwrap();
            let red = [-0.85, 2.05].map(|x| along(&picture, &view, x).x);
            assert_eq!(red.map(|red| red > 0.2), expected, "{style:?} {source:?}: {red:?}");
        }
    }
}

#[test]
fn realistic_water_reflects_by_its_gloss_ramp_and_not_within_its_mask() {
    let (mut harness, flat) = (harness(Tier::Low), sea(&SeaDesc::default()));
    let screen = harness.screen(SIZE);
    let mut host = screen.host(None);
    // Black water under a white sky shows only its reflectance.
    (host.sun_irradiance, host.sky_irradiance) = (Vec3::ZERO, Vec3::ZERO);
    host.sky = Some(SkyImage::Panorama(harness.image([8, 4, 1], |_, _| [255; 4])));
    let yellow = [1.0, 1.0, 0.0];
    harness.look.realistic.gloss = vec![Stop::new(0.0, yellow, 0.2), Stop::new(1.0, yellow, 1.0)];
    for (below_horizon, mask_angle, shows) in
        [(60.0, 90.0, true), (10.0, 90.0, true), (60.0, 45.0, false), (10.0, 45.0, true)]
    {
        harness.look.realistic.mask_angle = mask_angle;
        let (sine, cosine) = f64::to_radians(below_horizon).sin_cos();
        let view = view(dvec3(cosine, sine, 0.0) * 9.0, DVec3::ZERO, 2.0);
        let picture = harness.render_with(&screen, &flat.at(0.0).unwrap(), &view, &host).unwrap();
        let opacity = if shows { 0.2 + 0.8 * (1.0 - sine as f32).powi(3) } else { 0.0 };
        let seen = picture.at(0.5, 0.5).xyz();
        assert!(seen.abs_diff_eq(opacity * Vec3::from(yellow), 0.01), "{below_horizon}: {seen}");
    }
}
