//! Where the water is drawn.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles, Vec4Swizzles, dvec2, dvec3};
use wave_core::disturbance::{Disturbances, GreatWave, Splash};
use wave_core::look::Tier;
use wave_core::{SeaDesc, Surface};
use wave_gpu::{DebugView, View};
use wgpu::TextureFormat;

use crate::harness::Picture;
use crate::water_harness::WaterHarness;
use crate::{SIZE, ocean, sea, view};

fn positions(harness: &mut WaterHarness, surface: &Surface, view: &View) -> Picture {
    let screen = harness.screen(SIZE);
    harness.render_with(&screen, surface, view, &screen.host(Some(DebugView::Position))).unwrap()
}

/// Every ray that points more than a pixel below the horizon must find water.
#[track_caller]
fn assert_no_holes(picture: &Picture, view: &View) {
    let from_clip = view.from_clip();
    let pixel = 2.0 / view.projection.y_axis.y / SIZE[1] as f32;
    for (index, texel) in picture.texels.iter().enumerate() {
        let uv = (Vec3::new((index % picture.width) as f32, (index / picture.width) as f32, 0.0)
            + 0.5)
            .xy()
            / glam::Vec2::from(SIZE.map(|side| side as f32));
        let ray = from_clip
            .project_point3(Vec3::new(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 1.0))
            .normalize();
        assert!(
            texel.is_finite() && (texel.w == 1.0 || ray.y > -pixel),
            "pixel {index} of {view:?}"
        );
    }
}

/// The 99th percentile of height error over pixels within 20 m, over many poses.
fn error_within_20_m(tier: Tier, poses: i32) -> f64 {
    let (mut harness, sea) = (WaterHarness::new(TextureFormat::Rgba32Float, tier), sea(&ocean()));
    let mut errors = Vec::new();
    for pose in 0..poses {
        let (n, is_far) = (f64::from(pose), pose % 3 == 2);
        // A third of the eyes stand right on the lines of the coarser grids.
        let place =
            if pose % 3 == 0 { dvec2(n * 16.0, -n * 64.0) } else { dvec2(n * 7.31, n * n * 0.137) };
        let (place, time) =
            if is_far { (place + dvec2(9e6, -9e6), 3.156e8 + n) } else { (place, 0.7 * n) };
        let heading = DVec2::from_angle(if pose % 6 == 0 {
            std::f64::consts::FRAC_PI_2 * (n / 6.0)
        } else {
            2.4 * n
        });
        let eye = dvec3(place.x, 7.0, place.y);
        let view =
            view(eye, eye + dvec3(heading.x, -0.15 - 0.2 * f64::from(pose % 5), heading.y), 50.0);
        let surface = sea.at(time).unwrap();
        let picture = positions(&mut harness, &surface, &view);
        assert_no_holes(&picture, &view);
        let near =
            picture.texels.iter().filter(|texel| texel.w == 1.0 && texel.xyz().length() <= 20.0);
        errors.extend(
            near.map(|texel| eye + texel.xyz().as_dvec3())
                .map(|at| (at.y - surface.height(at.xz())).abs()),
        );
    }
    errors.sort_by(f64::total_cmp);
    let error = errors[errors.len() * 99 / 100];
    println!("{tier:?}: 99% of {} pixels within {:.1} cm", errors.len(), 100.0 * error);
    error
}

#[test]
fn the_high_tier_has_no_holes_and_lies_on_the_query() {
    assert!(error_within_20_m(Tier::High, 240) < 0.01);
}

#[test]
fn the_lower_tiers_hold_their_own_bounds() {
    assert!(error_within_20_m(Tier::Medium, 45) < 0.02);
    assert!(error_within_20_m(Tier::Low, 45) < 0.05);
}

#[test]
fn disturbances_are_drawn_where_the_query_has_them() {
    let (sea, mut events) = (sea(&SeaDesc::default()), Disturbances::default());
    events.add(Splash::new(DVec2::ZERO, 0.0, 2.0)).unwrap();
    events.add(GreatWave::new(dvec2(5.0, 0.0), 5.0, 1.0)).unwrap();
    let (surface, eye) = (sea.at(5.0).unwrap().with_disturbances(&events), dvec3(-14.0, 6.0, 3.0));
    for (tier, limit) in [(Tier::High, 0.01), (Tier::Low, 0.05)] {
        let (mut harness, view) =
            (WaterHarness::new(TextureFormat::Rgba32Float, tier), view(eye, DVec3::ZERO, 50.0));
        let picture = positions(&mut harness, &surface, &view);
        assert_no_holes(&picture, &view);
        let near =
            picture.texels.iter().filter(|texel| texel.w == 1.0 && texel.xyz().length() <= 20.0);
        let drawn = Vec::from_iter(near.map(|texel| eye + texel.xyz().as_dvec3()));
        let mut errors =
            Vec::from_iter(drawn.iter().map(|at| (at.y - surface.height(at.xz())).abs()));
        errors.sort_by(f64::total_cmp);
        let error = errors[errors.len() * 99 / 100];
        println!("{tier:?}: 99% within {:.1} cm", 100.0 * error);
        assert!(error < limit && drawn.iter().any(|at| at.y > 0.6));
    }
}

