//! The camera on the surface and under it.

use glam::{DQuat, DVec2, DVec3, Mat4, Vec3, Vec3Swizzles, Vec4Swizzles, dvec2, dvec3};
use wave_core::SeaDesc;
use wave_core::float::State;
use wave_core::look::{Style, Tier, WaterKind};
use wave_core::mesh::Solid;
use wave_core::site::{Basin, Lake, SiteDesc};
use wave_gpu::{DebugView, Object, ObjectShape, SkyImage, View, is_in_water, mirror_level};

use crate::water_harness::WaterHarness;
use crate::{SIZE, ocean, sea, view};

const WIDTH: usize = SIZE[0] as usize;
const HEIGHT: usize = SIZE[1] as usize;

/// Where a pixel lies on the near plane, minus the eye.
fn on_near_plane(from_clip: Mat4, index: usize) -> Vec3 {
    let [u, v] = [(index % WIDTH, WIDTH), (index / WIDTH, HEIGHT)]
        .map(|(at, of)| (at as f32 + 0.5) / of as f32);
    from_clip.project_point3(Vec3::new(2.0 * u - 1.0, 1.0 - 2.0 * v, 1.0))
}

#[test]
fn the_mask_meets_the_drawn_surface_and_agrees_with_the_query() {
    let sea = sea(&ocean());
    for (tier, bound) in [(Tier::High, 0.01), (Tier::Low, 0.05)] {
        let mut harness = WaterHarness::hdr(tier);
        let (screen, mut crossed, mut wrong) = (harness.screen(SIZE), 0, 0);
        for pose in 0..48 {
            let (n, fov) = (f64::from(pose), [10.0, 45.0, 80.0, 120.0][pose as usize % 4]);
            let place = dvec2(7.31 * n, -0.9 * n * n) + if pose % 5 == 0 { 9e6 } else { 0.0 };
            let (surface, heading) = (sea.at(0.7 * n).unwrap(), DVec2::from_angle(2.4 * n));
            // Half the eyes are so close to the surface that it crosses even a narrow near plane.
            let off = if pose % 8 < 4 { 0.05 } else { 0.0002 * f64::from(fov) } * (1.7 * n).sin();
            let eye = dvec3(place.x, surface.height(place) + off, place.y);
            let pitch = 0.006 * f64::from(fov) * (2.9 * n).cos();
            let upright = view(eye, eye + dvec3(heading.x, pitch, heading.y), fov);
            let rolled = Mat4::from_rotation_z(0.83 * pose as f32) * upright.rotation;
            let view = View::new(eye, rolled, upright.projection).unwrap();
            let host = screen.host(Some(DebugView::Underwater));
            let texels = harness.render_with(&screen, &surface, &view, &host).unwrap().texels;

            let (from_clip, is_masked) = (view.from_clip(), |index: usize| texels[index].x > 0.0);
            let pixel = 2.0 / view.projection.y_axis.y / HEIGHT as f32;
            crossed += usize::from((1..texels.len()).any(|index| is_masked(index) != is_masked(0)));
            let mut is_wrong = Vec::new();
            for (index, texel) in texels.iter().enumerate() {
                let start = on_near_plane(from_clip, index);
                let at = eye + start.as_dvec3();
                let depth = surface.height(at.xz()) - at.y;
                assert!(
                    depth.abs() < bound || is_masked(index) == (depth > 0.0),
                    "{tier:?} pose {pose}"
                );

                // A ray that starts in the water meets the surface from below, or else points down.
                let climb = start.normalize().y;
                let is_under = if texel.y + texel.z > 0.0 { texel.z > 0.0 } else { climb < 0.0 };
                is_wrong.push(is_masked(index) != is_under && climb.abs() > pixel);
            }
            // No square of two pixels by two is wrong, and hardly any pixel is.
            let square = |index: usize| [0, 1, WIDTH, WIDTH + 1].map(|step| is_wrong[index + step]);
            assert!(
                (0..texels.len() - WIDTH - 1).all(|index| square(index) != [true; 4]),
                "{tier:?} pose {pose}"
            );
            wrong += is_wrong.iter().filter(|&&is_wrong| is_wrong).count();
        }
        assert!(wrong < 3 * 48, "{wrong}");
        assert!(crossed > 20, "{crossed}");
    }
}

