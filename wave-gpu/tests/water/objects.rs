//! Dry hulls, wakes and contact foam.

use glam::{DQuat, DVec2, DVec3, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles, dvec2, dvec3};
use wave_core::float::State;
use wave_core::look::Tier;
use wave_core::mesh::Solid;
use wave_core::{SeaDesc, Surface};
use wave_gpu::{DebugView, Object, ObjectShape, View};

use crate::harness::Picture;
use crate::water_harness::WaterHarness;
use crate::{SIZE, ocean, sea, view};

fn render(
    harness: &mut WaterHarness,
    surface: &Surface,
    view: &View,
    objects: &[Object],
    debug: DebugView,
) -> Picture {
    let screen = harness.screen(SIZE);
    let mut host = screen.host(Some(debug));
    host.objects = Some(objects);
    harness.render_with(&screen, surface, view, &host).unwrap()
}

/// The texel that shows a point of level water.
fn at(picture: &Picture, view: &View, point: DVec2) -> Vec4 {
    let clip = view.to_clip().project_point3((dvec3(point.x, 0.0, point.y) - view.eye).as_vec3());
    picture.at(0.5 + 0.5 * clip.x, 0.5 - 0.5 * clip.y)
}

fn block(size: DVec3) -> ObjectShape {
    ObjectShape::new(Solid::cuboid(size).unwrap().mesh().corners()).unwrap()
}

#[test]
fn no_water_shows_inside_a_rolling_hull_from_without_or_within() {
    let (mut harness, sea) =
        (WaterHarness::new(wgpu::TextureFormat::Rgba32Float, Tier::Low), sea(&ocean()));
    for solid in [Solid::cuboid(dvec3(7.0, 2.0, 2.6)).unwrap(), Solid::capsule(1.3, 4.0).unwrap()] {
        let shape = ObjectShape::dry(solid.mesh().corners()).unwrap();
        // Both are convex, so the distance inside is that to the nearest face's plane.
        let plane = |[a, b, c]: [DVec3; 3]| (a, (b - a).cross(c - a).normalize());
        let planes: Vec<_> = solid.mesh().corners().map(plane).collect();
        let inside = |point: DVec3| {
            planes.iter().fold(f64::MAX, |least, (a, out)| least.min((a - point).dot(*out)))
        };
        for step in 0..6 {
            let (n, place) = (f64::from(step), dvec2(5e5, -30.0));
            let surface = sea.at(1.3 * n).unwrap();
            let position = dvec3(place.x, surface.height(place), place.y);
            let rotation = DQuat::from_rotation_y(n) * DQuat::from_rotation_x(0.3 * n - 0.7);
            let object = Object::new(0, &shape, State::at(position, rotation));
            let view = match step % 3 {
                0 => view(position + DVec3::Y * 0.6, position + dvec3(1.0, -0.3, 0.0), 100.0),
                _ => view(position + dvec3(3.0, 7.0, 2.0), position, 45.0),
            };
            let [with, without] = [&[object][..], &[]]
                .map(|objects| render(&mut harness, &surface, &view, objects, DebugView::Position));
            let depth = |texel: &Vec4| {
                inside(rotation.inverse() * (view.eye + texel.xyz().as_dvec3() - position))
            };
            let mut cut = 0;
            for (with, without) in
                with.texels.iter().zip(&without.texels).filter(|pair| pair.1.w > 0.0)
            {
                assert!(
                    with.w == 0.0 || depth(with) < 0.005,
                    "step {step}: {} inside",
                    depth(with)
                );
                assert!(with == without || depth(without) > -0.02, "step {step}: a hole outside");
                cut += usize::from(with != without);
            }
            assert!(cut > 200, "step {step}: {cut}");

            // An eye in the hold is below the surface, but has only air between it and the hatch.
            let up = rotation * dvec3(0.01, 1.0, 0.0);
            let hold = crate::view(position - 0.6 * up, position + up, 20.0);
            let mask = render(&mut harness, &surface, &hold, &[object], DebugView::Underwater);
            assert!(mask.texels.iter().all(|texel| texel.x == 0.0));
        }
    }
}

#[test]
fn foam_lies_round_an_object_wherever_it_and_the_eye_are() {
    let (sea, shape) = (sea(&SeaDesc::default()), block(DVec3::ONE));
    let surface = sea.at(0.0).unwrap();
    for tier in [Tier::Low, Tier::High] {
        let mut harness = WaterHarness::hdr(tier);
        harness.look.foam.contact = 2.0;
        for (place, eye) in
            [(dvec2(0.0, 0.0), dvec3(0.0, 9.0, 0.1)), (dvec2(-70.0, 3.0), dvec3(6.0, 7.0, -2.0))]
        {
            let position = dvec3(place.x, 0.0, place.y);
            let object = Object::new(0, &shape, State::at(position, DQuat::IDENTITY))
                .scaled(Vec3::new(4.0, 1.0, 2.0));
            let view = view(position + eye, position, 50.0);
            let picture = render(&mut harness, &surface, &view, &[object], DebugView::Foam);
            // All four sides, including one that a depth buffer would hide.
            for out in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
                let foam = |off: f64| at(&picture, &view, place + out * (dvec2(2.0, 1.0) + off)).z;
                assert!(foam(0.2) > 0.6 && foam(1.2) == 0.0, "{tier:?} {out}: {}", foam(0.2));
            }
            let lifted = Object::new(0, &shape, State::at(position + DVec3::Y, DQuat::IDENTITY));
            let picture = render(&mut harness, &surface, &view, &[lifted], DebugView::Foam);
            assert!(picture.texels.iter().all(|texel| texel.z == 0.0));
        }
    }
}

