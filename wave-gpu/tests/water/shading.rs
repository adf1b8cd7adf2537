//! The water's shading, tested by pixel values.

use glam::camera::rh::{proj::directx, view::look_to_mat4};
use glam::{DVec3, Vec3, Vec4, Vec4Swizzles, dvec3, vec3};
use wave_core::look::{DetailKind, GreyImage, Reflections, Stop, Style, Tier};
use wave_core::{Change, Sea, SeaDesc, Wave};
use wave_gpu::{DebugView, ImageSlot, SkyImage, View, WaterRenderer};

use crate::harness::Picture;
use crate::water_harness::{Block, WaterHarness};
use crate::{SIZE, ocean, sea, view};

const STYLES: [Style; 2] = [Style::Realistic, Style::Cartoon];

fn bed(depth: f64, colour: Vec3) -> Block {
    (dvec3(-60.0, -depth - 1.0, -60.0), dvec3(60.0, -depth, 60.0), colour)
}

fn mean(picture: &Picture) -> Vec3 {
    let water = picture.texels.iter().filter(|texel| texel.w > 0.0).sum::<Vec4>();
    water.xyz() / water.w
}

fn flat() -> Sea {
    sea(&SeaDesc::default())
}

#[test]
fn a_red_pole_above_the_water_leaves_no_red_outside_its_outline() {
    let (sea, view) =
        (sea(&SeaDesc::from_wind(4.0)), view(dvec3(5.0, 3.0, 2.0), DVec3::ZERO, 50.0));
    let surface = sea.at(2.0).unwrap();
    for tier in [Tier::High, Tier::Low] {
        let mut harness = WaterHarness::hdr(tier);
        harness.look.reflections = Reflections::Off;
        (
            harness.look.realistic.refraction,
            harness.look.cartoon.wobble,
            harness.look.cartoon.mask_angle,
        ) = (4.0, 1.0, 90.0);
        for style in STYLES {
            harness.look.style = style;
            let [red, black] = [Vec3::X * 50.0, Vec3::ZERO].map(|colour| {
                harness.blocks = vec![
                    bed(1.5, Vec3::splat(0.3)),
                    (dvec3(-0.2, 0.4, -0.2), dvec3(0.2, 2.0, 0.2), colour),
                ];
                harness.render(&surface, &view)
            });
            let changed: Vec<_> =
                red.texels.iter().zip(&black.texels).filter(|(red, black)| red != black).collect();
            assert!(
                changed.len() > 50 && changed.iter().all(|(red, _)| red.xyz() == Vec3::X * 50.0),
                "{tier:?} {style:?}"
            );
        }
    }
}

#[test]
fn awkward_views_are_finite() {
    let mut harness = WaterHarness::hdr(Tier::Medium);
    harness.look.reflections = Reflections::Screen;
    let screen = harness.screen(SIZE);
    for (style, desc) in
        STYLES.into_iter().flat_map(|style| [(style, SeaDesc::default()), (style, ocean())])
    {
        let sea = sea(&desc);
        harness.look.style = style;
        for (eye, target, sun) in [
            (DVec3::Y * 9.0, DVec3::ZERO, Vec3::Y),
            (DVec3::Y * 3.0, dvec3(10.0, 3.0, 0.0), Vec3::X),
            (DVec3::ZERO, DVec3::X, Vec3::NEG_X),
            (DVec3::Y * -2.0, DVec3::Y, Vec3::NEG_Y),
        ] {
            let mut host = screen.host(None);
            (host.sun_direction, host.sun_irradiance, host.fog_density) =
                (sun, Vec3::splat(2e4), 1e-3);
            let picture = harness
                .render_with(&screen, &sea.at(1.0).unwrap(), &view(eye, target, 70.0), &host)
                .unwrap();
            assert!(
                picture.texels.iter().all(|texel| texel.is_finite() && texel.min_element() >= 0.0),
                "{style:?} {eye}"
            );
        }
    }
}

#[test]
fn foam_lasts_as_long_at_30_as_at_300_frames_a_second() {
    // A breaking wave that dies away at time 0, and leaves its foam behind.
    let mut sea = sea(&SeaDesc::default().wave(Wave::new(12.0).steepness(0.9)));
    sea.apply(&Change::new(SeaDesc::default(), -0.01, 0.01)).unwrap();
    let mut harness = WaterHarness::hdr(Tier::Low);
    harness.look.foam.lifetime = 2.0;
    let (screen, view) = (harness.screen(SIZE), view(DVec3::Y * 12.0, DVec3::ZERO, 60.0));
    for rate in [30, 300] {
        let mut most_at = |time: f64| {
            let picture = harness.render_with(
                &screen,
                &sea.at(time).unwrap(),
                &view,
                &screen.host(Some(DebugView::Foam)),
            );
            picture.unwrap().texels.iter().fold(0.0, |most, texel| texel.x.max(most))
        };
        assert!(most_at(-0.01) > 0.99);
        let after_a_second =
            (0..=rate).map(|frame| most_at(f64::from(frame) / f64::from(rate))).fold(1.0, f32::min);
        assert!((after_a_second - 0.495).abs() < 0.003, "{rate}: {after_a_second}");
    }
}

