//! Faces with more than three corners: convex, concave, warped and degenerate.

use crate::meshes::{NONE, load};
use crate::refused;
use glam::{DQuat, DVec2, DVec3, dvec2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::f64::consts::TAU;
use wave_core::mesh::{Mesh, Proxy, Repair, Solid};
use wave_io::Scene;

type Outline = &'static [[f64; 2]];

/// A catamaran's section, of 6 m², with a perimeter of 19 m.
const CATAMARAN: Outline =
    &[[-3., -1.], [-2., -1.], [-2., 0.5], [2., 0.5], [2., -1.], [3., -1.], [3., 1.], [-3., 1.]];

/// Each outline, anticlockwise, with its area.
const CONCAVE: [(Outline, f64); 6] = [
    (CATAMARAN, 6.0),
    // A dart.
    (&[[0., 0.], [2., 1.], [4., 0.], [2., 3.]], 4.0),
    // An L with collinear corners along two sides.
    (
        &[[0., 0.], [1., 0.], [2., 0.], [3., 0.], [3., 1.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]],
        5.0,
    ),
    // The same with repeated corners, and closed by repeating the first.
    (
        &[[0., 0.], [3., 0.], [3., 0.], [3., 1.], [1., 1.], [1., 1.], [1., 3.], [0., 3.], [0., 0.]],
        5.0,
    ),
    // A keyhole: a square ring, slit from a corner.
    (
        &[
            [0., 0.],
            [3., 0.],
            [3., 3.],
            [0., 3.],
            [0., 0.],
            [1., 1.],
            [1., 2.],
            [2., 2.],
            [2., 1.],
            [1., 1.],
        ],
        8.0,
    ),
    // A spiral.
    (
        &[
            [0., 0.],
            [5., 0.],
            [5., 5.],
            [0., 5.],
            [0., 2.],
            [3., 2.],
            [3., 3.],
            [1., 3.],
            [1., 4.],
            [4., 4.],
            [4., 1.],
            [0., 1.],
        ],
        17.0,
    ),
];

fn face(corners: impl Iterator<Item = usize>) -> String {
    format!("f{}\n", String::from_iter(corners.map(|corner| format!(" {}", corner + 1))))
}

fn vertices(points: impl Iterator<Item = DVec3>) -> String {
    points.map(|DVec3 { x, y, z }| format!("v {x:.6} {y:.6} {z:.6}\n")).collect()
}

/// An OBJ of `outline` extruded from z = 0 to `height` and then moved by `place`. Each end is one
/// face.
fn prism(outline: &[DVec2], height: f64, place: impl Fn(DVec3) -> DVec3) -> String {
    let count = outline.len();
    let points = [0.0, height].into_iter().flat_map(|z| outline.iter().map(move |p| p.extend(z)));
    let sides = (0..count).map(|i| (i, (i + 1) % count));
    // The two sides of a slit have no walls.
    let is_edge = |a: usize, b: usize| {
        sides.clone().any(|(c, d)| (outline[c], outline[d]) == (outline[a], outline[b]))
    };
    let walls = sides.clone().filter(|&(a, b)| !is_edge(b, a));
    let walls =
        String::from_iter(walls.map(|(a, b)| face([a, b, count + b, count + a].into_iter())));
    vertices(points.map(place)) + &face((0..count).rev()) + &face(count..2 * count) + &walls
}

fn points(outline: Outline) -> Vec<DVec2> {
    outline.iter().copied().map(DVec2::from).collect()
}

fn mesh(obj: &str) -> Mesh {
    let file = load("a.obj", obj).unwrap();
    assert_eq!(file.warnings(), [""; 0]);
    file.mesh(NONE).unwrap()
}

fn area(mesh: &Mesh) -> f64 {
    mesh.corners().map(|[a, b, c]| 0.5 * (b - a).cross(c - a).length()).sum()
}

/// Fails unless the mesh is watertight.
fn solid(obj: &str) -> Solid {
    Solid::repair(&mesh(obj), &Repair::default().proxy(Proxy::Never)).unwrap().0
}

#[test]
fn a_catamaran_has_its_true_area_in_the_hull_and_in_the_picture() {
    let obj = prism(&points(CATAMARAN), 10.0, |point| point);
    assert!(
        (solid(&obj).area() - 202.0).abs() < 1e-9 && (solid(&obj).volume() - 60.0).abs() < 1e-9
    );
    let part = &load("a.obj", obj).unwrap().model().unwrap().parts[0];
    let corners = part.vertices.iter().map(|vertex| DVec3::from(vertex.position.map(f64::from)));
    let drawn = Mesh::new(corners.collect(), part.indices.as_chunks().0.to_vec()).unwrap();
    assert!((area(&drawn) - 202.0).abs() < 1e-9);
}

#[test]
fn a_u_shaped_quay_leaves_water_in_its_basin() {
    let folder = tempfile::tempdir().unwrap();
    let upright = |p: DVec3| DVec3::new(10.0 * p.x, 2.0 - p.z, 20.0 * p.y);
    std::fs::write(folder.path().join("quay.obj"), prism(&points(CATAMARAN), 8.0, upright))
        .unwrap();
    let text = "format = 1\nbed = { height = -6, extent = [100, 100], size = [51, 51] }\n\
                prop = [{ mesh = 'quay.obj', bed = true }]";
    let sea = Scene::parse(text, folder.path()).unwrap().build_sea(&mut |_| ()).unwrap();
    let bed = |x, z| sea.site().unwrap().place(dvec2(x, z)).bed_height;
    assert!((bed(0.0, 0.0) + 6.0).abs() < 0.01 && (bed(25.0, 0.0) - 2.0).abs() < 0.01);
}

#[test]
fn a_face_that_its_fan_covers_keeps_the_fan() {
    let tilt = DQuat::from_scaled_axis(DVec3::new(0.3, 0.7, 1.1));
    let with_collinear_corners: Outline =
        &[[0., 0.], [1., 0.], [2., 0.], [3., 0.], [3., 2.], [0., 2.], [0., 1.3], [0., 0.7]];
    let concave_at_the_first: Outline = &[[2., 1.], [4., 0.], [2., 3.], [0., 0.]];
    let twisted_quad: Outline = &[[0., 0.], [2., 0.], [0., 1.], [1., 1.]];
    for outline in [with_collinear_corners, concave_at_the_first, twisted_quad] {
        let corners = points(outline).into_iter().map(|point| tilt * point.extend(5.0));
        let fan = Vec::from_iter((2..outline.len() as u32).map(|i| [0, i - 1, i]));
        assert_eq!(mesh(&(vertices(corners) + &face(0..outline.len()))).triangles(), fan);
    }
}

#[test]
fn a_face_that_crosses_itself_is_a_warning() {
    let star = (0..5).map(|i| DVec2::from_angle(0.4 * TAU * f64::from(i)).extend(0.0));
    let file = load("a.obj", vertices(star) + &face(0..5)).unwrap();
    assert!(file.warnings()[0].contains("line 6: a face crosses itself"), "{:?}", file.warnings());
}

#[test]
fn a_concave_face_may_have_65536_corners_and_a_convex_one_more() {
    // A saw whose teeth rise from 1 to 2, over a straight back.
    let saw = |corners: usize| {
        let teeth = (0..corners - 2).rev().map(|i| DVec3::new(i as f64, 1.0 + (i % 2) as f64, 0.0));
        let back = [DVec3::ZERO, DVec3::X * (corners - 3) as f64];
        vertices(back.into_iter().chain(teeth)) + &face(0..corners)
    };
    assert_eq!(area(&mesh(&saw(65_536))), 1.5 * 65_533.0);
    refused(load("a.obj", saw(65_537)), Some(65_538), "at most 65536 corners, got 65537");
    let circle =
        (0..70_000).map(|i| 100.0 * DVec2::from_angle(TAU * f64::from(i) / 7e4).extend(0.0));
    assert_eq!(mesh(&(vertices(circle) + &face(0..70_000))).triangles().len(), 69_998);
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_concave_prism_is_closed_and_has_its_true_size_in_any_plane(
        (outline, section) in prop::sample::select(&CONCAVE[..]),
        (first, is_mirrored, is_warped) in (0..12_usize, any::<bool>(), any::<bool>()),
        turn in prop_oneof![Just([0.0; 3]), [-3.0..3.0, -3.0..3.0, -3.0..3.0]],
    ) {
        let mut outline = points(outline);
        let count = outline.len();
        outline.rotate_left(first % count);
        // Both ends get the same saddle, so the volume stays nearly the same.
        let warp = if is_warped { 0.02 } else { 0.0 };
        let place = |p: DVec3| {
            let warped = DVec3::new(if is_mirrored { -p.x } else { p.x }, p.y, p.z + warp * p.x * p.y);
            DQuat::from_scaled_axis(turn.into()) * warped + 7.0
        };
        let obj = prism(&outline, 2.0, place);
        let tolerance = if is_warped { 0.03 } else { 1e-5 };
        prop_assert!((solid(&obj).volume() / (2.0 * section) - 1.0).abs() < tolerance);
        let end = vertices(outline.iter().map(|point| place(point.extend(0.0)))) + &face(0..count);
        prop_assert!((area(&mesh(&end)) / section - 1.0).abs() < tolerance);
    }
}
