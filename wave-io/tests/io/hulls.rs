//! Boats that are not part of the project. These run only when `TROCHOID_OUTSIDE` names the folder that holds them.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use std::path::PathBuf;
use wave_core::Sea;
use wave_core::float::{Hull, HullDesc, Scratch};
use wave_core::mesh::{Mesh, Repair, Solid};
use wave_io::Scene;
use wave_io::body::{Shape, Simulation};
use wave_io::mesh::{FileUp, Import, MeshFile};

fn folder() -> PathBuf {
    crate::outside().join("hulls")
}

/// The masses that the manual lists.
const BODIES: [&str; 5] = [
    "mesh = 'kenney_boat_large.obj'\nscale = 0.3\nmass = 2500",
    "mesh = 'kenney_watercraft_004.gltf'\nmass = 12000",
    "mesh = 'kenney_ship_dark.obj'\nscale = 0.3\nmass = 110000\nhull.exclude = ['sail*']",
    "mesh = 'kenney_ship_dark.obj'\nscale = 0.3\nmass = 110000\nhull.below = 4.8",
    "mesh = 'wecsim_rm3_float.stl'\nup = 'z'\nmass = 725000",
];

/// Where the drawn triangles cross y = 0.
fn waterline(mesh: &Mesh, position: DVec3, rotation: DQuat) -> Vec<[DVec2; 2]> {
    let crossings = mesh.corners().filter_map(|face| {
        let [a, b, c] = face.map(|corner| position + rotation * corner);
        let edges =
            [(a, b), (b, c), (c, a)].into_iter().filter(|(p, q)| (p.y < 0.0) != (q.y < 0.0));
        Vec::from_iter(edges.map(|(p, q)| p.lerp(q, p.y / (p.y - q.y)).xz())).try_into().ok()
    });
    crossings.collect()
}

/// Eleven points on each segment.
fn sample_points(line: &[[DVec2; 2]]) -> impl Iterator<Item = DVec2> {
    line.iter().flat_map(|[a, b]| (0..=10).map(|i| a.lerp(*b, f64::from(i) / 10.0)))
}

fn distance(point: DVec2, line: &[[DVec2; 2]]) -> f64 {
    let to = |&[a, b]: &[DVec2; 2]| {
        point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
    };
    line.iter().map(to).fold(f64::INFINITY, f64::min)
}

/// The even-odd rule.
fn encloses(line: &[[DVec2; 2]], point: DVec2) -> bool {
    let crosses = |&&[a, b]: &&[DVec2; 2]| {
        (a.y < point.y) != (b.y < point.y) && a.lerp(b, (point.y - a.y) / (b.y - a.y)).x < point.x
    };
    line.iter().filter(crosses).count() % 2 == 1
}

#[test]
#[ignore = "needs TROCHOID_OUTSIDE"]
fn outside_boats_float_upright_with_the_waterline_on_the_visible_hull() {
    let folder = folder();
    for text in BODIES {
        let scene = Scene::parse(&format!("format = 1\n[[body]]\n{text}\n"), &folder).unwrap();
        let sea = Sea::new(&scene.sea).unwrap();
        let mut simulation = Simulation::new(&scene, &sea, 0.0, 0.05).unwrap();
        let is_game_model = !text.contains("wecsim");
        assert_eq!(
            simulation.notes().len(),
            usize::from(is_game_model),
            "{:?}",
            simulation.notes()
        );
        assert!(simulation.notes().iter().all(|note| note.contains("closed proxy")));
        simulation.bodies[0].state.rotation = DQuat::from_rotation_z(0.15);
        simulation.advance_to(&sea, 120.0).unwrap();

        let (body, mut scratch) = (&simulation.bodies[0], Scratch::default());
        let tilt = (body.state.rotation * DVec3::Y).angle_between(DVec3::Y).to_degrees();
        let Shape::Mesh(path, import) = &scene.bodies[0].shape else { unreachable!() };
        let drawn = MeshFile::load(path, *import).unwrap().mesh::<&str>(&[]).unwrap();
        let visible = waterline(&drawn, body.state.position, body.state.rotation);
        let floated = body.waterline(&sea.at(0.0).unwrap(), &mut scratch).unwrap();
        let floated: Vec<_> = floated.map(|ends| ends.map(|end| end.xz())).collect();

        // The hull's waterline lies on the model's, and none of the model's lies far outside it.
        // What the model has inside, such as a hold, does not count.
        let beam = body.hull.bounds()[1].x - body.hull.bounds()[0].x;
        let outside = sample_points(&visible).filter(|&point| !encloses(&floated, point));
        let gaps = sample_points(&floated)
            .map(|point| distance(point, &visible))
            .chain(outside.map(|point| distance(point, &floated)));
        let gap = gaps.fold(0.0, f64::max) / beam;
        let upright = body.hull.upright(&body.mass).unwrap().unwrap();
        let (draft, gm) = (upright.hydrostatics.draft, upright.metacentric_heights[0]);
        println!(
            "{text:?}: beam {beam:.2} m, draft {draft:.2} m, GM {gm:.2} m, tilt {tilt:.2}°, gap {:.2}%",
            100.0 * gap
        );
        assert!(!floated.is_empty() && gap < 0.03 && tilt < 0.5, "{text}");
    }
}

#[test]
#[ignore = "needs TROCHOID_OUTSIDE"]
fn outside_ring_float_displaces_what_trimesh_says() {
    let folder = folder();
    let file = MeshFile::load(folder.join("wecsim_rm3_float.stl"), Import::default().up(FileUp::Z))
        .unwrap();
    let (solid, diagnosis) =
        Solid::repair(&file.mesh::<&str>(&[]).unwrap(), &Repair::default()).unwrap();
    assert_eq!(diagnosis.proxy, None);
    let hull = Hull::new(&solid, &HullDesc::default()).unwrap();
    for (level, volume) in
        [(-1.302, 152.672304), (0.0, 523.352045), (1.212, 868.485217), (3.0, 1298.256035)]
    {
        let found =
            hull.hydrostatics(DVec3::NEG_Y * level, DQuat::IDENTITY).unwrap().displaced_volume;
        assert!((found - volume).abs() < 1e-3, "{found} at {level}");
    }
}