#[test]
fn a_five_degree_lens_still_sees_waves() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Medium), sea(&ocean()));
    let screen = harness.screen(SIZE);
    for (eye, least) in [(dvec3(1000.0, 30.0, 0.0), 0.03), (dvec3(0.0, 2000.0, 500.0), 0.05)] {
        let normals = harness
            .render_with(
                &screen,
                &sea.at(0.0).unwrap(),
                &view(eye, DVec3::ZERO, 5.0),
                &screen.host(Some(DebugView::Normals)),
            )
            .unwrap();
        let slopes: Vec<_> = normals
            .texels
            .iter()
            .filter(|texel| texel.w > 0.0)
            .map(|texel| (2.0 * texel.x - 1.0).powi(2))
            .collect();
        let deviation = (slopes.iter().sum::<f32>() / slopes.len() as f32).sqrt();
        assert!(deviation > least, "{deviation}");
    }
}

#[test]
fn light_is_absorbed_by_depth_and_reflected_by_fresnel() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), flat());
    let (surface, screen) = (sea.at(0.0).unwrap(), harness.screen(SIZE));
    let mut host = screen.host(None);
    (host.sun_irradiance, host.sky_irradiance) = (Vec3::ZERO, Vec3::ZERO);

    // Down to a bed 2 m deep and back up is `clarity`, so white takes on the tint, less 2% reflected.
    (harness.look.realistic.clarity, harness.look.realistic.tint) = (4.0, [0.5, 0.735, 0.881]);
    harness.blocks = vec![bed(2.0, Vec3::ONE)];
    let down = harness
        .render_with(&screen, &surface, &view(DVec3::Y * 5.0, DVec3::ZERO, 10.0), &host)
        .unwrap();
    assert!(
        down.at(0.5, 0.5).xyz().abs_diff_eq(0.98 * vec3(0.214, 0.5, 0.75), 0.01),
        "{}",
        down.at(0.5, 0.5)
    );

    // Fresnel's equations give 2.0% head on, 6.0% at 60° and 35% at 80°. Schlick's are close.
    harness.blocks.clear();
    host.sky = Some(SkyImage::Panorama(harness.image([8, 4, 1], |_, _| [255; 4])));
    for (degrees, expected) in [(0.0, 0.02), (60.0, 0.06), (80.0, 0.35)] {
        let eye = dvec3(f64::to_radians(degrees).tan(), 1.0, 0.0) * 5.0;
        let reflected = harness
            .render_with(&screen, &surface, &view(eye, DVec3::ZERO, 5.0), &host)
            .unwrap()
            .at(0.5, 0.5)
            .x;
        assert!((reflected / expected - 1.0).abs() < 0.2, "{degrees}: {reflected}");
    }
}

#[test]
fn nothing_is_reflected_from_below_the_horizon() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&ocean()));
    let screen = harness.screen(SIZE);
    let colour = |is_below: bool| if is_below { [255, 0, 0, 255] } else { [0, 0, 255, 255] };
    let panorama = SkyImage::Panorama(harness.image([256, 128, 1], |row, _| colour(row >= 64)));
    let cube = SkyImage::Cube(
        harness.image([128, 128, 6], |row, face| colour(face == 3 || face != 2 && row >= 64)),
    );
    for sky in [panorama, cube] {
        let mut host = screen.host(None);
        (host.sun_irradiance, host.sky_irradiance, host.sky) = (Vec3::ZERO, Vec3::ZERO, Some(sky));
        let picture = harness
            .render_with(
                &screen,
                &sea.at(0.0).unwrap(),
                &view(DVec3::Y * 3.0, dvec3(30.0, 0.0, 0.0), 50.0),
                &host,
            )
            .unwrap();
        assert!(picture.texels.iter().all(|texel| texel.x == 0.0) && mean(&picture).z > 0.05);
    }
}