#[test]
fn a_wake_follows_a_turn_stays_in_kelvins_wedge_and_moves_no_water() {
    let (mut harness, sea, shape) =
        (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()), block(dvec3(3.0, 1.0, 1.5)));
    harness.look.foam.contact = 0.0;
    let view = view(DVec3::Y * 22.0, DVec3::ZERO, 70.0);
    let under_way = |position: DVec3, velocity: DVec3| {
        let rotation = DQuat::from_rotation_arc(DVec3::X, velocity.normalize());
        [Object::new(7, &shape, State { velocity, ..State::at(position, rotation) })]
    };

    // With no history, its track is a straight line. Its bow is at x = 11.5.
    let (surface, boat) = (sea.at(0.0).unwrap(), under_way(DVec3::X * 10.0, DVec3::X * 3.0));
    let normals = render(&mut harness, &surface, &view, &boat, DebugView::Normals);
    let tilt = |z: f64| {
        let tilts = (0..40).map(|x| {
            (at(&normals, &view, dvec2(-8.5 - 0.1 * f64::from(x), z)).xyz().xz() - 0.5).length()
        });
        tilts.fold(0.0, f32::max)
    };
    // At 20 m behind the bow, the wedge of 19.5° is 7.1 m wide on each side.
    assert!(
        tilt(7.0) > 0.02 && tilt(-7.0) > 0.02 && tilt(13.0) < 0.002,
        "{} {}",
        tilt(7.0),
        tilt(13.0)
    );
    let [with, without] = [&boat[..], &[]]
        .map(|objects| render(&mut harness, &surface, &view, objects, DebugView::Position));
    assert!(with.texels == without.texels);

    // It turns along z, and its old trail stays.
    let frame = |step: i32| {
        let time = 0.25 * f64::from(step);
        let boat = under_way(dvec3(10.0, 0.0, 3.0 * time), DVec3::Z * 3.0);
        render(&mut harness, &sea.at(time).unwrap(), &view, &boat, DebugView::Foam)
    };
    let picture = (1..=14).map(frame).reduce(|_, last| last).unwrap();
    let foam = |x, z| at(&picture, &view, dvec2(x, z)).z;
    let [new, old, unvisited] =
        [foam(10.0, 6.0), foam(3.0, 0.0), foam(10.0, -9.0) + foam(0.0, 10.0)];
    assert!(new > 0.3 && old > 0.1 && unvisited < 0.01, "{new} {old} {unvisited}");
}

#[test]
fn a_ring_spreads_from_where_something_falls_in() {
    let (mut harness, sea, shape) =
        (WaterHarness::hdr(Tier::Low), sea(&SeaDesc::default()), block(DVec3::splat(1.5)));
    let view = view(DVec3::Y * 16.0, DVec3::ZERO, 70.0);
    // It falls through the surface at half a second, and sinks.
    let frame = |step: i32| {
        let time = 0.25 * f64::from(step);
        let state = State {
            velocity: DVec3::Y * -4.0,
            ..State::at(DVec3::Y * (2.0 - 4.0 * time), DQuat::IDENTITY)
        };
        let normals = render(
            &mut harness,
            &sea.at(time).unwrap(),
            &view,
            &[Object::new(1, &shape, state)],
            DebugView::Normals,
        );
        let is_tilted = |x: &f64| (at(&normals, &view, dvec2(*x, 0.0)).x - 0.5).abs() > 0.02;
        (0..100).map(|x| 0.1 * f64::from(x)).rfind(is_tilted).unwrap_or(0.0)
    };
    let radii: Vec<_> = (0..=14).map(frame).collect();
    assert!(radii[1] == 0.0 && radii[6] > 0.8 && radii[14] > radii[6] + 0.8, "{radii:?}");
}

#[test]
fn bad_objects_are_refused_by_name() {
    assert_eq!(ObjectShape::new([]).unwrap_err().field(), "shape");
    assert_eq!(ObjectShape::dry([[DVec3::NAN; 3]]).unwrap_err().field(), "shape");
    let (harness, shape) =
        (WaterHarness::hdr(Tier::Low), ObjectShape::dry([[DVec3::ZERO; 3]]).unwrap());
    let (screen, view) = (harness.screen(SIZE), view(DVec3::ONE, DVec3::ZERO, 50.0));
    let object = |position, rotation| Object::new(0, &shape, State::at(position, rotation));
    for (object, setting) in [
        (object(DVec3::NAN, DQuat::IDENTITY), "position"),
        (object(DVec3::ZERO, DQuat::from_array([0.0; 4])), "rotation"),
        (object(DVec3::ZERO, DQuat::IDENTITY).scaled(Vec3::ZERO), "scale"),
    ] {
        let (mut host, objects) = (screen.host(None), [object]);
        host.objects = Some(&objects);
        assert_eq!(harness.water.check(&view, &harness.look, &host).unwrap_err().field(), setting);
    }
}