#[test]
fn water_reaches_the_horizon_from_any_height_and_through_any_lens() {
    let (mut harness, sea) =
        (WaterHarness::new(TextureFormat::Rgba32Float, Tier::Medium), sea(&ocean()));
    let surface = sea.at(3.0).unwrap();
    for (height, fov) in [(0.1, 60.0), (40.0, 120.0), (300.0, 5.0), (2000.0, 2.0), (2000.0, 60.0)] {
        let eye = dvec3(0.0, surface.height(DVec2::ZERO) + height, 0.0);
        for drop in [0.0, 0.3, 1e8] {
            let view = view(eye, eye + dvec3(1.0, -drop, 0.3), fov);
            assert_no_holes(&positions(&mut harness, &surface, &view), &view);
        }
    }
}

#[test]
fn crossing_ring_changes_makes_no_spike() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Medium), sea(&ocean()));
    let (surface, screen) = (sea.at(5.0).unwrap(), harness.screen(SIZE));
    // The finest rings change every few frames, and the walk passes x = 0, where all grids meet.
    let frames: Vec<_> = (-30..30)
        .map(|step| {
            let eye = dvec3(0.01 * f64::from(step), 4.0, 0.0);
            harness
                .render_with(
                    &screen,
                    &surface,
                    &view(eye, eye + dvec3(1.0, -0.3, 0.4), 50.0),
                    &screen.host(None),
                )
                .unwrap()
        })
        .collect();
    let mut changes: Vec<_> = frames.windows(2).map(|pair| pair[0].difference(&pair[1])).collect();
    changes.sort_by(f32::total_cmp);
    let (median, most) = (changes[changes.len() / 2], changes[changes.len() - 1]);
    assert!(median > 0.0 && most < 1.5 * median, "{most} against {median}");
}

#[test]
fn the_picture_survives_a_move_of_the_origin_or_the_level() {
    let mut harness = WaterHarness::hdr(Tier::Medium);
    let mut render = |origin: DVec3| {
        harness.blocks =
            vec![(origin + dvec3(-1.0, -3.0, -1.0), origin + dvec3(1.0, 2.0, 1.0), Vec3::ONE)];
        harness.water = harness.water.fork();
        let sea = sea(&ocean().level(origin.y));
        harness.render(&sea.at(8.0).unwrap(), &view(origin + dvec3(9.0, 5.0, 4.0), origin, 50.0))
    };
    let home = render(DVec3::ZERO);
    // The sea repeats every 2²⁰ m.
    for origin in [dvec3(8.0, 0.0, -5.0) * 1_048_576.0, DVec3::Y * 5000.0, DVec3::Y * -5000.0] {
        assert!(render(origin).difference(&home) < 1e-3, "{origin}");
    }
}

#[test]
fn a_patch_is_drawn_within_its_bounds_and_fills_them() {
    let (mut harness, sea) =
        (WaterHarness::new(TextureFormat::Rgba32Float, Tier::Low), sea(&SeaDesc::default()));
    harness.look.patch = Some([-3.3, -1.0, 4.1, 2.5]);
    // Straight down from 10 m with a field of view of 90°, a pixel is 20/72 m wide.
    let picture =
        positions(&mut harness, &sea.at(0.0).unwrap(), &view(DVec3::Y * 10.0, DVec3::ZERO, 90.0));
    for (index, texel) in picture.texels.iter().enumerate() {
        let place = (dvec2((index % 128) as f64, (index / 128) as f64) + 0.5 - dvec2(64.0, 36.0))
            * (20.0 / 72.0);
        assert_eq!(
            texel.w == 1.0,
            (-3.3..4.1).contains(&place.x) && (-1.0..2.5).contains(&place.y),
            "{place}"
        );
    }
}