#[test]
fn screen_and_planar_reflections_put_a_wall_where_a_mirror_would() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::High), flat());
    harness.blocks = vec![(dvec3(-1.0, 0.0, -0.1), dvec3(1.0, 2.0, 0.0), Vec3::X * 20.0)];
    let (view, screen, mirror) =
        (view(dvec3(0.0, 1.5, 8.0), DVec3::ZERO, 50.0), harness.screen(SIZE), harness.screen(SIZE));
    let mut encoder = harness.device.create_command_encoder(&Default::default());
    harness.draw_blocks(&mut encoder, &mirror, &view.mirrored(0.0));
    harness.queue.submit([encoder.finish()]);
    let mut host = screen.host(None);
    host.mirror = Some(&mirror.colour);
    for (reflections, shows) in
        [(Reflections::Sky, false), (Reflections::Screen, true), (Reflections::Planar, true)]
    {
        harness.look.reflections = reflections;
        let picture = harness.render_with(&screen, &sea.at(0.0).unwrap(), &view, &host).unwrap();
        let is_red = |x: f64, y: f64| {
            let clip = view.to_clip().project_point3((dvec3(x, y, 0.0) - view.eye).as_vec3());
            picture.at(0.5 + 0.5 * clip.x, 0.5 - 0.5 * clip.y).x > 1.0
        };
        assert_eq!([is_red(0.7, -1.0), is_red(-0.7, -1.6)], [shows; 2], "{reflections:?}");
        assert!(!is_red(1.4, -1.0) && !is_red(0.0, -2.5), "{reflections:?}");
    }
}

#[test]
fn the_rays_that_are_not_marched_would_have_hit_nothing() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::High), sea(&SeaDesc::from_wind(5.0)));
    let post = |x, z, top| (dvec3(x, -1.0, z), dvec3(x + 0.8, top, z + 0.8), Vec3::X * 20.0);
    harness.blocks = vec![post(-7.0, -3.0, 4.0), post(0.0, 0.0, 1.0), post(4.0, 2.0, 7.0)];
    harness.look.reflections = Reflections::Screen;
    let (surface, screen) = (sea.at(3.0).unwrap(), harness.screen([320, 180]));
    let view = view(dvec3(1.0, 3.0, 12.0), DVec3::ZERO, 60.0);
    let source = include_str!("../../../wave-render/src/water/shading/reflection.wgsl");
    let [culled, all, none] = ["may_hit(pixel, ray)", "true", "false"].map(|condition| {
        let text = source.replace("&& may_hit(pixel, ray)", &format!("&& {condition}"));
        let replace = |file: &str| file.ends_with("/reflection.wgsl").then(|| text.clone());
        harness.water =
            WaterRenderer::with_shaders(&harness.device, harness.target, Tier::High, &replace)
                .unwrap();
        harness.render_with(&screen, &surface, &view, &screen.host(None)).unwrap().texels
    });
    let differing = |texels: &[Vec4]| {
        texels.iter().zip(&all).filter(|(one, other)| one.distance(**other) > 0.02).count()
    };
    let (missed, reflecting) = (differing(&culled), differing(&none));
    assert!(reflecting > 1000 && missed < reflecting / 200, "{missed} of {reflecting}");
}

#[test]
fn the_hosts_shadow_and_fog_fall_on_the_water() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), flat());
    let (surface, screen, map) =
        (sea.at(0.0).unwrap(), harness.screen(SIZE), harness.screen([64; 2]));
    let view = view(DVec3::Y * 10.0, DVec3::ZERO, 60.0);
    // A roof over the half of the water where x is positive.
    let sun = View::new(
        view.eye,
        look_to_mat4(Vec3::ZERO, Vec3::NEG_Y, Vec3::Z),
        directx::orthographic(-20.0, 20.0, -20.0, 20.0, -20.0, 20.0),
    )
    .unwrap();
    harness.blocks = vec![(dvec3(0.0, 15.0, -30.0), dvec3(30.0, 16.0, 30.0), Vec3::ONE)];
    let mut encoder = harness.device.create_command_encoder(&Default::default());
    harness.draw_blocks(&mut encoder, &map, &sun);
    harness.queue.submit([encoder.finish()]);

    let mut shaded = screen.host(None);
    shaded.shadow = Some(wave_gpu::ShadowMap::new(&map.depth, sun.to_clip()));
    for (style, lit, darkens) in [
        (Style::Realistic, false, true),
        (Style::Cartoon, true, true),
        (Style::Cartoon, false, false),
    ] {
        (harness.look.style, harness.look.cartoon.lit) = (style, lit);
        let [with, without] = [&shaded, &screen.host(None)]
            .map(|host| harness.render_with(&screen, &surface, &view, host).unwrap());
        assert_eq!(with.at(0.25, 0.5), without.at(0.25, 0.5));
        assert_eq!(with.at(0.75, 0.5).z < 0.85 * without.at(0.75, 0.5).z, darkens, "{style:?}");

        let mut foggy = screen.host(None);
        (foggy.fog_density, foggy.fog_colour) = (0.1, Some(Vec3::X));
        let expected = Vec3::X.lerp(without.at(0.5, 0.5).xyz(), (-1.0_f32).exp());
        assert!(
            harness
                .render_with(&screen, &surface, &view, &foggy)
                .unwrap()
                .at(0.5, 0.5)
                .xyz()
                .abs_diff_eq(expected, 0.01)
        );
    }
}