#[test]
fn the_horizon_leaves_no_line_under_water() {
    let sea = sea(&ocean());
    let surface = sea.at(2.0).unwrap();
    for (tier, style) in [(Tier::High, Style::Realistic), (Tier::Low, Style::Cartoon)] {
        let mut harness = WaterHarness::hdr(tier);
        harness.look.style = style;
        let picture =
            harness.render(&surface, &view(DVec3::Y * -4.0, dvec3(10.0, -4.0, 3.0), 10.0));
        for index in (HEIGHT / 2 - 4) * WIDTH..(HEIGHT / 2 + 4) * WIDTH {
            let [here, under] = [index, index + WIDTH].map(|index| picture.texels[index].z);
            assert!(here > 0.01 && (here / under - 1.0).abs() < 0.02, "{style:?}: {here} {under}");
        }
    }
}

#[test]
fn the_sky_shows_through_snells_window_alone() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()));
    let (screen, view) = (harness.screen(SIZE), view(DVec3::Y * -0.3, DVec3::Y, 90.0));
    let mut host = screen.host(None);
    (host.sun_irradiance, host.sky_irradiance) = (Vec3::ZERO, Vec3::ZERO);
    host.sky = Some(SkyImage::Panorama(harness.image([8, 4, 1], |_, _| [255; 4])));
    let picture = harness.render_with(&screen, &sea.at(0.0).unwrap(), &view, &host).unwrap();
    // The critical angle is asin(1/1.333), or 48.6°.
    for (index, texel) in picture.texels.iter().enumerate() {
        match on_near_plane(view.from_clip(), index).angle_between(Vec3::Y).to_degrees() {
            ..47.5 => assert!(texel.z > 1.0),
            49.5.. => assert!(texel.z == 0.0),
            _ => {}
        }
    }
}

#[test]
fn a_bed_has_the_same_colour_from_just_above_and_just_below() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()));
    harness.blocks = vec![(dvec3(-9.0, -5.0, -9.0), dvec3(9.0, -4.0, 9.0), Vec3::splat(0.6))];
    let [above, below] = [0.2, -0.02].map(|height| {
        let view = view(DVec3::Y * height, DVec3::Y * -4.0, 20.0);
        harness.render(&sea.at(0.0).unwrap(), &view).at(0.5, 0.5).xyz()
    });
    // From above, 2% of the sky is added.
    assert!(above.abs_diff_eq(below, 0.015) && below.z > 5.0 * below.x, "{above} against {below}");
}

#[test]
fn a_thing_over_the_water_appears_where_snells_law_puts_it() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::High), sea(&SeaDesc::default()));
    // A ray 35° from the vertical in water is 49.9° from it in air.
    let (in_water, view) = (35_f64.to_radians(), view(DVec3::Y * -2.0, dvec3(2.0, 0.0, 0.0), 50.0));
    let in_air = (1.333 * in_water.sin()).asin();
    let middle = dvec3(2.0 * in_water.tan() + 3.0 * in_air.tan(), 3.0, 0.0);
    harness.blocks =
        vec![(middle - dvec3(0.4, 0.0, 0.4), middle + dvec3(0.4, 0.05, 0.4), Vec3::X * 50.0)];
    let picture = harness.render(&sea.at(0.0).unwrap(), &view);
    let red = (0..WIDTH * HEIGHT).filter(|&index| picture.texels[index].x > 5.0);
    let seen: Vec3 = red.map(|index| on_near_plane(view.from_clip(), index).normalize()).sum();
    // The straight line to it is 44.8° from the vertical.
    let angle = seen.angle_between(Vec3::Y).to_degrees();
    assert!((angle - 35.0).abs() < 1.0, "{angle}");
}