#[test]
fn foam_gathers_where_the_scene_meets_the_water_on_every_tier() {
    let (sea, view) = (flat(), view(dvec3(0.0, 3.0, 3.0), DVec3::ZERO, 30.0));
    for (tier, style) in
        [Tier::Low, Tier::High].into_iter().flat_map(|tier| STYLES.map(|style| (tier, style)))
    {
        let mut harness = WaterHarness::hdr(tier);
        (harness.look.style, harness.look.cartoon.pattern) = (style, 0.0);
        harness.blocks = vec![(dvec3(-9.0, -5.0, -9.0), dvec3(9.0, 5.0, 0.0), Vec3::ZERO)];
        let picture = harness.render(&sea.at(0.0).unwrap(), &view);
        let red_at = |v: f32| (0..20).map(|u| picture.at(u as f32 / 20.0, v).x).sum::<f32>() / 20.0;
        assert!(
            red_at(0.52) > 0.3 && red_at(0.97) < 0.15,
            "{tier:?} {style:?}: {} {}",
            red_at(0.52),
            red_at(0.97)
        );
    }
}

#[test]
fn a_height_map_gives_its_own_slopes_and_serves_both_layers() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Medium), flat());
    let wave = (0..64).map(|x| {
        (32767.5 * (1.0 + (std::f32::consts::TAU * (x as f32 + 0.5) / 64.0).sin())) as u16
    });
    harness.water.set_image(
        &harness.queue,
        ImageSlot::FirstLayer,
        Some(&GreyImage::new([64, 1], wave.collect()).unwrap()),
    );
    (harness.look.detail.kind, harness.look.detail.gusts) = (DetailKind::Maps, 0.0);
    for layer in &mut harness.look.detail.layers {
        (layer.tile, layer.height, layer.speed, layer.direction) = (4.0, 0.1, 1.0, 0.0);
    }
    let screen = harness.screen(SIZE);
    let slope_at = |harness: &mut WaterHarness, time: f64| {
        let normals = harness.render_with(
            &screen,
            &sea.at(time).unwrap(),
            &view(DVec3::Y * 5.0, DVec3::ZERO, 20.0),
            &screen.host(Some(DebugView::Normals)),
        );
        let normal = 2.0 * normals.unwrap().at(0.5, 0.5) - 1.0;
        -normal.x / normal.y
    };
    // Two layers of 0.05·sin(2πx/4 m), which scroll half a tile in 2 s.
    let expected = 2.0 * 0.05 * std::f32::consts::TAU / 4.0;
    assert!(
        (slope_at(&mut harness, 0.0) - expected).abs() < 0.005
            && (slope_at(&mut harness, 2.0) + expected).abs() < 0.005
    );
    harness.look.detail.kind = DetailKind::Noise;
    let noise = [0.3, 0.9, 1.4].map(|time| slope_at(&mut harness, time).abs());
    assert!(
        noise.iter().any(|&slope| slope > 0.02) && noise.iter().all(|&slope| slope < 0.8),
        "{noise:?}"
    );
}

#[test]
fn the_users_foam_image_and_gloss_ramp_are_used() {
    let (mut harness, stormy) = (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::from_wind(20.0)));
    let view = view(dvec3(0.0, 25.0, 30.0), DVec3::ZERO, 50.0);
    let [dark, bright] = [0, u16::MAX].map(|value| {
        harness.water.set_image(
            &harness.queue,
            ImageSlot::Foam,
            Some(&GreyImage::new([1, 1], vec![value]).unwrap()),
        );
        mean(&harness.render(&stormy.at(0.0).unwrap(), &view)).x
    });
    assert!(bright > 2.0 * dark, "{bright} against {dark}");

    let toon = &mut harness.look.cartoon;
    (toon.gloss, toon.sparkles) = (vec![Stop::new(0.0, [1.0, 0.0, 0.0], 1.0)], 0.0);
    harness.look.style = Style::Cartoon;
    // The view is 40° below the horizon, so a mask at 15° hides the gloss and one at 90° does not.
    for (mask_angle, is_red) in [(90.0, true), (15.0, false)] {
        harness.look.cartoon.mask_angle = mask_angle;
        let middle = harness.render(&flat().at(0.0).unwrap(), &view).at(0.5, 0.5);
        assert_eq!(middle.x > 0.0 && middle.z == 0.0, is_red, "{middle}");
    }
}