#[test]
fn from_a_dry_room_only_the_water_outside_is_fogged() {
    let (mut harness, sea) = (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()));
    let (surface, screen, eye) = (sea.at(0.0).unwrap(), harness.screen(SIZE), DVec3::Y * -6.0);
    let shape =
        ObjectShape::dry(Solid::cuboid(DVec3::splat(6.0)).unwrap().mesh().corners()).unwrap();
    let room = [Object::new(0, &shape, State::at(eye, DQuat::IDENTITY))];
    let mut seen = |eye: DVec3, range: f64, objects: &[Object]| {
        let at = DVec3::new(range, -6.0, 0.0);
        harness.blocks = vec![(at - dvec3(0.0, 1.0, 1.0), at + 1.0, Vec3::splat(0.5))];
        let mut host = screen.host(None);
        host.objects = Some(objects);
        harness
            .render_with(&screen, &surface, &view(eye, at, 30.0), &host)
            .unwrap()
            .at(0.5, 0.5)
            .xyz()
    };
    assert_eq!(seen(eye, 2.5, &room), Vec3::splat(0.5));
    // The wall is 3 m off, so the water is as thick as for a diver just outside it.
    let [through_wall, diver] = [seen(eye, 7.0, &room), seen(eye + DVec3::X * 3.0, 7.0, &[])];
    assert!(
        through_wall.abs_diff_eq(diver, 0.04 * diver.z) && diver.x < 0.05,
        "{through_wall} {diver}"
    );

    let found = [0.0, 2.85, 3.15].map(|x| is_in_water(&surface, &room, eye.with_x(x)));
    assert_eq!(found, [false, false, true]);
    assert!(is_in_water(&surface, &[], eye) && !is_in_water(&surface, &[], DVec3::Y));
}

#[test]
fn a_raised_pool_has_air_under_it_a_mirror_at_its_level_and_a_look_of_its_own() {
    let corners =
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| 45.0 * dvec2(x, z));
    let site = SiteDesc::default().lake(Lake::new(40.0, corners.into()).depth(2.0));
    let sea = sea(&SeaDesc::default()).with_site(&site, &mut |_| ()).unwrap();
    let (mut harness, surface) = (WaterHarness::hdr(Tier::Low), sea.at(0.0).unwrap());
    harness.blocks = vec![(dvec3(5.0, 20.0, -2.0), dvec3(6.0, 28.0, 2.0), Vec3::splat(0.5))];
    let beneath = view(DVec3::Y * 24.0, dvec3(5.0, 24.0, 0.0), 30.0);
    assert_eq!(harness.render(&surface, &beneath).at(0.5, 0.5).xyz(), Vec3::splat(0.5));
    assert!(
        !is_in_water(&surface, &[], beneath.eye) && is_in_water(&surface, &[], DVec3::Y * 39.0)
    );
    // The same rays would go on to meet the sea, but the pool hides it.
    assert_eq!(mirror_level(&surface, &view(dvec3(16.0, 42.0, 0.0), DVec3::Y * 39.0, 30.0)), 40.0);

    let (real, toon) = harness.look.styles_of_mut(Basin::Lake(0));
    WaterKind::Muddy.apply(real, toon);
    harness.blocks = vec![(dvec3(-45.0, 37.0, -45.0), dvec3(45.0, 38.0, 45.0), Vec3::splat(0.5))];
    let above = harness.render(&surface, &view(dvec3(1.0, 200.0, 0.0), DVec3::ZERO, 50.0));
    let within = harness.render(&surface, &view(DVec3::Y * 39.9, dvec3(9.0, 39.0, 0.0), 30.0));
    let [pool, sea, within] = [above.at(0.5, 0.5), above.at(0.05, 0.5), within.at(0.5, 0.9)];
    assert!(pool.x > pool.z && sea.z > 3.0 * sea.x && within.x > within.z, "{pool} {sea} {within}");
}
